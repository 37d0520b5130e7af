//! This module applies the safety rules to torture and seduction. It refuses either if the table
//! has drawn a line at it, and asks the target's player first if the `consent` setting says to.

use super::{versus, violence};
use crate::{
    handler::prelude::*,
    rules::story::{situation::Versus, violence::ViolentAct},
};

vocabulary! {
    pub enum GuardedAct {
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

impl GuardedAct {
    fn topic(self) -> SafetyTopic {
        if self == Self::Seduction {
            SafetyTopic::Sex
        } else {
            SafetyTopic::Torture
        }
    }

    fn roll(self, ctx: &mut Context, people: [CharacterId; 2], modifiers: [i32; 2]) -> Result {
        if self == Self::Seduction {
            return versus::roll_versus(ctx, people, Versus::Seduction.abilities(), modifiers);
        }
        let deed = ViolentAct::Torture {
            hidden: self == Self::SecretTorture,
        };
        violence::carry_out(ctx, people, (deed, deed.violence_level()), modifiers)
    }

    /// Checks the act against the table's lines, and then either rolls it or asks the target's
    /// player how to respond.
    pub fn attempt(
        self,
        ctx: &mut Context,
        people @ [by, target]: [CharacterId; 2],
        modifiers: [i32; 2],
    ) -> Result {
        let topic = self.topic();
        let user = ctx.caller.user;
        ctx.check_safety(topic)?;
        ctx.check_child_safety(target)?;
        let is_anothers = ctx.get(target)?.player.is_some_and(|it| it != user);
        if !is_anothers || ctx.campaign.settings.consent == Consent::Off {
            ctx.answer(views::table::safety::attempt(
                &ctx.campaign,
                user,
                people,
                Some(topic),
            ))?;
            return self.roll(ctx, people, modifiers);
        }
        let scene = ctx.play(|referee| referee.need_pair(by, target))?;
        ctx.need_awake(target)?;
        ctx.record(|it| it.await_consent(target, true));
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
                .during(ValidWhile::Scene(scene))
        });
        ctx.answer(views::table::safety::asks(&ctx.campaign, user, people, topic).buttons(buttons))
    }
}

command! {
    /// Answer a torture or a seduction
    Respond("respond", CommandKind::PLAYER.story().unlisted()) => respond {
        advance: GuardedAct,
        by: CharacterId,
        target: CharacterId,
        modifier: Count<-99, 99>,
        their_modifier: Count<-99, 99>,
        response: Response,
    }
}

fn respond(
    ctx: &mut Context,
    Respond {
        advance,
        by,
        target,
        modifier,
        their_modifier,
        response,
    }: Respond,
) -> Result {
    let viewer = ctx.viewer();
    let people = [by, target];
    let theirs = ctx.get(target)?;
    // Only the target's player can resist or yield. A GM or the actor's player may also fade to
    // black.
    let may_fade = response == Response::Fade && (viewer.is_gm() || viewer.plays(ctx.get(by)?));
    if !viewer.plays(theirs) && !may_fade {
        refuse!(
            "That is for {} to answer. Wait for {}.",
            theirs.name,
            views::player_of(theirs)
        );
    }
    ctx.record(|it| it.await_consent(target, false));
    if response == Response::Fade {
        return ctx.answer(views::table::safety::faded());
    }
    ctx.check_safety(advance.topic())?;
    for who in people {
        ctx.settle_for(who)?;
        ctx.need_awake(who)?;
    }
    if response == Response::Yield {
        return ctx.answer(views::table::safety::yielded(
            &ctx.campaign,
            people,
            advance.topic(),
        ));
    }
    advance.roll(ctx, people, [modifier.0, their_modifier.0])
}
