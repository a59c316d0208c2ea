//! The memory that games keep in their tables. This is a program of its own, because it replaces the allocator.

use std::io;
use std::ops::ControlFlow;
use std::sync::Mutex;

use impartial::prelude::*;
use impartial::{
    AllBut, BigUint, Budget, Error, Limit, Nimber, Subtraction, TakeAndBreak, VectorGame,
};

#[test]
fn a_large_take_costs_no_memory_until_a_value_is_wanted() {
    let memory = allocation_counter::measure(|| {
        AllBut::<u8>::new([1 << 24]).unwrap();
        Subtraction::<u8>::new([1 << 24]).unwrap();
    });
    assert!(memory.bytes_total < 1 << 14, "{memory:?}");
}

#[test]
fn small_heaps_beside_a_huge_one_never_copy_its_value() {
    let mut from = Vec::from_iter((0..1000_u32).map(|place| BigUint::from(place % 100)));
    from.push((BigUint::from(1_u8) << 800_000) / 7_u8);
    let game = AllBut::<BigUint>::new([2, 3]).unwrap();
    let memory = allocation_counter::measure(|| {
        let to = game.try_winning_moves(&from).unwrap().next().unwrap();
        assert!(game.is_move(&from, &to));
        assert_eq!(game.grundy(&to), Ok(Nimber::ZERO));
    });
    // One copy for each small heap would be 100 MB.
    assert!(memory.bytes_total < 20 << 20, "{memory:?}");
}

#[test]
fn a_table_is_kept_once() {
    let game = Subtraction::<u32>::new([1, 1 << 24]).unwrap();
    let memory = allocation_counter::measure(|| assert!(game.heap_value(&1_000_000).is_ok()));
    // A byte for each heap, and room for half as many again.
    assert!((1_000_000..1_510_000).contains(&memory.bytes_current), "{memory:?}");
}

/// The budgets below are small to keep the tests quick, so the allowance beside a tenth is small too.
const MEMORY: u64 = 8 << 20;
const MOST_BYTES: u64 = MEMORY + MEMORY / 10 + (1 << 20);

fn budget() -> Budget {
    Budget::default().with_memory(MEMORY)
}

fn assert_peak(work: impl FnOnce()) {
    let memory = allocation_counter::measure(work);
    // The counter misses what the allocator adds to each block.
    let peak = memory.bytes_max + 16 * memory.count_max;
    assert!((MEMORY / 2..MOST_BYTES).contains(&peak), "{memory:?}");
}

fn assert_full<T>(result: Result<T, Error>) {
    assert_eq!(result.err().and_then(|error| error.limit()), Some(Limit::Memory));
}

/// Its period is far out of reach.
fn long_takes() -> Subtraction<u32> {
    Subtraction::new([1, 1 << 24]).unwrap().with_budget(budget())
}

#[test]
fn the_many_small_sets_of_a_code_keep_to_the_budget() {
    let game = TakeAndBreak::<u32>::new("0.*").unwrap().with_budget(budget());
    assert_peak(|| assert_full(game.heap_value(&100_000)));
}

#[test]
fn a_list_of_moves_shares_the_budget_with_the_sets() {
    let game = TakeAndBreak::<u32>::new("0.*").unwrap().with_budget(budget());
    assert_peak(|| {
        assert_full(game.heap_value(&100_000));
        // The sets give way, and small questions are answered.
        let moves = game.try_winning_moves(&[38]).unwrap();
        assert!(moves.take(3).all(|to| game.grundy(&to) == Ok(Nimber::ZERO)));
    });
}

#[test]
fn a_list_of_values_shares_the_budget_with_the_table() {
    let game = long_takes();
    assert_peak(|| assert_eq!(game.values(1_600_000).unwrap()[1_599_998..], [0, 1]));
    let game = game.with_budget(budget().with_memory(7_000_000));
    assert_full(game.values(1_600_000));
}

#[test]
fn the_tables_of_a_subtraction_game_share_one_budget() {
    let game = long_takes();
    assert_peak(|| {
        game.heap_value(&1_600_000).unwrap();
        assert_full(game.outcome_period());
        assert_full(game.misere_outcome_period());
        assert_full(game.period());
    });
}

#[test]
fn misere_play_shares_the_budget_with_the_table() {
    // The game starts as Kayles does, so it is not tame.
    let game = TakeAndBreak::<u32>::new("0.7700000*").unwrap().with_budget(budget());
    assert_peak(|| {
        assert_full(game.heap_value(&100_000));
        assert_full(game.try_misere_outcome(&[60, 61]));
    });
}

#[test]
fn the_copy_for_a_reader_is_charged() {
    static GAME: Mutex<Option<Subtraction<u32>>> = Mutex::new(None);
    // A callback runs while the histogram holds the values, as another thread could.
    let growing = budget().with_progress(|_| {
        if let Some(game) = GAME.lock().unwrap().take() {
            assert_full(game.heap_value(&2_400_001));
        }
        ControlFlow::Continue(())
    });
    let game = long_takes().with_budget(budget().with_memory(12_500_000));
    game.heap_value(&2_400_000).unwrap();
    *GAME.lock().unwrap() = Some(game.clone());
    game.clone().with_budget(growing).histogram(..2_400_000).unwrap();
    assert!(GAME.lock().unwrap().is_none());
    assert_eq!(game.heap_value(&2_400_001), Ok(1_u8.into()));
}

#[test]
fn a_table_grows_during_a_save_without_a_copy() {
    struct Growing(Subtraction<u32>, u32);

    impl io::Write for Growing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.1 += 1;
            self.0.heap_value(&self.1).map(|_| bytes.len()).map_err(io::Error::other)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let game = long_takes();
    game.heap_value(&1_600_000).unwrap();
    let memory =
        allocation_counter::measure(|| game.save(&mut Growing(game.clone(), 1_600_000)).unwrap());
    assert!(memory.bytes_max < 1 << 20, "{memory:?}");
}

#[test]
fn the_tables_of_a_vector_game_share_one_budget() -> Result<(), Error> {
    let game =
        VectorGame::<u64, 2>::new().with_leap([1, 0])?.with_leap([0, 1])?.with_budget(budget());
    assert_peak(|| {
        // The value is the parity of the sum, and each of these tables fills a good part of the memory.
        assert_eq!(game.grundy(&[1400, 1401]), Ok(1_u8.into()));
        assert_eq!(game.try_is_p_position(&[700, 700]), Ok(true));
        assert_eq!(game.try_misere_winning_move(&[700, 701]), Ok(None));
        assert_eq!(game.grundy(&[1500, 1500]), Ok(Nimber::ZERO));
    });
    Ok(())
}
