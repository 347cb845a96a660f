//! Any text as a rule's file. Whatever compiles must run, and come back from a pattern's file.

#![no_main]

use hashlife::{Engine, ErrorKind, Format, Loader, Rect, Result, Rule};

const MEMORY_LIMIT: usize = 4 << 20;
const SIDE: usize = 9;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let engine = Engine::builder()
        .memory_limit(MEMORY_LIMIT)
        .threads(1)
        .build();
    let loader = Loader::new().engine(&engine);
    match loader.find_rule(&format!("@RULE Fuzzed\n{text}")) {
        Ok(rule) => match check(&loader, &engine, rule, text.len()) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {}
            outcome => outcome.unwrap(),
        },
        Err(error) => {
            let message = error.to_string();
            assert!(!message.contains(char::is_control), "{message:?}");
        }
    }
});

/// The `length` of the text picks the format, since each would compile the table again.
fn check(loader: &Loader, engine: &Engine, rule: Rule, length: usize) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let states = [(); SIDE * SIDE].map(|()| rng.u16(..rule.states()) as u8);
    let start = hashlife::Pattern::from_states(&Rect::new(0, 0, SIDE, SIDE), &states, rule)?
        .with_engine(engine)?;
    let end = start.advance(5)?;
    assert_eq!(start.advance(1)?.advance(4)?, end);

    let format = [Format::Rle, Format::Macrocell, Format::MCell][length % 3];
    let mut text = Vec::new();
    start.write(&mut text, format)?;
    let copy = loader.parse(text)?.pattern;
    assert_eq!(copy, start, "{format}");
    for state in 0..=u8::MAX {
        assert_eq!(copy.rule().colour(state), start.rule().colour(state));
        assert_eq!(
            copy.rule().state_name(state),
            start.rule().state_name(state)
        );
    }
    Ok(())
}
