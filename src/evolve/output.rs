//! What is kept of each board.

/// Memory of just the right length for some boards.
pub(super) enum Output<'a> {
    Last(&'a mut [u8]),
    All(&'a mut [u8]),
    Population(&'a mut [u64]),
}

/// The cells of a board, and its generations from 0 to the last.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    pub area: usize,
    pub frames: u64,
}

impl Output<'_> {
    pub fn wants_every_generation(&self) -> bool {
        !matches!(self, Self::Last(_))
    }

    /// Takes off the part for so many boards.
    pub fn split_off(&mut self, boards: usize, Lengths { area, frames }: Lengths) -> Self {
        fn front<'a, T>(items: &mut &'a mut [T], length: usize) -> &'a mut [T] {
            items.split_off_mut(..length).unwrap_or_default()
        }
        match self {
            Self::Last(out) => Self::Last(front(out, boards * area)),
            Self::All(out) => Self::All(front(out, boards * frames as usize * area)),
            Self::Population(out) => Self::Population(front(out, boards * frames as usize)),
        }
    }

    /// Keeps what is wanted of one generation of a board. If only the last is, this is that.
    #[inline]
    pub fn record(
        &mut self,
        (board, generation): (usize, u64),
        Lengths { area, frames }: Lengths,
        draw: impl FnOnce(&mut [u8]),
        population: impl FnOnce() -> u64,
    ) {
        let frame = || board * frames as usize + generation as usize;
        match self {
            Self::Last(out) => draw(&mut out[board * area..][..area]),
            Self::All(out) => draw(&mut out[frame() * area..][..area]),
            Self::Population(out) => out[frame()] = population(),
        }
    }
}
