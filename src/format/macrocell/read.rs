//! Reading macrocell files.

use super::BLOCK_LEVEL;
use super::promise::Promise;
use crate::format::read::facts::Facts;
use crate::format::read::lines::{Line, Lines};
use crate::format::read::recognise::second_pattern;
use crate::format::read::states::States;
use crate::format::read::text::{after, directive, leading_blank, quote, unexpected};
use crate::format::section;
use crate::leaf::{Block, Layout, Leaf, MAX_BLOCKS};
use crate::store::{Allowance, Id, Store};
use crate::tree::{MAX_LEVEL, Tree};
use crate::{Error, Result};

pub(in crate::format) fn read(
    lines: &mut Lines<'_>,
    store: &mut Store,
    facts: &mut Facts<'_>,
) -> Result<Tree> {
    let mut nodes = Nodes::new(store);
    let mut states = None;
    let (mut promise, mut last_line) = (Promise::default(), 0);
    while let Some(line) = lines.next()? {
        let text = line.text();
        last_line = line.number;
        if matches!(text, [] | [b'#' | b'[', ..]) {
            promise.read(text);
            read_header(line, nodes.list.len() > 1, facts)?;
        } else if !facts.take_title(line) {
            let states = match &states {
                Some(states) => states,
                None => {
                    let states = states.insert(facts.rule()?.1);
                    nodes.use_layout(states.layout());
                    states
                }
            };
            nodes.add_line(text, states)?;
        }
    }
    let root = nodes.list[nodes.list.len() - 1].level();
    // The first node is a picture only in a file of two states, whatever rule it is read under.
    let layout = match nodes.list.get(1) {
        Some(first) if first.level() == BLOCK_LEVEL => Layout::Bits,
        _ => Layout::Bytes,
    };
    (promise.check(root, layout, nodes.unused)).map_err(|error| error.at_line(last_line))?;
    if promise.is_timeline() {
        facts.warn("the file holds a timeline; only its last node is read");
    }
    nodes.finish()
}

fn read_header(line: Line<'_>, after_nodes: bool, facts: &mut Facts<'_>) -> Result<()> {
    let text = line.text();
    match directive(text) {
        Some((tag, rest)) => match &tag[..] {
            b"R" => facts.set_rule(rest, line.number),
            b"G" => facts.set_generation(rest)?,
            b"FRAME" | b"FRAMES" => {}
            section::TAG if facts.has_section || section::starts(rest) => facts.has_section = true,
            b"C" if facts.take_run_line(rest) => {}
            _ => facts.hash_comment(text),
        },
        None if after_nodes && after(text, "[M").is_some() => {
            return Err(second_pattern());
        }
        None => {}
    }
    Ok(())
}

/// An 8×8 leaf such as `.*$..*$***$`.
#[inline]
fn block(text: &[u8]) -> Result<Block> {
    let (mut bits, mut x, mut y) = (0, 0_u32, 0_u32);
    // Noted and checked afterwards, which leaves the loop without a branch that depends on a cell.
    let (mut outside, mut foreign) = (false, false);
    for &byte in text {
        let (alive, ends_row) = (byte == b'*', byte == b'$');
        foreign |= !(alive | ends_row | (byte == b'.'));
        outside |= alive & ((x | y) >= 8);
        bits |= u64::from(alive).wrapping_shl(8 * y + x);
        x = (x + 1) * u32::from(!ends_row);
        y += u32::from(ends_row);
    }
    if foreign {
        let at = text
            .iter()
            .position(|byte| !b".*$".contains(byte))
            .unwrap_or(0);
        return Err(unexpected(&text[at..], "a macrocell leaf"));
    }
    if outside {
        return Err(Error::invalid(
            "a macrocell leaf has a live cell outside its 8x8 square",
        ));
    }
    Ok(bits)
}

/// The level and the four children on a node's line.
#[inline]
fn numbers(text: &[u8]) -> Result<[u32; 5]> {
    let malformed = || {
        Error::invalid(format!(
            "expected a macrocell node (a level and four children), found {}",
            quote(text)
        ))
    };
    let mut numbers = [0; 5];
    let mut rest = text;
    for number in &mut numbers {
        while !matches!(rest, [b'0'..=b'9', ..]) {
            match leading_blank(rest) {
                0 => return Err(malformed()),
                length => rest = &rest[length..],
            }
        }
        let mut value = 0;
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            value = value * 10 + u64::from(digit - b'0');
            if value > u64::from(u32::MAX) {
                return Err(Error::limit(format!(
                    "a number in the macrocell node {} is too large",
                    quote(text)
                )));
            }
            rest = tail;
        }
        *number = value as u32;
        rest = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    if rest.is_empty() {
        Ok(numbers)
    } else {
        Err(malformed())
    }
}

