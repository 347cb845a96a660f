//! An animation as a numbered series of files.

use std::path::{Path, PathBuf};

use super::animation::Animation;
use crate::error::{Error, Result};
use crate::format::check_writable;
use crate::pattern::Pattern;

/// A number has at least so many digits, unless the name says otherwise.
const DIGITS: usize = 4;

impl Animation {
    /// Writes each frame to a PNG or an SVG file, as the extension says, and gives their paths.
    ///
    /// Frames are numbered from 0. The number takes the place of a `%d` or a `%03d` in the file's name,
    /// as for FFmpeg. Without one, `gun.png` gives `gun-0000.png`, `gun-0001.png` and so on.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let folder = folder.path();
    /// use hashlife::{Animation, Picture};
    ///
    /// let paths = Animation::new(Picture::new(), 2).save_frames(&"3o!".parse()?, folder.join("b.png"))?;
    /// assert_eq!(paths, [folder.join("b-0000.png"), folder.join("b-0001.png")]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`to_gif`](Self::to_gif) does, for another extension, or if a file cannot be written.
    /// The frames before that one are whole, and the files from it on are left as they were.
    pub fn save_frames(&self, pattern: &Pattern, path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let (path, mut paths) = (path.as_ref(), Vec::new());
        let has = |wanted| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
        };
        if !has("png") && !has("svg") {
            return Err(Error::invalid("frames are saved as .png or .svg").context(path.display()));
        }
        check_writable(numbered(path, 0, self.frames))?;
        let (control, pattern) = (pattern.control(), &pattern.unwatched());
        control.reporter().part(0.0..1.0, |reporter| {
            let plan = self.plan(pattern, reporter)?;
            self.each_raster(pattern, &plan, reporter, |frame, raster| {
                let (raster, path) = (
                    raster.with_control(&control.silent()),
                    numbered(path, frame, self.frames),
                );
                match has("svg") {
                    true => raster.save_svg(&path),
                    false => raster.save_png(&path),
                }
                .map(|()| paths.push(path))
            })
        })?;
        Ok(paths)
    }
}

/// The path of one of so many `frames`. It has an extension.
fn numbered(path: &Path, frame: u32, frames: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    let place = name.to_str().and_then(|text| {
        let (before, rest) = text.rsplit_once('%')?;
        let (width, after) = rest.split_once('d')?;
        Some((
            before,
            format!("0{width}").parse::<u8>().ok()?.into(),
            after,
        ))
    });
    match place {
        Some((before, width, after)) => name = format!("{before}{frame:0width$}{after}").into(),
        None => {
            let width = DIGITS.max(frames.saturating_sub(1).to_string().len());
            name.push(format!("-{frame:0width$}"));
        }
    }
    name.push(".");
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
