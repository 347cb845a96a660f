//! Any bytes through the loader. Whatever loads must come back from each written format.

#![no_main]

use hashlife::{Engine, Error, ErrorKind, Format, Loader, Pattern};

const MEMORY_LIMIT: usize = 2 << 20;

/// Listing more cells than this would only slow the search.
const MOST_LISTED: u32 = 3000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let engine = Engine::builder()
        .memory_limit(MEMORY_LIMIT)
        .threads(1)
        .build();
    match Loader::new().engine(&engine).parse(bytes) {
        Ok(loaded) => {
            loaded
                .warnings
                .iter()
                .for_each(|warning| check_message(warning));
            check_formats(&loaded.pattern);
        }
        Err(error) => {
            check_message(&error.to_string());
            assert_eq!(
                Loader::new()
                    .engine(&engine)
                    .parse("3o!")
                    .unwrap()
                    .pattern
                    .population(),
                3_u32.into()
            );
        }
    }
    assert!(engine.memory_used() <= MEMORY_LIMIT);
});

/// A message is one line, and passes none of the input's control characters to a terminal.
fn check_message(message: &str) {
    assert!(
        !message.is_empty() && !message.contains(char::is_control),
        "{message:?}"
    );
}

fn check_formats(pattern: &Pattern) {
    check_format(pattern, Format::Macrocell);
    if pattern.population() > MOST_LISTED.into() {
        return;
    }
    for format in [Format::Rle, Format::MCell, Format::Csv] {
        check_format(pattern, format);
    }
    // The other two hold neither more states nor a table.
    if pattern.rule().states() > 2
        || pattern.rule().to_string().parse().ok().as_ref() != Some(pattern.rule())
    {
        return;
    }
    check_format(pattern, Format::Life106);
    let bounds = pattern.bounding_box();
    if bounds.is_none_or(|rect| rect.width() * rect.height() < 100_000.into()) {
        check_format(pattern, Format::Cells);
    }
}

fn check_format(pattern: &Pattern, format: Format) {
    match round_trip(pattern, format) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => {}
        Err(error) if format == Format::MCell && error.to_string().contains("Golly") => {}
        outcome => outcome.unwrap_or_else(|error| panic!("{format}: {error}")),
    }
}

fn round_trip(pattern: &Pattern, format: Format) -> Result<(), Error> {
    let mut text = Vec::new();
    pattern.write(&mut text, format)?;
    let mut loader = Loader::new().engine(pattern.engine());
    if format == Format::Csv {
        loader = loader.rule(pattern.rule().clone());
    }
    let loaded = loader.parse(&text)?;
    let copy = loaded.pattern;
    assert!(
        loaded.warnings.is_empty(),
        "{format}: {:?}",
        loaded.warnings
    );
    if format == Format::Csv {
        assert_eq!(&copy, pattern);
        return Ok(());
    }
    assert_eq!(copy.generation(), pattern.generation(), "{format}");
    assert_eq!(&copy, pattern, "{format}");
    Ok(())
}
