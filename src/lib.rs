//! Exact combinatorial game theory, for positions of one digit or of ten million.
//!
//! This crate tells you who wins a game, and by which moves. It solves Wythoff's game, Bachet's
//! game, Nim and many of their relatives, and it can search a game of your own. The arithmetic behind
//! Wythoff's game is public too, including an exact ⌊nφ⌋ for the golden ratio φ. So are the Beatty
//! sequences ⌊nα + β⌋: [`Beatty`] takes a quadratic slope with a rational offset, and [`RealBeatty`] takes
//! any [`Real`] slope.
//!
//! Every answer is exact or an [`Error`]. The crate uses no floating point, no integer wraps around,
//! and no period is used without a proof.
//!
//! One sentence covers most uses: **implement [`ImpartialGame`], and call [`Grundy`]; if a game lacks an
//! answer, `Solver::new(game)` has it.**
//!
//! # Three terms
//!
//! - A game is *impartial* if both players have the same moves, and nothing is hidden or left to
//!   chance. In *normal play* the last move wins, and in *misère play* it loses.
//! - A *P-position* is one that the player to move loses against perfect play. The P stands for the
//!   previous player, who wins. A winning move is a move to a P-position.
//! - The *Grundy value* of a position is the least of 0, 1, 2, ... that is not the value of a
//!   position one move away. In normal play the P-positions are those of value 0, and the value of
//!   several games played side by side is the XOR of their values.
//!
//! # A tour
//!
//! ## A game of your own
//!
//! A position is plain data, and a move is given as the position that it leads to. List the moves, and a
//! [`Solver`] searches the game. A [`Sum`] plays two games side by side, and each move is made in one of them.
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::{Nim, Nimber, Solver, Sum};
//!
//! /// A move takes a square number of tokens.
//! struct Squares;
//!
//! impl ImpartialGame for Squares {
//!     type Position = u32;
//!
//!     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> {
//!         (1..=heap.isqrt()).map(move |root| heap - root * root)
//!     }
//! }
//!
//! let squares = Solver::new(Squares);
//! assert_eq!(squares.try_winning_move(&29)?, Some(20));
//! assert_eq!(squares.grundy(&25)?, Nimber::from(3_u8));
//!
//! // Beside a heap of Nim, the winning move makes the two Grundy values equal.
//! let game = Sum::new(squares, Nim::<u32>::new());
//! assert_eq!(game.try_winning_move(&(25, vec![1000]))?, Some((25, vec![3])));
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! These calls return a `Result`, because a search stops when its [`Budget`] is spent.
//!
//! ## Wythoff's game
//!
//! There are two heaps of tokens. A move takes any number from one heap, or the same number from
//! both. The built-in games answer the same calls. Where a formula cannot fail, [`Solved`] is a shortcut
//! to the same answers, without `try_` and without a `Result`.
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::Wythoff;
//!
//! let game = Wythoff::<u32>::new();
//! assert!(game.try_is_p_position(&(3, 5))?);
//! // Take 1971 from both heaps.
//! assert_eq!(game.winning_move(&(1995, 2010)), Some((24, 39)));
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! ## Bachet's game and the race to 100
//!
//! In Bachet's game a move takes 1 to k tokens from a single heap. A race is the same game counting
//! up: the players add 1 to k to a running total, and whoever reaches the target wins.
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::{Bachet, Race};
//!
//! // With takes of 1 to 3, the winner always leaves a multiple of 4.
//! assert_eq!(Bachet::<u32>::new(3)?.winning_move(&21), Some(20));
//!
//! // With steps of 1 to 10, the winner of the race to 100 says these numbers.
//! let race = Race::<u32>::new(100, 10)?;
//! assert!(race.key_numbers(&0).eq([1, 12, 23, 34, 45, 56, 67, 78, 89, 100]));
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! ## Nim, in normal and in misère play
//!
//! A move takes any number of tokens from one of several heaps.
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::Nim;
//!
//! let game = Nim::<u32>::new();
//! assert!(game.is_p_position(&vec![1, 3, 5, 7]));
//! assert_eq!(game.winning_move(&vec![2, 1, 1]), Some(vec![0, 1, 1]));
//! assert_eq!(game.misere_winning_move(&vec![2, 1, 1]), Some(vec![1, 1, 1]));
//! ```
//!
//! ## An exact ⌊nφ⌋
//!
//! The P-positions of Wythoff's game are the pairs (⌊nφ⌋, ⌊nφ⌋ + n), in either order. You can find
//! ⌊nφ⌋ by hand from [`Zeckendorf`] digits, which write a number as a sum of Fibonacci numbers of
//! which no two are neighbours. Take the digits of n - 1, move each up by one place, and add 1. The
//! fast path gives the same answer with one multiplication.
//!
//! ```
//! use impartial::{Zeckendorf, golden};
//!
//! // 19 = 13 + 5 + 1 becomes 21 + 8 + 2 = 31, so ⌊20φ⌋ is 32.
//! assert_eq!(Zeckendorf::new(&19_u32).to_string(), "101001");
//! assert_eq!(golden::floor_mul_phi_by_zeckendorf(&20_u32)?, 32);
//! assert_eq!(golden::floor_mul_phi(&20_u32)?, 32);
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! ## Why ".382" and `f64` fail
//!
//! A well-known test says that n is a *lower* Wythoff number, the smaller heap of a P-position, if
//! the fractional part of n/φ is above .382. The true bound is 1/φ² = 0.381966..., and the fractional
//! parts come arbitrarily close to it, so any rounded bound fails in the end. This one first fails at
//! n = 28,656. For a like reason, ⌊nφ⌋ in `f64` is first wrong at n = 102,334,155.
//!
//! ```
//! use impartial::{WythoffSequence, golden};
//!
//! let phi = (1.0 + 5_f64.sqrt()) / 2.0;
//!
//! // The test says that 28,656 is not a lower number, but it is one.
//! assert!((28_656.0 / phi).fract() < 0.382);
//! assert_eq!(WythoffSequence::of(&28_656_u32), WythoffSequence::Lower);
//!
//! // Floating point is too large by 1.
//! assert_eq!((102_334_155.0 * phi) as u64, 165_580_141);
//! assert_eq!(golden::floor_mul_phi(&102_334_155_u64)?, 165_580_140);
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! ## A huge position
//!
//! A heap can be any [`Natural`], from `u8` to [`BigUint`]. These heaps have 100,000 digits.
//!
//! ```
//! use impartial::prelude::*;
//! use impartial::{BigUint, Wythoff, decimal};
//!
//! let heap: BigUint = decimal::parse(&"7".repeat(100_000))?;
//! let to = Wythoff::new().winning_move(&(heap.clone(), heap + 15_u8));
//! assert_eq!(to, Some((24_u8.into(), 39_u8.into())));
//! # Ok::<(), impartial::Error>(())
//! ```
//!
//! # The traits
//!
//! | question | may fail | by formula, cannot fail |
//! | --- | --- | --- |
//! | Who wins in normal play, and how? | [`Grundy`] | [`Solved`] |
//! | Who wins in misère play, and how? | [`Misere`] | [`SolvedMisere`] |
//!
//! Those four and [`ImpartialGame`] are the [`prelude`]. Four more traits are bounds for generic code:
//! [`Playable`] drives an opponent, [`HeapGame`] has the tables of the six games on independent heaps,
//! [`Budgeted`] sets a budget, and [`Tame`] marks the parts of a misère sum. A `Box` or an `Arc` has the traits
//! of its game. So has a reference, except for `Budgeted` and `HeapGame`, which need to own the game.
//!
//! # The games
//!
//! `N` is the type of a heap, which is any [`Natural`]. Each of the last three columns gives the cost of one
//! answer, and an empty cell means that the game does not implement that trait. A *product* is one
//! multiplication of numbers as large as the heaps. It takes constant time for machine integers, and
//! O(d log d) time for d digits.
//!
//! | game | position | [`Grundy`] | [`Solved`] | misère play |
//! | --- | --- | --- | --- | --- |
//! | [`Wythoff`] | `(N, N)` | a sweep or a recursion, except for 0 | two products | two products |
//! | [`Bachet`], [`Race`] | `N` | a division | a division | a division |
//! | [`Nim`] | `Vec<N>` | linear | linear | linear |
//! | [`GeneralizedWythoff`] | `(N, N)` | a search, except for 0 | up to seven products | up to seven products |
//! | [`VectorGame`] | `[N; HEAPS]` | a table | | a table, which may fail |
//! | [`ProvenGame`] | `[N; 2]` | a table, except for 0 | a conversion to digits | |
//! | [`ProvenMisereGame`] | `[N; 2]` | | | a conversion to digits |
//! | [`FibonacciNim`] | `(N, N)`: the heap and the largest take | a search, except for 0 | a conversion to digits | |
//! | [`Euclid`] | `(N, N)` | a few products | a product and a division | |
//! | [`MooresNim`] | `Vec<N>` | a search, except for 0 | linear | |
//! | [`StaircaseNim`] | `Vec<BigUint>` | linear | linear | |
//! | [`Subtraction`], [`Octal`], [`TakeAndBreak`], [`AllBut`] | `Vec<N>` | a table, then a division by the period | | a proof or a search, which may fail |
//! | [`GrundysGame`], [`HeapRule`] | `Vec<N>`, `Vec<usize>` | a table | | a proof or a search, which may fail |
//! | [`TurningCoins`] | `BTreeSet<N>`: the coins that show heads | a formula or a table for each coin | | |
//! | [`Tartan`] | `BTreeSet<(N, N)>` | a nim-product for each coin | | |
//! | [`Welter`] | `BTreeSet<N>`: the occupied squares | nearly linear | nearly linear | |
//! | [`GreenHackenbush`] | `Vec<(u32, u32)>`: the edges | nearly linear | nearly linear | |
//! | [`Solver`] | that of its game | a search | | a search, which may fail |
//! | [`Sum`], [`ListSum`] | a pair, or a `Vec`, of the parts' positions | a few questions to each part | | the same for [`Tame`] parts, and may fail |
//! | [`AnyGame`] | [`AnyPosition`] | that of the position's game | | |
//!
//! In the last column, a game whose answer may fail has [`Misere`], and the others also have [`SolvedMisere`].
//!
//! # Where to look next
//!
//! - To change a rule of Wythoff's game and get a proven solution, see [`VectorGame::prove`].
//! - For misère sums, see [`TabledGame::try_misere_outcome`], [`MisereQuotient`] and [`Tame`].
//! - For a sum of games that are chosen while the program runs, see [`AnyPosition`].
//! - For a game in which a position can come back, and play can end in a draw, see [`LoopySolver`].
//! - For the arithmetic, see [`golden`], [`fibonacci`], [`Zeckendorf`], [`Beatty`], [`RealBeatty`],
//!   [`wythoff_array`], [`counting`] and [`decimal`].
//! - For the manual, see `docs/guides`, `docs/proofs` and `docs/reference` in the crate's source.
//!
//! # Threads
//!
//! Clones of a game, a solver or a sequence share a cache, and threads may share any of them. A finished
//! value waits at most for a short slice of another thread's work. A progress callback or a game's rules
//! may even ask the object that is calling them, and get an answer or an error, but never hang.
//!
//! # Features
//!
//! Only `full` is on by default, and no feature changes an answer.
//!
//! - `full` has the games of [`HeapGame`], the games on coins and graphs, [`VectorGame`], [`LoopySolver`], misère
//!   quotients, [`Real`] slopes and [`counting`]. Without it the crate builds faster.
//! - `rayon` spreads products and conversions of about 150,000 digits and more over threads. They start rayon's
//!   global pool unless they run in another, so configure that pool before such a call.
//! - `serde` serialises values, outcomes, moves, big integers, sequences and the rules of games.
//! - `num-bigint-04` makes the `BigUint` of num-bigint 0.4 a [`Natural`] too. You need it if your
//!   numbers come from `num`, `num-rational` or `bigdecimal`. This crate's own [`BigUint`] is that of
//!   num-bigint 0.5.
//!
//! # What stays the same
//!
//! A program that follows the documentation keeps working in later releases, and stored data stays readable.
//! Where a release must break a program for its users' gain, the changelog has the upgrade step. The
//! documentation makes no promise about these things:
//!
//! - the order of a built-in game's moves, and which of several winning moves the game picks;
//! - the wording of messages, reasons and `Debug` output, although text that can be parsed back
//!   stays readable;
//! - the steps and the memory that a call takes, and the length of a proof;
//! - whether a call fails: an error can become an answer if a limit rises or a method improves.

