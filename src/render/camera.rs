//! Which cells each pixel shows.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer as _;

use crate::error::{Error, Result};
use crate::format::parse_count;
use crate::tree::{MAX_BITS, Rect};

/// The longest side that a GIF can have.
const MAX_SIDE: u32 = 65_535;

/// The most pixels in a picture, whose densities then take 256 MiB.
const MAX_PIXELS: u64 = 1 << 26;

/// Far enough out for one pixel to cover any pattern and its margin.
const MAX_OUT: u32 = MAX_BITS + 16;

/// The scale of a picture. `In(1)` and `Out(0)` draw alike.
///
/// ```
/// use hashlife::Zoom;
///
/// assert_eq!(Zoom::In(8).to_string(), "8");
/// assert_eq!(Zoom::Out(3).to_string(), "1/8");
/// assert_eq!(Zoom::Out(100).to_string(), "1/2^100");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zoom {
    /// A cell is this many pixels wide, at least 1.
    In(u32),
    /// A pixel is 2 to this power cells wide. The power is at most 16,400.
    Out(u32),
}

impl Zoom {
    /// The closest zoom, up to `closest` pixels a cell, at which all of `region` fits in `size`.
    pub(super) fn fitting(region: &Rect, size: [u32; 2], closest: u32) -> Self {
        let sides = [(region.width(), size[0]), (region.height(), size[1])];
        let scale = sides.iter().fold(closest, |scale, &(cells, pixels)| {
            u32::try_from(cells).map_or(0, |cells| scale.min(pixels / cells))
        });
        if scale > 0 {
            return Self::In(scale);
        }
        let [x, y] = sides.map(|(cells, pixels)| ((cells - 1_u32) / pixels).bits());
        Self::Out(x.max(y).try_into().unwrap_or(u32::MAX))
    }

    /// How many pixels wide a cell is, or 1 if it is less.
    pub(super) fn scale(self) -> u32 {
        match self {
            Self::In(pixels) => pixels,
            Self::Out(_) => 1,
        }
    }

    /// The logarithm of how many cells wide a pixel is, or 0 if it is less than one.
    pub(super) fn level(self) -> u32 {
        match self {
            Self::In(_) => 0,
            Self::Out(level) => level,
        }
    }

    fn checked(self) -> Result<Self> {
        match self {
            Self::In(0) => Err(Error::invalid("a cell cannot be 0 pixels wide")),
            Self::In(pixels) if pixels > MAX_SIDE => Err(too_large()),
            Self::Out(0) => Ok(Self::In(1)),
            Self::Out(level) if level > MAX_OUT => Err(Error::limit(format!(
                "the zoom is beyond the limit of 2^{MAX_OUT} cells a pixel"
            ))),
            zoom => Ok(zoom),
        }
    }
}

/// Shows the number of pixels to a cell's side.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::In(pixels) => write!(f, "{pixels}"),
            Self::Out(0) => write!(f, "1"),
            Self::Out(level @ ..=12) => write!(f, "1/{}", 1 << level),
            Self::Out(level) => write!(f, "1/2^{level}"),
        }
    }
}

/// Reads the number of pixels to a cell's side: a [count](parse_count), or `1/` and a count that
/// is a power of two.
///
/// ```
/// use hashlife::Zoom;
///
/// assert_eq!("8".parse::<Zoom>()?, Zoom::In(8));
/// assert_eq!("1/2^100".parse::<Zoom>()?, Zoom::Out(100));
/// assert!("1/3".parse::<Zoom>().is_err());
/// # Ok::<(), hashlife::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidInput`](crate::ErrorKind::InvalidInput) for any other text, or for 2<sup>32</sup>
/// pixels or more. [`Picture::check`](crate::Picture::check) tells whether a zoom can be drawn.
impl FromStr for Zoom {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let zoom = match text.strip_prefix("1/") {
            Some(cells) => (parse_count(cells).ok())
                .filter(|cells| cells.count_ones() == 1)
                .map(|cells| Self::Out(cells.bits() as u32 - 1)),
            None => (parse_count(text).ok())
                .and_then(|pixels| pixels.try_into().ok())
                .map(Self::In),
        };
        zoom.ok_or_else(|| {
            Error::invalid("expected a whole number, or one over a power of two: 8 or 1/16")
        })
    }
}

/// Lays pixels on *samples*, which are squares of cells whose side is a power of two. It measures both
/// in a unit that divides them. Pairs are x, then y.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruler {
    pub per_sample: u32,
    pub per_pixel: u32,
    /// How much of the first column and row of samples is out of view.
    pub cut: [u32; 2],
}

impl Ruler {
    /// A pixel for each sample.
    pub const EVEN: Self = Self {
        per_sample: 1,
        per_pixel: 1,
        cut: [0; 2],
    };

