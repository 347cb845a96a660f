//! Reading the lines of a `@TABLE`.

use std::collections::BTreeMap;

use super::clause::{ANY, Clause, Clauses, SetId, States};
use super::file::Section;
use super::scan::Scan;
use super::symmetries::{NEIGHBOURHOODS, Neighbourhood, Orders};
use super::{Lookup, Method, Room, Table, compile};
use crate::error::{Error, Result};
use crate::rule::parse::quote;
use crate::rule::{Map, Symmetry, state_count};

pub(super) fn read(name: &str, section: &Section, room: Room) -> Result<Table> {
    let mut reader = Reader {
        states: None,
        neighbourhood: None,
        orders: None,
        last_symmetries: symmetries_of(section.lines().map(|line| line.1)).last(),
        variables: Map::default(),
        set_ids: Map::default(),
        clauses: None,
        symmetries: Symmetry::ALL.into(),
        birth_line: None,
        room,
    };
    for (number, line) in section.lines() {
        reader
            .line(number, line)
            .map_err(|error| error.at_line(number))?;
    }
    let (states, neighbourhood) = reader.settings()?;
    let places = neighbourhood.places;
    let clauses = (reader.clauses).unwrap_or_else(|| Clauses::new(states, places.len()));
    let method = match compile::diagram(&clauses, reader.room) {
        Some(diagram) => Method::Diagram(diagram),
        None => Method::Scan(Scan::new(clauses, reader.room)?),
    };
    let lookup = Lookup {
        states,
        places,
        method,
    };
    let mut table = Table::new(name, lookup, reader.symmetries);
    table.birth.1 = reader.birth_line;
    Ok(table)
}

/// The key and the value of a line that is a setting.
fn setting_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_word = (key.trim().chars()).all(|c| !c.is_ascii_digit() && !is_separator(c));
    is_word.then(|| (key.trim(), value.trim()))
}

/// The value of each `symmetries` line.
fn symmetries_of<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let settings = lines.filter_map(setting_of);
    settings.filter_map(|(key, value)| key.eq_ignore_ascii_case("symmetries").then_some(value))
}

/// Whether the last `symmetries` of a table differ from those that stand above some transition.
pub(in crate::rule) fn overrules_symmetries(text: &str) -> bool {
    let lines = text.lines().skip_while(|line| *line != "@TABLE").skip(1);
    let lines = Vec::from_iter(lines.take_while(|line| !line.starts_with('@')));
    let is_transition = |line: &&str| setting_of(line).is_none() && !is_variable(line);
    let last = symmetries_of(lines.iter().copied()).last();
    // Each run of lines ends with a transition.
    let runs = lines.split_inclusive(is_transition);
    let mut above = runs.filter_map(|run| symmetries_of(run.iter().copied()).last());
    above.any(|own| !last.is_some_and(|last| last.eq_ignore_ascii_case(own)))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;".contains(c)
}

fn is_variable(line: &str) -> bool {
    let keyword = line.split(is_separator).next();
    keyword.is_some_and(|word| word.eq_ignore_ascii_case("var"))
}

fn leading_digits(word: &str) -> &str {
    &word[..word.bytes().take_while(u8::is_ascii_digit).count()]
}

struct Reader<'a> {
    states: Option<u16>,
    neighbourhood: Option<&'static Neighbourhood>,
    orders: Option<Orders>,
    /// As in Golly, these hold for every transition, also for those above them.
    last_symmetries: Option<&'a str>,
    /// Each with its values in the order listed, and as a set.
    variables: Map<&'a str, (Vec<u8>, SetId)>,
    set_ids: Map<States, SetId>,
    /// From the first variable or transition on.
    clauses: Option<Clauses>,
    /// Those that all transitions so far have.
    symmetries: Vec<Symmetry>,
    /// The first line that matches empty space.
    birth_line: Option<u64>,
    room: Room,
}

impl<'a> Reader<'a> {
    fn line(&mut self, number: u64, line: &'a str) -> Result<()> {
        if let Some((key, value)) = setting_of(line) {
            return self.setting(&key.to_ascii_lowercase(), value);
        }
        if is_variable(line) {
            return self.variable(line);
        }
        let words = Vec::from_iter(line.split(is_separator).filter(|word| !word.is_empty()));
        let count = (self.neighbourhood).map_or(words.len(), |known| known.places.len() + 1);
        let has = |mark| words.iter().take(count).any(|word| word.contains(mark));
        match (has('{'), has('=')) {
            (true, _) => Err(Error::invalid(
                "a set of states needs a line of its own, as in var a={0,1}",
            )),
            (_, true) => Err(Error::invalid(
                "a setting is written with a colon, as in n_states:3, and a variable after var",
            )),
            _ => self.transition(number, words),
        }
    }

