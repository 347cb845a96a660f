//! Spaceships of Life on all eight headings, and random traffic made of them.

use fastrand::Rng;

use super::{Cells, NaiveRule};

/// Richard Guy's glider, flying south-east.
const GLIDER: &str = ".o. ..o ooo";

/// John Conway's light, middle and heavy spaceships, flying east.
const SHIPS: [&str; 3] = [
    "o..o. ....o o...o .oooo",
    "..o... o...o. .....o o....o .ooooo",
    "..oo... o....o. ......o o.....o .oooooo",
];

/// A block, a beehive, a boat and a blinker.
const ASH: [&str; 4] = ["oo oo", ".oo. o..o .oo.", "oo. o.o .o.", "ooo"];

fn drawn(rows: &str) -> Cells {
    let cells = |(y, row): (i64, &str)| -> Vec<_> {
        let alive = (0..).zip(row.chars()).filter(|&(_, cell)| cell == 'o');
        alive.map(|(x, _)| (x, y)).collect()
    };
    (0..).zip(rows.split(' ')).flat_map(cells).collect()
}

/// A line through the origin, and which way along it is forward.
#[derive(Clone, Copy, Debug)]
pub struct Road {
    pub is_diagonal: bool,
    /// Clockwise, from south-east or from east.
    pub quarter_turns: u8,
}

impl Road {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|way| Self {
            is_diagonal: way < 4,
            quarter_turns: way % 4,
        })
    }

    pub fn random(rng: &mut Rng) -> Self {
        Self::all().nth(rng.usize(..8)).unwrap()
    }

    /// A ship of any size, phase and handedness, about `along` the road and in `lane`.
    pub fn ship(self, rng: &mut Rng, is_forward: bool, along: i64, lane: i64) -> Cells {
        let shape = match self.is_diagonal {
            true => GLIDER,
            false => SHIPS[rng.usize(..3)],
        };
        let cells = NaiveRule::life().advance(&drawn(shape), 0, rng.u64(..4));
        let (is_mirrored, sign) = (rng.bool(), if is_forward { 1 } else { -1 });
        let turned = cells
            .into_iter()
            .map(|(x, y)| match (is_mirrored, self.is_diagonal) {
                (false, _) => (sign * x, sign * y),
                (true, true) => (sign * y, sign * x),
                (true, false) => (sign * x, sign * (3 - y)),
            });
        self.place(turned, along, lane)
    }

    /// A small still life or a blinker.
    pub fn ash(self, rng: &mut Rng, along: i64, lane: i64) -> Cells {
        self.place(drawn(ASH[rng.usize(..4)]), along, lane)
    }

    /// `count` ships in one lane that fly toward the origin, at uneven distances from `start` on.
    pub fn stream(
        self,
        rng: &mut Rng,
        is_forward: bool,
        lane: i64,
        start: i64,
        count: usize,
    ) -> Cells {
        let (mut cells, mut distance) = (Cells::new(), start);
        for _ in 0..count {
            let along = if is_forward { -distance } else { distance };
            cells.extend(self.ship(rng, is_forward, along, lane));
            distance += rng.i64(14..45);
        }
        cells
    }

    fn place(self, cells: impl IntoIterator<Item = (i64, i64)>, along: i64, lane: i64) -> Cells {
        let down = lane + if self.is_diagonal { along } else { 0 };
        let turned = |cell: (i64, i64)| (0..self.quarter_turns).fold(cell, |(x, y), _| (-y, x));
        (cells
            .into_iter()
            .map(|(x, y)| turned((x + along, y + down))))
        .collect()
    }
}

/// Streams of up to `most` ships on one road or two, whose lanes may be anything from the same to
/// far apart, and perhaps some ash among them.
pub fn random_traffic(rng: &mut Rng, most: usize) -> Cells {
    let mut cells = Cells::new();
    for _ in 0..1 + usize::from(rng.u8(..4) == 0) {
        let (road, mut lane) = (Road::random(rng), rng.i64(-40..0));
        for stream in 0..rng.usize(2..5) {
            let (start, count) = (rng.i64(-30..60), rng.usize(1..=most));
            cells.extend(road.stream(rng, stream % 2 == 0, lane, start, count));
            lane += rng.i64(6..30);
        }
        for _ in 0..rng.usize(..6).saturating_sub(3) {
            let (along, lane) = (rng.i64(-150..150), rng.i64(-50..=lane));
            cells.extend(road.ash(rng, along, lane));
        }
    }
    let (dx, dy) = (rng.i64(-200..200), rng.i64(-200..200));
    cells.into_iter().map(|(x, y)| (x + dx, y + dy)).collect()
}
