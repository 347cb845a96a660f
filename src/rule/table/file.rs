//! The sections of a rule's file.

use std::fs;
use std::io::Read;
use std::path::Path;

use super::{Room, Table, lines, tree};
use crate::error::{Error, Result};
use crate::rule::parse::{quote, split};

/// Those of rule files, in the order that they are tried in.
pub(in crate::rule) const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// A file may be this part of the room for compiling it.
const ROOM_PER_BYTE: usize = 4;

/// Golly cuts longer lines of a pattern file, where a table may be copied to.
const MAX_LINE_BYTES: usize = 8000;

const MAX_NAME_BYTES: usize = 240;

/// Whether a rule of this name could be written to a pattern file and read back.
pub(in crate::rule) fn is_name(name: &str) -> bool {
    let is_unsafe = |c: char| c.is_control() || ":=$!\u{a0}\u{200b}\u{feff}".contains(c);
    (1..=MAX_NAME_BYTES).contains(&name.len())
        && !name.contains(is_unsafe)
        && !name.ends_with([',', ';'])
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    Table,
    Tree,
    Colours,
    Names,
    #[default]
    Other,
}

/// The lines of a section that say something, each with its number in the file.
#[derive(Clone, Debug, Default)]
pub(super) struct Section {
    text: String,
    numbers: Vec<u64>,
}

impl Section {
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        self.numbers.iter().copied().zip(self.text.lines())
    }

    fn push(&mut self, number: u64, line: &str) {
        if !line.is_empty() {
            self.text.extend([line, "\n"]);
            self.numbers.push(number);
        }
    }
}

/// A rule's file, or the same text within a pattern's.
#[derive(Clone, Debug, Default)]
pub(crate) struct File {
    path: Option<String>,
    /// What follows `@RULE`.
    title: String,
    /// The first `@TABLE` or `@TREE`, and the line that it starts at.
    transitions: Option<(Kind, u64)>,
    body: Section,
    colours: Section,
    names: Section,
    /// The section that the next line belongs to.
    open: Kind,
}

impl File {
    pub(in crate::rule) fn read(path: &Path, room: usize) -> Result<Self> {
        let opened =
            fs::File::open(path).map_err(|cause| Error::from(cause).context(path.display()));
        Self::from_stream(path, opened?, room)
    }

    /// Reads what was, or would be, at `path`.
    pub fn from_stream(path: &Path, stream: impl Read, room: usize) -> Result<Self> {
        let read = || {
            let (most, mut bytes) = (room / ROOM_PER_BYTE, Vec::new());
            encoding_rs_io::DecodeReaderBytes::new(stream)
                .take(most as u64 + 1)
                .read_to_end(&mut bytes)?;
            if bytes.len() > most {
                return Err(too_large(room));
            }
            let mut file = Self::default();
            // The older files are the bare body of a section, though some have its heading.
            let (text, extension) = (String::from_utf8_lossy(&bytes), path.extension());
            if let Some(kind) = extension.and_then(|name| heading(name.to_str()?))
                && !text.lines().any(|line| heading_of(line).is_some())
            {
                (file.transitions, file.open) = (Some((kind, 1)), kind);
            }
            file.add_text(&text, room)?;
            file.path = Some(path.display().to_string());
            Ok(file)
        };
        read().map_err(|error: Error| error.context(path.display()))
    }

    /// The file that `text` is, if it has a line that starts a section.
    pub(in crate::rule) fn from_whole(text: &str) -> Result<Option<Self>> {
        let mut file = Self::default();
        if !(text.split(['\n', '\r'])).any(|line| Self::starts(line) || heading_of(line).is_some())
        {
            return Ok(None);
        }
        file.add_text(text, super::DEFAULT_ROOM)?;
        Ok(Some(file))
    }

    /// Whether this is a `@RULE` line.
    pub fn starts(line: &str) -> bool {
        let word = trim(line).split_whitespace().next();
        word.is_some_and(|word| word.eq_ignore_ascii_case("@RULE"))
    }

    fn add_text(&mut self, text: &str, room: usize) -> Result<()> {
        let lines = text.lines().flat_map(|line| line.trim_end().split('\r'));
        (1..)
            .zip(lines)
            .try_for_each(|(number, line)| self.add_line(number, line, room))
    }

