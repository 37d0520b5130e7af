//! This module defines the campaign's settings, and handles `/campaign set` and the menus that
//! change them.

use crate::{
    campaign::{rights::Join, settings::Settings},
    commands::detective::shop,
    handler::prelude::*,
    parse::value::whole_number,
    referee::Referee,
    rules::detective::{
        clock::Span,
        prices::{Item, Prices},
        skill::HIGHEST_LEVEL,
    },
    text::names,
};

pub struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    /// These values are suggested by autocomplete and offered as buttons.
    pub examples: &'static [&'static str],
    pub show: fn(&Campaign) -> String,
    set: fn(&mut Referee, &str) -> Result<()>,
}

fn store<T: Value>(slot: &mut T, typed: &str) -> Result<()> {
    T::read(typed).map(|value| *slot = value)
}

fn store_count(slot: &mut u32, typed: &str, least: i32, most: i32) -> Result<()> {
    whole_number(typed, least, most).map(|count| *slot = count.unsigned_abs())
}

fn store_timer(slot: &mut Option<Span>, typed: &str) -> Result<()> {
    let is_off = ["off", "none", "never", "no", "false"].contains(&typed.to_lowercase().as_str());
    *slot = (!is_off)
        .then(|| Span::read(typed))
        .transpose()?
        .filter(|&span| span > Span::NONE);
    Ok(())
}

fn on_or_off(on: bool) -> String {
    if on { "on" } else { "off" }.to_owned()
}

