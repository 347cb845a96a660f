//! A sheet of the rarest objects of a soup search.

use std::path::Path;

use super::drawing::{Anchor, Colour, Drawing, LETTER_WIDTH};
use super::paint::PLAIN;
use crate::Engine;
use crate::error::Result;
use crate::format::common_name;
use crate::search::SoupCensus;

const MAX_OBJECTS: usize = 24;
const COLUMNS: usize = 6;

/// In pixels: an object's square, the space around that, a cell at most, and a line of text.
const TILE: usize = 168;
const GAP: usize = 20;
const MAX_CELL: usize = 14;
const LINE: usize = 17;

const DYING: Colour = [0x4f, 0x7c, 0xa8];

/// A longer code is cut short.
const CODE_LINES: usize = 3;

impl SoupCensus {
    /// Draws the 24 rarest objects, the rarest first, each with its count, any common name and its
    /// apgcode. The file is PNG or SVG, as its extension says. It needs the feature `render`.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("rare.svg");
    /// hashlife::SoupSearch::new("k_").run(0..1)?.save_gallery(&path)?;
    /// assert!(std::fs::read_to_string(&path)?.contains(">xs6_696<"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the extension is another, or the file cannot be written. Any old file then stays.
    pub fn save_gallery(&self, path: impl AsRef<Path>) -> Result<()> {
        let rarest = Vec::from_iter(self.commonest_first().into_iter().rev().take(MAX_OBJECTS));
        let captions = Vec::from_iter(rarest.iter().map(|&(code, count)| caption(code, count)));
        let heights = Vec::from_iter(
            captions
                .chunks(COLUMNS)
                .map(|row| TILE + GAP + LINE * row.iter().map(Vec::len).max().unwrap_or(0)),
        );
        let (pitch, mut top) = (TILE + GAP, 2 * GAP + LINE);
        let mut drawing = Drawing::new(GAP + COLUMNS * pitch, top + heights.iter().sum::<usize>());
        let title = match (rarest.len(), self.objects.len(), self.soups) {
            (0, _, soups) => format!("No objects in {soups} soups"),
            (shown, all, soups) => format!("The rarest {shown} of {all} objects in {soups} soups"),
        };
        drawing.label((GAP as f64, (GAP + LINE / 2) as f64), Anchor::Start, &title);
        // With the most states there can be, the layers of any apgcode can be read.
        let loader = crate::Loader::new()
            .engine(&Engine::new())
            .rule("//256".parse()?);
        for (index, ((code, _), caption)) in rarest.iter().zip(&captions).enumerate() {
            let left = GAP + index % COLUMNS * pitch;
            drawing.square([left, top], TILE, PLAIN[0]);
            // An `ov_` name has no cells.
            if let Ok(object) = loader.parse(code) {
                let (all, living) = (&object.pattern, object.pattern.select([1])?);
                let (all, living) = (all.to_vec::<i64>()?, living.to_set::<i64>()?);
                let colour = |cell| {
                    if living.contains(&cell) {
                        PLAIN[1]
                    } else {
                        DYING
                    }
                };
                draw_cells(&mut drawing, [left, top], &all, colour);
            }
            for (line, text) in caption.iter().enumerate() {
                let y = top + TILE + LINE * line + LINE * 3 / 4;
                drawing.label((left as f64, y as f64), Anchor::Start, text);
            }
            if index % COLUMNS == COLUMNS - 1 {
                top += heights[index / COLUMNS];
            }
        }
        drawing.save(path.as_ref(), "a gallery")
    }
}

fn caption(code: &str, count: u64) -> Vec<String> {
    let (width, letters) = (TILE / LETTER_WIDTH, Vec::from_iter(code.chars()));
    let mut lines = vec![format!("{count} {}", common_name(code).unwrap_or("found"))];
    lines.extend(
        letters
            .chunks(width)
            .take(CODE_LINES)
            .map(String::from_iter),
    );
    if letters.len() > CODE_LINES * width {
        lines[CODE_LINES] =
            String::from_iter(&letters[(CODE_LINES - 1) * width..][..width - 3]) + "...";
    }
    lines
}

/// Draws cells that start at (0, 0) in the middle of a tile, as large as they fit.
fn draw_cells(
    drawing: &mut Drawing,
    corner: [usize; 2],
    cells: &[(i64, i64)],
    colour: impl Fn((i64, i64)) -> Colour,
) {
    let cells = Vec::from_iter(cells.iter().map(|&(x, y)| [x as usize, y as usize]));
    let size = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0));
    let span = size[0].max(size[1]) + 2;
    // Pixels to so many cells.
    let (pixels, per) = match TILE / span {
        0 => (1, span.div_ceil(TILE)),
        pixels => (pixels.min(MAX_CELL), 1),
    };
    for cell in cells {
        let place = [0, 1].map(|axis| {
            corner[axis] + (TILE - size[axis] * pixels / per) / 2 + cell[axis] * pixels / per
        });
        drawing.square(
            place,
            pixels - usize::from(pixels > 3),
            colour((cell[0] as i64, cell[1] as i64)),
        );
    }
}
