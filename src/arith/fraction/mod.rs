//! Multiplication by an irrational constant θ in (0, 1), kept in fixed point.
//!
//! For n of k limbs, θ is taken to at least k + 1 limbs. The top half of the product then gives nθ
//! to within [`MARGIN`]/2^64. That decides ⌊nθ⌋ unless nθ is nearly an integer, and then the
//! caller's exact comparison does.
//!
//! Three products are made for a fixed θ: [`unrolled`] code for a few limbs, a table of [`rows`] up to 96
//! limbs, and a [`Prepared`] transform above. A general product serves where a back end's thresholds leave a
//! gap, and the first time that a length is met.

mod prepared;
mod rows;
#[cfg(test)]
mod tests;
mod unrolled;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use num_bigint::BigUint;

pub(crate) use self::prepared::Prepared;
pub(crate) use self::rows::Rows;
use super::lanes::{Backend, Lanes, Native};
use super::limbs::{self, LIMB_BITS};
use super::product;
use super::schoolbook::{self, by_words};
use super::words::multiply_add;
use crate::sync::Shared;

/// Bounds the error of an [`Estimate`], in units of 2^-64. The constant's own error adds at most 4, and a
/// product less than 2^32 - 256. So 250 units are spare, and a caller may spend them on an intercept.
/// [`Fraction::times_near_point`] adds two for each limb of n, which holds up to 8 GiB a number.
pub(crate) const MARGIN: u64 = 1 << 32;

/// The constant, cut to any length, is wrong by less than this in its last limb.
pub(crate) const LIMB_ERROR: u64 = 4;

/// The longest n whose general product needs no allocation.
pub(crate) const STACK_LIMBS: usize = 48;

/// Up to this length, a product in words takes less time than asking a virtual machine for its instructions.
const FIRST_LIMBS: usize = 128;

/// Prepared constants are dropped, oldest first, beyond this multiple of the longest one's size.
const KEPT_MULTIPLE: usize = 4;

/// This many limbs of prepared constants are kept in any case, so that short ones do not drive each other out.
const KEPT_LIMBS: usize = 4096;

/// A source of the limbs of θ. Each list ends with the most significant limb, and its top k limbs
/// are within [`LIMB_ERROR`] of θ·2^(64k) for every k.
pub(crate) trait Expansion {
    /// Returns the limbs that are always at hand.
    fn built_in(&self) -> &[u64];
    /// Returns the table of the built-in limbs, if it was made at compile time.
    fn built_in_rows(&self) -> Option<&Rows<Native>> {
        None
    }
    /// Returns `count` limbs, given a shorter list.
    fn extend(&self, known: &[u64], count: usize) -> Vec<u64>;
}

/// The number `whole + fraction/2^64`, within [`MARGIN`]/2^64 of a true value.
pub(crate) struct Estimate {
    pub(crate) whole: BigUint,
    pub(crate) fraction: u64,
}

/// Whether two fractions are more than `margin` apart on the circle.
#[inline]
pub(crate) fn is_clear_of(fraction: u64, boundary: u64, margin: u64) -> bool {
    fraction.wrapping_sub(boundary).wrapping_add(margin) > 2 * margin
}

impl Estimate {
    /// Makes `whole` the exact floor. `reaches(m)` tells whether the true value is at least m, and
    /// is asked only near a tie. The estimate moves only towards the true value, so it stays within the margin.
    #[inline]
    pub(crate) fn settle(self, reaches: impl FnOnce(&BigUint) -> bool) -> Self {
        if is_clear_of(self.fraction, 0, MARGIN) {
            return self;
        }
        let is_below = self.fraction >> 63 == 1;
        let nearest = self.whole + u8::from(is_below);
        if reaches(&nearest) {
            Self { whole: nearest, fraction: if is_below { 0 } else { self.fraction } }
        } else {
            Self {
                whole: nearest - 1_u8,
                fraction: if is_below { self.fraction } else { u64::MAX },
            }
        }
    }

    /// Adds `n` times the whole part of a slope.
    #[inline]
    pub(crate) fn plus_multiple(self, n: &BigUint, factor: &BigUint) -> Self {
        let whole = match factor.bits() {
            0 => self.whole,
            1 => self.whole + n,
            _ => product::multiply(n, factor) + &self.whole,
        };
        Self { whole, ..self }
    }

    /// Reads a product's limbs, starting one below the point.
    #[inline]
    fn from_limbs(limbs: &[u64]) -> Self {
        let (&fraction, whole) = limbs.split_first().unwrap_or((&0, &[]));
        Self { whole: limbs::to_big(whole), fraction }
    }

    /// Reads a product's columns, starting two below the point.
    #[inline]
    fn from_columns(columns: &[u64]) -> Self {
        Self::from_limbs(columns.get(1..).unwrap_or_default())
    }
}

