//! This module builds the chronicle, which tells a campaign's story as a self-contained HTML page.
//! A chronicle that is too large to upload is split into parts.

pub mod beats;
mod passages;
mod prose;
mod sections;

use std::borrow::Cow;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::{passages::Passage, prose::inline};
use crate::{
    campaign::{archive::JournalEntry, history::Beat},
    exchange::LARGEST_FILE,
    views::prelude::*,
};

const STYLE: &str = include_str!("../../../assets/chronicle.css");
/// This is the most bytes in the body of one part. It leaves room for the page's head and header.
const LARGEST_PART: usize = LARGEST_FILE - (256 << 10);
/// A story with more chapters than this gets no table of contents.
const MOST_LINKS: usize = 200;
/// Drawing a map is slow, so only this many of the latest stories get one.
const MOST_MAPS: usize = 10;

/// A paginator splits blocks of HTML into parts. It keeps the text of the wanted part, or of the
/// last part if there are too few, and only counts the others.
struct Paginator {
    most_bytes: usize,
    /// Parts are numbered from 1.
    wanted: usize,
    parts: usize,
    stories_left: usize,
    /// This is the number of bytes in the current part.
    used: usize,
    body: String,
}

impl Paginator {
    fn add(&mut self, block: Markup) {
        if self.used > 0 && self.used + block.0.len() > self.most_bytes {
            self.parts += 1;
            self.used = 0;
            if self.parts <= self.wanted {
                self.body.clear();
            }
        }
        self.used += block.0.len() + 1;
        if self.parts <= self.wanted {
            self.body.extend([&block.0, "\n"]);
        }
    }

    /// Adds one whole story. `number` is `None` if the campaign has only one.
    fn story(
        &mut self,
        campaign: &Campaign,
        audience: Audience,
        number: Option<usize>,
        steps: &[&JournalEntry],
    ) {
        if let Some(number) = number {
            self.add(html! { header { h1 { "Story " (number) } (sections::premise(campaign)) } });
        }
        sections::cast(campaign, audience, steps).for_each(|it| self.add(it));
        let passages = passages::passages(steps);
        let id = |at: usize| format!("c{}-{at}", number.unwrap_or(1));
        let chapters = passages.iter().enumerate().filter_map(|(at, it)| match it {
            Passage::Chapter(title) => Some((at, *title)),
            _ => None,
        });
        if (3..=MOST_LINKS).contains(&chapters.clone().count()) {
            self.add(html! {
                nav { h2 { "Contents" } ol { @for (at, title) in chapters { li { a href={ "#" (id(at)) } { (inline(title)) } } } } }
            });
        }
        if passages
            .first()
            .is_some_and(|it| !matches!(it, Passage::Chapter(_)))
        {
            self.add(html! { h2 { "How it began" } });
        }
        passages
            .iter()
            .enumerate()
            .for_each(|(at, it)| self.add(it.markup(&id(at))));
        sections::ending(campaign, audience, self.stories_left <= MOST_MAPS)
            .chain(sections::secrets(campaign, audience))
            .for_each(|it| self.add(it));
        self.stories_left -= 1;
    }
}

fn dates(steps: &[&JournalEntry]) -> Option<String> {
    let day = |it: &&JournalEntry| {
        chrono::DateTime::from_timestamp(it.at, 0).map(|it| it.format("%-d %B %Y").to_string())
    };
    let first = day(steps.first()?)?;
    let last = day(steps.last()?)?;
    Some(if first == last {
        format!("Played on {first}")
    } else {
        format!("Played from {first} to {last}")
    })
}

/// Returns the HTML of one part, that part's number, and the number of parts. If `wanted` is past
/// the end, the last part is returned.
fn render_part(
    campaign: &Campaign,
    audience: Audience,
    steps: &[&JournalEntry],
    wanted: usize,
    room: usize,
) -> (String, usize, usize) {
    let mut binder = Paginator {
        most_bytes: room,
        wanted,
        parts: 1,
        stories_left: campaign.past_stories.len() + 1,
        used: 0,
        body: String::new(),
    };
    // An imported campaign lacks the journal of its earlier play, so stories are paired with their
    // steps starting from the newest.
    let mut each = Vec::from_iter(steps.rsplitn(campaign.past_stories.len() + 1, |it| {
        it.beats.contains(&Beat::NewStory)
    }));
    each.resize(campaign.past_stories.len() + 1, &[]);
    let is_one_of_several = !campaign.past_stories.is_empty();
    let told = campaign
        .past_stories
        .iter()
        .map(|story| Cow::Owned(campaign.at_end_of(story)));
    for (at, (then, steps)) in told
        .chain([Cow::Borrowed(campaign)])
        .zip(each.into_iter().rev())
        .enumerate()
    {
        let is_still_to_make = at == campaign.past_stories.len()
            && at > 0
            && then.story.act.is_none()
            && steps.is_empty();
        if !is_still_to_make {
            binder.story(&then, audience, is_one_of_several.then_some(at + 1), steps);
        }
    }
    let title = campaign
        .settings
        .name
        .as_ref()
        .map_or("A Noir Chronicle", |it| it.as_str());
    let Paginator { parts, body, .. } = binder;
    let part = wanted.min(parts);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    span.label {
                        @if audience == Audience::Gms { "The chronicle, with its secrets" } @else { "The chronicle" }
                        @if parts > 1 { " · part " (part) " of " (parts) }
                    }
                    h1 dir="auto" { (title) }
                    @if !is_one_of_several { (sections::premise(campaign)) }
                    @if let Some(dates) = dates(steps) { p.soft { (dates) } }
                }
                (PreEscaped(body))
                footer.label { @if part < parts { "Continued in part " (part + 1) } @else { "◆" } }
            }
        }
    };
    (page.into_string(), part, parts)
}

/// Returns a reply with the wanted part attached, and the number of the next part if there is one.
/// `audience` decides what the page may reveal, and `to` receives the reply.
pub fn show(
    campaign: &Campaign,
    [audience, to]: [Audience; 2],
    steps: &[&JournalEntry],
    wanted: usize,
) -> (Reply, Option<usize>) {
    let (page, part, parts) = render_part(campaign, audience, steps, wanted, LARGEST_PART);
    let mut reply = Reply::to(to).headed("The chronicle");
    reply.say(if audience == Audience::Gms {
        "This copy has the secrets too. Keep it to yourself until the end."
    } else {
        "It holds only what the table has seen, so pass it round. Open it in a browser, to read or to print."
    });
    let name = if parts > 1 {
        format!("chronicle-{part}-of-{parts}.html")
    } else {
        "chronicle.html".to_owned()
    };
    reply.attach(name, page);
    (reply, (part < parts).then_some(part + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::history::Markdown;

    #[test]
    fn parts_fit_their_room_and_hold_every_post_once() {
        let post = |number| JournalEntry {
            words: Some(Markdown(format!("post {number} {}", "&".repeat(90)))),
            ..JournalEntry::default()
        };
        let posts = Vec::from_iter((0..100).map(post));
        let part = |wanted| {
            render_part(
                &Campaign::default(),
                Audience::Everyone,
                &Vec::from_iter(&posts),
                wanted,
                10_000,
            )
        };
        let (last, number, parts) = part(99);
        let pages = Vec::from_iter((1..=parts).map(|it| part(it).0));
        assert_eq!((parts, number, pages.last()), (5, 5, Some(&last)));
        assert!(
            pages
                .iter()
                .all(|it| it.len() < 10_000 + STYLE.len() + 1000)
        );
        assert!(
            (0..100).all(|number| pages.concat().matches(&format!("post {number} ")).count() == 1)
        );
    }
}
