//! This module handles `/story act`, `/story epilogue` and `/story new`, which take a story through
//! its acts to its end and start the next story.

use std::collections::BTreeSet;

use super::{scene, setup};
use crate::{
    campaign::history::{Beat, Markdown},
    commands::{post, table::chronicle},
    handler::prelude::*,
    rules::story::plot::Act,
};

command! {
    /// Move the story on to its next act
    NextAct("story act", CommandKind::GM.story()) => act {
        /// Which (default: the next)
        act: Option<Act>,
    }
}

fn act(ctx: &mut Context, NextAct { act }: NextAct) -> Result {
    let story = &ctx.campaign.story;
    let Some(act) = act
        .or(story.next_act())
        .filter(|&act| Some(act) != story.act)
    else {
        refuse!(
            "The story is in that act already. `/story show` has what comes next, and `/story epilogue` ends it."
        );
    };
    let begins = story.act.is_none();
    if let Some(victim) = story.victim.filter(|_| begins)
        && (story.reason.is_none() || !story.ties.iter().any(|tie| tie.involves(victim)))
    {
        refuse!(
            "A victim needs a reason for dying, and a tie to someone. Give {} both, with `/story setup reason` and `/relate`, or press `Suggest ties`.",
            ctx.name(victim)
        );
    }

    let left_over = if begins {
        ctx.record(|it| std::mem::take(&mut it.story().unclaimed))
    } else {
        BTreeSet::new()
    };
    ctx.record(|it| it.story().act = Some(act));
    let mut reply = setup::overview(&ctx.campaign);
    reply.facts.beats.push(Beat::Chapter(Markdown::of(act)));
    for character in ctx
        .campaign
        .cast()
        .filter(|it| act == Act::Conclusion && !ctx.campaign.rights.is_player_removed(it))
    {
        reply.ping(
            character.player.filter(|&it| it != ctx.caller.user),
            "The story has reached its Conclusion. Write your epilogue when it is time.",
        );
    }
    if !left_over.is_empty() {
        reply.say(views::story::setup::left_over(&ctx.campaign, &left_over));
    }
    ctx.answer(reply)?;
    scene::let_npcs_act(ctx)
}

command! {
    /// At the Conclusion, tell what became of your character
    ///
    /// As the narrator, a GM ties up the loose ends.
    Epilogue("story epilogue", CommandKind::PLAYER.story()) => epilogue {
        /// What became of them, or of the loose ends
        text: Prose,
        /// Your favourite scene
        favourite: Option<Phrase>,
        r#as: Option<Actor>,
        /// What worked, that you would want again
        worked: Option<Phrase>,
    }
}

fn epilogue(
    ctx: &mut Context,
    Epilogue {
        text,
        favourite,
        r#as,
        worked,
    }: Epilogue,
) -> Result {
    // `speaker` accepts a dead character, who gets an epilogue too.
    let who = post::speaker(ctx, &r#as)?;
    let user = ctx.caller.user;
    if ctx.campaign.story.act != Some(Act::Conclusion) {
        refuse!(
            "Epilogues come at the Conclusion. A GM gets there with `/story act act:Conclusion`."
        );
    }
    ctx.record(|it| {
        let story = it.story();
        match who {
            Some(who) => _ = story.epilogues.insert(who, text.clone()),
            None => story.closing.entry(user).or_default().loose_ends = Some(text.clone()),
        }
        story
            .favourites
            .extend(favourite.clone().map(|scene| (user, scene)));
        if worked.is_some() {
            story.closing.entry(user).or_default().worked = worked.clone();
        }
    });
    let reply = views::story::setup::epilogue(&ctx.campaign, who, &text, [&favourite, &worked]);
    ctx.answer(
        reply
            .button(Button::new("The whole story", setup::Show {}))
            .button(chronicle::button()),
    )
}

command! {
    /// Put this story in the chronicle, and start making the next
    NewStory("story new", CommandKind::GM.story()) => new_story {
        /// Keep the living characters. The default if the campaign plays both games
        same_cast: Option<bool>,
    }
}

fn new_story(ctx: &mut Context, NewStory { same_cast }: NewStory) -> Result {
    let same_cast = same_cast.unwrap_or(ctx.campaign.settings.rules.plays(Game::Detective));
    ctx.play(|referee| referee.archive_story(same_cast))?;
    ctx.answer(views::story::setup::archived(same_cast).button(chronicle::button()))?;
    ctx.replies
        .add(views::Slot::Separate, setup::overview(&ctx.campaign));
    Ok(())
}
