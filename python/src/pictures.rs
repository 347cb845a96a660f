//! The keyword arguments of pictures and animations.

use hashlife::{Animation, BigUint, Picture, Zoom};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::values::{self, Int, integers, invalid, seconds};

pub fn picture(options: Option<&Bound<'_, PyDict>>) -> PyResult<Picture> {
    let mut picture = Picture::new();
    for (name, value) in options.into_iter().flatten() {
        picture = match &*name.extract::<String>()? {
            "region" | "zoom" | "size" | "max_size" | "colours" if value.is_none() => picture,
            "region" => picture.region(values::rect(&value)?),
            "zoom" => picture.zoom(zoom(&value)?),
            "size" => size(&value).map(|[width, height]| picture.size(width, height))?,
            "max_size" => size(&value).map(|[width, height]| picture.max_size(width, height))?,
            "colours" => {
                let [live, dead]: [Bound<'_, PyAny>; 2] = value.extract()?;
                picture.colours(colour(&live)?, colour(&dead)?)
            }
            "grid_lines" => picture.grid_lines(value.is_truthy()?),
            other => {
                let message = format!("unexpected keyword argument '{other}'");
                return Err(PyTypeError::new_err(message));
            }
        };
    }
    Ok(picture)
}

pub fn animation(frames: Int, options: Option<&Bound<'_, PyDict>>) -> PyResult<Animation> {
    let options = options.map(|options| options.copy()).transpose()?;
    let take = |name: &str| match &options {
        Some(options) if options.contains(name)? => options.call_method1("pop", (name,)).map(Some),
        _ => Ok(None),
    };
    let (step, delay, follow) = (take("step")?, take("delay")?, take("follow")?);
    let mut animation = Animation::new(picture(options.as_ref())?, frames.count("frames")?);
    if let Some(step) = step {
        animation = animation.step(step.extract::<Int>()?.big());
    }
    if let Some(delay) = delay {
        animation = animation.delay(seconds(delay.extract()?, "delay")?);
    }
    if let Some(follow) = follow {
        animation = animation.follow(follow.is_truthy()?);
    }
    Ok(animation)
}

fn size(value: &Bound<'_, PyAny>) -> PyResult<[u32; 2]> {
    let [width, height] = match value.extract::<Int>() {
        Ok(side) => [side.clone(), side],
        Err(_) => integers(value, "a size is one integer, or a width and a height")?,
    };
    Ok([width.count("a width")?, height.count("a height")?])
}

fn colour(value: &Bound<'_, PyAny>) -> PyResult<[u8; 3]> {
    let [red, green, blue] = integers(value, "a colour is three integers: red, green and blue")?
        .map(|part| part.count("a part of a colour"));
    Ok([red?, green?, blue?])
}

/// Pixels to a cell's side: a whole number, or 1 over a power of two as a float or a `Fraction`.
fn zoom(value: &Bound<'_, PyAny>) -> PyResult<Zoom> {
    let (pixels, cells): (Int, BigUint) = match value.extract() {
        Ok(pixels) => (pixels, 1_u8.into()),
        Err(_) if value.hasattr("as_integer_ratio")? => {
            value.call_method0("as_integer_ratio")?.extract()?
        }
        Err(error) => return Err(error),
    };
    match (pixels, u32::try_from(cells.bits().saturating_sub(1))) {
        (pixels, Ok(0)) => Ok(Zoom::In(pixels.count("zoom")?)),
        (Int::Small(1), Ok(power)) if cells.count_ones() == 1 => Ok(Zoom::Out(power)),
        _ => Err(invalid(
            "zoom is a whole number, or 1 over a power of two such as 1/16",
        )),
    }
}
