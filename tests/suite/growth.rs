//! Growth series.

use fastrand::Rng;
use hashlife::{BigInt, Cancel, Control, Engine, ErrorKind, Pattern, Result, Sample, Series};

use crate::common::{GOSPER_GUN, NaiveRule, pattern_of, random_cells, sets};

pub fn samples(text: &str, series: Series) -> Result<Vec<Sample>> {
    text.parse::<Pattern>()?.growth(series).collect()
}

#[test]
fn samples_match_the_naive_simulator() -> Result<()> {
    let mut rng = Rng::with_seed(1);
    for round in 0..20 {
        let rule = NaiveRule::random_life_like(&mut rng);
        let cells = random_cells(&mut rng, -9, -3, 10, 10, 0.4);
        let pattern = pattern_of(&Engine::new(), &cells, &rule).with_generation(100)?;
        let (series, counts) = match round % 2 {
            0 => (Series::linear(17, 5)?, [0, 5, 10, 15, 17]),
            _ => (Series::exponential(16, 2)?, [1, 2, 4, 8, 16]),
        };
        let samples = pattern.growth(series).collect::<Result<Vec<_>>>()?;
        assert_eq!(samples.len(), counts.len());
        for (sample, count) in samples.into_iter().zip(counts) {
            let later = rule.advance(&cells, 100, count);
            let later: sets::BigCells = later
                .into_iter()
                .map(|(x, y)| (x.into(), y.into()))
                .collect();
            assert_eq!(sample.generation, (100 + count).into());
            assert_eq!(sample.population, later.len().into());
            assert_eq!(sample.bounding_box, sets::bounding_box(&later));
        }
    }
    Ok(())
}

#[test]
fn the_gun_gains_a_glider_every_30_generations() -> Result<()> {
    let samples = samples(
        GOSPER_GUN,
        Series::linear(3 * 10_u128.pow(30), 3 * 10_u128.pow(29))?,
    )?;
    assert_eq!(samples.len(), 11);
    for sample in samples {
        assert_eq!(sample.population, sample.generation / 6_u32 + 36_u32);
    }
    Ok(())
}

#[test]
fn a_series_is_lazy_and_ends_at_an_error() -> Result<()> {
    let cell: Pattern = "o!".parse()?;
    let rows: Vec<_> = cell
        .growth(0_u64..)
        .take(2)
        .map(|sample| sample.unwrap().csv_row())
        .collect();
    assert_eq!(rows, ["0,1,0,0,1,1", "1,0,,,0,0"]);

    let kinds = cell
        .growth([5, 4, 6])
        .map(|sample| sample.err().map(|error| error.kind()));
    assert!(kinds.eq([None, Some(ErrorKind::InvalidInput)]));

    let cancel = Cancel::new();
    let mut growth = cell
        .with_control(&Control::new().cancel_on(&cancel))
        .growth([1, 2]);
    cancel.cancel();
    let cancelled = growth.next().unwrap();
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(growth.next().is_none());

    assert_eq!(
        Series::exponential(0, 2)?
            .map(BigInt::from)
            .collect::<Vec<_>>(),
        [BigInt::ZERO]
    );
    for bad in [
        Series::linear(9, 0),
        Series::linear(-1, 1),
        Series::exponential(9, 1),
    ] {
        assert_eq!(bad.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    Ok(())
}
