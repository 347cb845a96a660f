//! A fixed array of [strips](super::strips), and sets of its *groups* of [`STRIDE`] rows.

use super::strips::STRIDE;
use crate::integer::ones;

pub(crate) type Group = [u64; STRIDE];

/// A *tier* is 64 groups of each strip. Most patterns stay in the middle one.
pub(crate) const TIERS: usize = 5;
pub(crate) const STRIPS: usize = 23;
pub(crate) const STRIP_GROUPS: usize = 64 * TIERS;

/// Groups of one tier of one strip.
#[derive(Clone, Copy)]
pub(crate) struct Word {
    /// Tier by tier, from west to east.
    pub index: usize,
    /// The top one is the lowest bit.
    pub groups: u64,
}

impl Word {
    /// One group, which counts from the top of its strip.
    #[inline(always)]
    pub fn of(strip: usize, group: usize) -> Self {
        Self {
            index: group / 64 * STRIPS + strip,
            groups: 1 << (group % 64),
        }
    }

    /// Where the array has the group that its lowest bit stands for.
    #[inline(always)]
    pub fn start(self) -> usize {
        const STARTS: [u16; 128] = {
            let (mut starts, mut index) = ([0; 128], 0);
            while index < TIERS * STRIPS {
                starts[index] = (index % STRIPS * STRIP_GROUPS + index / STRIPS * 64) as u16;
                index += 1;
            }
            starts
        };
        STARTS[self.index % 128].into()
    }
}

pub(crate) struct GroupSet {
    words: [u64; 128],
    /// A bit for each word that is not 0.
    filled: u128,
}

impl GroupSet {
    pub const EMPTY: Self = Self {
        words: [0; 128],
        filled: 0,
    };

    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        self.words[index % 128]
    }

    /// A bit for each word that has a group.
    #[inline(always)]
    pub fn filled(&self) -> u128 {
        self.filled
    }

    #[inline(always)]
    pub fn add(&mut self, Word { index, groups }: Word) {
        self.words[index % 128] |= groups;
        self.filled |= u128::from(groups != 0) << (index % 128);
    }

    /// Makes `groups` all that it has of those in `word`.
    #[inline(always)]
    pub fn replace(&mut self, word: Word, groups: u64) {
        let own = &mut self.words[word.index % 128];
        let old = std::mem::replace(own, *own & !word.groups | groups);
        if (old == 0) != (*own == 0) {
            self.filled ^= 1 << (word.index % 128);
        }
    }

    /// Adds groups of the strip to the west of a word, of its own and of that to the east, and those
    /// just above and below them. Its own include the others.
    #[inline(always)]
    pub fn add_around(&mut self, index: usize, [west, own, east]: [u64; 3]) {
        let (first, mut filled) = ((index - 1).min(125), 0);
        for (side, groups) in [west, own, east].into_iter().enumerate() {
            self.words[first + side] |= groups << 1 | groups | groups >> 1;
            filled |= u8::from(groups != 0) << side;
        }
        self.filled |= u128::from(filled) << first;
        if own & (1 << 63 | 1) != 0 {
            self.add_across_tiers(first, [west, own, east]);
        }
    }

    #[cold]
    fn add_across_tiers(&mut self, first: usize, words: [u64; 3]) {
        for (index, groups) in (first..).zip(words) {
            self.add(Word {
                index: index.saturating_sub(STRIPS),
                groups: groups << 63,
            });
            self.add(Word {
                index: index + STRIPS,
                groups: groups >> 63,
            });
        }
    }

    /// A bit for each strip that has any in a tier.
    #[inline(always)]
    pub fn strips_of(&self, tier: usize) -> u32 {
        (self.filled >> (tier * STRIPS)) as u32 & ((1 << STRIPS) - 1)
    }

    /// The same for all tiers together.
    #[inline(always)]
    pub fn strips(&self) -> u32 {
        (0..TIERS).fold(0, |all, tier| all | self.strips_of(tier))
    }

    /// Visits the words that are not empty.
    #[inline(always)]
    pub fn visit(&self, mut visit: impl FnMut(Word)) {
        for index in indices(self.filled) {
            visit(Word {
                index,
                groups: self.word(index),
            });
        }
    }

    /// The same, and leaves the set empty.
    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(Word)) {
        for index in indices(std::mem::take(&mut self.filled)) {
            let groups = std::mem::take(&mut self.words[index % 128]);
            visit(Word { index, groups });
        }
    }

    /// The highest or the lowest of its groups in any strip, counted from the top of that.
    #[inline]
    pub fn outermost(&self, is_lowest: bool) -> Option<usize> {
        let last = self.filled.checked_ilog2()?;
        let tier = if is_lowest {
            last
        } else {
            self.filled.trailing_zeros()
        } as usize
            / STRIPS;
        let all =
            ones(self.strips_of(tier)).fold(0, |all, strip| all | self.word(tier * STRIPS + strip));
        Some(
            64 * tier
                + if is_lowest {
                    all.ilog2()
                } else {
                    all.trailing_zeros()
                } as usize,
        )
    }
}

#[inline(always)]
fn indices(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}
