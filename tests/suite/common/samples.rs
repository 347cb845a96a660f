//! Well-known patterns of Life.

use hashlife::Pattern;

use super::{Cells, parse};

pub const ACORN: &str = "bo$3bo$2o2b3o!";
pub const BLOCK: &str = "2o$2o!";
/// It vanishes in generation 130.
pub const DIEHARD: &str = "6bo$2o$bo3b3o!";
/// It moves to the south-east.
pub const GLIDER: &str = "bo$2bo$3o!";
/// The Gosper glider gun (Bill Gosper, 1970).
pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
/// The lightweight spaceship, moving west.
pub const LWSS: &str = "bo2bo$o$o3bo$4o!";
pub const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
pub const QUEEN_BEE_SHUTTLE: &str = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";
/// A rake of period 20, known since the early 1970s.
pub const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$\
    6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
pub const R_PENTOMINO: &str = "b2o$2o$bo!";
/// Ten cells that become a switch engine, and grow for ever.
pub const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

/// The cells of [`GLIDER`], moved to lie on both sides of each axis.
pub const GLIDER_CELLS: [(i32, i32); 5] = [(-1, 0), (0, 0), (1, 0), (1, -1), (0, -2)];

/// The cells of [`GLIDER`], with the top left of its bounding box at (`x`, `y`).
pub fn glider_at(x: i64, y: i64) -> Cells {
    let place = |(u, v)| (x + i64::from(u) + 1, y + i64::from(v) + 2);
    GLIDER_CELLS.map(place).into()
}

pub fn glider() -> Pattern {
    parse(GLIDER)
}

pub fn gun() -> Pattern {
    parse(GOSPER_GUN)
}

pub fn gun_at_10_to_30() -> Pattern {
    gun().advance(10_u128.pow(30)).unwrap()
}
