//! Laying the viewer out in characters.

use std::fmt::Display;

use hashlife::Raster;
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
        for at in canvas.positions() {
            let cell = frame.buffer_mut()[at].set_bg(grey(0.0));
            fill(cell, &painting.raster, at.x.into(), at.y.into());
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
fn blocks(cell: &mut Cell, raster: &Raster, x: u32, y: u32) {
    match [raster.shade(x, 2 * y), raster.shade(x, 2 * y + 1)] {
        [0.0, 0.0] => cell.set_char(' '),
        [0.0, lower] => cell.set_char('▄').set_fg(grey(lower)),
        [upper, lower] if upper == lower => cell.set_char('█').set_fg(grey(upper)),
        [upper, lower] => cell.set_char('▀').set_fg(grey(upper)).set_bg(grey(lower)),
    };
}

/// Two columns of four pixels, which share the strongest of their shades.
fn dots(cell: &mut Cell, raster: &Raster, x: u32, y: u32) {
    const BRAILLE_BITS: [u32; 8] = [0, 3, 1, 4, 2, 5, 6, 7];
    let (mut bits, mut strongest) = (0, 0.0_f32);
    for (dot, bit) in (0..).zip(BRAILLE_BITS) {
        let shade = raster.shade(2 * x + dot % 2, 4 * y + dot / 2);
        bits |= u32::from(shade > 0.0) << bit;
        strongest = strongest.max(shade);
    }
    if let Some(symbol) = char::from_u32(0x2800 + bits).filter(|_| bits != 0) {
        cell.set_char(symbol).set_fg(grey(strongest));
    }
}

/// Of the 256 colours, which more terminals have than true colour, 16 is black and 232 on are grey.
fn grey(shade: f32) -> Color {
    Color::Indexed(match shade {
        0.0 => 16,
        _ => 234 + (shade * 21.0) as u8,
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
