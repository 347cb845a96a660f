//! Finding a well-known pattern by its name.

pub(super) mod list;

use super::read::text::quote;
use super::{Loaded, Loader};
use crate::pattern::Notes;
use crate::{Error, Pattern, Result};
use list::{NOBODY, NamedPattern, names};

/// No name is nearly so long.
const MAX_NAME_BYTES: usize = 64;

/// A name is suggested if it is at least this alike, from 0 to 1.
const LEAST_LIKENESS: f64 = 0.66;

/// The letters and digits of a name. A dot or a slash stays, as it tells of a file.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|c| !" -_'’".contains(*c));
    letters.map(|letter| letter.to_ascii_lowercase())
}

impl NamedPattern {
    /// The well-known pattern with this name or title. Letter case, blanks and hyphens make no
    /// difference.
    ///
    /// ```
    /// use hashlife::format::NamedPattern;
    ///
    /// assert_eq!(NamedPattern::find("Gosper Gun").unwrap().name, "gosper-gun");
    /// ```
    pub fn find(name: &str) -> Option<&'static Self> {
        let is_it = |known: &str| letters(name.trim()).eq(letters(known));
        names()
            .iter()
            .find(|known| is_it(known.name) || is_it(known.title))
    }

    /// The well-known pattern that someone who has typed `text` may mean, if any is near enough.
    ///
    /// ```
    /// use hashlife::format::NamedPattern;
    ///
    /// assert_eq!(NamedPattern::nearest("glidr").unwrap().name, "glider");
    /// ```
    pub fn nearest(text: &str) -> Option<&'static Self> {
        let typed = String::from_iter(letters(text).take(MAX_NAME_BYTES));
        let likeness = |known: &str| {
            let known = String::from_iter(letters(known));
            let is_part = typed.len() >= 4
                && (known.contains(&typed) || typed.split('.').next() == Some(&known));
            let likeness = strsim::normalized_damerau_levenshtein(&typed, &known);
            likeness.max(if is_part { LEAST_LIKENESS } else { 0.0 })
        };
        let scores = names()
            .iter()
            .rev()
            .map(|known| (likeness(known.name).max(likeness(known.title)), known));
        let (best, known) = scores.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (best >= LEAST_LIKENESS).then_some(known)
    }
}

/// The question to ask of someone who has typed nearly a name.
pub(super) fn hint(text: &str) -> Option<String> {
    NamedPattern::nearest(text).map(|known| format!("did you mean `{}`?", known.name))
}

impl Pattern {
    /// One of the well-known patterns that [`names`] lists, with its title and credit as notes.
    ///
    /// Letter case, blanks and hyphens make no difference, and the title will do as well.
    ///
    /// ```
    /// use hashlife::Pattern;
    ///
    /// assert_eq!(Pattern::named("gosper-gun")?, Pattern::named("Gosper glider gun")?);
    /// assert!(Pattern::named("pulser").unwrap_err().to_string().contains("`pulsar`"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) if there is none, with any name that is near.
    pub fn named(name: &str) -> Result<Self> {
        Ok(Loader::new().named(name)?.pattern)
    }
}

impl Loader {
    /// Like [`Pattern::named`], with this loader's engine and rule.
    ///
    /// ```
    /// let on_a_torus = hashlife::Loader::new().rule_named("B3/S23:T8,8").named("glider")?.pattern;
    /// assert_eq!(on_a_torus.advance(32)?, on_a_torus);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Pattern::named`], and if the loader's rule is wrong.
    pub fn named(&self, name: &str) -> Result<Loaded> {
        let known = NamedPattern::find(name).ok_or_else(|| {
            let hint = hint(name).map_or(String::new(), |hint| format!("; {hint}"));
            Error::invalid(format!(
                "no well-known pattern is named {}{hint}",
                quote(name.as_bytes())
            ))
        })?;
        let mut loaded = self.parse(known.cells)?;
        loaded.pattern = loaded.pattern.with_notes(Notes {
            name: Some(known.title.into()),
            author: (known.credit != NOBODY).then(|| known.credit.into()),
            ..Notes::default()
        });
        Ok(loaded)
    }
}
