//! This module makes NPCs quickly. It handles `/npc generate`, and offers to create an extra (a
//! minor NPC) when a GM names an opponent who does not exist.

use super::options;
use crate::{
    commands::detective::combat::Join,
    handler::{Command, prelude::*, random::UnloggedDice},
    referee::cast::is_free,
    rules::detective::extras::Threat,
    text::clip,
    views::{ReplyBuilder, Slot},
};

command! {
    /// Make up NPCs, each with a name, an occupation, a tell and skills
    ///
    /// A bystander rolls 1 die, an extra 2, a tough up to 3 and a professional up to 5. The two Bosses roll 6 at what they do best.
    Generate("npc generate", CommandKind::GM) => generate {
        /// How dangerous (default: an extra)
        threat: Option<Threat>,
        /// How many (default: 1)
        count: Option<Count<1, 30>>,
        /// A name of your own. Several are numbered: Thug 1, Thug 2
        name: Option<Name>,
    }
}

/// Returns the first unused name in the series `Thug 1`, `Thug 2` and so on, for the stem `Thug`.
fn numbered(campaign: &Campaign, stem: &str) -> Name {
    let mut names = (1..=9999).map(|number| Name::clipped(&format!("{} {number}", clip(stem, 74))));
    names
        .find(|name| is_free(campaign, name))
        .unwrap_or_default()
}

fn generate(
    ctx: &mut Context,
    Generate {
        threat,
        count,
        name: given,
    }: Generate,
) -> Result {
    let threat = threat.unwrap_or_default();
    let count = count.map_or(1, Count::get);
    let mut reply = Reply::to(ctx.audience());
    let mut made = Vec::new();
    for _ in 0..count {
        let stranger = threat.stranger(&mut UnloggedDice);
        let name = match (&given, Name::clipped(&stranger.name)) {
            (Some(name), _) if count == 1 => name.clone(),
            (None, name) if is_free(&ctx.campaign, &name) => name,
            (given, name) => numbered(&ctx.campaign, given.as_ref().unwrap_or(&name).as_str()),
        };
        let mut npc = ctx.play(|referee| referee.new_character(name, None))?;
        npc.detective.skills = stranger.skills.clone();
        npc.detective.boss = threat.is_boss();
        npc.detective.difficulty = Some(threat.difficulty());
        let mut details = vec![
            (Detail::Occupation, stranger.occupation.to_owned()),
            (Detail::Age, stranger.age.to_string()),
            (Detail::Tell, stranger.tell.to_owned()),
        ];
        if given.is_none() {
            details.push((Detail::Gender, stranger.gender.to_owned()));
        }
        options::describe(&mut npc, details);
        views::character::npc::generated(&mut reply, &npc, &stranger);
        made.push(ctx.record(|it| it.save_character(npc)));
    }
    if let Some(combat) = &ctx.channel_state().combat {
        reply.offer(Join::button("Add to the fight", combat, made).primary());
    }
    ctx.answer(reply)
}

/// Adds a button that creates an extra to the refusal, if a GM named an opponent who does not
/// exist.
pub fn offer(
    ctx: &Context,
    command: &Command,
    invocation: &Invocation,
    mut refusal: Refusal,
) -> Refusal {
    let wanted = command.kind.takes_opponents && ctx.viewer().may_gm();
    if let Some(name) = refusal
        .unknown_name
        .take()
        .filter(|name| wanted && is_free(&ctx.campaign, name))
    {
        refusal.text += &format!(" Or add {name} as an extra with two dice, and carry on.");
        let label = format!("Add extra: {}", name.as_str());
        refusal.buttons.push(
            Button::new(
                label,
                AddExtra {
                    name,
                    then: invocation.clone(),
                },
            )
            .primary(),
        );
    }
    refusal
}

command! {
    /// Make a two-dice extra, and run the command that named them
    AddExtra("add-extra", CommandKind::GM.unlisted()) => add_extra {
        name: Name,
        then: Invocation,
    }
}

fn add_extra(ctx: &mut Context, AddExtra { name, then }: AddExtra) -> Result {
    let mut extra = ctx.play(|referee| referee.new_character(name, None))?;
    extra.detective.skills = Threat::Extra.skills(&mut UnloggedDice);
    let added = views::character::npc::extra(ctx.audience(), &extra);
    ctx.record(|it| it.save_character(extra));
    let Some(command) = ctx.env.catalog.listed(&then.command) else {
        refuse!("That command is gone. See `/help`.")
    };
    ctx.viewer().check_access(command)?;
    let before = ctx.campaign.clone();
    match (command.run)(ctx, &then) {
        // The command has another unknown name. Keep this extra, and offer to create the next.
        Err(refusal) if refusal.unknown_name.is_some() => {
            ctx.swap_campaign(before);
            ctx.replies = ReplyBuilder::default();
            let next = offer(ctx, command, &then, refusal);
            ctx.answer(added.buttons(next.buttons).line(next.text))
        }
        result => result.map(|()| ctx.replies.add(Slot::Separate, added)),
    }
}
