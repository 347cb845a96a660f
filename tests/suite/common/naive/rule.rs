//! Rules from their definitions, stepped one generation at a time.

use std::array::from_fn;
use std::collections::BTreeSet;

use super::NaiveGrid;

/// The cells that differ from the background, as (x, y).
pub type Cells = BTreeSet<(i64, i64)>;

/// Nine cells in reading order, the first in the lowest bit.
#[derive(Clone, Copy)]
pub(super) struct View(usize);

impl View {
    const PLACES: [&str; 9] = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"];

    pub fn alive(self, place: &str) -> bool {
        let bit = Self::PLACES.iter().position(|&known| known == place);
        self.0 >> bit.expect("a compass point or C") & 1 == 1
    }

    /// How many of the blank-separated `places` are alive.
    pub fn count(self, places: &str) -> u8 {
        places.split(' ').filter(|place| self.alive(place)).count() as u8
    }

    /// The letter for the live hexagonal neighbours, by the gaps between them, if there are 2 to 4.
    pub fn hexagonal_letter(self) -> Option<char> {
        let count = self.count(HEXAGONAL);
        let marked = HEXAGONAL
            .split(' ')
            .map(|place| self.alive(place) == (count <= 3));
        let places: Vec<usize> = (0..).zip(marked).filter(|at| at.1).map(|at| at.0).collect();
        let gap = |a: usize, b: usize| (b - a).min(6 - (b - a));
        match places[..] {
            [a, b] => Some(['o', 'm', 'p'][gap(a, b) - 1]),
            [a, b, c] => Some(match [gap(a, b), gap(b, c), gap(a, c)] {
                [2, 2, 2] => 'p',
                gaps if gaps.contains(&3) => 'm',
                _ => 'o',
            }),
            _ => None,
        }
    }

    /// Hensel's letter for the live neighbours, unless there are 0 or 8.
    pub fn letter(self) -> Option<char> {
        let count = self.count(MOORE);
        let ring: Vec<&str> = MOORE.split(' ').collect();
        let marked: [bool; 8] = from_fn(|at| self.alive(ring[at]) == (count <= 4));
        let found = letters(count).find(|(_, places)| {
            let listed: [bool; 8] = from_fn(|at| places.split(' ').any(|place| place == ring[at]));
            [0, 2, 4, 6].into_iter().any(|turn| {
                (0..8).all(|at| listed[at] == marked[(turn + at) % 8])
                    || (0..8).all(|at| listed[at] == marked[(turn + 8 - at) % 8])
            })
        });
        found.map(|(letter, _)| letter)
    }
}

/// Clockwise, so that a quarter turn is two places on.
pub(super) const MOORE: &str = "N NE E SE S SW W NW";
pub(super) const HEXAGONAL: &str = "N E SE S W NW";
pub(super) const VON_NEUMANN: &str = "N E S W";

/// Each letter's live neighbours for the counts 1 to 4, which are its dead ones for 7 to 5.
const HENSEL: [(char, [&str; 4]); 13] = [
    ('a', ["", "N NE", "N NE E", "N NE E SE"]),
    ('c', ["NE", "NE SE", "NE SE SW", "NE SE SW NW"]),
    ('e', ["N", "N E", "N E S", "N E S W"]),
    ('i', ["", "N S", "NW N NE", "N NE SE S"]),
    ('j', ["", "", "N NE W", "N NE S W"]),
    ('k', ["", "N SE", "N E SW", "N NE SE W"]),
    ('n', ["", "NE SW", "N NE SE", "N NE SE NW"]),
    ('q', ["", "", "N NE SW", "N NE E SW"]),
    ('r', ["", "", "N NE S", "N NE E S"]),
    ('t', ["", "", "", "NW N NE S"]),
    ('w', ["", "", "", "N NE SW W"]),
    ('y', ["", "", "N SE SW", "N NE SE SW"]),
    ('z', ["", "", "", "N NE S SW"]),
];

pub(super) fn letters(count: u8) -> impl Iterator<Item = (char, &'static str)> {
    let column = usize::from(count.min(8 - count)).checked_sub(1);
    HENSEL
        .into_iter()
        .filter_map(move |(letter, places)| Some((letter, places[column?])))
        .filter(|(_, places)| !places.is_empty())
}

