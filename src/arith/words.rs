//! Sums and products of machine words that keep their carries.
//!
//! The standard library has these as methods, but not in the oldest Rust that the crate supports.

/// Returns the low and the high word of `left`·`right` + `addend`.
#[inline(always)]
pub(crate) fn multiply_add(left: u64, right: u64, addend: u64) -> (u64, u64) {
    multiply_add_two(left, right, addend, 0)
}

/// Returns the low and the high word of `left`·`right` + `first` + `second`, which cannot overflow.
#[inline(always)]
pub(crate) fn multiply_add_two(left: u64, right: u64, first: u64, second: u64) -> (u64, u64) {
    let sum = u128::from(left) * u128::from(right) + u128::from(first) + u128::from(second);
    (sum as u64, (sum >> 64) as u64)
}

/// Returns the high half of the 256-bit number `left`·`right` + `addend`.
#[inline(always)]
pub(crate) fn high_double_word(left: u128, right: u128, addend: u128) -> u128 {
    let halves = |value: u128| (value as u64, (value >> 64) as u64);
    let ((a, b), (c, d), (e, f)) = (halves(left), halves(right), halves(addend));
    let (_, carry) = multiply_add(a, c, e);
    let (middle, first_carry) = multiply_add_two(a, d, carry, f);
    let (_, second_carry) = multiply_add(b, c, middle);
    let (low, high) = multiply_add_two(b, d, first_carry, second_carry);
    u128::from(high) << 64 | u128::from(low)
}

/// Returns `left` + `right` + `carry`, and the carry out.
#[inline(always)]
pub(crate) fn add_with_carry(left: u64, right: u64, carry: bool) -> (u64, bool) {
    let (partial, first_carry) = left.overflowing_add(right);
    let (sum, second_carry) = partial.overflowing_add(carry.into());
    (sum, first_carry | second_carry)
}

/// Returns `left` - `right` - `borrow`, and the borrow out.
#[inline(always)]
pub(crate) fn subtract_with_borrow(left: u64, right: u64, borrow: bool) -> (u64, bool) {
    let (partial, first_borrow) = left.overflowing_sub(right);
    let (difference, second_borrow) = partial.overflowing_sub(borrow.into());
    (difference, first_borrow | second_borrow)
}
