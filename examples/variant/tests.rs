//! Runs `variant` as a user would.

use std::fs;
use std::path::Path;

use crate::support::{command_line, exit};

/// Returns all that `variant` prints, with its error last.
fn variant<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let arguments = command_line::try_parse(["variant"].into_iter().chain(words)).unwrap();
    let mut output = Vec::new();
    let failure = crate::run(&arguments, &mut output).err();
    String::from_utf8(output).unwrap()
        + &failure
            .map_or(String::new(), |failure| format!("error: {}", exit::with_flags(&*failure)))
}

#[test]
fn variants_are_read_listed_proven_and_played() {
    let directory = tempfile::tempdir().unwrap();
    let place = |name: &str| directory.path().join(name).to_str().unwrap().to_owned();
    for (command, phrases) in [
        (
            "1995 2010",
            &["(0, 0) (1, 2) (2, 1) (3, 5)", "7 states", "to (24, 39)", "to (1242, 2010)"][..],
        ),
        (
            "--leap 1,2 --symmetric 1e6 1618035",
            &["or (1, 2), or (2, 1).", "1975 states", "is a P-position"],
        ),
        (
            "--ray 1,2:1,1 --symmetric",
            &["(2, 1) plus any multiple of (1, 1)", "2U(n - 1) + U(n - 2)"],
        ),
        ("--misere --forbidden (3,5) 2 9", &["No move lands on (3, 5).", "to (2, 2)"]),
        ("--ray 1,2 --symmetric --steps 3e6 2 7", &["Not proven", "--steps", "to (2, 6)"]),
        ("--ray 1,2 --symmetric --steps 3e6 10^30 10^31", &["Not proven", "error: the table"]),
        ("--start nim --leap 0,0", &["at least one token"]),
        ("--leap 1,2,3", &["two are wanted"]),
        ("--leap 1 2", &["two are wanted"]),
        ("--terminal 1,2^32", &["too large"]),
        ("--walnut", &["check.txt"]),
    ] {
        let extra = [place("export"), "--plot".to_owned(), place("plot")];
        let extra = extra[usize::from(command != "--walnut")..].iter().map(String::as_str);
        let said = variant(command.split(' ').chain(extra));
        assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{command}: {said}");
    }
    assert!(fs::read_to_string(place("export/game.txt")).unwrap().starts_with("msd_fib msd_fib\n"));
    assert!(fs::read(place("plot")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn an_export_replaces_only_what_the_program_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let [game, check, plot] =
        ["game.txt", "check.txt", "plot"].map(|name| folder.path().join(name));
    let export = |flags: &[&'static str]| {
        let places =
            ["--walnut", folder.path().to_str().unwrap(), "--plot", plot.to_str().unwrap()];
        variant(places.into_iter().chain(flags.iter().copied()))
    };
    for (own, other) in [(&game, &check), (&check, &game)] {
        fs::write(own, "my notes").unwrap();
        assert!(export(&[]).contains("txt, which this program did not write"));
        assert_eq!(fs::read_to_string(own).unwrap(), "my notes");
        assert!(!other.exists());
        fs::remove_file(own).unwrap();
    }

    assert!(export(&[]).contains("Copy"));
    let normal = fs::read(&game).unwrap();
    assert!(export(&["--misere"]).contains("Copy"));
    let misere = fs::read(&game).unwrap();
    assert_ne!(misere, normal);

    // An edit makes the file the user's, even if it keeps the length.
    let edited = fs::read_to_string(&check).unwrap().replace("check", "proof");
    fs::write(&check, &edited).unwrap();
    assert!(export(&[]).contains("it holds the file check.txt"));
    assert_eq!((fs::read(&game).unwrap(), fs::read_to_string(&check).unwrap()), (misere, edited));
}

#[test]
fn a_file_may_be_replaced_by_the_same_bytes_or_under_target() {
    let write = |folder: &Path, old: &str| {
        fs::write(folder.join("a.png"), old).unwrap();
        let result = crate::files::write_all(folder, &[("a.png", b"new".to_vec())]);
        (result.is_ok(), fs::read_to_string(folder.join("a.png")).unwrap())
    };
    let outside = tempfile::tempdir().unwrap();
    assert_eq!(write(outside.path(), "old"), (false, "old".into()));
    assert_eq!(write(outside.path(), "new"), (true, "new".into()));
    // Any other folder of that name is the user's.
    fs::create_dir(outside.path().join("target")).unwrap();
    assert_eq!(write(&outside.path().join("target"), "old"), (false, "old".into()));

    fs::create_dir_all("target").unwrap();
    let inside = tempfile::tempdir_in("target").unwrap();
    assert_eq!(write(inside.path(), "old"), (true, "new".into()));
    #[cfg(unix)]
    {
        let link = inside.path().join("link");
        std::os::unix::fs::symlink(outside.path(), &link).unwrap();
        assert_eq!(write(&link, "old"), (false, "old".into()));
    }
}

#[test]
fn every_flag_that_a_message_names_exists() {
    crate::support::flags::assert_named_flags_exist::<crate::arguments::Arguments>("variant");
}