#[derive(Clone)]
pub struct NaiveRule {
    /// A spelling that Golly reads, with the grid. It need not be the canonical one.
    pub text: String,
    pub grid: Option<NaiveGrid>,
    /// The next state for each [`View`].
    next: Vec<bool>,
}

impl NaiveRule {
    pub(super) fn new(text: String, next: impl Fn(View) -> bool) -> Self {
        let next = (0..512).map(View).map(next).collect();
        let grid = None;
        Self { text, grid, next }
    }

    pub fn life() -> Self {
        Self::life_like(&[3], &[2, 3])
    }

    pub fn life_like(birth: &[u8], survival: &[u8]) -> Self {
        Self::totalistic(birth, survival, MOORE, "")
    }

    pub fn hex(birth: &[u8], survival: &[u8]) -> Self {
        Self::totalistic(birth, survival, HEXAGONAL, "H")
    }

    pub fn von_neumann(birth: &[u8], survival: &[u8]) -> Self {
        Self::totalistic(birth, survival, VON_NEUMANN, "V")
    }

    fn totalistic(birth: &[u8], survival: &[u8], neighbours: &str, suffix: &str) -> Self {
        let digits = |counts: &[u8]| counts.iter().map(u8::to_string).collect::<String>();
        let text = format!("B{}/S{}{suffix}", digits(birth), digits(survival));
        Self::new(text, |view| {
            if view.alive("C") { survival } else { birth }.contains(&view.count(neighbours))
        })
    }

    pub fn wolfram(number: u8) -> Self {
        Self::new(format!("W{number}"), |view| {
            let above = 4 * view.count("NW") + 2 * view.count("N") + view.count("NE");
            view.alive("C") || number >> above & 1 == 1
        })
    }

    pub fn on_grid(mut self, grid: NaiveGrid) -> Self {
        self.text = format!("{}:{grid}", self.text.split(':').next().unwrap());
        self.grid = Some(grid);
        self
    }

    /// The true next state of the middle cell of three rows.
    pub fn next_state(&self, rows: [[bool; 3]; 3]) -> bool {
        let alive = (0..9).filter(|bit| rows[bit / 3][bit % 3]);
        self.next[alive.map(|bit| 1 << bit).sum::<usize>()]
    }

    /// Whether the cells that are not stored are alive at `generation`.
    pub fn background(&self, generation: u64) -> bool {
        let (born, survives) = (self.next[0], self.next[511]);
        born && (survives || generation % 2 == 1)
    }

    /// The stored cells `n` generations on. Those outside the grid are dropped first.
    pub fn advance(&self, cells: &Cells, from_generation: u64, n: u64) -> Cells {
        let mut cells: Vec<_> = cells.iter().copied().filter(|&c| self.holds(c)).collect();
        for done in 0..n {
            cells = self.step(cells, from_generation % 2 + done);
        }
        cells.into_iter().collect()
    }

    fn holds(&self, cell: (i64, i64)) -> bool {
        self.grid.is_none_or(|grid| grid.contains(cell))
    }

    /// Each stored cell reports to the nine that see it, and sorting gathers the reports.
    fn step(&self, mut cells: Vec<(i64, i64)>, generation: u64) -> Vec<(i64, i64)> {
        if let Some(grid) = self.grid {
            cells.extend(grid.images(&cells));
        }
        let mut reports = Vec::with_capacity(9 * cells.len());
        for bit in 0..9 {
            let (dx, dy) = (bit % 3 - 1, bit / 3 - 1);
            reports.extend(
                cells
                    .iter()
                    .map(|&(x, y)| ((x - dx, y - dy), 1_usize << bit)),
            );
        }
        reports.sort_by_key(|&(cell, _)| cell);

        let background = if self.background(generation) { 511 } else { 0 };
        let next_background = self.background(generation + 1);
        let mut next = Vec::new();
        for group in reports.chunk_by(|a, b| a.0 == b.0) {
            let view = group
                .iter()
                .fold(background, |view, report| view ^ report.1);
            if self.next[view] != next_background && self.holds(group[0].0) {
                next.push(group[0].0);
            }
        }
        next
    }
}

impl std::fmt::Debug for NaiveRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}
