//! Games on independent heaps, whose values fill a table from the bottom up.

mod all_but;
mod closure;
pub(crate) mod codes;
mod cuts;
pub(crate) mod digit;
pub(crate) mod file;
mod fill;
pub(crate) mod histogram;
mod known;
pub(crate) mod legality;
pub(crate) mod lists;
mod rare_values;
mod subtraction_rule;
mod table;
mod tally;
mod values;

pub(crate) use self::all_but::AllButRule;
pub(crate) use self::closure::ClosureTable;
pub(crate) use self::cuts::Cuts;
pub(crate) use self::fill::{Entries, Fill};
pub(crate) use self::known::Known;
pub(crate) use self::rare_values::RareValues;
pub(crate) use self::subtraction_rule::{EntryKind, SubtractionRule};
pub(crate) use self::table::{Rule, Table};
pub(crate) use self::tally::{Charge, Tally};
pub(crate) use self::values::Values;
