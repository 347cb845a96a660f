//! Where a pattern goes during an animation.
//!
//! A spaceship's bounding box lurches from phase to phase, so the camera does not follow the box.
//! It moves at one steady velocity, by fractions of a cell where cells are wider than pixels.

use num_bigint::BigInt;
use num_integer::Integer as _;

use crate::error::Result;
use crate::pattern::Pattern;
use crate::tree::Rect;

/// A distance in cells, covered in a number of frames.
#[derive(Clone, Debug)]
pub(super) struct Velocity {
    distance: [BigInt; 2],
    frames: u32,
}

impl Velocity {
    pub const STILL: Self = Self {
        distance: [BigInt::ZERO; 2],
        frames: 1,
    };

    /// The velocity that takes the middle of one box to that of another in `frames`.
    fn between(from: &Rect, to: &Rect, frames: u32) -> Self {
        Self {
            distance: [
                (to.x() - from.x()) * 2_u32 + to.width() - from.width(),
                (to.y() - from.y()) * 2_u32 + to.height() - from.height(),
            ],
            frames: 2 * frames,
        }
    }

    /// The distance covered by `frame`, in `scale`ths of a cell.
    pub fn offset(&self, frame: u32, scale: u32) -> [BigInt; 2] {
        let frames = self.frames.into();
        [0, 1].map(|axis| (&self.distance[axis] * frame * scale).div_floor(&frames))
    }
}

/// The course of a pattern, frame by frame.
#[derive(Default)]
pub(super) struct Track {
    /// The bounding box in each frame that has live cells.
    boxes: Vec<(u32, Rect)>,
    /// The exact velocity, once the first frame has come again.
    repeat: Option<Velocity>,
}

impl Track {
    /// Notes where `pattern` is in `frame`. Given the `first` frame, looks for a repeat of it.
    pub fn note(&mut self, frame: u32, pattern: &Pattern, first: Option<&Pattern>) -> Result<()> {
        let Some(to) = pattern.bounding_box() else {
            return Ok(());
        };
        if let (None, Some(first), Some((_, from))) = (&self.repeat, first, self.boxes.first())
            && (from.width(), from.height()) == (to.width(), to.height())
            && first.population() == pattern.population()
            && first.translate(to.x() - from.x(), to.y() - from.y())? == *pattern
        {
            self.repeat = Some(Velocity::between(from, &to, frame));
        }
        self.boxes.push((frame, to));
        Ok(())
    }

    /// A spaceship's own velocity, or else the average one of the middle of the bounding box.
    pub fn velocity(&self) -> Velocity {
        match (&self.repeat, &self.boxes[..]) {
            (Some(velocity), _) => velocity.clone(),
            (None, [(start, from), .., (end, to)]) => Velocity::between(from, to, end - start),
            (None, _) => Velocity::STILL,
        }
    }

    /// The smallest rectangle that, moving at `velocity`, holds each of the first `frames`.
    pub fn bounds(&self, frames: u32, velocity: &Velocity) -> Option<Rect> {
        let shown = self.boxes.iter().filter(|(frame, _)| *frame < frames);
        let edges = shown.map(|(frame, rect)| {
            let [dx, dy] = velocity.offset(*frame, 1);
            let (x, y) = (rect.x() - dx, rect.y() - dy);
            (&x + rect.width(), &y + rect.height(), x, y)
        });
        let (right, bottom, x, y) =
            edges.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1), a.2.min(b.2), a.3.min(b.3)))?;
        Some(Rect::new(&x, &y, right - &x, bottom - &y))
    }
}
