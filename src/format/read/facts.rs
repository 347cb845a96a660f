//! What a file says besides its cells: rule, generation, position and notes.

use num_bigint::BigUint;

use super::line_kind::holds_a_pattern;
use super::lines::Line;
use super::states::States;
use super::text::{after, directive, integer, leading_blank, pair, quote, trim};
use crate::pattern::Notes;
use crate::rule::{Marking, Search};
use crate::tree::Int;
use crate::{Error, Result, Rule};

/// Notes beyond this much memory are dropped with a warning.
pub(super) const MAX_NOTE_BYTES: usize = 4 << 20;

/// No rule needs nearly so much, and a longer text is not worth copying.
const MAX_RULE_BYTES: usize = 256 << 10;

/// The labels of the comments that carry facts, in formats that have only comments.
pub(crate) const LABELS: [&str; 5] = ["Name:", "Author:", "Rule:", "Generation:", "Position:"];

/// What a checkpoint's own comments begin with, in their order.
pub(crate) const RUN_LABELS: [&str; 3] = ["hashlife checkpoint ", "start ", "state "];

/// Decodes no more of `text` than a rule may take.
pub(crate) fn rule_text(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(MAX_RULE_BYTES)]).into_owned()
}

/// Where the cells that a reader has drawn belong.
pub(crate) enum Placement {
    /// Where they are.
    Exact,
    /// Moved by this much.
    Shifted((Int, Int)),
    /// They fill a box of this size at (0, 0), which is to be centred on a bounded grid.
    Boxed { width: u64, height: u64 },
    /// As `Boxed`, for a box that ends with the live cells.
    Loose,
}

/// How the caller wants a file's rule to be settled.
pub(crate) struct Reading {
    /// It replaces the file's.
    pub forced_rule: Option<Rule>,
    pub search: Search,
    /// Whether to leave out the rule's grid.
    pub without_grid: bool,
}

pub(crate) struct Facts<'a> {
    pub reading: &'a Reading,
    /// Whether the reader has passed over a rule's table.
    pub has_section: bool,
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
    /// The memory that the notes take.
    note_bytes: usize,
    has_dropped_notes: bool,
    /// What follows each of the [`RUN_LABELS`]. It says nothing of the pattern, so it is no note.
    pub run_lines: Vec<String>,
    pub warnings: Vec<String>,
    /// The first line of a title or a trailer that has a pattern in it.
    pub another_pattern: Option<u64>,
}

