use resvg::{
    tiny_skia::{Color, Pixmap, Transform},
    usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree},
};

use super::font;
use crate::{RenderError, Scene, Shape};

/// The longest side, at which the pixels take 400 MB.
const MOST_PIXELS: u32 = 10_000;

impl Scene {
    /// The width of a PNG for which none is asked: twice the scene's, within reason.
    pub fn usual_width(&self) -> u32 {
        (2.0_f32.min(4000.0 / self.width).min(9000.0 / self.height) * self.width).ceil() as u32
    }

    /// The scene as a PNG file that is `width` pixels wide.
    pub fn to_png(&self, width: u32) -> Result<Vec<u8>, RenderError> {
        let scale = width as f32 / self.width;
        let height = (self.height * scale).round() as u64;
        let fits = height.max(width.into()) <= MOST_PIXELS.into();
        let mut pixels = (fits.then(|| Pixmap::new(width, height as u32)).flatten())
            .ok_or(RenderError::Pixels { width: width.into(), height, most: MOST_PIXELS })?;
        let mut scene = self.clone();
        for item in &mut scene.items {
            if let Shape::Text(line) = &mut item.shape {
                line.text = font::with_boxes(&line.text);
            }
        }
        let failure = |cause: &dyn ToString| RenderError::Writer("PNG", cause.to_string());
        let resolvers = Resolvers { font: &Embedded, ..Resolvers::default() };
        let tree = Tree::from_str(&scene.to_svg(), &Options::default(), &resolvers)
            .map_err(|error| failure(&error))?;
        pixels.fill(Color::WHITE);
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().map_err(|error| failure(&error))
    }
}

/// Offers our font alone, so that a picture is the same on every machine.
struct Embedded;

impl FontResolver for Embedded {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() > 400).into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        font::FILES.get(key.0 as usize).map(|&file| FontData::new(file, 0))
    }
}
