//! What the kernels take, for the choice between the memo and direct steps.
//!
//! These are nanoseconds on one processor, whose ratios hold well enough on others. Reckoning with
//! them, and not with a clock, makes the choice the same on a busy machine as on an idle one.

use super::forms::chosen;
use crate::rule::{Amendment, Circuit, Marking, Method, Transition, TruthTable};

/// The time for a generation of a thousand cells.
#[derive(Clone, Copy)]
pub(crate) struct KernelCost {
    /// At the base of the recursion.
    pub in_squares: f64,
    pub in_place: f64,
}

impl KernelCost {
    pub fn of(transition: &Transition) -> Self {
        let by_bytes = match transition {
            Transition::TwoStates(tables) => return Self::by_bits(tables),
            Transition::Generations(..) => 90.0,
            Transition::Marked(marked) if marked.marking == Marking::History => 150.0,
            Transition::Table(lookup) if matches!(lookup.method, Method::Diagram(_)) => 800.0,
            Transition::Marked(_) | Transition::Table(_) => 1200.0,
            Transition::Range { rule, .. } if rule.is_box => 160.0,
            Transition::Range { .. } => 450.0,
        };
        // A table skips the rows that are at rest, and squares are smaller than tiles.
        let is_table = matches!(transition, Transition::Table(_));
        Self {
            in_squares: if is_table { 0.35 * by_bytes } else { by_bytes },
            in_place: by_bytes,
        }
    }

    fn by_bits(tables: &[TruthTable; 2]) -> Self {
        let form = chosen();
        let times = |times: f64| [form.life_cost * times; 2];
        let [in_squares, in_place] = match form.circuits(tables) {
            Some([Circuit::Life, _]) => times(1.0),
            Some([Circuit::Counting(counts), _]) => {
                times(0.4 * counts.highest_total().max(5) as f64 - 0.3)
            }
            Some([Circuit::Amended(amendments), _]) => {
                times(1.0 + 0.2 * amendments.iter().map(Amendment::cost).sum::<usize>() as f64)
            }
            None => form.any_rule.cost,
        };
        Self {
            in_squares,
            in_place,
        }
    }
}
