//! `--each`: a line of JSON for each pattern of a file.

use hashlife::analysis::Answer;
use hashlife::format::Batch;
use serde::Serialize;

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::numbers::grouped;

type Report<'a, T> = &'a mut (dyn FnMut(Answer<T>) -> hashlife::Result<()> + Send);

#[derive(Serialize)]
struct Line<J> {
    line: u64,
    name: Option<String>,
    #[serde(flatten)]
    found: Option<J>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Prints the answers that `ask` reports. Nothing waits to be saved, so a signal ends it at once.
pub fn print<T, J: Serialize>(
    input: &Input,
    ask: impl FnOnce(Batch<'_>, Report<'_, T>) -> hashlife::Result<()>,
    to_json: impl Fn(T) -> J + Sync,
) -> Outcome {
    let (mut count, mut bad, mut printed) = (0_u64, 0_u64, Ok(()));
    let loader = input.loader();
    let asked = ask(input.batch(&loader)?, &mut |answer| {
        for warning in &answer.warnings {
            console::warn(format_args!("line {}: {warning}", answer.line));
        }
        count += 1;
        bad += u64::from(answer.result.is_err());
        printed = console::print_json(Line {
            line: answer.line,
            name: answer.name,
            error: answer.result.as_ref().err().map(ToString::to_string),
            found: answer.result.ok().map(&to_json),
        });
        printed
            .as_ref()
            .map_err(|_| std::io::Error::other("unprinted").into())
            .copied()
    });
    printed?;
    asked.map_err(|error| match count {
        0 => input.blame_rule(error.into(), &input.file, &loader),
        _ => error.into(),
    })?;
    if count == 0 {
        console::warn("the input has no patterns");
    }
    match bad {
        0 => Ok(()),
        _ => Err(Failure::new(format_args!(
            "no answer for {} of {} patterns",
            grouped(bad),
            grouped(count)
        ))),
    }
}
