//! What a picture shows at each pixel.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use num_bigint::BigInt;

use super::camera::{Camera, Zoom};
use super::density::Samples;
use super::paint::{Palette, Style};
use crate::cancel::Cancel;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::pattern::Pattern;

use crate::sys::write_atomically;
use crate::tree::Rect;

/// The shade of the faintest pixel that has a live cell.
const FAINTEST: f32 = 0.22;

/// A pixel has the full shade when it is this much denser than that of the average live cell.
const HEADROOM: f64 = 1.5;

/// What it takes to make a file of each pixel: its colour, and two copies of that or of its code.
const ENCODING_BYTES: usize = 3;

/// The most bytes in a chunk of a PNG file.
const CHUNK_BYTES: usize = 1 << 16;

/// A drawn [`Picture`](crate::Picture): how many of the cells under each pixel are alive.
///
/// ```
/// use hashlife::{Picture, Rect, Zoom};
///
/// let picture = Picture::new().region(Rect::new(0, 0, 4, 4)).zoom(Zoom::Out(1));
/// let raster = picture.draw(&"bo$2bo$3o!".parse()?)?;
/// assert_eq!((raster.width(), raster.height()), (2, 2));
/// assert_eq!(raster.density(0, 1), 0.5);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone)]
pub struct Raster {
    camera: Camera,
    /// One for each cell or each pixel, whichever are larger.
    samples: Samples,
    /// How many pixels of the first column and row of cells are out of view.
    pub(super) cut: [u32; 2],
    /// The density that has the full shade.
    full: f32,
    palette: Palette,
    control: Control,
}

impl Raster {
    pub(super) fn new(
        pattern: &Pattern,
        camera: Camera,
        style: Style,
        cancel: Option<&Cancel>,
    ) -> Result<Self> {
        let (first, cut) = camera.first_cell();
        let (scale, level) = (camera.zoom.scale(), camera.zoom.level());
        let size = [0, 1].map(|axis| (cut[axis] + camera.size[axis]).div_ceil(scale));
        let pixels = camera.size[0] as usize * camera.size[1] as usize;
        let samples = pattern.read_with_room(|store, tree| {
            let mut allowance = store.allowance();
            allowance.take(pixels * ENCODING_BYTES)?;
            Samples::measure(store, tree, &first, size, level, cancel)
        })?;
        // Scaling to the densest pixel instead would make an animation flicker.
        let densities = samples.values.iter().map(|&density| f64::from(density));
        let (sum, squares) = densities.fold((0.0, 0.0), |(sum, squares), density| {
            (sum + density, squares + density * density)
        });
        Ok(Self {
            control: Control::new(),
            full: (HEADROOM * squares / sum).min(1.0) as f32,
            camera,
            samples,
            cut,
            palette: Palette::new(style, pattern.rule()),
        })
    }

