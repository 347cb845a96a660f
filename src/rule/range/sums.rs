//! Sets of sums.

use std::ops::RangeInclusive;

/// Sums at which something happens, in order and apart from each other.
pub(crate) type Sums = Vec<RangeInclusive<i64>>;

/// No neighbourhood's sum comes near this, or near its negative.
const BEYOND: i64 = 1 << 40;

pub(super) fn has(sums: &Sums, sum: i64) -> bool {
    sums.iter().any(|span| span.contains(&sum))
}

/// The same sums in order, with spans that touch joined.
pub(super) fn merged(mut sums: Sums) -> Sums {
    sums.sort_unstable_by_key(|span| *span.start());
    sums.dedup_by(|later, earlier| {
        let touches = *later.start() <= earlier.end() + 1;
        if touches {
            *earlier = *earlier.start()..=*later.end().max(earlier.end());
        }
        touches
    });
    sums
}

/// Those from `least` to `most`.
pub(super) fn within(sums: &Sums, least: i64, most: i64) -> Sums {
    let spans = (sums.iter()).map(|span| least.max(*span.start())..=most.min(*span.end()));
    spans.filter(|span| !span.is_empty()).collect()
}

/// All other sums, the negative ones too.
pub(super) fn others(sums: &Sums) -> Sums {
    let starts = [-BEYOND].into_iter();
    let starts = starts.chain(sums.iter().map(|span| span.end() + 1));
    let ends = sums.iter().map(|span| span.start() - 1).chain([BEYOND]);
    starts.zip(ends).map(|(start, end)| start..=end).collect()
}

/// What is left of `total` when each is taken from it.
pub(super) fn taken_from(total: i64, sums: &Sums) -> Sums {
    let spans = sums.iter().rev();
    (spans.map(|span| total - span.end()..=total - span.start())).collect()
}
