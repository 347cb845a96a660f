//! The library as WebAssembly's exports. `../src` gives them their types and their manners.
//!
//! Large integers cross as decimal text, but for those within results.

mod error;
mod heat;
mod load;
mod output;
mod pattern;
mod records;
mod search;
mod simulation;
mod work;

use hashlife::Rect;
use hashlife::format::parse_integer;
use wasm_bindgen::prelude::*;

use error::{Failure, Outcome};

#[wasm_bindgen]
pub fn names() -> Vec<JsValue> {
    let names = hashlife::format::names().iter();
    names.map(|known| records::to_js(known)).collect()
}

#[wasm_bindgen(js_name = commonName)]
pub fn common_name(apgcode: &str) -> Option<String> {
    hashlife::common_name(apgcode).map(Into::into)
}

#[wasm_bindgen(js_name = parseCount)]
pub fn parse_count(text: &str) -> Outcome<String> {
    Ok(hashlife::format::parse_count(text)?.to_string())
}

/// From x, y, width and height.
fn rect(sides: &[String]) -> Outcome<Rect> {
    let [x, y, width, height] = sides else {
        return Err(Failure::invalid("a rectangle has four numbers"));
    };
    let [x, y, width, height] = [x, y, width, height].map(|side| parse_integer(side));
    Ok(Rect::new(x?, y?, width?, height?))
}

fn sides(rect: &Rect) -> Vec<String> {
    Vec::from([rect.x(), rect.y(), rect.width(), rect.height()].map(ToString::to_string))
}
