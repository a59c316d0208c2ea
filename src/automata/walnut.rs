//! Writes a solution for Walnut, an independent prover of statements about automata.

use super::proof::Numeration;
use super::solution::Solution;
use crate::error::{Error, ErrorKind};
use crate::vectors::{Family, Play};

impl Solution {
    fn expect_zeckendorf(&self) -> Result<(), Error> {
        if self.numeration == Numeration::ZECKENDORF {
            return Ok(());
        }
        let message = format!(
            "only an automaton on Zeckendorf digits can be exported, and this one uses {}",
            self.numeration
        );
        Err(Error::new(ErrorKind::Unknown, message))
    }

    pub(crate) fn walnut_automaton(&self) -> Result<String, Error> {
        self.expect_zeckendorf()?;
        let is_live = |state: &u32| Some(*state) != self.dead;
        // The states after the dead one move down, so that the numbers have no gap.
        let number = |state: u32| state - u32::from(self.dead.is_some_and(|dead| dead < state));
        let mut text = "msd_fib msd_fib\n".to_owned();
        for state in (0..self.targets.len() as u32).filter(|state| *state == 0 || is_live(state)) {
            text += &format!(
                "\n{} {}\n",
                number(state),
                u8::from(self.targets.accepts[state as usize])
            );
            for (letter, to) in (0..4)
                .map(|letter| (letter, self.targets.next(state, letter)))
                .filter(|arc| is_live(&arc.1))
            {
                text += &format!("{} {} -> {}\n", letter / 2, letter % 2, number(to));
            }
        }
        Ok(text)
    }

    pub(crate) fn walnut_commands(&self) -> Result<String, Error> {
        self.expect_zeckendorf()?;
        let (rules, mut text) = (&self.rules, String::new());
        // One definition for each family keeps Walnut's automata small.
        let mut any_move = |name: &str, target: &str| {
            any_of(rules.families.iter().enumerate().map(|(index, family)| {
                text += &format!(
                    "def {name}{index} \"?msd_fib Eu,v {target} & {}\":\n",
                    is_move(family)
                );
                format!("${name}{index}(x,y)")
            }))
        };
        let among = |cells: &std::collections::BTreeSet<[u32; 2]>, (x, y): (char, char)| {
            any_of(cells.iter().map(|[first, second]| format!("({x}={first} & {y}={second})")))
        };
        let (wins, terminal) = (any_move("wins", "$game(u,v)"), among(&rules.terminal, ('x', 'y')));
        let is_lost = match self.play {
            Play::Normal => format!("({terminal} | ~{wins})"),
            Play::Misere => {
                let moves =
                    any_move("moves", &format!("(~{})", among(&rules.forbidden, ('u', 'v'))));
                format!("(~{terminal}) & (~{wins}) & {moves}")
            }
        };
        let forbidden = among(&rules.forbidden, ('x', 'y'));
        Ok(format!(
            "{text}eval check \"?msd_fib Ax,y $game(x,y) <=> ((~{forbidden}) & {is_lost})\":\n"
        ))
    }
}

fn any_of(formulas: impl Iterator<Item = String>) -> String {
    let formulas: Vec<String> = formulas.collect();
    if formulas.is_empty() { "(x<0)".to_owned() } else { format!("({})", formulas.join(" | ")) }
}

/// States that the family has a move from (x, y) to (u, v).
fn is_move(&Family { first: [a, b], step }: &Family<2>) -> String {
    match step {
        [0, 0] => format!("x=u+{a} & y=v+{b}"),
        [1, 0] => format!("x>=u+{a} & y=v+{b}"),
        [0, 1] => format!("x=u+{a} & y>=v+{b}"),
        [1, 1] => format!("x>=u+{a} & x+v+{b}=y+u+{a}"),
        [s, 0] => format!("(Ek x=u+{a}+{s}*k) & y=v+{b}"),
        [0, t] => format!("x=u+{a} & (Ek y=v+{b}+{t}*k)"),
        [s, t] => format!("(Ek x=u+{a}+{s}*k & y=v+{b}+{t}*k)"),
    }
}
