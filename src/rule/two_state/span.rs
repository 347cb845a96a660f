//! The rules under which a pattern runs as it does under its own.

use super::neighbourhood::{C, Neighbourhood};
use super::{Base, Notation};
use crate::rule::{Family, Rule, TruthTable};

/// Which arrangements of neighbours a kind of rule cannot tell apart.
#[derive(Clone, Copy)]
enum Grain {
    Counts,
    Isotropic,
    Map,
}

/// The 3×3 blocks that occur in a pattern, by their places in a [`TruthTable`].
pub(crate) struct Blocks([bool; 512]);

impl Default for Blocks {
    /// There is always empty space.
    fn default() -> Self {
        Self(std::array::from_fn(|block| block == 0))
    }
}

impl Blocks {
    pub fn add(&mut self, block: usize) {
        self.0[block] = true;
    }

    /// The least and the greatest rule that treat them as `rule` does, in the coarsest notation
    /// that can express it.
    pub fn span(&self, rule: &Rule) -> Option<[Rule; 2]> {
        [Grain::Counts, Grain::Isotropic, Grain::Map]
            .into_iter()
            .find_map(|grain| self.span_in(rule, grain))
    }

    pub fn isotropic_span(&self, rule: &Rule) -> Option<[Rule; 2]> {
        self.span_in(rule, Grain::Isotropic)
    }

    fn span_in(&self, rule: &Rule, grain: Grain) -> Option<[Rule; 2]> {
        let base = rule.base()?;
        let neighbourhood = base.neighbourhood();
        let classes: [usize; 512] = std::array::from_fn(|block| {
            let neighbours = block & neighbourhood.mask();
            let class = match grain {
                Grain::Counts => Some(neighbours.count_ones() as usize),
                Grain::Isotropic => neighbourhood.arrangements(neighbours).into_iter().min(),
                Grain::Map => Some(neighbours),
            };
            class.unwrap_or(0) | block & C
        });
        let (mut outcomes, mut occurs) = ([None; 512], [false; 512]);
        for (block, class) in classes.into_iter().enumerate() {
            let lives = base.table.get(block);
            // Under B0 the blocks are those of cells that differ from the background.
            if *outcomes[class].get_or_insert(lives) != lives || block == 0 && lives {
                return None;
            }
            occurs[class] |= self.0[block];
        }
        let notation = match (grain, neighbourhood) {
            (Grain::Map, _) | (Grain::Isotropic, Neighbourhood::VonNeumann) => {
                Notation::Map(neighbourhood)
            }
            _ => Notation::Counts(neighbourhood),
        };
        Some([false, true].map(|otherwise| {
            let table = TruthTable::from_fn(|block| match occurs[classes[block]] {
                true => base.table.get(block),
                false => otherwise,
            });
            Rule {
                family: Family::TwoStates(Base::new(table, notation)),
                grid: None,
            }
        }))
    }
}
