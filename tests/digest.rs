//! Digests, against the documented formula worked out cell by cell.

mod common;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use common::sets::{self, BigCells};
use fastrand::Rng;
use hashlife::{BigInt, Engine, Pattern, Rect, Symmetry};
use sha2::{Digest, Sha256};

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
