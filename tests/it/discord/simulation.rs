//! This test simulates several users who send seeded random commands, presses, forms and
//! autocomplete requests at the same time, in both games.
//!
//! The stand-in checks every request against Discord's limits. `noir-bot verify` checks that the
//! exported campaign is valid and that its dice match their proof. For a longer run, use
//! `NOIR_SEEDS=200 cargo test --test it a_crowd`.

use std::collections::BTreeSet;

use serde_json::Value;

use super::standin::{Answer, CHANNEL, Caller, Control, Discord, Interaction, SAM};
use crate::{
    chance::Chance,
    terminal::{program, secrets::GM_SKIPS},
};

const ROUNDS: usize = 120;
const GM: Caller = Caller::user(SAM.id + 100);
/// The simulated users never enter this channel, or any channel with a higher id.
const ELSEWHERE: u64 = CHANNEL + 10;
const PLAYERS: [&str; 5] = ["Sam", "Vera", "Ned", "Ida", "Lou"];
/// Each of these strings is planted in a secret, so a player must never see it.
const MARKERS: [&str; 4] = ["zebra", "navigate 29", "777.77", "point of view -5"];
const ODD: [&str; 8] = [
    "*_`|~",
    "🕵️‍♀️",
    "@everyone ",
    "<@1300000000000000001>",
    "'); DROP--",
    "</text>&",
    "\u{202e}é",
    "9",
];
/// These commands are never sent, because they would end the simulation or need a file.
const LEFT_OUT: [&str; 6] = [
    "case import",
    "campaign delete",
    "campaign import",
    "character import",
    "campaign start",
    "campaign use",
];

struct Crowd {
    discord: Discord,
    chance: Chance,
    /// Each entry is a command's full name and its options.
    commands: Vec<(String, Vec<Value>)>,
    /// Each entry is a control that has appeared, with the user whose interaction produced it.
    controls: Vec<(Caller, Control)>,
    /// This set names the commands that were accepted at least once.
    accepted: BTreeSet<String>,
    answers: Vec<(Caller, Answer)>,
}

/// Flattens a registered command into its subcommands, each with its full name and its options.
fn subcommands(node: &Value, prefix: &str) -> Vec<(String, Vec<Value>)> {
    let name = format!("{prefix}{}", node["name"].as_str().unwrap());
    // An entry in the Apps menu has no options, and cannot be typed.
    let Some(options) = node["options"].as_array() else {
        return Vec::new();
    };
    match options {
        family if family.iter().any(|it| it["type"] == 1) => family
            .iter()
            .flat_map(|it| subcommands(it, &format!("{name} ")))
            .collect(),
        options => vec![(name, options.clone())],
    }
}

#[track_caller]
fn assert_no_secret(text: &str, seed: u8) {
    assert!(
        MARKERS
            .iter()
            .all(|marker| !text.to_lowercase().contains(marker)),
        "seed {seed} showed:\n{text}"
    );
}

/// Plants secrets in an imported case, and in a channel, a thread and a private thread that only
/// the GM and Kit use. Kit takes no part in the random play.
fn plant_in_a_case_and_in_other_channels(discord: &Discord) {
    let run = |who, line: &str| {
        assert!(
            !discord.run(who, line).reply().is_refusal(),
            "`{line}` was refused"
        )
    };
    let kit = Caller::user(GM.id + 1);
    let file = discord.upload(include_bytes!("../cases/marked.md").into());
    run(GM, &format!("/case import file:{file}"));
    run(GM, "/case start");
    run(kit, "/character create name:Kit");
    let places: [fn(Caller) -> Caller; 3] = [
        |it| it.in_channel(ELSEWHERE),
        |it| it.in_channel(ELSEWHERE).in_thread(ELSEWHERE + 1),
        |it| it.in_private_thread(ELSEWHERE + 2),
    ];
    for (place, other) in places.into_iter().zip(PLAYERS) {
        run(place(GM), "/scene start title:Zebra cast:Kit, Thug");
        run(place(kit), "/say Zebra.");
        run(place(kit), "/roll d6 # Zebra");
        run(place(kit), "/case note Zebra");
        run(place(kit), &format!("/relate Kit to:{other} how:Zebra"));
        run(place(GM), "/call locate # Zebra who:Kit");
    }
    run(places[2](GM), "/case reveal clue:Zebra ledger");
}

