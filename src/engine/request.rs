//! This module describes a user's request, and looks up the command that the request should run.

use std::collections::BTreeMap;

use super::{
    controls::{ControlId, OfferRef, PressOptions},
    perform,
};
use crate::{
    campaign::{archive::Needs, invocation::Invocation},
    card::{Attachment, refusal::Refusal},
    commands::CATALOG,
    handler::{Caller, Command},
    ids::InteractionId,
    parse::value::ValueKind,
};

#[derive(Clone, Debug)]
pub struct Request {
    pub interaction: InteractionId,
    pub caller: Caller,
    pub input: Input,
    /// This holds the values of a submitted form, by option name.
    pub filled: BTreeMap<String, String>,
    /// The next dice show these faces, which were set with `:dice` at the terminal.
    pub set_faces: Vec<u32>,
    /// This is the name of the attached file, if there is one.
    pub file_name: Option<String>,
    /// This picture came with a post, and is attached to it.
    pub picture: Option<Attachment>,
}

impl Request {
    pub fn new(interaction: InteractionId, caller: Caller, input: Input) -> Self {
        Self {
            interaction,
            caller,
            input,
            filled: BTreeMap::new(),
            set_faces: Vec::new(),
            file_name: None,
            picture: None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Command(Invocation),
    /// The front end has made this command from an entry in the Apps menu, or from an ordinary message.
    Internal(Invocation),
    /// The user pressed the button or menu entry with this id.
    Press(String),
    /// The user submitted the form with this id.
    Form(String),
}

impl Input {
    /// Gives a command the text of the file that came with it.
    pub fn attach(&mut self, text: String) {
        if let Self::Command(invocation) = self {
            invocation.args.insert("file".to_owned(), text);
        }
    }

    /// Gives a command the name of the picture that came with it. Returns false if it takes no picture.
    pub fn name_picture(&mut self, name: &str) -> bool {
        let Self::Command(invocation) = self else {
            return false;
        };
        let option = CATALOG.listed(&invocation.command).and_then(|it| {
            it.parameters
                .iter()
                .find(|it| matches!(it.kind, ValueKind::Picture))
        });
        option
            .map(|it| invocation.args.insert(it.name(), name.to_owned()))
            .is_some()
    }

    /// Returns whether the command uploads or downloads a file that may be large.
    pub fn transfers_file(&self) -> bool {
        let Ok(Task::Run(command, invocation, _)) = self.task() else {
            return false;
        };
        matches!(
            command.kind.needs,
            Needs::Story | Needs::Export | Needs::PersonalHistory
        ) || command.parameters.iter().any(|it| {
            matches!(it.kind, ValueKind::Picture) && invocation.args.contains_key(&it.name())
        }) || command
            .parameters
            .iter()
            .any(|it| matches!(it.kind, ValueKind::File))
    }

    pub(super) fn task(&self) -> Result<Task, Refusal> {
        match self {
            Self::Command(invocation) => {
                let command = CATALOG
                    .listed(&invocation.command)
                    .ok_or_else(perform::unknown_command)?;
                Ok(Task::Run(
                    command,
                    invocation.clone(),
                    PressOptions::default(),
                ))
            }
            Self::Internal(invocation) => Ok(Task::Run(
                CATALOG
                    .find(&invocation.command)
                    .ok_or_else(perform::unknown_command)?,
                invocation.clone(),
                PressOptions::default(),
            )),
            Self::Press(id) | Self::Form(id) => match ControlId::parse(id) {
                Some(ControlId::Stored(position)) => Ok(Task::Press(position)),
                Some(ControlId::Inline(invocation, press)) => Ok(Task::Run(
                    CATALOG
                        .find(&invocation.command)
                        .ok_or_else(perform::unknown_command)?,
                    invocation,
                    press,
                )),
                None => Err(Refusal::new(
                    "I do not know that button. Type the command instead.",
                )),
            },
        }
    }
}

/// Returns the long texts that the user typed, so that a refusal can return them in a file.
pub(super) fn long_texts(request: &Request, task: &Result<Task, Refusal>) -> Vec<String> {
    let mut texts: Vec<&String> = request.filled.values().collect();
    if let Ok(Task::Run(command, invocation, _)) = task
        && texts.is_empty()
        && !matches!(request.input, Input::Internal(_))
    {
        let typed = command
            .parameters
            .iter()
            .filter(|it| matches!(it.kind, ValueKind::Text { .. }));
        texts.extend(typed.filter_map(|it| invocation.args.get(&it.name())));
    }
    texts
        .into_iter()
        .filter(|text| text.chars().count() > SHORT_TEXT)
        .cloned()
        .collect()
}

/// A text of up to this many characters is easy to type again, so a refusal does not return it.
const SHORT_TEXT: usize = 100;

/// A task is a request whose command or button id has been looked up.
pub enum Task {
    Run(&'static Command, Invocation, PressOptions),
    /// A stored button was pressed, and its command has yet to be read from the database.
    Press(OfferRef),
}
