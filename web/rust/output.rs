//! Patterns as cells, text and pictures.

use std::io::{self, Write};

use hashlife::Zoom;
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Outcome};
use crate::pattern::Pattern;
use crate::{rect, sides};

#[wasm_bindgen]
impl Pattern {
    pub fn cells(&self, window: Option<Vec<String>>) -> Outcome<Cells> {
        Ok(Cells(match window {
            Some(window) => self.0.cells_in(&rect(&window)?),
            None => self.0.cells(),
        }))
    }

    #[wasm_bindgen(js_name = toDense)]
    pub fn to_dense(&self, window: Vec<String>) -> Outcome<Vec<u8>> {
        Ok(self.0.to_dense(&rect(&window)?)?)
    }

    /// As UTF-8.
    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self, format: &str) -> Outcome<Vec<u8>> {
        let mut text = Text(Vec::new());
        self.0.write(&mut text, format.parse()?)?;
        Ok(text.0)
    }

    pub fn draw(&self, picture: &Picture) -> Outcome<Raster> {
        Ok(Raster(picture.0.draw(&self.0)?))
    }
}

#[wasm_bindgen]
pub struct Picture(pub(crate) hashlife::Picture);

#[wasm_bindgen]
impl Picture {
    /// `colours` has those of live cells and then those of dead ones.
    #[wasm_bindgen(constructor)]
    pub fn new(
        region: Option<Vec<String>>,
        size: Option<Vec<u32>>,
        max_size: Option<Vec<u32>>,
        zoom: Option<String>,
        colours: Option<Vec<u8>>,
        grid_lines: bool,
    ) -> Outcome<Self> {
        let mut picture = hashlife::Picture::new().grid_lines(grid_lines);
        if let Some(region) = region {
            picture = picture.region(rect(&region)?);
        }
        if let Some([width, height]) = max_size.map(exactly).transpose()? {
            picture = picture.max_size(width, height);
        }
        if let Some([width, height]) = size.map(exactly).transpose()? {
            picture = picture.size(width, height);
        }
        if let Some(zoom) = zoom {
            picture = picture.zoom(zoom.parse::<Zoom>()?);
        }
        if let Some([r, g, b, dead @ ..]) = colours.map(exactly::<_, 6>).transpose()? {
            picture = picture.colours([r, g, b], dead);
        }
        Ok(Self(picture))
    }
}

fn exactly<T, const N: usize>(numbers: Vec<T>) -> Outcome<[T; N]> {
    (numbers.try_into()).map_err(|_| Failure::invalid(format_args!("expected {N} numbers")))
}

#[wasm_bindgen]
pub struct Cells(hashlife::pattern::Cells);

#[wasm_bindgen]
impl Cells {
    /// The next few as x and y by turns, each followed by a blank. Empty at the end.
    pub fn take(&mut self) -> String {
        let cells = self.0.by_ref().take(1024);
        cells.map(|(x, y)| format!("{x} {y} ")).collect()
    }
}

#[wasm_bindgen]
pub struct Raster(pub(crate) hashlife::render::Raster);

#[wasm_bindgen]
impl Raster {
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub fn zoom(&self) -> String {
        self.0.zoom().to_string()
    }

    pub fn region(&self) -> Vec<String> {
        sides(&self.0.region())
    }

    #[wasm_bindgen(js_name = toPixels)]
    pub fn to_pixels(&self) -> Outcome<Vec<u8>> {
        Ok(self.0.to_pixels()?)
    }
}

/// Bytes that fail to grow, where a `Vec` would end the module.
struct Text(Vec<u8>);

/// Below the longest string of any JavaScript engine.
const MAX_TEXT_BYTES: usize = 500 << 20;

impl Write for Text {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_TEXT_BYTES || self.0.try_reserve(bytes.len()).is_err() {
            let message = "out of memory: the text is too long; macrocell is the shortest format";
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, message));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
