//! `life` and `alive_in_next_step`.

use std::collections::HashSet;

use hashlife::{BigInt, BigUint, ErrorKind, alive_in_next_step, life};

use crate::common::{GLIDER_CELLS, NaiveRule, cells_of, gun, random_cells};

#[test]
fn the_smallest_patterns_behave() {
    assert!(
        life(HashSet::<(i32, i32)>::new(), 1_000_000)
            .unwrap()
            .is_empty()
    );
    assert!(life([(7, 7)], 1).unwrap().is_empty());
    let block = [(0, 0), (0, 1), (1, 0), (1, 1)];
    assert_eq!(life(block, u128::MAX).unwrap(), block.into());
    let phases = [[(0, -1), (0, 0), (0, 1)], [(-1, 0), (0, 0), (1, 0)]];
    for n in (0..40).chain([1_000_000_000, 1_000_000_001]) {
        assert_eq!(life(phases[0], n).unwrap(), phases[n % 2].into());
    }
}

#[test]
fn a_glider_moves_in_every_coordinate_type() {
    for n in [0, 4, 400, 2_000_000_000] {
        assert_eq!(
            life(GLIDER_CELLS, n).unwrap(),
            GLIDER_CELLS.map(|(x, y)| (x + n / 4, y + n / 4)).into()
        );
    }
    let at = |d: i64| GLIDER_CELLS.map(|(x, y)| (d + i64::from(x), d + i64::from(y)));
    assert_eq!(
        life(at(i64::MIN + 2), u64::MAX - 3).unwrap(),
        at(i64::MIN + 1 + (1 << 62)).into()
    );
    let at = |d: i128| GLIDER_CELLS.map(|(x, y)| (d + i128::from(x), d + i128::from(y)));
    assert_eq!(
        life(at(-(1 << 100)), 1_u128 << 103).unwrap(),
        at(1 << 100).into()
    );
    let at = |d: BigInt| GLIDER_CELLS.map(|(x, y)| (&d + x, &d + y));
    let googol = BigUint::from(10_u32).pow(100);
    assert_eq!(
        life(at(BigInt::ZERO), &googol).unwrap(),
        at((googol / 4_u32).into()).into()
    );
}

#[test]
fn soups_match_the_naive_simulator() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let (cells, n) = (random_cells(&mut rng, -40, -40, 80, 80, 0.3), rng.u64(..50));
        let expected = NaiveRule::life().advance(&cells, 0, n);
        assert_eq!(life(cells, n).unwrap(), expected.into_iter().collect());
    }
}

#[test]
fn a_cell_that_does_not_fit_is_an_error() {
    let last = 4 * (i64::from(i32::MAX) - 1);
    assert!(
        life(GLIDER_CELLS, last)
            .unwrap()
            .contains(&(i32::MAX, i32::MAX - 1))
    );
    let error = life(GLIDER_CELLS, last + 4).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("i32"), "{error}");
}

#[test]
fn a_result_too_large_to_list_points_to_pattern() {
    let gun = cells_of(&gun());
    let error = life(gun, 10_u64.pow(15)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("Pattern"), "{error}");
}

#[test]
fn one_cell_follows_b3_s23() {
    for count in 0..12 {
        assert_eq!(alive_in_next_step(true, 0..count), count == 2 || count == 3);
        assert_eq!(alive_in_next_step(false, 0..count), count == 3);
    }
    assert!(alive_in_next_step(
        false,
        HashSet::from(["n", "s", "e"]).iter()
    ));
}
