//! This module lays out a card as Discord messages, normally in the Components V2 format. A card
//! that is too long for one message continues in the next, so nothing is cut.
//!
//! A ping in a Components V2 message produces an empty notification. A card that pings is therefore
//! sent as an ordinary message with an embed.

use serde_json::{Value, json};

use super::{controls, emoji::DiceEmoji, registration::CommandIds};
use crate::{
    campaign::history::Markdown,
    card::{
        Attachment, Block, BlockKind, Blocks, Reply, Span, Tone, brief, markdown, mention, quote,
    },
    text::{clip, joined, utf16_len, web_address},
};

pub const CONTENT: usize = 2000;
pub const DESCRIPTION: usize = 4096;
const ROWS: usize = 5;
const TEXT: usize = 4000;
/// Discord allows about 10,170 bytes across all the strings of a message, and counts extra bytes
/// for each component.
const BYTES: usize = 10_000;
const BYTES_A_COMPONENT: usize = 12;
/// One text component may take this many bytes, which leaves room for a picture's address beside
/// it.
const TEXT_BYTES: usize = 7500;
/// Clients stop drawing a text after about 200 nodes of Markdown.
const NODES: usize = 160;
const COMPONENTS: usize = 40;
const GALLERY: usize = 10;
pub const PINGS: usize = 50;
const ALT_TEXT: usize = 1024;

pub const EPHEMERAL: u64 = 1 << 6;
const SUPPRESS_EMBEDS: u64 = 1 << 2;
pub const COMPONENTS_V2: u64 = 1 << 15;

/// The layout holds the ids that Discord gave to this application's commands and dice emoji, which
/// the Markdown refers to.
#[derive(Default)]
pub struct Layout {
    pub commands: CommandIds,
    pub dice: DiceEmoji,
}

/// Splits text into pieces of at most `most` UTF-16 units. It splits between paragraphs where
/// it can, then at line ends, then at spaces, and never inside an escape.
pub fn split_text(text: &str, most: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut rest = text.trim();
    while utf16_len(rest) > most {
        let mut used = 0;
        let over = rest.char_indices().find(|(_, c)| {
            used += c.len_utf16();
            used > most
        });
        let head = &rest[..over.map_or(rest.len(), |(at, _)| at)];
        let dangling = (head.len() - head.trim_end_matches('\\').len()) % 2;
        let end = head
            .rfind("\n\n")
            .or(head.rfind('\n'))
            .or(head.rfind(' '))
            .filter(|&at| at > 0)
            .unwrap_or(head.len() - dangling);
        pieces.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    if !rest.is_empty() {
        pieces.push(rest.to_owned());
    }
    pieces
}

/// Puts a non-breaking space before the number in each item of a list separated by `·`, so that
/// `Locate 3` stays on one line.
fn no_wrap_numbers(line: &str) -> String {
    let tie = |item: &str| match item.rsplit_once(' ') {
        Some((word, number))
            if word != "-#"
                && number
                    .trim_start_matches(['$', '-'])
                    .starts_with(|c: char| c.is_ascii_digit()) =>
        {
            format!("{word}\u{a0}{number}")
        }
        _ => item.to_owned(),
    };
    if line.contains(" · ") {
        joined(line.split(" · ").map(tie), " · ")
    } else {
        line.to_owned()
    }
}

fn colour(tone: Tone) -> u32 {
    match tone {
        Tone::Plain => 0x6b_7078,
        Tone::Best => 0x2e_e88a,
        Tone::Good => 0x4f_9d69,
        Tone::Mixed => 0xd9_a441,
        Tone::Bad | Tone::Refusal => 0xb2_3a48,
        Tone::Worst => 0xff_2a2a,
    }
}

fn handouts(reply: &Reply) -> impl Iterator<Item = String> {
    reply
        .card
        .handouts
        .iter()
        .filter_map(|link| web_address(link))
        .take(GALLERY)
}

pub fn has_flag(message: &Value, flag: u64) -> bool {
    message["flags"]
        .as_u64()
        .is_some_and(|flags| flags & flag != 0)
}

pub fn text(content: &str) -> Value {
    json!({ "type": 10, "content": content })
}

fn media(file: &Attachment) -> Value {
    json!({ "url": format!("attachment://{}", file.name) })
}

/// Returns the bytes of every string in a value, plus Discord's overhead for each object.
fn bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(bytes).sum(),
        Value::Object(fields) => fields.values().map(bytes).sum::<usize>() + BYTES_A_COMPONENT,
        _ => 0,
    }
}

