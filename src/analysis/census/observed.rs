//! A pattern as a census sees it go by: in a tree, or in the record of a quick proof.
//!
//! A census looks at the same generations either way, and so stops at the same one.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::settle::{Attempt, attempt, attempt_by};
use crate::analysis::budget::WorkAccount;
use crate::analysis::objects::ash::{Ash, CellGrouper, FIRST_WINDOW};
use crate::analysis::objects::coordinate_map::CoordinateMap;
use crate::analysis::objects::species::Catalogue;
use crate::analysis::proof::workshop::Proved;
use crate::error::Result;
use crate::pattern::Pattern;

pub(crate) trait Observed {
    fn generation(&self) -> BigUint;

    fn population(&mut self) -> BigUint;

    fn advance(&mut self, generations: BigUint, account: &mut WorkAccount) -> Result<()>;

    /// Charges for a step of `stride` generations that has ended at this age.
    fn charge(&self, stride: u64, age: u64, account: &mut WorkAccount) -> Result<()>;

    /// As [`attempt`].
    fn attempt(
        &mut self,
        patience: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Attempt>;
}

impl Observed for Pattern {
    fn generation(&self) -> BigUint {
        Pattern::generation(self)
    }

    fn population(&mut self) -> BigUint {
        Pattern::population(self)
    }

    fn advance(&mut self, generations: BigUint, account: &mut WorkAccount) -> Result<()> {
        account
            .advance(self, generations)
            .map(|later| *self = later)
    }

    fn charge(&self, stride: u64, age: u64, account: &mut WorkAccount) -> Result<()> {
        account.charge_step(&self.fingerprint()?, stride, age);
        Ok(())
    }

    fn attempt(
        &mut self,
        patience: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Attempt> {
        account.with_room(self.engine(), |account| {
            attempt(self, patience, catalogue, account)
        })
    }
}

/// A pattern whose whole course is known. Its times count from the generation `start`.
pub(super) struct Recorded<'a> {
    proved: Proved<'a>,
    start: BigUint,
    pub onset: u64,
    now: u64,
}

impl<'a> Recorded<'a> {
    /// The proof has kept its history.
    pub fn new(proved: Proved<'a>, start: BigUint, account: &mut WorkAccount) -> Result<Self> {
        Ok(Self {
            onset: proved.run.onset(proved.proof, &proved.ash, account)?,
            proved,
            start,
            now: 0,
        })
    }

    /// The ash of an [`attempt`](Observed::attempt), in the pattern's own place.
    pub fn placed(&self, ash: &Ash) -> Ash {
        ash.moved(&self.proved.offset)
    }

    /// The ash's own time.
    fn since_proof(&self) -> i64 {
        self.now as i64 - self.proved.proof.time as i64
    }
}

impl Observed for Recorded<'_> {
    fn generation(&self) -> BigUint {
        &self.start + self.now
    }

    fn population(&mut self) -> BigUint {
        let (since, bodies) = (self.since_proof(), self.proved.ash.bodies().iter());
        match since {
            ..0 => self.proved.run.population_at(self.now).into(),
            _ => bodies
                .map(|body| body.near_cells(since).len())
                .sum::<usize>()
                .into(),
        }
    }

    fn advance(&mut self, generations: BigUint, account: &mut WorkAccount) -> Result<()> {
        self.now += generations
            .to_u64()
            .expect("no bodies touch after the proof");
        account.report()
    }

    fn charge(&self, _: u64, _: u64, _: &mut WorkAccount) -> Result<()> {
        Ok(())
    }

    fn attempt(
        &mut self,
        patience: u64,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<Attempt> {
        let (since, ash) = (self.since_proof(), &self.proved.ash);
        // Such bodies are found in the first window, so there is no need to follow their cells.
        if self.now >= self.onset
            && ash
                .bodies()
                .iter()
                .all(|body| body.gait().0 <= FIRST_WINDOW)
            && (since >= 0 || ash.contacts(&BigInt::from(since), account)?.is_empty())
        {
            let bodies = ash.bodies().iter();
            let bodies = bodies.map(|body| body.after(since, catalogue, account));
            return Ok(Attempt::Settled(Ash::of(bodies.collect::<Result<_>>()?)));
        }
        let mut cells = match since {
            ..0 => self.proved.run.cells_at(self.now),
            _ => (ash.bodies().iter().flat_map(|body| body.near_cells(since)))
                .map(|cell| cell.in_state(1))
                .collect(),
        };
        cells.sort_unstable();
        let grouper =
            CellGrouper::of_list(CoordinateMap::identity(), cells, catalogue.allowance())?;
        attempt_by(grouper, patience, catalogue, account)
    }
}
