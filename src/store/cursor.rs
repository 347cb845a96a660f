//! Inserting from many threads at once.
//!
//! An [`Open`] interner has one [`Cursor`], which inserts with plain stores. The only way to more
//! is to [split](Cursor::split) it, and the parts use compare-and-swap. They borrow the cursor that
//! they came from, so one that skips compare-and-swap is always the only one that can insert.
#![allow(unsafe_code)]

use std::mem::{ManuallyDrop, take};
use std::ops::Range;

use bytemuck::Zeroable;

use super::index::{BUCKET, Index, Place, Probe};
use super::key::{Id, Key};
use super::slot::Slot;
use super::sync::Lock;
use crate::sys::{Pager, prefetch, touch};

/// There is no free slot.
#[derive(Debug)]
pub(crate) struct Full;

/// The free slots that no cursor holds.
pub(super) struct Vacancies {
    /// All slots from this on.
    next: usize,
    /// What dropped cursors had left of their blocks.
    remnants: Vec<Range<usize>>,
}

/// An interner that takes keys through cursors. Dropping it records the new length.
pub(super) struct Open<'a, S: Slot> {
    slots: &'a [S],
    buckets: &'a [[S::Entry; BUCKET]],
    seed: &'a <S::Key as Key>::Seed,
    len: &'a mut usize,
    pager: Pager<'a>,
    vacancies: Isolated<S::Lock>,
}

/// Keeps a value that threads write off the cache lines that they read.
#[repr(align(128))]
struct Isolated<T>(T);

impl<'a, S: Slot> Open<'a, S> {
    /// # Safety
    ///
    /// The index must show no slot from `len` on, and `len` must not be 0. Nothing else may use the
    /// slots or the index while this lives, and it must be dropped before they are used again.
    #[inline(always)]
    pub unsafe fn new(
        slots: &'a [S],
        buckets: &'a [[S::Entry; BUCKET]],
        seed: &'a <S::Key as Key>::Seed,
        len: &'a mut usize,
        pager: Pager<'a>,
    ) -> Self {
        let (next, remnants) = (*len, Vec::new());
        Self {
            slots,
            buckets,
            seed,
            len,
            pager,
            vacancies: Isolated(Lock::new(Vacancies { next, remnants })),
        }
    }

    pub fn cursor(&mut self) -> Cursor<'_, S> {
        Cursor {
            open: self,
            block: 0..0,
            shared: false,
        }
    }

    /// Finds or adds one key, without taking the lock.
    #[inline(always)]
    pub fn intern(&mut self, key: &S::Key) -> Result<Id, Full> {
        let end = self.slots.len();
        let start = std::mem::replace(&mut self.vacancies.0.get_mut().next, end);
        let mut cursor = ManuallyDrop::new(self.cursor());
        cursor.block = start..end;
        let index = Index::new(cursor.open.buckets);
        let probe = index.probe(key.hash(cursor.open.seed));
        let id = cursor.intern(&index, key, probe);
        self.vacancies.0.get_mut().next = cursor.block.start;
        id
    }

    #[inline(always)]
    pub fn slots(&self) -> &'a [S] {
        self.slots
    }

    /// Has the system supply the `page`th page of those after the slots in use, if there is one.
    pub fn fault_in(&self, page: usize) {
        let next = self.vacancies.0.with(|vacancies| vacancies.next);
        (self.pager).fault_in(next * size_of::<S>(), page, size_of_val(self.slots));
    }
}

impl<S: Slot> Drop for Open<'_, S> {
    /// Takes back the remnants that lie at the end, and leaves the others as holes.
    #[inline(always)]
    fn drop(&mut self) {
        let Vacancies { next, remnants } = self.vacancies.0.get_mut();
        if !remnants.is_empty() {
            remnants.sort_unstable_by_key(|remnant| remnant.start);
            while let Some(last) = remnants.pop_if(|last| last.end == *next) {
                *next = last.start;
            }
            for hole in remnants.drain(..).flatten() {
                // SAFETY: cursors and all that they lent out borrow `self`, so they are gone.
                unsafe { self.slots[hole].fill(&Zeroable::zeroed()) };
            }
        }
        *self.len = *next;
    }
}

/// One thread's right to insert.
pub(super) struct Cursor<'a, S: Slot> {
    open: &'a Open<'a, S>,
    /// Free slots that are this cursor's alone.
    block: Range<usize>,
    /// Whether this is a part of a split cursor.
    shared: bool,
}

