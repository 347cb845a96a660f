//! What a pattern does over time.

mod arrival;
mod budget;
mod census;
mod each;
mod fingerprint;
mod growth;
mod identify;
mod inquiry;
mod objects;
mod rewind;
mod tiled_plane;
mod timeline;

pub use arrival::Arrival;
pub use budget::Budget;
pub use census::{Census, Fate, parts::Part};
pub use each::Answer;
pub use growth::series::{Sample, Samples, Series};
pub use growth::{Grower, GrowerKind};
pub use identify::{Identity, Kind, stats::Stats};
pub use inquiry::Inquiry;
pub(crate) use {
    budget::WorkAccount,
    census::settle::{Ending, check_rule, settle},
    census::{commonest_first, onset},
    fingerprint::Fingerprint,
    growth::linear::{LinearGrowth, linear_growth},
    objects::ash::Ash,
    objects::contact::{Body, Encounter},
    objects::shape::{Cell, CellStepper},
    objects::species::{Catalogue, Species},
};
