//! Finds the digits of a [`Real`], and charges for them.
//!
//! Each try gives all parts of an expression the same point, operands first. Each part keeps its ball, so a
//! shared part is found once, and a number that is built on an older one starts from that one's digits.

use std::collections::HashSet;
use std::convert::Infallible;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::Real;
use super::ball::{Ball, GUARD_BITS, try_refine};
use super::series::SHORT_BITS;
use super::source::{Kind, Operation, Source};
use crate::arith::limbs::LIMB_BITS;
use crate::budget::Meter;
use crate::error::Error;

/// The working memory of a series, for each bit of its result.
pub(super) const BYTES_FOR_A_BIT: u64 = 16;
/// What a part of an expression costs however short its numbers are.
const STEPS_FOR_A_PART: u64 = 40;
const BYTES_FOR_A_PART: u64 = 256;
/// A division takes this many steps for each limb.
const STEPS_OF_A_DIVISION: u64 = 16;

impl Real {
    /// Whether an operation is part of the number, so that its digits may cost any amount of work.
    fn is_expression(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.operands().is_empty())
    }

    /// Returns a ball of the radius 3. Nothing limits the work, so a call with a meter must have found some digits
    /// of a user's number before.
    pub(crate) fn ball(&self, point: u64) -> Ball {
        let Ok(ball) = self.refined::<Infallible>(point, |_, _| Ok(()));
        ball
    }

    /// Returns a ball of the radius 3, and charges for the digits that are not known yet.
    pub(crate) fn ball_within(&self, point: u64, meter: &mut Meter<'_>) -> Result<Ball, Error> {
        self.refined(point, |parts, point| pay(parts, point, meter))
    }

    /// Does what [`ball_within`](Self::ball_within) does for an expression. The digits of any other number are free.
    pub(crate) fn guarded_ball(&self, point: u64, meter: &mut Meter<'_>) -> Result<Ball, Error> {
        if self.is_expression() { self.ball_within(point, meter) } else { Ok(self.ball(point)) }
    }

    /// Charges for this many bits of an expression whose first digits are known. It finds none, since a caller who
    /// wants a few more would have to start again.
    pub(crate) fn expect_digits(&self, bits: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        let source = self.source.as_deref().filter(|_| self.is_expression());
        source.filter(|source| source.known_point() < bits).map_or(Ok(()), |source| {
            let point = bits + source.lost_bits();
            pay(&source.parts_short_of(point), point, meter)
        })
    }

    fn refined<E>(
        &self,
        bits: u64,
        mut pay: impl FnMut(&[&Source], u64) -> Result<(), E>,
    ) -> Result<Ball, E> {
        let lost = self.source.as_deref().map_or(0, Source::lost_bits);
        let scaled = try_refine(bits, (lost + 1).next_multiple_of(GUARD_BITS), |point| {
            if let Some(source) =
                self.source.as_deref().filter(|source| source.known_point() < point)
            {
                let longer = source.next_point(point);
                let parts = source.parts_short_of(longer);
                pay(&parts, longer)?;
                if parts.iter().try_for_each(|part| part.update(longer)).is_none() {
                    return Ok(None);
                }
            }
            Ok(self.known_ball(point))
        })?;
        Ok(Ball::around(scaled, bits))
    }

    /// Returns what the source's ball, whose point is at least this long, says about the number.
    pub(super) fn known_ball(&self, point: u64) -> Option<Ball> {
        let [a, b, c, d] = &*self.matrix;
        let source = match &self.source {
            Some(source) => source.best.get()?.shortened(point),
            None => Ball::exact(BigInt::ZERO, point),
        };
        let above = source.affine(a, b);
        if c.is_zero() && d.is_one() { Some(above) } else { above.over(&source.affine(c, d)) }
    }
}

fn pay(parts: &[&Source], point: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
    // A ball has at most three times the bits of its point.
    let kept = (BYTES_FOR_A_PART + point / 8 * 3).saturating_mul(parts.len() as u64);
    meter.expect_memory(kept.saturating_add(point.saturating_mul(BYTES_FOR_A_BIT)))?;
    meter.spend(parts.iter().map(|part| part.steps(point)).fold(0, u64::saturating_add))
}

impl Source {
    fn known_point(&self) -> u64 {
        self.best.get().map_or(0, |best| best.point)
    }

    /// Returns how many of the last bits were uncertain. A longer point loses about as many.
    fn lost_bits(&self) -> u64 {
        self.best.get().map_or(0, |best| best.radius.bits())
    }

    /// Growing by a share keeps a series of slightly longer requests cheap.
    fn next_point(&self, least: u64) -> u64 {
        let known = self.known_point();
        least.max(known + known / 8 + LIMB_BITS)
    }

    /// Lists the parts that lack a ball with this point, each once and after its operands.
    fn parts_short_of(&self, point: u64) -> Vec<&Self> {
        let (mut parts, mut seen, mut stack) = (Vec::new(), HashSet::new(), vec![(self, false)]);
        while let Some((part, has_operands_listed)) = stack.pop() {
            if has_operands_listed {
                parts.push(part);
            } else if part.known_point() < point && seen.insert(std::ptr::from_ref(part)) {
                stack.push((part, true));
                let sources = part.operands().iter().filter_map(|x| x.source.as_deref());
                stack.extend(sources.map(|source| (source, false)));
            }
        }
        parts
    }

    /// Returns the steps of one [`update`](Self::update).
    pub(super) fn steps(&self, point: u64) -> u64 {
        let (steps_for_a_limb, given_bits) = match &self.kind {
            Kind::SquareRoot(number) => (16, number.bits()),
            Kind::Root(root) => (16 * root.products_in_an_evaluation(), 16 * root.length()),
            Kind::E => (64, 0),
            Kind::Pi => (128, 0),
            Kind::Log { number, base } => {
                (steps_of_ln(number.bits().max(base.bits())), number.bits() + base.bits())
            }
            Kind::Closure(_) => (768, 0),
            Kind::Operation(operation, operands) => {
                let divisions = operands.iter().filter(|x| !x.matrix[2].is_zero()).count() as u64;
                let steps = match operation {
                    Operation::Sum => 2,
                    Operation::Product => 6,
                    Operation::SquareRoot => 16,
                    Operation::Ln => steps_of_ln(
                        operands[0].as_fraction().map_or(point, |_| operands[0].length()),
                    ),
                    Operation::Exp => 768,
                };
                (steps + divisions * STEPS_OF_A_DIVISION, operands.iter().map(Real::length).sum())
            }
        };
        let for_given = given_bits / LIMB_BITS * STEPS_OF_A_DIVISION;
        (point / LIMB_BITS)
            .saturating_mul(steps_for_a_limb)
            .saturating_add(STEPS_FOR_A_PART + for_given)
    }
}

/// Returns the steps for each limb of the logarithm of a number with this many bits.
fn steps_of_ln(bits: u64) -> u64 {
    if bits <= SHORT_BITS { 768 } else { 2048 }
}
