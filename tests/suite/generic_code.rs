//! One function for every game, through the traits `Grundy`, `Misere`, `HeapGame` and `Budgeted`.

use std::collections::HashSet;
use std::sync::Arc;

use impartial::*;

use crate::budgets::{cancelling, kind, steps};
use crate::laws::Laws;
use crate::samples::{lists, square, ten_to};

fn reply<G: Grundy>(game: &G, from: &G::Position) -> Result<Option<G::Position>, Error> {
    game.try_winning_move(from)
}

/// Plays a won position whose value is out of reach, alone and in sums.
fn assert_wins_without_steps<G: Grundy + Solved + Budgeted>(
    game: G,
    from: G::Position,
) -> Result<(), Error> {
    let game = game.with_budget(steps(0));
    let to = reply(&game, &from)?.unwrap();
    assert!(game.is_move(&from, &to) && game.is_p_position(&to));
    assert_eq!((game.grundy(&to)?, game.try_outcome(&from)?), (Nimber::ZERO, Outcome::NextWins));
    assert!(!game.has_grundy(&to, &1_u8.into())?);
    assert!(
        game.moves_to_grundy(&from, &Nimber::ZERO)?.take(9).eq(game.winning_moves(&from).take(9))
    );
    assert!(game.try_winning_moves(&from)?.take(9).eq(game.winning_moves(&from).take(9)));
    assert!(game.try_is_p_position(&to)? && !game.try_is_p_position(&from)?);
    assert!(game.grundy(&from).unwrap_err().limit().is_some());

    let sum = Sum::new(&game, Nim::<u8>::new());
    assert_eq!(reply(&sum, &(from.clone(), vec![3, 3]))?, Some((to.clone(), vec![3, 3])));
    assert_eq!(reply(&sum, &(to.clone(), vec![5]))?, Some((to.clone(), vec![0])));
    assert_eq!(reply(&ListSum::new(&game), &vec![to.clone(), from])?, Some(vec![to.clone(), to]));
    Ok(())
}

#[test]
fn one_bound_wins_by_formula_at_any_size() -> Result<(), Error> {
    let huge = || ten_to(300);
    assert_wins_without_steps(Wythoff::new(), (huge(), huge() + 9_u8))?;
    assert_wins_without_steps(Arc::new(Wythoff::new()), (huge(), huge() + 9_u8))?;
    assert_wins_without_steps(FibonacciNim::new(), (huge(), huge() - 1_u8))?;
    assert_wins_without_steps(
        GeneralizedWythoff::new(BigUint::from(2_u8))?,
        (huge(), huge() + 9_u8),
    )?;
    assert_wins_without_steps(MooresNim::new(2)?, vec![huge(), huge() + 1_u8, 7_u8.into()])?;
    assert_wins_without_steps(VectorGame::wythoff().prove()?, [huge(), huge() + 9_u8])
}

#[test]
fn every_formula_answers_the_questions_of_grundy_at_any_size() -> Result<(), Error> {
    fn assert_agrees<G: Grundy + Solved>(game: G, from: G::Position) -> Result<(), Error> {
        assert!(game.try_winning_moves(&from)?.eq(game.winning_moves(&from)));
        let to = game.winning_move(&from).unwrap();
        assert!(game.try_is_p_position(&to)? && !game.try_is_p_position(&from)?);
        Ok(())
    }
    let huge = || ten_to(3000);
    assert_agrees(Nim::new(), vec![huge(), huge() + 9_u8, 3_u8.into()])?;
    assert_agrees(Bachet::new(ten_to(100))?, huge())?;
    assert_agrees(Race::new(huge(), ten_to(100))?, BigUint::ZERO)?;
    assert_agrees(Euclid::new(), (ten_to(100) + 1_u8, huge()))?;
    assert_agrees(StaircaseNim::new(), vec![huge(), huge(), 3_u8.into()])?;
    assert_agrees(Welter::new(), [huge(), ten_to(100), 3_u8.into()].into())
}

#[test]
fn one_method_gives_a_game_all_of_grundy() {
    struct Thirds;

    impl ImpartialGame for Thirds {
        type Position = u8;

        fn moves(&self, &heap: &u8) -> impl Iterator<Item = u8> {
            [1, 2, 4, 2].into_iter().filter_map(move |take| heap.checked_sub(take))
        }
    }

    impl Grundy for Thirds {
        fn grundy(&self, heap: &u8) -> Result<Nimber, Error> {
            Ok((heap % 3).into())
        }
    }

    let heaps = Vec::from_iter(0..30);
    Laws::check(&Thirds, &heaps).grundy();
    Laws::check(&Box::new(Arc::new(&Thirds)), &heaps).grundy();
}

