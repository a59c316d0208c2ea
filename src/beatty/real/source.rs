//! The constant, the closure or the operation that a [`Real`] is made from.
//!
//! Operations form a graph of any depth, whose parts may be shared. So nothing here recurses.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::ball::Ball;
use super::root::Root;
use super::{Real, series};
use crate::arith::root::scaled_root;
use crate::sync::Shared;

/// Two expressions with more parts than this are not compared.
const MOST_COMPARED_PARTS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Sum,
    Product,
    SquareRoot,
    Ln,
    Exp,
}

/// Only the last two may be rational.
pub(super) enum Kind {
    SquareRoot(BigUint),
    Root(Root),
    E,
    Pi,
    Log {
        number: BigUint,
        base: BigUint,
    },
    Closure(Box<dyn Fn(u64) -> BigInt + Send + Sync>),
    /// The operand of a square root or a logarithm has been proven positive.
    Operation(Operation, Vec<Real>),
}

pub(super) struct Source {
    pub(super) kind: Kind,
    /// The ball with the longest point so far.
    pub(super) best: Shared<Ball>,
}

// A panic in a closure leaves the cache as it was.
impl UnwindSafe for Source {}
impl RefUnwindSafe for Source {}

impl Source {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, best: Shared::new() }
    }

    pub(super) fn operands(&self) -> &[Real] {
        match &self.kind {
            Kind::Operation(_, operands) => operands,
            _ => &[],
        }
    }

    /// Finds a ball with this point, which the sources of the operands have. `None` asks for a longer point.
    pub(super) fn update(&self, point: u64) -> Option<()> {
        let ball = match &self.kind {
            Kind::SquareRoot(number) => Ball::around(scaled_root(number, point).into(), point),
            Kind::Root(root) => Ball::around(root.scaled(point), point),
            Kind::E => Ball::around(series::exp_of_ratio(&BigInt::ONE, 0, point), point),
            Kind::Pi => Ball::around(series::pi(point), point),
            Kind::Log { number, base } => Ball::around(series::log(number, base, point), point),
            Kind::Closure(closure) => Ball::around(self.consistent(closure(point), point), point),
            // Values and errors could square at each operation. Kept below 2^point, they cost what was charged.
            Kind::Operation(operation, operands) => operation
                .apply(operands, point)
                .filter(|ball| ball.radius.bits() <= point && ball.center.bits() <= 2 * point)?,
        };
        self.best.offer(ball, |best| best.point);
        Some(())
    }

    /// This changes nothing for a true closure. One that contradicts itself could otherwise become 0
    /// after it has been divided by, and no refinement would then end.
    fn consistent(&self, scaled: BigInt, point: u64) -> BigInt {
        let Some(known) = self.best.get().filter(|known| known.point < point) else {
            return scaled;
        };
        let [low, high] = [-2, 2].map(|side| (&known.center + side) << (point - known.point));
        scaled.clamp(low, high)
    }

    /// Whether the two are known to be the same number, because they were made in the same way.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let mut pairs = vec![(self, other)];
        for _ in 0..MOST_COMPARED_PARTS {
            let Some((own, other)) = pairs.pop() else { return true };
            if std::ptr::eq(own, other) {
                continue;
            }
            let operands = own.operands().iter().zip(other.operands());
            if !own.kind.is_like(&other.kind) || operands.clone().any(|(x, y)| x.matrix != y.matrix)
            {
                return false;
            }
            pairs
                .extend(operands.filter_map(|(x, y)| x.source.as_deref().zip(y.source.as_deref())));
        }
        false
    }

    fn take_parts(&mut self) -> Vec<Arc<Self>> {
        match &mut self.kind {
            Kind::Operation(_, operands) => operands.drain(..).filter_map(|x| x.source).collect(),
            _ => Vec::new(),
        }
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        let mut parts = self.take_parts();
        while let Some(part) = parts.pop() {
            parts.extend(Arc::into_inner(part).iter_mut().flat_map(Self::take_parts));
        }
    }
}

impl Kind {
    /// Whether the two are equal apart from their operands.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::E, Self::E) | (Self::Pi, Self::Pi) => true,
            (Self::SquareRoot(own), Self::SquareRoot(other)) => own == other,
            (Self::Root(own), Self::Root(other)) => own == other,
            (Self::Log { number, base }, Self::Log { number: other, base: other_base }) => {
                number == other && base == other_base
            }
            (Self::Operation(own, _), Self::Operation(other, _)) => own == other,
            _ => false,
        }
    }
}

impl Operation {
    pub(super) fn of<const COUNT: usize>(self, operands: [&Real; COUNT]) -> Real {
        Real::of(Kind::Operation(self, operands.map(Real::clone).into()))
    }

    fn apply(self, operands: &[Real], point: u64) -> Option<Ball> {
        let ball = |place: usize| operands[place].known_ball(point);
        match (self, operands[0].as_fraction()) {
            (Self::Sum, _) => Some(ball(0)?.plus(&ball(1)?)),
            (Self::Product, _) => Some(ball(0)?.times(&ball(1)?)),
            (Self::SquareRoot, _) => ball(0)?.sqrt(),
            (Self::Ln, Some(parts)) => {
                Some(series::ln_of_fraction(parts.map(BigInt::magnitude), point))
            }
            (Self::Ln, None) => series::ln(&ball(0)?),
            (Self::Exp, _) => series::exp(&ball(0)?),
        }
    }
}
