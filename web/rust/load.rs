//! Engines, and the ways to make a pattern.

use hashlife::BigInt;
use hashlife::format::{Loaded, parse_integer};
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Outcome};
use crate::pattern::Pattern;
use crate::rect;

#[wasm_bindgen]
pub struct Engine(hashlife::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        memory_limit: Option<f64>,
        layers: &str,
        direct: &str,
        lattice: &str,
    ) -> Outcome<Self> {
        let builder = hashlife::Engine::builder()
            .layers(layers.parse()?)
            .direct(direct.parse()?)
            .lattice(lattice.parse()?);
        let limit = memory_limit.into_iter();
        let builder = limit.fold(builder, |builder, bytes| {
            builder.memory_limit(bytes as usize)
        });
        Ok(Self(builder.build()))
    }

    #[wasm_bindgen(js_name = memoryLimit)]
    pub fn memory_limit(&self) -> usize {
        self.0.memory_limit()
    }

    #[wasm_bindgen(js_name = memoryUsed)]
    pub fn memory_used(&self) -> usize {
        self.0.memory_used()
    }

    #[wasm_bindgen(js_name = collectGarbage)]
    pub fn collect_garbage(&self) -> Outcome<()> {
        Ok(self.0.collect_garbage()?)
    }
}

#[wasm_bindgen]
pub struct Loader {
    loader: hashlife::Loader,
    engine: hashlife::Engine,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Loader {
    #[wasm_bindgen(constructor)]
    pub fn new(engine: &Engine, rule: Option<String>) -> Self {
        let loader = hashlife::Loader::new().engine(&engine.0);
        Self {
            loader: (rule.iter()).fold(loader, |loader, rule| loader.rule_named(rule)),
            engine: engine.0.clone(),
            warnings: Vec::new(),
        }
    }

    #[wasm_bindgen(js_name = addRuleFile)]
    pub fn add_rule_file(&mut self, name: &str, content: &js_sys::Uint8Array) -> Outcome<()> {
        self.loader = self.loader.clone().rule_file(name, &copy_in(content)?)?;
        Ok(())
    }

    pub fn parse(&mut self, content: &js_sys::Uint8Array) -> Outcome<Pattern> {
        Ok(self.take(self.loader.parse(copy_in(content)?)?))
    }

    pub fn named(&mut self, name: &str) -> Outcome<Pattern> {
        Ok(self.take(self.loader.named(name)?))
    }

    /// `near` has x and y by turns, and so has `far`, for those that 32 bits cannot hold.
    pub fn cells(&self, near: &[i32], far: Vec<String>) -> Outcome<Pattern> {
        let far =
            (far.iter().map(|text| parse_integer(text))).collect::<Result<Vec<BigInt>, _>>()?;
        let near = near.as_chunks().0.iter().map(|&[x, y]| (x, y));
        let far = far
            .as_chunks()
            .0
            .iter()
            .map(|[x, y]| (x.clone(), y.clone()));
        // Any rule comes afterwards, so that both parts are placed on its grid together.
        let loader = hashlife::Loader::new().engine(&self.engine);
        Ok(Pattern(
            (loader.from_cells(near)?.pattern | loader.from_cells(far)?.pattern)?,
        ))
    }

    pub fn states(
        &self,
        window: Vec<String>,
        states: &js_sys::Uint8Array,
        rule: &str,
    ) -> Outcome<Pattern> {
        let loader = self.loader.clone().rule_named(rule);
        Ok(Pattern(
            loader
                .from_states(&rect(&window)?, &copy_in(states)?)?
                .pattern,
        ))
    }

    #[wasm_bindgen(js_name = withRule)]
    pub fn with_rule(&self, pattern: &Pattern, rule: &str) -> Outcome<Pattern> {
        // The pattern's own table needs no file, so that its grid can be changed.
        let loader = self.loader.clone().spare_rule(pattern.0.rule().clone());
        Ok(Pattern(pattern.0.with_rule(loader.find_rule(rule)?)?))
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn take(&mut self, loaded: Loaded) -> Pattern {
        self.warnings = loaded.warnings;
        Pattern(loaded.pattern)
    }
}

/// wasm-bindgen's own copy would end the module if memory ran out.
fn copy_in(bytes: &js_sys::Uint8Array) -> Outcome<Vec<u8>> {
    let (mut copy, length) = (Vec::new(), bytes.length() as usize);
    (copy.try_reserve_exact(length))
        .map_err(|cause| Failure::from(hashlife::Error::from(std::io::Error::from(cause))))?;
    copy.resize(length, 0);
    bytes.copy_to(&mut copy);
    Ok(copy)
}
