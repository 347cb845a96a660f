//! The viewer's state, which knows of no terminal and no thread.

use hashlife::Pattern;
use ratatui::layout::Size;

use super::keys::Action;
use super::player::{Landing, Leap, Player};
use super::viewport::{Painting, Sitting, Viewport};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    No,
    Once,
    Always,
}

pub struct Viewer {
    pub player: Player,
    pub viewport: Viewport,
    pub fit: Fit,
    /// Whether a character is 2×4 Braille dots, or else 1×2 blocks.
    pub dots: bool,
    pub help: bool,
    /// What went wrong. It shows until the next key.
    pub message: Option<String>,
    pub painting: Option<Painting>,
    /// In characters.
    canvas: Size,
    /// Whether anything has changed since the last sitting began.
    stale: bool,
    /// Whether the pattern has changed since the last painting ended.
    unseen: bool,
}

impl Viewer {
    pub fn new(pattern: Pattern) -> Self {
        Self {
            player: Player::new(pattern),
            viewport: Viewport::ORIGIN,
            fit: Fit::Once,
            dots: false,
            help: false,
            message: None,
            painting: None,
            canvas: Size::ZERO,
            stale: true,
            unseen: true,
        }
    }

    pub fn act(&mut self, action: Action) {
        self.message = None;
        self.help = action == Action::Help && !self.help;
        let size = self.size();
        match action {
            Action::PlayOrPause => self.player.play_or_pause(),
            Action::Stop => self.player.stop(),
            Action::Step => self.player.step_once(),
            Action::Faster => self.player.change_speed(1),
            Action::Slower => self.player.change_speed(-1),
            Action::Back => {
                self.message = self.player.back().err();
                self.stale = true;
            }
            Action::Rewind => {
                self.player.rewind();
                self.stale = true;
            }
            Action::Pan(x, y) => self.look(Fit::No).pan([x, y], size),
            Action::ZoomIn => self.look(Fit::No).zoom_in(),
            Action::ZoomOut => self.look(Fit::No).zoom_out(),
            Action::Fit => _ = self.look(Fit::Once),
            Action::KeepFitted if self.fit == Fit::Always => self.fit = Fit::No,
            Action::KeepFitted => _ = self.look(Fit::Always),
            Action::Dots => (self.dots, self.stale) = (!self.dots, true),
            Action::Help | Action::Quit | Action::Interrupt => {}
        }
    }

    pub fn resize(&mut self, canvas: Size) {
        self.stale |= canvas != self.canvas;
        self.canvas = canvas;
    }

    /// Begins the next step. It waits for the last to be drawn, so that play skips no frame.
    pub fn next_step(&mut self) -> Option<Leap> {
        if self.unseen {
            return None;
        }
        self.player.next_step()
    }

    pub fn finish_step(&mut self, landing: Landing) {
        match self.player.finish_step(landing) {
            Ok(true) => (self.stale, self.unseen) = (true, true),
            Ok(false) => {}
            Err(message) => self.message = Some(message),
        }
    }

    /// Begins a new painting, if the last is out of date.
    pub fn next_sitting(&mut self) -> Option<Sitting> {
        let pattern = self.player.pattern();
        let counted = (self.painting.as_ref()).filter(|old| old.generation == pattern.generation());
        std::mem::take(&mut self.stale).then(|| Sitting {
            pattern: pattern.clone(),
            viewport: (self.fit == Fit::No).then(|| self.viewport.clone()),
            size: self.size(),
            population: counted.map(|old| old.population.clone()),
        })
    }

    pub fn finish_painting(&mut self, painted: hashlife::Result<Painting>) {
        self.unseen = false;
        match painted {
            Ok(painting) => {
                if let Some(fitted) = &painting.fitted
                    && self.fit != Fit::No
                {
                    self.viewport = fitted.clone();
                    if self.fit == Fit::Once && !self.stale {
                        self.fit = Fit::No;
                    }
                }
                self.painting = Some(painting);
            }
            Err(error) => {
                self.player.stop();
                self.message = Some(error.to_string());
            }
        }
    }

    /// The viewport, which is about to change.
    fn look(&mut self, fit: Fit) -> &mut Viewport {
        (self.fit, self.stale) = (fit, true);
        &mut self.viewport
    }

    /// The canvas in pixels, of which there is always one.
    fn size(&self) -> [u32; 2] {
        let (across, down) = if self.dots { (2, 4) } else { (1, 2) };
        let Size { width, height } = self.canvas;
        [across * u32::from(width), down * u32::from(height)].map(|side| side.max(1))
    }
}
