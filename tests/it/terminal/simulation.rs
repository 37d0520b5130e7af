//! Seeded random play of every command, with what has to hold whatever happens.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Terminal;
use crate::chance::Chance;

pub const TABLE: &str = "
    :as gm
    /campaign start
    /npc create name:Thug skills:shoot 3 traits:Ruthless police:likes
    /npc create name:Marlo boss:true abilities:heart 5
    /case open The ledger
    /case clue stub exposes:Thug
    :as vera
    /character create name:Vera skills:locate 3, health 3 abilities:heart 5, fists 1
    :as sam
    /character create name:Sam skills:strike 3, health 3
    :as gm
    /adjust Sam what:detective dice set:5";

impl Chance {
    /// Something that the option is likely to take.
    pub fn value(&mut self, command: &str, option: &str) -> &'static str {
        const PEOPLE: &[&str] = &["Sam", "Vera", "Thug", "Marlo"];
        self.pick(match option {
            "to" if command == "time advance" => &["6pm", "friday"],
            "name" if command.starts_with("ability") => &["Hunch", "Iron Jaw"],
            "name" if command.contains("create") || command.starts_with("macro") => &["Ned", "Ida"],
            "as" | "who" | "target" | "to" | "from" | "against" | "npc" | "of" | "taker" | "hostage"
            | "name" | "cast" | "about" | "extend" => PEOPLE,
            "what" if command == "adjust" => {
                &["stress", "injuries", "money", "noir points", "plot points", "health"]
            }
            "what" if command == "drink" => &["beer", "coffee"],
            "with" if command == "attack" => &["strike", "shoot", "wrestle", "car"],
            "check" | "roll" => &["locate L3 N2", "nose", "strike", "2d6"],
            "contest" => &["seduction", "fists"],
            "substance" => &["beer", "Kent", "cocaine"],
            "severity" => &["minor", "major"],
            "result" => &["solved", "failed", "cold"],
            "direction" => &["away", "toward"],
            "skill" => &["shoot", "health"],
            "item" => &["suit", "beer", "car radio"],
            "setting" => &["upkeep"],
            "value" => &["manual", "auto"],
            "clue" => &["stub"],
            "turn" => &["pass", "attack Thug"],
            "detective-dice" | "force" => &["always", "ask", "never"],
            "secret" if command == "roll" => &["gm", "blind"],
            "secret" | "suggest" | "hidden" => &["true"],
            "when" => &["9am"],
            "user" => &["vera", "sam"],
            _ => &["1", "2"],
        })
    }

    /// The command with its required options, and some of those that matter most.
    pub fn line(&mut self, (command, options): &(String, Vec<(String, bool)>)) -> String {
        const LIKELY: [&str; 16] = [
            "who",
            "target",
            "from",
            "with",
            "by",
            "blocks",
            "secret",
            "turn",
            "detective-dice",
            "force",
            "count",
            "text",
            "against",
            "notes",
            "suggest",
            "hidden",
        ];
        let mut line = format!("/{command}");
        for (option, required) in options {
            if *required
                || ((LIKELY.contains(&option.as_str()) || option == "as") && self.pick(&[true, true, false]))
            {
                line += &format!(" {option}:{}", self.value(command, option));
            }
        }
        line
    }

    pub fn dice(&mut self) -> String {
        (0..40).fold(":dice".to_owned(), |line, _| format!("{line} {}", self.pick(&[1, 2, 3, 4, 5, 6])))
    }
}

/// Every command in the reference, with its options and whether each is required.
pub fn commands() -> Vec<(String, Vec<(String, bool)>)> {
    let reference = include_str!("../../../docs/commands.md");
    let families: Vec<&str> =
        reference.lines().filter_map(|row| row.strip_prefix("| `/")?.split([' ', '`']).next()).collect();
    let command = |usage: &str| {
        let words: Vec<&str> = usage.split(' ').collect();
        let (name, options) =
            words.split_at(if families.iter().filter(|it| **it == words[0]).count() > 1 { 2 } else { 1 });
        (
            name.join(" "),
            options.iter().map(|it| (it.trim_matches(['[', ']']).to_owned(), !it.starts_with('['))).collect(),
        )
    };
    reference.lines().filter_map(|row| row.strip_prefix("| `/")?.split('`').next()).map(command).collect()
}

