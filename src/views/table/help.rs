//! This module shows help, either for something that a player wants to do or for one command.

use crate::{
    rules::{Game, Rules},
    text::bracketed,
    views::prelude::*,
};

/// Each entry is a goal, the game that it belongs to (`None` for both games), and the lines that
/// explain how to do it.
pub const GOALS: &[(&str, Option<Game>, &[&str])] = &[
    (
        "Roll some dice",
        None,
        &[
            "`/roll locate L3 N2` rolls your Locate dice, and needs 2 of them at 3 or more.",
            "`/roll nose` tests an ability in the story game. `/roll 2d6+1` is plain dice.",
            "You need no character: I will ask how many dice. `/help roll` has every form.",
        ],
    ),
    (
        "Make a character",
        None,
        &[
            "`/character create name:Sam` is enough. Menus then offer builds and archetypes.",
            "`/sheet` shows the result, and `/character edit` adds a past or a portrait.",
            "With several, `/character switch` picks the one that you play.",
        ],
    ),
    (
        "Run a game",
        None,
        &[
            "`/campaign start` makes you the GM. Until someone is, anyone may use GM commands.",
            "`/npc create` adds people, whose numbers stay secret. Add `as` to a command to act for anyone.",
            "`/adjust` changes anything on a sheet, and `/campaign set` changes the house rules.",
        ],
    ),
    (
        "Fight or chase",
        Some(Game::Detective),
        &[
            "`/combat start who:Sam, Thug` rolls initiative and keeps the turns.",
            "`/chase target:Vera` and `/flee from:the cops` run until one side has won three rounds.",
            "The tracker's buttons cover a whole fight. `/attack` and `/cover` work with or without one.",
            "`/hostage bystander` and `/gamble` raise the stakes, and `/injure` records a fall or other harm.",
        ],
    ),
    (
        "Rest and recover",
        Some(Game::Detective),
        &[
            "`/sleep` heals injuries, `/doctor` treats lasting wounds, and `/nap` makes up for lost sleep.",
            "`/stress` adds stress and `/relax` removes it. `/sheet` explains every penalty.",
        ],
    ),
    (
        "Solve a mystery",
        Some(Game::Detective),
        &[
            "`/case quickstart` gives you a detective and a short case, and needs no GM. `/case generate` makes others.",
            "Find the hour of the crime, then test the alibis with `/question` and `/search`. `/case board` shows who claims what.",
            "`/evidence` breaks a lie, and `/case hint` helps. You get one `/accuse`, so be sure.",
        ],
    ),
    (
        "Work a case",
        Some(Game::Detective),
        &[
            "A GM writes a case as a file for `/case import`, or takes one from `/case library`. `/case file` is their screen.",
            "To make one up as you go, use `/case open`, `/case clue` and `/call`. `/case board` shows what is known.",
            "`/evidence` breaks a lie, and `/dispatch` finds an address.",
            "`/case close` pays out, and `/career show` says what the next rank takes.",
        ],
    ),
    (
        "Let time pass",
        Some(Game::Detective),
        &[
            "`/time advance by:3 days` sees to meals, sleep, stress, pay, rent and habits.",
            "`/buy`, `/money show`, `/gear show` and `/car trip` keep the rest of a life.",
            "`/use` eases stress at a price, and `/kick-habit` is the way back.",
        ],
    ),
    (
        "Play by post",
        None,
        &[
            "`/say` posts in character, `/recap` catches you up, and `/waiting` shows who owes what.",
            "`/orders` answers for you while you are away, and can queue your next turn.",
            "A GM sets reminders and deadlines with `/campaign set`.",
        ],
    ),
    (
        "Fix or check something",
        None,
        &[
            "`/undo` takes back the last step, and `/adjust` sets anything on a sheet.",
            "`/rules` looks up a rule, `/odds` gives exact chances, and `/stats` shows your luck.",
            "`/fairness show` explains how the dice can be checked. `/campaign export` saves it all.",
            "`/privacy show` says what I hold about you, and can delete it.",
        ],
    ),
    (
        "Tell a story",
        Some(Game::Story),
        &[
            "`/give-ip to:Vera` gives an Intimacy Point, once a scene. Vera can spend it to roll again.",
            "`/story setup` makes the story together, and `/map` draws who is what to whom.",
            "`/versus`, `/fight` and `/fire` settle things, and `/scene start` begins the next scene.",
        ],
    ),
];

pub fn welcome(audience: Audience, rules: Rules) -> Reply {
    Reply::to(audience)
        .headed("You tell the story, and I keep the books")
        .line(text!("This table plays {}. `/noir` is the one command that you need: it has what you can do now, by taps.", super::campaign::games(rules)))
}

pub fn goal(audience: Audience, goal: &str, how: &[&'static str]) -> Reply {
    let mut reply = Reply::to(audience).headed(goal);
    reply.say_all(how.iter().copied().map(Wording));
    reply
}

/// Lists the commands by game. `families` returns the top-level command names of one game, or those
/// common to both games when given `None`.
pub fn every_command<'a>(
    audience: Audience,
    families: impl Fn(Option<Game>) -> Vec<&'a str>,
) -> Reply {
    let mut reply = Reply::to(audience).line(text!("`/help` with a command's name explains it."));
    for (heading, game) in [
        ("Both games", None),
        ("The detective game", Some(Game::Detective)),
        ("The story game", Some(Game::Story)),
    ] {
        reply.section(
            heading,
            [joined(
                families(game).iter().map(|family| text!("`/{}`", family)),
                " ",
            )],
        );
    }
    reply
}

/// An explanation holds the help for one command.
pub struct Explanation {
    pub name: &'static str,
    pub description: String,
    pub usage: String,
    pub paragraphs: Vec<String>,
    /// Each entry is an option's name, its help text and its choices.
    pub options: Vec<(String, &'static str, Vec<&'static str>)>,
}

pub fn family(audience: Audience, commands: impl Iterator<Item = Explanation>) -> Reply {
    let mut reply = Reply::to(audience);
    reply.say_all(commands.map(|it| text!("`/{}` · {}", it.name, it.description)));
    reply
}

pub fn command(
    audience: Audience,
    Explanation {
        name,
        description,
        usage,
        paragraphs,
        options,
    }: Explanation,
) -> Reply {
    let mut reply = Reply::to(audience)
        .headed(format!("/{name}"))
        .line(description)
        .line(text!("`{}`", usage));
    reply.say_all(paragraphs.into_iter().map(Markdown));
    let options = options
        .into_iter()
        .map(|(name, help, choices)| text!("`{}` · {}{}", name, help, bracketed(choices, ", ")));
    reply.section("Options", options);
    reply
}
