//! Output in which huge numbers are shortened.

use std::fmt::Display;
use std::io::{self, Write};

/// Longer numbers are shortened.
const LONGEST_SHOWN: usize = 60;
/// The digits kept at each end.
const KEPT: usize = 15;

pub(crate) struct Screen<'a> {
    pub(crate) output: &'a mut dyn Write,
    pub(crate) all_digits: bool,
}

impl Screen<'_> {
    /// Lists up to `most` winning moves.
    pub(crate) fn moves(
        &mut self,
        moves: impl Iterator<Item = String>,
        most: u64,
    ) -> io::Result<()> {
        let mut moves = moves.peekable();
        if moves.peek().is_none() {
            return self.line("  Winning moves: none");
        }
        for (_, text) in (0..most).zip(&mut moves) {
            self.line(format_args!("  Winning move: {text}"))?;
        }
        moves.next().map_or(Ok(()), |_| {
            self.line("  Winning moves: there are more; raise --max-moves to see them")
        })
    }

    pub(crate) fn line(&mut self, text: impl Display) -> io::Result<()> {
        let text = text.to_string();
        if self.all_digits {
            return writeln!(self.output, "{text}");
        }
        for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            if run.len() > LONGEST_SHOWN && run[0].is_ascii_digit() {
                self.output
                    .write_all(&[&run[..KEPT], b"...", &run[run.len() - KEPT..]].concat())?;
                write!(self.output, " [{} digits]", run.len())?;
            } else {
                self.output.write_all(run)?;
            }
        }
        writeln!(self.output)
    }
}
