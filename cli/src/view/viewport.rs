//! Space in the viewer: where it looks, and the job of drawing that.

use hashlife::render::Raster;
use hashlife::{BigInt, BigUint, Pattern, Picture, Rect, Zoom};

/// The most pixels to a cell's side, by hand and when fitting.
const CLOSEST: u32 = 16;
const CLOSEST_FIT: u32 = 2;

/// Far enough out to see any pattern as one pixel.
const FURTHEST: u32 = 16_386;

/// A key pans by this part of the screen.
const PAN_PARTS: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The cell in the middle of the screen.
    pub centre: [BigInt; 2],
    pub zoom: Zoom,
}

impl Viewport {
    pub const ORIGIN: Self = Self {
        centre: [BigInt::ZERO; 2],
        zoom: Zoom::In(1),
    };

    /// Moves by whole pixels, so that the picture slides without shimmering.
    pub fn pan(&mut self, direction: [i32; 2], size: [u32; 2]) {
        for axis in 0..2 {
            let cells = self.cells(size[axis].div_ceil(PAN_PARTS));
            self.centre[axis] += cells * direction[axis];
        }
    }

    pub fn zoom_in(&mut self) {
        self.zoom = match self.zoom {
            Zoom::In(pixels) => Zoom::In(CLOSEST.min(2 * pixels)),
            Zoom::Out(..=1) => Zoom::In(1),
            Zoom::Out(level) => Zoom::Out(level - 1),
        };
    }

    pub fn zoom_out(&mut self) {
        self.zoom = match self.zoom {
            Zoom::In(..=1) => Zoom::Out(1),
            Zoom::In(pixels) => Zoom::In(pixels / 2),
            Zoom::Out(level) => Zoom::Out(FURTHEST.min(level + 1)),
        };
    }

    /// The cells that it takes to cover `pixels`.
    fn cells(&self, pixels: u32) -> BigInt {
        match self.zoom {
            Zoom::In(scale) => pixels.div_ceil(scale).into(),
            Zoom::Out(level) => BigInt::from(pixels) << level,
        }
    }

    fn draw(&self, pattern: &Pattern, size: [u32; 2]) -> hashlife::Result<Raster> {
        let [width, height] = size.map(|pixels| self.cells(pixels));
        let [x, y] = &self.centre;
        let region = Rect::new(x - &width / 2_u32, y - &height / 2_u32, width, height);
        Picture::new().region(region).zoom(self.zoom).draw(pattern)
    }

    /// The viewport that shows all of `pattern`, and what it shows.
    fn fit(pattern: &Pattern, size: [u32; 2]) -> hashlife::Result<(Self, Raster)> {
        let mut raster = Picture::new().size(size[0], size[1]).draw(pattern)?;
        let region = raster.region();
        let mut fitted = Self {
            centre: [
                region.x() + region.width() / 2_u32,
                region.y() + region.height() / 2_u32,
            ],
            zoom: raster.zoom(),
        };
        if let Zoom::In(CLOSEST_FIT..) = fitted.zoom {
            fitted.zoom = Zoom::In(CLOSEST_FIT);
            raster = fitted.draw(pattern, size)?;
        }
        Ok((fitted, raster))
    }
}

/// A job for the drawing thread.
pub struct Sitting {
    pub pattern: Pattern,
    /// `None` to fit the pattern.
    pub viewport: Option<Viewport>,
    /// In pixels.
    pub size: [u32; 2],
    /// Counting is slow beside drawing a small part, so it is done once for a generation.
    pub population: Option<BigUint>,
}

/// What the screen shows.
pub struct Painting {
    pub raster: Raster,
    /// The viewport that was chosen, if the pattern was to be fitted.
    pub fitted: Option<Viewport>,
    pub generation: BigUint,
    pub population: BigUint,
}

impl Sitting {
    pub fn paint(self) -> hashlife::Result<Painting> {
        let (fitted, raster) = match self.viewport {
            Some(viewport) => (None, viewport.draw(&self.pattern, self.size)?),
            None => {
                let (fitted, raster) = Viewport::fit(&self.pattern, self.size)?;
                (Some(fitted), raster)
            }
        };
        Ok(Painting {
            raster,
            fitted,
            generation: self.pattern.generation(),
            population: self.population.unwrap_or_else(|| self.pattern.population()),
        })
    }
}
