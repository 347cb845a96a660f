//! The everyday questions about a pattern, and the patterns that have names.

mod arrival;
mod cancel;
mod copies;
mod cycles;
mod each;
mod growers;
mod names;
mod parts;
mod rewind;

use hashlife::Pattern;

fn named(name: &str) -> Pattern {
    Pattern::named(name).unwrap()
}
