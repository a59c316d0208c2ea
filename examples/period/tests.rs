//! Runs `period` as a user would.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::checkpoint::Checkpoint;
use crate::run;
use crate::support::{command_line, exit};

/// Returns all that `period` prints, with its error last.
fn period<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let arguments = command_line::try_parse(["period"].into_iter().chain(words)).unwrap();
    let mut output = Vec::new();
    let failure = run(&arguments, &Arc::default(), &mut output)
        .err()
        .map(|failure| exit::with_flags(&*failure));
    String::from_utf8(output).unwrap() + &failure.unwrap_or_default()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn games_are_read_as_people_write_them() {
    for (command, phrase) in [
        ("·77", "Values of 0.77: preperiod 71, period 12"),
        ("Dawson’s Kayles", "Values of 0.07: preperiod 53"),
        ("kayles --b-file --from 1 --count 3", "1 1\n2 2\n3 3\n"),
        ("2, 4, 7 --b-file --from 10^30 --count 1", "0 2\n"),
        ("1,1e3", "set is {1, 1000}."),
        ("1,024", "The subtraction set is {1024}."),
        ("1,500", "Write \"1500\" for 1 number(s), or else \"1; 500\""),
        ("0,77", "with a point, as \"0.77\""),
        ("137", "ambiguous"),
        ("0.6 --steps 1000", "Allow more with --steps"),
        ("0.3f", "Values of 0.3F: preperiod 0, period 6, saltus 3"),
        ("Lasker's Nim", "Values of 4.[3]: preperiod 1, period 4, saltus 4"),
        ("0.3{0,1,2,3}", "Values of 0.3F"),
        ("0.3&15;", "Values of 0.3F"),
        ("{2+}=.0 --b-file --from 6 --count 2", "6 2\n7 1\n"),
        ("{2+}=.0", "no theorem"),
        ("grundys-game --b-file --from 11 --count 3", "11 2\n12 1\n13 3\n"),
        ("Grundy's game --b-file --from 13 --count 1", "13 3\n"),
        ("Grundy’s Game --misere --last-heap 5", "The code is 4!.0."),
        ("0.3W", "character 4 is 'W'"),
        ("kayls", "the known names are"),
        ("--all-but 2,3,6,8", "{2, 3, 6, 8}.\nValues: preperiod 42, period 9, saltus 3"),
        ("kayles --misere", "of all heaps has order 40.\nClasses: preperiod 71, period 12"),
        ("1,2 --misere", "has order 6"),
        ("0.07 --misere --last-heap 15", "of the heaps below 16 has order"),
        ("0.07 --misere --steps 100000", "of the heaps below"),
        ("0.07 --misere --steps 100000", "Allow more with --steps"),
    ] {
        let said = period(command.split(' '));
        assert!(said.contains(phrase), "{command}: {said}");
    }
}

#[test]
fn a_search_goes_on_from_its_checkpoint() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let path = folder.join("table");
    let with = |code, path: &Path| {
        period([code, "--steps", "3e5", "--interval", "0", "--checkpoint", path.to_str().unwrap()])
    };
    assert!(with("0.16", &path).contains("Allow more with --steps"));
    let runs =
        (0..30).position(|_| with("0.16", &path).contains("preperiod 105351, period 149459"));
    assert!(runs.is_some_and(|runs| runs > 0));

    let whole = fs::read(&path).unwrap();
    assert!(with("0.56", &path).contains("belongs to the game \"code 0.16\""));
    assert_eq!(fs::read(&path).unwrap(), whole);
    fs::write(&path, &whole[..1000]).unwrap();
    assert!(with("0.16", &path).contains("cut short"));
    assert_eq!(fs::read(&path).unwrap().len(), 1000);
    assert!(with("0.16", &folder.join("missing").join("table")).starts_with("cannot save to"));
    assert!(with("0.16", folder).ends_with("it is not an ordinary file"));

    let annotated = [&whole[..], b"my notes"].concat();
    fs::write(&path, &annotated).unwrap();
    assert!(with("0.16", &path).contains("other data after the table"));
    assert_eq!(fs::read(&path).unwrap(), annotated);
}

