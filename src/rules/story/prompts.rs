//! This module loads the story ideas and scene prompts that the bot suggests, from `assets/story`.

use serde::Deserialize;

use super::plot::Act;
use crate::rules::safety::ProseCache;

pub static IDEAS: ProseCache<Ideas> =
    ProseCache::new(|avoided| avoided.read(include_str!("../../../assets/story/setup.toml")));
pub static PROMPTS: ProseCache<Prompts> =
    ProseCache::new(|avoided| avoided.read(include_str!("../../../assets/story/play.toml")));

/// These ideas are suggested while a story is being set up. A suggestion pairs a place with a
/// trouble, and a MacGuffin with a catch.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ideas {
    pub places: Vec<String>,
    pub troubles: Vec<String>,
    pub times: Vec<String>,
    pub macguffins: Vec<String>,
    pub catches: Vec<String>,
    pub reasons: Vec<String>,
    pub pasts: Vec<String>,
    pub ties: Vec<String>,
}

/// These prompts are suggested while a story is being played.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prompts {
    pub complications: ByAct,
    pub scenes: ByAct,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByAct {
    any: Vec<String>,
    early: Vec<String>,
    middle: Vec<String>,
    late: Vec<String>,
}

impl ByAct {
    /// Returns the prompts for this stage of the story, followed by the prompts that suit any act.
    pub fn during(&self, act: Option<Act>) -> impl Iterator<Item = &str> {
        let own = match act {
            None | Some(Act::Introduction | Act::One) => &self.early,
            Some(Act::Two) => &self.middle,
            Some(Act::Three | Act::Conclusion) => &self.late,
        };
        own.iter().chain(&self.any).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::safety::Avoided;

    #[test]
    fn filtering_removes_avoided_topics_and_leaves_enough_prompts() {
        for avoided in Avoided::all_sets() {
            let Ideas {
                places,
                troubles,
                times,
                macguffins,
                catches,
                reasons,
                pasts,
                ties,
            } = IDEAS.without(avoided).unwrap();
            for list in [
                places, troubles, times, macguffins, catches, reasons, pasts, ties,
            ] {
                assert!(list.len() >= 20 && list.iter().all(|it| avoided.allows(it)));
            }
            let prompts = PROMPTS.without(avoided).unwrap();
            for act in [Act::One, Act::Two, Act::Three].map(Some) {
                assert!(
                    prompts
                        .scenes
                        .during(act)
                        .all(|it| it.contains(" | ") && avoided.allows(it))
                );
                assert!(prompts.complications.during(act).count() >= 30);
            }
        }
    }
}
