//! Telling which notation a rule is in.

use std::str::FromStr;
use std::sync::Arc;

use super::grid::suffix;
use super::more_states::generations;
use super::notation::{counts, map, wolfram};
use super::search::Search;
use super::two_state::Base;
use super::{Family, Marking, Rule, names, range, table};
use crate::error::{Error, Result};

/// How much of a rule an error repeats: enough for any MAP rule with an ordinary grid.
const QUOTED_CHARS: usize = 120;

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Search::default().parse(text)
    }
}

impl Search {
    /// Reads a rule's notation, its name or the text of its file.
    pub fn parse(&self, text: &str) -> Result<Rule> {
        let Some(file) = table::File::from_whole(text)? else {
            return self.rule(text);
        };
        let title = file.title().to_owned();
        let table = file.compile(split(&title).0, self.room)?;
        assemble(&title, Family::Table(Arc::new(table)))
    }

    /// Reads a rule's notation or its name, with any grid.
    pub fn rule(&self, text: &str) -> Result<Rule> {
        let name = split(text).0;
        let table = |table| assemble(text, Family::Table(Arc::new(table)));
        if let Some(own) = self.own(name)? {
            return table(own);
        }
        let fault = match notation(name) {
            Some(Ok(family)) => return assemble(text, family),
            fault => fault.and_then(Result::err),
        };
        if let Some(found) = self.users(name)? {
            return table(found);
        }
        if let Some(family) = built_in(name) {
            return assemble(text, family);
        }
        if let Some(found) = self.last_resort(name)? {
            return assemble(text, Family::Table(found));
        }
        match built_in_last(name).or(fault.map(Err)) {
            Some(family) => assemble(text, family.map_err(|reason| refuse(text, &reason))?),
            None => Err(refuse(text, &self.failure())),
        }
    }
}

impl Rule {
    /// Whether `text` is a rule even where there are no files.
    pub(crate) fn is_known(text: &str) -> bool {
        Self::is_built_in(text) || built_in_last(split(text).0).is_some()
    }

    /// Whether `text` is a rule in some notation, or one of the best-known names. Parsing such a rule
    /// reads no file and compiles no table, so it is quick.
    ///
    /// ```
    /// assert!(hashlife::Rule::is_built_in("B36/S23") && !hashlife::Rule::is_built_in("MyTable"));
    /// ```
    pub fn is_built_in(text: &str) -> bool {
        let name = split(text).0;
        let family = notation(name)
            .and_then(Result::ok)
            .or_else(|| built_in(name));
        family.is_some_and(|family| assemble(text, family).is_ok())
    }
}

/// The rule proper and its grid suffix.
pub(super) fn split(text: &str) -> (&str, &str) {
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    (name.trim(), grid)
}

/// Puts `family` on the grid that `text` ends with.
fn assemble(text: &str, family: Family) -> Result<Rule> {
    let grid = match &family {
        Family::Range(rule) => suffix::parse_for_range(split(text).1, rule.reach),
        _ => suffix::parse(split(text).1),
    };
    let grid = grid.map_err(|fault| match fault {
        suffix::Fault::Malformed(reason) => refuse(text, reason),
        suffix::Fault::TooLarge => {
            Error::limit(blame(text, "a grid's sizes and shift are at most 2^62"))
        }
    })?;
    let is_bounded = (grid.as_ref()).is_some_and(|grid| !grid.sides().contains(&None));
    let rule = Rule { family, grid };
    if !is_bounded && rule.transition().is_spontaneous() {
        let reason = "empty space comes alive in it, so it needs a bounded grid such as :T100,100";
        return Err(match &rule.family {
            Family::Table(table) => table.blame_birth(refuse(text, reason)),
            _ => refuse(text, reason),
        });
    }
    Ok(rule)
}

fn compact(name: &str) -> String {
    name.split_whitespace().collect()
}

/// Reads a name that is in some notation, however faulty.
fn notation(name: &str) -> Option<Result<Family, String>> {
    if let Some((beneath, marking)) = Marking::split(name) {
        return Some(base(beneath)?.and_then(|base| marked(base, marking)));
    }
    let compact = compact(name);
    let lower = compact.to_ascii_lowercase();
    // A letter and a number, and the rest.
    let numbered = |letter| {
        let rest = lower.strip_prefix(letter)?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0).then(|| rest.split_at(digits))
    };
    let long_range = |rule| Family::Range(Arc::new(rule));
    Some(match numbered('g') {
        Some((states, rest)) if rest.starts_with('r') => {
            range::parse_packed(rest, states).map(long_range)
        }
        Some((states, rest)) => generations::parse_prefixed(states, rest),
        _ if lower.is_empty() => Err("it is empty".into()),
        _ if lower.starts_with("map") => generations::parse_map(&compact[3..]),
        _ if numbered('w').is_some() => wolfram::parse(name[1..].trim()).map(Family::TwoStates),
        _ if numbered('r').is_some() || range::is_five_numbers(&lower) => {
            range::parse(&lower).map(long_range)
        }
        _ if resembles_counts(&lower) => generations::parse_counts(&lower),
        _ => return None,
    })
}

fn built_in(name: &str) -> Option<Family> {
    let name = names::plain(name);
    match names::find(&name) {
        Some(rule) => counts::parse(rule).ok().map(Family::TwoStates),
        None => table::built_in(&name).map(|table| Family::Table(Arc::new(table))),
    }
}

/// Reads one of the names that count only if no file has them, perhaps before a suffix.
fn built_in_last(name: &str) -> Option<Result<Family, String>> {
    let named = |name: &str| {
        let name = names::plain(name);
        match names::find_other(&name) {
            Some(Ok(rule)) => notation(rule),
            Some(Err(reason)) => Some(Err(reason)),
            None => table::built_in_last(&name).map(|table| Ok(Family::Table(Arc::new(table)))),
        }
    };
    match Marking::split(name) {
        Some(("", marking)) => Some(marked(Base::LIFE, marking)),
        Some((beneath, marking)) => {
            let base = named(beneath)?.and_then(two_states);
            Some(base.and_then(|base| marked(base, marking)))
        }
        None => named(name),
    }
}

fn marked(base: Base, marking: Marking) -> Result<Family, String> {
    marking.check(&base).map(|()| Family::Marked(base, marking))
}

/// Reads the two-state rule before a suffix.
fn base(name: &str) -> Option<Result<Base, String>> {
    let name = name.trim();
    if Marking::split(name).is_some() {
        return None;
    }
    let family = built_in(name).map(Ok).or_else(|| notation(name))?;
    Some(family.and_then(two_states).map(map::other_order))
}

fn two_states(family: Family) -> Result<Base, String> {
    match family {
        Family::TwoStates(base) => Ok(base),
        _ => Err("its suffix goes only with a two-state rule of range 1".into()),
    }
}

/// Tells a B/S rule, however faulty, from a name such as `Banks`.
fn resembles_counts(text: &str) -> bool {
    let rest = text.trim_start_matches(['b', 's']);
    matches!(rest, "" | "h" | "v")
        || rest.starts_with(|c: char| c.is_ascii_digit() || "/_".contains(c))
}

fn refuse(text: &str, reason: &str) -> Error {
    Error::invalid(blame(text, reason))
}

fn blame(text: &str, reason: &str) -> String {
    format!("cannot use the rule {}: {reason}", quote(text.trim()))
}

/// `text` in quotes, on one line and of bounded length.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
