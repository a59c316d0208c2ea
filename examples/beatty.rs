//! Prints terms, sums and OEIS b-files of the Beatty sequence of (a + b√d)/c.
//!
//! ```text
//! cargo run --release --example beatty -- --sqrt 2
//! cargo run --release --example beatty -- -a 1 --sqrt 5 -c 2 --sum 10^100
//! ```

mod support;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use impartial::{Beatty, BigUint, QuadraticIrrational, decimal};

use self::support::Failure;
use self::support::input::{NUMBER_HELP, integer, natural, small};
use self::support::screen::Screen;

/// A little over 10 million digits.
const MOST_SUM_BITS: u64 = 33_300_000;
/// A sum works through the coefficients once for every few bits of the count. This is a little over
/// 10^10 for the product of their digits.
const MOST_BIT_PAIRS: u64 = 111_000_000_000;

/// Prints the Beatty sequence ⌊nα + β⌋, with α = (a + b√d)/c.
#[derive(Parser)]
#[command(name = "beatty", after_help = NUMBER_HELP, allow_negative_numbers = true)]
struct Arguments {
    /// The number under the root.
    #[arg(long = "sqrt", short)]
    d: String,
    /// Added to the root.
    #[arg(short, default_value = "0")]
    a: String,
    /// Multiplies the root.
    #[arg(short, default_value = "1")]
    b: String,
    /// Divides the whole.
    #[arg(short, default_value = "1")]
    c: String,
    /// The offset β, such as 1/2.
    #[arg(long, default_value = "0", allow_hyphen_values = true)]
    offset: String,
    /// Use the complementary sequence.
    #[arg(long)]
    complement: bool,
    /// The index of the first term to print.
    #[arg(long, default_value = "1")]
    from: String,
    /// How many terms to print.
    #[arg(long, default_value = "20", value_parser = small)]
    count: u64,
    /// Print only "index term" lines, with all digits.
    #[arg(long, conflicts_with = "sum")]
    b_file: bool,
    /// Print the sum of the first N terms instead. N has at most 10 million digits, and fewer if
    /// the coefficients have more than 1,000.
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "count"])]
    sum: Option<String>,
    /// Print huge numbers in full.
    #[arg(long)]
    all_digits: bool,
}

fn main() -> ExitCode {
    support::exit_code(run(&Arguments::parse(), &mut BufWriter::new(io::stdout().lock())))
}

fn sequence(arguments: &Arguments, sum: Option<&BigUint>) -> Result<Beatty, Failure> {
    let Arguments { a, b, d, c, offset, .. } = arguments;
    let (a, b, d, c) = (integer(a)?, integer(b)?, integer(d)?, integer(c)?);
    let (numerator, denominator) = offset.split_once('/').unwrap_or((offset, "1"));
    let (numerator, denominator) = (integer(numerator)?, integer(denominator)?);
    if let Some(count) = sum {
        check_sum(count.bits() + denominator.bits(), a.bits() + b.bits() + c.bits() + d.bits())?;
    }
    let beatty = Beatty::new(QuadraticIrrational::new(a, b, d, c)?)?;
    let beatty = beatty.with_offset(numerator, denominator)?;
    Ok(if arguments.complement { beatty.complement()? } else { beatty })
}

fn check_sum(count_bits: u64, coefficient_bits: u64) -> Result<(), Failure> {
    if count_bits > MOST_SUM_BITS || count_bits * coefficient_bits > MOST_BIT_PAIRS {
        let limit = "10 million digits, or 10^10 divided by the digits of the coefficients";
        return Err(format!("the sum is too long: the limit for its count is {limit}").into());
    }
    Ok(())
}

fn run(arguments: &Arguments, output: &mut impl Write) -> Result<(), Failure> {
    let sum = arguments.sum.as_deref().map(natural).transpose()?;
    let (beatty, mut index) = (sequence(arguments, sum.as_ref())?, natural(&arguments.from)?);
    let mut screen = Screen { output, all_digits: arguments.all_digits || arguments.b_file };
    if !arguments.b_file {
        screen.line(format_args!("# α = {}, β = {}", beatty.slope(), arguments.offset))?;
    }
    if let Some(count) = sum {
        screen.line(decimal::format(&beatty.sum(&count)))?;
    } else {
        beatty.term(&index)?;
        for (_, term) in (0..arguments.count).zip(beatty.terms_from(&index)) {
            screen.line(format_args!("{} {}", decimal::format(&index), decimal::format(&term)))?;
            index += 1_u8;
        }
    }
    Ok(output.flush()?)
}
