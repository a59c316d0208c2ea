//! Continued fractions, convergents and Ostrowski digits.
