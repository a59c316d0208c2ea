//! The three forms in which a type can be stored. Each macro implements both of serde's traits.
//!
//! A macro declares a private type with the name of the public one, so that formats and messages show that
//! name. Within a call of a macro, write `Self` for the public type.

/// Stores a type as a record of named fields, and refuses unknown fields.
///
/// Each field has the type that is read, and an expression for what is written. The last expression builds
/// the value from the fields, and may use `?`. The list after `storing` names the type parameters that are
/// stored themselves.
macro_rules! record {
    (
        [$($generics:tt)*] $name:ident $(<$($argument:ident),*>)? $(storing [$($part:ident),*])?,
        |$value:pat_param| { $($field:ident: $type:ty = $written:expr),* $(,)? } => $build:expr
    ) => {
        // Each field's type is a parameter, so that writing can borrow what reading must own.
        #[allow(non_camel_case_types, reason = "each parameter has the name of its field")]
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(deny_unknown_fields)]
            struct $name<$($field),*> { $($field: $field),* }

            impl<$($generics)*> serde::Serialize for self::$name $(<$($argument),*>)?
            where $($($part: serde::Serialize),*)?
            {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let $value = self;
                    serde::Serialize::serialize(&$name { $($field: $written),* }, serializer)
                }
            }

            impl<'de, $($generics)*> serde::Deserialize<'de> for self::$name $(<$($argument),*>)?
            where $($($part: serde::Deserialize<'de>),*)?
            {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let $name { $($field),* }: $name<$($type),*> = serde::Deserialize::deserialize(deserializer)?;
                    let build = || -> Result<Self, $crate::error::Error> { $build };
                    build().map_err(serde::de::Error::custom)
                }
            }
        };
    };
}
pub(crate) use record;

/// Stores a type as the string that it prints, and reads it with `FromStr`. A closure may give the string
/// instead, or say why there is none.
macro_rules! text {
    ([$($generics:tt)*] $type:ty) => {
        text!([$($generics)*] $type, |value| Ok::<_, &str>(value.to_string()));
    };
    ([$($generics:tt)*] $type:ty, |$value:ident| $text:expr) => {
        impl<$($generics)*> serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                serializer.serialize_str(&$text.map_err(serde::ser::Error::custom)?)
            }
        }

        impl<'de, $($generics)*> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text: String = serde::Deserialize::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use text;

/// Stores an enum as serde's derive would. It does not compile if a variant is missing from the list.
macro_rules! variants {
    ($name:ident $(<$number:ident>)? { $($variants:tt)* }) => {
        const _: () = {
            type Public $(<$number>)? = self::$name $(<$number>)?;

            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(remote = "Public", deny_unknown_fields)]
            enum $name $(<$number: $crate::arith::natural::Natural>)? { $($variants)* }

            impl<$($number: $crate::arith::natural::Natural)?> serde::Serialize for self::$name $(<$number>)? {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    $name::serialize(self, serializer)
                }
            }

            impl<'de, $($number: $crate::arith::natural::Natural)?> serde::Deserialize<'de> for self::$name $(<$number>)? {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    $name::deserialize(deserializer)
                }
            }
        };
    };
}
pub(crate) use variants;
