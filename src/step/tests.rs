//! The recursion and the grids under geometries that no released rule has, and steps that are put
//! down.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::leaf::{Geometry, Job, Kernel, Layout, Leaf, Square};
use crate::{Engine, ErrorKind, Pattern};

type Cells = HashSet<(i64, i64)>;

/// A rule whose soups boil, and spread as fast as its range allows. `count` includes the cell.
fn is_alive_next(alive: bool, count: u32) -> bool {
    count == 2 || alive && count % 3 == 1
}

/// The column and the row that have this place in Z order.
fn unzip(place: usize) -> (usize, usize) {
    let even_bits = |bits: usize| (0..8).map(|bit| (bits >> (2 * bit) & 1) << bit).sum();
    (even_bits(place), even_bits(place >> 1))
}

pub(super) fn counting_kernel(geometry: Geometry) -> Kernel {
    let (layout, range) = (geometry.layout, geometry.range as usize);
    let (side, leaf_side) = (1 << geometry.base_level, layout.side());
    let fours = (side / leaf_side / 2).pow(2);
    let rows = move |squares: &[Square<'_>]| {
        let mut rows = vec![0_u128; side];
        for (place, leaf) in squares.as_flattened().iter().enumerate() {
            let (x, y) = unzip(place);
            for (row, cells) in rows[y * leaf_side..].iter_mut().zip(layout.rows(leaf)) {
                *row |= u128::from(cells) << (x * leaf_side);
            }
        }
        rows
    };
    let next_row = move |rows: &[u128], y: usize| -> u128 {
        let near = &rows[y - range..=y + range];
        let cell = |x: usize| {
            let window = |row: &u128| (row >> (x - range) & ((2 << (2 * range)) - 1)).count_ones();
            let count = near.iter().map(window).sum();
            u128::from(is_alive_next(rows[y] >> x & 1 == 1, count)) << x
        };
        (range..side - range).map(cell).sum()
    };
    Kernel::new(move |job: Job<'_>| {
        for (index, results) in job.results.chunks_mut(fours).enumerate() {
            let own = index * fours..(index + 1) * fours;
            let mut cells = rows(&job.squares[own.clone()]);
            let walls = rows(job.walls.map_or(&[], |walls| &walls[own]));
            for _ in 0..job.generations {
                let old = cells.clone();
                (range..side - range).for_each(|y| cells[y] = next_row(&old, y) & !walls[y]);
            }
            for (place, leaf) in results.iter_mut().enumerate() {
                let (x, y) = unzip(place);
                *leaf = Leaf::EMPTY;
                for row in 0..leaf_side {
                    let cells = cells[side / 4 + y * leaf_side + row] >> (side / 4 + x * leaf_side);
                    layout.add_row(leaf, row, cells as u32 & layout.run(0..leaf_side));
                }
            }
        }
    })
}

/// One generation, where `place` tells which cell of the grid is at a point, if any is.
fn naive(cells: &Cells, range: u32, place: impl Fn((i64, i64)) -> Option<(i64, i64)>) -> Cells {
    let (mut counts, reach) = (HashMap::<_, u32>::new(), -i64::from(range)..=range.into());
    for (x, y) in cells {
        for (dx, dy) in reach
            .clone()
            .flat_map(|dx| reach.clone().map(move |dy| (dx, dy)))
        {
            if let Some(cell) = place((x + dx, y + dy)) {
                *counts.entry(cell).or_default() += 1;
            }
        }
    }
    counts.retain(|cell, count| is_alive_next(cells.contains(cell), *count));
    counts.into_keys().collect()
}

