//! This module handles the commands with which a GM adds to a case or corrects it. Their options
//! match the fields of a case file, and are parsed by the same code.

use super::{
    find::{self, complete_any_case, complete_case},
    gm_file,
};
use crate::{
    handler::prelude::*,
    ids::CaseId,
    parse::case_file::{
        self,
        fields::{self, CasePart},
        index::Index,
    },
    rules::{
        case::{MOST_OF_EACH, Origin, RequiredRoll},
        detective::chase::Runner,
    },
    text::Notes,
};

fn places(typing: &Typing) -> Vec<Suggestion> {
    typing.among(find::part_names(typing, |_, part| {
        matches!(part, CasePart::Place(_))
    }))
}

fn people(typing: &Typing) -> Vec<Suggestion> {
    typing.among(find::part_names(typing, |_, part| {
        matches!(part, CasePart::Person(_))
    }))
}

fn clues(typing: &Typing) -> Vec<Suggestion> {
    typing.in_list(find::part_names(typing, |_, part| {
        matches!(part, CasePart::Clue(_))
    }))
}

fn leads(typing: &Typing) -> Vec<Suggestion> {
    typing.in_list(find::part_names(typing, |_, part| {
        !matches!(part, CasePart::Clue(_))
    }))
}

/// This is a copy of a case in which one place, person or clue has been added or changed.
struct Edited {
    case: Case,
    part: CasePart,
    is_new: bool,
}

/// Applies a command's options to the part called `name` in a copy of the case, and adds the part
/// if it is new. Only the variant of `kind` matters, not its id. A part that is hidden from the
/// caller counts as absent, so that reusing its name does not reveal that it exists.
fn apply_options(
    ctx: &Context,
    kind: CasePart,
    name: &Name,
    title: &Option<Name>,
    options: impl Into<Invocation>,
) -> Result<Edited> {
    let view = find::gm_view(
        ctx.viewer(),
        find::need_open(ctx, find::any_case(ctx.viewer(), title)?)?,
    );
    let mut case = view.case.clone();
    let options = options.into().args;
    let mut index = Index::of(&case.script, find::parts(view).into_iter().map(|it| it.1));
    let known = index.name_clash(kind, name.as_str());
    let is_own = |part| matches!(part, CasePart::Clue(id) if case.script.clues.get(&id).is_some_and(|it| it.own));
    if ctx.campaign.awaits_a_gm(&case) {
        refuse!("{}", views::case::AWAITS_A_GM);
    } else if let Some(other) = known.filter(|it| it.kind_name() != kind.kind_name()) {
        refuse!(
            "{} is a {} in this case. Pick another name.",
            name,
            other.kind_name().to_lowercase()
        );
    } else if ctx.campaign.is_sealed(&case)
        && !view.sees_secrets()
        && !known.map_or(matches!(kind, CasePart::Clue(_)), is_own)
    {
        refuse!(
            "This case is sealed, so you can only add clues of your own. `/case solution` opens it."
        );
    } else if known.is_none() && options.get("remove").is_some_and(|it| it == "true") {
        refuse!(
            "This case has no {} called {}. `/case file` shows what it has.",
            kind.kind_name().to_lowercase(),
            name
        );
    }
    let part = known.map_or_else(|| kind.add(&mut case.script, name.clone()), Ok)?;
    index.insert(&case.script, part);
    for key in part
        .keys()
        .iter()
        .chain(part.subheadings())
        .chain(&[fields::PROSE])
    {
        let option = key.replace(' ', "-");
        if let Some(typed) = options.get(&option) {
            fields::set(&mut case.script, &index, part, key, typed)
                .or_else(|why| refuse!("`{}`: {}", option, why.text))?;
        }
    }
    if let (CasePart::Person(id), None) = (part, known) {
        let namesake = ctx.campaign.cast_with_hidden().find(|it| {
            it.is_npc() && fields::normalised(it.name.as_str()) == fields::normalised(name.as_str())
        });
        case.progress.sheets.extend(namesake.map(|it| (id, it.id)));
        case.progress.borrowed.extend(namesake.map(|_| id));
    }
    Ok(Edited {
        case,
        part,
        is_new: known.is_none(),
    })
}

/// Checks the size of the edited case, saves it, and creates any NPCs that it needs.
fn save(ctx: &mut Context, case: Case) -> Result<CaseId> {
    let id = case.id;
    case_file::size::check_edit(
        ctx.campaign.cases.get(&id).map(|old| &old.script),
        &case.script,
    )?;
    ctx.record(|it| it.save_case(case));
    ctx.play(|referee| {
        referee
            .need_someone_to_run(id)
            .and_then(|()| referee.create_npcs(id))
    })
    .map(|()| id)
}

