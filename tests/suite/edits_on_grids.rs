//! Editing and searching on bounded grids, where no cell may be lost.

use fastrand::Rng;
use hashlife::{Engine, ErrorKind, Loader, Pattern, Rect, Result, Symmetry};

use crate::common::sets::{self, two_to};
use crate::common::{
    Cells, Joining, NaiveGrid, cells_of, glider, glider_at, gun, moved, parse, random_cells,
};

fn on(grid: &str, pattern: &Pattern) -> Pattern {
    let rule = format!("B3/S23:{grid}").parse().unwrap();
    pattern.with_rule(rule).unwrap()
}

fn of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

fn random_case(rng: &mut Rng, side: i64) -> (NaiveGrid, Cells, Pattern) {
    let (grid, density) = (NaiveGrid::random_any(rng, side), rng.f64() / 2.0);
    let cells = grid.random_fill(rng, density);
    let pattern = on(&grid.to_string(), &of(&cells));
    (grid, cells, pattern)
}

/// `None` if a cell is beyond a dead border.
fn wrapped(grid: NaiveGrid, cells: &Cells) -> Option<Cells> {
    cells.iter().map(|&cell| grid.seen(cell)).collect()
}

/// `None` too if two land in one place.
fn wrapped_whole(grid: NaiveGrid, cells: &Cells) -> Option<Cells> {
    wrapped(grid, cells).filter(|wrapped| wrapped.len() == cells.len())
}

fn copies(places: &Cells, shape: &Cells) -> Cells {
    places.iter().flat_map(|&at| moved(shape, at)).collect()
}

#[track_caller]
fn check(grid: NaiveGrid, found: Result<Pattern>, expected: Option<Cells>) {
    match (found, expected) {
        (Ok(found), Some(expected)) => assert_eq!(cells_of(&found), expected, "{grid}"),
        (Err(error), None) => {
            assert_eq!(error.kind(), ErrorKind::InvalidInput);
            assert!(error.to_string().contains("`crop`"), "{error}");
        }
        (found, expected) => panic!("{grid}: {found:?}, not {expected:?}"),
    }
}

#[test]
fn edits_wrap_or_fail() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let (grid, cells, pattern) = random_case(&mut rng, 12);
        let far = rng.choice([1, 5, 60]).unwrap();
        let (x, y) = (rng.i64(-far..=far), rng.i64(-far..=far));
        let shifted = wrapped_whole(grid, &moved(&cells, (x, y)));
        check(grid, pattern.translate(x, y), shifted);

        let symmetry = rng.choice(Symmetry::ALL).unwrap();
        let turned = sets::transform(&sets::cells(&pattern), symmetry);
        let turned = cells_of(&sets::pattern(&Engine::new(), &turned));
        check(
            grid,
            pattern.transform(symmetry),
            wrapped_whole(grid, &turned),
        );

        let other = random_cells(&mut rng, x, y, 4, 3, 0.5);
        let whole = wrapped_whole(grid, &other);
        check(
            grid,
            &pattern | of(&other),
            whole.as_ref().map(|it| &cells | it),
        );
        check(
            grid,
            &pattern ^ of(&other),
            whole.as_ref().map(|it| &cells ^ it),
        );
        let seen: Cells = other.iter().filter_map(|&cell| grid.seen(cell)).collect();
        check(grid, &pattern - of(&other), Some(&cells - &seen));
        check(grid, &pattern & of(&other), Some(&cells & &seen));
        let convolved = wrapped(grid, &copies(&cells, &other));
        check(grid, pattern.convolve(&of(&other)), convolved);

        let (width, height) = (rng.i64(1..30), rng.i64(1..4));
        let (rect, full) = (
            Rect::new(x, y, width, height),
            random_cells(&mut rng, x, y, width, height, 1.0),
        );
        let filled = wrapped(grid, &full).map(|it| &cells | &it);
        check(grid, pattern.with_rect(&rect, true), filled);
        let seen: Cells = full.iter().filter_map(|&cell| grid.seen(cell)).collect();
        check(grid, pattern.with_rect(&rect, false), Some(&cells - &seen));
        let dot = wrapped(grid, &[(x, y)].into()).map(|it| &cells | &it);
        check(grid, pattern.with_state(x, y, 1), dot);
    }
}

