//! Soups, and searches of them.

#[cfg(feature = "serde")]
mod checkpoint;
mod growth;
mod search;
mod symmetries;
