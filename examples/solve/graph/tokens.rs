//! Answers for tokens on a graph. A move takes one of them along an edge.

use impartial::{Error, LoopyOutcome, LoopySolver, LoopyValue, Nimber, Outcome};

use super::board::{Board, MisereTokens, OneToken, Step};
use super::names;
use crate::report::Report;
use crate::support::{Failure, quote, wording};

pub(super) fn answer(
    board: &Board,
    names: &[String],
    report: &mut Report<'_>,
) -> Result<(), Failure> {
    let vertices = names.iter().map(|name| find(board, name)).collect::<Result<_, _>>()?;
    let tokens = Tokens { board, vertices };
    if report.is_misere { tokens.misere(report) } else { tokens.normal(report) }
}

fn find(board: &Board, name: &str) -> Result<usize, Failure> {
    // The command line has replaced the sign of a negative number.
    let spellings = [name.to_owned(), name.replacen('\u{2212}', "-", 1)];
    let read = |name: &String| {
        board
            .find(name.trim())
            .or_else(|| board.find(&names::read(name.trim_matches('"'), false).ok()?))
    };
    let vertex = spellings.iter().find_map(read);
    let advice = "Give each token as an argument of its own, spelled as in the file";
    vertex.ok_or_else(|| format!("the graph has no vertex {}. {advice}", quote(name)).into())
}

struct Tokens<'a> {
    board: &'a Board,
    vertices: Vec<usize>,
}

impl Tokens<'_> {
    fn normal(&self, report: &mut Report<'_>) -> Result<(), Failure> {
        let game = OneToken { board: self.board, is_misere: false };
        let solver = LoopySolver::new(game).with_budget(report.budget.clone());
        // This comes first, because it solves all the tokens within one budget.
        let best = solver.best_move_in_sum(&self.vertices)?;
        let values: Vec<LoopyValue> =
            self.vertices.iter().map(|vertex| solver.value(vertex)).collect::<Result<_, _>>()?;
        let (total, others) = (values.iter().sum::<LoopyValue>(), sums_of_the_others(&values));
        self.verdict(total.outcome(), report)?;
        report.fact("Value", &total)?;
        if let [vertex] = &self.vertices[..] {
            show_remoteness(solver.remoteness(vertex)?, report)?;
        } else {
            let values: Vec<String> = values.iter().map(LoopyValue::to_string).collect();
            let reason = format!("The tokens' values add up as {}.", values.join(" + "));
            report.fact("Why", reason)?;
        }
        let leads_to = |after: &[usize], step: &Step| {
            after[step.index] == step.to && step.apply(&self.vertices) == after
        };
        let best = best.and_then(|after| self.steps().find(|step| leads_to(&after, step)));
        report.fact("Best move", self.describe(best))?;
        self.show_winning(report, |step| match &others[step.index] {
            LoopyValue::Finite(rest) => Ok(solver.value(&step.to)? == rest.clone().into()),
            LoopyValue::Infinite(_) => Ok(false),
        })?;
        let Some(value) = report.wanted_value.clone() else { return Ok(()) };
        let step = self.step_to_value(&solver, &others, &value)?;
        report.fact(&format!("Move to the value {value}"), self.describe(step))
    }

    fn misere(&self, report: &mut Report<'_>) -> Result<(), Failure> {
        let solver = LoopySolver::new(MisereTokens(self.board)).with_budget(report.budget.clone());
        let from = MisereTokens::position(self.vertices.clone());
        let after = |step: Step| MisereTokens::position(step.apply(&self.vertices));
        self.verdict(solver.try_outcome(&from)?, report)?;
        show_remoteness(solver.remoteness(&from)?.map(|moves| moves - 1), report)?;
        let best = solver.best_move(&from)?;
        let best = best.and_then(|best| self.steps().find(|&step| after(step) == best));
        report.fact("Best move", self.describe(best))?;
        self.show_winning(report, |step| {
            Ok(solver.try_outcome(&after(step))? == LoopyOutcome::PreviousWins)
        })
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        Step::all(self.board, &self.vertices)
    }

    fn step_to_value(
        &self,
        solver: &LoopySolver<OneToken<'_>>,
        others: &[LoopyValue],
        value: &Nimber,
    ) -> Result<Option<Step>, Error> {
        for (index, (vertex, others)) in self.vertices.iter().zip(others).enumerate() {
            if let LoopyValue::Finite(wanted) = others + value
                && let Some(to) = solver.move_to_value(vertex, &wanted)?
            {
                return Ok(Some(Step { index, to }));
            }
        }
        Ok(None)
    }

    fn verdict(&self, outcome: LoopyOutcome, report: &mut Report<'_>) -> Result<(), Failure> {
        let verdict = match outcome {
            LoopyOutcome::PreviousWins => wording::verdict(Outcome::PreviousWins),
            LoopyOutcome::NextWins => wording::verdict(Outcome::NextWins),
            LoopyOutcome::Draw => "a draw: neither player can force a win",
        };
        let names: Vec<&str> =
            self.vertices.iter().map(|&vertex| self.board.name(vertex)).collect();
        let convention = if report.is_misere { " in misère play" } else { "" };
        Ok(report.screen.line(format_args!("{}{convention} is {verdict}.", names.join(" + ")))?)
    }

    /// Lists the moves that keep the win. Unlike the best move, they may lead in a circle.
    fn show_winning(
        &self,
        report: &mut Report<'_>,
        wins: impl Fn(Step) -> Result<bool, Error>,
    ) -> Result<(), Failure> {
        let mut winning = Vec::new();
        for step in self.steps() {
            winning.extend(wins(step)?.then_some(step));
        }
        report.moves(winning.into_iter().map(|step| self.describe(Some(step))))
    }

    fn describe(&self, step: Option<Step>) -> String {
        step.map_or("none".to_owned(), |Step { index, to }| {
            format!("from {} to {}", self.board.name(self.vertices[index]), self.board.name(to))
        })
    }
}

fn show_remoteness(moves: Option<u64>, report: &mut Report<'_>) -> Result<(), Failure> {
    moves.map_or(Ok(()), |moves| report.fact("Remoteness", moves))
}

/// Returns for each value the sum of all the others.
fn sums_of_the_others(values: &[LoopyValue]) -> Vec<LoopyValue> {
    let running = |sum: &mut LoopyValue, value| Some(std::mem::replace(sum, &*sum + value));
    let mut sums: Vec<LoopyValue> = values.iter().scan(LoopyValue::default(), running).collect();
    let after = values.iter().rev().scan(LoopyValue::default(), running);
    sums.iter_mut().rev().zip(after).for_each(|(sum, after)| *sum += after);
    sums
}