#![forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]
#![cfg_attr(
    not(feature = "full"),
    allow(dead_code, unused_imports, unused_macros, reason = "the lower layers also serve `full`")
)]

// The subjects of the crate.
mod bachet;
mod beatty;
pub mod golden;
mod nim;
mod wythoff;
mod zeckendorf;

// The other games, and what all of them are built on.
mod arith;
#[cfg(feature = "full")]
mod automata;
mod budget;
mod error;
mod games;
#[cfg(feature = "full")]
mod heaps;
#[cfg(feature = "full")]
mod loopy;
#[cfg(feature = "full")]
mod misere;
mod play;
mod search;
mod sequences;
#[cfg(feature = "serde")]
mod serialization;
mod sync;
mod theory;
#[cfg(feature = "full")]
mod vectors;

pub use num_bigint::{BigInt, BigUint};
pub use {num_integer, num_traits};

pub use crate::arith::decimal;
pub use crate::arith::natural::Natural;
pub use crate::bachet::Bachet;
pub use crate::bachet::race::Race;
pub use crate::beatty::Beatty;
pub use crate::beatty::floor_sum::floor_sum;
pub use crate::beatty::quadratic::QuadraticIrrational;
pub use crate::budget::{Budget, Progress};
pub use crate::error::{Error, ErrorKind, Limit};
pub use crate::games::relatives::euclid::Euclid;
pub use crate::games::relatives::fibonacci_nim::FibonacciNim;
pub use crate::games::relatives::generalized_wythoff::GeneralizedWythoff;
pub use crate::games::relatives::moores_nim::MooresNim;
pub use crate::games::relatives::staircase_nim::StaircaseNim;
pub use crate::nim::Nim;
pub use crate::play::Playable;
pub use crate::search::{Counterexample, Solver, Strategy};
pub use crate::sequences::fibonacci;
pub use crate::sequences::period::Period;
#[cfg(feature = "serde")]
pub use crate::serialization::position as serde_position;
pub use crate::theory::budgeted::Budgeted;
pub use crate::theory::from_fn::{FromFn, from_fn};
pub use crate::theory::misere::Misere;
pub use crate::theory::named_move::Move;
pub use crate::theory::nimber::{Nimber, mex};
pub use crate::theory::outcome::Outcome;
pub use crate::theory::sums::{AnyGame, AnyPosition, ListSum, Sum};
pub use crate::theory::tame::Tame;
pub use crate::theory::traits::{Grundy, ImpartialGame, Solved, SolvedMisere};
pub use crate::wythoff::sequence::{WythoffNumber, WythoffSequence};
pub use crate::wythoff::wythoff_array;
pub use crate::wythoff::{Wythoff, WythoffGrid, WythoffReason};
pub use crate::zeckendorf::Zeckendorf;
#[cfg(feature = "full")]
pub use crate::{
    beatty::real::Real,
    beatty::real_beatty::RealBeatty,
    games::coins::turning::{Tartan, TurningCoins},
    games::coins::welter::Welter,
    games::graphs::hackenbush::GreenHackenbush,
    games::heap_game::HeapGame,
    games::relatives::vector_game::{ProvenGame, ProvenMisereGame, VectorGame},
    games::take_and_break::all_but::AllBut,
    games::take_and_break::general::TakeAndBreak,
    games::take_and_break::grundys_game::GrundysGame,
    games::take_and_break::heap_rule::HeapRule,
    games::take_and_break::octal::Octal,
    games::take_and_break::shared::tabled::TabledGame,
    games::take_and_break::subtraction::Subtraction,
    loopy::{LoopyOutcome, LoopySolver, LoopyValue},
    misere::{Genus, MisereMethod, MisereQuotient},
    theory::counting,
    vectors::VectorGrid,
};

