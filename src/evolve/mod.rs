//! Boards by the thousand, as arrays of states.

mod batch;
mod edges;
mod output;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::control::Control;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::pattern::generation_count;
use crate::rule::Rule;
use batch::Batch;
pub use edges::Edges;
use output::Output;

/// Advances each of some boards by `generations`, on all cores.
///
/// `boards` has a state for each cell, row by row and board after board. They are true states, also
/// under a rule with B0. By default the rule is Life, and opposite edges are joined. Nothing is done
/// until the [`Evolve`] is asked for the last generation, for all, or for the populations.
///
/// ```
/// use hashlife::{Edges, evolve};
///
/// let blinker = [0, 1, 0, 0, 1, 0, 0, 1, 0];
/// let later = evolve(&blinker, 3, 3, 1).edges(Edges::Dead).last()?;
/// assert_eq!(later, [0, 0, 0, 1, 1, 1, 0, 0, 0]);
///
/// let two_boards = [blinker, [1; 9]].concat();
/// assert_eq!(evolve(&two_boards, 3, 3, 2).population()?, [3, 9, 0, 9, 0, 0]);
/// # Ok::<(), hashlife::Error>(())
/// ```
pub fn evolve(boards: &[u8], width: usize, height: usize, generations: impl Integer) -> Evolve<'_> {
    Evolve {
        boards,
        size: [width, height],
        generations: generations.into_big(),
        rule: Rule::LIFE,
        edges: None,
        engine: None,
        control: Control::new(),
    }
}

/// Boards that are to be advanced. See [`evolve`].
///
/// # Errors
///
/// Whatever asks for a result fails if the bytes are not whole boards, a state is beyond the rule,
/// the generations are negative, the rule's own grid is of another size or contradicts the edges, or
/// `out` has another length than the result. It then writes nothing. If it is cancelled or runs out
/// of memory, `out` may be written in part.
///
/// ```
/// assert!(hashlife::evolve(&[0, 1, 2, 0], 2, 2, 1).last().is_err());
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is advanced until a result is asked for"]
pub struct Evolve<'a> {
    boards: &'a [u8],
    size: [usize; 2],
    generations: BigInt,
    rule: Rule,
    edges: Option<Edges>,
    engine: Option<Engine>,
    control: Control,
}

