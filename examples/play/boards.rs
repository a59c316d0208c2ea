//! How each game is shown and spoken of.

use impartial::prelude::*;
use impartial::{Bachet, Budget, Nim, Playable, Race, TakeAndBreak, Wythoff};

use crate::support::wording::explain_wythoff;

/// The most tokens, or parts of a bar, that are drawn on one line.
pub(crate) const LONGEST_ROW: u32 = 60;
const MOST_KEY_NUMBERS: usize = 12;
/// A search for best play gets a fraction of a second, so that nobody waits for a move.
const STEPS_FOR_BEST_PLAY: u64 = 2_000_000;

pub(crate) trait Board: Playable<Count = u32> + Grundy + Misere + Clone {
    /// The word before a number that is typed alone.
    const VERB: &str = "take";

    fn rules(&self) -> String;
    fn draw(&self, position: &Self::Position) -> String;
    /// Says what the winner leaves.
    fn reason(&self, position: &Self::Position, is_misere: bool) -> String;

    /// Returns the game that is asked for best play. One that searches for it gives up soon.
    fn hurried(&self) -> Self {
        self.clone()
    }
}

fn draw_heaps(heaps: &[u32]) -> String {
    let row = |(number, &heap): (u32, &u32)| {
        format!("  heap {number}: {heap:>2} {}", "●".repeat(heap as usize))
    };
    (1..).zip(heaps).map(row).collect::<Vec<_>>().join("\n")
}

fn key_numbers(mut keys: impl Iterator<Item = u32>) -> String {
    let first: Vec<u32> = keys.by_ref().take(MOST_KEY_NUMBERS).collect();
    let more = if keys.next().is_some() { ", and so on" } else { "" };
    format!("The winner leaves the key numbers {first:?}{more}.")
}

impl Board for Wythoff<u32> {
    fn rules(&self) -> String {
        r#"Take from one heap, or the same from both: "take 3 from heap 1", "take 3 from both"."#
            .into()
    }

    fn draw(&self, &(first, second): &(u32, u32)) -> String {
        draw_heaps(&[first, second])
    }

    fn reason(&self, position: &(u32, u32), is_misere: bool) -> String {
        format!("The winner always leaves a losing pair. {}", explain_wythoff(position, is_misere))
    }
}

impl Board for Race<u32> {
    const VERB: &str = "add";

    fn rules(&self) -> String {
        let (most, target) = (self.max_step(), self.target());
        format!(r#"Add 1 to {most} to the total, up to {target}: "add 1", or just "1"."#)
    }

    fn draw(&self, &total: &u32) -> String {
        let (target, scale) = (*self.target(), self.target().div_ceil(LONGEST_ROW).max(1));
        let (done, left) = (total.div_ceil(scale) as usize, ((target - total) / scale) as usize);
        format!("  total: {total:>3} {}{} {target}", "█".repeat(done), "·".repeat(left))
    }

    fn reason(&self, total: &u32, is_misere: bool) -> String {
        if is_misere {
            key_numbers(self.misere_key_numbers(total))
        } else {
            key_numbers(self.key_numbers(total))
        }
    }
}

impl Board for Bachet<u32> {
    fn rules(&self) -> String {
        format!(r#"Take 1 to {} tokens: "take 1", or just "1"."#, self.max_take())
    }

    fn draw(&self, &heap: &u32) -> String {
        let more = if heap > LONGEST_ROW { "..." } else { "" };
        format!("  heap: {heap:>2} {}{more}", "●".repeat(heap.min(LONGEST_ROW) as usize))
    }

    fn reason(&self, heap: &u32, is_misere: bool) -> String {
        if is_misere {
            key_numbers(self.misere_key_numbers(heap))
        } else {
            key_numbers(self.key_numbers(heap))
        }
    }
}

impl Board for Nim<u32> {
    fn rules(&self) -> String {
        r#"Take any number from one heap: "take 3 from heap 2"."#.into()
    }

    fn draw(&self, heaps: &Vec<u32>) -> String {
        draw_heaps(heaps)
    }

    fn reason(&self, heaps: &Vec<u32>, is_misere: bool) -> String {
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let exception = if is_misere { ", or at 1 once no heap exceeds 1" } else { "" };
        format!("The winner leaves the XOR of the heaps at 0{exception}. Here it is {sum}.")
    }
}

impl Board for TakeAndBreak<u32> {
    fn rules(&self) -> String {
        format!(
            "Move in one heap, by the code {self}. Say what you take, and what you leave if you break the \
             heap:\n\"take 2 from heap 1\", \"take 1 from heap 1, leaving 3 and 1\", \"split heap 1 into 4 and 1\"."
        )
    }

    fn draw(&self, heaps: &Vec<u32>) -> String {
        draw_heaps(heaps)
    }

    fn reason(&self, heaps: &Vec<u32>, is_misere: bool) -> String {
        if is_misere {
            return "Grundy values do not decide misère play.".into();
        }
        let value = |heap| self.heap_value(heap).map(|value| value.to_string());
        match heaps.iter().map(value).collect::<Result<Vec<_>, _>>() {
            Ok(values) => format!(
                "The heaps have the Grundy values {}. The winner leaves their XOR at 0.",
                values.join(", ")
            ),
            Err(error) => format!("The Grundy values are not known: {error}."),
        }
    }

    fn hurried(&self) -> Self {
        self.clone().with_budget(Budget::default().with_steps(STEPS_FOR_BEST_PLAY))
    }
}
