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

struct Reader<'a> {
    states: Option<u16>,
    neighbourhood: Option<&'static Neighbourhood>,
    orders: Option<Orders>,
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
        let words = line.split(|c: char| c.is_whitespace() || ",={};".contains(c));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        if let Some((key, value)) = line.split_once(':') {
            return self.setting(&key.trim().to_ascii_lowercase(), value.trim());
        }
        match words[..] {
            [keyword, name, ref values @ ..]
                if keyword.eq_ignore_ascii_case("var") && line.contains(['=', '{']) =>
            {
                if line.matches('{').count() != line.matches('}').count() {
                    return Err(Error::invalid("the variable's braces do not match"));
                }
                self.variable(name, values)
            }
            _ if line.contains(['{', '}']) => Err(Error::invalid(
                "a set of states needs a line of its own, as in var a={0,1}",
            )),
            _ if line.contains('=') => Err(Error::invalid(
                "a setting is written with a colon, as in n_states:3, and a variable after var",
            )),
            _ => self.transition(number, words),
        }
    }

    fn setting(&mut self, key: &str, value: &str) -> Result<()> {
        let refuse = |why: &str| Error::invalid(format!("{key} cannot be {}: {why}", quote(value)));
        match key {
            "n_states" | "neighborhood" | "neighbourhood" if self.clauses.is_some() => {
                return Err(Error::invalid(format!(
                    "{key} must come before the variables and transitions"
                )));
            }
            "n_states" => self.states = Some(state_count(value).map_err(|why| refuse(&why))?),
            "neighborhood" | "neighbourhood" => {
                let is_named = |known: &&Neighbourhood| known.name.eq_ignore_ascii_case(value);
                let found = NEIGHBOURHOODS.iter().find(is_named);
                let known = "use Moore, vonNeumann, hexagonal or oneDimensional";
                (self.neighbourhood, self.orders) = (Some(found.ok_or(refuse(known))?), None);
            }
            "symmetries" => {
                let Some(neighbourhood) = self.neighbourhood else {
                    return Err(Error::invalid("neighborhood must come before symmetries"));
                };
                self.orders = Some(neighbourhood.orders(value).map_err(|why| refuse(&why))?);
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

    fn state(&self, word: &str) -> Result<u8> {
        let states = self.states.unwrap_or(0);
        match word.parse::<u8>() {
            Ok(state) if u16::from(state) < states => Ok(state),
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Err(Error::invalid(format!(
                "state {word:.20} is beyond the table's {states} states"
            ))),
            _ => Err(Error::invalid(format!(
                "{} is neither a state nor a variable defined above",
                quote(word)
            ))),
        }
    }

    fn variable(&mut self, name: &'a str, words: &[&str]) -> Result<()> {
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
        let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        if let [first, ..] = words[..]
            && (states <= 10 && is_digits(first))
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
