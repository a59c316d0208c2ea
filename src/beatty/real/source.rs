//! The irrational number, or the closure, that a [`Real`](super::Real) is made from.

use std::panic::{RefUnwindSafe, UnwindSafe};

use num_bigint::{BigInt, BigUint};

use super::ball::Ball;
use super::root::Root;
use super::series;
use crate::arith::root::scaled_root;
use crate::sync::Shared;

/// One more bit of a series or a short polynomial costs at most about this many steps.
const STEPS_FOR_A_BIT: u64 = 12;

pub(super) enum Kind {
    SquareRoot(BigUint),
    Root(Root),
    E,
    Pi,
    Log {
        number: BigUint,
        base: BigUint,
    },
    /// This alone may be rational.
    Closure(Box<dyn Fn(u64) -> BigInt + Send + Sync>),
}

pub(super) struct Source {
    pub(super) kind: Kind,
    /// The best approximation so far, which is within 2 units, with its bits.
    best: Shared<(u64, BigInt)>,
}

// A panic in a closure leaves the cache as it was.
impl UnwindSafe for Source {}
impl RefUnwindSafe for Source {}

impl Source {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, best: Shared::new() }
    }

    pub(super) fn ball(&self, point: u64) -> Ball {
        let best = match self.best.get() {
            Some(best) if best.0 >= point => best,
            known => {
                // Growing by a share keeps a series of slightly longer requests cheap.
                let bits =
                    known.as_ref().map_or(point, |known| point.max(known.0 + known.0 / 8 + 64));
                self.best.offer((bits, self.approximate(bits, known.as_deref())), |best| best.0)
            }
        };
        Ball::around(&best.1 >> (best.0 - point), point)
    }

    fn approximate(&self, bits: u64, known: Option<&(u64, BigInt)>) -> BigInt {
        match &self.kind {
            Kind::SquareRoot(number) => scaled_root(number, bits).into(),
            Kind::Root(root) => root.scaled(bits),
            Kind::E => series::e(bits),
            Kind::Pi => series::pi(bits),
            Kind::Log { number, base } => series::log(number, base, bits),
            // This changes nothing for a true closure. One that contradicts itself could otherwise become 0
            // after it has been divided by, and no refinement would then end.
            Kind::Closure(closure) => known.map_or_else(
                || closure(bits),
                |(known_bits, known)| {
                    closure(bits).clamp(
                        (known - 2) << (bits - known_bits),
                        (known + 2) << (bits - known_bits),
                    )
                },
            ),
        }
    }

    pub(super) fn steps_for_a_bit(&self) -> u64 {
        match &self.kind {
            Kind::Root(root) => STEPS_FOR_A_BIT.max(root.products_in_an_evaluation()),
            _ => STEPS_FOR_A_BIT,
        }
    }

    /// Whether the two are known to be the same number.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::E, Kind::E) | (Kind::Pi, Kind::Pi) => true,
            (Kind::Root(own), Kind::Root(other)) => own == other,
            (Kind::Log { number, base }, Kind::Log { number: other, base: other_base }) => {
                number == other && base == other_base
            }
            _ => std::ptr::eq(self, other),
        }
    }
}
