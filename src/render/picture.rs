//! The options for a picture.

use num_bigint::BigInt;

use super::camera::{Camera, Zoom};
use super::paint::Style;
use super::raster::Raster;
use crate::analysis::Heat;
use crate::error::{Error, Result};
use crate::pattern::Pattern;

use crate::tree::Rect;

/// A picture that is free to be small has cells no wider than this.
const CLOSEST: u32 = 16;

/// How to draw a pattern: which part, how large, and in what colours.
///
/// By default it is the whole pattern with a margin, in at most 800×800 pixels. The time to draw
/// follows the pixels and the distinct squares in view, not the cells.
///
/// ```
/// use hashlife::{Pattern, Picture};
///
/// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
/// let png = Picture::new().size(640, 480).draw(&acorn.advance(1000)?)?.to_png()?;
/// assert!(png.starts_with(b"\x89PNG"));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    pub(super) region: Option<Rect>,
    size: [u32; 2],
    /// Whether `size` is the size, or only a bound for choosing the zoom.
    exact: bool,
    zoom: Option<Zoom>,
    pub(super) style: Style,
}

impl Picture {
    /// The default options.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().draw(&"3o!".parse()?)?;
    /// assert_eq!((raster.width(), raster.height()), (112, 80));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn new() -> Self {
        Self {
            region: None,
            size: [800; 2],
            exact: false,
            zoom: None,
            style: Style::default(),
        }
    }

    /// The cells to show, in place of the bounding box and a margin.
    ///
    /// Where a pixel covers many cells, the region grows right and down to whole pixels.
    ///
    /// ```
    /// let region = hashlife::Rect::new(-5, -5, 10, 10);
    /// let raster = hashlife::Picture::new().region(region.clone()).draw(&"3o!".parse()?)?;
    /// assert_eq!(raster.region(), region);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn region(self, region: Rect) -> Self {
        Self {
            region: Some(region),
            ..self
        }
    }

    /// Makes the picture exactly this many pixels, with the region in its middle.
    ///
    /// Unless a zoom is set, the region fills its width or its height, at any scale. This undoes
    /// [`max_size`](Self::max_size).
    ///
    /// ```
    /// let raster = hashlife::Picture::new().size(160, 90).draw(&"3o!".parse()?)?;
    /// assert_eq!((raster.width(), raster.height()), (160, 90));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            exact: true,
            ..self.max_size(width, height)
        }
    }

    /// Gives the picture the region's shape, at the closest zoom that fits in this many pixels,
    /// up to 16 pixels a cell.
    ///
    /// A zoom that is set comes first. This undoes [`size`](Self::size).
    ///
    /// ```
    /// let raster = hashlife::Picture::new().max_size(70, 70).draw(&"3o!".parse()?)?;
    /// assert_eq!((raster.width(), raster.height()), (70, 50));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn max_size(self, width: u32, height: u32) -> Self {
        Self {
            size: [width, height],
            exact: false,
            ..self
        }
    }

    /// Sets the scale. The size then follows from the region, unless [`size`](Self::size) is set.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().zoom(hashlife::Zoom::In(4)).draw(&"3o!".parse()?)?;
    /// assert_eq!((raster.width(), raster.height()), (28, 20));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn zoom(self, zoom: Zoom) -> Self {
        Self {
            zoom: Some(zoom),
            ..self
        }
    }

    /// The red, green and blue of live and of dead cells. The default is pale blue on dark blue,
    /// or the [colours](crate::Rule::colour) of a rule that has more states or colours of its own.
    ///
    /// ```
    /// let for_print = hashlife::Picture::new().colours([0, 0, 0], [255, 255, 255]);
    /// let png = for_print.draw(&"3o!".parse()?)?.to_png()?;
    /// // The palette begins with the dead colour.
    /// assert!(png.windows(7).any(|bytes| bytes == b"PLTE\xff\xff\xff"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn colours(mut self, live: [u8; 3], dead: [u8; 3]) -> Self {
        self.style.colours = Some([dead, live]);
        self
    }

    /// Whether faint lines part cells that are 5 or more pixels wide. By default they do.
    ///
    /// ```
    /// # use hashlife::{Pattern, Picture, Zoom};
    /// let blinker: Pattern = "3o!".parse()?;
    /// let png = |pixels, lines| {
    ///     Picture::new().zoom(Zoom::In(pixels)).grid_lines(lines).draw(&blinker)?.to_png()
    /// };
    /// assert_ne!(png(5, true)?, png(5, false)?);
    /// assert_eq!(png(4, true)?, png(4, false)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn grid_lines(mut self, drawn: bool) -> Self {
        self.style.grid_lines = drawn;
        self
    }

    /// Finds what is wrong with the options whatever the pattern, before time is spent on one.
    ///
    /// ```
    /// assert!(hashlife::Picture::new().size(100_000, 1).check().is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`draw`](Self::draw) does on a single cell, but never for lack of memory.
    pub fn check(&self) -> Result<()> {
        self.camera(|| None).map(drop)
    }

    /// Draws `pattern`. An empty one gives a blank picture.
    ///
    /// ```
    /// let raster = hashlife::Picture::new().draw(&"bo$2bo$3o!".parse()?)?;
    /// assert_eq!(raster.width(), 112);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the region, the size or the zoom is 0, if the picture would have more than 65,535
    /// pixels a side or 2<sup>26</sup> in all, or if it does not fit in the engine's memory
    /// limit, at up to 8 bytes a pixel, or 28 if it is zoomed out to fill a [size](Self::size).
    pub fn draw(&self, pattern: &Pattern) -> Result<Raster> {
        let reporter = &mut pattern.control().reporter();
        let camera = self.camera(|| pattern.bounding_box())?;
        reporter.part(0.0..1.0, |reporter| {
            Raster::new(pattern, camera, self.style, reporter.cancel())
        })
    }

    /// Draws how often each cell was alive, from dark red for seldom to white for always.
    ///
    /// A pixel's [density](Raster::density) is the average share of the time that its cells lived. With
    /// [`colours`](Self::colours) it is shaded from the dead colour to the live one.
    ///
    /// ```
    /// let heat = hashlife::Pattern::named("blinker")?.heat(10)?;
    /// let raster = hashlife::Picture::new().zoom(hashlife::Zoom::In(1)).draw_heat(&heat)?;
    /// assert_eq!([raster.density(2, 3), raster.density(3, 3)], [0.5, 1.0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`draw`](Self::draw) does.
    pub fn draw_heat(&self, heat: &Heat) -> Result<Raster> {
        Raster::of_heat(heat, self.camera(|| heat.bounding_box())?, self.style)
    }

    /// Aims at the region, or if none is set at the `bounds` of the cells.
    pub(super) fn camera(&self, bounds: impl FnOnce() -> Option<Rect>) -> Result<Camera> {
        let region = self.region.clone().unwrap_or_else(|| with_margin(bounds()));
        if region.is_empty() {
            return Err(Error::invalid("the region to draw has a side of 0 cells"));
        }
        if self.size.contains(&0) {
            return Err(Error::invalid("a picture cannot have a side of 0 pixels"));
        }
        let fitting = || Zoom::fitting(&region, self.size, CLOSEST);
        match (self.zoom, self.exact) {
            (None, true) => Camera::filling(&region, self.size),
            (zoom, exact) => Camera::new(
                &region,
                zoom.unwrap_or_else(fitting),
                exact.then_some(self.size),
            ),
        }
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self::new()
    }
}

fn with_margin(bounds: Option<Rect>) -> Rect {
    let bounds = bounds.unwrap_or_else(|| Rect::new(0, 0, 1, 1));
    let margin = (bounds.width().max(bounds.height()) / 32_u32).max(BigInt::from(2));
    bounds.widened(margin)
}
