//! The engine: a store, its memo and its limits.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::error::{ErrorKind, Result};
use crate::integer::Integer;
use crate::leaf::Layout;
use crate::pattern::Pattern;
use crate::step::{Direct, Lattice, Layers, Machine, Settings};
use crate::store::Store;
use crate::tree::{Builder, Tree};

/// More threads than this are of no use on any machine.
const MAX_THREADS: usize = 1024;

/// Holds patterns and all that has been worked out about them.
///
/// Patterns of one engine share work: what one has computed, the others find ready. Short forms
/// such as [`Pattern::load`] make an engine of their own, so you need this type only to share work
/// or to set limits. A [`Loader`](crate::Loader) makes patterns in it. A clone is the same engine, and any number of threads may use it.
///
/// ```
/// use hashlife::{Engine, Loader};
///
/// let engine = Engine::builder().memory_limit(64 << 20).threads(1).build();
/// let blinker = Loader::new().engine(&engine).named("blinker")?.pattern;
/// assert_eq!(blinker.advance(1_000_000)?, blinker);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    pub(crate) machine: Arc<Machine>,
}

impl Engine {
    /// An engine with the default limits.
    ///
    /// ```
    /// assert!(hashlife::Engine::new().threads() >= 1);
    /// ```
    pub fn new() -> Self {
        Self::builder().build()
    }

    /// Starts to make an engine with limits of your choice.
    ///
    /// ```
    /// let engine = hashlife::Engine::builder().memory_limit(1 << 30).build();
    /// assert_eq!(engine.memory_limit(), 1 << 30);
    /// ```
    pub fn builder() -> EngineBuilder {
        EngineBuilder::default()
    }

    /// A Life pattern at generation 0 with these live cells.
    pub(crate) fn pattern<C: Integer>(
        &self,
        cells: impl IntoIterator<Item = (C, C)>,
    ) -> Result<Pattern> {
        self.pattern_in(Layout::Bits, cells.into_iter().map(|(x, y)| (x, y, 1)))
    }

    pub(crate) fn pattern_in<C: Integer>(
        &self,
        layout: Layout,
        cells: impl IntoIterator<Item = (C, C, u8)>,
    ) -> Result<Pattern> {
        // The iterator may use this engine, so it runs with the lock released.
        let mut builder = self
            .machine
            .write(|store| store.leave_room().map(|()| Builder::new(store, layout)))?;
        for (x, y, state) in cells {
            match (x.small(), y.small()) {
                (Some(x), Some(y)) => builder.add_run(x, y, 1, state)?,
                _ => builder.add_cell(&x.into_big(), &y.into_big(), state)?,
            }
        }
        Ok(Pattern::new(
            self.clone(),
            self.machine.make(|store| builder.finish(store))?,
        ))
    }

    /// The most bytes that the engine takes.
    ///
    /// ```
    /// assert_eq!(hashlife::Engine::builder().memory_limit(1 << 30).build().memory_limit(), 1 << 30);
    /// ```
    pub fn memory_limit(&self) -> usize {
        self.machine.peek().memory_limit()
    }

    /// The bytes that the engine's store has now.
    ///
    /// ```
    /// let engine = hashlife::Engine::new();
    /// assert!(engine.memory_used() < 1 << 20);
    /// ```
    pub fn memory_used(&self) -> usize {
        self.machine.peek().memory_used()
    }

    /// The most threads that one step uses.
    ///
    /// ```
    /// assert_eq!(hashlife::Engine::builder().threads(3).build().threads(), 3);
    /// ```
    pub fn threads(&self) -> usize {
        self.machine.threads()
    }

    /// When steps keep opposing streams of spaceships apart.
    ///
    /// ```
    /// assert_eq!(hashlife::Engine::new().layers(), hashlife::Layers::Auto);
    /// ```
    pub fn layers(&self) -> Layers {
        self.machine.settings.layers
    }

    /// When cells are stepped in place, without the memo.
    ///
    /// ```
    /// assert_eq!(hashlife::Engine::new().direct(), hashlife::Direct::Auto);
    /// ```
    pub fn direct(&self) -> Direct {
        self.machine.settings.direct
    }

    /// The lattice that its steps take.
    ///
    /// ```
    /// assert_eq!(hashlife::Engine::new().lattice(), hashlife::Lattice::AUTO);
    /// ```
    pub fn lattice(&self) -> Lattice {
        self.machine.settings.lattice
    }

    /// Forgets all that no pattern needs, and gives the memory back. No result changes.
    ///
    /// The engine collects by itself when it has to, so this is only for freeing memory early.
    ///
    /// ```
    /// let acorn = hashlife::Pattern::named("acorn")?;
    /// acorn.advance(5206)?;
    /// let engine = acorn.engine();
    /// let before = engine.memory_used();
    /// engine.collect_garbage()?;
    /// assert!(engine.memory_used() < before);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the system refuses the little memory that collecting takes.
    pub fn collect_garbage(&self) -> Result<()> {
        self.machine.write(Store::shrink)
    }

