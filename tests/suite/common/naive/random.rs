//! Seeded rules, grids and soups.

use fastrand::Rng;

use super::rule::{HEXAGONAL, MOORE, letters};
use super::{Cells, Joining, NaiveGrid, NaiveRule};

/// A `width` by `height` soup whose top-left corner is (`x`, `y`).
pub fn random_cells(rng: &mut Rng, x: i64, y: i64, width: i64, height: i64, density: f64) -> Cells {
    (x..x + width)
        .flat_map(|x| (y..y + height).map(move |y| (x, y)))
        .filter(|_| rng.f64() < density)
        .collect()
}

/// Only `random_b0` and `random_any` give B0 rules.
impl NaiveRule {
    pub fn random_life_like(rng: &mut Rng) -> Self {
        totalistic(rng, Self::life_like, 8, false)
    }

    /// A Life-like rule with B0, and with S8 half the time.
    pub fn random_b0(rng: &mut Rng) -> Self {
        totalistic(rng, Self::life_like, 8, true)
    }

    pub fn random_hex(rng: &mut Rng) -> Self {
        totalistic(rng, Self::hex, 6, false)
    }

    pub fn random_von_neumann(rng: &mut Rng) -> Self {
        totalistic(rng, Self::von_neumann, 4, false)
    }

    pub fn random_hensel(rng: &mut Rng) -> Self {
        hensel(rng, false)
    }

    /// A hexagonal rule with letters, which Golly does not read.
    pub fn random_hex_letters(rng: &mut Rng) -> Self {
        let (mut text, mut terms) = (String::new(), Vec::new());
        for (centre, heading) in [(false, "B"), (true, "/S")] {
            text += heading;
            for count in 2..=4 {
                let (except, chosen) = (
                    rng.bool(),
                    ["o", "m", "p", "mo", "op", "pm"][rng.usize(..6)],
                );
                text += &format!("{count}{}{chosen}", if except { "-" } else { "" });
                terms.push((centre, count, except, chosen));
            }
        }
        Self::new(text + "H", |view| {
            let key = (view.alive("C"), view.count(HEXAGONAL));
            let term = terms.iter().find(|term| (term.0, term.1) == key);
            term.is_some_and(|term| term.3.contains(view.hexagonal_letter().unwrap()) != term.2)
        })
    }

    /// A MAP rule of any of the three lengths.
    pub fn random_map(rng: &mut Rng) -> Self {
        map(rng, false)
    }

    /// A rule of any family, with B0 about a quarter of the time.
    pub fn random_any(rng: &mut Rng) -> Self {
        let b0 = rng.u8(..4) == 0;
        match rng.u8(..16) {
            0..4 => totalistic(rng, Self::life_like, 8, b0),
            4..6 => totalistic(rng, Self::hex, 6, b0),
            6..8 => totalistic(rng, Self::von_neumann, 4, b0),
            8..12 => hensel(rng, b0),
            12..15 => map(rng, b0),
            _ => Self::wolfram(2 * rng.u8(..128)),
        }
    }
}

/// B1 is rare, because it floods the plane whatever else the rule says.
fn is_born(rng: &mut Rng, count: u8, b0: bool) -> bool {
    match count {
        0 => b0,
        1 if !b0 => rng.u8(..6) == 0,
        _ => rng.bool(),
    }
}

fn totalistic(rng: &mut Rng, rule: fn(&[u8], &[u8]) -> NaiveRule, most: u8, b0: bool) -> NaiveRule {
    let birth: Vec<u8> = (0..=most)
        .filter(|&count| is_born(rng, count, b0))
        .collect();
    let survival: Vec<u8> = (0..=most).filter(|_| rng.bool()).collect();
    rule(&birth, &survival)
}

fn hensel(rng: &mut Rng, b0: bool) -> NaiveRule {
    let mut text = String::new();
    // The centre, the count, whether the letters are exceptions, and the letters.
    let mut terms = Vec::new();
    for (centre, heading) in [(false, "B"), (true, "/S")] {
        text += heading;
        for count in 0..=8 {
            if !(if centre {
                rng.bool()
            } else {
                is_born(rng, count, b0)
            }) {
                continue;
            }
            let mut chosen: Vec<char> = letters(count).map(|(letter, _)| letter).collect();
            rng.shuffle(&mut chosen);
            chosen.truncate(rng.usize(..=chosen.len()));
            let minus = !chosen.is_empty() && rng.bool();
            text += &format!("{count}{}", if minus { "-" } else { "" });
            text.extend(&chosen);
            terms.push((centre, count, minus || chosen.is_empty(), chosen));
        }
    }
    NaiveRule::new(text, |view| {
        let key = (view.alive("C"), view.count(MOORE));
        let term = terms.iter().find(|term| (term.0, term.1) == key);
        term.is_some_and(|(_, _, except, chosen)| {
            view.letter().is_some_and(|letter| chosen.contains(&letter)) != *except
        })
    })
}