#[test]
fn a_nimber_converts_to_the_unsigned_types() {
    assert_eq!(u8::try_from(&Nimber::from(255_u32)), Ok(255));
    assert_eq!(kind(u8::try_from(&Nimber::from(256_u32))), Some(ErrorKind::Overflow));
    assert_eq!(u128::try_from(Nimber::from(u128::MAX)), Ok(u128::MAX));
    let huge = Nimber::from(ten_to(39));
    assert_eq!(kind(u128::try_from(&huge)), Some(ErrorKind::Overflow));
    assert_eq!(BigUint::from(&huge), ten_to(39));
    let seven = Nimber::from(7_u8);
    assert_eq!((u16::try_from(&seven), u32::try_from(&seven)), (Ok(7), Ok(7)));
    assert_eq!((u64::try_from(&seven), usize::try_from(&seven)), (Ok(7), Ok(7)));
}

#[test]
fn a_hopeless_search_is_refused_before_it_starts() -> Result<(), Error> {
    fn limits<G: Grundy + Budgeted>(game: G, from: G::Position) -> [Option<Limit>; 2] {
        // A search that had started would be cancelled, and then name no limit.
        let game = game.with_budget(cancelling());
        [
            game.grundy(&from).unwrap_err().limit(),
            game.move_to_grundy(&from, &1_u8.into()).unwrap_err().limit(),
        ]
    }
    for (heap, limit) in [(10_000_u64, Limit::Steps), (u64::MAX, Limit::Fixed)] {
        assert_eq!(limits(FibonacciNim::new(), (heap, heap)), [Some(limit); 2]);
        assert_eq!(limits(GeneralizedWythoff::new(2)?, (heap, heap)), [Some(limit); 2]);
        assert_eq!(limits(MooresNim::new(2)?, vec![heap, heap]), [Some(limit); 2]);
    }
    let cramped = GeneralizedWythoff::new(2_u32)?.with_budget(cancelling().with_memory(1000));
    assert_eq!(cramped.grundy(&(100, 100)).unwrap_err().limit(), Some(Limit::Memory));
    assert_eq!(FibonacciNim::new().move_to_grundy(&(u64::MAX, 0), &1_u8.into()), Ok(None));
    Ok(())
}

#[test]
fn clones_share_what_a_search_has_found_and_stay_equal() -> Result<(), Error> {
    let (game, from) = (FibonacciNim::<u32>::new(), (100, 99));
    let poor = game.clone().with_budget(steps(10));
    assert_eq!(kind(poor.grundy(&from)), Some(ErrorKind::BudgetExceeded));
    assert_eq!(game.grundy(&from)?, poor.grundy(&from)?);
    assert_eq!(HashSet::from([game, poor, FibonacciNim::new()]).len(), 1);
    let moore = |max_heaps| MooresNim::<u8>::new(max_heaps);
    assert_eq!(HashSet::from([moore(2)?, moore(2)?.with_budget(steps(1)), moore(3)?]).len(), 2);
    Ok(())
}

#[test]
fn every_kind_of_game_obeys_the_laws_of_misere() -> Result<(), Error> {
    /// Has only the method that the trait requires.
    struct Own(Nim<u8>);

    impl ImpartialGame for Own {
        type Position = Vec<u8>;

        fn moves(&self, from: &Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
            self.0.moves(from).chain(self.0.moves(from))
        }
    }

    impl Misere for Own {
        fn try_misere_winning_move(&self, from: &Vec<u8>) -> Result<Option<Vec<u8>>, Error> {
            Ok(self.0.misere_winning_move(from))
        }
    }

    let (pairs, heaps, numbers) = (square(9), lists(2, 7), Vec::from_iter(0..30_u8));
    let cells = Vec::from_iter(pairs.iter().map(|&pair| <[u8; 2]>::from(pair)));
    Laws::check(&Own(Nim::new()), &heaps).try_misere();
    Laws::check(&Wythoff::new(), &pairs).try_misere();
    Laws::check(&GeneralizedWythoff::new(2)?, &pairs).try_misere();
    Laws::check(&Bachet::new(3)?, &numbers).try_misere();
    Laws::check(&Race::new(20, 3)?, &numbers).try_misere();
    Laws::check(&Nim::new(), &heaps).try_misere();
    Laws::check(&VectorGame::wythoff().with_leap([1, 2])?, &cells).try_misere();
    Laws::check(&VectorGame::wythoff().prove_misere()?, &cells).try_misere();
    Laws::check(&AllBut::new([2, 3])?, &heaps).try_misere();
    Laws::check(&TakeAndBreak::new("0.3F")?, &heaps).try_misere();
    Laws::check(&Solver::new(Euclid::new()), &pairs).try_misere();
    Ok(())
}

