//! Recognises roots and logarithms that are fractions or quadratic irrationals.
//!
//! Digits give the only candidate, and exact arithmetic then proves or refutes it.

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::Signed;

use super::ball::product;
use super::root::Root;
use super::source::Kind;
use super::{Real, sturm};
use crate::arith::euclid::{Ratio, running_convergent, terms_of};
use crate::beatty::quadratic::QuadraticIrrational;
use crate::budget::Meter;
use crate::error::Error;

/// Roots of quadratic irrationals with longer coefficients are not tested, since the test takes quadratic time.
const MOST_TESTED_BITS: u64 = 6700;
/// Euclid's algorithm takes one step for this many pairs of bits.
const BIT_PAIRS_IN_A_STEP: u64 = 2048;
/// No exact power with a longer exponent is within its limit.
const EXPONENT_BITS: u64 = 32;

/// Returns the only root from `low` to `high` of a polynomial that has no repeated root.
pub(super) fn only_root(polynomial: &[BigInt], low: BigInt, high: BigInt) -> Real {
    if sturm::sign_at(polynomial, &low) == Sign::NoSign {
        return Real::integer(low);
    }
    let terms =
        polynomial.iter().enumerate().rev().map(|(power, term)| (power as u32, term.clone()));
    let root = Root::new(terms, low.clone(), high.clone());
    if let Some(fraction) = root.as_fraction() {
        return Real::of_fraction(fraction);
    }
    let is_root = |x: &Real| {
        let horner = |sum: Real, term: &BigInt| sum * x + Real::integer(term.clone());
        polynomial.iter().rfold(Real::integer(0), horner).is_known_as(&Real::integer(0))
    };
    quadratic_candidate(polynomial, &root.scaled(point_for(polynomial)))
        .filter(|candidate| (low..high).contains(&candidate.floor()))
        .map(|candidate| Real::from(candidate).reduced())
        .filter(is_root)
        .unwrap_or_else(|| Real::of(Kind::Root(root)))
}

/// Returns the positive `root` of `number` exactly, if both are quadratic irrationals.
pub(super) fn exact_root(
    number: &Real,
    degree: u32,
    root: &Real,
    meter: &mut Meter<'_>,
) -> Result<Option<Real>, Error> {
    let number = number.reduced();
    let Some(radicand) = number.radicand().filter(|_| number.length() <= MOST_TESTED_BITS) else {
        return Ok(None);
    };
    // The number is a root of this polynomial, so its own root is one of a polynomial with the same coefficients.
    let [a, b, _, d] = &*number.matrix;
    let polynomial = [b * b - a * a * BigInt::from(radicand.clone()), -2 * b * d, d * d];
    let point = point_for(&polynomial);
    meter.spend(point * point / BIT_PAIRS_IN_A_STEP)?;
    Ok(quadratic_candidate(&polynomial, &root.ball_within(point, meter)?.center)
        .filter(QuadraticIrrational::is_positive)
        .map(|candidate| Real::from(candidate).reduced())
        .filter(|x| {
            x.whole_power(&degree.into(), meter).is_ok_and(|power| power.is_known_as(&number))
        }))
}

/// Returns the `logarithm` of an exact number to an exact base as a fraction, if it is one.
pub(super) fn exact_log(
    [number, base]: [&Real; 2],
    logarithm: &Real,
    meter: &mut Meter<'_>,
) -> Result<Option<Real>, Error> {
    if !number.is_exact() || !base.is_exact() {
        return Ok(None);
    }
    let ball = logarithm.ball_within(4 * EXPONENT_BITS, meter)?;
    let [_, [above, below]] = last_convergents(&ball.center, ball.point, EXPONENT_BITS);
    let is_equal = ball.affine(&below, &-&above).sign().is_none()
        && number.whole_power(&below, meter).is_ok_and(|own| {
            base.whole_power(&above, meter).is_ok_and(|other| own.is_known_as(&other))
        });
    Ok(is_equal.then(|| Real::of_fraction([above, below])))
}

/// Bounds the leading coefficient times any root.
fn height(polynomial: &[BigInt]) -> BigUint {
    polynomial.iter().map(BigInt::magnitude).sum()
}

/// Returns the bits of a root that [`quadratic_candidate`] needs. Beyond four times those of the height, each one makes
/// a false candidate rarer.
fn point_for(polynomial: &[BigInt]) -> u64 {
    4 * height(polynomial).bits() + 130
}

/// Returns the one quadratic irrational that a root x of `polynomial` may be, given x·2^[`point_for`] to within 3.
///
/// If x is quadratic, then ax² + bx + c = 0 for the polynomial's leading coefficient a and some integers b and c. For a
/// close convergent p/q of x, the integer bp + cq is the nearest to -qax². That fixes b modulo q, and q is far above b.
fn quadratic_candidate(polynomial: &[BigInt], scaled: &BigInt) -> Option<QuadraticIrrational> {
    let (a, point) = (polynomial.last()?, point_for(polynomial));
    let [[older_p, older_q], [p, q]] = last_convergents(scaled, point, point / 2 - 1);
    let halves = product(&product(&-&q, a), &product(scaled, scaled)) >> (2 * point - 1);
    let nearest: BigInt = (halves + 1) >> 1;
    let inverse_of_p = (&p * &older_q - older_p * &q) * older_q;
    let half: BigInt = &q >> 1;
    let b = (&nearest * inverse_of_p + &half).mod_floor(&q) - half;
    if *b.magnitude() > height(polynomial) * 2_u8 {
        return None;
    }
    let c = (nearest - &b * p) / q;
    // The sign of the derivative tells the two roots apart.
    let side = (product(a, scaled) * 2_u8 + (&b << point)).signum();
    QuadraticIrrational::new(-&b, side, &b * &b - 4 * a * c, 2 * a).ok()
}

/// Returns the last two convergents of `scaled`/2^`point` whose denominators have at most `most_bits` bits.
fn last_convergents(scaled: &BigInt, point: u64, most_bits: u64) -> [[BigInt; 2]; 2] {
    let whole = scaled >> point;
    let rest = Ratio::new((scaled - (&whole << point)).into_parts().1, BigUint::ONE << point);
    std::iter::once(whole)
        .chain(terms_of(rest).map(BigInt::from))
        .map(running_convergent())
        .take_while(|(_, below)| below.bits() <= most_bits)
        .fold([[0, 1], [1, 0]].map(|pair| pair.map(BigInt::from)), |[_, last], next| {
            [last, next.into()]
        })
}
