//! Garbage collection: mark what the roots reach, then slide it to the front of its arena.
//!
//! Sliding keeps squares that were made together close together, and lets either arena shrink.

use std::ops::Range;

use super::chores::PIECE;
use super::limit::refused;
use super::room::{Aim, bytes_for};
use super::{Id, Nodes, Store};
use crate::error::Result;

/// Which results a collection keeps, besides the squares that the roots hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Keep {
    /// No result that is not held anyway.
    Nothing,
    /// The results of the roots themselves, which a suspended step needs to go on.
    RootResults,
    /// The result of every node that is kept.
    AllResults,
    /// Those, and as far as there is room, nodes that are made of squares that are kept. They are
    /// the likeliest to be wanted again.
    MadeOfKept,
    /// Instead of those the newest nodes, and many more. That frees little.
    Newest,
}

/// How much of the store [`Keep::MadeOfKept`] and [`Keep::Newest`] may fill.
const MADE_OF_KEPT_PERCENT: usize = 42;
const NEWEST_PERCENT: usize = 82;

/// A bit for each slot of an arena.
struct Marks {
    words: Vec<u64>,
    /// The number of marks before each word, once marking is over.
    before: Vec<u32>,
}

impl Marks {
    fn new(slots: usize) -> Result<Self> {
        let len = slots.div_ceil(64).max(1);
        let mut words = bytemuck::try_zeroed_vec(len).map_err(|()| refused())?;
        words[0] = 1;
        Ok(Self {
            words,
            before: bytemuck::try_zeroed_vec(len).map_err(|()| refused())?,
        })
    }

    #[inline(always)]
    fn contains(&self, slot: usize) -> bool {
        self.words[slot / 64] >> (slot % 64) & 1 == 1
    }

    /// Marks a slot and tells whether that is news.
    #[inline(always)]
    fn insert(&mut self, slot: usize) -> bool {
        let news = !self.contains(slot);
        self.words[slot / 64] |= 1 << (slot % 64);
        news
    }

    fn count(&mut self) {
        let mut count = 0;
        for (word, before) in self.words.iter().zip(&mut self.before) {
            *before = count;
            count += word.count_ones();
        }
    }

    /// Where a marked slot moves to.
    #[inline(always)]
    fn rank(&self, slot: usize) -> u32 {
        self.before[slot / 64] + (self.words[slot / 64] & !(u64::MAX << (slot % 64))).count_ones()
    }

    /// The marked slots among the [`PIECE`] that start at `from`.
    fn piece(&self, from: usize) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate().skip(from / 64);
        words.take(PIECE / 64).flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        })
    }
}

/// The marks of the nodes, then those of the leaves.
struct Live([Marks; 2]);

impl Live {
    #[inline(always)]
    fn of(&self, id: Id) -> &Marks {
        &self.0[usize::from(id.is_leaf())]
    }

    #[inline(always)]
    fn forward(&self, id: Id) -> Id {
        id.moved_to(self.of(id).rank(id.slot()))
    }
}

/// A collection that has begun.
pub(super) struct Collection {
    aim: Aim,
    live: Live,
    stage: Stage,
}

enum Stage {
    Marking(Marker),
    /// The slots before `from` have been dealt with. `to` is where the next node and leaf go.
    Sliding {
        from: usize,
        to: [usize; 2],
    },
}

impl Store {
    /// Makes it a chore to drop what the roots do not reach, and then to
    /// [conclude](Self::conclude).
    pub(super) fn begin_collection(&mut self, keep: Keep, aim: Aim) -> Result<()> {
        let live = Live([
            Marks::new(self.nodes.len())?,
            Marks::new(self.leaves.len())?,
        ]);
        let percent = match keep {
            Keep::MadeOfKept => MADE_OF_KEPT_PERCENT,
            Keep::Newest => NEWEST_PERCENT,
            _ => 0,
        };
        let (nodes, mut found) = (Nodes(self.nodes.slots()), Vec::new());
        self.roots.update(|root| {
            found.push(root);
            if keep != Keep::Nothing && root.is_node() {
                found.push(nodes.result(root));
            }
            root
        });
        let stage = Stage::Marking(Marker {
            keep,
            found,
            pending: Vec::new(),
            counts: [0; 2],
            quota: self.used_bytes() / 100 * percent,
            spares: 1..self.nodes.len() as u32,
        });
        self.collection = Some(Collection { aim, live, stage }.into());
        Ok(())
    }

