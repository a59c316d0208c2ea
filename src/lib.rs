//! Exact combinatorial game theory: who wins an impartial game, by which moves, and with what
//! Sprague-Grundy value, for positions of one digit or of ten million.
//!
//! Every answer is exact or an [`Error`]. There is no floating point, no wrap-around, and no period
//! without a proof.
//!
//! # A tour
//!
//! A game is a value, a position is plain data, and a move is the position that it leads to. A
//! *P-position* is one that the player to move loses.
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::{Outcome, Wythoff};
//!
//! let game = Wythoff::<u32>::new();
//! assert_eq!(game.outcome(&(1995, 2010)), Outcome::NextWins);
//! assert_eq!(game.winning_move(&(1995, 2010)), Some((24, 39)));
//! ```
//!
//! Heaps can be any [`Natural`], from `u8` to [`BigUint`].
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::{BigUint, Wythoff, decimal};
//!
//! let game = Wythoff::<BigUint>::new();
//! let heap: BigUint = decimal::parse(&"7".repeat(100_000))?;
//! let to = game.winning_move(&(heap.clone(), heap + 15_u8));
//! assert_eq!(to, Some((24_u8.into(), 39_u8.into())));
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! A [`Solver`] searches a game of your own, and a [`Sum`] plays games side by side.
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::{Octal, Solver, Sum, from_fn};
//!
//! let squares = Solver::new(from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k)));
//! let game = Sum::new(squares, Octal::<u64>::kayles());
//! let from = (25, vec![10_u64.pow(18)]);
//! let to = game.try_winning_move(&from)?.expect("this position is won");
//! assert!(game.is_move(&from, &to) && game.grundy(&to)?.is_zero());
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! The arithmetic underneath is public too: [`golden`], [`fibonacci`], [`Zeckendorf`], [`Beatty`],
//! [`wythoff_array`], [`counting`] and [`decimal`].
//!
//! # The games
//!
//! All implement [`ImpartialGame`]. A cell says what an answer costs, and an empty one that the trait
//! is not implemented; a [`Solver`] then gives small cases. A *product* is one multiplication of numbers
//! of the heaps' size: constant time for machine integers, and O(d log d) for d digits with AVX2.
//!
//! | game | position | [`Solved`] | [`SolvedMisere`] | [`Grundy`] |
//! | --- | --- | --- | --- | --- |
//! | [`Wythoff`] | two heaps | two products | two products | three methods, within a [`Budget`] |
//! | [`Bachet`], [`Race`] | a number | a division | a division | a division |
//! | [`Nim`] | heaps | linear | linear | linear |
//! | [`GeneralizedWythoff`] | two heaps | seven products | seven products | |
//! | [`FibonacciNim`] | heap and limit | an encoding | | |
//! | [`Euclid`] | two heaps | a division | | a few products |
//! | [`MooresNim`] | heaps | linear | | |
//! | [`StaircaseNim`] | steps | linear | | linear |
//! | [`Subtraction`], [`Octal`] | heaps | | | a table, then a division by the period |
//! | [`GrundysGame`], [`HeapRule`] | heaps | | | a table |
//! | [`Solver`] | its game's | | | a search |
//! | [`Sum`], [`ListSum`] | the parts' | | | a few questions to each part |
//!
//! A method that starts with `try_` gives the answer of its namesake in [`Solved`] or [`SolvedMisere`]
//! where that may fail.
//!
//! # What stays the same
//!
//! A later release keeps every name and signature, and every answer that mathematics decides. It may
//! change:
//!
//! - the order of a built-in game's moves, and which of several winning moves it picks;
//! - the wording of messages, reasons and `Debug` output. Text that parses back keeps parsing;
//! - the steps and the memory that a call takes, and the length of a proof;
//! - an error into an answer, where a limit rises or a method improves.
//!
//! # Features
//!
//! `rayon` spreads huge products and conversions over threads. The results are identical.

#![forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]

mod arith;
mod automata;
mod budget;
mod error;
mod games;
mod heaps;
mod loopy;
mod misere;
mod search;
mod sequences;
#[cfg(feature = "serde")]
mod serialization;
mod sync;
mod theory;
mod vectors;

