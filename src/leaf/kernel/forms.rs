//! The forms of the kernels, one for each instruction set, and the choice between them.

use super::canvas::CanvasKernel;
use super::lanes::{Lanes, Portable};
use super::logic::{Life, Logic, Vectorise};
use super::rows::Squares;
use super::strips::Strips;
use crate::rule::{Circuit, Transition, TruthTable};

pub(super) struct Form {
    /// What `HASHLIFE_KERNEL` calls it.
    pub name: &'static str,
    pub is_available: fn() -> bool,
    /// The rows in a vector.
    pub lanes: usize,
    /// The [cost](super::KernelCost) of Life.
    pub life_cost: f64,
    /// The [cost](crate::rule::Amendment::cost) of amendments to Life that take as long as `any_rule`.
    pub most_amendments: usize,
    /// For two two-state rules of range 1 by turns: those that have circuits, and all others.
    pub squares: fn([Circuit; 2]) -> Compiled<Squares>,
    pub strips: fn([Circuit; 2]) -> Compiled<Strips>,
    pub any_rule: AnyRule,
    /// For rules of more states or a longer range.
    pub compile_bytes: fn(&Transition) -> CanvasKernel,
}

/// The kernels that look up each cell's neighbourhood.
pub(super) struct AnyRule {
    pub lanes: usize,
    /// The [cost](super::KernelCost) on squares and on strips.
    pub cost: [f64; 2],
    pub squares: fn(&[TruthTable; 2]) -> Compiled<Squares>,
    pub strips: fn(&[TruthTable; 2]) -> Compiled<Strips>,
}

impl Form {
    pub fn circuits(&self, tables: &[TruthTable; 2]) -> Option<[Circuit; 2]> {
        Circuit::pair(tables, self.most_amendments)
    }

    pub fn compile(&self, tables: &[TruthTable; 2]) -> Compiled<Squares> {
        (self.circuits(tables)).map_or_else(|| (self.any_rule.squares)(tables), self.squares)
    }
}

/// The fastest comes first.
const FORMS: &[Form] = &[
    #[cfg(target_arch = "x86_64")]
    super::x86::AVX512,
    #[cfg(target_arch = "x86_64")]
    super::x86::AVX512F,
    #[cfg(target_arch = "x86_64")]
    super::x86::AVX2,
    #[cfg(target_arch = "aarch64")]
    super::neon::NEON,
    #[cfg(target_feature = "simd128")]
    super::simd128::SIMD128,
    // A module that has SIMD cannot run without it, and a second form would only make it larger.
    #[cfg(not(target_feature = "simd128"))]
    PORTABLE,
];

#[cfg(not(target_feature = "simd128"))]
const PORTABLE: Form = Form {
    name: "portable",
    is_available: || true,
    lanes: Portable::COUNT,
    life_cost: 15.0,
    most_amendments: 80,
    squares: by_circuits::<Portable, Squares>,
    strips: by_circuits::<Portable, Strips>,
    any_rule: super::gates::ANY_RULE,
    compile_bytes: super::families::by_bytes::<Portable>,
};

pub(super) fn available() -> impl Iterator<Item = &'static Form> {
    FORMS.iter().filter(|form| (form.is_available)())
}

/// The fastest, unless `HASHLIFE_KERNEL` names another that the processor has.
pub(super) fn chosen() -> &'static Form {
    let wanted = std::env::var_os("HASHLIFE_KERNEL").unwrap_or_default();
    let named = available().find(|form| wanted.eq_ignore_ascii_case(form.name));
    let last = &FORMS[FORMS.len() - 1];
    named.or_else(|| available().next()).unwrap_or(last)
}

/// A way to fill vectors with rows of cells, and to put them back when they have been advanced.
pub(super) trait Task: 'static {
    type Work<'a>;

    /// `STRIP` is `64 / V::COUNT + 2`: the height of a lane's share of 64 rows, with a row above
    /// and below it.
    fn run<V: Lanes, const STRIP: usize>(work: Self::Work<'_>, logic: &mut [impl Logic<V>; 2]);
}

/// A task with its rule and its instruction set.
pub(super) type Compiled<T> = Box<dyn Fn(<T as Task>::Work<'_>) + Send + Sync>;

/// A vector type that can enter code compiled for its instructions.
pub(super) trait InstructionSet: Lanes {
    fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R);
}

impl InstructionSet for Portable {
    #[inline(never)]
    fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R) {
        let logic = &mut [first.vectorise(), second.vectorise()];
        T::run::<Self, { 64 / Self::COUNT + 2 }>(work, logic);
    }
}

