//! How often each cell is alive.
//!
//! The counts are kept in binary, with a bitmap for each digit, so that adding a generation takes a few
//! operations for each row of cells. At the end each digit becomes a tree.

use std::array;
use std::collections::BTreeSet;

use num_bigint::BigInt;

use super::budget::WorkAccount;
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::leaf::Layout;
use crate::leaf::strips::CHUNK;
use crate::pattern::Pattern;
use crate::store::{Allowance, Map};
use crate::tree::{Builder, Rect};

/// In how many generations of a run each cell was alive. See [`Pattern::heat`].
///
/// ```
/// let heat = hashlife::Pattern::named("blinker")?.heat(10)?;
/// assert_eq!(heat.to_dense(&heat.bounding_box().unwrap())?, [0, 5, 0, 5, 10, 5, 0, 5, 0]);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Heat {
    generations: u32,
    /// The cells whose count has each binary digit, the lowest first.
    pub(crate) digits: Vec<Pattern>,
    /// Those whose count is not 0.
    pub(crate) trail: Pattern,
}

impl Pattern {
    /// Counts how often each cell is alive in so many generations, of which this one is the first.
    ///
    /// A cell is alive as [`population`](Self::population) has it, but for the marks of History and its
    /// kin. Every generation is looked at, so the time rises with their number.
    ///
    /// ```
    /// let heat = hashlife::Pattern::named("block")?.heat(1000)?;
    /// assert_eq!((heat.count(0, 0), heat.count(5, 5)), (1000, 0));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails unless `generations` is from 1 to 2<sup>32</sup> − 1, if the cells are over 2<sup>58</sup>
    /// apart, and as [`advance`](Self::advance) does.
    pub fn heat(&self, generations: impl Integer) -> Result<Heat> {
        let generations = u32::try_from(generations.into_big())
            .ok()
            .filter(|&count| count > 0);
        let generations = generations
            .ok_or_else(|| Error::invalid("heat is counted over 1 to 2^32 - 1 generations"))?;
        let living = self.without_marks()?;
        let [dx, dy] = living.way_from_origin()?;
        self.control().reporter().part(0.0..1.0, |reporter| {
            let account = &mut WorkAccount::without_limits(reporter);
            let mut run = living.translate(-&dx, -&dy)?.simulation();
            let mut counters = Counters {
                digits: generations.ilog2() as usize + 1,
                blocks: Map::default(),
                memory: self.read(|store, _| store.allowance()),
            };
            for generation in 0..generations {
                account.fraction = f64::from(generation) / f64::from(generations);
                if generation > 0 {
                    account.step(&mut run)?;
                }
                run.visit_rows(&mut |corner, rows| {
                    account.tick(rows.len())?;
                    counters.add(corner, rows)
                })?;
            }
            drop(run);
            let empty = self.engine().pattern::<i64>([])?;
            let (mut digits, mut trail) = (counters.into_digits(&empty, account)?, empty);
            for digit in &mut digits {
                *digit = digit.translate(&dx, &dy)?;
                trail = (trail | &*digit)?;
            }
            Ok(Heat {
                generations,
                digits,
                trail,
            })
        })
    }

    /// A move that leads from near the origin to the cells, and changes nothing in how they run.
    fn way_from_origin(&self) -> Result<[BigInt; 2]> {
        let bounds = self.bounding_box().unwrap_or(Rect::new(0, 0, 0, 0));
        if bounds.width().max(bounds.height()).bits() > 58 {
            return Err(Error::limit(
                "heat is counted for cells that are within 2^58 of each other",
            ));
        }
        let sides = self.rule().grid().map_or([None; 2], |grid| grid.sides());
        Ok([0, 1].map(|axis| match (sides[axis], bounds.span(axis).0) {
            (None, start) if start.bits() > 32 => start >> 6_u32 << 6_u32,
            _ => BigInt::ZERO,
        }))
    }
}

