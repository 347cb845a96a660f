//! Which kernel each family of rules has, and the size of square that suits it.

use super::canvas::{ByteSet, CanvasKernel, on_canvas};
use super::decaying::{Decaying, Generations, History};
use super::lanes::Portable;
use super::range::RangeKernel;
use super::staged::{self, Staged};
use super::tracked::Tracked;
use super::{Geometry, Kernel};
use crate::leaf::Layout;
use crate::rule::{Marking, Method, Transition};

impl Geometry {
    /// A look-up for each cell is dear, so such rules have the smallest base, and leave the most to
    /// the memo. Rules that are computed on vectors gain from a larger one.
    pub fn of(transition: &Transition) -> Self {
        let (states, base_level) = match transition {
            Transition::TwoStates(_) => return Kernel::TWO_STATES,
            Transition::Generations(_, states) => (*states, 5),
            Transition::Marked(marked) => match marked.marking {
                Marking::History => (marked.marking.states(), 5),
                _ => (marked.marking.states(), 4),
            },
            Transition::Table(lookup) if lookup.states > 2 => (lookup.states, staged::LEVEL),
            Transition::Table(_) => (2, 6),
            Transition::Range { rule, .. } => {
                // Rules that take turns need a square that is good for two generations.
                let turns = u32::from(transition.alternates());
                let least = 2 + rule.reach.next_power_of_two().ilog2() + turns;
                (rule.states, least.max(6))
            }
        };
        Self::new(Layout::for_states(states), base_level, transition.reach())
    }
}

/// The kernel for any rule but one of two states and range 1.
pub(super) fn by_bytes<I: ByteSet>(transition: &Transition) -> CanvasKernel {
    let canvas = (Geometry::of(transition), transition.is_spontaneous());
    match *transition {
        Transition::TwoStates(_) => unreachable!("those have kernels of their own"),
        Transition::Generations(table, states) => {
            on_canvas::<I>(canvas, Decaying::new(&table, Generations(states as u8)))
        }
        Transition::Marked(marked) if marked.marking == Marking::History => on_canvas::<I>(
            canvas,
            Decaying::new(&marked.table, History::new(marked.neighbours)),
        ),
        Transition::Marked(marked) => on_canvas::<I>(
            canvas,
            Tracked::new(canvas, move |cells| marked.next(cells)),
        ),
        Transition::Table(ref lookup) => {
            if let Method::Diagram(diagram) = &lookup.method
                && canvas.0.base_level == staged::LEVEL
                && let Some(stages) = Staged::new(diagram, lookup.states, lookup.places)
            {
                return on_canvas::<I>(canvas, stages);
            }
            let lookup = lookup.clone();
            let next = move |cells: [u8; 9]| lookup.next(|x, y| cells[(4 + 3 * y + x) as usize]);
            on_canvas::<Portable>(canvas, Tracked::new(canvas, next))
        }
        Transition::Range {
            ref rule,
            flipped_parity,
            is_odd,
        } => {
            let kernel = RangeKernel::new::<I>(rule, flipped_parity, is_odd);
            let mut squares = on_canvas::<I>(canvas, kernel.clone());
            squares.any_size = Some(kernel);
            squares
        }
    }
}