/// Returns what a component and its children count towards Discord's three limits: components,
/// UTF-16 units of text, and bytes.
fn weight(component: &Value) -> [usize; 3] {
    let own = [
        1,
        utf16_len(component["content"].as_str().unwrap_or_default()),
        bytes(component),
    ];
    let children = component["components"]
        .as_array()
        .into_iter()
        .flatten()
        .chain(component.get("accessory"));
    children
        .map(weight)
        .fold(own, |[count, units, bytes], [more, more_units, _]| {
            [count + more, units + more_units, bytes]
        })
}

/// Estimates how many nodes a client parses the Markdown into. Each mark is a node, and so is the
/// text after it.
fn nodes(markdown: &str) -> usize {
    let runs = markdown.as_bytes().chunk_by(PartialEq::eq);
    let of_run = |run: &[u8]| match run.first() {
        Some(b'*' | b'_' | b'~' | b'|' | b'`') => 1,
        Some(b'<' | b'\\' | b'\n') => 2,
        _ => 0,
    };
    runs.map(of_run).sum()
}

/// Splits Markdown into pieces with few enough nodes for a client to draw them in full. A pair of
/// marks is never split.
fn split_by_nodes(markdown: &str) -> Vec<String> {
    if nodes(markdown) <= NODES {
        return vec![markdown.to_owned()];
    }
    let mut pieces = Vec::new();
    let mut piece = String::new();
    let mut used = 0;
    let mut open = [false; 4];
    for line in markdown.split_inclusive('\n') {
        // A line is kept whole, unless it has too many nodes by itself.
        let words = if nodes(line) > NODES {
            Vec::from_iter(line.split_inclusive(' '))
        } else {
            vec![line]
        };
        for word in words {
            if used + nodes(word) > NODES && !open.contains(&true) {
                pieces.push(std::mem::take(&mut piece));
                used = 0;
            }
            for (is_open, mark) in open.iter_mut().zip(["*", "|", "~", "`"]) {
                let unescaped = word.replace("\\\\", "").replace(&format!("\\{mark}"), "");
                *is_open ^= unescaped
                    .replace(&mark.repeat(2), mark)
                    .matches(mark)
                    .count()
                    % 2
                    == 1;
            }
            used += nodes(word);
            piece += word;
        }
    }
    pieces.push(piece);
    pieces
}

impl Layout {
    pub fn markdown(&self, blocks: &[Block]) -> String {
        let custom = |span: &Span| match span {
            Span::Code(code) => self.commands.link(code),
            Span::Dice(dice) => Some(self.dice.show(dice)),
            _ => None,
        };
        // An ordinary message has no dividers, so one becomes an empty line.
        let write = |block: &Block| match block.kind {
            BlockKind::Divider => String::new(),
            BlockKind::Quote => markdown::block(block, &custom),
            _ => joined(
                markdown::block(block, &custom).lines().map(no_wrap_numbers),
                "\n",
            ),
        };
        joined(blocks.iter().map(write), "\n")
    }

