//! How often each cell is alive.

use hashlife::Control;
use hashlife::format::parse_integer;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::error::Outcome;
use crate::output::{Picture, Raster};
use crate::pattern::Pattern;
use crate::sides;
use crate::work::watched;

#[wasm_bindgen]
impl Pattern {
    pub fn heat(&self, generations: &str, on_progress: Option<Function>) -> Outcome<Heat> {
        let generations = parse_integer(generations)?;
        let count = |control: &Control| self.0.with_control(control).heat(generations);
        watched(on_progress, count).map(Heat)
    }
}

#[wasm_bindgen]
pub struct Heat(hashlife::analysis::Heat);

#[wasm_bindgen]
impl Heat {
    pub fn generations(&self) -> u32 {
        self.0.generations()
    }

    #[wasm_bindgen(js_name = boundingBox)]
    pub fn bounding_box(&self) -> Option<Vec<String>> {
        self.0.bounding_box().as_ref().map(sides)
    }

    pub fn count(&self, x: &str, y: &str) -> Outcome<u32> {
        Ok(self.0.count(parse_integer(x)?, parse_integer(y)?))
    }

    pub fn draw(&self, picture: &Picture) -> Outcome<Raster> {
        Ok(Raster(picture.0.draw_heat(&self.0)?))
    }
}
