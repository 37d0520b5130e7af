//! This module handles `/campaign chronicle`, which exports the story so far as a page to keep.

use crate::{campaign::channels::Listener, handler::prelude::*, views::retelling::Retelling};

command! {
    /// Get the story so far as one page, to keep, show or print
    ///
    /// It has the cast, everyone's words, the turning points and the ending, and none of the bookkeeping.
    Chronicle("campaign chronicle", CommandKind::PLAYER.reads().needing(Needs::Story)) => chronicle {
        /// GM: with the secret ties, the unfound clues and the private threads
        secrets: Option<bool>,
        /// Which part, if it takes more than one file
        page: Option<Page>,
    }
}

pub fn button() -> Button {
    Button::new("The chronicle", Chronicle::default())
}

fn chronicle(ctx: &mut Context, Chronicle { secrets, page }: Chronicle) -> Result {
    let archive = ctx.env.archive;
    let with_secrets = secrets == Some(true);
    if with_secrets {
        ctx.viewer().need_trust("A chronicle with the secrets")?;
    }
    let audience = if with_secrets {
        Audience::Gms
    } else {
        Audience::Everyone
    };
    let own = ctx.campaign.listener(ctx.audience());
    // The copy without secrets may be passed round, so it holds only what every player may know.
    let listeners = if with_secrets {
        vec![own]
    } else {
        vec![own, Listener::AllPlayers]
    };
    let Retelling {
        steps,
        last_left_out,
    } = ctx.campaign.retell(&listeners, &archive.journal);
    let known = ctx.campaign.as_known_to(if with_secrets {
        own
    } else {
        Listener::ReadersOf(None)
    });
    let (mut reply, next) = views::chronicle::show(
        &known,
        [audience, ctx.audience()],
        &Vec::from_iter(&steps),
        Page::number(&page),
    );
    if last_left_out.is_some() {
        reply.small(text!("It leaves out places that some players have not been in. A GM adds one with `/campaign channel shared:true`."));
    }
    if archive.is_cut_short {
        reply.small("The campaign is so long that its oldest steps are left out.");
    }
    reply.offer_all(next.map(|it| {
        Button::new(
            "Next part",
            Chronicle {
                secrets,
                page: Page::at(it),
            },
        )
        .primary()
    }));
    if !with_secrets && ctx.viewer().is_trusted() {
        reply.offer(Button::new(
            "GM: with the secrets",
            Chronicle {
                secrets: Some(true),
                page: None,
            },
        ));
    }
    ctx.answer(reply)
}
