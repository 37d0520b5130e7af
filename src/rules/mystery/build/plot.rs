//! Who did it, and the shape of the deduction.

use super::{
    cast::Cast,
    thread::{Loom, Thread},
};
use crate::rules::mystery::{PersonId, Size, case::ThreadId, chance::Chance, prose::Words};

#[derive(Clone, Copy)]
enum Shape {
    Hour,
    Story,
    Slip,
    Swap,
}

/// The twists that can share a case. Marks make up the rest. Hour and Story both say where people were, and a
/// slip of the tongue is only telling among a few.
fn shapes(size: Size) -> &'static [&'static [Shape]] {
    use Shape::*;
    match size {
        Size::Short => &[&[Hour], &[Hour], &[Story], &[Story], &[Slip], &[Slip], &[Swap], &[Hour, Swap], &[]],
        Size::Evening => &[&[Hour], &[Story], &[Swap], &[Hour, Swap], &[Story, Swap], &[Hour], &[Story]],
        Size::Long => &[&[Hour], &[Story], &[Hour, Swap], &[Story, Swap]],
    }
}

pub fn weave(words: &Words, cast: &Cast, size: Size, chance: &mut Chance) -> Option<(PersonId, Vec<Thread>)> {
    // Each thread clears half of the suspects, one of whom no other thread clears. So every thread is needed.
    #[derive(Clone, Copy, PartialEq)]
    enum ClearedBy {
        None,
        Only(usize),
        All,
    }
    let threads = size.threads();
    let fates = [ClearedBy::None].into_iter().chain((0..threads).map(ClearedBy::Only));
    let fates = chance.shuffled(fates.chain(std::iter::repeat(ClearedBy::All)).take(cast.suspects.len()));
    let culprit = PersonId(fates.iter().position(|&fate| fate == ClearedBy::None)?);

    let twists = *chance.pick(shapes(size))?;
    let fitting =
        words.marks.marks.iter().filter(|mark| !cast.suspects.iter().any(|it| it.role.is_any(&mark.clashes)));
    let mut marks = chance.shuffled(fitting).into_iter();
    let threads = (0..threads).map(|index| {
        let cleared =
            fates.iter().map(|&fate| fate == ClearedBy::All || fate == ClearedBy::Only(index)).collect();
        let side = chance.coin();
        let mut loom = Loom { id: ThreadId(index), cast, culprit, cleared, side, chance };
        match twists.get(index) {
            Some(Shape::Hour) => loom.hour(&words.twists.hour),
            Some(Shape::Story) => loom.story(&words.twists.story, &words.twists.hour),
            Some(Shape::Slip) => loom.slip(&words.twists.slip),
            Some(Shape::Swap) => loom.swap(&words.twists.swaps),
            None => loom.mark(marks.next()?),
        }
    });
    Some((culprit, threads.collect::<Option<_>>()?))
}
