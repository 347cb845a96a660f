//! The engine inside a larger program: `cargo run --release --example embedding`.

use std::thread;
use std::time::Duration;

use hashlife::{Cancel, Control, Engine, ErrorKind, Loader};

fn main() -> hashlife::Result<()> {
    // One engine, with limits, for the whole program.
    let engine = Engine::builder().memory_limit(256 << 20).threads(2).build();
    let acorn = Loader::new().engine(&engine).named("acorn")?.pattern;

    // Any thread may use its patterns, and they all share what is computed.
    thread::scope(|scope| {
        for n in [1_000, 5_206, 1_000_000] {
            let acorn = &acorn;
            scope.spawn(move || match acorn.advance(n) {
                Ok(later) => println!("The acorn has {} cells at {n}", later.population()),
                Err(error) => println!("No result at {n}: {error}"),
            });
        }
    });

    // Under the rule Seeds it explodes, and this step would never end. Watch it, then stop it.
    let cancel = Cancel::new();
    let timer = cancel.clone();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(500));
        timer.cancel();
    });
    let control = Control::new()
        .cancel_on(&cancel)
        .on_progress(move |progress| {
            let used = engine.memory_used() >> 20;
            eprint!("\r{:5.1}% done, {used} MiB", 100.0 * progress.fraction());
        });
    match acorn
        .with_rule("B2/S".parse()?)?
        .with_control(&control)
        .advance(1 << 17)
    {
        Err(error) if error.kind() == ErrorKind::Cancelled => eprintln!("\nCancelled"),
        outcome => eprintln!("\nFinished with {} cells", outcome?.population()),
    }

    // Nothing is lost by that.
    println!("The acorn still has {} cells", acorn.population());
    Ok(())
}