/// The constant θ, with what has been computed of it.
pub(crate) struct Fraction<E> {
    pub(crate) expansion: E,
    limbs: Shared<Vec<u64>>,
    rows: Shared<Rows<Native>>,
    /// Prepared constants with their lengths. A short n has its own, so that it does not pay for a
    /// long one that came before it. A length that was needed only once has none yet.
    prepared: Shared<Vec<(usize, Option<Arc<Prepared>>)>>,
}

impl<E: Expansion> Fraction<E> {
    pub(crate) const fn new(expansion: E) -> Self {
        Self { expansion, limbs: Shared::new(), rows: Shared::new(), prepared: Shared::new() }
    }

    /// Estimates nθ by one high-half product.
    #[inline]
    pub(crate) fn times(&self, n: &BigUint) -> Estimate {
        self.with_short_product(n, 0, Estimate::from_limbs, || self.long_product(n))
    }

    /// Returns ⌊n·(`whole` + θ)⌋. `reaches` is as in [`Estimate::settle`].
    ///
    /// A short result is built once, in its final place. Moving it or adding to it would cost half as much
    /// as the product.
    #[inline]
    pub(crate) fn floor(
        &self,
        n: &BigUint,
        whole: u8,
        reaches: impl Fn(&BigUint) -> bool,
    ) -> BigUint {
        self.with_short_product(
            n,
            whole,
            #[inline(always)]
            |limbs| {
                if is_clear_of(limbs[0], 0, MARGIN) {
                    return limbs::to_big(&limbs[1..]);
                }
                floor_near_tie(limbs, &reaches)
            },
            || {
                let mut estimate = self.long_product(n);
                (0..whole).for_each(|_| estimate.whole += n);
                estimate.settle(&reaches).whole
            },
        )
    }

    /// Lends the limbs of n·(`whole` + θ) from one below the point, if straight code or a table serves n.
    #[inline(always)]
    fn with_short_product<T>(
        &self,
        n: &BigUint,
        whole: u8,
        borrower: impl FnOnce(&[u64]) -> T,
        otherwise: impl FnOnce() -> T,
    ) -> T {
        let length = limbs::count(n);
        if length <= unrolled::MOST_LIMBS.min(Native::THRESHOLDS.rows - 1) {
            let mut computed = None;
            return unrolled::product(
                n,
                whole,
                self.known_limbs(length + 1, &mut computed),
                borrower,
            );
        }
        let Some(lanes) = lanes_for_rows(length) else { return otherwise() };
        let computed;
        let rows = match self.expansion.built_in_rows() {
            Some(rows) => rows,
            None => {
                computed = self.computed_rows(length);
                let Some(rows) = &computed else { return otherwise() };
                rows
            }
        };
        rows.times(lanes, n, whole, borrower)
    }

    /// Inlining keeps this code next to its caller's, which saves a first call a page fault.
    #[inline]
    fn long_product(&self, n: &BigUint) -> Estimate {
        let length = limbs::count(n);
        if is_first_product() && length <= FIRST_LIMBS {
            return self.product_on_stack::<{ FIRST_LIMBS + 2 }>(n, by_words::product);
        }
        let backend = Backend::detect();
        let thresholds = backend.thresholds();
        let is_prepared = length >= thresholds.half.min(thresholds.staircase);
        if !is_prepared && length <= STACK_LIMBS {
            return self.product_on_stack::<{ STACK_LIMBS + 2 }>(n, |n, theta, first, columns| {
                schoolbook::product(backend, n, theta, first, columns);
            });
        }
        let count = if is_prepared { size_class(length + 1) } else { length + 1 };
        if let Some(prepared) = is_prepared.then(|| self.prepared(count)).flatten() {
            return prepared.times(n);
        }
        let columns = |theta: &_| product::high_columns(&limbs::of(n), theta, count - 2);
        Estimate::from_columns(&self.with_limbs(count, columns))
    }

    /// `multiply` does what [`schoolbook::product`] does. n has at least two limbs less than `ROOM`.
    #[inline]
    fn product_on_stack<const ROOM: usize>(
        &self,
        n: &BigUint,
        multiply: impl FnOnce(&[u64], &[u64], usize, &mut [u64]),
    ) -> Estimate {
        let (length, digits, mut columns) = (limbs::count(n), limbs::array::<ROOM>(n), [0; ROOM]);
        let columns = &mut columns[..length + 2];
        self.with_limbs(length + 1, |theta| {
            multiply(&digits[..length], theta, length - 1, columns)
        });
        Estimate::from_columns(columns)
    }

    /// Returns the fraction and the lowest whole limb of an estimate of nθ, in linear time.
    pub(crate) fn times_near_point(&self, n: &BigUint) -> (u64, u64) {
        let count = limbs::count(n).max(1) + 1;
        let sum = self.with_limbs(count, |constant| {
            let (mut sum, mut above) = (0_u128, 0_u64);
            for (limb, pair) in n.iter_u64_digits().zip(constant.windows(2).rev()) {
                let (_, carry) = multiply_add(limb, pair[0], 0);
                let (fraction, whole) = multiply_add(limb, pair[1], carry);
                let whole = whole.wrapping_add(limb.wrapping_mul(above));
                sum = sum.wrapping_add(u128::from(whole) << 64 | u128::from(fraction));
                above = pair[1];
            }
            sum
        });
        (sum as u64, (sum >> 64) as u64)
    }

