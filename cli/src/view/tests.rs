//! The viewer driven by keys, with its jobs run in place and its screen in memory.

use hashlife::{BigInt, BigUint, Engine, Pattern, Zoom};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Size;

use super::keys::{self, Action};
use super::player::HISTORY;
use super::screen;
use super::viewer::Viewer;

const GLIDER: &str = "bo$2bo$3o!";

fn open(pattern: Pattern) -> Viewer {
    let mut viewer = Viewer::new(pattern);
    viewer.resize(Size::new(80, 22));
    paint(&mut viewer);
    viewer
}

fn glider() -> Viewer {
    open(GLIDER.parse().unwrap())
}

fn paint(viewer: &mut Viewer) {
    if let Some(sitting) = viewer.next_sitting() {
        viewer.finish_painting(sitting.paint());
    }
}

/// One turn of the main loop.
fn tick(viewer: &mut Viewer) {
    if let Some(step) = viewer.next_step() {
        viewer.finish_step(step.run());
    }
    paint(viewer);
}

fn press(viewer: &mut Viewer, key: char) {
    viewer.act(keys::action(KeyCode::Char(key).into()).unwrap());
}

fn type_in(viewer: &mut Viewer, keys: &str) {
    for key in keys.chars() {
        press(viewer, key);
        tick(viewer);
    }
}

fn generation(viewer: &Viewer) -> u64 {
    let shown = &viewer.painting.as_ref().unwrap().generation;
    shown.try_into().unwrap()
}

fn lines(viewer: &mut Viewer, width: u16, height: u16) -> Vec<String> {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    viewer.resize(screen::canvas(terminal.get_frame().area()).as_size());
    paint(viewer);
    let frame = terminal.draw(|frame| screen::draw(frame, viewer)).unwrap();
    let line = |y| (0..width).map(|x| frame.buffer[(x, y)].symbol()).collect();
    (0..height).map(line).collect()
}

#[test]
fn steps_go_forward_and_back_in_powers_of_two() {
    let mut viewer = glider();
    for (keys, reached) in [("[n", 1), ("]]]n", 9), ("[n", 13), ("bb", 1), ("nnr", 0)] {
        type_in(&mut viewer, keys);
        assert_eq!(generation(&viewer), reached);
        let expected = GLIDER.parse::<Pattern>().unwrap().advance(reached);
        assert_eq!(*viewer.player.pattern(), expected.unwrap());
    }
    type_in(&mut viewer, "b");
    assert_eq!(viewer.message.as_deref(), Some("this is the start"));
}

#[test]
fn play_draws_every_step_and_keeps_a_bounded_history() {
    let mut viewer = glider();
    press(&mut viewer, ' ');
    let step = viewer.next_step().unwrap();
    assert!(viewer.next_step().is_none());
    viewer.finish_step(step.run());
    assert!(viewer.next_step().is_none());
    paint(&mut viewer);
    (0..HISTORY + 4).for_each(|_| tick(&mut viewer));
    type_in(&mut viewer, " ");
    assert_eq!(generation(&viewer), HISTORY as u64 + 5);
    (0..HISTORY + 1).for_each(|_| press(&mut viewer, 'b'));
    tick(&mut viewer);
    assert_eq!(generation(&viewer), 5);
    assert!(viewer.message.unwrap().starts_with("no earlier step"));
}

#[test]
fn an_abandoned_step_changes_nothing_even_if_it_had_ended() {
    for (key, reached) in [(' ', 1), ('b', 0), ('r', 0), (']', 3)] {
        let mut viewer = glider();
        type_in(&mut viewer, " ");
        let step = viewer.next_step().unwrap();
        let ended = step.clone().run();
        press(&mut viewer, key);
        viewer.finish_step(ended);
        viewer.finish_step(step.run());
        tick(&mut viewer);
        assert_eq!((generation(&viewer), viewer.message), (reached, None));
    }
}

#[test]
fn a_failed_step_pauses_and_says_why() {
    let last = (BigUint::from(1_u8) << 16_384_u32) - 2_u8;
    let start = GLIDER.parse::<Pattern>().unwrap().with_generation(&last);
    let mut viewer = open(start.unwrap());
    type_in(&mut viewer, " ");
    tick(&mut viewer);
    assert!(!viewer.player.is_playing());
    assert!(lines(&mut viewer, 80, 24)[23].contains("beyond the limit"));
    type_in(&mut viewer, "b");
    assert_eq!(viewer.message, None);
    assert_eq!(viewer.player.pattern().generation(), last);
}