    /// The number of columns of pixels.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().size(40, 30).draw(&"3o!".parse()?)?;
    /// assert_eq!(raster.width(), 40);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn width(&self) -> u32 {
        self.camera.size[0]
    }

    /// The number of rows of pixels.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().size(40, 30).draw(&"3o!".parse()?)?;
    /// assert_eq!(raster.height(), 30);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn height(&self) -> u32 {
        self.camera.size[1]
    }

    /// The zoom that was asked for or chosen. One cell a pixel is `In(1)`.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().draw(&"3o!".parse()?)?;
    /// assert_eq!(raster.zoom(), hashlife::Zoom::In(16));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn zoom(&self) -> Zoom {
        self.camera.zoom
    }

    /// The cells that are in view, wholly or in part.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().draw(&"3o!".parse()?)?;
    /// assert_eq!(raster.region(), hashlife::Rect::new(-2, -2, 7, 5));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn region(&self) -> Rect {
        let ([x, y], _) = self.camera.first_cell();
        let cells = |samples| BigInt::from(samples) << self.zoom().level();
        let [width, height] = self.samples.size.map(cells);
        Rect::new(x, y, width, height)
    }

    /// The share of the cells under pixel (`x`, `y`) that are alive, or 0 outside the picture.
    ///
    /// It is 0 only if none is: a share too small for an `f32` is rounded up to about 10⁻³⁸.
    ///
    /// ```
    /// use hashlife::{Picture, Zoom};
    ///
    /// let raster = Picture::new().zoom(Zoom::Out(1000)).draw(&"o!".parse()?)?;
    /// assert!(raster.density(0, 0) > 0.0);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn density(&self, x: u32, y: u32) -> f32 {
        self.sample(x, y).map_or(0.0, |at| self.samples.values[at])
    }

    /// The lowest state but 0 under a pixel that has a live cell.
    pub(super) fn state(&self, x: u32, y: u32) -> u8 {
        let states = &self.samples.states;
        (self.sample(x, y).filter(|_| !states.is_empty())).map_or(1, |at| states[at])
    }

    /// The red, green and blue of pixel (`x`, `y`), apart from any line between cells.
    ///
    /// Where it covers several states, it has a [shade](Self::shade) of the lowest but 0.
    ///
    /// ```
    /// use hashlife::{Pattern, Picture, Rect, Zoom};
    ///
    /// let wire: Pattern = "x = 2, y = 1, rule = WireWorld\nAC!".parse()?;
    /// let raster = Picture::new().region(Rect::new(0, 0, 2, 1)).zoom(Zoom::In(1)).draw(&wire)?;
    /// assert_eq!(raster.colour(1, 0), wire.rule().colour(3));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn colour(&self, x: u32, y: u32) -> [u8; 3] {
        self.palette.mix(self.state(x, y), self.shade(x, y))
    }

    /// Which sample a pixel shows, if it is in the picture.
    fn sample(&self, x: u32, y: u32) -> Option<usize> {
        if x >= self.width() || y >= self.height() {
            return None;
        }
        let scale = self.zoom().scale();
        let (column, row) = ((x + self.cut[0]) / scale, (y + self.cut[1]) / scale);
        Some(row as usize * self.samples.size[0] as usize + column as usize)
    }

    /// How strongly to paint pixel (`x`, `y`), from 0 for no live cell to 1.
    ///
    /// The shade rises with the density, on a scale that suits the picture as a whole. One live
    /// cell is enough to make a pixel plainly visible.
    ///
    /// ```
    /// use hashlife::{Picture, Zoom};
    ///
    /// let raster = Picture::new().zoom(Zoom::Out(1000)).draw(&"o!".parse()?)?;
    /// assert!(raster.shade(0, 0) > 0.2);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn shade(&self, x: u32, y: u32) -> f32 {
        match self.density(x, y) {
            0.0 => 0.0,
            density => 1.0 - (1.0 - FAINTEST) * (1.0 - (density / self.full).min(1.0).sqrt()),
        }
    }

    /// The pixels as red, green, blue and opacity, row by row, as a canvas or a texture takes them.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().size(64, 48).draw(&"3o!".parse()?)?;
    /// assert_eq!(raster.to_pixels()?.len(), 64 * 48 * 4);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn to_pixels(&self) -> Result<Vec<u8>> {
        let mut colours = [[u8::MAX; 4]; 256];
        for (colour, channels) in colours.iter_mut().zip(self.palette.bytes().chunks(3)) {
            colour[..3].copy_from_slice(channels);
        }
        let mut pixels = Vec::new();
        (pixels.try_reserve_exact(self.width() as usize * self.height() as usize))
            .map_err(|_| Error::out_of_memory("the system has no room for the picture"))?;
        for y in 0..self.height() {
            let row = self.palette.paint(self, y);
            pixels.extend(row.map(|colour| colours[usize::from(colour)]));
        }
        Ok(pixels.into_flattened())
    }

    /// The same picture, whose [`to_png`](Self::to_png) and [`save_png`](Self::save_png) are watched
    /// by `control`.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// let raster = hashlife::Picture::new().draw(&"3o!".parse()?)?;
    /// assert!(raster.with_control(&control).to_png().is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
    }

    /// The bytes of a PNG file.
    ///
    /// ```
    /// let png = hashlife::Picture::new().draw(&"3o!".parse()?)?.to_png()?;
    /// assert!(png.starts_with(b"\x89PNG"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the encoder runs out of memory.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let reporter = &mut self.control.reporter();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width(), self.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.bytes());
        // Filters predict from neighbouring values, which only harms indexed colour.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(io::Error::from)?;
        let mut rows = writer
            .stream_writer_with_size(CHUNK_BYTES)
            .map_err(io::Error::from)?;
        reporter.part(0.0..1.0, |reporter| {
            (0..self.height()).try_for_each(|y| {
                rows.write_all(&Vec::from_iter(self.palette.paint(self, y)))?;
                reporter.report(f64::from(y) / f64::from(self.height()))
            })
        })?;
        rows.finish().map_err(io::Error::from)?;
        writer.finish().map_err(io::Error::from)?;
        Ok(bytes)
    }

    /// Writes a PNG file.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("blinker.png");
    /// let raster = hashlife::Picture::new().draw(&"3o!".parse()?)?;
    /// raster.save_png(&path)?;
    /// assert_eq!(std::fs::read(&path)?, raster.to_png()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be written. Any old file is then left as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), |file| Ok(file.write_all(&self.to_png()?)?))
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Raster")
            .field("size", &self.camera.size)
            .field("zoom", &self.zoom())
            .field("region", &self.region())
            .finish_non_exhaustive()
    }
}
