//! Turning states and shades into indexed colours.

use super::camera::Ruler;
use crate::rule::Rule;

/// The most shades of one colour. More would cost bytes and show nothing.
const SHADES: usize = 61;

/// How far the colour of the lines is from dead towards alive.
const LINE_SHADE: f32 = 0.07;

/// Narrower cells have no pixel to spare for a line.
const LINES_FROM: u32 = 5;

/// Dead and alive, under a rule that has no colours of its own.
pub(super) const PLAIN: [[u8; 3]; 2] = [[0x0d, 0x14, 0x21], [0xd6, 0xf4, 0xff]];

/// From never alive to always, at even intervals. Each is lighter than the last, so it prints in grey.
const HEAT: [[u8; 3]; 5] = [
    PLAIN[0],
    [0x7a, 0x1c, 0x5c],
    [0xe0, 0x4a, 0x2f],
    [0xfb, 0xb8, 0x2e],
    [0xff, 0xff, 0xf0],
];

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
    /// Whether the shades go through the colours of [`HEAT`].
    is_heat: bool,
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
            is_heat: false,
            grid_lines: style.grid_lines,
        }
    }

    pub fn for_heat(style: Style) -> Self {
        Self {
            is_heat: style.colours.is_none(),
            ..Self::new(style, &Rule::LIFE)
        }
    }

    /// A `shade` of the way from dead to `state`.
    pub fn mix(&self, state: u8, shade: f32) -> [u8; 3] {
        if !self.is_heat {
            let live = self.colours[usize::from(state).min(self.colours.len() - 1)];
            return blend([self.colours[0], live], shade);
        }
        let way = shade * (HEAT.len() - 1) as f32;
        let stop = (way as usize).min(HEAT.len() - 2);
        blend([HEAT[stop], HEAT[stop + 1]], way - stop as f32)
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

    /// The colour of the lines between cells, if there are any at this scale.
    pub fn line(&self, ruler: Ruler) -> Option<u8> {
        let is_close = ruler.per_sample / ruler.per_pixel >= LINES_FROM;
        self.spare(1).filter(|_| self.grid_lines && is_close)
    }

    /// The colour of a `shade` of a state.
    #[inline]
    pub fn index(&self, state: u8, shade: f32) -> u8 {
        if shade == 0.0 {
            return 0;
        }
        let state = usize::from(state).min(self.colours.len() - 1);
        let shade = (shade * self.shades as f32 + 0.5) as usize;
        ((state - 1) * self.shades + shade.max(1)) as u8
    }
}

fn blend([from, to]: [[u8; 3]; 2], part: f32) -> [u8; 3] {
    [0, 1, 2].map(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + part * (to - from)).round() as u8
    })
}
