//! A move that cannot be written down is an error in `try_moves` and a panic in `moves`, and never a position.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use impartial::*;

/// A user's wrapper, with no code for errors.
struct Wrapper<G>(G);

impl<G: ImpartialGame> ImpartialGame for Wrapper<G> {
    type Position = G::Position;

    fn moves(&self, from: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.moves(from)
    }
}

fn panic_message<T>(call: impl FnOnce() -> T) -> String {
    *catch_unwind(AssertUnwindSafe(call)).err().expect("the call must panic").downcast().unwrap()
}

/// The list has `written` true moves, then the error, and then ends.
fn assert_refuses<G: ImpartialGame>(game: G, from: G::Position, written: usize, cause: &str) {
    let mut items: Vec<_> = game.try_moves(&from).collect();
    assert!(items.pop().unwrap().unwrap_err().to_string().contains(cause));
    assert_eq!(items.len(), written);
    assert!(
        items.iter().all(|to| to.as_ref().is_ok_and(|to| *to != from && game.is_move(&from, to)))
    );
    assert!(panic_message(|| game.moves(&from).count()).contains(cause));
}

#[test]
fn the_error_reaches_any_caller_through_any_wrapper() -> Result<(), Error> {
    let (game, from) = (TurningCoins::<u64>::new("1+FC")?, BTreeSet::from([1 << 40]));
    let error = game.try_moves(&from).next().unwrap().unwrap_err();
    assert_eq!((error.kind(), error.limit()), (ErrorKind::Unknown, Some(Limit::Fixed)));

    let cause = "written down";
    assert_refuses(&game, from.clone(), 0, cause);
    assert_refuses(Arc::new(Wrapper(Solver::new(&game))), from.clone(), 0, cause);
    assert_refuses(from_fn(|from| Vec::from_iter(game.moves(from))), from.clone(), 0, cause);
    assert_refuses(Sum::new(&game, Nim::<u8>::new()), (from.clone(), vec![2]), 0, cause);
    assert_refuses(Sum::new(Nim::<u8>::new(), &game), (vec![2], from.clone()), 2, cause);
    assert_refuses(AnyGame, AnyPosition::new(game.clone(), from.clone()), 0, cause);
    assert_refuses(Tartan::new(game.clone(), game.clone()), [(5000, 5000)].into(), 0, cause);
    assert!(panic_message(|| Wrapper(&game).is_move(&from, &from)).contains(cause));
    Ok(())
}

#[test]
fn a_faulty_closure_gives_no_false_move() {
    let game = TurningCoins::from_fn(|&coin: &u32| [vec![], vec![coin]]);
    assert_refuses(Wrapper(&game), [3].into(), 1, "a coin twice");
}

#[test]
fn a_panic_of_the_user_does_not_silence_later_lists() -> Result<(), Error> {
    let broken = from_fn(|&heap: &u8| -> Vec<u8> { panic!("no moves from {heap}") });
    assert_eq!(panic_message(|| broken.try_moves(&1).count()), "no moves from 1");
    assert_refuses(TurningCoins::<u64>::new("1+FC")?, [1 << 40].into(), 0, "written down");
    Ok(())
}
