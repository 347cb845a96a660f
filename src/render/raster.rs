//! What a picture shows at each pixel.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use num_bigint::BigInt;

use super::camera::{Camera, Ruler, Zoom};
use super::density::Samples;
use super::paint::{Palette, Style};
use crate::analysis::Heat;
use crate::cancel::Cancel;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::store::Allowance;
use crate::sys::write_atomically;
use crate::tree::Rect;

/// The shade of the faintest pixel that has a live cell. A lone block is one such pixel.
const FAINTEST: f32 = 0.5;

/// The same for heat, which needs the whole range.
const FAINTEST_HEAT: f32 = 0.12;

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
    pub(super) samples: Samples,
    pub(super) ruler: Ruler,
    /// The density that has the full shade, and the shade of the least.
    full: f32,
    faintest: f32,
    pub(super) palette: Palette,
    pub(super) control: Control,
    /// It holds nothing, and stands for the limit of the pattern's engine.
    pub(super) memory: Arc<Allowance>,
}

/// One for each cell or each pixel, whichever are larger, and how the pixels lie on them.
fn measure(
    pattern: &Pattern,
    camera: &Camera,
    cancel: Option<&Cancel>,
) -> Result<(Samples, Ruler)> {
    let (first, ruler, size) = camera.view();
    let pixels = camera.size[0] as usize * camera.size[1] as usize;
    pattern.read_with_room(|store, tree| {
        let mut allowance = store.allowance();
        allowance.take(pixels * ENCODING_BYTES)?;
        let samples = Samples::measure(store, tree, &first, size, camera.level, cancel)?;
        if ruler.per_sample >= ruler.per_pixel {
            return Ok((samples, ruler));
        }
        allowance.take(size_of_val(&samples.values[..]) + samples.states.len())?;
        Ok((
            samples.gathered(ruler, camera.size, &mut allowance)?,
            Ruler::EVEN,
        ))
    })
}

impl Raster {
    pub(super) fn new(
        pattern: &Pattern,
        camera: Camera,
        style: Style,
        cancel: Option<&Cancel>,
    ) -> Result<Self> {
        let (samples, ruler) = measure(pattern, &camera, cancel)?;
        // Scaling to the densest pixel instead would make an animation flicker.
        let densities = samples.values.iter().map(|&density| f64::from(density));
        let (sum, squares) = densities.fold((0.0, 0.0), |(sum, squares), density| {
            (sum + density, squares + density * density)
        });
        Ok(Self {
            control: Control::new(),
            full: (HEADROOM * squares / sum).min(1.0) as f32,
            faintest: FAINTEST,
            camera,
            samples,
            ruler,
            palette: Palette::new(style, pattern.rule()),
            memory: pattern.read(|store, _| store.allowance()).into(),
        })
    }

    pub(super) fn of_heat(heat: &Heat, camera: Camera, style: Style) -> Result<Self> {
        let mut raster = Self::new(&heat.trail, camera, style, None)?;
        let (mut memory, values) = (raster.memory.another(), &mut raster.samples.values);
        memory.take(size_of_val(&values[..]))?;
        values
            .iter_mut()
            .for_each(|value| *value = value.min(f32::MIN_POSITIVE));
        for (place, digit) in (0..).zip(&heat.digits) {
            let weight = 2_f32.powi(place) / heat.generations() as f32;
            let shares = measure(digit, &raster.camera, None)?.0.values;
            (values.iter_mut().zip(shares)).for_each(|(value, share)| *value += share * weight);
        }
        let is_zoomed_out = raster.camera.zoom.level() > 0;
        let most = values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        Ok(Self {
            full: if is_zoomed_out { most } else { 1.0 },
            faintest: FAINTEST_HEAT,
            palette: Palette::for_heat(style),
            ..raster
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
    /// A picture that fills a [size](crate::Picture::size) may be closer than this, but not as close
    /// as the next zoom.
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
        let ([x, y], _, samples) = self.camera.view();
        let [width, height] = samples.map(|count| BigInt::from(count) << self.camera.level);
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

    /// The lowest state but 0 in a sample that has a live cell.
    fn state_of(&self, sample: usize) -> u8 {
        self.samples.states.get(sample).copied().unwrap_or(1)
    }

    fn shade_of(&self, sample: usize) -> f32 {
        match self.samples.values[sample] {
            0.0 => 0.0,
            density => 1.0 - (1.0 - self.faintest) * (1.0 - (density / self.full).min(1.0).sqrt()),
        }
    }

    /// A sample's colour in the palette.
    pub(super) fn index_of(&self, sample: usize) -> u8 {
        self.palette
            .index(self.state_of(sample), self.shade_of(sample))
    }

    /// For each column of pixels, that of its samples and whether it is on a line between cells.
    pub(super) fn columns(&self) -> Vec<(u32, bool)> {
        (0..self.width()).map(|x| self.locate(0, x)).collect()
    }

    /// A line takes the last pixel of a cell.
    fn locate(&self, axis: usize, pixel: u32) -> (u32, bool) {
        let [own, next] = [pixel, pixel + 1].map(|pixel| self.ruler.sample_under(axis, pixel));
        (own, own != next)
    }

    /// The colour in the palette of each pixel of row `y`.
    pub(super) fn paint(&self, columns: &[(u32, bool)], y: u32) -> impl Iterator<Item = u8> {
        let ((row, is_line), line) = (self.locate(1, y), self.palette.line(self.ruler));
        let first = row as usize * self.samples.size[0] as usize;
        columns.iter().map(move |&(column, is_on_line)| match line {
            Some(line) if is_line || is_on_line => line,
            _ => self.index_of(first + column as usize),
        })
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
        let state = self.sample(x, y).map_or(1, |sample| self.state_of(sample));
        self.palette.mix(state, self.shade(x, y))
    }

    /// Which sample a pixel shows, if it is in the picture.
    fn sample(&self, x: u32, y: u32) -> Option<usize> {
        if x >= self.width() || y >= self.height() {
            return None;
        }
        let (column, row) = (self.ruler.sample_under(0, x), self.ruler.sample_under(1, y));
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
    /// assert!(raster.shade(0, 0) >= 0.5);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn shade(&self, x: u32, y: u32) -> f32 {
        self.sample(x, y)
            .map_or(0.0, |sample| self.shade_of(sample))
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
        let columns = self.columns();
        for y in 0..self.height() {
            let row = self.paint(&columns, y);
            pixels.extend(row.map(|colour| colours[usize::from(colour)]));
        }
        Ok(pixels.into_flattened())
    }

    /// The same picture, whose encoding as PNG or SVG is watched by `control`.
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
        let (mut bytes, columns) = (Vec::new(), self.columns());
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
                rows.write_all(&Vec::from_iter(self.paint(&columns, y)))?;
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
