//! The operations that the fuzzer's bytes stand for.

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;
use hashlife::{Direct, Lattice, Layers};

use crate::naive::{Cells, NaiveGrid, NaiveRule, random_cells, random_traffic};

const MOST_STEPS: usize = 24;

#[derive(Debug)]
pub struct Script {
    pub engines: [Limits; 2],
    pub first: Soup,
    pub steps: Vec<Step>,
}

#[derive(Arbitrary, Debug)]
pub struct Limits {
    memory: u8,
    threads: u8,
    /// For `layers` and `direct`.
    layers: u8,
    lattice: [u8; 2],
}

/// An operation on the patterns in two slots, whose result goes to a third.
#[derive(Arbitrary, Debug)]
pub struct Step {
    pub slots: u8,
    pub operation: Operation,
}

#[derive(Arbitrary, Debug)]
pub enum Operation {
    Soup(Soup),
    /// Streams of spaceships, from a seed.
    Traffic(u32),
    Rule(RuleSeed),
    Advance(u8),
    /// Steps by so many times 32 generations, which is far enough for layers to pass each other.
    Fly(u8),
    /// Takes four steps of a simulation, of up to three generations each, and looks after each.
    Simulate(u8),
    /// Steps on three threads at once, while a fourth collects and copies.
    AdvanceTogether(u8),
    /// Steps far beyond the simulator's reach, and cancels at the given progress report.
    Leap {
        count: u8,
        exponent: u8,
        reports: u8,
    },
    Union,
    Intersection,
    SymmetricDifference,
    Difference,
    Translate(Offset, Offset),
    /// Moves by ±2 to this power, less one, and back.
    FarAndBack(u8),
    Transform(u8),
    Crop(Offset, Offset, Offset, Offset),
    Fill {
        x: Offset,
        y: Offset,
        width: u8,
        height: u8,
        alive: bool,
    },
    Find(Shape, u8),
    Replace(Shape, Shape, u8),
    Components(u8),
    MoveToOtherEngine,
    WriteAndRead(bool),
    CollectGarbage,
}

/// A number near a multiple of a power of two, where squares meet.
#[derive(Arbitrary, Debug)]
pub struct Offset(i8, u8);

#[derive(Arbitrary, Debug)]
pub struct Soup {
    seed: u8,
    size: [u8; 2],
    density: u8,
}

#[derive(Arbitrary, Debug)]
pub struct RuleSeed {
    rule: u16,
    grid: Option<(u16, u8)>,
}

/// Four by four cells, and how far apart they lie.
#[derive(Arbitrary, Debug)]
pub struct Shape(u16, u8);

/// Every byte is used, where a derived list would end at the first even one.
impl Arbitrary<'_> for Script {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        let (engines, first) = bytes.arbitrary()?;
        let mut steps = Vec::new();
        while !bytes.is_empty() && steps.len() < MOST_STEPS {
            steps.push(bytes.arbitrary()?);
        }
        Ok(Self {
            engines,
            first,
            steps,
        })
    }
}

impl Limits {
    /// From 16 KiB to 4 MiB.
    pub fn memory(&self) -> usize {
        usize::from(16 + self.memory % 16) << (10 + self.memory / 32)
    }

    pub fn threads(&self) -> usize {
        usize::from(1 + self.threads % 3)
    }

    /// Mostly on, since the work is too small for an engine to choose them.
    pub fn layers(&self) -> Layers {
        [Layers::On, Layers::On, Layers::Auto, Layers::Off][usize::from(self.layers % 4)]
    }

    /// Mostly forced, likewise.
    pub fn direct(&self) -> Direct {
        [Direct::Off, Direct::Auto, Direct::On, Direct::On][usize::from(self.layers / 4 % 4)]
    }

    /// Any at all, but half of the time `auto`, since layers need the plain one.
    pub fn lattice(&self) -> Lattice {
        let [side, generations] = self.lattice.map(u32::from);
        let half = 1 + side / 2 % 32;
        match side % 2 {
            0 => Lattice::AUTO,
            _ => Lattice::fixed(2 * half, half - generations % half).unwrap(),
        }
    }
}

pub fn traffic(seed: u32) -> Cells {
    random_traffic(&mut Rng::with_seed(seed.into()), 3)
}

impl Offset {
    pub fn get(&self) -> i64 {
        let power = if self.1 < 128 { 0 } else { 1 << (self.1 % 48) };
        i64::from(self.0) + if self.1 < 192 { power } else { -power }
    }
}

impl Soup {
    pub fn cells(&self) -> Cells {
        let [width, height] = self.size.map(|side| i64::from(1 + side % 48));
        let density = f64::from(32 + self.density / 2) / 256.0;
        let mut rng = Rng::with_seed(self.seed.into());
        random_cells(&mut rng, -width / 2, -height / 2, width, height, density)
    }
}

impl RuleSeed {
    pub fn rule(&self) -> NaiveRule {
        let rule = match self.rule {
            0..0x2000 => NaiveRule::life(),
            seed => NaiveRule::random_any(&mut Rng::with_seed(seed.into())),
        };
        let Some((seed, side)) = self.grid else {
            return rule;
        };
        let mut rng = Rng::with_seed(seed.into());
        rule.on_grid(NaiveGrid::random_any(&mut rng, 1 + i64::from(side)))
    }
}

impl Shape {
    pub fn cells(&self) -> Cells {
        let spacing = 1 + i64::from(self.1.saturating_sub(200));
        let alive = (0..16).filter(|bit| self.0 >> bit & 1 == 1);
        alive
            .map(|bit| (bit % 4 * spacing, bit / 4 * spacing))
            .collect()
    }
}
