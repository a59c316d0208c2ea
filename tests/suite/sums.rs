//! Sums of games, and counts of their P-positions.

use impartial::prelude::*;
use impartial::{
    Bachet, BigUint, Error, ErrorKind, ListSum, Nim, Nimber, Outcome, Solver, Sum, counting,
    from_fn,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::graphs::graph;
use crate::laws::Laws;
use crate::naive::Naive;
use crate::samples::{config, lists, ten_to};

/// A game that answers every question but "what is the value?".
struct Secretive<G>(G);

impl<G: Grundy> ImpartialGame for Secretive<G> {
    type Position = G::Position;

    fn moves(&self, from: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.moves(from)
    }
}

impl<G: Grundy> Grundy for Secretive<G> {
    fn grundy(&self, _: &G::Position) -> Result<Nimber, Error> {
        Err(Error::new(ErrorKind::Unknown, "a secret"))
    }

    fn move_to_grundy(
        &self,
        from: &G::Position,
        value: &Nimber,
    ) -> Result<Option<G::Position>, Error> {
        self.0.move_to_grundy(from, value)
    }

    fn has_grundy(&self, position: &G::Position, value: &Nimber) -> Result<bool, Error> {
        self.0.has_grundy(position, value)
    }
}

fn product<A: Clone, B: Clone>(firsts: &[A], seconds: &[B]) -> Vec<(A, B)> {
    firsts
        .iter()
        .flat_map(|first| seconds.iter().map(|second| (first.clone(), second.clone())))
        .collect()
}

fn assert_plays_without_values<G: Grundy>(game: &G, positions: &[G::Position]) {
    let mut naive = Naive::new(game);
    for (from, wanted) in product(positions, &[0, 1, 3]) {
        assert_eq!(game.grundy(&from).unwrap_err().kind(), ErrorKind::Unknown);
        assert_eq!(game.has_grundy(&from, &wanted.into()), Ok(naive.value(&from) == wanted));
        let moves: Vec<_> = game.moves(&from).filter(|to| naive.value(to) == wanted).collect();
        let found = game.move_to_grundy(&from, &wanted.into()).unwrap();
        assert!(found.map_or(moves.is_empty(), |to| moves.contains(&to)), "{from:?} to {wanted}");
    }
}

#[test]
fn huge_parts_use_their_formulas() {
    let squares = Solver::new(from_fn(|&n: &u32| (1..=n.isqrt()).map(move |k| n - k * k)));
    let game =
        Sum::new(Sum::new(Nim::new(), Bachet::<BigUint>::new(10_u8.into()).unwrap()), squares);
    let from = ((vec![ten_to(1000)], ten_to(1000)), 25);
    let to = game.try_winning_move(&from).unwrap().unwrap();
    assert_eq!(to, ((vec![BigUint::from(1_u8 ^ 3)], ten_to(1000)), 25));
    assert!(game.is_move(&from, &to));
}

#[test]
fn twins_cancel_and_two_other_unknown_parts_are_an_error() {
    let game = ListSum::new(Secretive(Nim::<u8>::new()));
    assert_eq!(game.try_outcome(&vec![vec![9], vec![9]]), Ok(Outcome::PreviousWins));
    assert_eq!(
        game.try_winning_move(&vec![vec![9], vec![2], vec![9]]),
        Ok(Some(vec![vec![9], vec![0], vec![9]]))
    );
    assert_eq!(game.try_outcome(&vec![vec![9], vec![8]]).unwrap_err().kind(), ErrorKind::Unknown);
    assert_eq!(
        game.try_winning_move(&vec![vec![9], vec![8]]).unwrap_err().kind(),
        ErrorKind::Unknown
    );
}

#[test]
fn counts_have_limits() {
    let huge = ten_to(100);
    assert_eq!(counting::p_positions(&[0_u8, 1], &huge), Ok(1_u8.into()));
    assert_eq!(counting::p_positions(&[0_u8; 0], &0_u8), Ok(1_u8.into()));
    assert_eq!(counting::p_positions(&[1_u8; 4], &1_000_000_u32), Ok(BigUint::ONE << 1_999_998));
    assert_eq!(counting::p_positions_modulo(&[1_u8, 1], &huge, &3_u8), Ok(2));
    for error in [
        counting::p_positions(&[1_u8, 2], &huge).err(),
        counting::p_positions(&vec![1_u8; (1 << 22) + 1], &1_u8).err(),
        counting::p_positions_modulo(&[1_u8], &1_u8, &0_u8).err(),
        counting::p_positions_modulo(&[1_u8, 2], &ten_to(30_000), &ten_to(30_000)).err(),
    ] {
        assert_eq!(error.unwrap().kind(), ErrorKind::InvalidInput);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn sums_obey_the_laws(first in graph(9, 4), second in graph(9, 4)) {
        let positions = product(&product(&first.positions(), &second.positions()), &[0, 1, 6]);
        let game = Sum::new(Sum::new(Solver::new(&first), Solver::new(&second)), Bachet::<u8>::new(3)?);
        Laws::check(&game, &positions).grundy();
        let last = first.positions()[0].min(5) as u8;
        let widen = |list: Vec<u8>| list.into_iter().map(usize::from).collect();
        let positions: Vec<_> = lists(3, last).into_iter().map(widen).collect();
        Laws::check(&ListSum::new(Solver::new(&first)), &positions).grundy();
    }

    #[test]
    fn a_sum_is_won_without_the_value_of_one_part(game in graph(14, 8)) {
        let (secret, bachet) = (Secretive(Solver::new(&game)), Bachet::<u8>::new(5)?);
        let (positions, heaps) = (game.positions(), [0, 1, 2, 5, 9]);
        assert_plays_without_values(&Sum::new(&secret, &bachet), &product(&positions, &heaps));
        let nested = Sum::new(&bachet, Sum::new(&bachet, &secret));
        assert_plays_without_values(&nested, &product(&heaps, &product(&heaps, &positions)));
    }

    #[test]
    fn counts_match_repeated_convolution(histogram in vec(0..1000_u32, 0..12), heaps in 0..9_u8, modulus in 1..5000_u32) {
        let mut ways = vec![BigUint::ZERO; 16];
        ways[0] = BigUint::ONE;
        for _ in 0..heaps {
            let reach = |sum: usize| (0..).zip(&histogram).map(|(value, &count)| &ways[sum ^ value] * count).sum();
            ways = (0..16).map(reach).collect();
        }
        prop_assert_eq!(&counting::p_positions(&histogram, &heaps)?, &ways[0]);
        prop_assert_eq!(BigUint::from(counting::p_positions_modulo(&histogram, &heaps, &modulus)?), &ways[0] % modulus);
    }
}
