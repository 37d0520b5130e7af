//! `/ability`: what Noir Points buy.

use std::fmt;

use crate::{
    campaign::Campaign,
    commands::{
        complete::{Suggestion, Typing},
        paging,
        prelude::*,
    },
    rules::detective::{
        knack::{Knack, LEVEL_NEEDED, OwnKnack},
        skill::Skill,
    },
    text::{Text, names},
};

const MOST_OWN: usize = 100;

/// An ability on the list. The game's own are described in the same shape as a GM's.
#[derive(Clone)]
struct Entry {
    /// Nothing, for a GM's.
    knack: Option<Knack>,
    about: OwnKnack,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.about.name == other.about.name
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.about.name.fmt(f)
    }
}

/// The game's own, then the GM's.
fn catalog(campaign: &Campaign) -> Vec<Entry> {
    let described = |knack: Knack| OwnKnack {
        name: Name::clipped(knack.name()),
        skill: knack.skill(),
        level: LEVEL_NEEDED,
        text: Some(Text::clipped(views::knack::text(knack))),
        bonus: 0,
    };
    let own = campaign.settings.own_knacks.iter().map(|own| Entry { knack: None, about: own.clone() });
    Knack::ALL.iter().map(|&knack| Entry { knack: Some(knack), about: described(knack) }).chain(own).collect()
}

/// The game's own answer to their skill's name too.
fn find(campaign: &Campaign, typed: &Name) -> Result<Entry> {
    let all = catalog(campaign);
    let by_name = all.iter().map(|it| (it.about.name.as_str(), it));
    let by_skill = all.iter().filter_map(|it| Some((it.knack?.skill().name(), it)));
    names::find(typed.as_str(), by_name.chain(by_skill))
        .cloned()
        .map_err(|miss| Refusal::miss(typed.as_str(), miss, "ability", "`/ability list` shows them."))
}

fn knows(character: &Character, Entry { knack, about }: &Entry) -> bool {
    let knacks = &character.detective.knacks;
    knack.map_or_else(|| knacks.own.iter().any(|own| own.name == about.name), |knack| knacks.has(knack))
}

fn describe(it: &OwnKnack) -> String {
    let bonus = (it.bonus != 0).then(|| format!("{:+} to {} rolls.", it.bonus, it.skill));
    format!(
        "**{}** (needs {} at {}): {}",
        it.name,
        it.skill,
        it.level,
        joined(it.text.iter().map(ToString::to_string).chain(bonus), " ")
    )
}

fn complete_knack(typing: &Typing) -> Vec<Suggestion> {
    typing.among(catalog(typing.viewer.campaign).iter().map(|it| it.about.name.as_str()))
}

command! {
    /// List the abilities that Noir Points buy
    List("ability list", Kind::PLAYER.detective().reads()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, List { page }: List) -> Result {
    let (mut reply, own) = (table.private(), table.viewer().own_character(&None)?);
    let row = |entry: &Entry| {
        format!(
            "{}{}",
            describe(&entry.about),
            if own.is_some_and(|it| knows(it, entry)) { " **Learnt.**" } else { "" }
        )
    };
    paging::show(&mut reply, catalog(table.campaign).iter().map(row).collect(), &page, |page| List { page });
    Ok(reply)
}

command! {
    /// Spend a Noir Point on an ability, between cases
    ///
    /// A GM gives one to a Boss with `as`, at no cost.
    Learn("ability learn", Kind::PLAYER.detective()) => learn {
        /// Which
        name: Name => complete_knack,
        r#as: Option<Actor>,
    }
}

fn learn(table: &mut Table, Learn { name, r#as }: Learn) -> Result {
    let (who, entry) = (table.actor(&r#as)?, find(table.campaign, &name)?);
    let (character, it) = (table.get(who)?, &entry.about);
    let (name, sheet) = (&character.name, &character.detective);
    if character.is_npc() {
        table.reader(&r#as)?;
    } else if sheet.level(it.skill) < it.level {
        refuse!(
            "{} needs {} at {}, and {name} has it at {}. `/character train` raises it.",
            it.name,
            it.skill,
            it.level,
            sheet.level(it.skill)
        );
    } else if sheet.career.noir_points == 0 {
        refuse!("{name} has no Noir Point. Every fifth solved case earns one.");
    } else if let Some(case) = table.campaign.case_of(character) {
        refuse!(
            "Noir Points are spent between cases, and {} is open. Try again once it is closed.",
            case.title
        );
    }
    if knows(character, &entry) {
        refuse!("{name} has {} already. `/ability list` shows the others.", it.name);
    }
    let reply = table.reply_about(who).line(format!("**{name}** learns {}", describe(it)));
    let character = table.get_mut(who)?;
    character.detective.career.noir_points -= u32::from(!character.is_npc());
    match entry.knack {
        Some(knack) => drop(character.detective.knacks.known.insert(knack)),
        None => character.detective.knacks.own.push(entry.about),
    }
    Ok(reply.line(format!("Noir Points {}", character.detective.career.noir_points)))
}

command! {
    /// Tell the table that you use an ability, such as Hot Wire
    ///
    /// Those that touch dice need no command: I apply them, or offer a button.
    Use("ability use", Kind::PLAYER.detective()) => use_it {
        /// Which
        name: Name => complete_knack,
        r#as: Option<Actor>,
    }
}

fn use_it(table: &mut Table, Use { name, r#as }: Use) -> Result {
    let (who, entry) = (table.awake_actor(&r#as)?, find(table.campaign, &name)?);
    let character = table.reader(&r#as)?;
    if !knows(character, &entry) {
        refuse!(
            "{} has not learnt {}. `/ability learn` buys it with a Noir Point.",
            character.name,
            entry.about.name
        );
    }
    Ok(Reply::public().line(format!("**{}** uses {}", table.name(who), describe(&entry.about))))
}

command! {
    /// Add an ability of your own to the list
    Add("ability add", Kind::GM.detective()) => add {
        /// What to call it
        name: Name,
        /// The skill that it needs
        skill: Skill,
        /// What it does
        text: Option<Line>,
        /// The level that it needs. 5, unless told
        level: Option<Count<1, 30>>,
        /// A bonus that I add to every roll of the skill
        bonus: Option<Count<-3, 3>>,
    }
}

fn add(table: &mut Table, Add { name, skill, text, level, bonus }: Add) -> Result {
    let same = |other: &str| names::fold(other) == names::fold(name.as_str());
    let own = &mut table.campaign.settings.own_knacks;
    own.retain(|it| !same(it.name.as_str()));
    if Knack::ALL.iter().any(|knack| same(knack.name())) || own.len() >= MOST_OWN {
        refuse!(
            "That name is one of the game's own, or the list has its {MOST_OWN}. Pick another, or name one of yours to replace it."
        );
    }
    let knack = OwnKnack {
        name,
        skill,
        level: level.map_or(LEVEL_NEEDED, Count::get),
        text,
        bonus: bonus.map_or(0, |it| it.0),
    };
    let reply = Reply::public().line(format!("A new ability: {}", describe(&knack)));
    own.push(knack);
    Ok(reply)
}
