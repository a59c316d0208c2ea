//! The games whose values follow from the digits of the coin (*Winning Ways*, chapter 14).

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::turnips;
use crate::arith::limbs::power_of_two;
use crate::budget::Meter;
use crate::error::Error;
use crate::games::coins::turning::turn::{Turn, Turns, linear_steps};

#[derive(Clone, Copy)]
pub(crate) enum Formula {
    Twins,
    TurningTurtles,
    MockTurtles,
    Triplets,
    Ruler,
    Motley,
    Turnips,
}

impl Formula {
    pub(super) const ALL: [(&str, Self); 7] = [
        ("2", Self::Twins),
        ("1-2", Self::TurningTurtles),
        ("1-3", Self::MockTurtles),
        ("3", Self::Triplets),
        ("1+C", Self::Ruler),
        ("1+", Self::Motley),
        ("3E", Self::Turnips),
    ];

    pub(super) fn value(self, coin: &BigUint, meter: &mut Meter<'_>) -> Result<BigUint, Error> {
        meter.spend(linear_steps(coin.bits()))?;
        Ok(match self {
            Self::Twins => coin.clone(),
            Self::TurningTurtles => coin + 1_u8,
            Self::MockTurtles => odious(coin),
            Self::Triplets if coin.bits() <= 1 => BigUint::ZERO,
            Self::Triplets => odious(&(coin - 2_u8)),
            Self::Ruler => power_of_two(coin.trailing_ones()),
            Self::Motley => {
                let bits = coin.to_u64().unwrap_or(u64::MAX);
                // The value, a total and a target are held at once.
                meter.expect_memory(bits / 2)?;
                meter.spend(linear_steps(bits))?;
                power_of_two(bits)
            }
            Self::Turnips => turnips::value(coin, meter)?,
        })
    }

    pub(super) fn value_bits(self, coin: &BigUint) -> u64 {
        match self {
            Self::Twins => coin.bits(),
            Self::Motley => coin.to_u64().unwrap_or(u64::MAX).saturating_add(1),
            Self::Turnips => turnips::value_bits(coin),
            _ => coin.bits() + 1,
        }
    }

    pub(super) fn turns_to(
        self,
        coin: &BigUint,
        target: &BigUint,
        wanted: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Turns>, Error> {
        meter.spend(4 * linear_steps(coin.bits().max(target.bits())))?;
        let with =
            |other: Option<BigUint>| Turns::one(Turn::of(other.into_iter().chain([coin.clone()])));
        Ok(match self {
            Self::Twins => (target < coin).then(|| with(Some(target.clone()))),
            Self::TurningTurtles => {
                (target <= coin).then(|| with((*target != BigUint::ZERO).then(|| target - 1_u8)))
            }
            Self::MockTurtles => Turns::lazy(mock_turtles_turns(coin.clone(), target)),
            Self::Triplets if coin.bits() <= 1 => None,
            Self::Triplets => {
                Turns::lazy(mock_turtles_turns(coin - 2_u8, target).flat_map(as_triplets))
            }
            Self::Ruler => ruler_turn(coin, target, meter)?.map(Turns::one),
            Self::Motley => motley_turn(coin, target, meter)?.map(Turns::one),
            Self::Turnips => turnips::turns_to(coin, target, wanted, meter)?,
        })
    }
}

/// Returns whichever of 2n and 2n + 1 has an odd number of ones, which is the value in Mock Turtles.
fn odious(number: &BigUint) -> BigUint {
    (number << 1_u8) + (1 - number.count_ones() % 2)
}

/// One value has an odd number of ones, and the XOR of two has an even number. Without their last
/// bits, the values are the coins themselves.
fn mock_turtles_turns(coin: BigUint, target: &BigUint) -> impl Iterator<Item = Turn> + use<> {
    let (half, is_odious) = (target >> 1_u8, target.count_ones() % 2 == 1);
    let alone = (*target == BigUint::ZERO).then(|| Turn::of([coin.clone()]));
    let with_one = (is_odious && half < coin).then(|| Turn::of([half.clone(), coin.clone()]));
    // Of two coins with the XOR `half`, the higher has a 1 at the top place of `half`.
    let top_place = half.bits().checked_sub(1).filter(|_| !is_odious);
    let higher = std::iter::successors(top_place.map(power_of_two), move |higher| {
        Some((higher + 1_u8) | power_of_two(top_place?))
    });
    let with_two = higher.map_while(move |higher| {
        (higher < coin).then(|| Turn::of([&higher ^ &half, higher, coin.clone()]))
    });
    alone.into_iter().chain(with_one).chain(with_two)
}

/// Triplets is Mock Turtles behind two coins of value 0, which fill a turn up to three coins.
fn as_triplets(turn: Turn) -> impl Iterator<Item = Turn> {
    let fillings: &[&[u8]] = match turn.count() {
        1 => &[&[0, 1]],
        2 => &[&[0], &[1]],
        _ => &[&[]],
    };
    fillings.iter().map(move |filling| {
        let moved = turn.coins::<BigUint>().map(|coin| coin + 2_u8);
        Turn::of(filling.iter().map(|&coin| coin.into()).chain(moved))
    })
}

/// The XOR of the values of the coins below n is the Gray code of n, so one run has each XOR.
fn ruler_turn(
    coin: &BigUint,
    target: &BigUint,
    meter: &mut Meter<'_>,
) -> Result<Option<Turn>, Error> {
    let (mut decoded, mut shift) = (target.clone(), 1);
    while shift < target.bits() {
        meter.spend(linear_steps(target.bits()))?;
        decoded ^= &decoded >> shift;
        shift *= 2;
    }
    let lowest = decoded ^ coin;
    Ok((lowest <= *coin).then(|| Turn::Run { lowest, highest: coin.clone() }))
}

/// Each coin is one bit of the value.
fn motley_turn(
    coin: &BigUint,
    target: &BigUint,
    meter: &mut Meter<'_>,
) -> Result<Option<Turn>, Error> {
    if *coin < target.bits().into() {
        return Ok(None);
    }
    meter.expect_memory(target.count_ones() * 2 * size_of::<BigUint>() as u64)?;
    meter.spend(target.count_ones() + target.bits() / 16)?;
    let others = (0..target.bits()).filter(|&place| target.bit(place)).map(BigUint::from);
    Ok(Some(Turn::of(others.chain([coin.clone()]))))
}
