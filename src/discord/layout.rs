//! A reply as Discord messages. One that is too long for a message goes on in the next: nothing is cut.

use serde_json::{Value, json};

use super::registration::CommandIds;
use crate::{
    table::Suggestion,
    text::{capitalized, clip, joined, units, web_address},
    views::{Attachment, Button, Form, FormField, Menu, Reply, Tone, mention},
};

const CONTENT: usize = 2000;
const DESCRIPTION: usize = 4096;
const FIELDS: usize = 25;
const FIELD_NAME: usize = 256;
const FIELD_VALUE: usize = 1024;
const EMBED: usize = 6000;
/// Discord allows 2,048. This leaves the rest of the 6,000 for the text.
const FOOTER: usize = 500;
const ROWS: usize = 5;
const BUTTONS_IN_A_ROW: usize = 5;
const LABEL: usize = 80;
const CHOICE: usize = 100;
const CHOICES: usize = 25;
const PINGS: usize = 50;
const MODAL_TITLE: usize = 45;
const INPUT: usize = 4000;
const ALT_TEXT: usize = 1024;

pub const EPHEMERAL: u64 = 1 << 6;
const SUPPRESS_EMBEDS: u64 = 1 << 2;

/// Splits at line ends where it can, then at spaces, and never inside an escape.
fn pieces(text: &str, most: usize) -> Vec<String> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim());
    while units(rest) > most {
        let mut used = 0;
        let over = rest.char_indices().find(|(_, c)| {
            used += c.len_utf16();
            used > most
        });
        let head = &rest[..over.map_or(rest.len(), |(at, _)| at)];
        let dangling = (head.len() - head.trim_end_matches('\\').len()) % 2;
        let end = head.rfind('\n').or(head.rfind(' ')).filter(|&at| at > 0).unwrap_or(head.len() - dangling);
        pieces.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    if !rest.is_empty() {
        pieces.push(rest.to_owned());
    }
    pieces
}

fn embeds(reply: &Reply, commands: &CommandIds) -> Vec<Value> {
    let colour = match reply.tone {
        Tone::Plain => 0x4a_4f57,
        Tone::Good => 0x4f_9d69,
        Tone::Mixed => 0xd9_a441,
        Tone::Bad | Tone::Refusal => 0xb2_3a48,
    };
    let mut parts: Vec<(String, Vec<Value>, usize)> = pieces(&commands.link(&reply.markdown()), DESCRIPTION)
        .into_iter()
        .map(|text| (text.clone(), Vec::new(), units(&text)))
        .collect();
    for (heading, text) in &reply.fields {
        for piece in pieces(&commands.link(text), FIELD_VALUE) {
            let name = clip(heading, FIELD_NAME);
            let size = units(&name) + units(&piece);
            let field = json!({ "name": name, "value": piece });
            match parts.last_mut() {
                Some((_, fields, used)) if fields.len() < FIELDS && *used + size + FOOTER <= EMBED => {
                    fields.push(field);
                    *used += size;
                }
                _ => parts.push((String::new(), vec![field], size)),
            }
        }
    }
    let embed = |(text, fields, _): (String, Vec<Value>, usize)| json!({ "color": colour, "description": Some(text).filter(|text| !text.is_empty()), "fields": fields });
    let mut embeds: Vec<Value> = parts.into_iter().map(embed).collect();
    if let (Some(first), Some(portrait)) =
        (embeds.first_mut(), reply.portrait.as_deref().and_then(web_address))
    {
        first["thumbnail"] = json!({ "url": portrait });
    }
    if let Some(last) = embeds.last_mut().filter(|_| !reply.footer.is_empty()) {
        last["footer"] = json!({ "text": clip(&reply.footer.join(" · "), FOOTER) });
    }
    embeds
}

fn button(button: &Button) -> Value {
    json!({ "type": 2, "style": if button.leading { 1 } else { 2 }, "label": clip(&button.offer.label, LABEL), "custom_id": button.id })
}

fn menu((number, menu): (usize, &Menu)) -> Vec<Value> {
    let entry = |it: &Button| json!({ "label": clip(&it.offer.label, CHOICE), "value": it.id, "description": it.hint.as_ref().map(|hint| clip(hint, CHOICE)) });
    let options: Vec<Value> = menu.entries.iter().map(entry).collect();
    vec![
        json!({ "type": 3, "custom_id": format!("menu:{number}"), "placeholder": clip(&menu.prompt, CHOICE), "options": options }),
    ]
}

/// Inputs go in action rows, since serenity loses the values of those inside labels.
pub fn modal(form: &Form) -> Value {
    let input = |field: &FormField| {
        let input = json!({
            "type": 4, "custom_id": field.option, "style": if field.longest > 500 { 2 } else { 1 }, "label": capitalized(&field.option),
            "placeholder": clip(&field.hint, CHOICE), "required": field.required, "max_length": field.longest.min(INPUT),
            "value": field.value.as_ref().filter(|it| !it.is_empty()).map(|it| clip(it, INPUT)),
        });
        json!({ "type": 1, "components": [input] })
    };
    json!({ "custom_id": form.submit.id, "title": clip(&form.title, MODAL_TITLE), "components": form.fields.iter().take(ROWS).map(input).collect::<Vec<_>>() })
}