/// The kernel that evaluates a pair of circuits on vectors of rows.
pub(super) fn by_circuits<V: InstructionSet, T: Task>(circuits: [Circuit; 2]) -> Compiled<T> {
    match circuits {
        [Circuit::Life, Circuit::Life] => Box::new(|work| V::run::<T, _>(work, Life, Life)),
        [Circuit::Amended(first), Circuit::Amended(second)] => {
            Box::new(move |work| V::run::<T, _>(work, &*first, &*second))
        }
        [Circuit::Counting(first), Circuit::Counting(second)] => {
            Box::new(move |work| V::run::<T, _>(work, first, second))
        }
        _ => unreachable!("a pair of circuits is of one kind"),
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::leaf::{Geometry, Job, Kernel, Layout, Leaf, Square};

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

    /// Life, but for one or two letters.
    fn amended_life(rng: &mut fastrand::Rng) -> TruthTable {
        let letters = [(); 2].map(|()| {
            let flips = [
                0,
                TruthTable::CENTRE,
                TruthTable::FULL - TruthTable::CENTRE,
                TruthTable::FULL,
            ][rng.usize(..4)];
            crate::rule::Amendment::LETTERS[rng.usize(..32)].map(|cells| cells ^ flips)
        });
        let differs = |cells| cells != 0 && letters.as_flattened().contains(&cells);
        TruthTable::from_fn(|cells| TruthTable::LIFE.get(cells) != differs(cells))
    }

    /// The test suite checks one form against a naive simulator, and this ties the others to it.
    #[test]
    fn the_instruction_sets_agree_on_more_states_and_longer_ranges() {
        let mut rng = fastrand::Rng::with_seed(2);
        let rules = "345/2/4 3-i/2a3/200 34/2/5H LifeHistory B2a/S23-qHistory B2/S12VHistory \
                     LifeSuper LifeInvestigator WireWorld JvN29 Nobili32 R2,C0,S5-9,B7-8 \
                     R5,C9,M1,S4..58,B4..9,NM R10,C0,M1,S123..212,B123..170,NM R3,C3,S2,4,B3,N+ \
                     R2,C0,S9-20,B8-15,NL R4,C0,S90-220,B99-250,NG";
        for text in rules.split(' ') {
            let rule: crate::Rule = text.parse().unwrap();
            let (transition, states) = (rule.transition(), rule.states() as u32);
            let geometry = Geometry::of(&transition);
            let kernels = Vec::from_iter(available().map(|form| (form.compile_bytes)(&transition)));
            for _ in 0..10 {
                let mut word = |at| match geometry.layout {
                    Layout::Bits => rng.u32(..) & (rng.u32(..) | rng.u32(..)),
                    Layout::Bytes if at < 16 => {
                        let state = |_| [0, 1, rng.u32(..states) as u8][rng.usize(..3)];
                        u32::from_ne_bytes(array::from_fn(state))
                    }
                    Layout::Bytes => 0,
                };
                let fours = (0..3 * geometry.fours())
                    .map(|_| [(); 4].map(|()| Leaf(array::from_fn(&mut word))));
                let fours = Vec::from_iter(fours);
                let squares = Vec::from_iter(fours.iter().map(<[Leaf; 4]>::each_ref));
                let generations = rng.u32(1..=geometry.base_generations) as usize;
                let outcomes = Vec::from_iter(kernels.iter().map(|kernel| {
                    let mut results = vec![Leaf::EMPTY; squares.len()];
                    kernel.advance(Job {
                        generations,
                        rim: 0,
                        squares: &squares,
                        walls: None,
                        results: &mut results,
                    });
                    results
                }));
                assert!(outcomes.iter().all(|found| *found == outcomes[0]), "{text}");
            }
        }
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
                3 => TruthTable::from_fn(|cells| TruthTable::LIFE.get(cells) && rng.u8(..16) > 0),
                _ => amended_life(&mut rng),
            };
            let kinds = [
                (0, 0),
                (4, 4),
                (1, 1),
                (2, 2),
                (0, 1),
                (1, 2),
                (3, 3),
                (0, 3),
            ][round % 8];
            let mut tables = [table(kinds.0), table(kinds.1)];
            if kinds.0 == 4 {
                tables[1] = tables[0];
            }
            let generations = rng.u32(1..=Kernel::TWO_STATES.base_generations);
            let count = rng.usize(1..=15);
            let mut leaves = |mask: u32, is_sparse: bool| -> Vec<[Leaf; 4]> {
                let mut leaf = |_| {
                    let (top, height) = (rng.usize(..40), rng.usize(..6));
                    let is_empty = |y| is_sparse && !(top..top + height).contains(&(y + 4));
                    let row = |y| rng.u32(..) & rng.u32(..) & if is_empty(y) { 0 } else { mask };
                    Leaf(array::from_fn(row))
                };
                (0..count).map(|_| array::from_fn(&mut leaf)).collect()
            };
            let walled = round % 5 == 0;
            let columns = [!0, !0, 0xf800_0000, 0x000f_f00f][round / 8 % 4];
            let (squares, walls) = (
                leaves(columns, round % 3 == 1),
                leaves(if walled { 0x0101_0101 } else { 0 }, false),
            );
            let squares: Vec<_> = squares.iter().map(<[Leaf; 4]>::each_ref).collect();
            let walls: Vec<_> = walls.iter().map(<[Leaf; 4]>::each_ref).collect();
            let rim = [0, rng.usize(..16)][round % 7 % 2];
            let wanted = |Leaf(rows)| {
                Vec::from_iter(
                    rows[rim..32 - rim]
                        .iter()
                        .map(|row| row << rim >> rim >> rim),
                )
            };
            let expected: Vec<_> = (0..count)
                .map(|i| wanted(naive(&tables, generations, squares[i], walls[i])))
                .collect();
            for form in available() {
                let mut results = vec![Leaf::EMPTY; count];
                form.compile(&tables)(Job {
                    generations: generations as usize,
                    rim,
                    squares: &squares,
                    walls: walled.then_some(&walls),
                    results: &mut results,
                });
                let results = Vec::from_iter(results.into_iter().map(wanted));
                assert_eq!(results, expected, "{}, round {round}", form.name);
            }
        }
    }
}
