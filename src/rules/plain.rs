//! Plain dice, such as `2d6+1`.

use super::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub subtracted: bool,
    pub count: u32,
    /// None, for a plain number.
    pub sides: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlainRoll {
    pub terms: Vec<Term>,
    /// For each term. A plain number is its own face.
    pub faces: Vec<Vec<u32>>,
    pub entered: bool,
}

impl PlainRoll {
    pub fn new(terms: Vec<Term>, entered: Option<Vec<u32>>, dice: &mut dyn Dice) -> Self {
        let mut entered = entered.map(Vec::into_iter);
        let faces = terms.iter().map(|term| match (term.sides, &mut entered) {
            (None, _) => vec![term.count],
            (Some(_), Some(entered)) => entered.take(term.count as usize).collect(),
            (Some(sides), None) => dice.roll(term.count, sides),
        });
        Self { faces: faces.collect(), entered: entered.is_some(), terms }
    }

    pub fn total(&self) -> i64 {
        let signed = |(term, faces): (&Term, &Vec<u32>)| {
            let sum: i64 = faces.iter().copied().map(i64::from).sum();
            if term.subtracted { -sum } else { sum }
        };
        self.terms.iter().zip(&self.faces).map(signed).sum()
    }
}

/// The lowest and the highest total.
pub fn range(terms: &[Term]) -> (i64, i64) {
    let ends = |term: &Term| {
        let (low, high) = (i64::from(term.count), i64::from(term.count) * i64::from(term.sides.unwrap_or(1)));
        if term.subtracted { (-high, -low) } else { (low, high) }
    };
    terms.iter().map(ends).fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1))
}
