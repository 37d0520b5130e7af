//! The chronicle: a campaign's story as one page of HTML, which needs no network.

pub mod beats;
mod frame;
mod prose;
mod telling;

use std::borrow::Cow;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::{prose::inline, telling::Passage};
use crate::{
    campaign::{archive::JournalEntry, history::Beat},
    exchange::LARGEST_FILE,
    views::prelude::*,
};

const STYLE: &str = include_str!("../../../assets/chronicle.css");
/// Bytes, with room left for the head of the page.
const LARGEST_PART: usize = LARGEST_FILE - (256 << 10);
const MOST_LINKS: usize = 200;
/// Drawing takes a while, so only the latest stories get their maps.
const MOST_MAPS: usize = 10;

/// Keeps the blocks that fall in one part, and only counts the rest.
struct Binder {
    room: usize,
    wanted: usize,
    parts: usize,
    stories_left: usize,
    used: usize,
    body: String,
}

impl Binder {
    fn add(&mut self, block: Markup) {
        if self.used > 0 && self.used + block.0.len() > self.room {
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

    fn story(
        &mut self,
        campaign: &Campaign,
        audience: Audience,
        number: Option<usize>,
        steps: &[&JournalEntry],
    ) {
        if let Some(number) = number {
            self.add(html! { header { h1 { "Story " (number) } (frame::premise(campaign)) } });
        }
        frame::cast(campaign, audience, steps).for_each(|it| self.add(it));
        let passages = telling::passages(steps);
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
        frame::ending(campaign, audience, self.stories_left <= MOST_MAPS)
            .chain(frame::secrets(campaign, audience))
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

/// Returns the page, which part it is, and how many there are. A part past the end is the last.
fn bind(
    campaign: &Campaign,
    audience: Audience,
    steps: &[&JournalEntry],
    wanted: usize,
    room: usize,
) -> (String, usize, usize) {
    let mut binder = Binder {
        room,
        wanted,
        parts: 1,
        stories_left: campaign.past_stories.len() + 1,
        used: 0,
        body: String::new(),
    };
    // An import leaves the journal behind, so stories are paired with their steps from the newest back.
    let mut each = Vec::from_iter(steps.rsplitn(campaign.past_stories.len() + 1, |it| {
        it.beats.contains(&Beat::NewStory)
    }));
    each.resize(campaign.past_stories.len() + 1, &[]);
    let is_one_of_several = !campaign.past_stories.is_empty();
    let told = campaign
        .past_stories
        .iter()
        .map(|story| Cow::Owned(campaign.as_told(story)));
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
    let Binder { parts, body, .. } = binder;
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
                    @if !is_one_of_several { (frame::premise(campaign)) }
                    @if let Some(dates) = dates(steps) { p.soft { (dates) } }
                }
                (PreEscaped(body))
                footer.label { @if part < parts { "Continued in part " (part + 1) } @else { "◆" } }
            }
        }
    };
    (page.into_string(), part, parts)
}

/// `audience` is whose eyes the page is for, and `to` who gets it. Returns the reply, and the next part if there is one.
pub fn show(
    campaign: &Campaign,
    [audience, to]: [Audience; 2],
    steps: &[&JournalEntry],
    wanted: usize,
) -> (Reply, Option<usize>) {
    let (page, part, parts) = bind(campaign, audience, steps, wanted, LARGEST_PART);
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
            bind(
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
