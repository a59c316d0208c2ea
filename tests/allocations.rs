//! Promises about memory. They need a counting allocator, and so a test program of their own.

use std::hint::black_box;

use allocation_counter::measure;
use impartial::prelude::*;
use impartial::{
    Bachet, BigUint, Euclid, ListSum, MooresNim, Nim, Nimber, Octal, StaircaseNim, Wythoff, golden,
};

#[test]
fn machine_integers_do_not_allocate_and_the_caches_can_be_released() {
    let game = Wythoff::<u64>::new();
    let words = measure(|| {
        black_box(golden::floor_mul_phi(&black_box(u128::MAX / 2)).ok());
        black_box(game.winning_moves(&black_box((u64::MAX - 15, u64::MAX))).count());
        black_box(Nimber::from(black_box(u32::MAX)) ^ Nimber::from(5_u8));
    });
    assert_eq!(words.count_total, 0);

    // Below the size at which `rayon` would allocate on other threads.
    let numbers: Vec<BigUint> = (1..=60).map(|step| BigUint::from(7_u8).pow(1400 * step)).collect();
    let largest = numbers[59].bits() as i64 / 8;
    let cached = measure(|| numbers.iter().for_each(|n| drop(black_box(golden::floor_div_phi(n)))));
    assert!((largest..60 * largest).contains(&cached.bytes_current), "{cached:?}");
    assert_eq!(measure(impartial::release_caches).bytes_current, -cached.bytes_current);
}

/// Copying the huge heap once for each small one would allocate 10,000 times its 125 kB. This test
/// multiplies nothing, so it leaves the caches to the test above.
#[test]
fn one_huge_heap_beside_many_small_ones_is_not_copied_for_each() {
    let huge = BigUint::ONE << 1_000_000_u32;
    let heaps = [vec![BigUint::ONE; 10_000], vec![huge.clone()]].concat();
    let singles: Vec<_> = heaps.iter().map(|heap| vec![heap.clone()]).collect();
    let pairs: Vec<_> =
        (0..10_000_u32).map(|heap| (BigUint::from(heap % 7), BigUint::from(heap))).collect();
    let (nim, unreachable) = (Nim::new(), Nimber::from(&huge << 1));
    let limited = Nim::new().with_max_take(huge.clone()).unwrap();
    let questions: [(&str, &dyn Fn() -> bool); 12] = [
        ("Nim", &|| nim.winning_moves(&heaps).count() == 1),
        ("misère Nim", &|| nim.misere_winning_moves(&heaps).count() == 1),
        ("Nim to a value", &|| nim.move_to_grundy(&heaps, &(&huge + 1_u8).into()) != Ok(None)),
        ("limited Nim", &|| limited.winning_moves(&heaps).count() == 1),
        ("staircase", &|| StaircaseNim::new().winning_moves(&heaps).count() == 1),
        ("Moore", &|| MooresNim::new(2).unwrap().winning_move(&heaps).is_some()),
        ("Kayles", &|| Octal::kayles().move_to_grundy(&heaps, &unreachable) == Ok(None)),
        ("list", &|| ListSum::new(&nim).try_winning_move(&singles) != Ok(None)),
        ("list, all moves", &|| {
            ListSum::new(&nim).try_winning_moves(&singles).unwrap().count() == 1
        }),
        ("list to a value", &|| {
            ListSum::new(&nim).move_to_grundy(&singles, &unreachable) == Ok(None)
        }),
        ("Bachet", &|| {
            ListSum::new(Bachet::new(huge.clone()).unwrap()).move_to_grundy(&heaps, &unreachable)
                == Ok(None)
        }),
        ("Euclid", &|| {
            ListSum::new(Euclid::new()).move_to_grundy(&pairs, &unreachable) == Ok(None)
        }),
    ];
    for (name, question) in questions {
        let allocated = measure(|| assert!(question(), "{name}")).bytes_total;
        assert!(allocated < 20_000_000, "{name}: {allocated}");
    }
}