fn map(rng: &mut Rng, b0: bool) -> NaiveRule {
    const MOORE_ORDER: &str = "NW N NE W C E SW S SE";
    let order = [MOORE_ORDER, MOORE_ORDER, "S SE W C E NW N", "N W C E S"][rng.usize(..4)];
    let density = 0.2 + 0.4 * rng.f64();
    let mut bits: Vec<bool> = (0..1 << order.split(' ').count())
        .map(|_| rng.f64() < density)
        .collect();
    bits[0] = b0;

    let alphabet: Vec<char> = ('A'..='Z')
        .chain('a'..='z')
        .chain('0'..='9')
        .chain(['+', '/'])
        .collect();
    let mut text = String::from("MAP");
    for six in bits.chunks(6) {
        let set = (0..six.len()).filter(|&at| six[at]);
        text.push(alphabet[set.map(|at| 32 >> at).sum::<usize>()]);
    }
    NaiveRule::new(text, |view| {
        bits[order
            .split(' ')
            .fold(0, |index, place| 2 * index + usize::from(view.alive(place)))]
    })
}

/// Each side is from 1 to `max_side`.
impl NaiveGrid {
    /// A grid of each kind, as near to this size as the kind allows.
    pub fn of_each_kind(rng: &mut Rng, width: i64, height: i64) -> [Self; 10] {
        let torus = |shift_x, shift_y| Joining::Torus { shift_x, shift_y };
        [
            Joining::Plane,
            torus(0, 0),
            torus(rng.i64(-width..=width), 0),
            torus(0, rng.i64(-height..=height)),
            Joining::KleinTopBottom { shifted: false },
            Joining::KleinTopBottom { shifted: true },
            Joining::KleinLeftRight { shifted: false },
            Joining::KleinLeftRight { shifted: true },
            Joining::CrossSurface,
            Joining::Sphere,
        ]
        .map(|joining| match joining {
            Joining::Sphere => Self::new(joining, width.min(height), width.min(height)),
            _ => Self::new(joining, width, height),
        })
    }

    pub fn random_plane(rng: &mut Rng, max_side: i64) -> Self {
        sized(rng, Joining::Plane, max_side)
    }

    /// A torus, shifted two times in three.
    pub fn random_torus(rng: &mut Rng, max_side: i64) -> Self {
        let (width, height) = (rng.i64(1..=max_side), rng.i64(1..=max_side));
        let (shift_x, shift_y) = match rng.u8(..3) {
            0 => (0, 0),
            1 => (rng.i64(-width..=width), 0),
            _ => (0, rng.i64(-height..=height)),
        };
        Self::new(Joining::Torus { shift_x, shift_y }, width, height)
    }

    /// A plane or a torus that is unbounded one way.
    pub fn random_strip(rng: &mut Rng, max_side: i64) -> Self {
        let grid = if rng.bool() { Self::plane } else { Self::torus };
        let side = rng.i64(1..=max_side);
        if rng.bool() {
            grid(side, 0)
        } else {
            grid(0, side)
        }
    }

    pub fn random_klein(rng: &mut Rng, max_side: i64) -> Self {
        let shifted = rng.bool();
        let joining = match rng.bool() {
            true => Joining::KleinTopBottom { shifted },
            false => Joining::KleinLeftRight { shifted },
        };
        sized(rng, joining, max_side)
    }

    pub fn random_cross_surface(rng: &mut Rng, max_side: i64) -> Self {
        sized(rng, Joining::CrossSurface, max_side)
    }

    pub fn random_sphere(rng: &mut Rng, max_side: i64) -> Self {
        let side = rng.i64(1..=max_side);
        Self::new(Joining::Sphere, side, side)
    }

    pub fn random_any(rng: &mut Rng, max_side: i64) -> Self {
        let kinds = [
            Self::random_plane,
            Self::random_torus,
            Self::random_strip,
            Self::random_klein,
            Self::random_cross_surface,
            Self::random_sphere,
        ];
        kinds[rng.usize(..kinds.len())](rng, max_side)
    }

    /// A soup that fills the grid, or 24 cells of it in an unbounded direction.
    pub fn random_fill(&self, rng: &mut Rng, density: f64) -> Cells {
        let span = |start, size| if size == 0 { (-12, 24) } else { (start, size) };
        let ((x, width), (y, height)) =
            (span(self.left(), self.width), span(self.top(), self.height));
        random_cells(rng, x, y, width, height, density)
    }
}

fn sized(rng: &mut Rng, joining: Joining, max_side: i64) -> NaiveGrid {
    NaiveGrid::new(joining, rng.i64(1..=max_side), rng.i64(1..=max_side))
}
