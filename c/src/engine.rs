//! Engines and their limits.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hashlife::Loader;

use crate::pointers::{Sink, Text, give, give_text, need};
use crate::status::{Message, Outcome, Status, call};

/// Holds patterns within a memory limit. Patterns of one engine share their squares and results.
pub struct Engine(hashlife::Engine);

/// What reads into `engine`, under `rule` if there is one.
pub(crate) fn loader(engine: Option<&Engine>, rule: &Text) -> Outcome<Loader> {
    let loader = Loader::new().engine(inner(engine)?);
    Ok(rule
        .optional("rule")?
        .into_iter()
        .fold(loader, Loader::rule_named))
}

fn inner(engine: Option<&Engine>) -> Outcome<&hashlife::Engine> {
    Ok(&need(engine, "engine")?.0)
}

/// The version of the library, such as "0.2.0".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_version(
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| sink.put(env!("CARGO_PKG_VERSION"));
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// Makes an engine. A `memory_limit` of 0 bytes is half of what the system allows, and 0 `threads`
/// are one for each core. `layers` is "auto", "on", "off" or NULL for "auto", and changes no result.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_engine_new(
    memory_limit: usize,
    threads: usize,
    layers: Text,
    out: Option<&mut MaybeUninit<Box<Engine>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give(out, || {
            let layers = layers.optional("layers")?.map(str::parse).transpose()?;
            let builder = hashlife::Engine::builder()
                .threads(threads)
                .layers(layers.unwrap_or_default());
            Ok(Box::new(Engine(match memory_limit {
                0 => builder.build(),
                bytes => builder.memory_limit(bytes).build(),
            })))
        })
    })
}

/// The most bytes that the engine takes.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_engine_memory_limit(
    engine: Option<&Engine>,
    out: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || give(out, || Ok(inner(engine)?.memory_limit())))
}

/// The bytes that it has now.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_engine_memory_used(
    engine: Option<&Engine>,
    out: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || give(out, || Ok(inner(engine)?.memory_used())))
}

/// The most threads that it uses.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_engine_threads(
    engine: Option<&Engine>,
    out: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || give(out, || Ok(inner(engine)?.threads())))
}

/// Forgets remembered results, and gives back the memory that no pattern needs.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_engine_collect_garbage(
    engine: Option<&Engine>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || Ok(inner(engine)?.collect_garbage()?))
}

/// Frees an engine, which may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_engine_free(engine: Option<Box<Engine>>) -> Status {
    call(None, || {
        drop(engine);
        Ok(())
    })
}
