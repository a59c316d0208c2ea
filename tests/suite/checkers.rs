//! The checkers find a fault in any one method, and believe nothing but the moves.

use std::cell::Cell;
use std::collections::BTreeSet;

use impartial::prelude::*;
use impartial::{
    Bachet, BigUint, Counterexample, Error, ListSum, Nim, Nimber, Octal, Outcome, Solver,
    TurningCoins, Welter, Wythoff, from_fn,
};
use proptest::prelude::{prop_assert_eq, proptest};

use crate::graphs::graph;
use crate::naive::Naive;
use crate::samples::{config, lists, square};
use crate::solver::STRATEGIES;

/// Take 1, 2 or 4 tokens. The value is the heap modulo 3, and misère play is lost at the remainder 1.
///
/// Each method is written by itself, and is right unless it is the named one and the heap is [`FAULTY`].
struct Faulty(&'static str);

/// Its winning moves are to 9 and 6 in normal play.
const FAULTY: u8 = 10;

fn takes(heap: u8) -> impl Iterator<Item = u8> {
    [1, 2, 4].into_iter().filter_map(move |take| heap.checked_sub(take))
}

impl Faulty {
    fn errs(&self, method: &str, heap: u8) -> bool {
        self.0 == method && heap == FAULTY
    }

    /// Returns the heap that a method answers for. The faulty one answers for a heap of the other outcome.
    fn heap(&self, method: &str, &heap: &u8) -> u8 {
        heap - u8::from(self.errs(method, heap))
    }

    fn moves_to(&self, method: &str, from: &u8, remainder: u64) -> std::vec::IntoIter<u8> {
        let moves = takes(self.heap(method, from));
        Vec::from_iter(moves.filter(|to| u64::from(to % 3) == remainder)).into_iter()
    }

    fn outcome_at(&self, method: &str, heap: &u8, remainder: u8) -> Outcome {
        crate::laws::outcome(self.heap(method, heap) % 3 == remainder)
    }
}

impl ImpartialGame for Faulty {
    type Position = u8;

    fn moves(&self, &from: &u8) -> impl Iterator<Item = u8> {
        takes(from)
    }

    fn try_moves(&self, from: &u8) -> impl Iterator<Item = Result<u8, Error>> {
        takes(self.heap("try_moves", from)).map(Ok)
    }

    fn is_move(&self, &from: &u8, &to: &u8) -> bool {
        takes(from).any(|option| option == to) != self.errs(&format!("is_move({to})"), from)
    }

    fn components(&self, heap: &u8) -> Option<Vec<u8>> {
        Some(vec![self.heap("components", heap) % 3])
    }

    /// The faulty part has the right value, but a smaller tree.
    fn exact_components(&self, &heap: &u8) -> Option<Vec<u8>> {
        Some(vec![if self.errs("exact_components", heap) { heap - 3 } else { heap }])
    }
}

impl Solved for Faulty {
    fn winning_move(&self, from: &u8) -> Option<u8> {
        self.moves_to("winning_move", from, 0).next()
    }

    fn winning_moves(&self, from: &u8) -> impl Iterator<Item = u8> {
        let mut moves = Vec::from_iter(self.moves_to("winning_moves", from, 0));
        if self.errs("winning_moves, with one twice", *from) {
            moves[1] = moves[0];
        }
        moves.truncate(if self.errs("winning_moves, without one", *from) { 1 } else { 2 });
        moves.into_iter()
    }

    fn outcome(&self, heap: &u8) -> Outcome {
        self.outcome_at("outcome", heap, 0)
    }

    fn is_p_position(&self, heap: &u8) -> bool {
        self.heap("is_p_position", heap).is_multiple_of(3)
    }
}

impl SolvedMisere for Faulty {
    fn misere_winning_move(&self, from: &u8) -> Option<u8> {
        self.moves_to("misere_winning_move", from, 1).next()
    }

    fn misere_winning_moves(&self, from: &u8) -> impl Iterator<Item = u8> {
        self.moves_to("misere_winning_moves", from, 1)
    }

    fn misere_outcome(&self, heap: &u8) -> Outcome {
        self.outcome_at("misere_outcome", heap, 1)
    }
}

impl Misere for Faulty {
    fn try_misere_winning_move(&self, from: &u8) -> Result<Option<u8>, Error> {
        Ok(self.moves_to("try_misere_winning_move", from, 1).next())
    }

    fn try_misere_winning_moves<'a>(
        &'a self,
        from: &'a u8,
    ) -> Result<impl Iterator<Item = u8> + use<'a>, Error> {
        Ok(self.moves_to("try_misere_winning_moves", from, 1))
    }

    fn try_misere_outcome(&self, heap: &u8) -> Result<Outcome, Error> {
        Ok(self.outcome_at("try_misere_outcome", heap, 1))
    }
}

