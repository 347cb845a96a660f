//! Catagolue's random starting patterns.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use super::read::text::{after, quote};
use super::{Loaded, Loader};
use crate::integer::ones;
use crate::{Engine, Error, Pattern, Result};

/// How a soup's 256 random bits are laid out: one of Catagolue's symmetries, by its name there.
///
/// The default is `C1`, a square of 16×16. The cells and their place are those of lifelib's
/// `hashsoup`. The text `soup:SYMMETRY/SEED` is a pattern.
///
/// Each `i` before a name, as in `iC1` or `iiD8_1`, inflates the soup: a cell becomes a block of 2×2.
/// There may be up to six.
///
/// ```
/// use hashlife::search::SoupSymmetry;
/// use hashlife::{Pattern, Symmetry};
///
/// assert_eq!("d8_1".parse::<SoupSymmetry>()?.to_string(), "D8_1");
/// let soup = "soup:D8_1/k_1".parse::<Pattern>()?.translate(-15, 0)?;
/// assert_eq!(soup.transform(Symmetry::Rotate90)?, soup);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SoupSymmetry {
    /// Its place among the [`PLANS`].
    plan: u8,
    inflations: u8,
}

/// A soup is then up to 2048 cells across, or 16,384 if it is one row.
const MAX_INFLATIONS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Plan {
    /// Rows of this many bits, each from east to west, with the north-west corner at (n, n).
    Rows { width: i64, corner: i64 },
    /// Squares of 16×16 in the south-west, south-east, north-west and north-east of (15, 0), each
    /// written from there outwards. `apart` is 1 across or down where they share no column or row.
    Quarters { fills: [Fill; 4], apart: [i64; 2] },
    /// As the 16×16 rows, but with the fill [`Fill::Upper`].
    Diagonal,
}

/// What a quarter makes of the bits, taken as 16 rows.
#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Empty,
    Plain,
    Turned,
    /// The diagonal and the triangle above it, and their mirror image.
    Upper,
    Lower,
}

const PLANS: [(&str, Plan); 20] = {
    use Fill::*;
    const fn rows(width: i64, corner: i64) -> Plan {
        Plan::Rows { width, corner }
    }
    const fn quarters(fills: [Fill; 4], apart: [i64; 2]) -> Plan {
        Plan::Quarters { fills, apart }
    }
    [
        ("C1", rows(16, 8)),
        ("C2_1", quarters([Plain, Empty, Empty, Plain], [0, 0])),
        ("C2_2", quarters([Turned, Empty, Empty, Turned], [1, 0])),
        ("C2_4", quarters([Plain, Empty, Empty, Plain], [1, 1])),
        ("C4_1", quarters([Plain, Turned, Turned, Plain], [0, 0])),
        ("C4_4", quarters([Plain, Turned, Turned, Plain], [1, 1])),
        ("D2_+1", quarters([Plain, Empty, Plain, Empty], [0, 0])),
        ("D2_+2", quarters([Plain, Empty, Plain, Empty], [0, 1])),
        ("D2_x", Plan::Diagonal),
        ("D4_+1", quarters([Plain; 4], [0, 0])),
        ("D4_+2", quarters([Plain; 4], [1, 0])),
        ("D4_+4", quarters([Plain; 4], [1, 1])),
        ("D4_x1", quarters([Upper, Lower, Lower, Upper], [0, 0])),
        ("D4_x4", quarters([Upper, Lower, Lower, Upper], [1, 1])),
        ("D8_1", quarters([Upper; 4], [0, 0])),
        ("D8_4", quarters([Upper; 4], [1, 1])),
        ("8x32", rows(32, 0)),
        ("4x64", rows(64, 0)),
        ("2x128", rows(128, 0)),
        ("1x256", rows(256, 0)),
    ]
};

