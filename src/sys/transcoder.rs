//! What the library uses of `encoding_rs_io`, for WebAssembly. That crate brings the tables of every
//! legacy encoding with it, which would add 160 KB to the gzipped module.

use std::collections::VecDeque;
use std::io::{self, Read};

const CHUNK_BYTES: usize = 4096;

/// Gives UTF-8 for what starts with the mark of UTF-16, and anything else as it is, less any mark.
pub(crate) struct Transcoder<R> {
    source: R,
    /// `None` before the start is read, and then how two bytes make a unit, if they do.
    unit: Option<Option<Unit>>,
    raw: Vec<u8>,
    ready: VecDeque<u8>,
}

type Unit = fn([u8; 2]) -> u16;

impl<R: Read> Transcoder<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            unit: None,
            raw: Vec::new(),
            ready: VecDeque::new(),
        }
    }

    fn refill(&mut self) -> io::Result<()> {
        let mut chunk = (&mut self.source).take(CHUNK_BYTES as u64);
        let has_more = chunk.read_to_end(&mut self.raw)? == CHUNK_BYTES;
        let unit = *self.unit.get_or_insert_with(|| {
            let (mark, unit): (_, Option<Unit>) = match self.raw[..] {
                [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
                [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
                [0xef, 0xbb, 0xbf, ..] => (3, None),
                _ => (0, None),
            };
            self.raw.drain(..mark);
            unit
        });
        let Some(unit) = unit else {
            self.ready.extend(self.raw.drain(..));
            return Ok(());
        };
        let mut units = Vec::from_iter(self.raw.as_chunks().0.iter().copied().map(unit));
        // The first half of a pair waits for the second.
        units.pop_if(|last| has_more && (0xd800..0xdc00).contains(last));
        self.raw.drain(..2 * units.len());
        if !has_more && self.raw.pop().is_some() {
            units.push(char::REPLACEMENT_CHARACTER as u16);
        }
        self.ready.extend(String::from_utf16_lossy(&units).bytes());
        Ok(())
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.is_empty() {
            self.refill()?;
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_crate() {
        for text in ["\u{feff}a𝄞é".repeat(3000), "bo$é".repeat(999)] {
            let wide =
                |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
            let cut = [&wide(u16::to_le_bytes)[..], b"o"].concat();
            for bytes in [
                wide(u16::to_le_bytes),
                wide(u16::to_be_bytes),
                cut,
                text.into(),
            ] {
                let (mut ours, mut theirs) = (Vec::new(), Vec::new());
                Transcoder::new(&bytes[..]).read_to_end(&mut ours).unwrap();
                let mut reader = encoding_rs_io::DecodeReaderBytes::new(&bytes[..]);
                reader.read_to_end(&mut theirs).unwrap();
                assert!(ours == theirs, "{} bytes", bytes.len());
            }
        }
    }
}