#[test]
fn the_history_gives_way_before_memory_runs_out() {
    let engine = Engine::builder().memory_limit(1 << 20).threads(1).build();
    let mut rng = fastrand::Rng::with_seed(1);
    let soup = Pattern::from_cells((0..80_000).map(|_| (rng.i32(0..500), rng.i32(0..500))));
    let soup = soup.unwrap().with_engine(&engine);
    let mut viewer = open(soup.unwrap());
    press(&mut viewer, ' ');
    (0..80).for_each(|_| tick(&mut viewer));
    assert!(viewer.player.is_playing() && viewer.message.is_none());
    assert!((60..80).contains(&generation(&viewer)));
}

#[test]
fn the_screen_shows_the_cells_and_the_status() {
    let mut viewer = glider();
    type_in(&mut viewer, "-");
    assert_eq!(lines(&mut viewer, 5, 5)[..3], ["     ", "  ▀▄ ", " ▀▀▀ "]);
    type_in(&mut viewer, "d");
    assert_eq!(lines(&mut viewer, 2, 3)[0], "⢀⣢");
    viewer.resize(Size::new(80, 22));
    type_in(&mut viewer, &("]".repeat(100) + "nf"));
    assert_eq!(
        lines(&mut viewer, 80, 24)[22].trim_end(),
        "paused  gen 1.267e30  pop 5  step 2^100  zoom 2  at (3.169e29, 3.169e29)"
    );
}

#[test]
fn any_size_of_screen_will_do() {
    let mut viewer = glider();
    for keys in ["f", "?", "d", "a", "h", "+"] {
        type_in(&mut viewer, keys);
        for (width, height) in [(0, 0), (1, 1), (1, 3), (7, 2), (300, 90)] {
            assert_eq!(lines(&mut viewer, width, height).len(), usize::from(height));
            assert_eq!(viewer.message, None);
        }
    }
}

#[test]
fn pan_and_zoom_undo_each_other() {
    let mut viewer = glider();
    let fitted = viewer.viewport.clone();
    type_in(&mut viewer, "----lj");
    assert_eq!(viewer.viewport.zoom, Zoom::Out(3));
    let [x, y] = fitted.centre.clone();
    assert_eq!(viewer.viewport.centre, [x + 80, y + 48]);
    type_in(&mut viewer, "hk++++");
    assert_eq!(viewer.viewport, fitted);
    type_in(&mut viewer, "++++++");
    assert_eq!(viewer.viewport.zoom, Zoom::In(16));
}

#[test]
fn fitting_is_once_or_until_the_view_is_moved() {
    let mut viewer = glider();
    let start = viewer.viewport.centre[0].clone();
    for (keys, moved) in [("]]n", 0), ("f", 1), ("n", 1), ("an", 3), ("+n", 3)] {
        type_in(&mut viewer, keys);
        assert_eq!(viewer.viewport.centre[0], &start + BigInt::from(moved));
    }
    press(&mut viewer, 'f');
    let overtaken = viewer.next_sitting().unwrap();
    press(&mut viewer, '+');
    viewer.finish_painting(overtaken.paint());
    assert_eq!(viewer.viewport.zoom, Zoom::In(8));
}

#[test]
fn control_c_interrupts() {
    let with_control = |key| keys::action(KeyEvent::new(KeyCode::Char(key), KeyModifiers::CONTROL));
    assert_eq!(with_control('c'), Some(Action::Interrupt));
    assert_eq!(with_control('r'), None);
}

#[test]
fn states_have_the_colours_of_the_rule() {
    let mut viewer = open("x = 3, y = 1, rule = LifeHistory\nADF!".parse().unwrap());
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    paint(&mut viewer);
    let frame = terminal.draw(|frame| screen::draw(frame, &viewer)).unwrap();
    let (green, red) = (46, 196);
    for colour in [green, red].map(ratatui::style::Color::Indexed) {
        assert!(frame.buffer.content.iter().any(|cell| cell.fg == colour));
    }
}
