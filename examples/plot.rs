//! Draws Wythoff's P-positions, its Grundy values, and the values of an octal game, as PNG files.
//!
//! ```text
//! cargo run --release --example plot -- --directory target/plots --code 0.16
//! ```

#[path = "support/files.rs"]
mod files;
#[path = "support/picture.rs"]
mod picture;
mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use impartial::{GrundysGame, Octal, Wythoff};
use plotters::prelude::*;

use self::picture::{Area, INK, SQUARE};
use self::support::rules::{self, Limits};
use self::support::{Failure, command_line, exit};

const GOLD: RGBColor = RGBColor(218, 165, 32);

/// Draws three pictures.
#[derive(Parser)]
#[command(name = "plot")]
struct Arguments {
    /// Where to write them.
    #[arg(long, default_value = "target/plots")]
    directory: PathBuf,
    /// The octal game, by its code or its name, or grundys-game.
    #[arg(long, default_value = "0.16")]
    code: String,
    /// How many of its heaps to draw.
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    heaps: u32,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    exit::exit_code(run(&command_line::parse()))
}

fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (budget, heaps) = (arguments.limits.budget(), arguments.heaps as usize);
    let (name, values) = if rules::is_grundys_game(&arguments.code) {
        ("Grundy's game".to_owned(), GrundysGame::<u32>::new().with_budget(budget).values(heaps))
    } else {
        let game = Octal::<u32>::new(&arguments.code)?.with_budget(budget);
        (game.to_string(), game.values(heaps))
    };
    let values = values?;
    let pictures = [
        ("p-positions.png", picture::png(SQUARE, p_positions)?),
        ("grundy-values.png", picture::png(SQUARE, heat_map)?),
        ("octal.png", picture::png((960, 540), |area| octal(area, &name, &values))?),
    ];
    files::write_all(&arguments.directory, &pictures)?;
    Ok(writeln!(std::io::stderr(), "Wrote three pictures to {}.", arguments.directory.display())?)
}

fn p_positions(area: &Area<'_>) -> Result<(), Failure> {
    const SIDE: f64 = 60.0;
    let mut chart =
        picture::chart(area, "Wythoff's P-positions").build_cartesian_2d(0.0..SIDE, 0.0..SIDE)?;
    let whole = |heap: &f64| format!("{heap:.0}");
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .x_desc("first heap")
        .y_desc("second heap")
        .draw()?;
    let short = SIDE * (5_f64.sqrt() - 1.0) / 2.0;
    for end in [(short, SIDE), (SIDE, short)] {
        chart.draw_series(LineSeries::new([(0.0, 0.0), end], GOLD.stroke_width(2)))?;
    }
    let pairs =
        Wythoff::<u8>::new().p_positions_by_mex().map(|(a, b)| (f64::from(a), f64::from(b)));
    let points = pairs.take_while(|pair| pair.1 <= SIDE).flat_map(|(a, b)| [(a, b), (b, a)]);
    chart.draw_series(points.map(|point| Circle::new(point, 4, INK.filled())))?;
    Ok(())
}

fn heat_map(area: &Area<'_>) -> Result<(), Failure> {
    const SIDE: usize = 160;
    let grid = Wythoff::<usize>::new().grundy_grid(SIDE)?;
    let caption = "Wythoff's Grundy values: 0 is white, small dark, large yellow";
    let mut chart = picture::chart(area, caption).build_cartesian_2d(0..SIDE, 0..SIDE)?;
    chart.configure_mesh().disable_mesh().x_desc("first heap").y_desc("second heap").draw()?;
    let cells = (0..SIDE).flat_map(|a| (0..SIDE).map(move |b| (a, b)));
    let largest = cells.clone().filter_map(|(a, b)| grid.get(a, b)).max().unwrap_or(1);
    chart.draw_series(cells.map(|(a, b)| {
        let colour = match grid.get(a, b) {
            Some(value @ 1..) => ViridisRGB::get_color(f64::from(value) / f64::from(largest)),
            _ => WHITE,
        };
        Rectangle::new([(a, b), (a + 1, b + 1)], colour.filled())
    }))?;
    Ok(())
}

fn octal(area: &Area<'_>, code: &str, values: &[u32]) -> Result<(), Failure> {
    // A value is rare if it has an even number of ones under the mask that makes the fewest so.
    let top = values.iter().max().map_or(1, |&value| value + 1);
    let is_rare = |mask: u32, value: u32| (value & mask).count_ones().is_multiple_of(2);
    let rare_count = |&mask: &u32| values.iter().filter(|&&value| is_rare(mask, value)).count();
    let mask = (1..=top.next_power_of_two()).min_by_key(rare_count).unwrap_or(1);

    let caption =
        format!("Grundy values of {code}, with the {} rare ones in red", rare_count(&mask));
    let mut chart = picture::chart(area, &caption).build_cartesian_2d(0..values.len(), 0..top)?;
    chart.configure_mesh().disable_mesh().x_desc("heap").y_desc("value").draw()?;
    for (rare, radius, colour) in [(false, 1, INK), (true, 3, RED)] {
        let points =
            values.iter().copied().enumerate().filter(|point| is_rare(mask, point.1) == rare);
        chart.draw_series(points.map(|point| Circle::new(point, radius, colour.filled())))?;
    }
    Ok(())
}

#[test]
fn every_flag_that_a_message_names_exists() {
    support::flags::assert_named_flags_exist::<Arguments>("plot.rs");
}
