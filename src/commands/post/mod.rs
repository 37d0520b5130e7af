//! This module handles `/say`, which posts or whispers in a character's or the narrator's voice.
//! Its submodules edit posts, and record ordinary messages as posts.

pub mod edit;
pub mod message;

use super::{roll::RollDice, run, table::form};
use crate::{
    campaign::{
        history::{Beat, Markdown},
        post::Post,
    },
    card::Posting,
    handler::{Effect, prelude::*, runner},
    ids::InteractionId,
    parse::value::PictureUpload,
    rules::detective::chase::Runner,
    views::{
        Slot,
        table::post::{MEND, NARRATOR},
    },
};

const MOST_ROLLS: usize = 5;
const EVERYONE: &str = "everyone";

command! {
    /// Speak as your character, with their name and portrait
    ///
    /// With no text it opens a form for a long post. A roll in double square brackets is rolled, as in `[[nose]]` or `[[seduction vs Otto]]`. To edit or delete a post, use Discord's Apps menu on it.
    ///
    /// A GM with no character speaks as the narrator, and can speak as anyone at all: `as:the barman`.
    Say("say", CommandKind::PLAYER) => say {
        /// What they say or do. [[locate L3 N2]] inside it is rolled
        text: Option<Prose>,
        /// Who speaks, if not your active character. A GM may name anyone, or the narrator
        r#as: Option<Actor> => complete_speaker,
        /// Who should answer. They are pinged, and owe a post here. A GM may say everyone
        to: Option<Phrase> => complete_addressees,
        /// Make it a whisper, which only its addressee and GMs can read
        secret: Option<bool>,
        /// A picture to go with it
        picture: Option<PictureUpload>,
    }
}

impl Say {
    pub fn by_the_narrator() -> Self {
        Self {
            r#as: Some(Actor(Name::clipped(NARRATOR))),
            ..Self::default()
        }
    }
}

fn complete_speaker(typing: &Typing) -> Vec<Suggestion> {
    let characters = complete::actors(typing);
    let is_free = typing.viewer.may_gm() && characters.iter().all(|it| it.value != NARRATOR);
    typing
        .among(is_free.then_some(NARRATOR))
        .into_iter()
        .chain(characters)
        .collect()
}

fn complete_addressees(typing: &Typing) -> Vec<Suggestion> {
    typing
        .among(typing.viewer.may_gm().then_some(EVERYONE))
        .into_iter()
        .chain(complete::character_list(typing))
        .collect()
}

/// Returns the character who speaks, or `None` for the narrator. If a character is called Narrator,
/// that name means the character.
pub fn speaker(ctx: &mut Context, named: &Option<Actor>) -> Result<Option<CharacterId>> {
    let viewer = ctx.viewer();
    match named {
        Some(Actor(name))
            if is_narrator(name) && !ctx.campaign.cast().any(|it| is_narrator(&it.name)) =>
        {
            viewer.need_gm("The narrator's voice").map(|()| None)
        }
        None if viewer.is_gm() && viewer.actor(named)?.is_none() => Ok(None),
        _ => ctx.identify(named).map(Some),
    }
}

fn is_narrator(name: &Name) -> bool {
    fold(name.as_str()).trim_start_matches("the ") == fold(NARRATOR)
}

/// A voice is who speaks in a post: a character, a walk-on part with no sheet, or the narrator.
struct Voice {
    who: Option<CharacterId>,
    name: Name,
    beat: Beat,
}

impl Voice {
    fn named(name: Name, who: Option<CharacterId>) -> Self {
        Self {
            who,
            beat: Beat::Voice(Markdown::of(&name)),
            name,
        }
    }

    fn of(character: Option<&Character>) -> Self {
        let narrator = Self {
            who: None,
            name: Name::clipped(NARRATOR),
            beat: Beat::Narration,
        };
        character.map_or(narrator, |it| Self::named(it.name.clone(), Some(it.id)))
    }

