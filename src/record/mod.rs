//! Results field by field, for programs that hand them on to another language.
//!
//! A *record* is a result with named fields, such as a [`Census`](crate::analysis::Census). It lists
//! its fields as [`Value`]s, of which there are few kinds. So one function can translate every
//! record, and it needs no change when a release adds a field. The command's JSON and the objects of
//! Python and JavaScript are made that way.
//!
//! ```
//! use hashlife::record::{Record, Value};
//!
//! let glider = hashlife::Pattern::named("glider")?.identify()?;
//! let mut numbers = Vec::new();
//! for (name, value) in glider.fields() {
//!     if let Value::Integer(number) = value {
//!         numbers.push(format!("{name} = {number}"));
//!     }
//! }
//! assert_eq!(numbers[..2], ["period = 4", "onset = 0"]);
//! # Ok::<(), hashlife::Error>(())
//! ```
//!
//! A [`Description`] gives the [`Type`] and the documentation of each field, from which the other
//! language's declarations can be written.

mod declare;
pub(crate) mod describe;

use std::borrow::Cow;
use std::fmt::Debug;

use num_bigint::BigInt;

use crate::tree::Rect;

pub(crate) use declare::{choice, record};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A result with named fields. Only this crate's types implement it.
///
/// ```
/// use hashlife::record::Record;
///
/// let counters: &dyn Record = &hashlife::Engine::new().counters();
/// assert_eq!((counters.type_name(), counters.fields()[0].0), ("Counters", "nodes"));
/// ```
pub trait Record: Debug + sealed::Sealed {
    /// The name of the struct.
    fn type_name(&self) -> &'static str;

    /// The name and the value of each public field, in the order of the struct.
    fn fields(&self) -> Vec<(&'static str, Value<'_>)>;

    /// What all records of this type have in common.
    fn description() -> Description
    where
        Self: Sized;
}

/// What a field of a [`Record`] holds. A match can cover every kind, so that the compiler checks a
/// translation for gaps.
///
/// ```
/// use hashlife::record::{Record, Value};
///
/// let sample = hashlife::Sample::of(&"!".parse()?);
/// assert!(matches!(sample.fields()[2], ("bounding_box", Value::None)));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub enum Value<'a> {
    /// A [`Type::Optional`] with no value.
    None,
    /// A [`Type::LeftOut`] with no value.
    LeftOut,
    /// True or false.
    Bool(bool),
    /// An integer, which may be too large for a float to hold exactly.
    Integer(BigInt),
    /// A finite number.
    Float(f64),
    /// Any text, or the word of a [`Type::Choice`].
    Text(Cow<'a, str>),
    /// How far something moves right and down.
    Displacement(i64, i64),
    /// A rectangle.
    Rect(&'a Rect),
    /// How many there are of each name, in the order in which to show them to people. A float holds
    /// each count exactly.
    Counts(Vec<(&'a str, u64)>),
    /// The items of a [`Type::List`] or a [`Type::Pair`].
    List(Vec<Value<'a>>),
    /// Distinct items, in rising order.
    Set(Vec<Value<'a>>),
    /// Keys in rising order, each with its value.
    Map(Vec<(Value<'a>, Value<'a>)>),
    /// Another record.
    Record(&'a dyn Record),
}

/// A type of [`Record`], as its struct declares it.
///
/// ```
/// use hashlife::record::Record;
///
/// let description = hashlife::Sample::description();
/// assert!(description.doc.contains("The size of a pattern"));
/// assert_eq!((description.name, description.fields.len()), ("Sample", 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The name of the struct.
    pub name: &'static str,
    /// Its doc comment as rustdoc gets it, with links and examples.
    pub doc: &'static str,
    /// Its public fields, in order.
    pub fields: &'static [Field],
}

/// A field of a [`Description`].
///
/// ```
/// use hashlife::record::Record;
///
/// let field = hashlife::Sample::description().fields[1];
/// assert_eq!((field.name, field.doc.trim()), ("population", "The number of live cells."));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// Its name in Rust.
    pub name: &'static str,
    /// Its doc comment as rustdoc gets it.
    pub doc: &'static str,
    /// What it can hold.
    pub ty: Type,
}

/// Which [`Value`]s a [`Field`] can hold.
///
/// ```
/// use hashlife::record::{Record, Type};
///
/// assert_eq!(hashlife::Sample::description().fields[2].ty, Type::Optional(&Type::Rect));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A [`Value::Bool`].
    Bool,
    /// A [`Value::Integer`].
    Integer,
    /// A [`Value::Float`].
    Float,
    /// Any [`Value::Text`].
    Text,
    /// A [`Value::Text`] that is one of these words.
    Choice(&'static [&'static str]),
    /// A [`Value::Displacement`].
    Displacement,
    /// A [`Value::Rect`].
    Rect,
    /// A [`Value::Counts`].
    Counts,
    /// A value of this type, or [`Value::None`].
    Optional(&'static Type),
    /// A value of this type, or [`Value::LeftOut`]. JSON and JavaScript then leave the field out.
    LeftOut(&'static Type),
    /// A [`Value::List`] of two items, of these types.
    Pair(&'static Type, &'static Type),
    /// A [`Value::List`] of any number of items of this type.
    List(&'static Type),
    /// A [`Value::Set`] of items of this type.
    Set(&'static Type),
    /// A [`Value::Map`] from keys of the first type to values of the second.
    Map(&'static Type, &'static Type),
    /// A [`Value::Record`] of the type with this name.
    Record(&'static str),
}
