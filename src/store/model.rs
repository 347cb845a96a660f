//! loom runs cursors and the memo through every interleaving that the memory model allows, and
//! fails if a key is read or written in a race.
#![allow(unsafe_code)]

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};
use loom::cell::UnsafeCell;
use loom::sync::Mutex;
use loom::sync::atomic::{AtomicU32, AtomicU64};

use super::cursor::{Cursor, Open, Scratch, Vacancies};
use super::index::BUCKET;
use super::key::{Id, Key};
use super::memo::Memo;
use super::slot::Slot;
use super::sync::Lock;
use crate::sys::Pager;

/// A key that collides with every other.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
struct Letter(u8);

impl Key for Letter {
    type Seed = [u64; 0];

    const EMPTY: Self = Self(0);

    fn id(slot: u32) -> Id {
        Id(slot)
    }

    fn hash(&self, _: &Self::Seed) -> u64 {
        0
    }

    fn equals(&self, other: &Self) -> bool {
        self == other
    }
}

struct Watched(UnsafeCell<Letter>);

// SAFETY: loom fails the test on a race.
unsafe impl Sync for Watched {}

impl Slot for Watched {
    type Key = Letter;
    type Entry = AtomicU32;
    type Lock = Mutex<Vacancies>;

    unsafe fn read<R>(&self, look: impl FnOnce(&Letter) -> R) -> R {
        // SAFETY: loom fails the test on a race.
        self.0.with(|key| look(unsafe { &*key }))
    }

    unsafe fn fill(&self, key: &Letter) {
        // SAFETY: loom fails the test on a race.
        self.0.with_mut(|held| unsafe { *held = *key });
    }
}

impl<T: Send> Lock<T> for Mutex<T> {
    fn new(value: T) -> Self {
        Self::new(value)
    }

    fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut self.lock().unwrap())
    }

    fn get_mut(&mut self) -> &mut T {
        self.get_mut().unwrap()
    }
}

fn intern(cursor: &mut Cursor<'_, Watched>, letter: u8) -> Id {
    let (mut ids, mut scratch) = ([Id::EMPTY], Scratch::default());
    (cursor.intern_all(&[Letter(letter)], &mut ids, &mut scratch)).unwrap();
    ids[0]
}

fn letter(cursor: &Cursor<'_, Watched>, id: Id) -> u8 {
    // SAFETY: loom fails the test on a race.
    unsafe { cursor.open().slots()[id.slot()].read(|key| key.0) }
}

/// Runs `work` on both parts of a split cursor at once, with the number of the part.
fn race<T: Send>(
    cursor: &mut Cursor<'_, Watched>,
    work: impl Fn(&mut Cursor<'_, Watched>, usize) -> T + Sync,
) -> [T; 2] {
    let ([mut first, mut second], mut rivals) = (cursor.split(), None);
    let job: Box<dyn FnOnce() + Send + '_> = Box::new(|| {
        rivals = Some(work(&mut second, 1));
        drop(second);
    });
    // SAFETY: the thread is joined before anything that it borrows ends.
    let job: Box<dyn FnOnce() + Send> = unsafe { std::mem::transmute(job) };
    let rival = loom::thread::spawn(job);
    let own = work(&mut first, 0);
    drop(first);
    rival.join().unwrap();
    [own, rivals.unwrap()]
}

/// Checks `work`, and that it leaves just the `expected` letters, once each, in slots and index.
fn check(expected: &'static [u8], work: impl Fn(&mut Cursor<'_, Watched>) + Send + Sync + 'static) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(3);
    model.check(move || {
        let slots: [_; 20] = std::array::from_fn(|_| Watched(UnsafeCell::new(Letter(0))));
        let (buckets, mut len): ([[AtomicU32; BUCKET]; 8], _) = (Default::default(), 1);
        // SAFETY: the index is empty, and this is the only use of it and the slots.
        work(&mut unsafe { Open::new(&slots, &buckets, &[], &mut len, Pager::default()) }.cursor());
        // SAFETY: the threads have ended.
        let letters = (slots[..len].iter()).map(|slot| unsafe { slot.read(|key| key.0) });
        let mut letters: Vec<_> = letters.filter(|&letter| letter != 0).collect();
        letters.sort_unstable();
        assert_eq!(letters, expected);
        let entries = buckets.as_flattened().iter();
        let filled = entries.filter(|entry| entry.load(Relaxed) != 0);
        assert_eq!(filled.count(), expected.len());
    });
}

#[test]
fn racing_cursors_agree_on_one_id_for_each_key() {
    check(b"abxyz", |cursor| {
        // One entry is left in the first bucket, so the race spills over into the next.
        for known in *b"xyz" {
            intern(cursor, known);
        }
        let [[a, b], rivals] = race(cursor, |cursor, part| {
            [b"ab", b"ba"][part].map(|key| intern(cursor, key))
        });
        assert_eq!(rivals, [b, a]);
        assert_eq!([a, b].map(|id| letter(cursor, id)), *b"ab");
    });
}

#[test]
fn a_cursor_that_is_alone_again_sees_what_its_parts_added_and_reuses_their_slots() {
    check(b"abc", |cursor| {
        let ids = race(cursor, |cursor, part| intern(cursor, b"ab"[part]));
        assert!(!cursor.is_shared());
        assert_eq!(b"ab".map(|key| intern(cursor, key)), ids);
        assert!(intern(cursor, b'c').slot() <= 2 * 8);
    });
}

#[test]
fn a_result_can_be_read_by_any_thread_that_finds_it_in_the_memo() {
    const TAG: u32 = 7;
    check(b"r", |cursor| {
        let memo = Memo::<AtomicU64>::default();
        let claims = race(cursor, |cursor, _| {
            let is_own = memo.claim(TAG);
            if !memo.has(TAG) {
                memo.set(TAG, intern(cursor, b'r'));
            }
            assert_eq!(letter(cursor, memo.result()), b'r');
            is_own
        });
        assert!(claims[0] != claims[1] && memo.has(TAG));
    });
}
