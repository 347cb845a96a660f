//! Charts of growth: population above, the sides of the bounding box below.

use std::path::Path;

use num_bigint::{BigInt, BigUint};

use super::axis::Axis;
use super::drawing::{Anchor, Colour, Drawing, LETTER_WIDTH, Point};
use crate::analysis::Sample;
use crate::error::Result;
use crate::tree::Rect;

const ZERO: &BigUint = &BigUint::ZERO;

const WIDTH: usize = 800;
const HEIGHT: usize = 600;

const LEFT: f64 = 80.5;
const RIGHT: f64 = WIDTH as f64 - 44.5;
const PANEL_HEIGHT: f64 = 210.0;
const PANEL_TOPS: [f64; 2] = [58.5, 338.5];

const RULING: Colour = [0xdd, 0xe1, 0xe6];
const BLUE: Colour = [0x00, 0x72, 0xb2];
const ORANGE: Colour = [0xe6, 0x8a, 0x00];
const GREEN: Colour = [0x00, 0x8a, 0x66];

/// With more samples than this, dots for them would hide the line.
const MAX_DOTS: usize = 64;

/// A chart of population and bounding box against generation, 800×600, as SVG or PNG.
///
/// It takes values of any size, and needs no fonts to be installed.
///
/// ```
/// use hashlife::{Chart, Pattern, Series};
///
/// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
/// let samples = acorn.growth(Series::linear(6000, 50)?).collect::<Result<Vec<_>, _>>()?;
/// assert!(Chart::new(&samples).title("Acorn").to_svg().contains("Acorn"));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Chart<'a> {
    samples: &'a [Sample],
    logarithmic: bool,
    title: String,
}

/// One quantity, with a value for each sample.
struct Curve<'a> {
    name: &'static str,
    colour: Colour,
    thickness: f64,
    values: Vec<&'a BigUint>,
}

impl<'a> Chart<'a> {
    /// A chart with linear axes and no title. The samples are joined in the order given.
    ///
    /// ```
    /// let samples = [hashlife::Sample::of(&"3o!".parse()?)];
    /// assert!(hashlife::Chart::new(&samples).to_svg().to_lowercase().contains("population"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn new(samples: &'a [Sample]) -> Self {
        Self {
            samples,
            logarithmic: false,
            title: String::new(),
        }
    }

    /// Makes all axes logarithmic, as suits an exponential series. Values of 0 are left out.
    ///
    /// ```
    /// use hashlife::{Chart, Pattern};
    ///
    /// let blinker: Pattern = "3o!".parse()?;
    /// let samples = blinker.growth([1, 10, 100]).collect::<Result<Vec<_>, _>>()?;
    /// assert_ne!(Chart::new(&samples).logarithmic(true).to_svg(), Chart::new(&samples).to_svg());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn logarithmic(self, logarithmic: bool) -> Self {
        Self {
            logarithmic,
            ..self
        }
    }

    /// Puts a line of text above the chart. A PNG shows `?` for what is not ASCII.
    ///
    /// ```
    /// let chart = hashlife::Chart::new(&[]).title("Gosper glider gun");
    /// assert!(chart.to_svg().contains(">Gosper glider gun<"));
    /// ```
    pub fn title(self, title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }

    /// The text of an SVG file.
    ///
    /// ```
    /// assert!(hashlife::Chart::new(&[]).to_svg().starts_with("<svg"));
    /// ```
    pub fn to_svg(&self) -> String {
        self.draw().to_svg()
    }

    /// The bytes of a PNG file.
    ///
    /// ```
    /// assert!(hashlife::Chart::new(&[]).to_png()?.starts_with(b"\x89PNG"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the encoder runs out of memory.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.draw().to_png()
    }

    /// Writes an SVG or a PNG file, as the extension says.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("growth.svg");
    /// hashlife::Chart::new(&[]).save(&path)?;
    /// assert!(std::fs::read_to_string(&path)?.starts_with("<svg"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the extension is another, or the file cannot be written. Any old file then stays.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.draw().save(path.as_ref(), "a chart")
    }

    fn draw(&self) -> Drawing {
        let curve = |name, colour, thickness, value: fn(&Sample) -> &BigUint| Curve {
            name,
            colour,
            thickness,
            values: self.samples.iter().map(value).collect(),
        };
        let population = [curve("population", BLUE, 1.5, |sample| &sample.population)];
        // The two are often alike, so one is thick enough to show from under the other.
        let sides = [
            curve("width", ORANGE, 3.5, |sample| side(sample, Rect::width)),
            curve("height", GREEN, 1.2, |sample| side(sample, Rect::height)),
        ];
        let (caption, generations) = self.generations();
        let axis = Axis::around(generations.iter(), self.logarithmic);
        let across: Vec<_> = generations.iter().map(|at| axis.fraction(at)).collect();

        let mut drawing = Drawing::new(WIDTH, HEIGHT);
        let middle = (LEFT + RIGHT) / 2.0;
        drawing.label((middle, 18.0), Anchor::Middle, &self.title);
        drawing.label(
            (middle, PANEL_TOPS[1] + PANEL_HEIGHT + 36.0),
            Anchor::Middle,
            caption,
        );
        for (top, curves) in PANEL_TOPS.into_iter().zip([&population[..], &sides]) {
            let mut panel = Panel {
                drawing: &mut drawing,
                top,
            };
            let values = curves.iter().flat_map(|curve| curve.values.iter().copied());
            let up = Axis::around(values.chain([ZERO]), self.logarithmic);
            panel.rule(&axis, &up);
            panel.legend(curves);
            curves
                .iter()
                .for_each(|curve| panel.plot(curve, &across, &up));
        }
        drawing
    }

    /// The caption and values of the horizontal axis. A short series that starts very late is
    /// counted from its start, since the labels would differ only in their last digits.
    fn generations(&self) -> (&'static str, Vec<BigUint>) {
        let all = self.samples.iter().map(|sample| &sample.generation);
        let (caption, origin) = match all.clone().min().zip(all.clone().max()) {
            Some((first, last)) if first.bits() > 19 && (last - first) * 100_u32 < *first => {
                ("generations after the first sample", first)
            }
            _ => ("generation", ZERO),
        };
        (caption, all.map(|at| at - origin).collect())
    }
}

