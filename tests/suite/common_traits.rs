//! What every public type promises besides its methods.

use std::collections::HashSet;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use impartial::*;

/// The bounds are the larger part of the check: a new field could take an automatic trait away.
#[track_caller]
pub(crate) fn assert_plain<T>(value: T, debug: &str)
where
    T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe,
{
    let text = format!("{:?}", value.clone());
    assert!(text.starts_with(debug), "{text}");
}

fn surd(a: i8, b: i8, d: u8) -> Result<QuadraticIrrational, Error> {
    QuadraticIrrational::new(a, b, d, 1)
}

#[test]
fn games_can_be_cloned_printed_and_shared() -> Result<(), Error> {
    assert_plain(Wythoff::<BigUint>::default(), "Wythoff { budget: Budget { steps: 150000000");
    assert_plain(Bachet::new(3_u8)?, "Bachet");
    assert_plain(Race::new(9_u8, 3)?, "Race");
    assert_plain(Nim::<u8>::default(), "Nim");
    assert_plain(GeneralizedWythoff::new(2_u8)?, "GeneralizedWythoff(2)");
    assert_plain(FibonacciNim::<u8>::default(), "FibonacciNim");
    assert_plain(Euclid::<u8>::default(), "Euclid");
    assert_plain(MooresNim::<u8>::new(2)?, "MooresNim");
    assert_plain(VectorGame::<u8, 3>::default(), "VectorGame");
    assert_plain(VectorGame::<u8, 2>::wythoff().prove()?, "ProvenGame { states: 7");
    assert_plain(VectorGame::<u8, 2>::nim().grundy_grid([2, 2])?, "VectorGrid");
    assert_plain(StaircaseNim::default(), "StaircaseNim");
    assert_plain(Subtraction::<u8>::new([4, 2])?, "Subtraction([2, 4])");
    assert_plain(Octal::<u8>::kayles(), "Octal(0.77)");
    assert_plain(GrundysGame::<u8>::default(), "GrundysGame { budget");
    assert_plain(HeapRule::new(|n| [[n - 1]]), "HeapRule { budget");
    assert_plain(Solver::new(from_fn(|&n: &u8| 0..n)), "Solver { strategy: Mex");
    assert_plain(Sum::new(Nim::<u8>::new(), ListSum::new(Euclid::<u8>::new())), "Sum");
    Ok(())
}

#[test]
fn so_can_numbers_and_answers() -> Result<(), Error> {
    let game = Wythoff::<u8>::new();
    assert_plain(surd(0, 1, 2)?, "QuadraticIrrational(√2)");
    assert_plain(Beatty::new(surd(0, 1, 2)?)?, "Beatty(√2, offset 0/1)");
    assert_plain(game.grundy_grid(3)?, "WythoffGrid { side: 3");
    assert_plain(game.reason(&(1, 2)), "WythoffReason");
    assert_plain(game.row_period(&1)?, "Period");
    assert_plain(Error::new(ErrorKind::Cycle, "why"), "Cycle: why");
    assert_eq!(format!("{:7}|{:>3}", Move::Add(1_u8), surd(0, 1, 2)?), "add 1  | √2");
    Ok(())
}

#[test]
fn equality_follows_the_value_and_not_the_spelling() -> Result<(), Error> {
    let beatty = |slope, above, below| Beatty::new(slope)?.with_offset(above, below);
    let half = beatty(surd(0, 2, 2)?, 1, 2)?;
    let same = beatty(surd(0, 1, 8)?, -2, -4)?;
    assert_ne!(half, beatty(surd(0, 2, 2)?, 1, 3)?);
    assert_ne!(half, beatty(surd(1, 2, 2)?, 1, 2)?);
    assert_eq!(HashSet::from([half, same]).len(), 1);

    let [two, again, three] = [2_u8, 2, 3].map(|t| GeneralizedWythoff::new(t).unwrap());
    assert_ne!(two, three);
    assert_eq!(HashSet::from([two, again, three]).len(), 2);
    Ok(())
}

#[test]
fn getters_return_what_the_constructors_took() -> Result<(), Error> {
    let number = QuadraticIrrational::new(1, -3, 20, 7)?;
    assert_eq!(number.coefficients(), (&1.into(), &(-3).into(), &20.into(), &7.into()));
    assert_eq!(QuadraticIrrational::golden_ratio(), QuadraticIrrational::new(1, 1, 5, 2)?);
    assert_eq!(QuadraticIrrational::sqrt(9).unwrap_err().kind(), ErrorKind::InvalidInput);
    let beatty = Beatty::new(QuadraticIrrational::sqrt(2)?)?;
    let complement = beatty.complement()?;
    let (a, b, d, c) = complement.slope().coefficients();
    assert_eq!(
        QuadraticIrrational::new(a.clone(), b.clone(), d.clone(), c.clone())?,
        surd(2, 1, 2)?
    );
    assert_eq!(beatty.with_offset(2, -4)?.offset(), (&(-2).into(), &4_u8.into()));
    assert_eq!(Octal::<u8>::new("4.0370")?.digits(), [4, 0, 3, 7]);
    assert_eq!(Octal::<u8>::kayles().with_budget(Budget::unlimited()).budget().steps(), u64::MAX);
    assert_eq!(
        Solver::new(Nim::<u8>::new()).with_strategy(Strategy::Pruning).strategy(),
        Strategy::Pruning
    );
    Ok(())
}

#[test]
fn outcomes_parse_and_numbers_convert() {
    for (outcome, letter) in [(Outcome::PreviousWins, "p"), (Outcome::NextWins, " N-position ")] {
        for text in [outcome.to_string(), format!("{outcome:?}"), letter.to_owned()] {
            assert_eq!(text.parse(), Ok(outcome));
        }
    }
    assert_eq!("draw".parse::<Outcome>().unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(Zeckendorf::from(19_u8).to_string(), "101001");
    assert_eq!(Zeckendorf::from(&BigUint::from(19_u8)).to_string(), "101001");
}
