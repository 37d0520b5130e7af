//! This module handles `/campaign use`, which switches a channel to another of the server's
//! campaigns, and `/campaign delete`.

use crate::{campaign::archive::CampaignSummary, handler::prelude::*, text::names};

/// Returns a title for each campaign, in order. A campaign's name may be missing or shared with
/// another, and its title is then numbered. An unnamed default campaign has a fixed title.
fn titles(neighbours: &[CampaignSummary]) -> Vec<Name> {
    let title = |(at, it): (usize, &CampaignSummary)| match &it.name {
        Some(name)
            if neighbours
                .iter()
                .filter(|other| other.name == it.name)
                .count()
                == 1 =>
        {
            name.clone()
        }
        None if it.is_default => Name::clipped("the server's campaign"),
        name => Name::clipped(&format!(
            "{}. {}",
            at + 1,
            name.as_ref().map_or("unnamed", Name::as_str)
        )),
    };
    neighbours.iter().enumerate().map(title).collect()
}

fn complete_campaign(typing: &Typing) -> Vec<Suggestion> {
    let may_bind = typing.viewer.caller.manages_channels || typing.viewer.caller.owns_home();
    typing.among(
        titles(&typing.archive.campaigns)
            .iter()
            .filter(|_| may_bind)
            .map(Name::as_str),
    )
}

command! {
    /// Play another of this server's campaigns in this channel
    ///
    /// It takes Manage Channels, and being a GM of that campaign if it has one. In a thread it binds the thread's channel.
    Use("campaign use", CommandKind::ANYONE.needing(Needs::Campaigns)) => bind {
        /// Which campaign
        name: Name => complete_campaign,
    }
}

fn bind(ctx: &mut Context, Use { name }: Use) -> Result {
    let caller = ctx.caller;
    let neighbours = &ctx.env.archive.campaigns;
    if !caller.manages_channels && !caller.owns_home() {
        refuse!("Changing a channel's campaign takes Manage Channels. Ask someone who has it.");
    }
    let titles = titles(neighbours);
    let otherwise = format!(
        "This server has {}.",
        if titles.is_empty() {
            "none yet".to_owned()
        } else {
            series(titles.iter().take(10), "and")
        }
    );
    let title = names::find(name.as_str(), titles.iter().map(|it| (it.as_str(), it)))
        .map_err(|miss| Refusal::miss(name.as_str(), miss, "campaign", &otherwise))?;
    let Some((other, _)) = neighbours
        .iter()
        .zip(&titles)
        .find(|(it, its)| *its == title && !it.current)
    else {
        refuse!(
            "This channel plays {} already. `/campaign show` has the details.",
            title
        );
    };
    if !other.rights.is_open_table()
        && !other.rights.gms.contains(&caller.user)
        && !caller.owns_home()
    {
        refuse!(
            "That is for a GM of {}, or someone with Manage Server. Ask one of them.",
            title
        );
    }
    ctx.store_action = Some(StoreAction::PlayHere(other.id));
    ctx.answer(views::table::campaign::switched(title))
}

command! {
    /// Delete this campaign for good
    Delete("campaign delete", CommandKind::TRUSTED_GM) => ask {}
}

fn ask(ctx: &mut Context, _: Delete) -> Result {
    let reply = views::table::campaign::confirm_deletion(ctx.audience(), &ctx.campaign);
    ctx.answer(reply.button(Button::new("Delete for good", Confirm {})))
}

command! {
    /// Confirm that the campaign is to be deleted
    Confirm("campaign-delete", CommandKind::TRUSTED_GM.unlisted()) => delete {}
}

fn delete(ctx: &mut Context, _: Confirm) -> Result {
    ctx.store_action = Some(StoreAction::Delete);
    ctx.answer(views::table::campaign::deleted(
        &ctx.campaign,
        ctx.caller.user,
    ))
}