    /// The sample that has this many units after the start of a pixel.
    #[inline]
    pub fn sample_at(self, axis: usize, pixel: u32, units: u32) -> u32 {
        let start = u64::from(pixel) * u64::from(self.per_pixel) + u64::from(self.cut[axis]);
        ((start + u64::from(units)) / u64::from(self.per_sample)) as u32
    }

    /// The one under the middle of a pixel.
    #[inline]
    pub fn sample_under(self, axis: usize, pixel: u32) -> u32 {
        self.sample_at(axis, pixel, self.per_pixel / 2)
    }
}

/// A rectangle of pixels laid on the plane. Pairs are x, then y.
#[derive(Clone, Debug)]
pub(super) struct Camera {
    /// The top-left corner, in steps of which a cell has [`steps_per_cell`](Self::steps_per_cell).
    corner: [BigInt; 2],
    pub size: [u32; 2],
    /// The one that is set, or else the closest that is no closer than the scale.
    pub zoom: Zoom,
    /// A sample is 2 to this power cells wide.
    pub level: u32,
    /// As in a [`Ruler`].
    per_sample: u32,
    per_pixel: u32,
}

impl Camera {
    /// A camera of `size` centred on `region`, or else one just large enough for it.
    pub fn new(region: &Rect, zoom: Zoom, size: Option<[u32; 2]>) -> Result<Self> {
        let zoom = zoom.checked()?;
        Self::aim(region, zoom, zoom.level(), [zoom.scale(), 1], size)
    }

    /// A camera of `size` that `region` fills from side to side or from top to bottom.
    pub fn filling(region: &Rect, size: [u32; 2]) -> Result<Self> {
        let zoom = Zoom::fitting(region, size, u32::MAX).checked()?;
        let axis = usize::from(region.width() * size[1] < region.height() * size[0]);
        // A pixel is then up to two samples wide.
        let level = zoom.level().saturating_sub(1);
        let samples = ((region.span(axis).1 - 1_u32) >> level) + 1_u32;
        let samples = u32::try_from(samples).map_err(|_| too_large())?;
        let common = samples.gcd(&size[axis]);
        match [size[axis] / common, samples / common] {
            [_, 1] | [1, 2] => Self::new(region, zoom, Some(size)),
            units => Self::aim(region, zoom, level, units, Some(size)),
        }
    }

    fn aim(
        region: &Rect,
        zoom: Zoom,
        level: u32,
        [per_sample, per_pixel]: [u32; 2],
        size: Option<[u32; 2]>,
    ) -> Result<Self> {
        let mut camera = Self {
            corner: [BigInt::ZERO; 2],
            size: [0; 2],
            zoom,
            level,
            per_sample,
            per_pixel,
        };
        let steps = camera.steps_per_cell();
        for axis in 0..2 {
            let (start, cells) = region.span(axis);
            let (start, length) = (start * steps, cells * steps);
            (camera.corner[axis], camera.size[axis]) = match size.map(|size| size[axis]) {
                Some(pixels) => {
                    let view = ((BigInt::from(pixels) * per_pixel * steps) << level) / per_sample;
                    (start - ((view - length) >> 1), pixels)
                }
                None => {
                    let pixels = ((length - 1_u32) >> level) + 1_u32;
                    (start, u32::try_from(pixels).map_err(|_| too_large())?)
                }
            };
        }
        let [width, height] = camera.size;
        if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(too_large());
        }
        Ok(camera)
    }

    /// It moves by parts of a cell only where a cell is wider than a pixel.
    pub fn steps_per_cell(&self) -> u32 {
        match self.per_sample > self.per_pixel {
            true => self.per_sample,
            false => 1,
        }
    }

    /// The camera moved by so many steps.
    pub fn moved(&self, by: [BigInt; 2]) -> Self {
        Self {
            corner: [0, 1].map(|axis| &self.corner[axis] + &by[axis]),
            ..*self
        }
    }

    /// The first cell in view, how the pixels lie from there, and how many samples they meet.
    pub fn view(&self) -> ([BigInt; 2], Ruler, [u32; 2]) {
        let steps = self.steps_per_cell().into();
        let [(x, cut_x), (y, cut_y)] = [0, 1].map(|axis| self.corner[axis].div_mod_floor(&steps));
        let ruler = Ruler {
            per_sample: self.per_sample,
            per_pixel: self.per_pixel,
            cut: [cut_x, cut_y].map(|cut| cut.try_into().unwrap_or(0)),
        };
        let last = |axis: usize| ruler.sample_at(axis, self.size[axis] - 1, self.per_pixel - 1);
        ([x, y], ruler, [last(0) + 1, last(1) + 1])
    }
}

fn too_large() -> Error {
    Error::limit(format!(
        "the picture would have more than {MAX_SIDE} pixels a side or {MAX_PIXELS} in all: \
         zoom out, or choose a smaller size or region"
    ))
}
