//! The integer types that heaps can have.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Unsigned};

use super::division;

/// An unsigned integer type: `u8`, `u16`, `u32`, `u64`, `u128`, `usize` or [`BigUint`].
///
/// Every game works for heaps up to the largest value of the type that you choose. If you write a
/// game that is generic over `Natural`, the supertraits give it arithmetic and comparisons, and
/// [`Nimber`](crate::Nimber) gives it XOR. You cannot implement this trait, because the crate has
/// separate fast code for each type.
///
/// [`BigUint`] is the type of num-bigint 0.5. With the feature `num-bigint-04`, the `BigUint` of
/// num-bigint 0.4 is a `Natural` too. [`to_big`](Self::to_big) and [`from_big`](Self::from_big) convert
/// between the two.
///
/// ```
/// use impartial::{BigUint, Natural};
///
/// assert_eq!(200_u8.to_big(), BigUint::from(200_u8));
/// assert_eq!(u8::from_big(BigUint::from(300_u32)), None);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an unsigned integer type that `impartial` supports",
    note = "a bare literal is an `i32`: write `1995_u64`, or name the type as in `Wythoff::<u64>::new()`",
    note = "`impartial::BigUint` is that of num-bigint 0.5; for num-bigint 0.4, enable impartial's feature `num-bigint-04`"
)]
#[expect(private_bounds, reason = "seals the trait and keeps the fast paths out of the API")]
pub trait Natural:
    Arithmetic
    + Integer
    + Unsigned
    + ToPrimitive
    + Clone
    + Hash
    + Debug
    + Display
    + From<u8>
    + Send
    + Sync
    + 'static
{
    /// Returns this number as a [`BigUint`], in linear time.
    #[must_use]
    fn to_big(&self) -> BigUint {
        self.as_big().into_owned()
    }

    /// Returns `value` in this type, or `None` if it does not fit. This takes constant time, or
    /// linear time for the `BigUint` of num-bigint 0.4.
    #[must_use]
    fn from_big(value: BigUint) -> Option<Self>;
}

/// A number in the narrowest form that has a fast path. A `match` on it folds away, since each
/// type always gives the same variant.
pub(crate) enum View<'a> {
    HalfWord(u32),
    Word(u64),
    DoubleWord(u128),
    /// Only a number of num-bigint 0.4 has to be copied.
    Big(Cow<'a, BigUint>),
}

/// Arithmetic by reference, so that generic code does not clone big numbers.
pub(crate) trait Arithmetic: Sized {
    fn view(&self) -> View<'_>;
    /// Converts a value that the caller knows to fit.
    fn from_fitting_word(value: u128) -> Self;
    /// Converts a value that the caller knows to fit.
    fn from_fitting_big(value: BigUint) -> Self;
    fn try_add(self, other: &Self) -> Option<Self>;
    /// Adds where the caller knows that the sum fits.
    fn plus(self, other: &Self) -> Self;
    /// Subtracts a number that is no larger.
    fn minus(&self, other: &Self) -> Self;
    fn xor(self, other: &Self) -> Self;
    /// Returns the quotient and the remainder. The divisor is not 0.
    fn divide(&self, divisor: &Self) -> (Self, Self);

    /// Returns the number of binary digits, in constant time.
    #[inline]
    fn bit_length(&self) -> u64 {
        match self.view() {
            View::HalfWord(value) => (u32::BITS - value.leading_zeros()).into(),
            View::Word(value) => (u64::BITS - value.leading_zeros()).into(),
            View::DoubleWord(value) => (u128::BITS - value.leading_zeros()).into(),
            View::Big(value) => value.bits(),
        }
    }

    /// Whether the number has a 1 at this binary place, in constant time.
    #[inline]
    fn has_bit(&self, place: u64) -> bool {
        let in_word = |value: u128| place < 128 && value >> place & 1 == 1;
        match self.view() {
            View::HalfWord(value) => in_word(value.into()),
            View::Word(value) => in_word(value.into()),
            View::DoubleWord(value) => in_word(value),
            View::Big(value) => value.bit(place),
        }
    }

    /// Whether XOR with this number makes `value` smaller, in constant time.
    #[inline]
    fn lowers(&self, value: &Self) -> bool {
        self.bit_length().checked_sub(1).is_some_and(|top| value.has_bit(top))
    }

    fn as_big(&self) -> Cow<'_, BigUint> {
        match self.view() {
            View::HalfWord(value) => Cow::Owned(value.into()),
            View::Word(value) => Cow::Owned(value.into()),
            View::DoubleWord(value) => Cow::Owned(value.into()),
            View::Big(value) => value,
        }
    }
}

