//! Grundy's game.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::arith::natural::Natural;
use crate::heaps::{Cuts, RareValues, Table, heap_game};
use crate::misere::heap_games::{MisereTables, misere_heap_game};

/// Grundy's game (1939): split one heap into two of different sizes.
///
/// A position is a list of heaps, as in [`Octal`](crate::Octal). No period is known for this game,
/// so a value needs a table of all smaller heaps. Each entry costs about a microsecond. Clones
/// share the table.
///
/// ```
/// let game = impartial::GrundysGame::<u32>::new();
/// assert_eq!(game.values(14)?[4..], [0, 2, 1, 0, 2, 1, 0, 2, 1, 3]);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone)]
pub struct GrundysGame<N> {
    table: Table<RareValues>,
    misere: Arc<MisereTables>,
    heap_type: PhantomData<N>,
}

impl<N: Natural> GrundysGame<N> {
    /// Creates the game, with the default budget.
    #[must_use]
    pub fn new() -> Self {
        let cuts = Cuts { leaving_two: vec![0], needs_unequal_parts: true, ..Cuts::default() };
        Self {
            table: Table::new(RareValues::new(cuts)),
            misere: Arc::default(),
            heap_type: PhantomData,
        }
    }

    fn stored_rules(&self) -> String {
        "code 4!.0".to_owned()
    }
}

impl<N: Natural> Default for GrundysGame<N> {
    fn default() -> Self {
        Self::new()
    }
}

heap_game!(GrundysGame<N>, heap N, generics [N] where N: Natural);
misere_heap_game!(GrundysGame<N>, heap N, generics [N] where N: Natural);

impl<N> fmt::Debug for GrundysGame<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let budget = &self.table.budget;
        formatter.debug_struct("GrundysGame").field("budget", budget).finish_non_exhaustive()
    }
}
