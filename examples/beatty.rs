//! Prints terms, sums and OEIS b-files of a Beatty sequence.
//!
//! ```text
//! cargo run --release --example beatty -- --sqrt 2
//! cargo run --release --example beatty -- -a 1 --sqrt 5 -c 2 --sum 10^100
//! cargo run --release --example beatty -- --slope 'sqrt(2*pi)' --offset 1/2 --b-file
//! ```

mod support;

use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use impartial::num_traits::{One, Signed, Zero};
use impartial::{
    Beatty, BigInt, BigUint, Error, QuadraticIrrational, Real, RealBeatty, decimal, floor_sum,
};

use self::support::input::{Limit, NUMBER_HELP, Reader, small};
use self::support::rules::Limits;
use self::support::screen::Screen;
use self::support::{Failure, command_line, exit};

/// A sum works through the coefficients once for every few bits of its count. This is a little over
/// 10^10 for the product of their digits.
const MOST_BIT_PAIRS: u64 = 111_000_000_000;
const SUM: Limit = Limit {
    digits: 10_100_000,
    reason: "a sum is too long if its count has over 10 million digits, or over 10^10 divided by the digits of the coefficients",
};

/// Prints the Beatty sequence ⌊nα + β⌋, with α = (a + b√d)/c or with the α of --slope.
#[derive(Parser)]
#[command(name = "beatty", after_help = NUMBER_HELP)]
struct Arguments {
    /// The number under the root.
    #[arg(long = "sqrt", short, required_unless_present = "slope")]
    d: Option<String>,
    /// The slope α, such as 7/4, 1.618 or 1/(e-2). It may use + - * / ^, e, pi, phi, sqrt(x),
    /// root(x,degree), ln(x), log(x,base), exp(x) and @file, but no comma within a number.
    #[arg(long, conflicts_with_all = ["a", "b", "c", "d"], allow_hyphen_values = true)]
    slope: Option<String>,
    /// Added to the root.
    #[arg(short, default_value = "0")]
    a: String,
    /// Multiplies the root.
    #[arg(short, default_value = "1")]
    b: String,
    /// Divides the whole.
    #[arg(short, default_value = "1")]
    c: String,
    /// The offset β, written like the slope.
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
    /// the coefficients of --sqrt have more than 1,000. With an irrational --slope it may have about
    /// 200,000. A rational slope may be 0 or negative here.
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "count"])]
    sum: Option<String>,
    /// Print huge numbers in full.
    #[arg(long)]
    all_digits: bool,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    let mut output = BufWriter::new(io::stdout().lock());
    exit::exit_code(run(&command_line::parse(), &mut output))
}

/// `Beatty` needs no budget, so a quadratic slope reaches far longer sums than a real one.
enum Sequence {
    Quadratic(Beatty),
    Real(RealBeatty),
}

impl Sequence {
    fn sum(&self, count: &BigUint) -> Result<BigUint, Error> {
        match self {
            Self::Quadratic(beatty) => Ok(beatty.sum(count)),
            Self::Real(beatty) => beatty.sum(count),
        }
    }

    fn terms_from(&self, index: &BigUint) -> Box<dyn Iterator<Item = Result<BigUint, Error>>> {
        match self {
            // A negative term would end the terms of a `Beatty` without a word.
            Self::Quadratic(beatty) => match beatty.term(index) {
                Ok(_) => Box::new(beatty.terms_from(index).map(Ok)),
                Err(error) => Box::new(iter::once(Err(error))),
            },
            Self::Real(beatty) => Box::new(beatty.terms_from(index)),
        }
    }
}

fn signed(number: &BigInt) -> String {
    let sign = if number.is_negative() { "-" } else { "" };
    sign.to_owned() + &decimal::format(number.magnitude())
}

fn fraction([above, below]: [&BigInt; 2]) -> String {
    if below.is_one() { signed(above) } else { format!("{}/{}", signed(above), signed(below)) }
}

/// A line break would end the comment that the heading is.
fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ").replace('−', "-")
}

/// The methods of `Real`, and `RealBeatty::new`, have the default budget. No flag raises it, so none is advised.
fn without_advice(error: Error) -> Failure {
    error.to_string().into()
}

