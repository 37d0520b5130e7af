//! This module shows a campaign's overview and settings, and confirms changes to its GMs, players
//! and channels.

use crate::{campaign::rights::Rights, card, fairness, rules::Rules, views::prelude::*};

pub fn title(campaign: &Campaign) -> String {
    campaign
        .settings
        .name
        .as_ref()
        .map_or_else(|| "This campaign".to_owned(), ToString::to_string)
}

pub fn games(rules: Rules) -> &'static str {
    match rules {
        Rules::Both => "both games",
        Rules::Detective => "the detective game",
        Rules::Story => "the story game",
    }
}

pub fn gms(campaign: &Campaign) -> Line {
    series(campaign.rights.gms.iter().copied().map(mention), "and")
}

pub fn overview(campaign: &Campaign) -> Reply {
    let mut reply = Reply::public()
        .headed(title(campaign))
        .line(format!("It plays {}.", games(campaign.settings.rules)));
    if campaign.rights.is_open_table() {
        reply.say(text!(
            "This campaign has no GM, so anyone may run it. `/campaign start` makes you the GM."
        ));
    } else {
        reply.say(text!("GM: {}", gms(campaign)));
    }
    let npcs = campaign.cast().filter(|it| it.is_npc()).count();
    let played = campaign.cast().count() - npcs;
    reply.line(format!(
        "{} and {}.",
        counted(played, "player's character", "players' characters"),
        counted(npcs, "NPC", "NPCs")
    ))
}

/// Adds a pointer to `/noir`, which goes on a campaign's first reply.
pub fn welcome(reply: &mut Reply) {
    reply.show_small(text!("New here? `/noir` has all that you can do."));
}

/// Adds the hash of the dice seed to the first public reply, or to a new message if that reply
/// might be edited later. Returns `false`, and adds nothing, if no reply is public.
pub fn add_seed_hash(replies: &mut Vec<Reply>, seed: &[u8]) -> bool {
    let (promise, Some(public)) = (
        seed_hash(seed),
        // A post has nothing beside it, so the hash waits for another reply unless the post rolled.
        replies.iter_mut().find(|it| {
            !it.is_private()
                && it
                    .route
                    .post
                    .as_ref()
                    .is_none_or(|it| !it.post.rolls.is_empty())
        }),
    ) else {
        return false;
    };
    let may_change = public.route.live_card.is_some()
        || public.route.post.is_some()
        || public.card.controls().any(|it| it.offer.in_place);
    if may_change {
        let mut apart = Reply::public();
        apart.card.footer.push(promise);
        apart.show_small(text!(
            "Anyone can check later that I did not pick the dice. `/fairness show` explains the code below."
        ));
        replies.push(apart);
    } else if !public.card.footer.contains(&promise) {
        public.card.footer.push(promise);
    }
    true
}

fn seed_hash(seed: &[u8]) -> String {
    format!("Dice seed SHA-256 {}", fairness::commitment(seed))
}

/// Shows the campaign in full. Each item of `settings` is a setting's name and its value.
pub fn show<'a>(
    campaign: &Campaign,
    settings: impl Iterator<Item = (&'a str, String)>,
    seed: &[u8],
) -> Reply {
    let mut reply = overview(campaign);
    let shared = series(campaign.shared_channels().map(card::channel), "and");
    reply.small(text!(
        "Shared with the whole campaign: {}.",
        if shared.is_empty() {
            text!("no channel")
        } else {
            shared
        }
    ));
    reply.section(
        "Settings",
        settings.map(|(name, value)| text!("{} **{}**", name, value)),
    );
    reply.card.footer.push(seed_hash(seed));
    reply
}

pub fn set(name: &str, value: &str, help: &'static str) -> Reply {
    Reply::public()
        .line(text!("**{}** is now **{}**.", name, value))
        .line(small(text!("{}.", Wording(help))))
}

pub fn asks_to_be_gm(user: UserId) -> Reply {
    Reply::public().line(text!(
        "{} asks to be the GM. Another player who has a character here has to agree.",
        mention(user)
    ))
}

pub fn started(campaign: &Campaign, gm: UserId) -> Reply {
    let mut reply = Reply::public().headed(title(campaign));
    reply.show(text!(
        "It plays {}, with {} as GM.",
        games(campaign.settings.rules),
        mention(gm)
    ));
    reply.journal("A GM takes the chair.");
    reply.show_small(text!(
        "`/noir` has the next step, for players and for the GM."
    ));
    reply.facts.points_to_noir = true;
    reply
}

/// Shows one setting's value and help text. The caller adds the values to pick from.
pub fn setting(name: &str, value: &str, help: &'static str) -> Reply {
    Reply::public()
        .headed(format!("{name}: {value}"))
        .line(text!("{}.", Wording(help)))
}

pub fn gm_changed(rights: &Rights, user: UserId) -> Reply {
    let now = if rights.gms.contains(&user) {
        "is now a GM, and can see the campaign's secrets."
    } else if rights.is_open_table() {
        "is no longer a GM. The table is open, so anyone may run it. Their cases are sealed, and stand still until there is a GM again."
    } else {
        "is no longer a GM."
    };
    Reply::public().line(text!("{} {}", mention(user), now))
}

pub fn channel(audience: Audience, channel: ChannelId, is_shared: bool) -> Reply {
    let channel = card::channel(channel);
    Reply::to(audience).line(if is_shared {
        text!("{} is **shared**. Anyone in the campaign can read what happened here, in recaps and the chronicle.", channel)
    } else {
        text!(
            "{} is **not shared**. I retell what happens here only to GMs, and to those who have used me here. A GM shares it with `/campaign channel shared:true`.",
            channel
        )
    })
}

pub fn player_changed(rights: &Rights, user: UserId) -> Reply {
    let now = if rights.admits(user) {
        "has a seat at the table."
    } else {
        "has left the table. Their characters are kept."
    };
    Reply::public().line(text!("{} {}", mention(user), now))
}

pub fn recording(audience: Audience, channel: ChannelId, is_on: bool) -> Reply {
    let channel = card::channel(channel);
    Reply::to(audience).line(if is_on {
text!("**Ordinary messages count** in {} and its threads. If you have a character or are a GM, I keep what you write there as posts, and follow your edits and deletions. Start a message with `((` or `//` and I will not keep it. `/privacy show` tells what I hold.", channel)
} else { text!("**Ordinary messages do not count** in {}, and I keep none that you write there from now on.", channel) })
}

pub fn switched(title: &Name) -> Reply {
    Reply::public().line(text!(
        "This channel and its threads now play **{}**. The campaign that was here is kept.",
        title
    ))
}

pub fn head_count(campaign: &Campaign) -> String {
    counted(campaign.characters.len(), "character", "characters")
}

pub fn confirm_deletion(audience: Audience, campaign: &Campaign) -> Reply {
    let title = title(campaign);
    let characters = head_count(campaign);
    Reply::to(audience).line(text!("**{}** goes for good, with its {} and its history. Not even `/undo` brings it back, so `/campaign export` first if in doubt.", title, characters))
}

pub fn deleted(campaign: &Campaign, by: UserId) -> Reply {
    Reply::public().line(text!(
        "**{}** has been deleted by {}.",
        title(campaign),
        mention(by)
    ))
}
