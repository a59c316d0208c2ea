//! Games played side by side, where a move is made in any one of them.

mod change;
mod list;
mod misere;
mod pair;
mod parts;

pub(crate) use self::change::Change;
pub use self::list::ListSum;
pub use self::pair::Sum;
