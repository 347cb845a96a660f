//! What one question about a small pattern leaves for the next: a field, and the objects met so far.

use std::sync::Arc;
use std::{array, fmt};

use num_traits::ToPrimitive;
use parking_lot::Mutex;

use super::{FieldRun, Limits, Proof, Verdict};
use crate::analysis::budget::WorkAccount;
use crate::analysis::census::settle::check_rule;
use crate::analysis::objects::ash::Ash;
use crate::analysis::objects::species::Catalogue;
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::store::Allowance;
use crate::tree::{Int, Leaves};

/// A small pattern never has more cells than this, or more lifted ships.
const MAX_POPULATION: u64 = 1 << 14;
const MAX_SHIPS: usize = 256;

/// The workshops that are not in use. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Workshops(Arc<Mutex<Vec<Workshop>>>);

pub(crate) struct Workshop {
    rule: Rule,
    pub catalogue: Catalogue,
    run: Option<FieldRun>,
}

/// A small pattern that has settled in a field.
pub(crate) struct Proved<'a> {
    pub run: &'a mut FieldRun,
    pub proof: Proof,
    /// As it lies in the field, with the proof's time as its time 0.
    pub ash: Ash,
    /// From a place in the field to the pattern's.
    pub offset: [Int; 2],
    _memory: Allowance,
}

impl Workshops {
    /// Lends one for the rule of `pattern`. Fails if that allows no census.
    pub fn with<T>(
        &self,
        pattern: &Pattern,
        work: impl FnOnce(&mut Workshop) -> Result<T>,
    ) -> Result<T> {
        self.lend(self.take(pattern)?, work)
    }

    /// Whether the pattern is proved to settle into objects that drift apart.
    pub fn scatters(&self, pattern: &Pattern, account: &mut WorkAccount) -> Result<bool> {
        let Ok(workshop) = self.take(pattern) else {
            return Ok(false);
        };
        self.lend(workshop, |workshop| {
            let (proved, _) = workshop.prove(pattern, false, account)?;
            Ok(proved.is_some_and(|proved| proved.ash.scatters()))
        })
    }

    fn take(&self, pattern: &Pattern) -> Result<Workshop> {
        let (rule, idle) = (pattern.rule(), self.0.lock().pop());
        let mut workshop = match idle.filter(|idle| idle.rule == *rule) {
            Some(idle) => idle,
            None => Workshop {
                rule: rule.clone(),
                catalogue: Catalogue::new(pattern.engine(), check_rule(rule)?),
                run: None,
            },
        };
        workshop.catalogue.move_to(pattern.engine());
        Ok(workshop)
    }

    fn lend<T>(
        &self,
        mut workshop: Workshop,
        work: impl FnOnce(&mut Workshop) -> Result<T>,
    ) -> Result<T> {
        // After a failure, what it holds may be what the next attempt lacks.
        let outcome = work(&mut workshop)?;
        self.0.lock().push(workshop);
        Ok(outcome)
    }
}

impl fmt::Debug for Workshops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workshops").finish_non_exhaustive()
    }
}

impl Workshop {
    /// Tries the quick proof, within the account's horizon, and gives the catalogue back with it.
    pub fn prove(
        &mut self,
        pattern: &Pattern,
        keeps_history: bool,
        account: &mut WorkAccount,
    ) -> Result<(Option<Proved<'_>>, &mut Catalogue)> {
        let (run, catalogue) = (&mut self.run, &mut self.catalogue);
        match prove(pattern, run, keeps_history, catalogue, account) {
            // A tree may well get by with less.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok((None, catalogue)),
            outcome => Ok((outcome?, catalogue)),
        }
    }
}

fn prove<'a>(
    pattern: &Pattern,
    run: &'a mut Option<FieldRun>,
    keeps_history: bool,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<Option<Proved<'a>>> {
    let (stepper, mut memory) = (&catalogue.stepper, catalogue.allowance());
    let (Some(tables), Some(bounds)) = (stepper.tables(), pattern.bounding_box()) else {
        return Ok(None);
    };
    let size = bounds.width().to_i64().zip(bounds.height().to_i64());
    let Some(corner) = size.and_then(FieldRun::corner_for) else {
        return Ok(None);
    };
    if pattern.population() > MAX_POPULATION.into() || stepper.blinks && pattern.generation().bit(0)
    {
        return Ok(None);
    }
    memory.charge(FieldRun::BYTES, run.is_some())?;
    let run = run.get_or_insert_with(|| FieldRun::new(tables));
    let offset = [bounds.x() - corner.x, bounds.y() - corner.y];
    run.load(|cells| {
        pattern.read(|store, tree| {
            Leaves::new(tree, None).visit(store, tree, usize::MAX, |left, top, leaf| {
                let [left, top] =
                    [left - &offset[0], top - &offset[1]].map(|it| it.to_usize().unwrap_or(0));
                cells.flip(
                    (left, top),
                    &array::from_fn::<_, 32, _>(|y| tree.layout.row(leaf, y).into()),
                );
            });
        });
    });
    let limits = Limits {
        horizon: account.horizon,
        max_population: MAX_POPULATION,
        max_ships: MAX_SHIPS,
        keeps_history,
    };
    let Verdict::Settled(proof) = run.prove(limits, catalogue, account)? else {
        return Ok(None);
    };
    Ok(run.ash(proof, catalogue, account)?.map(|ash| Proved {
        run,
        proof,
        ash,
        offset: offset.map(Int::from),
        _memory: memory,
    }))
}
