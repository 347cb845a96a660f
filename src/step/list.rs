//! The reusable lists that a worker fills.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::Zeroable;

/// A vector that lengthens without initialising: new items have whatever was there before.
pub(super) struct List<T> {
    items: Vec<T>,
    len: usize,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            len: 0,
        }
    }
}

impl<T: Zeroable> List<T> {
    /// Adds `count` items for the caller to write, and tells where they are.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> Range<usize> {
        let added = self.len..self.len + count;
        self.len = added.end;
        if self.len > self.items.len() {
            self.allocate();
        }
        added
    }

    #[cold]
    fn allocate(&mut self) {
        self.items
            .resize_with((2 * self.len).max(512 / size_of::<T>()), T::zeroed);
    }

    /// Replaces all the items with `count` for the caller to write.
    #[inline(always)]
    pub fn fill(&mut self, count: usize) -> &mut [T] {
        self.len = 0;
        self.grow(count);
        self
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    pub fn into_vec(mut self) -> Vec<T> {
        self.items.truncate(self.len);
        self.items
    }

    pub fn extend(&mut self, items: &[T]) -> Range<usize>
    where
        T: Copy,
    {
        let added = self.grow(items.len());
        self[added.clone()].copy_from_slice(items);
        added
    }

    /// Pushes what `change` makes of each of the items of `part`.
    #[inline(always)]
    pub fn map(&mut self, part: Range<usize>, mut change: impl FnMut(T) -> T) -> Range<usize>
    where
        T: Copy,
    {
        let added = self.grow(part.len());
        let (below, pushed) = self.split_at_mut(added.start);
        (pushed.iter_mut().zip(&below[part])).for_each(|(new, &old)| *new = change(old));
        added
    }

    /// Moves the `last` items down to `start` over those between, and tells where they are then.
    pub fn lower(&mut self, last: Range<usize>, start: usize) -> Range<usize>
    where
        T: Copy,
    {
        self.len = start + last.len();
        self.items.copy_within(last, start);
        start..self.len
    }

    /// Moves the items of `part` that are `chosen` to its front, and tells how many they are.
    #[inline(always)]
    pub fn partition(&mut self, part: Range<usize>, mut chosen: impl FnMut(T) -> bool) -> usize
    where
        T: Copy,
    {
        let (items, mut count) = (&mut self[part], 0);
        for next in 0..items.len() {
            if chosen(items[next]) {
                items.swap(count, next);
                count += 1;
            }
        }
        count
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
