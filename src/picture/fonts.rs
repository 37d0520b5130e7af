//! This module chooses the font for each character. It tries the built-in DejaVu fonts first, and
//! then the fonts installed on the system.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::usvg::{
    FontData, FontFamily, FontKey, fontdb, {self},
};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    raw::collections::IntSet,
};

/// A font is an index into the list of built-in fonts followed by the system's fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Font(usize);

const BUILT_IN: [fn() -> &'static [u8]; 4] = [
    dejavu::serif_condensed::bold,
    dejavu::sans_condensed::bold,
    dejavu::sans_mono::bold,
    dejavu::sans::regular,
];

impl Font {
    pub const SERIF: Self = Self(0);
    pub const SANS: Self = Self(1);
    pub const TYPEWRITER: Self = Self(2);
    /// This built-in font covers the most characters.
    const BROAD: Self = Self(3);

    fn with_fallbacks(self) -> [Self; 3] {
        [self, Self::SANS, Self::BROAD]
    }

    /// Returns the built-in font that lacks the fewest characters of `text`, so that words stay in
    /// one font where possible. This font wins a tie.
    pub fn best_for(self, text: &str) -> Self {
        let lacks = |font: &Self| {
            text.chars()
                .filter(|&c| !c.is_ascii() && !font.has(c))
                .count()
        };
        self.with_fallbacks()
            .into_iter()
            .min_by_key(lacks)
            .unwrap_or(self)
    }

    /// Returns this font if it can draw `c`, or else another font that can.
    pub fn or_fallback(self, c: char) -> Option<Self> {
        self.with_fallbacks()
            .into_iter()
            .find(|font| font.has(c))
            .or_else(|| {
                let index = SYSTEM
                    .faces
                    .iter()
                    .position(|face| face.characters.contains(c.into()))?;
                Some(Self(BUILT_IN.len() + index))
            })
    }

    fn has(self, c: char) -> bool {
        let font = self
            .file()
            .and_then(|(bytes, index)| FontRef::from_index(bytes, index).ok());
        font.is_some_and(|font| font.charmap().map(c).is_some())
    }

    /// Returns the advance width of `c` in ems, or `None` if this font lacks the character.
    pub fn advance(self, c: char) -> Option<f32> {
        let (bytes, index) = self.file()?;
        let font = FontRef::from_index(bytes, index).ok()?;
        let glyph = font.charmap().map(c)?;
        Some(
            font.glyph_metrics(Size::new(1000.0), LocationRef::default())
                .advance_width(glyph)?
                / 1000.0,
        )
    }

    /// Returns the name by which an SVG asks [`Resolver`] for this font.
    pub fn family(self) -> String {
        format!("f{}", self.0)
    }

    fn file(self) -> Option<(&'static [u8], u32)> {
        if let Some(bytes) = BUILT_IN.get(self.0) {
            return Some((bytes(), 0));
        }
        let face = SYSTEM.faces.get(self.0 - BUILT_IN.len())?;
        let read = || {
            SYSTEM
                .database
                .with_face_data(face.id, |bytes, index| (bytes.to_vec(), index))
        };
        face.file
            .get_or_init(read)
            .as_ref()
            .map(|(bytes, index)| (bytes.as_slice(), *index))
    }
}

struct System {
    database: fontdb::Database,
    faces: Vec<SystemFace>,
}

struct SystemFace {
    id: fontdb::ID,
    characters: IntSet<u32>,
    /// The font file is read when a picture first uses it.
    file: OnceLock<Option<(Vec<u8>, u32)>>,
}

/// The system's fonts are not scanned until a character is missing from DejaVu.
static SYSTEM: LazyLock<System> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut found: Vec<_> = database.faces().collect();
    // Upright bold faces come first, to match the built-in fonts. The name breaks ties, so that the
    // choice does not depend on directory order.
    found.sort_by_key(|it| {
        (
            it.style != fontdb::Style::Normal,
            it.weight.0.abs_diff(700),
            &it.post_script_name,
        )
    });
    let faces = found.into_iter().filter_map(|face| {
        let characters = database.with_face_data(face.id, outlined_characters)??;
        Some(SystemFace {
            id: face.id,
            characters,
            file: OnceLock::new(),
        })
    });
    System {
        faces: faces.collect(),
        database,
    }
});

/// Returns the characters that a font covers, or `None` for a bitmap font such as some colour emoji
/// fonts. resvg is built without the image decoders that those need.
fn outlined_characters(bytes: &[u8], index: u32) -> Option<IntSet<u32>> {
    let font = FontRef::from_index(bytes, index).ok()?;
    font.outline_glyphs().format()?;
    Some(font.charmap().mappings().map(|(c, _)| c).collect())
}

/// This resolver makes resvg draw text in exactly the fonts that it was measured in.
pub struct Resolver;

impl usvg::FontResolver for Resolver {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let FontFamily::Named(name) = font.families().first()? else {
            return None;
        };
        name.strip_prefix('f')?.parse().ok().map(FontKey)
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let (bytes, index) = Font(key.0.try_into().ok()?).file()?;
        Some(FontData {
            data: Arc::new(bytes),
            index,
        })
    }
}