pub const SETTINGS: &[Setting] = &[
    Setting {
        name: "name",
        help: "What the campaign is called",
        examples: &[],
        show: |it| {
            it.settings
                .name
                .as_ref()
                .map_or("none".to_owned(), ToString::to_string)
        },
        set: |it, typed| Name::read(typed).map(|name| it.settings().name = Some(name)),
    },
    Setting {
        name: "rules",
        help: "Which game is played. Switching loses nothing",
        examples: &["both", "detective", "story"],
        show: |it| it.settings.rules.to_string(),
        set: |it, typed| store(&mut it.settings().rules, typed),
    },
    Setting {
        name: "difficulty",
        help: "The difficulty of a check that names none",
        examples: &["L4 N1", "L3 N1", "L4 N2"],
        show: |it| it.settings.difficulty.to_string(),
        set: |it, typed| store(&mut it.settings().difficulty, typed),
    },
    Setting {
        name: "penalties",
        help: "Whether a penalty comes off each face, or removes a die",
        examples: &["faces", "dice"],
        show: |it| it.settings.penalties.to_string(),
        set: |it, typed| store(&mut it.settings().penalties, typed),
    },
    Setting {
        name: "upkeep",
        help: "Whether characters eat and sleep by themselves as the clock moves, or only as their players log",
        examples: &["auto", "manual"],
        show: |it| it.settings.upkeep.to_string(),
        set: |it, typed| store(&mut it.settings().upkeep, typed),
    },
    Setting {
        name: "spend-own-ip",
        help: "Whether a character's own IP can Force the Issue",
        examples: &["off", "on"],
        show: |it| on_or_off(it.settings.spend_own_ip),
        set: |it, typed| store(&mut it.settings().spend_own_ip, typed),
    },
    Setting {
        name: "consent",
        help: "Whether a torture or a seduction waits for the player of its target",
        examples: &["off", "ask"],
        show: |it| it.settings.consent.to_string(),
        set: |it, typed| store(&mut it.settings().consent, typed),
    },
    Setting {
        name: "rulings",
        help: "Whether I answer searches, questions and accusations, or each one waits for a GM",
        examples: &["bot", "gm"],
        show: |it| it.settings.rulings.to_string(),
        set: |it, typed| store(&mut it.settings().rulings, typed),
    },
    Setting {
        name: "join",
        help: "Whether anyone may play, or only those given a seat with `/campaign player`",
        examples: &["open", "approval"],
        show: |it| it.rights.join.to_string(),
        set: |it, typed| Join::read(typed).map(|join| it.set_join(join)),
    },
    Setting {
        name: "strict",
        help: "When on: no entered faces, no Detective Dice from free rolls, one sleep a game day, and money only from a GM",
        examples: &["off", "on"],
        show: |it| on_or_off(it.settings.strict),
        set: |it, typed| store(&mut it.settings().strict, typed),
    },
    Setting {
        name: "nudge",
        help: "How long, in real time, before someone who is waited for is pinged once",
        examples: &["off", "12h", "1 day"],
        show: |it| {
            it.settings
                .nudge
                .map_or("off".to_owned(), views::detective::time::span)
        },
        set: |it, typed| store_timer(&mut it.settings().nudge, typed),
    },
    Setting {
        name: "deadline",
        help: "How long, in real time, before a turn passes, a decision stands or a called roll is rolled",
        examples: &["off", "24h", "3 days"],
        show: |it| {
            it.settings
                .deadline
                .map_or("off".to_owned(), views::detective::time::span)
        },
        set: |it, typed| store_timer(&mut it.settings().deadline, typed),
    },
    Setting {
        name: "skill-points",
        help: "A new character's skill points",
        examples: &["8", "12", "20"],
        show: |it| it.settings.skill_budget.points.to_string(),
        set: |it, typed| store_count(&mut it.settings().skill_budget.points, typed, 0, 500),
    },
    Setting {
        name: "skill-cap",
        help: "A new character's highest skill level",
        examples: &["3", "4", "5"],
        show: |it| it.settings.skill_budget.cap.to_string(),
        set: |it, typed| {
            store_count(
                &mut it.settings().skill_budget.cap,
                typed,
                1,
                HIGHEST_LEVEL as i32,
            )
        },
    },
    Setting {
        name: "starting-rank",
        help: "A new character's rank",
        examples: &["Patrol", "Traffic", "Arson", "Homicide", "Vice", "Agent"],
        show: |it| it.settings.starting_rank.to_string(),
        set: |it, typed| store(&mut it.settings().starting_rank, typed),
    },
    Setting {
        name: "blocks-per-mile",
        help: "How many blocks make a mile",
        examples: &["14"],
        show: |it| it.settings.motoring.blocks_per_mile.to_string(),
        set: |it, typed| store_count(&mut it.settings().motoring.blocks_per_mile, typed, 1, 999),
    },
    Setting {
        name: "tank-gallons",
        help: "How much a car's tank holds",
        examples: &["18"],
        show: |it| it.settings.motoring.tank_gallons.to_string(),
        set: |it, typed| store_count(&mut it.settings().motoring.tank_gallons, typed, 1, 999),
    },
    Setting {
        name: "miles-per-gallon",
        help: "How far a car goes on a gallon",
        examples: &["13"],
        show: |it| it.settings.motoring.miles_per_gallon.to_string(),
        set: |it, typed| store_count(&mut it.settings().motoring.miles_per_gallon, typed, 1, 999),
    },
    Setting {
        name: "ability-points",
        help: "The most that a character's eight abilities add up to",
        examples: &["24", "26", "28"],
        show: |it| it.settings.ability_budget.to_string(),
        set: |it, typed| store_count(&mut it.settings().ability_budget, typed, 8, 40),
    },
];

fn find(typed: &str) -> Result<&'static Setting> {
    let named: Vec<_> = SETTINGS
        .iter()
        .map(|setting| (setting.name, setting))
        .collect();
    names::pick(typed, &named, |name| name).map_err(|miss| {
        let names = named.iter().map(|it| it.0);
        Refusal::miss(
            typed,
            miss,
            "setting",
            &text!(
                "They are {}, and `price` with an item after it.",
                joined(names, ", ")
            ),
        )
    })
}

fn complete_setting(typing: &Typing) -> Vec<Suggestion> {
    let explained = |suggestion: Suggestion| {
        let help = find(&suggestion.value).map_or_else(
            |_| "What it costs".to_owned(),
            |setting| Wording(setting.help).to_line().plain(),
        );
        suggestion.hint(help)
    };
    let prices = Item::ALL.iter().map(|item| format!("price {item}"));
    typing
        .among(
            SETTINGS
                .iter()
                .map(|setting| setting.name.to_owned())
                .chain(prices),
        )
        .into_iter()
        .map(explained)
        .collect()
}

fn complete_value(typing: &Typing) -> Vec<Suggestion> {
    let setting = typing
        .invocation
        .args
        .get("setting")
        .and_then(|typed| find(typed).ok());
    typing.among(setting.map_or(&[][..], |setting| setting.examples))
}

