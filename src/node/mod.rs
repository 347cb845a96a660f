//! The tree in public: one square of cells, its quarters and its future.

mod fold;
mod result;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;

use crate::control::Control;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::leaf::{Layout, Leaf};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::step::Machine;
use crate::store::{Id, Root, Store};
use crate::tree::{Held, MAX_LEVEL, Tree, try_quad};

/// The lowest level whose squares have a result under a rule of the nearest neighbours.
const LEAST_ROOT_LEVEL: u32 = 2;

/// A square of cells in the engine's quadtree. [`Pattern::root`] gives the one that holds a pattern.
///
/// A node of *level* n has a side of 2<sup>n</sup> cells. One of level 0 is a cell, and any other
/// has four [`children`](Self::children) of the level below. A node has no position: the engine
/// stores each distinct square once, wherever and whenever it occurs, and remembers its
/// [`result`](Self::result). That is all of HashLife.
///
/// A node never changes. It keeps its square and its engine alive, and clones in constant time.
///
/// Two nodes are equal when they have the same level, cells and rule. Within one engine that is
/// found in constant time. The first hash of a square after a collection visits the squares within
/// it that have none yet, and any later one takes constant time. Between engines, equality takes a
/// walk over the distinct squares.
///
/// ```
/// use hashlife::{Node, Pattern};
///
/// let root = Pattern::named("gosper-gun")?.advance(1_000_000)?.root();
/// let quarters = root.children().unwrap();
/// assert_eq!(quarters[0].level(), root.level() - 1);
/// assert_eq!(Node::join(quarters)?, root);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone)]
pub struct Node {
    world: Arc<World>,
    level: u32,
    cells: Cells,
    control: Control,
}

/// What the nodes that come from one pattern share.
#[derive(Clone)]
struct World {
    engine: Engine,
    rule: Rule,
    /// Whether it is an odd generation of a rule whose background blinks.
    is_odd: bool,
}

#[derive(Clone)]
enum Cells {
    /// A square that is no larger than a leaf, in the north-west corner of an otherwise empty one.
    Small(Arc<Leaf>),
    Stored(Root),
}

impl Pattern {
    /// The smallest square around the origin that holds the pattern, and is at least 4×4.
    ///
    /// Its south-east quarter starts at (0, 1), as that of a macrocell file does. So a root of
    /// level n has its top-left cell at (−2<sup>n−1</sup>, 1 − 2<sup>n−1</sup>).
    ///
    /// ```
    /// let root = hashlife::Pattern::from_cells([(-2, -1), (1, 2)])?.root();
    /// assert_eq!((root.level(), root.population()), (2, 2_u32.into()));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn root(&self) -> Node {
        let world = World {
            engine: self.engine().clone(),
            rule: self.rule().clone(),
            is_odd: self.generation().bit(0) && self.rule().transition().alternates(),
        };
        let (held, layout) = (self.held(), self.held().layout());
        let mut root = Node {
            world: world.into(),
            level: held.level(),
            cells: Cells::Stored(held.root().clone()),
            control: Control::new(),
        };
        // The tree is trimmed already, as far as its leaves allow.
        while root.level > LEAST_ROOT_LEVEL && root.level <= layout.level() + 1 {
            match root.centre() {
                Ok(centre) if centre.population() == root.population() => root = centre,
                _ => break,
            }
        }
        root
    }
}

