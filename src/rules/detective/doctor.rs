//! This module works out which visits to a doctor a character needs, and applies the treatment.

use super::{Sheet, injury::LastingWound, prices::Item};

impl Sheet {
    /// Returns the visits to pay for. Each lasting wound needs its own visit, which also covers
    /// ordinary injuries. Untreated injuries with no lasting wound need one low-impact visit.
    pub fn visits_needed(&self) -> Vec<Item> {
        let injuries = &self.injuries;
        if injuries.lasting.is_empty() {
            return (injuries.count > 0 && !injuries.treated)
                .then_some(Item::DoctorLow)
                .into_iter()
                .collect();
        }
        let visit = |wound: &LastingWound| match wound {
            LastingWound::Gunshot => Item::DoctorHigh,
            LastingWound::BrokenBone => Item::DoctorMedium,
        };
        injuries.lasting.iter().map(visit).collect()
    }

    pub fn treat(&mut self) {
        self.injuries.lasting.clear();
        self.injuries.treated = self.injuries.count > 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wound_needs_its_own_visit_and_then_one_night_heals_everything() {
        let mut sheet = Sheet::default();
        assert_eq!(sheet.visits_needed(), []);
        sheet.injuries.count = 5;
        assert_eq!(sheet.visits_needed(), [Item::DoctorLow]);
        sheet.injuries.lasting = vec![LastingWound::Gunshot, LastingWound::BrokenBone];
        assert_eq!(
            sheet.visits_needed(),
            [Item::DoctorHigh, Item::DoctorMedium]
        );
        sheet.treat();
        assert_eq!((sheet.visits_needed(), sheet.heal_overnight()), (vec![], 5));
    }
}
