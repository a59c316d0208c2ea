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
use impartial::num_traits::{One, Signed};
use impartial::{Beatty, BigUint, QuadraticIrrational, decimal};

use self::support::input::{Limit, NUMBER_HELP, Reader, small};
use self::support::screen::Screen;
use self::support::{Failure, command_line, exit};

/// A sum works through the coefficients once for every few bits of its count. This is a little over
/// 10^10 for the product of their digits.
const MOST_BIT_PAIRS: u64 = 111_000_000_000;
const SUM: Limit = Limit {
    digits: 10_100_000,
    reason: "a sum is too long if its count has over 10 million digits, or over 10^10 divided by the digits of the coefficients",
};

/// Prints the Beatty sequence ⌊nα + β⌋, with α = (a + b√d)/c.
#[derive(Parser)]
#[command(name = "beatty", after_help = NUMBER_HELP)]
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
    /// The offset β, such as 1/2, 1+1/2 or 0.25.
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
    let mut output = BufWriter::new(io::stdout().lock());
    exit::exit_code(run(&command_line::parse(), &mut output, &mut io::stderr()))
}

fn sequence(
    arguments: &Arguments,
    sum: Option<&BigUint>,
    reader: &mut Reader<'_>,
) -> Result<Beatty, Failure> {
    let offset_limit = Limit { digits: sum.map_or(u64::MAX, |_| SUM.digits), ..SUM };
    let (numerator, denominator) =
        reader.within(offset_limit, |reader| reader.fraction(&arguments.offset))?;
    let most_bits =
        sum.map_or(u64::MAX, |count| MOST_BIT_PAIRS / (count.bits() + denominator.bits()));
    let mut read =
        |text| reader.within(Limit { digits: most_bits / 3, ..SUM }, |reader| reader.integer(text));
    let (a, b, d, c) =
        (read(&arguments.a)?, read(&arguments.b)?, read(&arguments.d)?, read(&arguments.c)?);
    if a.bits() + b.bits() + c.bits() + d.bits() > most_bits {
        return Err(SUM.reason.into());
    }
    let beatty =
        Beatty::new(QuadraticIrrational::new(a, b, d, c)?)?.with_offset(numerator, denominator)?;
    Ok(if arguments.complement { beatty.complement()? } else { beatty })
}

fn run(
    arguments: &Arguments,
    output: &mut dyn Write,
    errors: &mut dyn Write,
) -> Result<(), Failure> {
    let reader = &mut Reader::new(errors);
    let sum = reader
        .within(SUM, |reader| arguments.sum.as_deref().map(|text| reader.natural(text)))
        .transpose()?;
    let (beatty, mut index) =
        (sequence(arguments, sum.as_ref(), reader)?, reader.natural(&arguments.from)?);
    let mut screen = Screen { output, all_digits: arguments.all_digits || arguments.b_file };
    if !arguments.b_file {
        let (numerator, denominator) = beatty.offset();
        let sign = if numerator.is_negative() { "-" } else { "" };
        let divisor = if denominator.is_one() {
            String::new()
        } else {
            format!("/{}", decimal::format(denominator))
        };
        let numerator = decimal::format(numerator.magnitude());
        screen.line(format_args!("# α = {}, β = {sign}{numerator}{divisor}", beatty.slope()))?;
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

#[test]
fn offsets_are_fractions_and_long_sums_are_refused() {
    for (command, phrase) in [
        ("--offset 1+1/2 --count 4", "β = 3/2\n1 2\n2 4\n3 5\n4 7\n"),
        ("--offset 1/2+1 --count 1", "β = 3/2\n1 2\n"),
        ("--offset -0.5 --count 1", "β = -5/10\n1 0\n"),
        ("-a -1 --count 3", "3 1\n"),
        ("--offset 1/0", "divides by 0"),
        ("--sum 77", "4208"),
        ("--sum 10^199999999", "too long"),
        ("-a 10^199999999 --sum 10^1000", "too long"),
    ] {
        let words = ["beatty", "-d", "2"].into_iter().chain(command.split(' '));
        let mut output = Vec::new();
        let failure =
            run(&command_line::try_parse(words).unwrap(), &mut output, &mut io::sink()).err();
        let said =
            failure.map_or(String::from_utf8(output).unwrap(), |failure| failure.to_string());
        assert!(said.contains(phrase), "{command}: {said}");
    }
}