#[test]
fn a_glider_goes_round_a_torus_by_any_offset() {
    let start = on("T8,8", &glider());
    assert_eq!(cells_of(&start.translate(5, 0).unwrap()), glider_at(-3, 0));
    let far = start.translate(two_to(300) + 5, -two_to(200)).unwrap();
    assert_eq!(cells_of(&far), glider_at(-3, 0));
    let all = Rect::new(3, -7, two_to(100), two_to(90));
    let full = on("T7+2,9", &glider()).with_rect(&all, true).unwrap();
    assert_eq!(full.population(), 63_u8.into());

    let error = on("P8,8", &glider()).translate(5, 0).unwrap_err();
    let message = error.to_string();
    assert!(
        message.contains("3×3 at (5, 0)") && message.contains("P8,8"),
        "{error}"
    );
}

#[test]
fn a_pattern_that_is_given_a_grid_is_placed_on_it_or_refused() {
    let centred = moved(&cells_of(&gun()), (-18, -4));
    for grid in ["T64,64", "P36,9", "K40*,40", "S36", "P36,0"] {
        assert_eq!(cells_of(&on(grid, &gun())), centred, "{grid}");
    }
    assert_eq!(cells_of(&on("T72,18", &gun())), cells_of(&gun()));
    let far = "#CXRLE Pos=1000,-1000\nx = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!";
    assert_eq!(cells_of(&parse(far)), glider_at(-1, -1));

    let small = || "B3/S23:T35,64".parse().unwrap();
    let loader = Loader::new().rule(small());
    let row = "x = 36, y = 1, rule = B3/S23:T35,64\n36o!";
    for (outcome, size) in [
        (gun().with_rule(small()), "36×9"),
        (loader.named("gosper-gun").map(|it| it.pattern), "36×9"),
        (row.parse(), "36×1"),
        (
            Pattern::from_states(&Rect::new(0, 0, 36, 1), &[1; 36], small()),
            "36×1",
        ),
        (loader.parse("soup:4x64/k_1").map(|it| it.pattern), "×4"),
    ] {
        let error = outcome.unwrap_err().to_string();
        assert!(error.contains(size) && error.contains("T35,64"), "{error}");
    }
    let whole = Loader::new().without_grid().parse(row).unwrap().pattern;
    let cropped = whole.crop(&Rect::new(0, 0, 35, 1)).unwrap();
    assert_eq!(
        cropped.with_rule(small()).unwrap().population(),
        35_u8.into()
    );
}

#[test]
fn tiles_wrap_or_fail() {
    let tiles = |grid: &str| {
        let [off, on] = ["o!", "3o!"].map(|tile| self::on(grid, &parse(tile)));
        parse("obo!").metafy(&off, &on, 4, 0)
    };
    let row = |xs: [i64; 7]| Cells::from(xs.map(|x| (x, 0)));
    assert_eq!(
        cells_of(&tiles("P30,30").unwrap()),
        row([0, 1, 2, 4, 8, 9, 10])
    );
    assert_eq!(
        cells_of(&tiles("T12,12").unwrap()),
        row([0, 1, 2, 4, -4, -3, -2])
    );
    for grid in ["P12,12", "T8,8"] {
        assert!(tiles(grid).unwrap_err().to_string().contains(grid));
    }
}

