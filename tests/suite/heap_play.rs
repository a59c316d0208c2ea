//! Counted, numbered and named moves of the games on heaps.
