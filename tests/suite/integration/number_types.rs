//! The feature `num-bigint-04`.

use impartial::{BigUint, Nimber, Zeckendorf};

/// Each of these calls compiles only while exactly one implementation fits, with or without the feature.
#[test]
fn types_that_are_left_out_are_still_inferred() {
    assert_eq!(Zeckendorf::from(&19_u8.into()).to_string(), "101001");
    assert_eq!(Nimber::from(5_u8), 5_u32.into());
    assert_eq!(BigUint::from(5_u8), Nimber::from(5_u8).into());
}

#[cfg(feature = "num-bigint-04")]
mod version_04 {
    use impartial::prelude::*;
    use impartial::*;
    use num_bigint_04::BigUint as Old;
    use proptest::prelude::*;

    use crate::laws::Laws;
    use crate::{naive, samples};

    /// Converts through text, which the crate's own conversion does not use.
    fn old(number: &BigUint) -> Old {
        number.to_string().parse().unwrap()
    }

    #[test]
    fn games_on_the_older_type_obey_the_laws() -> Result<(), Error> {
        let pairs = samples::square(9).into_iter().map(|(a, b)| (Old::from(a), Old::from(b)));
        let pairs = Vec::from_iter(pairs);
        Laws::check(&Wythoff::new(), &pairs).solved().misere().grundy();
        Laws::check(&Euclid::new(), &pairs).solved().grundy();
        Laws::check(&FibonacciNim::new(), &pairs).solved();
        Laws::check(&GeneralizedWythoff::new(Old::from(2_u8))?, &pairs).solved().misere();
        let widen = |list: Vec<u8>| Vec::from_iter(list.into_iter().map(Old::from));
        let lists = Vec::from_iter(samples::lists(3, 4).into_iter().map(widen));
        Laws::check(&Nim::new(), &lists).solved().misere().grundy();
        Laws::check(&MooresNim::new(2)?, &lists).solved();
        Laws::check(&Octal::kayles(), &lists).grundy();
        let heaps = widen((0..20).collect());
        Laws::check(&Bachet::new(Old::from(3_u8))?, &heaps).solved().misere().grundy();
        Ok(())
    }

    proptest! {
        #![proptest_config(samples::config(60))]

        #[test]
        fn huge_numbers_get_the_same_answers(a in samples::big(80), b in samples::big(80)) {
            let (x, y) = (old(&a), old(&b));
            prop_assert_eq!((x.to_big(), Old::from_big(a.clone())), (a.clone(), Some(x.clone())));
            prop_assert_eq!(Old::from(Nimber::from(&x) ^ Nimber::from(y.clone())), &x ^ &y);
            prop_assert_eq!(Nimber::from(&a).to_natural(), Some(x.clone()));
            prop_assert_eq!(decimal::parse::<Old>(&decimal::format(&x))?, x.clone());
            prop_assert_eq!(Zeckendorf::new(&x).to_natural(), Some(x.clone()));
            prop_assert_eq!(golden::floor_mul_phi(&x)?, old(&naive::floor_mul_phi(&a)));

            let wythoff = Wythoff::new();
            prop_assert!(wythoff.is_p_position(&wythoff.p_position(&x)?));
            let expected = Wythoff::new().winning_move(&(a.clone(), b.clone()));
            let found = wythoff.winning_move(&(x.clone(), y.clone()));
            prop_assert_eq!(found, expected.map(|(a, b)| (old(&a), old(&b))));

            let found = Nim::new().winning_move(&vec![x.clone(), y.clone()]);
            prop_assert_eq!(found, (x != y).then(|| vec![(&x).min(&y).clone(); 2]));
            let value = Bachet::new(&y + 1_u8)?.grundy(&x)?;
            prop_assert_eq!(value, Nimber::from(&a % (&b + 2_u8)));
            prop_assert_eq!(Octal::kayles().heap_value(&x), Octal::kayles().heap_value(&a));
        }
    }
}
