//! Moves a tree by any offset.

use std::time::Duration;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{MAX_LEVEL, Tree, alone, block, too_far, try_quad, with_stack};
use crate::error::{Error, ErrorKind, Result};
use crate::leaf::Layout;
use crate::store::{Allowance, Id, Map, Quad, Store};
use crate::sys::Deadline;

/// How many squares are cut between two looks at the clock, and about how long that takes.
const PIECE: usize = 1 << 10;
const PIECE_TIME: Duration = Duration::from_micros(200);

impl Tree {
    pub fn translate(self, store: &mut Store, dx: &BigInt, dy: &BigInt) -> Result<Self> {
        let moved = Translation::default().go_on(store, self, [dx, dy], None)?;
        Ok(moved.expect("it has no deadline"))
    }
}

/// A move that may take several slices. Each starts from the top, and finds the work of the others.
#[derive(Default)]
pub(crate) struct Translation {
    /// With the store's count of collections. Another one makes their ids worthless.
    paused: Option<Box<(Windows, u64)>>,
}

impl Translation {
    /// Gives the moved tree, unless that takes longer than `time`. It is the same move each time.
    pub fn go_on(
        &mut self,
        store: &mut Store,
        tree: Tree,
        [dx, dy]: [&BigInt; 2],
        time: Option<Duration>,
    ) -> Result<Option<Tree>> {
        if tree.is_empty() || dx.is_zero() && dy.is_zero() {
            return Ok(Some(tree));
        }
        let bits = dx.bits().max(dy.bits());
        if bits > u64::from(MAX_LEVEL) {
            return Err(too_far());
        }
        // Moving the cells one way is moving a window the other way, over the padded tree and
        // the empty squares beside it.
        let level = (tree.level + 1).max(bits as u32 + 2);
        let quarter = 2 * usize::from(dy.is_positive()) + usize::from(dx.is_positive());
        let quad = alone(quarter, tree.padded(store, level)?);
        let afresh = || Windows::new(store, tree.layout, level, [-dx, -dy]);
        let (mut windows, time) = match self.paused.take().map(|paused| *paused) {
            None => (afresh(), time),
            Some((windows, collections)) if collections == store.collections => (windows, time),
            // Collections could go on wiping out each slice's work.
            Some(_) => (afresh(), None),
        };
        windows.deadline = time.map(Deadline::after);
        match with_stack(store.allowance(), level, || windows.cut(store, level, quad)) {
            Ok(id) => Tree::new(store, tree.layout, id, level).map(Some),
            Err(error) if time.is_some() && error.kind() == ErrorKind::Cancelled => {
                windows.allowance.check()?;
                self.paused = Some((windows, store.collections).into());
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

/// Cuts squares out of blocks of four, at one offset taken modulo the side of the square.
struct Windows {
    layout: Layout,
    /// The offset within a leaf, and each of its bits.
    within_leaf: [usize; 2],
    bits: Vec<[u8; 2]>,
    /// Up to this level the offset is zero.
    aligned_level: u64,
    known: Map<Quad, Id>,
    allowance: Allowance,
    deadline: Option<Deadline>,
}

impl Windows {
    fn new(store: &Store, layout: Layout, levels: u32, [x, y]: [BigInt; 2]) -> Self {
        let aligned_level = (&x | &y).trailing_zeros().unwrap_or(u64::MAX);
        let bits = (0..levels.into()).map(|bit| [x.bit(bit).into(), y.bit(bit).into()]);
        let bits: Vec<[u8; 2]> = bits.collect();
        let low_bits = |axis: usize| {
            let places = 0..layout.level() as usize;
            places
                .map(|place| usize::from(bits[place][axis]) << place)
                .sum()
        };
        Self {
            layout,
            within_leaf: [0, 1].map(low_bits),
            bits,
            aligned_level,
            known: Map::default(),
            allowance: store.allowance(),
            deadline: None,
        }
    }

    /// The square of `level` at the offset within four squares of that level.
    fn cut(&mut self, store: &mut Store, level: u32, quad: Quad) -> Result<Id> {
        if quad == [Id::EMPTY; 4] || u64::from(level) <= self.aligned_level {
            return Ok(quad[0]);
        }
        // Cutting a leaf again is quicker than remembering it.
        if level == self.layout.level() {
            let [x, y] = self.within_leaf;
            return store.make_leaf(&self.layout.window(store.square(quad), x, y));
        }
        if let Some(&id) = self.known.get(&quad) {
            return Ok(id);
        }
        let grandchildren = quad.map(|id| store.fetch_children(id));
        let [x, y] = self.bits[level as usize - 1].map(usize::from);
        let children = try_quad(|quarter| {
            let four = block(&grandchildren, x + quarter % 2, y + quarter / 2);
            self.cut(store, level - 1, four)
        })?;
        let id = store.join(children)?;
        self.allowance.insert(&mut self.known, quad, id)?;
        let is_due = |deadline: &Deadline| deadline.has_passed(PIECE_TIME);
        if self.known.len().is_multiple_of(PIECE) && self.deadline.as_ref().is_some_and(is_due) {
            return Err(Error::cancelled());
        }
        Ok(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::Builder;

    #[test]
    fn a_move_in_slices_gives_the_same_tree_even_across_a_collection() -> Result<()> {
        let (mut store, mut rng) = (Store::new(Some(64 << 20)), fastrand::Rng::with_seed(1));
        let held = store.attempt(|store| {
            let mut builder = Builder::new(store, Layout::Bits);
            (0..4000)
                .try_for_each(|_| builder.add_run(rng.i64(0..9999), rng.i64(0..9999), 1, 1))?;
            Ok(builder.finish(store)?.hold(store))
        })?;
        let offset = [&BigInt::from(-77), &BigInt::from(1234)];
        for collects in [false, true] {
            let (mut translation, mut slices) = (Translation::default(), 0);
            let moved = loop {
                let tree = held.tree(&store);
                slices += 1;
                match translation.go_on(&mut store, tree, offset, Some(Duration::ZERO))? {
                    Some(moved) => break moved,
                    None if collects => store.shrink()?,
                    None => {}
                }
            };
            assert!(
                moved
                    == held
                        .tree(&store)
                        .translate(&mut store, offset[0], offset[1])?
            );
            assert_eq!(slices > 2, !collects);
        }
        Ok(())
    }
}