pub fn labels(reply: &str) -> Vec<String> {
    reply.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0.to_owned())).collect()
}

/// One command by someone, and perhaps a press of one of its buttons. Returns whether the command was taken.
fn play(game: &mut Terminal, chance: &mut Chance, command: &(String, Vec<(String, bool)>)) -> bool {
    game.run(&format!(":as {}\n{}", chance.pick(&["gm", "gm", "gm", "sam", "vera"]), chance.dice()));
    let reply = game.say(&chance.line(command));
    let buttons: Vec<String> =
        labels(&reply).into_iter().filter(|label| !label.to_lowercase().contains("map")).collect();
    if !buttons.is_empty() && chance.pick(&[true, false]) {
        game.say(&format!(":press {}", chance.pick(&buttons)));
    }
    game.run(":as gm");
    !reply.starts_with("Refused:")
}

#[test]
fn any_sequence_of_commands_undone_leaves_the_state_as_it_was() {
    // What is never undone, and what only draws.
    const APART: [&str; 15] = [
        "undo",
        "privacy delete",
        "campaign start",
        "campaign gm",
        "campaign player",
        "campaign use",
        "campaign delete",
        "campaign import",
        "character import",
        "case generate",
        "case solution",
        "case quickstart",
        "map",
        "stats",
        "fairness reveal",
    ];
    let commands: Vec<_> =
        commands().into_iter().filter(|(name, _)| !APART.contains(&name.as_str())).collect();
    let mut taken = BTreeSet::new();
    for seed in 0..40 {
        let (mut game, mut chance) = (Terminal::after(TABLE), Chance::new(seed));
        game.run(chance.pick(&[
            "/combat start Sam, Vera, Thug",
            "/scene start violence:3",
            "/hostage bystander Thug hostage:Vera",
        ]));
        game.run("/address Bookmark address:Here");
        let before = game.state();
        for _ in 0..24 {
            let command = chance.pick(&commands);
            taken.extend(play(&mut game, &mut chance, &command).then_some(command.0));
        }
        // The step that made the bookmark is the first that was not played here.
        let mut state = game.state();
        while game.run("/undo").contains("Undone")
            && let earlier = game.state()
            && !earlier["addresses"]["Bookmark"].is_null()
        {
            state = earlier;
        }
        assert_eq!(state, before, "seed {seed}");
    }
    assert!(
        taken.len() * 10 >= commands.len() * 7,
        "only {} of {} commands were ever taken",
        taken.len(),
        commands.len()
    );
}

fn intimacy(state: &Value) -> u64 {
    let characters = state["characters"].as_object().unwrap().values();
    let points = characters.map(|character| {
        let (story, name) = (&character["story"], &character["name"]);
        let points = story["intimacy"]["own"].as_u64().unwrap()
            + story["intimacy"]["held"].as_array().unwrap().len() as u64;
        assert!(points <= story["abilities"]["heart"].as_u64().unwrap_or(3), "{name} is past their Heart");
        points
    });
    points.sum()
}

#[test]
fn the_ip_in_play_never_grow_and_nobody_passes_their_heart() {
    const STORY: [&str; 16] = [
        "give-ip",
        "take-ip",
        "scene start",
        "scene end",
        "session end",
        "roll",
        "versus",
        "fight",
        "fire",
        "torture",
        "wound",
        "last-gasp",
        "orders",
        "plot flashback",
        "plot return",
        "injure",
    ];
    let all = commands();
    let named = |name: &str| all.iter().find(|(it, _)| it == name).unwrap().clone();
    let commands: Vec<_> =
        STORY.iter().chain(&["give-ip"; 8]).chain(&["take-ip"; 3]).map(|name| named(name)).collect();
    let mut shrank = 0;
    for seed in 0..8 {
        let (mut game, mut chance) = (Terminal::after(TABLE), Chance::new(seed));
        let mut pool = intimacy(&game.state());
        for _ in 0..70 {
            let command = chance.pick(&commands);
            play(&mut game, &mut chance, &command);
            let now = intimacy(&game.state());
            assert!(now <= pool, "seed {seed}: /{} made IP", command.0);
            shrank += pool - now;
            pool = now;
        }
    }
    assert!(shrank > 0, "no IP was ever spent");
}
