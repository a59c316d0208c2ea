//! Counts the options of one heap under a take-and-break code, and finds the one at a given index.
//! Nothing is listed. The order is that of [`CodeDigits::options`].

use num_bigint::BigUint;
use num_traits::{CheckedSub, One, ToPrimitive, Zero};

use super::digits::CodeDigits;
use crate::heaps::digit::{Digit, UNBOUNDED, counts_up_to, has_count, largest_count};
use crate::heaps::lists::falls_within;
use crate::theory::formulas::best_play::pass_groups;
use crate::theory::unwritable::{MOST_LISTED_PARTS, Unwritable};

impl CodeDigits {
    pub(super) fn option_count(&self, heap: &BigUint) -> BigUint {
        if self.has_unwritable_option(heap) {
            return Unwritable::TooLarge.refuse().unwrap_or_default();
        }
        let first = with_rests(&self.first, heap).map(|(digit, rest)| options(digit, &rest, None));
        let repeating = heap.checked_sub(&self.first.len().into());
        first.sum::<BigUint>()
            + repeating.map_or(BigUint::ZERO, |rest| self.repeating_options(&rest))
            + u8::from(self.empties(heap))
    }

    /// Returns the parts of the option at `index`, or else lowers `index` by the number of options.
    pub(super) fn nth_option(&self, heap: &BigUint, index: &mut BigUint) -> Option<Vec<BigUint>> {
        nth_among(&self.first, heap, index).or_else(|| self.nth_repeating(heap, index)).or_else(
            || falls_within(index, u8::from(self.empties(heap))).then(|| vec![BigUint::ZERO]),
        )
    }

    /// Does the same among the options of the block that leave a part.
    fn nth_repeating(&self, heap: &BigUint, index: &mut BigUint) -> Option<Vec<BigUint>> {
        let rest = heap.checked_sub(&self.first.len().into())?;
        // The first round needs no count of all options, so it has an answer wherever their list has one.
        if let Some(parts) = nth_among(&self.block, &rest, index) {
            return Some(parts);
        }
        if self.has_unwritable_option(heap) {
            return Unwritable::TooLarge.refuse();
        }
        let rest = rest.checked_sub(&self.block.len().into())?;
        let blocks = self.pass_blocks(&rest, index)?;
        nth_among(&self.block, &(rest - blocks * self.block.len()), index)
    }

    fn has_unwritable_option(&self, heap: &BigUint) -> bool {
        let is_too_long = |(digit, rest): (Digit, BigUint)| {
            has_count(digit.counts(), UNBOUNDED) && rest > MOST_LISTED_PARTS.into()
        };
        let repeating = heap.checked_sub(&self.first.len().into()).unwrap_or_default();
        with_rests(&self.first, heap).chain(with_rests(&self.block, &repeating)).any(is_too_long)
    }

    /// Counts the options of all rounds of the block, if its first digit leaves `rest` tokens.
    fn repeating_options(&self, rest: &BigUint) -> BigUint {
        let stride = Some(self.block.len());
        with_rests(&self.block, rest).map(|(digit, rest)| options(digit, &rest, stride)).sum()
    }

    /// Returns how many whole rounds of the block come before the option at `index`, and lowers `index`
    /// by their options. `None` means that the block has no options.
    fn pass_blocks(&self, rest: &BigUint, index: &mut BigUint) -> Option<BigUint> {
        let with_parts = self.block.iter().filter(|digit| digit.counts() > 1).count();
        let most_blocks = (with_parts > 0).then(|| rest / self.block.len())?;
        if self.block.iter().all(|digit| largest_count(digit.counts()) <= 1) {
            let blocks = most_blocks.min(&*index / with_parts);
            *index -= &blocks * with_parts;
            return Some(blocks);
        }
        Some(pass_groups(most_blocks, index, |blocks| {
            self.repeating_options(&(rest - blocks * self.block.len()))
        }))
    }
}

/// Pairs each digit with the tokens that its take leaves, if the first leaves `rest`.
fn with_rests(digits: &[Digit], rest: &BigUint) -> impl Iterator<Item = (Digit, BigUint)> {
    let pair = |(take, &digit): (usize, &Digit)| Some((digit, rest.checked_sub(&take.into())?));
    digits.iter().enumerate().filter(|(_, digit)| digit.counts() > 1).map_while(pair)
}

fn nth_among(digits: &[Digit], rest: &BigUint, index: &mut BigUint) -> Option<Vec<BigUint>> {
    with_rests(digits, rest).find_map(|(digit, rest)| nth_split(digit, rest, index))
}

