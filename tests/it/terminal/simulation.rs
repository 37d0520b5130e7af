//! These tests play seeded random commands, and check the invariants that must hold after any
//! sequence of them. Other tests share the helpers that generate the commands.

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
    /// Picks a value that the option is likely to accept.
    pub fn value(&mut self, command: &str, option: &str) -> &'static str {
        const PEOPLE: &[&str] = &["Sam", "Vera", "Thug", "Marlo"];
        self.pick(match option {
            "to" if command == "time advance" => &["6pm", "friday"],
            "name" if command.starts_with("ability") => &["Hunch", "Iron Jaw"],
            "name" if command.contains("create") || command.starts_with("macro") => &["Ned", "Ida"],
            "as" | "who" | "target" | "to" | "from" | "against" | "npc" | "of" | "taker"
            | "hostage" | "name" | "cast" | "about" | "extend" => PEOPLE,
            "what" if command == "adjust" => &[
                "stress",
                "injuries",
                "money",
                "noir points",
                "plot points",
                "health",
            ],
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

    /// Builds a command line with all the required options, and a random choice of the most
    /// important optional ones.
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
                || ((LIKELY.contains(&option.as_str()) || option == "as")
                    && self.pick(&[true, true, false]))
            {
                line += &format!(" {option}:{}", self.value(command, option));
            }
        }
        line
    }

    pub fn dice(&mut self) -> String {
        (0..40).fold(":dice".to_owned(), |line, _| {
            format!("{line} {}", self.pick(&[1, 2, 3, 4, 5, 6]))
        })
    }
}

/// Returns every command in `docs/reference/commands.md`, with its options and whether each is required.
pub fn commands() -> Vec<(String, Vec<(String, bool)>)> {
    let reference = include_str!("../../../docs/reference/commands.md");
    let families: Vec<&str> = reference
        .lines()
        .filter_map(|row| row.strip_prefix("| `/")?.split([' ', '`']).next())
        .collect();
    let command = |usage: &str| {
        let words: Vec<&str> = usage.split(' ').collect();
        let (name, options) = words.split_at(
            if families.iter().filter(|it| **it == words[0]).count() > 1 {
                2
            } else {
                1
            },
        );
        (
            name.join(" "),
            options
                .iter()
                .map(|it| (it.trim_matches(['[', ']']).to_owned(), !it.starts_with('[')))
                .collect(),
        )
    };
    reference
        .lines()
        .filter_map(|row| row.strip_prefix("| `/")?.split('`').next())
        .map(command)
        .collect()
}

/// Returns the commands for random play. It omits those in `left_out`, those that change who plays
/// which campaign, and those that only draw a picture.
pub fn commands_that_play(left_out: &[&str]) -> Vec<(String, Vec<(String, bool)>)> {
    const EXCLUDED: [&str; 8] = [
        "privacy delete",
        "campaign start",
        "campaign gm",
        "campaign player",
        "campaign use",
        "campaign delete",
        "map",
        "stats",
    ];
    let is_left_out = |name: &str| EXCLUDED.contains(&name) || left_out.contains(&name);
    commands()
        .into_iter()
        .filter(|(name, _)| !is_left_out(name))
        .collect()
}

pub fn labels(reply: &str) -> Vec<String> {
    reply
        .split('[')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once(']')?.0.to_owned()))
        .collect()
}

/// Runs the command as a random user, and sometimes presses one of the reply's buttons. Returns
/// whether the command was accepted.
pub fn play(
    game: &mut Terminal,
    chance: &mut Chance,
    command: &(String, Vec<(String, bool)>),
) -> bool {
    game.run(&format!(
        ":as {}\n{}",
        chance.pick(&["gm", "gm", "gm", "sam", "vera"]),
        chance.dice()
    ));
    let reply = game.send(&chance.line(command));
    let buttons: Vec<String> = labels(&reply)
        .into_iter()
        .filter(|label| !label.to_lowercase().contains("map"))
        .collect();
    if !buttons.is_empty() && chance.pick(&[true, false]) {
        game.send(&format!(":press {}", chance.pick(&buttons)));
    }
    game.run(":as gm");
    !reply.starts_with("Refused:")
}

#[test]
fn any_sequence_of_commands_undone_leaves_the_state_as_it_was() {
    // These commands cannot be undone.
    let commands = commands_that_play(&[
        "undo",
        "campaign import",
        "character import",
        "case generate",
        "case solution",
        "case quickstart",
        "fairness reveal",
    ]);
    let mut taken = BTreeSet::new();
    for seed in 0..48 {
        let mut game = Terminal::after(":as gm\n/campaign start");
        let mut chance = Chance::new(seed);
        let before = game.state();
        game.run(&TABLE.replace("/campaign start", ""));
        game.run(chance.pick(&[
            "/combat start Sam, Vera, Thug",
            "/scene start violence:3",
            "/hostage bystander Thug hostage:Vera",
        ]));
        // Even with a press after each command, this makes fewer than the 50 steps that undo keeps.
        for _ in 0..20 {
            let command = chance.pick(&commands);
            taken.extend(play(&mut game, &mut chance, &command).then_some(command.0));
        }
        let undo = |game: &mut Terminal| {
            let reply = game.send("/undo");
            if reply.contains("[Undo it]") {
                game.run(":press Undo it")
            } else {
                reply
            }
        };
        let played = game.state();
        undo(&mut game);
        game.run(":press Redo");
        assert_eq!(game.state(), played, "seed {seed}");
        while undo(&mut game).contains("Undone") {}
        // Undo never stops the asking for consent, since a player may be relying on it.
        let mut after = game.state();
        if after["settings"]["consent"] == "ask" {
            after["settings"].as_object_mut().unwrap().remove("consent");
        }
        assert_eq!(after, before, "seed {seed}");
    }
    assert!(
        taken.len() * 10 >= commands.len() * 7,
        "only {} of {} commands were ever taken",
        taken.len(),
        commands.len()
    );
}