/// Adds a place, a person or a clue that a GM has made up on the spot. Only the variant of `kind`
/// matters.
pub fn add(
    ctx: &mut Context,
    case: CaseId,
    kind: CasePart,
    name: Name,
    detail: Option<Prose>,
) -> Result<CasePart> {
    let options = EditPlace {
        detail,
        ..EditPlace::default()
    };
    let Edited { case, part, is_new } =
        apply_options(ctx, kind, &name, &Some(case_by_id(case)), options)?;
    if !is_new {
        refuse!(
            "This case has {} already. Pick another name, or reveal that one.",
            name
        );
    }
    save(ctx, case).map(|_| part)
}

/// Saves an edit, and answers with the GM's file. If the edit has added something that the players
/// do not know of, the answer asks whether they should.
fn save_and_reply(ctx: &mut Context, case: Case, part: CasePart, name: &Name) -> Result {
    let is_removed = part.name(&case.script).is_none();
    let mut reply =
        views::case::file::changed(find::gm_view(ctx.viewer(), &case), name, is_removed);
    ask_if_known(ctx, &case, part, &mut reply);
    let id = save(ctx, case)?;
    ctx.answer(reply.button(gm_file::button(id)))
}

fn ask_if_known(ctx: &Context, case: &Case, part: CasePart, reply: &mut Reply) {
    let is_new = ctx
        .campaign
        .cases
        .get(&case.id)
        .is_some_and(|old| part.name(&old.script).is_none());
    let name = part
        .name(&case.script)
        .filter(|_| is_new && ctx.viewer().is_trusted());
    if let Some(mut reveal) =
        name.and_then(|name| gm_file::reveal_button(find::gm_view(ctx.viewer(), case), name, part))
    {
        reply.say("Do the players know of it? It is hidden until you say so.");
        reveal.offer.label = "They know of it".to_owned();
        let mut keep = gm_file::button(case.id).in_place();
        keep.offer.label = "Keep it hidden".to_owned();
        reply.offer_all([reveal.primary(), keep]);
    }
}

/// Returns the person in the case who matches a character or a bare name. If there is no match, it
/// adds a new person, whom the players do not know of yet.
fn person_for(ctx: &Context, case: &mut Case, who: &Runner) -> Result<PersonId> {
    let name = match who {
        Runner::Character(who) => ctx.get(*who)?.name.clone(),
        Runner::Ordinary(name) => name.clone(),
    };
    let view = find::gm_view(ctx.viewer(), case);
    let by_sheet = case
        .progress
        .sheets
        .iter()
        .find(|it| Some(*it.1) == who.id())
        .map(|it| *it.0);
    let by_name = view
        .people()
        .find(|(_, it)| fields::normalised(it.name.as_str()) == fields::normalised(name.as_str()))
        .map(|it| it.0);
    if let Some(known) = by_sheet.or(by_name) {
        return Ok(known);
    }
    let CasePart::Person(id) = CasePart::Person(PersonId(0)).add(&mut case.script, name)? else {
        refuse!("That is no person.")
    };
    case.progress
        .sheets
        .extend(who.id().map(|sheet| (id, sheet)));
    case.progress.borrowed.extend(who.id().map(|_| id));
    Ok(id)
}

command! {
    /// Add a clue to the case, or correct or remove one
    ///
    /// One with a place or a person waits there to be found. Type `none` to empty a field.
    EditClue("case clue", CommandKind::GM.detective()) => clue {
        /// A short name for it
        name: Name => clues,
        /// What the detectives learn from it
        detail: Option<Prose>,
        /// Secret: whose lie it breaks, with commas between several
        exposes: Option<Phrase> => complete::character_list,
        /// Keep it off the board until it is revealed
        hidden: Option<bool>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_any_case,
        /// The place where a search finds it
        at: Option<Name> => places,
        /// The person who gives it when questioned
        from: Option<Name> => people,
        /// The person who gives it when their lie breaks
        confessed_by: Option<Name> => people,
        /// The roll that it takes (default: none)
        found: Option<RequiredRoll>,
        /// The places and people that it makes known
        leads_to: Option<Phrase> => leads,
        /// A link to a handout
        picture: Option<Phrase>,
        /// For GMs only
        secret: Option<Prose>,
        /// Take it out of the case
        remove: Option<bool>,
    }
}