#[test]
fn any_layout_base_level_and_range_gives_the_naive_cells_on_any_surface() {
    let geometries = [
        (Layout::Bytes, 4, 1),
        (Layout::Bytes, 6, 1),
        (Layout::Bytes, 4, 2),
        (Layout::Bytes, 4, 3),
        (Layout::Bytes, 5, 2),
        (Layout::Bits, 6, 2),
        (Layout::Bits, 7, 5),
    ];
    // The long runs take several leaps, and those of the thin torus come to fill a square.
    let surfaces = [
        ("", [0, 0], 13),
        (":P40,30", [40, 30], 29),
        (":P21,22", [21, 22], 275),
        (":P0,24", [0, 24], 21),
        (":T40,30", [40, 30], 41),
        (":T70,70", [70, 70], 21),
        (":T400,3", [400, 3], 2400),
    ];
    let (mut rng, mut alive) = (fastrand::Rng::with_seed(1), 0);
    for (layout, base_level, range) in geometries {
        let transition = Transition::Counting(Geometry {
            layout,
            base_level,
            range,
        });
        for (suffix, sides, generations) in surfaces {
            if generations > 100 && (base_level, range) != (4, 2) {
                continue;
            }
            let on_axis = |value: i64, side: i64| match side {
                0 => Some(value),
                _ => Some((value + side / 2).rem_euclid(side) - side / 2)
                    .filter(|&wrapped| wrapped == value || suffix.starts_with(":T")),
            };
            let place = |(x, y)| on_axis(x, sides[0]).zip(on_axis(y, sides[1]));
            let soup = (0..20).filter_map(|_| place((rng.i64(-8..8), rng.i64(-8..8))));
            let mut cells: Cells = soup.collect();

            let engine = Engine::builder().threads(2).build();
            let start = engine.pattern_in(layout, cells.iter().copied()).unwrap();
            let held = engine.machine.make(|store| Ok(start.tree(store))).unwrap();
            let rule = format!("B3/S23{suffix}").parse().unwrap();
            let count = BigUint::from(generations as u32);
            let course = Course::under(&engine.machine, &held, &rule, transition.clone(), count);
            let later = Pattern::new(engine.clone(), course.finish(&mut Control::new()).unwrap());

            (0..generations).for_each(|_| cells = naive(&cells, range, place));
            let case = format!("{layout:?}, base {base_level}, range {range}, {rule}");
            assert!(later.to_set::<i64>().unwrap() == cells, "{case}");
            alive += usize::from(!cells.is_empty());
        }
    }
    assert!(alive >= 30, "only {alive} soups lived");
}

fn soup(engine: &Engine, rule: &str) -> Pattern {
    let mut rng = fastrand::Rng::with_seed(2);
    let cells = (0..20_000).map(|_| (rng.i64(-100..100), rng.i64(-100..100)));
    engine
        .pattern(cells)
        .unwrap()
        .with_rule(rule.parse().unwrap())
        .unwrap()
}

#[test]
fn advances_survive_each_other_and_collections_between_their_slices() {
    let rules = [
        "B3/S23",
        "B36/S23:P200,200",
        "B3/S23:K200*,200",
        "B017/S01:T200,200",
    ];
    let (engine, generations) = (Engine::new(), 1501);
    let begin = |rule| {
        (
            rule,
            soup(&engine, rule).begin_advance(generations).unwrap(),
        )
    };
    let (mut under_way, mut rounds) = (Vec::from(rules.map(begin)), 0_u32);
    while !under_way.is_empty() {
        under_way.retain_mut(|(rule, advance)| {
            let later = std::thread::scope(|scope| scope.spawn(|| advance.slice()).join());
            let Some(later) = later.unwrap().unwrap() else {
                return true;
            };
            let at_once = soup(&Engine::new(), rule).advance(generations).unwrap();
            assert!(later == at_once && !later.is_empty(), "{rule}");
            assert_eq!(later.generation(), at_once.generation());
            false
        });
        rounds += 1;
        if rounds.is_power_of_two() {
            engine.collect_garbage().unwrap();
        }
    }
    assert!(rounds > 8);
}

#[test]
fn a_slice_that_failed_can_be_tried_again() {
    let engine = Engine::builder().memory_limit(2 << 20).threads(1).build();
    let start = soup(&engine, "B3/S23");
    let mut advance = start.begin_advance(300).unwrap();
    let mut hog = engine.machine.read().allowance();
    engine.collect_garbage().unwrap();
    while hog.take(4096).is_ok() {}
    let mut finish = || {
        std::iter::repeat_with(|| advance.slice().transpose())
            .flatten()
            .next()
    };
    assert_eq!(
        finish().unwrap().unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
    drop(hog);
    let at_once = soup(&Engine::new(), "B3/S23").advance(300).unwrap();
    assert_eq!(finish().unwrap().unwrap(), at_once);
}