    /// Returns the JSON bodies of the messages that show a reply. The files belong to the last
    /// message.
    pub fn messages(&self, reply: &Reply) -> Vec<Value> {
        let pings = &reply.route.pings[..if reply.is_private() {
            0
        } else {
            reply.route.pings.len().min(PINGS)
        }];
        let mut messages = match reply.card.tone {
            Tone::Refusal => self.ordinary(
                reply,
                CONTENT,
                |text| json!({ "content": text, "flags": SUPPRESS_EMBEDS }),
            ),
            _ if pings.is_empty() => self.cards(reply),
            _ => Vec::new(),
        };
        if messages.is_empty() {
            let embed = |text| json!({ "embeds": [{ "color": colour(reply.card.tone), "description": text }] });
            messages = self.ordinary(reply, DESCRIPTION, embed);
            if let Some(embeds) = messages
                .iter_mut()
                .rev()
                .find_map(|it| it.get_mut("embeds")?.as_array_mut())
            {
                if let Some((first, url)) = embeds
                    .first_mut()
                    .zip(reply.card.portrait.as_deref().and_then(web_address))
                {
                    first["thumbnail"] = json!({ "url": url });
                }
                // A message holds ten embeds, and the text has taken one.
                embeds.extend(
                    handouts(reply)
                        .take(GALLERY - 1)
                        .map(|url| json!({ "image": { "url": url } })),
                );
            }
        }
        for message in &mut messages {
            // Without this field, a mention in any text would ping.
            message["allowed_mentions"] = json!({ "parse": [] });
            message["flags"] = (message["flags"].as_u64().unwrap_or(0)
                | if reply.is_private() { EPHEMERAL } else { 0 })
            .into();
        }
        if let Some(last) = messages.last_mut().filter(|_| !reply.card.files.is_empty()) {
            let listed = |(id, file): (usize, &Attachment)| json!({ "id": id, "filename": file.name, "description": file.alt_text.as_ref().map(|it| clip(it, ALT_TEXT)) });
            last["attachments"] = reply.card.files.iter().enumerate().map(listed).collect();
        }
        if let Some(first) = messages.first_mut().filter(|_| !pings.is_empty()) {
            let wanted = reply
                .route
                .wanted
                .iter()
                .map(|wanted| brief::cut(wanted, 400));
            first["content"] = Markdown::of(joined(
                pings.iter().copied().map(mention).chain(wanted),
                " ",
            ))
            .0
            .into();
            first["allowed_mentions"]["users"] = pings.iter().map(ToString::to_string).collect();
        }
        messages
    }

    /// Lays out a reply without Components V2. `wrap` makes a message from each piece of text,
    /// which has at most `most` UTF-16 units.
    fn ordinary(&self, reply: &Reply, most: usize, wrap: impl Fn(String) -> Value) -> Vec<Value> {
        let markdown = self.markdown(&reply.card.blocks().0);
        let mut messages = Vec::from_iter(split_text(&markdown, most).into_iter().map(wrap));
        for (at, rows) in controls::rows(reply, false).1.chunks(ROWS).enumerate() {
            match messages.last_mut() {
                Some(last) if at == 0 => last["components"] = rows.into(),
                _ => messages.push(json!({ "components": rows })),
            }
        }
        messages
    }

    /// Lays out a reply in Components V2, with one container in each message.
    fn cards(&self, reply: &Reply) -> Vec<Value> {
        let mut cards = Vec::<Vec<Value>>::new();
        let mut used = [0; 3];
        let files = Vec::from_iter(reply.card.files.iter().map(|file| match &file.alt_text {
            Some(alt) => {
                json!({ "type": 12, "items": [{ "media": media(file), "description": clip(alt, ALT_TEXT) }] })
            }
            None => json!({ "type": 13, "file": media(file) }),
        }));
        // The container is a component too.
        let room = [
            COMPONENTS - 1 - files.len(),
            TEXT,
            BYTES.saturating_sub(files.iter().map(bytes).sum()),
        ];
        for part in self.parts(reply) {
            let size = weight(&part);
            let fits = (0..3).all(|at| used[at] + size[at] <= room[at]);
            match cards.last_mut().filter(|_| fits) {
                Some(card) => card.push(part),
                None => {
                    used = [0; 3];
                    cards.push(vec![part]);
                }
            }
            used = [0, 1, 2].map(|at| used[at] + size[at]);
        }
        if let Some(last) = cards.last_mut() {
            let at = last
                .iter()
                .position(|part| part["type"] == 1)
                .unwrap_or(last.len());
            last.splice(at..at, files);
        }
        let container = |parts: Vec<Value>| {
            let mut message = json!({ "flags": COMPONENTS_V2, "components": [{ "type": 17, "accent_color": colour(reply.card.tone) }] });
            message["components"][0]["components"] = parts.into();
            message
        };
        cards.into_iter().map(container).collect()
    }

