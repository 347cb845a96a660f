//! Long runs that save their state as they go, and resume from it.

mod file;
mod migrate;
mod pace;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use num_bigint::BigUint;

use crate::control::Control;
use crate::format::check_writable;
use crate::integer::ratio;
use crate::pattern::generation_count;
use crate::step::Reporter;
use crate::sys::Instant;
use crate::sys::{Lock, cannot_write};
use crate::{Cancel, Error, ErrorKind, Integer, Pattern, Result};
pub(crate) use file::is_earlier;
#[cfg(feature = "serde")]
pub(crate) use file::{head, refuse};
use pace::Pace;

pub(crate) const DEFAULT_INTERVAL: Duration = Duration::from_secs(600);

/// A run that keeps its latest state in a file, so that it survives a stop or a crash.
///
/// The same code starts a run and resumes it, and gives the same pattern either way. The file is
/// ordinary macrocell, gzipped if its name ends in `.gz`, and is replaced in one step.
///
/// While a run advances, the file is its own: any other, in this process or another, is refused.
/// Between calls it holds nothing, and the next call takes up whatever the file has by then.
///
/// ```
/// use hashlife::{Checkpoint, Pattern};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("acorn.mc");
///
/// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
/// Checkpoint::open(&path, &acorn)?.advance_to(1000)?;
///
/// // Later, perhaps in another process:
/// let mut run = Checkpoint::open(&path, &acorn)?;
/// assert_eq!(run.pattern().generation(), 1000_u32.into());
/// assert_eq!(run.advance_to(5206)?, acorn.advance(5206)?);
/// # Ok::<(), hashlife::Error>(())
/// ```
pub struct Checkpoint {
    path: PathBuf,
    origin: file::Origin,
    interval: Duration,
    pattern: Pattern,
    /// The generation in the file, once there is one.
    saved: Option<BigUint>,
    /// The [head](file::head) of the file as it was last read or written.
    head: Vec<u8>,
    control: Control,
}

impl Checkpoint {
    /// Takes up the run from `start` that is saved at `path`, or begins one if the file is missing
    /// or empty. Nothing is written yet.
    ///
    /// ```
    /// # use hashlife::{Checkpoint, Pattern};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("run.mc");
    /// Checkpoint::open(&path, &"3o!".parse()?)?.advance_to(9)?;
    /// let error = Checkpoint::open(&path, &"4o!".parse()?).unwrap_err();
    /// assert!(error.to_string().contains("another pattern"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the file is anything but a whole checkpoint of
    /// these cells, this rule and this starting generation; [`Io`](ErrorKind::Io) if it cannot be
    /// read or could not be written, with [`WouldBlock`](std::io::ErrorKind::WouldBlock) if
    /// another run is using it; and otherwise as [`Pattern::load`].
    pub fn open(path: impl AsRef<Path>, start: &Pattern) -> Result<Self> {
        let path = path.as_ref();
        check_writable(path)?;
        let mut run = Self {
            path: path.to_owned(),
            origin: file::Origin::of(start)?,
            interval: DEFAULT_INTERVAL,
            pattern: start.unwatched(),
            saved: None,
            head: Vec::new(),
            control: start.control().clone(),
        };
        run.claim(&mut None)?;
        Ok(run)
    }

    /// The generation for [`advance_to`](Self::advance_to) that is `generations` after `start`.
    ///
    /// A count is from the start of a run and never from its checkpoint, so that a resumed run
    /// ends where an unbroken one would.
    ///
    /// ```
    /// # use hashlife::{Checkpoint, Pattern};
    /// let start = "3o!".parse::<Pattern>()?.with_generation(500)?;
    /// assert_eq!(Checkpoint::target(&start, 100)?, 600_u32.into());
    /// assert!(Checkpoint::target(&start, -100).is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if `generations` is negative, and
    /// [`Limit`](ErrorKind::Limit) if it is not below 2<sup>16384</sup>.
    pub fn target(start: &Pattern, generations: impl Integer) -> Result<BigUint> {
        Ok(start.generation() + generation_count(generations.into_big())?)
    }