/// Reads an expression, in which `@` and the name of a file stand for the number in that file.
fn real(text: &str, reader: &mut Reader) -> Result<Real, Failure> {
    let (mut expression, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('@') {
        // A name may hold an operator such as `/`, so the longest one that exists is meant.
        let is_file = |name: &str| Path::new(name).metadata().is_ok_and(|found| !found.is_dir());
        let ends = after.match_indices(|next| "+-*/^,) ".contains(next)).map(|(end, _)| end);
        let end =
            ends.chain([after.len()]).rfind(|&end| is_file(&after[..end])).unwrap_or(after.len());
        let number = reader.integer(&format!("@{}", &after[..end]))?;
        expression += &format!("{before}({})", signed(&number));
        rest = &after[end..];
    }
    (expression + rest).parse().map_err(without_advice)
}

fn quadratic_slope(
    arguments: &Arguments,
    most_bits: u64,
    reader: &mut Reader,
) -> Result<QuadraticIrrational, Failure> {
    let mut read =
        |text| reader.within(Limit { digits: most_bits / 3, ..SUM }, |reader| reader.integer(text));
    let d = arguments.d.as_deref().ok_or("give --sqrt or --slope")?;
    let (a, b, d, c) = (read(&arguments.a)?, read(&arguments.b)?, read(d)?, read(&arguments.c)?);
    if a.bits() + b.bits() + c.bits() + d.bits() > most_bits {
        return Err(SUM.reason.into());
    }
    Ok(QuadraticIrrational::new(a, b, d, c)?)
}

/// Returns the sum of ⌊n·`above`/`below` + `offset`⌋ for n from 1 to `count`, whatever the signs are.
fn rational_sum(
    [above, below]: [&BigInt; 2],
    offset: &Real,
    count: &BigUint,
) -> Result<BigInt, Error> {
    // For integers p and q > 0, the floor of np/q + β is that of (np + ⌊qβ⌋)/q.
    let first = offset.times(below.clone(), 1)?.floor()? + above;
    floor_sum(count.clone(), below.clone(), above.clone(), first)
}

/// Returns the sequence, and the start of its heading.
fn real_sequence(
    arguments: &Arguments,
    (slope, shown): (Real, String),
    offset: Real,
) -> Result<(Sequence, String), Failure> {
    let beatty = RealBeatty::new(slope).map_err(without_advice)?;
    let beatty = beatty.with_budget(arguments.limits.budget()).with_offset(offset)?;
    Ok(match arguments.complement {
        true => (Sequence::Real(beatty.complement()?), format!("the complement of α = {shown}")),
        false => (Sequence::Real(beatty), format!("α = {shown}")),
    })
}

fn quadratic_sequence(
    arguments: &Arguments,
    slope: QuadraticIrrational,
    offset: Real,
) -> Result<(Sequence, String), Failure> {
    // A `Beatty` takes only a rational offset, and has a complement only without one.
    let fraction =
        offset.as_fraction().filter(|[above, _]| above.is_zero() || !arguments.complement);
    let Some([above, below]) = fraction else {
        return real_sequence(arguments, (slope.clone().into(), slope.to_string()), offset);
    };
    let beatty = Beatty::new(slope)?.with_offset(above.clone(), below.clone())?;
    let beatty = if arguments.complement { beatty.complement()? } else { beatty };
    let heading = format!("α = {}", beatty.slope());
    Ok((Sequence::Quadratic(beatty), heading))
}

fn run(arguments: &Arguments, output: &mut dyn Write) -> Result<(), Failure> {
    let reader = &mut Reader::default();
    let mut screen = Screen { output, all_digits: arguments.all_digits || arguments.b_file };
    let sum = reader
        .within(SUM, |reader| arguments.sum.as_deref().map(|text| reader.natural(text)))
        .transpose()?;
    let offset = real(&arguments.offset, reader)?;
    let shown_offset = offset.as_fraction().map_or_else(|| one_line(&arguments.offset), fraction);
    let offset_bits = offset.as_fraction().map_or(1, |[_, below]| below.bits());
    let most_bits =
        sum.as_ref().map_or(u64::MAX, |count| MOST_BIT_PAIRS / (count.bits() + offset_bits));
    let (sequence, heading) = if let Some(text) = &arguments.slope {
        let (slope, shown) = (real(text, reader)?, one_line(text));
        if let (Some(parts), Some(count), false) = (slope.as_fraction(), &sum, arguments.complement)
        {
            let total = rational_sum(parts, &offset, count).map_err(without_advice)?;
            screen.line(format_args!("# α = {shown}, β = {shown_offset}\n{}", signed(&total)))?;
            return Ok(output.flush()?);
        }
        real_sequence(arguments, (slope, shown), offset)?
    } else {
        quadratic_sequence(arguments, quadratic_slope(arguments, most_bits, reader)?, offset)?
    };
    let mut index = reader.natural(&arguments.from)?;
    if !arguments.b_file {
        screen.line(format_args!("# {heading}, β = {shown_offset}"))?;
    }
    if let Some(count) = sum {
        screen.line(decimal::format(&sequence.sum(&count)?))?;
    } else {
        for (_, term) in (0..arguments.count).zip(sequence.terms_from(&index)) {
            screen.line(format_args!("{} {}", decimal::format(&index), decimal::format(&term?)))?;
            index += 1_u8;
        }
    }
    Ok(output.flush()?)
}

#[cfg(test)]
fn said(command: &str) -> String {
    let words = ["beatty"].into_iter().chain(command.split(' '));
    let mut output = Vec::new();
    let failure = run(&command_line::try_parse(words).unwrap(), &mut output).err();
    failure.map_or(String::from_utf8(output).unwrap(), |failure| exit::with_flags(&*failure))
}

#[test]
fn real_slopes_give_terms_and_sums() {
    for (command, phrase) in [
        ("e --count 4", "# α = e, β = 0\n1 2\n2 5\n3 8\n4 10\n"),
        ("Pi --from 10^10 --count 1 --b-file", "10000000000 31415926535\n"),
        ("7/4 --offset 1/4 --count 3", "β = 1/4\n1 2\n2 3\n3 5\n"),
        ("7/4 --sum 4", "\n16\n"),
        ("root(2,3) --from 10^6 --count 1", " 1259921\n"),
        ("log(3,2) --from 10^6 --count 1", " 1584962\n"),
        ("e --complement --count 4", "complement of α = e, β = 0\n1 1\n2 3\n3 4\n4 6\n"),
        ("e --sum 10", "\n145\n"),
        ("-7/4", "must be positive"),
        ("sqrt(2*pi) --from 10^6 --count 1", " 2506628\n"),
        ("1.618 --from 1000 --count 1", " 1618\n"),
        ("1_995+1.5e3 --count 1", "1 3495\n"),
        ("root(4,4) --offset -sqrt(2) --count 3", "β = -sqrt(2)\n1 0\n2 1\n3 2\n"),
        ("ln(3) --offset -ln(3) --count 2", "1 0\n2 1\n"),
        ("0 --offset 11/4 --sum 9", "\n18\n"),
        ("-3/5 --offset 8 --sum 12", "α = -3/5, β = 8\n44\n"),
        ("3/7 --offset -50/7 --sum 20", "\n-61\n"),
        ("-1/2 --offset pi --sum 10", "\n0\n"),
        ("7/4 --complement --sum 3", "\n12\n"),
        ("exp(ln(4)) --steps 10^5", "100000 steps"),
        ("exp(ln(4)) --steps 10^5", "Allow more with --steps"),
        ("pi --sum 10^30000 --memory 1", "Allow more with --memory"),
        ("1,618", "\"1.618\" if it is a decimal comma, or \"1618\""),
        ("tau", "the names are e, pi"),
        ("root(2)", "as in root(2, 3)"),
        ("root(2,10^10)", "degree of at most"),
    ] {
        let said = said(&format!("--slope {command}"));
        assert!(said.contains(phrase), "{command}: {said}");
    }
}

#[test]
fn offsets_are_expressions_and_long_sums_are_refused() {
    for (command, phrase) in [
        ("--offset 1+1/2 --count 4", "β = 3/2\n1 2\n2 4\n3 5\n4 7\n"),
        ("--offset 1/2+1 --count 1", "β = 3/2\n1 2\n"),
        ("--offset -0.5 --count 1", "β = -1/2\n1 0\n"),
        ("-a -1 --count 3", "3 1\n"),
        ("--offset 1/0", "no reciprocal"),
        ("--offset -√2 --count 2", "α = √2, β = -√2\n1 0\n2 1\n"),
        ("--offset 1/2 --complement --count 3", "1 2\n2 5\n3 9\n"),
        ("--offset -1 --from 0", "negative"),
        ("--sum 77", "4208"),
        ("--sum 10^199999999", "too long"),
        ("-a 10^199999999 --sum 10^1000", "too long"),
    ] {
        let said = said(&format!("-d 2 {command}"));
        assert!(said.contains(phrase), "{command}: {said}");
    }
}

#[test]
fn a_file_stands_for_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let [seven, four] = [("a-b", "7"), ("a", "4")].map(|(name, number)| {
        std::fs::write(folder.path().join(name), number).unwrap();
        folder.path().join(name).display().to_string()
    });
    let read = |text: String| real(&text, &mut Reader::default());
    assert_eq!(format!("{:?}", read(format!("@{seven}/@{four}")).unwrap()), "Real(7/4)");
    assert_eq!(format!("{:?}", read(format!("root(@{four},2)-3")).unwrap()), "Real(-1/1)");
    assert!(read(format!("@{four}x")).unwrap_err().to_string().contains("file"));
}

#[test]
fn every_flag_that_a_message_names_exists() {
    support::flags::assert_named_flags_exist::<Arguments>("beatty.rs");
}