impl Heat {
    /// How many generations were counted, which is the highest count that there can be.
    ///
    /// ```
    /// assert_eq!(hashlife::Pattern::named("glider")?.heat(40)?.generations(), 40);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn generations(&self) -> u32 {
        self.generations
    }

    /// The box around all the cells that were ever alive, or `None` if none was.
    ///
    /// ```
    /// let heat = hashlife::Pattern::named("glider")?.heat(41)?;
    /// assert_eq!(heat.bounding_box(), Some(hashlife::Rect::new(0, 0, 13, 13)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn bounding_box(&self) -> Option<Rect> {
        self.trail.bounding_box()
    }

    /// In how many of the generations the cell at (`x`, `y`) was alive.
    ///
    /// ```
    /// assert_eq!("3o!".parse::<hashlife::Pattern>()?.heat(5)?.count(0, 0), 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn count(&self, x: impl Integer, y: impl Integer) -> u32 {
        let (x, y, digits) = (x.into_big(), y.into_big(), self.digits.iter().rev());
        digits.fold(0, |count, digit| {
            2 * count + u32::from(digit.contains(&x, &y))
        })
    }

    /// The counts of a window, row by row.
    ///
    /// ```
    /// let heat = "3o!".parse::<hashlife::Pattern>()?.heat(5)?;
    /// assert_eq!(heat.to_dense(&hashlife::Rect::new(0, 0, 4, 1))?, [3, 5, 3, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if five bytes for each cell do not fit in the engine's memory limit.
    pub fn to_dense(&self, window: &Rect) -> Result<Vec<u32>> {
        let (mut counts, mut memory) = (Vec::new(), self.trail.read(|store, _| store.allowance()));
        for digit in self.digits.iter().rev() {
            let cells = digit.to_dense(window)?;
            if counts.is_empty() {
                let bytes = cells.len().saturating_mul(size_of::<u32>());
                self.trail.engine().with_room(|| memory.take(bytes))?;
                counts = bytemuck::allocation::try_zeroed_vec(cells.len())
                    .map_err(|()| Error::out_of_memory("the window has too many cells"))?;
            }
            (counts.iter_mut().zip(cells))
                .for_each(|(count, cell)| *count = 2 * *count + u32::from(cell));
        }
        Ok(counts)
    }
}

type Rows = [u64; CHUNK];

struct Counters {
    digits: usize,
    /// By the corner and the height of a block of cells: each digit of its first rows, and so on
    /// down. Blocks of one height do not overlap, but tiles and trees have different ones.
    blocks: Map<([i64; 2], usize), Box<[Rows]>>,
    memory: Allowance,
}

impl Counters {
    fn add(&mut self, corner: [i64; 2], rows: &[u64]) -> Result<()> {
        let (key, chunks) = ((corner, rows.len()), rows.as_chunks::<CHUNK>().0);
        if !self.blocks.contains_key(&key) {
            self.memory.take(self.digits * size_of_val(rows))?;
            let block = vec![[0; CHUNK]; self.digits * chunks.len()].into();
            self.memory.insert(&mut self.blocks, key, block)?;
        }
        let block = self.blocks.get_mut(&key).expect("it has been made");
        for (digits, &cells) in block.chunks_exact_mut(self.digits).zip(chunks) {
            let mut carry = cells;
            for digit in digits {
                if carry.iter().fold(0, |all, row| all | row) == 0 {
                    break;
                }
                let old = *digit;
                *digit = array::from_fn(|y| old[y] ^ carry[y]);
                carry = array::from_fn(|y| old[y] & carry[y]);
            }
        }
        Ok(())
    }

    /// The sum of all blocks, with the engine of an `empty` pattern.
    fn into_digits(self, empty: &Pattern, account: &mut WorkAccount) -> Result<Vec<Pattern>> {
        let mut sum = vec![empty.clone(); self.digits];
        for height in BTreeSet::from_iter(self.blocks.keys().map(|key| key.1)) {
            for place in 0..self.digits {
                let mut builder = empty.read(|store, _| Builder::new(store, Layout::Bits));
                for (&([x, top], _), block) in self.blocks.iter().filter(|(key, _)| key.1 == height)
                {
                    let rows = block[place..].iter().step_by(self.digits).flatten();
                    (top..)
                        .zip(rows)
                        .try_for_each(|(y, &row)| builder.add_row(x, y, row))?;
                    account.tick(height)?;
                }
                let mut carry = empty.derive(|store, _| builder.finish(store))?;
                for digit in &mut sum[place..] {
                    (*digit, carry) = ((&*digit ^ &carry)?, (&*digit & &carry)?);
                }
            }
        }
        Ok(sum)
    }
}