impl Grundy for Faulty {
    fn grundy(&self, heap: &u8) -> Result<Nimber, Error> {
        Ok((self.heap("grundy", heap) % 3).into())
    }

    fn move_to_grundy(&self, from: &u8, value: &Nimber) -> Result<Option<u8>, Error> {
        let method = format!("move_to_grundy({value})");
        Ok(self.moves_to(&method, from, value.to_natural().unwrap()).next())
    }

    fn moves_to_grundy<'a>(
        &'a self,
        from: &'a u8,
        value: &Nimber,
    ) -> Result<impl Iterator<Item = u8> + use<'a>, Error> {
        Ok(self.moves_to(&format!("moves_to_grundy({value})"), from, value.to_natural().unwrap()))
    }

    fn has_grundy(&self, heap: &u8, value: &Nimber) -> Result<bool, Error> {
        Ok((Nimber::from(heap % 3) == *value) != self.errs(&format!("has_grundy({value})"), *heap))
    }

    fn try_outcome(&self, heap: &u8) -> Result<Outcome, Error> {
        Ok(self.outcome_at("try_outcome", heap, 0))
    }

    fn try_is_p_position(&self, heap: &u8) -> Result<bool, Error> {
        Ok(self.heap("try_is_p_position", heap).is_multiple_of(3))
    }

    fn try_winning_move(&self, from: &u8) -> Result<Option<u8>, Error> {
        Ok(self.moves_to("try_winning_move", from, 0).next())
    }

    fn try_winning_moves<'a>(
        &'a self,
        from: &'a u8,
    ) -> Result<impl Iterator<Item = u8> + use<'a>, Error> {
        Ok(self.moves_to("try_winning_moves", from, 0))
    }
}

type Verdict<P> = Result<Option<Counterexample<P>>, Error>;
type Checker = fn(&Solver<Faulty>, Vec<u8>) -> Verdict<u8>;

/// Each checker, with the faults that it alone must find.
const CHECKERS: [(Checker, &[&str]); 8] = [
    (|solver, heaps| solver.find_counterexample_to(|heap| heap % 3 == 0, heaps), &[]),
    (|solver, heaps| solver.find_misere_counterexample_to(|heap| heap % 3 == 1, heaps), &[]),
    (|solver, heaps| solver.find_grundy_counterexample_to(|&heap| heap % 3, heaps), &[]),
    (Solver::find_components_counterexample, &["components", "exact_components"]),
    (
        Solver::find_counterexample,
        &[
            "outcome",
            "is_p_position",
            "winning_move",
            "winning_moves",
            "winning_moves, with one twice",
            "winning_moves, without one",
        ],
    ),
    (
        Solver::find_misere_counterexample,
        &["misere_outcome", "misere_winning_move", "misere_winning_moves"],
    ),
    (
        Solver::find_try_misere_counterexample,
        &["try_misere_outcome", "try_misere_winning_move", "try_misere_winning_moves"],
    ),
    (
        Solver::find_grundy_counterexample,
        &[
            "grundy",
            "has_grundy(0)",
            "has_grundy(1)",
            "has_grundy(3)",
            "move_to_grundy(0)",
            "move_to_grundy(1)",
            "moves_to_grundy(0)",
            "moves_to_grundy(2)",
            "try_outcome",
            "try_is_p_position",
            "try_winning_move",
            "try_winning_moves",
        ],
    ),
];

fn assert_names(found: Verdict<u8>, fault: &str) {
    let found = found.unwrap().unwrap_or_else(|| panic!("the fault in {fault} has passed"));
    let method = fault.split(',').next().unwrap();
    assert_eq!(found.position(), &FAULTY);
    assert!(found.to_string().starts_with(&format!("at {FAULTY}, {method} gives")), "{found}");
}

