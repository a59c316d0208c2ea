//! Games and budgets from the command line.

use std::ops::ControlFlow;

use clap::Args;
use impartial::Budget;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::input::{Reader, is_unfinished, small};
use super::{Failure, command_line, quote};

#[derive(Args)]
pub(crate) struct Limits {
    /// The most steps of work for a search or a table. A step takes some tens of nanoseconds.
    #[arg(long, global = true, value_parser = small, default_value_t = Budget::default().steps())]
    steps: u64,
    /// The most memory for a search or a table, in MiB.
    #[arg(long, global = true, value_name = "MIB", value_parser = small, default_value_t = Budget::default().memory() >> 20)]
    memory: u64,
}

impl Limits {
    pub(crate) fn budget(&self) -> Budget {
        Budget::default().with_steps(self.steps).with_memory(self.memory.saturating_mul(1 << 20))
    }
}

/// Whether this is the name of Grundy's game, in any letter case and with any spaces and apostrophes.
pub(crate) fn is_grundys_game(name: &str) -> bool {
    command_line::letters(name) == "grundysgame"
}

/// Returns what `TakeAndBreak` takes for a code or a name. It knows Grundy's game only by its code.
pub(crate) fn code(text: &str) -> &str {
    if is_grundys_game(text) { "4!.0" } else { text }
}

/// Reads a set of takes.
pub(crate) fn takes(text: &str, reader: &mut Reader) -> Result<Vec<u64>, Failure> {
    if let Some(digits) = text
        .trim()
        .strip_prefix("0,")
        .filter(|digits| digits.chars().all(|digit| digit.is_digit(8)))
    {
        let advice = format!(
            "a set cannot hold 0, and an octal code is written with a point, as {}",
            quote(&format!("0.{digits}"))
        );
        return Err(format!("cannot read {}: {advice}", quote(text)).into());
    }
    reader.set(text)
}

/// Returns the rules and the position, where the shell may have cut the rules at their spaces, as in
/// `{2, 4, 7}` or `Dawson's chess`.
pub(crate) fn rejoin<'a>(first: &str, mut rest: &'a [String]) -> (String, &'a [String]) {
    let mut rules = first.to_owned();
    while let [word, after @ ..] = rest
        && (is_unfinished(&rules) && !after.is_empty()
            || word.starts_with(|first: char| first.is_alphabetic() || first == ','))
    {
        rules = format!("{rules} {word}");
        rest = after;
    }
    (rules, rest)
}

/// Adds a bar that shows how much of the budget is spent. It is drawn only on a terminal.
pub(crate) fn with_progress_bar(
    budget: Budget,
    unit: &'static str,
) -> Result<(Budget, ProgressBar), Failure> {
    with_progress_bar_and(budget, unit, || ControlFlow::Continue(()))
}

/// Also calls `chore` at each report of progress.
pub(crate) fn with_progress_bar_and(
    budget: Budget,
    unit: &'static str,
    chore: impl Fn() -> ControlFlow<()> + Send + Sync + 'static,
) -> Result<(Budget, ProgressBar), Failure> {
    let style =
        ProgressStyle::with_template("{elapsed} [{bar:30}] {percent}% of the budget, {msg}")?;
    let bar =
        ProgressBar::new(budget.steps()).with_style(style).with_finish(ProgressFinish::AndClear);
    let shown = bar.clone();
    let budget = budget.with_progress(move |progress| {
        shown.set_position(progress.steps);
        shown.set_message(format!("{} {unit}", progress.solved));
        chore()
    });
    Ok((budget, bar))
}

/// Writes a set in braces, and only its start if it is long.
pub(crate) fn show_set(mut entries: impl Iterator<Item = u64>) -> String {
    let mut shown: Vec<String> = entries.by_ref().take(30).map(|entry| entry.to_string()).collect();
    shown.extend(entries.next().map(|_| format!("and {} more", entries.count() + 1)));
    format!("{{{}}}", shown.join(", "))
}
