//! Conway's Game of Life and its relatives, exactly, at any size and any generation.
//!
//! ```
//! use hashlife::life;
//!
//! let glider = [(0, -2), (1, -1), (-1, 0), (0, 0), (1, 0)];
//! let later = life(glider, 4_000_000_000_u64)?;
//! assert!(later.contains(&(1_000_000_000, 1_000_000_000)));
//! # Ok::<(), hashlife::Error>(())
//! ```
//!
//! The engine is Bill Gosper's HashLife: it stores each distinct square of cells once and remembers
//! what becomes of it, so the more regular a pattern is, the further it can leap. x grows right and
//! y grows down. Generations, coordinates and populations are exact up to 2<sup>16384</sup>.
//!
//! | To | Use |
//! |---|---|
//! | advance a set of cells | [`life()`] |
//! | ask the rule about one cell | [`alive_in_next_step`] |
//! | run a fixed board with dead borders | [`Board`] |
//! | advance arrays of states, by the thousand | [`evolve()`] |
//! | look at every generation of a pattern | [`Simulation`] |
//! | do anything else: files, other rules, huge results | [`Pattern`] |
//! | walk the tree, or take one RESULT | [`Node`] |
//! | set limits, or share work between patterns | [`Engine`] |
//!
//! # Run a pattern file
//!
//! A [`Pattern`] is an immutable value, and may have far more cells than memory has bits.
//!
//! ```
//! use hashlife::Pattern;
//!
//! let gun = Pattern::load("patterns/gosper.rle")?;
//! let later = gun.advance(10_u128.pow(30))?;
//! assert_eq!(later.population().to_string(), "166666666666666666666666666713");
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("later.mc.gz");
//! later.save(path)?; // the extension picks the format
//! # Ok::<(), hashlife::Error>(())
//! ```
//!
//! # Change the rule
//!
//! A [`Rule`] has up to 256 states, and runs on the plane or a bounded grid.
//!
//! ```
//! # use hashlife::Pattern;
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! let on_a_torus = glider.with_rule("B36/S23:T10,10".parse()?)?;
//! assert_eq!(on_a_torus.advance(10_u64.pow(18))?, on_a_torus);
//!
//! let wire: Pattern = "x = 6, y = 1, rule = WireWorld\nBA4C!".parse()?;
//! assert_eq!(wire.advance(4)?.state(5, 0), 1);
//! # Ok::<(), hashlife::Error>(())
//! ```
//!
//! # Build something, and see what comes of it
//!
//! ```
//! use hashlife::{Pattern, Symmetry};
//!
//! let glider: Pattern = "bo$2bo$3o!".parse()?;
//! assert_eq!(glider.identify()?.apgcode.as_deref(), Some("xq4_153"));
//!
//! let oncoming = glider.transform(Symmetry::Rotate180)?.translate(20, 20)?;
//! let collision = (&glider | &oncoming)?;
//! assert!(collision.census()?.objects.is_empty()); // each destroys the other
//! # Ok::<(), hashlife::Error>(())
//! ```
//!
//! # Look inside
//!
//! A pattern is a quadtree. A [`Node`] is one square of it, and the engine's [`Counters`] tell how
//! much of a run it could not answer from memory.
//!
//! ```
//! use hashlife::Pattern;
//!
//! let stream = Pattern::named("gosper-gun")?.advance(1_000_000_000)?;
//! assert_eq!(stream.root().level(), 29); // a square of side 2^29
//! assert_eq!(stream.fold(u64::from, |quarters| quarters.iter().sum()), 166_666_713);
//! assert!(stream.engine().counters().results < 100_000);
//! # Ok::<(), hashlife::Error>(())
//! ```
//!
//! # Keep long work in hand
//!
//! An [`Engine`] has the limits, and a [`Loader`] makes patterns in it. `with_control` puts a
//! pattern's long calls under a [`Control`], for progress and cancellation. A [`Checkpoint`] saves a
//! run as it goes. Whatever fails gives an [`Error`] and leaves its inputs as they were.
//!
//! ```
//! use hashlife::{Cancel, Control, Engine, Loader};
//!
//! let engine = Engine::builder().memory_limit(256 << 20).threads(4).build();
//! let acorn = Loader::new().engine(&engine).named("acorn")?.pattern;
//!
//! let cancel = Cancel::new(); // a clone of it can stop the step from any thread
//! let control = Control::new()
//!     .cancel_on(&cancel)
//!     .on_progress(|progress| eprintln!("{:.0}%", 100.0 * progress.fraction()));
//! assert_eq!(acorn.with_control(&control).advance(5206)?.population(), 633_u32.into());
//! # Ok::<(), hashlife::Error>(())
//! ```
//!
//! # Modules and features
//!
//! The root has what most programs name. The modules have the rest, such as the types of answers.
//!
//! `render` (pictures and charts) and `serde` (results in the shapes of the command's `--json`, and
//! the checkpoints of soup searches) are on by default. In WebAssembly, `web-time` adds the clock of
//! JavaScript, through wasm-bindgen. The `hashlife` command is the package `hashlife-cli`.

pub mod analysis;
mod board;
mod cancel;
mod checkpoint;
mod control;
mod counters;
mod direct;
mod engine;
mod error;
mod evolve;
pub mod format;
mod integer;
#[cfg(feature = "serde")]
mod json;
mod leaf;
mod life;
mod node;
pub mod pattern;
pub mod record;
#[cfg(feature = "render")]
pub mod render;
mod rule;
pub mod search;
mod simulation;
mod step;
mod store;
mod sys;
mod tree;

pub use analysis::{Budget, Finder, Inquiry, Sample, Series};
pub use board::{Board, CellState};
pub use cancel::Cancel;
pub use checkpoint::Checkpoint;
pub use control::{Control, Progress};
pub use counters::Counters;
pub use engine::{Engine, EngineBuilder};
pub use error::{Error, ErrorKind, Result};
pub use evolve::{Edges, Evolve, evolve};
pub use format::{Format, Loader, common_name};
pub use integer::{Coordinate, Integer};
pub use life::{alive_in_next_step, life};
pub use node::Node;
pub use num_bigint::{BigInt, BigUint};
pub use pattern::Pattern;
#[cfg(feature = "render")]
pub use render::{Animation, Chart, Picture, Zoom};
pub use rule::{Grid, Rule, Symmetry};
pub use search::SoupSearch;
pub use simulation::Simulation;
pub use step::{Direct, Lattice, Layers};
pub use tree::Rect;

/// The Rust in the manual and in that of each release, compiled and run as doctests.
#[cfg(all(doctest, feature = "render"))]
mod manual {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/analysis.md")]
    mod analysis {}
    #[doc = include_str!("../docs/building.md")]
    mod building {}
    #[doc = include_str!("../docs/checkpoints.md")]
    mod checkpoints {}
    #[doc = include_str!("../docs/embedding.md")]
    mod embedding {}
    #[doc = include_str!("../docs/pictures.md")]
    mod pictures {}
    #[doc = include_str!("../docs/rules.md")]
    mod rules {}
    #[doc = include_str!("../docs/simulation.md")]
    mod simulation {}
    #[doc = include_str!("../docs/soups.md")]
    mod soups {}
    #[doc = include_str!("../docs/states.md")]
    mod states {}
    #[doc = include_str!("../docs/guide.md")]
    mod guide {}
    #[doc = include_str!("../docs/tree.md")]
    mod tree {}
    #[doc = include_str!("../tests/fixtures/0.1/manual/rust.md")]
    mod release_0_1 {}
}
