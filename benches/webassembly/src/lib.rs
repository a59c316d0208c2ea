//! What `compare.js` calls. Numbers cross into and out of WebAssembly one 32-bit word at a time.

use std::cell::RefCell;

use impartial::{BigUint, golden};

thread_local! {
    static WORDS: RefCell<Vec<u32>> = RefCell::default();
    static INPUT: RefCell<BigUint> = RefCell::default();
    static OUTPUT: RefCell<BigUint> = RefCell::default();
}

/// Appends a word to the next input, least significant first.
#[unsafe(no_mangle)]
pub extern "C" fn push(word: u32) {
    WORDS.with_borrow_mut(|words| words.push(word));
}

/// Makes the pushed words the input.
#[unsafe(no_mangle)]
pub extern "C" fn finish_input() {
    INPUT.set(BigUint::new(WORDS.take()));
}

/// Computes ⌊nφ⌋ of the input. This is what is timed.
#[unsafe(no_mangle)]
pub extern "C" fn floor_mul_phi() {
    OUTPUT.set(INPUT.with_borrow(golden::floor_mul_phi).expect("a BigUint cannot overflow"));
}

/// Returns 1 if the last result equals the pushed words.
#[unsafe(no_mangle)]
pub extern "C" fn output_matches() -> u32 {
    OUTPUT.with_borrow(|output| *output == BigUint::new(WORDS.take())).into()
}
