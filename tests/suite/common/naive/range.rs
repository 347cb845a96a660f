//! Larger than Life and HROT: a weighted sum over a wide neighbourhood.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::NaiveAutomaton;
use super::generations::{age, random_state_count};

/// The letters that may follow `N`.
pub const RANGE_SHAPES: &str = "MNC2+X*#BDHA3LG@W";

type Runs = Vec<RangeInclusive<i64>>;

/// The weight of a cell other than the centre, in a shape that needs no digits.
fn weight(shape: char, r: i64, (i, j): (i64, i64)) -> i64 {
    let (cross, saltire) = (i == 0 || j == 0, i.abs() == j.abs());
    i64::from(match shape {
        'M' => true,
        'N' => i.abs() + j.abs() <= r,
        'C' => i * i + j * j <= r * r + r,
        '2' => i * i + j * j <= r * r,
        '+' => cross,
        'X' => saltire,
        '*' => cross || saltire,
        '#' => i.abs() == 1 || j.abs() == 1,
        'B' => (i + j) % 2 != 0,
        'D' => (i + j) % 2 == 0,
        'H' => (i - j).abs() <= r,
        'A' => cross || i == j,
        '3' => (i == 0 && j < 0) || (j == 0 && i < 0) || (i == j && i > 0),
        'L' if j >= 0 => i.abs() <= 2 * r - j,
        'L' => i.abs() <= 2 * r + 1 + j,
        'G' => return (r + 1 - i.abs()) * (r + 1 - j.abs()),
        _ => unreachable!("{shape}"),
    })
}

/// Bits as hexadecimal digits, the first on top.
fn hex(bits: &[bool]) -> String {
    let value = |four: &[bool]| four.iter().fold(0, |sum, &bit| 2 * sum + u32::from(bit));
    let digit = |four| char::from_digit(value(four), 16).unwrap();
    bits.chunks(4).map(digit).collect()
}

/// Runs as HROT writes them.
fn list(runs: &Runs) -> String {
    let spell = |run: &RangeInclusive<i64>| match run.clone().into_inner() {
        (start, end) if start == end => start.to_string(),
        (start, end) => format!("{start}-{end}"),
    };
    Vec::from_iter(runs.iter().map(spell)).join(",")
}

/// What is summed, and how.
struct Sum {
    /// What follows `N`.
    text: String,
    reach: i64,
    weights: Vec<((i64, i64), i64)>,
    /// For each state.
    multipliers: Vec<i64>,
    /// Whether the weights are upside down where x + y is odd.
    flips: bool,
}

impl Sum {
    fn random(rng: &mut Rng, shape: char, r: i64, states: u16, counts_centre: bool) -> Self {
        let reach = if shape == 'L' { 2 * r } else { r };
        let mut places =
            Vec::from_iter((-r..=r).flat_map(|j| (-reach..=reach).map(move |i| (i, j))));
        places.retain(|&place| shape == 'W' || place != (0, 0));
        let mut text = shape.to_string();
        let mut multipliers = Vec::from_iter((0..states).map(|state| i64::from(state == 1)));

        let values: Vec<i64> = match shape {
            '@' => {
                let mask = Vec::from_iter((0..places.len()).map(|at| at == 1 || rng.bool()));
                text += &hex(&mask);
                mask.into_iter().map(i64::from).collect()
            }
            'W' => {
                let (digits, sign) = [(1, 8), (2, 128)][rng.usize(..2)];
                let mut values = Vec::new();
                for at in 0..places.len() {
                    let (size, is_negative) = (rng.i64(0..sign), rng.u8(..6) == 0);
                    let (size, is_negative) = if at == 1 {
                        (5, false)
                    } else {
                        (size, is_negative)
                    };
                    text += &format!("{:0digits$x}", size + sign * i64::from(is_negative));
                    values.push(if is_negative { -size } else { size });
                }
                if states < 10 && rng.bool() {
                    multipliers[1..].fill_with(|| [0, 1, 1, 2, 15][rng.usize(..5)]);
                    multipliers[1] = multipliers[1].max(1);
                    text.push(',');
                    text.extend(multipliers.iter().map(|factor| format!("{factor:x}")));
                }
                values
            }
            _ => places.iter().map(|&at| weight(shape, r, at)).collect(),
        };
        let mut weights = Vec::from_iter(places.into_iter().zip(values));
        if shape != 'W' {
            let own = if shape == 'G' { (r + 1) * (r + 1) } else { 0 };
            weights.push(((0, 0), own + i64::from(counts_centre)));
        }
        weights.retain(|&(_, weight)| weight != 0);
        if "@W".contains(shape) {
            text += ["", "", "H", "L"][rng.usize(..4)];
        }
        Self {
            flips: text.ends_with('L'),
            text,
            reach,
            weights,
            multipliers,
        }
    }

    /// Up to `most` runs of sums from `least`, in order, and mostly where soups have theirs.
    fn random_runs(&self, rng: &mut Rng, least: i64, most: usize) -> Runs {
        let full: i64 = self.weights.iter().map(|it| it.1.max(0)).sum();
        let mut runs = Runs::new();
        let mut start = rng.i64(least..=least.max(full / 4));
        while runs.len() < most && start <= full {
            let end = full.min(start + rng.i64(0..=full / (1 + most as i64)));
            runs.push(start..=end);
            start = end + 1 + rng.i64(0..=1 + full / 8);
        }
        runs
    }

