//! This module handles `/noir`, the home card that offers what the caller can do at the moment.
//! Newcomers, players and GMs each get their own version.

use super::{campaign, form, pick, safety};
use crate::{
    commands::{
        buttons,
        case::{board, edit, generate::Quickstart, ruling},
        character::sheet,
        detective::{combat, gm_combat::More, time},
        post::Say,
        roll::picker::RollPicker,
        story::{cast, pacing, setup},
    },
    handler::prelude::*,
    rules::{detective::clock::Span, story::plot::Act},
};

/// An action is a label, the name of a command, and the options to ask for before running it.
type Action = (&'static str, &'static str, &'static [&'static str]);

const CHORES: &[Action] = &[
    ("Eat", "eat", &["meal"]),
    ("Drink", "drink", &["what"]),
    ("Sleep", "sleep", &[]),
    ("Nap", "nap", &[]),
    ("Relax", "relax", &["activity"]),
    ("See a doctor", "doctor", &[]),
    ("Smoke, drink or worse", "use", &["substance"]),
    ("Buy", "buy", &["item"]),
    ("Money", "money show", &[]),
    ("Gear", "gear show", &[]),
    ("The time", "time show", &[]),
    ("Career", "career show", &[]),
];
const LEGWORK: &[Action] = &[
    ("Attack", "attack", &["target", "with"]),
    ("Chase", "chase", &["target"]),
    ("Flee", "flee", &["from"]),
    ("Start a fight", "combat start", &[]),
    ("Confront with a clue", "evidence", &["against", "clue"]),
    ("Pin a note", "case note", &["text"]),
    ("Ask Dispatch", "dispatch", &["about"]),
    ("Gamble", "gamble", &["stake"]),
];
const MOVES: &[Action] = &[
    ("Give an Intimacy Point", "give-ip", &["to"]),
    ("Take one back", "take-ip", &["from"]),
    ("Go against someone", "versus", &["target", "contest"]),
    ("Fight", "fight", &["target", "weapon"]),
    ("Fire", "fire", &["target", "range"]),
    ("Torture", "torture", &["target"]),
    ("Narrate, for a Plot Point", "plot narrate", &["text"]),
    ("Flashback", "plot flashback", &["text"]),
    ("Return to the present", "plot return", &[]),
    ("Last Gasp", "last-gasp", &["text"]),
    ("The story so far", "story show", &[]),
    ("Map", "map", &[]),
];
const TABLE_TOOLS: &[Action] = &[
    ("Pause anonymously", "pause", &[]),
    ("Lines and veils", "lines", &[]),
    ("My notes", "notes", &[]),
    ("Ask the oracle", "oracle", &["odds", "question"]),
    ("Complicate things", "scene complicate", &[]),
    ("Frame a scene", "scene frame", &[]),
    ("Who is waited for", "waiting", &[]),
    ("The chronicle", "campaign chronicle", &[]),
];

const SCENES: &[Action] = &[
    ("Start a scene", "scene start", &["title"]),
    ("Who is here", "scene show", &[]),
    ("Ask someone for a post", "say", &["to", "text"]),
    ("Bring someone in", "scene join", &["who"]),
    ("Send someone out", "scene leave", &["who"]),
    ("Start a chase", "chase", &["as", "target"]),
    (
        "Start a standoff",
        "hostage bystander",
        &["taker", "hostage"],
    ),
    ("End the scene", "scene end", &[]),
    ("Start a session", "session start", &[]),
    ("End the session", "session end", &[]),
];
const CAST: &[Action] = &[
    ("Make up NPCs", "npc generate", &["threat", "count"]),
    ("Name an NPC", "npc create", &["name", "skills"]),
    ("See a sheet", "sheet", &["who"]),
    ("Point of View", "npc view", &["npc"]),
    ("Speak as", "say", &["as", "text"]),
    ("Roll as", "roll", &["as", "check"]),
    ("Injure", "injure", &["target", "points"]),
    ("Stress", "stress", &["as", "points"]),
    ("Wound", "wound", &["target", "severity"]),
    ("Award a Plot Point", "plot award", &["who"]),
    ("Add a tie", "relate", &["who", "to", "how"]),
    (
        "Put on a condition",
        "character condition",
        &["who", "what"],
    ),
    ("Adjust a sheet", "adjust", &["who", "what", "set"]),
    ("Settings", "campaign show", &[]),
];
const CASES: &[Action] = &[
    ("Case file", "case file", &[]),
    ("Board", "case board", &[]),
    ("The library", "case library", &[]),
    ("Start the draft", "case start", &[]),
    ("Open a case of your own", "case open", &["title"]),
    ("Add a suspect", "case suspect", &["name"]),
    ("Generate a case", "case generate", &["size"]),
    ("Close the case", "case close", &["result"]),
];

