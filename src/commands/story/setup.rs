//! `/story setup` and `/story show`: the setting and the plot.

use super::{cast, map, pacing};
use crate::{
    campaign::Campaign,
    commands::general::form,
    rules::{detective::extras::Threat, story::prompts},
    table::{
        prelude::*,
        secret_dice::{SecretDice, another_of},
    },
    text::names::fold,
};

command! {
    /// Make a story together: its setting, and a MacGuffin or a body
    ///
    /// With no options it shows how far you are, with a button for each next step. Type `none` to empty a field.
    Setup("story setup", Kind::GM.story()) => setup {
        /// Where it happens
        r#where: Option<Line>,
        /// When it happens
        when: Option<Line>,
        /// The thing that everyone is after
        macguffin: Option<Line>,
        /// The dead body: one of the cast, or a new name
        victim: Option<Name> => complete::npcs,
        /// Why the victim died
        reason: Option<Line>,
        /// Have me fill in whatever is blank, or try again
        suggest: Option<bool>,
    }
}

fn setup(table: &mut Table, mut options: Setup) -> Result {
    let story = &table.campaign.story;
    if options.suggest == Some(true) {
        // What the table wrote stays. Once nothing is blank, an earlier suggestion gives way to another.
        let is_full =
            [&story.place, &story.time, &story.macguffin, &story.reason].iter().all(|it| it.is_some());
        let blank = |typed: &mut Option<Line>, kept: &Option<Line>, prompts: &[&str]| {
            let kept = kept.as_ref().map(Line::as_str);
            if typed.is_none() && kept.is_none_or(|kept| is_full && prompts.contains(&kept)) {
                *typed = Some(another_of(prompts, kept.into_iter()));
            }
        };
        blank(&mut options.r#where, &story.place, prompts::PLACES);
        blank(&mut options.when, &story.time, prompts::TIMES);
        blank(&mut options.macguffin, &story.macguffin, prompts::MACGUFFINS);
        blank(&mut options.reason, &story.reason, prompts::REASONS);
        options.victim = options.victim.or(story
            .victim
            .is_none()
            .then(|| Name::clipped(&Threat::Bystander.stranger(&mut SecretDice).name)));
    }
    if let Some(name) = options.victim {
        choose_victim(table, name)?;
    }
    let story = &mut *table.campaign.story;
    for (kept, typed) in [
        (&mut story.place, options.r#where),
        (&mut story.time, options.when),
        (&mut story.macguffin, options.macguffin),
        (&mut story.reason, options.reason),
    ] {
        if let Some(typed) = typed {
            *kept = Some(typed).filter(|it| !is_cleared(it.as_str()));
        }
    }
    show(table, Show {})
}

fn choose_victim(table: &mut Table, name: Name) -> Result<()> {
    if table.campaign.story.act.is_some() {
        refuse!("The story has begun, so its victim is settled. `/wound` and `/adjust` make another body.");
    }
    // While the story is being made, a victim who is swapped for another was never dead.
    if let Some(last) = table.campaign.story.victim.take() {
        let spared = table.get_mut(last)?;
        spared.dead = false;
        spared.story.intimacy = Default::default();
        spared.story.set_abilities(spared.story.abilities.clone());
        table.campaign.story.unclaimed.insert(last);
    }
    if is_cleared(name.as_str()) {
        return Ok(());
    }
    let known = table.campaign.cast().find(|it| fold(it.name.as_str()) == fold(name.as_str())).cloned();
    let mut victim = known.map_or_else(|| table.play(|referee| referee.new_character(name, None)), Ok)?;
    if !victim.is_npc() {
        refuse!("{} has a player. The victim is one of the rest of the cast, or someone new.", victim.name);
    }
    victim.die();
    table.campaign.story.victim = Some(victim.id);
    table.campaign.story.unclaimed.remove(&victim.id);
    table.campaign.keep(victim);
    Ok(())
}

command! {
    /// Show the story so far, and what comes next
    Show("story show", Kind::PLAYER.story().reads()) => show {}
}

fn show(table: &mut Table, _: Show) -> Result {
    table.answer(overview(table.campaign))
}

pub fn overview(campaign: &Campaign) -> Reply {
    let (mut reply, story) = (views::story::overview(campaign), &campaign.story);
    match (story.act, story.next_act()) {
        (None, _) => {
            reply.buttons.extend([
                form::button_in_place(
                    "Setting and plot",
                    Setup::default(),
                    &["where", "when", "macguffin", "victim", "reason"],
                ),
                Button::new("Suggest a plot", Setup { suggest: Some(true), ..Setup::default() }).in_place(),
                form::button_in_place("Add to the cast", cast::Cast::default(), &["names"]),
                Button::new("Suggest a cast", cast::Cast { suggest: Some(true), names: None }).in_place(),
                form::button("Add a tie", map::Relate::default(), &["who", "how", "to"]),
                Button::new("Suggest ties", map::SuggestTies {}).in_place(),
                Button::new("Begin the story", pacing::NextAct { act: story.next_act() }).leading(),
            ]);
            cast::offer_claims(campaign, &mut reply);
        }
        (Some(_), Some(next)) => {
            reply.buttons.push(Button::new(format!("On to {next}"), pacing::NextAct { act: Some(next) }))
        }
        (Some(_), None) => {
            let write =
                form::button("Write my epilogue", pacing::Epilogue::default(), &["text", "favourite"]);
            reply.buttons.push(write.leading());
        }
    }
    reply.button(Button::new("Map", map::Map::default()))
}
