//! Explanations that several examples print.

use impartial::{BigUint, Natural, Outcome, WythoffNumber, decimal, golden};

pub(crate) fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::NextWins => "an N-position: the first player, who is to move, wins",
        Outcome::PreviousWins => "a P-position: the second player wins, whatever the first does",
    }
}

/// Says which losing pairs of Wythoff's game decide a position, at the cost of two products.
pub(crate) fn explain_wythoff<N: Natural>((first, second): &(N, N), is_misere: bool) -> String {
    let (small, large) = (first.min(second).to_big(), first.max(second).to_big());
    let difference = large - &small;
    if is_misere && (small <= 2_u8.into() || difference <= 1_u8.into()) {
        return "In misère play the losing pairs are (0, 1), (2, 2), and the usual ones from (3, 5) on.".to_owned();
    }
    let partner = WythoffNumber::new(small.clone()).partner().expect("a BigUint cannot overflow");
    let lower = golden::floor_div_phi(&difference) + &difference;
    let upper: BigUint = &lower + &difference;
    let (is_smaller, small, partner) =
        (small < partner, decimal::format(&small), decimal::format(&partner));
    let (low, high) = if is_smaller { (&small, &partner) } else { (&partner, &small) };
    let [difference, lower, upper] =
        [difference, lower, upper].map(|number| decimal::format(&number));
    format!(
        "The losing pair that contains {small} is ({low}, {high}). \
         The losing pair whose heaps differ by {difference} is ({lower}, {upper})."
    )
}
