//! No answer floods a channel: what is too long comes in parts, or goes on in a file.

use super::markup::plain;
use crate::{
    text::joined,
    views::{Attachment, Reply},
};

/// In UTF-16 units, which make about three messages.
const PART: usize = 11_000;
const MOST_REPLIES: usize = 4;

/// Cuts a reply down to one part, counted from 1, or to the last. Returns which that is, and how many there are.
pub fn keep_part(reply: &mut Reply, part: usize) -> (usize, usize) {
    let mut parts = reply.split_off_rows(PART);
    let count = parts.len();
    let part = part.min(count);
    reply.rows = parts.swap_remove(part.saturating_sub(1));
    (part, count)
}

/// For a result that is saved, and so cannot be asked for again part by part.
pub fn curb(replies: &mut Vec<Reply>) {
    for reply in replies.split_off(replies.len().min(MOST_REPLIES)) {
        match replies
            .iter_mut()
            .skip(MOST_REPLIES - 1)
            .find(|it| it.audience == reply.audience)
        {
            Some(last) => last.append(reply),
            None => replies.push(reply),
        }
    }
    for reply in replies {
        let mut parts = reply.split_off_rows(PART).into_iter();
        reply.rows = parts.next().unwrap_or_default();
        let rest = joined(
            parts.map(|rows| {
                plain(
                    &Reply {
                        rows,
                        ..Reply::public()
                    }
                    .markdown(),
                )
            }),
            "\n",
        );
        if !rest.is_empty() {
            reply.show("The rest is in the file.");
            reply.files.push(Attachment {
                name: "the-rest.txt".to_owned(),
                bytes: rest.into(),
                alt_text: None,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_replies_becomes_a_few_and_a_file_with_nothing_lost() {
        let mut replies = Vec::from_iter(
            (0..60).map(|turn| Reply::public().line(format!("{turn}. {}", "x".repeat(999)))),
        );
        curb(&mut replies);
        let file = String::from_utf8(replies[3].files[0].bytes.clone()).unwrap();
        let all = joined(replies.iter().map(Reply::markdown).chain([file]), "\n");
        assert_eq!((replies.len(), all.matches('x').count()), (4, 60 * 999));
        assert!(replies[3].markdown().len() < PART + 100);
    }
}
