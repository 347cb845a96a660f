//! `hashlife render`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use hashlife::{Animation, BigUint, Picture, Rect, Zoom};

use crate::args::{Later, has_extension};
use crate::failure::{Failure, Outcome};
use crate::numbers;
use crate::watch::watch;

const EXAMPLES: &str = "\
Examples:
  hashlife render patterns/gosper.rle -n 10^30 -o stream.png
  hashlife render patterns/gosper.rle --region -2,-2,60,40 --zoom 8 -o gun.png
  hashlife render 'bo2bo$o$o3bo$4o!' --frames 4 --follow -o lwss.gif
  hashlife render acorn -n 500 --colours 000000,ffffff -o acorn.svg
  hashlife render gosper-gun --frames 30 -o gun-%02d.png
  hashlife render gosper-gun --heat 300 -o heat.png";

const FRAMES: u32 = 60;

/// Draw a pattern as a picture, an animation or a map of its heat
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write: .png or .svg for a picture or numbered frames, .gif for an animation
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,

    /// Draw how often each cell is alive in the next N generations
    #[arg(long, value_name = "N", conflicts_with = "Film")]
    #[arg(value_parser = generations, allow_hyphen_values = true)]
    heat: Option<NonZeroU32>,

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

    /// Exactly this many pixels, which the region fills: 640x480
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
    /// The number of frames, each a file of its own unless the output is .gif [default: 60]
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
    let (output, picture) = (&args.output, args.look.picture());
    let is_gif = has_extension(output, "gif");
    args.check(is_gif)?;
    if is_gif || args.film.frames.is_some() {
        let animation = args.film.animation(picture);
        animation.check().map_err(Failure::usage)?;
        let pattern = args.input.load()?;
        return Ok(watch("drawing", |control| match is_gif {
            true => animation.save_gif(&pattern.with_control(control), output),
            false => (animation.save_frames(&pattern.with_control(control), output)).map(drop),
        })?);
    }
    picture.check().map_err(Failure::usage)?;
    let pattern = args.input.load()?;
    let raster = match args.heat {
        Some(generations) => picture.draw_heat(&watch("counting", |control| {
            pattern.with_control(control).heat(generations.get())
        })?)?,
        None => picture.draw(&pattern)?,
    };
    Ok(match has_extension(output, "svg") {
        true => raster.save_svg(output),
        false => raster.save_png(output),
    }?)
}

impl Args {
    fn check(&self, is_gif: bool) -> Outcome {
        let (output, film) = (&self.output, &self.film);
        if !is_gif && !has_extension(output, "png") && !has_extension(output, "svg") {
            let name = output.display();
            return Err(Failure::usage(format_args!(
                "{name}: the output must end in .png, .svg or .gif"
            )));
        }
        match is_gif {
            true if self.heat.is_some() => Err(Failure::usage(
                "--heat needs an output that ends in .png or .svg",
            )),
            false if film.delay.is_some() => {
                Err(Failure::usage("--delay needs an output that ends in .gif"))
            }
            false if film.frames.is_none() && *film != Film::default() => Err(Failure::usage(
                "--step and --follow need --frames, or an output that ends in .gif",
            )),
            _ => Ok(hashlife::format::check_writable(output)?),
        }
    }
}

impl Look {
    fn picture(&self) -> Picture {
        let mut picture = Picture::new().grid_lines(!self.no_grid_lines);
        if let Some(region) = &self.region {
            picture = picture.region(region.clone());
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
    fn animation(&self, picture: Picture) -> Animation {
        let mut animation = Animation::new(picture, self.frames.unwrap_or(FRAMES));
        if let Some(step) = &self.step {
            animation = animation.step(step);
        }
        if let Some(delay) = self.delay {
            animation = animation.delay(delay);
        }
        animation.follow(self.follow)
    }
}

fn generations(text: &str) -> Result<NonZeroU32, String> {
    NonZeroU32::new(numbers::small(text)?).ok_or_else(|| "it must be at least 1".into())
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
