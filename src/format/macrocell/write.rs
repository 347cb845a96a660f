//! Writing macrocell files.
//!
//! Nodes are numbered in depth-first order, so the text depends on the cells alone.

use super::BLOCK_LEVEL;
use super::promise::first_line;
use crate::format::section;
use crate::format::write::output::Output;
use crate::leaf::{Block, Layout, MAX_SIDE, quarter_start};
use crate::store::{Allowance, Id, Map, Quad, Store};
use crate::tree::Tree;
use crate::{Error, Pattern, Result};

/// For each row of an 8×8 leaf, its text with the closing `$`, and the length of that.
static ROWS: [([u8; 9], u8); 256] = {
    let mut rows = [([b'$'; 9], 1); 256];
    let mut bits = 0;
    while bits < 256 {
        let mut x = 0;
        while bits >> x != 0 {
            rows[bits].0[x] = if (bits >> x) & 1 == 1 { b'*' } else { b'.' };
            rows[bits].1 += 1;
            x += 1;
        }
        bits += 1;
    }
    rows
};

pub(in crate::format) fn write(
    pattern: &Pattern,
    store: &Store,
    tree: Tree,
    out: &mut Output<'_>,
) -> Result<()> {
    out.line(first_line(store, tree))?;
    out.line(format_args!("#R {}", pattern.rule()))?;
    if pattern.generation().bits() > 0 {
        out.line(format_args!("#G {}", pattern.generation()))?;
    }
    out.hash_notes(pattern.notes())?;
    section::write(pattern.rule(), section::PREFIX, out)?;
    let mut writer = Writer {
        store,
        out,
        allowance: store.allowance(),
        layout: tree.layout,
        has_states: pattern.rule().states() > 2 || pattern.rule().is_table(),
        count: 0,
        small_nodes: Map::default(),
        squares_8: Map::default(),
        squares_16: Map::default(),
        nodes: Map::default(),
    };
    if tree.id == Id::EMPTY {
        Ok(())
    } else {
        writer.tree(tree)
    }
}

/// A node whose line waits for the numbers of its children.
struct Visit {
    id: Id,
    children: Quad,
    numbers: [u32; 4],
    done: usize,
}

impl Visit {
    fn new(store: &Store, id: Id) -> Self {
        Self {
            id,
            children: store.fetch_children(id),
            numbers: [0; 4],
            done: 0,
        }
    }

    fn record(&mut self, number: u32) {
        self.numbers[self.done] = number;
        self.done += 1;
    }
}

/// The squares written so far, each with its number in the file.
struct Writer<'a, 'b> {
    store: &'a Store,
    out: &'a mut Output<'b>,
    allowance: Allowance,
    layout: Layout,
    /// Whether the nodes go down to single cells. Golly wants that of a table with two states too.
    has_states: bool,
    count: u32,
    /// Those within a leaf, by level and children.
    small_nodes: Map<(u32, [u32; 4]), u32>,
    squares_8: Map<Block, u32>,
    /// Keyed by the cells and not by the children's numbers, so a repeat takes one look-up, not five.
    squares_16: Map<[Block; 4], u32>,
    nodes: Map<Id, u32>,
}

impl Writer<'_, '_> {
    /// Writes a non-empty tree. It may be too deep for recursion.
    fn tree(&mut self, tree: Tree) -> Result<()> {
        let mut path = vec![Visit::new(self.store, tree.id)];
        loop {
            let level = tree.level + 1 - path.len() as u32;
            let Some(visit) = path.last_mut() else {
                return Ok(());
            };
            if let Some(&child) = visit.children.get(visit.done) {
                match self.known(child) {
                    Some(number) => visit.record(number),
                    None if !child.is_node() => visit.record(self.leaf(child)?),
                    None => path.push(Visit::new(self.store, child)),
                }
            } else {
                let number = self.node(visit.id, level, visit.numbers)?;
                path.pop();
                if let Some(parent) = path.last_mut() {
                    parent.record(number);
                }
            }
        }
    }