/// What a line of the file became, in eight bytes.
#[derive(Clone, Copy)]
struct Node {
    /// With two states: up to level 2 the top half of a block, and from there to a leaf its place
    /// among the squares of its level. With more: at level 1 a byte for each cell, and at level 2
    /// its place among the quarters. Then the bits of an `Id`. Zero is empty at every level.
    value: u32,
    level: u16,
    is_used: bool,
}

impl Node {
    fn level(&self) -> u32 {
        self.level.into()
    }
}

struct Nodes<'a> {
    store: &'a mut Store,
    allowance: Allowance,
    /// By number in the file; 0 is the empty node.
    list: Vec<Node>,
    layout: Layout,
    /// For each level from a block's to below a leaf's, the blocks of its squares.
    blocks: Vec<Vec<Block>>,
    /// The rows of the 4×4 squares with more than two states.
    quarters: Vec<[[u8; 4]; 4]>,
    /// How many nodes have no parent so far.
    unused: u32,
}

impl<'a> Nodes<'a> {
    fn new(store: &'a mut Store) -> Self {
        Self {
            allowance: store.allowance(),
            store,
            list: vec![Node {
                value: 0,
                level: 0,
                is_used: true,
            }],
            layout: Layout::Bits,
            blocks: Vec::new(),
            quarters: vec![Default::default()],
            unused: 0,
        }
    }

    /// Comes before the first node.
    fn use_layout(&mut self, layout: Layout) {
        let empty = |level| vec![0; block_count(level)];
        (self.layout, self.blocks) = (layout, (BLOCK_LEVEL..layout.level()).map(empty).collect());
    }

    #[inline]
    fn push(&mut self, level: u32, value: u32) -> Result<()> {
        if self.list.len() == u32::MAX as usize {
            return Err(Error::limit(format!(
                "too many macrocell nodes: the limit is {}",
                u32::MAX - 1
            )));
        }
        self.unused += 1;
        self.allowance.push(
            &mut self.list,
            Node {
                value,
                level: level as u16,
                is_used: false,
            },
        )
    }

    #[inline]
    fn add_line(&mut self, text: &[u8], states: &States) -> Result<()> {
        match text[0] {
            b'.' | b'*' | b'$' => self.add_blocks(BLOCK_LEVEL, &[block(text)?]),
            _ => self.add(numbers(text)?, states),
        }
    }

    /// Adds a square that is no larger than a leaf.
    #[inline]
    fn add_blocks(&mut self, level: u32, blocks: &[Block]) -> Result<()> {
        let Some(known) = self.blocks.get_mut((level - BLOCK_LEVEL) as usize) else {
            let id = self.store.make_leaf(&self.layout.join_blocks(blocks))?;
            return self.push(level, id.0);
        };
        let place = known.len() / blocks.len();
        (blocks.iter()).try_for_each(|&block| self.allowance.push(known, block))?;
        self.push(level, place as u32)
    }

    /// The blocks of a square that is smaller than a leaf.
    #[inline]
    fn blocks(&self, level: u32, value: u32) -> &[Block] {
        let count = block_count(level);
        &self.blocks[(level - BLOCK_LEVEL) as usize][value as usize * count..][..count]
    }

    #[inline]
    fn add(&mut self, [level, mut children @ ..]: [u32; 5], states: &States) -> Result<()> {
        match level {
            0 => return Err(Error::invalid("a macrocell node has level 0")),
            1 => {
                for child in &mut children {
                    *child = states.get((*child).into())?.into();
                }
            }
            2..=MAX_LEVEL => {
                for child in &mut children {
                    *child = self.child(*child, level)?;
                }
            }
            _ => {
                return Err(Error::limit(format!(
                    "level {level} is too deep: the limit is {MAX_LEVEL}"
                )));
            }
        }
        match level {
            ..=BLOCK_LEVEL if self.layout == Layout::Bytes => self.add_states(level, children),
            1 | 2 => self.push(level, join_small(children, level) as u32),
            BLOCK_LEVEL => self.add_blocks(level, &[join_small(children, level)]),
            _ if level <= self.layout.level() => {
                let (mut blocks, count) = ([0; MAX_BLOCKS], block_count(level - 1));
                for (quarter, child) in children.into_iter().enumerate() {
                    let source = self.blocks(level - 1, child);
                    (0..count).for_each(|place| blocks[quarter * count + place] = source[place]);
                }
                self.add_blocks(level, &blocks[..block_count(level)])
            }
            _ => {
                let id = self.store.join(children.map(Id))?;
                self.push(level, id.0)
            }
        }
    }

