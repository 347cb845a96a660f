//! Squares in two layers, which are advanced apart wherever they cannot meet.

use std::ops::Range;

use super::combined::{Difference, Union};
use super::drifts::Drifts;
use crate::leaf::{Drift, Heading, PERIOD};
use crate::step::kind::{Pairing, Plain, halves, push_pairs, push_parts};
use crate::step::question::Topic;
use crate::step::slice::{Halted, Slice, part};
use crate::step::worker::Worker;
use crate::store::{Full, Id};

/// A pair whose union is the cells. The second has what seems to fly back along an axis, and the
/// first all else. That is only for speed: any two layers give the right cells.
pub(super) struct Layered;

/// How a pair gets its result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    /// It has one layer, and that drifts.
    Moved(Heading),
    /// Its layers drift past each other.
    Apart,
    /// By the recursion.
    Together,
}

impl Pairing for Layered {
    const MARK: [Id; 2] = [Id::MARKER, Id::EMPTY];

    const TOPIC: Topic = Topic::LayeredResult;

    /// The result of a first layer alone may have two, if it emits ships.
    const IS_ALWAYS_PAIRED: bool = true;

    fn base_level(slice: &Slice<'_>) -> u32 {
        slice.floor
    }

    fn shortcut(
        worker: &mut Worker<'_>,
        level: u32,
        pairs: Range<usize>,
    ) -> Result<Range<usize>, Halted> {
        if !can_move(worker.slice, level) {
            return Ok(pairs);
        }
        let ways = sort_by_way(worker, level, pairs.clone()).map_err(part(0..0))?;
        let mut next = pairs.start;
        for group in ways.chunk_by(|a, b| a.0 == b.0) {
            let own = next..next + group.len();
            match group[0].0 {
                Way::Moved(heading) => moved(worker, level, own, heading)?,
                Way::Apart => apart(worker, level, own).map_err(part(0..0))?,
                Way::Together => break,
            }
            next += group.len();
        }
        Ok(next..pairs.end)
    }

    fn base(worker: &mut Worker<'_>, layers: Range<usize>) -> Result<Range<usize>, Halted> {
        let (level, nodes) = (worker.slice.floor, worker.access.nodes());
        let [firsts, seconds] = halves(layers);
        let united = Union::push(worker, level, [firsts, seconds.clone()]).map_err(part(0..5))?;
        (worker.solve::<Plain>(level, united.clone())).map_err(part(5..85))?;
        let cells = worker.space.stack.map(united, |id| nodes.result(id));
        let flown = push_flown(worker, level, seconds).map_err(part(85..85))?;
        let unknown =
            Difference::push(worker, level - 1, [cells.clone(), flown]).map_err(part(85..90))?;
        (worker.push_layers(level - 1, cells, unknown)).map_err(part(90..100))
    }
}

/// Whether a square of `level` that drifts can be [`moved`].
fn can_move(slice: &Slice<'_>, level: u32) -> bool {
    slice.step.is_full(level) && level <= Drift::MAX_LEVEL
}

/// Pushes the result of each of `seconds` alone if it drifts, and otherwise the empty square.
///
/// Those ships need no sifting, which cannot recognise one that the edge of a result has cut. Left
/// in the first layer it would keep the squares around it from drifting, whose results would cut
/// others, all along the stream. A layer that does not drift might explode if it ran alone.
fn push_flown(
    worker: &mut Worker<'_>,
    level: u32,
    seconds: Range<usize>,
) -> Result<Range<usize>, Halted> {
    if !can_move(worker.slice, level) {
        return Ok(worker.space.stack.map(seconds, |_| Id::EMPTY));
    }
    let drifts = worker.ask_about::<Drifts>(level, seconds.clone())?;
    worker.space.keys.fill(seconds.len());
    for (at, (second, drift)) in seconds.zip(drifts).enumerate() {
        let [drift] = worker.drifts_at(drift);
        let flying = if drift.goes_back() {
            worker.space.stack[second]
        } else {
            Id::EMPTY
        };
        worker.space.keys[at] = Layered::key([Id::EMPTY, flying]);
    }
    let results = worker.ask::<Layered>(level)?;
    Ok(worker.push_child(results, 1))
}

/// Puts `pairs` in the order of their ways, and gives those.
fn sort_by_way(
    worker: &mut Worker<'_>,
    level: u32,
    pairs: Range<usize>,
) -> Result<Vec<(Way, Id)>, Halted> {
    let layers = push_parts::<Layered>(worker, pairs.clone());
    let drifts = worker.ask_about::<Drifts>(level, layers.clone())?;
    let stack = &worker.space.stack;
    let way_at = |at: usize| {
        let both = |ids: &Range<usize>| [ids.start + at, ids.start + pairs.len() + at];
        let [[first], [second]] = both(&drifts).map(|place| worker.drifts_at(place));
        let way = match (
            first.passes(second),
            both(&layers).map(|place| stack[place].is_empty()),
        ) {
            (None, _) => Way::Together,
            (Some(_), [false, false]) => Way::Apart,
            (Some(axis), [is_back, _]) => Way::Moved(Heading { axis, is_back }),
        };
        (way, stack[pairs.start + at])
    };
    let mut ways: Vec<_> = (0..pairs.len()).map(way_at).collect();
    ways.sort_by_key(|&(way, _)| way);
    worker.space.stack.truncate(layers.start);
    for (place, &(_, pair)) in worker.space.stack[pairs].iter_mut().zip(&ways) {
        *place = pair;
    }
    Ok(ways)
}

/// Gives results to `pairs` of one layer each, which drifts by `heading`.
fn moved(
    worker: &mut Worker<'_>,
    level: u32,
    pairs: Range<usize>,
    heading: Heading,
) -> Result<(), Full> {
    let (start, layer) = (worker.space.stack.len(), usize::from(heading.is_back));
    let mut layers = halves(push_parts::<Layered>(worker, pairs.clone()));
    let quarters = worker.push_children(layers[layer].clone());
    // The middle starts a quarter of the side in, and the step lasts as many generations.
    let periods = (1 << (level - 2)) / PERIOD;
    let from = |speed: i32| periods * PERIOD.wrapping_add_signed(-speed as isize);
    let (x, y) = heading.velocity();
    layers[layer] = worker.push_cuts(level - 1, quarters, (from(x), from(y)))?;
    let results = push_pairs::<Layered>(worker, layers)?;
    worker.remember::<Layered>(level, pairs, results);
    worker.space.stack.truncate(start);
    Ok(())
}

/// Gives results to `pairs` whose layers pass each other, from those of each layer alone. Such a
/// layer is [`moved`], so its result stays in that layer.
fn apart(worker: &mut Worker<'_>, level: u32, pairs: Range<usize>) -> Result<(), Halted> {
    let (start, count) = (worker.space.stack.len(), pairs.len());
    let layers = push_parts::<Layered>(worker, pairs.clone());
    let keys = worker.space.keys.fill(2 * count);
    for (at, (key, &layer)) in keys.iter_mut().zip(&worker.space.stack[layers]).enumerate() {
        let mut alone = [Id::EMPTY; 2];
        alone[at / count] = layer;
        *key = Layered::key(alone);
    }
    let [firsts, seconds] = halves(worker.ask::<Layered>(level)?);
    let layers = [worker.push_child(firsts, 0), worker.push_child(seconds, 1)];
    let results = push_pairs::<Layered>(worker, layers)?;
    worker.remember::<Layered>(level, pairs, results);
    worker.space.stack.truncate(start);
    Ok(())
}
