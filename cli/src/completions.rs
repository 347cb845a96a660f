//! `hashlife completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Outcome;
use crate::{Cli, console};

/// Print a script that completes commands and options in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(hashlife completions bash)")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub fn main(args: Args) -> Outcome {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "hashlife", &mut script);
    console::print_bytes(&script)
}