impl Crowd {
    fn new(seed: u8) -> Self {
        let discord = Discord::start();
        discord.run(GM.admin(), "/campaign start");
        for (at, name) in (0..).zip(PLAYERS) {
            discord.run(
                Caller::user(SAM.id + at),
                &format!("/character create name:{name} skills:locate 3, health 3"),
            );
        }
        for line in [
            "/npc create name:Thug skills:shoot 3 traits:Ruthless",
            "/npc create name:Marlo boss:true skills:navigate 29",
            "/npc edit npc:Marlo past:Zebra notes:Zebra",
            "/adjust who:Marlo what:money set:777.77",
            "/adjust who:Sam what:detective dice set:5",
            "/npc view npc:Marlo of:Sam set:-5",
            "/case open title:The ledger",
            "/case clue name:stub exposes:Thug",
            "/case clue name:Zebra detail:Zebra hidden:true",
            "/relate who:Marlo to:Thug how:Zebra secret:true",
            "/roll check:d6 # Zebra secret:gm",
        ] {
            discord.run(GM, line);
        }
        plant_in_a_case_and_in_other_channels(&discord);
        let mut commands: Vec<_> = discord
            .commands()
            .iter()
            .flat_map(|it| subcommands(it, ""))
            .collect();
        commands.retain(|(name, _)| !LEFT_OUT.contains(&name.as_str()));
        let (controls, taken, answers) = Default::default();
        Self {
            discord,
            chance: Chance::new(seed),
            commands,
            controls,
            accepted: taken,
            answers,
        }
    }

    /// Picks a random user and where they act. One of the possible users has no character.
    fn someone(&mut self) -> Caller {
        let player = Caller::user(SAM.id + self.chance.below(PLAYERS.len() + 1) as u64);
        let who = self.chance.pick(&[GM, player, player]);
        self.chance.pick(&[
            who,
            who,
            who,
            who,
            who.with_webhooks(),
            who.in_thread(CHANNEL + 1),
        ])
    }

    fn odd_text(&mut self, longest: usize) -> String {
        let piece = self.chance.pick(&ODD);
        let length = self.chance.pick(&[longest.min(9), longest]);
        piece
            .chars()
            .cycle()
            .take(length)
            .collect::<String>()
            .trim()
            .to_owned()
    }

    fn value(&mut self, command: &str, option: &Value) -> String {
        let bound = |key: &str| option[key].as_i64().unwrap();
        match (option["type"].as_u64(), option["choices"].as_array()) {
            (_, Some(choices)) => self.chance.pick(choices)["name"]
                .as_str()
                .unwrap()
                .to_owned(),
            (Some(4), _) => {
                let least = bound("min_value");
                let most = bound("max_value");
                self.chance
                    .pick(&[least, most, 1, 1, 2, 2])
                    .clamp(least, most)
                    .to_string()
            }
            (Some(5), _) => self.chance.pick(&["true", "false"]).to_owned(),
            (Some(6), _) => {
                Caller::user(SAM.id + self.chance.below(PLAYERS.len()) as u64).mention()
            }
            _ if self.chance.below(6) == 0 => self.odd_text(bound("max_length") as usize),
            _ => self
                .chance
                .value(command, option["name"].as_str().unwrap())
                .to_owned(),
        }
    }

