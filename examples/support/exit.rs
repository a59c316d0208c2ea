//! How every example ends.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use impartial::Limit;

pub(crate) type Failure = Box<dyn Error>;

/// Reports a failure of a program that has the flags of a budget.
#[allow(dead_code, reason = "the plain examples have no flags")]
pub(crate) fn exit_code(result: Result<(), Failure>) -> ExitCode {
    plain_exit_code(result.map_err(|failure| match is_closed_pipe(&failure) {
        true => failure,
        false => with_flags(&*failure).into(),
    }))
}

/// Reports a failure. A reader that closes the pipe has seen enough, so that is not a failure.
pub(crate) fn plain_exit_code(result: Result<(), Failure>) -> ExitCode {
    match result {
        Err(failure) if !is_closed_pipe(&failure) => {
            // If standard error is closed too, nobody is left to tell.
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Returns the message of a failure, with the flag that may help if a budget has run out.
pub(crate) fn with_flags(failure: &(dyn Error + 'static)) -> String {
    let mut causes = std::iter::successors(Some(failure), |&cause| cause.source());
    match causes.find_map(|cause| cause.downcast_ref::<impartial::Error>()?.limit()) {
        Some(Limit::Steps) => format!("{failure}. Allow more with --steps"),
        Some(Limit::Memory) => format!("{failure}. Allow more with --memory"),
        _ => failure.to_string(),
    }
}

fn is_closed_pipe(failure: &Failure) -> bool {
    failure
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
