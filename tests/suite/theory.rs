//! The traits' defaults and forwarding, nimbers, named moves and errors.

use std::sync::Arc;

use impartial::prelude::*;
use impartial::{BigUint, Error, ErrorKind, Move, Nim, Nimber, Outcome, Wythoff, mex};
use proptest::prelude::*;

use crate::laws::Laws;
use crate::naive;
use crate::samples::{config, ten_to};

/// Take 1 or 2, with only the required methods. Taking 1 is listed twice.
struct Minimal;

impl ImpartialGame for Minimal {
    type Position = u8;

    fn moves(&self, &heap: &u8) -> impl Iterator<Item = u8> {
        [1, 2, 1].into_iter().filter_map(move |take| heap.checked_sub(take))
    }
}

impl Solved for Minimal {
    fn winning_move(&self, from: &u8) -> Option<u8> {
        self.moves(from).find(|to| to % 3 == 0)
    }
}

impl SolvedMisere for Minimal {
    fn misere_winning_move(&self, from: &u8) -> Option<u8> {
        self.moves(from).find(|to| to % 3 == 1)
    }
}

impl Grundy for Minimal {
    fn grundy(&self, heap: &u8) -> Result<Nimber, Error> {
        Ok((heap % 3).into())
    }

    fn move_to_grundy(&self, from: &u8, value: &Nimber) -> Result<Option<u8>, Error> {
        Ok(self.moves(from).find(|to| Nimber::from(to % 3) == *value))
    }
}

#[test]
fn the_provided_methods_obey_the_laws() {
    Laws::check(&Minimal, &(0..30).collect::<Vec<_>>()).solved().misere().grundy();
}

/// Any default that took the place of a formula would scan 10^100 moves here, or fail.
#[test]
fn pointers_forward_the_formulas() {
    fn check(game: impl Solved<Position = (BigUint, BigUint)> + SolvedMisere + Grundy) {
        let (from, origin) = ((ten_to(100), ten_to(100)), (BigUint::ZERO, BigUint::ZERO));
        assert!(game.is_move(&from, &origin));
        assert!(game.winning_moves(&from).any(|to| to == origin));
        assert!(game.misere_winning_moves(&from).any(|to| to == (2_u8.into(), 2_u8.into())));
        assert_eq!(game.try_outcome(&from), Ok(Outcome::NextWins));
    }
    let game = Wythoff::new();
    check(&game);
    check(Box::new(game.clone()));
    check(Arc::new(game));
    assert!(ImpartialGame::components(&Box::new(Nim::<u8>::new()), &vec![1, 2]).is_some());
}

#[test]
fn an_error_is_one_pointer_with_a_kind_and_a_message() {
    assert_eq!(size_of::<Option<Error>>(), size_of::<usize>());
    let error: Box<dyn std::error::Error + Send + Sync> =
        Error::new(ErrorKind::Unknown, "why").into();
    assert_eq!(error.to_string(), "why");
}

#[test]
fn nimbers_have_any_size() {
    let (huge, five) = (Nimber::from(ten_to(100)), Nimber::from(5_u8));
    assert_eq!(&huge ^ &five, Nimber::from(ten_to(100) + 5_u8));
    assert!((huge.clone() ^ huge.clone()).is_zero());
    assert_eq!(
        (huge.to_natural::<u128>(), format!("{five:>2} {five:?}")),
        (None, " 5 Nimber(5)".into())
    );
    assert_eq!(mex([huge, Nimber::ZERO]), Nimber::from(1_u8));
}

#[test]
fn nimbers_convert_and_combine_in_every_form() {
    let (two, three) = (Nimber::from(&2_u32), "3".parse::<Nimber>().unwrap());
    let mut assigned = [two.clone(), two.clone()];
    assigned[0] ^= three.clone();
    assigned[1] *= two.clone();
    assert_eq!(assigned, [1_u8, 3].map(Nimber::from));
    assert_eq!([&two * two.clone(), two.clone() * &two], [three.clone(), three.clone()]);
    assert_eq!(&two ^ three.clone(), mex([0_u8, 2].iter()));
    assert_eq!(mex([&two, &Nimber::ZERO]), Nimber::from(1_u8));
    assert_eq!((format!("{two:04b}"), BigUint::from(three)), ("0010".to_owned(), 3_u8.into()));
    assert_eq!("-1".parse::<Nimber>().unwrap_err().kind(), ErrorKind::InvalidInput);
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn mex_is_the_least_missing_value(values in prop::collection::vec(0..8_u32, 0..20)) {
        prop_assert_eq!(mex(values.iter().copied()), Nimber::from(naive::mex(&values)));
    }

    #[test]
    fn moves_parse_from_their_words(count: u64, heap in 0..100_usize) {
        for named in [Move::Add(count), Move::Take(count), Move::TakeFrom { heap, count }, Move::TakeFromBoth(count)] {
            prop_assert_eq!(format!(" {named}\n").to_uppercase().parse(), Ok(named));
        }
    }

    #[test]
    fn other_words_are_invalid(text in "take 1 from heap (0|9{20,45})|take 1 from both .+x|(take|add) [^0-9]{0,5}|.{0,4}") {
        prop_assert_eq!(text.parse::<Move<u8>>().unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}
