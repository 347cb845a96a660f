//! Animated GIFs.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use num_bigint::BigInt;
use num_traits::Signed;

use super::camera::Camera;
use super::paint::Palette;
use super::picture::Picture;
use super::raster::Raster;
use super::track::{Track, Velocity};
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::pattern::Pattern;
use crate::step::Reporter;

use crate::sys::write_atomically;

const MAX_FRAMES: u32 = 100_000;

/// How to film a pattern as a GIF that loops, or as a [series of files](Self::save_frames).
///
/// The first frame is the pattern itself. Unless the [`Picture`] has a region, the view is the
/// smallest that holds every frame, with a margin.
///
/// ```
/// use hashlife::{Animation, Pattern, Picture};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let gif = Animation::new(Picture::new(), 4).follow(true).to_gif(&glider)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Animation {
    picture: Picture,
    pub(super) frames: u32,
    step: BigInt,
    delay: Duration,
    follow: bool,
}

impl Animation {
    /// An animation of 1 to 100,000 `frames`, each drawn as `picture`.
    ///
    /// ```
    /// # use hashlife::{Animation, Pattern, Picture};
    /// let gif = Animation::new(Picture::new().size(32, 24), 2).to_gif(&"3o!".parse()?)?;
    /// assert_eq!(gif[6..10], [32, 0, 24, 0]); // the width and the height
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn new(picture: Picture, frames: u32) -> Self {
        Self {
            picture,
            frames,
            step: 1.into(),
            delay: Duration::from_millis(100),
            follow: false,
        }
    }

