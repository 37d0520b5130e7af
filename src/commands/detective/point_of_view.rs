//! This module handles `/npc view`, which shows or changes an NPC's Point of View: how friendly the
//! NPC is towards each character.

use crate::{handler::prelude::*, rules::detective::point_of_view::PointOfView};

command! {
    /// See or change how an NPC sees the characters, in private
    ///
    /// Point of View runs from -5, about to attack, to +5, eager to help. Each full 2 points move a called social check one step.
    View("npc view", CommandKind::TRUSTED_GM.detective()) => view {
        /// Which NPC
        npc: Name => complete::npcs,
        /// Of whom (default: every player's character)
        of: Option<Name> => complete::characters,
        /// The new Point of View
        set: Option<Count<-5, 5>>,
        /// How far it moves
        by: Option<Count<-10, 10>>,
        /// They learn that the character is police, which moves it by 1, once
        learns_police: Option<bool>,
        page: Option<Page>,
    }
}

impl View {
    pub fn of(npc: CharacterId, who: CharacterId, by: Option<i32>) -> Self {
        Self {
            npc: by_id(npc),
            of: Some(by_id(who)),
            by: by.map(Count),
            ..Self::default()
        }
    }
}

fn view(ctx: &mut Context, options: View) -> Result {
    let who = ctx.settle_npc(&options.npc)?;
    let seen: Vec<CharacterId> = match &options.of {
        Some(name) => vec![ctx.viewer().find(name)?.id],
        None => ctx
            .campaign
            .cast()
            .filter(|it| !it.is_npc() && !it.dead)
            .map(|it| it.id)
            .collect(),
    };
    if seen.is_empty() {
        refuse!("No player has a character for them to see yet. Name someone with `of`.");
    }
    let mut npc = ctx.get(who)?.clone();
    let Character {
        name,
        detective: sheet,
        ..
    } = &mut npc;
    let feeling = match (options.learns_police == Some(true), sheet.police) {
        (true, None) => refuse!(
            "It is not recorded what {} thinks of the police. Say with `/npc edit police:likes` or `police:dislikes` first.",
            name
        ),
        (learns, feeling) => feeling.filter(|_| learns),
    };
    for &other in &seen {
        let view = sheet.views.entry(other).or_default();
        view.points = options.set.map_or(view.points, |set| set.0);
        view.move_by(options.by.map_or(0, |by| by.0));
        if let Some(feeling) = feeling {
            view.learn_police(feeling);
        }
    }

    sheet
        .views
        .retain(|_, view| *view != PointOfView::default());
    ctx.record(|it| it.save_character(npc));
    let list =
        views::character::npc::points_of_view(ctx.audience(), &ctx.campaign, ctx.get(who)?, &seen);
    let mut reply = paging::page(list, &options.page, |page| View {
        npc: by_id(who),
        page,
        ..View::default()
    });
    if let [other] = seen[..] {
        let shift = |(label, by)| Button::new(label, View::of(who, other, Some(by))).one_of(0);
        reply.offer_all([("Warmer", 1), ("Colder", -1)].map(shift));
    }
    ctx.answer(reply)
}