    fn setting(&mut self, key: &str, value: &str) -> Result<()> {
        let refuse = |why: &str| Error::invalid(format!("{key} cannot be {}: {why}", quote(value)));
        let is_named = |known: &&Neighbourhood| known.name.eq_ignore_ascii_case(value);
        match key {
            // Tables that are pasted together repeat their settings.
            "n_states" if self.states.is_some() && self.states == state_count(value).ok() => {}
            "neighborhood" | "neighbourhood" if self.neighbourhood.iter().any(is_named) => {}
            "n_states" | "neighborhood" | "neighbourhood" if self.clauses.is_some() => {
                return Err(Error::invalid(format!(
                    "{key} must come before the variables and transitions"
                )));
            }
            "n_states" => self.states = Some(state_count(value).map_err(|why| refuse(&why))?),
            "neighborhood" | "neighbourhood" => {
                let found = NEIGHBOURHOODS.iter().find(is_named);
                let known = "use Moore, vonNeumann, hexagonal or oneDimensional";
                (self.neighbourhood, self.orders) = (Some(found.ok_or(refuse(known))?), None);
            }
            "symmetries" => {
                let Some(neighbourhood) = self.neighbourhood else {
                    return Err(Error::invalid("neighborhood must come before symmetries"));
                };
                let own = neighbourhood.orders(value).map_err(|why| refuse(&why))?;
                // A fault in the last is reported at its own line.
                let last = neighbourhood.orders(self.last_symmetries.unwrap_or(value));
                self.orders = Some(last.unwrap_or(own));
            }
            _ => {
                return Err(Error::invalid(format!(
                    "{} is not n_states, neighborhood or symmetries",
                    quote(key)
                )));
            }
        }
        Ok(())
    }

    fn settings(&self) -> Result<(u16, &'static Neighbourhood)> {
        let missing = match (self.states, self.neighbourhood, &self.orders) {
            (Some(states), Some(neighbourhood), Some(_)) => return Ok((states, neighbourhood)),
            (None, ..) => "n_states",
            (_, None, _) => "neighborhood",
            _ => "symmetries",
        };
        Err(Error::invalid(format!(
            "{missing} is missing: a table starts with n_states, neighborhood and symmetries"
        )))
    }

    /// The clauses so far, which settles the settings.
    fn clauses(&mut self) -> Result<&mut Clauses> {
        let (states, neighbourhood) = self.settings()?;
        Ok(self.clauses.get_or_insert_with(|| {
            let clauses = Clauses::new(states, neighbourhood.places.len());
            self.set_ids.extend(clauses.sets.iter().copied().zip(0..));
            clauses
        }))
    }

    /// As in Golly, the rest of a word that starts with a number is passed over.
    fn state(&self, word: &str) -> Result<u8> {
        let states = self.states.unwrap_or(0);
        let digits = leading_digits(word.strip_prefix('+').unwrap_or(word));
        match digits.parse::<u8>() {
            Ok(state) if u16::from(state) < states => Ok(state),
            _ if !digits.is_empty() => Err(Error::invalid(format!(
                "state {digits:.20} is beyond the table's {states} states"
            ))),
            _ => Err(Error::invalid(format!(
                "{} is neither a state nor a variable defined above",
                quote(word)
            ))),
        }
    }

