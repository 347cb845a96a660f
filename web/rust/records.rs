//! The library's results as the objects of `../src/reports.ts`.

use std::fmt::Display;

use hashlife::record::{Record, Value};
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

pub fn to_js(record: &dyn Record) -> JsValue {
    let fields = record.fields().into_iter();
    let present = fields.filter(|(_, value)| !matches!(value, Value::LeftOut));
    object(present.map(|(name, value)| (camel_case(name).into(), convert(value))))
}

fn convert(value: Value<'_>) -> JsValue {
    match value {
        Value::None | Value::LeftOut => JsValue::NULL,
        Value::Bool(truth) => truth.into(),
        Value::Integer(number) => big_int(&number),
        Value::Float(number) => number.into(),
        Value::Text(text) => JsValue::from_str(&text),
        Value::Displacement(dx, dy) => Array::of2(&dx.into(), &dy.into()).into(),
        Value::Rect(rect) => {
            let sides = [
                ("x", rect.x()),
                ("y", rect.y()),
                ("width", rect.width()),
                ("height", rect.height()),
            ];
            object(sides.map(|(name, side)| (name.into(), big_int(side))))
        }
        Value::Counts(mut counts) => {
            counts.sort_unstable();
            object((counts.into_iter()).map(|(name, count)| (name.into(), (count as f64).into())))
        }
        Value::List(items) | Value::Set(items) => {
            Array::from_iter(items.into_iter().map(convert)).into()
        }
        Value::Map(entries) => {
            object((entries.into_iter()).map(|(key, value)| (convert(key), convert(value))))
        }
        Value::Record(record) => to_js(record),
    }
}

fn big_int(number: &impl Display) -> JsValue {
    JsValue::bigint_from_str(&number.to_string())
}

fn object(entries: impl IntoIterator<Item = (JsValue, JsValue)>) -> JsValue {
    let pairs = (entries.into_iter()).map(|(key, value)| Array::of2(&key, &value));
    let object = Object::from_entries(&Array::from_iter(pairs));
    object.expect_throw("each entry is a pair").into()
}

fn camel_case(name: &str) -> String {
    let mut camel = name.to_owned();
    while let Some(at) = camel.find('_') {
        camel.remove(at);
        camel[at..=at].make_ascii_uppercase();
    }
    camel
}
