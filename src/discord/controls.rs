//! This module converts buttons, menus, forms and autocomplete suggestions to Discord's formats,
//! within Discord's limits.

use serde_json::{Value, json};

use crate::{
    card::{Button, Form, FormField, Menu, Reply},
    handler::Suggestion,
    text::{capitalized, clip, utf16_len},
};

/// A card shows at most this many controls. Further buttons go in a menu.
const MOST_CONTROLS: usize = 10;
const MOST_BESIDE: usize = 6;
const BUTTONS_IN_A_ROW: usize = 5;
const INPUTS: usize = 5;
const LABEL: usize = 80;
const CHOICE: usize = 100;
const CHOICES: usize = 25;
const MODAL_TITLE: usize = 45;
const INPUT: usize = 4000;
/// Each text of a menu entry is cut to this many bytes, so that a menu of 25 entries still fits in
/// one message.
const ENTRY_BYTES: usize = 120;
/// This prefix marks the id of a form that was opened through a user install, where the bot itself
/// is not present.
pub const USER_INSTALL: &str = "@";

fn button(label: &str, id: &str, is_leading: bool) -> Value {
    json!({ "type": 2, "style": if is_leading { 1 } else { 2 }, "label": clip(label, LABEL), "custom_id": id })
}

/// Builds a button that sits beside a row of text. The label is cut to its first word, because the
/// row says the rest.
pub fn beside(it: &Button) -> Value {
    button(
        it.offer.label.split(' ').next().unwrap_or_default(),
        &it.id,
        false,
    )
}

fn menu<'a>(number: usize, prompt: &str, entries: impl IntoIterator<Item = &'a Button>) -> Value {
    let fitting = |text: &str| {
        let most = utf16_len(&text[..text.floor_char_boundary(ENTRY_BYTES)]);
        clip(text, most.min(CHOICE))
    };
    let entry = |it: &Button| {
        let mut entry = json!({ "label": fitting(&it.offer.label), "value": it.id });
        if let Some(hint) = &it.hint {
            entry["description"] = fitting(hint).into();
        }
        entry
    };
    let options = Value::from_iter(entries.into_iter().map(entry));
    json!({ "type": 3, "custom_id": format!("menu:{number}"), "placeholder": clip(prompt, CHOICE), "options": options })
}

/// Lays out a card's controls. Returns how many text rows keep their button beside them, and the
/// action rows that hold all the other controls.
pub fn rows(reply: &Reply, has_sections: bool) -> (usize, Vec<Value>) {
    let mut beside = Vec::from_iter(reply.card.shown().flat_map(|row| &row.beside));
    let room = MOST_CONTROLS.saturating_sub(reply.card.menus.len());
    let stay = if has_sections {
        beside.len().min(MOST_BESIDE).min(room.saturating_sub(3))
    } else {
        0
    };
    let mut buttons = Vec::from_iter(reply.card.buttons.iter().chain(beside.split_off(stay)));
    let leading = buttons.iter().position(|it| it.primary);
    let mut folded = Vec::new();
    if buttons.len() > room - stay {
        let kept = (room - stay).saturating_sub(1).max(1);
        if let Some(leading) = leading.filter(|&at| at >= kept) {
            buttons[kept - 1..=leading].rotate_right(1);
        }
        folded = buttons.split_off(kept);
    }
    let leading = buttons.iter().position(|it| it.primary);
    let buttons = Vec::from_iter(
        buttons
            .iter()
            .enumerate()
            .map(|(at, it)| button(&it.offer.label, &it.id, Some(at) == leading)),
    );
    let menus = reply
        .card
        .menus
        .iter()
        .enumerate()
        .map(|(number, it)| vec![menu(number, &it.prompt, &it.entries)]);
    let folded = folded
        .chunks(Menu::MOST_ENTRIES)
        .zip(reply.card.menus.len()..)
        .map(|(it, number)| vec![menu(number, "More…", it.iter().copied())]);
    let rows = menus
        .chain(buttons.chunks(BUTTONS_IN_A_ROW).map(<[Value]>::to_vec))
        .chain(folded);
    (
        stay,
        rows.map(|row| json!({ "type": 1, "components": row }))
            .collect(),
    )
}

/// Removes the spent controls from a message's JSON. Returns whether anything was removed.
pub fn remove_spent(parent: &mut Value, spent: &[String]) -> bool {
    let is_spent = |id: &Value| spent.iter().any(|spent| id == spent);
    let mut has_changed = false;
    for key in ["components", "options"] {
        let Some(children) = parent.get_mut(key).and_then(Value::as_array_mut) else {
            continue;
        };
        children.retain_mut(|child| {
            has_changed |= remove_spent(child, spent);
            let is_empty = ["components", "options"]
                .iter()
                .any(|&key| child[key] == json!([]));
            let goes = is_empty || is_spent(&child["custom_id"]) || is_spent(&child["value"]);
            has_changed |= goes;
            !goes
        });
    }
    // Discord requires a section to have an accessory, so a section that loses its button is
    // replaced by its text.
    if is_spent(&parent["accessory"]["custom_id"]) {
        *parent = parent["components"][0].take();
        has_changed = true;
    }
    has_changed
}

/// Builds the modal dialogue for a form. The inputs go in action rows, because serenity loses the
/// values of inputs inside label components.
pub fn modal(form: &Form, is_user_install: bool) -> Value {
    let input = |field: &FormField| {
        let input = json!({
            "type": 4, "custom_id": field.option, "style": if field.longest > 500 { 2 } else { 1 }, "label": capitalized(&field.option),
            "placeholder": clip(&field.hint, CHOICE), "required": field.required, "max_length": field.longest.min(INPUT),
            "value": field.value.as_ref().filter(|it| !it.is_empty()).map(|it| clip(it, INPUT)),
        });
        json!({ "type": 1, "components": [input] })
    };
    let id = format!(
        "{}{}",
        if is_user_install { USER_INSTALL } else { "" },
        form.submit.id
    );
    json!({ "custom_id": id, "title": clip(&form.title, MODAL_TITLE), "components": form.fields.iter().take(INPUTS).map(input).collect::<Vec<_>>() })
}

/// Keeps the suggestions that Discord can show. A value that is too long is left out, because a
/// shortened value would submit something else.
pub fn suggestions(suggestions: Vec<Suggestion>) -> impl Iterator<Item = Suggestion> {
    let fitting = suggestions
        .into_iter()
        .filter(|it| (1..=CHOICE).contains(&utf16_len(&it.value)));
    fitting.take(CHOICES)
}
