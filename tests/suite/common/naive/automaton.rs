//! Rules of any number of states and any range, stepped cell by cell.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::rc::Rc;

use fastrand::Rng;

use super::{NaiveGrid, NaiveRule};

/// The state of each cell that is not in state 0.
pub type States = BTreeMap<(i64, i64), u8>;

/// What one cell sees.
pub(super) struct Around<'a> {
    rows: &'a [u8],
    width: i64,
    centre: i64,
    /// Whether x + y is odd, counted from the corner on a bounded grid.
    pub is_odd: bool,
}

impl Around<'_> {
    /// The state `i` cells to the right and `j` down.
    pub fn at(&self, (i, j): (i64, i64)) -> u8 {
        self.rows[(self.centre + j * self.width + i) as usize]
    }

    pub fn centre(&self) -> u8 {
        self.at((0, 0))
    }

    /// The nine nearest cells, top row first, each as whether its state counts as alive.
    pub fn alive(&self, counts: impl Fn(u8) -> bool) -> [[bool; 3]; 3] {
        [-1, 0, 1].map(|j| [-1, 0, 1].map(|i| counts(self.at((i, j)))))
    }
}

/// The offsets of blank-separated compass points, and of `C` for the centre.
pub(super) fn offsets(places: &str) -> Vec<(i64, i64)> {
    let along =
        |place: &str, less, more| i64::from(place.contains(more)) - i64::from(place.contains(less));
    let offset = |place| (along(place, 'W', 'E'), along(place, 'N', 'S'));
    places.split(' ').map(offset).collect()
}

