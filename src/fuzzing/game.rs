//! This module runs commands on a campaign in memory, for the fuzz targets.

use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use serde_json::Value;

use crate::{
    campaign::{Campaign, archive::Archive, channels::ChannelKind, invocation::Invocation},
    card::{Button, refusal::Refusal},
    commands::{self, CATALOG},
    exchange::CampaignFile,
    handler::{
        AnyCaller, Caller, Command, Context, Environment, Output, Timer, command_line,
        viewer::Viewer,
    },
    ids::{ChannelId, Home, InteractionId, UserId},
    rules::dice::Dice,
};

// These ids match the users and channels in the sample files.
pub const GM: UserId = UserId(3);
pub const SAM: UserId = UserId(5);
const TABLE: ChannelId = ChannelId(2);
const ALLEY: ChannelId = ChannelId(6);

#[derive(Clone)]
struct SeededDice(SmallRng);

impl Dice for SeededDice {
    fn roll(&mut self, count: u32, sides: u32) -> Vec<u32> {
        (0..count)
            .map(|_| self.0.random_range(1..=sides.max(1)))
            .collect()
    }
}

/// This stands in for the engine. It has no database, and it does not catch panics.
#[derive(Clone)]
pub struct FuzzGame {
    pub campaign: Campaign,
    pub caller: Caller,
    dice: SeededDice,
    /// These are the buttons of the last command that offered any.
    buttons: Vec<Button>,
}

impl FuzzGame {
    pub fn new(mut campaign: Campaign, seed: u64) -> Self {
        campaign.rights.gms.insert(GM);
        let caller = Caller::new(GM, Home::Terminal, TABLE, 0);
        Self {
            campaign,
            caller,
            dice: SeededDice(SmallRng::seed_from_u64(seed)),
            buttons: Vec::new(),
        }
    }

    /// Returns a new campaign on which these lines have been played. Panics if a line is refused.
    pub fn after(lines: &str) -> Self {
        let mut game = Self::new(Campaign::default(), 0);
        lines
            .lines()
            .for_each(|line| assert!(game.play(line.trim()), "refused: {line}"));
        game
    }

    /// Returns true if the command was carried out, and false if it was refused.
    fn run(&mut self, command: &Command, invocation: &Invocation) -> bool {
        self.perform(&self.caller.clone(), |ctx| {
            commands::run(command, invocation, ctx)
        })
    }

    fn perform<C: AnyCaller>(
        &mut self,
        caller: &C,
        run: impl FnOnce(Context<C>) -> Result<Output, Refusal>,
    ) -> bool {
        let mut campaign = self.campaign.clone();
        let archive = &Archive::default();
        let circumstances = Environment {
            file_name: None,
            interaction: InteractionId(1),
            seed: &[],
            rolls_made: 0,
            archive,
            catalog: &CATALOG,
            games: crate::rules::Rules::Both,
        };
        let Ok(mut output) = run(Context::new(
            &mut campaign,
            caller,
            &mut self.dice,
            circumstances,
        )) else {
            return false;
        };
        output
            .replies
            .iter()
            .flat_map(|reply| &reply.card.pictures)
            .for_each(|picture| drop(picture.alt_text()));
        let controls = output
            .replies
            .iter_mut()
            .flat_map(|reply| reply.card.controls_mut());
        let buttons: Vec<Button> = controls.map(|button| button.clone()).collect();
        if !buttons.is_empty() {
            self.buttons = buttons;
        }
        self.campaign = campaign;
        true
    }

    /// Runs a command with each option's value given separately, as Discord gives them. The values
    /// are not parsed as a command line.
    pub fn call(&mut self, command: &str, options: &[(&str, &str)]) -> bool {
        let args = options
            .iter()
            .map(|&(name, value)| (name.to_owned(), value.to_owned()))
            .collect();
        self.run(
            CATALOG.listed(command).unwrap(),
            &Invocation {
                command: command.to_owned(),
                args,
            },
        )
    }

    pub fn complete(&self, command: &str, option: &str, typed: &str) {
        let invocation = Invocation {
            command: command.to_owned(),
            args: [(option.to_owned(), typed.to_owned())].into(),
        };
        let command = CATALOG.listed(command).unwrap();
        commands::suggest(
            command,
            &invocation,
            option,
            Viewer {
                campaign: &self.campaign,
                caller: &self.caller,
            },
            &Archive::default(),
        );
    }

    /// Plays one line of a scene, which is a command or a directive such as `:press`. Returns
    /// whether the line was carried out.
    pub fn play(&mut self, line: &str) -> bool {
        match line {
            ":as gm" => self.caller.user = GM,
            ":as sam" => self.caller.user = SAM,
            ":channel alley" => {
                (self.caller.channel, self.caller.channel_kind) =
                    (ALLEY, ChannelKind::Thread(TABLE))
            }
            ":wait" => {
                let Some((now, watch)) = self.campaign.next_timer() else {
                    return false;
                };
                self.caller.now = now;
                return self.perform(
                    &Timer {
                        home: Home::Terminal,
                        channel: watch.channel,
                        now,
                    },
                    commands::fire_timer,
                );
            }
            _ if let Some(label) = line.strip_prefix(":press") => {
                self.buttons
                    .retain(|button| button.offer.label.starts_with(label.trim()));
                let Some(button) = self.buttons.choose(&mut self.dice.0).cloned() else {
                    return false;
                };
                return self.run(
                    CATALOG.find(&button.offer.invocation.command).unwrap(),
                    &button.offer.invocation,
                );
            }
            _ => {
                let command_line::Parsed {
                    command,
                    invocation,
                    ..
                } = command_line::parse(&CATALOG, line).unwrap();
                (command.check)(&invocation).unwrap();
                return self.run(command, &invocation);
            }
        }
        true
    }

    pub fn export(&self) -> Value {
        serde_json::to_value(CampaignFile::new(
            self.campaign.clone(),
            None,
            Default::default(),
        ))
        .unwrap()
    }

    pub fn assert_imports_as_exported(&self) {
        let file = self.export();
        let imported = CampaignFile::parse(&file.to_string()).unwrap();
        assert!(
            serde_json::to_value(imported).unwrap() == file,
            "an import changed an export"
        );
    }
}
