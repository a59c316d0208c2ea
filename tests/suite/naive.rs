//! The definitions, written as plainly as possible, for the fast code to be held against.

use std::collections::HashMap;

use impartial::{BigUint, ImpartialGame};

pub(crate) fn mex(values: &[u32]) -> u32 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    (0..).zip(&sorted).take_while(|(place, value)| place == *value).count() as u32
}

/// Memoised recursion that uses nothing of a game but its moves.
pub(crate) struct Naive<G: ImpartialGame> {
    game: G,
    values: HashMap<G::Position, u32>,
    misere_losses: HashMap<G::Position, bool>,
    lengths: HashMap<(G::Position, bool), u32>,
}

impl<G: ImpartialGame> Naive<G> {
    pub(crate) fn new(game: G) -> Self {
        Self {
            game,
            values: HashMap::new(),
            misere_losses: HashMap::new(),
            lengths: HashMap::new(),
        }
    }

    fn options(&self, position: &G::Position) -> Vec<G::Position> {
        self.game.moves(position).collect()
    }

    pub(crate) fn value(&mut self, position: &G::Position) -> u32 {
        if let Some(&value) = self.values.get(position) {
            return value;
        }
        let values: Vec<u32> = self.options(position).iter().map(|to| self.value(to)).collect();
        *self.values.entry(position.clone()).or_insert(mex(&values))
    }

    pub(crate) fn is_misere_loss(&mut self, position: &G::Position) -> bool {
        if let Some(&is_loss) = self.misere_losses.get(position) {
            return is_loss;
        }
        let options = self.options(position);
        let is_loss = !options.is_empty() && !options.iter().any(|to| self.is_misere_loss(to));
        *self.misere_losses.entry(position.clone()).or_insert(is_loss)
    }

    /// The winner takes the shortest way to a lost position, and the loser the longest way at all.
    pub(crate) fn remoteness(&mut self, position: &G::Position, is_misere: bool) -> u32 {
        let key = (position.clone(), is_misere);
        if let Some(&length) = self.lengths.get(&key) {
            return length;
        }
        let (mut winning, mut losing) = (Vec::new(), Vec::new());
        for to in self.options(position) {
            let wins = if is_misere { self.is_misere_loss(&to) } else { self.value(&to) == 0 };
            let length = self.remoteness(&to, is_misere) + 1;
            if wins { winning.push(length) } else { losing.push(length) }
        }
        let length = winning.into_iter().min().or(losing.into_iter().max()).unwrap_or(0);
        *self.lengths.entry(key).or_insert(length)
    }
}

/// ⌊nφ⌋ by an integer square root.
pub(crate) fn floor_mul_phi(n: &BigUint) -> BigUint {
    (n + (n * n * 5_u8).sqrt()) >> 1
}

/// Whether q = ⌊n/φ⌋, by the defining inequality.
pub(crate) fn is_floor_div_phi(n: &BigUint, q: &BigUint) -> bool {
    let (square, product) = (n * n, q * (q + n));
    product <= square && square < product + (q << 1) + n + 1_u8
}

/// The sequence that starts with `first` and `second`, and then adds the last two terms.
pub(crate) fn recurrence(first: u8, second: u8) -> impl Iterator<Item = BigUint> {
    let start = (BigUint::from(first), BigUint::from(second));
    std::iter::successors(Some(start), |(a, b)| Some((b.clone(), a + b))).map(|pair| pair.0)
}
