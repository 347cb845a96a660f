//! Questions about what a pattern does over time, and their answers.
//!
//! | Question | Call | Answer |
//! |---|---|---|
//! | Does it repeat, or grow? | [`Pattern::identify`](crate::Pattern::identify) | [`Identity`] |
//! | What does it leave behind? | [`Pattern::census`](crate::Pattern::census) | [`Census`] |
//! | When does it reach a box? | [`Pattern::until_alive`](crate::Pattern::until_alive) | [`Arrival`] |
//! | And each time after that? | [`Pattern::arrivals`](crate::Pattern::arrivals) | [`Arrivals`] |
//! | Where is it busy? | [`Pattern::heat`](crate::Pattern::heat) | [`Heat`] |
//! | Where does it have this object? | [`Finder::find`] | [`Matches`] |
//! | How large is it over time? | [`Pattern::growth`](crate::Pattern::growth) | [`Samples`] |
//!
//! An [`Inquiry`] asks the first two with options, or of many patterns.

mod arrival;
mod budget;
mod census;
mod each;
mod finder;
mod growth;
mod heat;
mod identify;
mod inquiry;
mod objects;
mod proof;
mod rewind;
mod tiled_plane;
mod timeline;

pub use arrival::{Arrival, Arrivals};
pub use budget::Budget;
pub use census::{Census, Fate, parts::Part};
pub use each::Answer;
pub use finder::{Finder, Match, Matches};
pub use growth::series::{Sample, Samples, Series};
pub use growth::{Grower, GrowerKind};
pub use heat::Heat;
pub use identify::{Identity, Kind, stats::Stats};
pub use inquiry::Inquiry;
pub(crate) use {
    budget::WorkAccount,
    census::onset::onset,
    census::settle::{Ending, check_rule, settle},
    growth::{linear::LinearGrowth, trend::PopulationTrend},
    objects::coordinate_map::CoordinateMap,
    objects::shape::{Dot, least_image},
    objects::species::Catalogue,
    proof::{FieldRun, Limits, Proof, Verdict},
};
