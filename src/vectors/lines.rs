//! A set of used lines that finds the next free one quickly.

/// A growing set of bits. Each level above the first has a bit for each full word of the one below.
#[derive(Default)]
pub(super) struct Lines {
    levels: Vec<Vec<u64>>,
}

impl Lines {
    /// Returns the bytes by which inserting `line` makes the set grow.
    pub(super) fn growth(&self, line: u64) -> u64 {
        // The vectors may have twice the room that they need.
        16 * (line / 64 + 1).saturating_sub(self.levels.first().map_or(0, Vec::len) as u64)
    }

    pub(super) fn insert(&mut self, mut line: u64) {
        for level in 0.. {
            if level == self.levels.len() {
                self.levels.push(Vec::new());
            }
            let (words, index) = (&mut self.levels[level], (line / 64) as usize);
            if words.len() <= index {
                words.resize(index + 1, 0);
            }
            words[index] |= 1 << (line % 64);
            if words[index] != u64::MAX {
                return;
            }
            line /= 64;
        }
    }

    #[inline]
    fn word(&self, level: usize, index: u64) -> u64 {
        let word = self
            .levels
            .get(level)
            .zip(usize::try_from(index).ok())
            .and_then(|(words, index)| words.get(index));
        word.copied().unwrap_or(0)
    }

    /// Returns the bits of the 64 lines from `line` on.
    #[inline]
    pub(super) fn window(&self, line: u64) -> u64 {
        ((u128::from(self.word(0, line / 64 + 1)) << 64 | u128::from(self.word(0, line / 64)))
            >> (line % 64)) as u64
    }

    /// Returns the first line from `line` on that is not in the set.
    pub(super) fn next_free(&self, line: u64) -> u64 {
        self.next_free_at(0, line)
    }

    fn next_free_at(&self, level: usize, bit: u64) -> u64 {
        let word = self.word(level, bit / 64) | ((1 << (bit % 64)) - 1);
        if word != u64::MAX {
            return bit / 64 * 64 + u64::from(word.trailing_ones());
        }
        let index = self.next_free_at(level + 1, bit / 64 + 1);
        index * 64 + u64::from(self.word(level, index).trailing_ones())
    }
}
