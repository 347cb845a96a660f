//! Finding, replacing and splitting, against plain sets of cells.

use std::collections::BTreeSet;

use fastrand::Rng;
use hashlife::{BigInt, Engine, ErrorKind, Pattern, Rect, Result};

use crate::common::sets::{self, BigCells, assert_cells, two_to};
use crate::common::{
    BLOCK, Cells, GLIDER, GOSPER_GUN, InEngine, cells_of, gun_at_10_to_30, random_cells,
};

fn around((x, y): (i64, i64), reach: i64) -> impl Iterator<Item = (i64, i64)> {
    (x - reach..=x + reach).flat_map(move |x| (y - reach..=y + reach).map(move |y| (x, y)))
}

fn naive_find(cells: &Cells, template: &Cells, margin: i64) -> Cells {
    let &(left, top) = template.iter().min().unwrap();
    let occurs = |&(dx, dy): &(i64, i64)| {
        let mut checked = template.iter().flat_map(|&cell| around(cell, margin));
        checked.all(|(x, y)| cells.contains(&(x + dx, y + dy)) == template.contains(&(x, y)))
    };
    cells
        .iter()
        .map(|(x, y)| (x - left, y - top))
        .filter(occurs)
        .collect()
}

fn naive_stamp(places: &Cells, shape: &Cells) -> Cells {
    let copy = |&(dx, dy): &(i64, i64)| shape.iter().map(move |(x, y)| (x + dx, y + dy));
    places.iter().flat_map(copy).collect()
}

fn naive_components(cells: &Cells, reach: i64) -> Vec<Cells> {
    let (mut rest, mut parts) = (cells.clone(), Vec::new());
    for &first in cells {
        let mut part: Vec<_> = rest.take(&first).into_iter().collect();
        let mut done = 0;
        while let Some(&cell) = part.get(done) {
            part.extend(around(cell, reach).filter(|near| rest.remove(near)));
            done += 1;
        }
        parts.extend((done > 0).then(|| part.into_iter().collect()));
    }
    parts
}

fn placed(cells: &Cells, (dx, dy): &(BigInt, BigInt)) -> BigCells {
    cells.iter().map(|(x, y)| (dx + x, dy + y)).collect()
}

/// A few cells, in one leaf or spread over several.
fn shape(rng: &mut Rng) -> Cells {
    let side = [2, 4, 40, 150][rng.usize(..4)];
    (0..rng.u8(1..7))
        .map(|_| (rng.i64(..).rem_euclid(side), rng.i64(0..side)))
        .collect()
}

#[test]
fn find_and_replace_match_sets() -> Result<()> {
    let (mut rng, engines) = (Rng::with_seed(1), sets::engines());
    let mut matches = [0; 4];
    for round in 0..200 {
        let (template, replacement) = (shape(&mut rng), shape(&mut rng));
        let density = [0.0, 0.01, 0.1, 0.6][rng.usize(..4)];
        let copies = random_cells(&mut rng, -90, -90, 180, 180, 0.0005);
        let cells =
            &random_cells(&mut rng, -20, -20, 45, 45, density) | &naive_stamp(&copies, &template);
        let kind = rng.usize(..4);
        let margin = [0, 1, 2, 19][kind];
        let places = naive_find(&cells, &template, margin.into());
        let kept = &cells - &naive_stamp(&places, &template);
        let replaced = &kept | &naive_stamp(&places, &replacement);
        matches[kind] += places.len();

        let [here, there] = [(); 2].map(|()| (sets::offset(&mut rng), sets::offset(&mut rng)));
        let pattern = sets::pattern(&engines[round % 2], &placed(&cells, &here));
        let [template, replacement] = [template, replacement]
            .map(|cells| sets::pattern(&engines[rng.usize(..2)], &placed(&cells, &there)));
        let between = (&here.0 - there.0, &here.1 - there.1);
        assert_cells(
            &pattern.find(&template, margin)?,
            &placed(&places, &between),
        );
        assert_cells(
            &pattern.replace(&template, &replacement, margin)?,
            &placed(&replaced, &here),
        );
    }
    assert!(matches.iter().all(|&count| count > 20), "{matches:?}");
    Ok(())
}

#[test]
fn components_match_sets() -> Result<()> {
    let (mut rng, engines) = (Rng::with_seed(2), sets::engines());
    for round in 0..48 {
        // Near the density at which parts start to join up, they wind the most.
        let (reach, side, density) = [
            (0, 9, 0.5),
            (1, 30, 0.2),
            (1, 90, 0.42),
            (2, 110, 0.17),
            (7, 300, 0.017),
            (40, 500, 0.0003),
        ][round / 2 % 6];
        let cells = random_cells(&mut rng, -side / 2, -side / 2, side, side, density);
        let here = (sets::offset(&mut rng), sets::offset(&mut rng));
        let pattern = sets::pattern(&engines[round % 2], &placed(&cells, &here));
        let parts = pattern
            .components(reach)
            .map(|part| Ok(sets::cells(&part?)));
        let mut parts = parts.collect::<Result<Vec<_>>>()?;
        parts.sort();
        let expected = naive_components(&cells, reach.into());
        let expected: BTreeSet<_> = expected.iter().map(|part| placed(part, &here)).collect();
        assert!(parts.iter().eq(&expected), "round {round}");
        let largest = parts.iter().max_by_key(|part| part.len());
        for part in parts.iter().take(3).chain(largest) {
            let (x, y) = rng.choice(part).unwrap();
            assert_cells(&pattern.component(x, y, reach)?, part);
        }
        assert!(
            pattern
                .component(&here.0 + side, &here.1, reach)?
                .is_empty()
        );
    }
    Ok(())
}

