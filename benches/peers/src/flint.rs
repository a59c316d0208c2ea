//! Our method for ⌊nφ⌋ on FLINT: the high half of one product with a cached 1/φ.

use std::ffi::c_long;

use flint3_sys as _;
use gmp_mpfr_sys::gmp::mpn_add_n;
use impartial::{BigUint, golden};

use crate::timing::{Contender, contender};

unsafe extern "C" {
    /// `flint3-sys` has no binding for this. It returns the limb below the high half.
    fn flint_mpn_mulhigh_n(
        high: *mut u64,
        left: *const u64,
        right: *const u64,
        limbs: c_long,
    ) -> u64;
}

/// Checks FLINT's floor of `n`·φ, and returns the call to be timed.
///
/// FLINT gets the shortest operands that leave 32 bits to spare, as we do, and no tie-break. It allocates
/// its result, as we do.
pub fn floor(n: &BigUint, expected: &BigUint) -> Contender<'static> {
    let length = (n.bits() + 32).div_ceil(64) as usize;
    let padded = |number: &BigUint| {
        let mut limbs = number.to_u64_digits();
        limbs.resize(length, 0);
        limbs
    };
    let (n, constant) =
        (padded(n), padded(&golden::floor_div_phi(&(BigUint::ONE << (64 * length)))));
    let call = move || {
        let mut floor = Vec::with_capacity(length);
        let (result, limbs) = (floor.as_mut_ptr(), length as c_long);
        // SAFETY: All three buffers have room for `length` limbs, which is at least 1. The product fills
        // the result, which overlaps neither operand. GMP allows a sum to be written over an addend.
        unsafe {
            flint_mpn_mulhigh_n(result, n.as_ptr(), constant.as_ptr(), limbs);
            mpn_add_n(result, result, n.as_ptr(), limbs);
            floor.set_len(length);
        }
        floor
    };
    assert!(call() == padded(expected));
    contender(call)
}
