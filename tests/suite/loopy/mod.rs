//! Games with cycles, against sweeps over the definitions and against play itself.

mod limits;
mod play;
mod sweeps;

use std::collections::BTreeSet;

use impartial::prelude::*;
use impartial::{
    Error, ErrorKind, LoopyOutcome, LoopySolver, LoopyValue, Nimber, Outcome, Solver, Wythoff,
    from_fn,
};

use self::sweeps::{Digraph, outcome_of};

#[test]
fn random_graphs_agree_with_the_definitions_in_any_order_of_questions() -> Result<(), Error> {
    let (mut random, mut kinds) = (fastrand::Rng::with_seed(1), BTreeSet::new());
    for _ in 0..1500 {
        let game = Digraph::random(&mut random, 24);
        let (remoteness, values) = (game.remoteness(), game.values());
        let (solver, mut positions) = (LoopySolver::new(&game), Vec::from_iter(game.positions()));
        random.shuffle(&mut positions);
        for at in positions {
            assert_eq!(solver.remoteness(&at)?, remoteness[at], "{at} in {game:?}");
            assert_eq!(solver.value(&at)?, values[at], "{at} in {game:?}");
            assert_eq!(solver.try_outcome(&at)?, outcome_of(remoteness[at]));
            assert_eq!(values[at].outcome(), outcome_of(remoteness[at]));
            kinds.insert(values[at].to_string());
        }
    }
    assert!(["4", "∞()", "∞(0, 2)", "∞(1, 3)"].iter().all(|&kind| kinds.contains(kind)));
    Ok(())
}

#[test]
fn sums_of_values_agree_with_the_product_graph() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..200 {
        let left = Digraph::random(&mut random, 7);
        let right = if round % 4 == 0 { Digraph::nim(5) } else { Digraph::random(&mut random, 7) };
        let (on_left, on_right) = (LoopySolver::new(&left), LoopySolver::new(&right));
        for (index, expected) in left.times(&right).values().into_iter().enumerate() {
            let (one, other) = (index / right.0.len(), index % right.0.len());
            assert_eq!(on_left.value(&one)? + on_right.value(&other)?, expected);
            if round % 4 == 0 {
                assert_eq!(on_left.value(&one)? + Nimber::from(other), expected);
                assert_eq!(&Nimber::from(other) + &on_left.value(&one)?, expected);
            }
        }
    }
    Ok(())
}

#[test]
fn a_graph_with_every_kind_of_value() -> Result<(), Error> {
    let lists: [&[usize]; 9] =
        [&[], &[0], &[1, 7], &[1, 2], &[0, 1], &[0, 3], &[0, 5], &[3, 4, 5, 6], &[2, 4, 7]];
    let solver = LoopySolver::new(Digraph(lists.map(Vec::from).to_vec()));
    let values = ["0", "1", "∞(1)", "∞(1)", "2", "1", "2", "∞(1, 2)", "∞(2)"];
    for (position, value) in values.into_iter().enumerate() {
        assert_eq!(solver.value(&position)?.to_string(), value);
    }
    Ok(())
}

#[test]
fn the_order_of_moves_does_not_hide_a_win() -> Result<(), Error> {
    let (looping, ending) = ([vec![1, 2], vec![0], vec![]], [vec![2, 1], vec![0], vec![]]);
    let error = Solver::new(Digraph(looping.to_vec())).try_outcome(&0).unwrap_err();
    assert!(error.kind() == ErrorKind::Cycle && error.to_string().contains("LoopySolver"));
    for lists in [looping, ending] {
        let solver = LoopySolver::new(Digraph(lists.to_vec()));
        assert_eq!(solver.try_outcome(&0)?, LoopyOutcome::NextWins);
        assert_eq!(solver.best_move(&0)?, Some(2));
    }
    Ok(())
}

#[test]
fn a_game_without_cycles_has_its_grundy_values() -> Result<(), Error> {
    let game = Wythoff::<u32>::new();
    let solver = LoopySolver::new(&game);
    for position in (0..25).flat_map(|first| (0..25).map(move |second| (first, second))) {
        assert_eq!(solver.value(&position)?, game.grundy(&position)?.into());
        assert_eq!(solver.try_outcome(&position)?, game.outcome(&position).into());
    }
    Ok(())
}

/// Cuts a heap into equal heaps, or joins two unequal heaps.
fn fair_shares_and_varied_pairs(heaps: &[u8]) -> Vec<Vec<u8>> {
    let mut options = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        let rest = [&heaps[..index], &heaps[index + 1..]].concat();
        for share in (1..heap).filter(|share| heap % share == 0) {
            options.push([rest.clone(), vec![share; usize::from(heap / share)]].concat());
        }
        for other in (0..rest.len()).filter(|&other| rest[other] < heap) {
            options.push([&rest[..other], &[rest[other] + heap], &rest[other + 1..]].concat());
        }
    }
    options.iter_mut().for_each(|option| option.sort_unstable());
    options
}

fn partitions(total: u8, largest: u8) -> Vec<Vec<u8>> {
    let ending_in = |last| {
        partitions(total - last, last).into_iter().map(move |rest| [rest, vec![last]].concat())
    };
    if total == 0 { vec![vec![]] } else { (1..=largest.min(total)).flat_map(ending_in).collect() }
}

#[test]
fn fair_shares_and_varied_pairs_has_draws_with_eleven_tokens_but_not_with_ten() {
    let solver = LoopySolver::new(from_fn(|heaps: &Vec<u8>| fair_shares_and_varied_pairs(heaps)));
    for (tokens, expected) in [(10, [12, 30, 0]), (11, [1, 10, 45])] {
        let all = partitions(tokens, tokens);
        let count = |outcome| all.iter().filter(|at| solver.try_outcome(at) == Ok(outcome)).count();
        let outcomes = [LoopyOutcome::PreviousWins, LoopyOutcome::NextWins, LoopyOutcome::Draw];
        assert_eq!(outcomes.map(count), expected);
    }
}

#[test]
fn values_and_outcomes_print_and_parse() -> Result<(), Error> {
    let huge = "∞(0, 1000000000000000000000000000000)";
    for text in ["0", "17", "∞()", "∞(1, 2)", huge] {
        assert_eq!(text.parse::<LoopyValue>()?.to_string(), text);
    }
    let values: [LoopyValue; 3] = [" inf (2,1) ".parse()?, "3".parse()?, "1".parse()?];
    assert_eq!(format!("{:>8}", values.iter().sum::<LoopyValue>()), " ∞(0, 3)");
    assert_eq!(values.into_iter().take(0).sum::<LoopyValue>(), Nimber::ZERO.into());
    for text in ["", "∞", "inf(1", "∞(1,)", "∞(x)", "-1"] {
        assert_eq!(text.parse::<LoopyValue>().unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    for outcome in [Outcome::PreviousWins.into(), Outcome::NextWins.into(), LoopyOutcome::Draw] {
        assert_eq!(outcome.to_string().parse(), Ok(outcome));
        assert_eq!(format!("{outcome:?}").parse(), Ok(outcome));
    }
    assert_eq!("X".parse::<LoopyOutcome>().unwrap_err().kind(), ErrorKind::InvalidInput);
    Ok(())
}
