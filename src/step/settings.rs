//! The user's say in how steps are taken.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// Whether an engine keeps opposing streams of spaceships apart.
///
/// Layers make self-constructing patterns such as Gemini many times faster, and most others
/// somewhat slower. They change time and memory only, never a cell.
///
/// ```
/// use hashlife::{Engine, Layers};
///
/// let engine = Engine::builder().layers("on".parse()?).build();
/// assert_eq!(engine.layers(), Layers::On);
/// assert_eq!(hashlife::Pattern::named("r-pentomino")?.with_engine(&engine)?.advance(1103)?.population(), 116_u32.into());
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layers {
    /// Use them while much of the work is on such streams.
    #[default]
    Auto,
    /// Use them wherever they can be used.
    On,
    /// Never use them.
    Off,
}

/// Whether an engine steps cells in place, without remembering what becomes of them.
///
/// That is several times faster where nothing repeats, and hopeless for a long and regular run. It
/// changes time and memory only, never a cell.
///
/// ```
/// use hashlife::{Direct, Engine, Pattern};
///
/// let engine = Engine::builder().direct("on".parse()?).build();
/// assert_eq!(engine.direct(), Direct::On);
/// let later = Pattern::named("r-pentomino")?.with_engine(&engine)?.advance(1103)?;
/// assert_eq!((later.population(), engine.counters().results), (116_u32.into(), 0));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direct {
    /// Step directly while that is the quicker way.
    #[default]
    Auto,
    /// Step directly in every call of up to 2<sup>24</sup> generations, if the cells fit in memory
    /// that way. Otherwise this is `Auto`.
    On,
    /// Always use the memo.
    Off,
}

/// The points in space and time at which an engine looks a pattern up in its memo.
///
/// They are `side`·2<sup>k</sup> cells and `generations`·2<sup>k</sup> generations apart. Plain
/// HashLife has 32 and 16, and so meets a gun of period 30 in 15 phases; with 30 and 15 it meets it
/// in one. A lattice changes time and memory only, never a cell.
///
/// ```
/// use hashlife::{Engine, Lattice, Pattern};
///
/// let engine = Engine::builder().lattice("30,15".parse()?).build();
/// assert_eq!(engine.lattice(), Lattice::fixed(30, 15)?);
/// let gun = Pattern::named("gosper-gun")?;
/// assert_eq!(gun.with_engine(&engine)?.advance(1_000_000)?, gun.advance(1_000_000)?);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lattice(pub(super) Option<[u32; 2]>);

impl Lattice {
    /// The engine fits the lattice to the pattern as it runs, and skips the whole periods of a
    /// spaceship or an oscillator. This is the default.
    ///
    /// ```
    /// assert_eq!(hashlife::Lattice::AUTO, "auto".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub const AUTO: Self = Self(None);

    /// That of plain HashLife.
    ///
    /// ```
    /// assert_eq!(hashlife::Lattice::PLAIN.to_string(), "32,16");
    /// ```
    pub const PLAIN: Self = Self(Some([32, 16]));

    /// One lattice for every pattern, with no skipping of periods. A bounded grid keeps to plain
    /// HashLife, and so does a rule whose kernel cannot serve this lattice.
    ///
    /// ```
    /// assert!(hashlife::Lattice::fixed(46, 23).is_ok());
    /// assert!(hashlife::Lattice::fixed(30, 16).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Fails unless `side` is even and from 2 to 64, and `generations` is from 1 to half of it.
    pub fn fixed(side: u32, generations: u32) -> Result<Self> {
        let reason = if !(2..=64).contains(&side) {
            "the side must be from 2 to 64".into()
        } else if side % 2 == 1 {
            "the side must be even, so that a square has a middle".into()
        } else if generations == 0 {
            "the generations must be at least 1".into()
        } else if generations > side / 2 {
            let most = side / 2;
            format!(
                "the generations must be at most half the side, {most}, since cells from further away would have an effect"
            )
        } else {
            return Ok(Self(Some([side, generations])));
        };
        Err(Error::invalid(format!(
            "the lattice {side},{generations} is impossible: {reason}"
        )))
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => f.pad("auto"),
            Some([side, generations]) => f.pad(&format!("{side},{generations}")),
        }
    }
}

/// Reads `auto` in any letter case, or a side and generations such as `30,15`.
impl FromStr for Lattice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| part.trim().parse().ok();
        match text
            .split_once(',')
            .and_then(|(a, b)| number(a).zip(number(b)))
        {
            Some((side, generations)) => Self::fixed(side, generations),
            None if text.trim().eq_ignore_ascii_case("auto") => Ok(Self::AUTO),
            None => Err(Error::invalid(format!(
                "a lattice is auto, or a side and generations such as 30,15, not {text:?}"
            ))),
        }
    }
}

/// All three together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub layers: Layers,
    pub direct: Direct,
    pub lattice: Lattice,
}

/// Writes and reads a setting as `auto`, `on` or `off`. An error starts with these words.
macro_rules! spell {
    ($setting:ty, $words:literal) => {
        impl fmt::Display for $setting {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    Self::Auto => "auto",
                    Self::On => "on",
                    Self::Off => "off",
                })
            }
        }

        /// Reads `auto`, `on` or `off`, in any letter case.
        impl FromStr for $setting {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                let is_named = |it: &Self| text.trim().eq_ignore_ascii_case(&it.to_string());
                let found = [Self::Auto, Self::On, Self::Off].into_iter().find(is_named);
                let fault = || format!("{} auto, on or off, not {text:?}", $words);
                found.ok_or_else(|| Error::invalid(fault()))
            }
        }
    };
}

spell!(Layers, "layers are");
spell!(Direct, "direct is");
