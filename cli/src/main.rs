//! The `hashlife` command: one file for each subcommand, and a few that they share.

mod allocator;
mod args;
mod census;
mod completions;
mod console;
mod each;
mod edit;
mod failure;
mod find;
mod growth;
mod identify;
mod input;
mod names;
mod numbers;
mod render;
mod run;
mod signals;
mod soups;
mod summary;
mod view;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Failure, Outcome};

/// Conway's Game of Life and its relatives, exactly, at any size and any generation
#[derive(Parser)]
#[command(name = "hashlife", version, max_term_width = 100)]
#[command(after_help = "Exit status: 0 done, 1 failed, 2 wrong usage, 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::Args>),
    Edit(edit::Args),
    Find(find::Args),
    Identify(identify::Args),
    Census(census::Args),
    Soups(soups::Args),
    Render(Box<render::Args>),
    View(view::Args),
    Growth(growth::Args),
    Names(names::Args),
    Completions(completions::Args),
}

fn main() -> ExitCode {
    signals::listen();
    let outcome = match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command),
        Err(error) => failure::explain_usage(&error),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Run(args) => run::main(*args),
        Command::Edit(args) => edit::main(args),
        Command::Find(args) => find::main(args),
        Command::Identify(args) => identify::main(args),
        Command::Census(args) => census::main(args),
        Command::Soups(args) => soups::main(args),
        Command::Render(args) => render::main(*args),
        Command::View(args) => view::main(args),
        Command::Growth(args) => growth::main(args),
        Command::Names(args) => names::main(args),
        Command::Completions(args) => completions::main(args),
    }
}
