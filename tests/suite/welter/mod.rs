//! Welter's game, against the naive recursion and against the formula over all pairs of coins.

use std::collections::BTreeSet;

use impartial::prelude::*;
use impartial::{BigUint, Natural, Nimber, Playable, Welter};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common_traits::assert_plain;
use crate::laws::Laws;
use crate::samples::{big, config, random, word};

fn by_pairs<N: Natural>(coins: &BTreeSet<N>) -> Nimber {
    let squares: Vec<BigUint> = coins.iter().map(N::to_big).collect();
    let mut value = BigUint::ZERO;
    for (index, high) in squares.iter().enumerate() {
        value ^= high;
        for distance in squares[..index].iter().map(|low| high - low) {
            value ^= (&distance - 1_u8) ^ distance;
        }
    }
    value.into()
}

fn after<N: Natural>(from: &BTreeSet<N>, (coin, landing): &(N, N)) -> BTreeSet<N> {
    from ^ &BTreeSet::from([coin.clone(), landing.clone()])
}

/// Checks that `slide` is found from the value that it leads to, and that all else found is right.
fn assert_is_found<N: Natural>(from: &BTreeSet<N>, slide: &(N, N)) {
    let (game, wanted) = (Welter::new(), by_pairs(&after(from, slide)));
    let slides: Vec<_> = game.slides_to_grundy(from, &wanted).collect();
    assert!(slides.contains(slide));
    for to in slides.iter().map(|slide| after(from, slide)) {
        assert!(game.is_move(from, &to) && by_pairs(&to) == wanted);
    }
}

#[test]
fn all_sets_of_ten_squares_obey_the_laws() {
    let set = |bits: u32| (0..10_u8).filter(|square| bits >> square & 1 == 1).collect();
    let positions: Vec<BTreeSet<u8>> = (0..1 << 10).map(set).collect();
    Laws::check(&Welter::new(), &positions).solved().grundy();
    Laws::check(&Welter::new(), &positions[..1 << 7]).playable();
    assert_plain(Welter::<BigUint>::default(), "Welter");
}

#[test]
fn the_moves_are_those_of_the_rules() {
    let game = Welter::<u8>::new();
    let moves: BTreeSet<_> = game.moves(&[1, 3].into()).collect();
    assert_eq!(moves, [[0, 3], [0, 1], [1, 2]].map(BTreeSet::from).into());
    assert_eq!(game.moves(&(0..=255).collect()).count(), 0);
    assert_eq!(game.moves(&[254, 255].into()).count(), 2 * 254);
    let far = BTreeSet::from([u128::MAX]);
    assert_eq!(Welter::new().moves(&far).nth(5), Some([5].into()));
}