#[test]
fn an_empty_template_is_refused_and_an_empty_pattern_has_nothing() -> Result<()> {
    let [nothing, block]: [Pattern; 2] = ["!".parse()?, BLOCK.parse()?];
    assert_eq!(
        block.find(&nothing, 0).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert!(nothing.find(&block, 1)?.is_empty());
    assert!(block.replace(&block, &nothing, u32::MAX)?.is_empty());
    assert_eq!(nothing.components(2).count(), 0);
    Ok(())
}

#[test]
fn places_may_lie_off_the_grid_but_cells_may_not() -> Result<()> {
    let cell = "o!".parse::<Pattern>()?.with_rule("B3/S23:T8,8".parse()?)?;
    let places = cell.find(&Pattern::from_cells([(100, 0)])?, 1)?;
    assert_eq!(places.to_vec::<i32>()?, [(-100, 0)]);
    let row = cell.replace(&cell, &"9o!".parse()?, 1)?;
    assert_eq!(row.bounding_box(), Some(Rect::new(-4, 0, 8, 1)));
    assert_eq!(row.components(3).collect::<Result<Vec<_>>>()?, [row]);
    Ok(())
}

#[test]
fn every_glider_of_the_gun_at_10_to_30_is_found() -> Result<()> {
    let gun = gun_at_10_to_30();
    let (glider, nothing): (Pattern, Pattern) = (GLIDER.parse()?, "!".parse()?);
    let (mut rest, mut count) = (gun.clone(), hashlife::BigUint::ZERO);
    for phase in 0..4 {
        let glider = glider.advance(phase)?;
        count += gun.find(&glider, 2)?.population();
        rest = rest.replace(&glider, &nothing, 2)?;
    }
    assert_eq!(count, (10_u128.pow(30) / 30).into());
    let young = GOSPER_GUN
        .parse::<Pattern>()?
        .advance(10_u128.pow(30) % 30)?;
    assert_eq!(rest, young);
    assert_eq!(
        gun.find(&gun.translate(-7, 3)?, 1)?.to_vec::<i32>()?,
        [(7, -3)]
    );
    Ok(())
}

#[test]
fn the_gun_at_10_to_30_splits_lazily() -> Result<()> {
    let gun = gun_at_10_to_30();
    for part in gun.components(2).skip(10).take(20) {
        let part = part?;
        assert_eq!(part.advance(4)?, part.translate(1, 1)?);
        assert_eq!(
            (part.population(), part.generation()),
            (5_u32.into(), gun.generation())
        );
    }
    assert_eq!(gun.components(12).collect::<Result<Vec<_>>>()?, [gun]);
    Ok(())
}

#[test]
fn huge_regular_shapes_cost_only_their_nodes() -> Result<()> {
    let side = 1_i64 << 40;
    let square = sets::filled(&Rect::new(-3, 5, side, side));
    let template = sets::filled(&Rect::new(0, 0, side / 3, 1_000_001));
    let places = Rect::new(-3, 5, side - side / 3 + 1, side - 1_000_000);
    assert_eq!(square.find(&template, 0)?, sets::filled(&places));
    assert!(square.find(&template, 1)?.is_empty());
    assert!(square.replace(&template, &"!".parse()?, 0)?.is_empty());

    let island = sets::filled(&Rect::new(1000, 1000, side / 2, side / 2));
    let moat = Rect::new(999, 999, side / 2 + 2, side / 2 + 2);
    let shore = square.with_rect(&moat, false)?;
    let both = (&shore | &island)?;
    assert_eq!(
        both.components(1).collect::<Result<Vec<_>>>()?,
        [shore, island]
    );
    assert_eq!(both.components(2).collect::<Result<Vec<_>>>()?, [both]);
    Ok(())
}

#[test]
fn searches_work_at_depth_10000_on_a_small_stack() {
    fn search() -> Result<()> {
        let (engine, far) = (Engine::new(), two_to(10_000));
        let [block, cell] = [engine.parse(BLOCK)?, engine.parse("o!")?];
        let distant = block.translate(&far - 1, &far)?;
        let pair = (&block | &distant)?;
        let places = (&cell | cell.translate(&far - 1, &far)?)?;
        assert_eq!(pair.find(&block, 1)?, places);
        assert_eq!(pair.find(&pair, 1)?, cell);
        assert_eq!(pair.replace(&block, &cell, 1)?, places);
        assert_eq!(
            pair.components(2).collect::<Result<Vec<_>>>()?,
            [block, distant]
        );
        Ok(())
    }
    sets::on_small_stack(|| search().unwrap());
}

#[test]
fn a_search_beyond_the_memory_limit_fails_and_harms_nothing() -> Result<()> {
    let mut rng = Rng::with_seed(3);
    let cells = random_cells(&mut rng, 0, 0, 500, 500, 0.002);
    let [_, engine] = sets::engines();
    let dust = engine.pattern(cells.iter().copied())?;
    let error = dust.replace(&"o!".parse()?, &dust, 0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
    assert_eq!(cells_of(&dust.find(&"o!".parse()?, 0)?), cells);
    Ok(())
}
