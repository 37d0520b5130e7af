//! This module handles the `/campaign` commands that start and show a campaign, choose its GMs and
//! players, and share a channel with the table.

use super::settings::{SETTINGS, Set};
use crate::{handler::prelude::*, rules::Rules};

command! {
    /// Become the GM of this campaign, or start a new one for this channel
    ///
    /// Nothing has to be set up: the first command makes a campaign. This gives it a GM, and keeps what is in it.
    Start("campaign start", CommandKind::PLAYER) => start {
        /// What to call it
        name: Option<Name>,
        /// Which game to play (default: both)
        rules: Option<Rules>,
        /// Make a new campaign for this channel alone
        here: Option<bool>,
    }
}

fn start(ctx: &mut Context, Start { name, rules, here }: Start) -> Result {
    let viewer = ctx.viewer();
    let user = ctx.caller.user;
    rules.map(|rules| need_enabled(ctx, rules)).transpose()?;
    if here == Some(true) {
        if !(viewer.is_gm() || ctx.caller.manages_channels || ctx.caller.owns_home()) {
            refuse!(
                "A campaign for this channel needs Manage Channels, or the GM of the one played here. Ask one of them."
            );
        }
        ctx.swap_campaign(Campaign::with_rules(ctx.env.games));
        ctx.enter_channel(false);
        ctx.store_action = Some(StoreAction::NewCampaignHere);
    } else if viewer.is_gm() {
        refuse!(
            "You are the GM already. `/campaign set` changes its name or rules, and `/campaign start here:true` starts another in this channel."
        );
    } else if !ctx.campaign.rights.is_open_table() {
        refuse!(
            "This campaign has a GM: {}. They can add you with `/campaign gm`, or `/campaign start here:true` starts another in this channel.",
            views::table::campaign::gms(&ctx.campaign)
        );
    } else if needs_consent(ctx, user) {
        return ask_consent(ctx, Consent { user, name, rules });
    }
    make_gm(ctx, Consent { user, name, rules })
}

/// Refuses rules that include a game which the bot's host has not enabled.
pub fn need_enabled(ctx: &Context, rules: Rules) -> Result<()> {
    match ctx.env.games {
        games if games == Rules::Both || games == rules => Ok(()),
        games => refuse!(
            "This bot is set up for {} alone. Ask whoever hosts it to change `games`.",
            views::table::campaign::games(games)
        ),
    }
}

/// Returns whether another player must agree before `candidate` becomes GM, which matters because a
/// GM sees every secret. No agreement is needed if nobody else has a stake in the campaign, if the
/// caller is one of those who do, or if the caller manages the server.
fn needs_consent(ctx: &Context, candidate: UserId) -> bool {
    let mut others = ctx
        .campaign
        .rights
        .stakeholders
        .iter()
        .copied()
        .filter(|&player| player != candidate)
        .peekable();
    others.peek().is_some()
        && !others.any(|player| player == ctx.caller.user)
        && !ctx.caller.owns_home()
}

fn ask_consent(ctx: &mut Context, consent: Consent) -> Result {
    ctx.answer(
        views::table::campaign::asks_to_be_gm(consent.user)
            .button(Button::new("Agree", consent).primary()),
    )
}

fn make_gm(ctx: &mut Context, Consent { user, name, rules }: Consent) -> Result {
    ctx.record(|it| {
        it.rights().add_gm(user);
        let settings = it.settings();
        settings.name = name.or(settings.name.take());
        settings.rules = rules.unwrap_or(settings.rules);
    });
    let campaign = &*ctx.campaign;
    let mut reply = views::table::campaign::started(campaign, user);
    if rules.is_none() && campaign.settings.rules == Rules::Both {
        for (label, rules) in [
            ("Detective game", Rules::Detective),
            ("Story game", Rules::Story),
            ("Both games", Rules::Both),
        ] {
            let set = Set {
                setting: Name::clipped("rules"),
                value: Name::clipped(rules.name()),
            };
            reply.offer(Button::new(label, set).one_of(0));
        }
    }
    ctx.answer(reply)
}

command! {
    /// Agree that someone becomes GM
    Consent("consent", CommandKind::PLAYER.unlisted()) => consent {
        user: UserId,
        name: Option<Name>,
        rules: Option<Rules>,
    }
}

fn consent(ctx: &mut Context, options: Consent) -> Result {
    if !ctx.campaign.rights.is_open_table() {
        refuse!("This campaign has a GM by now. They can add another with `/campaign gm`.");
    } else if needs_consent(ctx, options.user) {
        refuse!(
            "That takes another player who has a character here, or someone with Manage Server. Wait for one of them."
        );
    }
    make_gm(ctx, options)
}

command! {
    /// Show the campaign, its GMs and its settings
    Show("campaign show", CommandKind::ANYONE.reads()) => show {}
}

