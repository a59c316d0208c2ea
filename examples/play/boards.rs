//! How each game is shown and spoken of.

use impartial::{Bachet, Nim, Playable, Race, Solved, SolvedMisere, Wythoff};

use crate::support::wording::explain_wythoff;

pub(crate) trait Board: Playable<Count = u32> + Solved + SolvedMisere {
    const RULES: &str;
    /// The words before a number that is typed alone.
    const VERB: &str = "take";

    fn draw(&self, position: &Self::Position) -> String;
    /// Says what the winner leaves.
    fn reason(&self, position: &Self::Position, is_misere: bool) -> String;
}

fn draw_heaps(heaps: &[u32]) -> String {
    let row = |(number, &heap): (u32, &u32)| {
        format!("  heap {number}: {heap:>2} {}", "●".repeat(heap as usize))
    };
    (1..).zip(heaps).map(row).collect::<Vec<_>>().join("\n")
}

fn key_numbers(keys: impl Iterator<Item = u32>) -> String {
    format!("The winner leaves the key numbers {:?}.", keys.collect::<Vec<_>>())
}

impl Board for Wythoff<u32> {
    const RULES: &str =
        r#"Take from one heap, or the same from both: "take 3 from heap 1", "take 3 from both"."#;

    fn draw(&self, &(first, second): &(u32, u32)) -> String {
        draw_heaps(&[first, second])
    }

    fn reason(&self, position: &(u32, u32), is_misere: bool) -> String {
        format!("The winner always leaves a losing pair. {}", explain_wythoff(position, is_misere))
    }
}

impl Board for Race<u32> {
    const RULES: &str = r#"Add 1 to 10 to the total, up to 100: "add 3", or just "3"."#;
    const VERB: &str = "add";

    fn draw(&self, &total: &u32) -> String {
        let (done, left) = (total.div_ceil(2) as usize, ((self.target() - total) / 2) as usize);
        format!("  total: {total:>3} {}{} {}", "█".repeat(done), "·".repeat(left), self.target())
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
    const RULES: &str = r#"Take 1 to 3 tokens: "take 2", or just "2"."#;

    fn draw(&self, &heap: &u32) -> String {
        format!("  heap: {heap:>2} {}", "●".repeat(heap as usize))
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
    const RULES: &str = r#"Take any number from one heap: "take 3 from heap 2"."#;

    fn draw(&self, heaps: &Vec<u32>) -> String {
        draw_heaps(heaps)
    }

    fn reason(&self, heaps: &Vec<u32>, is_misere: bool) -> String {
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let exception = if is_misere { ", or at 1 once no heap exceeds 1" } else { "" };
        format!("The winner leaves the XOR of the heaps at 0{exception}. Here it is {sum}.")
    }
}
