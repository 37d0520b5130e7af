//! Lists that are longer than a phone's screen.

use super::prelude::*;
use crate::campaign::invocation::Invocation;

const ROWS: usize = 20;

/// Adds one page of `rows`, and buttons to its neighbours. A page past the end shows the last.
pub fn show<C: Into<Invocation>>(
    reply: &mut Reply,
    rows: Vec<String>,
    page: &Option<Page>,
    invocation: impl Fn(Option<Page>) -> C,
) {
    let pages = rows.len().div_ceil(ROWS).max(1);
    let page = page.as_ref().map_or(1, |page| page.0.get() as usize).clamp(1, pages);
    reply.lines.extend(rows.into_iter().skip((page - 1) * ROWS).take(ROWS));
    if pages > 1 {
        reply.footer.push(format!("Page {page} of {pages}"));
    }
    for (label, to) in [("Previous page", page - 1), ("Next page", page + 1)] {
        if (1..=pages).contains(&to) {
            reply.buttons.push(Button::new(label, invocation(Some(Page(Count(to as i32))))));
        }
    }
}
