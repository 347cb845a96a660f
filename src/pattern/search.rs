//! Finding and replacing templates.

use super::Pattern;
use crate::error::{Error, Result};
use crate::step::Control;
use crate::tree::SetOperation;

impl Pattern {
    /// Every (dx, dy) at which `template.translate(dx, dy)` occurs, as the cells of a pattern.
    ///
    /// All the template's live cells must be alive there, and every other cell within `margin`
    /// columns and rows of one of them must be dead. So a margin of 0 finds the template inside
    /// anything, and 1 finds it where nothing touches it. The template is not turned, advanced or
    /// wrapped round a grid's edges. The result is a Life pattern at generation 0.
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
        self.find_with(template, margin, &mut Control::new())
    }

    /// Like [`find`](Self::find), with a way to cancel.
    ///
    /// ```
    /// let row: hashlife::Pattern = "3o!".parse()?;
    /// assert!(row.find_with(&row, 0, &mut hashlife::Control::new())?.contains(0, 0));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`find`](Self::find) does, and when it is cancelled.
    pub fn find_with(
        &self,
        template: &Self,
        margin: u32,
        control: &mut Control<'_>,
    ) -> Result<Self> {
        self.rule.expect_two_states("`find`")?;
        template.rule.expect_two_states("`find`")?;
        if template.is_empty() {
            return Err(Error::invalid("the template has no live cells"));
        }
        let template = template.with_engine(&self.engine)?;
        let cells = Self::new(self.engine.clone(), self.cells.clone());
        cells.derive_with(control, |store, tree| {
            tree.find(store, template.tree(store), margin)
        })
    }

    /// The pattern with `replacement` in each place where [`find`](Self::find) finds `template`.
    ///
    /// The replacement is moved as the template was. All occurrences, overlapping ones too, are
    /// removed before any replacement is added.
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
    /// Fails as [`find`](Self::find) does.
    pub fn replace(&self, template: &Self, replacement: &Self, margin: u32) -> Result<Self> {
        self.replace_with(template, replacement, margin, &mut Control::new())
    }

    /// Like [`replace`](Self::replace), with a way to cancel.
    ///
    /// ```
    /// let [row, dot]: [hashlife::Pattern; 2] = ["3o!".parse()?, "o!".parse()?];
    /// assert_eq!(row.replace_with(&row, &dot, 0, &mut hashlife::Control::new())?, dot);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`replace`](Self::replace) does, and when it is cancelled.
    pub fn replace_with(
        &self,
        template: &Self,
        replacement: &Self,
        margin: u32,
        control: &mut Control<'_>,
    ) -> Result<Self> {
        for pattern in [self, template, replacement] {
            pattern.rule.expect_two_states("`replace`")?;
        }
        let template = template.with_engine(&self.engine)?;
        let replacement = replacement.with_engine(&self.engine)?;
        control.part(0.0..1.0, |control| {
            let places = control.part(0.0..0.5, |control| {
                self.find_with(&template, margin, control)
            })?;
            self.derive_with(control, |store, tree| {
                let [places, old, new] = [&places, &template, &replacement].map(|p| p.tree(store));
                let (old, new) = (places.stamp(store, old)?, places.stamp(store, new)?);
                tree.combine(store, old, SetOperation::Difference)?
                    .union(store, new)
            })
        })
    }
}
