//! This module handles `/help`, which explains a command, a family of commands or how to reach a
//! goal.

use crate::{
    handler::{Catalog, Command, Parameter, prelude::*},
    parse::value::ValueKind,
    text::names,
    views::table::help::{Explanation, GOALS},
};

const EVERY_COMMAND: &str = "Every command";

fn goals() -> impl Iterator<Item = &'static str> {
    GOALS.iter().map(|(goal, ..)| *goal).chain([EVERY_COMMAND])
}

fn topics(catalog: &Catalog) -> Vec<&'static str> {
    let mut topics: Vec<&str> = goals().collect();
    for name in catalog
        .all_listed()
        .flat_map(|command| [command.family(), command.name])
    {
        if !topics.contains(&name) {
            topics.push(name);
        }
    }
    topics
}

fn complete_topic(typing: &Typing) -> Vec<Suggestion> {
    typing.among(topics(typing.catalog))
}

command! {
    /// Find out how to do something
    Help("help", CommandKind::ANYONE.reads().anywhere().with_no_campaign()) => help {
        /// A command, or what you want to do
        command: Option<Name> => complete_topic,
    }
}

fn help(ctx: &mut Context, Help { command }: Help) -> Result {
    let audience = ctx.audience();
    let catalog = ctx.env.catalog;
    let rules = ctx.campaign.settings.rules;
    let is_played = |game: Option<Game>| game.is_none_or(|game| rules.plays(game));
    let with_topics = |mut reply: Reply| {
        let goals = GOALS
            .iter()
            .filter(|it| is_played(it.1))
            .map(|it| it.0)
            .chain([EVERY_COMMAND]);
        reply.menu(
            "I want to…",
            goals.map(|goal| {
                Button::new(
                    goal,
                    Help {
                        command: Some(Name::clipped(goal)),
                    },
                )
                .in_place()
            }),
        );
        reply
    };
    let Some(typed) = command else {
        return ctx.answer(with_topics(views::table::help::welcome(audience, rules)));
    };
    let typed = typed.as_str().trim_start_matches('/');
    let topic = names::find(
        typed,
        topics(catalog).into_iter().map(|topic| (topic, topic)),
    )
    .map_err(|miss| {
        Refusal::miss(
            typed,
            miss,
            "command",
            text!("`/help` on its own shows where to start."),
        )
    })?;
    ctx.answer(if let Some(command) = catalog.listed(topic) {
        views::table::help::command(audience, explain(command))
    } else if let Some((goal, _, how)) = GOALS.iter().find(|(goal, ..)| *goal == topic) {
        with_topics(views::table::help::goal(audience, goal, how))
    } else if topic == EVERY_COMMAND {
        with_topics(views::table::help::every_command(audience, |game| {
            if is_played(game) {
                families(catalog, game)
            } else {
                Vec::new()
            }
        }))
    } else {
        views::table::help::family(
            audience,
            catalog
                .all_listed()
                .filter(|it| it.family() == topic)
                .map(explain),
        )
    })
}

fn families(catalog: &Catalog, game: Option<Game>) -> Vec<&'static str> {
    let mut families: Vec<&str> = catalog.all_listed().map(Command::family).collect();
    families.dedup();
    families.retain(|family| catalog.family_game(family) == game);
    families
}

fn explain(command: &Command) -> Explanation {
    let option = |parameter: &Parameter| {
        let choices = if let ValueKind::Choice(choices) = parameter.kind {
            choices()
        } else {
            Vec::new()
        };
        (parameter.name(), parameter.description(), choices)
    };
    Explanation {
        name: command.name,
        description: command.description(),
        usage: command.usage(),
        paragraphs: command.help(),
        options: command.parameters.iter().map(option).collect(),
    }
}