/// Adds a menu of the actions that the caller may use in this campaign. It leaves out any action on
/// a topic at which the table has drawn a line.
fn add_menu(ctx: &Context, prompt: &str, actions: &[Action], reply: &mut Reply) {
    let entry = |&(label, name, options): &Action| {
        let command = ctx.env.catalog.listed(name)?;
        let is_allowed = ctx.viewer().check_access(command).is_ok();
        let is_over_the_line = command
            .kind
            .topic
            .is_some_and(|it| ctx.campaign.limits.is_a_line(it));
        (is_allowed && !is_over_the_line).then(|| pick::button(label, command, options))
    };
    reply.menu(prompt, actions.iter().filter_map(entry));
}

fn button(ctx: &Context, (label, name, options): Action) -> Option<Button> {
    Some(pick::button(label, ctx.env.catalog.listed(name)?, options))
}

command! {
    /// Start here: what you can do now, by taps
    Noir("noir", CommandKind::ANYONE.reads().with_no_campaign().needing(Needs::Inbox)) => noir {}
}

fn noir(ctx: &mut Context, _: Noir) -> Result {
    if ctx.viewer().is_gm() {
        gm_home(ctx, GmHome {})
    } else {
        player_home(ctx, PlayerHome {})
    }
}

fn newcomer(ctx: &Context) -> Reply {
    let viewer = ctx.viewer();
    let campaign = &*ctx.campaign;
    let mut reply = views::table::home::newcomer(ctx.audience());
    reply.facts.points_to_noir = true;
    if viewer.is_admitted() {
        if campaign.settings.rules.plays(Game::Detective)
            && (viewer.may_gm()
                || campaign
                    .open_cases()
                    .any(|it| it.origin != Default::default()))
        {
            reply.offer(
                Button::new("Play a case", Quickstart {})
                    .like_typing()
                    .primary(),
            );
        }
        reply.offer_all(
            button(ctx, ("Make a character", "character create", &["name"])).map(Button::primary),
        );
        if campaign.settings.rules.plays(Game::Story) && campaign.story.act.is_none() {
            reply.offer(Button::new("Make a story", setup::MakeAStory {}));
        }
        cast::offer_claims(campaign, &mut reply);
    }
    if campaign.rights.is_open_table() {
        reply.offer(Button::new("Run a game", campaign::Start::default()).like_typing());
    }
    reply.button(Button::new("Just roll", RollPicker::default()).in_place())
}

command! {
    /// What a player can do
    PlayerHome("noir-seat", CommandKind::ANYONE.reads().unlisted()) => player_home {}
}

fn player_home(ctx: &mut Context, _: PlayerHome) -> Result {
    let viewer = ctx.viewer();
    let campaign = &*ctx.campaign;
    let here = ctx.caller.channel;
    let Some(own) = viewer.own_character(&None)? else {
        return ctx.answer(newcomer(ctx));
    };
    let is_mine = |&who: &CharacterId| ctx.get(who).is_ok_and(|it| viewer.plays(it));
    let owed = campaign.waits().into_iter().find(|wait| {
        wait.is_for_a_character() && wait.channel == here && wait.who.iter().any(is_mine)
    });
    let mut reply = views::table::home::player(ctx.audience(), campaign, own, here, owed.as_ref());
    let is_detective = campaign.settings.rules.plays(Game::Detective);
    match (&owed, &ctx.channel_state().combat) {
        (Some(wait), _) => buttons::waiting::owed(campaign, wait, &mut reply),
        (None, Some(combat)) if !combat.has(own.id) => {
            reply.offer(buttons::fight::join(combat).primary())
        }
        _ => {}
    }
    if campaign.story.act == Some(Act::Conclusion)
        && !campaign.story.epilogues.contains_key(&own.id)
    {
        reply.offer(setup::epilogue_button());
    } else if !own.dead
        && !campaign
            .scenes
            .is_in(campaign.scenes.played_in(Some(here)), own.id)
    {
        reply.offer(Button::new(
            "Ask to enter the scene",
            cast::AskToJoin::default(),
        ));
    }
    if own.dead {
        reply.offer_all(
            button(ctx, ("Make a character", "character create", &["name"])).map(Button::primary),
        );
    }
    reply.offer_all([
        Button::new("Roll", RollPicker::default())
            .in_place()
            .primary(),
        sheet::button(own.id),
    ]);
    if is_detective {
        reply.offer(Button::new("The case", board::Board::default()));
    }
    reply.offer_all(
        [("Say", "say", &[][..]), ("Recap", "recap", &[])]
            .map(|it| button(ctx, it))
            .into_iter()
            .flatten(),
    );
    if viewer.may_gm() {
        reply.offer(Button::new("GM's desk", GmHome {}).in_place());
    }
    ruling::offer_waiting(viewer, &mut reply);
    add_menu(ctx, "On the job…", LEGWORK, &mut reply);
    add_menu(ctx, "The day's chores…", CHORES, &mut reply);
    if campaign.shows_the_story_game() {
        add_menu(ctx, "The scene's moves…", MOVES, &mut reply);
    }
    add_menu(ctx, "The table…", TABLE_TOOLS, &mut reply);
    safety::offer_to_resume(ctx, &mut reply);
    ctx.answer(reply)
}

