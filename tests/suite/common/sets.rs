//! The algebra of patterns, on plain sets of cells of any size.

use std::collections::BTreeSet;

use fastrand::Rng;
use hashlife::{BigInt, Engine, Pattern, Rect, Symmetry};

use super::InEngine;

pub type BigCells = BTreeSet<(BigInt, BigInt)>;

pub fn two_to(power: u32) -> BigInt {
    BigInt::from(1) << power
}

pub fn pattern(engine: &Engine, cells: &BigCells) -> Pattern {
    engine.pattern(cells.iter().map(|(x, y)| (x, y))).unwrap()
}

pub fn cells(pattern: &Pattern) -> BigCells {
    pattern.cells().collect()
}

/// A coordinate near 0, near a power of two where squares of the tree meet, or anywhere.
pub fn offset(rng: &mut Rng) -> BigInt {
    let base = match rng.u8(..6) {
        0 | 1 => BigInt::ZERO,
        2 => two_to(rng.u32(4..9)),
        3 => two_to([31, 32, 62, 63, 64, 127, 128, 200][rng.usize(..8)]),
        4 => rng.i16(..).into(),
        _ => BigInt::from(rng.u128(..)) * rng.u32(..),
    };
    (if rng.bool() { base } else { -base }) + rng.i32(-20..=20)
}

/// A soup of at most `side` by `side` cells around (`x`, `y`).
pub fn soup(rng: &mut Rng, x: &BigInt, y: &BigInt, side: i64, density: f64) -> BigCells {
    let (width, height) = (rng.i64(1..=side), rng.i64(1..=side));
    let cells = super::random_cells(rng, -width / 2, -height / 2, width, height, density);
    cells.into_iter().map(|(u, v)| (x + u, y + v)).collect()
}

/// Up to three soups, near and far.
pub fn scattered(rng: &mut Rng) -> BigCells {
    let mut cells = BigCells::new();
    for _ in 0..rng.u8(..4) {
        let (x, y, density) = (offset(rng), offset(rng), rng.f64() / 3.0);
        cells.extend(soup(rng, &x, &y, 50, density));
    }
    cells
}

pub fn translate(cells: &BigCells, dx: &BigInt, dy: &BigInt) -> BigCells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

pub fn transform(cells: &BigCells, symmetry: Symmetry) -> BigCells {
    let image = |(x, y): (BigInt, BigInt)| match symmetry {
        Symmetry::Identity => (x, y),
        Symmetry::Rotate90 => (-y, x),
        Symmetry::Rotate180 => (-x, -y),
        Symmetry::Rotate270 => (y, -x),
        Symmetry::FlipX => (-x, y),
        Symmetry::FlipY => (x, -y),
        Symmetry::Transpose => (y, x),
        Symmetry::AntiTranspose => (-y, -x),
    };
    cells.iter().cloned().map(image).collect()
}

pub fn bounding_box(cells: &BigCells) -> Option<Rect> {
    let (left, right) = (&cells.first()?.0, &cells.last()?.0);
    let rows = cells.iter().map(|(_, y)| y);
    let (top, bottom) = (rows.clone().min()?, rows.max()?);
    Some(Rect::new(left, top, right - left + 1, bottom - top + 1))
}

/// Checks a pattern's cells and measures, and that its tree is the one that they would make.
#[track_caller]
pub fn assert_cells(actual: &Pattern, expected: &BigCells) {
    assert_eq!(&cells(actual), expected);
    assert_eq!(actual.population(), expected.len().into());
    assert_eq!(actual.is_empty(), expected.is_empty());
    assert_eq!(actual.bounding_box(), bounding_box(expected));
    assert_eq!(actual, &pattern(actual.engine(), expected));
}

/// An ordinary engine, and one so small that it has to collect every few operations.
pub fn engines() -> [Engine; 2] {
    [
        Engine::new(),
        Engine::builder().memory_limit(512 << 10).build(),
    ]
}

/// Runs `work` on a stack of 2 MiB.
pub fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}

pub fn filled(rect: &Rect) -> Pattern {
    let nothing = pattern(&Engine::new(), &BigCells::new());
    nothing.with_rect(rect, true).unwrap()
}
