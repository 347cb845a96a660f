//! Boards as arrays.

use fastrand::Rng;
use hashlife::{Edges, Engine, ErrorKind, Evolve, evolve};

use crate::common::{Joining, NaiveAutomaton, NaiveGrid, NaiveRule, States, watching};
use crate::states::rule_of;

/// Checks each kind of result for some random boards. The rule has a grid, and no background.
fn check(rng: &mut Rng, naive: &NaiveAutomaton, count: usize, generations: u64) {
    let grid = naive.grid.unwrap();
    let to_bytes = |cells: &States| {
        let rows = (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| (x, y)));
        Vec::from_iter(
            rows.map(|(x, y)| *cells.get(&(x + grid.left(), y + grid.top())).unwrap_or(&0)),
        )
    };
    let (mut first, mut all, mut last, mut populations) = (vec![], vec![], vec![], vec![]);
    for _ in 0..count {
        let mut cells = naive.random_fill(rng, 0);
        first.extend(to_bytes(&cells));
        for generation in 0..=generations {
            cells = naive.advance(&cells, generation.min(1));
            all.extend(to_bytes(&cells));
            populations.push(cells.len() as u64);
        }
        last.extend(to_bytes(&cells));
    }
    let boards = evolve(
        &first,
        grid.width as usize,
        grid.height as usize,
        generations,
    );
    let mut unbounded = naive.clone();
    unbounded.grid = None;
    // With more states, a rule with B0 has to name its grid.
    let boards = match (grid.joining, naive.states) {
        (Joining::Plane, 2) => boards.rule(rule_of(&unbounded)).edges(Edges::Dead),
        (
            Joining::Torus {
                shift_x: 0,
                shift_y: 0,
            },
            2,
        ) => boards.rule(rule_of(&unbounded)),
        _ => boards.rule(rule_of(naive)),
    };
    assert!(boards.last().unwrap() == last, "{naive:?}");
    assert!(boards.all().unwrap() == all, "{naive:?}");
    assert_eq!(boards.population().unwrap(), populations, "{naive:?}");
}

fn two_states(rule: NaiveRule, grid: NaiveGrid) -> NaiveAutomaton {
    NaiveAutomaton::of_true_states(rule).on_grid(grid)
}

#[test]
fn small_boards_of_two_states_match_the_naive_simulator() {
    let mut rng = Rng::with_seed(1);
    for width in [1, 2, 3, 8, 55, 56, 57, 64, 112, 113, 130] {
        for grid in [NaiveGrid::plane, NaiveGrid::torus] {
            for family in [
                |_: &mut Rng| NaiveRule::life(),
                NaiveRule::random_b0,
                NaiveRule::random_any,
            ] {
                let naive = two_states(family(&mut rng), grid(width, rng.i64(1..8)));
                let (count, generations) = (rng.usize(1..12), rng.u64(..6));
                check(&mut rng, &naive, count, generations);
            }
        }
    }
}

#[test]
fn large_boards_and_other_grids_match_the_naive_simulator() {
    let mut rng = Rng::with_seed(2);
    for family in [
        NaiveRule::random_life_like,
        NaiveRule::random_b0,
        NaiveRule::random_hensel,
    ] {
        for grid in [NaiveGrid::plane(70, 260), NaiveGrid::torus(65, 259)] {
            let naive = two_states(family(&mut rng), grid);
            check(&mut rng, &naive, 1, 5);
        }
        for grid in NaiveGrid::of_each_kind(&mut rng, 12, 9) {
            let naive = two_states(family(&mut rng), grid);
            check(&mut rng, &naive, 3, 9);
        }
    }
}

#[test]
fn more_states_and_longer_ranges_match_the_naive_simulator() {
    let mut rng = Rng::with_seed(3);
    for round in 0..48 {
        let naive = match round % 8 {
            0 | 1 => NaiveAutomaton::random_range_with_b0(&mut rng, 'N', 2, 2 + round / 8 % 2),
            2 | 3 => NaiveAutomaton::random_range(&mut rng, 3),
            _ => NaiveAutomaton::random_near(&mut rng),
        };
        let [width, height] = [(); 2].map(|()| 2 * rng.i64(naive.reach..16));
        let grid = [NaiveGrid::plane, NaiveGrid::torus][usize::from(round % 2)](width, height);
        check(&mut rng, &naive.without_background().on_grid(grid), 2, 5);
    }
}

