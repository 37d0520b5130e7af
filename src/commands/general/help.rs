//! `/help`: by what you want to do, or by command.

use crate::{
    commands::{
        Command, ValueKind, catalog,
        complete::{Suggestion, Typing},
        prelude::*,
    },
    text::names,
};

/// Something to do, and how.
const GOALS: &[(&str, &[&str])] = &[
    (
        "Roll some dice",
        &[
            "`/roll locate L3 N2` rolls your Locate dice, and needs 2 of them at 3 or more.",
            "`/roll nose` tests an ability in the story game. `/roll 2d6+1` is plain dice.",
            "You need no character: I will ask how many dice. `/help roll` has every form.",
        ],
    ),
    (
        "Make a character",
        &[
            "`/character create name:Sam` is enough. Menus then offer builds and archetypes.",
            "`/sheet` shows the result, and `/character edit` adds a past or a portrait.",
            "With several, `/character switch` picks the one that you play.",
        ],
    ),
    (
        "Run a game",
        &[
            "`/campaign start` makes you the GM. Until someone is, anyone may use GM commands.",
            "`/npc create` adds people, whose numbers stay secret. Add `as` to a command to act for anyone.",
            "`/adjust` changes anything on a sheet, and `/campaign set` changes the house rules.",
        ],
    ),
    (
        "Fight or chase",
        &[
            "`/combat start who:Sam, Thug` rolls initiative and keeps the turns.",
            "`/chase target:Vera` and `/flee from:the cops` run until one side has won three rounds.",
            "The tracker's buttons cover a whole fight. `/attack` and `/cover` work with or without one.",
            "`/hostage bystander` and `/gamble` raise the stakes, and `/injure` records a fall or other harm.",
        ],
    ),
    (
        "Rest and recover",
        &[
            "`/sleep` heals injuries, `/doctor` treats lasting wounds, and `/nap` makes up for lost sleep.",
            "`/stress` adds stress and `/relax` removes it. `/sheet` explains every penalty.",
        ],
    ),
    (
        "Solve a mystery",
        &[
            "`/case quickstart` gives you a detective and a short case, and needs no GM. `/case generate` makes others.",
            "`/search` places, `/question` people, and break their lies with `/evidence`. `/case board` has the leads.",
            "You get one `/accuse`, so be sure.",
        ],
    ),
    (
        "Work a case",
        &[
            "A GM uses `/case open`, `/case clue` and `/call`. `/case board` shows what is known.",
            "`/evidence` breaks a lie, and `/dispatch` finds an address.",
            "`/case close` pays out, and `/career show` says what the next rank takes.",
        ],
    ),
    (
        "Let time pass",
        &[
            "`/time advance by:3 days` sees to meals, sleep, stress, pay, rent and habits.",
            "`/buy`, `/money show`, `/gear show` and `/car trip` keep the rest of a life.",
            "`/use` eases stress at a price, and `/kick-habit` is the way back.",
        ],
    ),
    (
        "Play by post",
        &[
            "`/say` posts in character, `/recap` catches you up, and `/waiting` shows who owes what.",
            "`/orders` answers for you while you are away, and can queue your next turn.",
            "A GM sets reminders and deadlines with `/campaign set`.",
        ],
    ),
    (
        "Fix or check something",
        &[
            "`/undo` takes back the last step, and `/adjust` sets anything on a sheet.",
            "`/rules` looks up a rule, `/odds` gives exact chances, and `/stats` shows your luck.",
            "`/fairness show` explains how the dice can be checked. `/campaign export` saves it all.",
            "`/privacy show` says what I hold about you, and can delete it.",
        ],
    ),
    (
        "Tell a story",
        &[
            "`/give-ip to:Vera` gives an Intimacy Point, once a scene. Vera can spend it to roll again.",
            "`/story setup` makes the story together, and `/map` draws who is what to whom.",
            "`/versus`, `/fight` and `/fire` settle things, and `/scene start` begins the next scene.",
        ],
    ),
];

const EVERY_COMMAND: &str = "Every command";

fn topics() -> Vec<&'static str> {
    let commands = catalog::all_listed().flat_map(|command| [command.family(), command.name]);
    let mut topics: Vec<&str> = GOALS.iter().map(|(goal, _)| *goal).chain([EVERY_COMMAND]).collect();
    for name in commands {
        if !topics.contains(&name) {
            topics.push(name);
        }
    }
    topics
}

fn complete_topic(typing: &Typing) -> Vec<Suggestion> {
    typing.among(topics())
}

command! {
    /// Find out how to do something
    Help("help", Kind::MANUAL.anywhere()) => help {
        /// A command, or what you want to do
        command: Option<Name> => complete_topic,
    }
}

pub fn about(label: &str, topic: &str) -> Button {
    Button::new(label, Help { command: Some(Name::clipped(topic)) })
}

fn help(table: &mut Table, Help { command }: Help) -> Result {
    let mut reply = table.private();
    let Some(typed) = command else {
        reply.say("**You tell the story, and I keep the books** for two noir games: a D6 detective game and a story game.");
        reply.say("There is nothing to set up. Try `/roll locate L3 N2`, or pick what you want to do.");
        reply
            .buttons
            .extend(GOALS.iter().map(|(goal, _)| *goal).chain([EVERY_COMMAND]).map(|goal| about(goal, goal)));
        return Ok(reply);
    };
    let typed = typed.as_str().trim_start_matches('/');
    let topic = names::find(typed, topics().into_iter().map(|topic| (topic, topic)))
        .map_err(|miss| Refusal::miss(typed, miss, "command", "`/help` on its own shows where to start."))?;
    if let Some(command) = catalog::listed(topic) {
        explain(&mut reply, command);
    } else if let Some((goal, how)) = GOALS.iter().find(|(goal, _)| *goal == topic) {
        reply.say(format!("**{goal}**"));
        reply.lines.extend(how.iter().map(ToString::to_string));
    } else if topic == EVERY_COMMAND {
        for (heading, game) in [
            ("Both games", None),
            ("The detective game", Some(Game::Detective)),
            ("The story game", Some(Game::Story)),
        ] {
            let mut families: Vec<&str> = catalog::all_listed()
                .map(Command::family)
                .filter(|it| catalog::family_game(it) == game)
                .collect();
            families.dedup();
            reply.field(heading, joined(families.iter().map(|family| format!("`/{family}`")), " "));
        }
        reply.say("`/help` with a command's name explains it.");
    } else {
        let family = catalog::all_listed().filter(|command| command.family() == topic);
        reply.lines.extend(family.map(|command| format!("`/{}` · {}", command.name, command.description())));
    }
    Ok(reply)
}

fn explain(reply: &mut Reply, command: &Command) {
    reply.say(format!("**/{}** · {}", command.name, command.description()));
    reply.say(code(&command.usage()));
    reply.lines.extend(command.help());
    let options = command.parameters.iter().map(|parameter| {
        let choices = match parameter.kind {
            ValueKind::Choice(choices) => format!(" ({})", joined(choices(), ", ")),
            _ => String::new(),
        };
        format!("`{}` · {}{choices}", parameter.name(), parameter.description())
    });
    reply.field("Options", joined(options, "\n"));
}
