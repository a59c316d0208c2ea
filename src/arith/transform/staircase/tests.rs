use std::array::from_fn;

use bytemuck::cast;
use num_bigint::BigInt;

use super::field::{Field, PRIMES, ROOTS};
use super::remainders::LARGEST_COLUMN;
use super::*;
use crate::arith::lanes::{Backend, LANES, Plain};
use crate::arith::limbs::power_of_two;
use crate::arith::samples::{all_ones, in_runs, random};
use crate::arith::transform::multiply;
use crate::arith::transform::primes::{inverse, power};

/// Runs a generic check on plain Rust and on this machine's vectors.
macro_rules! on_each_back_end {
    ($check:ident) => {
        $check(Plain);
        if let Some(lanes) = Backend::detect().native() {
            $check(lanes);
        }
    };
}

/// Returns the vector of `hundredths`·p/100.
fn multiple_of_primes<L: SignedLanes>(hundredths: i64) -> L::Signed {
    cast(PRIMES.map(|prime| i32::try_from(prime as i64 * hundredths / 100).unwrap()))
}

fn lanes_of<L: SignedLanes>(vector: L::Signed) -> [i128; LANES] {
    cast::<_, [i32; LANES]>(vector).map(i128::from)
}

/// Asserts that each lane is congruent to what is `expected` there, and within these hundredths of p.
#[track_caller]
fn assert_residues<L: SignedLanes>(
    found: L::Signed,
    [least, most]: [i128; 2],
    expected: impl Fn(usize) -> i128,
) {
    for (lane, found) in lanes_of::<L>(found).into_iter().enumerate() {
        let prime = i128::from(PRIMES[lane]);
        assert_eq!((found - expected(lane)) % prime, 0);
        assert!((least * prime..=most * prime).contains(&(100 * found)), "{found} modulo {prime}");
    }
}

/// Returns 1/2^32 modulo the prime of a lane.
fn inverse_word(lane: usize) -> i128 {
    inverse((1 << 32) % PRIMES[lane], PRIMES[lane]).into()
}

#[test]
fn the_primes_have_their_roots_and_leave_room_in_a_lane() {
    for (lane, prime) in PRIMES.into_iter().enumerate() {
        assert!((2..=prime.isqrt()).all(|factor| prime % factor != 0));
        assert!(prime > 1 << 28 && 737 * prime < 100 << 31);
        assert_eq!(ROOTS[1][lane] as u64, prime - 1);
        assert!(
            ROOTS
                .windows(2)
                .all(|pair| power(pair[1][lane] as u64, 2, prime) == pair[0][lane] as u64)
        );
    }
}

#[test]
fn products_and_shrinking_keep_their_bounds_for_any_lane() {
    fn check<L: SignedLanes>(lanes: L) {
        let (field, mut generator) = (Field::new(lanes), fastrand::Rng::with_seed(1));
        let edges = (-8..8).flat_map(|top| [top << 28, top << 28 | ((1 << 28) - 1)]);
        for (value, hundredths) in
            edges.flat_map(|value| (-49..150).map(move |factor| (value, factor)))
        {
            let (vector, value) = (cast([value; LANES]), i128::from(value));
            assert_residues::<L>(field.shrink(vector), [-56, 156], |_| value);
            let factors = multiple_of_primes::<L>(hundredths);
            let (twiddle, factors) = (field.twiddle(factors), lanes_of::<L>(factors));
            assert_residues::<L>(twiddle.value, [-50, 50], |lane| factors[lane]);
            for value in [value, generator.i32(..).into()] {
                let product = field.times(cast([value as i32; LANES]), twiddle);
                assert_residues::<L>(product, [-25, 125], |lane| value * factors[lane]);
            }
        }
        for vector in (-410..=410).map(multiple_of_primes::<L>) {
            let centred = field.centre(field.shrink(vector));
            assert_residues::<L>(centred, [-50, 50], |lane| lanes_of::<L>(vector)[lane]);
        }
    }
    on_each_back_end!(check);
}

