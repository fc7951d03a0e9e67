//! Turns text into glyphs.

use std::sync::LazyLock;

use krilla::text::{GlyphId, KrillaGlyph};
use rustybuzz::{Direction, ShapePlan, UnicodeBuffer, script};

use crate::{
    TextStyle, metrics,
    write::font::{FACES, with_boxes},
};

/// The font kerns all its scripts alike, and making a plan costs more than setting a line.
static PLANS: LazyLock<[ShapePlan; 2]> = LazyLock::new(|| {
    let plan = |face| ShapePlan::new(face, Direction::LeftToRight, Some(script::LATIN), None, &[]);
    FACES.each_ref().map(plan)
});

/// Text with its glyphs, whose lengths are shares of the font's size.
#[derive(Default)]
pub(super) struct Run {
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
}

impl Run {
    /// Appends a text, and gives its width.
    pub fn append(&mut self, text: &str, bold: bool) -> f32 {
        let (face, start, first) = (&FACES[usize::from(bold)], self.text.len(), self.glyphs.len());
        let share = |units: i32| units as f32 / face.units_per_em() as f32;
        let glyph = |id, [advance, x, y]: [i32; 3], range| {
            KrillaGlyph::new(GlyphId::new(id), share(advance), share(x), share(y), 0.0, range, None)
        };
        // Nearly all the text of a book is lone digits, which need no shaping.
        if let [byte] = *text.as_bytes()
            && let Some(id) = face.glyph_index(byte.into())
        {
            let advance = face.glyph_hor_advance(id).unwrap_or(0);
            self.text.push_str(text);
            self.glyphs.push(glyph(id.0.into(), [advance.into(), 0, 0], start..start + 1));
            return share(advance.into());
        }
        let mut buffer = UnicodeBuffer::new();
        self.text.push_str(&with_boxes(text));
        buffer.push_str(&self.text[start..]);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(script::LATIN);
        let shaped = rustybuzz::shape_with_plan(face, &PLANS[usize::from(bold)], buffer);
        let infos = shaped.glyph_infos();
        for (index, (info, at)) in infos.iter().zip(shaped.glyph_positions()).enumerate() {
            let next = infos[index..].iter().find(|next| next.cluster != info.cluster);
            let end = next.map_or(self.text.len(), |next| start + next.cluster as usize);
            let range = start + info.cluster as usize..end;
            self.glyphs.push(glyph(info.glyph_id, [at.x_advance, at.x_offset, at.y_offset], range));
        }
        self.glyphs[first..].iter().map(|glyph| glyph.x_advance).sum()
    }
}

/// The exact width of one line.
pub fn text_width(text: &str, style: TextStyle) -> f32 {
    Run::default().append(text, style.bold) * style.size
}

/// Breaks a text into lines no wider than `width`. Its own line ends are kept.
pub fn wrap(text: &str, width: f32, style: TextStyle) -> Vec<String> {
    metrics::wrap(text, width, |word| text_width(word, style))
}
