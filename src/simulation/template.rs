//! Whether some cells of a simulation are in their place.

use std::sync::Arc;

use num_traits::ToPrimitive;
use parking_lot::Mutex;

use super::Simulation;
use crate::error::{Error, Result};
use crate::integer::ones;
use crate::leaf::Layout;
use crate::pattern::Pattern;
use crate::step::Cells;
use crate::tree::{Int, Leaves, SetOperation};

/// The most cells that are compared, the dead ones included.
const MAX_CELLS: usize = 1 << 20;

/// A template is small if it is no wider or higher than this with its margin.
const FEW_SIDE: usize = 64;

/// So many templates are kept, and the oldest gives way to the next.
const KEPT: usize = 64;

/// The cells to look at, each with the state that it must have.
struct Template {
    source: Pattern,
    margin: u32,
    cells: Vec<(Int, Int, u8)>,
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
        let compared = if self.rule().marking().is_some() {
            1
        } else {
            u8::MAX
        };
        let is_like = |state: u8, wanted: &u8| (state ^ wanted) & compared == 0;
        let template = self.template(cells, margin)?;
        let mut cells = template.cells.iter();
        Ok(match self.course.cells() {
            Cells::Tree(held) => self.read(held, |store, tree| {
                cells.all(|(x, y, wanted)| {
                    is_like(tree.state(store, &x.to_big(), &y.to_big()), wanted)
                })
            }),
            Cells::Tiles(tiled) => {
                let mut state = tiled.reader();
                cells.all(|(x, y, wanted)| is_like(state(x, y), wanted))
            }
        })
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
            cells: match self.list_few_cells(source, margin) {
                Some(cells) => cells,
                None => self.list_cells(source, margin)?,
            },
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

    /// Those of a small template on the plane, for which operations on trees would take far longer
    /// than a short run does.
    fn list_few_cells(&self, source: &Pattern, margin: u32) -> Option<Vec<(Int, Int, u8)>> {
        let is_plain = self.rule().grid().is_none() && source.rule().marking().is_none();
        let window = source.bounding_box().filter(|_| is_plain)?.widened(margin);
        let side = |cells: &num_bigint::BigInt| cells.to_usize().filter(|&cells| cells <= FEW_SIDE);
        let (width, height, margin) = (
            side(window.width())?,
            side(window.height())?,
            margin as usize,
        );
        let (mut states, mut near) = (vec![0; width * height], [0_u64; FEW_SIDE]);
        source.read(|store, tree| tree.draw(store, &window, &mut states));
        for at in (0..states.len()).filter(|&at| states[at] != 0) {
            let (x, y) = (at % width, at / width);
            for row in &mut near[y - margin..=y + margin] {
                *row |= !0 >> (63 - 2 * margin) << (x - margin);
            }
        }
        let [left, top] = [window.x(), window.y()].map(|start| Int::from(start.clone()));
        let cells = (0..height).flat_map(|y| ones(near[y]).map(move |x| (x, y)));
        let mut list = Vec::with_capacity(near.iter().map(|row| row.count_ones() as usize).sum());
        cells.for_each(|(x, y)| {
            list.push((&left + x as i64, &top + y as i64, states[y * width + x]))
        });
        Some(list)
    }

    fn list_cells(&self, source: &Pattern, margin: u32) -> Result<Vec<(Int, Int, u8)>> {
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
                    let cell =
                        |(x, y, state)| (Int::from(left + x), Int::from(top + y), state * is_live);
                    cells.extend(tree.layout.states(leaf).map(cell));
                });
            }
            Ok(cells)
        })
    }
}