    /// Sets the time from one save to the next. The default is ten minutes.
    ///
    /// A save waits for the next whole generation, so it may come later than this.
    ///
    /// ```
    /// # use hashlife::{Checkpoint, Pattern};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("run.mc");
    /// let hour = std::time::Duration::from_secs(3600);
    /// let mut run = Checkpoint::open(&path, &"3o!".parse()?)?.every(hour);
    /// run.advance_to(9)?; // the end is saved, however soon it comes
    /// assert_eq!(Pattern::load(&path)?.generation(), 9_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn every(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// The same run, watched by `control`. When it is cancelled, it first saves the last whole
    /// generation.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("progress.mc");
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// let mut run = hashlife::Checkpoint::open(path, &"3o!".parse()?)?.with_control(&control);
    /// assert!(run.advance_to(1000).is_err());
    /// assert_eq!(run.saved_generation(), Some(0_u32.into()));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
    }

    /// The last whole generation that the run has reached, with the notes of its start.
    ///
    /// ```
    /// # use hashlife::{Checkpoint, Pattern};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("run.mc");
    /// let blinker: Pattern = "3o!".parse()?;
    /// Checkpoint::open(&path, &blinker)?.advance_to(9)?;
    /// assert_eq!(*Checkpoint::open(&path, &blinker)?.pattern(), blinker.advance(9)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The generation that the file holds, or `None` before the first save.
    ///
    /// ```
    /// # use hashlife::{Checkpoint, Pattern};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("run.mc");
    /// let mut run = Checkpoint::open(&path, &"3o!".parse()?)?;
    /// assert_eq!(run.saved_generation(), None);
    /// run.advance_to(9)?;
    /// assert_eq!(run.saved_generation(), Some(9_u32.into()));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn saved_generation(&self) -> Option<BigUint> {
        self.saved.clone()
    }

    /// The pattern at `generation`. It saves at each interval, at the end, and when a step fails.
    ///
    /// ```
    /// # use hashlife::{Checkpoint, Pattern};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("run.mc");
    /// let start = "3o!".parse::<Pattern>()?.with_generation(500)?;
    /// let end = Checkpoint::open(&path, &start)?.advance_to(601)?;
    /// assert_eq!(end, start.advance(101)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the run is already past `generation`, and
    /// otherwise as [`open`](Self::open), [`Pattern::advance`] and [`Pattern::save`]. The file
    /// always holds a whole state, and another call carries on from [`pattern`](Self::pattern).
    pub fn advance_to(&mut self, generation: impl Integer) -> Result<Pattern> {
        let reporter = &mut self.control.reporter();
        let target = generation_count(generation.into_big())?;
        let lock = &mut None;
        self.claim(lock)?;
        let now = self.pattern.generation();
        if now > target {
            let reason = format!("is at generation {now}, past the target of {target}");
            return Err(match self.saved {
                Some(_) => file::refuse(&self.path, &reason),
                None => Error::invalid(format!("the pattern {reason}")),
            });
        }
        let outcome = reporter.part(0.0..1.0, |reporter| self.run(&target, lock, reporter));
        match outcome {
            // Only a save fails in this way, and a second would fare no better.
            Err(error) if error.kind() == ErrorKind::Io => Err(error),
            _ => self.save(lock).and(outcome).map(|()| self.pattern.clone()),
        }
    }

    /// Locks the file, and takes up its state if another run has taken that further.
    fn claim(&mut self, lock: &mut Option<Lock>) -> Result<()> {
        if let Some(later) = self.look(lock)? {
            self.pattern = later;
        }
        Ok(())
    }

    /// Locks the file unless `lock` holds, and gives its state if that is new and not behind ours.
    fn look(&mut self, lock: &mut Option<Lock>) -> Result<Option<Pattern>> {
        if !lock.as_ref().is_some_and(Lock::holds) {
            *lock = Lock::take(&self.path).map_err(|error| cannot_write(error, &self.path))?;
        }
        let head = file::head(&self.path)?;
        if head == self.head {
            return Ok(None);
        }
        let read = || file::read(&self.path, &self.origin, &self.pattern);
        let saved = (!head.is_empty()).then(read).transpose()?;
        (self.head, self.saved) = (head, saved.as_ref().map(Pattern::generation));
        Ok(saved.filter(|saved| saved.generation() >= self.pattern.generation()))
    }

    fn run(
        &mut self,
        target: &BigUint,
        lock: &mut Option<Lock>,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let total = target - self.pattern.generation();
        let (mut remaining, mut pace) = (total.clone(), Pace::new(self.interval));
        let mut last_save = Instant::now();
        while remaining.bits() > 0 {
            if last_save.elapsed() >= self.interval {
                self.save(lock)?;
                last_save = Instant::now();
            }
            let (stage, began) = (pace.stage(&remaining), Instant::now());
            let (done, share) = (1.0 - ratio(&remaining, &total), ratio(&stage, &total));
            let later = reporter.part(done..done + share, |reporter| {
                advance_within(&self.pattern, &stage, pace.patience(&stage), reporter)
            })?;
            if let Some(later) = later {
                pace.finished(&stage, began.elapsed());
                self.pattern = later;
                remaining -= stage;
            } else {
                pace.abandoned(&stage, began.elapsed());
            }
        }
        Ok(())
    }

    /// It looks first, for a run without the lock may have written the file, which never goes back.
    fn save(&mut self, lock: &mut Option<Lock>) -> Result<()> {
        self.look(lock)?;
        let generation = Some(self.pattern.generation());
        if self.saved < generation {
            file::write(&self.path, &self.origin, &self.pattern)?;
            (self.saved, self.head) = (generation, file::head(&self.path)?);
        }
        Ok(())
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint")
            .field("path", &self.path)
            .field("interval", &self.interval)
            .field("pattern", &self.pattern)
            .field("saved", &self.saved)
            .finish_non_exhaustive()
    }
}

/// The pattern `generations` later, or `None` if that takes longer than `patience`.
fn advance_within(
    pattern: &Pattern,
    generations: &BigUint,
    patience: Duration,
    reporter: &mut Reporter<'_>,
) -> Result<Option<Pattern>> {
    let (stop, began) = (Cancel::new(), Instant::now());
    let mut inner = Reporter::new(Some(stop.clone()), |progress| {
        if reporter.report(progress.fraction()).is_err() || began.elapsed() > patience {
            stop.cancel();
        }
    });
    let outcome = pattern.advance_reporting(generations, &mut inner);
    drop(inner);
    match outcome {
        Err(error) if error.kind() == ErrorKind::Cancelled => reporter.report(0.0).map(|()| None),
        _ => outcome.map(Some),
    }
}