    /// Makes a Life pattern at generation 0 from the tree that `work` builds. `work` runs again,
    /// after a collection, if it runs out of memory.
    pub(crate) fn build<T>(
        &self,
        mut work: impl FnMut(&mut Store) -> Result<(Tree, T)>,
    ) -> Result<(Pattern, T)> {
        self.machine.write(|store| {
            let (tree, extra) = work(store)?;
            Ok((Pattern::new(self.clone(), tree.hold(store)), extra))
        })
    }

    /// Runs `work`, and once more after a collection if remembered results had left it no memory.
    ///
    /// This is [`Store::attempt`] for work that only reads the store. No lock may be held.
    pub(crate) fn with_room<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        match work() {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                self.collect_garbage().map_or(Err(error), |()| work())
            }
            outcome => outcome,
        }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.machine, &other.machine)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("memory_used", &self.memory_used())
            .finish_non_exhaustive()
    }
}

/// The limits of an [`Engine`] that is yet to be made.
///
/// ```
/// let engine = hashlife::Engine::builder().memory_limit(1 << 30).threads(4).build();
/// assert_eq!((engine.memory_limit(), engine.threads()), (1 << 30, 4));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct EngineBuilder {
    memory_limit: Option<usize>,
    threads: Option<NonZeroUsize>,
    settings: Settings,
}

impl EngineBuilder {
    /// The most bytes to take. The default is half of the machine's memory, or of the process's
    /// control group's if that is less.
    ///
    /// Memory is taken as it is needed. At the limit the engine forgets results to make room, and
    /// work that still does not fit fails with [`OutOfMemory`](crate::ErrorKind::OutOfMemory).
    ///
    /// ```
    /// let engine = hashlife::Engine::builder().memory_limit(64 << 20).build();
    /// assert_eq!(engine.memory_limit(), 64 << 20);
    /// ```
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self {
            memory_limit: Some(bytes),
            ..self
        }
    }

    /// The most threads for one step, up to 1024. The default, also given by 0, is one for each core.
    ///
    /// Short steps start none, and no step starts more than the cores and the memory limit can
    /// serve. Results do not depend on the number.
    ///
    /// ```
    /// assert_eq!(hashlife::Engine::builder().threads(5000).build().threads(), 1024);
    /// ```
    pub fn threads(self, count: usize) -> Self {
        Self {
            threads: NonZeroUsize::new(count.min(MAX_THREADS)),
            ..self
        }
    }

    /// When steps keep opposing streams of spaceships apart. By default the engine finds out as it
    /// runs. Results do not depend on it.
    ///
    /// ```
    /// use hashlife::{Engine, Layers};
    ///
    /// assert_eq!(Engine::builder().layers(Layers::Off).build().layers(), Layers::Off);
    /// ```
    pub fn layers(mut self, layers: Layers) -> Self {
        self.settings.layers = layers;
        self
    }

    /// When cells are stepped in place, without the memo. By default the engine finds out as it runs.
    /// Results do not depend on it.
    ///
    /// ```
    /// use hashlife::{Direct, Engine};
    ///
    /// assert_eq!(Engine::builder().direct(Direct::Off).build().direct(), Direct::Off);
    /// ```
    pub fn direct(mut self, direct: Direct) -> Self {
        self.settings.direct = direct;
        self
    }

    /// The lattice that steps take. The default is [`Lattice::AUTO`], and the others are for tests
    /// and benchmarks.
    ///
    /// ```
    /// use hashlife::{Engine, Lattice};
    ///
    /// assert_eq!(Engine::builder().lattice(Lattice::PLAIN).build().lattice(), Lattice::PLAIN);
    /// ```
    pub fn lattice(mut self, lattice: Lattice) -> Self {
        self.settings.lattice = lattice;
        self
    }

    /// Makes the engine.
    ///
    /// ```
    /// let engine = hashlife::Engine::builder().build();
    /// assert_eq!(engine.threads(), hashlife::Engine::new().threads());
    /// ```
    pub fn build(self) -> Engine {
        Engine {
            machine: Arc::new(Machine::new(self.memory_limit, self.threads, self.settings)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_ids_is_an_error_that_loses_nothing() {
        let engine = Engine::new();
        engine
            .machine
            .write(|store| {
                store.restrict_ids(600);
                Ok(())
            })
            .unwrap();
        let acorn = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
        let (cramped, roomy) = (
            engine.pattern(acorn).unwrap(),
            Pattern::from_cells(acorn).unwrap(),
        );

        let explosion = cramped.with_rule("B2/S".parse().unwrap()).unwrap();
        let many_cells = (0..2000).map(|i| (i * 37, i * i));
        for error in
            [explosion.advance(1 << 20), engine.pattern(many_cells)].map(Result::unwrap_err)
        {
            assert_eq!(error.kind(), ErrorKind::OutOfMemory);
            assert!(error.to_string().contains("600 node ids"), "{error}");
        }
        assert_eq!(cramped.advance(1000).unwrap(), roomy.advance(1000).unwrap());
    }
}
