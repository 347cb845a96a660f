//! MAP notation: a whole truth table in base64.

use crate::rule::TruthTable;
use crate::rule::two_state::neighbourhood::Neighbourhood;
use crate::rule::two_state::{Base, Notation};

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Reads what follows `MAP`, or says what is wrong with it.
pub(crate) fn parse(text: &str) -> Result<Base, String> {
    let (digits, neighbourhood) =
        unpadded(text).ok_or("MAP takes 86, 22 or 6 base64 characters")?;
    let digits = digits
        .chars()
        .map(|c| {
            BASE64
                .find(c)
                .ok_or_else(|| format!("{c:?} is not a base64 character"))
        })
        .collect::<Result<Vec<_>, _>>()?;
    let table = TruthTable::from_fn(|cells| {
        let bit = position(cells, neighbourhood);
        digits[bit / 6] >> (5 - bit % 6) & 1 == 1
    });
    Ok(Base::new(table, Notation::Map(neighbourhood)))
}

/// The canonical spelling of a table that [`parse`] gave for `neighbourhood`.
pub(crate) fn spell(table: &TruthTable, neighbourhood: Neighbourhood) -> String {
    let mut digits = vec![0; length(neighbourhood)];
    for cells in (0..=TruthTable::FULL).filter(|&cells| table.get(cells)) {
        let bit = position(cells, neighbourhood);
        digits[bit / 6] |= 1 << (5 - bit % 6);
    }
    let digits = digits.into_iter().map(|digit| &BASE64[digit..=digit]);
    ["MAP"].into_iter().chain(digits).collect()
}

/// Converts either way between the two orders that Golly has for the cells of a hexagonal table:
/// S SE W C E NW N on its own, and NW N W C E S SE before a number of states or a suffix.
pub(crate) fn other_order(base: Base) -> Base {
    let swap = |cells: usize| cells >> 7 | cells & 0b001_111_100 | (cells & 0b11) << 7;
    match base.notation {
        Notation::Map(Neighbourhood::Hexagonal) => Base::new(
            TruthTable::from_fn(|cells| base.table.get(swap(cells))),
            base.notation,
        ),
        _ => base,
    }
}

/// Whether `text` has the length of a table.
pub(crate) fn is_whole(text: &str) -> bool {
    unpadded(text).is_some()
}

/// The digits without their padding, and the neighbourhood that takes so many.
fn unpadded(text: &str) -> Option<(&str, Neighbourhood)> {
    let digits = text.strip_suffix("==").unwrap_or(text);
    let count = digits.chars().count();
    let neighbourhood = Neighbourhood::ALL
        .into_iter()
        .find(|&n| length(n) == count)?;
    Some((digits, neighbourhood))
}

fn length(neighbourhood: Neighbourhood) -> usize {
    (1_usize << neighbourhood.cells().len()).div_ceil(6)
}

/// Which bit of the string answers for these nine cells.
fn position(cells: usize, neighbourhood: Neighbourhood) -> usize {
    let order = neighbourhood.cells().iter();
    order.fold(0, |bit, cell| bit << 1 | usize::from(cells & cell != 0))
}
