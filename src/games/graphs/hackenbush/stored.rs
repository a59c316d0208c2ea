//! The stored form of Green Hackenbush.

use super::GreenHackenbush;
use crate::serialization::forms::record;

record!([] GreenHackenbush, |_| {} => Ok(Self::new()));
