//! Finding things in space and in time.

use hashlife::format::parse_integer;
use hashlife::{Control, Finder};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::error::Outcome;
use crate::pattern::Pattern;
use crate::work::watched;
use crate::{records, rect};

#[wasm_bindgen]
pub struct Template(Finder);

#[wasm_bindgen]
impl Template {
    #[wasm_bindgen(constructor)]
    pub fn new(cells: &Pattern, margin: u32, any_orientation: bool, any_phase: bool) -> Self {
        let finder = Finder::new(&cells.0).margin(margin);
        Self(finder.any_orientation(any_orientation).any_phase(any_phase))
    }

    pub fn find(
        &self,
        pattern: &Pattern,
        limit: Option<u32>,
        on_progress: Option<Function>,
    ) -> Outcome<JsValue> {
        let finder =
            (limit.map(|limit| limit as usize).into_iter()).fold(self.0.clone(), Finder::limit);
        let find = |control: &Control| finder.find(&pattern.0.with_control(control));
        Ok(records::to_js(&watched(on_progress, find)?))
    }

    pub fn replace(
        &self,
        pattern: &Pattern,
        replacement: &Pattern,
        on_progress: Option<Function>,
    ) -> Outcome<Pattern> {
        let replace =
            |control: &Control| (self.0).replace(&pattern.0.with_control(control), &replacement.0);
        watched(on_progress, replace).map(Pattern)
    }
}

#[wasm_bindgen]
pub struct Arrival(hashlife::analysis::Arrival);

#[wasm_bindgen]
impl Arrival {
    pub fn reached(&self) -> bool {
        self.0.reached
    }

    pub fn pattern(&self) -> Pattern {
        Pattern(self.0.pattern.clone())
    }
}

#[wasm_bindgen]
pub struct Components(hashlife::pattern::Components);

#[wasm_bindgen]
impl Components {
    pub fn take(&mut self) -> Outcome<Option<Pattern>> {
        Ok(self.0.next().transpose()?.map(Pattern))
    }
}

#[wasm_bindgen]
impl Pattern {
    #[wasm_bindgen(js_name = untilAlive)]
    pub fn until_alive(
        &self,
        window: Vec<String>,
        limit: &str,
        on_progress: Option<Function>,
    ) -> Outcome<Arrival> {
        let (window, limit) = (rect(&window)?, parse_integer(limit)?);
        let wait = |control: &Control| self.0.with_control(control).until_alive(&window, limit);
        watched(on_progress, wait).map(Arrival)
    }

    pub fn rewind(&self, generations: &str, on_progress: Option<Function>) -> Outcome<Self> {
        let generations = parse_integer(generations)?;
        watched(on_progress, |control| {
            self.0.with_control(control).rewind(generations)
        })
        .map(Self)
    }

    pub fn find(&self, template: &Self, margin: u32) -> Outcome<Self> {
        Ok(Self(self.0.find(&template.0, margin)?))
    }

    pub fn component(&self, x: &str, y: &str, reach: u32) -> Outcome<Self> {
        Ok(Self((self.0).component(
            parse_integer(x)?,
            parse_integer(y)?,
            reach,
        )?))
    }

    pub fn components(&self, reach: u32) -> Components {
        Components(self.0.components(reach))
    }
}
