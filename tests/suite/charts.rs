//! Charts of growth series.

use hashlife::{BigUint, Chart, ErrorKind, Result, Sample, Series};

use crate::common::GOSPER_GUN;
use crate::growth::samples;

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
    let samples = samples(GOSPER_GUN, Series::exponential(1_000_000, 10)?)?;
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
