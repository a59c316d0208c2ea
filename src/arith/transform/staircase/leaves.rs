//! The triangle of products in a leaf, as straight code for each number of blocks.

use std::hint::black_box;

use bytemuck::Zeroable;

use super::field::Field;
use crate::arith::lanes::SignedLanes;

/// More blocks would not fit in the sixteen registers of AVX2.
pub(super) const MOST_BLOCKS: usize = 14;
/// A sum of this many products is below 1.8p in size once it is divided by 2^32. A longer one must shrink.
const MOST_UNSHRUNK: usize = 9;

/// Takes some leaves of n, as many leaves of θ, and their number. A leaf of θ may be the longer.
pub(super) type Kernel<L> =
    fn(&Field<L>, &mut [<L as SignedLanes>::Signed], &[<L as SignedLanes>::Signed], usize);

pub(super) fn kernel<L: SignedLanes>(blocks: usize) -> Kernel<L> {
    macro_rules! kernels {
        ($($blocks:literal)*) => { [$(multiply::<L, $blocks>),*] };
    }
    let kernels: &[Kernel<L>; MOST_BLOCKS] = &const { kernels!(1 2 3 4 5 6 7 8 9 10 11 12 13 14) };
    kernels[blocks - 1]
}

fn multiply<L: SignedLanes, const BLOCKS: usize>(
    field: &Field<L>,
    data: &mut [L::Signed],
    windows: &[L::Signed],
    leaves: usize,
) {
    field.lanes.enter(
        #[inline(always)]
        || {
            let (field, stride) = (*field, windows.len() >> leaves.ilog2());
            let mut dealt = [L::Factors::zeroed(); BLOCKS];
            for (index, leaf) in data.as_chunks_mut().0.iter_mut().enumerate() {
                let windows =
                    windows[index * stride..].first_chunk().expect("θ has no fewer blocks");
                triangle(field, leaf, windows, &mut dealt);
            }
        },
    );
}

/// Entry J becomes the sum over d of entry J + d times window d, divided by 2^32.
///
/// One group of lanes is finished before the other starts, so that the leaf stays in registers. The windows
/// stay in memory: hiding their address makes the compiler read them again, where it would spill the leaf.
#[inline(always)]
fn triangle<L: SignedLanes, const BLOCKS: usize>(
    field: Field<L>,
    leaf: &mut [L::Signed; BLOCKS],
    windows: &[L::Signed; BLOCKS],
    second_windows: &mut [L::Factors; BLOCKS],
) {
    // The compiler unrolls a short loop inside straight code, but not a triangle of two loops.
    macro_rules! for_each_row {
        ($row:ident => $body:block) => { for_each_row!($row $body 0 1 2 3 4 5 6 7 8 9 10 11 12 13) };
        ($row:ident $body:block $($index:literal)*) => {$(
            if const { $index < BLOCKS } {
                let $row = $index % BLOCKS;
                $body
            }
        )*};
    }
    let (lanes, entries, zero) = (field.lanes, *leaf, L::Sums::zeroed());
    let (mut first_sums, mut second_entries) = ([zero; BLOCKS], [L::Factors::zeroed(); BLOCKS]);
    for (second, &window) in second_windows.iter_mut().zip(windows) {
        *second = lanes.deal(window)[1];
    }
    for_each_row!(row => {
        let (mut sum, windows) = (zero, black_box(windows));
        for place in row..BLOCKS {
            let (entry, window) = (lanes.deal(entries[place]), lanes.deal(windows[place - row]));
            sum = lanes.add_products(sum, entry[0], window[0]);
        }
        first_sums[row] = field.clear_low_words(sum, 0);
    });
    for (second, &entry) in second_entries.iter_mut().zip(&entries) {
        *second = lanes.deal(entry)[1];
    }
    for_each_row!(row => {
        let (mut sum, windows) = (zero, black_box(&*second_windows));
        for place in row..BLOCKS {
            sum = lanes.add_products(sum, second_entries[place], windows[place - row]);
        }
        let value = lanes.high_words([first_sums[row], field.clear_low_words(sum, 1)]);
        leaf[row] = if BLOCKS - row > MOST_UNSHRUNK { field.shrink(value) } else { value };
    });
}
