//! What each Rust type is in a record.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use num_bigint::{BigInt, BigUint};

use super::{Type, Value};
use crate::rule::{Rule, Symmetry};
use crate::tree::Rect;

/// A type that a field can have. `Way` tells apart the ways to show one type.
pub(crate) trait Describe<Way = Plain> {
    const TYPE: Type;

    fn value(&self) -> Value<'_>;
}

/// The way of a field that names none.
pub(crate) enum Plain {}

/// An `Option` that is left out when it is `None`.
pub(crate) enum LeftOut {}

/// Counts in the order of their names.
pub(crate) enum Counts {}

/// Counts from the greatest down.
pub(crate) enum CommonestFirst {}

macro_rules! describe {
    ($($ty:ty => $kind:ident, |$it:ident| $value:expr;)*) => {$(
        impl Describe for $ty {
            const TYPE: Type = Type::$kind;

            fn value(&self) -> Value<'_> {
                let $it = self;
                Value::$kind($value)
            }
        }
    )*};
}

describe! {
    bool => Bool, |truth| *truth;
    u64 => Integer, |number| (*number).into();
    BigUint => Integer, |number| number.clone().into();
    BigInt => Integer, |number| number.clone();
    f64 => Float, |number| *number;
    String => Text, |text| text.into();
    &str => Text, |text| (*text).into();
    Rule => Text, |rule| rule.to_string().into();
    Rect => Rect, |rect| rect;
}

impl Describe for Symmetry {
    const TYPE: Type = Type::Choice(&Self::NAMES);

    fn value(&self) -> Value<'_> {
        Value::Text(self.name().into())
    }
}

impl Describe for (i64, i64) {
    const TYPE: Type = Type::Displacement;

    fn value(&self) -> Value<'_> {
        Value::Displacement(self.0, self.1)
    }
}

impl<T: Describe> Describe for (u64, T) {
    const TYPE: Type = Type::Pair(&Type::Integer, &T::TYPE);

    fn value(&self) -> Value<'_> {
        Value::List(vec![self.0.value(), self.1.value()])
    }
}

impl<T: Describe> Describe for Option<T> {
    const TYPE: Type = Type::Optional(&T::TYPE);

    fn value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::None, T::value)
    }
}

impl<T: Describe> Describe<LeftOut> for Option<T> {
    const TYPE: Type = Type::LeftOut(&T::TYPE);

    fn value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::LeftOut, T::value)
    }
}

impl<T: Describe> Describe for Vec<T> {
    const TYPE: Type = Type::List(&T::TYPE);

    fn value(&self) -> Value<'_> {
        Value::List(self.iter().map(T::value).collect())
    }
}

impl<T: Describe> Describe for BTreeSet<T> {
    const TYPE: Type = Type::Set(&T::TYPE);

    fn value(&self) -> Value<'_> {
        Value::Set(self.iter().map(T::value).collect())
    }
}

impl<K: Describe, V: Describe> Describe for BTreeMap<K, V> {
    const TYPE: Type = Type::Map(&K::TYPE, &V::TYPE);

    fn value(&self) -> Value<'_> {
        let entries = self.iter().map(|(key, value)| (key.value(), value.value()));
        Value::Map(entries.collect())
    }
}

impl Describe<Counts> for BTreeMap<String, u64> {
    const TYPE: Type = Type::Counts;

    fn value(&self) -> Value<'_> {
        Value::Counts(by_name(self))
    }
}

impl Describe<CommonestFirst> for BTreeMap<String, u64> {
    const TYPE: Type = Type::Counts;

    fn value(&self) -> Value<'_> {
        Value::Counts(commonest_first(self))
    }
}

fn by_name(counts: &BTreeMap<String, u64>) -> Vec<(&str, u64)> {
    Vec::from_iter(counts.iter().map(|(name, &count)| (&**name, count)))
}

pub(crate) fn commonest_first(counts: &BTreeMap<String, u64>) -> Vec<(&str, u64)> {
    let mut counts = by_name(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