#[test]
fn a_fault_in_any_method_is_found_by_the_checker_of_its_trait_and_by_no_other() {
    let faults = CHECKERS.iter().flat_map(|checker| checker.1).chain(&["none"]);
    for (fault, strategy) in faults.zip(STRATEGIES.into_iter().cycle()) {
        let solver = Solver::new(Faulty(fault)).with_strategy(strategy);
        for (check, own) in CHECKERS {
            let found = check(&solver, (0..14).collect());
            if own.contains(fault) {
                assert_names(found, fault);
            } else {
                assert_eq!(found, Ok(None), "{fault}");
            }
        }
    }
}

#[test]
fn every_checker_finds_a_fault_in_the_other_methods_of_the_rules() {
    // A refused move, a take of 3, a pass, a far position, and a move to a larger heap.
    let faults = ["is_move(6)", "is_move(7)", "is_move(10)", "is_move(0)", "is_move(13)"];
    for (check, _) in CHECKERS {
        for fault in faults.into_iter().chain(["try_moves"]) {
            let solver = Solver::new(Faulty(fault));
            assert_names(check(&solver, (0..14).collect()), fault);
            assert_names(check(&solver, (0..14).rev().collect()), fault);
        }
        // A property test gives one position at a time.
        for fault in &faults[..3] {
            assert_names(check(&Solver::new(Faulty(fault)), vec![FAULTY]), fault);
        }
    }
}

#[test]
fn a_trait_is_checked_for_faulty_rules_after_the_first_positions_too() {
    for fault in ["is_move(6)", "is_move(7)"] {
        let heaps = [1; 2000].into_iter().chain([FAULTY]);
        assert_names(Solver::new(Faulty(fault)).find_counterexample(heaps), fault);
    }
}

#[test]
fn moves_that_change_their_order_are_found() -> Result<(), Error> {
    let calls = Cell::new(0);
    let game = from_fn(|&heap: &u8| {
        let mut moves = Vec::from_iter(0..heap);
        moves.rotate_left(calls.replace(calls.get() + 1) % usize::from(heap.max(1)));
        moves
    });
    let found = Solver::new(game).find_components_counterexample(0..5)?.unwrap();
    assert!(found.to_string().starts_with("at 2, moves gives another list or another order"));
    Ok(())
}

/// Wythoff's moves, with the false claim that the two heaps are independent.
struct FalseParts;

impl ImpartialGame for FalseParts {
    type Position = (u8, u8);

    fn moves(&self, from: &(u8, u8)) -> impl Iterator<Item = (u8, u8)> {
        Vec::from_iter(Wythoff::new().moves(from)).into_iter()
    }

    fn components(&self, &(first, second): &(u8, u8)) -> Option<Vec<(u8, u8)>> {
        (first > 0 && second > 0).then(|| vec![(first, 0), (0, second)])
    }

    fn exact_components(&self, &(first, second): &(u8, u8)) -> Option<Vec<(u8, u8)>> {
        Some(vec![(first, 0), (0, second)])
    }
}

impl Grundy for FalseParts {
    fn grundy(&self, &(first, second): &(u8, u8)) -> Result<Nimber, Error> {
        Ok((first ^ second).into())
    }
}

#[test]
fn false_components_are_not_believed() -> Result<(), Error> {
    let is_lost_in_misere_nim = |&(first, second): &(u8, u8)| {
        Nim::new().misere_outcome(&vec![first, second]) == Outcome::PreviousWins
    };
    for strategy in STRATEGIES {
        let solver = Solver::new(FalseParts).with_strategy(strategy);
        // These searches fill the solver with what follows from the false claims.
        assert_eq!(solver.grundy(&(9, 9))?, Nimber::ZERO);
        assert_eq!(solver.try_misere_outcome(&(9, 9))?, Outcome::PreviousWins);
        let first_square = square(9).into_iter().filter(|&(first, second)| first > 0 && second > 0);
        for found in [
            solver.find_counterexample_to(|pair| pair.0 == pair.1, square(9))?,
            solver.find_grundy_counterexample_to(|pair| pair.0 ^ pair.1, square(9))?,
            solver.find_grundy_counterexample(first_square)?,
            solver.find_components_counterexample(square(9))?,
        ] {
            assert_eq!(found.unwrap().position(), &(1, 1));
        }
        assert!(solver.find_misere_counterexample_to(is_lost_in_misere_nim, square(9))?.is_some());

        let truth = Wythoff::<u8>::new();
        assert_eq!(solver.find_counterexample_to(|at| truth.is_p_position(at), square(9))?, None);
        let is_lost = |at: &_| truth.misere_outcome(at) == Outcome::PreviousWins;
        assert_eq!(solver.find_misere_counterexample_to(is_lost, square(9))?, None);
    }
    Ok(())
}

