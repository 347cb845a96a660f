//! Finding and replacing templates.

use num_bigint::BigInt;

use super::Pattern;
use crate::error::{Error, Result};
use crate::leaf::Layout;
use crate::rule::Topology;
use crate::step::Reporter;
use crate::step::Tiling;
use crate::store::Store;
use crate::tree::{Rect, SetOperation, Tree};

impl Pattern {
    /// Every (dx, dy) at which `template.translate(dx, dy)` occurs, as the cells of a pattern.
    ///
    /// All the template's live cells must be there in the same states, and every other cell within
    /// `margin` columns and rows of one of them must be dead. So a margin of 0 finds the template
    /// inside anything, and 1 finds it where nothing touches it. The template is not turned or
    /// advanced: a [`Finder`](crate::Finder) can do that. The result is a Life pattern at generation 0.
    ///
    /// An occurrence may cross the joined edges of a grid. Its offset is then the one that puts the
    /// top-left corner of the template's bounding box on the grid; on a sphere, the bottom-left.
    /// Only the living cells of a History, Super or Investigator pattern count.
    ///
    /// ```
    /// use hashlife::Pattern;
    ///
    /// let [row, domino]: [Pattern; 2] = ["3o2b2o!".parse()?, "2o!".parse()?];
    /// assert_eq!(row.find(&domino, 0)?, Pattern::from_cells([(0, 0), (1, 0), (5, 0)])?);
    /// assert_eq!(row.find(&domino, 1)?, Pattern::from_cells([(5, 0)])?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the template is empty or has a state that the rule lacks, an offset is beyond
    /// 2<sup>16384</sup>, or memory runs out.
    pub fn find(&self, template: &Self, margin: u32) -> Result<Self> {
        self.find_reporting(template, margin, &mut self.control().reporter())
    }

    /// The living cells, under the rule beneath any marks.
    fn searched(&self) -> Result<Self> {
        match self.rule.marking() {
            Some(_) => self.with_two_states("finding a template among marks that act on cells"),
            None => Ok(self.unwatched()),
        }
    }

    /// The cells of `other` in this pattern's engine, and under its rule on the unbounded plane.
    pub(crate) fn as_template(&self, other: &Self) -> Result<Self> {
        let rule = match self.rule.marking() {
            Some(_) => self.rule.for_mask(),
            None => self.rule.clone(),
        };
        (other.searched()?.with_engine(&self.engine)?).with_rule(rule.unbounded())
    }

    pub(crate) fn find_reporting(
        &self,
        template: &Self,
        margin: u32,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self> {
        let (cells, template) = (self.searched()?, self.as_template(template)?);
        let Some(bounds) = template.bounding_box() else {
            return Err(Error::invalid("the template has no live cells"));
        };
        let find = |is_chosen: &dyn Fn(u8) -> bool, margin, reporter: &mut Reporter<'_>| {
            let [cells, template] = [&cells, &template].map(|pattern| pattern.mask(is_chosen));
            let (cells, template) = (cells?, template?);
            if let Some(tiling) = Tiling::of(&self.rule) {
                return cells.find_across(&tiling, (&template, &bounds), margin, reporter);
            }
            cells.derive_reporting(reporter, |store, tree| {
                let template = template.tree(store);
                let halo = template.halo(store, margin)?;
                tree.find(store, template, halo)
            })
        };
        reporter.part(0.0..1.0, |reporter| {
            let mut places = find(&|state| state != 0, margin, reporter)?;
            if cells.rule.states() > 2 {
                for wanted in template.population_by_state().into_keys() {
                    places = (places & find(&|state| state == wanted, 0, reporter)?)?;
                }
            }
            Ok(places)
        })
    }

    /// The cells in some states, as a Life pattern at generation 0.
    fn mask(&self, is_chosen: &dyn Fn(u8) -> bool) -> Result<Self> {
        let cells = self.engine.machine.make(|store| match self.tree(store) {
            tree if tree.layout == Layout::Bits => Ok(tree),
            tree => tree.recast(store, Layout::Bits, |state| is_chosen(state).into()),
        })?;
        Ok(Self::new(self.engine.clone(), cells))
    }

