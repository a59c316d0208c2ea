//! How every example ends.

use std::io::{self, Write};
use std::process::ExitCode;

pub(crate) type Failure = Box<dyn std::error::Error>;

/// Reports a failure. A reader that closes the pipe has seen enough, so that is not a failure.
pub(crate) fn exit_code(result: Result<(), Failure>) -> ExitCode {
    match result {
        Err(failure) if !is_closed_pipe(&failure) => {
            // If standard error is closed too, nobody is left to tell.
            let _ = writeln!(io::stderr(), "error: {}", with_flags(&failure));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Returns a message that names flags where the library names its methods.
pub(crate) fn with_flags(failure: &dyn std::fmt::Display) -> String {
    failure
        .to_string()
        .replace("Budget::with_steps", "--steps")
        .replace("Budget::with_memory", "--memory")
}

fn is_closed_pipe(failure: &Failure) -> bool {
    failure
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
