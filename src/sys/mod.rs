//! What the library asks of the system.

pub(crate) use std::time::Instant;
