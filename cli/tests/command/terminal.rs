//! A terminal for the command to draw on.

use std::fs::File;
use std::io::Read;

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

/// A terminal that is nobody's controlling one, so closing it sends no signal.
pub struct Terminal {
    pub window: File,
    pub device: File,
}

impl Terminal {
    pub fn new() -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let window = openpt(flags).unwrap();
        unlockpt(&window).unwrap();
        let size = Winsize {
            ws_row: 8,
            ws_col: 60,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(&window, size).unwrap();
        let device = ioctl_tiocgptpeer(&window, flags).unwrap().into();
        Self {
            window: window.into(),
            device,
        }
    }

    pub fn is_raw(&self) -> bool {
        !(tcgetattr(&self.device).unwrap().local_modes).contains(LocalModes::ICANON)
    }

    /// Reads until `words` have been shown.
    pub fn expect(&mut self, words: &str) {
        let mut shown = Vec::new();
        while !shown.ends_with(words.as_bytes()) {
            let mut byte = [0];
            self.window.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
    }
}