    /// Finds a template with these `bounds` among the cells and all that is seen beyond the edges.
    fn find_across(
        &self,
        tiling: &Tiling,
        (template, bounds): (&Self, &Rect),
        margin: u32,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self> {
        let margins = [bounds.width(), bounds.height()].map(|size| size + margin);
        let surround = |pattern: &Self| pattern.surrounded(tiling, margins.clone());
        // An occurrence on a seam shows at two edges. It counts where this corner is on the grid.
        let below_top = match tiling.grid.topology() {
            Topology::Sphere => bounds.height() - 1,
            _ => BigInt::ZERO,
        };
        let [left, top] = tiling.grid.start();
        let template = template.translate(left - bounds.x(), top - bounds.y())?;
        let mut halo = template.derive(|store, tree| tree.halo(store, margin))?;
        if tiling.is_torus() {
            // The margin may reach round to the template's own cells.
            halo = (halo - surround(&template.derive(|store, tree| tiling.fold(store, tree))?)?)?;
        }
        surround(self)?.derive_reporting(reporter, |store, tree| {
            tree.find(store, template.tree(store), halo.tree(store))?
                .translate(store, &left.into(), &(top + &below_top))?
                .crop_to_grid(store, &tiling.grid)?
                .translate(store, &-bounds.x(), &-(bounds.y() + &below_top))
        })
    }

    /// The pattern with `replacement` in each place where [`find`](Self::find) finds `template`.
    ///
    /// The replacement is moved as the template was. All occurrences, overlapping ones too, are
    /// removed before any replacement is added. Marks stay on the cells that do not change.
    ///
    /// ```
    /// use hashlife::Pattern;
    ///
    /// let [row, domino]: [Pattern; 2] = ["3o2b2o!".parse()?, "2o!".parse()?];
    /// assert_eq!(row.replace(&domino, &"2o$2o!".parse()?, 1)?, "3o2b2o$5b2o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`find`](Self::find) does, and if a cell would be outside the grid.
    pub fn replace(&self, template: &Self, replacement: &Self, margin: u32) -> Result<Self> {
        let (old, new) = (self.as_template(template)?, self.as_template(replacement)?);
        self.control().reporter().part(0.0..1.0, |reporter| {
            let places = reporter.part(0.0..0.5, |it| self.find_reporting(&old, margin, it))?;
            reporter.part(0.5..1.0, |it| self.swap(&[[places, old, new]], it))
        })
    }

    /// Takes away the first of two [templates](Self::as_template) at some offsets, and after all of
    /// those adds the second there.
    pub(crate) fn swap(&self, swaps: &[[Self; 3]], reporter: &mut Reporter<'_>) -> Result<Self> {
        let living = self.searched()?;
        let states = Vec::from_iter(swaps.iter().map(|[.., new]| new.population_by_state()));
        self.derive_reporting(reporter, |store, tree| {
            let before = living.tree(store);
            let copies = |store: &mut Store, places: &Self, cells: Tree, state: u8| {
                let copies = places.tree(store).stamp(store, cells)?;
                match self.wrapped(store, copies)? {
                    copies if before.layout == Layout::Bits => Ok(copies),
                    copies => copies.recast(store, before.layout, |_| state),
                }
            };
            let (mut kept, mut added) = (before, Tree::empty(before.layout));
            for ([places, old, new], states) in swaps.iter().zip(&states) {
                let old = old.tree(store).in_layout(store, Layout::Bits)?;
                let old = copies(store, places, old, 1)?;
                kept = kept.combine(store, old, SetOperation::Difference)?;
                for &state in states.keys() {
                    let new = (new.tree(store))
                        .recast(store, Layout::Bits, |own| (own == state).into())?;
                    let new = copies(store, places, new, state)?;
                    added = added.union(store, new)?;
                }
            }
            let after = added.union(store, kept)?;
            tree.with_living(store, before, after)
        })
    }
}
