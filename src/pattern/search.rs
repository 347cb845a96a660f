//! Finding and replacing templates.

use num_bigint::BigInt;

use super::Pattern;
use crate::error::{Error, Result};
use crate::rule::Topology;
use crate::step::Reporter;
use crate::step::Tiling;
use crate::tree::{Held, Rect, SetOperation};

impl Pattern {
    /// Every (dx, dy) at which `template.translate(dx, dy)` occurs, as the cells of a pattern.
    ///
    /// All the template's live cells must be alive there, and every other cell within `margin`
    /// columns and rows of one of them must be dead. So a margin of 0 finds the template inside
    /// anything, and 1 finds it where nothing touches it. The template is not turned or advanced.
    /// The result is a Life pattern at generation 0.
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
    /// Fails if the template is empty, a rule has more than two states, an offset is beyond
    /// 2<sup>16384</sup>, or memory runs out.
    pub fn find(&self, template: &Self, margin: u32) -> Result<Self> {
        self.find_reporting(template, margin, &mut self.control().reporter())
    }

    fn find_reporting(
        &self,
        template: &Self,
        margin: u32,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self> {
        let living = self.with_two_states("`find`")?;
        let template = (template.with_two_states("`find`")?).with_engine(&self.engine)?;
        let Some(bounds) = template.bounding_box() else {
            return Err(Error::invalid("the template has no live cells"));
        };
        let [cells, template] = [living, template].map(|pattern| self.on_the_plane(pattern.cells));
        if let Some(tiling) = Tiling::of(&self.rule) {
            return cells.find_across(&tiling, (&template, &bounds), margin, reporter);
        }
        cells.derive_reporting(reporter, |store, tree| {
            let template = template.tree(store);
            let halo = template.halo(store, margin)?;
            tree.find(store, template, halo)
        })
    }

    /// A Life pattern of two-state cells that this pattern's engine holds.
    fn on_the_plane(&self, cells: Held) -> Self {
        Self::new(self.engine.clone(), cells)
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
        let reporter = &mut self.control().reporter();
        let [living, template, replacement] = [self, template, replacement]
            .map(|pattern| (pattern.with_two_states("`replace`")?).with_engine(&self.engine));
        let (living, template, replacement) = (living?, template?, replacement?);
        reporter.part(0.0..1.0, |reporter| {
            let places = reporter.part(0.0..0.5, |reporter| {
                living.find_reporting(&template, margin, reporter)
            })?;
            self.derive_reporting(reporter, |store, tree| {
                let [before, places, old, new] =
                    [&living, &places, &template, &replacement].map(|p| p.tree(store));
                let (old, new) = (places.stamp(store, old)?, places.stamp(store, new)?);
                let (old, new) = (self.wrapped(store, old)?, self.wrapped(store, new)?);
                let after =
                    (before.combine(store, old, SetOperation::Difference)?).union(store, new)?;
                tree.with_living(store, before, after)
            })
        })
    }
}
