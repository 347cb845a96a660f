//! Finding things in space and in time.

use std::mem::MaybeUninit;

use hashlife::Finder;
use hashlife::format::parse_count;
use serde_json::json;

use crate::cells::{Rect, rect};
use crate::control::{Control, watch};
use crate::pattern::{Pattern, derive, inner};
use crate::pointers::{Text, give, need};
use crate::report::{Report, ask};
use crate::status::{Message, Outcome, Status, call};

/// The connected parts of a pattern that are yet to be taken. It serves one call at a time.
pub struct Components(hashlife::pattern::Components);

fn finder(
    sought: Option<&Pattern>,
    margin: u32,
    any_orientation: bool,
    any_phase: bool,
) -> Outcome<Finder> {
    let finder = Finder::new(&need(sought, "sought")?.0).margin(margin);
    Ok(finder.any_orientation(any_orientation).any_phase(any_phase))
}

/// Advances to the first generation with a live cell in `window`, but by `limit` at most. `reached`
/// receives whether there was one. `control` may be NULL, here and in the calls below.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_until_alive(
    pattern: Option<&Pattern>,
    window: Option<&Rect>,
    limit: Text,
    control: Option<&Control>,
    reached: Option<&mut MaybeUninit<bool>>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        let (reached, limit) = (need(reached, "reached")?, parse_count(limit.get("limit")?)?);
        let arrival = (own.with_control(&watch(control))).until_alive(&rect(window)?, limit)?;
        reached.write(arrival.reached);
        Ok(arrival.pattern)
    })
}

/// The pattern `generations` earlier, with each spaceship and oscillator moved back on its own.
/// HASHLIFE_INVALID_INPUT, with the cause, if that does not lead here.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_rewind(
    pattern: Option<&Pattern>,
    generations: Text,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        let generations = parse_count(generations.get("generations")?)?;
        Ok(own.with_control(&watch(control)).rewind(generations)?)
    })
}

/// Every offset at which `sought` occurs, as the cells of a pattern. All other cells within `margin`
/// of its own must be dead, so 0 finds it inside anything, and 1 where nothing touches it.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_find(
    pattern: Option<&Pattern>,
    sought: Option<&Pattern>,
    margin: u32,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok((own.with_control(&watch(control))).find(&need(sought, "sought")?.0, margin)?)
    })
}

/// The same in any orientation or phase, as `hashlife find --json` gives it: "/count", and the first
/// `limit` of the "/matches".
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_find_matches(
    pattern: Option<&Pattern>,
    sought: Option<&Pattern>,
    margin: u32,
    any_orientation: bool,
    any_phase: bool,
    limit: usize,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Report>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    ask(out, message, || {
        let finder = finder(sought, margin, any_orientation, any_phase)?.limit(limit);
        Ok(json!(
            finder.find(&inner(pattern)?.with_control(&watch(control)))?
        ))
    })
}

/// The pattern with `replacement` in place of each match, advanced, turned and moved as `sought` was.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_replace(
    pattern: Option<&Pattern>,
    sought: Option<&Pattern>,
    replacement: Option<&Pattern>,
    margin: u32,
    any_orientation: bool,
    any_phase: bool,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        let (own, replacement) = (
            own.with_control(&watch(control)),
            need(replacement, "replacement")?,
        );
        Ok(finder(sought, margin, any_orientation, any_phase)?.replace(&own, &replacement.0)?)
    })
}

/// Starts on the connected parts, whose cells are at most `reach` columns and rows from the next.
/// Cancelling `control` stops `hashlife_components_next`.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_components(
    pattern: Option<&Pattern>,
    reach: u32,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Components>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        let own = inner(pattern)?.with_control(&watch(control));
        give(out, || Ok(Box::new(Components(own.components(reach)))))
    })
}

/// Takes the next part, in its place. `out` receives NULL after the last. A failure ends them too.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_components_next(
    components: Option<&mut Components>,
    out: Option<&mut MaybeUninit<Option<Box<Pattern>>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give(out, || {
            let part = need(components, "components")?.0.next().transpose()?;
            Ok(part.map(|part| Box::new(Pattern(part))))
        })
    })
}

/// Frees the parts that are left. `components` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_components_free(components: Option<Box<Components>>) -> Status {
    call(None, || {
        drop(components);
        Ok(())
    })
}
