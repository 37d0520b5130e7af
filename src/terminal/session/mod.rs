//! This module runs the lines typed at the terminal. It tracks the current user, channel and preset
//! dice, handles directives such as `:as`, and passes commands to the engine.

mod messages;

use std::sync::Arc;

use super::print::Printer;
use crate::{
    campaign::channels::ChannelKind,
    card,
    card::{
        Form, Reply, Wording,
        refusal::{Refusal, refuse},
        text,
    },
    commands::CATALOG,
    engine::{
        Engine, Input, Request, {self},
    },
    exchange,
    handler::{Caller, command_line},
    ids::{ChannelId, Home, InteractionId, UserId},
    parse::{time, value::ValueKind},
    text::{Name, names::fold, quoted},
};

pub const DIRECTIVES: [&str; 12] = [
    ":write", ":edit", ":delete", ":apps", ":wait", ":as", ":channel", ":press", ":fill", ":dice",
    ":help", ":quit",
];

const HELP: Wording = Wording(
    "`/help` explains the game's commands. These are the terminal's own:
  `:as sam`, `:as sam admin`  speak as that user; an admin has Manage Server and Manage Channels
  `:channel docks`  move to that channel; `docks/pier` is a thread in it, and `docks/aside private` a private one
  `:press Spend`  press the newest button whose label starts so
  `:fill needs:a way out`  fill in the form that was just opened
  `:write She waits.`  send an ordinary message; `:edit She runs.` and `:delete` change your last one
  `:apps Edit post`  use the Apps menu on the newest message; add `on:waits` for the newest with that word, or `on:sam` for a user
  `:dice 6 2 1`  set the next faces
  `:wait 25h`  let that much real time pass, for nudges and deadlines
  `:quit`  leave; everything is saved already",
);

pub enum Flow {
    Print(String),
    Quit,
}

/// A refusal is printed and play goes on, while any other error ends the session.
enum LineError {
    Refused(Refusal),
    Fatal(anyhow::Error),
}

impl From<Refusal> for LineError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// This records a printed button, so that `:press` can find it.
struct ShownButton {
    label: String,
    command: String,
    id: String,
    channel: ChannelId,
    /// If the button was on a private reply, only this user can see it.
    only: Option<UserId>,
}

pub struct TerminalSession<'a> {
    engine: &'a Arc<Engine>,
    pub printer: Printer,
    caller: Caller,
    faces: Vec<u32>,
    last_interaction: u64,
    /// `:wait` has added this many seconds to the clock.
    waited: i64,
    /// This holds the printed buttons, in one list for each answer, oldest first.
    shown: Vec<Vec<ShownButton>>,
    form: Option<Form>,
    /// These replies were posted in other channels. Each is printed when the user moves to its
    /// channel.
    unread: Vec<(ChannelId, Reply)>,
    /// These are the posts and the ordinary messages of this session, oldest first.
    messages: Vec<messages::ShownMessage>,
}

fn name(typed: &str, example: &str) -> Result<String, Refusal> {
    match Name::new(typed.trim_start_matches(['@', '#'])) {
        Ok(name) => Ok(name.as_str().to_lowercase()),
        Err(_) => refuse!("That needs a short name, such as `{}`.", example),
    }
}

impl<'a> TerminalSession<'a> {
    pub async fn new(engine: &'a Arc<Engine>, colour: bool) -> anyhow::Result<Self> {
        let caller = Caller {
            cannot_post: None,
            user: UserId(engine.terminal_id("you").await?),
            home: Home::Terminal,
            channel: ChannelId(engine.terminal_id("#table").await?),
            channel_kind: ChannelKind::Channel,
            manages_server: true,
            manages_channels: true,
            reads_messages: true,
            now: 0,
        };
        let printer = Printer {
            colour,
            now: 0,
            names: engine.terminal_names().await?,
        };
        Ok(Self {
            engine,
            printer,
            caller,
            faces: Vec::new(),
            last_interaction: 0,
            waited: 0,
            shown: Vec::new(),
            form: None,
            unread: Vec::new(),
            messages: Vec::new(),
        })
    }

