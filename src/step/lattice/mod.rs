//! Steps on a lattice that is not made of powers of two.
//!
//! RESULT meets a pattern every s·2^k cells and t·2^k generations, where a leaf has side s and the
//! base goes t generations. Machinery whose period divides t·2^k is met in one phase and not in
//! many. So a [passage](Passage) cuts the cells into such leaves, [walks](super::Walk) with the
//! same recursion, and cuts the result back into a tree of the usual kind.

mod base;
mod passage;
mod retile;

pub(super) use passage::Passage;
