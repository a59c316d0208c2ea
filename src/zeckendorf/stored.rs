//! The stored form of Zeckendorf digits.

use super::Zeckendorf;
use crate::serialization::forms::text;

text!([] Zeckendorf);
