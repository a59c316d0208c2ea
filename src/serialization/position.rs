//! Writes and reads a position in a form that other languages can read.
