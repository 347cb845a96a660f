//! What a cell becomes.

mod table;

pub(crate) use table::Table;