/// Returns the total of Intimacy Points in play, and asserts that nobody has more than their Heart.
fn intimacy(state: &Value) -> u64 {
    let characters = state["characters"].as_object().unwrap().values();
    let points = characters.map(|character| {
        let story = &character["story"];
        let name = &character["name"];
        let points = story["intimacy"]["own"].as_u64().unwrap()
            + story["intimacy"]["held"].as_array().unwrap().len() as u64;
        assert!(
            points <= story["abilities"]["heart"].as_u64().unwrap_or(3),
            "{name} is past their Heart"
        );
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
    let commands: Vec<_> = STORY
        .iter()
        .chain(&["give-ip"; 8])
        .chain(&["take-ip"; 3])
        .map(|name| named(name))
        .collect();
    let mut shrank = 0;
    for seed in 0..8 {
        let mut game = Terminal::after(TABLE);
        let mut chance = Chance::new(seed);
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

/// Asserts that nothing is left over from a turn, a fight, a scene or a Flashback that has ended.
/// `before` is the state one command earlier.
fn assert_nothing_left_over(before: &Value, state: &Value) {
    let values = |map: &Value| Vec::from_iter(map.as_object().unwrap().values().cloned());
    let fights = |state: &Value| {
        Vec::from_iter(
            values(&state["places"])
                .iter()
                .map(|it| it["combat"].clone())
                .filter(|it| !it.is_null()),
        )
    };
    let fighters = |state: &Value| {
        let orders = fights(state)
            .into_iter()
            .flat_map(|fight| fight["order"].as_array().unwrap().clone());
        Vec::from_iter(orders.map(|it| it["who"].clone()))
    };
    let sheet = |state: &Value, who: &Value| state["characters"][who.to_string()].clone();
    let [was_past, is_past] =
        [before, state].map(|it| !it["scenes"]["main"]["flashback"].is_null());
    for who in fighters(before)
        .iter()
        .filter(|who| !fighters(state).contains(who) && !was_past)
    {
        assert_ne!(
            sheet(state, who)["detective"]["stance"]["in_cover"],
            true,
            "cover outlived a fight"
        );
        assert!(
            values(&state["seats"])
                .iter()
                .all(|seat| seat["queued"]["who"] != *who),
            "an order outlived a fight"
        );
    }
    let decisions = values(&state["decisions"]);
    for decision in &decisions {
        let stake = &decision["stake"];
        let who = &decision["involved"][0];
        assert!(
            stake["initiative"].is_null() && stake["move"].is_null()
                || fighters(state).contains(who),
            "{stake}"
        );
    }
    for fight in fights(state)
        .iter()
        .filter(|_| decisions.is_empty() && !is_past)
    {
        assert_ne!(
            sheet(state, &fight["turn"]["who"])["dead"],
            true,
            "the dead have the turn"
        );
    }
    if before["scenes"]["main"]["id"] != state["scenes"]["main"]["id"]
        && before["scenes"]["main"]["eventful"] == true
    {
        assert!(!is_past, "a Flashback outlived its scene");
    }
    for character in values(&before["characters"])
        .iter()
        .filter(|_| was_past && is_past)
    {
        let now = sheet(state, &character["id"]);
        for part in [
            "/dead",
            "/detective/injuries",
            "/story/wounds/known",
            "/story/intimacy",
        ] {
            assert_eq!(
                now.pointer(part),
                character.pointer(part),
                "a Flashback changed {part}"
            );
        }
    }
}

#[test]
fn nothing_is_left_over_from_a_turn_a_fight_or_a_scene() {
    const MOVES: [&str; 18] = [
        "combat start",
        "combat start",
        "combat next",
        "combat move",
        "combat leave",
        "combat end",
        "attack",
        "attack",
        "cover",
        "chase",
        "injure",
        "orders",
        "fight",
        "fire",
        "last-gasp",
        "plot flashback",
        "plot return",
        "scene end",
    ];
    let all = commands();
    let commands = MOVES.map(|name| all.iter().find(|(it, _)| it == name).unwrap().clone());
    let mut fights_ended = 0;
    let mut flashbacks = 0;
    for seed in 0..10 {
        let mut game = Terminal::after(TABLE);
        let mut chance = Chance::new(seed);
        let mut before = game.state();
        for _ in 0..70 {
            let command = chance.pick(&commands);
            game.run(&format!(
                ":as {}\n{}",
                chance.pick(&["gm", "gm", "sam", "vera"]),
                chance.dice()
            ));
            let is_taken = !game.send(&chance.line(&command)).starts_with("Refused:");
            fights_ended += u32::from(is_taken && command.0 == "combat end");
            flashbacks += u32::from(is_taken && command.0 == "plot flashback");
            game.run(":as gm");
            let state = game.state();
            assert_nothing_left_over(&before, &state);
            before = state;
        }
    }
    assert!(
        fights_ended > 5 && flashbacks > 5,
        "{fights_ended} fights and {flashbacks} Flashbacks"
    );
}