command! {
    /// What a GM can do
    GmHome("noir-desk", CommandKind::GM.reads().unlisted().needing(Needs::Inbox)) => gm_home {}
}

fn gm_home(ctx: &mut Context, _: GmHome) -> Result {
    let campaign = &*ctx.campaign;
    let here = ctx.caller.channel;
    let waits = views::table::waiting::rows(
        campaign,
        ctx.audience(),
        (here, ctx.caller.now),
        &ctx.env.archive.inbox,
    );
    let mut reply = views::table::home::gm(ctx.audience(), campaign, here, &waits);
    let rules = campaign.settings.rules;
    let call = RollPicker {
        call: Some(true),
        ..RollPicker::default()
    };
    reply.offer_all(ruling::oldest(campaign).filter(|_| ctx.viewer().is_gm()));
    reply.offer(Button::new("Call a roll", call).in_place().primary());
    if rules.plays(Game::Detective) {
        reply.offer(match ctx.channel_state().combat {
            Some(_) => Button::new("The fight", More {}).in_place(),
            None => Button::new("Start a fight", combat::PickFighters::default()).in_place(),
        });
        let wait = |by: &str| {
            Button::new(
                by,
                time::Advance {
                    by: Span::read(by).ok(),
                    to: None,
                },
            )
            .like_typing()
        };
        reply.menu(
            "Let time pass…",
            [
                "30 minutes",
                "1 hour",
                "4 hours",
                "8 hours",
                "1 day",
                "3 days",
                "1 week",
            ]
            .map(wait),
        );
    }
    if rules.plays(Game::Story) {
        let next = campaign
            .story
            .next_act()
            .filter(|_| campaign.story.act.is_some());
        reply.offer_all(
            next.map(|act| Button::new(format!("On to {act}"), pacing::NextAct { act: Some(act) })),
        );
        reply.offer(Button::new("The story", setup::Show {}));
    }
    reply.offer(Button::new("Narrate", Say::by_the_narrator()).like_typing());
    reply.offer_all(button(ctx, ("Undo", "undo", &[])));
    if ctx.viewer().own_character(&None)?.is_some() {
        reply.offer(Button::new("My character", PlayerHome {}).in_place());
    }
    add_menu(ctx, "The scene…", SCENES, &mut reply);
    add_menu(ctx, "The cast…", CAST, &mut reply);
    add_menu(ctx, "The case…", CASES, &mut reply);
    if let Some(cases) = reply
        .card
        .menus
        .last_mut()
        .filter(|_| rules.plays(Game::Detective))
    {
        let clue = edit::EditClue {
            hidden: Some(true),
            ..Default::default()
        };
        cases.entries.extend([
            form::button("Add a clue", clue, &["name", "detail", "secret"]),
            form::button(
                "Add a place",
                edit::EditPlace::default(),
                &["name", "detail", "secret"],
            ),
            form::button(
                "Add a person",
                edit::EditPerson::default(),
                &["name", "detail", "says", "secret"],
            ),
        ]);
    }
    add_menu(ctx, "The table…", TABLE_TOOLS, &mut reply);
    safety::offer_to_resume(ctx, &mut reply);
    ctx.answer(reply)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_names_a_command_and_asks_for_all_that_it_needs() {
        for (label, name, asked) in [CHORES, LEGWORK, MOVES, SCENES, CAST, CASES].concat() {
            let options = crate::commands::CATALOG
                .listed(name)
                .expect(label)
                .parameters;
            assert!(
                asked
                    .iter()
                    .all(|name| options.iter().any(|it| it.name() == *name)),
                "{label}"
            );
            assert!(
                options
                    .iter()
                    .all(|it| !it.required || asked.contains(&it.name().as_str())),
                "{label}"
            );
        }
    }
}
