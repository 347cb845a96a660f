//! Reading the grid that follows a rule's colon.

use crate::rule::{Grid, Sides, Topology};

/// Why a suffix names no grid.
pub(crate) enum Fault {
    Malformed(&'static str),
    TooLarge,
}

use Fault::Malformed;

const SHAPE: Fault = Malformed("a grid is P, T, K, C or S and its size, as in :T30,20");

/// The grid, or `None` if the suffix is empty or bounds nothing.
pub(crate) fn parse(text: &str) -> Result<Option<Grid>, Fault> {
    let mut chars = text.trim().chars();
    let kind = match chars.next().map(|kind| kind.to_ascii_uppercase()) {
        Some(kind @ ('P' | 'T' | 'K' | 'C' | 'S')) => kind,
        Some(_) => return Err(SHAPE),
        None => return Ok(None),
    };
    let (first, second) = chars
        .as_str()
        .split_once(',')
        .unwrap_or((chars.as_str(), ""));
    let x = Side::parse(first)?;
    let y = match second {
        "" => Side {
            twisted: false,
            shift: 0,
            ..x
        },
        _ => Side::parse(second)?,
    };

    let shifted = x.shift != 0 || y.shift != 0;
    let unbounded = x.length == 0 || y.length == 0;
    if (x.twisted || y.twisted) && kind != 'K' {
        return Err(Malformed("only a Klein bottle takes a *"));
    }
    if shifted && !matches!(kind, 'T' | 'K') {
        return Err(Malformed("only a torus or a Klein bottle takes a shift"));
    }
    if unbounded && (shifted || !matches!(kind, 'P' | 'T')) {
        return Err(Malformed(
            "only a plane or an unshifted torus can be unbounded (size 0)",
        ));
    }
    let topology = match kind {
        _ if x.length == 0 && y.length == 0 => return Ok(None),
        'P' => Topology::Plane,
        'T' => torus(x, y)?,
        'K' => klein(x, y)?,
        'C' => Topology::CrossSurface,
        _ if second.is_empty() => Topology::Sphere,
        _ => return Err(Malformed("a sphere takes one size, as in :S30")),
    };
    Ok(Some(Grid::new(topology, x.length, y.length)))
}

/// As [`parse`], with Golly's sizes for a rule of long range: no side is unbounded or less than
/// twice the `reach`. A letter without a size bounds nothing.
pub(crate) fn parse_for_range(text: &str, reach: u32) -> Result<Option<Grid>, Fault> {
    let (text, grid) = (text.trim(), parse(text)?);
    let topology = match (text.chars().next(), grid.as_ref().map(Grid::topology)) {
        (None, _) => return Ok(None),
        (Some('P' | 'p'), _) => Topology::Plane,
        (Some('T' | 't'), None | Some(Topology::UNSHIFTED_TORUS)) => Topology::UNSHIFTED_TORUS,
        _ => {
            return Err(Malformed(
                "a long-range rule runs on :P or :T, without a shift",
            ));
        }
    };
    let sides = grid.map_or([None; 2], |grid| grid.sides());
    let [width, height] = sides.map(|side| side.unwrap_or(0).max(2 * u64::from(reach)));
    Ok((text.len() > 1).then(|| Grid::new(topology, width, height)))
}

fn torus(x: Side, y: Side) -> Result<Topology, Fault> {
    if x.shift != 0 && y.shift != 0 {
        return Err(Malformed("a torus takes at most one shift"));
    }
    Ok(Topology::Torus {
        shift_x: x.shift,
        shift_y: y.shift,
    })
}

fn klein(x: Side, y: Side) -> Result<Topology, Fault> {
    let (twisted, side, other) = if x.twisted {
        (Sides::TopAndBottom, x, y)
    } else {
        (Sides::LeftAndRight, y, x)
    };
    if other.twisted {
        return Err(Malformed(
            "a Klein bottle takes one *; with two twists it is a cross-surface, C",
        ));
    }
    if other.shift != 0 || (side.shift != 0 && !side.twisted) {
        return Err(Malformed(
            "a Klein bottle's shift follows the *, as in :K30*+1,20",
        ));
    }
    let shifted = side.shift != 0 && side.length.is_multiple_of(2);
    Ok(Topology::Klein { twisted, shifted })
}

/// One size with its marks, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    twisted: bool,
    /// Smaller in magnitude than `length`, unless that is 0.
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self, Fault> {
        let (size, shift) = match text.split_once(['+', '-']) {
            Some((_, shift)) if shift.trim().is_empty() => return Err(SHAPE),
            Some(parts) => parts,
            None => (text, ""),
        };
        let untwisted = size.trim_end().strip_suffix('*');
        let length = number(untwisted.unwrap_or(size))?;
        let shift = number(shift)?;
        let shift = shift.checked_rem(length).unwrap_or(shift) as i64;
        Ok(Self {
            length,
            twisted: untwisted.is_some(),
            shift: if text.contains('-') { -shift } else { shift },
        })
    }
}

/// Reads digits between blanks. No digits are 0.
fn number(text: &str) -> Result<u64, Fault> {
    match text.trim() {
        "" => Ok(0),
        digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits
            .parse()
            .ok()
            .filter(|&number| number <= Grid::MAX_SIDE)
            .ok_or(Fault::TooLarge),
        _ => Err(SHAPE),
    }
}
