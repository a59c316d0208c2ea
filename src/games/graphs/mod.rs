//! Games that are played on a graph.

pub(crate) mod hackenbush;
