//! The P-positions of Moore's Nim that are within reach, built one binary place at a time.
//!
//! From the top down, a heap keeps its digits until it drops a 1. Below that place it is *free*: any
//! digits leave it smaller. At most k heaps may become free. With f free heaps, a place can gain up
//! to f ones or lose up to k - f, which covers each remainder modulo k + 1 exactly once. So no choice
//! leads to a dead end, and counting through the choices lists the P-positions without a search.

use num_bigint::BigUint;

pub(super) struct Descent {
    from: Vec<BigUint>,
    to: Vec<BigUint>,
    /// The heaps, longest first. Each binary place concerns only a prefix of them.
    by_length: Vec<usize>,
    /// k + 1.
    modulus: usize,
    places: u64,
    /// Each heap is free at the places below this one.
    free_below: Vec<u64>,
    /// At the open place: the heaps that may drop a 1, each with whether it does.
    drops: Subset,
    /// At the open place: the free heaps, each with whether it has a 1.
    ones: Subset,
}

impl Descent {
    /// Stands at the first P-position. That is `from` itself, if it is one.
    pub(super) fn new(from: Vec<BigUint>, max_heaps: usize) -> Self {
        let mut by_length: Vec<usize> = (0..from.len()).collect();
        by_length.sort_by_key(|&heap| std::cmp::Reverse(from[heap].bits()));
        let mut descent = Self {
            by_length,
            to: from.clone(),
            modulus: max_heaps.min(from.len()) + 1,
            places: from.iter().map(BigUint::bits).max().unwrap_or(0),
            free_below: vec![0; from.len()],
            drops: Subset::default(),
            ones: Subset::default(),
            from,
        };
        descent.fill_below(descent.places);
        descent
    }

    /// Returns the current P-position, unless it is where the descent started.
    pub(super) fn position(&self) -> Option<&[BigUint]> {
        (self.to != self.from).then_some(&self.to)
    }

    /// Changes the lowest place that has another choice, and returns the new P-position.
    pub(super) fn advance(&mut self) -> Option<&[BigUint]> {
        let place = (0..self.places).find(|&place| self.choose_next(place))?;
        self.write(place);
        self.fill_below(place);
        Some(&self.to)
    }

    /// Gives each lower place its first choice, the one that frees the fewest heaps.
    fn fill_below(&mut self, top: u64) {
        for place in (0..top).rev() {
            self.open(place);
            let excess = self.drops.heaps.len() % self.modulus;
            let can_fill_up = excess + self.ones.heaps.len() >= self.modulus;
            self.drops.choose_first(if can_fill_up { 0 } else { excess });
            self.ones.choose_first(if can_fill_up { self.modulus - excess } else { 0 });
            self.write(place);
        }
    }

    /// After all subsets of the same sizes, one more heap drops its 1 and one more free heap has one.
    fn choose_next(&mut self, place: u64) -> bool {
        self.open(place);
        if self.ones.choose_next() || self.drops.choose_next() {
            return true;
        }
        let (drops, ones) = (self.drops.size() + 1, self.ones.size() + 1);
        self.drops.choose_first(drops);
        self.ones.choose_first(ones);
        let free = self.ones.heaps.len();
        drops <= self.drops.heaps.len() && ones <= free && drops + free < self.modulus
    }

    fn open(&mut self, place: u64) {
        self.drops.clear();
        self.ones.clear();
        for &heap in reaching(&self.by_length, &self.from, place) {
            let (from, to) = (&self.from[heap], &self.to[heap]);
            if place < self.free_below[heap] {
                self.ones.push(heap, to.bit(place));
            } else if from.bit(place) {
                self.drops.push(heap, !to.bit(place));
            }
        }
    }

    fn write(&mut self, place: u64) {
        // A heap that is in neither subset may still have a 1 from when it was free.
        for &heap in reaching(&self.by_length, &self.from, place) {
            self.to[heap].set_bit(place, false);
        }
        for (heap, is_dropped) in self.drops.entries() {
            self.to[heap].set_bit(place, !is_dropped);
            self.free_below[heap] = if is_dropped { place } else { 0 };
        }
        self.ones.entries().for_each(|(heap, has_one)| self.to[heap].set_bit(place, has_one));
    }
}

/// Yields the heaps that have a binary digit at `place`.
fn reaching<'a>(
    by_length: &'a [usize],
    heaps: &[BigUint],
    place: u64,
) -> impl Iterator<Item = &'a usize> {
    by_length.iter().take_while(move |&&heap| heaps[heap].bits() > place)
}

/// Some of a list of heaps.
#[derive(Default)]
struct Subset {
    heaps: Vec<usize>,
    chosen: Vec<bool>,
}

impl Subset {
    fn clear(&mut self) {
        self.heaps.clear();
        self.chosen.clear();
    }

    fn push(&mut self, heap: usize, is_chosen: bool) {
        self.heaps.push(heap);
        self.chosen.push(is_chosen);
    }

    fn entries(&self) -> impl Iterator<Item = (usize, bool)> {
        self.heaps.iter().copied().zip(self.chosen.iter().copied())
    }

    fn size(&self) -> usize {
        self.chosen.iter().filter(|&&is_chosen| is_chosen).count()
    }

    fn choose_first(&mut self, size: usize) {
        self.chosen.iter_mut().enumerate().for_each(|(rank, is_chosen)| *is_chosen = rank < size);
    }

    /// Moves to the next subset of this size. After the last, it returns `false` and to the first.
    fn choose_next(&mut self) -> bool {
        let Some(rank) = self.chosen.windows(2).position(|pair| pair == [true, false]) else {
            self.chosen.reverse();
            return false;
        };
        self.chosen.swap(rank, rank + 1);
        self.chosen[..rank].reverse();
        true
    }
}
