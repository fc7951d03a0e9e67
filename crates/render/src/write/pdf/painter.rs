//! Puts the items of a scene on a page.

use krilla::{
    color::{luma, rgb},
    geom::{self, PathBuilder},
    paint::{self, Fill, LineCap, LineJoin, StrokeDash},
    surface::Surface,
    text::Font,
};

use super::setting::Run;
use crate::{Item, Paint, Point, Shape, Stroke, Text, scene::Segment};

/// Presses lose lines below a quarter of a point.
const THINNEST_LINE: f32 = 0.3;

pub(super) struct Painter<'a> {
    pub surface: Surface<'a>,
    pub fonts: &'a [Font; 2],
}

impl Painter<'_> {
    pub fn paint(mut self, items: &[Item]) {
        for items in items.chunk_by(continues_line) {
            let item = &items[0];
            let fill = item.fill.map(|paint| Fill { paint: ink(paint), ..Fill::default() });
            self.surface.set_fill(fill);
            self.surface.set_stroke(item.stroke.map(pen));
            if let Some(first) = text_of(item) {
                self.write(first, items.iter().filter_map(text_of));
            } else if let Some(path) = outline(&item.shape) {
                self.surface.draw_path(&path);
            }
        }
        self.surface.finish();
    }

    /// Writes the texts of one line as a single run, which makes a book smaller and quicker.
    fn write<'t>(&mut self, first: &Text, texts: impl Iterator<Item = &'t Text>) {
        let (mut run, mut start, mut end) = (Run::default(), 0.0, 0.0);
        for text in texts {
            let before = run.glyphs.len();
            let width = run.append(&text.text, first.bold) * first.size;
            let left = text.x - width * text.anchor.share();
            match before.checked_sub(1) {
                Some(last) => run.glyphs[last].x_advance += (left - end) / first.size,
                None => start = left,
            }
            end = left + width;
        }
        if !run.glyphs.is_empty() && first.size > 0.0 {
            let (at, font) =
                (geom::Point::from_xy(start, first.y), &self.fonts[first.bold as usize]);
            self.surface.draw_glyphs(at, &run.glyphs, font.clone(), &run.text, first.size, false);
        }
    }
}

fn text_of(item: &Item) -> Option<&Text> {
    if let Shape::Text(text) = &item.shape { Some(text) } else { None }
}

fn continues_line(before: &Item, after: &Item) -> bool {
    let look = |text: &Text| (text.y, text.size, text.bold);
    let texts = text_of(before).zip(text_of(after));
    texts.is_some_and(|(left, right)| look(left) == look(right) && left.x < right.x)
        && before.fill == after.fill
}

/// Greys are given as such, so that a press uses black ink alone.
fn ink(paint: Paint) -> paint::Paint {
    match paint.light.0 {
        [red, green, blue] if red == green && green == blue => luma::Color::new(red).into(),
        [red, green, blue] => rgb::Color::new(red, green, blue).into(),
    }
}

fn pen(stroke: Stroke) -> paint::Stroke {
    paint::Stroke {
        paint: ink(stroke.paint),
        width: stroke.width.max(THINNEST_LINE),
        line_cap: if stroke.round { LineCap::Round } else { LineCap::Butt },
        line_join: if stroke.round { LineJoin::Round } else { LineJoin::Miter },
        dash: stroke.dash.map(|dash| StrokeDash { array: dash.to_vec(), offset: 0.0 }),
        ..paint::Stroke::default()
    }
}

fn outline(shape: &Shape) -> Option<geom::Path> {
    let mut path = PathBuilder::new();
    match *shape {
        Shape::Text(_) => {}
        Shape::Rect(rect) => {
            path.push_rect(geom::Rect::from_xywh(rect.x, rect.y, rect.width, rect.height)?);
        }
        Shape::Circle { cx, cy, r } => {
            // How far the control points of a quarter circle are from its ends.
            const HANDLE: f32 = 0.552_284_8;
            let (centre, mut from) = (Point::new(cx, cy), Point::new(r, 0.0));
            path.move_to(cx + r, cy);
            for _ in 0..4 {
                let to = from.turned();
                let [a, b, c] = [from + to * HANDLE, to + from * HANDLE, to].map(|at| centre + at);
                path.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
                from = to;
            }
            path.close();
        }
        Shape::Path { ref d } => d.0.iter().for_each(|segment| match *segment {
            Segment::Move(to) => path.move_to(to.x, to.y),
            Segment::Line(to) => path.line_to(to.x, to.y),
            Segment::Curve(control, to) => path.quad_to(control.x, control.y, to.x, to.y),
            Segment::Close => path.close(),
        }),
    }
    path.finish()
}
