//! Writing RLE.

use num_traits::Zero;

use crate::format::output::Output;
use crate::format::pen::MAX_RUN;
use crate::store::Store;
use crate::tree::{Int, Tree};
use crate::{Pattern, Result};

const LINE_WIDTH: usize = 70;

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

    let mut runs = Runs { out, column: 0 };
    let (mut next_x, mut row) = (Int::ZERO, Int::ZERO);
    tree.for_each_run(store, (&x, &y), |run| {
        if *run.y != row {
            runs.push(&(run.y - &row), b'$')?;
            (next_x, row) = (Int::ZERO, run.y.clone());
        }
        if *run.x != next_x {
            runs.push(&(run.x - &next_x), b'b')?;
        }
        next_x = run.x + run.length;
        let mut length = run.length;
        while length > 0 {
            runs.push(&Int::Small(length.min(MAX_RUN)), b'o')?;
            length -= MAX_RUN;
        }
        Ok(())
    })?;
    runs.push(&Int::Small(1), b'!')?;
    out.end_line()
}

/// Wraps lines between runs.
struct Runs<'a, 'b> {
    out: &'a mut Output<'b>,
    column: usize,
}

impl Runs<'_, '_> {
    #[inline]
    fn push(&mut self, count: &Int, tag: u8) -> Result<()> {
        let width = match count {
            Int::Small(1) => 1,
            Int::Small(count) => count.ilog10() as usize + 2,
            Int::Big(count) => count.to_string().len() + 1,
        };
        if self.column > 0 && self.column + width > LINE_WIDTH {
            self.out.end_line()?;
            self.column = 0;
        }
        self.column += width;
        if width > 1 {
            self.out.integer(count);
        }
        self.out.byte(tag);
        Ok(())
    }
}
