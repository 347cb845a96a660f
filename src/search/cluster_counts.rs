//! Counting the objects of a field that has settled, by looking up their bits.

use super::SoupCensus;
use crate::analysis::{Catalogue, FieldRun, Proof, WorkAccount};
use crate::error::Result;
use crate::store::Map;

/// The clusters start afresh when they have about this many bytes.
const MAX_BYTES: usize = 4 << 20;

/// Objects that lie close together.
struct Cluster {
    apgcodes: Vec<String>,
    /// How often it has been counted since the last hand-over, and the first soup that had it.
    count: u64,
    sample: u64,
}

/// The clusters that have been met, and how many of each.
#[derive(Default)]
pub(super) struct ClusterCounts {
    clusters: Vec<Cluster>,
    by_rows: Map<Box<[u64]>, usize>,
    /// The clusters that have a count.
    counted: Vec<usize>,
    /// Those of the soup in hand.
    pending: Vec<usize>,
    bytes: usize,
}

impl ClusterCounts {
    /// Takes the clusters out of a run that has just settled, and tells whether it could.
    pub fn sift(
        &mut self,
        run: &mut FieldRun,
        proof: Proof,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<bool> {
        self.pending.clear();
        while let Some(patch) = run.next_cluster() {
            let Some(patch) = patch else {
                return Ok(false);
            };
            if let Some(&cluster) = self.by_rows.get(patch.rows()) {
                self.pending.push(cluster);
                continue;
            }
            let Some(species) = catalogue.look_up(patch.cells(), proof.period, account)? else {
                return Ok(false);
            };
            let apgcodes = species.apgcodes.clone();
            self.bytes += 128
                + size_of_val(patch.rows())
                + apgcodes.iter().map(|code| 48 + code.len()).sum::<usize>();
            self.by_rows
                .insert(patch.rows().into(), self.clusters.len());
            self.pending.push(self.clusters.len());
            self.clusters.push(Cluster {
                apgcodes,
                count: 0,
                sample: 0,
            });
        }
        Ok(true)
    }

    /// Counts the clusters that were last found for a soup, which comes after all that have been counted.
    pub fn count(&mut self, number: u64) {
        for index in self.pending.drain(..) {
            let cluster = &mut self.clusters[index];
            if cluster.count == 0 {
                cluster.sample = number;
                self.counted.push(index);
            }
            cluster.count += 1;
        }
    }

    pub fn hand_over(&mut self, census: &mut SoupCensus) {
        for index in self.counted.drain(..) {
            let cluster = &mut self.clusters[index];
            let count = std::mem::take(&mut cluster.count);
            for apgcode in &cluster.apgcodes {
                census.add_objects(apgcode, count, cluster.sample);
            }
        }
        if self.bytes > MAX_BYTES {
            *self = Self::default();
        }
    }
}
