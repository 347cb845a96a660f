//! What the keys do.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub const HINTS: &str = "space play  n step  b back  [ ] speed  + - zoom  f fit  ? help  q quit";

pub const HELP: [(&str, &str); 13] = [
    ("space", "play or pause"),
    ("n, enter", "step"),
    ("b, backspace", "step back"),
    ("r", "return to the start"),
    ("] [", "double or halve the step"),
    ("esc", "stop, even within a step"),
    ("arrows, hjkl", "pan"),
    ("+ -", "zoom in or out"),
    ("f", "fit the pattern"),
    ("a", "keep it fitted, or stop"),
    ("d", "finer dots, or blocks"),
    ("?", "show or hide this help"),
    ("q", "quit"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    PlayOrPause,
    Stop,
    Step,
    Back,
    Rewind,
    Faster,
    Slower,
    Pan(i32, i32),
    ZoomIn,
    ZoomOut,
    Fit,
    KeepFitted,
    Dots,
    Help,
    Quit,
    Interrupt,
}

pub fn action(key: KeyEvent) -> Option<Action> {
    use KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};

    if key.is_release() {
        return None;
    }
    // With Alt too it is AltGr, which some keyboards need for brackets.
    if key.modifiers == KeyModifiers::CONTROL {
        return (key.code == Char('c')).then_some(Action::Interrupt);
    }
    Some(match key.code {
        Char(' ') => Action::PlayOrPause,
        Esc => Action::Stop,
        Char('n') | Enter => Action::Step,
        Char('b') | Backspace => Action::Back,
        Char('r') => Action::Rewind,
        Char(']') => Action::Faster,
        Char('[') => Action::Slower,
        Char('h') | Left => Action::Pan(-1, 0),
        Char('l') | Right => Action::Pan(1, 0),
        Char('k') | Up => Action::Pan(0, -1),
        Char('j') | Down => Action::Pan(0, 1),
        Char('+' | '=') => Action::ZoomIn,
        Char('-') => Action::ZoomOut,
        Char('f') => Action::Fit,
        Char('a') => Action::KeepFitted,
        Char('d') => Action::Dots,
        Char('?') => Action::Help,
        Char('q') => Action::Quit,
        _ => return None,
    })
}
