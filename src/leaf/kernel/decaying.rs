//! Generations and History: a two-state rule, and then a function of its verdict and the old state.

use super::canvas::{ByteSet, CHUNK, Chunk, Cone, Painter, chunk, chunk_mut};
use crate::rule::{BOUNDARY, TruthTable, decay, history};

/// What a family adds to its two-state rule.
pub(super) trait Decay: Send + Sync + 'static {
    fn is_alive(state: u8) -> bool;

    /// Writes what the middle of a `block` of nine becomes. `lives` is the verdict, 0 for no.
    fn next(&self, block: &[&Chunk<u8>; 9], lives: &Chunk<u8>, new: &mut Chunk<u8>);
}

/// With the number of states, where 0 stands for 256.
pub(super) struct Generations(pub u8);

impl Decay for Generations {
    #[inline(always)]
    fn is_alive(state: u8) -> bool {
        state == 1
    }

    #[inline(always)]
    fn next(&self, block: &[&Chunk<u8>; 9], lives: &Chunk<u8>, new: &mut Chunk<u8>) {
        for at in 0..CHUNK {
            new[at] = decay(block[4][at], lives[at] != 0, self.0);
        }
    }
}

/// With a mask for each of the nine cells, which is 0 unless it is a neighbour.
pub(super) struct History([u8; 9]);

impl History {
    /// From the bits of a truth table's index that are neighbours.
    pub fn new(neighbours: usize) -> Self {
        Self(std::array::from_fn(|at| {
            0xff * (neighbours >> (8 - at) & 1) as u8
        }))
    }
}

impl Decay for History {
    #[inline(always)]
    fn is_alive(state: u8) -> bool {
        state % 2 == 1
    }

    #[inline(always)]
    fn next(&self, block: &[&Chunk<u8>; 9], lives: &Chunk<u8>, new: &mut Chunk<u8>) {
        for at in 0..CHUNK {
            // No state is above the boundary's.
            let mut highest = 0;
            for place in [0, 1, 2, 3, 5, 6, 7, 8] {
                highest = (block[place][at] & self.0[place]).max(highest);
            }
            new[at] = history(block[4][at], lives[at] != 0, highest == BOUNDARY);
        }
    }
}

pub(super) struct Decaying<D> {
    /// A byte for each state of the upper six cells, with a bit for each of the lower three.
    table: [u8; 64],
    decay: D,
}

impl<D> Decaying<D> {
    pub fn new(table: &TruthTable, decay: D) -> Self {
        let byte = |high| (0..8).map(move |low| u8::from(table.get(8 * high + low)) << low);
        Self {
            table: std::array::from_fn(|high| byte(high).sum()),
            decay,
        }
    }
}

impl<D: Decay> Painter for Decaying<D> {
    type Scratch = ();

    fn scratch(&self) {}

    #[inline(always)]
    fn generation<I: ByteSet>(&self, (): &mut (), cone: &Cone, old: &[u8], new: &mut [u8]) {
        for start in cone.span().step_by(CHUNK) {
            let mut block = [chunk(old, start); 9];
            for (y, three) in block.as_chunks_mut::<3>().0.iter_mut().enumerate() {
                let row = &old[start + y * cone.side - cone.side - 1..][..CHUNK + 2];
                *three = [chunk(row, 0), chunk(row, 1), chunk(row, 2)];
            }
            let (mut high, mut low) = ([0; CHUNK], [0; CHUNK]);
            for at in 0..CHUNK {
                let bit = |place: usize, bit: u8| {
                    if D::is_alive(block[place][at]) {
                        bit
                    } else {
                        0
                    }
                };
                high[at] = bit(0, 32) | bit(1, 16) | bit(2, 8) | bit(3, 4) | bit(4, 2) | bit(5, 1);
                low[at] = bit(6, 4) | bit(7, 2) | bit(8, 1);
            }
            let lives = I::look_up(&self.table, &high, &low);
            self.decay.next(&block, &lives, chunk_mut(new, start));
        }
    }
}
