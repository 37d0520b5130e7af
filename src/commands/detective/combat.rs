//! This module handles the `/combat` commands that start and end a fight, change who is in it, and
//! pass the turn.

use crate::{
    campaign::live_card::CardKind,
    commands::table::{form, pick},
    handler::prelude::*,
    referee::detective::combat::{FightError, combat_in},
    rules::detective::combat::Combat,
};

pub fn current<'a>(ctx: &'a Context) -> Result<&'a Combat> {
    ctx.or_refuse(combat_in(ctx.channel_state()))
}

/// Returns the listed characters, or else the caller's own, after settling their waiting rolls.
/// Only a GM may list characters that the caller does not play.
fn settle_fighters(ctx: &mut Context, list: &Option<Prose>) -> Result<Vec<CharacterId>> {
    let viewer = ctx.viewer();
    let movers = match list {
        Some(list) => viewer.find_all(list)?,
        None => Vec::from_iter(viewer.own_character(&None)?.map(|it| it.id)),
    };
    if !movers
        .iter()
        .all(|&who| ctx.get(who).is_ok_and(|it| viewer.plays(it)))
    {
        viewer.need_gm("Moving others in or out of a fight")?;
    }
    movers.into_iter().map(|who| ctx.settle_for(who)).collect()
}

command! {
    /// Roll initiative and keep turns in this channel
    ///
    /// Everyone rolls an Observe Rating. Those not named can press Join. Naming others is for a GM.
    Start("combat start", CommandKind::PLAYER.detective().with_opponents()) => start {
        /// Who is in it, with commas between them (default: you)
        who: Option<Prose> => complete::character_list,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
    }
}

fn start(
    ctx: &mut Context,
    Start {
        who,
        modifier,
        dice,
    }: Start,
) -> Result {
    if ctx.channel_state().combat.is_some() {
        return Err(ctx.refusal(FightError::UnderWay));
    }
    let fighters = settle_fighters(ctx, &who)?;
    ctx.play(|referee| referee.start_fight(&fighters, &RollOptions::new(&modifier, &dice)))
}

command! {
    /// Pick who is in a fight before it starts
    PickFighters("pick-fighters", CommandKind::GM.detective().reads().unlisted()) => pick_fighters {
        who: Option<Prose>,
    }
}

fn pick_fighters(ctx: &mut Context, PickFighters { who }: PickFighters) -> Result {
    let (picked, entries) = pick::people(ctx, &who, |who| PickFighters { who })?;
    let mut reply = Reply::to(ctx.audience())
        .headed("Who is in the fight?")
        .line(views::table::home::picked(&ctx.campaign, &picked));
    reply.menu("Add or leave out…", entries);
    let start = |who| Start {
        who: Some(who),
        ..Start::default()
    };
    reply.offer_all(
        (!picked.is_empty())
            .then(|| Button::new("Roll initiative", start(list_by_id(picked.clone()))).primary()),
    );
    let names = joined(picked.iter().map(|&who| ctx.name(who)), ", ");
    ctx.answer(reply.button(form::button(
        "Type the names",
        start(Prose::clipped(&names)),
        &["who"],
    )))
}

command! {
    /// Roll initiative and join the fight
    Join("combat join", CommandKind::PLAYER.detective().with_opponents()) => join {
        /// Who joins, with commas between them (default: you)
        who: Option<Prose> => complete::character_list,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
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
        .during(ValidWhile::Combat(combat.id))
    }
}

fn join(
    ctx: &mut Context,
    Join {
        who,
        modifier,
        dice,
    }: Join,
) -> Result {
    current(ctx)?;
    let newcomers = settle_fighters(ctx, &who)?;
    if newcomers.is_empty() {
        return ask_who_joins(ctx);
    }
    ctx.play(|referee| referee.join_fight(&newcomers, &RollOptions::new(&modifier, &dice)))
}

fn ask_who_joins(ctx: &mut Context) -> Result {
    let combat = current(ctx)?;
    let outside: Vec<&Character> = ctx
        .viewer()
        .visible_characters()
        .filter(|it| !it.dead && !combat.has(it.id))
        .collect();
    if outside.is_empty() || !ctx.viewer().may_gm() {
        return Err(ctx.viewer().no_character());
    }
    let mut reply = views::detective::combat::who_joins(ctx.audience());
    reply.menu(
        "Add to the fight",
        outside
            .iter()
            .map(|it| Join::button(format!("Add {}", it.name.as_str()), combat, [it.id])),
    );
    ctx.answer(reply)
}

command! {
    /// Leave the fight
    Leave("combat leave", CommandKind::PLAYER.detective()) => leave {
        /// Who leaves, with commas between them (default: you)
        who: Option<Prose> => complete::character_list,
    }
}

fn leave(ctx: &mut Context, Leave { who }: Leave) -> Result {
    current(ctx)?;
    let leavers = settle_fighters(ctx, &who)?;
    if leavers.is_empty() {
        refuse!("Say who leaves, such as `/combat leave who:Thug`.");
    }
    ctx.play(|referee| referee.leave_fight(&leavers))
}

command! {
    /// End this turn, and pass to the next
    Next("combat next", CommandKind::PLAYER.detective()) => next {}
}

fn next(ctx: &mut Context, _: Next) -> Result {
    let up = current(ctx)?.turn.who.map(|who| ctx.get(who)).transpose()?;
    let viewer = ctx.viewer();
    if let Some(up) = up.filter(|up| !viewer.plays(up) && !viewer.may_gm() && !up.is_out()) {
        refuse!(
            "{} has the turn, and only they or a GM can end it. `/combat show` has the order.",
            up.name
        );
    }
    ctx.play(|referee| referee.pass_turn())
}

command! {
    /// Show the turn order
    Show("combat show", CommandKind::PLAYER.detective().purpose(Purpose::Redraw)) => show {}
}

fn show(ctx: &mut Context, _: Show) -> Result {
    current(ctx)?;
    ctx.store_action = Some(StoreAction::Redraw);
    let mut reply = Reply::public();
    reply.route.kind = Some(CardKind::Fight);
    ctx.answer(reply)
}

command! {
    /// End the fight
    End("combat end", CommandKind::GM.detective()) => end {}
}

fn end(ctx: &mut Context, _: End) -> Result {
    ctx.play(|referee| referee.end_fight())
}
