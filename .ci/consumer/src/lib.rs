//! A crate that uses `impartial` from outside. CI builds it against the packaged crate and against a
//! git URL, natively and for WebAssembly, and compares the answers.

use impartial::prelude::*;
use impartial::{Beatty, BigUint, Error, Nimber, Octal, QuadraticIrrational, Solver, Wythoff, Zeckendorf};
use impartial::{Budget, decimal, fibonacci, from_fn, golden};

/// Returns answers from every layer, as text.
pub fn answers() -> Result<String, Error> {
    let moves: Vec<_> = Wythoff::<u32>::new().winning_moves(&(1995, 2010)).collect();
    assert_eq!(moves, [(24, 39), (1242, 2010)]);

    let huge: BigUint = decimal::parse(&"1995".repeat(8000))?;
    let game = Wythoff::<BigUint>::new();
    let root_two = Beatty::new(QuadraticIrrational::new(0, 1, 2, 1)?)?;
    let squares = Solver::new(from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k)));
    // On a 32-bit target this is more memory than there are addresses.
    let squares = squares.with_budget(Budget::unlimited());
    let nimber = Nimber::from(&huge >> 100_000_u32);
    Ok([
        format!("{:?}", game.winning_moves(&(huge.clone(), &huge * 4_u8 / 3_u8)).collect::<Vec<_>>()),
        format!("{:?}", game.outcome(&game.p_position(&huge)?)),
        decimal::format(&golden::floor_mul_phi(&fibonacci::number::<BigUint>(100_001)?)?),
        format!("{} {}", golden::floor_div_phi(&u64::MAX), golden::floor_div_phi(&u128::MAX)),
        format!("{:?}", Wythoff::<u64>::new().are_p_positions(&[(3, 5), (4, 5)].repeat(40))),
        Zeckendorf::new(&huge).to_string(),
        format!("{} {}", root_two.term(&huge)?, root_two.sum(&u128::MAX)),
        format!("{} {}", Octal::<BigUint>::new("0.127")?.period()?, Octal::kayles().heap_value(&huge)?),
        format!("{} {:?}", squares.grundy(&5000)?, (&nimber * &nimber).inverse()),
        format!("{}", game.grundy(&(20_u8.into(), huge))?),
        format!("{:?}", game.position_with_grundy(&u128::MAX.into(), &4_u8.into())?),
    ]
    .join("\n"))
}

/// A checksum of the answers, which is all that needs to cross into JavaScript.
#[unsafe(no_mangle)]
pub extern "C" fn checksum() -> u64 {
    let answers = answers().expect("every question has an answer");
    answers.bytes().fold(0_u64, |sum, byte| sum.wrapping_mul(1_000_003).wrapping_add(byte.into())) >> 1
}
