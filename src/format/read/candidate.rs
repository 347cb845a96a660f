//! One pattern of a batch that a program hands over.

use crate::format::{Loaded, Loader, NamedPattern};
use crate::{Error, Pattern, Rect, Result};

/// A pattern for [`Loader::each`]: a [`Pattern`], the outcome of making one, the text of one, or a
/// board of [`states`](Self::states).
///
/// ```
/// use hashlife::format::Candidate;
/// use hashlife::{Inquiry, Loader, Pattern};
///
/// let mixed = [Pattern::named("glider").into(), "3o!".into(), Candidate::states(2, [1; 4])];
/// let mut periods = Vec::new();
/// Inquiry::new().identify_each(Loader::new().each(mixed), |answer| {
///     Ok(periods.extend(answer.result?.period))
/// })?;
/// assert_eq!(periods, [4, 2, 1]);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Debug)]
pub struct Candidate(Given);

#[derive(Debug)]
enum Given {
    Pattern(Result<Pattern>),
    Text(Vec<u8>),
    States { width: usize, states: Vec<u8> },
}

impl Candidate {
    /// The true states of a box at (0, 0), row by row, as [`Pattern::from_states`] takes them.
    ///
    /// ```
    /// let blinker = hashlife::format::Candidate::states(3, [1, 1, 1]);
    /// let batch = hashlife::Loader::new().each([blinker]);
    /// hashlife::Inquiry::new().census_each(batch, |answer| answer.result.map(drop))?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn states(width: usize, states: impl Into<Vec<u8>>) -> Self {
        let states = states.into();
        Self(Given::States { width, states })
    }

    pub(super) fn load(&self, loader: &Loader) -> Result<Loaded> {
        match &self.0 {
            Given::Pattern(Err(error)) => Err(error.copy()),
            Given::Pattern(Ok(pattern)) => loader.make(|engine, rule| {
                let pattern = pattern.with_engine(engine)?;
                match loader.has_rule() {
                    true => pattern.with_rule(rule),
                    false => Ok(pattern),
                }
            }),
            Given::Text(text) => match str::from_utf8(text).map(str::trim) {
                Ok(name) if NamedPattern::find(name).is_some() => loader.named(name),
                _ => loader.parse(text),
            },
            Given::States { width, states } => loader.make(|engine, rule| {
                let height = states.len().checked_div(*width).unwrap_or(0);
                engine.state_pattern(&Rect::new(0, 0, *width, height), states, rule)
            }),
        }
    }
}

impl From<Result<Pattern, Error>> for Candidate {
    fn from(outcome: Result<Pattern>) -> Self {
        Self(Given::Pattern(outcome))
    }
}

impl From<Pattern> for Candidate {
    fn from(pattern: Pattern) -> Self {
        Ok(pattern).into()
    }
}

impl From<&Pattern> for Candidate {
    fn from(pattern: &Pattern) -> Self {
        pattern.clone().into()
    }
}

impl From<&[u8]> for Candidate {
    fn from(text: &[u8]) -> Self {
        Self(Given::Text(text.into()))
    }
}

impl From<&str> for Candidate {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl From<String> for Candidate {
    fn from(text: String) -> Self {
        Self(Given::Text(text.into()))
    }
}
