//! Finds where the usual approximations of φ first go wrong, and shows the exact answer.
//!
//! ```text
//! cargo run --release --example float_trap
//! ```

#[path = "support/exit.rs"]
mod exit;

use std::io::{self, Write};
use std::process::ExitCode;

use impartial::{WythoffNumber, WythoffSequence, Zeckendorf, golden};

use self::exit::Failure;

const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

fn fraction(n: u64) -> f64 {
    (n as f64 / GOLDEN_RATIO).fract()
}

/// The rule for working by hand: n is a lower Wythoff number if the fraction of n/φ is above 1/φ².
fn looks_lower(n: u64) -> bool {
    fraction(n) > 0.382
}

fn the_literal_382(output: &mut impl Write) -> Result<(), Failure> {
    let is_lower = |n: u64| WythoffSequence::of(&n) == WythoffSequence::Lower;
    let Some(n) = (1..u64::MAX).find(|&n| looks_lower(n) != is_lower(n)) else { return Ok(()) };
    writeln!(
        output,
        "The rule that n is a lower Wythoff number if the fraction of n/φ is above .382 first fails at n = {n}."
    )?;
    writeln!(
        output,
        "  The fraction is {:.7}, and 1/φ² is {:.7}.",
        fraction(n),
        GOLDEN_RATIO.powi(-2)
    )?;
    let digits = Zeckendorf::new(&n).to_string();
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    writeln!(
        output,
        "  Its Zeckendorf digits {digits} end in {zeros} zeros, which is an even number."
    )?;
    Ok(writeln!(
        output,
        "  So it is a lower number, and it pairs with {}.",
        WythoffNumber::new(n).partner()?
    )?)
}

fn double_precision(output: &mut impl Write) -> Result<(), Failure> {
    let rounded = |n: u64| (n as f64 * GOLDEN_RATIO) as u64;
    let Some(n) = (1..u64::MAX).find(|&n| golden::floor_mul_phi(&n) != Ok(rounded(n))) else {
        return Ok(());
    };
    writeln!(output, "\n⌊nφ⌋ in f64 is first wrong at n = {n}, where it gives {}.", rounded(n))?;
    let digits = Zeckendorf::new(&(n - 1));
    writeln!(output, "  n - 1 has the Zeckendorf digits {digits}")?;
    writeln!(output, "  Moved up one place they are     {}", digits.shift_up(1)?)?;
    writeln!(
        output,
        "  and that plus 1 is {}, exactly.",
        golden::floor_mul_phi_by_zeckendorf(&n)?
    )?;
    Ok(())
}

fn main() -> ExitCode {
    exit::plain_exit_code(run(&mut io::stdout().lock()))
}

fn run(output: &mut impl Write) -> Result<(), Failure> {
    the_literal_382(output)?;
    double_precision(output)
}