#[test]
fn the_largest_and_the_smallest_digit_have_short_residues() {
    fn check<L: SignedLanes>(lanes: L) {
        for digit in [0, 1, (1 << 40) - 1, 1 << 103, (1_i128 << DIGIT_BITS) - 1] {
            let bytes = *digit.to_le_bytes().first_chunk().unwrap();
            let found = residues::Weights::new(lanes).residues(Field::new(lanes), &bytes);
            let expected = |lane| digit % i128::from(PRIMES[lane]) * inverse_word(lane);
            assert_residues::<L>(found, [-50, 260], expected);
        }
    }
    on_each_back_end!(check);
}

/// Each pass gets its largest inputs with every choice of signs. The same pass on their centred residues
/// is far from any overflow, and tells what is expected.
#[test]
fn no_pass_overflows_on_its_largest_inputs() {
    fn check<L: SignedLanes>(lanes: L) {
        let tree = Tree::new(lanes, 64);
        type Pass<L> = fn(&Tree<L>, &mut [<L as SignedLanes>::Signed], usize);
        let passes: [(Pass<L>, _, _); 4] = [
            (Tree::split_in_two, 410, 410),
            (Tree::split_in_four, 410, 410),
            (Tree::merge_two, 180, 156),
            (Tree::merge_four, 180, 156),
        ];
        for (pass, input, output) in passes {
            for (node, signs) in (0..32).flat_map(|node| (0..16).map(move |signs| (node, signs))) {
                let size = |place: usize| if signs >> place & 1 == 1 { -input } else { input };
                let mut large: [_; 4] = from_fn(|place| multiple_of_primes::<L>(size(place)));
                let mut small = large.map(|vector| tree.field.centre(tree.field.shrink(vector)));
                pass(&tree, &mut large, node);
                pass(&tree, &mut small, node);
                for (large, small) in large.into_iter().zip(small) {
                    assert_residues::<L>(large, [-output, output], |lane| {
                        lanes_of::<L>(small)[lane]
                    });
                }
            }
        }
    }
    on_each_back_end!(check);
}

#[test]
fn leaves_keep_their_bound_on_the_largest_inputs() {
    fn check<L: SignedLanes>(lanes: L) {
        // The low word of a sum decides how far its reduction moves it, so many sums near the largest are tried.
        for (blocks, size) in
            (1..=MOST_BLOCKS).flat_map(|blocks| (400..=410).map(move |size| (blocks, size)))
        {
            for [entry, window] in
                [[size, 50], [-size, 50]].map(|pair| pair.map(multiple_of_primes::<L>))
            {
                let mut leaf = vec![entry; blocks];
                leaves::kernel(blocks)(&Field::new(lanes), &mut leaf, &[window; MOST_BLOCKS], 1);
                let product = |lane| lanes_of::<L>(entry)[lane] * lanes_of::<L>(window)[lane];
                for (terms, &found) in (1..).zip(leaf.iter().rev()) {
                    assert_residues::<L>(found, [-180, 180], |lane| {
                        terms * product(lane) * inverse_word(lane)
                    });
                }
            }
        }
    }
    on_each_back_end!(check);
}

#[test]
fn the_largest_columns_are_recovered_from_the_largest_residues() {
    fn check<L: SignedLanes>(lanes: L) {
        let (modulus, shape) = (PRIMES.iter().product::<BigInt>(), Shape { length: 2, blocks: 2 });
        let largest = BigInt::from(LARGEST_COLUMN) << DIGIT_BITS;
        for (column, sign) in
            [&largest, &-&largest].into_iter().flat_map(|column| [(column, -1), (column, 1)])
        {
            let largest_residues = PRIMES.map(|prime| {
                let cofactor = u64::try_from(&modulus / prime % prime).unwrap();
                let residue = i64::try_from(column * inverse(cofactor, prime) % prime).unwrap();
                let (prime, bound) = (prime as i64, prime as i64 * 32 / 10);
                (sign * (bound - (bound - sign * residue).rem_euclid(prime))) as i32
            });
            let mut digits = [[0; DIGIT_BYTES]; 4];
            let data = [largest_residues, [0; LANES], [0; LANES], [0; LANES]];
            remainders::recover(lanes, shape, &data.map(cast), &mut digits);
            assert_eq!(BigInt::from_signed_bytes_le(digits.as_flattened()), *column);
        }
    }
    on_each_back_end!(check);
}