#[derive(Clone)]
pub struct NaiveAutomaton {
    /// A spelling of the rule, or its name, without the grid.
    pub name: String,
    /// The name and the text of the file that defines it, if it needs one.
    pub file: Option<(String, String)>,
    pub states: u16,
    /// The states that random fills are made of.
    pub palette: Vec<u8>,
    pub grid: Option<NaiveGrid>,
    /// How far a cell sees.
    pub reach: i64,
    /// Whether its cells are those that differ from the background. Then it has two states.
    pub(super) has_background: bool,
    next: Rc<dyn Fn(&Around<'_>) -> u8>,
}

impl NaiveAutomaton {
    pub(super) fn new(
        name: String,
        states: u16,
        reach: i64,
        next: impl Fn(&Around<'_>) -> u8 + 'static,
    ) -> Self {
        Self {
            name,
            file: None,
            states,
            palette: (1..states).map(|state| state as u8).collect(),
            grid: None,
            reach,
            has_background: false,
            next: Rc::new(next),
        }
    }

    /// A rule of two states, in which all beyond a plane is dead.
    pub fn of_true_states(rule: NaiveRule) -> Self {
        Self::new(rule.text.clone(), 2, 1, move |around| {
            rule.next_state(around.alive(|state| state == 1)).into()
        })
    }

    /// A rule of any family, on the unbounded plane.
    pub fn random_any(rng: &mut Rng) -> Self {
        match rng.u8(..8) {
            0 => Self::random_range(rng, 3),
            _ => Self::random_near(rng),
        }
    }

    /// A rule of any family of range 1, which is what every kind of grid takes.
    pub fn random_near(rng: &mut Rng) -> Self {
        match rng.u8(..8) {
            0..2 => Self::random_generations(rng),
            2..4 => Self::random_marked(rng),
            4..6 => Self::random_table(rng, false),
            6 => Self::random_tree(rng, false),
            _ => rng.choice(Self::built_in()).unwrap(),
        }
    }

    pub fn on_grid(mut self, grid: NaiveGrid) -> Self {
        self.grid = Some(grid);
        self
    }

    /// The rule string, with the grid.
    pub fn text(&self) -> String {
        let suffix = self.grid.map(|grid| format!(":{grid}"));
        self.name.clone() + &suffix.unwrap_or_default()
    }

    /// A soup that fills the grid, or `side` cells somewhere near the origin where it is unbounded.
    ///
    /// It favours one state, and half the time has only a few, so that rare meetings happen too.
    pub fn random_fill(&self, rng: &mut Rng, side: i64) -> States {
        let mut palette = self.palette.clone();
        if rng.bool() {
            rng.shuffle(&mut palette);
            palette.truncate(rng.usize(2..6));
        }
        let favourite = if rng.u8(..4) == 0 { palette[0] } else { 1 };
        let (density, bias) = (0.3 + 0.6 * rng.f64(), 0.7 * rng.f64());
        let [columns, rows] = self.spans().map(|span| {
            let start = rng.i64(-side - 4..4);
            span.unwrap_or((start, start + side))
        });
        let mut cells = States::new();
        for cell in places(columns, rows) {
            if rng.f64() < density {
                let any = palette[rng.usize(..palette.len())];
                cells.insert(cell, if rng.f64() < bias { favourite } else { any });
            }
        }
        cells
    }

    /// The cells `n` generations on. Once they repeat in place, `n` may be of any size.
    pub fn advance(&self, cells: &States, n: u64) -> States {
        self.advance_from(cells, 0, n)
    }

    /// Likewise, from this `generation`.
    pub fn advance_from(&self, cells: &States, generation: u64, n: u64) -> States {
        let (mut cells, mut seen) = (cells.clone(), HashMap::new());
        for now in generation..generation + n {
            let background = self.background(now);
            if n > 100
                && let Some(earlier) = seen.insert((cells.clone(), background), now)
            {
                return self.advance_from(&cells, now, (generation + n - now) % (now - earlier));
            }
            cells = self.step(&cells, [background, self.background(now + 1)]);
        }
        cells
    }

    /// The true state of empty space. If it comes alive and stays so, it always was.
    pub fn background(&self, generation: u64) -> u8 {
        let after = |state: u8| {
            let width = 2 * self.reach + 1;
            (self.next)(&Around {
                rows: &vec![state; (width * width) as usize],
                width,
                centre: width * width / 2,
                is_odd: false,
            })
        };
        match (self.has_background, generation % 2) {
            (false, _) => 0,
            (true, 0) => after(after(0)),
            (true, _) => after(0),
        }
    }

    /// The same rule on true states, in which all beyond a plane is dead.
    pub fn without_background(mut self) -> Self {
        self.has_background = false;
        self
    }

    /// The start and the end of the grid's columns and rows, where it has them.
    fn spans(&self) -> [Option<(i64, i64)>; 2] {
        let span = |start, size| (size != 0).then_some((start, start + size));
        self.grid.map_or([None; 2], |grid| {
            [span(grid.left(), grid.width), span(grid.top(), grid.height)]
        })
    }

    /// Copies the true states of all that can matter into an array, and asks each cell that could
    /// change. The backgrounds are those of now and of the next generation.
    fn step(&self, cells: &States, [background, next_background]: [u8; 2]) -> States {
        let widen = |(start, end)| (start - self.reach, end + self.reach);
        let occupied = |along: fn(&(i64, i64)) -> i64| {
            let all = cells.keys().map(along);
            widen((all.clone().min().unwrap_or(0), all.max().unwrap_or(0) + 1))
        };
        let [columns, rows] = self.spans();
        let columns = columns.unwrap_or_else(|| occupied(|cell| cell.0));
        let rows = rows.unwrap_or_else(|| occupied(|cell| cell.1));

        let ((left, right), (top, bottom)) = (widen(columns), widen(rows));
        let width = right - left;
        let index = |(x, y): (i64, i64)| (y - top) * width + x - left;
        let mut array = vec![background; (width * (bottom - top)) as usize];
        for (&cell, &state) in cells {
            array[index(cell) as usize] = state ^ background;
        }
        let corner = self.grid.map_or((0, 0), |grid| (grid.left(), grid.top()));
        if let Some(grid) = self.grid {
            for (x, y) in places((left, right), (top, bottom)) {
                if let Some((u, v)) = grid.seen_at((x - corner.0, y - corner.1)) {
                    array[index((x, y)) as usize] =
                        array[index((u + corner.0, v + corner.1)) as usize];
                }
            }
        }

        let next = places(columns, rows).map(|(x, y)| {
            let around = Around {
                rows: &array,
                width,
                centre: index((x, y)),
                is_odd: (x - corner.0 + y - corner.1) % 2 != 0,
            };
            ((x, y), (self.next)(&around) ^ next_background)
        });
        next.filter(|&(_, state)| state != 0).collect()
    }
}

fn places(columns: (i64, i64), rows: (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    (columns.0..columns.1).flat_map(move |x| (rows.0..rows.1).map(move |y| (x, y)))
}

impl fmt::Debug for NaiveAutomaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())?;
        match &self.file {
            Some((name, text)) => write!(f, ", from {name}:\n{text}"),
            None => Ok(()),
        }
    }
}
