//! `hashlife render`.

use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use hashlife::{Animation, BigUint, Picture, Rect, Zoom};

use crate::args::Later;
use crate::failure::{Failure, Outcome};
use crate::numbers;
use crate::watch::watch;

const EXAMPLES: &str = "\
Examples:
  hashlife render patterns/gosper.rle -n 10^30 -o stream.png
  hashlife render patterns/gosper.rle --region -2,-2,60,40 --zoom 8 -o gun.png
  hashlife render 'bo2bo$o$o3bo$4o!' --frames 4 --follow -o lwss.gif";

const FRAMES: u32 = 60;

/// Draw a pattern as a PNG picture or an animated GIF
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write: .png for a picture, .gif for an animation
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    #[command(flatten)]
    input: Later,

    #[command(flatten)]
    look: Look,

    #[command(flatten)]
    film: Film,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
struct Look {
    /// The cells to show [default: the bounding box and a margin]
    #[arg(long, value_name = "X,Y,W,H", value_parser = numbers::region, allow_hyphen_values = true)]
    region: Option<Rect>,

    /// Pixels to a cell's side: 8, 1, 1/16 or 1/2^100 [default: the closest that fits]
    #[arg(short, long, allow_hyphen_values = true)]
    zoom: Option<Zoom>,

    /// Exactly this many pixels, with the region in the middle: 640x480
    #[arg(short, long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,

    /// At most this many pixels, in the region's shape [default: 800x800]
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with_all = ["size", "zoom"])]
    max_size: Option<(u32, u32)>,

    /// The colours of live and dead cells: 000000,ffffff is black on white
    #[arg(long, alias = "colors", value_name = "LIVE,DEAD", value_parser = colours)]
    colours: Option<([u8; 3], [u8; 3])>,

    /// Draw no lines between cells
    #[arg(long)]
    no_grid_lines: bool,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Animation")]
struct Film {
    /// The number of frames [default: 60]
    #[arg(long, value_name = "COUNT")]
    #[arg(value_parser = numbers::small::<u32>, allow_hyphen_values = true)]
    frames: Option<u32>,

    /// The generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = numbers::count, allow_hyphen_values = true)]
    step: Option<BigUint>,

    /// How long each frame shows [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = numbers::duration, allow_hyphen_values = true)]
    delay: Option<Duration>,

    /// Move the view with a spaceship
    #[arg(long)]
    follow: bool,
}

pub fn main(args: Args) -> Outcome {
    let animated = args.is_animated()?;
    hashlife::format::check_writable(&args.output)?;
    let picture = args.look.picture();
    if animated {
        let animation = args.film.animation(picture);
        animation.check().map_err(Failure::usage)?;
        let pattern = args.input.load()?;
        watch("drawing", |control| {
            animation.save_gif(&pattern.with_control(control), &args.output)
        })?;
    } else {
        picture.check().map_err(Failure::usage)?;
        picture.draw(&args.input.load()?)?.save_png(&args.output)?;
    }
    Ok(())
}

impl Args {
    fn is_animated(&self) -> Outcome<bool> {
        let extension = self.output.extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("gif") => Ok(true),
            Some("png") if self.film == Film::default() => Ok(false),
            Some("png") => Err(Failure::usage(
                "--frames, --step, --delay and --follow need an output that ends in .gif",
            )),
            _ => Err(Failure::usage(format_args!(
                "{}: the output must end in .png or .gif",
                self.output.display()
            ))),
        }
    }
}

impl Look {
    fn picture(self) -> Picture {
        let mut picture = Picture::new().grid_lines(!self.no_grid_lines);
        if let Some(region) = self.region {
            picture = picture.region(region);
        }
        if let Some(zoom) = self.zoom {
            picture = picture.zoom(zoom);
        }
        if let Some((width, height)) = self.size {
            picture = picture.size(width, height);
        }
        if let Some((width, height)) = self.max_size {
            picture = picture.max_size(width, height);
        }
        if let Some((live, dead)) = self.colours {
            picture = picture.colours(live, dead);
        }
        picture
    }
}

impl Film {
    fn animation(self, picture: Picture) -> Animation {
        let mut animation = Animation::new(picture, self.frames.unwrap_or(FRAMES));
        if let Some(step) = self.step {
            animation = animation.step(step);
        }
        if let Some(delay) = self.delay {
            animation = animation.delay(delay);
        }
        animation.follow(self.follow)
    }
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let sides = numbers::small(width).ok().zip(numbers::small(height).ok());
    sides.ok_or_else(|| "expected a width and a height in pixels, such as 640x480".into())
}

fn colours(text: &str) -> Result<([u8; 3], [u8; 3]), String> {
    let colour = |text: &str| {
        let hex = text.trim().trim_start_matches('#');
        let [_, rgb @ ..] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
        (hex.len() == 6 && !hex.starts_with('+')).then_some(rgb)
    };
    (text.split_once(','))
        .and_then(|(live, dead)| colour(live).zip(colour(dead)))
        .ok_or_else(|| "expected two colours in hexadecimal, such as 000000,ffffff".into())
}
