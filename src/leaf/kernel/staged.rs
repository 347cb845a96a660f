//! Rule tables, in a look-up or a few for each cell.
//!
//! A decision diagram takes a look-up for each cell of the neighbourhood. Here it is cut into a few
//! stages, each written out for all the states of its cells. Vectors work out where to look, and a
//! loop without branches looks.

use std::ops::Range;

use super::canvas::{ByteSet, CHUNK, Cone, Painter};
use crate::rule::{Diagram, Map, Place};

pub(super) const LEVEL: u32 = 4;
const SIDE: usize = 1 << LEVEL;

/// The most bytes for the tables of all stages. A pattern reads few of them.
const MAX_BYTES: usize = 2 << 20;

/// The most cells whose states are put together in one loop.
const MAX_GROUP: u32 = 5;

pub(super) struct Staged {
    /// The groups of each stage.
    stages: Vec<Vec<Group>>,
    /// The tables of all stages but the last, whose entries tell where the next table goes on.
    early: Vec<Vec<u32>>,
    last: Vec<u8>,
}

/// The states of a stage's cells are the digits of a number. A group is some that fit 16 bits.
struct Group {
    /// For each cell, its distance from the north-west neighbour, and its weight in the group.
    digits: Vec<(u8, u16)>,
    weight: u32,
    /// What is kept of the index so far: nothing, at the very first group.
    kept: u32,
}

pub(super) struct Scratch {
    /// Where each cell of the square looks in the next table, and a chunk to spare.
    indices: [u32; SIDE * SIDE + CHUNK],
    /// The rows in or beside which something changed last.
    due: Range<usize>,
}

impl Staged {
    /// `None` if the diagram is too large.
    pub fn new(diagram: &Diagram, states: u16, places: &[Place]) -> Option<Self> {
        let radix = usize::from(states);
        let levels = diagram.levels(radix, places.len(), MAX_BYTES / radix)?;
        let entries = |stage: &Range<usize>| {
            let each = radix.saturating_pow(stage.len() as u32);
            levels[stage.start].len().saturating_mul(each)
        };
        let bytes = |stages: &[Range<usize>]| {
            let size = |stage: &Range<usize>| if stage.end < places.len() { 4 } else { 1 };
            let sizes = stages.iter().map(|it| entries(it).saturating_mul(size(it)));
            sizes.fold(0, usize::saturating_add)
        };
        let plans = (0..1 << (places.len() - 1)).map(|cuts| cut(places.len(), cuts));
        let plan = (plans.filter(|stages| bytes(stages) <= MAX_BYTES))
            .min_by_key(|stages| (stages.len(), bytes(stages)))?;

        let early = plan.windows(2).map(|pair| {
            let (nodes, step) = (&levels[pair[1].start], radix.pow(pair[1].len() as u32));
            let starts: Map<_, _> = nodes.iter().zip((0..).step_by(step)).collect();
            let stage = (&levels[pair[0].start][..], pair[0].len());
            table(diagram, radix, stage, |node| starts[&node])
        });
        let last = plan.last().map(|it| (&levels[it.start][..], it.len()))?;
        let stages = plan.iter().map(|it| groups(radix, &places[it.clone()]));
        let mut stages = Vec::from_iter(stages);
        stages[0][0].kept = 0;
        Some(Self {
            stages,
            early: early.collect(),
            last: table(diagram, radix, last, |state| state as u8),
        })
    }
}

/// Cuts `0..count` after each number whose bit is set.
fn cut(count: usize, cuts: usize) -> Vec<Range<usize>> {
    let ends = (1..=count).filter(|end| *end == count || cuts >> (end - 1) & 1 == 1);
    let parts = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
    parts.collect()
}

fn groups(radix: usize, places: &[Place]) -> Vec<Group> {
    let length = (1_usize << 16).ilog(radix).min(MAX_GROUP);
    let digit = |(at, &(x, y)): (u32, &Place)| {
        let distance = (y + 1) as u8 * SIDE as u8 + (x + 1) as u8;
        (distance, radix.pow(at) as u16)
    };
    let group = |(at, places): (u32, &[Place])| Group {
        digits: (0..).zip(places.iter().rev()).map(digit).collect(),
        weight: radix.pow(at * length) as u32,
        kept: !0,
    };
    (0..)
        .zip(places.rchunks(length as usize))
        .map(group)
        .collect()
}

/// The `entry` for where each path of `depth` cells leads, from each of `nodes`.
fn table<T: Copy>(
    diagram: &Diagram,
    radix: usize,
    (nodes, depth): (&[u32], usize),
    entry: impl Fn(u32) -> T,
) -> Vec<T> {
    let mut table = Vec::with_capacity(nodes.len() * radix.pow(depth as u32));
    let mut written = Map::default();
    for &node in nodes {
        write_out(
            diagram,
            (node, depth),
            radix,
            &entry,
            &mut table,
            &mut written,
        );
    }
    table
}