    pub fn caller(&self) -> Caller {
        Caller {
            now: engine::unix_time() + self.waited,
            ..self.caller.clone()
        }
    }

    pub fn prompt(&self) -> String {
        let name = |id| self.printer.names.get(&id).map_or("", String::as_str);
        format!(
            "{} {}> ",
            name(self.caller.user.0),
            name(self.caller.channel.0)
        )
    }

    fn sees(&self, button: &ShownButton) -> bool {
        button.channel == self.caller.channel
            && button.only.is_none_or(|user| user == self.caller.user)
    }

    pub fn labels(&self) -> Vec<String> {
        self.shown
            .iter()
            .rev()
            .flatten()
            .filter(|it| self.sees(it))
            .take(60)
            .map(|it| it.label.clone())
            .collect()
    }

    /// Returns the label of the first printed button that runs this command.
    pub fn label_of(&self, command: &str) -> Option<&str> {
        self.shown
            .iter()
            .flatten()
            .find(|it| it.command == command)
            .map(|it| it.label.as_str())
    }

    pub async fn run(&mut self, line: &str) -> anyhow::Result<Flow> {
        let (word, rest) = line
            .split_once(char::is_whitespace)
            .map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let timer_text = self.fire_timers(0).await?;
        let printed = match word.to_lowercase().as_str() {
            ":wait" => match time::span(rest) {
                Ok(span) => Ok(self.fire_timers(i64::from(span.in_minutes()) * 60).await?),
                Err(refusal) => Err(refusal.into()),
            },
            ":quit" | ":q" | ":exit" => return Ok(Flow::Quit),
            ":help" => Ok(self.printer.line(HELP) + "\n"),
            ":as" => self.become_user(rest).await,
            ":channel" => self.move_to(rest).await,
            ":dice" => self.set_faces(rest).map_err(LineError::from),
            ":press" => self.press(rest).await,
            ":fill" => self.fill(rest).await,
            ":write" => self.write(rest).await,
            ":edit" => self.rewrite(Some(rest)).await,
            ":delete" => self.rewrite(None).await,
            ":apps" => self.use_apps_menu(rest).await,
            other if other.starts_with(':') => Err(Refusal::new(text!(
                "The terminal has no {}. `:help` lists what it has.",
                quoted(other)
            ))
            .into()),
            _ => self.command(line).await,
        };
        match printed {
            Ok(text) => Ok(Flow::Print(timer_text + &text)),
            Err(LineError::Refused(refusal)) => Ok(Flow::Print(
                timer_text + &self.printer.reply(&refusal.reply(self.caller.user)),
            )),
            Err(LineError::Fatal(error)) => Err(error),
        }
    }

    /// Advances the clock by `seconds`, and fires each timer as it comes due. Returns the text to
    /// print.
    async fn fire_timers(&mut self, seconds: i64) -> anyhow::Result<String> {
        let from = self.caller().now;
        let mut printed = String::new();
        self.waited += seconds;
        let mut last_fired = None;
        while let Some(due) = self
            .engine
            .due_timers(from + seconds, true)
            .await?
            .into_iter()
            .next()
        {
            // A timer outside this period is overdue, or was set by a wrong clock, so it fires at
            // the start of the period.
            self.printer.now = if (from..=from + seconds).contains(&due.at) {
                due.at
            } else {
                from
            };
            let fired = self
                .engine
                .fire_timer(&due, self.printer.now, self.faces.clone())
                .await;
            self.faces.drain(..fired.answer.set_faces_used);
            if fired.channel != self.caller.channel && !fired.answer.replies.is_empty() {
                printed += &self
                    .printer
                    .line(text!("In {}:\n", card::channel(fired.channel)));
            }
            self.unread.extend(fired.answer.elsewhere);
            printed += &self.show(fired.channel, fired.answer.replies);
            // A timer whose step cannot be saved stays due, and would otherwise fire for ever.
            if last_fired.replace(fired.interaction) == Some(fired.interaction) {
                break;
            }
        }
        self.printer.now = from + seconds;
        Ok(printed)
    }

