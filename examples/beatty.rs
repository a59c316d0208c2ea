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
use impartial::{Beatty, QuadraticIrrational, decimal};

use self::support::Failure;
use self::support::input::{NUMBER_HELP, integer, natural, small};
use self::support::screen::Screen;

/// The sum's cost grows faster than the square of this.
const MOST_SUM_BITS: u64 = 70_000;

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
    /// Print the sum of the first N terms instead. N has at most 20,000 digits.
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "count"])]
    sum: Option<String>,
    /// Print huge numbers in full.
    #[arg(long)]
    all_digits: bool,
}

fn main() -> ExitCode {
    support::exit_code(run(&Arguments::parse(), &mut BufWriter::new(io::stdout().lock())))
}

fn sequence(arguments: &Arguments) -> Result<Beatty, Failure> {
    let Arguments { a, b, d, c, offset, .. } = arguments;
    let slope = QuadraticIrrational::new(integer(a)?, integer(b)?, integer(d)?, integer(c)?)?;
    let (numerator, denominator) = offset.split_once('/').unwrap_or((offset, "1"));
    let beatty = Beatty::new(slope)?.with_offset(integer(numerator)?, integer(denominator)?)?;
    Ok(if arguments.complement { beatty.complement()? } else { beatty })
}

fn run(arguments: &Arguments, output: &mut impl Write) -> Result<(), Failure> {
    let (beatty, mut index) = (sequence(arguments)?, natural(&arguments.from)?);
    let mut screen = Screen { output, all_digits: arguments.all_digits || arguments.b_file };
    if !arguments.b_file {
        screen.line(format_args!("# α = {}, β = {}", beatty.slope(), arguments.offset))?;
    }
    if let Some(count) = arguments.sum.as_deref().map(natural).transpose()? {
        if count.bits() > MOST_SUM_BITS {
            return Err("the count is too large: the limit for a sum is 20,000 digits".into());
        }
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
