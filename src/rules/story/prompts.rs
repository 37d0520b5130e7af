//! Suggestions for a table that is stuck.

pub const PLACES: &[&str] = &[
    "a cannery town where the fish have stopped coming",
    "Los Angeles, in a heat wave",
    "a shuttered resort on the Jersey shore",
    "Vienna, split four ways",
    "the overnight train from Chicago to New Orleans",
    "a border town with two police forces and one hotel",
    "Havana, behind the casinos",
    "a steel city on the ninth week of a strike",
    "Lisbon, among those waiting for a boat",
    "a studio back lot that is about to be sold",
];

pub const TIMES: &[&str] = &[
    "the last week of 1946",
    "the summer of 1938",
    "three days before the election of 1952",
    "the winter after the war",
    "the night that Prohibition ends",
    "October 1949, in the rain",
];

pub const MACGUFFINS: &[&str] = &[
    "a ledger with two sets of figures",
    "the only print of a film that was never released",
    "a will, signed a day too late",
    "two exit visas, blank",
    "a wire recording of a judge",
    "the key to a locker that nobody can find",
    "a jade cat that may be a copy",
    "a suitcase of ransom money, every bill marked",
    "a dead man's love letters",
];

pub const REASONS: &[&str] = &[
    "knew whose child it was",
    "was about to testify",
    "sold the same secret twice",
    "was wearing someone else's coat",
    "wanted out",
    "changed the will that morning",
    "recognised a face from the war",
];

pub const PASTS: &[&str] = &[
    "Came back from the war with another man's medals.",
    "Left town at seventeen, and has told three stories about why.",
    "Took the fall for a friend, and did four years.",
    "Married money, and buried it.",
    "Was famous for one summer.",
    "Grew up over the shop, and knows what everybody owes.",
    "Changed names on the boat.",
    "Once saw something from a window, and was paid for years not to have.",
    "Had a talent, and a hand that healed badly.",
    "Has kept the same packed suitcase for six years.",
];

pub const TIES: &[&str] = &[
    "was once married to",
    "is in love with",
    "owes money to",
    "works for",
    "is blackmailing",
    "is the cousin of",
    "grew up with",
    "lied in court for",
    "is following",
    "had an affair with",
];
