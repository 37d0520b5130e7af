//! `/npc view`: Point of View.

use crate::{
    campaign::secrets::Secret,
    commands::{general::npc, paging, prelude::*},
    rules::detective::point_of_view::PointOfView,
};

command! {
    /// See or change how an NPC sees the characters, in private
    ///
    /// Point of View runs from -5, about to attack, to +5, eager to help. Each full 2 points move a called social check one step.
    View("npc view", Kind::TRUSTED_GM.detective()) => view {
        /// Which NPC
        npc: Name => complete::npcs,
        /// Of whom. Every player's character, unless told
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

fn view(table: &mut Table, options: View) -> Result {
    let who = npc::find(table, &options.npc)?;
    let seen: Vec<CharacterId> = match &options.of {
        Some(name) => vec![table.viewer().find(name)?.id],
        None => table.campaign.cast().filter(|it| !it.is_npc() && !it.dead).map(|it| it.id).collect(),
    };
    if seen.is_empty() {
        refuse!("No player has a character for them to see yet. Name someone with `of`.");
    }
    let (mut reply, name) = (table.private(), table.name(who));
    let sheet = &mut table.get_mut(who)?.detective;
    let feeling = match (options.learns_police == Some(true), sheet.police) {
        (true, None) => refuse!(
            "It is not recorded what {name} thinks of the police. Say with `/npc edit police:likes` or `police:dislikes` first."
        ),
        (learns, feeling) => feeling.filter(|_| learns),
    };
    for &other in &seen {
        let view = sheet.views.entry(other).or_default();
        view.points = options.set.map_or(view.points, |set| set.0);
        view.move_by(options.by.map_or(0, |by| by.0));
        feeling.into_iter().for_each(|feeling| view.learn_police(feeling));
    }
    sheet.views.retain(|_, view| *view != PointOfView::default());
    let sheet = &table.get(who)?.detective;
    let row = |&other: &CharacterId| {
        let view = sheet.view_of(other);
        let steps = match view.points / 2 {
            0 => None,
            steps => Some(format!(
                "social checks are {} {}",
                counted(steps.unsigned_abs(), "step", "steps"),
                if steps > 0 { "easier" } else { "harder" }
            )),
        };
        dotted(
            [format!("{} · **Point of View {}**", table.name(other), view.points)]
                .into_iter()
                .chain(steps)
                .chain(view.knows_police.then(|| "knows of the badge".to_owned())),
        )
    };
    reply.say(format!("How **{name}** sees them:"));
    let rows = seen.iter().filter(|_| reply.audience.may_see(Secret::PointOfView)).map(row).collect();
    paging::show(&mut reply, rows, &options.page, |page| View { npc: by_id(who), page, ..View::default() });
    Ok(reply)
}
