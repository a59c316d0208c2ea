//! To be written.

use clap::Args;

use crate::request::Request;
use crate::support::Failure;

/// To be written.
#[derive(Args)]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(&self, _request: &mut Request<'_>) -> Result<(), Failure> {
        Ok(())
    }
}
