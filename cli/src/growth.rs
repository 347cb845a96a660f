//! `hashlife growth`.

use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use hashlife::{BigUint, Chart, Pattern, Sample, Series};
use tempfile::SpooledTempFile;

use crate::args::{Style, When, check_output, has_extension, is_dash};
use crate::console::Table;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::watch::watch_and;
use crate::{console, numbers};

const EXAMPLES: &str = "\
Examples:
  hashlife growth 'bo$3bo$2o2b3o!' -n 6000 --step 10 -o acorn.svg
  hashlife growth patterns/gosper.rle -n 1e30 --factor 10 -o gun.csv -o gun.png";

/// The most steps of a series whose step is not given.
const DEFAULT_STEPS: u32 = 100;

/// Files and JSON are written at the end. The samples of files wait in memory, outside the engine's
/// limit.
const MAX_SAVED: u32 = 1_000_000;

/// Longer JSON waits in a temporary file.
const JSON_IN_MEMORY: usize = 1 << 20;

/// List or chart the population and bounding box over a series of generations
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("generations", |count| {
    count.required_unless_present("to").help("Go on for N generations: 1000, 1e9 or 2^100")
}))]
pub struct Args {
    #[command(flatten)]
    when: When,

    /// Take a sample every STEP generations [default: a hundredth of N]
    #[arg(long, value_parser = numbers::count, allow_hyphen_values = true)]
    step: Option<BigUint>,

    /// Take samples after 1, FACTOR, FACTOR^2... generations, and chart them on logarithmic axes
    #[arg(long, conflicts_with = "step")]
    #[arg(value_parser = numbers::count, allow_hyphen_values = true)]
    factor: Option<BigUint>,

    /// Save a table (.csv) or a chart (.svg, .png); may be repeated [default: `-`, print the table]
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: Vec<PathBuf>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    style: Style,
}

pub fn main(args: Args) -> Outcome {
    let files: Vec<_> = args.output.iter().filter(|path| !is_dash(path)).collect();
    let has_dash = files.len() < args.output.len();
    let is_kept = args.style.json || !files.is_empty();
    let is_printed = has_dash || !is_kept;
    if args.style.json && has_dash {
        return Err(Failure::usage(
            "--json and the table cannot share standard output",
        ));
    }
    // What is wrong with the series is told before any time is spent on reading.
    args.series(&args.when.count(), is_kept)?;
    files
        .iter()
        .try_for_each(|path| check_output(path, &["csv", "svg", "png"]))?;
    let pattern = args.input.load()?;
    let series = args.series(&args.when.generations(&pattern)?, is_kept)?;

    if is_printed {
        console::print(Sample::CSV_HEADER)?;
    }
    let json = args
        .style
        .json
        .then(|| SeriesJson::new(&pattern))
        .transpose();
    let (mut growth, mut samples, mut json) = (
        pattern.growth(series),
        Vec::new(),
        json.map_err(cannot_spool)?,
    );
    let table = Table::new();
    // On a terminal each sample has a bar of its own, so that none is there when a row is printed.
    let at_once = if is_printed && io::stdout().is_terminal() {
        1
    } else {
        usize::MAX
    };
    for number in 1_u64.. {
        let label = if at_once == 1 {
            format!("sample {number}")
        } else {
            "sampling".into()
        };
        let is_done;
        (is_done, growth) = watch_and(&label, table.flusher(), |control| {
            let (mut rest, mut count) = (growth.with_control(control), 0);
            let outcome = rest.by_ref().take(at_once).try_for_each(|sample| {
                let sample = sample?;
                count += 1;
                if is_printed {
                    table.print(&sample.csv_row())?;
                }
                if let Some(json) = &mut json {
                    json.push(&sample).map_err(cannot_spool)?;
                }
                if !files.is_empty() {
                    samples.push(sample);
                }
                Outcome::Ok(())
            });
            (outcome.map(|()| count < at_once), rest)
        });
        table.flush()?;
        if is_done? {
            break;
        }
    }
    let json = json
        .map(SeriesJson::finish)
        .transpose()
        .map_err(cannot_spool)?;

    let chart = Chart::new(&samples)
        .logarithmic(args.factor.is_some())
        .title(title(&pattern, &args.input.file));
    for path in files {
        if has_extension(path, "csv") {
            Sample::save_csv(&samples, path)?;
        } else {
            chart.save(path)?;
        }
    }
    json.map_or(Ok(()), |mut json| {
        console::print_with(|out| io::copy(&mut json, out).map(drop))
    })
}

/// The JSON of a series, which is printed only once the whole is known to be good.
struct SeriesJson {
    text: BufWriter<SpooledTempFile>,
    separator: &'static str,
}

impl SeriesJson {
    fn new(pattern: &Pattern) -> io::Result<Self> {
        let mut text = BufWriter::new(SpooledTempFile::new(JSON_IN_MEMORY));
        write!(text, r#"{{"rule": "#)?;
        console::write_json(&mut text, pattern.rule().to_string())?;
        write!(text, r#", "samples": ["#)?;
        Ok(Self {
            text,
            separator: "",
        })
    }

    fn push(&mut self, sample: &Sample) -> io::Result<()> {
        write!(
            self.text,
            "{}",
            std::mem::replace(&mut self.separator, ", ")
        )?;
        console::write_json(&mut self.text, sample)
    }

    fn finish(mut self) -> io::Result<SpooledTempFile> {
        writeln!(self.text, "]}}")?;
        let mut text = self.text.into_inner()?;
        text.rewind().map(|()| text)
    }
}

fn cannot_spool(cause: io::Error) -> Failure {
    Failure::new(format_args!("cannot write a temporary file: {cause}"))
}

impl Args {
    fn series(&self, last: &BigUint, is_kept: bool) -> Outcome<Series> {
        if let Some(factor) = &self.factor {
            return Series::exponential(last, factor).map_err(Failure::usage);
        }
        let default = ((last + DEFAULT_STEPS - 1_u32) / DEFAULT_STEPS).max(1_u32.into());
        let step = self.step.as_ref().unwrap_or(&default);
        let series = Series::linear(last, step).map_err(Failure::usage)?;
        if is_kept && *last > step * MAX_SAVED {
            return Err(Failure::usage(format_args!(
                "{} takes at most {} steps; give a larger --step, or print the table",
                if self.style.json {
                    "--json"
                } else {
                    "--output"
                },
                numbers::grouped(MAX_SAVED)
            )));
        }
        Ok(series)
    }
}

/// The pattern's name, or else its file's, and its rule. No chart has room for more of a name.
fn title(pattern: &Pattern, source: &Path) -> String {
    let file = source.file_name().filter(|_| source.is_file());
    let name = pattern
        .notes()
        .name
        .as_deref()
        .or(file.and_then(|name| name.to_str()));
    let rule = pattern.rule();
    name.map_or(rule.to_string(), |name| format!("{name:.200} ({rule})"))
}