#[test]
fn assumed_values_are_not_believed() -> Result<(), Error> {
    let solver = Solver::new(Bachet::<u8>::new(2)?);
    solver.assume_values((0..20_u8).map(|heap| (heap, heap % 2)))?;
    assert_eq!(solver.grundy(&2)?, Nimber::ZERO);
    assert_eq!(solver.find_counterexample_to(|heap| heap % 2 == 0, 0..20)?.unwrap().position(), &2);
    assert_eq!(solver.find_grundy_counterexample(0..20)?, None);
    Ok(())
}

#[test]
fn components_that_hold_their_own_position_are_found() -> Result<(), Error> {
    let game = from_fn(|&heap: &u8| 0..heap).with_components(|&heap| Some(vec![heap, 0]));
    let found = Solver::new(game).find_components_counterexample([3])?.unwrap();
    assert!(found.to_string().ends_with("split without end"), "{found}");
    Ok(())
}

#[test]
fn a_wrong_value_is_named_however_large() -> Result<(), Error> {
    let solver = Solver::new(Bachet::<u8>::new(2)?);
    let found = solver.find_grundy_counterexample_to(|&heap| (BigUint::ONE << 64) * heap, 0..9)?;
    let sentence = "at 1, the guess gives 18446744073709551616, but search finds 1";
    assert_eq!(found.unwrap().to_string(), sentence);
    Ok(())
}

#[test]
fn the_check_of_a_closure_lists_no_more_moves_than_it_needs() {
    let solver = Solver::new(from_fn(|&heap: &u64| 0..heap));
    assert_eq!(solver.find_counterexample_to(|&heap| heap == 0, [u64::MAX]), Ok(None));
}

#[test]
fn a_position_with_many_moves_is_checked_with_the_default_is_move() {
    let wide = from_fn(|&heap: &u32| if heap == 0 { 1..200_000 } else { 0..0 });
    assert_eq!(Solver::new(wide).find_components_counterexample([0, 1, 2]), Ok(None));
}

fn assert_passes<G: Grundy>(game: G, positions: Vec<G::Position>) {
    let solver = Solver::new(game);
    assert_eq!(solver.find_grundy_counterexample(positions.clone()), Ok(None));
    assert_eq!(solver.find_components_counterexample(positions), Ok(None));
}

#[test]
fn built_in_games_pass() {
    let sets = || lists(2, 5).into_iter().map(BTreeSet::from_iter).collect();
    assert_passes(Wythoff::new(), square(9));
    assert_passes(Nim::new(), lists(2, 4));
    assert_passes(Octal::kayles(), lists(2, 4));
    assert_passes(TurningCoins::ruler(), sets());
    assert_passes(Welter::new(), sets());
    assert_passes(ListSum::new(Bachet::new(2).unwrap()), lists(2, 4));
    let kayles = Solver::new(Octal::<u8>::kayles());
    assert_eq!(kayles.find_try_misere_counterexample(lists(2, 4)), Ok(None));
}

#[test]
fn a_wrong_misere_guess_is_found() -> Result<(), Error> {
    // Whoever may take up to 3 tokens loses misère play at the heaps 1, 5, 9, ...
    let solver = Solver::new(Bachet::<u32>::new(3)?);
    assert_eq!(solver.find_misere_counterexample_to(|n| n % 4 == 1, 0..100)?, None);
    let found = solver.find_misere_counterexample_to(|&n| n % 4 == 1 && n < 40, 0..100)?.unwrap();
    assert_eq!(found.position(), &41);
    assert!(found.to_string().ends_with(&format!("finds {:?}", Outcome::PreviousWins)), "{found}");
    assert_eq!(
        solver.find_misere_counterexample_to(|n| n % 4 == 0, 0..100)?.unwrap().position(),
        &0
    );
    Ok(())
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_one_wrong_value_in_a_random_game_is_found(game in graph(40, 6), place in 0..40_usize) {
        let (mut naive, positions) = (Naive::new(&game), game.positions());
        let guess = |&at: &usize| naive.value(&at) + u32::from(at == place);
        let found = Solver::new(&game).find_grundy_counterexample_to(guess, positions.clone())?;
        let expected = positions.into_iter().find(|&at| at == place);
        prop_assert_eq!(found.map(|found| *found.position()), expected);
    }
}
