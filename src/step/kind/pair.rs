//! Squares that are two plain ones in the same place, which go through the recursion in lockstep.

use std::ops::Range;

use super::{Plain, SquareKind};
use crate::step::question::Topic;
use crate::step::slice::{Halted, Slice};
use crate::step::worker::Worker;
use crate::store::{Full, Id, Quad};

/// A kind of square with two parts. Unless it is always paired, one whose second part is empty is
/// just its first, a plain square, and shares its results with all plain squares.
pub(in crate::step) trait Pairing {
    /// The last two children of a pair's node. They tell it from a plain square and from a pair of
    /// another kind, so one must be [`Id::MARKER`], and no two kinds may have the same.
    const MARK: [Id; 2];

    /// Whether a square whose second part is empty is a pair all the same.
    const IS_ALWAYS_PAIRED: bool = false;

    const TOPIC: Topic = Topic::Result;

    fn base_level(slice: &Slice<'_>) -> u32 {
        Plain::base_level(slice)
    }

    /// As [`SquareKind::shortcut`], for squares that are all pairs.
    fn shortcut(
        _: &mut Worker<'_>,
        _level: u32,
        pairs: Range<usize>,
    ) -> Result<Range<usize>, Halted> {
        Ok(pairs)
    }

    /// Pushes the results of squares of the base level, given their first parts and then their
    /// second parts.
    fn base(worker: &mut Worker<'_>, parts: Range<usize>) -> Result<Range<usize>, Halted>;

    /// The children of the node of a pair, or of the empty square if these parts make no pair.
    #[inline(always)]
    fn key([first, second]: [Id; 2]) -> Quad {
        if second.is_empty() && (first.is_empty() || !Self::IS_ALWAYS_PAIRED) {
            [Id::EMPTY; 4]
        } else {
            [first, second, Self::MARK[0], Self::MARK[1]]
        }
    }

    #[inline(always)]
    fn parts(square: Id, children: impl FnOnce(Id) -> Quad) -> [Id; 2] {
        match square.is_node().then(|| children(square)) {
            Some([first, second, mark @ ..]) if mark == Self::MARK => [first, second],
            _ => [square, Id::EMPTY],
        }
    }
}

/// Each move is the plain one on all the first parts and all the second, which are then paired.
impl<P: Pairing> SquareKind for P {
    const TOPIC: Topic = <P as Pairing>::TOPIC;

    fn base_level(slice: &Slice<'_>) -> u32 {
        <P as Pairing>::base_level(slice)
    }

    fn shortcut(
        worker: &mut Worker<'_>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<Range<usize>, Halted> {
        if P::IS_ALWAYS_PAIRED {
            return <P as Pairing>::shortcut(worker, level, squares);
        }
        let nodes = worker.access.nodes();
        let is_plain = |square| P::parts(square, |id| nodes.children(id))[1].is_empty();
        let plain = worker.space.stack.partition(squares.clone(), is_plain);
        let pairs = squares.start + plain..squares.end;
        (worker.compute::<Plain>(level, squares.start..pairs.start, false))
            .map_err(|halted| halted.as_part(0, plain, squares.len()))?;
        <P as Pairing>::shortcut(worker, level, pairs)
    }

    fn nine(
        worker: &mut Worker<'_>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<[Range<usize>; 2], Full> {
        let parts = push_parts::<P>(worker, squares);
        let [corners, others] = Plain::nine(worker, level, parts.clone())?;
        let corners = push_pairs::<P>(worker, halves(corners))?;
        let others = push_pairs::<P>(worker, halves(others))?;
        let nine = worker
            .space
            .stack
            .lower(corners.start..others.end, parts.start);
        let middle = nine.start + corners.len();
        Ok([nine.start..middle, middle..nine.end])
    }

    fn join(worker: &mut Worker<'_>) -> Result<Range<usize>, Full> {
        on_keys::<P>(worker, Plain::join)
    }

    fn middles(worker: &mut Worker<'_>, level: u32) -> Result<Range<usize>, Full> {
        on_keys::<P>(worker, |worker| Plain::middles(worker, level))
    }

    fn base(worker: &mut Worker<'_>, squares: Range<usize>) -> Result<Range<usize>, Halted> {
        let parts = push_parts::<P>(worker, squares);
        <P as Pairing>::base(worker, parts)
    }
}

pub(in crate::step) fn halves(whole: Range<usize>) -> [Range<usize>; 2] {
    let middle = whole.start + whole.len() / 2;
    [whole.start..middle, middle..whole.end]
}

/// Pushes the first parts of `squares`, and then their second parts.
pub(in crate::step) fn push_parts<P: Pairing>(
    worker: &mut Worker<'_>,
    squares: Range<usize>,
) -> Range<usize> {
    let (nodes, stack) = (worker.access.nodes(), &mut worker.space.stack);
    let pushed = stack.grow(2 * squares.len());
    let (below, parts) = stack.split_at_mut(pushed.start);
    split::<P>(&below[squares], parts, |id| nodes.children(id));
    pushed
}

/// Writes the first parts of `squares` to one half of `parts`, and their second parts to the other.
#[inline(always)]
fn split<P: Pairing>(squares: &[Id], parts: &mut [Id], children: impl Fn(Id) -> Quad) {
    let (firsts, seconds) = parts.split_at_mut(squares.len());
    for ((&square, first), second) in squares.iter().zip(firsts).zip(seconds) {
        [*first, *second] = P::parts(square, &children);
    }
}

/// Pushes the squares that have these parts.
pub(in crate::step) fn push_pairs<P: Pairing>(
    worker: &mut Worker<'_>,
    [firsts, seconds]: [Range<usize>; 2],
) -> Result<Range<usize>, Full> {
    let (stack, keys) = (&worker.space.stack, worker.space.keys.fill(firsts.len()));
    for ((key, &first), &second) in keys
        .iter_mut()
        .zip(&stack[firsts.clone()])
        .zip(&stack[seconds])
    {
        *key = P::key([first, second]);
    }
    let pairs = worker.intern_keys()?;
    let (below, pushed) = worker.space.stack.split_at_mut(pairs.start);
    for (pair, &first) in pushed.iter_mut().zip(&below[firsts]) {
        *pair = if pair.is_empty() { first } else { *pair };
    }
    Ok(pairs)
}

/// Pushes the pairs of what `plain` makes of the keys' first parts and of their second parts.
fn on_keys<P: Pairing>(
    worker: &mut Worker<'_>,
    plain: impl FnOnce(&mut Worker<'_>) -> Result<Range<usize>, Full>,
) -> Result<Range<usize>, Full> {
    worker.prefetch_keys();
    let (nodes, space) = (worker.access.nodes(), &mut *worker.space);
    let quarters = space.stack.extend(space.keys.as_flattened());
    let keys = space.keys.fill(quarters.len() / 2).as_flattened_mut();
    split::<P>(&space.stack[quarters.clone()], keys, |id| {
        nodes.children(id)
    });
    let parts = plain(worker)?;
    let pairs = push_pairs::<P>(worker, halves(parts))?;
    Ok(worker.space.stack.lower(pairs, quarters.start))
}
