//! The macros that declare a result once, for Rust and for every front end.

/// Declares a struct as it is written, and makes it a [`Record`](super::Record).
///
/// The doc comments are also those of Python and JavaScript, without the examples and the targets of
/// links. After a change, `tests/suite/declarations` tells how to bring those up to date.
///
/// `#[record(Way)]` on a field picks one of the other ways in [`describe`](super::describe) to show
/// it. Fields that are `pub(crate)` come last, have no doc comment, and are no part of the record.
macro_rules! record {
    (
        $(#[doc = $doc:literal])*
        #[derive($($derive:ident),*)]
        #[non_exhaustive]
        pub struct $name:ident {
            $(
                $(#[doc = $field_doc:literal])*
                $(#[record($way:ident)])?
                pub $field:ident: $ty:ty,
            )*
            $(pub(crate) $private:ident: $private_ty:ty,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive($($derive),*)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $ty,)*
            $(pub(crate) $private: $private_ty,)*
        }

        const _: () = {
            use $crate::record::describe::Describe;
            use $crate::record::{Description, Field, Record, Type, Value, sealed};

            impl sealed::Sealed for $name {}

            impl Record for $name {
                fn type_name(&self) -> &'static str {
                    stringify!($name)
                }

                fn fields(&self) -> Vec<(&'static str, Value<'_>)> {
                    vec![$((
                        stringify!($field),
                        <$ty as Describe<$($crate::record::describe::$way)?>>::value(&self.$field),
                    )),*]
                }

                fn description() -> Description {
                    Description {
                        name: stringify!($name),
                        doc: concat!($($doc, "\n"),*),
                        fields: &[$(Field {
                            name: stringify!($field),
                            doc: concat!($($field_doc, "\n"),*),
                            ty: <$ty as Describe<$($crate::record::describe::$way)?>>::TYPE,
                        }),*],
                    }
                }
            }

            impl Describe for $name {
                const TYPE: Type = Type::Record(stringify!($name));

                fn value(&self) -> Value<'_> {
                    Value::Record(self)
                }
            }
        };
    };
}

/// Declares an enum whose variants each print as a word, and are that word in a record.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$doc:meta])* $variant:ident = $word:literal,)*
        }
    ) => {
        $(#[$attribute])*
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        const _: () = {
            use $crate::record::describe::Describe;
            use $crate::record::{Type, Value};

            impl $name {
                fn word(self) -> &'static str {
                    match self {
                        $(Self::$variant => $word,)*
                    }
                }

                #[allow(dead_code, reason = "not every choice is read back")]
                fn from_word(word: &str) -> Option<Self> {
                    match word {
                        $($word => Some(Self::$variant),)*
                        _ => None,
                    }
                }
            }

            impl std::fmt::Display for $name {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    f.pad(self.word())
                }
            }

            impl Describe for $name {
                const TYPE: Type = Type::Choice(&[$($word),*]);

                fn value(&self) -> Value<'_> {
                    Value::Text(self.word().into())
                }
            }
        };
    };
}

pub(crate) use {choice, record};
