//! The stored forms of quadratic slopes and of their sequences.

use super::Beatty;
use super::quadratic::QuadraticIrrational;
use crate::serialization::forms::record;
use crate::serialization::numbers::Integer;

record!([] QuadraticIrrational, |number| {
    a: Integer = Integer(number.coefficients().0.clone()),
    b: Integer = Integer(number.coefficients().1.clone()),
    d: Integer = Integer(number.coefficients().2.clone()),
    c: Integer = Integer(number.coefficients().3.clone()),
} => Self::new(a.0, b.0, d.0, c.0));

record!([] Beatty, |sequence| {
    slope: QuadraticIrrational = sequence.slope(),
    offset_numerator: Integer = Integer(sequence.offset().0.clone()),
    offset_denominator: Integer = Integer(sequence.offset().1.clone().into()),
} => Self::new(slope)?.with_offset(offset_numerator.0, offset_denominator.0));
