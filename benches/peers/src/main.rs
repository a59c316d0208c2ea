//! Times `impartial` against other libraries, and prints the tables of `docs/reference/performance.md`.
//!
//! Every answer is compared with a peer's before it is timed.

mod beatty;
mod first_call;
#[cfg(feature = "flint")]
mod flint;
mod golden;
mod ladder;
mod machine;
mod numbers;
mod octal;
mod operations;
mod plot;
mod real;
mod search;
mod timing;

use clap::{Parser, Subcommand, ValueEnum};

/// Times impartial against other libraries, and prints Markdown tables.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The sections to run. The default is those of the performance page that have a peer.
    #[arg(default_values = PAGE, hide_default_value = true)]
    sections: Vec<Section>,
    /// Redraw docs/images/floor-times.svg from the times of `golden`.
    #[arg(long)]
    plot: bool,
    /// Stop `golden` at 10^LARGEST digits.
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(3..=7))]
    largest: u32,
    /// The numbers of digits for `ladder` and `cold`, with commas between them.
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    digits: Vec<u64>,
    /// The codes for `octal`, with commas between them.
    #[arg(long, value_delimiter = ',')]
    codes: Vec<String>,
    /// The processor's name in the tables, for a virtual machine that hides its model.
    #[arg(long)]
    processor: Option<String>,
    #[command(subcommand)]
    child: Option<Child>,
}

const PAGE: [&str; 8] =
    ["golden", "ladder", "operations", "hundred-million", "beatty", "real", "search", "octal"];

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Multiples of φ and winning moves at each power of ten.
    Golden,
    /// Multiples of φ at a few sizes between the powers of ten.
    Ladder,
    /// Multiples of φ at ten sizes in each power of ten.
    FineLadder,
    /// The first multiple of φ in a new process.
    Cold,
    /// Machine words, P-tests, decimal text and Zeckendorf digits.
    Operations,
    /// Times at 10^7 digits, to be run with and without the `rayon` feature.
    Threads,
    /// A position of 10^8 digits, checked against GMP.
    HundredMillion,
    /// Multiples of √2.
    Beatty,
    /// Multiples of real numbers, against MPFR.
    Real,
    /// The solver against igs.
    Search,
    /// Octal games against ogs.
    Octal,
}

/// Work that needs a process to itself, for a first call or for its peak memory.
#[derive(Subcommand)]
enum Child {
    #[command(hide = true)]
    OneSearch { case: usize, solver: String },
    #[command(hide = true)]
    FirstCall { subject: String, digits: u64 },
    #[command(hide = true)]
    LargestPosition,
}

fn main() {
    let arguments = Arguments::parse();
    match &arguments.child {
        Some(Child::OneSearch { case, solver }) => search::one(*case, solver),
        Some(Child::FirstCall { subject, digits }) => first_call::run(subject, *digits),
        Some(Child::LargestPosition) => golden::solve_largest_position(),
        None => print_sections(&arguments),
    }
}

fn print_sections(arguments: &Arguments) {
    // GMP picks its assembly code by the model, so a ratio means little without it.
    println!("Processor: {}", machine::introduce(arguments.processor.as_deref()));
    for &section in &arguments.sections {
        let name = section.to_possible_value().expect("no section is hidden");
        println!("\n## {}", name.get_name());
        let ((), seconds) = timing::once(|| print_section(section, arguments));
        eprintln!("{} took {}", name.get_name(), timing::time(seconds));
    }
}

fn print_section(section: Section, arguments: &Arguments) {
    let sizes = |usual: &[u64]| match &arguments.digits[..] {
        [] => usual.to_vec(),
        chosen => chosen.to_vec(),
    };
    match section {
        Section::Golden => {
            let curves = golden::table(arguments.largest);
            if arguments.plot {
                plot::draw(&curves).expect("the picture can be written");
            }
        }
        Section::Ladder => ladder::table(&sizes(&ladder::SIZES)),
        Section::FineLadder => ladder::fine_tables(),
        Section::Cold => first_call::table(&sizes(&first_call::SIZES)),
        Section::Operations => operations::table(),
        Section::Threads => operations::largest(),
        Section::HundredMillion => golden::hundred_million(),
        Section::Beatty => beatty::table(),
        Section::Real => real::table(),
        Section::Search => search::table(),
        Section::Octal => octal::table(&arguments.codes),
    }
}