    fn rule(self, name: String, birth: Runs, survival: Runs) -> NaiveAutomaton {
        let states = self.multipliers.len() as u16;
        let mut rule = NaiveAutomaton::new(name, states, self.reach, move |around| {
            let down = if self.flips && around.is_odd { -1 } else { 1 };
            let mut sum = 0;
            for &((i, j), weight) in &self.weights {
                sum += weight * self.multipliers[usize::from(around.at((i, j * down)))];
            }
            let runs = if around.centre() == 0 {
                &birth
            } else {
                &survival
            };
            let lives = runs.iter().any(|run| run.contains(&sum));
            age(around.centre(), lives, states)
        });
        rule.has_background = states == 2;
        rule
    }
}

/// A number of states, which is 2 half the time, and what follows `C` for it.
fn random_states(rng: &mut Rng) -> (u16, u16) {
    match random_state_count(rng).min(255) {
        _ if rng.bool() => (2, rng.u16(..=2)),
        states => (states, states),
    }
}

impl NaiveAutomaton {
    /// Any shape in either of Golly's long spellings, with a range up to `most`.
    pub fn random_range(rng: &mut Rng, most: i64) -> Self {
        let shape = char::from(*rng.choice(RANGE_SHAPES.as_bytes()).unwrap());
        let r = rng.i64(1..=most);
        match rng.bool() {
            true => Self::random_larger_than_life(rng, shape, r),
            false => Self::random_hrot(rng, shape, r),
        }
    }

    pub fn random_larger_than_life(rng: &mut Rng, shape: char, r: i64) -> Self {
        let ((states, c), m) = (random_states(rng), rng.i64(0..=1));
        let sum = Sum::random(rng, shape, r, states, m == 1);
        let (birth, survival) = (sum.random_runs(rng, 1, 1), sum.random_runs(rng, m, 1));
        let name = format!("R{r},C{c},M{m},S{:?},B{:?},N", survival[0], birth[0]);
        let name = name.replace("..=", "..") + &sum.text;
        sum.rule(name, birth, survival)
    }

    pub fn random_hrot(rng: &mut Rng, shape: char, r: i64) -> Self {
        let (states, c) = random_states(rng);
        let sum = Sum::random(rng, shape, r, states, false);
        let lengths = (rng.usize(1..5), rng.usize(..5));
        let birth = sum.random_runs(rng, 1, lengths.0);
        let survival = sum.random_runs(rng, 0, lengths.1);
        let mut name = format!("R{r},C{c},S{},B{}", list(&survival), list(&birth));
        if shape != 'M' || rng.bool() {
            name += &format!(",N{}", sum.text);
        }
        sum.rule(name, birth, survival)
    }

    /// HROT with these counts, in a shape that needs no digits.
    pub fn hrot(shape: char, r: i64, states: u16, birth: Runs, survival: Runs) -> Self {
        let sum = Sum::random(&mut Rng::with_seed(0), shape, r, states, false);
        let name = format!(
            "R{r},C{states},S{},B{},N{shape}",
            list(&survival),
            list(&birth)
        );
        sum.rule(name, birth, survival)
    }

    /// B0 in either spelling. Half the time a cell survives where all are alive.
    pub fn random_range_with_b0(rng: &mut Rng, shape: char, r: i64, states: u16) -> Self {
        let (is_hrot, counts_centre) = (rng.bool(), rng.bool());
        let sum = Sum::random(rng, shape, r, states, !is_hrot && counts_centre);
        let full = sum.multipliers[1] * sum.weights.iter().map(|it| it.1).sum::<i64>();
        let (full, most) = (full.max(2), if is_hrot { 3 } else { 1 });
        let (mut birth, mut survival) =
            (sum.random_runs(rng, 1, most), sum.random_runs(rng, 1, most));
        birth[0] = 0..=*birth[0].end();
        if rng.bool() {
            survival.truncate(most - 1);
            survival.push(rng.i64(full / 2..=full)..=full);
        }
        let counts = match is_hrot {
            true => format!("S{},B{}", list(&survival), list(&birth)),
            false => format!(
                "M{},S{:?},B{:?}",
                u8::from(counts_centre),
                survival[0],
                birth[0]
            ),
        };
        let name = format!(
            "R{r},C{states},{},N{}",
            counts.replace("..=", ".."),
            sum.text
        );
        sum.rule(name, birth, survival)
    }

    /// A square neighbourhood in Evans's spelling, or in one of Catagolue's two.
    pub fn random_short_range(rng: &mut Rng, r: i64) -> Self {
        let spelling = rng.u8(..3);
        let (states, prefix) = match random_states(rng).0 {
            states if states > 2 && spelling > 0 => (states, format!("g{states}")),
            _ => (2, String::new()),
        };
        let sum = Sum::random(rng, 'M', r, states, spelling < 2);
        let (least, most) = if spelling < 2 { (1, 1) } else { (0, 4) };
        let (birth, survival) = (
            sum.random_runs(rng, 1, most),
            sum.random_runs(rng, least, most),
        );
        let [(b0, b1), (s0, s1)] = [&birth, &survival].map(|runs| runs[0].clone().into_inner());
        let digits = |runs: &Runs| {
            let has = |count| runs.iter().any(|run| run.contains(&count));
            hex(&Vec::from_iter((1..=4 * r * (r + 1)).rev().map(has)))
        };
        let name = match spelling {
            0 => format!("{r},{b0},{b1},{s0},{s1}"),
            1 => format!("{prefix}r{r}b{b0}t{b1}s{s0}t{s1}"),
            _ => {
                let zero = if s0 == 0 { "z" } else { "" };
                format!(
                    "{prefix}r{r}b{}s{}{zero}",
                    digits(&birth),
                    digits(&survival)
                )
            }
        };
        sum.rule(name, birth, survival)
    }
}
