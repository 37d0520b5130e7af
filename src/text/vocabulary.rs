//! This module supports the games' fixed lists of words, such as skills and abilities. Each list is
//! an enum whose variants can be found by name.

use super::names::{
    Fit, Miss, {self},
};

pub trait Vocabulary: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    /// Returns the proper name, followed by any other names that people use.
    fn names(self) -> &'static [&'static str];

    fn name(self) -> &'static str {
        self.names().first().copied().unwrap_or_default()
    }

    fn candidates() -> impl Iterator<Item = (&'static str, Self)> {
        Self::ALL
            .iter()
            .flat_map(|&word| word.names().iter().map(move |&name| (name, word)))
    }

    fn find(typed: &str) -> Result<Self, Miss<Self>> {
        find_word(typed, Self::candidates())
    }
}

/// Works like [`names::find`], but a partial match must be at the start of a word: `in` does not
/// match `Drinking`.
pub fn find_word<T: PartialEq, S: AsRef<str>>(
    typed: &str,
    candidates: impl IntoIterator<Item = (S, T)>,
) -> Result<T, Miss<T>> {
    let folded = names::fold(typed);
    let starts =
        |name: &S| names::fit_as_typed(&folded, &names::fold(name.as_ref())) != Some(Fit::Inside);
    names::find(
        typed,
        candidates.into_iter().filter(|(name, _)| starts(name)),
    )
}

/// Declares an enum, with the names that users may type for each variant. The first variant is the
/// default. The variants' Rust names are stored, so they must not change.
macro_rules! vocabulary {
    ($(#[$doc:meta])* $vis:vis enum $name:ident {
        $(#[$first_doc:meta])* $first:ident = $($first_word:literal)|+,
        $($(#[$variant_doc:meta])* $variant:ident = $($word:literal)|+,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        $vis enum $name {
            $(#[$first_doc])*
            #[default]
            $first,
            $($(#[$variant_doc])* $variant,)*
        }

        impl $crate::text::vocabulary::Vocabulary for $name {
            const ALL: &'static [Self] = &[Self::$first, $(Self::$variant),*];

            fn names(self) -> &'static [&'static str] {
                match self {
                    Self::$first => &[$($first_word),+],
                    $(Self::$variant => &[$($word),+],)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::text::vocabulary::Vocabulary::name(*self))
            }
        }
    };
}
pub(crate) use vocabulary;
