//! This module defines how a command is declared. Each command is declared once, as data, and
//! registration, dispatch, the terminal's parser, buttons, `/help` and the command reference all
//! read that declaration.

use super::{Context, complete::Completer};
use crate::{
    campaign::{archive::Needs, invocation::Invocation},
    card::refusal::Result,
    parse::value::ValueKind,
    rules::{Game, safety::SafetyTopic},
};

/// This says who may use a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Even a user who has no seat at the table may use the command.
    Anyone,
    Player,
    /// The command is for a GM, or for any player at an open table, which is one that has no GM.
    Gm,
    /// The command shows secrets or replaces the campaign. It is for a GM, and at an open table it
    /// needs Manage Server.
    TrustedGm,
}

/// This says what a command does with the stored campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The command does not need the database.
    None,
    Reads,
    Changes,
}

/// This says what a command's step means to the commands that read the journal later, such as
/// `/recap` and `/undo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    /// The step undoes or redoes another.
    Undo,
    /// The step only posts the fight's tracker again.
    Redraw,
    Resume,
    /// The step makes or changes a character, which does not yet count as having played.
    Character,
    StartScene,
    EndScene,
    StartSession,
    EndSession,
    OpenCase,
}

/// This is an entry in Discord's Apps menu, on a message or on a user, with its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppsMenu {
    Message(&'static str),
    User(&'static str),
}

/// This holds a command's properties, such as who may use it and what it needs. A declaration
/// starts from one of the constants, and adjusts it with the builder methods.
#[derive(Clone, Copy, Debug)]
pub struct CommandKind {
    pub purpose: Purpose,
    /// Menus leave the command out at a table that has drawn a line at this topic.
    pub topic: Option<SafetyTopic>,
    pub access: Access,
    pub effect: Effect,
    /// This is `None` for a command that belongs to both games.
    pub game: Option<Game>,
    /// An unlisted command is reached only by a button.
    pub listed: bool,
    pub menu: Option<AppsMenu>,
    /// If a GM names an unknown character, the refusal offers to create them as an extra.
    pub takes_opponents: bool,
    /// The command works wherever a user has installed the app, even if the bot is not a member
    /// there.
    pub anywhere: bool,
    /// This says what the engine must load into the archive before the command runs.
    pub needs: Needs,
    /// Where there is no campaign, the command reads a blank one and does not create one.
    pub makes_no_campaign: bool,
    /// Nothing that the command stores or posts says who used it.
    pub is_anonymous: bool,
}

impl CommandKind {
    pub const ANYONE: Self = Self {
        purpose: Purpose::Play,
        topic: None,
        access: Access::Anyone,
        effect: Effect::Changes,
        game: None,
        listed: true,
        menu: None,
        takes_opponents: false,
        anywhere: false,
        needs: Needs::Nothing,
        makes_no_campaign: false,
        is_anonymous: false,
    };
    pub const PLAYER: Self = Self {
        access: Access::Player,
        ..Self::ANYONE
    };
    pub const GM: Self = Self {
        access: Access::Gm,
        ..Self::ANYONE
    };
    pub const TRUSTED_GM: Self = Self {
        access: Access::TrustedGm,
        ..Self::ANYONE
    };
    /// This is for a command that anyone may use and that needs no database, such as `/rules`.
    pub const STATELESS: Self = Self {
        effect: Effect::None,
        ..Self::ANYONE
    };

    pub const fn reads(self) -> Self {
        Self {
            effect: Effect::Reads,
            ..self
        }
    }

    pub const fn detective(self) -> Self {
        Self {
            game: Some(Game::Detective),
            ..self
        }
    }

    pub const fn story(self) -> Self {
        Self {
            game: Some(Game::Story),
            ..self
        }
    }

    pub const fn unlisted(self) -> Self {
        Self {
            listed: false,
            ..self
        }
    }

    pub const fn in_menu(self, menu: AppsMenu) -> Self {
        Self {
            menu: Some(menu),
            ..self
        }
    }

    pub const fn with_opponents(self) -> Self {
        Self {
            takes_opponents: true,
            ..self
        }
    }

    pub const fn anywhere(self) -> Self {
        Self {
            anywhere: true,
            ..self
        }
    }

    pub const fn with_no_campaign(self) -> Self {
        Self {
            makes_no_campaign: true,
            ..self
        }
    }

    pub const fn purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub const fn anonymous(self) -> Self {
        Self {
            is_anonymous: true,
            ..self
        }
    }

    pub const fn needing(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    /// Returns whether the command records that its user has been in the channel. Asking what the
    /// bot stores about you must not add to what it stores.
    pub fn records_user(self) -> bool {
        !self.is_anonymous && !matches!(self.needs, Needs::PersonalData | Needs::PersonalHistory)
    }

    pub fn is_for_gms(self) -> bool {
        matches!(self.access, Access::Gm | Access::TrustedGm)
    }
}

pub struct Command {
    /// The name has no slash, and includes any subcommand, as in `roll` or `combat start`.
    pub name: &'static str,
    /// These are the lines of the doc comment. The first is the description, and the rest are the
    /// longer help.
    pub doc: &'static [&'static str],
    pub kind: CommandKind,
    pub parameters: &'static [Parameter],
    pub run: fn(&mut Context, &Invocation) -> Result,
    /// This parses the options without running the command.
    pub check: fn(&Invocation) -> Result<()>,
}

impl Command {
    pub fn is_called_by(&self, invocation: &Invocation) -> bool {
        self.name == invocation.command
    }

    /// Returns the one-line description for Discord's command picker.
    pub fn description(&self) -> String {
        let gm = if self.kind.is_for_gms() { " (GM)" } else { "" };
        format!(
            "{}{}{gm}",
            game_prefix(self.kind.game),
            self.doc.first().map_or("", |line| line.trim())
        )
    }

    /// Returns the paragraphs of the longer help.
    pub fn help(&self) -> Vec<String> {
        let lines: Vec<&str> = self.doc.iter().skip(1).map(|line| line.trim()).collect();
        lines
            .split(|line| line.is_empty())
            .filter(|it| !it.is_empty())
            .map(|it| it.join(" "))
            .collect()
    }

    /// Returns the command with its options, as in `/injure target [points]`.
    pub fn usage(&self) -> String {
        let parameters = self.parameters.iter().map(|it| {
            if it.required {
                format!(" {}", it.name())
            } else {
                format!(" [{}]", it.name())
            }
        });
        format!("/{}{}", self.name, parameters.collect::<String>())
    }

    /// Returns the first word of the name, such as `combat` for `combat start`.
    pub fn family(&self) -> &'static str {
        self.name
            .split_once(' ')
            .map_or(self.name, |(family, _)| family)
    }
}

