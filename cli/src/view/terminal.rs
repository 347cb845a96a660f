//! The terminal, which may close at any time.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{self, Event};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{LeaveAlternateScreen, disable_raw_mode, is_raw_mode_enabled};
use ratatui::layout::Rect;
use ratatui::{DefaultTerminal, Frame};

use crate::failure::{Failure, Outcome};

/// Dropping it restores as much of the terminal as is still there.
pub struct Terminal {
    /// Its own `drop` panics if the terminal has closed.
    screen: ManuallyDrop<DefaultTerminal>,
    events: Receiver<io::Result<Event>>,
    has_keyboard: bool,
    _restore: Restore,
}

impl Terminal {
    pub fn open() -> Outcome<Self> {
        let (has_keyboard, restore) = (io::stdin().is_terminal(), Restore);
        // This also makes a panic on any thread restore the terminal before its message is printed.
        let screen = ManuallyDrop::new(ratatui::try_init().map_err(unusable)?);
        // Once the terminal has closed, crossterm's `read` and `poll` spin and never return.
        let (sender, events) = mpsc::sync_channel(0);
        std::thread::Builder::new()
            .spawn(move || while sender.send(event::read()).is_ok() {})
            .map_err(unusable)?;
        Ok(Self {
            screen,
            events,
            has_keyboard,
            _restore: restore,
        })
    }

    /// Fills the screen, and gives its area.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> Outcome<Rect> {
        let area = self.screen.draw(paint).map(|frame| frame.area);
        self.check_open()?;
        area.map_err(unusable)
    }

    /// The next key or change of size, if one comes within `patience`.
    pub fn next_event(&self, patience: Duration) -> Outcome<Option<Event>> {
        let event = self.events.recv_timeout(patience);
        self.check_open()?;
        match event {
            Ok(event) => event.map(Some).map_err(unusable),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(cause) => Err(unusable(cause)),
        }
    }

    /// After a hang-up, a terminal no longer answers as one.
    fn check_open(&self) -> Outcome {
        if io::stdout().is_terminal() && io::stdin().is_terminal() == self.has_keyboard {
            Ok(())
        } else {
            Err(Failure::interrupted("the terminal has closed"))
        }
    }
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // Leaving again after a panic would move the cursor back over its message. The keyboard
        // and the screen may be two terminals, so each is restored whether or not the other is.
        if is_raw_mode_enabled().unwrap_or(true) {
            let _ = disable_raw_mode();
            let _ = execute!(io::stdout(), LeaveAlternateScreen);
        }
        let _ = execute!(io::stdout(), Show);
    }
}

fn unusable(cause: impl std::fmt::Display) -> Failure {
    Failure::new(format_args!("cannot use the terminal: {cause}"))
}
