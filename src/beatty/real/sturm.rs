//! Counts the real roots of a polynomial in an interval, by Sturm's theorem.
//!
//! A polynomial is its coefficients, constant term first, and has no zero at its end.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::arith::division::floor_divide;
use crate::arith::product::multiply_signed;

pub(super) fn trimmed(mut polynomial: Vec<BigInt>) -> Vec<BigInt> {
    polynomial
        .truncate(polynomial.iter().rposition(|term| !term.is_zero()).map_or(0, |last| last + 1));
    polynomial
}

pub(super) fn sign_at(polynomial: &[BigInt], x: &BigInt) -> Sign {
    polynomial.iter().rfold(BigInt::ZERO, |sum, term| multiply_signed(&sum, x) + term).sign()
}

/// Returns the polynomial with each root once, and the number of its roots from `low` to `high`.
pub(super) fn count_roots(
    mut polynomial: Vec<BigInt>,
    [low, high]: [&BigInt; 2],
) -> (Vec<BigInt>, usize) {
    let mut links = chain(&polynomial);
    if let Some(common) = links.last().filter(|common| common.len() > 1) {
        let quotient = divide(&polynomial, common).0;
        let content = quotient.iter().fold(BigInt::ZERO, |content, term| content.gcd(term));
        polynomial = quotient.iter().map(|term| term / &content).collect();
        links = chain(&polynomial);
    }
    let changes = |x| {
        let signs = Vec::from_iter(
            links.iter().map(|link| sign_at(link, x)).filter(|&sign| sign != Sign::NoSign),
        );
        signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
    };
    let count =
        changes(low) - changes(high) + usize::from(sign_at(&polynomial, low) == Sign::NoSign);
    (polynomial, count)
}

/// Returns the polynomial, its derivative, and each negated remainder, up to positive factors. Dividing by the
/// factors of the subresultant method keeps the coefficients short.
fn chain(polynomial: &[BigInt]) -> Vec<Vec<BigInt>> {
    let derivative = polynomial.iter().enumerate().skip(1).map(|(power, term)| term * power);
    let (mut links, mut next) = (vec![polynomial.to_vec()], Vec::from_iter(derivative));
    let (mut leading, mut scale) = (BigInt::ONE, BigInt::ONE);
    while let Some(next_leading) = next.last().map(Signed::abs) {
        let last = &links[links.len() - 1];
        let drop = (last.len() - next.len()) as u32;
        let factor = -leading * scale.pow(drop);
        let rest = divide(last, &next).1.iter().map(|term| floor_divide(term, &factor)).collect();
        (scale, leading) = (next_leading.pow(drop) / scale.pow(drop - 1), next_leading);
        links.push(std::mem::replace(&mut next, rest));
    }
    links
}

/// Returns the quotient and the remainder of a positive multiple of `dividend`, which needs no fractions.
fn divide(dividend: &[BigInt], divisor: &[BigInt]) -> (Vec<BigInt>, Vec<BigInt>) {
    let (leading, mut terms) = (&divisor[divisor.len() - 1], dividend.to_vec());
    let (degree, size) = (divisor.len() - 1, leading.abs());
    // The quotient's terms take the places that the remainder has left.
    for place in (degree..terms.len()).rev() {
        let top = &terms[place] * leading.signum();
        terms.iter_mut().for_each(|term| *term = multiply_signed(term, &size));
        for (term, other) in terms[place - degree..place].iter_mut().zip(divisor) {
            *term -= multiply_signed(&top, other);
        }
        terms[place] = top;
    }
    (terms.split_off(degree), trimmed(terms))
}
