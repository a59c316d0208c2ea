//! Exact floors of multiples of the golden ratio φ = (1 + √5)/2, with integers only.
//!
//! ```
//! use impartial::golden;
//!
//! // With `f64` this comes out one too large.
//! assert_eq!(golden::floor_mul_phi(&102_334_155_u64)?, 165_580_140);
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! # Why the fast path is exact
//!
//! Since φ = 1 + 1/φ and φ² = 2 + 1/φ, every function here follows from ⌊n/φ⌋. To find that, the
//! crate multiplies n by a constant c, and drops the fraction. The constant is a ratio of Fibonacci
//! numbers F(k)/F(k + 1), written in fixed point.
//!
//! For machine integers, c has twice as many bits as n. The floor ⌊nc⌋ can differ from ⌊n/φ⌋ only
//! if a fraction with denominator n lies between c and 1/φ. The simplest fraction between them is a
//! ratio of Fibonacci numbers, so c is right for all n if it is right for the Fibonacci numbers of
//! the type. A test checks each of those.
//!
//! For big integers the constant has 64 bits more than n, and the product is within 2^-32 of n/φ.
//! If the product is further than that from every integer, its floor is right. Otherwise the nearby
//! integer q is tested exactly: q ≤ n/φ exactly when q² + qn ≤ n².
//!
//! # Why the Zeckendorf shift is exact
//!
//! Each Fibonacci number is close to φ times the one before: F(k + 1) - φF(k) = (-1/φ)^k. So moving
//! each [`Zeckendorf`] term of m up by one gives φm plus a sum of distinct powers (-1/φ)^k with k ≥
//! 2. The even powers add up to less than 1/φ, and the odd ones to more than -1/φ². Hence shift(m)
//! + 1 lies strictly between φ(m + 1) - 1 and φ(m + 1), and ⌊nφ⌋ = shift(n - 1) + 1.

use crate::arith::decimal;
use crate::arith::natural::Natural;
use crate::error::Error;
pub use crate::sequences::inverse_phi::floor_div_phi;
use crate::sequences::inverse_phi::{floor_plus_multiple, is_lower};
use crate::zeckendorf::Zeckendorf;

/// Returns ⌊nφ⌋, the `n`-th lower Wythoff number, at the cost of [`floor_div_phi`].
///
/// # Errors
///
/// [`Overflow`](crate::ErrorKind::Overflow) if the result does not fit in `N`.
#[doc(alias = "golden ratio", alias = "lower Wythoff", alias = "A000201")]
#[inline]
pub fn floor_mul_phi<N: Natural>(n: &N) -> Result<N, Error> {
    floor_plus_multiple(n, 1, || overflow(n.clone(), "φ"))
}

/// Returns ⌊nφ²⌋, the `n`-th upper Wythoff number, at the cost of [`floor_div_phi`].
///
/// ```
/// assert_eq!(impartial::golden::floor_mul_phi_squared(&1233_u32)?, 3228);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Overflow`](crate::ErrorKind::Overflow) if the result does not fit in `N`.
#[doc(alias = "upper Wythoff", alias = "A001950")]
#[inline]
pub fn floor_mul_phi_squared<N: Natural>(n: &N) -> Result<N, Error> {
    floor_plus_multiple(n, 2, || overflow(n.clone(), "φ²"))
}

/// Returns ⌊nφ⌋ by moving each Zeckendorf term of n - 1 up by one, and adding 1.
///
/// This is the method to use by hand. It costs an encoding and a decoding, which is some tens of
/// times what [`floor_mul_phi`] costs.
///
/// ```
/// // 19 = 13 + 5 + 1 becomes 21 + 8 + 2 = 31.
/// assert_eq!(impartial::golden::floor_mul_phi_by_zeckendorf(&20_u32)?, 32);
/// # Ok::<(), impartial::Error>(())
/// ```
///
/// # Errors
///
/// [`Overflow`](crate::ErrorKind::Overflow) if the result does not fit in `N`, and the limit of
/// [`Zeckendorf::shift_up`].
pub fn floor_mul_phi_by_zeckendorf<N: Natural>(n: &N) -> Result<N, Error> {
    if n.is_zero() {
        return Ok(N::zero());
    }
    // This statement frees n - 1 and its digits before the decoding needs memory.
    let digits = Zeckendorf::new(&n.minus(&N::one())).shift_up(1)?;
    let shifted = digits.to_natural::<N>();
    shifted.and_then(|shifted| shifted.try_add(&N::one())).ok_or_else(|| overflow(n.clone(), "φ"))
}

/// Returns the letter at `index` of the Fibonacci word 0100101001001..., counted from 0.
///
/// It is 0 where `index` + 1 is a lower Wythoff number, and costs as much as
/// [`WythoffSequence::of`](crate::WythoffSequence::of). This is the
/// [Sturmian word](crate::Beatty::word_from) of 1/φ² from index 1; that of φ has 0 and 1 swapped.
///
/// ```
/// let word = [0_u8, 1, 2, 3, 4].map(|index| impartial::golden::fibonacci_word_letter(&index));
/// assert_eq!(word, [0, 1, 0, 0, 1]);
/// ```
#[must_use]
pub fn fibonacci_word_letter<N: Natural>(index: &N) -> u8 {
    let next = index.clone().try_add(&N::one());
    u8::from(!next.map_or_else(|| is_lower(&(index.to_big() + 1_u8)), |next| is_lower(&next)))
}

/// Takes `n` by value, so that the fast path need not keep it in memory.
#[cold]
fn overflow<N: Natural>(n: N, slope: &str) -> Error {
    Error::overflow::<N>(&format!("⌊{}·{slope}⌋", decimal::for_message(&n)))
}
