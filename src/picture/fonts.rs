//! Which font draws a character: DejaVu, built in, and then whatever the system has.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::usvg::{
    FontData, FontFamily, FontKey, fontdb, {self},
};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    raw::collections::IntSet,
};

/// An index into the built-in fonts followed by the system's.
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
    /// The built-in font with the most characters.
    const BROAD: Self = Self(3);

    fn and_stand_ins(self) -> [Self; 3] {
        [self, Self::SANS, Self::BROAD]
    }

    /// The built-in font that lacks the least of `text`, this one for choice, so that words keep to one font.
    pub fn best_for(self, text: &str) -> Self {
        let lacks = |font: &Self| {
            text.chars()
                .filter(|&c| !c.is_ascii() && !font.has(c))
                .count()
        };
        self.and_stand_ins()
            .into_iter()
            .min_by_key(lacks)
            .unwrap_or(self)
    }

    /// This font if it can draw `c`, or else another that can.
    pub fn or_fallback(self, c: char) -> Option<Self> {
        self.and_stand_ins()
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

    /// How far `c` moves the pen, in ems, if this font has it.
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

    /// The name by which an SVG asks [`Resolver`] for this font.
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
    /// Read when a picture first uses it.
    file: OnceLock<Option<(Vec<u8>, u32)>>,
}

/// Untouched until a character is missing from DejaVu.
static SYSTEM: LazyLock<System> = LazyLock::new(|| {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let mut found: Vec<_> = database.faces().collect();
    // Upright and bold suits the rest, and the name settles what the order of a folder would leave to chance.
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

/// Nothing for a font of bitmaps, as some colour emoji are: resvg is built without image decoders.
fn outlined_characters(bytes: &[u8], index: u32) -> Option<IntSet<u32>> {
    let font = FontRef::from_index(bytes, index).ok()?;
    font.outline_glyphs().format()?;
    Some(font.charmap().mappings().map(|(c, _)| c).collect())
}

/// Gives resvg exactly the fonts that text was measured in.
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