#[test]
fn moves_are_counted_and_named_at_any_size() {
    let (game, far) = (Welter::<u128>::new(), u128::MAX);
    let from = BTreeSet::from([0, 5, far]);
    let count = BigUint::from(far) + 2_u8;
    assert_eq!(game.move_count(&from), count);
    assert_eq!(game.nth_move(&from, &(&count - 1_u8)), Some([0, 5, far - 1].into()));
    assert_eq!(game.nth_move(&from, &count), None);

    let (to, words) = (BTreeSet::from([0, 4, 5]), format!("take {} from heap 3", far - 4));
    assert_eq!(game.name_move(&from, &to).unwrap().to_string(), words);
    assert_eq!(game.play(&from, &words.parse().unwrap()), Ok(to));
    for (words, reason) in [
        ("take 5 from heap 2", "the square 0 is occupied"),
        ("take 6 from heap 2", "cannot take 6"),
        ("take 0 from heap 2", "at least 1"),
        ("take 1 from heap 4", "no heap 4"),
        ("move 1", "is like"),
    ] {
        let error = game.play(&from, &words.parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
    for (to, reason) in [
        (from.clone(), "must change"),
        ([0, 6, far].into(), "cannot grow"),
        ([0, 1, 2].into(), "one coin"),
        ([0, 5].into(), "one coin"),
    ] {
        let error = game.name_move(&from, &to).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn reference_positions_have_their_values_and_moves() {
    let powers: Vec<u64> = (0..7).map(|exponent| 1000_u64.pow(exponent)).collect();
    for (squares, value, slides) in [
        (vec![1, 2, 3, 5, 8, 13, 21], 14_u64, vec![(2, 0), (13, 11), (21, 19)]),
        (vec![2, 3, 5, 7, 11, 13, 17, 19], 17, vec![(17, 6)]),
        (powers, 1_000_708_576_275_261_350, vec![(10_u64.pow(18), 1_000_101_589_156_906)]),
    ] {
        let (game, coins) = (Welter::new(), BTreeSet::from_iter(squares));
        assert_eq!(game.grundy(&coins), Ok(value.into()));
        assert_eq!(game.winning_slides(&coins).collect::<Vec<_>>(), slides);
    }
}

/// A row of coins with one gap below it plays like a Nim heap, in which each coin has its own value.
#[test]
fn a_long_row_above_one_gap_is_a_nim_heap() {
    let (game, coins) = (Welter::new(), BTreeSet::from_iter(1..=50_000_u32));
    assert_eq!(game.grundy(&coins), Ok(50_000_u32.into()));
    assert!(game.winning_slides(&coins).eq([(50_000, 0)]));
    assert!(game.slides_to_grundy(&coins, &12_345_u32.into()).eq([(37_655, 0)]));
}

#[test]
fn a_small_coin_can_change_the_high_bits_of_the_value() {
    let huge = (BigUint::ONE << 200_000) + 40_u8;
    let small = [1_u8, 7, 22, 40, 41, 99].map(BigUint::from);
    let mut coins: BTreeSet<BigUint> = small.into_iter().chain([huge]).collect();
    assert_is_found(&coins, &(40_u8.into(), 5_u8.into()));
    coins.remove(&40_u8.into());
    assert_is_found(&coins, &(99_u8.into(), 40_u8.into()));
    assert_eq!(Welter::new().move_to_grundy(&coins, &random(200_002, 1).into()), Ok(None));
}

/// Squares that are made of a few shared pieces, so that they agree in long runs of low bits.
fn related_squares() -> impl Strategy<Value = BTreeSet<BigUint>> {
    (big(8), vec((0..260_u32, 0..8_u8), 2..14)).prop_map(|(shared, tops)| {
        let square = |(bits, top)| &shared % (BigUint::ONE << bits) + (BigUint::from(top) << bits);
        tops.into_iter().map(square).collect()
    })
}

/// Takes one square out of `squares`, and slides each higher coin to it.
fn assert_slides_to_a_gap_are_found<N: Natural>(mut squares: BTreeSet<N>, gap: Index) {
    assert_eq!(Welter::new().grundy(&squares), Ok(by_pairs(&squares)));
    let gap = squares.iter().nth(gap.index(squares.len())).unwrap().clone();
    squares.remove(&gap);
    for coin in squares.range(&gap..) {
        assert_is_found(&squares, &(coin.clone(), gap.clone()));
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn every_value_has_exactly_its_moves_at_the_top_of_a_type(coins in btree_set(any::<u8>(), 0..6)) {
        let game = Welter::new();
        let moves: Vec<_> = game.moves(&coins).map(|to| (by_pairs(&to), to)).collect();
        for wanted in (0..=256_u32).map(Nimber::from) {
            let expected = moves.iter().filter(|(value, _)| *value == wanted).map(|(_, to)| to.clone());
            let found: BTreeSet<_> = game.moves_to_grundy(&coins, &wanted).unwrap().collect();
            prop_assert_eq!(found, expected.collect());
        }
    }

    #[test]
    fn machine_words_follow_the_formula(squares in btree_set(word(), 1..12), gap in any::<Index>()) {
        assert_slides_to_a_gap_are_found(squares, gap);
    }

    #[test]
    fn squares_that_share_low_bits_follow_the_formula(squares in related_squares(), gap in any::<Index>()) {
        assert_slides_to_a_gap_are_found(squares, gap);
    }
}
