//! What someone has missed.

use super::{Attachment, Reply, campaign};
use crate::{
    campaign::{Campaign, archive::Happening, secrets::Audience},
    text::{clip, counted, joined, units},
};

/// What is shown in the reply. The file has it all.
const ON_SCREEN: usize = 3500;
const LONGEST_FILE: usize = 3_000_000;

fn text(happening: &Happening) -> String {
    joined(happening.words.iter().map(|words| format!("“{words}”")).chain([happening.summary.clone()]), "\n")
}

pub fn nothing(audience: Audience) -> Reply {
    Reply::to(audience).line("You have missed nothing here.")
}

pub fn show(audience: Audience, campaign: &Campaign, missed: &[&Happening]) -> Reply {
    let mut room = ON_SCREEN;
    let fits = |it: &&&Happening| room.checked_sub(units(&text(it)) + 30).map(|left| room = left).is_some();
    let shown = missed.iter().rev().take_while(fits).count();
    let cut = if shown < missed.len() { format!(", the last {shown} of them here") } else { String::new() };
    let mut reply =
        Reply::to(audience).line(format!("**Recap** · {}{cut}", counted(missed.len(), "step", "steps")));
    reply.say_all(missed[missed.len() - shown..].iter().map(|it| format!("\n{}", text(it))));
    let file =
        format!("# {}\n\n{}", campaign::title(campaign), joined(missed.iter().copied().map(entry), "\n"));
    let bytes = clip(&file, LONGEST_FILE).into_bytes();
    reply.files.push(Attachment { name: "recap.md".to_owned(), bytes, alt_text: None });
    reply
}

fn entry(happening: &Happening) -> String {
    let at =
        chrono::DateTime::from_timestamp(happening.at, 0).unwrap_or_default().format("%Y-%m-%d %H:%M UTC");
    format!("## {at}\n\n{}\n", super::without_timestamps(&text(happening)).replace('\n', "  \n"))
}
