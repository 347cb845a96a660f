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