/// Appends an entry for each path of `depth` cells from a node. `written` has where earlier ones are.
fn write_out<T: Copy>(
    diagram: &Diagram,
    (node, depth): (u32, usize),
    radix: usize,
    entry: &impl Fn(u32) -> T,
    table: &mut Vec<T>,
    written: &mut Map<(u32, usize), Range<usize>>,
) {
    let start = table.len();
    if depth == 0 {
        table.push(entry(node));
    } else if let Some(earlier) = written.get(&(node, depth)) {
        table.extend_from_within(earlier.clone());
    } else {
        for &next in diagram.entries(node, radix) {
            write_out(diagram, (next, depth - 1), radix, entry, table, written);
        }
        written.insert((node, depth), start..table.len());
    }
}

impl Group {
    /// Adds the group's part to `indices`, for the cells whose north-west neighbours start `near`.
    #[inline(always)]
    fn add_to(&self, indices: &mut [u32], near: &[u8]) {
        match self.digits[..] {
            [a] => self.add_digits([a], indices, near),
            [a, b] => self.add_digits([a, b], indices, near),
            [a, b, c] => self.add_digits([a, b, c], indices, near),
            [a, b, c, d] => self.add_digits([a, b, c, d], indices, near),
            [a, b, c, d, e] => self.add_digits([a, b, c, d, e], indices, near),
            _ => unreachable!("a group has at most {MAX_GROUP} cells"),
        }
    }

    #[inline(always)]
    fn add_digits<const N: usize>(&self, digits: [(u8, u16); N], indices: &mut [u32], near: &[u8]) {
        let (kept, weight) = (self.kept, self.weight);
        for (number, indices) in indices.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
            // With a byte for each distance, no index needs a check.
            let near = &near[number * CHUNK..][..256 + CHUNK];
            for at in 0..CHUNK {
                let mut sum = u16::from(near[usize::from(digits[0].0) + at]);
                for &(distance, weight) in &digits[1..] {
                    let state = u16::from(near[usize::from(distance) + at]);
                    sum = sum.wrapping_add(state.wrapping_mul(weight));
                }
                let term = u32::from(sum).wrapping_mul(weight);
                indices[at] = (indices[at] & kept).wrapping_add(term);
            }
        }
    }
}

/// Calls `look` for the columns of `rows` that are within `margin`, and for as few more as keep the
/// loops fixed.
#[inline(always)]
fn each_cell(rows: usize, margin: usize, mut look: impl FnMut(usize, usize)) {
    if margin < 3 {
        for y in 0..rows {
            for x in 1..SIDE - 1 {
                look(x, y);
            }
        }
    } else {
        for y in 0..rows {
            for x in 3..SIDE - 3 {
                look(x, y);
            }
        }
    }
}

impl Painter for Staged {
    type Scratch = Scratch;

    fn scratch(&self) -> Scratch {
        Scratch {
            indices: [0; _],
            due: 0..0,
        }
    }

    #[inline(always)]
    fn generation<I: ByteSet>(
        &self,
        scratch: &mut Scratch,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    ) {
        let square = cone.corner..cone.corner + SIDE * SIDE;
        new[square.clone()].copy_from_slice(&old[square]);
        let due = std::mem::take(&mut scratch.due);
        let due = if cone.generation == 0 { 0..SIDE } else { due };
        let (top, bottom) = (cone.rows.start.max(due.start), cone.rows.end.min(due.end));
        let Some(rows @ 1..) = bottom.checked_sub(top) else {
            return;
        };
        let start = cone.corner + top * SIDE;
        let indices = &mut scratch.indices[..(rows * SIDE).next_multiple_of(CHUNK)];
        for (stage, groups) in self.stages.iter().enumerate() {
            for group in groups {
                group.add_to(indices, &old[start - SIDE - 1..]);
            }
            if let Some(table) = self.early.get(stage).map(Vec::as_slice) {
                let indices = &mut indices.as_chunks_mut::<SIDE>().0[..rows];
                each_cell(
                    rows,
                    cone.margin,
                    #[inline(always)]
                    |x, y| indices[y][x] = table[indices[y][x] as usize],
                );
            }
        }
        let (indices, table) = (&indices.as_chunks::<SIDE>().0[..rows], &self.last[..]);
        let old = &old[start..].as_chunks::<SIDE>().0[..rows];
        let new = &mut new[start..].as_chunks_mut::<SIDE>().0[..rows];
        each_cell(
            rows,
            cone.margin,
            #[inline(always)]
            |x, y| new[y][x] = table[indices[y][x] as usize],
        );
        let mut changed =
            (0..rows).filter(|&y| u128::from_ne_bytes(new[y]) != u128::from_ne_bytes(old[y]));
        if cone.margin < SIDE / 4
            && let Some(first) = changed.next()
        {
            scratch.due = top + first - 1..top + changed.next_back().unwrap_or(first) + 2;
        }
    }
}
