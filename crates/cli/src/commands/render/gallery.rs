//! Where pictures go: into one file, or each into its own.

use std::{collections::BTreeSet, io, path::PathBuf};

use kagiru::internal::picture::{
    Album, Paper, PictureError, PictureOptions, picture, refuse_unreadable_symbols,
};
use kagiru_model::{Control, Puzzle};
use kagiru_render::Scene;

use super::{Format, Render};
use crate::{status::Failure, target::Target};

/// What stands for a puzzle's number in the name of its file.
const NUMBER: &str = "{}";

/// The most pictures on one sheet.
const MOST_ON_SHEET: usize = 100;

/// A PDF is held in memory until it is whole.
const MOST_IN_PDF: usize = 50_000;

enum Destination {
    One(Target),
    /// A name with a place for the number.
    Numbered(String),
    /// The reader of the pipe has gone.
    Closed,
}

pub struct Gallery {
    destination: Destination,
    format: Format,
    is_json: bool,
    explains: bool,
    width: Option<u32>,
    paper: Paper,
    /// What has not been written yet: scenes for SVG and PNG, and pages for PDF.
    scenes: Vec<Scene>,
    album: Option<Album>,
    count: usize,
    /// The missing characters that have been reported.
    missing: BTreeSet<char>,
}

/// What there is to say about a puzzle that has been drawn.
#[derive(Default)]
pub struct Added {
    /// Its picture, if that goes into JSON.
    pub svg: Option<String>,
    /// The characters that the font lacks, apart from those of earlier puzzles.
    pub missing: String,
    pub is_stuck: bool,
}

impl Gallery {
    pub fn open(args: &Render) -> Result<Self, Failure> {
        let (format, run) = (args.format()?, &args.common.run);
        let name = run.output.as_deref().and_then(|path| path.to_str());
        let destination = match name.filter(|name| name.contains(NUMBER) && !run.json) {
            Some(name) => Destination::Numbered(name.to_owned()),
            None => Destination::One(Target::open(run.output.as_deref())?),
        };
        if matches!(&destination, Destination::One(target) if target.is_terminal() && !run.json) {
            return Err(Failure("a picture needs a file: give -o puzzle.svg, .png or .pdf".into()));
        }
        Ok(Self {
            destination,
            format,
            is_json: run.json,
            explains: args.picture.explain,
            width: args.width,
            paper: args.paper.unwrap_or_default(),
            scenes: Vec::new(),
            album: None,
            count: 0,
            missing: BTreeSet::new(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.destination, Destination::Closed)
    }

    /// Draws the puzzle with this number. The inner error is about that puzzle alone.
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        number: u64,
        options: &PictureOptions,
        control: Control<'_>,
    ) -> Result<Result<Added, PictureError>, Failure> {
        let most = if self.format == Format::Pdf { MOST_IN_PDF } else { MOST_ON_SHEET };
        if matches!(self.destination, Destination::One(_)) && !self.is_json && self.count == most {
            return Err(Failure(format!(
                "one such file holds {most} puzzles at most, and a PDF {MOST_IN_PDF}; \
                 with {NUMBER} in the name of -o, each gets a file of its own"
            )));
        }
        let added = self.draw(puzzle, options, control);
        self.count += usize::from(added.is_ok());
        if let Destination::Numbered(name) = &self.destination {
            let path = PathBuf::from(name.replace(NUMBER, &number.to_string()));
            if let Some(bytes) = self.take_file()? {
                let mut target = Target::open(Some(&path))?;
                target.write(&bytes).map_err(|error| target.failure(&error))?;
                target.commit()?;
            }
        }
        Ok(added)
    }

    fn draw(
        &mut self,
        puzzle: &Puzzle,
        options: &PictureOptions,
        control: Control<'_>,
    ) -> Result<Added, PictureError> {
        let (mut added, paper) = (Added::default(), self.paper);
        let scene = (!self.explains).then(|| picture(puzzle, options, control)).transpose()?;
        if self.format != Format::Svg {
            refuse_unreadable_symbols(puzzle)?;
        }
        let mut missing = scene.iter().flat_map(Scene::missing_characters).collect();
        match (scene, self.format) {
            (Some(scene), _) if self.is_json => added.svg = Some(scene.to_svg()),
            (Some(scene), Format::Svg | Format::Png) => self.scenes.push(scene),
            (Some(scene), Format::Pdf) => {
                self.album.get_or_insert_with(|| Album::new(paper)).add(&scene)?
            }
            (None, _) => {
                let album = self.album.get_or_insert_with(|| Album::new(paper));
                added.is_stuck = !album.explain(puzzle, options, control)?;
                missing = album.missing_characters();
            }
        }
        if self.format != Format::Svg {
            added.missing =
                BTreeSet::into_iter(missing).filter(|&own| self.missing.insert(own)).collect();
        }
        Ok(added)
    }

    /// The file of the pictures so far, if there are any.
    fn take_file(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        let mut scenes = std::mem::take(&mut self.scenes);
        let scene = if scenes.len() > 1 { Some(Scene::sheet(&scenes)) } else { scenes.pop() };
        Ok(match (scene, self.album.take().filter(|album| !album.is_empty())) {
            (Some(scene), _) if self.format == Format::Png => {
                Some(scene.to_png(self.width.unwrap_or_else(|| scene.usual_width()))?)
            }
            (Some(scene), _) => Some(scene.to_svg().into_bytes()),
            (None, album) => album.map(Album::finish).transpose()?,
        })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let Destination::One(target) = &mut self.destination else { return Ok(()) };
        match target.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.destination = Destination::Closed
            }
            outcome => outcome.map_err(|error| target.failure(&error))?,
        }
        Ok(())
    }

    /// Puts the file in place. With no picture, an old one stays as it was.
    pub fn finish(mut self) -> Result<(), Failure> {
        let file = self.take_file()?;
        self.write(file.as_deref().unwrap_or_default())?;
        match self.destination {
            Destination::One(target) if file.is_some() || self.is_json => target.commit(),
            _ => Ok(()),
        }
    }
}
