//! The stored form of a genus.

use super::Genus;
use crate::serialization::forms::text;

text!([] Genus);
