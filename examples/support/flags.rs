//! The test that a program has every flag that its messages name.

use std::fs;
use std::path::Path;

use clap::{Command, CommandFactory};

/// Shared files whose advice reaches a user only through one call.
const CALLS: [(&str, &str); 2] = [("exit.rs", "exit::exit_code("), ("screen.rs", "screen.moves(")];

/// Looks for flags in the source of `program`, which is a file or a folder under `examples`, and in
/// the shared source. That finds the messages that no test provokes too.
#[track_caller]
pub(crate) fn assert_named_flags_exist<A: CommandFactory>(program: &str) {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let own = source(&examples.join(program), &[]);
    let unused = CALLS.iter().filter(|(_, call)| !own.contains(call)).map(|&(file, _)| file);
    let shared = source(&examples.join("support"), &Vec::from_iter(unused.chain(["flags.rs"])));
    let missing = missing_flags(&(own + &shared), &A::command());
    assert!(missing.is_empty(), "{program} names flags that it lacks: {missing:?}");
}

/// Returns the code and the help under `path`, without tests and other comments.
fn source(path: &Path, skipped: &[&str]) -> String {
    if ["tests", "tests.rs"].iter().chain(skipped).any(|name| path.ends_with(name)) {
        return String::new();
    }
    if let Ok(folder) = fs::read_dir(path) {
        return folder.map(|entry| source(&entry.unwrap().path(), skipped)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().map(str::trim).take_while(|&line| line != "#[test]");
    Vec::from_iter(lines.filter(|line| !line.starts_with("//") || line.starts_with("///")))
        .join("\n")
}

fn missing_flags(text: &str, command: &Command) -> Vec<String> {
    let words = text.split(|mark: char| !mark.is_ascii_alphanumeric() && mark != '-');
    let flags = words.filter_map(|word| word.strip_prefix("--"));
    let flags = flags.filter(|flag| flag.starts_with(char::is_alphabetic) && *flag != "help");
    flags.filter(|flag| !has_flag(command, flag)).map(str::to_owned).collect()
}

fn has_flag(command: &Command, flag: &str) -> bool {
    command.get_arguments().any(|argument| argument.get_long() == Some(flag))
        || command.get_subcommands().any(|command| has_flag(command, flag))
}

#[test]
fn a_flag_that_is_only_advised_is_found() {
    let command = Command::new("program").arg(clap::Arg::new("steps").long("steps"));
    assert_eq!(
        missing_flags("Pass --steps, or \"--max-moves 3\" -- 0--1", &command),
        ["max-moves"]
    );
}
