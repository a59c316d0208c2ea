//! The checkers, against games with one planted fault each.
