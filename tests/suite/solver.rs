//! The solver's answers, against the naive recursion on random games.

use std::collections::HashSet;

use impartial::prelude::*;
use impartial::{Bachet, ListSum, Nim, Nimber, Outcome, Solver, Strategy, Wythoff, from_fn};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use crate::graphs::{Graph, graph};
use crate::laws::{Laws, assert_moves, outcome};
use crate::naive::Naive;
use crate::samples::{config, lists, square, ten_to};

pub(crate) const STRATEGIES: [Strategy; 2] = [Strategy::Mex, Strategy::Pruning];

fn check<G: ImpartialGame>(game: &G, positions: &[G::Position]) {
    let mut naive = Naive::new(game);
    for strategy in STRATEGIES {
        let fresh = || Solver::new(game).with_strategy(strategy);
        Laws::check(&fresh(), positions).grundy();
        let solver = fresh();
        for from in positions {
            let winning = game.moves(from).filter(|to| naive.value(to) == 0).collect();
            let all = solver.try_winning_moves(from).unwrap();
            assert_moves(from, &winning, solver.try_winning_move(from).unwrap(), all);
            let winning = game.moves(from).filter(|to| naive.is_misere_loss(to)).collect();
            assert_eq!(solver.try_misere_outcome(from), Ok(outcome(naive.is_misere_loss(from))));
            let all = solver.try_misere_winning_moves(from).unwrap();
            assert_moves(from, &winning, solver.try_misere_winning_move(from).unwrap(), all);
        }
        assert_eq!(fresh().grundy(&positions[0]), Ok(naive.value(&positions[0]).into()));
    }
}

/// The length of best play from each position, by minimax over (who wins, how soon).
fn lengths(game: &Graph, is_misere: bool) -> Vec<(bool, u64)> {
    let mut lengths: Vec<(bool, u64)> = Vec::new();
    for from in game.positions().into_iter().rev() {
        let options = || game.moves(&from).map(|to| lengths[to]);
        let win = options().filter(|option| !option.0).map(|option| (true, option.1 + 1)).min();
        let loss = options().map(|option| (false, option.1 + 1)).max();
        lengths.push(win.or(loss).unwrap_or((is_misere, 0)));
    }
    lengths
}

#[test]
fn built_in_games_by_search() {
    check(&Wythoff::<u8>::new(), &square(30).into_iter().rev().collect::<Vec<_>>());
    check(&Nim::<u8>::new(), &[vec![200, 3], vec![66, 1, 66], vec![]]);
}

#[test]
fn components_may_split_again() {
    let nim = Nim::<u8>::new();
    let halves = |heaps: &Vec<u8>| match heaps.split_at(heaps.len() / 2) {
        ([], only) => Some(vec![only.to_vec()]),
        (left, right) => Some(vec![left.to_vec(), right.to_vec()]),
    };
    // A move from one heap of 9 makes four heaps.
    let moves = |heaps: &Vec<u8>| {
        let burst = heaps
            .iter()
            .position(|&heap| heap == 9)
            .map(|place| [&heaps[..place], &[2, 1, 3, 2], &heaps[place + 1..]].concat());
        nim.moves(heaps).chain(burst).collect::<Vec<_>>()
    };
    check(&from_fn(moves).with_components(halves), &[vec![9], vec![1, 2, 3, 4, 2], vec![9, 2]]);
}

#[test]
fn cases_on_which_other_solvers_fail() {
    for strategy in STRATEGIES {
        let nim = Solver::new(Nim::<u16>::new()).with_strategy(strategy);
        assert_eq!(
            [256, 300].map(|heap| nim.grundy(&vec![heap])),
            [256_u16, 300].map(|value| Ok(value.into()))
        );
        assert_eq!(nim.has_grundy(&vec![3], &ten_to(30).into()), Ok(false));
        let deep = Solver::new(Bachet::<u32>::new(3).unwrap()).with_strategy(strategy);
        assert_eq!(deep.grundy(&1_000_000), Ok(Nimber::ZERO));
        let wythoff = Solver::new(Wythoff::<u8>::new()).with_strategy(strategy);
        assert_eq!(wythoff.grundy(&(10, 10)), Ok(14_u8.into()));
        assert_eq!(
            [(5, 8), (3, 5), (4, 7)].map(|from| wythoff.remoteness(&from)),
            [5, 4, 6].map(Ok)
        );
    }
}

#[test]
fn an_outcome_stops_at_the_first_winning_move() {
    let solver = Solver::new(from_fn(|&n: &u64| 0..n));
    assert_eq!(solver.try_outcome(&u64::MAX), Ok(Outcome::NextWins));
    assert_eq!(solver.try_winning_move(&u64::MAX), Ok(Some(0)));
    assert_eq!(solver.try_misere_winning_move(&u64::MAX), Ok(Some(1)));
    assert!(solver.remembered_positions() < 10);
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn random_games(sparse in graph(60, 4), dense in graph(120, 200)) {
        check(&sparse, &sparse.positions());
        check(&dense, &dense.positions());
    }

    #[test]
    fn random_games_with_components(game in graph(6, 4)) {
        let last = game.positions()[0] as u8;
        let widen = |list: Vec<u8>| list.into_iter().map(usize::from).collect();
        check(&ListSum::new(game), &lists(3, last).into_iter().rev().map(widen).collect::<Vec<_>>());
    }

    #[test]
    fn best_play_on_random_games(game in graph(50, 5)) {
        let (solver, normal, misere) = (Solver::new(&game), lengths(&game, false), lengths(&game, true));
        for from in game.positions() {
            for (lengths, remoteness, best, line) in [
                (&normal, solver.remoteness(&from)?, solver.best_move(&from)?, solver.best_line(&from)?),
                (&misere, solver.misere_remoteness(&from)?, solver.misere_best_move(&from)?, solver.misere_best_line(&from)?),
            ] {
                prop_assert_eq!((remoteness, line.len() as u64), (lengths[from].1, lengths[from].1));
                prop_assert_eq!(best.as_ref(), line.first());
                for (&from, to) in [from].iter().chain(&line).zip(&line) {
                    prop_assert!(game.moves(&from).collect::<HashSet<_>>().contains(to));
                    prop_assert_eq!(lengths[*to], (!lengths[from].0, lengths[from].1 - 1));
                }
            }
        }
    }
}
