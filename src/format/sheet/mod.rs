//! Sheets of fields, as spreadsheets and programs export them: coordinates, or grids of 0 and 1.

mod fields;
mod read;

pub(super) use read::{is_heading, is_row, read, starts_with_error};

use num_bigint::BigInt;

use super::write::output::Output;
use crate::Result;
use crate::leaf::Layout;
use crate::store::Store;
use crate::tree::Tree;

pub(super) fn write(store: &Store, tree: Tree, out: &mut Output<'_>) -> Result<()> {
    out.line(match tree.layout {
        Layout::Bits => "x,y",
        Layout::Bytes => "x,y,state",
    })?;
    write_pairs(store, tree, b',', out)
}

/// A line for each live cell, in reading order, with its state if there are more than two.
pub(super) fn write_pairs(
    store: &Store,
    tree: Tree,
    separator: u8,
    out: &mut Output<'_>,
) -> Result<()> {
    tree.for_each_run(store, (&BigInt::ZERO, &BigInt::ZERO), |run| {
        (0..run.length).try_for_each(|dx| {
            out.integer(&(run.x + dx));
            out.byte(separator);
            out.integer(run.y);
            if tree.layout == Layout::Bytes {
                out.byte(separator);
                out.number(run.state.into());
            }
            out.end_line()
        })
    })
}
