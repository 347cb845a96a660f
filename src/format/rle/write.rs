//! Writing RLE.

use num_traits::Zero;

use crate::format::section;
use crate::format::write::output::Output;
use crate::format::write::runs::{LETTERS, Runs, TWO_STATES};
use crate::store::Store;
use crate::tree::{Int, Tree};
use crate::{Pattern, Result};

pub(in crate::format) fn write(
    pattern: &Pattern,
    store: &Store,
    tree: Tree,
    out: &mut Output<'_>,
) -> Result<()> {
    let [x, y, width, height] = match tree.bounding_box(store) {
        Some(rect) => [rect.x(), rect.y(), rect.width(), rect.height()].map(Clone::clone),
        None => Default::default(),
    };
    let (rule, generation) = (pattern.rule(), pattern.generation());
    // Golly heeds this line only at the very top. Without it, a bounded grid centres the cells.
    if !generation.is_zero() {
        out.line(format_args!("#CXRLE Pos={x},{y} Gen={generation}"))?;
    } else if !x.is_zero() || !y.is_zero() || rule.grid().is_some() {
        out.line(format_args!("#CXRLE Pos={x},{y}"))?;
    }
    out.hash_notes(pattern.notes())?;
    out.line(format_args!("x = {width}, y = {height}, rule = {rule}"))?;

    let mut runs = Runs::new(
        out,
        if rule.states() > 2 {
            &LETTERS
        } else {
            &TWO_STATES
        },
    );
    runs.cells(store, tree, (&x, &y))?;
    runs.push(&Int::Small(1), b"!")?;
    out.end_line()?;
    section::write(rule, "", out)
}
