//! The public ways to write a pattern.

pub(super) mod output;
pub(super) mod runs;

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::read::pen::MAX_CELLS;
use super::{Format, is_gzip, life, macrocell, mcell, picture, rle, sheet};
use crate::store::Store;
use crate::sys::write_atomically;
use crate::{Cancel, Error, ErrorKind, Pattern, Result};
use output::Output;

/// On macrocell text, the higher levels take much longer and save little.
const GZIP_LEVEL: u32 = 3;

/// A sink that fails once it is cancelled.
struct Watched<'a>(&'a mut dyn Write, &'a Cancel);

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Bytes that fail to grow, where a `Vec` would end the process.
struct Text(Vec<u8>);

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Pattern {
    /// Saves the pattern in the [`Format`] that the extension names, gzipped if `.gz` follows.
    ///
    /// The file is replaced in one step, once the new one is on the disk, and keeps its
    /// permissions. Its bytes depend only on the pattern.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) if the extension names no format, and
    /// otherwise as [`write`](Self::write). After any failure the old file is as it was.
    ///
    /// ```
    /// # use hashlife::Pattern;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("glider.mc.gz");
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// glider.save(&path)?;
    /// assert_eq!(Pattern::load(&path)?, glider);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(&path, Format::from_path(&path)?)
    }

    /// Saves as [`save`](Self::save) does, but in this format whatever the extension. A path that
    /// ends in `.gz` is still gzipped.
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write).
    ///
    /// ```
    /// # use hashlife::{Format, Pattern};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("blinker.txt");
    /// "3o!".parse::<Pattern>()?.save_as(&path, Format::Cells)?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "!Name:\nOOO\n");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<()> {
        self.writing(|cancel| self.save_until(path.as_ref(), format, cancel))
    }

    /// Runs `work` under the pattern's control.
    fn writing(&self, work: impl FnOnce(&Cancel) -> Result<()>) -> Result<()> {
        self.control().reporter().part(0.0..1.0, |reporter| {
            let cancel = reporter.cancel().cloned().unwrap_or_default();
            work(&cancel).or_else(|error| cancel.check().and(Err(error)))
        })
    }

    fn save_until(&self, path: &Path, format: Format, cancel: &Cancel) -> Result<()> {
        let save = || {
            write_atomically(path, |file| {
                let file = &mut Watched(file, cancel);
                if !is_gzip(path) {
                    return self.write_unflushed(file, format);
                }
                let mut packer = GzEncoder::new(file, Compression::new(GZIP_LEVEL));
                self.write_unflushed(&mut packer, format)?;
                Ok(packer.try_finish()?)
            })
        };
        // A pipe or a device cannot be written twice, so it gets its room beforehand.
        if path.exists() && !path.is_file() {
            return self
                .engine()
                .machine
                .write(Store::leave_room)
                .and_then(|()| save());
        }
        self.engine().with_room(save)
    }

    /// Writes the pattern as text, in large blocks, and flushes. `sink` must not call on this
    /// pattern's engine.
    ///
    /// # Errors
    ///
    /// [`Limit`](crate::ErrorKind::Limit), before anything is written, if the pattern has more
    /// than 2³² cells and the format is not macrocell; [`Io`](crate::ErrorKind::Io) if `sink`
    /// fails; [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the writer's tables do not fit; and
    /// as [`Format::check`].
    ///
    /// ```
    /// # use hashlife::{Format, Pattern};
    /// let mut text = Vec::new();
    /// "OOO".parse::<Pattern>()?.write(&mut text, Format::Rle)?;
    /// assert_eq!(text, b"x = 3, y = 1, rule = B3/S23\n3o!\n");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn write(&self, mut sink: impl Write, format: Format) -> Result<()> {
        self.writing(|cancel| {
            self.engine().machine.write(Store::leave_room)?;
            self.write_unflushed(&mut Watched(&mut sink, cancel), format)?;
            Ok(sink.flush()?)
        })
    }

    /// The pattern as text in this format.
    ///
    /// ```
    /// use hashlife::{Format, Pattern};
    ///
    /// let text = "OOO".parse::<Pattern>()?.to_text(Format::Rle)?;
    /// assert_eq!(text, "x = 3, y = 1, rule = B3/S23\n3o!\n");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`write`](Self::write), and [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if the text
    /// does not fit in the machine's memory.
    pub fn to_text(&self, format: Format) -> Result<String> {
        let mut text = Text(Vec::new());
        self.write(&mut text, format)
            .map_err(|error| match error.kind() {
                ErrorKind::Io => {
                    Error::out_of_memory("the text is too long; macrocell is the shortest format")
                }
                _ => error,
            })?;
        String::from_utf8(text.0).map_err(|error| Error::invalid(error.to_string()))
    }

    fn write_unflushed(&self, sink: &mut dyn Write, format: Format) -> Result<()> {
        format.check(self.rule())?;
        if format != Format::Macrocell && self.population() > MAX_CELLS.into() {
            return Err(Error::limit(format!(
                "the pattern has too many cells to list, more than {MAX_CELLS}: save it as \
                 macrocell (.mc)"
            )));
        }
        self.read(|store, tree| {
            let mut out = Output::new(sink);
            match format {
                Format::Rle => rle::write(self, store, tree, &mut out),
                Format::Macrocell => macrocell::write(self, store, tree, &mut out),
                Format::Cells => picture::write(self, store, tree, &mut out),
                Format::Life106 => life::write(self, store, tree, &mut out),
                Format::Csv => sheet::write(store, tree, &mut out),
                Format::MCell => mcell::write(self, store, tree, &mut out),
            }?;
            out.finish()
        })
    }
}
