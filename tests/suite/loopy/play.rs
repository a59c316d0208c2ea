//! The recommended moves are played out against every defence.

use impartial::{Error, LoopyOutcome, LoopySolver, LoopyValue, Nimber};

use super::sweeps::{Digraph, outcome_of};

/// Whether a player who moves from each position i to `choices[i]` wins all won positions and loses no
/// drawn one, whatever the opponent does.
fn is_perfect(game: &Digraph, choices: &[Option<usize>]) -> bool {
    // The first half has the player to move, who has no choice left. The second has the opponent.
    let count = game.0.len();
    let forced = choices.iter().map(|choice| choice.iter().map(|to| count + to).collect());
    let played = Digraph(forced.chain(game.0.iter().cloned()).collect()).remoteness();
    let is_legal =
        |at: usize| choices[at].map_or(game.0[at].is_empty(), |to| game.0[at].contains(&to));
    let best = game.remoteness();
    game.positions().all(|at| is_legal(at) && outcome_of(played[at]) == outcome_of(best[at]))
}

#[test]
fn a_strategy_that_only_moves_to_p_positions_is_caught() {
    let game = Digraph(vec![vec![], vec![2, 0], vec![1]]);
    assert!(is_perfect(&game, &[None, Some(0), Some(1)]));
    assert!(!is_perfect(&game, &[None, Some(2), Some(1)]));
}

#[test]
fn the_best_move_wins_soonest_loses_latest_and_holds_a_draw() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..400 {
        let game = Digraph::random(&mut random, 16);
        let (shared, remoteness) = (LoopySolver::new(&game), game.remoteness());
        let mut choices = Vec::new();
        for at in game.positions() {
            let keeps_pace = |&to: &usize| remoteness[to].map(|moves| moves + 1) == remoteness[at];
            choices.push(shared.best_move(&at)?);
            assert_eq!(choices[at], game.0[at].iter().copied().find(keeps_pace));
            assert_eq!(choices[at], LoopySolver::new(&game).best_move(&at)?);
        }
        assert!(is_perfect(&game, &choices), "{game:?}");
    }
    Ok(())
}

/// Asks about every placing of the tokens, each time of a fresh solver and of one that is shared.
fn check_sums(game: &Digraph, tokens: u32, random: &mut fastrand::Rng) -> Result<(), Error> {
    let (count, shared) = (game.0.len(), LoopySolver::new(game));
    let product = (1..tokens).fold(game.clone(), |product, _| product.times(game));
    let (mut order, mut choices) =
        (Vec::from_iter(product.positions()), vec![None; product.0.len()]);
    random.shuffle(&mut order);
    for index in order {
        let parts: Vec<usize> =
            (0..tokens).rev().map(|place| index / count.pow(place) % count).collect();
        let choice = LoopySolver::new(game).best_move_in_sum(&parts)?;
        assert_eq!(choice, shared.best_move_in_sum(&parts)?, "{parts:?} in {game:?}");
        choices[index] = choice.map(|to| to.iter().fold(0, |index, part| index * count + part));
    }
    assert!(is_perfect(&product, &choices), "{tokens} tokens on {game:?}");
    Ok(())
}

#[test]
fn the_best_move_in_a_sum_ends_the_game_whichever_solver_is_asked() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(4);
    for (tokens, positions, graphs) in [(1, 10, 50), (2, 12, 400), (3, 7, 100)] {
        for _ in 0..graphs {
            check_sums(&Digraph::random(&mut random, positions), tokens, &mut random)?;
        }
    }
    assert_eq!(LoopySolver::new(Digraph::nim(1)).best_move_in_sum(&[])?, None);
    Ok(())
}

#[test]
fn sums_end_in_graphs_whose_moves_can_be_undone() -> Result<(), Error> {
    // Only a move to the position 0 is final, so most winning moves lie on cycles.
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..100 {
        let mut lists = vec![Vec::new(); 12];
        for from in 1..12 {
            let to = random.usize(..from);
            lists[from].push(to);
            lists[to].extend((to > 0).then_some(from));
        }
        lists.iter_mut().for_each(|list| random.shuffle(list));
        check_sums(&Digraph(lists), 2, &mut random)?;
    }
    Ok(())
}

#[test]
fn moves_to_values_win_beside_a_nim_heap() -> Result<(), Error> {
    const HEAPS: usize = 5;
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let game = Digraph::random(&mut random, 12);
        let (product, values) = (game.times(&Digraph::nim(HEAPS)), game.values());
        let (remoteness, mut choices) = (product.remoteness(), Vec::new());
        for index in product.positions() {
            let (at, heap) = (index / HEAPS, index % HEAPS);
            let is_worth = |at: usize, heap: usize| values[at] == LoopyValue::Finite(heap.into());
            let in_graph = LoopySolver::new(&game).move_to_value(&at, &heap.into())?;
            assert_eq!(in_graph.is_some(), game.0[at].iter().any(|&to| is_worth(to, heap)));
            let in_heap = (0..heap).find(|&lower| is_worth(at, lower)).map(|to| at * HEAPS + to);
            let is_drawn = |to: &&usize| outcome_of(remoteness[**to]) == LoopyOutcome::Draw;
            let otherwise = product.0[index].iter().find(is_drawn).or(product.0[index].first());
            choices.push(in_heap.or(in_graph.map(|to| to * HEAPS + heap)).or(otherwise.copied()));
        }
        assert!(is_perfect(&product, &choices), "{game:?}");
    }
    let solver = LoopySolver::new(Digraph::nim(3));
    assert_eq!(solver.move_to_value(&2, &Nimber::from((1_u64 << 32) + 1))?, None);
    Ok(())
}
