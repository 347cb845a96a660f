//! From stored bytes to text: gzip, UTF-16, and refusing what is not text at all.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::{Cancel, Engine, Error, Result};

const MAX_FILE_BYTES: u64 = 64 << 30;
/// A pipe is copied before it is parsed, so it gets a lower limit than a file.
const MAX_STREAM_BYTES: u64 = 2 << 30;
/// A pipe stays in memory if it is shorter than a 32nd of the memory limit, taken within these
/// bounds. A longer one is copied to a temporary file.
const STREAM_BYTES_IN_MEMORY: [u64; 2] = [1 << 20, 8 << 20];
/// Gzip data may unpack to this much, plus `MAX_GZIP_RATIO` times its own size.
const GZIP_ALLOWANCE_BYTES: u64 = 256 << 20;
const MAX_GZIP_RATIO: u64 = 32;
/// How much of the start is examined to tell whether it is text.
const HEAD_BYTES: u64 = 512;
/// No more than a very short line, for which a program may be awaiting the answer.
const STREAM_HEAD_BYTES: u64 = 4;

/// Input that can be read more than once: to recognise it, to parse it, and to parse it again
/// after a garbage collection. Nothing holds the whole text of a large file in memory.
pub(crate) enum Source<'a> {
    Borrowed(&'a [u8]),
    /// A part of a text, and how many lines are above it.
    Excerpt(&'a [u8], u64),
    Owned(Vec<u8>),
    File(File),
    /// Another source, which fails once it is cancelled.
    Watched(&'a Source<'a>, &'a Cancel),
}

impl Source<'_> {
    pub fn open(path: &Path, engine: &Engine) -> Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Self::copy(file, engine);
        }
        if metadata.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 30;
            return Err(Error::limit(format!(
                "the file is too large: the limit is {limit} GiB"
            )));
        }
        Ok(Self::File(file))
    }

    pub fn copy(mut stream: impl Read, engine: &Engine) -> Result<Self> {
        let [least, most] = STREAM_BYTES_IN_MEMORY;
        let mut start = Vec::new();
        let mut ends_within = |bytes: u64| {
            let more = bytes - start.len() as u64;
            let count = (&mut stream).take(more).read_to_end(&mut start);
            count.map(|count| (count as u64) < more)
        };
        // Finding the default limit is slow beside a small job.
        if ends_within(least)?
            || ends_within((engine.memory_limit() as u64 / 32).clamp(least, most))?
        {
            return Ok(Self::Owned(start));
        }
        // Do not copy gigabytes of something that is no text.
        Source::Borrowed(&start).decode()?;
        let mut file = tempfile::tempfile()?;
        file.write_all(&start)?;
        let room = MAX_STREAM_BYTES - start.len() as u64;
        if io::copy(&mut stream.take(room + 1), &mut file)? > room {
            let limit = MAX_STREAM_BYTES >> 30;
            return Err(Error::limit(format!(
                "the stream is too large: the limit is {limit} GiB; save it as a file first"
            )));
        }
        Ok(Self::File(file))
    }

    /// The text from its start, in UTF-8 or some other superset of ASCII.
    pub fn decode(&self) -> Result<Decoded<'_>> {
        let (stored, size): (Bytes<'_>, u64) = match self {
            Self::Watched(source, cancel) => {
                return source.decode().map(|decoded| Decoded {
                    cancel: Some(cancel),
                    ..decoded
                });
            }
            &Self::Excerpt(bytes, lines_above) => {
                let decoded = Decoded::new(Box::new(bytes), Some(bytes.len() as u64))?;
                return Ok(Decoded {
                    lines_above,
                    ..decoded
                });
            }
            Self::Borrowed(bytes) => (Box::new(*bytes), bytes.len() as u64),
            Self::Owned(bytes) => (Box::new(&bytes[..]), bytes.len() as u64),
            Self::File(file) => {
                let mut file = file;
                file.rewind()?;
                (Box::new(file), file.metadata()?.len())
            }
        };
        Decoded::new(stored, Some(size))
    }
}

type Bytes<'a> = Box<dyn Read + 'a>;

/// One pass over a [`Source`] or a stream.
pub(crate) struct Decoded<'a> {
    bytes: Bytes<'a>,
    /// How many more bytes may be unpacked.
    room: u64,
    cancel: Option<&'a Cancel>,
    pub lines_above: u64,
    /// Whether more may be long in coming, so that what has come must not wait for it.
    pub is_stream: bool,
}