impl<'a> Facts<'a> {
    pub fn new(reading: &'a Reading, first_line: u64) -> Self {
        Self {
            reading,
            has_section: false,
            rule: None,
            parsed_rule: None,
            first_line,
            warn_of_title: false,
            generation: BigUint::ZERO,
            placement: Placement::Exact,
            notes: Notes::default(),
            note_bytes: 0,
            has_dropped_notes: false,
            run_lines: Vec::new(),
            warnings: Vec::new(),
            another_pattern: None,
        }
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into().replace(char::is_control, " ");
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn set_rule(&mut self, text: &[u8], line: u64) {
        self.rule = Some((rule_text(trim(text)), line));
        self.parsed_rule = None;
    }

    /// Takes what stands where a rule or prose may, and says whether it was a rule. One word is
    /// always taken for a rule, and several only if they make one, as `Day & Night` does.
    pub fn take_rule(&mut self, text: &[u8], line: u64) -> bool {
        let text = trim(text);
        let is_rule = !text.contains(&b' ')
            || (text.len() < MAX_RULE_BYTES && Rule::is_known(&rule_text(text)));
        if is_rule {
            self.set_rule(text, line);
        }
        is_rule
    }

    /// The rule to run, and how to read the file's states.
    pub fn rule(&mut self) -> Result<(Rule, States)> {
        if let Some(parsed) = &self.parsed_rule {
            return Ok(parsed.clone());
        }
        let (text, line) = self.rule.clone().unwrap_or_default();
        let rule = match &self.reading.forced_rule {
            Some(forced) => forced.clone(),
            None if text.is_empty() => Rule::LIFE,
            None if text.len() >= MAX_RULE_BYTES => {
                let limit = MAX_RULE_BYTES >> 10;
                let message = format!("the rule is too long: the limit is {limit} KiB");
                return Err(Error::limit(message).at_line(line));
            }
            None => (self.reading.search.rule(&text)).map_err(|error| error.at_line(line))?,
        };
        let states = match (States::of(&rule), Marking::of(&text)) {
            (States::Two, Some(marking)) if self.reading.forced_rule.is_some() => {
                States::Marked(marking)
            }
            (states, _) => states,
        };
        Ok(self.parsed_rule.insert((rule, states)).clone())
    }

    /// The rule as the file writes it, unless another takes its place.
    pub fn written_rule(&self) -> Option<String> {
        let (text, _) = self.rule.as_ref()?;
        self.reading.forced_rule.is_none().then(|| text.clone())
    }

    /// Whether the file's own table is for the rule that the file names.
    pub fn names_own_table(&self) -> bool {
        self.rule
            .as_ref()
            .is_some_and(|(text, _)| self.reading.search.has_own(text))
    }

    pub fn set_generation(&mut self, text: &[u8]) -> Result<()> {
        self.generation = (integer(trim(text))?.to_big().try_into())
            .map_err(|_| Error::invalid(format!("the generation {} is negative", quote(text))))?;
        Ok(())
    }

    pub fn comment(&mut self, text: &[u8]) {
        if let Some(comment) = self.note(text) {
            self.notes.comments.push(comment);
        }
    }

    /// Keeps text that stands above or below the pattern as a comment, and tells of a pattern in it.
    pub fn prose(&mut self, text: &[u8], line: u64) {
        self.comment(text);
        if self.another_pattern.is_none() && holds_a_pattern(text) {
            self.another_pattern = Some(line);
            self.warn(format!(
                "the file holds more than one pattern; that on line {line} is kept as a comment"
            ));
        }
    }

    /// The text of a note, if there is room to keep it.
    fn note(&mut self, text: &[u8]) -> Option<String> {
        let used = self.note_bytes + size_of::<String>();
        let fits = |bytes: usize| used + bytes <= MAX_NOTE_BYTES;
        // Text is never shorter than its bytes, so what cannot fit is not even copied.
        let note = fits(text.len()).then(|| String::from_utf8_lossy(text));
        let Some(note) = note.filter(|note| fits(note.len())) else {
            if !std::mem::replace(&mut self.has_dropped_notes, true) {
                let limit = MAX_NOTE_BYTES >> 20;
                self.warn(format!("names and comments beyond {limit} MiB are dropped"));
            }
            return None;
        };
        self.note_bytes = used + note.len();
        Some(String::from(&*note))
    }

    /// Keeps the line as a comment if it is above the pattern, and says whether it was.
    pub fn take_title(&mut self, line: Line<'_>) -> bool {
        let is_title = line.number < self.first_line;
        if is_title && !line.text().is_empty() {
            self.prose(line.text(), line.number);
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
            None => *note(&mut self.notes) = self.note(trim(text)),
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

    /// Takes a comment if it ties a checkpoint to its run, and says whether it did.
    pub fn take_run_line(&mut self, text: &[u8]) -> bool {
        let rest = RUN_LABELS.get(self.run_lines.len());
        let rest = rest.and_then(|label| text.strip_prefix(label.as_bytes()));
        let is_figures = |rest: &[u8]| {
            (1..MAX_RULE_BYTES).contains(&rest.len())
                && (rest.iter()).all(|byte| byte.is_ascii_hexdigit() || *byte == b' ')
        };
        let value = rest.filter(|rest| is_figures(rest));
        self.run_lines
            .extend(value.map(|value| String::from_utf8_lossy(value).into()));
        value.is_some()
    }

    /// Takes a comment that may begin with one of the [`LABELS`]. A blank before it hides a label.
    pub fn labelled_comment(&mut self, text: &[u8], line: u64) {
        let [name, author, rule, generation, position] =
            LABELS.map(|label| after(text, label).map(trim));
        if let Some(name) = name {
            self.set_note(|notes| &mut notes.name, name);
        } else if let Some(author) = author {
            self.set_note(|notes| &mut notes.author, author);
        } else if rule.is_some_and(|rule| self.take_rule(rule, line)) {
            // Prose after the label is not taken, and ends as a comment below.
        } else if let Some(Ok(position)) = position.map(pair) {
            self.placement = Placement::Shifted(position);
        } else if generation.is_none_or(|number| self.set_generation(number).is_err()) {
            self.comment(&text[leading_blank(text)..]);
        }
    }
}
