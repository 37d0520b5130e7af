//! Lists that are longer than a phone's screen.

use crate::{
    campaign::{invocation::Invocation, secrets::Audience},
    card,
    card::{Blocks, Button, Reply, ToLine},
    parse::value::Page,
};

const ROWS: usize = 20;
/// An argument that no command declares.
const PART: &str = "_part";

/// Adds one page of `rows`, and buttons to its neighbours. A page past the end shows the last.
pub fn page<C: Into<Invocation>>(
    (mut reply, rows): (Reply, Vec<impl Into<Blocks>>),
    page: &Option<Page>,
    turn_to: impl Fn(Option<Page>) -> C,
) -> Reply {
    let pages = rows.len().div_ceil(ROWS).max(1);
    let page = Page::number(page).min(pages);
    reply.say_all(rows.into_iter().skip((page - 1) * ROWS).take(ROWS));
    mark(&mut reply, page, pages);
    reply.offer_all(neighbours(page, pages, turn_to));
    reply
}

/// A list with no heading, and what to say if it is empty.
pub fn list<T>(audience: Audience, rows: Vec<T>, if_empty: impl ToLine) -> (Reply, Vec<T>) {
    let reply = Reply::to(audience);
    (
        if rows.is_empty() {
            reply.line(if_empty)
        } else {
            reply
        },
        rows,
    )
}

pub fn mark(reply: &mut Reply, page: usize, pages: usize) {
    if pages > 1 {
        reply.card.footer.push(format!("Page {page} of {pages}"));
    }
}

pub fn neighbours<C: Into<Invocation>>(
    page: usize,
    pages: usize,
    turn_to: impl Fn(Option<Page>) -> C,
) -> impl Iterator<Item = Button> {
    let both = [("Previous page", page - 1), ("Next page", page + 1)].into_iter();
    both.filter(move |(_, to)| (1..=pages).contains(to))
        .map(move |(label, to)| Button::new(label, turn_to(Page::at(to))).in_place())
}

/// Cuts any reply that only reads, however it was made, to the part that the call asks for.
pub fn part(reply: &mut Reply, call: &Invocation) {
    let asked = call.args.get(PART).and_then(|part| part.parse().ok());
    let (part, parts) = card::length::keep_part(&mut reply.card, asked.unwrap_or(1));
    if parts > 1 {
        reply.card.footer.push(format!("Part {part} of {parts}"));
    }
    for (label, to) in [
        ("Previous part", part.saturating_sub(1)),
        ("Next part", part + 1),
    ] {
        if (1..=parts).contains(&to) {
            let mut call = call.clone();
            call.args.insert(PART.to_owned(), to.to_string());
            reply.offer(Button::new(label, call).shared());
        }
    }
}
