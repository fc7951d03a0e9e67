//! The fields that say how a position is drawn.

use kagiru_logic::Step;
use kagiru_model::{Cell, Puzzle, ValueSet};
use kagiru_render::{Caption, Detail, Drawing, Notes, Paint, Replay, Scene, draw};
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

use super::{reply::Fault, request::Request};
use crate::{names::without_help, picture::inner::CAPTIONS, report::Strength};

/// The scenes of one reply end after this much.
const MOST_SCENE_BYTES: usize = 8 << 20;

pub struct Look {
    notes: Vec<Notes>,
    mistakes: Vec<Cell>,
    candidates: bool,
    coordinates: bool,
    heading: Option<bool>,
    large_print: bool,
    monochrome: bool,
    caption: Option<Caption>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Noted {
    corner: Vec<String>,
    centre: Vec<String>,
    colours: Vec<usize>,
}

impl Look {
    pub fn of(request: &mut Request, puzzle: &Puzzle) -> Result<Self, Fault> {
        let captions = [(Caption::None, "none")].into_iter().chain(without_help(CAPTIONS));
        let cells = |names: &str| -> Result<Vec<_>, _> {
            names.split_terminator(',').map(|name| puzzle.board().parse_cell(name)).collect()
        };
        let notes = request.take("notes").map(|notes| read_notes(notes, puzzle)).transpose();
        Ok(Self {
            notes: notes.map_err(|cause| Fault::in_field("notes", cause))?.unwrap_or_default(),
            mistakes: request.read("mistakes", cells)?.unwrap_or_default(),
            candidates: request.flag("candidates")?,
            coordinates: request.flag("coordinates")?,
            heading: request.switch("heading")?,
            large_print: request.flag("large_print")?,
            monochrome: request.flag("monochrome")?,
            caption: request.choice("caption", captions)?,
        })
    }

    /// A file has a heading and a key unless it is asked otherwise, and a scene has not.
    pub fn drawing(&self, is_file: bool) -> Drawing<'_> {
        Drawing {
            notes: &self.notes,
            mistakes: &self.mistakes,
            candidates: self.candidates,
            coordinates: self.coordinates,
            heading: self.heading.unwrap_or(is_file),
            large_print: self.large_print,
            monochrome: self.monochrome,
            caption: self.caption.unwrap_or(if is_file { Caption::Key } else { Caption::None }),
            ..Drawing::default()
        }
    }
}

fn read_notes(notes: Value, puzzle: &Puzzle) -> Result<Vec<Notes>, String> {
    let values = |symbols: Vec<String>| -> Result<ValueSet, String> {
        let unknown = |symbol| format!("`{symbol}` is not one of the symbols");
        symbols.iter().map(|s| puzzle.symbols().value(s).ok_or_else(|| unknown(s))).collect()
    };
    let read = |(name, noted): (String, Value)| {
        let cell = puzzle.board().parse_cell(&name).map_err(|error| error.to_string())?;
        let Noted { corner, centre, colours } =
            serde_json::from_value(noted).map_err(|error| format!("{name}: {error}"))?;
        let count = Paint::CELL_COLOURS.len();
        if colours.len() > count || colours.iter().any(|&colour| colour >= count) {
            return Err(format!("{name}: there are {count} colours, numbered from 0"));
        }
        Ok(Notes { cell, corner: values(corner)?, centre: values(centre)?, colours })
    };
    let notes: Map<_, _> = serde_json::from_value(notes).map_err(|error| error.to_string())?;
    notes.into_iter().map(read).collect()
}

/// A request for the pictures of steps.
pub struct Scenes {
    first: usize,
    look: Look,
}

impl Scenes {
    pub fn of(request: &mut Request, puzzle: &Puzzle) -> Result<Option<Self>, Fault> {
        let first = match request.take("scenes") {
            None | Some(Value::Bool(false)) => return Ok(None),
            Some(Value::Bool(true)) => Some(0),
            Some(number) => number.as_u64().and_then(|n| usize::try_from(n).ok()?.checked_sub(1)),
        };
        let refuse =
            || Fault::in_field("scenes", "it must be true, or the number of a step from 1");
        Ok(Some(Self { first: first.ok_or_else(refuse)?, look: Look::of(request, puzzle)? }))
    }

    /// The steps follow each other, unless they `are_alternatives`.
    pub fn draw(
        &self,
        puzzle: &Puzzle,
        steps: &[Step],
        are_alternatives: bool,
        strength: Strength,
    ) -> Vec<Box<RawValue>> {
        let (mut replay, mut scenes, mut size) = (Replay::new(puzzle), Vec::new(), 0);
        for (index, step) in steps.iter().enumerate() {
            if size > MOST_SCENE_BYTES {
                break;
            } else if index >= self.first {
                let look = Drawing { detail: detail(strength), ..self.look.drawing(false) };
                scenes.push(raw(&draw(puzzle, &replay.drawing(Some(step), look))));
                size += scenes[scenes.len() - 1].get().len();
            }
            if !are_alternatives {
                replay.advance(step);
            }
        }
        scenes
    }
}

pub fn detail(strength: Strength) -> Detail {
    if strength == Strength::Step { Detail::Whole } else { Detail::Region }
}

fn raw(scene: &Scene) -> Box<RawValue> {
    serde_json::value::to_raw_value(scene).expect("scenes have string keys")
}