command! {
    /// Change one of the campaign's settings, or a price
    ///
    /// `setting:price beer value:0.30` changes a price or adds an item, and `value:none` takes that back.
    Set("campaign set", CommandKind::GM) => set {
        /// Which setting
        setting: Name => complete_setting,
        /// Its new value
        value: Name => complete_value,
    }
}

/// Returns the item and the amount if the options set a price, or `None` for any other setting. The
/// item may follow `price` in `setting`, be the whole of `setting`, or come first in `value`.
fn price<'a>(
    prices: &Prices,
    setting: &'a str,
    value: &'a str,
) -> Result<Option<(&'a str, &'a str)>> {
    let after_price = setting
        .split_at_checked(5)
        .filter(|(word, _)| word.eq_ignore_ascii_case("price"));
    let is_ware = || {
        shop::find_exact(prices, setting).is_some() && SETTINGS.iter().all(|it| it.name != setting)
    };
    Ok(
        match after_price.map(|(_, item)| item.trim_start_matches([' ', '-', '.', ':'])) {
            Some("" | "s") if let Some(both) = value.rsplit_once([' ', '=']) => Some(both),
            Some("" | "s") => {
                refuse!("Name the item too, such as `setting:price beer value:0.30`.")
            }
            Some(item) => Some((item, value)),
            None => is_ware().then_some((setting, value)),
        },
    )
}

fn set(ctx: &mut Context, Set { setting, value }: Set) -> Result {
    let prices = &ctx.campaign.settings.prices;
    if let Some((item, amount)) = price(prices, setting.as_str(), value.as_str())? {
        let reply = ctx.record(|it| shop::set_price(&mut it.settings().prices, item, amount))?;
        return ctx.answer(reply);
    }
    let setting = find(setting.as_str())?;
    let trusted = ctx.viewer().need_trust("Closing the table");
    let was_open = ctx.campaign.rights.join == Join::Open;
    let timers = (ctx.campaign.settings.nudge, ctx.campaign.settings.deadline);
    let asked = ctx.campaign.settings.consent;
    ctx.record(|it| (setting.set)(it, value.as_str()))?;
    if setting.name == "rules" {
        super::campaign::need_enabled(ctx, ctx.campaign.settings.rules)?;
    }
    if (asked, ctx.campaign.settings.consent) == (Consent::Ask, Consent::Off) {
        ctx.viewer().need_trust("Turning consent off")?;
    }
    if was_open && ctx.campaign.rights.join == Join::Approval {
        trusted?;
    }
    let mut reply =
        views::table::campaign::set(setting.name, &(setting.show)(&ctx.campaign), setting.help);
    let Settings {
        nudge, deadline, ..
    } = ctx.campaign.settings;
    if let Some(cannot_post) = ctx
        .caller
        .cannot_post
        .filter(|_| timers != (nudge, deadline) && nudge.or(deadline).is_some())
    {
        reply.show(views::table::waiting::cannot_post(cannot_post));
    }
    ctx.answer(reply.button(all_settings()))
}

fn all_settings() -> Button {
    Button::new("All settings", super::campaign::Show {}).in_place()
}

pub fn add_menu(reply: &mut Reply) {
    let entry = |it: &Setting| {
        Button::new(
            it.name,
            Choose {
                setting: Name::clipped(it.name),
            },
        )
        .hint(Wording(it.help).to_line().plain())
        .in_place()
    };
    reply.menu("GM: change a setting…", SETTINGS.iter().map(entry));
}

command! {
    /// Offer a setting's usual values
    Choose("setting", CommandKind::GM.reads().unlisted()) => choose {
        setting: Name,
    }
}

fn choose(ctx: &mut Context, Choose { setting: name }: Choose) -> Result {
    let setting = find(name.as_str())?;
    let set = |value| Set {
        setting: name.clone(),
        value: Name::clipped(value),
    };
    let mut reply =
        views::table::campaign::setting(setting.name, &(setting.show)(&ctx.campaign), setting.help);
    reply.offer_all(
        setting
            .examples
            .iter()
            .map(|&value| Button::new(value, set(value)).in_place()),
    );
    ctx.answer(
        reply
            .button(super::form::button_in_place("Type it", set(""), &["value"]))
            .button(all_settings()),
    )
}
