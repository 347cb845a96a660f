//! Turning states and shades into indexed colours.

use super::raster::Raster;
use crate::rule::Rule;

/// The most shades of one colour. More would cost bytes and show nothing.
const SHADES: usize = 61;

/// How far the colour of the lines is from dead towards alive.
const LINE_SHADE: f32 = 0.07;

/// Narrower cells have no pixel to spare for a line.
const LINES_FROM: u32 = 5;

/// Dead and alive, under a rule that has no colours of its own.
pub(super) const PLAIN: [[u8; 3]; 2] = [[0x0d, 0x14, 0x21], [0xd6, 0xf4, 0xff]];

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Dead and alive, in place of the rule's.
    pub colours: Option<[[u8; 3]; 2]>,
    pub grid_lines: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            colours: None,
            grid_lines: true,
        }
    }
}

/// The colours of a picture. Colour 0 is dead, and the shades of each live state follow. Then come
/// those for lines and for unchanged pixels, if the 256 have room for them.
#[derive(Clone)]
pub(super) struct Palette {
    /// By state. The last is for any higher state too.
    colours: Vec<[u8; 3]>,
    shades: usize,
    grid_lines: bool,
}

impl Palette {
    pub fn new(style: Style, rule: &Rule) -> Self {
        let colours: Vec<_> = match style.colours {
            None if rule.has_colours() => (0..rule.states())
                .map(|state| rule.colour(state as u8))
                .collect(),
            colours => colours.unwrap_or(PLAIN).into(),
        };
        Self {
            shades: (253 / (colours.len() - 1)).clamp(1, SHADES),
            colours,
            grid_lines: style.grid_lines,
        }
    }

    /// A `shade` of the way from dead to `state`.
    pub fn mix(&self, state: u8, shade: f32) -> [u8; 3] {
        let live = self.colours[usize::from(state).min(self.colours.len() - 1)];
        [0, 1, 2].map(|channel| {
            let (dead, live) = (
                f32::from(self.colours[0][channel]),
                f32::from(live[channel]),
            );
            (dead + shade * (live - dead)).round() as u8
        })
    }

    /// The colour that comes so many after the shades.
    fn spare(&self, number: usize) -> Option<u8> {
        ((self.colours.len() - 1) * self.shades + number)
            .try_into()
            .ok()
    }

    /// In an animation, the colour of a pixel that is as it was.
    pub fn unchanged(&self) -> Option<u8> {
        self.spare(2)
    }

    /// Red, green and blue for each colour.
    pub fn bytes(&self) -> Vec<u8> {
        let shades = |state| {
            (1..=self.shades).map(move |shade| (state as u8, shade as f32 / self.shades as f32))
        };
        let live = (1..self.colours.len()).flat_map(shades);
        let all = [(0, 0.0)]
            .into_iter()
            .chain(live)
            .chain([(1, LINE_SHADE), (0, 0.0)]);
        all.take(256)
            .flat_map(|(state, shade)| self.mix(state, shade))
            .collect()
    }

    /// The colour of each pixel of row `y`. A line takes the last column and row of a cell.
    pub fn paint(&self, raster: &Raster, y: u32) -> impl Iterator<Item = u8> {
        let scale = raster.zoom().scale();
        let line = self
            .spare(1)
            .filter(|_| self.grid_lines && scale >= LINES_FROM);
        let on_line = move |at: u32, axis: usize| (at + raster.cut[axis]) % scale == scale - 1;
        (0..raster.width()).map(move |x| match (line, raster.shade(x, y)) {
            (Some(line), _) if on_line(x, 0) || on_line(y, 1) => line,
            (_, 0.0) => 0,
            (_, shade) => {
                let state = usize::from(raster.state(x, y)).min(self.colours.len() - 1);
                let shade = (shade * self.shades as f32 + 0.5) as usize;
                ((state - 1) * self.shades + shade.max(1)) as u8
            }
        })
    }
}
