//! The stored forms of the rules of the games on heaps.

use super::all_but::AllBut;
use super::general::TakeAndBreak;
use super::grundys_game::GrundysGame;
use super::octal::Octal;
use super::subtraction::Subtraction;
use crate::arith::natural::Natural;
use crate::serialization::forms::{record, text};

record!([N: Natural] GrundysGame<N>, |_| {} => Ok(Self::new()));

text!([N: Natural] Octal<N>);

text!([N: Natural] TakeAndBreak<N>);

record!([N: Natural] Subtraction<N>, |game| {
    takes: Vec<u64> = Vec::from_iter(game.takes()),
} => Self::new(takes));

record!([N: Natural] AllBut<N>, |game| {
    forbidden_takes: Vec<u64> = Vec::from_iter(game.forbidden_takes()),
} => Self::new(forbidden_takes));
