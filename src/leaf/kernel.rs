//! The base case of HashLife: the middle of a 64×64 square, up to 16 generations later.
//!
//! A vector lane holds one row of 64 cells, and a row's vertical neighbours are in the same lane
//! of the vectors before and after it. There are two ways to fill the lanes. *Side by side*, each
//! lane has its own square, and rows that can no longer reach the middle are skipped. *In strips*,
//! one square is cut into a strip for each lane: a third more work, but no lane idles.

use super::lanes::{Lanes, Portable};
use super::logic::{Life, Logic, Vectorise};
use super::{Leaf, Square};
#[cfg(target_arch = "x86_64")]
use super::{shuffle::Shuffles, x86};
use crate::rule::{Circuit, TruthTable};

/// How far the middle of a 64×64 square is determined by the square.
pub(crate) const MAX_GENERATIONS: u32 = 16;

/// A form of the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

impl InstructionSet {
    /// The forms that this processor can run, fastest first, with their names.
    fn available() -> impl Iterator<Item = (Self, &'static str)> {
        let forms = [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some((Self::Avx512, "avx512")),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some((Self::Avx2, "avx2")),
            Some((Self::Portable, "portable")),
        ];
        forms.into_iter().flatten()
    }

    fn run(self, job: Job<'_>, [first, second]: [impl Vectorise; 2]) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => x86::run_avx512(job, first, second),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => x86::run_avx2(job, first, second),
            Self::Portable => run_portable(job, first, second),
        }
    }

    /// The form that `HASHLIFE_KERNEL` names if the processor has it, or else the fastest.
    pub fn detect() -> Self {
        let wanted = std::env::var_os("HASHLIFE_KERNEL").unwrap_or_default();
        let named = Self::available().find(|(_, name)| wanted.eq_ignore_ascii_case(name));
        named
            .or_else(|| Self::available().next())
            .map_or(Self::Portable, |(set, _)| set)
    }
}

#[inline(never)]
fn run_portable<R: Vectorise>(job: Job<'_>, first: R, second: R) {
    job.run::<Portable, { 64 / Portable::COUNT + 2 }>(&mut [first.vectorise(), second.vectorise()]);
}

/// A rule, compiled for an instruction set.
#[derive(Debug)]
pub(crate) struct Kernel {
    /// The rule of the first generation and that of the second, and so on by turns.
    circuits: [Circuit; 2],
    #[cfg(target_arch = "x86_64")]
    tables: [TruthTable; 2],
    /// Stands in for a diagram in AVX2.
    #[cfg(target_arch = "x86_64")]
    shuffles: Option<Box<[Shuffles; 2]>>,
    set: InstructionSet,
}

impl Kernel {
    /// Both tables must leave an empty neighbourhood dead.
    pub fn new(tables: &[TruthTable; 2], set: InstructionSet) -> Self {
        let circuits = Circuit::pair(tables);
        Self {
            #[cfg(target_arch = "x86_64")]
            shuffles: (set == InstructionSet::Avx2 && matches!(circuits[0], Circuit::Diagram(_)))
                .then(|| Box::new(tables.each_ref().map(Shuffles::new))),
            circuits,
            #[cfg(target_arch = "x86_64")]
            tables: *tables,
            set,
        }
    }

    /// Writes the middle of each square, `generations` later, to `results`.
    ///
    /// `walls`, if given, has for each square the cells that stay dead whatever the rule says.
    pub fn advance(
        &self,
        generations: u32,
        squares: &[Square<'_>],
        walls: Option<&[Square<'_>]>,
        results: &mut [Leaf],
    ) {
        debug_assert!(generations <= MAX_GENERATIONS && squares.len() == results.len());
        #[cfg(target_arch = "x86_64")]
        if let (Some(rules), 1.., None) = (&self.shuffles, generations, walls) {
            return x86::run_shuffles(rules, generations as usize, squares, results);
        }
        let job = Job {
            generations: generations as usize,
            squares,
            walls,
            results,
        };
        match &self.circuits {
            [Circuit::Life, Circuit::Life] => self.set.run(job, [Life; 2]),
            &[Circuit::Counting(first), Circuit::Counting(second)] => {
                self.set.run(job, [first, second])
            }
            #[cfg(target_arch = "x86_64")]
            _ if self.set == InstructionSet::Avx512 && x86::has_byte_look_up() => {
                x86::run_look_up(job, &self.tables)
            }
            [Circuit::Diagram(first), Circuit::Diagram(second)] => {
                self.set.run(job, [&**first, &**second])
            }
            _ => unreachable!("a pair of circuits is of one kind"),
        }
    }
}

/// The arguments of [`Kernel::advance`], on their way to an instruction set.
pub(super) struct Job<'a> {
    generations: usize,
    squares: &'a [Square<'a>],
    walls: Option<&'a [Square<'a>]>,
    results: &'a mut [Leaf],
}

