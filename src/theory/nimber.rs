//! Sprague-Grundy values.

use std::fmt;
use std::ops::{BitXor, BitXorAssign, Mul, MulAssign};
use std::str::FromStr;

use num_bigint::BigUint;

use super::nim_field;
use crate::arith::decimal;
use crate::arith::natural::{Natural, is_unbounded};
use crate::error::Error;

/// A Sprague-Grundy value: the size of the Nim heap that a position is equivalent to.
///
/// A nimber can have any size, and does not allocate while it fits in a machine word. It prints as
/// a plain number, and parses from one.
///
/// The operator `^` is the nim-sum, which gives the value of two games played side by side. The
/// operator `*` is the nim-product. With these two operations the nimbers form a field.
///
/// ```
/// use impartial::Nimber;
///
/// let sum = Nimber::from(5_u8) ^ Nimber::from(3_u64);
/// assert_eq!(u32::try_from(&sum), Ok(6));
/// ```
#[doc(
    alias = "Grundy value",
    alias = "Grundy number",
    alias = "nim-value",
    alias = "nim-sum",
    alias = "nim-product",
    alias = "Sprague-Grundy"
)]
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(BigUint);

impl Nimber {
    /// The value of a P-position.
    pub const ZERO: Self = Self(BigUint::ZERO);

    /// Whether this is the value of a P-position.
    #[must_use]
    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    /// Returns the value as an integer, or `None` if it does not fit in `N`. This takes linear
    /// time.
    #[must_use]
    pub fn to_natural<N: Natural>(&self) -> Option<N> {
        self.to_natural_within(if is_unbounded::<N>() { u64::MAX } else { u128::BITS.into() })
    }

    /// Returns the value unless it has more than `bits` binary digits. A sum may ask each of many
    /// small parts about one huge value, so this refuses in constant time.
    pub(crate) fn to_natural_within<N: Natural>(&self, bits: u64) -> Option<N> {
        (self.0.bits() <= bits).then(|| self.0.clone()).and_then(N::from_big)
    }

    pub(crate) fn as_big(&self) -> &BigUint {
        &self.0
    }

    /// Returns the nimber whose nim-product with this one is 1, or `None` for 0. It costs about two
    /// products.
    ///
    /// ```
    /// use impartial::Nimber;
    ///
    /// let [one, two, three] = [1_u8, 2, 3].map(Nimber::from);
    /// assert_eq!((&two * &two, &two * &three), (three.clone(), one));
    /// assert_eq!(two.inverse(), Some(three));
    /// ```
    #[must_use]
    pub fn inverse(&self) -> Option<Self> {
        (!self.is_zero()).then(|| Self(nim_field::inverse(self.0.clone())))
    }
}

impl<N: Natural> From<N> for Nimber {
    fn from(value: N) -> Self {
        Self(value.to_big())
    }
}

// A blanket implementation for references would overlap the one above.
macro_rules! from_reference {
    ($($type:ty),*) => {$(
        impl From<&$type> for Nimber {
            fn from(value: &$type) -> Self {
                Self(value.to_big())
            }
        }
    )*};
}

from_reference!(u8, u16, u32, u64, u128, usize, BigUint);

impl From<&Self> for Nimber {
    fn from(value: &Self) -> Self {
        value.clone()
    }
}

macro_rules! try_into_unsigned {
    ($($type:ty),*) => {$(
        /// A value that does not fit is an [`Overflow`](crate::ErrorKind::Overflow).
        impl TryFrom<&Nimber> for $type {
            type Error = Error;

            fn try_from(value: &Nimber) -> Result<Self, Error> {
                value.to_natural().ok_or_else(|| Error::overflow::<Self>("the Grundy value"))
            }
        }

        /// A value that does not fit is an [`Overflow`](crate::ErrorKind::Overflow).
        impl TryFrom<Nimber> for $type {
            type Error = Error;

            fn try_from(value: Nimber) -> Result<Self, Error> {
                Self::try_from(&value)
            }
        }
    )*};
}

