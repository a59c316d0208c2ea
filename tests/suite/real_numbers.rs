//! Expressions of real numbers, and their text.