    pub(crate) fn release(&self) {
        self.limbs.clear();
        self.rows.clear();
        self.prepared.clear();
    }

    /// Lends the top `count` limbs of θ.
    #[inline]
    fn with_limbs<T>(&self, count: usize, borrower: impl FnOnce(&[u64]) -> T) -> T {
        let mut computed = None;
        let known = self.known_limbs(count, &mut computed);
        borrower(&known[known.len() - count..])
    }

    /// Returns at least `count` limbs of θ. If they are not built in, `computed` keeps them alive.
    #[inline(always)]
    fn known_limbs<'a>(
        &'a self,
        count: usize,
        computed: &'a mut Option<Arc<Vec<u64>>>,
    ) -> &'a [u64] {
        match self.expansion.built_in() {
            built_in if built_in.len() >= count => built_in,
            _ => computed.insert(self.computed_limbs(count)),
        }
    }

    fn computed_limbs(&self, count: usize) -> Arc<Vec<u64>> {
        match self.limbs.get() {
            Some(known) if known.len() >= count => known,
            stored => {
                let known = stored.as_deref().map_or(self.expansion.built_in(), Vec::as_slice);
                self.limbs.offer(self.expansion.extend(known, size_class(count)), Vec::len)
            }
        }
    }

    /// Returns `None` until an earlier product has computed the limbs of θ for an n of this length.
    fn computed_rows(&self, length: usize) -> Option<Arc<Rows<Native>>> {
        self.rows.get().filter(|rows| rows.reach >= length).or_else(|| {
            let known = self.limbs.get().filter(|known| known.len() > length)?;
            Some(self.rows.offer(Rows::new(&known), |rows| rows.reach))
        })
    }

    /// Returns `None` the first time. Preparing takes as much memory again as the product, and a
    /// program that asks only once would never gain from it.
    fn prepared(&self, count: usize) -> Option<Arc<Prepared>> {
        let stored = self.prepared.get().unwrap_or_default();
        let prepare = |theta: &_| Prepared::new(theta, (count as u64 - 1) * LIMB_BITS);
        let prepared = match stored.iter().find(|(length, _)| *length == count) {
            Some((_, Some(prepared))) => return Some(Arc::clone(prepared)),
            Some(_) => Some(Arc::new(self.with_limbs(count, prepare))),
            None => None,
        };
        // Two threads may race here and one entry be lost, which only costs its recomputation.
        let mut kept = Vec::clone(&self.prepared.get().unwrap_or_default());
        kept.retain(|entry| entry.0 != count);
        kept.push((count, prepared.clone()));
        drop_oldest(&mut kept);
        self.prepared.replace(kept);
        prepared
    }
}

#[cold]
fn floor_near_tie(limbs: &[u64], reaches: impl Fn(&BigUint) -> bool) -> BigUint {
    Estimate::from_limbs(limbs).settle(reaches).whole
}

/// Returns the lanes that multiply an n of this length by a table of rows, if that is the quickest way.
#[inline]
fn lanes_for_rows(length: usize) -> Option<Native> {
    if length > rows::MOST_LIMBS || AWAITS_FIRST_PRODUCT.load(Ordering::Relaxed) {
        return None;
    }
    let backend = Backend::detect();
    let thresholds = backend.thresholds();
    backend.native().filter(|_| (thresholds.rows..thresholds.staircase).contains(&length))
}

static AWAITS_FIRST_PRODUCT: AtomicBool = AtomicBool::new(true);

fn is_first_product() -> bool {
    AWAITS_FIRST_PRODUCT.load(Ordering::Relaxed)
        && AWAITS_FIRST_PRODUCT.swap(false, Ordering::Relaxed)
}

fn drop_oldest<T>(entries: &mut Vec<(usize, T)>) {
    let lengths = |entries: &[(usize, T)]| entries.iter().map(|entry| entry.0).collect::<Vec<_>>();
    let longest = lengths(entries).into_iter().max().unwrap_or(0);
    let allowance = KEPT_LIMBS.max(KEPT_MULTIPLE * longest);
    while lengths(entries).into_iter().sum::<usize>() > allowance {
        entries.remove(0);
    }
}

/// Rounds a length up by at most 1/16, so that numbers of nearly one length share a constant.
fn size_class(count: usize) -> usize {
    // Ending short of a round length keeps the products of Newton's steps in a smaller transform.
    // Six short also puts the first column that is wanted at the start of a vector.
    const SHORTFALL: usize = 6;
    (count + SHORTFALL).next_multiple_of(1 << count.ilog2().saturating_sub(4)) - SHORTFALL
}