    /// The name and the values on a `var` line. Its braces need not match, and a remark may follow.
    fn definition(&self, line: &'a str) -> Result<(&'a str, Vec<&'a str>)> {
        let words = |text: &'a str| {
            let words = text.split(|c| is_separator(c) || "={}".contains(c));
            words.filter(|word| !word.is_empty())
        };
        let is_value = |word| self.variables.contains_key(word) || !leading_digits(word).is_empty();
        let line = match line.rsplit_once('}') {
            Some((set, rest)) if !words(rest).next().is_some_and(is_value) => set,
            _ => line,
        };
        let mut words = words(line).skip(1);
        let name = words.next().ok_or_else(|| {
            Error::invalid("a variable needs a name and its states, as in var a={0,1}")
        })?;
        let is_meant = |word: &&'a str| is_value(word) || word.contains(char::is_alphanumeric);
        Ok((name, words.filter(is_meant).collect()))
    }

    fn variable(&mut self, line: &'a str) -> Result<()> {
        let (name, words) = self.definition(line)?;
        let next_id = self.clauses()?.sets.len();
        let mut values = Vec::new();
        for word in words {
            let single;
            let more = match self.variables.get(word) {
                Some((values, _)) => &values[..],
                None => {
                    single = [self.state(word)?];
                    &single
                }
            };
            let known = States::from_iter(values.iter().copied());
            values.extend(more.iter().filter(|&&value| !known.contains(value)));
        }
        if values.is_empty() {
            let name = quote(name);
            return Err(Error::invalid(format!("the variable {name} has no states")));
        }
        self.room.take(256 + values.len())?;
        let next_id = SetId::try_from(next_id).map_err(|_| {
            Error::limit("the table has too many different variables: the limit is 65,000")
        })?;
        let set = States::from_iter(values.iter().copied());
        let id = *self.set_ids.entry(set).or_insert(next_id);
        if id == next_id {
            self.clauses()?.sets.push(set);
        }
        self.variables.insert(name, (values, id));
        Ok(())
    }

    fn transition(&mut self, number: u64, mut words: Vec<&str>) -> Result<()> {
        let Clauses { states, places, .. } = *self.clauses()?;
        if let Some(first) = words.first().map(|word| leading_digits(word))
            && (states <= 10 && !first.is_empty())
            && (first.len() > places || words.len() == 1)
        {
            words = (0..first.len()).map(|at| &first[at..=at]).collect();
        }
        // As in Golly, any further entries are a comment.
        let Some(words) = words.get(..=places) else {
            return Err(Error::invalid(format!(
                "a transition has {} entries (the cell, its neighbours and its next state), but \
                 this has {}",
                places + 1,
                words.len()
            )));
        };
        // A variable that is used twice is bound: the line stands for one with each of its values.
        let mut bound = BTreeMap::<&str, Vec<usize>>::new();
        let mut sets = vec![ANY; places + 1];
        for (at, &word) in words.iter().enumerate() {
            sets[at] = match self.variables.get(word) {
                Some(&(_, id)) => id,
                None => self.state(word)?.into(),
            };
            if sets[at] >= ANY && words.iter().filter(|&&other| other == word).count() > 1 {
                bound.entry(word).or_default().push(at);
            } else if sets[at] >= ANY && at == places {
                return Err(Error::invalid(format!(
                    "the next state {} is a variable that is not among the line's other entries",
                    quote(word)
                )));
            }
        }
        let bound = (bound.into_iter()).map(|(name, uses)| (self.variables[name].0.clone(), uses));
        self.add_bindings(number, sets, &Vec::from_iter(bound))
    }

    /// Adds the line with each choice of values for `bound` at their entries, the first fastest.
    fn add_bindings(
        &mut self,
        number: u64,
        mut sets: Vec<SetId>,
        bound: &[(Vec<u8>, Vec<usize>)],
    ) -> Result<()> {
        let (Some(clauses), Some(orders), Some(neighbourhood)) =
            (&mut self.clauses, &self.orders, self.neighbourhood)
        else {
            return Ok(());
        };
        (self.symmetries).retain(|&symmetry| neighbourhood.has(orders, symmetry));
        let as_written = [Vec::from_iter(0..clauses.places)];
        let (orders, is_permuted) = match orders {
            Orders::Listed(orders) => (&orders[..], false),
            Orders::All => (&as_written[..], true),
        };
        let count = (bound.iter()).fold(1_usize, |count, each| count.saturating_mul(each.0.len()));
        // A list that grows takes up to twice its size.
        (self.room).take(count.saturating_mul(2 * orders.len() * size_of::<Clause>()))?;
        for mut binding in 0..count {
            for (values, uses) in bound {
                uses.iter()
                    .for_each(|&at| sets[at] = values[binding % values.len()].into());
                binding /= values.len();
            }
            if sets[..clauses.places]
                .iter()
                .all(|&set| clauses.has(set, 0))
            {
                self.birth_line.get_or_insert(number);
            }
            let first = clauses.list.len();
            for order in orders {
                let clause = Clause {
                    sets: std::array::from_fn(|at| order.get(at).map_or(ANY, |&from| sets[from])),
                    is_permuted,
                    next: sets[clauses.places] as u8,
                };
                if !clauses.list[first..].contains(&clause) {
                    clauses.list.push(clause);
                }
            }
        }
        Ok(())
    }
}