macro_rules! machine_natural {
    ($($type:ty => $variant:ident),*) => {$(
        impl Natural for $type {
            fn from_big(value: BigUint) -> Option<Self> {
                value.try_into().ok()
            }
        }

        impl Arithmetic for $type {
            #[inline]
            fn view(&self) -> View<'_> {
                View::$variant(*self as _)
            }
            #[inline]
            fn from_fitting_word(value: u128) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }
            fn from_fitting_big(value: BigUint) -> Self {
                Self::from_big(value).expect("the caller has bounded the value")
            }
            #[inline]
            fn try_add(self, other: &Self) -> Option<Self> {
                self.checked_add(*other)
            }
            #[inline]
            fn plus(self, other: &Self) -> Self {
                self + other
            }
            #[inline]
            fn minus(&self, other: &Self) -> Self {
                self - other
            }
            #[inline]
            fn xor(self, other: &Self) -> Self {
                self ^ other
            }
            #[inline]
            fn divide(&self, divisor: &Self) -> (Self, Self) {
                (self / divisor, self % divisor)
            }
        }
    )*};
}

machine_natural!(
    u8 => HalfWord, u16 => HalfWord, u32 => HalfWord, u64 => Word, usize => Word, u128 => DoubleWord
);

impl Natural for BigUint {
    fn from_big(value: BigUint) -> Option<Self> {
        Some(value)
    }
}

impl Arithmetic for BigUint {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Big(Cow::Borrowed(self))
    }
    fn from_fitting_word(value: u128) -> Self {
        value.into()
    }
    #[inline]
    fn from_fitting_big(value: BigUint) -> Self {
        value
    }
    #[inline]
    fn try_add(self, other: &Self) -> Option<Self> {
        Some(self + other)
    }
    #[inline]
    fn plus(self, other: &Self) -> Self {
        self + other
    }
    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self - other
    }
    fn xor(self, other: &Self) -> Self {
        self ^ other
    }
    fn divide(&self, divisor: &Self) -> (Self, Self) {
        division::divide(self, divisor)
    }
}

/// The type of num-bigint 0.4 does its own additions, and is copied for anything that costs more.
#[cfg(feature = "num-bigint-04")]
mod version_04 {
    use std::borrow::Cow;

    use num_bigint::BigUint;

    use super::{Arithmetic, Natural, View};
    use crate::arith::division;

    impl Natural for num_bigint_04::BigUint {
        fn from_big(value: BigUint) -> Option<Self> {
            Some(Self::from_fitting_big(value))
        }
    }

    impl Arithmetic for num_bigint_04::BigUint {
        fn view(&self) -> View<'_> {
            View::Big(Cow::Owned(BigUint::new(self.to_u32_digits())))
        }
        fn from_fitting_word(value: u128) -> Self {
            value.into()
        }
        fn from_fitting_big(value: BigUint) -> Self {
            Self::new(value.to_u32_digits())
        }
        fn try_add(self, other: &Self) -> Option<Self> {
            Some(self + other)
        }
        fn plus(self, other: &Self) -> Self {
            self + other
        }
        fn minus(&self, other: &Self) -> Self {
            self - other
        }
        fn xor(self, other: &Self) -> Self {
            self ^ other
        }
        fn divide(&self, divisor: &Self) -> (Self, Self) {
            let (quotient, remainder) = division::divide(&self.as_big(), &divisor.as_big());
            (Self::from_fitting_big(quotient), Self::from_fitting_big(remainder))
        }
        // The defaults of these two would copy the number, and callers rely on constant time.
        fn bit_length(&self) -> u64 {
            self.bits()
        }
        fn has_bit(&self, place: u64) -> bool {
            self.bit(place)
        }
    }
}

/// Whether `N` holds numbers of any size.
#[inline]
pub(crate) fn is_unbounded<N: Natural>() -> bool {
    matches!(N::zero().view(), View::Big(_))
}

/// Returns the number of binary digits in the largest of `numbers`.
pub(crate) fn longest<N: Natural>(numbers: &[N]) -> u64 {
    numbers.iter().map(N::bit_length).max().unwrap_or(0)
}

/// Yields 1, 2, ..., `last`, lazily and without overflow at the type's largest value.
pub(crate) fn one_to<N: Natural>(last: N) -> impl Iterator<Item = N> {
    let first = (!last.is_zero()).then(N::one);
    std::iter::successors(first, move |count| (*count < last).then(|| count.clone() + N::one()))
}

/// Returns `first - second`, or `None` if that is negative.
pub(crate) fn try_subtract<N: Natural>(first: &N, second: &N) -> Option<N> {
    (first >= second).then(|| first.minus(second))
}
