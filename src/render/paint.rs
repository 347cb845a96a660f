//! Turning shades into indexed colours.

use super::raster::Raster;

/// Colours 0 to this run from dead to alive. More would cost bytes and show nothing.
const LIVE: u8 = 61;

/// The colour of the lines between cells.
const LINE: u8 = LIVE + 1;

/// In an animation, the colour of a pixel that is as it was.
pub(super) const UNCHANGED: u8 = LINE + 1;

/// How far the colour of the lines is from dead towards alive.
const LINE_SHADE: f32 = 0.07;

/// Narrower cells have no pixel to spare for a line.
const LINES_FROM: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub live: [u8; 3],
    pub dead: [u8; 3],
    pub grid_lines: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            live: [0xd6, 0xf4, 0xff],
            dead: [0x0d, 0x14, 0x21],
            grid_lines: true,
        }
    }
}

impl Style {
    /// Red, green and blue for each colour.
    pub fn palette(&self) -> Vec<u8> {
        let mix = |shade: f32| {
            [0, 1, 2].map(|channel| {
                let (dead, live) = (f32::from(self.dead[channel]), f32::from(self.live[channel]));
                (dead + shade * (live - dead)).round() as u8
            })
        };
        let shades = (0..=LIVE).map(|colour| f32::from(colour) / f32::from(LIVE));
        shades.chain([LINE_SHADE, 0.0]).flat_map(mix).collect()
    }

    /// The colour of each pixel, row by row. A line takes the last column and row of a cell.
    pub fn paint(&self, raster: &Raster) -> Vec<u8> {
        let scale = raster.zoom().scale();
        let lines = self.grid_lines && scale >= LINES_FROM;
        let on_line = |at: u32, axis: usize| lines && (at + raster.cut[axis]) % scale == scale - 1;
        let mut pixels = Vec::with_capacity(raster.width() as usize * raster.height() as usize);
        for y in 0..raster.height() {
            pixels.extend((0..raster.width()).map(|x| {
                if on_line(x, 0) || on_line(y, 1) {
                    LINE
                } else {
                    (raster.shade(x, y) * f32::from(LIVE) + 0.5) as u8
                }
            }));
        }
        pixels
    }
}
