//! This module splits long lists and long replies into pages, with buttons to move between them.

use crate::{
    campaign::{invocation::Invocation, secrets::Audience},
    card,
    card::{Blocks, Button, Reply, ToLine},
    parse::value::Page,
};

const ROWS: usize = 20;
/// This argument selects a part of a long reply. No command declares it.
const PART: &str = "_part";

/// Adds one page of `rows` to the reply, with buttons for the previous and next pages. A page
/// number past the end shows the last page. `turn_to` builds the command that shows a given page.
pub fn page<C: Into<Invocation>>(
    (mut reply, rows): (Reply, Vec<impl Into<Blocks>>),
    page: &Option<Page>,
    turn_to: impl Fn(Option<Page>) -> C,
) -> Reply {
    let pages = rows.len().div_ceil(ROWS).max(1);
    let page = Page::number(page).min(pages);
    reply.say_all(rows.into_iter().skip((page - 1) * ROWS).take(ROWS));
    add_footer(&mut reply, page, pages);
    reply.offer_all(page_buttons(page, pages, turn_to));
    reply
}

/// Prepares a list with no heading for [`page`]. The reply says `if_empty` if there are no rows.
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

pub fn add_footer(reply: &mut Reply, page: usize, pages: usize) {
    if pages > 1 {
        reply.card.footer.push(format!("Page {page} of {pages}"));
    }
}

pub fn page_buttons<C: Into<Invocation>>(
    page: usize,
    pages: usize,
    turn_to: impl Fn(Option<Page>) -> C,
) -> impl Iterator<Item = Button> {
    let both = [("Previous page", page - 1), ("Next page", page + 1)].into_iter();
    both.filter(move |(_, to)| (1..=pages).contains(to))
        .map(move |(label, to)| Button::new(label, turn_to(Page::at(to))).in_place())
}

/// Cuts a long reply down to the part that the invocation asks for, and adds buttons for the other
/// parts. The buttons run the command again, so this is only for commands that change nothing.
pub fn keep_part(reply: &mut Reply, invocation: &Invocation) {
    let asked = invocation.args.get(PART).and_then(|part| part.parse().ok());
    let (part, parts) = card::length::keep_part(&mut reply.card, asked.unwrap_or(1));
    if parts > 1 {
        reply.card.footer.push(format!("Part {part} of {parts}"));
    }
    for (label, to) in [
        ("Previous part", part.saturating_sub(1)),
        ("Next part", part + 1),
    ] {
        if (1..=parts).contains(&to) {
            let mut invocation = invocation.clone();
            invocation.args.insert(PART.to_owned(), to.to_string());
            reply.offer(Button::new(label, invocation).shared());
        }
    }
}