pub use num_bigint::{BigInt, BigUint};
pub use {num_integer, num_traits};

pub use crate::arith::decimal;
pub use crate::arith::natural::Natural;
pub use crate::budget::{Budget, Progress};
pub use crate::error::{Error, ErrorKind};
pub use crate::games::classics::bachet::Bachet;
pub use crate::games::classics::euclid::Euclid;
pub use crate::games::classics::fibonacci_nim::FibonacciNim;
pub use crate::games::classics::generalized_wythoff::GeneralizedWythoff;
pub use crate::games::classics::moores_nim::MooresNim;
pub use crate::games::classics::nim::Nim;
pub use crate::games::classics::race::Race;
pub use crate::games::classics::shared::named_move::Move;
pub use crate::games::classics::staircase_nim::StaircaseNim;
pub use crate::games::classics::vector_game::{ProvenGame, ProvenMisereGame, VectorGame};
pub use crate::games::classics::wythoff::{Wythoff, WythoffGrid, WythoffReason};
pub use crate::games::coins::turning::*;
pub use crate::games::coins::welter::*;
pub use crate::games::graphs::hackenbush::*;
pub use crate::games::take_and_break::all_but::AllBut;
pub use crate::games::take_and_break::general::TakeAndBreak;
pub use crate::games::take_and_break::grundys_game::GrundysGame;
pub use crate::games::take_and_break::heap_rule::HeapRule;
pub use crate::games::take_and_break::octal::Octal;
pub use crate::games::take_and_break::subtraction::Subtraction;
pub use crate::loopy::*;
pub use crate::misere::{Genus, MisereMethod, MisereQuotient};
pub use crate::search::*;
pub use crate::sequences::beatty::Beatty;
pub use crate::sequences::period::Period;
pub use crate::sequences::quadratic::QuadraticIrrational;
pub use crate::sequences::wythoff_sequence::{WythoffNumber, WythoffSequence};
pub use crate::sequences::zeckendorf::Zeckendorf;
pub use crate::sequences::{fibonacci, golden, wythoff_array};
pub use crate::theory::counting;
pub use crate::theory::from_fn::{FromFn, from_fn};
pub use crate::theory::nimber::{Nimber, mex};
pub use crate::theory::outcome::Outcome;
pub use crate::theory::sums::*;
pub use crate::theory::tame::Tame;
pub use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};
pub use crate::vectors::VectorGrid;

/// The four traits, for `use impartial::prelude::*`.
pub mod prelude {
    pub use crate::{Grundy, ImpartialGame, Solved, SolvedMisere};
}

/// Frees what big-integer arithmetic has cached: the digits of 1/φ, and the transform's tables and
/// buffers.
///
/// These caches serve the whole process, and are linear in the largest operand seen. Later calls
/// rebuild what they need, and calls under way in other threads are not disturbed. What a game or
/// a solver caches is freed when it is dropped.
pub fn release_caches() {
    // The prepared constants hand their buffers back, so they go first.
    sequences::inverse_phi::release();
    decimal::release();
    arith::transform::release();
}

/// Runs the Rust in the manual as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/adding-a-game.md")]
    struct AddingAGame;
    #[doc = include_str!("../docs/limits.md")]
    struct Limits;
    #[doc = include_str!("../docs/mathematics.md")]
    struct Mathematics;
    #[doc = include_str!("../docs/variants.md")]
    struct Variants;
    #[doc = include_str!("../docs/wythoff-grundy.md")]
    struct WythoffGrundy;
    #[doc = include_str!("../docs/storage.md")]
    struct Storage;
    #[doc = include_str!("../docs/codes.md")]
    struct Codes;
    #[doc = include_str!("../docs/misere.md")]
    struct Misere;
    #[doc = include_str!("../docs/integration.md")]
    struct Integration;
    #[doc = include_str!("../docs/welter-and-hackenbush.md")]
    struct WelterAndHackenbush;
    #[doc = include_str!("../docs/coins.md")]
    struct Coins;
    #[doc = include_str!("../docs/cycles.md")]
    struct Cycles;
}