fn show(ctx: &mut Context, _: Show) -> Result {
    // The first two settings, the name and the rules, are already in the overview.
    let settings = SETTINGS
        .iter()
        .skip(2)
        .map(|setting| (setting.name, (setting.show)(&ctx.campaign)));
    let mut reply = views::table::campaign::show(&ctx.campaign, settings, ctx.env.seed);
    super::settings::add_menu(&mut reply);
    ctx.answer(reply)
}

command! {
    /// Name a GM, or remove one
    ///
    /// This is for a GM, or for anyone with Manage Server.
    Gm("campaign gm", CommandKind::ANYONE) => gm {
        /// Who
        user: UserId,
        /// Remove them instead
        remove: Option<bool>,
    }
}

fn gm(ctx: &mut Context, Gm { user, remove }: Gm) -> Result {
    if !ctx.caller.owns_home() {
        ctx.viewer().need_gm(text!("`/campaign gm`"))?;
    }
    if remove == Some(true) {
        if !ctx.record(|it| it.rights().gms.remove(&user)) {
            refuse!(
                "{} is not a GM. `/campaign show` lists them.",
                mention(user)
            );
        }
        // With no GM left, anyone could undo the steps that hid the GM's secrets, so block undo.
        ctx.undo_flags.blocks_undo = ctx.campaign.rights.is_open_table();
    } else if ctx.campaign.rights.is_open_table() && needs_consent(ctx, user) {
        return ask_consent(
            ctx,
            Consent {
                user,
                ..Consent::default()
            },
        );
    } else if !ctx.record(|it| it.rights().add_gm(user)) {
        refuse!(
            "{} is a GM already. Add `remove:true` to remove them.",
            mention(user)
        );
    }
    ctx.answer(views::table::campaign::gm_changed(
        &ctx.campaign.rights,
        user,
    ))
}

command! {
    /// Say who may be retold what happens in this channel, and whether its messages count
    ///
    /// I cannot see who may read a channel. So recaps, the chronicle, the map and the board tell of it only to GMs and to those who have used me in it, unless it is shared. The channel in which the campaign began is shared. A public thread counts as its channel.
    Channel("campaign channel", CommandKind::PLAYER) => channel {
        /// GM: true opens all that has happened here to the whole campaign
        shared: Option<bool>,
        /// GM: true keeps ordinary messages here, and in its threads, as posts
        record: Option<bool>,
    }
}

fn channel(ctx: &mut Context, Channel { shared, record }: Channel) -> Result {
    let place = ctx.campaign.effective_channel(ctx.caller.channel);
    if let Some(shared) = shared {
        ctx.viewer().need_trust("Sharing a channel")?;
        ctx.record(|it| it.share_channel(place, shared));
        ctx.answer(views::table::campaign::channel(
            Audience::Everyone,
            place,
            shared,
        ))?;
    }
    if let Some(is_on) = record {
        ctx.viewer().need_trust("Recording a channel")?;
        if is_on && !ctx.caller.reads_messages {
            refuse!(
                "I cannot read messages here. In a server, whoever hosts the bot can set `read_messages`. Until then, choose `Add to the story` in a message's Apps menu."
            );
        }
        if is_on && place != ctx.caller.channel {
            refuse!(
                "Recording covers a whole channel, and has to be announced there. Type this in {}.",
                card::channel(place)
            );
        }
        let since = is_on.then_some(ctx.caller.now);
        ctx.record(|it| it.record_channel(place, since));
        ctx.store_action = Some(StoreAction::Record(place, is_on));
        ctx.answer(views::table::campaign::recording(
            Audience::Everyone,
            place,
            is_on,
        ))?;
    } else if let (None, Some(it)) = (shared, ctx.campaign.channels.get(&place).cloned()) {
        ctx.answer(views::table::campaign::channel(
            ctx.audience(),
            place,
            it.shared,
        ))?;
        if it.recorded.is_some() {
            ctx.answer(views::table::campaign::recording(
                ctx.audience(),
                place,
                true,
            ))?;
        }
    }
    Ok(())
}

command! {
    /// Give someone a seat at the table, or remove them
    ///
    /// Someone with no seat can only make rolls that touch no sheet. Their characters are kept.
    Player("campaign player", CommandKind::GM) => player {
        /// Who
        user: UserId,
        /// Remove them instead
        remove: Option<bool>,
    }
}

fn player(ctx: &mut Context, Player { user, remove }: Player) -> Result {
    if remove == Some(true) {
        ctx.viewer().need_trust("Removing a player")?;
        if ctx.campaign.rights.gms.contains(&user) {
            refuse!(
                "{} is a GM. Remove them with `/campaign gm remove:true` first.",
                mention(user)
            );
        }
        ctx.record(|it| it.rights().remove(user));
    } else {
        ctx.record(|it| it.rights().approve(user));
    }
    ctx.answer(views::table::campaign::player_changed(
        &ctx.campaign.rights,
        user,
    ))
}