fn random_boards(length: usize) -> Vec<u8> {
    let mut rng = Rng::with_seed(4);
    (0..length).map(|_| rng.u8(..2)).collect()
}

#[test]
fn threads_change_no_board() {
    let boards = random_boards(600 * 600);
    for (rule, side, generations) in [("B3/S23", 20, 40), ("/2/3", 30, 9), ("B34/S34", 600, 300)] {
        let [one, three] = [1, 3].map(|threads| {
            let engine = Engine::builder().threads(threads).build();
            let all = evolve(&boards, side, side, generations)
                .rule(rule.parse().unwrap())
                .engine(&engine);
            (all.last().unwrap(), all.population().unwrap())
        });
        assert!(one == three, "{rule}");
    }
}

#[test]
fn the_last_of_very_many_generations_is_leapt_to() {
    let mut board = [0; 64];
    [1, 10, 16, 17, 18].iter().for_each(|&at| board[at] = 1);
    let boards = [board, board].concat();
    let near = |edges| evolve(&boards, 8, 8, 32).edges(edges).last().unwrap();
    for edges in [Edges::Torus, Edges::Dead] {
        assert_eq!(
            evolve(&boards, 8, 8, 10_u128.pow(30) + 100_000)
                .edges(edges)
                .last()
                .unwrap(),
            near(edges)
        );
    }
    let blinking = |count: u64| {
        evolve(&board, 8, 8, count)
            .rule("B0/S".parse().unwrap())
            .edges(Edges::Dead)
    };
    assert_eq!(
        blinking(100_000).last().unwrap(),
        blinking(100).last().unwrap()
    );
}

#[test]
fn a_wrong_argument_is_named_and_nothing_is_written() {
    let rule = |text: &str| text.parse().unwrap();
    let fails = |boards: Evolve<'_>, length: usize, words: &str| {
        let mut out = vec![7; length];
        let error = boards.last_into(&mut out).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert!(error.kind() == ErrorKind::InvalidInput && out == vec![7; length]);
    };
    fails(
        evolve(&[0; 7], 3, 2, 1),
        7,
        "7 bytes are not a whole number of boards of 3×2",
    );
    fails(evolve(&[0; 7], 0, 2, 1), 7, "0×2");
    fails(
        evolve(&[0, 0, 0, 0, 0, 0, 2, 0], 2, 2, 1),
        8,
        "board 1, row 1, column 0",
    );
    fails(evolve(&[0; 4], 2, 2, -1), 4, "negative");
    fails(
        evolve(&[0; 4], 2, 2, 1),
        5,
        "`out` has 5 items, and the result has 4",
    );
    fails(
        evolve(&[0; 4], 2, 2, 1).rule(rule("B3/S23:T3,3")),
        4,
        "a board has 2×2 cells",
    );
    fails(
        evolve(&[0; 4], 2, 2, 1)
            .rule(rule("B3/S23:T2,2"))
            .edges(Edges::Dead),
        4,
        "cannot be dead",
    );
    assert!(evolve(&[0; 4], 2, 2, 1).all_into(&mut [0; 4]).is_err());
    assert!(
        evolve(&[0; 4], 2, 2, 1)
            .population_into(&mut [0; 1])
            .is_err()
    );
    assert_eq!(
        evolve(&[0; 4], 2, 2, 1_u128 << 70)
            .all()
            .unwrap_err()
            .kind(),
        ErrorKind::OutOfMemory
    );
    assert!(
        evolve(&[], 0, 5, 3).all().unwrap().is_empty()
            && evolve(&[], 4, 4, 3).last().unwrap().is_empty()
    );
}

#[test]
fn boards_report_progress_and_can_be_cancelled() {
    let boards = random_boards(600 * 600);
    for (side, threads) in [(60, 1), (60, 2), (600, 2)] {
        let (engine, (control, _)) = (
            Engine::builder().threads(threads).build(),
            watching(|done| done > 0.0),
        );
        let chaos = evolve(&boards, side, side, 60_000).rule("B34/S34".parse().unwrap());
        let error = chaos
            .engine(&engine)
            .with_control(&control)
            .last()
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled);
    }
}