/// The files go with the first message.
pub fn messages(reply: &Reply, commands: &CommandIds) -> Vec<Value> {
    let mut messages: Vec<Value> = if reply.tone == Tone::Refusal {
        pieces(&commands.link(&reply.markdown()), CONTENT)
            .into_iter()
            .map(|text| json!({ "content": text, "flags": SUPPRESS_EMBEDS }))
            .collect()
    } else {
        embeds(reply, commands).into_iter().map(|embed| json!({ "embeds": [embed] })).collect()
    };
    let buttons = reply.buttons.chunks(BUTTONS_IN_A_ROW).map(|row| row.iter().map(button).collect());
    let rows: Vec<Value> = reply
        .menus
        .iter()
        .enumerate()
        .map(menu)
        .chain(buttons)
        .map(|row: Vec<Value>| json!({ "type": 1, "components": row }))
        .collect();
    for (at, rows) in rows.chunks(ROWS).enumerate() {
        match messages.last_mut() {
            Some(last) if at == 0 => last["components"] = rows.into(),
            _ => messages.push(json!({ "components": rows })),
        }
    }
    for message in &mut messages {
        // Left out, this would let any text ping.
        message["allowed_mentions"] = json!({ "parse": [] });
        message["flags"] =
            (message["flags"].as_u64().unwrap_or(0) | if reply.is_private() { EPHEMERAL } else { 0 }).into();
    }
    if let Some(first) = messages.first_mut().filter(|_| !reply.files.is_empty()) {
        let listed = |(id, file): (usize, &Attachment)| json!({ "id": id, "filename": file.name, "description": file.alt_text.as_ref().map(|it| clip(it, ALT_TEXT)) });
        first["attachments"] = reply.files.iter().enumerate().map(listed).collect();
    }
    let pings = &reply.pings[..reply.pings.len().min(PINGS)];
    if let Some(first) = messages.first_mut().filter(|_| !pings.is_empty() && !reply.is_private()) {
        first["content"] = joined(pings.iter().copied().map(mention), " ").into();
        first["allowed_mentions"]["users"] = pings.iter().map(ToString::to_string).collect();
    }
    messages
}

/// A value that is too long is left out, since picking a cut one would submit something else.
pub fn suggestions(suggestions: Vec<Suggestion>) -> impl Iterator<Item = Suggestion> {
    let fitting = suggestions.into_iter().filter(|it| (1..=CHOICE).contains(&units(&it.value)));
    fitting.take(CHOICES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{campaign::invocation::Invocation, ids::UserId};

    fn messages(reply: &Reply) -> Vec<Value> {
        super::messages(reply, &CommandIds::default())
    }

    #[test]
    fn a_description_at_the_limit_is_one_message_and_one_past_it_is_two() {
        let of = |length| {
            messages(&Reply::public().line("🎲".repeat(DESCRIPTION / 2 - 1) + &"a".repeat(length))).len()
        };
        assert_eq!([of(2), of(3)], [1, 2]);
    }

    #[test]
    fn nothing_is_lost_in_splitting_and_no_escape_is_broken() {
        let text = format!("a{}", "\\*".repeat(3000));
        let split = pieces(&text, FIELD_VALUE);
        assert_eq!(split.concat(), text);
        assert!(split.iter().all(|piece| units(piece) <= FIELD_VALUE && !piece.ends_with('\\')));
    }

    #[test]
    fn a_huge_reply_stays_within_every_limit() {
        let mut reply = Reply::public().line("word ".repeat(2000));
        (0..40).for_each(|at| reply.field("heading", "é".repeat(at * 40 + 1)));
        reply.footer.push("f".repeat(3000));
        reply.buttons = vec![Button::new("b".repeat(200), Invocation::default()); 26];
        let messages = messages(&reply);
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let size = |value: &Value| units(value.as_str().unwrap_or_default());
        for embed in messages.iter().map(|message| &message["embeds"][0]) {
            let fields: usize =
                list(&embed["fields"]).iter().map(|it| size(&it["name"]) + size(&it["value"])).sum();
            assert!(size(&embed["description"]) + size(&embed["footer"]["text"]) + fields <= EMBED);
            assert!(list(&embed["fields"]).len() <= FIELDS);
        }
        let rows: Vec<usize> = messages
            .iter()
            .map(|message| list(&message["components"]).len())
            .filter(|&rows| rows > 0)
            .collect();
        assert_eq!(rows, [5, 1]);
    }

    #[test]
    fn only_those_who_are_called_are_pinged() {
        let mut reply = Reply::public().line("@everyone <@2>");
        reply.ping(Some(UserId(1)));
        assert_eq!(messages(&reply)[0]["allowed_mentions"], json!({ "parse": [], "users": ["1"] }));
    }
}
