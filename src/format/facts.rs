//! What a file says besides its cells: rule, generation, position and notes.

use num_bigint::BigUint;

use super::lines::Line;
use super::text::{after, decode, directive, integer, leading_blank, pair, quote, trim};
use crate::tree::Int;
use crate::{Error, Notes, Result, Rule};

/// Comments beyond this much memory are dropped with a warning.
const MAX_COMMENT_BYTES: usize = 4 << 20;

/// The labels of the comments that carry facts, in formats that have only comments.
pub(super) const LABELS: [&str; 5] = ["Name:", "Author:", "Rule:", "Generation:", "Position:"];

/// Where the cells that a reader has drawn belong.
pub(super) enum Placement {
    /// Where they are.
    Exact,
    /// Moved by this much.
    Shifted((Int, Int)),
    /// They fill a box of this size at (0, 0), which is to be centred on a bounded grid.
    Boxed { width: u64, height: u64 },
    /// As `Boxed`, for a box that ends with the live cells.
    Loose,
}

/// What the cell states in a file mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum States {
    Two,
    /// LifeHistory and its relatives, where the odd states are alive.
    History,
}

impl States {
    pub fn is_alive(self, state: u64) -> Result<bool> {
        match (self, state) {
            (_, 0 | 1) | (Self::History, 2..=5) => Ok(state % 2 == 1),
            (Self::History, 6) => Err(Error::invalid(
                "this LifeHistory pattern has boundary cells (state 6), which no two-state rule can imitate",
            )),
            (Self::History, _) => Err(Error::invalid(format!(
                "state {state} is beyond the 7 states of LifeHistory"
            ))),
            (Self::Two, _) => Err(Error::invalid(format!("state {state} in a two-state rule"))),
        }
    }
}

pub(super) struct Facts<'a> {
    /// The caller's rule, which replaces the file's.
    pub forced_rule: Option<&'a Rule>,
    /// The file's rule and its line. A later one may replace it, so it is parsed only when needed.
    rule: Option<(String, u64)>,
    parsed_rule: Option<(Rule, States)>,
    /// The line where the pattern proper starts. Any prose above it is a title.
    first_line: u64,
    /// Set for formats without a header, where a damaged first row could pass for a title.
    pub warn_of_title: bool,
    pub generation: BigUint,
    pub placement: Placement,
    pub notes: Notes,
    comment_bytes: usize,
    pub warnings: Vec<String>,
}

impl<'a> Facts<'a> {
    pub fn new(forced_rule: Option<&'a Rule>, first_line: u64) -> Self {
        Self {
            forced_rule,
            rule: None,
            parsed_rule: None,
            first_line,
            warn_of_title: false,
            generation: BigUint::ZERO,
            placement: Placement::Exact,
            notes: Notes::default(),
            comment_bytes: 0,
            warnings: Vec::new(),
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn set_rule(&mut self, text: &[u8], line: u64) {
        self.rule = Some((decode(trim(text)), line));
        self.parsed_rule = None;
    }

    /// The rule to run, and how to read the file's states.
    pub fn rule(&mut self) -> Result<(Rule, States)> {
        if let Some(parsed) = &self.parsed_rule {
            return Ok(parsed.clone());
        }
        let (text, line) = self.rule.clone().unwrap_or_default();
        let history = Rule::parse_history(&text);
        let states = if history.is_some() {
            States::History
        } else {
            States::Two
        };
        let rule = match self.forced_rule {
            Some(forced) => forced.clone(),
            None if text.is_empty() => Rule::LIFE,
            None => history
                .unwrap_or_else(|| text.parse())
                .map_err(|error| error.at_line(line))?,
        };
        if states == States::History {
            self.warn(format!(
                "{text} is read as {rule}: the history and the marks are dropped"
            ));
        }
        Ok(self.parsed_rule.insert((rule, states)).clone())
    }

    pub fn set_generation(&mut self, text: &[u8]) -> Result<()> {
        self.generation = (integer(trim(text))?.to_big().try_into())
            .map_err(|_| Error::invalid(format!("the generation {} is negative", quote(text))))?;
        Ok(())
    }

    pub fn comment(&mut self, text: &[u8]) {
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return;
        }
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            self.warn(format!(
                "comments beyond {} MiB are dropped",
                MAX_COMMENT_BYTES >> 20
            ));
        } else {
            self.notes.comments.push(decode(text));
        }
    }

    /// Keeps the line as a comment if it is above the pattern, and says whether it was.
    pub fn take_title(&mut self, line: Line<'_>) -> bool {
        let is_title = line.number < self.first_line;
        if is_title && !line.text().is_empty() {
            self.comment(line.text());
            if std::mem::take(&mut self.warn_of_title) {
                self.warn(format!(
                    "the text above line {} is read as a title",
                    self.first_line
                ));
            }
        }
        is_title
    }

    /// Fills the name or the author. A second one becomes a comment.
    fn set_note(&mut self, note: fn(&mut Notes) -> &mut Option<String>, text: &[u8]) {
        match note(&mut self.notes) {
            _ if trim(text).is_empty() => {}
            Some(_) => self.comment(text),
            empty => *empty = Some(decode(trim(text))),
        }
    }

    /// Takes a `#N` name, a `#O` author, or any other `#` line as a comment.
    pub fn hash_comment(&mut self, text: &[u8]) {
        let Some((tag, rest)) = directive(text) else {
            return;
        };
        match &tag[..] {
            b"N" => self.set_note(|notes| &mut notes.name, rest),
            b"O" => self.set_note(|notes| &mut notes.author, rest),
            b"" | b"C" | b"D" => self.comment(rest),
            _ => self.comment(&text[1..]),
        }
    }

    /// Takes a comment that may begin with one of the [`LABELS`]. A blank before it hides a label.
    pub fn labelled_comment(&mut self, text: &[u8], line: u64) {
        let [name, author, rule, generation, position] =
            LABELS.map(|label| after(text, label).map(trim));
        if let Some(name) = name {
            self.set_note(|notes| &mut notes.name, name);
        } else if let Some(author) = author {
            self.set_note(|notes| &mut notes.author, author);
        } else if let Some(rule) = rule.filter(|rule| !rule.contains(&b' ')) {
            self.set_rule(rule, line);
        } else if let Some(Ok(position)) = position.map(pair) {
            self.placement = Placement::Shifted(position);
        } else if generation.is_none_or(|number| self.set_generation(number).is_err()) {
            self.comment(&text[leading_blank(text)..]);
        }
    }
}
