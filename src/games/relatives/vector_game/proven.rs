//! Vector games that a proven automaton solves.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::VectorGame;
use crate::arith::natural::Natural;
use crate::automata::Solution;
use crate::budget::Budget;
use crate::error::Error;
use crate::games::relatives::shared::zero_by_formula;
use crate::play::Playable;
use crate::theory::budgeted::budgeted_by_own_methods;
use crate::theory::misere::misere_by_formula;
use crate::theory::named_move::Move;
use crate::theory::nimber::Nimber;
use crate::theory::outcome::Outcome;
use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};
use crate::vectors::Play;

impl<N: Natural> VectorGame<N, 2> {
    /// Looks for an automaton that recognises the P-positions from their digits, and proves it.
    ///
    /// The search guesses automata from tables of the game, in several numerations. A separate prover
    /// then checks a guess for all positions at once, so a wrong guess can cost time but cannot give a
    /// wrong answer. Most games that differ from Wythoff's by a few cells or leaps are proven within
    /// seconds. The manual's proofs have the argument, and its guide to variants says where the search fails.
    ///
    /// # Errors
    ///
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded) if no proof is found within the budget. That
    /// says nothing about the game, and a larger budget may or may not succeed.
    /// [`Cancelled`](crate::ErrorKind::Cancelled). A failed search keeps nothing.
    pub fn prove(&self) -> Result<ProvenGame<N>, Error> {
        let solution = self.solve(Play::Normal)?;
        // The proven game must not keep this game's tables or its progress callback alive.
        Ok(ProvenGame {
            solution,
            tabled: Self::new().changed(|rules| rules.clone_from(&self.rules)),
        })
    }

    /// Does what [`prove`](Self::prove) does for misère play, in which the last move loses.
    ///
    /// ```
    /// use impartial::prelude::*;
    ///
    /// let proven = impartial::VectorGame::<u32, 2>::wythoff().prove_misere()?;
    /// assert_eq!(proven.misere_winning_move(&[2, 9]), Some([2, 2]));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`prove`](Self::prove).
    pub fn prove_misere(&self) -> Result<ProvenMisereGame<N>, Error> {
        Ok(ProvenMisereGame { solution: self.solve(Play::Misere)?, heap_type: PhantomData })
    }

    fn solve(&self, play: Play) -> Result<Arc<Solution>, Error> {
        Solution::find(&self.rules, play, &mut self.budget.meter("the search for a proof"))
            .map(Arc::new)
    }
}

macro_rules! proven_game {
    ($(#[$documentation:meta])* $name:ident { $field:ident: $type:ty }) => {
        $(#[$documentation])*
        ///
        /// For heaps of d digits, an outcome or a move takes O(d log² d) time, nearly all of it to convert
        /// the heaps to the automaton's digits and back. Clones share the automaton.
        #[derive(Clone)]
        pub struct $name<N> {
            solution: Arc<Solution>,
            $field: $type,
        }

        impl<N: Natural> $name<N> {
            /// Returns the number of states of the minimal automaton, without the one that accepts nothing.
            #[must_use]
            pub fn states(&self) -> usize {
                self.solution.states()
            }

            /// Names the digits that the automaton reads: `Zeckendorf`, a base such as `base 2`, or the
            /// recurrence of the digits' weights, such as `U(n) = 2U(n - 1) + U(n - 2)`.
            #[must_use]
            pub fn numeration(&self) -> String {
                self.solution.numeration()
            }

            /// Yields each second heap that forms a P-position with the first heap `row`, smallest first.
            ///
            /// A row can have endlessly many. The iterator ends at the first that does not fit in `N`.
            pub fn p_positions_in_row(&self, row: &N) -> impl Iterator<Item = N> + use<'_, N> {
                self.solution.row(row)
            }

            /// Returns the automaton as a file for the theorem prover Walnut, in linear time.
            ///
            /// Save it as `game.txt` in Walnut's folder `Automata Library`. It accepts the P-positions
            /// that are not forbidden.
            ///
            /// # Errors
            ///
            /// [`Unknown`](crate::ErrorKind::Unknown) unless the numeration is Zeckendorf's.
            pub fn walnut_automaton(&self) -> Result<String, Error> {
                self.solution.walnut_automaton()
            }

            /// Returns Walnut commands that state the rules, and check the
            /// [`walnut_automaton`](Self::walnut_automaton) against them. The last prints `TRUE` if the
            /// automaton is right.
            ///
            /// # Errors
            ///
            /// As for [`walnut_automaton`](Self::walnut_automaton).
            pub fn walnut_commands(&self) -> Result<String, Error> {
                self.solution.walnut_commands()
            }
        }

        impl<N> fmt::Debug for $name<N> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.debug_struct(stringify!($name)).field("states", &self.solution.states()).finish_non_exhaustive()
            }
        }

        impl<N: Natural> ImpartialGame for $name<N> {
            type Position = [N; 2];

            fn moves(&self, from: &[N; 2]) -> impl Iterator<Item = [N; 2]> {
                self.solution.rules.moves(from)
            }

            fn is_move(&self, from: &[N; 2], to: &[N; 2]) -> bool {
                self.solution.rules.is_move(from, to)
            }
        }
    };
}