/// The traits that state a game and ask about it, for `use impartial::prelude::*`.
pub mod prelude {
    pub use crate::{Grundy, ImpartialGame, Misere, Solved, SolvedMisere};
}

/// Frees what big-integer arithmetic has cached: the digits of 1/φ, the constants for decimal text and
/// Zeckendorf digits, and the transform's tables and buffers.
///
/// These caches serve the whole process, and are linear in the largest operand seen. Later calls
/// rebuild what they need, and calls under way in other threads are not disturbed. What a game, a solver
/// or a sequence caches is freed with its last clone.
pub fn release_caches() {
    // The prepared constants hand their buffers back, so they go first.
    sequences::inverse_phi::release();
    zeckendorf::release();
    decimal::release();
    arith::transform::release();
}

/// Runs the Rust in the manual as doctests.
#[cfg(all(doctest, feature = "full"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/guides/adding-a-game.md")]
    struct AddingAGame;
    #[doc = include_str!("../docs/guides/beatty.md")]
    struct Beatty;
    #[doc = include_str!("../docs/guides/codes.md")]
    struct Codes;
    #[doc = include_str!("../docs/guides/coins.md")]
    struct Coins;
    #[doc = include_str!("../docs/guides/cycles.md")]
    struct Cycles;
    #[doc = include_str!("../docs/guides/generic-code.md")]
    struct GenericCode;
    #[doc = include_str!("../docs/guides/integration.md")]
    struct Integration;
    #[doc = include_str!("../docs/guides/misere.md")]
    struct Misere;
    #[doc = include_str!("../docs/guides/storage.md")]
    struct Storage;
    #[doc = include_str!("../docs/guides/variants.md")]
    struct Variants;
    #[doc = include_str!("../docs/guides/welter-and-hackenbush.md")]
    struct WelterAndHackenbush;
    #[doc = include_str!("../docs/guides/wythoff-grundy.md")]
    struct WythoffGrundy;
    #[doc = include_str!("../docs/proofs/mathematics.md")]
    struct Mathematics;
    #[doc = include_str!("../docs/reference/limits.md")]
    struct Limits;
}
