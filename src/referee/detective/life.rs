//! This module handles a detective's daily needs: sleep, stress, food, drink and the doctor.

use crate::{
    referee::{
        both_games,
        can_act::Expense,
        counters::{InjuryCount, Penalty, StressCount},
        prelude::*,
    },
    rules::{
        detective::{
            clock::Span,
            meals::price_of_portion,
            prices::{Item, MEALS},
            sleep::SleepResult,
        },
        story::wound::Severity,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum LifeEvent {
    Slept {
        who: CharacterId,
        length: Span,
        morning: Morning,
    },
    Napped {
        who: CharacterId,
        helped: bool,
        penalty: Penalty,
    },
    Stressed {
        who: CharacterId,
        points: u32,
        cause: Option<Phrase>,
        stress: StressCount,
    },
    Relaxed {
        who: CharacterId,
        length: Span,
        removed: u32,
        activity: Option<Phrase>,
        stress: StressCount,
    },
    Eats(CharacterId),
    Drinks(CharacterId),
    Consumed(Portion),
    /// The event gives the character's money and penalty after a meal or a drink.
    AfterMeal {
        who: CharacterId,
        balance: Money,
        penalty: Penalty,
    },
    Treated {
        patient: CharacterId,
        payer: CharacterId,
        visits: Vec<(Item, Money)>,
        balance: Money,
        /// The patient has injuries that the next full night's sleep will heal.
        heals: bool,
        /// The treatment turned a Major Wound into a Minor Wound.
        eased: bool,
    },
}

/// A character's state after a night's sleep.
#[derive(Clone, Debug, PartialEq)]
pub struct Morning {
    pub night: SleepResult,
    pub injuries: InjuryCount,
    pub penalty: Penalty,
    pub is_tired: bool,
    pub has_coffee: bool,
    pub starved: bool,
    pub unconscious: bool,
}

/// One meal or drink that a character has had.
#[derive(Clone, Debug, PartialEq)]
pub struct Portion {
    pub who: CharacterId,
    pub item: Item,
    pub large: bool,
    pub price: Money,
    /// The portion removed this many penalties for missed meals or drinks.
    pub cleared: u32,
    pub next_meal: Time,
    /// The portion also counts for the meal time at `next_meal`.
    pub covers_it: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LifeError {
    NightTooLong,
    RestTooLong,
    SleptToday(CharacterId),
    /// The patient is conscious, so nobody else may take them to the doctor.
    Awake(CharacterId),
    TreatedAlready(CharacterId),
    Uninjured(CharacterId),
}

const NAP: Span = Span::hours(2);

impl Referee<'_> {
    pub fn sleep(&mut self, who: CharacterId, length: Span) -> RuleResult {
        self.need_no_fight(who)?;
        let now = self.campaign.clock;
        let strict = self.campaign.settings.strict;
        let character = self.get_mut(who)?;
        let log = &mut character.detective.sleep;
        if length > Span::DAY {
            return Err(LifeError::NightTooLong.into());
        } else if strict && log.logged.is_some_and(|last| last.day() == now.day()) {
            return Err(LifeError::SleptToday(who).into());
        }
        log.logged = Some(now);
        log.slept = true;
        let night = character.detective.sleep_for(length);
        let sheet = &character.detective;
        let morning = Morning {
            night,
            injuries: InjuryCount::of(character),
            penalty: Penalty::of(character),
            is_tired: sheet.sleep.penalty > 0,
            has_coffee: sheet.habits.alert_left > Span::NONE,
            starved: sheet.is_starved(),
            unconscious: character.is_unconscious(),
        };
        if morning.starved {
            character.die();
        }
        self.emit(LifeEvent::Slept {
            who,
            length,
            morning,
        });
        self.spend_rest(who, length)
    }

    pub fn nap(&mut self, who: CharacterId) -> RuleResult {
        self.need_no_fight(who)?;
        let character = self.get_mut(who)?;
        let helped = character.detective.nap();
        let penalty = Penalty::of(character);
        self.emit(LifeEvent::Napped {
            who,
            helped,
            penalty,
        });
        self.spend_rest(who, NAP)
    }

    pub fn stress(&mut self, who: CharacterId, points: u32, cause: Option<Phrase>) -> RuleResult {
        let character = self.get_mut(who)?;
        character.detective.stress.add(points);
        let stress = StressCount::of(character);
        self.emit(LifeEvent::Stressed {
            who,
            points,
            cause,
            stress,
        });
        Ok(())
    }

    pub fn relax(
        &mut self,
        who: CharacterId,
        length: Span,
        activity: Option<Phrase>,
    ) -> RuleResult {
        self.need_no_fight(who)?;
        if length > Span::DAY {
            return Err(LifeError::RestTooLong.into());
        }
        let character = self.get_mut(who)?;
        let removed = character.detective.stress.relax(length);
        let stress = StressCount::of(character);
        self.emit(LifeEvent::Relaxed {
            who,
            length,
            removed,
            activity,
            stress,
        });
        self.spend_rest(who, length)
    }

    pub fn eat(
        &mut self,
        who: CharacterId,
        meal: Item,
        large: bool,
        with_water: bool,
    ) -> RuleResult {
        self.need_no_fight(who)?;
        self.emit(LifeEvent::Eats(who));
        self.consume(who, meal, large)?;
        if with_water {
            self.consume(who, Item::Water, large)?;
        }
        self.report_meal(who)
    }

    pub fn drink(&mut self, who: CharacterId, drink: Item, large: bool) -> RuleResult {
        self.emit(LifeEvent::Drinks(who));
        self.consume(who, drink, large)?;
        if let Some(substance) = drink.substance() {
            self.dose(who, substance, 1)?;
        }
        self.report_meal(who)
    }

    /// Pays for a meal or a drink, and consumes it.
    fn consume(&mut self, who: CharacterId, item: Item, large: bool) -> RuleResult {
        let now = self.campaign.clock;
        let price = price_of_portion(self.campaign.settings.prices.of(item), large);
        can_act::need_money(self.campaign, who, price, Expense::Purchase)?;
        self.add_money(who, -price, item.name())?;
        let sheet = &mut self.get_mut(who)?.detective;
        let next_meal = sheet.shift.next_meal(now);
        let need = if MEALS.contains(&item) {
            &mut sheet.food
        } else {
            &mut sheet.drink
        };
        let cleared = need.satisfy(now, large);
        let covers_it = need.covers(next_meal);
        self.emit(LifeEvent::Consumed(Portion {
            who,
            item,
            large,
            price,
            cleared,
            next_meal,
            covers_it,
        }));
        Ok(())
    }

    fn report_meal(&mut self, who: CharacterId) -> RuleResult {
        let character = self.get(who)?;
        self.emit(LifeEvent::AfterMeal {
            who,
            balance: character.detective.wallet.balance,
            penalty: Penalty::of(character),
        });
        Ok(())
    }

    /// Treats a patient and charges `payer`, even if the bill overdraws their wallet.
    pub fn see_doctor(&mut self, patient: CharacterId, payer: CharacterId) -> RuleResult {
        let character = self.get(patient)?;
        let prices = &self.campaign.settings.prices;
        let mut visits = character.detective.visits_needed();
        let heals = character.detective.injuries.count > 0;
        let eases = both_games::plays_both(self.campaign)
            && character.story.wounds.known.0.contains(&Severity::Major);
        if eases {
            // A medium-impact visit includes a low-impact one, so only the dearer is charged.
            visits.retain(|visit| *visit != Item::DoctorLow);
            visits.push(Item::DoctorMedium);
        }
        let visits: Vec<(Item, Money)> = visits.into_iter().map(|it| (it, prices.of(it))).collect();
        if payer != patient && !character.is_unconscious() {
            return Err(LifeError::Awake(patient).into());
        } else if visits.is_empty() && character.detective.injuries.treated {
            return Err(LifeError::TreatedAlready(patient).into());
        } else if visits.is_empty() {
            return Err(LifeError::Uninjured(patient).into());
        } else if payer != patient {
            can_act::need_awake(self.campaign, payer)?;
        }
        self.need_no_fight(payer)?;
        let character = self.get_mut(patient)?;
        character.detective.treat();
        let eased = eases && character.story.wounds.treat();
        let balance = self.add_money(
            payer,
            -visits.iter().map(|it| it.1).sum::<Money>(),
            "doctor",
        )?;
        self.emit(LifeEvent::Treated {
            patient,
            payer,
            visits,
            balance,
            heals,
            eased,
        });
        Ok(())
    }
}
