//! The cells of soups. `lifelib.rs` compares them with Catagolue's.

use hashlife::search::SoupSymmetry;
use hashlife::{ErrorKind, Loader, Pattern, Rect};

use crate::common::{Cells, NaiveRule, cells_of, parse};

#[test]
fn a_soup_is_the_hash_of_its_seed() {
    // The SHA-256 of "abc" is ba7816bf...f20015ad.
    let cells = cells_of(&Pattern::soup("abc").unwrap());
    let row = |y: i64| {
        (0..16)
            .filter(|x| cells.contains(&(8 + x, 8 + y)))
            .map(|x| 1 << x)
            .sum::<u32>()
    };
    assert_eq!([0, 1, 14, 15].map(row), [0xba78, 0x16bf, 0xf200, 0x15ad]);
}

#[test]
fn each_symmetry_has_its_box_and_as_many_images_as_its_name_says() {
    let boxes = "C1 16 16, C2_1 31 31, C2_2 32 31, C2_4 32 32, C4_1 31 31, C4_4 32 32, D2_+1 16 31, \
                 D2_+2 16 32, D2_x 16 16, D4_+1 31 31, D4_+2 32 31, D4_+4 32 32, D4_x1 31 31, \
                 D4_x4 32 32, D8_1 31 31, D8_4 32 32, 8x32 32 8, 4x64 64 4, 2x128 128 2, 1x256 256 1";
    assert_eq!(SoupSymmetry::all().count(), 20);
    for (symmetry, row) in SoupSymmetry::all().zip(boxes.split(", ")) {
        let soups = Vec::from_iter((0..12).map(|seed| parse(&format!("soup:{symmetry}/{seed}"))));
        let all = soups
            .iter()
            .fold(soups[0].clone(), |all, soup| (all | soup).unwrap());
        let frame = all.bounding_box().unwrap();
        assert_eq!(
            format!("{symmetry} {} {}", frame.width(), frame.height()),
            row
        );

        let at_origin = |pattern: Pattern| -> Cells {
            let corner = pattern.bounding_box().unwrap();
            cells_of(&pattern.translate(-corner.x(), -corner.y()).unwrap())
        };
        let images =
            hashlife::Symmetry::ALL.map(|turn| at_origin(soups[0].transform(turn).unwrap()));
        let order = row
            .strip_prefix(['C', 'D'])
            .map_or(1 + usize::from(row.starts_with("1x")), |rest| {
                rest[..1].parse().unwrap()
            });
        assert_eq!(
            images.iter().filter(|image| **image == images[0]).count(),
            order,
            "{row}"
        );

        let torus = format!("B3/S23:T{},{}", frame.width(), frame.height());
        let fitted = Loader::new()
            .rule_named(&torus)
            .symmetry(symmetry)
            .soup("0")
            .unwrap();
        assert_eq!(
            (fitted.pattern.population(), fitted.warnings),
            (soups[0].population(), vec![])
        );
    }
}

#[test]
fn some_seeds_are_exceptions_as_in_lifelib() {
    let soup = |name: &str| cells_of(&parse(&format!("soup:{name}")));
    let later = NaiveRule::life().advance(&soup("C2_2/l_1"), 0, 1000);
    assert_eq!(later.len(), 202);
    // Its western half is not turned, as that of C2_4 never is.
    let west = |name| Cells::from_iter(soup(name).into_iter().filter(|cell| cell.0 < 16));
    assert_eq!(west("C2_2/l_1"), west("C2_4/l_1"));
    assert_ne!(west("C2_2/k_1"), west("C2_4/k_1"));
    assert_eq!(soup("C2_2/@l_1"), soup("C2_2/l_1"));
    assert_eq!(soup("C1/@k_1"), soup("C1/k_1"));
}

#[test]
fn a_typed_soup_keeps_every_character_of_its_seed() {
    for seed in ["k_1", "", "a/b", " two words ", "é#!"] {
        let soup = Pattern::soup(seed).unwrap();
        assert_eq!(parse(&format!("soup:C1/{seed}")), soup);
        assert_eq!(parse(&format!(" Soup:c1/{seed}\r\n")), soup);
        assert_eq!(Pattern::load(format!("soup:C1/{seed}")).unwrap(), soup);
    }
    // Above other lines it is a title.
    let titled = parse("soup:C1/k_1\nx = 3, y = 1\n3o!");
    assert_eq!(titled.bounding_box(), Some(Rect::new(0, 0, 3, 1)));
    for (text, words) in [
        ("soup:D3/k", "C1, C2_1, C2_2"),
        ("soup:k_1", "soup:SYMMETRY/SEED"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn an_inflated_soup_has_a_block_for_each_cell() {
    for (inflated, side) in [("iC1", 2), ("iiD8_1", 4), ("Ii1x256", 4)] {
        let soup = |name: &str| {
            format!("soup:{name}/k_0")
                .parse::<hashlife::Pattern>()
                .unwrap()
        };
        let plain = crate::common::cells_of(&soup(inflated.trim_start_matches(['i', 'I'])));
        let block =
            |(x, y)| (0..side * side).map(move |at| (x * side + at % side, y * side + at / side));
        assert_eq!(
            crate::common::cells_of(&soup(inflated)),
            plain.into_iter().flat_map(block).collect()
        );
        let search = hashlife::SoupSearch::new("k_").symmetry(inflated.parse().unwrap());
        assert_eq!(
            search.run(0..1).unwrap().objects,
            soup(inflated).census().unwrap().objects
        );
    }
    assert!(
        "iiiiiiiC1"
            .parse::<hashlife::search::SoupSymmetry>()
            .is_err()
    );
}