fn side(sample: &Sample, which: fn(&Rect) -> &BigInt) -> &BigUint {
    let bounds = sample.bounding_box.as_ref();
    bounds.map_or(ZERO, |rect| which(rect).magnitude())
}

struct Panel<'a> {
    drawing: &'a mut Drawing,
    top: f64,
}

impl Panel<'_> {
    fn point(&self, across: f64, up: f64) -> Point {
        (
            LEFT + across * (RIGHT - LEFT),
            self.top + (1.0 - up) * PANEL_HEIGHT,
        )
    }

    fn rule(&mut self, across: &Axis, up: &Axis) {
        // Through the centres of pixels, so that they are sharp.
        let sharp = |(x, y): Point| (x.floor() + 0.5, y.floor() + 0.5);
        for (fraction, label) in across.ticks() {
            let ends @ [(x, y), _] = [0.0, 1.0].map(|end| sharp(self.point(fraction, end)));
            self.drawing.line(ends.into(), RULING, 1.0);
            self.drawing.label((x, y + 15.0), Anchor::Middle, &label);
        }
        for (fraction, label) in up.ticks() {
            let ends @ [(x, y), _] = [0.0, 1.0].map(|end| sharp(self.point(end, fraction)));
            self.drawing.line(ends.into(), RULING, 1.0);
            self.drawing.label((x - 8.0, y), Anchor::End, &label);
        }
    }

    fn legend(&mut self, curves: &[Curve<'_>]) {
        let (mut x, y) = (LEFT, self.top - 15.0);
        for curve in curves {
            self.drawing
                .line(vec![(x, y), (x + 20.0, y)], curve.colour, curve.thickness);
            self.drawing.label((x + 28.0, y), Anchor::Start, curve.name);
            x += (curve.name.len() * LETTER_WIDTH + 50) as f64;
        }
    }

    /// The line breaks where a sample has no place on the axes.
    fn plot(&mut self, curve: &Curve<'_>, across: &[Option<f64>], up: &Axis) {
        let point = |(across, value): (&Option<f64>, &&BigUint)| {
            Some(self.point((*across)?, up.fraction(value)?))
        };
        let points: Vec<_> = across.iter().zip(&curve.values).map(point).collect();
        for run in points.split(Option::is_none).filter(|run| !run.is_empty()) {
            let run = run.iter().flatten().copied();
            self.drawing
                .line(run.collect(), curve.colour, curve.thickness);
        }
        if points.len() <= MAX_DOTS {
            for point in points.into_iter().flatten() {
                self.drawing
                    .line(vec![point], curve.colour, curve.thickness + 3.0);
            }
        }
    }
}
