//! `/sheet`.

use crate::table::prelude::*;

command! {
    /// Show a character's sheet
    ///
    /// An NPC's numbers are shown only to a GM, in private.
    Sheet("sheet", Kind::PLAYER.reads().anywhere()) => sheet {
        /// Whose. Your own, unless told
        who: Option<Name> => complete::characters,
    }
}

pub fn button(who: CharacterId) -> Button {
    Button::new("Sheet", Sheet { who: Some(by_id(who)) })
}

fn sheet(table: &mut Table, Sheet { who }: Sheet) -> Result {
    let viewer = table.viewer();
    let character = match who {
        Some(name) => viewer.find(&name)?,
        None => viewer.actor(&None)?.ok_or_else(|| {
            Refusal::new("You have no character here yet. Make one with `/character create name:Sam`, or name someone with `who`.")
        })?,
    };
    let audience = if character.is_npc() || character.story.wounds.veiled.is_some() {
        viewer.audience()
    } else {
        Audience::Everyone
    };
    table.answer(views::sheet::sheet(table.campaign, character, audience))
}
