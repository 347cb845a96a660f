//! Telling which notation a rule is in, and refusing those that cannot be run.

use std::str::FromStr;

use super::{Marking, Rule, counts, map, names, suffix, wolfram};
use crate::error::{Error, Result};

pub(super) const GENERATIONS: &str =
    "it is a Generations rule, and rules with more than two states are not supported";

/// How much of a rule an error repeats: enough for any MAP rule with an ordinary grid.
const QUOTED_CHARS: usize = 120;

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, grid) = split(text);
        assemble(text, name, grid)
    }
}

impl Rule {
    /// As `parse`, but `LifeSuper`, `B36/S23History:T9,9` and the like give their family and the
    /// two-state rule beneath.
    pub(crate) fn parse_marked(text: &str) -> (Option<Marking>, Result<Self>) {
        let (name, grid) = split(text);
        let (plain, marking) = Marking::split(name).unzip();
        (marking, assemble(text, plain.unwrap_or(name), grid))
    }
}

/// The rule proper and its grid suffix.
fn split(text: &str) -> (&str, &str) {
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    (name.trim(), grid)
}

fn assemble(text: &str, name: &str, grid: &str) -> Result<Rule> {
    let blame = |reason: &str| format!("cannot use the rule {}: {reason}", quote(text.trim()));
    let rule = parse_name(name).map_err(|reason| Error::invalid(blame(&reason)))?;
    let grid = suffix::parse(grid).map_err(|fault| match fault {
        suffix::Fault::Malformed(reason) => Error::invalid(blame(reason)),
        suffix::Fault::TooLarge => Error::limit(blame("a grid's sizes and shift are at most 2^62")),
    })?;
    Ok(rule.with_grid(grid))
}

fn parse_name(name: &str) -> Result<Rule, String> {
    let compact: String = name.split_whitespace().collect();
    let lower = compact.to_ascii_lowercase();
    let numbered = |prefix| {
        let rest = lower.strip_prefix(prefix);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if let Some((_, family)) = Marking::split(&lower) {
        return Err(format!(
            "{family} rules have more than two states, which is not supported"
        ));
    }
    match names::find(&lower) {
        Some(rule) => counts::parse(rule),
        _ if lower.is_empty() => Err("it is empty".into()),
        _ if lower.starts_with("map") => map::parse(&compact[3..]),
        _ if numbered('w') => wolfram::parse(name[1..].trim_start()),
        _ if numbered('g') => Err(GENERATIONS.into()),
        _ if numbered('r') || is_five_numbers(&lower) => {
            Err("it is a Larger than Life rule, and long-range rules are not supported".into())
        }
        _ if resembles_counts(&lower) => counts::parse(&lower),
        _ => Err("it is not the name of a well-known two-state rule; \
                  rule tables and rules with more than two states are not supported"
            .into()),
    }
}

/// Whether this is the form of Larger than Life that gives five bare numbers.
fn is_five_numbers(text: &str) -> bool {
    text.split(',').count() == 5 && text.split(',').all(|field| field.parse::<u32>().is_ok())
}

/// Tells a B/S rule, however faulty, from a name such as `BriansBrain`.
fn resembles_counts(text: &str) -> bool {
    let rest = text.trim_start_matches(['b', 's']);
    matches!(rest, "" | "h" | "v")
        || rest.starts_with(|c: char| c.is_ascii_digit() || "/_".contains(c))
}

/// `text` in quotes, on one line and of bounded length.
fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
