//! Calls that may take long.

use std::sync::mpsc;

use hashlife::format::{parse_count, parse_integer};
use hashlife::{Budget, Cancel, Control, Inquiry};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Outcome};
use crate::pattern::Pattern;
use crate::records;

#[wasm_bindgen]
impl Pattern {
    #[wasm_bindgen(js_name = beginAdvance)]
    pub fn begin_advance(&self, generations: &str) -> Outcome<Advance> {
        Ok(Advance(self.0.begin_advance(parse_integer(generations)?)?))
    }

    pub fn identify(
        &self,
        budget: Option<String>,
        period: Option<String>,
        stats: bool,
        on_progress: Option<Function>,
    ) -> Outcome<JsValue> {
        let inquiry = (small(period)?.into_iter()).fold(inquiry(budget)?, Inquiry::period);
        let ask = |control: &Control| inquiry.stats(stats).identify(&self.0.with_control(control));
        Ok(records::to_js(&watched(on_progress, ask)?))
    }

    pub fn census(
        &self,
        budget: Option<String>,
        parts: bool,
        on_progress: Option<Function>,
    ) -> Outcome<JsValue> {
        let inquiry = inquiry(budget)?.parts(parts);
        let ask = |control: &Control| inquiry.census(&self.0.with_control(control));
        Ok(records::to_js(&watched(on_progress, ask)?))
    }
}

#[wasm_bindgen]
pub struct Advance(hashlife::pattern::Advance);

#[wasm_bindgen]
impl Advance {
    pub fn slice(&mut self) -> Outcome<Option<Pattern>> {
        Ok(self.0.slice()?.map(Pattern))
    }

    pub fn fraction(&self) -> f64 {
        self.0.fraction()
    }
}

fn small(count: Option<String>) -> Outcome<Option<u64>> {
    let small = |text: String| {
        (parse_count(&text)?.try_into())
            .map_err(|_| Failure::invalid("a budget or a period must be below 2^64"))
    };
    count.map(small).transpose()
}

fn inquiry(budget: Option<String>) -> Outcome<Inquiry> {
    Ok(Inquiry::new().budget(small(budget)?.map(Budget::generations).unwrap_or_default()))
}

/// What `on_progress` throws cancels the work, and is thrown on once Rust has unwound.
pub fn watched<T>(
    on_progress: Option<Function>,
    work: impl FnOnce(&Control) -> hashlife::Result<T>,
) -> Outcome<T> {
    let (cancel, (sender, thrown)) = (Cancel::new(), mpsc::channel());
    let outcome = work(
        &Control::new()
            .cancel_on(&cancel)
            .on_progress(move |progress| {
                if let Some(listener) = on_progress.as_ref().filter(|_| !cancel.is_cancelled())
                    && let Err(error) = listener.call1(&JsValue::NULL, &progress.fraction().into())
                {
                    let _ = sender.send(error);
                    cancel.cancel();
                }
            }),
    );
    thrown
        .try_recv()
        .map_or_else(|_| Ok(outcome?), |error| Err(Failure(error)))
}
