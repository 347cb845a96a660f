//! Which kernel each family of rules has, and the size of square that suits it.

use super::canvas::{ByteSet, on_canvas};
use super::decaying::{Decaying, Generations, History};
use super::ranged::Ranged;
use super::tracked::Tracked;
use super::{Geometry, Kernel};
use crate::leaf::Layout;
use crate::rule::{Lookup, Marking, Method, Transition};

fn tune(name: &str, default: u32) -> u32 {
    std::env::var(name)
        .ok()
        .and_then(|v| v.parse().ok())
        .unwrap_or(default)
}

impl Geometry {
    /// A look-up for each cell is dear, so such rules have the smallest base, and leave the most to
    /// the memo. Rules that are computed on vectors gain from a larger one.
    pub fn of(transition: &Transition) -> Self {
        let (states, range, base_level) = match transition {
            Transition::TwoStates(_) => return Kernel::TWO_STATES,
            Transition::Generations(_, states) => (*states, 1, tune("G", 5)),
            Transition::Marked(marked) => match marked.marking {
                Marking::History => (marked.marking.states(), 1, tune("G", 5)),
                _ => (marked.marking.states(), 1, 4),
            },
            Transition::Table(lookup) => (lookup.states, 1, if lookup.states > 2 { 4 } else { 6 }),
            Transition::Range { rule, .. } => {
                let least = 2 + rule.reach.next_power_of_two().ilog2();
                (
                    rule.states,
                    rule.reach,
                    (least + tune("R", 2)).clamp(6, least.max(9)),
                )
            }
        };
        Self {
            layout: Layout::for_states(states),
            base_level,
            range,
        }
    }
}

/// The kernel for any rule but one of two states and range 1.
pub(super) fn by_bytes<I: ByteSet>(transition: &Transition) -> Kernel {
    let canvas = (Geometry::of(transition), transition.is_spontaneous());
    match *transition {
        Transition::TwoStates(_) => unreachable!("those have kernels of their own"),
        Transition::Generations(table, states) => {
            on_canvas::<I>(canvas, Decaying::new(&table, Generations(states as u8)))
        }
        Transition::Marked(marked) if marked.marking == Marking::History => on_canvas::<I>(
            canvas,
            Decaying::new(&marked.table, History(marked.neighbours)),
        ),
        Transition::Marked(marked) => {
            let block = std::array::from_fn(|at| (at as i8 % 3 - 1, at as i8 / 3 - 1));
            on_canvas::<I>(
                canvas,
                Tracked::new(canvas, block, move |cells| marked.next(cells)),
            )
        }
        Transition::Table(ref lookup) => match lookup.places.len() {
            3 => by_table::<I, 3>(canvas, lookup),
            5 => by_table::<I, 5>(canvas, lookup),
            7 => by_table::<I, 7>(canvas, lookup),
            _ => by_table::<I, 9>(canvas, lookup),
        },
        Transition::Range {
            ref rule,
            flipped_parity,
        } => {
            let side = 1 << canvas.0.base_level;
            (Ranged::<u8>::new(rule, flipped_parity, side).map(|rule| on_canvas::<I>(canvas, rule)))
                .or_else(|| {
                    Ranged::<u16>::new(rule, flipped_parity, side)
                        .map(|rule| on_canvas::<I>(canvas, rule))
                })
                .or_else(|| {
                    Ranged::<u32>::new(rule, flipped_parity, side)
                        .map(|rule| on_canvas::<I>(canvas, rule))
                })
                .expect("no neighbourhood has 2^32 sums")
        }
    }
}

fn by_table<I: ByteSet, const PLACES: usize>(
    canvas: (Geometry, bool),
    lookup: &std::sync::Arc<Lookup>,
) -> Kernel {
    let (places, lookup) = (std::array::from_fn(|at| lookup.places[at]), lookup.clone());
    let next = move |cells: [u8; PLACES]| match &lookup.method {
        Method::Diagram(diagram) => diagram.next(&cells),
        Method::Scan(scan) => scan.next(&cells),
    };
    on_canvas::<super::lanes::Portable>(canvas, Tracked::new(canvas, places, next))
}
