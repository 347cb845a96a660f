//! Whether some cells of a simulation are in their place.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use parking_lot::Mutex;

use super::Simulation;
use crate::error::{Error, Result};
use crate::leaf::Layout;
use crate::pattern::Pattern;
use crate::tree::{Leaves, SetOperation};

/// The most cells that are compared, the dead ones included.
const MAX_CELLS: usize = 1 << 20;

/// So many templates are kept, and the oldest gives way to the next.
const KEPT: usize = 64;

/// The cells to look at, each with the state that it must have.
struct Template {
    source: Pattern,
    margin: u32,
    cells: Vec<(BigInt, BigInt, u8)>,
}

/// Those that were last asked for, since a search asks for the same ones in every generation.
#[derive(Clone, Default)]
pub(super) struct Templates(Arc<Mutex<Vec<Arc<Template>>>>);

impl Simulation {
    /// Whether the live cells of `cells` are there, in the same place and the same states, and every
    /// other cell within `margin` columns and rows of one of them is dead.
    ///
    /// So a margin of 1 asks whether a catalyst has recovered, and nothing touches it. The margin
    /// reaches across the joined edges of a grid. Under History, Super and Investigator only the
    /// living cells count, and not their marks.
    ///
    /// ```
    /// use hashlife::Pattern;
    ///
    /// let eater: Pattern = "2o$obo$2bo$2b2o!".parse()?;
    /// let glider = Pattern::named("glider")?.translate(-9, -9)?;
    /// let mut run = (&eater | &glider)?.simulation();
    /// let mut busy = 0;
    /// for _ in 0..60 {
    ///     run.step(1)?;
    ///     busy += u32::from(!run.contains(&eater, 1)?);
    /// }
    /// assert!(busy > 0 && run.contains(&eater, 100)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the cells and their margin are more than 2<sup>20</sup>, or memory runs out.
    pub fn contains(&self, cells: &Pattern, margin: u32) -> Result<bool> {
        let has_marks = self.rule().marking().is_some();
        let template = self.template(cells, margin)?;
        Ok(template.cells.iter().all(|(x, y, wanted)| match has_marks {
            true => self.state_at(x, y) % 2 == wanted % 2,
            false => self.state_at(x, y) == *wanted,
        }))
    }

    fn template(&self, source: &Pattern, margin: u32) -> Result<Arc<Template>> {
        let is_known = |known: &&Arc<Template>| {
            known.source.held().root().is(source.held().root())
                && (known.margin, known.source.rule()) == (margin, source.rule())
        };
        if let Some(known) = self.templates.0.lock().iter().find(is_known) {
            return Ok(known.clone());
        }
        let template = Arc::new(Template {
            cells: self.list_cells(source, margin)?,
            source: source.unwatched(),
            margin,
        });
        let mut known = self.templates.0.lock();
        known.insert(0, template.clone());
        let mut cells = known.iter().scan(0, |sum, template| {
            *sum += template.cells.len();
            Some(*sum)
        });
        let kept = cells.position(|sum| sum > MAX_CELLS).unwrap_or(KEPT);
        known.truncate(kept.min(KEPT));
        Ok(template)
    }

    fn list_cells(&self, source: &Pattern, margin: u32) -> Result<Vec<(BigInt, BigInt, u8)>> {
        let too_many = || Error::limit("the cells and their margin are more than 2^20 to compare");
        let is_few =
            |count: num_bigint::BigUint| count.to_usize().is_some_and(|it| it <= MAX_CELLS);
        if !is_few(source.population()) || margin as usize > MAX_CELLS.isqrt() {
            return Err(too_many());
        }
        let (source, start) = (source.with_engine(self.start.engine())?, &self.start);
        let has_marks = source.rule().marking().is_some();
        start.engine().machine.write(|store| {
            let mut live = source.tree(store);
            if has_marks {
                live = live.recast(store, Layout::Bits, |state| state % 2)?;
            }
            let shape = live.recast(store, Layout::Bits, |state| state.min(1))?;
            let halo = shape.halo(store, margin)?;
            let [live, shape, halo] = [live, shape, halo].map(|tree| start.folded(store, tree));
            let (live, halo) = (
                live?,
                halo?.combine(store, shape?, SetOperation::Difference)?,
            );
            if !is_few(live.population(store) + halo.population(store)) {
                return Err(too_many());
            }
            let mut cells = Vec::new();
            for (tree, is_live) in [(live, 1), (halo, 0)] {
                Leaves::new(tree, None).visit(store, tree, usize::MAX, |left, top, leaf| {
                    let cell = |(x, y, state)| (left + x, top + y, state * is_live);
                    cells.extend(tree.layout.states(leaf).map(cell));
                });
            }
            Ok(cells)
        })
    }
}
