//! What people bring that holds no puzzle we can read, and what to tell them.

use std::io;

use super::{Claim, Document, LEFT_OUT, Reading, sudokupad};
use crate::{
    HAS_FORMATS, ReadError, context::Context, input::Input, json::Object, link::Link,
    scanner::Outcome,
};

pub(super) const READINGS: &[Reading] = match HAS_FORMATS {
    true => &[Reading::File(other_file), Reading::Link(other_link), Reading::Json(sudoku_maker)],
    false => &[Reading::Link(any_link)],
};

const SIGNATURES: [(&[u8], &str); 10] = [
    (b"\x89PNG", PICTURE),
    (b"\xff\xd8\xff", PICTURE),
    (b"GIF8", PICTURE),
    (b"%PDF", "this is a PDF, which cannot be read; copy its grid as text"),
    (b"\xd0\xcf\x11\xe0", "this is an old or locked Office file; save it as .xlsx or CSV"),
    (b"PK\x03\x04", "this is a zip archive or a spreadsheet; unpack it, or save it as CSV"),
    (b"\x28\xb5\x2f\xfd", PACKED),
    (b"\xfd7zX", PACKED),
    (b"BZh9", PACKED),
    (b"\x1f\x8b", PACKED),
];
const PICTURE: &str = "this is a picture, which cannot be read; type its grid as text";
const PACKED: &str = "this file is compressed, and not just once with gzip; unpack it first";

/// A file that is one error as a whole.
struct Refused(Option<ReadError>);

impl Document for Refused {
    fn next(&mut self, input: &mut Input, _: &mut Context) -> io::Result<Option<Outcome>> {
        input.close();
        Ok(self.0.take().map(Err))
    }
}

fn other_file(head: &[u8]) -> Option<Box<dyn Document>> {
    let (_, cause) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature))?;
    Some(Box::new(Refused(Some(ReadError::new(cause)))))
}

const SUDOKU_MAKER: &str = "SudokuMaker's puzzles are not supported";

fn sudoku_maker(object: &Object, _: &mut Context) -> Claim {
    let is_theirs = object.contains_key("formatVersion") && object.get("puzzle")?.is_object();
    is_theirs.then(|| Err(ReadError::new(SUDOKU_MAKER)))
}

fn any_link(link: &Link, _: &mut Context) -> Claim {
    link.is_alone.then(|| Err(ReadError::new(format!("the reading of links {LEFT_OUT}"))))
}

fn other_link(link: &Link, _: &mut Context) -> Claim {
    const SHORTENERS: [&str; 9] =
        ["tinyurl.com", "bit.ly", "t.co", "is.gd", "goo.gl", "git.io", "rb.gy", "cutt.ly", "t.ly"];
    let is_at = |hosts: &[&str]| {
        hosts.iter().any(|host| link.is_at(host)) && link.is_alone && !link.path().is_empty()
    };
    let short =
        |advice| format!("this short link holds no puzzle, and nothing is fetched; {advice}");
    let cause = if link.is_at("sudokumaker.app") && link.parameter("puzzle").is_some() {
        SUDOKU_MAKER.to_owned()
    } else if link.path().contains("penpa-edit") && link.is_alone {
        "Penpa's puzzles are drawings, which cannot be solved".to_owned()
    } else if link.is_at("f-puzzles.com") && link.parameter("id").is_some() && link.is_alone {
        short("open it in a browser and export the long link, which has `?load=` in it")
    } else if is_at(&sudokupad::HOSTS) {
        short(
            "get the long link, which starts with `sudokupad.app/fpuzzles`, from its setter or from f-puzzles",
        )
    } else if is_at(&SHORTENERS) {
        short("open it in a browser and copy the long link from the address bar")
    } else {
        return None;
    };
    Some(Err(ReadError::new(cause)))
}
