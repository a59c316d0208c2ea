//! Writes and reads a position in a form that other languages can read.
//!
//! Put `#[serde(with = "impartial::serde_position")]` on a field. The field may hold numbers of any
//! [`Natural`] type and [`Nimber`](crate::Nimber)s, in tuples of up to 12 members, arrays, `Vec`s, `BTreeSet`s and `Option`s,
//! nested in any way.
//!
//! In a format for people, such as JSON, a heap below 2^53 is a number. A larger heap is a string of decimal
//! digits, because JavaScript would round it as a number. Reading accepts both. In a compact format, a heap is
//! the bytes of its two's complement, lowest first. The form does not depend on the type, so heaps that were
//! written as `u32` can be read as `BigUint`.
//!
//! ```
//! use impartial::BigUint;
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Serialize, Deserialize)]
//! struct Match {
//!     #[serde(with = "impartial::serde_position")]
//!     history: Vec<(BigUint, BigUint)>,
//! }
//!
//! let text = r#"{"history":[[24,"100000000000000000000"],[24,39]]}"#;
//! let read: Match = serde_json::from_str(text)?;
//! assert_eq!(read.history[0].1, BigUint::from(10_u8).pow(20));
//! assert_eq!(serde_json::to_string(&read)?, text);
//! # Ok::<(), serde_json::Error>(())
//! ```
//!
//! Without the attribute a position has serde's usual form, in which a `BigUint` is a list of 32-bit digits.
//! Read data that was written without the attribute into a field that lacks it too.

use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::numbers;
use crate::arith::natural::Natural;

/// Writes a position. In a format for people, a huge heap costs what [`decimal::format`](crate::decimal::format)
/// does. All else takes linear time.
///
/// # Errors
///
/// Only those of the serializer.
#[expect(private_bounds, reason = "the module's documentation lists the types")]
pub fn serialize<P: Heaps, S: Serializer>(position: &P, serializer: S) -> Result<S::Ok, S::Error> {
    position.write(serializer)
}

/// Reads a position. A heap in a string costs what [`decimal::parse`](crate::decimal::parse) does.
///
/// # Errors
///
/// It refuses a heap that is negative, that has a fraction or an exponent, or that does not fit its type. It
/// also refuses a tuple or an array of the wrong length, and a set that lists a member twice. In JSON, a heap
/// from 2^64 on must be a string, because serde_json rounds such a number before this function sees it.
#[expect(private_bounds, reason = "the module's documentation lists the types")]
pub fn deserialize<'de, P: Heaps, D: Deserializer<'de>>(deserializer: D) -> Result<P, D::Error> {
    P::read(deserializer)
}

/// A number, or a container of such types.
#[diagnostic::on_unimplemented(
    message = "`serde_position` cannot store `{Self}`",
    note = "it stores unsigned numbers and `Nimber`s, in tuples, arrays, `Vec`s, `BTreeSet`s and `Option`s"
)]
pub(crate) trait Heaps: Sized {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// Gives serde's traits to a member of a container, so that serde's own code can handle the container.
struct Member<T>(T);

impl<T: Heaps> Serialize for Member<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(serializer)
    }
}

impl<'de, T: Heaps> Deserialize<'de> for Member<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::read(deserializer).map(Self)
    }
}

impl<N: Natural> Heaps for N {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        numbers::serialize(self, serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        numbers::deserialize(deserializer)
    }
}

/// This lets a field hold the answer of `winning_move`.
impl<T: Heaps> Heaps for Option<T> {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Member).serialize(serializer)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::<Member<T>>::deserialize(deserializer)?.map(|member| member.0))
    }
}

impl<T: Heaps> Heaps for Vec<T> {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Member))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let members = Vec::<Member<T>>::deserialize(deserializer)?;
        Ok(members.into_iter().map(|member| member.0).collect())
    }
}

impl<T: Heaps + Ord> Heaps for BTreeSet<T> {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Member))
    }

    /// serde's own code would drop a repeated coin, and so read another position than the sender meant.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let members = Vec::read(deserializer)?;
        let (count, set) = (members.len(), Self::from_iter(members));
        if set.len() < count {
            return Err(de::Error::custom("a set cannot list the same member twice"));
        }
        Ok(set)
    }
}

/// An array has the form of a tuple, as in serde, whose own code stops at a length of 32.
impl<T: Heaps, const LENGTH: usize> Heaps for [T; LENGTH] {
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(LENGTH)?;
        self.iter().try_for_each(|member| tuple.serialize_element(&Member(member)))?;
        tuple.end()
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(LENGTH, ArrayVisitor(PhantomData))
    }
}

struct ArrayVisitor<T, const LENGTH: usize>(PhantomData<T>);

impl<'de, T: Heaps, const LENGTH: usize> Visitor<'de> for ArrayVisitor<T, LENGTH> {
    type Value = [T; LENGTH];

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "an array of length {LENGTH}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(LENGTH);
        while let Some(Member(member)) = list.next_element()? {
            members.push(member);
        }
        let length = members.len();
        members.try_into().map_err(|_| de::Error::invalid_length(length, &self))
    }
}

/// Implements `Heaps` for the tuple of these types, and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        #[allow(non_snake_case, reason = "each member has the name of its type")]
        impl<$first: Heaps, $($rest: Heaps),*> Heaps for ($first, $($rest),*) {
            fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let ($first, $($rest),*) = self;
                (Member($first), $(Member($rest)),*).serialize(serializer)
            }

            fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let (Member($first), $(Member($rest)),*) = Deserialize::deserialize(deserializer)?;
                Ok(($first, $($rest),*))
            }
        }

        tuples!($($rest)*);
    };
}

tuples!(T1 T2 T3 T4 T5 T6 T7 T8 T9 T10 T11 T12);