proven_game! {
    /// A [`VectorGame`] whose normal play is solved for heaps of any size. [`VectorGame::prove`]
    /// creates it.
    ProvenGame { tabled: VectorGame<N, 2> }
}

proven_game! {
    /// A [`VectorGame`] whose misère play is solved for heaps of any size.
    /// [`VectorGame::prove_misere`] creates it.
    ProvenMisereGame { heap_type: PhantomData<N> }
}

impl<N: Natural> Solved for ProvenGame<N> {
    fn winning_move(&self, from: &[N; 2]) -> Option<[N; 2]> {
        self.winning_moves(from).next()
    }

    fn winning_moves(&self, from: &[N; 2]) -> impl Iterator<Item = [N; 2]> {
        self.solution.winning_moves(from)
    }

    fn outcome(&self, position: &[N; 2]) -> Outcome {
        Outcome::previous_wins_if(self.solution.is_p_position(position))
    }
}

impl<N: Natural> ProvenGame<N> {
    /// Sets the budget of the table for Grundy values above 0, and keeps the table. A game that has just been
    /// proven has the default budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { tabled: self.tabled.with_budget(budget), ..self }
    }

    /// Returns the budget.
    #[must_use]
    pub fn budget(&self) -> &Budget {
        self.tabled.budget()
    }

    fn nonzero_value(&self, position: &[N; 2]) -> Result<Nimber, Error> {
        self.tabled.grundy(position)
    }

    fn moves_to_nonzero(
        &self,
        from: &[N; 2],
        value: &Nimber,
        most: usize,
    ) -> Result<Vec<[N; 2]>, Error> {
        Ok(self.tabled.moves_to_grundy(from, value)?.take(most).collect())
    }
}

zero_by_formula! {
    /// Any other value needs a table, with the costs and the errors of [`VectorGame::grundy_grid`]. Clones
    /// share the table.
    ProvenGame
}

impl<N: Natural> SolvedMisere for ProvenMisereGame<N> {
    fn misere_winning_move(&self, from: &[N; 2]) -> Option<[N; 2]> {
        self.misere_winning_moves(from).next()
    }

    fn misere_winning_moves(&self, from: &[N; 2]) -> impl Iterator<Item = [N; 2]> {
        self.solution.winning_moves(from)
    }

    fn misere_outcome(&self, position: &[N; 2]) -> Outcome {
        Outcome::previous_wins_if(self.solution.is_p_position(position))
    }
}

misere_by_formula!(ProvenMisereGame);

budgeted_by_own_methods!(ProvenGame<N>, generics [N: Natural]);

/// Moves are counted and numbered by listing them, and best play is found by a search.
impl<N: Natural> Playable for ProvenGame<N> {
    type Count = N;

    fn name_move(&self, from: &[N; 2], to: &[N; 2]) -> Result<Move<N>, Error> {
        super::name_move(&self.solution.rules, from, to)
    }

    fn play(&self, from: &[N; 2], named: &Move<N>) -> Result<[N; 2], Error> {
        super::play(&self.solution.rules, from, named)
    }

    fn search_budget(&self) -> Budget {
        self.budget().clone()
    }
}

/// Moves are counted and numbered by listing them, and best play is found by a search.
impl<N: Natural> Playable for ProvenMisereGame<N> {
    type Count = N;

    fn name_move(&self, from: &[N; 2], to: &[N; 2]) -> Result<Move<N>, Error> {
        super::name_move(&self.solution.rules, from, to)
    }

    fn play(&self, from: &[N; 2], named: &Move<N>) -> Result<[N; 2], Error> {
        super::play(&self.solution.rules, from, named)
    }
}
