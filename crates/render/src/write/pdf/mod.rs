//! Documents of many pages. Lengths are in points, from the top left corner of a page.
//!
//! A document has no date and no random identifier, so the same calls give the same bytes.

mod page;
mod painter;
mod setting;

use std::collections::BTreeSet;

use krilla::{
    SerializeSettings,
    annotation::{self, Annotation, LinkAnnotation},
    destination::XyzDestination,
    geom, metadata,
    outline::{Outline, OutlineNode},
    page::PageSettings,
    text::Font,
};

use super::font;
use crate::{RenderError, Scene};
pub use page::Page;
use painter::Painter;
pub use setting::{text_width, wrap};

/// What a viewer tells about a document.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Metadata {
    pub title: Option<String>,
    pub author: Option<String>,
    pub subject: Option<String>,
}

/// A place in a document.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The page, from 0. It may be added later.
    pub page: usize,
    /// The distance from its top.
    pub y: f32,
}

/// A line of a viewer's table of contents.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Bookmark {
    pub title: String,
    pub target: Target,
    pub children: Vec<Bookmark>,
}

/// A PDF in the making.
pub struct Document {
    pdf: krilla::Document,
    fonts: [Font; 2],
    outline: Option<Outline>,
    pages: usize,
    /// How many pages the links and bookmarks need.
    pages_needed: usize,
    missing: BTreeSet<char>,
}

fn failure(cause: impl Into<String>) -> RenderError {
    RenderError::Writer("PDF", cause.into())
}

impl Document {
    /// A document with no pages.
    pub fn new(about: Metadata) -> Self {
        let settings = SerializeSettings { enable_tagging: false, ..SerializeSettings::default() };
        let mut pdf = krilla::Document::new_with(settings);
        let mut metadata = metadata::Metadata::new().creator("Kagiru".into()).language("en".into());
        if let Some(title) = about.title {
            metadata = metadata.title(without_controls(&title));
        }
        if let Some(author) = about.author {
            metadata = metadata.authors(vec![without_controls(&author)]);
        }
        if let Some(subject) = about.subject {
            metadata = metadata.description(without_controls(&subject));
        }
        pdf.set_metadata(metadata);
        let load = |file: &'static [u8]| Font::new(file.into(), 0);
        let fonts = font::FILES.map(|file| load(file).expect("the embedded fonts are valid"));
        Self { pdf, fonts, outline: None, pages: 0, pages_needed: 0, missing: BTreeSet::new() }
    }

    /// Appends a page.
    pub fn add(&mut self, page: &Page) -> Result<(), RenderError> {
        let Scene { width, height, ref items, .. } = page.scene;
        let settings = PageSettings::from_wh(width, height)
            .ok_or_else(|| failure(format!("no page is {width} by {height} points")))?;
        let links = page.links.iter().filter_map(|&(area, target)| {
            let area = geom::Rect::from_xywh(area.x, area.y, area.width, area.height)?;
            let target = annotation::Target::Destination(self.destination(target).into());
            Some(Annotation::new_link(LinkAnnotation::new(area, target), None))
        });
        let links: Vec<_> = links.collect();
        let mut sheet = self.pdf.start_page_with(settings);
        Painter { surface: sheet.surface(), fonts: &self.fonts }.paint(items);
        links.into_iter().for_each(|link| sheet.add_annotation(link));
        sheet.finish();
        self.missing.extend(page.scene.missing_characters());
        self.pages += 1;
        Ok(())
    }

    /// Appends a bookmark at the top level.
    pub fn bookmark(&mut self, bookmark: Bookmark) {
        let node = self.node(bookmark);
        self.outline.get_or_insert_with(Outline::new).push_child(node);
    }

    /// How many pages it has so far.
    pub fn page_count(&self) -> usize {
        self.pages
    }

    /// The characters so far that the font lacks, and that stand as boxes.
    pub fn missing_characters(&self) -> &BTreeSet<char> {
        &self.missing
    }

    /// The file.
    pub fn finish(mut self) -> Result<Vec<u8>, RenderError> {
        if self.pages_needed > self.pages {
            return Err(failure(format!(
                "a link leads to page {}, past the end",
                self.pages_needed
            )));
        }
        if let Some(outline) = self.outline {
            self.pdf.set_outline(outline);
        }
        self.pdf.finish().map_err(|error| failure(format!("{error:?}")))
    }

    fn destination(&mut self, Target { page, y }: Target) -> XyzDestination {
        self.pages_needed = self.pages_needed.max(page.saturating_add(1));
        XyzDestination::new(page, geom::Point::from_xy(0.0, y))
    }

    fn node(&mut self, Bookmark { title, target, children }: Bookmark) -> OutlineNode {
        let mut node = OutlineNode::new(without_controls(&title), self.destination(target));
        children.into_iter().for_each(|child| node.push_child(self.node(child)));
        node
    }
}

fn without_controls(text: &str) -> String {
    text.chars().map(super::printable).collect()
}
