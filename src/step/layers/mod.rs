//! Layers, for streams of ships that pass each other.
//!
//! Every offset of two opposing streams makes new squares, so plain RESULT does work in proportion
//! to the product of their lengths. Here the ships that fly north, or due west, are kept in a
//! square of their own. Where the two layers [drift](drifts) past each other, each is just
//! [moved](cut). Where they do not, the [recursion](layered) goes down to a *floor*, at which they
//! are united, advanced as plain squares and [sifted](sifted) apart again. The [strategy](super::strategy) decides
//! whether to do all this, and where the floor is. docs/architecture.md shows why it is exact.

mod ask;
mod combined;
mod cut;
mod drifts;
mod layered;
mod sample;
mod sifted;
mod stages;

pub(super) use sample::Sample;
pub(super) use stages::LayeredStep;
