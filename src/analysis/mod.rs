//! What a pattern does over time.

mod apgcode;
mod arrival;
mod ash;
mod atlas;
mod budget;
mod census;
mod contact;
mod cover;
mod cycle;
mod each;
mod foresight;
mod grower;
mod growth;
mod identify;
mod identity;
mod inquiry;
mod linear;
mod partition;
mod parts;
mod rewind;
mod separate;
mod settle;
mod shape;
mod shares;
mod source;
mod species;
mod stats;
mod survey;
mod timeline;
mod trend;
mod untangle;

pub use arrival::Arrival;
pub use budget::Budget;
pub use census::{Census, Fate};
pub use each::Answer;
pub use grower::{Grower, GrowerKind};
pub use growth::{Growth, Sample, Series};
pub use identity::{Identity, Kind};
pub use inquiry::Inquiry;
pub use parts::Part;
pub use stats::Stats;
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
