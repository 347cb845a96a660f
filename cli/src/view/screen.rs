//! Laying the viewer out in characters.

use std::fmt::Display;

use hashlife::render::Raster;
use ratatui::Frame;
use ratatui::buffer::Cell;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::keys::{HELP, HINTS};
use super::viewer::{Fit, Viewer};
use crate::numbers::grouped;

/// The rows for the status and the hints.
const FOOTER: u16 = 2;

/// Longer numbers are cut short.
const MOST_DIGITS: usize = 10;

/// The colour of each pixel.
type Ink<'a> = dyn Fn(u32, u32) -> Color + 'a;

/// The part of `screen` that shows cells.
pub fn canvas(screen: Rect) -> Rect {
    Rect {
        height: screen.height.saturating_sub(FOOTER),
        ..screen
    }
}

pub fn draw(frame: &mut Frame<'_>, viewer: &Viewer) {
    let canvas = canvas(frame.area());
    if let Some(painting) = &viewer.painting {
        let fill = if viewer.dots { dots } else { blocks };
        let (raster, rule) = (&painting.raster, viewer.player.pattern().rule());
        let ink = |x, y| match rule.has_colours() {
            true => nearest(raster.colour(x, y)),
            false => grey(raster.shade(x, y)),
        };
        // No pixel is so far out.
        let background = ink(u32::MAX, 0);
        for at in canvas.positions() {
            let cell = frame.buffer_mut()[at].set_bg(background);
            fill(cell, raster, &ink, at.x.into(), at.y.into());
        }
    }
    let hints = match &viewer.message {
        Some(message) => Line::from(message.as_str()).red().bold(),
        None => Line::from(HINTS),
    };
    let footer = [Line::from(status(viewer)).reversed(), hints];
    for (line, row) in (footer.into_iter()).zip(frame.area().rows().skip(canvas.height.into())) {
        frame.render_widget(line, row);
    }
    if viewer.help {
        help(frame, viewer);
    }
}

/// Two pixels, one above the other. A dead one is always background, for terminals without colour.
fn blocks(cell: &mut Cell, raster: &Raster, ink: &Ink<'_>, x: u32, y: u32) {
    match [2 * y, 2 * y + 1].map(|y| (raster.shade(x, y) > 0.0).then(|| ink(x, y))) {
        [None, None] => cell.set_char(' '),
        [None, Some(lower)] => cell.set_char('▄').set_fg(lower),
        [Some(upper), None] => cell.set_char('▀').set_fg(upper),
        [Some(upper), Some(lower)] if upper == lower => cell.set_char('█').set_fg(upper),
        [Some(upper), Some(lower)] => cell.set_char('▀').set_fg(upper).set_bg(lower),
    };
}

/// Two columns of four pixels, which share the colour of the strongest.
fn dots(cell: &mut Cell, raster: &Raster, ink: &Ink<'_>, x: u32, y: u32) {
    const BRAILLE_BITS: [u32; 8] = [0, 3, 1, 4, 2, 5, 6, 7];
    let (mut bits, mut strongest) = (0, (0.0, 0, 0));
    for (dot, bit) in (0..).zip(BRAILLE_BITS) {
        let (x, y) = (2 * x + dot % 2, 4 * y + dot / 2);
        let shade = raster.shade(x, y);
        bits |= u32::from(shade > 0.0) << bit;
        if shade > strongest.0 {
            strongest = (shade, x, y);
        }
    }
    if let Some(symbol) = char::from_u32(0x2800 + bits).filter(|_| bits != 0) {
        cell.set_char(symbol).set_fg(ink(strongest.1, strongest.2));
    }
}

/// Of the 256 colours, which more terminals have than true colour, 16 is black and 232 on are grey.
fn grey(shade: f32) -> Color {
    Color::Indexed(match shade {
        0.0 => 16,
        _ => 234 + (shade * 21.0) as u8,
    })
}

/// The nearest of the 256 colours: one of the 24 greys, or of the 6×6×6 from 16 on.
fn nearest(colour: [u8; 3]) -> Color {
    let [red, green, blue] = colour.map(|value| match value {
        ..48 => 0,
        _ => ((value - 35) / 40).max(1),
    });
    Color::Indexed(match colour {
        [value @ 4..244, ..] if colour == [value; 3] => 232 + (value - 4) / 10,
        _ => 16 + 36 * red + 6 * green + blue,
    })
}

fn status(viewer: &Viewer) -> String {
    let player = &viewer.player;
    let mut fields = vec![match player.percent() {
        Some(percent) => format!("stepping {percent}%"),
        None if player.is_playing() => "playing".into(),
        None => "paused".into(),
    }];
    if let Some(painting) = &viewer.painting {
        fields.push(format!("gen {}", brief(&painting.generation)));
        fields.push(format!("pop {}", brief(&painting.population)));
    }
    fields.push(match player.step_log2() {
        log2 @ ..=9 => format!("step {}", 1 << log2),
        log2 => format!("step 2^{log2}"),
    });
    let zoom = viewer.viewport.zoom;
    let fitted = if viewer.fit == Fit::Always {
        " auto"
    } else {
        ""
    };
    let [x, y] = viewer.viewport.centre.each_ref().map(brief);
    fields.extend([format!("zoom {zoom}{fitted}"), format!("at ({x}, {y})")]);
    fields.join("  ")
}

/// `1,234,567`, or the first digits and a power of ten.
fn brief(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-').len();
    if digits <= MOST_DIGITS {
        return grouped(text);
    }
    let (first, rest) = text.split_at(text.len() - digits + 1);
    format!("{first}.{}e{}", &rest[..3], digits - 1)
}

fn help(frame: &mut Frame<'_>, viewer: &Viewer) {
    let text = Text::from_iter(HELP.map(|(keys, action)| format!("{keys:14}{action}")));
    let area = frame.area().centered(
        Constraint::Length(text.width() as u16 + 4),
        Constraint::Length(text.height() as u16 + 2),
    );
    let block = Block::bordered()
        .title(format!(" {} ", viewer.player.pattern().rule()))
        .padding(Padding::horizontal(1));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(text).block(block), area);
}
