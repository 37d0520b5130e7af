//! The people of a case. They are made before the culprit is chosen, so nothing about them can show guilt.

use super::names::{Named, Namer};
use crate::{
    rules::{
        detective::skill::{Skill, Skills},
        mystery::{
            Approach, Numbers, Person, Reaction, Size,
            chance::{Chance, Deck},
            prose::{Casting, Premise, Role, Secret, Sex, Words},
            slots::Slots,
        },
    },
    text::{Line, Name, vocabulary::Vocabulary},
};

pub struct Suspect<'a> {
    pub surname: &'a str,
    pub person: Person,
    pub role: &'a Role,
    pub secret: &'a Secret,
    /// What they would do if they were guilty, and accused.
    pub reaction: Reaction,
    /// The case's slots and their own.
    pub slots: Slots,
}

pub struct Cast<'a> {
    pub suspects: Vec<Suspect<'a>>,
    /// The victim and the scene.
    pub slots: Slots,
    casting: &'a Casting,
    namer: Namer<'a>,
    streets: Deck<'a, String>,
    looks: Deck<'a, String>,
    tells: Deck<'a, String>,
    manners: Vec<(Approach, Deck<'a, String>)>,
}

impl<'a> Cast<'a> {
    pub fn new(
        words: &'a Words,
        premise: &'a Premise,
        size: Size,
        taken: &[&str],
        chance: &mut Chance,
    ) -> Option<Self> {
        let casting = &words.cast;
        let mut namer = Namer::new(casting, taken, chance.fork(0));
        let victim = namer.name(premise.sex)?;
        let slots = Slots::default()
            .with("victim", victim.last)
            .with("victim_full", victim.full)
            .with("v_him", if premise.sex == Sex::Man { "him" } else { "her" })
            .with("scene", &premise.scene);
        let mut cast = Self {
            suspects: Vec::new(),
            slots,
            casting,
            namer,
            streets: chance.deck(&casting.streets),
            looks: chance.deck(&casting.looks),
            tells: chance.deck(&casting.tells),
            manners: casting
                .manners
                .iter()
                .map(|(&approach, lines)| (approach, chance.deck(lines)))
                .collect(),
        };

        let stock = casting.roles.iter().filter(|role| role.victim.is_none_or(|sex| sex == premise.sex));
        let roles = premise.roles.iter().chain(chance.shuffled(stock)).take(2 * size.threads());
        let mut secrets = chance.shuffled(&words.secrets.secrets);
        for role in chance.shuffled(roles) {
            let secret = secrets.remove(secrets.iter().position(|secret| !role.is_any(&secret.clashes))?);
            let suspect = cast.suspect(role, secret, chance)?;
            cast.suspects.push(suspect);
        }

        // Some secrets concern another suspect.
        let ring = chance.shuffled(0..cast.suspects.len());
        for (&one, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let other = cast.suspects.get(next)?.surname;
            let suspect = cast.suspects.get_mut(one)?;
            let slots = suspect.slots.clone().with("other", other);
            let gist = slots.fill(&suspect.secret.gist);
            suspect.slots = slots.with("gist", gist);
        }
        Some(cast)
    }

    pub fn address(&mut self, chance: &mut Chance) -> Option<Name> {
        Some(Name::clipped(&format!("{} {}", 10 + chance.below(890), self.streets.next()?)))
    }

    /// Someone who is not a suspect, and their slots.
    pub fn bystander(&mut self, job: &str, chance: &mut Chance) -> Option<(Person, Slots)> {
        let sex = any_sex(chance);
        let (person, named, _) = self.person(job, sex, 25 + chance.below(45) as u8, chance)?;
        let slots =
            Slots::default().with("witness", named.full).with("witness_last", named.last).with("job", job);
        Some((person, slots))
    }

    fn suspect(&mut self, role: &'a Role, secret: &'a Secret, chance: &mut Chance) -> Option<Suspect<'a>> {
        let sex = role.sex.unwrap_or_else(|| any_sex(chance));
        let age = role.age.saturating_sub(3).saturating_add(chance.below(7) as u8);
        let (mut person, named, slots) = self.person(&role.job, sex, age, chance)?;
        let reaction = *chance.pick(Reaction::ALL)?;
        let needed = match reaction {
            Reaction::GivesUp => Skill::Charm,
            Reaction::Runs => Skill::Flee,
            Reaction::Fights => Skill::Strike,
            Reaction::TakesHostage => Skill::CoverAndShoot,
        };
        person.numbers.skills.extend([(Skill::Lie, 2 + chance.below(2) as u32), (needed, 2)]);
        let slots = slots.with("haunt", &secret.haunt).with("initials", named.initials());
        Some(Suspect { surname: named.last, person, role, secret, reaction, slots })
    }

    fn person(
        &mut self,
        job: &str,
        sex: Sex,
        age: u8,
        chance: &mut Chance,
    ) -> Option<(Person, Named<'a>, Slots)> {
        const PASTIMES: [Skill; 6] =
            [Skill::Drive, Skill::Gamble, Skill::Health, Skill::Hide, Skill::Intimidate, Skill::Observe];
        let named = self.namer.name(sex)?;
        let [he, him, his] = if sex == Sex::Man { ["he", "him", "his"] } else { ["she", "her", "her"] };
        let slots = self.slots.clone().with("name", named.last).with("full", &named.full);
        let slots = slots.with("he", he).with("him", him).with("his", his);
        let tell = slots.fill(self.tells.next()?);
        let (soft_spot, manners) = self.manners.get_mut(chance.below(self.casting.manners.len()))?;
        let look = format!("{}; {}.", self.looks.next()?, manners.next()?);
        let mut skills = Skills::default();
        skills.set(*chance.pick(&PASTIMES)?, 2 + chance.below(2) as u32);
        let numbers = Numbers {
            tell: Line::clipped(&tell),
            skills,
            likes_police: chance.coin(),
            soft_spot: *soft_spot,
        };
        let person = Person {
            name: Name::clipped(&named.full),
            age,
            occupation: Name::clipped(&slots.fill(job)),
            look: Line::clipped(&look),
            address: self.address(chance)?,
            file: None,
            numbers,
            lie: None,
        };
        Some((person, named, slots.with("tell", tell)))
    }
}

impl Role {
    pub fn is_any(&self, jobs: &[String]) -> bool {
        jobs.iter().any(|job| self.job.contains(job))
    }
}

fn any_sex(chance: &mut Chance) -> Sex {
    if chance.coin() { Sex::Man } else { Sex::Woman }
}
