//! `/combat`: who is in the fight, and whose turn it is.

use crate::{
    campaign::live_card::Matter,
    handler::{StoreAction, prelude::*},
    referee::detective::combat::{FightFoul, combat_in},
    rules::detective::combat::Combat,
};

pub fn current<'a>(table: &'a Table) -> Result<&'a Combat> {
    table.allow(combat_in(table.place()))
}

/// Those named, or else the caller's own character. Moving anyone else is for a GM.
fn settle_movers(table: &mut Table, list: &Option<Prose>) -> Result<Vec<CharacterId>> {
    let viewer = table.viewer();
    let movers = match list {
        Some(list) => viewer.find_all(list)?,
        None => Vec::from_iter(viewer.own_character(&None)?.map(|it| it.id)),
    };
    if !movers
        .iter()
        .all(|&who| table.get(who).is_ok_and(|it| viewer.plays(it)))
    {
        viewer.need_gm("Moving others in or out of a fight")?;
    }
    movers
        .into_iter()
        .map(|who| table.settle_around(who))
        .collect()
}

command! {
    /// Roll initiative and keep turns in this channel
    ///
    /// Everyone rolls an Observe Rating. Those not named can press Join. Naming others is for a GM.
    Start("combat start", Kind::PLAYER.detective().with_opponents()) => start {
        /// Who is in it, with commas between them. You, unless told
        who: Option<Prose> => complete::character_list,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
    }
}

fn start(
    table: &mut Table,
    Start {
        who,
        modifier,
        dice,
    }: Start,
) -> Result {
    if table.place().combat.is_some() {
        return Err(table.refusal(FightFoul::UnderWay));
    }
    let fighters = settle_movers(table, &who)?;
    table.play(|referee| referee.start_fight(&fighters, &RollOptions::new(&modifier, &dice)))
}

command! {
    /// Roll initiative and join the fight
    Join("combat join", Kind::PLAYER.detective().with_opponents()) => join {
        /// Who joins, with commas between them. You, unless told
        who: Option<Prose> => complete::character_list,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
    }
}

impl Join {
    pub fn button(
        label: impl Into<String>,
        combat: &Combat,
        who: impl IntoIterator<Item = CharacterId>,
    ) -> Button {
        Button::new(
            label,
            Self {
                who: Some(list_by_id(who)),
                ..Self::default()
            },
        )
        .during(Moment::Combat(combat.id))
    }
}

fn join(
    table: &mut Table,
    Join {
        who,
        modifier,
        dice,
    }: Join,
) -> Result {
    current(table)?;
    let newcomers = settle_movers(table, &who)?;
    if newcomers.is_empty() {
        return ask_who_joins(table);
    }
    table.play(|referee| referee.join_fight(&newcomers, &RollOptions::new(&modifier, &dice)))
}

fn ask_who_joins(table: &mut Table) -> Result {
    let combat = current(table)?;
    let outside: Vec<&Character> = table
        .viewer()
        .offered()
        .filter(|it| !it.dead && !combat.has(it.id))
        .collect();
    if outside.is_empty() || !table.viewer().may_gm() {
        return Err(table.viewer().no_character());
    }
    let mut reply = views::detective::combat::who_joins(table.audience());
    reply.menu(
        "Add to the fight",
        outside
            .iter()
            .map(|it| Join::button(format!("Add {}", it.name.as_str()), combat, [it.id])),
    );
    table.answer(reply)
}

command! {
    /// Leave the fight
    Leave("combat leave", Kind::PLAYER.detective()) => leave {
        /// Who leaves, with commas between them. You, unless told
        who: Option<Prose> => complete::character_list,
    }
}

fn leave(table: &mut Table, Leave { who }: Leave) -> Result {
    current(table)?;
    let leavers = settle_movers(table, &who)?;
    if leavers.is_empty() {
        refuse!("Say who leaves, such as `/combat leave who:Thug`.");
    }
    table.play(|referee| referee.leave_fight(&leavers))
}

command! {
    /// End this turn, and pass to the next
    Next("combat next", Kind::PLAYER.detective()) => next {}
}

fn next(table: &mut Table, _: Next) -> Result {
    let up = current(table)?
        .turn
        .who
        .map(|who| table.get(who))
        .transpose()?;
    let viewer = table.viewer();
    if let Some(up) = up.filter(|up| !viewer.plays(up) && !viewer.may_gm() && !up.is_out()) {
        refuse!(
            "{} has the turn, and only they or a GM can end it. `/combat show` has the order.",
            up.name
        );
    }
    table.play(|referee| referee.pass_turn())
}

command! {
    /// Show the turn order
    Show("combat show", Kind::PLAYER.detective()) => show {}
}

fn show(table: &mut Table, _: Show) -> Result {
    current(table)?;
    table.store_action = Some(StoreAction::Redraw);
    table.answer(Reply {
        matter: Some(Matter::Fight),
        ..Reply::public()
    })
}

command! {
    /// End the fight
    End("combat end", Kind::GM.detective()) => end {}
}

fn end(table: &mut Table, _: End) -> Result {
    table.play(|referee| referee.end_fight())
}