    #[inline]
    fn known(&self, id: Id) -> Option<u32> {
        if id == Id::EMPTY {
            Some(0)
        } else {
            self.nodes.get(&id).copied()
        }
    }

    fn node(&mut self, id: Id, level: u32, children: [u32; 4]) -> Result<u32> {
        let number = self.line(level, children)?;
        self.allowance.insert(&mut self.nodes, id, number)?;
        Ok(number)
    }

    fn leaf(&mut self, id: Id) -> Result<u32> {
        let (layout, leaf) = (self.layout, self.store.leaf(id));
        let number = if self.has_states {
            let mut cells = [0; MAX_SIDE * MAX_SIDE];
            layout.unpack(leaf, &mut cells, MAX_SIDE);
            self.states(layout.level(), &cells)?
        } else {
            self.square(layout.level(), &layout.blocks(leaf)[..layout.block_count()])?
        };
        self.allowance.insert(&mut self.nodes, id, number)?;
        Ok(number)
    }

    /// Writes the square of `level` at the corner of `cells`, down to its states.
    fn states(&mut self, level: u32, cells: &[u8]) -> Result<u32> {
        let mut children = [0; 4];
        for (quarter, child) in children.iter_mut().enumerate() {
            let cells = &cells[quarter_start(level, quarter)..];
            *child = match level {
                1 => cells[0].into(),
                _ => self.states(level - 1, cells)?,
            };
        }
        if children == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.small_nodes.get(&(level, children)) {
            return Ok(number);
        }
        let number = self.line(level, children)?;
        self.allowance
            .insert(&mut self.small_nodes, (level, children), number)?;
        Ok(number)
    }

    /// Writes a leaf, or a part of one.
    fn square(&mut self, level: u32, blocks: &[Block]) -> Result<u32> {
        match *blocks {
            [block] => self.square_8(block),
            [nw, ne, sw, se] => self.square_16([nw, ne, sw, se]),
            _ => {
                let mut numbers = [0; 4];
                for (number, quarter) in numbers.iter_mut().zip(blocks.chunks(blocks.len() / 4)) {
                    *number = self.square(level - 1, quarter)?;
                }
                self.line(level, numbers)
            }
        }
    }

    fn square_16(&mut self, quarters: [Block; 4]) -> Result<u32> {
        if quarters == [0; 4] {
            return Ok(0);
        }
        if let Some(&number) = self.squares_16.get(&quarters) {
            return Ok(number);
        }
        let mut numbers = [0; 4];
        for (number, quarter) in numbers.iter_mut().zip(quarters) {
            *number = self.square_8(quarter)?;
        }
        let number = self.line(BLOCK_LEVEL + 1, numbers)?;
        self.allowance
            .insert(&mut self.squares_16, quarters, number)?;
        Ok(number)
    }

    fn square_8(&mut self, square: Block) -> Result<u32> {
        if square == 0 {
            return Ok(0);
        }
        if let Some(&number) = self.squares_8.get(&square) {
            return Ok(number);
        }
        let mut rows = square;
        while rows != 0 {
            let (text, length) = &ROWS[rows as usize & 0xff];
            self.out.prefix(text, (*length).into());
            rows >>= 8;
        }
        let number = self.end_line()?;
        self.allowance.insert(&mut self.squares_8, square, number)?;
        Ok(number)
    }

    fn line(&mut self, level: u32, children: [u32; 4]) -> Result<u32> {
        self.out.number(level.into());
        for child in children {
            self.out.byte(b' ');
            self.out.number(child.into());
        }
        self.end_line()
    }

    fn end_line(&mut self) -> Result<u32> {
        self.out.end_line()?;
        self.count += 1;
        if self.count == u32::MAX {
            return Err(Error::limit(format!(
                "too many macrocell nodes: the limit is {}",
                u32::MAX - 1
            )));
        }
        Ok(self.count)
    }
}
