//! Games in which a move turns coins over, on a row and on a board.
//!
//! Only the two public types are generic. Everything below them counts coins in `BigUint`, which does
//! not allocate for a machine word, or in `u64` where a table bounds the coin.

mod board;
mod codes;
mod methods;
mod row;
mod rules;
mod tartan;
mod turn;

pub use self::rules::TurningCoins;
pub use self::tartan::Tartan;
