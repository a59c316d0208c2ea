//! Chooses the rows and the sizes of the benchmarks that do not use criterion.

/// Whether the name contains one of the program's arguments, or there are none. Cargo adds a flag.
pub(crate) fn is_chosen(name: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with("--")).peekable();
    words.peek().is_none() || words.any(|word| name.contains(&word))
}

/// Returns the number in an environment variable, or the default if that is not set.
pub(crate) fn setting(variable: &str, default: u64) -> u64 {
    std::env::var(variable).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, not {text:?}"))
    })
}