impl Job<'_> {
    /// `STRIP` is the height of a strip with a row above and below it: `64 / V::COUNT + 2`.
    #[inline(always)]
    pub(super) fn run<V: Lanes, const STRIP: usize>(self, logic: &mut [impl Logic<V>; 2]) {
        let worth_a_group =
            |done: usize| self.walls.is_none() && 4 * (self.squares.len() - done) >= 3 * V::COUNT;
        let mut done = 0;
        if worth_a_group(done) {
            let mut rows = [V::splat(0); 64];
            while worth_a_group(done) {
                let group = done..self.squares.len().min(done + V::COUNT);
                done = group.end;
                side_by_side(
                    logic,
                    self.generations,
                    &self.squares[group.clone()],
                    &mut rows,
                    &mut self.results[group],
                );
            }
        }
        for index in done..self.squares.len() {
            let walls = self.walls.map(|walls| &walls[index]);
            in_strips::<V, STRIP>(
                logic,
                self.generations,
                &self.squares[index],
                walls,
                &mut self.results[index],
            );
        }
    }
}

/// `V::COUNT` rows of a square, from row `y` down.
#[inline(always)]
fn load<V: Lanes>(square: &Square<'_>, y: usize) -> V {
    let half = y / 32 % 2 * 2;
    V::load(&square[half].0[y % 32..], &square[half + 1].0[y % 32..])
}