impl Fill {
    /// The cells that a bit in this column and row brings to life.
    fn images(self, column: i64, row: i64) -> impl Iterator<Item = (i64, i64)> {
        let (plain, turned) = match self {
            Self::Empty => (false, false),
            Self::Plain => (true, false),
            Self::Turned => (false, true),
            Self::Upper => (column >= row, column > row),
            Self::Lower => (column <= row, column < row),
        };
        (plain.then_some((column, row)).into_iter()).chain(turned.then_some((row, column)))
    }
}

impl SoupSymmetry {
    /// Every symmetry that is not inflated.
    ///
    /// ```
    /// assert!(hashlife::search::SoupSymmetry::all().any(|symmetry| symmetry.to_string() == "8x32"));
    /// ```
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PLANS.len() as u8).map(|plan| Self {
            plan,
            inflations: 0,
        })
    }

    /// What is hashed of a seed, and how it is laid out. As in lifelib, a first `@` is left out,
    /// and C2_2 is not turned for a seed that begins with `l_`.
    fn plan_for(self, seed: &str) -> (&str, Plan) {
        let seed = seed.strip_prefix('@').unwrap_or(seed);
        match PLANS[usize::from(self.plan)] {
            ("C2_2", Plan::Quarters { apart, .. }) if seed.starts_with("l_") => {
                let fills = [Fill::Plain, Fill::Empty, Fill::Empty, Fill::Plain];
                (seed, Plan::Quarters { fills, apart })
            }
            (_, plan) => (seed, plan),
        }
    }

    /// Whether the seeds that begin with `prefix` are an exception to the usual plan.
    #[cfg(feature = "serde")]
    pub(crate) fn is_exception(self, prefix: &str) -> bool {
        let (seed, plan) = self.plan_for(prefix);
        seed != prefix || plan != PLANS[usize::from(self.plan)].1
    }

    /// Visits the live cells of a soup, some of them more than once.
    pub(crate) fn draw(self, seed: &str, mut dot: impl FnMut(i64, i64)) {
        match 1 << self.inflations {
            1 => self.draw_plan(seed, dot),
            side => self.draw_plan(seed, |x, y| {
                (0..side * side).for_each(|at| dot(x * side + at % side, y * side + at / side));
            }),
        }
    }

    fn draw_plan(self, seed: &str, mut dot: impl FnMut(i64, i64)) {
        let (seed, plan) = self.plan_for(seed);
        let digest: [[u8; 8]; 4] = bytemuck::cast::<[u8; 32], _>(Sha256::digest(seed).into());
        let bits = (0..).zip(digest).flat_map(|(word, bytes)| {
            ones(u64::from_be_bytes(bytes)).map(move |bit| 64 * word + 63 - bit as i64)
        });
        match plan {
            Plan::Rows { width, corner } => bits.for_each(|bit| {
                dot(
                    corner + (!bit & (width - 1)),
                    corner + (bit >> width.ilog2()),
                );
            }),
            Plan::Diagonal => (bits.flat_map(|bit| Fill::Upper.images(bit % 16, bit / 16)))
                .for_each(|(across, down)| dot(23 - across, 8 + down)),
            Plan::Quarters { fills, apart } => bits.for_each(|bit| {
                for (quarter, fill) in fills.into_iter().enumerate() {
                    for (across, down) in fill.images(bit % 16, bit / 16) {
                        let x = [15 - across, 15 + apart[0] + across][quarter % 2];
                        dot(x, [down, -apart[1] - down][quarter / 2]);
                    }
                }
            }),
        }
    }

    /// The corner and the size of the box that its soups fill.
    pub(crate) fn frame(self) -> [(i64, i64); 2] {
        let frame = match PLANS[usize::from(self.plan)].1 {
            Plan::Rows { width, corner } => [(corner, corner), (width, 256 / width)],
            Plan::Diagonal => Self::default().frame(),
            Plan::Quarters { fills, apart } => {
                let width = match fills {
                    [_, Fill::Empty, _, Fill::Empty] => 16,
                    _ => 31 + apart[0],
                };
                [(0, -15 - apart[1]), (width, 31 + apart[1])]
            }
        };
        frame.map(|(x, y)| (x << self.inflations, y << self.inflations))
    }

    pub(crate) fn soup(self, seed: &str, engine: &Engine) -> Result<Pattern> {
        let mut cells = Vec::new();
        self.draw(seed, |x, y| cells.push((x, y)));
        engine.pattern(cells)
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&("i".repeat(self.inflations.into()) + PLANS[usize::from(self.plan)].0))
    }
}

