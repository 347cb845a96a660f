//! Measuring, combining and editing patterns.

use hashlife::format::parse_integer;
use hashlife::pattern::Notes;
use wasm_bindgen::prelude::*;

use crate::error::Outcome;
use crate::{records, rect, sides};

#[wasm_bindgen]
pub struct Pattern(pub(crate) hashlife::Pattern);

#[wasm_bindgen]
impl Pattern {
    pub fn population(&self) -> String {
        self.0.population().to_string()
    }

    pub fn generation(&self) -> String {
        self.0.generation().to_string()
    }

    #[wasm_bindgen(js_name = isBackgroundAlive)]
    pub fn is_background_alive(&self) -> bool {
        self.0.is_background_alive()
    }

    #[wasm_bindgen(js_name = isEmpty)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[wasm_bindgen(js_name = boundingBox)]
    pub fn bounding_box(&self) -> Option<Vec<String>> {
        self.0.bounding_box().as_ref().map(sides)
    }

    pub fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The width and the height, with 0 for a side that has no end.
    pub fn grid(&self) -> Option<Vec<u64>> {
        let grid = self.0.rule().grid()?;
        Some(
            [grid.width(), grid.height()]
                .map(Option::unwrap_or_default)
                .into(),
        )
    }

    pub fn notes(&self) -> JsValue {
        records::to_js(self.0.notes())
    }

    pub fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    pub fn states(&self) -> u16 {
        self.0.rule().states()
    }

    pub fn colour(&self, state: u8) -> Vec<u8> {
        self.0.rule().colour(state).into()
    }

    #[wasm_bindgen(js_name = stateName)]
    pub fn state_name(&self, state: u8) -> Option<String> {
        self.0.rule().state_name(state).map(Into::into)
    }

    pub fn state(&self, x: &str, y: &str) -> Outcome<u8> {
        Ok(self.0.state(parse_integer(x)?, parse_integer(y)?))
    }

    /// Each state and its population, by turns.
    #[wasm_bindgen(js_name = populationByState)]
    pub fn population_by_state(&self) -> Vec<String> {
        let counts = self.0.population_by_state().into_iter();
        (counts.flat_map(|(state, count)| [state.to_string(), count.to_string()])).collect()
    }

    pub fn select(&self, states: Vec<u8>) -> Outcome<Self> {
        Ok(Self(self.0.select(states)?))
    }

    #[wasm_bindgen(js_name = withState)]
    pub fn with_state(&self, x: &str, y: &str, state: u8) -> Outcome<Self> {
        Ok(Self(self.0.with_state(
            parse_integer(x)?,
            parse_integer(y)?,
            state,
        )?))
    }

    #[wasm_bindgen(js_name = withRect)]
    pub fn with_rect(&self, window: Vec<String>, alive: bool) -> Outcome<Self> {
        Ok(Self(self.0.with_rect(&rect(&window)?, alive)?))
    }

    #[wasm_bindgen(js_name = withGeneration)]
    pub fn with_generation(&self, generation: &str) -> Outcome<Self> {
        Ok(Self(self.0.with_generation(parse_integer(generation)?)?))
    }

    #[wasm_bindgen(js_name = withNotes)]
    pub fn with_notes(
        &self,
        name: Option<String>,
        author: Option<String>,
        comments: Vec<String>,
    ) -> Self {
        let mut notes = Notes::default();
        (notes.name, notes.author, notes.comments) = (name, author, comments);
        Self(self.0.with_notes(notes))
    }

    pub fn translate(&self, dx: &str, dy: &str) -> Outcome<Self> {
        Ok(Self(
            self.0.translate(parse_integer(dx)?, parse_integer(dy)?)?,
        ))
    }

    pub fn transform(&self, symmetry: &str) -> Outcome<Self> {
        Ok(Self(self.0.transform(symmetry.parse()?)?))
    }

    pub fn crop(&self, window: Vec<String>) -> Outcome<Self> {
        Ok(Self(self.0.crop(&rect(&window)?)?))
    }

    pub fn union(&self, other: &Self) -> Outcome<Self> {
        Ok(Self((&self.0 | &other.0)?))
    }

    pub fn intersection(&self, other: &Self) -> Outcome<Self> {
        Ok(Self((&self.0 & &other.0)?))
    }

    pub fn difference(&self, other: &Self) -> Outcome<Self> {
        Ok(Self((&self.0 - &other.0)?))
    }

    #[wasm_bindgen(js_name = symmetricDifference)]
    pub fn symmetric_difference(&self, other: &Self) -> Outcome<Self> {
        Ok(Self((&self.0 ^ &other.0)?))
    }

    #[wasm_bindgen(js_name = isSubset)]
    pub fn is_subset(&self, other: &Self) -> Outcome<bool> {
        Ok(self.0.is_subset(&other.0)?)
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
