//! The dialogue of one game.

use std::io::Write;

use crate::Player;
use crate::boards::Board;
use crate::opponent::{Opponent, winning_move};
use crate::support::Failure;
use crate::support::text::Lines;

pub(crate) struct Match<'a> {
    pub(crate) input: Lines<'a>,
    pub(crate) output: &'a mut dyn Write,
    pub(crate) is_misere: bool,
    pub(crate) first: Option<Player>,
    pub(crate) opponent: Opponent,
}

impl Match<'_> {
    pub(crate) fn play<G: Board>(
        &mut self,
        game: &G,
        mut position: G::Position,
    ) -> Result<(), Failure> {
        let goal = if self.is_misere { "loses" } else { "wins" };
        writeln!(
            self.output,
            "{}\nThe last move {goal}. Type \"hint\" for help, or \"quit\".",
            game.rules()
        )?;
        writeln!(self.output, "\n{}\n", game.draw(&position))?;
        let Some(mut player) = self.first_player()? else { return self.leave() };
        while game.try_moves(&position).next().transpose()?.is_some() {
            let next = match player {
                Player::Me => self.ask_move(game, &position)?,
                Player::Computer => self.make_move(game, &position)?,
            };
            let Some(next) = next else { return self.leave() };
            writeln!(self.output, "\n{}\n", game.draw(&next))?;
            position = next;
            player = if player == Player::Me { Player::Computer } else { Player::Me };
        }
        // `player` is now the one who cannot move.
        let have_i_won = (player == Player::Me) == self.is_misere;
        Ok(writeln!(self.output, "{}", if have_i_won { "You win!" } else { "I win." })?)
    }

    fn first_player(&mut self) -> Result<Option<Player>, Failure> {
        while self.first.is_none() {
            let Some(answer) = self.ask("Do you want to start? [yes/no] ")? else { break };
            self.first = match answer.as_str() {
                "y" | "yes" => Some(Player::Me),
                "n" | "no" => Some(Player::Computer),
                _ => None,
            };
        }
        Ok(self.first)
    }

    fn make_move<G: Board>(
        &mut self,
        game: &G,
        from: &G::Position,
    ) -> Result<Option<G::Position>, Failure> {
        let to = self.opponent.choose(game, from, self.is_misere)?;
        if let Some(to) = &to {
            writeln!(self.output, "I {}.", game.name_move(from, to)?)?;
        }
        Ok(to)
    }

    /// Asks until the move is legal. `None` means that the person has left.
    fn ask_move<G: Board>(
        &mut self,
        game: &G,
        from: &G::Position,
    ) -> Result<Option<G::Position>, Failure> {
        while let Some(words) = self.ask("Your move: ")? {
            if matches!(words.as_str(), "hint" | "h" | "?") {
                self.hint(game, from)?;
                continue;
            }
            let has_no_verb = words.starts_with(|first: char| first.is_ascii_digit());
            let words = if has_no_verb { format!("{} {words}", G::VERB) } else { words };
            match words.parse().and_then(|named| game.play(from, &named)) {
                Ok(to) => return Ok(Some(to)),
                Err(error) => writeln!(self.output, "Sorry, {error}.")?,
            }
        }
        Ok(None)
    }

    fn hint<G: Board>(&mut self, game: &G, from: &G::Position) -> Result<(), Failure> {
        writeln!(self.output, "{}", game.reason(from, self.is_misere))?;
        match winning_move(game, from, self.is_misere)? {
            Some(to) => writeln!(self.output, "So {}.", game.name_move(from, &to)?)?,
            None => writeln!(self.output, "So every move loses against perfect play.")?,
        }
        Ok(())
    }

    /// Returns `None` at the end of the input, or on "quit".
    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        let answer =
            self.input.next()?.map(|line| line.trim().trim_end_matches(['.', '!']).to_lowercase());
        Ok(answer.filter(|answer| !matches!(answer.as_str(), "quit" | "q" | "exit")))
    }

    fn leave(&mut self) -> Result<(), Failure> {
        Ok(writeln!(self.output, "\nGoodbye.")?)
    }
}
