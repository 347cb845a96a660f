//! Reading the lines of a `@TREE`.

use super::diagram::Nodes;
use super::file::Section;
use super::{Lookup, Method, Place, Room, Table};
use crate::error::{Error, Result};
use crate::rule::parse::quote;
use crate::rule::{Symmetry, state_count};

/// The cells from the root down. A tree of four neighbours has the last five.
#[rustfmt::skip]
const PLACES: [Place; 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

pub(super) fn read(name: &str, section: &Section, room: Room) -> Result<Table> {
    let mut reader = Reader::default();
    for (number, line) in section.lines() {
        let read = match line.split_once('=') {
            Some((key, value)) => reader.setting(key.trim(), value.trim()),
            None => reader.node(line),
        };
        let has_room = || Room(room.0).take(reader.nodes.bytes() + 16 * reader.list.len());
        (read.and_then(|()| has_room())).map_err(|error| error.at_line(number))?;
    }
    let (states, places, count) = reader.settings()?;
    let last_line = section.lines().last().map_or(1, |(number, _)| number);
    let fault = match reader.list[..] {
        [.., (level, root)] if reader.list.len() == count && level as usize == places => {
            let lookup = Lookup {
                states,
                places: &PLACES[PLACES.len() - places..],
                method: Method::Diagram(reader.nodes.finish(root)),
            };
            return Ok(Table::new(name, lookup, vec![Symmetry::Identity]));
        }
        [.., (level, _)] if reader.list.len() == count => {
            format!("the last node is the root, so its level must be {places} and not {level}")
        }
        _ => format!(
            "num_nodes is {count}, but the tree has {}",
            reader.list.len()
        ),
    };
    Err(Error::invalid(fault).at_line(last_line))
}

#[derive(Default)]
struct Reader {
    states: Option<u16>,
    places: Option<usize>,
    count: Option<usize>,
    nodes: Nodes,
    /// The level of each node of the file, and where it starts in the diagram.
    list: Vec<(u32, u32)>,
}

impl Reader {
    fn setting(&mut self, key: &str, value: &str) -> Result<()> {
        let refuse = |why: &str| Error::invalid(format!("{key} cannot be {}: {why}", quote(value)));
        match (key.to_ascii_lowercase().as_str(), value.parse::<usize>()) {
            _ if !self.list.is_empty() => return Err(Error::invalid("a setting among the nodes")),
            ("num_states", _) => {
                self.states = Some(state_count(value).map_err(|why| refuse(&why))?)
            }
            ("num_neighbors", Ok(count @ (4 | 8))) => self.places = Some(count + 1),
            ("num_neighbors", _) => return Err(refuse("a tree has 4 or 8")),
            ("num_nodes", Ok(count @ 1..)) => self.count = Some(count),
            ("num_nodes", _) => return Err(refuse("it is a number from 1")),
            _ => {
                return Err(Error::invalid(format!(
                    "{} is not num_states, num_neighbors or num_nodes",
                    quote(key)
                )));
            }
        }
        Ok(())
    }

    fn settings(&self) -> Result<(u16, usize, usize)> {
        let missing = match (self.states, self.places, self.count) {
            (Some(states), Some(places), Some(count)) => return Ok((states, places, count)),
            (None, ..) => "num_states",
            (_, None, _) => "num_neighbors",
            _ => "num_nodes",
        };
        Err(Error::invalid(format!(
            "{missing} is missing: a tree starts with num_states=, num_neighbors= and num_nodes="
        )))
    }

    fn node(&mut self, line: &str) -> Result<()> {
        let (states, places, _) = self.settings()?;
        let number = |word: &str| {
            (word.parse::<u32>())
                .map_err(|_| Error::invalid(format!("{} is not a number", quote(word))))
        };
        let mut numbers = line
            .split_whitespace()
            .map(number)
            .collect::<Result<Vec<_>>>()?;
        let (level, entries) = match &mut numbers[..] {
            [level, entries @ ..] if entries.len() == usize::from(states) => (*level, entries),
            numbers => {
                return Err(Error::invalid(format!(
                    "a node has its level and {states} entries, but this has {} numbers",
                    numbers.len()
                )));
            }
        };
        if !(1..=places).contains(&(level as usize)) {
            return Err(Error::invalid(format!(
                "the level {level} is not from 1 to {places}"
            )));
        }
        for entry in &mut *entries {
            let fault = match (level, self.list.get(*entry as usize)) {
                (1, _) if *entry < states.into() => continue,
                (1, _) => format!("state {entry} is beyond the tree's {states} states"),
                (_, Some(&(below, start))) if below + 1 == level => {
                    *entry = start;
                    continue;
                }
                (_, Some((below, _))) => {
                    format!("node {entry} has level {below} and not {}", level - 1)
                }
                (_, None) => format!("node {entry} is not yet defined; they count from 0"),
            };
            return Err(Error::invalid(fault));
        }
        self.list.push((level, self.nodes.add(entries)));
        Ok(())
    }
}