    /// Returns the components that go in the container, except for attached files.
    fn parts(&self, reply: &Reply) -> Vec<Value> {
        let (mut sections, rows) = controls::rows(reply, true);
        let mut parts = Vec::new();
        let mut lines = Blocks::from_iter(reply.card.quote.iter().map(quote)).0;
        let mut portrait = reply
            .card
            .portrait
            .as_deref()
            .and_then(web_address)
            .map(|url| json!({ "type": 11, "media": { "url": url } }));
        let mut flush =
            |lines: &mut Vec<Block>, parts: &mut Vec<Value>, mut beside: Option<Value>| {
                let markdown = self.markdown(&std::mem::take(lines));
                let most = if markdown.len() > TEXT_BYTES {
                    TEXT_BYTES / 3
                } else {
                    TEXT
                };
                for piece in split_by_nodes(&markdown)
                    .iter()
                    .flat_map(|it| split_text(it, most))
                {
                    parts.push(match beside.take().or_else(|| portrait.take()) {
                    Some(accessory) => {
                        json!({ "type": 9, "components": [text(&piece)], "accessory": accessory })
                    }
                    None => text(&piece),
                });
                }
            };
        for row in reply.card.shown() {
            if let Some(button) = row.beside.as_ref().filter(|_| sections > 0) {
                sections -= 1;
                flush(&mut lines, &mut parts, None);
                flush(
                    &mut row.blocks.0.clone(),
                    &mut parts,
                    Some(controls::beside(button)),
                );
                continue;
            }
            for block in &row.blocks.0 {
                if block.kind == BlockKind::Divider {
                    flush(&mut lines, &mut parts, None);
                    parts.extend(
                        parts
                            .last()
                            .filter(|last| last["type"] != 14)
                            .map(|_| json!({ "type": 14 })),
                    );
                } else {
                    lines.push(block.clone());
                }
            }
        }
        lines.extend(reply.card.footer_line().unwrap_or_default().0);
        flush(&mut lines, &mut parts, None);
        let handouts =
            Vec::from_iter(handouts(reply).map(|url| json!({ "media": { "url": url } })));
        let together = if handouts.iter().map(bytes).sum::<usize>() > TEXT_BYTES {
            1
        } else {
            GALLERY
        };
        parts.extend(
            handouts
                .chunks(together)
                .map(|items| json!({ "type": 12, "items": items })),
        );
        parts.extend(rows);
        parts
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{campaign::invocation::Invocation, card::Button, ids::UserId};

    fn controls_in(component: &Value) -> Vec<&Value> {
        let children = component["components"]
            .as_array()
            .into_iter()
            .flatten()
            .chain(component.get("accessory"));
        children
            .flat_map(controls_in)
            .chain(component.get("custom_id").map(|_| component))
            .collect()
    }

    #[test]
    fn a_text_at_the_limit_is_one_message_and_one_past_it_is_two() {
        let of = |text: String| {
            Layout::default()
                .messages(&Reply::public().line(text))
                .len()
        };
        assert_eq!(
            [
                of("a".repeat(4000)),
                of("a".repeat(4001)),
                of("語".repeat(3400))
            ],
            [1, 2, 2]
        );
    }

    #[test]
    fn nothing_is_lost_in_splitting_and_no_escape_is_broken() {
        let text = format!("a{}", "\\*".repeat(3000));
        let split = split_text(&text, 1024);
        assert_eq!(split.concat(), text);
        assert!(
            split
                .iter()
                .all(|piece| utf16_len(piece) <= 1024 && !piece.ends_with('\\'))
        );
    }

    #[test]
    fn only_those_who_are_called_are_pinged_and_told_what_for() {
        let mut reply = Reply::public().line("@everyone <@2>");
        reply.ping(Some(UserId(1)), "Sam is up.");
        let message = &Layout::default().messages(&reply)[0];
        assert_eq!(
            message["allowed_mentions"],
            json!({ "parse": [], "users": ["1"] })
        );
        assert_eq!(
            (&message["content"], &message["flags"]),
            (&json!("<@1> Sam is up."), &json!(0))
        );
    }

    #[test]
    fn a_long_list_is_in_texts_that_a_client_draws_whole() {
        let list = (0..100)
            .map(|number| format!("**{number}** <@1> *a b*\n"))
            .collect::<String>();
        let split = split_by_nodes(&list);
        assert!(
            split.concat() == list
                && split
                    .iter()
                    .all(|it| nodes(it) <= NODES && it.ends_with('\n'))
        );
        let spoiler = format!("||{}||", "<@1>\n".repeat(100));
        assert_eq!(split_by_nodes(&spoiler), [spoiler]);
    }

    #[test]
    fn the_strings_of_controls_count_toward_the_bytes() {
        let mut reply = Reply::public().line("語".repeat(2400));
        let entry = Button {
            id: "x".repeat(99),
            ..Button::new("語".repeat(100), Invocation::default())
        };
        reply.menu("Pick", vec![entry.hint("語".repeat(100)); 25]);
        let sizes = Vec::from_iter(
            Layout::default()
                .messages(&reply)
                .iter()
                .map(|it| bytes(&it["components"])),
        );
        assert!(
            sizes.len() == 2 && sizes.iter().all(|&it| it <= BYTES),
            "{sizes:?}"
        );
    }

    #[test]
    fn a_list_item_does_not_wrap_before_its_number() {
        assert_eq!(
            no_wrap_numbers("-# Own IP 2 · Money $4 · no more"),
            "-# Own IP\u{a0}2 · Money\u{a0}$4 · no more"
        );
    }

    proptest! {
            #![proptest_config(crate::rules::seeded(48))]
            #[test]
            fn any_card_fits_and_loses_no_word_and_no_control(
                rows in prop::collection::vec((1..2500_usize, 0..3_u8), 1..25), buttons in 0..30_usize, menus in 0..5_usize,
            ) {
    let mut reply = Reply::public();
            reply.card.portrait = Some("https://a.example/b".into());
    let mut ids = 0..;
                let mut button = || Button { id: format!("b{:?}", ids.next()), ..Button::new("b".repeat(200), Invocation::default()).primary() };
                for &(length, kind) in &rows {
                    reply.show("語".repeat(length));
                    match kind {
                        0 => reply.divider(),
                        1 => reply.card.rows.last_mut().unwrap().beside = Some(button()),
                        _ => {}
                    }
                }
                reply.card.buttons = (0..buttons).map(|_| button()).collect();
                (0..menus).for_each(|_| reply.menu("Pick", [button()]));
                let messages = Layout::default().messages(&reply);
                for [components, units, bytes] in messages.iter().map(|it| weight(&it["components"][0])) {
                    prop_assert!(components <= 40 && units <= 4000 && bytes <= 10_000 + BYTES_A_COMPONENT);
                }
    let all = json!(messages).to_string();
    let controls = Vec::from_iter(messages.iter().flat_map(controls_in));
                prop_assert_eq!(all.matches('語').count(), rows.iter().map(|row| row.0).sum::<usize>());
                prop_assert!(reply.card.controls().all(|it| all.contains(&json!(it.id).to_string())));
                prop_assert!(controls.len() <= 11 && controls.iter().filter(|it| it["style"] == 1).count() <= 1);
            }
        }
}
