//! Any record as an object of JSON.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::record::{Record, Value};

type Fields<'a> = Vec<(&'static str, Value<'a>)>;

/// Fields under the names and in the order that they have in JSON.
pub(super) struct Object<'a> {
    name: &'static str,
    fields: Fields<'a>,
}

impl<'a> Object<'a> {
    pub fn of(record: &'a dyn Record) -> Self {
        let (name, mut fields) = (record.type_name(), record.fields());
        // A part's JSON was released with these two the other way round.
        if name == "Part" {
            let place = |wanted| fields.iter().position(|(name, _)| *name == wanted);
            if let (Some(period), Some(displacement)) = (place("period"), place("displacement")) {
                fields.swap(period, displacement);
            }
        }
        Self::new(name, fields)
    }

    pub fn new(name: &'static str, given: Fields<'a>) -> Self {
        let mut fields = Vec::with_capacity(given.len() + 1);
        for field in given {
            match field {
                (_, Value::LeftOut) => {}
                ("bounding_box", rect) => fields.push(("bbox", rect)),
                ("displacement", Value::Displacement(dx, dy)) => {
                    fields.extend([("dx", integer(dx)), ("dy", integer(dy))]);
                }
                ("displacement", Value::None) => {
                    fields.extend([("dx", Value::None), ("dy", Value::None)]);
                }
                field => fields.push(field),
            }
        }
        Self { name, fields }
    }
}

fn integer(number: impl Into<num_bigint::BigInt>) -> Value<'static> {
    Value::Integer(number.into())
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct(self.name, self.fields.len())?;
        for (name, value) in &self.fields {
            object.serialize_field(name, &Json(value))?;
        }
        object.end()
    }
}

struct Json<'a>(&'a Value<'a>);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::None | Value::LeftOut => serializer.serialize_none(),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::Integer(number) => serializer.collect_str(number),
            Value::Float(number) => serializer.serialize_f64(*number),
            Value::Text(text) => serializer.serialize_str(text),
            Value::Displacement(dx, dy) => serializer.collect_seq([dx, dy].map(i64::to_string)),
            Value::Rect(rect) => {
                let sides = [
                    ("x", rect.x()),
                    ("y", rect.y()),
                    ("width", rect.width()),
                    ("height", rect.height()),
                ];
                let fields = sides.map(|(name, side)| (name, integer(side.clone())));
                Object::new("Rect", fields.into()).serialize(serializer)
            }
            Value::Counts(counts) => {
                BTreeMap::from_iter(counts.iter().copied()).serialize(serializer)
            }
            Value::List(items) | Value::Set(items) => {
                serializer.collect_seq(items.iter().map(Json))
            }
            Value::Map(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (Json(key), Json(value))))
            }
            Value::Record(record) => Object::of(*record).serialize(serializer),
        }
    }
}