    /// Returns the id for a user's or channel's name, and creates an id if the name is new.
    async fn id_for(&mut self, name: String) -> Result<u64, LineError> {
        if let Some((&number, _)) = self.printer.names.iter().find(|(_, known)| **known == name) {
            return Ok(number);
        }
        let number = self
            .engine
            .terminal_id(&name)
            .await
            .map_err(LineError::Fatal)?;
        self.printer.names.insert(number, name);
        Ok(number)
    }

    async fn become_user(&mut self, typed: &str) -> Result<String, LineError> {
        let admin = typed.strip_suffix(" admin");
        self.caller.user = UserId(
            self.id_for(name(admin.unwrap_or(typed), ":as sam")?)
                .await?,
        );
        self.caller.manages_server = admin.is_some();
        self.caller.manages_channels = admin.is_some();
        Ok(String::new())
    }

    async fn move_to(&mut self, typed: &str) -> Result<String, LineError> {
        let private = typed
            .strip_suffix(" private")
            .filter(|path| path.contains('/'));
        let path = name(private.unwrap_or(typed), ":channel docks")?;
        let parent = match path.split_once('/') {
            Some((parent, _)) => Some(ChannelId(self.id_for(format!("#{parent}")).await?)),
            None => None,
        };
        // As on Discord, a thread is made private once and stays so.
        let private_name = format!("#{path} (private)");
        let is_private =
            private.is_some() || self.printer.names.values().any(|it| *it == private_name);
        self.caller.channel_kind = match parent {
            None => ChannelKind::Channel,
            Some(parent) if is_private => ChannelKind::PrivateThread(parent),
            Some(parent) => ChannelKind::Thread(parent),
        };
        self.caller.channel = ChannelId(
            self.id_for(if is_private {
                private_name
            } else {
                format!("#{path}")
            })
            .await?,
        );
        let unread = self
            .unread
            .extract_if(.., |(channel, _)| *channel == self.caller.channel);
        let unread = Vec::from_iter(unread.map(|(_, reply)| reply));
        Ok(self.show(self.caller.channel, unread))
    }

    fn set_faces(&mut self, typed: &str) -> Result<String, Refusal> {
        let faces = typed
            .split([' ', ',', '\t'])
            .filter(|face| !face.is_empty())
            .map(|face| face.parse().ok().filter(|&face| face > 0));
        self.faces = faces.collect::<Option<_>>().ok_or_else(|| {
            Refusal::new(text!(
                "Type the faces with spaces between them, such as `:dice 6 2 1`."
            ))
        })?;
        Ok(String::new())
    }

    async fn press(&mut self, typed: &str) -> Result<String, LineError> {
        let wanted = fold(typed.trim_matches(['[', ']']));
        let starts = |label: &str| !wanted.is_empty() && fold(label).starts_with(&wanted);
        // Within one answer an exact match wins, so `Attack Dan` does not press `Attack Daniel`.
        let best = |answer: &Vec<ShownButton>| {
            answer
                .iter()
                .filter(|it| self.sees(it) && starts(&it.label))
                .min_by_key(|it| fold(&it.label) != wanted)
                .map(|it| it.id.clone())
        };
        let mut id = self.shown.iter().rev().find_map(best);
        if id.is_none() {
            let earlier = self
                .engine
                .recent_buttons(&self.caller)
                .await
                .map_err(|error| LineError::Fatal(error.into()))?;
            id = earlier
                .into_iter()
                .find(|(label, _)| starts(label))
                .map(|(_, id)| id);
        }
        let id = id.ok_or_else(|| {
            Refusal::new(format!(
                "No button here starts with {}. Type the start of one shown in brackets.",
                quoted(typed)
            ))
        })?;
        Ok(self.send(self.request(Input::Press(id))).await)
    }