pub fn game_prefix(game: Option<Game>) -> &'static str {
    match game {
        Some(Game::Detective) => "Detective: ",
        Some(Game::Story) => "Story: ",
        None => "",
    }
}

pub struct Parameter {
    pub field: &'static str,
    pub help: &'static str,
    pub required: bool,
    pub kind: ValueKind,
    pub complete: Option<Completer>,
}

impl Parameter {
    pub fn name(&self) -> String {
        option_name(self.field)
    }

    pub fn description(&self) -> &'static str {
        self.help.trim()
    }
}

/// Converts a struct field's name to the option's name, such as `blind_fire` to `blind-fire`.
pub fn option_name(field: &str) -> String {
    field.trim_start_matches("r#").replace('_', "-")
}

/// Returns the slice's first item, or `otherwise` if it is empty. `command!` uses this to give its
/// optional parts a default.
pub const fn either<T: Copy>(first: &[T], otherwise: T) -> T {
    if let [first, ..] = first {
        *first
    } else {
        otherwise
    }
}

/// Declares a command: a struct of its typed options, and its entry for the catalog.
///
/// Doc comments become the help, `Option` makes an option optional, and `=> function` gives an
/// option its autocomplete. The struct converts into an [`Invocation`], which is how buttons are
/// made.
macro_rules! command {
    ($(#[doc = $doc:literal])+ $name:ident($path:literal, $kind:expr) => $run:path {
        $($(#[doc = $help:literal])? $field:ident: $type:ty $(=> $complete:expr)?,)*
    }) => {
        #[derive(Clone, Debug, Default)]
        pub struct $name {
            $(pub $field: $type,)*
        }

        impl $name {
            pub const COMMAND: $crate::handler::Command = $crate::handler::Command {
                name: $path,
                doc: &[$($doc),+],
                kind: $kind,
                parameters: &[$($crate::handler::Parameter {
                    field: stringify!($field),
                    help: $crate::handler::declare::either(&[$($help)?], <$type as $crate::handler::arguments::Argument>::HELP),
                    required: <$type as $crate::handler::arguments::Argument>::REQUIRED,
                    kind: <$type as $crate::handler::arguments::Argument>::KIND,
                    complete: $crate::handler::declare::either(
                        &[$(Some($complete as $crate::handler::complete::Completer))?],
                        <$type as $crate::handler::arguments::Argument>::COMPLETE,
                    ),
                }),*],
                check: |_invocation| {
                    $($crate::handler::arguments::read::<$type>(_invocation, stringify!($field))?;)*
                    Ok(())
                },
                run: |ctx, _invocation| {
                    $run(ctx, $name { $($field: $crate::handler::arguments::read(_invocation, stringify!($field))?,)* })
                },
            };
        }

        impl From<$name> for $crate::campaign::invocation::Invocation {
            fn from(_options: $name) -> Self {
                let args: Vec<Option<(String, String)>> =
                    vec![$($crate::handler::arguments::write(&_options.$field, stringify!($field))),*];
                Self { command: $path.to_owned(), args: args.into_iter().flatten().collect() }
            }
        }
    };
}
pub(crate) use command;
