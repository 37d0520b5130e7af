//! This module shows a scene's heading and who is present, and describes the start and end of
//! scenes and sessions.

use crate::{
    referee::story::scene::SceneEvent,
    rules::{
        Game,
        character::Presence,
        story::scene::{Cast, Scene, Session},
    },
    views::{name, prelude::*},
};

/// Returns a suffix such as `: The bar`. The suffix is empty if there is no title, or if the
/// audience may not be told about the channel where the title was given.
fn title_suffix(
    campaign: &Campaign,
    audience: Audience,
    title: &Option<Phrase>,
    given_in: Option<ChannelId>,
) -> String {
    let is_told = given_in.is_none_or(|place| campaign.may_tell(audience, place));
    title
        .as_ref()
        .filter(|_| is_told)
        .map(|title| format!(": {title}"))
        .unwrap_or_default()
}

pub fn title(campaign: &Campaign, audience: Audience, scene: &Scene) -> String {
    let kind = if scene.channel.is_some() {
        "Side scene"
    } else {
        "Scene"
    };
    format!(
        "{kind} {}{}",
        scene.earlier + 1,
        title_suffix(campaign, audience, &scene.title, scene.titled_in)
    )
}

pub fn session(campaign: &Campaign, session: &Session) -> String {
    format!(
        "Session {}{}",
        session.earlier + 1,
        title_suffix(
            campaign,
            Audience::Everyone,
            &session.title,
            session.titled_in
        )
    )
}

pub fn show(reply: &mut Reply, campaign: &Campaign, scene: &Scene) {
    reply.headline(title(campaign, reply.audience, scene));
    let is_here = |who| campaign.scenes.is_in(scene, who);
    let (here, away): (Vec<_>, Vec<_>) = campaign
        .cast()
        .filter(|it| {
            !it.dead
                && (it.presence == Presence::Met
                    || (is_here(it.id) && matches!(scene.cast, Cast::Only(_))))
        })
        .map(|it| it.id)
        .partition(|&who| is_here(who));
    reply.facts.cast.extend(&here);
    let names = |cast: Vec<_>| series(cast.into_iter().map(|who| name(campaign, who)), "and");
    reply.say(match &scene.cast {
        Cast::EveryoneBut(_) if away.is_empty() => "Everyone is present.".to_owned(),
        Cast::Only(_) if here.is_empty() => "Nobody is present.".to_owned(),
        Cast::EveryoneBut(_) => format!("Everyone is present but {}.", names(away)),
        Cast::Only(_) => format!("Present: {}.", names(here)),
    });
    if campaign.settings.rules.plays(Game::Story) {
        reply.small(format!(
            "Violence Level {} ({}) · {}",
            scene.violence,
            super::violence_level(scene.violence),
            super::pool(&campaign.as_known_to(campaign.listener(reply.audience)))
        ));
        reply.say_all(scene.flashback.as_ref().map(|it| {
            text!(
                "In {}'s Flashback, until `/plot return`.",
                name(campaign, it.whose)
            )
        }));
    }
}

pub fn tell(out: &mut EventWriter, event: &SceneEvent) {
    match event {
        SceneEvent::Begun(scene) => show(out.reply, out.campaign, scene),
        SceneEvent::Ended(scene) => out.say(format!(
            "{} fades out.",
            title(out.campaign, out.reply.audience, scene)
        )),
        SceneEvent::Dying(who) => out.say(text!(
            "{}{} is dying. Is this the end, or is there a `/last-gasp` to come?",
            if out.campaign.rights.is_open_table() {
                ""
            } else {
                "GM: "
            },
            out.name(who)
        )),
        SceneEvent::Mended(people) => out.say(format!(
            "Scrapes and bruises pass for {}.",
            out.names(people)
        )),
        SceneEvent::Eased(people) => out.say(text!(
            "Down to a **Minor Wound**, through the next scene: {}.",
            out.names(people)
        )),
        SceneEvent::SessionBegun(begun) => out
            .reply
            .headline(format!("{} begins", session(out.campaign, begun))),
        SceneEvent::SessionOver(over) => out
            .reply
            .headline(format!("{} is over", session(out.campaign, over))),
    }
}
