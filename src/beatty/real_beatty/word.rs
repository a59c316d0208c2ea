//! The Sturmian word of a sequence, which says where its terms rise by the longer of their two gaps.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::RealBeatty;
use crate::arith::decimal::for_message;
use crate::arith::natural::Natural;
use crate::error::{Error, ErrorKind};
use crate::sequences::rotation::Rotation;

impl RealBeatty {
    /// Yields the Sturmian word from `index` on. Letter n is 0 if terms n and n + 1 differ by ⌊α⌋, and 1 if they
    /// differ by one more. The word of a rational slope is periodic.
    ///
    /// The first letter costs two terms. Each later one costs a machine addition, unless nα + β is within about
    /// 2^-32 of an integer. With a rational slope and offset, or a slope that near an integer, each costs a term.
    ///
    /// ```
    /// use impartial::RealBeatty;
    ///
    /// let word: Result<Vec<_>, _> = RealBeatty::new("1/e".parse()?)?.word_from(&1_u8).take(8).collect();
    /// assert_eq!(word?, [0, 1, 0, 0, 1, 0, 0, 1]);
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An error is yielded, and ends the word. Besides a [tie](Self#ties-and-errors), it is
    /// [`InvalidInput`](ErrorKind::InvalidInput) where two terms differ by any other amount. That happens only among
    /// the integers 1, 2, 3, ... with which a [complement](Self::complement) can start.
    pub fn word_from<N: Natural>(
        &self,
        index: &N,
    ) -> impl Iterator<Item = Result<u8, Error>> + use<N> {
        let (sequence, index) = (self.clone(), index.to_big());
        let mut word =
            Some(Word { sequence, index, steps: 0, term: None, rotation: None, short_gap: None });
        std::iter::from_fn(move || {
            let letter = word.as_mut()?.next();
            word.take_if(|_| letter.is_err());
            Some(letter)
        })
    }
}

/// The next letter is the one at `index` + `steps`.
struct Word {
    sequence: RealBeatty,
    index: BigUint,
    /// How many letters the rotation has given. It loses its precision before this can overflow.
    steps: u64,
    /// The term at `index`, once it is known.
    term: Option<BigInt>,
    rotation: Option<Rotation>,
    /// ⌊α⌋, once it is known.
    short_gap: Option<BigInt>,
}

impl Word {
    #[inline]
    fn next(&mut self) -> Result<u8, Error> {
        let Some(rises) = self.rotation.as_mut().and_then(Rotation::advance) else {
            return self.next_from_terms();
        };
        self.steps += 1;
        Ok(rises.into())
    }

    fn next_from_terms(&mut self) -> Result<u8, Error> {
        let (sequence, steps) = (&self.sequence, std::mem::take(&mut self.steps));
        let meter = &mut sequence.meter();
        self.index += steps;
        let before = match self.term.take().filter(|_| steps == 0) {
            Some(term) => term,
            None => sequence.term_and_fraction(&self.index, meter)?.0,
        };
        self.index += 1_u8;
        let (after, fraction) = sequence.term_and_fraction(&self.index, meter)?;
        let short_gap =
            self.short_gap.take().map_or_else(|| sequence.line.slope.floor_within(meter), Ok)?;
        let letter = (&after - before - &short_gap).to_u8().filter(|&letter| letter <= 1);
        self.rotation = sequence.line.rotation(fraction).map(|(_, rotation)| rotation);
        (self.term, self.short_gap) = (Some(after), Some(short_gap));
        letter.ok_or_else(|| {
            let index = for_message(&(&self.index - 1_u8));
            let message = format!(
                "there is no letter {index}, because this complement starts with terms that do not follow its slope"
            );
            Error::new(ErrorKind::InvalidInput, message)
        })
    }
}