impl Node {
    /// The side of the square is 2 to this power.
    ///
    /// ```
    /// assert_eq!("o!".parse::<hashlife::Pattern>()?.translate(1000, 0)?.root().level(), 11);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The number of cells that are not in state 0. Under a B0 rule, as in a [`Pattern`], those are
    /// the cells that differ from the background.
    ///
    /// ```
    /// assert_eq!(hashlife::Pattern::named("glider")?.root().population(), 5_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn population(&self) -> BigUint {
        match &self.cells {
            Cells::Small(leaf) => self.layout().population(leaf).into(),
            Cells::Stored(root) => {
                let store = self.machine().read();
                self.tree(root, &store).population(&store)
            }
        }
    }

    /// Whether every cell is in state 0. This takes constant time.
    ///
    /// ```
    /// assert!("!".parse::<hashlife::Pattern>()?.root().is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        match &self.cells {
            Cells::Small(leaf) => **leaf == Leaf::EMPTY,
            Cells::Stored(root) => root.id(&self.machine().read()).is_empty(),
        }
    }

    /// The state of a node of level 0, which is a single cell. Any other has `None`.
    ///
    /// ```
    /// let root = hashlife::Pattern::named("glider")?.root();
    /// assert_eq!((root.state(), root.cell(1)?.state()), (None, Some(1)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn state(&self) -> Option<u8> {
        match &self.cells {
            Cells::Small(leaf) if self.level == 0 => Some(self.layout().state(leaf, 0, 0)),
            _ => None,
        }
    }

    /// The north-west, north-east, south-west and south-east quarters. A single cell has `None`.
    ///
    /// ```
    /// let root = hashlife::Pattern::from_cells([(100, 100)])?.root();
    /// let [nw, ne, sw, se] = root.children().unwrap();
    /// assert!(nw.is_empty() && nw == ne && nw == sw && !se.is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn children(&self) -> Option<[Self; 4]> {
        let (level, layout) = (self.level.checked_sub(1)?, self.layout());
        let quarters = match &self.cells {
            Cells::Small(leaf) => std::array::from_fn(|quarter| {
                let (side, none) = (1 << level, &Leaf::EMPTY);
                let (x, y) = (quarter % 2 * side, quarter / 2 * side);
                let moved = layout.window([leaf, none, none, none], x, y);
                let kept = |y| if y < side { layout.run(0..side) } else { 0 };
                Cells::Small(layout.masked(&moved, kept).into())
            }),
            Cells::Stored(root) => self.machine().holding(|store| {
                (store.children(root.id(store))).map(|id| match level > layout.level() {
                    true => Cells::Stored(store.root(&[id])),
                    false => Cells::Small(Arc::new(*store.leaf(id))),
                })
            }),
        };
        Some(quarters.map(|cells| self.relative(level, cells)))
    }

    /// The node with these north-west, north-east, south-west and south-east quarters, in the
    /// engine of the first.
    ///
    /// ```
    /// use hashlife::{Node, Pattern};
    ///
    /// let glider = Pattern::named("glider")?.root();
    /// let four = Node::join([&glider; 4].map(Node::clone))?;
    /// assert_eq!((four.level(), four.population()), (glider.level() + 1, 20_u32.into()));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the quarters differ in level or rule, if the side would pass 2<sup>16385</sup>, or
    /// if memory runs out. Where a B0 rule makes the background blink, the quarters must also all be
    /// of even generations or all of odd ones.
    pub fn join(quarters: [Self; 4]) -> Result<Self> {
        let first = &quarters[0];
        let (level, layout) = (first.level + 1, first.layout());
        quarters
            .iter()
            .try_for_each(|other| first.check_beside(other))?;
        if level > MAX_LEVEL {
            return Err(Error::limit(format!(
                "a node's level is at most {MAX_LEVEL}"
            )));
        }
        let mut parts = Vec::with_capacity(4);
        for quarter in &quarters {
            parts.push(quarter.cells_in(&first.world.engine)?);
        }
        let cells = if level <= layout.level() {
            let mut whole = Leaf::EMPTY;
            for (quarter, part) in parts.iter().enumerate() {
                let Cells::Small(leaf) = part else { continue };
                let [x, y] =
                    [quarter % 2, quarter / 2].map(|at| layout.side() - (at << first.level));
                let moved = layout.window([&Leaf::EMPTY, &Leaf::EMPTY, &Leaf::EMPTY, leaf], x, y);
                whole = layout.combine(&whole, &moved, |a, b| a | b);
            }
            Cells::Small(whole.into())
        } else {
            Cells::Stored(first.machine().write(|store| {
                let children = try_quad(|quarter| parts[quarter].id(store))?;
                let id = store.join(children)?;
                Ok(store.root(&[id]))
            })?)
        };
        Ok(first.relative(level, cells))
    }

    /// A single cell in this state, with this node's rule and engine, from which to build others.
    ///
    /// ```
    /// use hashlife::{Node, Pattern};
    ///
    /// let live = Pattern::named("glider")?.root().cell(1)?;
    /// let block = Node::join([&live; 4].map(Node::clone))?;
    /// assert_eq!(block.population(), 4_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the rule has no such state.
    pub fn cell(&self, state: u8) -> Result<Self> {
        let mut leaf = Leaf::EMPTY;
        if self.rule().check_state(state.into())? != 0 {
            self.layout().add_row(&mut leaf, 0, 1, state);
        }
        Ok(self.relative(0, Cells::Small(leaf.into())))
    }

    /// The middle half of the square, as it is now.
    ///
    /// ```
    /// let root = hashlife::Pattern::named("glider")?.root();
    /// assert_eq!(root.padded()?.centre()?, root);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the level is below 2, or memory runs out.
    pub fn centre(&self) -> Result<Self> {
        let inner = |quarters: [Self; 4]| {
            let [nw, ne, sw, se] = quarters.map(|quarter| quarter.children());
            let ([.., nw], [.., ne, _], [_, sw, ..], [se, ..]) = (nw?, ne?, sw?, se?);
            Some([nw, ne, sw, se])
        };
        let quarters = self.children().and_then(inner);
        Self::join(quarters.ok_or_else(|| Error::invalid("a node below level 2 has no centre"))?)
    }

    /// The square of twice the side that has this one as its [`centre`](Self::centre), and nothing
    /// else.
    ///
    /// ```
    /// let root = hashlife::Pattern::named("glider")?.root();
    /// assert_eq!(root.padded()?.level(), root.level() + 1);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails for a single cell, and as [`join`](Self::join) does.
    pub fn padded(&self) -> Result<Self> {
        let quarters = self.children();
        let quarters = quarters.ok_or_else(|| Error::invalid("a single cell cannot be centred"))?;
        let empty = match &quarters[0].cells {
            Cells::Small(_) => Cells::Small(Leaf::EMPTY.into()),
            Cells::Stored(_) => {
                Cells::Stored(self.machine().holding(|store| store.root(&[Id::EMPTY])))
            }
        };
        let empty = self.relative(self.level - 1, empty);
        let [nw, ne, sw, se] = std::array::from_fn(|quarter| {
            let part = |at| {
                if at == 3 - quarter {
                    &quarters[quarter]
                } else {
                    &empty
                }
            };
            Self::join(std::array::from_fn(|at| part(at).clone()))
        });
        Self::join([nw?, ne?, sw?, se?])
    }

    /// The cells as a pattern, placed as a [root](Pattern::root) of this level is. A single cell is
    /// at (0, 1).
    ///
    /// It is at generation 0, or 1 if the node is of an odd generation under a B0 rule that makes
    /// the background blink.
    ///
    /// ```
    /// let glider = hashlife::Pattern::named("glider")?;
    /// assert_eq!(glider.root().to_pattern()?, glider);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::with_rule`] does.
    pub fn to_pattern(&self) -> Result<Pattern> {
        if self.level == 0 {
            let dead = self.cell(0)?;
            return Self::join([dead.clone(), dead.clone(), dead, self.clone()])?.to_pattern();
        }
        let Cells::Stored(root) = &self.cells else {
            return self.padded()?.to_pattern();
        };
        let tree = |store: &mut Store| Tree::new(store, self.layout(), root.id(store), self.level);
        Pattern::new(self.engine().clone(), self.machine().make(tree)?)
            .with_rule(self.rule().clone())?
            .with_generation(u8::from(self.world.is_odd))
    }

    /// The rule of the pattern that the node comes from.
    ///
    /// ```
    /// assert_eq!(*hashlife::Pattern::named("glider")?.root().rule(), hashlife::Rule::LIFE);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(&self) -> &Rule {
        &self.world.rule
    }

    /// The engine that holds the square.
    ///
    /// ```
    /// assert_eq!(hashlife::Pattern::named("glider")?.root().engine().counters().results, 0);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn engine(&self) -> &Engine {
        &self.world.engine
    }

    fn machine(&self) -> &Arc<Machine> {
        &self.world.engine.machine
    }

    fn layout(&self) -> Layout {
        Layout::for_states(self.world.rule.states())
    }

    /// The square as the tree's operations take it. They do not mind that it is not trimmed.
    fn tree(&self, root: &Root, store: &Store) -> Tree {
        Tree {
            id: root.id(store),
            level: self.level,
            layout: self.layout(),
        }
    }

    /// Another square of the same world.
    fn relative(&self, level: u32, cells: Cells) -> Self {
        Self {
            world: self.world.clone(),
            level,
            cells,
            control: Control::new(),
        }
    }

    fn cells_in(&self, engine: &Engine) -> Result<Cells> {
        match &self.cells {
            Cells::Stored(root) if !engine.is(self.engine()) => {
                let held = Held::new(root.clone(), self.level, self.layout());
                let copy = engine.machine.import(self.machine(), &held)?;
                Ok(Cells::Stored(copy.root().clone()))
            }
            cells => Ok(cells.clone()),
        }
    }

    fn is_of_one_kind_with(&self, other: &Self) -> bool {
        let (own, others) = (&self.world, &other.world);
        self.level == other.level
            && (Arc::ptr_eq(own, others)
                || (own.is_odd, &own.rule) == (others.is_odd, &others.rule))
    }

    fn check_beside(&self, other: &Self) -> Result<()> {
        let difference = if self.is_of_one_kind_with(other) {
            return Ok(());
        } else if self.level != other.level {
            format!("levels: {} and {}", self.level, other.level)
        } else if self.rule() != other.rule() {
            format!("rules: {:.120} and {:.120}", self.rule(), other.rule())
        } else {
            "backgrounds: one is of an even generation, and one of an odd one".into()
        };
        Err(Error::invalid(format!(
            "the quarters have different {difference}"
        )))
    }
}

impl Cells {
    /// The id of a square that is at least as large as a leaf.
    fn id(&self, store: &mut Store) -> Result<Id> {
        match self {
            Self::Small(leaf) => store.make_leaf(leaf),
            Self::Stored(root) => Ok(root.id(store)),
        }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.cells, &other.cells) {
            _ if !self.is_of_one_kind_with(other) => false,
            (Cells::Small(own), Cells::Small(others)) => own == others,
            (Cells::Stored(own), Cells::Stored(others)) if self.engine().is(other.engine()) => {
                let store = self.machine().read();
                own.id(&store) == others.id(&store)
            }
            (Cells::Stored(own), Cells::Stored(others)) => {
                let (ours, theirs) =
                    (self.machine()).lock_both(other.machine(), Machine::read, Machine::read);
                (self.tree(own, &ours)).equals(&ours, other.tree(others, &theirs), &theirs)
            }
            _ => false,
        }
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.level.hash(state);
        match &self.cells {
            Cells::Small(leaf) => leaf.hash(state),
            Cells::Stored(root) => {
                let store = self.machine().read();
                let hash = store.content_hash(root.id(&store));
                drop(store);
                hash.hash(state);
            }
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("level", &self.level)
            .field("population", &self.population())
            .finish()
    }
}
