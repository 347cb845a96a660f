//! Collecting and growing, a piece at a time, so that a step can end its slice in the middle.
//!
//! While chores are left, nothing may be added to the store, not even a root. It can be read
//! meanwhile, except while a collection [slides](Store::is_sliding) its squares.

use std::time::Duration;

use super::Store;
use crate::sys::{Deadline, Team};

/// About how many slots a piece of a chore deals with, and how long that takes.
pub(super) const PIECE: usize = if cfg!(test) { 1 << 9 } else { 1 << 16 };
pub(super) const PIECE_TIME: Duration = Duration::from_millis(1);

impl Store {
    #[inline]
    pub fn has_chores(&self) -> bool {
        self.collection.is_some() || self.nodes.is_renewing() || self.leaves.is_renewing()
    }

    /// Works until the `deadline`, and tells whether all is done.
    pub fn do_chores(&mut self, team: Option<&Team>, deadline: &Deadline) -> bool {
        while self.has_chores() {
            self.do_piece(team);
            if deadline.has_passed(PIECE_TIME) {
                break;
            }
        }
        !self.has_chores()
    }

    #[inline]
    pub fn finish_chores(&mut self) {
        while self.has_chores() {
            self.do_piece(None);
        }
    }

    /// Does as much as it takes for the store to be read.
    pub fn finish_slide(&mut self) {
        while self.is_sliding() {
            self.do_piece(None);
        }
    }

    fn do_piece(&mut self, team: Option<&Team>) {
        if self.collection.is_some() {
            if let Some(aim) = self.collect_piece() {
                self.conclude(aim);
            }
            return;
        }
        // One gives its memory back before the other takes it.
        if self.nodes.is_renewing() && !self.leaves.is_about_to_shrink() {
            self.nodes.renew_piece(team);
        } else {
            self.leaves.renew_piece(team);
        }
        self.book_memory();
    }
}
