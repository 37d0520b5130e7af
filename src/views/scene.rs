//! A scene's heading.

use super::{Reply, name};
use crate::{
    campaign::Campaign,
    rules::{
        Game,
        story::scene::{Cast, Scene, Session},
    },
    text::series,
};

pub fn title(scene: &Scene) -> String {
    let kind = if scene.channel.is_some() { "Side scene" } else { "Scene" };
    let title = scene.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
    format!("{kind} {}{title}", scene.earlier + 1)
}

pub fn session(session: &Session) -> String {
    format!(
        "Session {}{}",
        session.earlier + 1,
        session.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default()
    )
}

pub fn show(reply: &mut Reply, campaign: &Campaign, scene: &Scene) {
    reply.say(format!("**{}**", title(scene)));
    let is_here = |who| campaign.scenes.of(who).is_some_and(|it| it.id == scene.id);
    let (here, away): (Vec<_>, Vec<_>) =
        campaign.cast().filter(|it| !it.dead).map(|it| it.id).partition(|&who| is_here(who));
    let names = |cast: Vec<_>| series(cast.into_iter().map(|who| name(campaign, who)), "and");
    reply.say(match &scene.cast {
        Cast::EveryoneBut(_) if away.is_empty() => "Everyone is present.".to_owned(),
        _ if here.is_empty() => "Nobody is present.".to_owned(),
        Cast::EveryoneBut(_) => format!("Everyone is present but {}.", names(away)),
        Cast::Only(_) => format!("Present: {}.", names(here)),
    });
    if campaign.settings.rules.plays(Game::Story) {
        reply.say(format!(
            "Violence Level {} ({}) · {}",
            scene.violence,
            super::story::violence(scene.violence),
            super::story::pool(campaign)
        ));
        reply.lines.extend(
            scene
                .flashback
                .as_ref()
                .map(|it| format!("In {}'s Flashback, until `/plot return`.", name(campaign, it.whose))),
        );
    }
}
