//! Writing cells as runs, for RLE and MCell.

use num_bigint::BigInt;

use super::output::Output;
use crate::Result;
use crate::format::read::pen::MAX_RUN;
use crate::store::Store;
use crate::tree::{Int, Tree};

const LINE_WIDTH: usize = 70;

pub(crate) struct Alphabet {
    /// What each line starts with.
    margin: &'static [u8],
    /// States 0 and 1. The next 23 follow in the alphabet.
    first: [u8; 2],
    /// What goes before the letters of states 25 to 48. Each later 24 have the next prefix.
    prefix: u8,
}

pub(crate) const TWO_STATES: Alphabet = Alphabet {
    first: *b"bo",
    ..LETTERS
};

pub(crate) const LETTERS: Alphabet = Alphabet {
    margin: b"",
    first: *b".A",
    prefix: b'p',
};

pub(crate) const MCELL: Alphabet = Alphabet {
    margin: b"#L ",
    prefix: b'a',
    ..LETTERS
};

/// Wraps lines between runs. The last is left open.
pub(crate) struct Runs<'a, 'b> {
    out: &'a mut Output<'b>,
    alphabet: &'a Alphabet,
    column: usize,
}

impl<'a, 'b> Runs<'a, 'b> {
    pub fn new(out: &'a mut Output<'b>, alphabet: &'a Alphabet) -> Self {
        Self {
            out,
            alphabet,
            column: 0,
        }
    }

    /// Writes all the cells, from the `corner` of their bounding box.
    pub fn cells(&mut self, store: &Store, tree: Tree, corner: (&BigInt, &BigInt)) -> Result<()> {
        let &Alphabet {
            first: [dead, one],
            prefix,
            ..
        } = self.alphabet;
        let (mut next_x, mut row) = (Int::ZERO, Int::ZERO);
        tree.for_each_run(store, corner, |run| {
            if *run.y != row {
                self.push(&(run.y - &row), b"$")?;
                (next_x, row) = (Int::ZERO, run.y.clone());
            }
            if *run.x != next_x {
                self.push(&(run.x - &next_x), &[dead])?;
            }
            next_x = run.x + run.length;
            let (group, letter) = ((run.state - 1) / 24, one + (run.state - 1) % 24);
            let mut length = run.length;
            while length > 0 {
                let count = &Int::Small(length.min(MAX_RUN));
                match group {
                    0 => self.push(count, &[letter])?,
                    _ => self.push(count, &[prefix + group - 1, letter])?,
                }
                length -= MAX_RUN;
            }
            Ok(())
        })
    }

    #[inline]
    pub fn push<const N: usize>(&mut self, count: &Int, tag: &[u8; N]) -> Result<()> {
        let digits = match count {
            Int::Small(1) => 0,
            Int::Small(count) => count.ilog10() as usize + 1,
            Int::Big(count) => count.to_string().len(),
        };
        if self.column > 0 && self.column + digits + N > LINE_WIDTH {
            self.out.end_line()?;
            self.column = 0;
        }
        if self.column == 0 {
            (self.alphabet.margin.iter()).for_each(|&byte| self.out.byte(byte));
        }
        self.column += digits + N;
        if digits > 0 {
            self.out.integer(count);
        }
        self.out.prefix(tag, N);
        Ok(())
    }
}
