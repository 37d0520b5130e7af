//! This module handles `/sheet`, which shows a character with controls for rolling and for curing
//! penalties.

use std::collections::BTreeSet;

use crate::{
    commands::{
        detective::{
            doctor::Doctor,
            meals::{Drink, Eat},
            rest::Sleep,
            stress::Relax,
        },
        roll::picker::{self, RollPicker},
    },
    handler::{declare::AppsMenu, prelude::*},
    rules::detective::penalty::Cure,
};

command! {
    /// Show a character's sheet
    ///
    /// An NPC's numbers are shown only to a GM, in private.
    Sheet("sheet", CommandKind::PLAYER.reads().anywhere()) => sheet {
        /// Whose (default: your own)
        who: Option<Name> => complete::characters,
    }
}

command! {
    /// Show the sheet of a user's character
    SheetOf("sheet-of", CommandKind::PLAYER.reads().unlisted().in_menu(AppsMenu::User("Sheet"))) => sheet_of {
        user: UserId,
    }
}

fn sheet_of(ctx: &mut Context, SheetOf { user }: SheetOf) -> Result {
    let Some(character) = ctx.campaign.active_character(user) else {
        refuse!(
            "{} has no character in this campaign. `/character list` shows who has.",
            mention(user)
        )
    };
    let who = Some(by_id(character.id));
    sheet(ctx, Sheet { who })
}

pub fn button(who: CharacterId) -> Button {
    Button::new(
        "Sheet",
        Sheet {
            who: Some(by_id(who)),
        },
    )
}

fn sheet(ctx: &mut Context, Sheet { who }: Sheet) -> Result {
    let viewer = ctx.viewer();
    let character = match who {
        Some(name) => viewer.find(&name)?,
        None => viewer
            .actor(&None)?
            .ok_or_else(|| Refusal::new(text!("You have no character here yet. Make one with `/character create name:Sam`, or name someone with `who`.")))?,
    };
    let known_to = |audience| ctx.campaign.as_known_to(ctx.campaign.listener(audience));
    let intimacy = |audience| {
        known_to(audience)
            .get(character.id)
            .map(|it| it.story.intimacy.clone())
            .ok()
    };
    let knows_more = intimacy(viewer.audience()) != intimacy(Audience::Everyone);
    let is_private = character.is_npc() || character.story.wounds.veiled.is_some() || knows_more;
    let audience = if is_private {
        viewer.audience()
    } else {
        Audience::Everyone
    };
    let known = known_to(audience);
    let mut reply = views::character::sheet::sheet(&known, known.get(character.id)?, audience);
    if audience.may_see(Secret::Sheet(character)) && !character.dead && !character.retired {
        let mut cured = BTreeSet::new();
        for row in &mut reply.card.rows {
            row.beside = row
                .cure
                .filter(|&cure| cured.insert(cure))
                .map(|cure| Button::new(cure.name(), remedy(cure, character.id)).like_typing());
        }
        picker::add_menus(ctx, Some(character), &RollPicker::default(), &mut reply);
        if let Some(skills) = reply
            .card
            .menus
            .first_mut()
            .filter(|_| ctx.campaign.settings.rules.plays(Game::Detective))
        {
            let roller = RollPicker {
                r#as: Some(character.id.into()),
                at: Some(ctx.campaign.settings.difficulty),
                ..RollPicker::default()
            };
            let hint = format!("The rest roll at {}", ctx.campaign.settings.difficulty);
            skills
                .entries
                .insert(0, Button::new("Pick Level and Number", roller).hint(hint));
        }
    }
    ctx.answer(reply)
}

/// Returns the command that applies a cure to the character.
fn remedy(cure: Cure, who: CharacterId) -> Invocation {
    let r#as = Some(Actor::from(who));
    match cure {
        Cure::Doctor => Doctor {
            r#as,
            ..Doctor::default()
        }
        .into(),
        Cure::Sleep => Sleep {
            r#as,
            ..Sleep::default()
        }
        .into(),
        Cure::Relax => Relax {
            r#as,
            ..Relax::default()
        }
        .into(),
        Cure::Eat => Eat {
            r#as,
            ..Eat::default()
        }
        .into(),
        Cure::Drink => Drink {
            r#as,
            ..Drink::default()
        }
        .into(),
    }
}