    async fn fill(&mut self, typed: &str) -> Result<String, LineError> {
        let open = self
            .form
            .as_ref()
            .and_then(|form| Some((form, CATALOG.find(&form.submit.offer.invocation.command)?)));
        let (form, command) = open.ok_or_else(|| {
            Refusal::new("No form is open. Press the button that opens one first.")
        })?;
        let names: Vec<String> = form
            .fields
            .iter()
            .map(|field| field.option.clone())
            .collect();
        let filled = command_line::options(command, &names, typed, typed)?
            .invocation
            .args;
        Ok(self
            .send(Request {
                filled,
                ..self.request(Input::Press(form.submit.id.clone()))
            })
            .await)
    }

    async fn command(&mut self, typed: &str) -> Result<String, LineError> {
        let command_line::Parsed {
            command,
            mut invocation,
            ..
        } = command_line::parse(&CATALOG, typed)?;
        let mut file_name = None;
        let mut picture = None;
        for parameter in command.parameters.iter() {
            match (parameter.kind, invocation.args.get_mut(&parameter.name())) {
                (ValueKind::User, Some(value)) => {
                    *value = self.id_for(name(value, "user:sam")?).await?.to_string()
                }
                (ValueKind::File, Some(value)) => {
                    let path = std::path::Path::new(value.trim_matches('"'));
                    file_name = path
                        .file_name()
                        .map(|name| name.to_string_lossy().into_owned());
                    *value = exchange::read_file(path).map_err(Refusal::from)?;
                }
                (ValueKind::Picture, Some(value)) => {
                    let path = std::path::Path::new(value.trim_matches('"'));
                    let bytes = std::fs::read(path).or_else(|error| {
                        refuse!(
                            "I cannot read that picture: {}. Type the path of a file.",
                            error
                        )
                    })?;
                    let name = path
                        .file_name()
                        .unwrap_or_default()
                        .to_string_lossy()
                        .into_owned();
                    value.clone_from(&name);
                    picture = Some(card::Attachment {
                        name,
                        bytes,
                        alt_text: None,
                    });
                }
                _ => {}
            }
        }
        Ok(self
            .send(Request {
                file_name,
                picture,
                ..self.request(Input::Command(invocation))
            })
            .await)
    }

    fn request(&self, input: Input) -> Request {
        let micros = std::time::UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| since.as_micros() as u64);
        Request::new(
            InteractionId(micros.max(self.last_interaction + 1)),
            self.caller(),
            input,
        )
    }

    async fn send(&mut self, request: Request) -> String {
        let step = request.interaction;
        self.last_interaction = step.0;
        let answer = self
            .engine
            .handle(Request {
                set_faces: self.faces.clone(),
                ..request
            })
            .await;
        self.faces.drain(..answer.set_faces_used);
        self.note_posts(step, &answer.replies).await;
        let (here, elsewhere): (Vec<_>, Vec<_>) = answer
            .elsewhere
            .into_iter()
            .partition(|it| it.0 == self.caller.channel);
        self.unread.extend(elsewhere);
        self.show(
            self.caller.channel,
            answer
                .replies
                .into_iter()
                .chain(here.into_iter().map(|it| it.1))
                .collect(),
        )
    }

    fn show(&mut self, channel: ChannelId, mut replies: Vec<Reply>) -> String {
        let user = self.caller.user;
        let mut shown = Vec::new();
        for reply in &mut replies {
            let only = reply.is_private().then_some(user);
            self.form = reply.card.form.clone().or(self.form.take());
            shown.extend(reply.card.controls_mut().map(|it| ShownButton {
                label: it.offer.label.clone(),
                command: it.offer.invocation.command.clone(),
                id: it.id.clone(),
                channel,
                only,
            }));
        }
        self.shown.push(shown);
        replies
            .iter()
            .map(|reply| self.printer.reply(reply))
            .collect()
    }
}
