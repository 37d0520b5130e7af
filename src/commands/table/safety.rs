//! This module handles the safety tools `/pause` and `/lines`. Both are anonymous: nothing that
//! they store or post says who used them.

use super::form;
use crate::{handler::prelude::*, rules::safety::MOST_LIMITS};

command! {
    /// Stop the table for a moment, without saying who asked
    ///
    /// Deadlines stand still until someone presses Resume.
    Pause("pause", CommandKind::PLAYER.anonymous()) => pause {}
}

fn pause(ctx: &mut Context, _: Pause) -> Result {
    let caller = ctx.caller;
    if ctx.record(|it| it.pause(caller.now)) {
        ctx.answer(views::table::safety::pause().button(resume_button().in_place()))?;
    }
    ctx.answer(views::table::safety::paused(
        caller.user,
        caller.cannot_post.is_none(),
    ))
}

fn resume_button() -> Button {
    Button::new("Resume", Resume {}).primary()
}

/// Adds a notice and a `Resume` button to the reply if play is paused.
pub fn offer_to_resume(ctx: &Context, reply: &mut Reply) {
    if ctx.campaign.timers.is_paused() {
        reply.show(views::table::safety::PAUSED);
        reply.offer(resume_button());
    }
}

command! {
    /// End the pause
    Resume("resume", CommandKind::PLAYER.unlisted().purpose(Purpose::Resume)) => resume {}
}

fn resume(ctx: &mut Context, _: Resume) -> Result {
    let now = ctx.caller.now;
    if !ctx.record(|it| it.resume(now)) {
        refuse!("Play has resumed already. `/pause` stops it again.");
    }
    ctx.answer(views::table::safety::resumed())
}

fn complete_topic(typing: &Typing) -> Vec<Suggestion> {
    typing.among(SafetyTopic::ALL.iter().map(|it| it.name()))
}

fn complete_limit(typing: &Typing) -> Vec<Suggestion> {
    typing.among(typing.viewer.campaign.limits.all().map(Name::as_str))
}

command! {
    /// See the table's lines and veils, or add one without your name
    ///
    /// A line does not happen in the story, and a veil happens off the page. I know torture, drugs, sexual content and harm to children, and keep them out of what I make up. A line also refuses the command.
    Lines("lines", CommandKind::PLAYER.anonymous()) => lines {
        /// Something that is not to happen
        line: Option<Name> => complete_topic,
        /// Something that may happen, but off the page
        veil: Option<Name> => complete_topic,
        /// GM: one to take off the list
        remove: Option<Name> => complete_limit,
    }
}

fn lines(ctx: &mut Context, Lines { line, veil, remove }: Lines) -> Result {
    let caller = ctx.caller;
    let before = ctx.campaign.limits.clone();
    if let Some(what) = &remove {
        ctx.viewer().need_trust("Taking off a line or a veil")?;
        if !ctx.record(|it| it.limits().remove(what)) {
            refuse!(
                "{} is neither a line nor a veil here. `/lines` shows them.",
                what
            );
        }
    }
    let has_room = ctx.record(|referee| {
        let limits = referee.limits();
        line.is_none_or(|it| limits.add_line(it)) && veil.is_none_or(|it| limits.add_veil(it))
    });
    if !has_room {
        refuse!(
            "That list holds {}. Ask a GM to put several in one, with `/lines remove`.",
            MOST_LIMITS
        );
    } else if ctx.campaign.limits == before {
        return show(ctx, Show {});
    }
    let mut card = views::table::safety::limits(Audience::Everyone, &ctx.campaign.limits);
    remove
        .iter()
        .for_each(|what| card.show(views::table::safety::limit_removed(what)));
    ctx.answer(card.button(button()))?;
    ctx.answer(views::table::safety::limits_changed(
        caller.user,
        &ctx.campaign.limits,
        caller.cannot_post.is_none(),
    ))
}

pub fn button() -> Button {
    Button::new("Lines and veils", Show {})
}

command! {
    /// Show the lines and veils, with ways to add one
    Show("lines-show", CommandKind::PLAYER.anonymous().reads().unlisted()) => show {}
}

/// Shows the lines and veils in private. The menu's entries are `like_typing`, so that they need no
/// stored offer, which would record its user.
fn show(ctx: &mut Context, _: Show) -> Result {
    let limits = &ctx.campaign.limits;
    let mut reply = views::table::safety::limits(Audience::User(ctx.caller.user), limits);
    let open = || {
        SafetyTopic::ALL
            .iter()
            .filter(|&&it| !limits.is_a_line(it))
            .map(|it| (it, Some(Name::clipped(it.name()))))
    };
    let line = |(it, line)| {
        Button::new(
            format!("Line: {it}"),
            Lines {
                line,
                ..Lines::default()
            },
        )
        .like_typing()
    };
    let veil = |(it, veil)| {
        Button::new(
            format!("Veil: {it}"),
            Lines {
                veil,
                ..Lines::default()
            },
        )
        .like_typing()
    };
    reply.menu(
        "Add one…",
        open()
            .map(line)
            .chain(open().filter(|it| !limits.is_a_veil(*it.0)).map(veil)),
    );
    ctx.answer(reply.button(Button::new("Add your own", Write {})))
}

command! {
    /// Open a form for a line or a veil
    Write("lines-form", CommandKind::PLAYER.anonymous().reads().unlisted()) => write {}
}

fn write(ctx: &mut Context, _: Write) -> Result {
    form::show(
        ctx,
        "A line or a veil",
        Lines::default().into(),
        &["line", "veil"],
        false,
    )
}

command! {
    /// Have torture and seduction wait for the player whose character it is
    AskFirst("ask-first", CommandKind::PLAYER.unlisted()) => ask_first {}
}

/// Turns the `consent` setting on. Any one player may do this, and it cannot be undone with
/// `/undo`.
fn ask_first(ctx: &mut Context, _: AskFirst) -> Result {
    ctx.record(|it| it.settings().consent = Consent::Ask);
    ctx.undo_flags.skips_undo = true;
    ctx.answer(crate::commands::story::setup::overview(&ctx.campaign))
}
