//! Counting the objects of a bitmap that repeats, by looking up their bits.

use super::SoupCensus;
use super::patch::Patch;
use crate::analysis::{Catalogue, WorkAccount};
use crate::error::Result;
use crate::leaf::field::Bitmap;
use crate::store::Map;

/// The heaps start afresh when they have about this many bytes.
const MAX_BYTES: usize = 4 << 20;

/// Objects that lie close together.
struct Heap {
    apgcodes: Vec<String>,
    /// How often it has been counted since the last hand-over, and the first soup that had it.
    count: u64,
    sample: u64,
}

/// The heaps that have been met, and how many of each.
#[derive(Default)]
pub(super) struct Heaps {
    heaps: Vec<Heap>,
    by_rows: Map<Box<[u64]>, usize>,
    /// The heaps that have a count.
    counted: Vec<usize>,
    /// Those of the soup in hand.
    pending: Vec<usize>,
    bytes: usize,
}

impl Heaps {
    /// Finds the heaps of `cells`, and tells whether it could. The cells come back in `period`, and
    /// `trail` has all that live meanwhile. It is used up.
    pub fn sift(
        &mut self,
        (cells, trail): (&Bitmap, &mut Bitmap),
        period: u64,
        patch: &mut Patch,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<bool> {
        self.pending.clear();
        while let Some(fits) = patch.take_heap(cells, trail) {
            if !fits {
                return Ok(false);
            }
            if let Some(&heap) = self.by_rows.get(patch.rows()) {
                self.pending.push(heap);
                continue;
            }
            let Some(species) = catalogue.look_up(patch.cells(), period, account)? else {
                return Ok(false);
            };
            let apgcodes = species.apgcodes.clone();
            self.bytes += 128
                + size_of_val(patch.rows())
                + apgcodes.iter().map(|code| 48 + code.len()).sum::<usize>();
            self.by_rows.insert(patch.rows().into(), self.heaps.len());
            self.pending.push(self.heaps.len());
            self.heaps.push(Heap {
                apgcodes,
                count: 0,
                sample: 0,
            });
        }
        Ok(true)
    }

    /// Counts the heaps that were last found for a soup, which comes after all that have been counted.
    pub fn count(&mut self, number: u64) {
        for index in self.pending.drain(..) {
            let heap = &mut self.heaps[index];
            if heap.count == 0 {
                heap.sample = number;
                self.counted.push(index);
            }
            heap.count += 1;
        }
    }

    pub fn hand_over(&mut self, census: &mut SoupCensus) {
        for index in self.counted.drain(..) {
            let heap = &mut self.heaps[index];
            let count = std::mem::take(&mut heap.count);
            for apgcode in &heap.apgcodes {
                census.add_objects(apgcode, count, heap.sample);
            }
        }
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
    }
}