impl fmt::Debug for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SoupSymmetry({self})")
    }
}

/// Reads a name in either case. The error lists them all.
///
/// ```
/// let error = "D8".parse::<hashlife::search::SoupSymmetry>().unwrap_err();
/// assert!(error.to_string().contains("D8_1, D8_4"));
/// ```
impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = PLANS.map(|(name, _)| name);
        let name = text.trim().trim_start_matches(['i', 'I']);
        let inflations = text.trim().len() - name.len();
        match names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
        {
            Some(plan) if inflations <= MAX_INFLATIONS => Ok(Self {
                plan: plan as u8,
                inflations: inflations as u8,
            }),
            _ => Err(Error::invalid(format!(
                "{} is no symmetry of soups; they are {}, each with up to {MAX_INFLATIONS} of i \
                 before it to inflate it",
                quote(text.as_bytes()),
                names.join(", ")
            ))),
        }
    }
}

/// What follows `soup:`, if `text` is one line that begins so.
pub(super) fn typed(text: &[u8]) -> Option<&str> {
    let line = str::from_utf8(after(text.trim_ascii_start(), "soup:")?).ok()?;
    let line = line.trim_end_matches(['\r', '\n']);
    (!line.contains(['\r', '\n'])).then_some(line)
}

impl Pattern {
    /// Catagolue's asymmetric (C1) soup for `seed`: its SHA-256 as 16×16 cells, under Life.
    ///
    /// The cells are those of lifelib's `hashsoup`, with the corner at (8, 8). For another
    /// symmetry or rule, or a bounded grid, use [`Loader::soup`].
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// assert_eq!(Pattern::soup("k_1")?.bounding_box(), Some(Rect::new(8, 8, 16, 16)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn soup(seed: &str) -> Result<Self> {
        SoupSymmetry::default().soup(seed, &Engine::new())
    }
}

impl Loader {
    /// The symmetry of what [`soup`](Self::soup) makes.
    ///
    /// ```
    /// let soup = hashlife::Loader::new().symmetry("8x32".parse()?).soup("k_1")?;
    /// assert_eq!(soup.pattern, "soup:8x32/k_1".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn symmetry(mut self, symmetry: SoupSymmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Like [`Pattern::soup`], with this loader's engine, rule and symmetry.
    ///
    /// On a bounded grid the soup lies where [`Grid::place`](crate::Grid::place) puts its box.
    ///
    /// ```
    /// use hashlife::{Loader, Rect};
    ///
    /// let soup = Loader::new().rule("B3/S23:T16,16".parse()?).soup("k_1")?;
    /// assert_eq!(soup.pattern.bounding_box(), Some(Rect::new(-8, -8, 16, 16)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the soup is larger than the grid, or memory runs out.
    pub fn soup(&self, seed: &str) -> Result<Loaded> {
        self.make(|engine, rule| {
            let mut soup = self.symmetry.soup(seed, engine)?;
            let [corner, size] = self.symmetry.frame();
            if let Some((x, y)) = (rule.grid()).map(|grid| grid.place(size.0 as u64, size.1 as u64))
            {
                soup = soup.translate(x - corner.0, y - corner.1)?;
            }
            soup.with_rule(rule)
        })
    }

    /// The soup of `SYMMETRY/SEED`.
    pub(super) fn typed_soup(&self, text: &str) -> Result<Loaded> {
        let Some((symmetry, seed)) = text.split_once('/') else {
            return Err(Error::invalid(
                "a soup is written soup:SYMMETRY/SEED, such as soup:C1/k_1",
            ));
        };
        self.clone().symmetry(symmetry.parse()?).soup(seed)
    }
}
