//! Numbers as sums of Fibonacci numbers, no two of them neighbours.

mod decoding;
mod encoding;
mod places;
#[cfg(feature = "serde")]
mod stored;
mod sweep;
mod words;

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

pub(crate) use self::sweep::release;
use crate::arith::limbs::{self, LIMB_BITS};
use crate::arith::natural::{Natural, is_unbounded};
use crate::error::{Error, ErrorKind, quote};
use crate::sequences::fibonacci;

/// The most digits that parsing or shifting makes.
const MOST_DIGITS: u64 = fibonacci::LARGEST_INDEX;
/// The digits of `u128::MAX`.
const MACHINE_DIGITS: u64 = 185;
/// The lowest digit stands for F(2) = 1.
const LOWEST_INDEX: u64 = 2;

/// A number written as a sum of Fibonacci numbers 1, 2, 3, 5, 8, ..., of which no two are
/// neighbours.
///
/// Every number has exactly one such sum. It prints as digits 0 and 1, with the largest Fibonacci
/// number first, and parses from the same digits. Two sums are ordered by their values.
///
/// ```
/// use impartial::Zeckendorf;
///
/// let nineteen = Zeckendorf::new(&19_u32);
/// assert_eq!(nineteen.to_string(), "101001");
/// assert!(nineteen.terms().eq([13_u32, 5, 1].map(Into::into)));
/// assert_eq!(nineteen.shift_up(1)?.to_natural(), Some(21_u32 + 8 + 2));
/// assert_eq!("101001".parse::<Zeckendorf>()?, nineteen);
/// # Ok::<(), impartial::Error>(())
/// ```
#[doc(alias = "Fibonacci base", alias = "Fibonacci coding", alias = "A014417")]
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zeckendorf {
    /// Bit i stands for F(i + 2).
    digits: BigUint,
}

impl Zeckendorf {
    /// Encodes `n`. For d digits that takes O(d log² d) time and linear memory.
    ///
    /// The constants for long numbers are cached until [`release_caches`](crate::release_caches).
    #[must_use]
    pub fn new<N: Natural>(n: &N) -> Self {
        Self { digits: encoding::encode(&n.as_big()) }
    }

    /// Decodes the number, or returns `None` if it does not fit in `N`. It costs about as much as
    /// [`new`](Self::new).
    #[must_use]
    pub fn to_natural<N: Natural>(&self) -> Option<N> {
        let may_fit = self.digits.bits() <= MACHINE_DIGITS || is_unbounded::<N>();
        may_fit.then(|| decoding::decode(&self.digits)).and_then(N::from_big)
    }

    /// Yields the index k of each term F(k), largest first. The whole iteration takes linear time.
    #[must_use]
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = u64> {
        let places = (0..self.digits.bits()).rev();
        places.filter(|&place| self.digits.bit(place)).map(|place| place + LOWEST_INDEX)
    }

    /// Yields the terms, largest first. Each term costs a few subtractions.
    ///
    /// The total length of the terms is quadratic in the length of the number. For a huge number,
    /// use [`indices`](Self::indices) instead.
    pub fn terms(&self) -> impl Iterator<Item = BigUint> {
        let mut cursor = fibonacci::Cursor::default();
        self.indices().map(move |index| cursor.seek(index).clone())
    }

    /// Returns the sum of the terms F(k) with k ≤ `index`, at the cost of decoding them.
    pub(crate) fn sum_of_terms_up_to(&self, index: u64) -> BigUint {
        decoding::decode(&limbs::low_bits(&self.digits, index + 1 - LOWEST_INDEX))
    }

    /// Replaces each term F(k) by F(k + `places`), in linear time.
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the result has more than 10^9 digits.
    pub fn shift_up(&self, places: u64) -> Result<Self, Error> {
        if self.digits != BigUint::ZERO {
            check_length(self.digits.bits().saturating_add(places))?;
        }
        Ok(Self { digits: &self.digits << places })
    }

    /// Replaces each term F(k) by F(k - `places`), in linear time. The last `places` digits are lost.
    #[must_use]
    pub fn shift_down(&self, places: u64) -> Self {
        Self { digits: &self.digits >> places }
    }
}

/// The same as [`Zeckendorf::new`].
impl<N: Natural> From<N> for Zeckendorf {
    fn from(n: N) -> Self {
        Self::new(&n)
    }
}

/// The same as [`Zeckendorf::new`].
impl From<&BigUint> for Zeckendorf {
    fn from(n: &BigUint) -> Self {
        Self::new(n)
    }
}

fn check_length(digits: u64) -> Result<(), Error> {
    if digits <= MOST_DIGITS {
        return Ok(());
    }
    let message = format!("{digits} Zeckendorf digits are too many: the limit is {MOST_DIGITS}");
    Err(Error::past_fixed_limit(ErrorKind::InvalidInput, message))
}

impl fmt::Display for Zeckendorf {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad_integral(true, "", &self.digits.to_str_radix(2))
    }
}

impl fmt::Debug for Zeckendorf {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Zeckendorf({self})")
    }
}

/// Reads up to 10^9 digits 0 and 1, with no two 1s side by side, in linear time. Any other text is
/// [`InvalidInput`](ErrorKind::InvalidInput).
impl FromStr for Zeckendorf {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_length(text.len() as u64)?;
        let fault = match text.chars().find(|digit| !matches!(digit, '0' | '1')) {
            Some(stray) => format!("{stray:?} is neither 0 nor 1"),
            None if text.is_empty() => "there are none".to_owned(),
            None if text.contains("11") => "two 1s stand side by side".to_owned(),
            None => return Ok(Self { digits: read_bits(text.as_bytes()) }),
        };
        let message = format!("cannot read {} as Zeckendorf digits: {fault}", quote(text));
        Err(Error::new(ErrorKind::InvalidInput, message))
    }
}

fn read_bits(digits: &[u8]) -> BigUint {
    let limb =
        |group: &[u8]| group.iter().fold(0, |limb, digit| limb << 1 | u64::from(digit - b'0'));
    limbs::to_big(&digits.rchunks(LIMB_BITS as usize).map(limb).collect::<Vec<_>>())
}