/// Space for [`Cursor::intern_all`] to work in.
#[derive(Default)]
pub(crate) struct Scratch {
    probes: Vec<Probe>,
    unsure: Vec<u32>,
}

impl<'a, S: Slot> Cursor<'a, S> {
    /// Two cursors that can insert at the same time.
    pub fn split(&mut self) -> [Cursor<'_, S>; 2] {
        [take(&mut self.block), 0..0].map(|block| Cursor {
            open: self.open,
            block,
            shared: true,
        })
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.shared
    }

    #[inline(always)]
    pub fn open(&self) -> &'a Open<'a, S> {
        self.open
    }

    /// Finds or adds many keys, and writes their ids to `ids`.
    ///
    /// Each pass starts the memory reads that the next one needs, so that they overlap. Only the
    /// last pass branches on the data, and it sees little but the keys that are new.
    #[inline(never)]
    pub fn intern_all(
        &mut self,
        keys: &[S::Key],
        ids: &mut [Id],
        scratch: &mut Scratch,
    ) -> Result<(), Full> {
        let (slots, index) = (self.open.slots, Index::new(self.open.buckets));
        let (count, seed) = (keys.len(), *self.open.seed);
        if scratch.probes.len() < count {
            scratch
                .probes
                .resize(count.next_multiple_of(64), Probe::default());
            scratch.unsure.resize(count.next_multiple_of(64), 0);
        }
        let (probes, unsure, ids) = (
            &mut scratch.probes[..count],
            &mut scratch.unsure[..count],
            &mut ids[..count],
        );
        for at in 0..count {
            probes[at] = index.probe(keys[at].hash(&seed));
        }
        index.touch(probes);
        for at in 0..count {
            let slot = index.guess(probes[at]);
            prefetch(slots, slot as usize);
            ids[at] = Id(slot);
        }
        // SAFETY: a guess is a published slot or slot 0, and no block has either.
        touch(ids, |id| unsafe { slots[id.0 as usize].read(Key::ends) });
        let mut doubts = 0;
        for at in 0..count {
            let slot = ids[at].0;
            ids[at] = S::Key::id(slot);
            unsure[doubts] = at as u32;
            // SAFETY: likewise.
            let is_right = unsafe { slots[slot as usize].read(|held| held.equals(&keys[at])) };
            doubts += usize::from(!is_right);
        }
        for &at in &unsure[..doubts] {
            let at = at as usize;
            ids[at] = self.intern(&index, &keys[at], probes[at])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn intern(
        &mut self,
        index: &Index<'_, S::Entry>,
        key: &S::Key,
        probe: Probe,
    ) -> Result<Id, Full> {
        if key.is_empty() {
            return Ok(Id::EMPTY);
        }
        let slots = self.open.slots;
        // SAFETY: the index asks only about published slots, and no block has one.
        let holds_key = |slot: u32| unsafe { slots[slot as usize].read(|held| held.equals(key)) };
        match index
            .find_or_insert(probe, self.shared, holds_key, || self.stage(key))
            .ok_or(Full)?
        {
            Place::Found(slot) => Ok(S::Key::id(slot)),
            Place::Inserted(slot) => {
                self.block.start += 1;
                Ok(S::Key::id(slot))
            }
        }
    }

    /// Writes `key` to the first slot of the block.
    #[inline(always)]
    fn stage(&mut self, key: &S::Key) -> Option<u32> {
        if self.block.is_empty() {
            self.claim()?;
        }
        // SAFETY: the slot is this cursor's and unpublished, so nothing else uses it.
        unsafe { self.open.slots[self.block.start].fill(key) };
        Some(self.block.start as u32)
    }

    #[cold]
    fn claim(&mut self) -> Option<()> {
        let capacity = self.open.slots.len();
        self.block = self.open.vacancies.0.with(|Vacancies { next, remnants }| {
            remnants.pop().unwrap_or_else(|| {
                let end = capacity.min(*next + (capacity / 1024).clamp(8, 512));
                std::mem::replace(next, end)..end
            })
        });
        (!self.block.is_empty()).then_some(())
    }
}

impl<S: Slot> Drop for Cursor<'_, S> {
    fn drop(&mut self) {
        if !self.block.is_empty() {
            let remnant = take(&mut self.block);
            (self.open.vacancies.0).with(|vacancies| vacancies.remnants.push(remnant));
        }
    }
}
