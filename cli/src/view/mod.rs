//! `hashlife view`.
//!
//! The main thread only takes keys and fills the terminal. It never locks the engine: one worker
//! steps and another draws, so keys answer however long either takes.

mod keys;
mod player;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod viewer;
mod viewport;
mod web;
mod worker;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use hashlife::Cancel;
use ratatui::crossterm::event::Event;

use crate::args::Later;
use crate::failure::{Failure, Outcome};
use crate::signals::Guard;
use keys::Action;
use player::Leap;
use terminal::Terminal;
use viewer::Viewer;
use viewport::Sitting;
use worker::Worker;

/// The least time from one step to the next in play.
const PACE: Duration = Duration::from_millis(40);

/// How long to wait for a key while a worker may have news, and while none can.
const BUSY_POLL: Duration = Duration::from_millis(5);
const IDLE_POLL: Duration = Duration::from_millis(50);

/// Watch a pattern in the terminal or a browser; press ? there for the keys
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Later,

    /// Serve the viewer's page to a browser on this machine
    #[arg(long)]
    web: bool,

    /// The port for --web [default: 32323, or the next that is free]
    #[arg(long, requires = "web")]
    port: Option<u16>,
}

pub fn main(args: Args) -> Outcome {
    if args.web {
        return web::serve(&args.input, args.port);
    }
    if !io::stdout().is_terminal() {
        return Err(Failure::new(
            "the viewer needs a terminal; `hashlife render` draws to a file",
        ));
    }
    let viewer = Viewer::new(args.input.load()?);
    // Dropped in reverse, so a signal cannot end the process before the terminal is restored.
    let guard = Guard::new();
    let mut terminal = Terminal::open()?;
    run(&mut terminal, viewer, guard.cancel())
}

fn run(terminal: &mut Terminal, mut viewer: Viewer, signal: &Cancel) -> Outcome {
    let mut stepper = Worker::start(Leap::run)?;
    let mut painter = Worker::start(Sitting::paint)?;
    let (mut next_step, mut next_draw) = (Instant::now(), Some(Instant::now()));
    while !signal.is_cancelled() {
        let now = Instant::now();
        if let Some(landing) = stepper.finished()? {
            viewer.finish_step(landing);
            next_draw = Some(now);
        }
        if let Some(painted) = painter.finished()? {
            viewer.finish_painting(painted);
            next_draw = Some(now);
        }
        if next_draw.is_some_and(|due| due <= now) {
            let area = terminal.draw(|frame| screen::draw(frame, &viewer))?;
            viewer.resize(screen::canvas(area).as_size());
            next_draw = stepper.is_busy().then_some(now + IDLE_POLL);
        }
        if !painter.is_busy()
            && let Some(sitting) = viewer.next_sitting()
        {
            painter.give(sitting);
        }
        if !stepper.is_busy()
            && (now >= next_step || !viewer.player.is_playing())
            && let Some(step) = viewer.next_step()
        {
            stepper.give(step);
            (next_step, next_draw) = (now + PACE, Some(now + IDLE_POLL));
        }

        let busy = stepper.is_busy() || painter.is_busy() || viewer.player.is_playing();
        if let Some(event) = terminal.next_event(if busy { BUSY_POLL } else { IDLE_POLL })? {
            if let Event::Key(key) = event {
                match keys::action(key) {
                    Some(Action::Quit) => return Ok(()),
                    Some(Action::Interrupt) => break,
                    Some(action) => viewer.act(action),
                    None => {}
                }
            }
            next_draw = Some(now);
        }
    }
    Err(Failure::interrupted("interrupted"))
}
