//! What an engine holds and has done.

use crate::engine::Engine;
use crate::record::record;

record! {
    /// What an engine holds and has done, as its [`counters`](Engine::counters) tell.
    ///
    /// These describe the engine as it is built, with many cells to a leaf. They are for comparing
    /// runs, and may differ in another release. Unlike times, they hardly vary from run to run,
    /// unless memory is short or the engine changes its way to step at another moment.
    /// [Direct](crate::Direct) steps are not counted.
    ///
    /// ```
    /// let acorn = hashlife::Pattern::named("acorn")?;
    /// acorn.advance(5206)?;
    /// println!("{} misses", acorn.engine().counters().results);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Counters {
        /// The squares with four quarters that it stores now, whether or not a pattern still needs
        /// them.
        pub nodes: u64,
        /// The smallest squares that it stores now, which hold the cells.
        pub leaves: u64,
        /// How often it has worked out a RESULT because it remembered none: the misses.
        pub results: u64,
        /// How often it has collected its garbage.
        pub collections: u64,
    }
}

impl Engine {
    /// What the engine holds now, and what it has done since it was made. Counting slows no step.
    ///
    /// ```
    /// use hashlife::{Direct, Engine, Loader};
    ///
    /// let engine = Engine::builder().direct(Direct::Off).build();
    /// let acorn = Loader::new().engine(&engine).named("acorn")?.pattern;
    /// acorn.advance(4096)?;
    /// let misses = acorn.engine().counters().results;
    /// acorn.advance(4096)?; // all is remembered
    /// assert!(misses > 0 && acorn.engine().counters().results == misses);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn counters(&self) -> Counters {
        let store = self.machine.peek();
        let [nodes, leaves] = store.squares().map(|count| count as u64);
        Counters {
            nodes,
            leaves,
            results: store.results,
            collections: store.collections,
        }
    }
}
