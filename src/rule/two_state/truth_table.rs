//! A range-1 rule as a truth table.

/// The next state for each of the 512 neighbourhoods.
///
/// The bits of a neighbourhood are, highest first, `NW N NE W C E SW S SE`. The answer for
/// neighbourhood 0 is in the lowest bit of the first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::NoUninit)]
#[repr(transparent)]
pub(crate) struct TruthTable([u64; 8]);

impl TruthTable {
    /// The bit of a neighbourhood that holds the cell itself.
    pub const CENTRE: usize = 1 << 4;

    /// The neighbourhood in which all nine cells are alive.
    pub const FULL: usize = 511;

    /// B3/S23.
    pub const LIFE: Self = Self::life_like(1 << 3, 1 << 2 | 1 << 3);

    /// The rule in which bit `n` of `birth` or `survival` answers for `n` live neighbours.
    pub const fn life_like(birth: u16, survival: u16) -> Self {
        let mut bits = [0; 8];
        let mut cells = 0;
        while cells < 512 {
            let counts = if cells & Self::CENTRE == 0 {
                birth
            } else {
                survival
            };
            let alive = counts >> (cells & !Self::CENTRE).count_ones() & 1;
            bits[cells / 64] |= (alive as u64) << (cells % 64);
            cells += 1;
        }
        Self(bits)
    }

    pub fn from_fn(mut next: impl FnMut(usize) -> bool) -> Self {
        let mut bits = [0; 8];
        for cells in 0..512 {
            bits[cells / 64] |= u64::from(next(cells)) << (cells % 64);
        }
        Self(bits)
    }

    /// The same, given each block as its rows.
    pub fn of_rows(mut next: impl FnMut([[bool; 3]; 3]) -> bool) -> Self {
        Self::from_fn(|cells| {
            next([6, 3, 0].map(|row| [2, 1, 0].map(|x| cells >> (row + x) & 1 == 1)))
        })
    }

    pub const fn get(&self, cells: usize) -> bool {
        self.0[cells / 64] >> (cells % 64) & 1 == 1
    }

    /// The table that answers as this one does when all nine cells are inverted.
    pub fn with_inverted_input(&self) -> Self {
        Self(std::array::from_fn(|word| self.0[7 - word].reverse_bits()))
    }

    /// The table that always gives the other answer.
    pub fn with_inverted_output(&self) -> Self {
        Self(self.0.map(|word| !word))
    }

    /// Whether every neighbourhood has the same outcome as its image.
    pub fn is_unchanged_by(&self, image: impl Fn(usize) -> usize) -> bool {
        (0..=Self::FULL).all(|cells| self.get(cells) == self.get(image(cells)))
    }

    /// The `birth` and `survival` masks, if only the number of live neighbours matters.
    pub fn as_life_like(&self) -> Option<(u16, u16)> {
        let counts = |centre: usize| {
            (0..=8).fold(0, |mask, count| {
                let ones = (1 << count) - 1;
                let neighbours = (ones & 0xf) | (ones & 0xf0) << 1;
                mask | u16::from(self.get(neighbours | centre)) << count
            })
        };
        let (birth, survival) = (counts(0), counts(Self::CENTRE));
        (*self == Self::life_like(birth, survival)).then_some((birth, survival))
    }
}