    /// Adds a square of more than two states that is no larger than a leaf.
    fn add_states(&mut self, level: u32, children: [u32; 4]) -> Result<()> {
        let value = match level {
            1 => u32::from_le_bytes(children.map(|state| state as u8)),
            2 => {
                let [nw, ne, sw, se] = children.map(u32::to_le_bytes);
                let row = |west: [u8; 4], east: [u8; 4], at: usize| {
                    [west[at], west[at + 1], east[at], east[at + 1]]
                };
                let rows = [
                    row(nw, ne, 0),
                    row(nw, ne, 2),
                    row(sw, se, 0),
                    row(sw, se, 2),
                ];
                self.allowance.push(&mut self.quarters, rows)?;
                self.quarters.len() as u32 - 1
            }
            _ => self.store.make_leaf(&self.leaf_of(children))?.0,
        };
        self.push(level, value)
    }

    fn leaf_of(&self, quarters: [u32; 4]) -> Leaf {
        let half = |at: usize| self.quarters[quarters[at / 8 * 2 + at % 2] as usize][at / 2 % 4];
        let halves: [_; 16] = std::array::from_fn(half);
        self.layout.pack(halves.as_flattened(), 8)
    }

    /// The value of the node with this number, as a child of a node at `level`.
    #[inline]
    fn child(&mut self, number: u32, level: u32) -> Result<u32> {
        let Some(child) = self.list.get_mut(number as usize) else {
            return Err(Error::invalid(format!(
                "refers to node {number}, which is not yet defined"
            )));
        };
        if (child.level() != level - 1) & (number != 0) {
            return Err(Error::invalid(format!(
                "this node is level {level}, but its child, node {number}, is level {} and not {}",
                child.level,
                level - 1
            )));
        }
        self.unused -= u32::from(!std::mem::replace(&mut child.is_used, true));
        Ok(child.value)
    }

    /// The last node as a tree. A root smaller than a leaf goes in the middle of one.
    fn finish(mut self) -> Result<Tree> {
        let (root, layout) = (self.list[self.list.len() - 1], self.layout);
        let corner = match root.level() {
            level if level >= layout.level() => {
                return Tree::new(self.store, layout, Id(root.value), level);
            }
            level @ (1 | 2) if layout == Layout::Bytes => {
                if level == 1 {
                    self.add_states(2, [root.value, 0, 0, 0])?;
                }
                self.leaf_of([self.list[self.list.len() - 1].value, 0, 0, 0])
            }
            level @ BLOCK_LEVEL.. => layout.join_blocks(self.blocks(level, root.value)),
            _ => layout.join_blocks(&[root.value.into()]),
        };
        let start = layout.side() / 2 + (1 << root.level) / 2;
        let empty = &Leaf::EMPTY;
        let leaf = layout.window([empty, empty, empty, &corner], start, start);
        let id = self.store.make_leaf(&leaf)?;
        Tree::new(self.store, layout, id, layout.level())
    }
}

#[inline(always)]
fn block_count(level: u32) -> usize {
    1 << (2 * (level - BLOCK_LEVEL))
}

/// Joins four squares of at most 4×4 cells into one at `level`.
fn join_small(children: [u32; 4], level: u32) -> Block {
    let [nw, ne, sw, se] = children.map(u64::from);
    let half = 1 << (level - 1);
    nw | (ne << half) | ((sw | (se << half)) << (8 * half))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Engine;

    #[test]
    fn a_root_of_any_level_has_the_same_cells_in_every_layout() {
        let lines = [
            "1 1 0 1 1",
            "2 1 0 0 1",
            "3 0 2 2 2",
            ".*$..*$$$$$$*......*$",
            "4 3 4 0 3",
            "5 5 0 5 5",
            "6 0 6 6 0",
            "7 7 7 0 7",
        ];
        for (count, population) in (1..).zip([3, 6, 18, 4, 40, 120, 240, 720]) {
            let [bits, bytes] = [Layout::Bits, Layout::Bytes].map(|layout| {
                let built = Engine::new().build(|store| {
                    let mut nodes = Nodes::new(store);
                    nodes.use_layout(layout);
                    for line in &lines[..count] {
                        nodes.add_line(line.as_bytes(), &States::Two)?;
                    }
                    Ok((nodes.finish()?, ()))
                });
                built.unwrap().0.to_set::<i64>().unwrap()
            });
            assert!(bits == bytes && bits.len() == population, "{count} lines");
        }
    }
}