/// Counts the splits of `rest` tokens that a digit allows. With a stride, it adds those of every rest that
/// is smaller by a multiple of the stride.
fn options(digit: Digit, rest: &BigUint, stride: Option<usize>) -> BigUint {
    let counts = counts_up_to(digit.counts(), rest.to_usize().unwrap_or(usize::MAX));
    counts.flat_map(|count| unequal_and_equal(digit, count, rest, stride)).sum()
}

/// Does the work of [`options`] for one count of parts. The splits into equal parts are counted on their own.
fn unequal_and_equal(
    digit: Digit,
    count: usize,
    rest: &BigUint,
    stride: Option<usize>,
) -> [BigUint; 2] {
    let equal = rest
        .checked_sub(&count.into())
        .map_or(BigUint::ZERO, |spare| ways(spare, [count].into_iter().chain(stride).collect()));
    let unequal = match (has_count(digit.mixed, count), has_count(digit.different, count)) {
        _ if count == 1 => BigUint::ZERO,
        (true, _) => partitions(rest, count, (&BigUint::one(), 0), stride) - &equal,
        (false, true) => partitions(rest, count, (&BigUint::one(), 1), stride),
        (false, false) => BigUint::ZERO,
    };
    [unequal, if has_count(digit.equal, count) { equal } else { BigUint::ZERO }]
}

/// Returns the split of `rest` tokens at `index`, or else lowers `index` by the number of splits.
fn nth_split(digit: Digit, rest: BigUint, index: &mut BigUint) -> Option<Vec<BigUint>> {
    for count in counts_up_to(digit.counts(), rest.to_usize().unwrap_or(usize::MAX)) {
        if count as u64 > MOST_LISTED_PARTS {
            return Unwritable::TooLarge.refuse();
        }
        let [unequal, equal] = unequal_and_equal(digit, count, &rest, None);
        if falls_within(index, unequal) {
            return Some(nth_partition(rest, count, !has_count(digit.mixed, count), index));
        }
        if falls_within(index, equal) {
            return Some(vec![rest / count; count]);
        }
    }
    None
}

/// Returns the partition at `index` in lexicographic order, in which equal parts would come last.
fn nth_partition(
    mut rest: BigUint,
    count: usize,
    must_differ: bool,
    index: &mut BigUint,
) -> Vec<BigUint> {
    let (mut parts, mut least, gap) = (Vec::new(), BigUint::one(), u8::from(must_differ));
    for left in (3..=count).rev() {
        let from = |raise: &BigUint| partitions(&rest, left, (&(&least + raise), gap), None);
        let part = pass_groups(&rest / left, index, from) + least;
        (rest, least) = (rest - &part, &part + gap);
        parts.push(part);
    }
    let smaller = least + &*index;
    parts.extend([smaller.clone(), rest - smaller]);
    parts
}

/// Counts the ways to split `total` into `count` ascending parts that start at `least` or higher, and lie at
/// least `gap` apart.
fn partitions(
    total: &BigUint,
    count: usize,
    (least, gap): (&BigUint, u8),
    stride: Option<usize>,
) -> BigUint {
    let smallest = least * count + u128::from(gap) * count as u128 * (count as u128 - 1) / 2;
    // Each way adds the spare tokens in layers, and a layer gives one token to each of the largest parts.
    total
        .checked_sub(&smallest)
        .map_or(BigUint::ZERO, |spare| ways(spare, (1..=count).chain(stride).collect()))
}

/// Returns the coefficient of x^total in the product of 1/(1 - x^size) over all sizes.
///
/// The method is that of Bostan and Mori. Multiplying above and below by 1 + x^size for each odd size leaves
/// a denominator in x², so only every second term of the numerator matters, and the total is halved.
fn ways(mut total: BigUint, mut sizes: Vec<usize>) -> BigUint {
    match sizes[..] {
        [size] => return u8::from((total % size).is_zero()).into(),
        [1, size] => return total / size + 1_u8,
        [1, 2, 3] => return ((total + 3_u8).pow(2) + 6_u8) / 12_u8,
        _ => {}
    }
    let mut numerator = vec![BigUint::one()];
    while !total.is_zero() {
        let needed = total.to_usize().map_or(usize::MAX, |total| total.saturating_add(1));
        for size in &mut sizes {
            if size.is_multiple_of(2) {
                *size /= 2;
                continue;
            }
            numerator.resize(needed.min(numerator.len() + *size), BigUint::ZERO);
            for power in (*size..numerator.len()).rev() {
                let (lower, higher) = numerator.split_at_mut(power);
                higher[0] += &lower[power - *size];
            }
        }
        numerator = numerator.into_iter().skip(total.bit(0).into()).step_by(2).collect();
        total >>= 1;
    }
    numerator.into_iter().next().unwrap_or_default()
}
