//! Counting the cells of strips. The compiler does not find the vectors in this by itself.

use super::lanes::Lanes;
use super::strips::{CHUNK, Chunk};

/// What some chunks hold.
pub(crate) struct Tally {
    /// For each row of a chunk, the cells of that row in all of them.
    pub counts: Chunk,
    pub population: u64,
    /// The union of all rows, and the first and the last that are not empty, if any is and there are
    /// at most 64 chunks.
    pub union: u64,
    pub rows: [u32; 2],
}

/// Looks only at the `cells` of each row.
#[inline]
pub(crate) fn tally(chunks: &[[u64; CHUNK]], cells: u64) -> Tally {
    #[cfg(target_arch = "x86_64")]
    if let Some(tally) = super::x86::tally(chunks, cells) {
        return tally;
    }
    tally_in(
        chunks,
        cells,
        |counts: super::lanes::Portable, rows| {
            let [counts, rows]: [[u64; 2]; 2] = bytemuck::cast([counts, rows]);
            bytemuck::cast([0, 1].map(|lane| counts[lane] + u64::from(rows[lane].count_ones())))
        },
        |rows| {
            let [first, second]: [u64; 2] = bytemuck::cast(rows);
            u32::from(first != 0) | u32::from(second != 0) << 1
        },
    )
}

/// `count` adds the number of cells in each lane of its second vector to the first, and
/// `live_lanes` gives a bit for each lane that has any.
#[inline(always)]
pub(super) fn tally_in<V: Lanes>(
    chunks: &[[u64; CHUNK]],
    cells: u64,
    count: impl Fn(V, V) -> V,
    live_lanes: impl Fn(V) -> u32,
) -> Tally {
    let (cells, mut live) = (V::splat(cells), 0);
    let [mut counts, mut union] = [[V::splat(0); CHUNK / 2]; 2];
    for chunk in chunks.iter().rev() {
        let mut any = V::splat(0);
        for part in 0..CHUNK / V::COUNT {
            let rows = V::read(&chunk[part * V::COUNT..]) & cells;
            (counts[part], union[part]) = (count(counts[part], rows), union[part] | rows);
            any = any | rows;
        }
        live = live << 1 | u64::from(any.meets(any));
    }
    let (mut by_row, mut all) = (Chunk::default(), Chunk::default());
    for part in 0..CHUNK / V::COUNT {
        counts[part].write(&mut by_row.0[part * V::COUNT..]);
        union[part].write(&mut all.0[part * V::COUNT..]);
    }
    let mut rows = [0; 2];
    if live != 0 && chunks.len() <= 64 {
        let ends = [live.trailing_zeros(), live.ilog2()];
        let (mut top, mut bottom) = (0, 0);
        for y in (0..CHUNK).step_by(V::COUNT) {
            top |= live_lanes(V::read(&chunks[ends[0] as usize][y..]) & cells) << y;
            bottom |= live_lanes(V::read(&chunks[ends[1] as usize][y..]) & cells) << y;
        }
        rows = [
            CHUNK as u32 * ends[0] + top.trailing_zeros(),
            CHUNK as u32 * ends[1] + bottom.max(1).ilog2(),
        ];
    }
    Tally {
        counts: by_row,
        population: by_row.0.iter().sum(),
        union: all.0.iter().fold(0, |all, row| all | row),
        rows,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tally_counts_row_by_row() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in [0, 1, 5, 64] {
            let mut chunk =
                |at| [(); CHUNK].map(|()| rng.u64(..) * u64::from(at % 3 != 0 && rng.bool()));
            let (chunks, cells) = (
                Vec::from_iter((0..length).map(&mut chunk)),
                0x0ff0_ffff_00ff_f0fe,
            );
            let found = tally(&chunks, cells);
            for y in 0..CHUNK {
                let rows = chunks.iter().map(|chunk| chunk[y] & cells);
                assert_eq!(
                    found.counts.0[y],
                    rows.map(|row| u64::from(row.count_ones())).sum::<u64>()
                );
            }
            let rows = chunks.as_flattened().iter().map(|row| row & cells);
            assert_eq!(found.union, rows.clone().fold(0, |all, row| all | row));
            assert_eq!(found.population, found.counts.0.iter().sum::<u64>());
            let ends = [
                rows.clone().position(|row| row != 0),
                rows.clone().rposition(|row| row != 0),
            ];
            assert_eq!(found.rows, ends.map(|end| end.unwrap_or(0) as u32));
        }
    }
}
