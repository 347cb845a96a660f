//! Simulations.

use hashlife::format::parse_integer;
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::error::Outcome;
use crate::pattern::Pattern;
use crate::work::watched;
use crate::{rect, sides};

#[wasm_bindgen]
pub struct Simulation(hashlife::Simulation);

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(start: &Pattern) -> Self {
        Self(start.0.simulation())
    }

    pub fn step(&mut self, generations: &str, on_progress: Option<Function>) -> Outcome<()> {
        let generations = parse_integer(generations)?;
        if on_progress.is_none() {
            return Ok(self.0.step(generations)?);
        }
        watched(on_progress, |control| {
            self.0.set_control(control);
            let outcome = self.0.step(generations);
            self.0.set_control(&Default::default());
            outcome
        })
    }

    pub fn generation(&self) -> String {
        self.0.generation().to_string()
    }

    pub fn population(&self) -> String {
        self.0.population().to_string()
    }

    #[wasm_bindgen(js_name = boundingBox)]
    pub fn bounding_box(&self) -> Option<Vec<String>> {
        self.0.bounding_box().as_ref().map(sides)
    }

    pub fn state(&self, x: &str, y: &str) -> Outcome<u8> {
        Ok(self.0.state(parse_integer(x)?, parse_integer(y)?))
    }

    #[wasm_bindgen(js_name = toDense)]
    pub fn to_dense(&self, window: Vec<String>) -> Outcome<Vec<u8>> {
        Ok(self.0.to_dense(&rect(&window)?)?)
    }

    pub fn contains(&self, cells: &Pattern, margin: u32) -> Outcome<bool> {
        Ok(self.0.contains(&cells.0, margin)?)
    }

    #[wasm_bindgen(js_name = toPattern)]
    pub fn to_pattern(&self) -> Outcome<Pattern> {
        Ok(Pattern(self.0.to_pattern()?))
    }
}