fn clue(ctx: &mut Context, options: EditClue) -> Result {
    let Edited {
        mut case,
        part: CasePart::Clue(id),
        is_new,
    } = apply_options(
        ctx,
        CasePart::Clue(Default::default()),
        &options.name,
        &options.case,
        options.clone(),
    )?
    else {
        return Ok(());
    };
    if options.remove == Some(true) {
        case.script.remove_clue(id);
        return save_and_reply(ctx, case, CasePart::Clue(id), &options.name);
    }
    if let Some(list) = &options.exposes {
        case.script
            .people
            .values_mut()
            .for_each(|it| it.broken_by.retain(|set| *set != [id]));
        case.progress.broken.retain(|_, by| *by != [id]);
        for name in ctx
            .viewer()
            .split_names(list)
            .iter()
            .filter(|it| !is_cleared(it.as_str()))
        {
            let named = Vec::from_iter(
                find::gm_view(ctx.viewer(), &case)
                    .people()
                    .map(|(who, it)| (it.name.clone(), who)),
            );
            let who = match (
                ctx.viewer().find(name),
                find::among(name.as_str(), &named, ""),
            ) {
                (Err(_), Ok(who)) => who,
                (character, _) => person_for(ctx, &mut case, &Runner::Character(character?.id))?,
            };
            let is_sealed =
                ctx.campaign.is_sealed(&case) && !find::gm_view(ctx.viewer(), &case).sees_secrets();
            let person = case.script.people.entry(who).or_default();
            if is_sealed && !person.is_only_a_name() {
                refuse!(
                    "This case is sealed, so a clue of yours cannot break the lies of its own people. Leave `exposes` out, or open it with `/case solution`."
                );
            }
            if person.broken_by.is_full() {
                refuse!(
                    "{}'s lie has {} ways to break it, which is the limit. Remove one first.",
                    name,
                    MOST_OF_EACH
                );
            }
            person.broken_by.push(vec![id]);
        }
    }
    let clue = case.script.clues.entry(id).or_default();
    clue.own |= is_new;
    let clue = clue.clone();
    let was_hidden = if is_new {
        clue.source.is_some()
    } else {
        !case.progress.has(id)
    };
    let is_shown = !case.draft && !options.hidden.unwrap_or(was_hidden);
    if is_shown {
        case.progress.learn(&case.script, &[id]);
        ctx.answer(views::case::board::clue_added(&case, &clue))?;
    } else {
        case.progress.found.retain(|&it| it != id);
        if options.hidden == Some(true) {
            ctx.record(|it| it.hide_clue(case.id, id));
        }
    }
    // Discord shows everyone the options of a command whose answer is public, so a secret option
    // needs a private answer.
    if !is_shown || options.exposes.is_some() || options.secret.is_some() {
        let mut reply = views::case::file::filed(find::gm_view(ctx.viewer(), &case), id);
        if clue.source.is_none() {
            ask_if_known(ctx, &case, CasePart::Clue(id), &mut reply);
        }
        ctx.answer(reply)?;
    }
    save(ctx, case).map(drop)
}

command! {
    /// Add a place to the case, or correct or remove one
    EditPlace("case place", CommandKind::TRUSTED_GM.detective()) => place {
        /// Its name
        name: Name => places,
        /// What the detectives see there
        detail: Option<Prose>,
        /// Whether they know of it from the start
        known: Option<bool>,
        /// Whether a search here waits for a GM
        locked: Option<bool>,
        /// Clues that unlock it: commas between alternatives, and + between those needed together
        opened_by: Option<Phrase> => clues,
        /// For Dispatch to give out
        address: Option<Phrase>,
        /// What a search rolls, such as inspect L3 N2
        check: Option<Name>,
        /// A link to a picture
        picture: Option<Phrase>,
        /// For GMs only
        secret: Option<Prose>,
        /// Take it out of the case
        remove: Option<bool>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_any_case,
    }
}

fn place(ctx: &mut Context, options: EditPlace) -> Result {
    let Edited {
        mut case,
        part: CasePart::Place(id),
        ..
    } = apply_options(
        ctx,
        CasePart::Place(Default::default()),
        &options.name,
        &options.case,
        options.clone(),
    )?
    else {
        return Ok(());
    };
    if options.remove == Some(true) {
        remove(&mut case, Lead::Search(id))?;
    }
    save_and_reply(ctx, case, CasePart::Place(id), &options.name)
}

fn remove(case: &mut Case, lead: Lead) -> Result {
    if case.script.night.is_some() {
        refuse!(
            "A generated case cannot be solved without all of its people and places. `/case export` gives a file that you can change freely."
        );
    }
    case.script.remove_lead(lead);
    Ok(())
}

