//! A torture or a seduction: held to the table's lines, and put to its target's player where the table asks first.

use super::{versus, violence};
use crate::{
    campaign::settings::Consent,
    handler::prelude::*,
    rules::{
        safety::Topic,
        story::{situation::Versus, violence::Deed},
    },
    text::vocabulary::vocabulary,
};

vocabulary! {
    pub enum Advance {
        Seduction = "seduction",
        Torture = "torture",
        SecretTorture = "secret torture",
    }
}

vocabulary! {
    pub enum Response {
        Resist = "Resist",
        Yield = "Yield",
        Fade = "Fade to black",
    }
}

impl Advance {
    fn topic(self) -> Topic {
        if self == Self::Seduction {
            Topic::Sex
        } else {
            Topic::Torture
        }
    }

    fn roll(self, table: &mut Table, people: [CharacterId; 2], modifiers: [i32; 2]) -> Result {
        if self == Self::Seduction {
            return versus::contend(table, people, Versus::Seduction.abilities(), modifiers);
        }
        let deed = Deed::Torture {
            hidden: self == Self::SecretTorture,
        };
        violence::carry_out(table, people, (deed, deed.violence_level()), modifiers)
    }

    pub fn make(
        self,
        table: &mut Table,
        people @ [by, target]: [CharacterId; 2],
        modifiers: [i32; 2],
    ) -> Result {
        let topic = self.topic();
        let user = table.caller.user;
        table.need_within_limits(topic)?;
        table.need_no_child(target)?;
        let is_anothers = table.get(target)?.player.is_some_and(|it| it != user);
        if !is_anothers || table.campaign.settings.consent == Consent::Off {
            table.answer(views::table::safety::attempt(
                table.campaign,
                user,
                people,
                Some(topic),
            ))?;
            return self.roll(table, people, modifiers);
        }
        let scene = table.play(|referee| referee.need_pair(by, target))?;
        table.need_awake(target)?;
        table
            .campaign
            .scenes
            .of_mut(target)
            .map(|it| it.asked.insert(target));
        let [modifier, their_modifier] = modifiers.map(Count);
        let buttons = Response::ALL.iter().map(|&response| {
            let respond = Respond {
                advance: self,
                by,
                target,
                modifier,
                their_modifier,
                response,
            };
            Button::new(response.name(), respond)
                .one_of(0)
                .during(Moment::Scene(scene))
        });
        table.answer(Reply {
            buttons: buttons.collect(),
            ..views::table::safety::asks(table.campaign, user, people, topic)
        })
    }
}

command! {
    /// Answer a torture or a seduction
    Respond("respond", Kind::PLAYER.story().unlisted()) => respond {
        advance: Advance,
        by: CharacterId,
        target: CharacterId,
        modifier: Count<-99, 99>,
        their_modifier: Count<-99, 99>,
        response: Response,
    }
}

fn respond(
    table: &mut Table,
    Respond {
        advance,
        by,
        target,
        modifier,
        their_modifier,
        response,
    }: Respond,
) -> Result {
    let viewer = table.viewer();
    let people = [by, target];
    let theirs = table.get(target)?;
    // Nobody says yes for someone else, but a GM or whoever began it may call it off.
    let may_fade = response == Response::Fade && (viewer.is_gm() || viewer.plays(table.get(by)?));
    if !viewer.plays(theirs) && !may_fade {
        refuse!(
            "That is for {} to answer. Wait for {}.",
            theirs.name,
            views::player_of(theirs)
        );
    }
    table
        .campaign
        .scenes
        .of_mut(target)
        .map(|it| it.asked.remove(&target));
    if response == Response::Fade {
        return table.answer(views::table::safety::faded());
    }
    table.need_within_limits(advance.topic())?;
    for who in people {
        table.settle_around(who)?;
        table.need_awake(who)?;
    }
    if response == Response::Yield {
        return table.answer(views::table::safety::yielded(
            table.campaign,
            people,
            advance.topic(),
        ));
    }
    advance.roll(table, people, [modifier.0, their_modifier.0])
}
