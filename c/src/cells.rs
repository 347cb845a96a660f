//! Cells in and out.

use std::mem::MaybeUninit;

use crate::engine::{self, Engine};
use crate::pattern::{Pattern, derive, inner, make};
use crate::pointers::{Out, Text, array, check_room, give, need, room};
use crate::status::{Failure, Message, Outcome, Status, call};

/// The place of a cell.
#[repr(C)]
pub struct Cell {
    pub x: i64,
    pub y: i64,
}

/// A rectangle whose top-left cell is (x, y).
#[repr(C)]
pub struct Rect {
    pub x: i64,
    pub y: i64,
    pub width: u64,
    pub height: u64,
}

pub(crate) fn rect(window: Option<&Rect>) -> Outcome<hashlife::Rect> {
    let Rect {
        x,
        y,
        width,
        height,
    } = need(window, "window")?;
    Ok(hashlife::Rect::new(*x, *y, *width, *height))
}

fn narrow<T: TryFrom<N>, N>(number: N, what: &str) -> Outcome<T> {
    let text = format_args!("{what} does not fit in its type; `hashlife_summary` gives it as text");
    T::try_from(number).map_err(|_| Failure::new(Status::HashlifeLimit, text))
}

/// The pattern with these cells in state 1, under `rule`, or Life if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_from_cells(
    engine: Option<&Engine>,
    cells: *const Cell,
    count: usize,
    rule: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    make(out, message, || {
        // SAFETY: the header demands that the array has its count.
        let cells = unsafe { array(cells, count, "cells")? }.iter();
        let loader = engine::loader(engine, &rule)?;
        Ok(loader
            .from_cells(cells.map(|cell| (cell.x, cell.y)))?
            .pattern)
    })
}

/// Lists the live cells, in no set order, and if `states` is not NULL the state of each. Both arrays
/// have `capacity` items. `count` receives the population, also with HASHLIFE_SHORT_BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_to_cells(
    pattern: Option<&Pattern>,
    cells: *mut Cell,
    states: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        let (pattern, wanted) = (inner(pattern)?, if states.is_null() { 0 } else { capacity });
        // SAFETY: the header demands that both arrays have their capacity.
        let (cells, states) = unsafe {
            (
                room(cells, capacity, "cells")?,
                room(states, wanted, "states")?,
            )
        };
        let population =
            need(count, "count")?.write(narrow(pattern.population(), "the population")?);
        check_room(capacity, *population, "cells")?;
        let listed = pattern.to_vec::<i64>()?;
        for (place, &(x, y)) in cells.iter_mut().zip(&listed) {
            place.write(Cell { x, y });
        }
        for (place, &(x, y)) in states.iter_mut().zip(&listed) {
            place.write(pattern.state(x, y));
        }
        Ok(())
    })
}

/// The pattern that has these `count` states in `window`, row by row, under `rule`, or Life if that
/// is NULL. `count` is the window's area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_from_states(
    engine: Option<&Engine>,
    window: Option<&Rect>,
    states: *const u8,
    count: usize,
    rule: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    make(out, message, || {
        // SAFETY: the header demands that the array has its count.
        let states = unsafe { array(states, count, "states")? };
        Ok(engine::loader(engine, &rule)?
            .from_states(&rect(window)?, states)?
            .pattern)
    })
}

/// Writes the state of each cell of `window`, row by row. Under a B0 rule these are true states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_to_dense(
    pattern: Option<&Pattern>,
    window: Option<&Rect>,
    states: *mut u8,
    capacity: usize,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let draw = |window: &_| Ok(inner(pattern)?.to_dense(window)?);
    // SAFETY: the header demands that the array has its capacity.
    call(message, || unsafe {
        give_states(window, states, capacity, draw)
    })
}

/// # Safety
///
/// As for [`room`].
pub(crate) unsafe fn give_states(
    window: Option<&Rect>,
    states: *mut u8,
    capacity: usize,
    draw: impl FnOnce(&hashlife::Rect) -> Outcome<Vec<u8>>,
) -> Outcome {
    // SAFETY: the caller vouches for the array.
    let (states, window) = (unsafe { room(states, capacity, "states")? }, rect(window)?);
    let area = usize::try_from(window.width() * window.height()).unwrap_or(usize::MAX);
    check_room(capacity, area, "cells")?;
    for (place, state) in states.iter_mut().zip(draw(&window)?) {
        place.write(state);
    }
    Ok(())
}

/// The box around the live cells, or all zeros if there are none. HASHLIFE_LIMIT if it does not fit.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_bounding_box(
    pattern: Option<&Pattern>,
    out: Option<&mut MaybeUninit<Rect>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give_box(out, || Ok(inner(pattern)?.bounding_box()))
    })
}

pub(crate) fn give_box(
    out: Out<'_, Rect>,
    find: impl FnOnce() -> Outcome<Option<hashlife::Rect>>,
) -> Outcome {
    give(out, || {
        let (bounds, what) = (find()?, "the bounding box");
        let bounds = bounds.unwrap_or_else(|| hashlife::Rect::new(0, 0, 0, 0));
        Ok(Rect {
            x: narrow(bounds.x(), what)?,
            y: narrow(bounds.y(), what)?,
            width: narrow(bounds.width(), what)?,
            height: narrow(bounds.height(), what)?,
        })
    })
}

/// The cells inside `window`.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_crop(
    pattern: Option<&Pattern>,
    window: Option<&Rect>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| Ok(own.crop(&rect(window)?)?))
}

/// The number of the rule's states, 0 included: from 2 to 256.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_states(
    pattern: Option<&Pattern>,
    out: Option<&mut MaybeUninit<u16>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give(out, || Ok(inner(pattern)?.rule().states()))
    })
}

/// The state of one cell, which is 0 if it is dead.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_state(
    pattern: Option<&Pattern>,
    x: i64,
    y: i64,
    out: Option<&mut MaybeUninit<u8>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || give(out, || Ok(inner(pattern)?.state(x, y))))
}

/// The pattern with one cell in another state.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_with_state(
    pattern: Option<&Pattern>,
    x: i64,
    y: i64,
    state: u8,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(
        pattern,
        out,
        message,
        |own| Ok(own.with_state(x, y, state)?),
    )
}

/// A two-state pattern of the cells that are in one of `count` states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_select(
    pattern: Option<&Pattern>,
    states: *const u8,
    count: usize,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        // SAFETY: the header demands that the array has its count.
        let states = unsafe { array(states, count, "states")? };
        Ok(own.select(states.iter().copied())?)
    })
}
