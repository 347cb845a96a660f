//! The user's say in whether layers are used.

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

impl fmt::Display for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::On => "on",
            Self::Off => "off",
        })
    }
}

/// Reads `auto`, `on` or `off`, in any letter case.
impl FromStr for Layers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |layers: &Self| text.trim().eq_ignore_ascii_case(&layers.to_string());
        ([Self::Auto, Self::On, Self::Off].into_iter().find(is_named))
            .ok_or_else(|| Error::invalid(format!("layers are auto, on or off, not {text:?}")))
    }
}
