//! Simulations.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hashlife::format::parse_count;

use crate::cells::{Rect, give_box, give_states};
use crate::control::{Control, watch};
use crate::pattern::{self, Pattern, make};
use crate::pointers::{Sink, Text, give, give_text, need};
use crate::status::{Message, Outcome, Status, call};

/// A pattern that changes as it is stepped, for work that looks at every generation. While it is
/// being stepped, no other call may use it.
pub struct Simulation(hashlife::Simulation);

fn inner(simulation: Option<&Simulation>) -> Outcome<&hashlife::Simulation> {
    Ok(&need(simulation, "simulation")?.0)
}

/// Makes a simulation that starts from a pattern, which stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_simulation_new(
    pattern: Option<&Pattern>,
    out: Option<&mut MaybeUninit<Box<Simulation>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let new = || Ok(Box::new(Simulation(pattern::inner(pattern)?.simulation())));
    call(message, || give(out, new))
}

/// Moves on by `generations`. `control` may be NULL. A step that is cancelled or runs out of memory
/// leaves the simulation at a whole generation on the way.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_simulation_step(
    simulation: Option<&mut Simulation>,
    generations: Text,
    control: Option<&Control>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        let run = &mut need(simulation, "simulation")?.0;
        let generations = parse_count(generations.get("generations")?)?;
        run.set_control(&watch(control));
        Ok(run.step(generations)?)
    })
}

/// The generation that the simulation is at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_simulation_generation(
    simulation: Option<&Simulation>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| sink.put(inner(simulation)?.generation().to_string());
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// The number of its live cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_simulation_population(
    simulation: Option<&Simulation>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| sink.put(inner(simulation)?.population().to_string());
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// As `hashlife_bounding_box`.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_simulation_bounding_box(
    simulation: Option<&Simulation>,
    out: Option<&mut MaybeUninit<Rect>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give_box(out, || Ok(inner(simulation)?.bounding_box()))
    })
}

/// As `hashlife_state`.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_simulation_state(
    simulation: Option<&Simulation>,
    x: i64,
    y: i64,
    out: Option<&mut MaybeUninit<u8>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || give(out, || Ok(inner(simulation)?.state(x, y))))
}

/// As `hashlife_to_dense`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_simulation_to_dense(
    simulation: Option<&Simulation>,
    window: Option<&Rect>,
    states: *mut u8,
    capacity: usize,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let draw = |window: &_| Ok(inner(simulation)?.to_dense(window)?);
    // SAFETY: the header demands that the array has its capacity.
    call(message, || unsafe {
        give_states(window, states, capacity, draw)
    })
}

/// Whether the live cells of `cells` are there, in the same place and states, and all others within
/// `margin` columns and rows of them are dead.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_simulation_contains(
    simulation: Option<&Simulation>,
    cells: Option<&Pattern>,
    margin: u32,
    out: Option<&mut MaybeUninit<bool>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let ask = || Ok(inner(simulation)?.contains(pattern::inner(cells)?, margin)?);
    call(message, || give(out, ask))
}

/// Its cells as they are now.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_simulation_to_pattern(
    simulation: Option<&Simulation>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    make(out, message, || Ok(inner(simulation)?.to_pattern()?))
}

/// Frees a simulation, which may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_simulation_free(simulation: Option<Box<Simulation>>) -> Status {
    call(None, || {
        drop(simulation);
        Ok(())
    })
}