    /// The generations from one frame to the next. The default is 1.
    ///
    /// ```
    /// # use hashlife::{Animation, Pattern, Picture};
    /// let blinker: Pattern = "3o!".parse()?;
    /// let every = |step| Animation::new(Picture::new(), 2).step(step).to_gif(&blinker);
    /// assert_eq!(every(1001)?, every(1)?);
    /// assert_ne!(every(1000)?, every(1)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn step(self, generations: impl Integer) -> Self {
        Self {
            step: generations.into_big(),
            ..self
        }
    }

    /// How long each frame shows, from 20 ms to 655 s, rounded to 10 ms. The default is 100 ms.
    ///
    /// ```
    /// # use hashlife::{Animation, Picture};
    /// # use std::time::Duration;
    /// let animation = Animation::new(Picture::new(), 30);
    /// assert!(animation.clone().delay(Duration::from_millis(40)).check().is_ok());
    /// assert!(animation.delay(Duration::from_millis(10)).check().is_err());
    /// ```
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Whether the view moves with the pattern, at a steady velocity. By default it stays put.
    ///
    /// If the first frame comes again, as a spaceship's does, the velocity is exact. Otherwise it
    /// is the average one of the middle of the bounding box. A region is that of the first frame.
    ///
    /// ```
    /// # use hashlife::{Animation, Pattern, Picture};
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// let animation = Animation::new(Picture::new(), 4).step(40);
    /// let width = |gif: Vec<u8>| u16::from_le_bytes([gif[6], gif[7]]);
    /// let fixed = width(animation.to_gif(&glider)?);
    /// assert!(width(animation.follow(true).to_gif(&glider)?) < fixed);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn follow(self, follow: bool) -> Self {
        Self { follow, ..self }
    }

    /// Finds what is wrong with the options whatever the pattern, before time is spent on one.
    ///
    /// ```
    /// assert!(hashlife::Animation::new(hashlife::Picture::new(), 0).check().is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the frames or the delay are out of range or the step is below 1, and as
    /// [`Picture::check`] does.
    pub fn check(&self) -> Result<()> {
        if self.frames == 0 {
            return Err(Error::invalid("an animation needs at least one frame"));
        }
        if self.frames > MAX_FRAMES {
            return Err(Error::limit(format!(
                "an animation can have at most {MAX_FRAMES} frames"
            )));
        }
        if !self.step.is_positive() {
            return Err(Error::invalid(
                "the step between frames must be at least 1 generation",
            ));
        }
        self.picture.check()?;
        // Browsers play anything quicker than 20 ms at 100 ms.
        match self.delay.as_millis() {
            20..=655_000 => Ok(()),
            _ => Err(Error::invalid(
                "the delay between frames must be from 20 ms to 655 s",
            )),
        }
    }

    /// The bytes of a GIF file.
    ///
    /// ```
    /// let gif = hashlife::Animation::new(hashlife::Picture::new(), 2).to_gif(&"3o!".parse()?)?;
    /// assert!(gif.starts_with(b"GIF89a"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`check`](Self::check), [`Picture::draw`] and [`Pattern::advance`] do.
    pub fn to_gif(&self, pattern: &Pattern) -> Result<Vec<u8>> {
        let reporter = &mut pattern.control().reporter();
        let pattern = &pattern.unwatched();
        let mut bytes = Vec::new();
        reporter.part(0.0..1.0, |reporter| {
            let plan = self.plan(pattern, reporter)?;
            self.film(pattern, &plan, &mut bytes, reporter)
        })?;
        Ok(bytes)
    }

    /// Writes a GIF file, a frame at a time.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("blinker.gif");
    /// use hashlife::{Animation, Picture};
    ///
    /// Animation::new(Picture::new(), 2).save_gif(&"3o!".parse()?, &path)?;
    /// assert!(std::fs::read(&path)?.starts_with(b"GIF89a"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`to_gif`](Self::to_gif) does, or if the file cannot be written. Any old file is
    /// then left as it was.
    pub fn save_gif(&self, pattern: &Pattern, path: impl AsRef<Path>) -> Result<()> {
        let reporter = &mut pattern.control().reporter();
        let pattern = &pattern.unwatched();
        reporter.part(0.0..1.0, |reporter| {
            let plan = self.plan(pattern, reporter)?;
            write_atomically(path.as_ref(), |file| {
                self.film(pattern, &plan, &mut BufWriter::new(file), reporter)
            })
        })
    }

    /// Checks the options and, if the view depends on it, runs through the frames once.
    ///
    /// Only their bounding boxes are kept. The engine's memo makes the second run quick.
    pub(super) fn plan(&self, first: &Pattern, reporter: &mut Reporter<'_>) -> Result<Plan> {
        self.check()?;
        let (mut track, mut done) = (Track::default(), 0.0);
        if self.follow || self.picture.region.is_none() {
            // In a loop of one period, the repeat is the frame after the last.
            let frames = self.frames + u32::from(self.follow);
            done = 0.3;
            reporter.part(0.0..done, |reporter| {
                self.each_frame(first, frames, reporter, |frame, pattern| {
                    track.note(frame, pattern, self.follow.then_some(first))
                })
            })?;
        }
        let velocity = if self.follow {
            track.velocity()
        } else {
            Velocity::STILL
        };
        let bounds = || track.bounds(self.frames, &velocity);
        Ok(Plan {
            camera: self.picture.camera(bounds)?,
            velocity,
            done,
        })
    }

    fn film(
        &self,
        first: &Pattern,
        plan: &Plan,
        out: &mut dyn Write,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let palette = Palette::new(self.picture.style, first.rule());
        let hundredths = ((self.delay.as_millis() + 5) / 10) as u16;
        let [width, height] = plan.camera.size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(out, width, height, &palette.bytes()).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let mut shown = vec![0; usize::from(width) * usize::from(height)];
        let cancel = reporter.cancel().cloned().unwrap_or_default();
        self.each_raster(first, plan, reporter, |frame, raster| {
            let (mut pixels, columns) = (Vec::with_capacity(shown.len()), raster.columns());
            for y in 0..raster.height() {
                cancel.check()?;
                pixels.extend(raster.paint(&columns, y));
            }
            let transparent = palette.unchanged().filter(|_| frame > 0);
            for (pixel, shown) in pixels.iter_mut().zip(&mut shown) {
                if std::mem::replace(shown, *pixel) == *pixel {
                    *pixel = transparent.unwrap_or(*pixel);
                }
            }
            let frame = gif::Frame {
                width,
                height,
                delay: hundredths,
                dispose: gif::DisposalMethod::Keep,
                transparent,
                buffer: pixels.into(),
                ..gif::Frame::default()
            };
            encoder.write_frame(&frame).map_err(failed)
        })?;
        Ok(encoder.into_inner().map_err(failed)?.flush()?)
    }

    pub(super) fn each_raster(
        &self,
        first: &Pattern,
        plan: &Plan,
        reporter: &mut Reporter<'_>,
        mut visit: impl FnMut(u32, Raster) -> Result<()>,
    ) -> Result<()> {
        let (cancel, style) = (reporter.cancel().cloned(), self.picture.style);
        reporter.part(plan.done..1.0, |reporter| {
            self.each_frame(first, self.frames, reporter, |frame, pattern| {
                let camera =
                    (plan.camera).moved(plan.velocity.offset(frame, plan.camera.steps_per_cell()));
                visit(frame, Raster::new(pattern, camera, style, cancel.as_ref())?)
            })
        })
    }

    fn each_frame(
        &self,
        first: &Pattern,
        frames: u32,
        reporter: &mut Reporter<'_>,
        mut visit: impl FnMut(u32, &Pattern) -> Result<()>,
    ) -> Result<()> {
        let share = |frame| f64::from(frame) / f64::from(frames);
        let mut pattern = first.clone();
        for frame in 0..frames {
            if frame > 0 {
                pattern = reporter.part(share(frame)..share(frame + 1), |reporter| {
                    pattern.advance_reporting(&self.step, reporter)
                })?;
            }
            visit(frame, &pattern)?;
        }
        reporter.report(1.0)
    }
}

/// What is settled before the first frame is drawn.
pub(super) struct Plan {
    camera: Camera,
    velocity: Velocity,
    /// The part of the whole work that planning was.
    done: f64,
}

fn failed(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(cause) => cause.into(),
        other => io::Error::other(other).into(),
    }
}
