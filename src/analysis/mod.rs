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
mod partition;
mod separate;
mod settle;
mod shape;
mod soup;
mod soup_queue;
mod soup_search;
mod species;
mod survey;
mod timeline;

pub use budget::Budget;
pub use census::{Census, Fate};
pub use growth::{Growth, Sample, Series};
pub use identify::{Identity, Kind};
pub use soup_search::{SoupCensus, SoupSearch};
