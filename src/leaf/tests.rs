//! Whatever can be done with a tree gives the same cells in every layout.

use std::collections::HashSet;

use super::Layout;
use crate::{Engine, Format, Pattern, Rect, Symmetry};

fn text(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    pattern.write(&mut bytes, format).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// All that operations say of two soups in `layout`.
fn observe(layout: Layout, seed: u64) -> (Vec<HashSet<(i64, i64)>>, Vec<String>) {
    let (engine, mut rng) = (Engine::new(), fastrand::Rng::with_seed(seed));
    let mut soup = |count, reach: i64| {
        let cells: Vec<_> = (0..count)
            .map(|_| (rng.i64(-reach..reach), rng.i64(-reach..reach)))
            .collect();
        engine
            .pattern_in(layout, cells.into_iter().map(|(x, y)| (x, y, 1)))
            .unwrap()
    };
    let (a, b, small) = (soup(2500, 50), soup(900, 20), soup(3, 2));
    let window = Rect::new(
        rng.i64(-40..0),
        rng.i64(-40..0),
        rng.i64(1..70),
        rng.i64(1..70),
    );
    let mut made = vec![
        &a | &b,
        &a & &b,
        &a - &b,
        &a ^ &b,
        a.crop(&window),
        a.translate(rng.i64(-999..999), rng.i64(-999..999)),
        a.with_engine(&Engine::new()),
        a.find(&small, 0),
        a.replace(&small, &b, 1),
        a.with_rect(&window, true),
    ];
    made.extend(Symmetry::ALL.map(|symmetry| a.transform(symmetry)));
    let mut made: Vec<Pattern> = made.into_iter().map(Result::unwrap).collect();
    let mut parts: Vec<_> = b.components(1).map(Result::unwrap).collect();
    parts.sort_by_cached_key(|part| part.to_set::<i64>().unwrap().into_iter().min());
    made.extend(parts);

    let mut facts = vec![
        text(&a, Format::Macrocell),
        format!("{:?}", a.to_dense(&window).unwrap()),
    ];
    for pattern in &made {
        facts.push(format!(
            "{pattern:?} {} {}",
            pattern.digest(),
            pattern.contains(1, 2)
        ));
        facts.push(text(pattern, Format::Rle));
    }
    #[cfg(feature = "render")]
    for log2 in [0, 1, 2, 4, 6] {
        let picture = crate::Picture::new().zoom(crate::Zoom::Out(log2));
        let raster = picture.draw(&a).unwrap();
        for y in 0..raster.height() {
            facts.extend((0..raster.width()).map(|x| raster.density(x, y).to_string()));
        }
    }
    (
        made.iter()
            .map(|pattern| pattern.to_set().unwrap())
            .collect(),
        facts,
    )
}

#[test]
fn bytes_and_bits_give_the_same_answers() {
    for seed in 0..3 {
        assert!(
            observe(Layout::Bytes, seed) == observe(Layout::Bits, seed),
            "seed {seed}"
        );
    }
}
