//! What a pattern does over time.

mod apgcode;
mod ash;
mod atlas;
mod budget;
mod census;
mod contact;
mod cycle;
mod growth;
mod identify;
mod linear;
mod names;
mod partition;
mod separate;
mod settle;
mod shape;
mod species;
mod survey;
mod timeline;

pub use budget::Budget;
pub use census::{Census, Fate};
pub use growth::{Growth, Sample, Series};
pub use identify::{Identity, Kind};
pub use names::common_name;
pub(crate) use {
    ash::Ash,
    budget::Meter,
    census::{commonest_first, onset},
    contact::{Body, Encounter},
    linear::{LinearGrowth, linear_growth},
    settle::{Ending, check_rule, settle},
    shape::{Cell, CellStepper},
    species::{Catalogue, Species},
    survey::Survey,
};