try_into_unsigned!(u8, u16, u32, u64, u128, usize);

impl From<&Nimber> for BigUint {
    fn from(value: &Nimber) -> Self {
        value.0.clone()
    }
}

impl From<Nimber> for BigUint {
    fn from(value: Nimber) -> Self {
        value.0
    }
}

#[cfg(feature = "num-bigint-04")]
from_reference!(num_bigint_04::BigUint);

#[cfg(feature = "num-bigint-04")]
impl From<Nimber> for num_bigint_04::BigUint {
    fn from(value: Nimber) -> Self {
        crate::arith::natural::Arithmetic::from_fitting_big(value.0)
    }
}

/// Reads a plain number, as [`decimal::parse`] does.
impl FromStr for Nimber {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        decimal::parse(text).map(Self)
    }
}

/// The nim-sum, in linear time.
impl BitXorAssign<&Self> for Nimber {
    fn bitxor_assign(&mut self, other: &Self) {
        self.0 ^= &other.0;
    }
}

/// The nim-product. For n bits it takes O(n^1.6 log n) time: milliseconds at 1,000 digits, and
/// seconds at 100,000.
impl MulAssign<&Self> for Nimber {
    fn mul_assign(&mut self, other: &Self) {
        self.0 = nim_field::multiply(std::mem::take(&mut self.0), other.0.clone());
    }
}

/// Derives every other form of a commutative operator from its assignment with a reference.
macro_rules! operator_forms {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        impl $assign_trait for Nimber {
            fn $assign(&mut self, other: Self) {
                self.$assign(&other);
            }
        }

        impl $trait<&Self> for Nimber {
            type Output = Self;

            fn $method(mut self, other: &Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl $trait for Nimber {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$method(&other)
            }
        }

        impl $trait for &Nimber {
            type Output = Nimber;

            fn $method(self, other: Self) -> Nimber {
                self.clone().$method(other)
            }
        }

        impl $trait<Nimber> for &Nimber {
            type Output = Nimber;

            fn $method(self, other: Nimber) -> Nimber {
                other.$method(self)
            }
        }
    };
}

operator_forms!(BitXor, bitxor, BitXorAssign, bitxor_assign);
operator_forms!(Mul, mul, MulAssign, mul_assign);

impl fmt::Binary for Nimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Binary::fmt(&self.0, formatter)
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad_integral(true, "", &decimal::format(&self.0))
    }
}

impl fmt::Debug for Nimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Nimber({self})")
    }
}

/// Returns the minimum excluded value: the least nimber that is not among `values`.
///
/// A position's Grundy value is the mex of the values that it can move to. Time and memory are
/// linear in the number of values, however large they are.
///
/// ```
/// use impartial::{Nimber, mex};
///
/// assert_eq!(mex([0_u32, 1, 3, 1]), Nimber::from(2_u32));
/// ```
#[doc(alias = "minimum excludant")]
#[must_use]
pub fn mex(values: impl IntoIterator<Item = impl Into<Nimber>>) -> Nimber {
    let small = |value: Nimber| usize::from_big(value.0);
    let values: Vec<usize> = values.into_iter().map(Into::into).filter_map(small).collect();
    Nimber::from(least_missing(values.into_iter(), &mut Vec::new()))
}

/// The [`mex`] of fewer than 2^32 machine integers, with a buffer to reuse.
#[inline]
pub(crate) fn mex_with(values: impl Iterator<Item = usize>, marks: &mut Vec<bool>) -> u32 {
    u32::try_from(least_missing(values, marks)).expect("the caller has bounded the count")
}

#[inline]
fn least_missing(values: impl Iterator<Item = usize>, marks: &mut Vec<bool>) -> usize {
    let count = values.size_hint().1.expect("the values come from lists");
    marks.clear();
    marks.resize(count + 1, false);
    values.for_each(|value| marks[value.min(count)] = true);
    marks[..count].iter().take_while(|&&mark| mark).count()
}
