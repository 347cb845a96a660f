//! Squares, lines and labels, written as SVG or painted as PNG.
//!
//! A plotting crate would need a system font for PNG, or one registered for the whole process.

use std::io;
use std::path::Path;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::error::{Error, Result};
use crate::sys::write_atomically;

pub(super) const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);

pub(super) type Colour = [u8; 3];
pub(super) type Point = (f64, f64);

const INK: Colour = [0x22, 0x28, 0x31];

pub(super) fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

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

/// The corner and the side, in whole pixels.
struct Square([usize; 2], usize, Colour);

/// Labels lie over lines and lines over squares, on a white ground.
pub(super) struct Drawing {
    size: [usize; 2],
    squares: Vec<Square>,
    lines: Vec<Line>,
    labels: Vec<(Point, Anchor, String)>,
}

impl Drawing {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            size: [width, height],
            squares: Vec::new(),
            lines: Vec::new(),
            labels: Vec::new(),
        }
    }

    pub fn square(&mut self, corner: [usize; 2], side: usize, colour: Colour) {
        self.squares.push(Square(corner, side, colour));
    }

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
        let [width, height] = self.size;
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='12' fill='{}' \
             stroke-linecap='round' stroke-linejoin='round'>\n\
             <rect width='100%' height='100%' fill='white'/>\n",
            hex(INK)
        );
        for &Square([x, y], side, colour) in &self.squares {
            let fill = hex(colour);
            svg +=
                &format!("<rect x='{x}' y='{y}' width='{side}' height='{side}' fill='{fill}'/>\n");
        }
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
        let [width, height] = self.size;
        let mut canvas = Canvas {
            pixels: vec![[0xff; 3]; width * height],
            width,
        };
        for &Square([left, top], side, colour) in &self.squares {
            for y in top..top + side {
                (left..left + side).for_each(|x| canvas.blend(x, y, colour, 1.0));
            }
        }
        self.lines.iter().for_each(|line| canvas.stroke(line));
        for (at, anchor, text) in &self.labels {
            canvas.write(*at, *anchor, text);
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let encode = || {
            let mut writer = encoder.write_header()?;
            writer.write_image_data(canvas.pixels.as_flattened())?;
            writer.finish()
        };
        encode().map_err(io::Error::from)?;
        Ok(bytes)
    }

    /// Writes an SVG or a PNG file, as the extension says. `what` names the drawing in an error.
    pub fn save(&self, path: &Path, what: &str) -> Result<()> {
        let bytes = match path.extension().unwrap_or_default() {
            extension if extension.eq_ignore_ascii_case("svg") => self.to_svg().into_bytes(),
            extension if extension.eq_ignore_ascii_case("png") => self.to_png()?,
            _ => {
                let error = Error::invalid(format!("{what} is saved as .svg or .png"));
                return Err(error.context(path.display()));
            }
        };
        write_atomically(path, |file| Ok(file.write_all(&bytes)?))
    }
}

struct Canvas {
    pixels: Vec<Colour>,
    width: usize,
}

impl Canvas {
    fn blend(&mut self, x: usize, y: usize, colour: Colour, cover: f64) {
        if x < self.width
            && cover > 0.0
            && let Some(pixel) = self.pixels.get_mut(y * self.width + x)
        {
            for (old, new) in pixel.iter_mut().zip(colour) {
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
        for (left, glyph) in (left..self.width).step_by(LETTER_WIDTH).zip(glyphs) {
            for (y, row) in (top..).zip(glyph.rows()) {
                for (x, &cover) in (left..).zip(row) {
                    self.blend(x, y, INK, f64::from(cover) / 255.0);
                }
            }
        }
    }
}
