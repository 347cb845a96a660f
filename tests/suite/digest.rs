//! Digests, against the documented formula worked out cell by cell.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use hashlife::{BigInt, Engine, Pattern, Rect, Symmetry};
use sha2::{Digest, Sha256};

use crate::common::sets::{self, BigCells};
use crate::common::{InEngine, glider, gun, gun_at_10_to_30};

fn by_formula(cells: &BigCells) -> String {
    let hex = |digits: &str| BigInt::parse_bytes(digits.as_bytes(), 16).unwrap();
    let prime = sets::two_to(128) - 15449;
    let a = hex("243f6a8885a308d313198a2e03707344");
    let b = hex("b7e151628aed2a6abf7158809cf4f3c7");
    let bounds = sets::bounding_box(cells).unwrap_or(Rect::new(0, 0, 0, 0));
    let (left, top) = (bounds.x(), bounds.y());
    let terms = cells
        .iter()
        .map(|(x, y)| a.modpow(&(x - left), &prime) * b.modpow(&(y - top), &prime));
    let sum = terms.sum::<BigInt>() % &prime;
    let (width, height, count) = (bounds.width(), bounds.height(), cells.len());
    let text = format!("hashlife-1 {left} {top} {width} {height} {count} {sum}");
    format!("{:x}", Sha256::digest(text))
}

fn shape_by_formula(cells: &BigCells) -> String {
    let digests = Symmetry::ALL.map(|symmetry| {
        let image = sets::transform(cells, symmetry);
        let bounds = sets::bounding_box(&image).unwrap_or(Rect::new(0, 0, 0, 0));
        by_formula(&sets::translate(&image, &-bounds.x(), &-bounds.y()))
    });
    digests.into_iter().min().unwrap()
}

#[test]
fn digests_follow_the_formula() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        let cells = sets::scattered(&mut rng);
        let pattern = sets::pattern(&Engine::new(), &cells);
        assert_eq!(pattern.digest().to_string(), by_formula(&cells));
        if round % 4 == 0 {
            assert_eq!(pattern.shape_digest().to_string(), shape_by_formula(&cells));
        }
    }
}

/// These must never change: users keep digests in files.
#[test]
fn digests_are_pinned() {
    let glider = glider();
    let far = glider.translate(-sets::two_to(100), 7).unwrap();
    let gun = gun();
    for (pattern, pinned) in [
        (
            &"!".parse().unwrap(),
            "f9c8ad9ded89ced93b045c9a5b7f8a190c262304745a42e288c216ac4e3ca01f",
        ),
        (
            &glider,
            "17edfe8ebbeed9409c07c6dcf28a38718fe4ac7a7f7913c7c27f616abbe2cbb0",
        ),
        (
            &far,
            "67b4e41654a5679bc76a9832b10e3010bfa1c1da941a2d97f74af37bf533eec6",
        ),
    ] {
        assert_eq!(pattern.digest().to_string(), pinned);
        assert_eq!(by_formula(&sets::cells(pattern)), pinned);
    }
    assert_eq!(
        far.shape_digest().to_string(),
        "0ee7adba684e284bb2e14934e759f5799eb20726be9787102e639f102af16720"
    );
    let later = gun.advance(3000).unwrap();
    assert_eq!(later.digest().to_string(), by_formula(&sets::cells(&later)));
}

#[test]
fn only_the_cells_count() {
    let gun = gun();
    let other = gun.with_rule("B36/S23".parse().unwrap()).unwrap();
    let other = other
        .with_generation(9)
        .unwrap()
        .with_engine(&Engine::new())
        .unwrap();
    assert_eq!(other.digest(), gun.digest());
}

#[test]
fn a_cell_moved_by_a_round_number_changes_the_digest() {
    let far = sets::two_to(600);
    let corners = Pattern::from_cells([(-&far, -&far), (far.clone(), far)]).unwrap();
    let offsets = (0..300)
        .map(sets::two_to)
        .chain((1..90).map(|n| BigInt::from(10).pow(n)));
    let mut seen = HashSet::new();
    for offset in offsets {
        for (x, y) in [(&offset, &BigInt::ZERO), (&BigInt::ZERO, &offset)] {
            assert!(seen.insert(corners.with_cell(x, y, true).unwrap().digest()));
        }
    }
}

/// A Thue–Morse sequence and its complement defeat any polynomial hash modulo a power of two.
#[test]
fn thue_morse_rows_differ() {
    let engine = Engine::new();
    let [mut even, mut odd] = ["o!", "!"].map(|text| engine.parse(text).unwrap());
    let frame = engine.pattern([(-1, -1), (i128::MAX, 1)]).unwrap();
    for power in 0..126 {
        let append =
            |a: &Pattern, b: &Pattern| (a | b.translate(1_i128 << power, 0).unwrap()).unwrap();
        (even, odd) = (append(&even, &odd), append(&odd, &even));
        assert_ne!(
            (&even | &frame).unwrap().digest(),
            (&odd | &frame).unwrap().digest()
        );
    }
}

#[test]
fn the_shape_of_a_huge_pattern_ignores_place_and_orientation() {
    let gun = gun_at_10_to_30();
    let mut digests = HashSet::new();
    for symmetry in Symmetry::ALL {
        let image = gun.transform(symmetry).unwrap();
        let image = image.translate(-12_345, sets::two_to(150)).unwrap();
        assert_eq!(image.shape_digest(), gun.shape_digest());
        assert!(digests.insert(image.digest()));
    }
    assert_ne!(gun.advance(1).unwrap().shape_digest(), gun.shape_digest());
}

#[test]
fn hashes_agree_across_engines_and_tell_all_small_patterns_apart() {
    let (state, engines) = (RandomState::new(), [Engine::new(), Engine::new()]);
    let mut seen = HashSet::new();
    for bits in 0..512 {
        let cells = (0..9)
            .filter(|at| bits >> at & 1 == 1)
            .map(|at| (at % 3, at / 3));
        let [a, b] = [0, 1].map(|at| state.hash_one(engines[at].pattern(cells.clone()).unwrap()));
        assert_eq!(a, b);
        assert!(seen.insert(a));
    }
}