#[test]
fn templates_are_found_and_replaced_across_seams() {
    let (mut rng, mut across) = (Rng::with_seed(2), 0);
    for _ in 0..300 {
        let (grid, cells, pattern) = random_case(&mut rng, 14);
        let (x, y, margin) = (rng.i64(-20..20), rng.i64(-20..20), rng.i64(0..2));
        let mut template = random_cells(&mut rng, x, y, 2, 2, 0.3);
        template.insert((x, y));
        let square = random_cells(
            &mut rng,
            -margin,
            -margin,
            2 * margin + 1,
            2 * margin + 1,
            1.0,
        );
        let halo = &copies(&template, &square) - &template;
        let corner = match grid.joining {
            Joining::Sphere => (x, template.iter().map(|cell| cell.1).max().unwrap()),
            _ => (x, y),
        };
        let is_alive = |&cell: &(i64, i64)| grid.seen(cell).is_some_and(|it| cells.contains(&it));
        let occurs = |&at: &(i64, i64)| {
            let own = wrapped(grid, &moved(&template, at)).unwrap_or_default();
            let is_own = |&cell: &(i64, i64)| {
                matches!(grid.joining, Joining::Torus { .. })
                    && own.contains(&grid.seen(cell).unwrap())
            };
            moved(&template, at).iter().all(is_alive)
                && (moved(&halo, at).iter()).all(|cell| !is_alive(cell) || is_own(cell))
        };
        let places = moved(&cells, (-x, -y));
        let around = random_cells(&mut rng, -16, -16, 33, 33, 1.0);
        let mut candidates = &copies(&around, &[(-x, -y)].into()) | &places;
        candidates.retain(|at| grid.contains((at.0 + corner.0, at.1 + corner.1)));
        let expected: Cells = candidates.into_iter().filter(occurs).collect();
        let found = pattern.find(&of(&template), margin as u32).unwrap();
        assert_eq!(cells_of(&found), expected, "{grid} {template:?} {margin}");
        let old = copies(&expected, &template);
        across += usize::from(!old.iter().all(|&cell| grid.contains(cell)));

        let new = random_cells(&mut rng, x - 1, y, 3, 2, 0.5);
        let kept = &cells - &wrapped(grid, &old).unwrap();
        let replaced = wrapped(grid, &copies(&expected, &new)).map(|it| &kept | &it);
        check(
            grid,
            pattern.replace(&of(&template), &of(&new), margin as u32),
            replaced,
        );
    }
    assert!(across > 20, "{across}");
}

#[test]
fn a_block_on_a_seam_is_found_once() {
    let block = parse("2o$2o!");
    for grid in [
        "T10,10",
        "T10+3,10",
        "K10*,10",
        "K10,10*+1",
        "C10,10",
        "S10",
    ] {
        for (x, y) in [(0, 4), (4, 0), (0, -6), (-6, 0)] {
            let split = on(grid, &block).translate(x, y).unwrap();
            assert_eq!(
                split.find(&block, 1).unwrap().population(),
                1_u8.into(),
                "{grid}"
            );
            assert_eq!(split.components(1).count(), 1, "{grid}");
        }
    }
    let split = on("T10,10", &glider()).translate(4, 4).unwrap();
    assert_eq!(
        cells_of(&split.find(&glider(), 20).unwrap()),
        [(4, 4)].into()
    );
    assert_eq!(cells_of(&split.find(&split, 1).unwrap()), [(0, 0)].into());
}

#[test]
fn components_are_joined_across_seams() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let (grid, reach) = (NaiveGrid::random_any(&mut rng, 24), rng.i64(0..4));
        let mut cells = grid.random_fill(&mut rng, 0.3 / (1 + reach * reach) as f64);
        let rule = rng.choice(["B3/S23", "WireWorld"]).unwrap();
        let pattern = of(&cells).with_rule(format!("{rule}:{grid}").parse().unwrap());
        let square = random_cells(&mut rng, -reach, -reach, 2 * reach + 1, 2 * reach + 1, 1.0);
        let pattern = pattern.unwrap();
        for part in pattern.components(reach as u32) {
            let part = cells_of(&part.unwrap());
            let &(x, y) = part.iter().next().unwrap();
            assert_eq!(
                cells_of(&pattern.component(x, y, reach as u32).unwrap()),
                part
            );
            let (mut expected, mut next) =
                (Cells::new(), Vec::from_iter(part.iter().copied().take(1)));
            while let Some(cell) = next.pop() {
                if cells.remove(&cell) {
                    expected.insert(cell);
                    next.extend(
                        moved(&square, cell)
                            .into_iter()
                            .filter_map(|it| grid.seen(it)),
                    );
                }
            }
            assert_eq!(part, expected, "{grid} {reach}");
        }
        assert!(cells.is_empty());
    }
}