    /// Whether some squares have moved and others have not, so that none can be read.
    #[inline]
    pub fn is_sliding(&self) -> bool {
        let stage = self.collection.as_ref().map(|it| &it.stage);
        matches!(stage, Some(Stage::Sliding { .. }))
    }

    /// Gives the collection's aim if this piece was its last.
    pub(super) fn collect_piece(&mut self) -> Option<Aim> {
        let Collection { live, stage, .. } = &mut **self.collection.as_mut()?;
        let (from, [nodes, leaves]) = match stage {
            Stage::Sliding { from, to } => (from, to),
            Stage::Marking(marker) => {
                if marker.mark_piece(Nodes(self.nodes.slots()), live) {
                    live.0.iter_mut().for_each(Marks::count);
                    *stage = Stage::Sliding {
                        from: 0,
                        to: [0; 2],
                    };
                }
                return None;
            }
        };
        *leaves = self.leaves.slide(*leaves, live.0[1].piece(*from), |_| {});
        *nodes = self.nodes.slide(*nodes, live.0[0].piece(*from), |slot| {
            slot.set_children(slot.children().map(|child| live.forward(child)));
            let is_live = |id: Id| live.of(id).contains(id.slot());
            (slot.memo).update(|result| is_live(result).then(|| live.forward(result)));
        });
        *from += PIECE;
        if *from < self.nodes.len().max(self.leaves.len()) {
            return None;
        }
        self.nodes.truncate(*nodes);
        self.leaves.truncate(*leaves);
        self.roots.update(|id| live.forward(id));
        (self.roots.added, self.roots.dropped) = (0, 0);
        (self.hashes, self.collections) = (Default::default(), self.collections + 1);
        self.collection.take().map(|collection| collection.aim)
    }
}

struct Marker {
    keep: Keep,
    /// Squares that are reached, and perhaps not yet marked.
    found: Vec<Id>,
    /// Nodes that are marked, and whose children are still to be found.
    pending: Vec<Id>,
    /// How many nodes and leaves are marked.
    counts: [usize; 2],
    /// Until they take so many bytes, nodes that no root reaches are kept too, from among these.
    quota: usize,
    spares: Range<u32>,
}

impl Marker {
    /// Tells whether all is marked.
    fn mark_piece(&mut self, nodes: Nodes<'_>, live: &mut Live) -> bool {
        /// How many nodes are fetched together.
        const BATCH: usize = 32;
        let mut work = 0;
        while work < PIECE {
            if self.found.is_empty() {
                if bytes_for(self.counts) >= self.quota || self.spares.is_empty() {
                    return true;
                }
                self.find_spare(nodes, live);
            }
            work += 1 + self.found.len();
            for id in self.found.drain(..) {
                let kind = usize::from(id.is_leaf());
                if live.0[kind].insert(id.slot()) {
                    self.counts[kind] += 1;
                    if id.is_node() {
                        nodes.prefetch(id);
                        self.pending.push(id);
                    }
                }
            }
            for node in (self.pending).drain(self.pending.len().saturating_sub(BATCH)..) {
                self.found.extend(nodes.children(node));
                if self.keep >= Keep::AllResults {
                    self.found.push(nodes.result(node));
                }
            }
        }
        false
    }

    /// Looks at one more of the spare nodes.
    #[inline(always)]
    fn find_spare(&mut self, nodes: Nodes<'_>, live: &Live) {
        let is_live = |id: &Id| live.of(*id).contains(id.slot());
        let node = match self.keep {
            Keep::Newest => self.spares.next_back().map(Id),
            _ => (self.spares.next().map(Id)).filter(|&id| nodes.children(id).iter().all(is_live)),
        };
        if let Some(node) = node.filter(|&id| nodes.children(id) != [Id::EMPTY; 4]) {
            self.found.push(node);
        }
    }
}
