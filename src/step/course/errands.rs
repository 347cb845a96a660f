//! Work beside the run, from which the strategy learns. None of it can make the run fail for lack
//! of memory.

use num_traits::Zero;

use super::{Cells, Course};
use crate::error::{ErrorKind, Result};
use crate::step::period::{Finding, Inquiry, Query};
use crate::step::stepper::Stepper;
use crate::step::strategy::{Errand, Standing, Strategy, catch_up};

impl Course {
    /// Does or begins what the strategy wants after a slice by the memo.
    pub(super) fn run_errand(&mut self) -> Result<()> {
        if !self.stepper.strategy.may_have_errands()
            || self.rule.grid().is_some()
            || self.left.is_zero()
        {
            return Ok(());
        }
        let Some((held, left)) = self.reached() else {
            return Ok(());
        };
        let transition = self.transition.after(self.phase_at(&left) % 2 == 1);
        let run = Standing {
            call: self.call(),
            left: self.still_to_go(),
            is_recent: self
                .leg
                .as_ref()
                .is_none_or(|leg| leg.route.latest().1 == leg.route.reached().1),
            misses: self.leg.as_ref().map_or(0, |leg| leg.misses.all),
        };
        let Stepper {
            machine, strategy, ..
        } = &mut self.stepper;
        let squares = || {
            let store = machine.read();
            2 * held.tree(&store).sample(&store).seen
        };
        match strategy.errand(&run, squares) {
            None => {}
            Some(Errand::Ask(query)) => {
                // A pattern may not repeat from its very start.
                let most = if matches!(query, Query::Motion(_)) {
                    0.0
                } else {
                    run.left
                };
                let latest = catch_up(&mut self.stepper, (&held, &transition), most);
                let (cells, ahead) = unless_short_of_memory(latest, (held, 0))?;
                self.inquiry = Some(Inquiry::new(query, (cells, ahead), transition, &left).into());
            }
            Some(errand) => {
                let outcome =
                    Strategy::refit(&mut self.stepper, &errand, (&held, &transition), &run);
                if unless_short_of_memory(outcome, false)? {
                    self.drop_leg();
                }
            }
        }
        Ok(())
    }

    pub(super) fn slice_of_inquiry(&mut self) -> Result<()> {
        let (Some(mut inquiry), stepper) = (self.inquiry.take(), &mut self.stepper) else {
            return Ok(());
        };
        let limit = stepper.strategy.limit(inquiry.query);
        (stepper.review_after, stepper.pause_after) =
            (usize::MAX, (limit - inquiry.spent) as usize);
        let outcome = inquiry.slice(stepper);
        inquiry.spent += std::mem::take(&mut stepper.work).misses.all as f64;
        let finding = unless_short_of_memory(outcome, Some(Finding::Nothing))?;
        if finding.is_none() && inquiry.spent < limit {
            self.inquiry = Some(inquiry);
        } else if stepper
            .strategy
            .learn(inquiry.query, inquiry.spent, finding)
        {
            // The leg has stood still since the inquiry began.
            self.drop_leg();
            let (cells, later) = inquiry.into_stopover();
            (self.cells, self.left) = (Cells::Tree(cells), &self.left - later);
        } else {
            self.run_errand()?;
        }
        Ok(())
    }
}

/// An errand may also look further than the limit on coordinates, which the run will not reach.
fn unless_short_of_memory<T>(outcome: Result<T>, instead: T) -> Result<T> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::Limit) => {
            Ok(instead)
        }
        outcome => outcome,
    }
}
