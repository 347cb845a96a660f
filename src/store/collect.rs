//! Garbage collection: mark what the roots reach, then slide it to the front of its arena.
//!
//! Sliding keeps squares that were made together close together, and lets either arena shrink.

use super::limit::refused;
use super::room::bytes_for;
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

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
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

impl Store {
    /// Drops what the roots do not reach. The interners must be reindexed before their next use.
    pub(super) fn compact(&mut self, keep: Keep) -> Result<()> {
        let live = self.mark(keep)?;
        self.roots.update(|id| live.forward(id));
        (self.roots.added, self.roots.dropped) = (0, 0);
        (self.hashes, self.collections) = (Default::default(), self.collections + 1);
        self.leaves.compact(live.0[1].iter(), |_| {});
        self.nodes.compact(live.0[0].iter(), |slot| {
            slot.set_children(slot.children().map(|child| live.forward(child)));
            let is_live = |id: Id| live.of(id).contains(id.slot());
            (slot.memo).update(|result| is_live(result).then(|| live.forward(result)));
        });
        Ok(())
    }

    fn mark(&mut self, keep: Keep) -> Result<Live> {
        let live = Live([
            Marks::new(self.nodes.len())?,
            Marks::new(self.leaves.len())?,
        ]);
        let nodes = Nodes(self.nodes.slots());
        let mut marker = Marker {
            nodes,
            keep,
            live,
            found: Vec::new(),
            pending: Vec::new(),
            counts: [0; 2],
        };
        self.roots.update(|root| {
            marker.mark(root);
            if keep != Keep::Nothing && root.is_node() {
                marker.mark(nodes.result(root));
            }
            root
        });
        let percent = match keep {
            Keep::MadeOfKept => MADE_OF_KEPT_PERCENT,
            Keep::Newest => NEWEST_PERCENT,
            _ => 0,
        };
        let (quota, end) = (self.used_bytes() / 100 * percent, self.nodes.len() as u32);
        for slot in 1..end {
            if bytes_for(marker.counts) >= quota {
                break;
            }
            let node = Id(if keep == Keep::Newest {
                end - slot
            } else {
                slot
            });
            let is_live = |id: &Id| marker.live.of(*id).contains(id.slot());
            if (keep == Keep::Newest || nodes.children(node).iter().all(is_live))
                && nodes.children(node) != [Id::EMPTY; 4]
            {
                marker.mark(node);
            }
        }
        marker.live.0.iter_mut().for_each(Marks::count);
        Ok(marker.live)
    }
}

struct Marker<'a> {
    nodes: Nodes<'a>,
    keep: Keep,
    live: Live,
    /// Squares that are reached, and perhaps not yet marked.
    found: Vec<Id>,
    /// Nodes that are marked, and whose children are still to be found.
    pending: Vec<Id>,
    /// How many nodes and leaves are marked.
    counts: [usize; 2],
}

impl Marker<'_> {
    /// Marks a square and all that it reaches.
    fn mark(&mut self, square: Id) {
        /// How many nodes are fetched together.
        const BATCH: usize = 32;
        self.found.push(square);
        while !self.found.is_empty() {
            for id in self.found.drain(..) {
                let kind = usize::from(id.is_leaf());
                if self.live.0[kind].insert(id.slot()) {
                    self.counts[kind] += 1;
                    if id.is_node() {
                        self.nodes.prefetch(id);
                        self.pending.push(id);
                    }
                }
            }
            for node in self
                .pending
                .drain(self.pending.len().saturating_sub(BATCH)..)
            {
                self.found.extend(self.nodes.children(node));
                if self.keep >= Keep::AllResults {
                    self.found.push(self.nodes.result(node));
                }
            }
        }
    }
}