#[track_caller]
fn assert_product<L: SignedLanes>(staircase: &Staircase<L>, n: &BigUint, theta: &[u64]) {
    let whole_product = multiply(Backend::detect(), &limbs::of(n), theta, 0);
    let exact = limbs::to_big(&whole_product[theta.len() - 1..]);
    let error = BigInt::from(staircase.times(n, limbs::to_big)) - BigInt::from(exact);
    assert!(*error.magnitude() <= BigUint::ONE, "{} and {} limbs", limbs::count(n), theta.len());
}

/// Returns a fraction of `length` limbs whose digits are all `digit`.
fn repeating(digit: u128, length: usize) -> Vec<u64> {
    let bytes = digit.to_le_bytes().into_iter().take(DIGIT_BYTES).rev().cycle();
    let mut limbs = limbs::of(&BigUint::from_bytes_be(&Vec::from_iter(bytes.take(8 * length))));
    limbs.resize(length, 0);
    limbs
}

#[test]
fn every_shape_gives_the_product_to_its_last_limb() {
    fn check<L: SignedLanes>(lanes: L) {
        let shapes = [4, 8, 16, 32]
            .into_iter()
            .flat_map(|length| (1..=MOST_BLOCKS).map(move |blocks| Shape { length, blocks }));
        let others = [(2, 14), (64, 7), (512, 2), (1024, 3), (2048, 1), (2048, 5)];
        for shape in shapes.chain(others.map(|(length, blocks)| Shape { length, blocks })) {
            let length = DIGIT_BYTES * shape.digits() / 8 - GUARD_LIMBS;
            let mut tiny = vec![0; length];
            tiny[0] = u64::MAX;
            let [random_theta, ones, runs] =
                [random(length, 1), all_ones(length), in_runs(length, 2)].each_ref().map(limbs::of);
            for theta in [random_theta, ones, runs, tiny, repeating(1 << 103, length)] {
                let staircase = Staircase::with_shape(lanes, &theta, shape).unwrap();
                for n in [
                    random(length, 3),
                    all_ones(length),
                    in_runs(length / 2 + 1, 4),
                    BigUint::ONE,
                    BigUint::ZERO,
                ] {
                    assert_product(&staircase, &n, &theta);
                }
            }
        }
    }
    on_each_back_end!(check);
}

#[test]
fn a_fraction_is_taken_exactly_while_the_primes_hold_its_largest_column() {
    fn check<L: SignedLanes>(lanes: L) {
        let length = DIGIT_BYTES * (LARGEST_COLUMN >> 103) as usize / 8;
        assert!(length > 170_000);
        // These are the largest balanced digits of each sign.
        for digit in [(1 << 103) - 1, 1 << 103] {
            assert!(Staircase::new(lanes, &repeating(digit, length + 4)).is_none());
            let theta = repeating(digit, length - 2);
            assert_product(&Staircase::new(lanes, &theta).unwrap(), &all_ones(length - 2), &theta);
        }
    }
    on_each_back_end!(check);
}

#[test]
fn the_longest_blocks_have_their_roots_of_unity() {
    let length = 1 << (ORDER_BITS - 1);
    let theta = limbs::of(&random(length, 1));
    let with_length = |length| Staircase::with_shape(Plain, &theta, Shape { length, blocks: 1 });
    assert_product(
        &with_length(length).unwrap(),
        &(power_of_two(64 * length as u64) / 7_u8),
        &theta,
    );
    assert!(with_length(2 * length).is_none());
}
