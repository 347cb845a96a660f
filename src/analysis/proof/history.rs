//! Going back to any generation of a run that has settled, and finding the one at which it did.

use super::patch::{cell, place};
use super::{FieldRun, Proof};
use crate::analysis::budget::WorkAccount;
use crate::analysis::census::onset::past_sparks;
use crate::analysis::objects::ash::Ash;
use crate::analysis::objects::shape::{Cell, Dot};
use crate::analysis::timeline::bisect;
use crate::direct::field::{Album, Field};
use crate::error::Result;
use crate::leaf::strips::STRIDE;

/// Beyond this, all copies but the first are dropped. The latest are the most useful.
pub(super) const MAX_BYTES: usize = 1 << 20;

/// What is kept of a run.
#[derive(Default)]
pub(super) struct History {
    /// The field at some looks, and the generation of each.
    album: Album,
    times: Vec<u64>,
    /// The generation that the field is at, unless it has to be restored before it goes on.
    now: Option<u64>,
}

impl History {
    pub fn clear(&mut self) {
        self.keep_first(0);
        self.now = None;
    }

    pub fn note(&mut self, field: &Field, time: u64) {
        if self.album.bytes() > MAX_BYTES {
            self.keep_first(1);
        }
        field.save(&mut self.album);
        self.times.push(time);
    }

    fn keep_first(&mut self, count: usize) {
        self.album.truncate(count);
        self.times.truncate(count);
    }
}

/// For a run that has kept its history, and times that are not after its proof.
impl FieldRun {
    fn go_to(&mut self, time: u64) {
        let (history, stride) = (&mut self.history, STRIDE as u64);
        let copy = history.times.partition_point(|&kept| kept <= time) - 1;
        let is_on_the_way = |now: &u64| (history.times[copy]..=time).contains(now);
        let mut now = history.now.filter(is_on_the_way).unwrap_or_else(|| {
            self.field.restore(&history.album, copy);
            history.times[copy]
        });
        while now < time {
            let next = self.lifted.next_flip_after(now).min(time);
            let (strides, rest) = ((next - now) / stride, (next - now) % stride);
            self.field.stride(&self.kernel, strides as usize);
            if rest > 0 {
                self.field.step(&self.kernel, 0..rest as usize);
            }
            now = next;
            self.lifted.flip_again(&mut self.field, now);
        }
        history.now = time.is_multiple_of(stride).then_some(time);
    }

    pub fn population_at(&mut self, time: u64) -> u64 {
        self.go_to(time);
        self.field.cells().population() + self.lifted.cells(time).count() as u64
    }

    /// In order.
    pub fn cells_at(&mut self, time: u64) -> Vec<Dot> {
        self.go_to(time);
        let cells = self.field.cells().places().into_iter().map(cell);
        let mut cells = Vec::from_iter(
            cells
                .chain(self.lifted.cells(time))
                .map(|it| it.in_state(1)),
        );
        cells.sort_unstable();
        cells
    }

    /// Whether the cells at `time` are those of the ash, each body left to itself.
    fn agrees(&mut self, proof: Proof, ash: &Ash, time: u64) -> bool {
        self.go_to(time);
        let since = time as i64 - proof.time as i64;
        let foretold = ash.bodies().iter().map(|body| body.near_cells(since));
        let flying = self.lifted.cells(time).count() as u64;
        let most = foretold.clone().map(|cells| cells.len() as u64).sum();
        if self.field.cells().population() + flying > most {
            return false;
        }
        // Ships may be beyond the field.
        let [mut far, mut found] = [const { Vec::<Cell>::new() }; 2];
        self.spare.clear();
        for cell in foretold.flatten() {
            match place(cell) {
                Some(place) => self.spare.set(place),
                None => far.push(cell),
            }
        }
        for cell in self.lifted.cells(time) {
            match place(cell) {
                Some(place) => self.spare.flip(place, &[1]),
                None => found.push(cell),
            }
        }
        far.sort_unstable();
        far.dedup();
        found.sort_unstable();
        far == found && self.spare == *self.field.cells()
    }

    /// The first generation from which the cells always agree with the [`ash`](Self::ash).
    pub fn onset(&mut self, proof: Proof, ash: &Ash, account: &mut WorkAccount) -> Result<u64> {
        // A kept generation is the quickest to go to, and then a whole number of strides.
        let (mut low, mut high, stride) = (0, proof.time, STRIDE as u64);
        for copy in (0..self.history.times.len()).rev() {
            let time = self.history.times[copy];
            if time < high && !self.agrees(proof, ash, time) {
                low = time / stride + 1;
                break;
            }
            high = time;
        }
        let mut agrees = |time: u64, account: &mut WorkAccount| {
            account.report()?;
            Ok(self.agrees(proof, ash, time))
        };
        let high = stride
            * bisect(low, high / stride, |strides| {
                agrees(strides * stride, account)
            })?;
        let onset = bisect((high + 1).saturating_sub(stride), high, |&time| {
            agrees(time, account)
        })?;
        past_sparks(
            ash,
            onset,
            proof.time,
            |&time, account| agrees(time, account),
            account,
        )
    }
}
