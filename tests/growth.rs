//! Growth series, their charts and their command.

mod common;

use common::{NaiveRule, pattern_of, random_cells, sets};
use fastrand::Rng;
use hashlife::{BigInt, Cancel, Control, Engine, ErrorKind, Pattern, Result, Sample, Series};

fn samples(text: &str, series: Series) -> Result<Vec<Sample>> {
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
        common::GOSPER_GUN,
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

    let (cancel, mut growth) = (Cancel::new(), cell.growth([1, 2]));
    cancel.cancel();
    let cancelled = growth
        .next_with(&mut Control::new().cancel_on(&cancel))
        .unwrap();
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

#[cfg(feature = "render")]
mod charts {
    use hashlife::{BigUint, Chart};

    use super::*;

    /// The points of the population's curve, as fractions of its panel.
    fn curve(chart: &Chart<'_>) -> Vec<(f64, f64)> {
        let svg = chart.to_svg();
        // The first line of this colour is in the legend.
        let line = svg
            .lines()
            .filter(|line| line.contains("#0072b2"))
            .nth(1)
            .unwrap();
        let points = line.rsplit('\'').nth(1).unwrap().split(' ');
        let number = |text: &str| text.parse::<f64>().unwrap();
        let round = |value: f64| (value * 100.0).round() / 100.0;
        let points = points.map(|point| point.split_once(',').unwrap());
        points
            .map(|(x, y)| {
                (
                    round((number(x) - 80.5) / 675.0),
                    round((268.5 - number(y)) / 210.0),
                )
            })
            .collect()
    }

    fn sample(generation: BigUint, population: BigUint) -> Sample {
        let mut sample = Sample::of(&"o!".parse().unwrap());
        (sample.generation, sample.population) = (generation, population);
        sample
    }

    #[test]
    fn values_beyond_f64_land_in_their_places() {
        let ten_to = |power: u32| BigUint::from(10_u32).pow(power);
        let expected = [(0.0, 0.0), (0.25, 0.5), (1.0, 1.0)];
        let steps = [(0_u32, 0_u32), (1, 3), (4, 6)];

        let samples = steps.map(|(x, y)| sample(ten_to(1000 * x), ten_to(500 * y)));
        let chart = Chart::new(&samples).logarithmic(true);
        assert_eq!(curve(&chart), expected);
        assert!(chart.to_svg().contains(">1e4000<"));

        let samples = steps.map(|(x, y)| sample(ten_to(4000) * x, ten_to(900) * y));
        assert_eq!(curve(&Chart::new(&samples)), expected);
        assert!(Chart::new(&samples).to_svg().contains(">3e900<"));

        let samples = steps.map(|(x, y)| sample(ten_to(4000) + x, y.into()));
        assert_eq!(curve(&Chart::new(&samples)), expected);
        assert!(
            Chart::new(&samples)
                .to_svg()
                .contains("after the first sample")
        );
    }

    #[test]
    fn a_png_has_the_curve_where_the_svg_does() -> Result<()> {
        let samples = samples(common::GOSPER_GUN, Series::exponential(1_000_000, 10)?)?;
        let chart = Chart::new(&samples).logarithmic(true);
        let mut reader = png::Decoder::new(std::io::Cursor::new(chart.to_png()?))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; 800 * 600 * 3];
        reader.next_frame(&mut pixels).unwrap();
        for (x, y) in curve(&chart) {
            let near = |x: usize, y: usize| (x - 3..x + 4).map(move |x| 3 * (800 * y + x));
            let mut near = near((80.5 + x * 675.0) as usize, (268.5 - y * 210.0) as usize);
            assert!(near.any(|at| pixels[at..at + 3] == [0x00, 0x72, 0xb2]));
        }
        Ok(())
    }

    #[test]
    fn odd_series_and_titles_still_draw() -> Result<()> {
        let dying = samples("o!", Series::linear(3, 1)?)?;
        for samples in [&dying[..0], &dying[..1], &dying[1..], &dying] {
            for logarithmic in [false, true] {
                let chart = Chart::new(samples)
                    .logarithmic(logarithmic)
                    .title("<é&\0>".repeat(99));
                let svg = chart.to_svg();
                assert!(
                    svg.contains("&lt;é&amp; &gt;") && !svg.contains("NaN") && !svg.contains("inf")
                );
                assert!(chart.to_png()?.starts_with(b"\x89PNG"));
            }
        }
        assert_eq!(
            Chart::new(&[]).save("chart.jpg").unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
        Ok(())
    }
}

#[cfg(feature = "cli")]
mod command {
    use std::fs;
    use std::path::Path;
    use std::process::Command;

    /// The exit status and standard output for a glider.
    fn growth(folder: &Path, options: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hashlife"));
        command.current_dir(folder).args(["growth", "bo$2bo$3o!"]);
        let output = command.args(options.split(' ')).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
        )
    }

    #[test]
    fn it_prints_and_saves() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let table =
            "generation,population,x,y,width,height\n0,5,0,0,3,3\n8,5,2,2,3,3\n12,5,3,3,3,3\n";
        assert_eq!(growth(folder, "-n 12 --step 8"), (0, table.into()));
        assert_eq!(
            growth(folder, "-n 12 --step 8 -o a.csv -o a.PNG"),
            (0, String::new())
        );
        assert_eq!(fs::read_to_string(folder.join("a.csv")).unwrap(), table);
        assert!(
            fs::read(folder.join("a.PNG"))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
        assert_eq!(growth(folder, "-n 1e9").1.lines().count(), 102);
        assert_eq!(
            growth(folder, "-n 1e30 --factor 10 -o - -o a.svg")
                .1
                .lines()
                .count(),
            32
        );
        assert!(
            fs::read_to_string(folder.join("a.svg"))
                .unwrap()
                .contains(">1e15<")
        );
    }

    #[test]
    fn it_refuses_before_it_starts() {
        let folder = tempfile::tempdir().unwrap();
        for (options, status) in [
            ("-n 9 --step 0", 2),
            ("-n 9 --factor 1", 2),
            ("-n 9 --step 2 --factor 2", 2),
            ("-n 9 -o - -o a.jpg", 2),
            ("-n 1e30 --step 1 -o a.svg", 2),
            ("-n 9 -o - -o missing/a.svg", 1),
        ] {
            assert_eq!(
                growth(folder.path(), options),
                (status, String::new()),
                "{options}"
            );
        }
    }
}