#[cfg(unix)]
#[test]
fn a_checkpoint_keeps_its_links_and_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, middle, table] = ["link", "middle", "table"].map(|name| folder.path().join(name));
    symlink("middle", &link).unwrap();
    symlink("table", &middle).unwrap();
    let save = || period(["kayles", "--checkpoint", link.to_str().unwrap()]);
    assert!(save().contains("period 12"));
    assert!(link.is_symlink() && middle.is_symlink() && table.is_file());
    for mode in [0o600, 0o664, 0o444] {
        fs::set_permissions(&table, fs::Permissions::from_mode(mode)).unwrap();
        assert!(save().contains("period 12"));
        assert_eq!(fs::metadata(&table).unwrap().permissions().mode() & 0o777, mode);
    }
    assert_eq!(names_in(folder.path()), ["link", "middle", "table", "table.lock"]);
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().join("table"), impartial::Octal::<u32>::kayles());
    let checkpoint = Checkpoint::open(&path, &game, Duration::ZERO, Arc::default()).unwrap();
    // No file can take the place of a folder.
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    assert!(checkpoint.close().unwrap_err().starts_with("cannot save to"));
    assert_eq!(names_in(folder.path()), ["table", "table.lock"]);
}

#[test]
fn a_run_removes_old_drafts_and_leaves_the_users_files() {
    let folder = tempfile::tempdir().unwrap();
    let own = [
        "other.saving-Xk3f9QzA.unfinished",
        "table.lock",
        "table.saving-2.unfinished",
        "table.unfinished",
    ];
    for name in own.into_iter().chain(["table.saving-Xk3f9QzA.unfinished"]) {
        fs::write(folder.path().join(name), name).unwrap();
    }
    let path = folder.path().join("table");
    assert!(period(["kayles", "--checkpoint", path.to_str().unwrap()]).contains("period 12"));
    assert_eq!(names_in(folder.path()).len(), own.len() + 1);
    assert_eq!(own.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), own);
}

#[test]
fn a_checkpoint_stays_locked_across_its_saves() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().join("table"), impartial::Octal::<u32>::kayles());
    let second_run = |path: &Path| period(["kayles", "--checkpoint", path.to_str().unwrap()]);
    let first_run = Checkpoint::open(&path, &game, Duration::ZERO, Arc::default()).unwrap();
    for heap in [10, 20] {
        game.heap_value(&heap).unwrap();
        assert!(first_run.save_if_due().is_continue());
        let saved = fs::read(&path).unwrap();
        assert!(second_run(&path).contains("another run of period is using it"));
        assert_eq!(fs::read(&path).unwrap(), saved);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("table", folder.path().join("link")).unwrap();
        assert!(second_run(&folder.path().join("link")).contains("another run"));
    }
    assert!(second_run(&folder.path().join("other")).contains("period 12"));
}

/// The test starts its own program again, and the variable makes that process act as `period`.
#[cfg(unix)]
#[test]
fn ctrl_c_saves_and_a_killed_process_frees_its_lock() {
    use std::process::{Command, ExitCode, Stdio};

    const VARIABLE: &str = "IMPARTIAL_TEST_CHECKPOINT";
    if let Ok(path) = std::env::var(VARIABLE) {
        let words =
            ["period", "0.6", "--steps", "1e10", "--interval", "1e6", "--checkpoint", &path];
        let status = crate::run_as_process(&command_line::try_parse(words).unwrap());
        return assert_eq!(status, ExitCode::from(130));
    }
    let folder = tempfile::tempdir().unwrap();
    let start = |path: &Path| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .arg("ctrl_c_saves")
            .env(VARIABLE, path)
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        while !path.exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(5));
        }
        child
    };
    let second_run = |path: &Path| {
        period(["0.6", "--b-file", "--count", "3", "--checkpoint", path.to_str().unwrap()])
    };

    let path = folder.path().join("killed");
    let mut child = start(&path);
    let refusal = second_run(&path);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(refusal.contains("another run of period is using it"), "{refusal}");
    assert_eq!(second_run(&path), "0 0\n1 0\n2 1\n");

    let path = folder.path().join("interrupted");
    let child = start(&path);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && said.contains("stopped by Ctrl-C"), "{said}");
    // The first save had no values, and with no steps only the file can supply one.
    let [resumed, fresh] = [(); 2].map(|()| impartial::Octal::<u32>::officers());
    resumed.load(&mut &fs::read(&path).unwrap()[..]).unwrap();
    let resumed = resumed.with_budget(impartial::Budget::default().with_steps(0));
    assert_eq!(resumed.heap_value(&100).unwrap(), fresh.heap_value(&100).unwrap());
}

#[test]
fn every_flag_that_a_message_names_exists() {
    crate::support::flags::assert_named_flags_exist::<crate::Arguments>("period");
}

#[test]
fn a_table_beyond_the_budget_names_the_flag() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let run = |flags: &str| {
        period(flags.split(' ').chain(["0.6", "--checkpoint", path.to_str().unwrap()]))
    };
    run("--steps 100000");
    let output = run("--memory 0");
    assert!(output.contains("cannot resume") && output.ends_with("--memory"), "{output}");
}
