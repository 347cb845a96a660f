//! Lines and labels, written as SVG or painted as PNG.
//!
//! A plotting crate would need a system font for PNG, or one registered for the whole process.

use std::io;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::error::Result;

pub(super) const WIDTH: usize = 800;
pub(super) const HEIGHT: usize = 600;

pub(super) const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);

pub(super) type Colour = [u8; 3];
pub(super) type Point = (f64, f64);

const INK: Colour = [0x22, 0x28, 0x31];

/// The point of a label that is given.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

struct Line {
    points: Vec<Point>,
    colour: Colour,
    width: f64,
}

/// Labels lie over lines, on a white ground.
#[derive(Default)]
pub(super) struct Drawing {
    lines: Vec<Line>,
    labels: Vec<(Point, Anchor, String)>,
}

impl Drawing {
    /// A line with round ends through `points`, of which there are some. One point makes a dot.
    pub fn line(&mut self, mut points: Vec<Point>, colour: Colour, width: f64) {
        points.dedup_by(|a, b| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < 0.25);
        if let [only] = points[..] {
            points.push(only);
        }
        self.lines.push(Line {
            points,
            colour,
            width,
        });
    }

    /// One line of text, whose middle is at the height of `at`.
    pub fn label(&mut self, at: Point, anchor: Anchor, text: &str) {
        // XML allows none of these, even when escaped.
        let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        self.labels
            .push((at, anchor, text.replace(is_unprintable, " ")));
    }

    pub fn to_svg(&self) -> String {
        let hex = |[red, green, blue]: Colour| format!("#{red:02x}{green:02x}{blue:02x}");
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{HEIGHT}' \
             viewBox='0 0 {WIDTH} {HEIGHT}' font-family='sans-serif' font-size='12' fill='{}' \
             stroke-linecap='round' stroke-linejoin='round'>\n\
             <rect width='100%' height='100%' fill='white'/>\n",
            hex(INK)
        );
        for line in &self.lines {
            let points: Vec<_> = line
                .points
                .iter()
                .map(|(x, y)| format!("{x:.1},{y:.1}"))
                .collect();
            svg += &format!(
                "<polyline fill='none' stroke='{}' stroke-width='{}' points='{}'/>\n",
                hex(line.colour),
                line.width,
                points.join(" ")
            );
        }
        for ((x, y), anchor, text) in &self.labels {
            let (anchor, y) = (["start", "middle", "end"][*anchor as usize], y + 4.0);
            let text = text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;");
            svg += &format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{text}</text>\n");
        }
        svg + "</svg>\n"
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut canvas = Canvas(vec![[0xff; 3]; WIDTH * HEIGHT]);
        self.lines.iter().for_each(|line| canvas.stroke(line));
        for (at, anchor, text) in &self.labels {
            canvas.write(*at, *anchor, text);
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        let encode = || {
            let mut writer = encoder.write_header()?;
            writer.write_image_data(canvas.0.as_flattened())?;
            writer.finish()
        };
        encode().map_err(io::Error::from)?;
        Ok(bytes)
    }
}

struct Canvas(Vec<Colour>);

impl Canvas {
    fn blend(&mut self, x: usize, y: usize, colour: Colour, cover: f64) {
        if x < WIDTH && y < HEIGHT && cover > 0.0 {
            for (old, new) in self.0[y * WIDTH + x].iter_mut().zip(colour) {
                *old = (f64::from(*old) * (1.0 - cover) + f64::from(new) * cover).round() as u8;
            }
        }
    }

    /// Covers each pixel by how near its centre is to the line.
    fn stroke(&mut self, line: &Line) {
        let reach = line.width / 2.0 + 0.5;
        let span = |a: f64, b: f64| (a.min(b) - reach) as usize..=(a.max(b) + reach) as usize;
        for (&(x0, y0), &(x1, y1)) in line.points.iter().zip(&line.points[1..]) {
            let (dx, dy) = (x1 - x0, y1 - y0);
            for y in span(y0, y1) {
                for x in span(x0, x1) {
                    let (u, v) = (x as f64 + 0.5 - x0, y as f64 + 0.5 - y0);
                    let along = ((u * dx + v * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
                    let distance = ((u - along * dx).powi(2) + (v - along * dy).powi(2)).sqrt();
                    self.blend(x, y, line.colour, (reach - distance).min(1.0));
                }
            }
        }
    }

    fn write(&mut self, (x, y): Point, anchor: Anchor, text: &str) {
        let glyph = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
        let before = text.chars().count() * LETTER_WIDTH * anchor as usize / 2;
        let (left, top) = ((x as usize).saturating_sub(before), (y - 8.0) as usize);
        let glyphs = text
            .chars()
            .filter_map(|letter| glyph(letter).or(glyph('?')));
        for (left, glyph) in (left..WIDTH).step_by(LETTER_WIDTH).zip(glyphs) {
            for (y, row) in (top..).zip(glyph.rows()) {
                for (x, &cover) in (left..).zip(row) {
                    self.blend(x, y, INK, f64::from(cover) / 255.0);
                }
            }
        }
    }
}