command! {
    /// Add a person to the case, or correct or remove one
    EditPerson("case person", CommandKind::TRUSTED_GM.detective()) => person {
        /// Their name. An NPC who has it is meant
        name: Name => people,
        /// What the detectives see
        detail: Option<Prose>,
        /// Whether the detectives know of them from the start
        known: Option<bool>,
        /// Whether questioning them waits for a GM
        locked: Option<bool>,
        /// Clues that unlock them: commas between alternatives, and + between those needed together
        opened_by: Option<Phrase> => clues,
        /// Whether they are a suspect
        suspect: Option<bool>,
        /// Whether they did it
        culprit: Option<bool>,
        /// What they do for a living
        occupation: Option<Phrase>,
        /// Levels, such as lie 3, flee 2
        skills: Option<Phrase> => complete::skill_levels,
        /// Of checks against them
        difficulty: Option<Difficulty>,
        /// What they say when questioned
        says: Option<Prose>,
        /// What they say when their lie breaks
        confesses: Option<Prose>,
        /// Clues: commas between alternatives, and + between those needed together
        broken_by: Option<Phrase> => clues,
        /// For GMs only
        secret: Option<Prose>,
        /// Take them out of the case
        remove: Option<bool>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_any_case,
    }
}

fn person(ctx: &mut Context, options: EditPerson) -> Result {
    let Edited {
        mut case,
        part: CasePart::Person(id),
        ..
    } = apply_options(
        ctx,
        CasePart::Person(Default::default()),
        &options.name,
        &options.case,
        options.clone(),
    )?
    else {
        return Ok(());
    };
    let case_id = case.id;
    let before = ctx
        .campaign
        .cases
        .get(&case.id)
        .and_then(|it| it.script.people.get(&id))
        .cloned()
        .unwrap_or_default();

    match options.culprit {
        Some(_) if case.script.night.is_some() => refuse!(
            "The clues of a generated case fit only its own culprit. `/case export` gives a file that you can change freely."
        ),
        Some(true) => case.script.culprit = Some(id),
        Some(false) => drop(case.script.culprit.take_if(|it| *it == id)),
        None => {}
    }
    if options.remove == Some(true) {
        remove(&mut case, Lead::Question(id))?;
    }
    save_and_reply(ctx, case, CasePart::Person(id), &options.name)?;
    ctx.play(|referee| referee.correct_sheet(case_id, id, &before))
}

command! {
    /// Correct a case's own prose
    EditCase("case-edit", CommandKind::TRUSTED_GM.detective().unlisted()) => edit_case {
        case: Name,
        /// What the detectives are told
        briefing: Option<Prose>,
        /// For GMs only
        secret: Option<Prose>,
        /// What is told at the end
        solution: Option<Prose>,
    }
}

fn edit_case(
    ctx: &mut Context,
    EditCase {
        case,
        briefing,
        secret,
        solution,
    }: EditCase,
) -> Result {
    let view = find::gm_view(ctx.viewer(), find::any_case(ctx.viewer(), &Some(case))?);
    if !view.sees_secrets() {
        refuse!("This case is sealed. `/case solution` opens it.");
    }
    let mut case = view.case.clone();
    let [briefing, secret, solution] =
        [briefing, secret, solution].map(|it| it.filter(|it| !is_cleared(it.as_str())));
    case.script.briefing = briefing;
    case.script.solution = solution;
    // Secret notes that are too long for a form were left off it, so they must not be cleared.
    if case
        .script
        .secret
        .as_ref()
        .is_none_or(|it| Prose::new(it.as_str()).is_ok())
    {
        case.script.secret = secret.map(|it| Notes::clipped(it.as_str()));
    }
    save_and_reply(ctx, case, CasePart::Title, &Name::clipped("The new text"))
}

command! {
    /// Put a suspect on the board, or take one off
    Suspect("case suspect", CommandKind::GM.detective()) => suspect {
        /// Who. A name with no sheet will do
        name: Name => complete::characters,
        /// Take them off instead
        remove: Option<bool>,
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
    }
}

fn suspect(ctx: &mut Context, options: Suspect) -> Result {
    let suspect = ctx.settle_runner(&options.name)?;
    let lists = options.remove != Some(true);
    let name = views::detective::chase::runner(&ctx.campaign, &suspect);
    let mut case = find::need_open(ctx, find::case(ctx.viewer(), &options.case)?)?.clone();
    let who = person_for(ctx, &mut case, &suspect)?;
    let is_known = case.progress.knows(&case.script, Lead::Question(who));
    let person = case.script.people.entry(who).or_default();
    match (
        is_known && person.suspect && !case.progress.crossed_off.contains(&who),
        lists,
    ) {
        (true, false) if case.origin == Origin::Typed => person.suspect = false,
        (true, false) => drop(case.progress.crossed_off.insert(who)),
        (false, true) => {
            person.suspect = true;
            person.known = person.known || case.origin == Origin::Typed;
            case.progress.crossed_off.remove(&who);
            case.progress.add_lead(&case.script, Lead::Question(who));
        }
        (false, false) => refuse!("{} is not a suspect. `/case board` lists who is.", name),
        (true, true) => refuse!(
            "{} is on the board already. `remove:true` takes someone off.",
            name
        ),
    }
    ctx.answer(views::case::board::suspect_listed(&case, &name, lists))?;
    save(ctx, case).map(drop)
}
