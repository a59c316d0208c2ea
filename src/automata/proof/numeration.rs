//! The ways of writing a number as digits.

use std::fmt;

/// Digit i has the weight U(i), where U(0) = 1 and U(i) = a·U(i - 1) + b·U(i - 2).
///
/// With b = 0 this is base a. With a ≥ b ≥ 1, U(1) is a + 1, the digits go up to a, and the digit a
/// must be followed by one below b. Each number then has exactly one such *greedy* word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numeration {
    pub(crate) a: u8,
    pub(crate) b: u8,
}

impl Numeration {
    pub(crate) const ZECKENDORF: Self = Self { a: 1, b: 1 };

    /// Returns the number of digits, which is also U(1).
    pub(crate) fn radix(self) -> usize {
        usize::from(self.a) + usize::from(self.b > 0)
    }

    /// Returns the number of letters. A letter is a digit of each of two heaps.
    pub(crate) fn letters(self) -> usize {
        self.radix().pow(2)
    }

    pub(crate) fn letter(self, first: u8, second: u8) -> usize {
        usize::from(first) * self.radix() + usize::from(second)
    }

    /// Yields the digits of a letter that has `tracks` of them.
    pub(crate) fn digits(self, letter: usize, tracks: u32) -> impl Iterator<Item = u8> {
        (0..tracks).rev().map(move |track| (letter / self.radix().pow(track) % self.radix()) as u8)
    }

    /// Whether `digit` may follow `previous` in a greedy word.
    pub(crate) fn may_follow(self, previous: u8, digit: u8) -> bool {
        usize::from(digit) < if previous == self.a { self.b.into() } else { self.radix() }
    }

    /// Yields the weights that fit in 120 bits.
    pub(crate) fn weights(self) -> impl Iterator<Item = u128> {
        let next = move |&(last, own): &(u128, u128)| {
            Some((own, u128::from(self.a) * own + u128::from(self.b) * last))
        };
        std::iter::successors(Some((1, self.radix() as u128)), next)
            .map(|pair| pair.0)
            .take_while(|&weight| weight < 1 << 120)
    }

    /// Returns the greedy word of a number, in `length` digits. They must be enough.
    pub(crate) fn word(self, mut number: u128, length: usize) -> Vec<u8> {
        let weights: Vec<u128> = self.weights().take(length).collect();
        let digit = |weight: &u128| {
            let digit = if number < *weight { 0 } else { number / weight };
            number -= digit * weight;
            digit as u8
        };
        weights.iter().rev().map(digit).collect()
    }

    /// Returns the letters of a cell, without leading zeros.
    pub(crate) fn letters_of(self, cell: [u64; 2]) -> Vec<usize> {
        let length =
            self.weights().take_while(|&weight| weight <= cell[0].max(cell[1]).into()).count();
        let [first, second] = cell.map(|heap| self.word(heap.into(), length));
        first.into_iter().zip(second).map(|(first, second)| self.letter(first, second)).collect()
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = |factor: u8| if factor == 1 { String::new() } else { factor.to_string() };
        match *self {
            Self::ZECKENDORF => write!(formatter, "Zeckendorf"),
            Self { a, b: 0 } => write!(formatter, "base {a}"),
            Self { a, b } => {
                write!(formatter, "U(n) = {}U(n - 1) + {}U(n - 2)", times(a), times(b))
            }
        }
    }
}
