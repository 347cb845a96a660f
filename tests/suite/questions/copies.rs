//! `convolve` and `metafy`.

use fastrand::Rng;
use hashlife::{BigInt, BigUint, ErrorKind, Pattern, Rect};

use crate::common::sets::filled;
use crate::common::{BLOCK, Cells, cells_of, glider, gun_at_10_to_30, moved, parse, random_cells};

fn random(rng: &mut Rng, most: i64) -> (Cells, Pattern) {
    let (x, y, width, height) = (
        rng.i64(-70..70),
        rng.i64(-70..70),
        rng.i64(0..most),
        rng.i64(1..most),
    );
    let density = rng.f64().powi(2);
    let cells = random_cells(rng, x, y, width, height, density);
    (cells.clone(), Pattern::from_cells(cells).unwrap())
}

#[test]
fn a_convolution_has_a_copy_for_each_cell() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let ((places, left), (cells, right)) = (random(&mut rng, 45), random(&mut rng, 12));
        let expected: Cells = places
            .iter()
            .flat_map(|&place| moved(&cells, place))
            .collect();
        assert_eq!(cells_of(&left.convolve(&right).unwrap()), expected);
        assert_eq!(cells_of(&right.convolve(&left).unwrap()), expected);
    }
}

#[test]
fn a_metafied_pattern_has_a_tile_for_each_cell_of_its_box() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let [(cells, pattern), off, on] = [40, 9, 9].map(|most| random(&mut rng, most));
        let (pitch, margin) = (
            rng.choice([1, 2, 3, 7, 32, 100, 2048]).unwrap(),
            rng.i64(0..3),
        );
        let span = |along: fn(&(i64, i64)) -> i64| {
            let all = cells.iter().map(along);
            all.clone()
                .min()
                .zip(all.max())
                .into_iter()
                .flat_map(|(least, most)| least - margin..=most + margin)
        };
        let places = span(|cell| cell.0).flat_map(|x| span(|cell| cell.1).map(move |y| (x, y)));
        let tile = |place| {
            if cells.contains(&place) {
                &on.0
            } else {
                &off.0
            }
        };
        let expected: Cells = places
            .flat_map(|(x, y)| moved(tile((x, y)), (x * pitch, y * pitch)))
            .collect();
        let found = pattern
            .metafy(&off.1, &on.1, pitch as u32, margin as u32)
            .unwrap();
        assert_eq!(cells_of(&found), expected);
    }
}

#[test]
fn both_work_at_any_size() {
    let side = BigInt::from(10).pow(20);
    let (row, column) = (
        filled(&Rect::new(0, 0, &side, 1)),
        filled(&Rect::new(0, 0, 1, &side)),
    );
    assert_eq!(
        row.convolve(&column).unwrap(),
        filled(&Rect::new(0, 0, &side, &side))
    );

    let stream = gun_at_10_to_30();
    let twice = (&stream | stream.translate(1000, 0).unwrap()).unwrap();
    assert_eq!(stream.convolve(&parse("o999bo!")).unwrap(), twice);

    let bounds = stream.bounding_box().unwrap();
    let dead = BigUint::try_from(bounds.width() * bounds.height()).unwrap() - stream.population();
    let tiled = stream.metafy(&parse(BLOCK), &glider(), 12, 0).unwrap();
    assert_eq!(
        tiled.population(),
        dead * 4_u32 + stream.population() * 5_u32
    );
}

#[test]
fn tiles_bring_their_rule_and_must_agree() {
    let tile = parse("x = 1, y = 1, rule = B36/S23\no!");
    assert_eq!(
        glider().metafy(&tile, &tile, 4, 0).unwrap().rule(),
        tile.rule()
    );
    let wire = parse("x = 1, y = 1, rule = WireWorld\nC!");
    for (outcome, words) in [
        (glider().metafy(&glider(), &tile, 4, 0), "different rules"),
        (glider().metafy(&tile, &tile, 0, 0), "pitch"),
        (wire.metafy(&tile, &tile, 4, 0), "two states"),
        (glider().convolve(&wire), "two states"),
    ] {
        let error = outcome.unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains(words),
            "{error}"
        );
    }
}