    /// Picks a random press or command. Returns the command's name, or "a press", with the
    /// interaction to send.
    fn act(&mut self, seed: u8) -> (String, Interaction) {
        if !self.controls.is_empty() && self.chance.below(3) == 0 {
            let recent = self
                .controls
                .len()
                .saturating_sub(self.chance.pick(&[10, 10, 1000]));
            let (shown_to, control) = self.chance.pick(&self.controls[recent..]);
            let other = self.someone().in_channel(shown_to.channel);
            let other = if shown_to.channel == CHANNEL {
                other
            } else {
                other.in_channel(CHANNEL).in_thread(CHANNEL + 1)
            };
            let who = self.chance.pick(&[shown_to, shown_to, other]);
            // The GM must not press a control that reveals a secret on purpose, or that erases
            // data. Picking a hidden person from a private menu, as for a fight, reveals that
            // person too.
            let gives_away = control.label.contains("Zebra")
                || ["Reveal", "Delete for good", "GM: tell"]
                    .iter()
                    .any(|it| control.label.starts_with(it));
            if who.id != GM.id || !gives_away {
                return ("a press".to_owned(), Interaction::press(who, &control));
            }
        }
        let who = self.someone();
        let (name, options) = self.chance.pick(&self.commands);
        if who.id == GM.id && GM_SKIPS.contains(&name.as_str()) {
            return self.act(seed);
        }
        let mut line = format!("/{name}");
        for option in options {
            if option["required"] == true || self.chance.below(4) == 0 {
                line += &format!(
                    " {}:{}",
                    option["name"].as_str().unwrap(),
                    self.value(&name, &option)
                );
                if option["autocomplete"] == true && who.id != GM.id && self.chance.below(4) == 0 {
                    let unfinished = format!("/{name} {}:", option["name"].as_str().unwrap());
                    assert_no_secret(
                        &format!("{:?}", self.discord.complete(who, &unfinished)),
                        seed,
                    );
                }
            }
        }
        (name, self.discord.command(who, &line))
    }

    /// Sends four interactions at once, fills in any forms that they open, and records the replies.
    fn play_round(&mut self, seed: u8) {
        let acts: Vec<_> = (0..4).map(|_| self.act(seed)).collect();
        let answers: Vec<Answer> = acts.iter().map(|(_, it)| self.discord.send(it)).collect();
        for ((what, interaction), mut answer) in acts.into_iter().zip(answers) {
            if let Some(input) = answer
                .response()
                .pointer("/data/components/0/components/0")
                .filter(|it| it["type"] == 4)
            {
                let text = self.odd_text(input["max_length"].as_u64().unwrap() as usize);
                answer = self
                    .discord
                    .send(&answer.fill_form(&[(input["custom_id"].as_str().unwrap(), &text)]));
                answer.response();
            }
            for message in answer.messages() {
                self.accepted
                    .extend((!message.is_refusal()).then(|| what.clone()));
                self.controls.extend(
                    message
                        .controls()
                        .into_iter()
                        .map(|it| (interaction.caller, it)),
                );
            }
            self.answers.push((interaction.caller, answer));
        }
    }

    fn verify(&self, seed: u8) -> String {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(
            folder.path().join("it.json"),
            self.discord.run(GM, "/campaign export").file(".json"),
        )
        .unwrap();
        let output = program(folder.path())
            .args(["verify", "it.json"])
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "seed {seed}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }
}

#[test]
fn a_crowd_causes_no_panic_breaks_no_limit_or_rule_and_sees_no_secret() {
    let mut taken = BTreeSet::new();
    let mut all = 0;
    for seed in 0..std::env::var("NOIR_SEEDS").map_or(4, |seeds| seeds.parse().unwrap()) {
        let mut crowd = Crowd::new(seed);
        crowd
            .discord
            .run(GM, "/sheet who:Marlo")
            .shows("Zebra")
            .shows("Navigate 29")
            .shows("777.77");
        for round in 1..=ROUNDS {
            crowd.play_round(seed);
            if round % 20 == 0 {
                crowd.verify(seed);
            }
        }
        crowd.discord.run(GM, "/fairness reveal");
        assert!(!crowd.verify(seed).contains("Not checked"));
        crowd.discord.shut_down();
        assert!(!crowd.discord.bot.log().contains("ERROR"), "seed {seed}");

        let to_players = crowd
            .answers
            .iter()
            .filter(|(who, _)| who.id != GM.id)
            .flat_map(|(_, it)| it.messages());
        let public = crowd
            .discord
            .messages()
            .into_iter()
            .filter(|it| !it.private && it.channel < ELSEWHERE);
        for message in public.chain(to_players) {
            assert_no_secret(&message.body.to_string(), seed);
            for file in message
                .files
                .iter()
                .filter(|file| !file.name.ends_with(".png"))
            {
                assert_no_secret(&String::from_utf8_lossy(&file.bytes), seed);
            }
        }
        taken.append(&mut crowd.accepted);
        all = crowd.commands.len();
    }
    assert!(
        taken.contains("a press") && taken.len() * 10 >= all * 6,
        "only {} of {all} were taken",
        taken.len()
    );
}