    fn find(ctx: &mut Context, named: &Option<Actor>) -> Result<Self> {
        if let Some(Actor(name)) = named
            .as_ref()
            .filter(|it| ctx.viewer().may_gm() && !is_narrator(&it.0))
            && let Runner::Ordinary(name) = runner::find(ctx.viewer(), name)?
        {
            return Ok(Self::named(name, None));
        }
        let who = speaker(ctx, named)?;
        Ok(Self::of(who.map(|who| ctx.get(who)).transpose()?))
    }
}

fn addressees(
    ctx: &Context,
    to: &Option<Phrase>,
    speaker: Option<CharacterId>,
) -> Result<Vec<CharacterId>> {
    let mut people = match to {
        None => return Ok(Vec::new()),
        Some(list) if fold(list.as_str()) == EVERYONE => {
            ctx.viewer().need_gm("Asking everyone for a post")?;
            ctx.campaign.players_at(ctx.caller.channel)
        }
        Some(list) => ctx.viewer().find_all(list)?,
    };
    people.retain(|&who| Some(who) != speaker);
    if people.is_empty() {
        refuse!(
            "A post cannot be addressed to its own speaker. Name someone else with `to`, or leave it out."
        );
    }
    Ok(people)
}

fn say(ctx: &mut Context, options: Say) -> Result {
    let voice = Voice::find(ctx, &options.r#as)?;
    let to = addressees(ctx, &options.to, voice.who)?;
    let Some(text) = options
        .text
        .clone()
        .or(options.picture.as_ref().map(|_| Prose::default()))
    else {
        // The speaker is fixed now, because a GM's default changes with the turn in a fight.
        let r#as = voice
            .who
            .map(Actor::from)
            .or(options.r#as.clone())
            .or(Say::by_the_narrator().r#as);
        let title = if voice.beat == Beat::Narration {
            "What happens".to_owned()
        } else {
            format!("{} says", voice.name)
        };
        return form::show(
            ctx,
            &title,
            Say { r#as, ..options }.into(),
            &["text"],
            false,
        );
    };
    let rolls = Vec::from_iter(
        text.as_str()
            .split("[[")
            .skip(1)
            .filter_map(|after| Some(&after[..after.rfind("]]")?])),
    );
    if rolls.len() > MOST_ROLLS {
        refuse!(
            "A post holds at most {} rolls. Split it in two.",
            MOST_ROLLS
        );
    }
    ctx.record(|it| it.note_post(voice.who, &to));
    if options.secret == Some(true) {
        return match to[..] {
            [to] if rolls.is_empty() && options.picture.is_none() => whisper(ctx, voice, to, &text),
            _ => refuse!(
                "A whisper is words alone, for one person. Name them with `to`, and leave out any roll or picture."
            ),
        };
    }

    let mut post = Post {
        speaker: voice.name,
        ..Post::default()
    };
    let mut results = Reply::public();
    for typed in rolls {
        post.rolls
            .push((typed.to_owned(), roll(ctx, typed, voice.who, &mut results)?));
    }
    let portrait = voice
        .who
        .and_then(|who| ctx.get(who).ok()?.portrait.clone());
    let text = Some(text).filter(|it| !it.as_str().is_empty());
    let mut reply = views::table::post::show(
        Posting {
            post,
            portrait,
            text,
            ..Posting::default()
        },
        voice.beat,
    );
    reply.append(results);
    if !to.is_empty() {
        reply.show(text!(
            "To {}",
            series(to.iter().map(|&who| ctx.name(who)), "and")
        ));
    }
    for &who in &to {
        let user = ctx.campaign.user_to_ping(ctx.get(who)?, ctx.caller.channel);
        reply.ping(user.filter(|&it| it != ctx.caller.user), "");
    }
    reply.facts.cast.extend(to);
    ctx.answer(reply)
}

/// Makes a roll inside a post, as `/roll` would, and returns its result in a few words. A roll that
/// someone has to decide about gets a card of its own, and any other goes into `results`.
fn roll(
    ctx: &mut Context,
    typed: &str,
    who: Option<CharacterId>,
    results: &mut Reply,
) -> Result<Markdown> {
    let call = RollDice {
        check: Phrase::read(typed)?,
        r#as: who.map(Actor::from),
        ..RollDice::default()
    };
    let caller = ctx.caller;
    let mut inner = ctx.for_caller(caller);
    (RollDice::COMMAND.run)(&mut inner, &call.into())?;
    let output = run::finish(&mut inner, Effect::Reads)?;
    ctx.undo_flags.add(output.undo_flags);
    ctx.replies.elsewhere.extend(output.elsewhere);
    let mut replies = output.replies.into_iter();
    let Some(mut roll) = replies.next().filter(|it| !it.is_private()) else {
        refuse!(
            "There is no sheet to roll `{}` from. Say how many dice, as in `[[3d locate]]`.",
            typed
        );
    };
    let result = views::table::post::result(typed, &roll);
    roll.card.buttons.retain(|it| it.offer.during.is_some());
    if roll.card.controls().any(|it| it.offer.during.is_some()) {
        ctx.replies.add(Slot::Separate, roll);
    } else {
        views::table::post::add_roll(results, roll);
    }
    replies.for_each(|it| ctx.replies.add(Slot::Separate, it));
    Ok(result.unwrap_or(Markdown::of(text!("🎲 **{}**", typed))))
}

fn whisper(ctx: &mut Context, voice: Voice, to: CharacterId, text: &Prose) -> Result {
    let channel = ctx.caller.channel;
    let addressee = ctx.get(to)?;
    let read = Button::new(
        "Read it",
        ReadWhisper {
            step: ctx.env.interaction,
        },
    )
    .primary();
    let notice = views::table::post::whisper_notice(
        addressee,
        ctx.campaign.user_to_ping(addressee, channel),
    )
    .button(read);
    let reply =
        views::table::post::whisper(Audience::Gms, &voice.name, addressee.name.as_str(), text);
    // The notice is a message of the bot's own, because Discord shows whose command a reply answers.
    ctx.replies.elsewhere.push((channel, notice));
    ctx.answer(reply.beats([voice.beat, Beat::Whisper(to)]))
}

command! {
    /// Read a whisper
    ReadWhisper("whisper", CommandKind::PLAYER.reads().unlisted().needing(Needs::Journal)) => read_whisper {
        step: InteractionId,
    }
}

fn read_whisper(ctx: &mut Context, ReadWhisper { step }: ReadWhisper) -> Result {
    let whisper = ctx
        .env
        .archive
        .journal
        .iter()
        .find(|it| it.interaction == step && it.whispered_to().is_some());
    let told = ctx.campaign.retell(
        &[ctx.campaign.listener(ctx.audience())],
        whisper.cloned().as_slice(),
    );
    let Some((words, entry)) = told
        .steps
        .first()
        .and_then(|it| Some((it.words.as_ref()?, it)))
    else {
        refuse!(
            "That whisper is not for you, or it has been taken back. `/recap` has all that you may read."
        );
    };
    ctx.answer(
        Reply::to(ctx.audience())
            .quoting(Some(words))
            .line(entry.summary.read()),
    )
}

/// Adds a button to the refusal of a post, which opens a form that holds what was written.
pub fn offer_to_mend(invocation: &Invocation, mut refusal: Refusal) -> Refusal {
    if Say::COMMAND.is_called_by(invocation)
        && invocation
            .args
            .get("text")
            .is_some_and(|it| Prose::new(it).is_ok())
    {
        let mut draft = invocation.clone();
        draft.args.remove("picture");
        refusal
            .buttons
            .push(form::button(MEND, draft, &["text", "as", "to"]).primary());
    }
    refusal
}
