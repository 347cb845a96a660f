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

/// A rectangle of pixels laid on the plane. Pairs are x, then y.
#[derive(Clone, Debug)]
pub(super) struct Camera {
    /// The top-left corner, in cells or in pixels, whichever are smaller.
    corner: [BigInt; 2],
    pub size: [u32; 2],
    pub zoom: Zoom,
}

impl Camera {
    /// A camera of `size` centred on `region`, or else one just large enough for it.
    pub fn new(region: &Rect, zoom: Zoom, size: Option<[u32; 2]>) -> Result<Self> {
        let zoom = zoom.checked()?;
        let axis = |axis: usize, start: &BigInt, cells: &BigInt| -> Result<_> {
            let (start, length) = (start * zoom.scale(), cells * zoom.scale());
            Ok(match size.map(|size| size[axis]) {
                Some(pixels) => {
                    let spare = (BigInt::from(pixels) << zoom.level()) - length;
                    (start - (spare >> 1), pixels)
                }
                None => {
                    let pixels = ((length - 1_u32) >> zoom.level()) + 1_u32;
                    (start, u32::try_from(pixels).map_err(|_| too_large())?)
                }
            })
        };
        let (left, width) = axis(0, region.x(), region.width())?;
        let (top, height) = axis(1, region.y(), region.height())?;
        if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(too_large());
        }
        Ok(Self {
            corner: [left, top],
            size: [width, height],
            zoom,
        })
    }

    /// The camera moved by `by`, in cells or in pixels, whichever are smaller.
    pub fn moved(&self, by: [BigInt; 2]) -> Self {
        Self {
            corner: [0, 1].map(|axis| &self.corner[axis] + &by[axis]),
            ..*self
        }
    }

    /// The first cell in view, and how many of its pixels are cut off.
    pub fn first_cell(&self) -> ([BigInt; 2], [u32; 2]) {
        let scale = self.zoom.scale().into();
        let [(x, cut_x), (y, cut_y)] = [0, 1].map(|axis| self.corner[axis].div_mod_floor(&scale));
        let cut = [cut_x, cut_y].map(|cut| cut.try_into().unwrap_or(0));
        ([x, y], cut)
    }
}

fn too_large() -> Error {
    Error::limit(format!(
        "the picture would have more than {MAX_SIDE} pixels a side or {MAX_PIXELS} in all: \
         zoom out, or choose a smaller size or region"
    ))
}
