//! NPCs at short notice: `/npc generate`, and the extra offered for an unknown name.

use super::{making, npc};
use crate::{
    campaign::{invocation::Invocation, secrets::Secret},
    commands::{Command, catalog, prelude::*, rolling::SecretDice},
    rules::{character::Detail, detective::extras::Threat},
};

command! {
    /// Make up NPCs, each with a name, an occupation, a tell and skills
    ///
    /// A bystander rolls 1 die, an extra 2, a tough up to 3 and a professional up to 5. The two Bosses roll 6 at what they do best.
    Generate("npc generate", Kind::GM) => generate {
        /// How dangerous. An extra, unless told
        threat: Option<Threat>,
        /// How many. 1, unless told
        count: Option<Count<1, 30>>,
        /// A name of your own. Several are numbered: Thug 1, Thug 2
        name: Option<Name>,
    }
}

fn generate(table: &mut Table, options: Generate) -> Result {
    let (threat, count) = (options.threat.unwrap_or_default(), options.count.map_or(1, Count::get));
    let mut reply = table.private();
    let mut made = Vec::new();
    for _ in 0..count {
        let stranger = threat.stranger(&mut SecretDice);
        let free = |name: &Name| making::check_name(table, name, None).is_ok();
        let numbered = |stem: &str| {
            (1..=9999)
                .map(|number| Name::clipped(&format!("{} {number}", crate::text::clip(stem, 74))))
                .find(free)
        };
        let name = match &options.name {
            Some(name) if count == 1 => Some(name.clone()),
            Some(name) => numbered(name.as_str()),
            None => Some(Name::clipped(&stranger.name)).filter(free).or_else(|| numbered(&stranger.name)),
        };
        let mut npc = making::blank(table, name.unwrap_or_default(), None)?;
        npc.detective.skills = stranger.skills;
        npc.detective.boss = threat.is_boss();
        let mut details = vec![
            (Detail::Occupation, stranger.occupation.to_owned()),
            (Detail::Age, stranger.age.to_string()),
            (Detail::Tell, stranger.tell.to_owned()),
        ];
        details.extend(options.name.is_none().then(|| (Detail::Gender, stranger.gender.to_owned())));
        making::describe(&mut npc, details);
        reply.say(format!("**{}**, {}, {}.", npc.name, stranger.age, stranger.occupation));
        if reply.audience.may_see(Secret::Sheet(&npc)) {
            reply.say(format!("Tell: {}. {}", stranger.tell, dotted(npc::numbers(&npc))));
        }
        made.push(npc.id);
        table.campaign.characters.insert(npc.id, npc);
    }
    if let Some(combat) = &table.place().combat {
        let join =
            crate::commands::detective::combat::Join { who: Some(list_by_id(made)), ..Default::default() };
        reply.buttons.push(Button::new("Add to the fight", join).during(Moment::Combat(combat.id)).leading());
    }
    Ok(reply)
}

/// Adds the offer of an extra to a refusal, where a GM named an opponent who does not exist.
pub fn offer(table: &Table, command: &Command, invocation: &Invocation, mut refusal: Refusal) -> Refusal {
    let wanted = command.kind.takes_opponents && table.viewer().may_gm();
    if let Some(name) =
        refusal.stranger.take().filter(|name| wanted && making::check_name(table, name, None).is_ok())
    {
        refusal.text += &format!(" Or add {name} as an extra with two dice, and carry on.");
        refusal.buttons.push(
            Button::new(format!("Add extra: {}", name.as_str()), AddExtra { name, then: invocation.clone() })
                .leading(),
        );
    }
    refusal
}

command! {
    /// Make a two-dice extra, and run the command that named them
    AddExtra("add-extra", Kind::GM.unlisted()) => add_extra {
        name: Name,
        then: Invocation,
    }
}

fn add_extra(table: &mut Table, AddExtra { name, then }: AddExtra) -> Result {
    let mut extra = making::blank(table, name, None)?;
    extra.detective.skills = Threat::Extra.skills(&mut SecretDice);
    let added = format!("**{}** joins the cast as an extra.", extra.name);
    table.campaign.characters.insert(extra.id, extra);
    let command =
        catalog::listed(&then.command).ok_or_else(|| Refusal::new("That command is gone. See `/help`."))?;
    table.viewer().check_access(command)?;
    let before = table.campaign.clone();
    match (command.run)(table, &then) {
        Ok(reply) => {
            table.aside(added);
            Ok(reply)
        }
        // The list named another stranger, who is offered next.
        Err(refusal) if refusal.stranger.is_some() => {
            *table.campaign = before;
            table.settled = Reply::public();
            let next = offer(table, command, &then, refusal);
            Ok(Reply { buttons: next.buttons, ..table.private() }.line(added).line(next.text))
        }
        Err(refusal) => Err(refusal),
    }
}
