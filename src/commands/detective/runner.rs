//! From a typed name to someone who may have no sheet: a quarry, a suspect, a hostage or a card player.

use crate::{
    commands::{deciding, prelude::*, viewer::look_up},
    rules::detective::chase::Runner,
    text::names::{self, Fit, Miss},
};

/// Someone with a sheet or without. A name in quotes is an ordinary person, whoever it resembles.
pub fn anyone(table: &mut Table, name: &Name) -> Result<Runner> {
    let unquoted = name.as_str().trim_matches(['"', '“', '”']);
    let begins = |it: &Character| {
        names::fit(&names::fold(name.as_str()), &names::fold(it.name.as_str())) != Some(Fit::Inside)
    };
    match look_up(name, table.campaign.cast().filter(|it| begins(it))).map(|it| it.id) {
        _ if unquoted != name.as_str()
            && let Ok(name) = Name::new(unquoted) =>
        {
            Ok(Runner::Ordinary(name))
        }
        Ok(who) => {
            deciding::settle_around(table, who)?;
            Ok(Runner::Character(who))
        }
        Err(Miss::Unknown) if name.as_str().starts_with('#') => Err(crate::campaign::Gone.into()),
        Err(Miss::Unknown) => {
            let words = format!(" {} ", names::fold(&name.as_str().replace('.', " ")));
            match table
                .campaign
                .cast()
                .find(|it| words.contains(&format!(" {} ", names::fold(it.name.as_str()))))
            {
                Some(it) => refuse!(
                    "Did you mean {}? Type just that name. For someone with no sheet, put theirs in quotes.",
                    it.name
                ),
                None => Ok(Runner::Ordinary(name.clone())),
            }
        }
        Err(miss) => refuse!(
            "{} For someone with no sheet, put the name in quotes.",
            Refusal::miss(name.as_str(), miss, "character", "").text
        ),
    }
}
