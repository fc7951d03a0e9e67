//! Undoes gzip, byte-order marks and UTF-16.

use std::{
    io::{self, Chain, Cursor, Read},
    mem,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::read::MultiGzDecoder;

use crate::HAS_FORMATS;

/// How far compressed data may expand without giving a record, before it counts as a bomb.
const MAX_BARREN_BYTES: u64 = 3 << 20;

/// A source of any encoding as UTF-8. It chooses its layers at the first read.
pub(crate) struct Decoder<R> {
    text: Layer<Plain<R>, Utf16<Plain<R>>>,
    raw_bytes: Arc<AtomicU64>,
    decoded_bytes: u64,
    /// What [`Self::growth`] was at the last record.
    growth_at_record: u64,
}

type Plain<R> = Layer<Counted<R>, MultiGzDecoder<Sniffed<Counted<R>>>>;
type Utf16<R> = DecodeReaderBytes<Sniffed<R>, Vec<u8>>;
type Sniffed<R> = Chain<Cursor<Vec<u8>>, R>;

/// A source that the decoder `D` wraps if its first bytes call for that.
enum Layer<R, D> {
    Unread(Vec<u8>, R),
    Bare(Sniffed<R>),
    Wrapped(Box<D>),
    Changing,
}

trait Wrapper<R>: Read + Sized {
    /// How many bytes tell whether it is needed.
    const SIGNATURE: usize;

    fn wrap(source: Sniffed<R>) -> Layer<R, Self>;
}

impl<R: Read> Wrapper<R> for MultiGzDecoder<Sniffed<R>> {
    const SIGNATURE: usize = 2;

    fn wrap(source: Sniffed<R>) -> Layer<R, Self> {
        if source.get_ref().0.get_ref() == b"\x1f\x8b" {
            Layer::Wrapped(Box::new(Self::new(source)))
        } else {
            Layer::Bare(source)
        }
    }
}

impl<R: Read> Wrapper<R> for Utf16<R> {
    const SIGNATURE: usize = 4;

    fn wrap(mut source: Sniffed<R>) -> Layer<R, Self> {
        let head = source.get_mut().0;
        let (encoding, mark) =
            Encoding::for_bom(head.get_ref()).unwrap_or(match head.get_ref()[..] {
                [1..128, 0, 1..128, 0] => (UTF_16LE, 0),
                [0, 1..128, 0, 1..128] => (UTF_16BE, 0),
                _ => (UTF_8, 0),
            });
        head.set_position(mark as u64);
        if encoding == UTF_8 {
            return Layer::Bare(source);
        }
        let mut builder = DecodeReaderBytesBuilder::new();
        Layer::Wrapped(Box::new(builder.encoding(Some(encoding)).build(source)))
    }
}

impl<R: Read, D: Wrapper<R>> Read for Layer<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Self::Unread(head, source) = self {
            if !HAS_FORMATS {
                return source.read(buffer);
            }
            source.take((D::SIGNATURE - head.len()) as u64).read_to_end(head)?;
            if let Self::Unread(head, source) = mem::replace(self, Self::Changing) {
                *self = D::wrap(Cursor::new(head).chain(source));
            }
        }
        match self {
            Self::Bare(source) => source.read(buffer),
            Self::Wrapped(source) if HAS_FORMATS => source.read(buffer),
            _ => Ok(0),
        }
    }
}

/// A source that counts its bytes where the decoders around it cannot hide the count.
struct Counted<R> {
    source: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.count.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        let raw_bytes = Arc::new(AtomicU64::new(0));
        let counted = Counted { source, count: Arc::clone(&raw_bytes) };
        let text = Layer::Unread(Vec::new(), Layer::Unread(Vec::new(), counted));
        Self { text, raw_bytes, decoded_bytes: 0, growth_at_record: 0 }
    }

    pub fn raw_bytes(&self) -> u64 {
        self.raw_bytes.load(Relaxed)
    }

    /// How many bytes decompression has added. Text grows by at most half in leaving UTF-16.
    fn growth(&self) -> u64 {
        self.decoded_bytes.saturating_sub(2 * self.raw_bytes())
    }

    /// Notes that the data so far was worth expanding.
    pub fn note_record(&mut self) {
        self.growth_at_record = self.growth();
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.growth() > self.growth_at_record + MAX_BARREN_BYTES {
            let cause = "the compressed data expands far past the limit of 1 MiB for one puzzle";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        let length = self.text.read(buffer).map_err(name_gzip)?;
        self.decoded_bytes += length as u64;
        Ok(length)
    }
}

/// Reads a text that is no puzzle, in any encoding that a puzzle may have. It stops soon after
/// `most` bytes, so a longer result is cut short.
pub fn read_text(source: impl Read, most: usize) -> io::Result<String> {
    const CHUNK: usize = 1 << 16;
    let (mut decoder, mut bytes) = (Decoder::new(source), Vec::new());
    while bytes.len() <= most {
        let length = decoder.by_ref().take(CHUNK.min(most + 1) as u64).read_to_end(&mut bytes)?;
        match &bytes[bytes.len() - length..] {
            [] => break,
            new if new.contains(&0) => {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "it is not a text file"));
            }
            _ => decoder.note_record(),
        }
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(plain) if !plain.contains('\x1b') && !plain.contains('\u{feff}') => return Ok(plain),
        Ok(styled) => styled.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    Ok(lines.map(|line| without_styles(text(line).0)).collect())
}

/// The decompressor's own words, such as "unexpected end of file", do not say whose they are.
fn name_gzip(error: io::Error) -> io::Error {
    use io::ErrorKind::{InvalidInput, UnexpectedEof};
    if matches!(error.kind(), InvalidInput | UnexpectedEof) && error.raw_os_error().is_none() {
        return io::Error::new(error.kind(), format!("the gzip data is damaged: {error}"));
    }
    error
}

/// Decodes UTF-8, or else Windows-1252, and says whether the result is text.
pub(crate) fn text(bytes: &[u8]) -> (String, bool) {
    let is_binary = |c: char| c.is_control() && !matches!(c, '\t'..='\r' | '\x1a' | '\x1b');
    match str::from_utf8(bytes) {
        Ok(text) => (text.to_owned(), !text.contains(is_binary)),
        Err(_) if !HAS_FORMATS => (String::from_utf8_lossy(bytes).into_owned(), false),
        Err(_) => {
            // Nearly any bytes are Windows-1252, but its texts have some ASCII or are mostly dots.
            let text = WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
            let plain = text.chars().filter(|&c| c.is_ascii() || "·•–—\u{a0}".contains(c)).count();
            let is_text = 2 * plain >= bytes.len() && !text.contains(is_binary);
            (text, is_text)
        }
    }
}

/// Drops the byte-order mark of a file that was appended to another, and a terminal's colours.
pub(super) fn without_styles(text: String) -> String {
    if !text.starts_with('\u{feff}') && !text.contains('\x1b') {
        return text;
    }
    let mut pieces = text.trim_start_matches('\u{feff}').split("\x1b[");
    let mut plain = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        match rest.strip_prefix('m') {
            Some(rest) => plain += rest,
            None => plain += &format!("\x1b[{piece}"),
        }
    }
    plain
}