    /// Takes the next line, of a file that is to be compiled in so many bytes.
    pub fn add_line(&mut self, number: u64, line: &str, room: usize) -> Result<()> {
        let line = line.replace(char::is_control, " ");
        let line = trim(&line);
        let section = match self.open {
            _ if line.starts_with('@') => {
                self.open_section(number, line);
                return Ok(());
            }
            Kind::Table | Kind::Tree => &mut self.body,
            Kind::Colours => &mut self.colours,
            Kind::Names => &mut self.names,
            Kind::Other => return Ok(()),
        };
        let line = match self.open {
            Kind::Names => line,
            _ => trim(line.split('#').next().unwrap_or(line)),
        };
        if line.len() > MAX_LINE_BYTES {
            let message = format!("the line is too long: the limit is {MAX_LINE_BYTES} bytes");
            return Err(Error::limit(message).at_line(number));
        }
        if section.text.len() + size_of_val(&section.numbers[..]) > room / ROOM_PER_BYTE {
            return Err(too_large(room).at_line(number));
        }
        section.push(number, line);
        Ok(())
    }

    fn open_section(&mut self, number: u64, line: &str) {
        if Self::starts(line) && self.title.is_empty() {
            self.title = trim(&line["@RULE".len()..]).into();
        }
        self.open = match heading_of(line) {
            Some(Kind::Table | Kind::Tree) if self.transitions.is_some() => Kind::Other,
            Some(kind @ (Kind::Table | Kind::Tree)) => self.transitions.insert((kind, number)).0,
            kind => kind.unwrap_or_default(),
        };
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether its title or its own name is `name`.
    pub(in crate::rule) fn is_for(&self, name: &str) -> bool {
        let stem = (self.path.as_ref()).and_then(|path| Path::new(path).file_stem());
        split(&self.title).0.eq_ignore_ascii_case(name)
            || stem.is_some_and(|stem| stem.eq_ignore_ascii_case(name))
    }

    pub fn has_transitions(&self) -> bool {
        self.transitions.is_some()
    }

    /// Takes the colours and the names from `other`, if it has none.
    pub(in crate::rule) fn borrow_looks(&mut self, other: Self) {
        for (own, others) in [
            (&mut self.colours, other.colours),
            (&mut self.names, other.names),
        ] {
            if own.text.is_empty() {
                *own = others;
            }
        }
    }

    pub(in crate::rule) fn compile(&self, name: &str, room: usize) -> Result<Table> {
        let table = self.compile_within(name, Room(room));
        table.map_err(|error| self.path.iter().fold(error, Error::context))
    }

    fn compile_within(&self, name: &str, room: Room) -> Result<Table> {
        let Some((kind, start)) = self.transitions else {
            return Err(Error::invalid("the rule has neither @TABLE nor @TREE"));
        };
        if !is_name(name) {
            return Err(Error::invalid(format!(
                "{} cannot be a rule's name: write one after @RULE, without = $ or !",
                quote(name)
            )));
        }
        let (heading, table) = match kind {
            Kind::Tree => ("@TREE", tree::read(name, &self.body, room)),
            _ => ("@TABLE", lines::read(name, &self.body, room)),
        };
        let mut table = table.map_err(|error| error.at_line(start))?;
        table.birth = (self.path.clone(), table.birth.1.or(Some(start)));
        table.looks.read(&self.colours, &self.names);
        let looks = table.looks.text();
        table.text = Some(format!(
            "@RULE {name}\n{heading}\n{}{looks}",
            self.body.text
        ));
        Ok(table)
    }
}

fn too_large(room: usize) -> Error {
    let most = room / ROOM_PER_BYTE / 1024;
    Error::limit(format!(
        "the rule's file is too large: the limit is {most} KiB"
    ))
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}\u{1a}".contains(c))
}

fn heading_of(line: &str) -> Option<Kind> {
    let name = trim(line).strip_prefix('@')?;
    heading(name.split(|c: char| c.is_whitespace() || c == '#').next()?)
}

fn heading(name: &str) -> Option<Kind> {
    match name.to_ascii_lowercase().as_str() {
        "table" => Some(Kind::Table),
        "tree" => Some(Kind::Tree),
        "colors" | "colours" => Some(Kind::Colours),
        "names" => Some(Kind::Names),
        _ => None,
    }
}