impl Evolve<'_> {
    /// Any rule. If it has a grid of the boards' size, such as `B3/S23:K64*,64`, that joins the edges.
    ///
    /// ```
    /// let wire = hashlife::evolve(&[2, 1, 3, 3], 4, 1, 1).rule("WireWorld".parse()?);
    /// assert_eq!(wire.edges(hashlife::Edges::Dead).last()?, [3, 2, 1, 3]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// What lies beyond the edges.
    ///
    /// ```
    /// let full = hashlife::evolve(&[1; 4], 2, 2, 1);
    /// assert_eq!(full.clone().edges(hashlife::Edges::Torus).last()?, [0; 4]);
    /// assert_eq!(full.edges(hashlife::Edges::Dead).last()?, [1; 4]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn edges(self, edges: Edges) -> Self {
        let edges = Some(edges);
        Self { edges, ..self }
    }

    /// Keeps to this engine's threads and memory limit. The boards and the result do not count.
    ///
    /// ```
    /// let engine = hashlife::Engine::builder().threads(1).build();
    /// assert_eq!(hashlife::evolve(&[1], 1, 1, 1).engine(&engine).last()?, [0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn engine(self, engine: &Engine) -> Self {
        let engine = Some(engine.clone());
        Self { engine, ..self }
    }

    /// The same work, watched by `control`.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// cancel.cancel();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// assert!(hashlife::evolve(&[1], 1, 1, 1).with_control(&control).last().is_err());
    /// ```
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
    }

    /// The boards at the last generation, laid out as they were given.
    ///
    /// ```
    /// assert_eq!(hashlife::evolve(&[1, 1, 1, 0], 2, 2, 10_u128.pow(30)).last()?, [0; 4]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn last(&self) -> Result<Vec<u8>> {
        let batch = self.batch()?;
        filled(Some(self.boards.len()), |out| batch.run(Output::Last(out)))
    }

    /// For each board, every generation from 0 to the last.
    ///
    /// ```
    /// assert_eq!(hashlife::evolve(&[1, 0], 1, 1, 2).all()?, [1, 0, 0, 0, 0, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn all(&self) -> Result<Vec<u8>> {
        let (batch, length) = (self.batch()?, self.for_each_generation(self.boards.len()));
        filled(length, |out| batch.run(Output::All(out)))
    }

    /// For each board, how many cells are not in state 0 in every generation from 0 to the last.
    ///
    /// ```
    /// assert_eq!(hashlife::evolve(&[1; 9], 3, 3, 2).population()?, [9, 0, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn population(&self) -> Result<Vec<u64>> {
        let batch = self.batch()?;
        let length = self.for_each_generation(batch.count());
        filled(length, |out| batch.run(Output::Population(out)))
    }

    /// As [`last`](Self::last), into memory that is there already.
    ///
    /// ```
    /// let mut out = [9; 9];
    /// hashlife::evolve(&[1; 9], 3, 3, 1).last_into(&mut out)?;
    /// assert_eq!(out, [0; 9]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn last_into(&self, out: &mut [u8]) -> Result<()> {
        let batch = self.batch()?;
        batch.run(Output::Last(fitting(out, Some(self.boards.len()))?))
    }

    /// As [`all`](Self::all), into memory that is there already.
    ///
    /// ```
    /// let mut out = [9; 3];
    /// hashlife::evolve(&[1], 1, 1, 2).all_into(&mut out)?;
    /// assert_eq!(out, [1, 0, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn all_into(&self, out: &mut [u8]) -> Result<()> {
        let (batch, length) = (self.batch()?, self.for_each_generation(self.boards.len()));
        batch.run(Output::All(fitting(out, length)?))
    }

    /// As [`population`](Self::population), into memory that is there already.
    ///
    /// ```
    /// let mut out = [0; 2];
    /// hashlife::evolve(&[1; 9], 3, 3, 1).population_into(&mut out)?;
    /// assert_eq!(out, [9, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn population_into(&self, out: &mut [u64]) -> Result<()> {
        let batch = self.batch()?;
        let length = self.for_each_generation(batch.count());
        batch.run(Output::Population(fitting(out, length)?))
    }

    fn for_each_generation(&self, items: usize) -> Option<usize> {
        ((&self.generations + 1_u32) * items).to_usize()
    }

    /// The work, once all but its output is known to be sound.
    fn batch(&self) -> Result<Batch<'_>> {
        let (generations, [width, height]) =
            (generation_count(self.generations.clone())?, self.size);
        let (area, length) = (width.saturating_mul(height), self.boards.len());
        if !length.is_multiple_of(area) {
            return Err(Error::invalid(format!(
                "{length} bytes are not a whole number of boards of {width}×{height} cells"
            )));
        }
        let is_beyond = |&state: &u8| u16::from(state) >= self.rule.states();
        if is_beyond(
            &self
                .boards
                .iter()
                .fold(0, |highest, &state| state.max(highest)),
        ) {
            let at = self.boards.iter().position(is_beyond).unwrap_or(0);
            let (board, row, column) = (at / area, at % area / width, at % width);
            let place = format_args!("board {board}, row {row}, column {column}");
            (self.rule.check_state(self.boards[at].into()))
                .map_err(|error| error.context(place))?;
        }
        Ok(Batch {
            boards: self.boards,
            size: self.size,
            generations,
            rule: edges::on_board(&self.rule, self.edges, self.size)?,
            engine: self.engine.clone().unwrap_or_default(),
            control: &self.control,
        })
    }
}

/// A result of this length, where `None` is too long to count.
fn filled<T: bytemuck::Zeroable>(
    length: Option<usize>,
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Vec<T>> {
    let out = length.and_then(|length| bytemuck::allocation::try_zeroed_vec(length).ok());
    let mut out = out.ok_or_else(|| Error::out_of_memory("the result is too large"))?;
    fill(&mut out).map(|()| out)
}

fn fitting<T>(out: &mut [T], length: Option<usize>) -> Result<&mut [T]> {
    match length {
        Some(length) if length == out.len() => Ok(out),
        _ => Err(Error::invalid(format!(
            "`out` has {} items, and the result has {}",
            out.len(),
            length.map_or("more than memory can".into(), |length| length.to_string())
        ))),
    }
}
