//! `hashlife view` on a terminal that closes, or that has to be restored.

use std::fs::File;
use std::io::Write;

use super::shell::{Running, Shell};
use super::terminal::Terminal;

/// Leaves the alternate screen, and shows the cursor.
const RESTORE: &str = "\x1b[?1049l\x1b[?25h";

fn view(shell: &Shell, keyboard: &File, screen: &mut Terminal) -> Running {
    let mut command = shell.command("exec hashlife view gun.rle");
    command.stdin(keyboard.try_clone().unwrap());
    command.stdout(screen.device.try_clone().unwrap());
    command.stderr(screen.device.try_clone().unwrap());
    let running = Running(command.spawn().unwrap());
    screen.expect("paused");
    running
}

#[test]
fn the_viewer_ends_when_its_terminal_closes() {
    let shell = Shell::new();
    for keys in ["", " "] {
        let mut terminal = Terminal::new();
        let running = view(&shell, &terminal.device.try_clone().unwrap(), &mut terminal);
        terminal.window.write_all(keys.as_bytes()).unwrap();
        drop(terminal);
        assert_eq!(running.wait().status, Some(130));
    }
}

#[test]
fn what_is_left_of_the_terminal_is_restored() {
    let shell = Shell::new();
    let (keyboard, mut screen) = (Terminal::new(), Terminal::new());
    let running = view(&shell, &keyboard.device, &mut screen);
    drop(keyboard);
    assert_eq!(running.wait().status, Some(130));
    screen.expect(RESTORE);
    screen.expect("has closed");

    let keyboard = Terminal::new();
    let running = view(&shell, &keyboard.device, &mut screen);
    assert!(keyboard.is_raw());
    drop(screen);
    assert_eq!(running.wait().status, Some(130));
    assert!(!keyboard.is_raw());
}

#[test]
fn a_key_or_a_signal_restores_the_terminal() {
    let shell = Shell::new();
    for (end, status) in [("q", 0), ("TERM", 130), ("HUP", 130), ("QUIT", 130)] {
        let mut terminal = Terminal::new();
        let running = view(&shell, &terminal.device.try_clone().unwrap(), &mut terminal);
        assert!(terminal.is_raw());
        match end {
            "q" => terminal.window.write_all(b"q").unwrap(),
            signal => running.signal(signal),
        }
        terminal.expect(RESTORE);
        assert_eq!(
            (running.wait().status, terminal.is_raw()),
            (Some(status), false)
        );
    }
}