#[inline(always)]
fn side_by_side<V: Lanes>(
    logic: &mut [impl Logic<V>; 2],
    generations: usize,
    squares: &[Square<'_>],
    rows: &mut [V; 64],
    results: &mut [Leaf],
) {
    for (block, vectors) in rows.chunks_exact_mut(V::COUNT).enumerate() {
        for (lane, vector) in vectors.iter_mut().enumerate() {
            *vector = load(&squares[lane.min(squares.len() - 1)], block * V::COUNT);
        }
        V::transpose(vectors);
    }
    for generation in 0..generations {
        let reach = (generations - generation).min(16);
        logic[generation % 2].generation(&mut rows[16 - reach..48 + reach]);
    }
    for (block, vectors) in rows[16..48].chunks_exact_mut(V::COUNT).enumerate() {
        V::transpose(vectors);
        for (vector, result) in vectors.iter().zip(&mut *results) {
            vector.store_middle(&mut result.0[block * V::COUNT..]);
        }
    }
}

/// A square cut into strips, with a spare row above and below.
#[inline(always)]
fn load_strips<V: Lanes, const STRIP: usize>(square: &Square<'_>) -> [V; STRIP] {
    let mut rows = [V::splat(0); STRIP];
    for (block, vectors) in rows[1..STRIP - 1].chunks_exact_mut(V::COUNT).enumerate() {
        for (lane, vector) in vectors.iter_mut().enumerate() {
            *vector = load(square, lane * (STRIP - 2) + block * V::COUNT);
        }
        V::transpose(vectors);
    }
    rows
}

#[inline(always)]
fn in_strips<V: Lanes, const STRIP: usize>(
    logic: &mut [impl Logic<V>; 2],
    generations: usize,
    square: &Square<'_>,
    walls: Option<&Square<'_>>,
    result: &mut Leaf,
) {
    let mut rows = load_strips::<V, STRIP>(square);
    let mut wall_rows = None;
    if let Some(walls) = walls {
        wall_rows = Some(load_strips::<V, STRIP>(walls));
    }
    for generation in 0..generations {
        rows[0] = rows[STRIP - 2].previous_lane();
        rows[STRIP - 1] = rows[1].next_lane();
        logic[generation % 2].generation(&mut rows);
        if let Some(wall_rows) = &wall_rows {
            for y in 1..STRIP - 1 {
                rows[y] = rows[y].and_not(wall_rows[y]);
            }
        }
    }
    for (block, vectors) in rows[1..STRIP - 1].chunks_exact_mut(V::COUNT).enumerate() {
        V::transpose(vectors);
        for (lane, vector) in vectors.iter().enumerate() {
            let y = lane * (STRIP - 2) + block * V::COUNT;
            if (16..48).contains(&y) {
                vector.store_middle(&mut result.0[y - 16..]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;

    /// The kernel's job, one cell at a time.
    fn naive(
        tables: &[TruthTable; 2],
        generations: u32,
        square: Square<'_>,
        walls: Square<'_>,
    ) -> Leaf {
        let cell = |square: Square<'_>, x: usize, y: usize| {
            square[y / 32 * 2 + x / 32].0[y % 32] >> (x % 32) & 1 == 1
        };
        let mut cells: [[bool; 64]; 64] =
            array::from_fn(|y| array::from_fn(|x| cell(square, x, y)));
        for generation in 0..generations as usize {
            let old = cells;
            for (x, y) in (1..63).flat_map(|x| (1..63).map(move |y| (x, y))) {
                let block = (0..9).fold(0, |bits, i| {
                    bits << 1 | usize::from(old[y + i / 3 - 1][x + i % 3 - 1])
                });
                cells[y][x] = tables[generation % 2].get(block) && !cell(walls, x, y);
            }
        }
        Leaf(array::from_fn(|y| {
            (0..32).fold(0, |row, x| row | u32::from(cells[y + 16][x + 16]) << x)
        }))
    }

    #[test]
    fn every_instruction_set_matches_a_naive_kernel() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..240 {
            let mut table = |kind| match kind {
                0 => TruthTable::LIFE,
                1 => TruthTable::life_like(rng.u16(..512) & !1, rng.u16(..512)),
                2 => TruthTable::from_fn(|cells| cells != 0 && rng.bool()),
                // Nearly Life, so that ash forms.
                _ => TruthTable::from_fn(|cells| TruthTable::LIFE.get(cells) && rng.u8(..16) > 0),
            };
            let kinds = [
                (0, 0),
                (0, 0),
                (1, 1),
                (2, 2),
                (0, 1),
                (1, 2),
                (3, 3),
                (0, 3),
            ][round % 8];
            let tables = [table(kinds.0), table(kinds.1)];
            let generations = rng.u32(1..=MAX_GENERATIONS);
            let count = rng.usize(1..=15);
            let mut leaves = |mask: u32| -> Vec<[Leaf; 4]> {
                let mut leaf = |_| Leaf(array::from_fn(|_| rng.u32(..) & rng.u32(..) & mask));
                (0..count).map(|_| array::from_fn(&mut leaf)).collect()
            };
            let walled = round % 5 == 0;
            let columns = [!0, !0, 0xf800_0000, 0x000f_f00f][round / 8 % 4];
            let (squares, walls) = (
                leaves(columns),
                leaves(if walled { 0x0101_0101 } else { 0 }),
            );
            let squares: Vec<_> = squares.iter().map(<[Leaf; 4]>::each_ref).collect();
            let walls: Vec<_> = walls.iter().map(<[Leaf; 4]>::each_ref).collect();
            let expected: Vec<_> = (0..count)
                .map(|i| naive(&tables, generations, squares[i], walls[i]))
                .collect();
            for (set, name) in InstructionSet::available() {
                let mut results = vec![Leaf::EMPTY; count];
                Kernel::new(&tables, set).advance(
                    generations,
                    &squares,
                    walled.then_some(&walls),
                    &mut results,
                );
                assert_eq!(results, expected, "{name}, round {round}");
            }
        }
    }
}
