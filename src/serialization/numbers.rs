//! The one form of all integers that may be large, whatever type holds them.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::ToPrimitive;
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::arith::decimal;
use crate::arith::natural::Natural;
use crate::error::Error;

/// Many readers of JSON round a number that has more bits than this.
const EXACT_BITS: u64 = 53;

/// In a format for people this is a number, or a string of decimal digits from 2^53 on. In a compact
/// format it is the bytes of its two's complement, lowest first.
pub(crate) struct Integer(pub(crate) BigInt);

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_bytes(&self.0.to_signed_bytes_le());
        }
        if let Some(small) = self.0.to_i64().filter(|_| self.0.bits() <= EXACT_BITS) {
            return serializer.serialize_i64(small);
        }
        let sign = if self.0.sign() == Sign::Minus { "-" } else { "" };
        serializer.serialize_str(&format!("{sign}{}", decimal::format(self.0.magnitude())))
    }
}

impl<'de> Deserialize<'de> for Integer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(IntegerVisitor).map(Self)
        } else {
            deserializer.deserialize_byte_buf(IntegerVisitor).map(Self)
        }
    }
}

/// It has no method for floating-point numbers, so a number that a reader has rounded is refused.
struct IntegerVisitor;

impl Visitor<'_> for IntegerVisitor {
    type Value = BigInt;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a whole number, or its decimal digits in a string if it is large")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<BigInt, E> {
        Ok(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<BigInt, E> {
        Ok(number.into())
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<BigInt, E> {
        Ok(number.into())
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<BigInt, E> {
        Ok(number.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<BigInt, E> {
        let (sign, digits) = match text.strip_prefix('-') {
            Some(digits) if !digits.starts_with('+') => (Sign::Minus, digits),
            _ => (Sign::Plus, text),
        };
        Ok(BigInt::from_biguint(sign, decimal::parse(digits).map_err(E::custom)?))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<BigInt, E> {
        if bytes.is_empty() {
            return Err(E::invalid_length(0, &"at least one byte of a number"));
        }
        Ok(BigInt::from_signed_bytes_le(bytes))
    }
}

/// An [`Integer`] that is not negative and fits in `N`.
pub(crate) struct Number<N>(pub(crate) N);

impl<N: Natural> Serialize for Number<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(&self.0, serializer)
    }
}

impl<'de, N: Natural> Deserialize<'de> for Number<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize(deserializer).map(Self)
    }
}

/// With [`deserialize`], this serves `#[serde(with = "numbers")]`.
pub(crate) fn serialize<S: Serializer>(
    number: &impl Natural,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    Integer(number.to_big().into()).serialize(serializer)
}

pub(crate) fn deserialize<'de, N: Natural, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<N, D::Error> {
    match Integer::deserialize(deserializer)?.0.into_parts() {
        (Sign::Minus, _) => Err(de::Error::custom("a heap, a count or a value cannot be negative")),
        (_, magnitude) => narrow(magnitude).map_err(de::Error::custom),
    }
}

pub(crate) fn narrow<N: Natural>(number: BigUint) -> Result<N, Error> {
    let bits = number.bits();
    N::from_big(number).ok_or_else(|| Error::overflow::<N>(&format!("a number of {bits} bits")))
}
