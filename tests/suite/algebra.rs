//! The algebra of patterns, against plain sets of cells.

use fastrand::Rng;
use hashlife::{BigInt, Engine, ErrorKind, Pattern, Rect, Result, Symmetry};

use crate::common::sets::{self, BigCells, assert_cells, two_to};
use crate::common::{InEngine, cells_of, gun_at_10_to_30, random_cells};

/// Runs `check` on seeded patterns, in both of [`sets::engines`].
fn for_patterns(seed: u64, mut check: impl FnMut(&mut Rng, &Pattern, &BigCells) -> Result<()>) {
    let (mut rng, engines) = (Rng::with_seed(seed), sets::engines());
    for round in 0..150 {
        let cells = sets::scattered(&mut rng);
        check(
            &mut rng,
            &sets::pattern(&engines[round % 2], &cells),
            &cells,
        )
        .unwrap();
    }
}

/// A live cell if there is one, moved a little.
fn near(rng: &mut Rng, cells: &BigCells) -> (BigInt, BigInt) {
    let (x, y) = cells
        .iter()
        .nth(rng.usize(..cells.len().max(1)))
        .cloned()
        .unwrap_or_default();
    (x + rng.i32(-20..=3), y + rng.i32(-20..=3))
}

fn small_window(rng: &mut Rng, cells: &BigCells) -> Rect {
    let (x, y) = near(rng, cells);
    Rect::new(x, y, rng.u8(..70), rng.u8(..40))
}

/// Its cells, row by row.
fn all_of(window: &Rect) -> Vec<(BigInt, BigInt)> {
    let [width, height] =
        [window.width(), window.height()].map(|side| u32::try_from(side).unwrap());
    let row = |y| (0..width).map(move |x| (window.x() + x, window.y() + y));
    (0..height).flat_map(row).collect()
}

#[test]
fn patterns_hold_their_cells() {
    for_patterns(1, |rng, pattern, cells| {
        assert_cells(pattern, cells);
        assert!(cells.iter().all(|(x, y)| pattern.contains(x, y)));
        for _ in 0..30 {
            let (x, y) = near(rng, cells);
            for x in [&x + two_to(rng.u32(5..260)), x] {
                assert_eq!(pattern.contains(&x, &y), cells.contains(&(x, y.clone())));
            }
        }
        assert_eq!(
            pattern.to_vec::<BigInt>()?,
            pattern.cells().collect::<Vec<_>>()
        );
        assert_eq!(pattern.to_set()?, cells.iter().cloned().collect());
        let fit = |(x, y): (BigInt, BigInt)| i64::try_from(x).ok().zip(i64::try_from(y).ok());
        assert_eq!(
            pattern.to_vec::<i64>().ok(),
            pattern.cells().map(fit).collect()
        );
        Ok(())
    });
}

#[test]
fn operators_and_comparisons_match_sets() {
    for_patterns(2, |rng, a, ours| {
        let mut theirs = if rng.bool() {
            sets::scattered(rng)
        } else {
            BigCells::new()
        };
        let share = [0.0, 0.5, 1.0][rng.usize(..3)];
        theirs.extend(ours.iter().filter(|_| rng.f64() < share).cloned());
        let engine = if rng.bool() {
            a.engine().clone()
        } else {
            Engine::new()
        };
        let b = &sets::pattern(&engine, &theirs);
        assert_cells(&(a | b)?, &(ours | &theirs));
        assert_cells(&(a & b)?, &(ours & &theirs));
        assert_cells(&(a ^ b)?, &(ours ^ &theirs));
        assert_cells(&(a - b)?, &(ours - &theirs));
        assert_eq!(a == b, *ours == theirs);
        assert_eq!(a.is_subset(b)?, ours.is_subset(&theirs));
        assert_eq!(b.is_subset(a)?, theirs.is_subset(ours));
        Ok(())
    });
}

#[test]
fn moves_and_symmetries_match_sets() {
    for_patterns(3, |rng, pattern, cells| {
        let (x, y) = near(rng, cells);
        let aligned = (two_to(rng.u32(..80)), -two_to(rng.u32(..80)));
        for (dx, dy) in [(sets::offset(rng), sets::offset(rng)), (-x, -y), aligned] {
            assert_cells(
                &pattern.translate(&dx, &dy)?,
                &sets::translate(cells, &dx, &dy),
            );
        }
        for symmetry in Symmetry::ALL {
            assert_cells(
                &pattern.transform(symmetry)?,
                &sets::transform(cells, symmetry),
            );
        }
        Ok(())
    });
}

#[test]
fn windows_match_sets() {
    for_patterns(4, |rng, pattern, cells| {
        let ((x, y), (u, v)) = (near(rng, cells), near(rng, cells));
        let spanning = Rect::new(&x, &y, u - &x + 20, v - &y + 20);
        let vast = Rect::new(x - two_to(300), y, two_to(300) + 9, two_to(400));
        for window in [small_window(rng, cells), spanning, vast] {
            let inside = cells.iter().filter(|(x, y)| window.contains(x, y));
            let inside: BigCells = inside.cloned().collect();
            assert_cells(&pattern.crop(&window)?, &inside);
            assert_eq!(pattern.cells_in(&window).collect::<BigCells>(), inside);
            assert_eq!(pattern.cells_in(&window).count(), inside.len());
            assert_cells(&pattern.with_rect(&window, false)?, &(cells - &inside));
        }
        Ok(())
    });
}

#[test]
fn edits_match_sets() {
    for_patterns(5, |rng, pattern, cells| {
        let window = small_window(rng, cells);
        let block = all_of(&window).into_iter().collect();
        assert_cells(&pattern.with_rect(&window, true)?, &(cells | &block));
        let (x, y) = near(rng, cells);
        let cell = BigCells::from([(x.clone(), y.clone())]);
        assert_cells(&pattern.with_cell(&x, &y, true)?, &(cells | &cell));
        assert_cells(&pattern.with_cell(&x, &y, false)?, &(cells - &cell));
        Ok(())
    });
}