impl<'a> Decoded<'a> {
    /// A stream has no `size`.
    pub fn new(stored: Bytes<'a>, size: Option<u64>) -> Result<Self> {
        let peek = |bytes| peek(bytes, size.map_or(STREAM_HEAD_BYTES, |_| HEAD_BYTES));
        let (head, mut bytes) = peek(stored)?;
        let mut room = u64::MAX;
        if head.starts_with(&[0x1f, 0x8b]) {
            let packed = BufReader::with_capacity(32 << 10, bytes);
            bytes = Box::new(MultiGzDecoder::new(packed));
            room = size.map_or(room, |size| GZIP_ALLOWANCE_BYTES + MAX_GZIP_RATIO * size);
        }
        // A byte order mark tells of UTF-16. All else passes as it is.
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build(bytes);
        let (head, bytes) = peek(Box::new(text))?;
        refuse_binary(&head)?;
        Ok(Self {
            bytes,
            room,
            cancel: None,
            lines_above: 0,
            is_stream: size.is_none(),
        })
    }

    /// Reads some bytes, or none at the end.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        self.cancel.map_or(Ok(()), Cancel::check)?;
        let count = loop {
            match self.bytes.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other.map_err(explain)?,
            }
        };
        self.room = self.room.checked_sub(count as u64).ok_or_else(|| {
            Error::limit(format!(
                "the gzip data is too large: the limit is {} MiB plus {MAX_GZIP_RATIO} times \
                 its packed size; unpack it first",
                GZIP_ALLOWANCE_BYTES >> 20
            ))
        })?;
        Ok(count)
    }
}

/// Tells the gzip decoder's complaints from the operating system's.
fn explain(error: io::Error) -> Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() => error.into(),
        io::ErrorKind::UnexpectedEof => {
            Error::invalid("the gzip data ends early: the file is truncated")
        }
        _ => Error::invalid(format!("the gzip data is damaged: {error}")),
    }
}

/// The first bytes, at `least` so many and more if they are at hand, and a reader that still begins
/// with them.
fn peek(bytes: Bytes<'_>, least: u64) -> Result<(Vec<u8>, Bytes<'_>)> {
    let (mut head, mut bytes) = (
        Vec::new(),
        BufReader::with_capacity(HEAD_BYTES as usize, bytes),
    );
    (&mut bytes)
        .take(least)
        .read_to_end(&mut head)
        .map_err(explain)?;
    head.extend(bytes.buffer());
    let bytes = bytes.into_inner();
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

fn refuse_binary(head: &[u8]) -> Result<()> {
    const SIGNATURES: [(&[u8], &str); 9] = [
        (b"\x89PNG", "a PNG image"),
        (b"GIF8", "a GIF image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"%PDF", "a PDF document"),
        (
            b"PK\x03\x04",
            "a zip archive or a spreadsheet; unpack it or export CSV",
        ),
        (b"\x1f\x8b", "gzip inside gzip; unpack it"),
        (b"BZh9", "bzip2 data; unpack it"),
        (b"\xfd7zX", "xz data; unpack it"),
        (b"\x28\xb5\x2f\xfd", "zstd data; unpack it"),
    ];
    match SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
        Some((_, what)) => Err(Error::invalid(format!(
            "a binary file, not a pattern: {what}"
        ))),
        None if head.contains(&0) => Err(Error::invalid(
            "a binary file, not a pattern; if it is text, save it as UTF-8",
        )),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(stored: &[u8]) -> String {
        let (source, mut text) = (Source::Borrowed(stored), String::new());
        (source.decode().unwrap().bytes.read_to_string(&mut text)).unwrap();
        text
    }

    #[test]
    fn utf16_gives_the_same_text_in_either_byte_order() {
        // Surrogate pairs fall across the ends of the decoder's blocks.
        let plain = "#C ".to_owned() + &"é🦀".repeat(10_000);
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = [0xfeff].into_iter().chain(plain.encode_utf16());
            assert!(text(&Vec::from_iter(units.flat_map(unit))) == plain);
        }
    }

    #[test]
    fn broken_utf16_is_replaced_and_not_dropped() {
        assert_eq!(text(b"\xff\xfeo\0o\0\0\xd8o\0"), "oo\u{fffd}o");
        assert_eq!(text(b"\xff\xfeo\0o\0o"), "oo\u{fffd}");
    }
}