/// Asks every question of `HeapGame` and `Misere`, and returns the period.
fn use_table<G: HeapGame>(new_game: impl Fn() -> G) -> Result<Period, Error> {
    let (game, heap, mut writer) = (new_game(), G::Heap::from(9), Vec::new());
    let values = game.values(100).unwrap();
    assert_eq!(game.heap_value(&heap), Ok(values[9].into()));
    game.save(&mut writer).unwrap();
    let (loaded, mut reader) = (new_game(), &writer[..]);
    loaded.load(&mut reader).unwrap();
    assert_eq!(loaded.with_budget(steps(0)).values(100), Ok(values));

    let from = vec![heap];
    let is_won = game.try_misere_outcome(&from).unwrap() == Outcome::NextWins;
    assert_eq!(game.try_misere_winning_move(&from).unwrap().is_some(), is_won);
    assert_eq!(game.try_misere_winning_moves(&from).unwrap().next().is_some(), is_won);
    assert!(game.misere_quotient_to(3).unwrap().order() <= game.misere_quotient_so_far().order());
    game.period()
}

#[test]
fn one_function_serves_the_six_heap_games() -> Result<(), Error> {
    assert_eq!(use_table(Octal::<BigUint>::kayles)?.length(), 12);
    assert_eq!(use_table(|| Subtraction::<u8>::new([2, 4, 7]).unwrap())?.length(), 3);
    assert_eq!(use_table(|| AllBut::<u32>::new([2, 3, 6, 8]).unwrap())?.length(), 9);
    assert_eq!(use_table(|| TakeAndBreak::<u64>::new("0.3F").unwrap())?.length(), 6);
    assert_eq!(kind(use_table(GrundysGame::<u16>::new)), Some(ErrorKind::Unknown));
    assert_eq!(kind(use_table(|| HeapRule::new(|n| [[n - 1]]))), Some(ErrorKind::Unknown));
    Ok(())
}

#[test]
fn only_an_octal_code_has_a_quotient_for_all_heaps() -> Result<(), Error> {
    assert_eq!(TakeAndBreak::<u8>::new("0.123")?.misere_quotient()?.order(), 20);
    for code in ["0.3F", "4!.0", "4.[3]"] {
        assert_eq!(
            kind(TakeAndBreak::<u8>::new(code)?.misere_quotient()),
            Some(ErrorKind::Unknown)
        );
    }
    Ok(())
}

#[test]
fn everything_with_a_budget_is_budgeted() -> Result<(), Error> {
    fn assert_keeps<G: Budgeted>(game: G) {
        assert_eq!(game.with_budget(steps(7)).budget().steps(), 7);
    }
    assert_keeps(Wythoff::<u8>::new());
    assert_keeps(VectorGame::<u8, 3>::nim());
    assert_keeps(TurningCoins::<u8>::new("twins")?);
    assert_keeps(Tartan::<u8>::new(TurningCoins::new("twins")?, TurningCoins::new("ruler")?));
    assert_keeps(Solver::new(Nim::<u8>::new()));
    assert_keeps(LoopySolver::new(Nim::<u8>::new()));
    Ok(())
}

/// A pointer's trait is found before its game's methods that take slices. The changelog gives these two steps.
#[test]
fn a_pointer_takes_a_vec_and_its_game_a_slice() -> Result<(), Error> {
    let shared = Arc::new(Octal::<u32>::kayles());
    assert_eq!(shared.try_misere_winning_move(&vec![2])?, Some(vec![1]));
    assert_eq!((*shared).try_misere_winning_move(&[2])?, Some(vec![1]));
    assert!(shared.try_winning_moves(&vec![3])?.eq((*shared).try_winning_moves(&[3])?));
    let sum = Box::new(ListSum::new(Bachet::new(3_u8)?));
    assert_eq!(sum.try_misere_outcome(&vec![5])?, Outcome::PreviousWins);
    let solver = Arc::new(Solver::new(Wythoff::<u8>::new()));
    assert_eq!((solver.remoteness(&(5, 8))?, (*solver).remoteness(&(5, 8))?), (5_u8.into(), 5_u64));
    assert_eq!((*sum).try_misere_outcome(&[5])?, Outcome::PreviousWins);
    Ok(())
}

#[test]
fn a_pointer_gets_a_budget_of_its_own() {
    let shared = Arc::new(Octal::<u32>::kayles());
    let hurried: Arc<Octal<u32>> = Arc::clone(&shared).with_budget(steps(7));
    assert_eq!((hurried.budget().steps(), shared.budget().steps()), (7, Budget::default().steps()));
    let unboxed: Octal<u32> = *Box::new(Octal::kayles()).with_budget(steps(7));
    assert_eq!(unboxed.budget().steps(), 7);
}