#[test]
fn dense_bytes_match_sets() {
    for_patterns(6, |rng, pattern, cells| {
        let window = small_window(rng, cells);
        let alive = all_of(&window)
            .into_iter()
            .map(|cell| u8::from(cells.contains(&cell)));
        let bytes = pattern.to_dense(&window)?;
        assert_eq!(bytes, alive.collect::<Vec<_>>());
        let bytes: Vec<_> = bytes.iter().map(|byte| byte * rng.u8(1..)).collect();
        assert_eq!(
            Pattern::from_dense(&window, &bytes)?,
            pattern.crop(&window)?
        );
        Ok(())
    });
}

#[test]
fn oversized_requests_are_refused() -> Result<()> {
    let gun = gun_at_10_to_30();
    assert_eq!(gun.to_vec::<i128>().unwrap_err().kind(), ErrorKind::Limit);
    for window in [
        gun.bounding_box().unwrap(),
        Rect::new(0, 0, 1 << 30, 1 << 30),
    ] {
        assert_eq!(
            gun.to_dense(&window).unwrap_err().kind(),
            ErrorKind::OutOfMemory
        );
    }
    assert!(gun.to_dense(&Rect::new(0, 0, two_to(99), 0))?.is_empty());
    assert!(Pattern::from_dense(&Rect::new(0, 0, two_to(99), 0), &[])?.is_empty());
    let short = Pattern::from_dense(&Rect::new(0, 0, 2, 2), &[1; 3]);
    assert_eq!(short.unwrap_err().kind(), ErrorKind::InvalidInput);
    for far in [two_to(16_385), -two_to(20_000)] {
        assert_eq!(gun.translate(&far, 0).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(
            gun.with_cell(0, &far, true).unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
    Ok(())
}

#[test]
fn results_keep_the_rule_and_stay_on_its_grid() -> Result<()> {
    let row = "3o!"
        .parse::<Pattern>()?
        .with_rule("B36/S23:P8,8".parse()?)?
        .with_generation(5)?;
    assert!(row.translate(2, 0).is_err() && (&row | "9o!".parse::<Pattern>()?).is_err());
    let long = (&row | "4o!".parse::<Pattern>()?)?;
    assert_eq!((long.rule(), long.generation()), (row.rule(), 5_u32.into()));
    assert_eq!(long.bounding_box(), Some(Rect::new(0, 0, 4, 1)));
    assert_ne!(row, "3o!".parse()?);
    Ok(())
}

/// Identities that hold for any pattern, however many cells it has.
fn check_laws(pattern: &Pattern) -> Result<()> {
    let moved = pattern.translate(15, 15)?;
    assert_eq!(&moved.translate(-15, -15)?, pattern);
    let (either, both) = ((pattern | &moved)?, (pattern & &moved)?);
    assert!(!both.is_empty() && both.is_subset(pattern)? && !either.is_subset(pattern)?);
    assert_eq!(
        either.population() + both.population(),
        pattern.population() * 2_u32
    );
    assert_eq!((pattern ^ &moved)?, (&either - &both)?);

    let turned = pattern.transform(Symmetry::Rotate90)?;
    assert_eq!(
        turned.transform(Symmetry::FlipX)?,
        pattern.transform(Symmetry::Transpose)?
    );
    assert_eq!(turned.shape_digest(), pattern.shape_digest());

    let bounds = pattern.bounding_box().unwrap();
    let third = Rect::new(bounds.x(), bounds.y(), bounds.width() / 3, bounds.height());
    let (inside, outside) = (pattern.crop(&third)?, pattern.with_rect(&third, false)?);
    assert_eq!(
        inside.population() + outside.population(),
        pattern.population()
    );
    assert!(
        inside
            .cells()
            .take(50)
            .eq(pattern.cells_in(&third).take(50))
    );
    assert_eq!(&(inside | outside)?.with_engine(&Engine::new())?, pattern);
    Ok(())
}

#[test]
fn the_laws_hold_for_the_gun_at_10_to_30() -> Result<()> {
    let gun = gun_at_10_to_30();
    check_laws(&gun)?;
    let window = Rect::new(10_i128.pow(29), 10_i128.pow(29) - 20, 60, 60);
    let gliders = gun.crop(&window)?;
    assert!(!gliders.is_empty());
    assert_eq!(
        Pattern::from_dense(&window, &gun.to_dense(&window)?)?,
        gliders
    );
    Ok(())
}

#[test]
fn the_laws_hold_at_depth_10000_on_a_small_stack() {
    sets::on_small_stack(|| {
        let block = sets::filled(&Rect::new(
            -two_to(10_000),
            -5,
            two_to(10_000) + 77,
            two_to(9_000),
        ));
        assert_eq!(
            BigInt::from(block.population()),
            (two_to(10_000) + 77) * two_to(9_000)
        );
        check_laws(&block).unwrap();
    });
}

#[test]
fn work_beyond_the_memory_limit_fails_and_harms_nothing() -> Result<()> {
    let cells = random_cells(&mut Rng::with_seed(7), 0, 0, 500, 500, 0.05);
    let [_, engine] = sets::engines();
    let soup = engine.pattern(cells.iter().copied())?;
    let copies: Result<Vec<_>> = (1..32).map(|dx| soup.translate(dx, 0)).collect();
    assert_eq!(copies.unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert!(engine.memory_used() <= engine.memory_limit());
    assert_eq!(cells_of(&soup.translate(3, 0)?.translate(-3, 0)?), cells);
    Ok(())
}
