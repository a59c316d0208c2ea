//! The source follows the rules in `CONTRIBUTING.md`.

mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use self::paths::{Mention, Path, mentions};

const LAYERS: [&str; 21] = [
    "error",
    "sync",
    "budget",
    "arith",
    "serialization",
    "sequences",
    "zeckendorf",
    "golden",
    "beatty",
    "theory",
    "search",
    "play",
    "loopy",
    "heaps",
    "misere",
    "vectors",
    "automata",
    "bachet",
    "nim",
    "wythoff",
    "games",
];

/// The text of each module, by its path from the crate's root.
type Sources = BTreeMap<Path, String>;

fn path(text: &str) -> Path {
    text.split("::").map(str::to_owned).collect()
}

fn sources() -> Sources {
    let mut folders =
        vec![(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Path::new())];
    let mut sources = Sources::new();
    while let Some((folder, module)) = folders.pop() {
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = file.file_stem().unwrap().to_str().unwrap().to_owned();
            let is_own = stem == "mod" || stem == "lib";
            let module = module.iter().cloned().chain((!is_own).then_some(stem)).collect();
            if file.is_dir() {
                folders.push((file, module));
            } else {
                sources.insert(module, fs::read_to_string(file).unwrap());
            }
        }
    }
    sources
}

/// Returns each pair of a module and a module that it names, directly or through re-exports.
fn dependencies(sources: &Sources) -> BTreeSet<(Path, Path)> {
    let mentions_in = |(module, text): (&Path, &String)| {
        let children = sources
            .keys()
            .filter_map(|other| other.split_last())
            .filter(|(_, parent)| parent == module);
        (
            module.clone(),
            mentions(module, &children.map(|(name, _)| name.as_str()).collect::<Vec<_>>(), text),
        )
    };
    let all: BTreeMap<Path, Vec<Mention>> = sources.iter().map(mentions_in).collect();
    let mut pairs = BTreeSet::new();
    for (module, mention) in
        all.iter().flat_map(|(module, list)| list.iter().map(move |mention| (module, mention)))
    {
        let mut target = Some(&mention.path);
        while let Some(path) = target {
            let depth = (0..=path.len()).rfind(|&depth| all.contains_key(&path[..depth])).unwrap();
            pairs.insert((module.clone(), path[..depth].to_vec()));
            let imports = |other: &&Mention| {
                other.is_import
                    && Some(&other.name) == path.get(depth)
                    && other.path[..] != path[..=depth]
            };
            target = all[&path[..depth]].iter().find(imports).map(|other| &other.path);
        }
    }
    pairs
}

fn is_allowed(from: &Path, to: &Path) -> bool {
    let layer = |module: &Path| {
        LAYERS.iter().position(|layer| module.first().is_some_and(|first| first == layer))
    };
    match (&from[..], &to[..]) {
        ([], _) => true,
        // A family lists the stored forms of all its games.
        ([top, family, file], [other_top, other_family, ..])
            if top == "games" && file == "stored" && other_top == top =>
        {
            other_family == family
        }
        // A game is `games::family::game`.
        ([top, family, game, ..], [other_top, rest @ ..]) if top == "games" && other_top == top => {
            matches!(rest, [other_family, other, ..] if other_family == family && (other == game || other == "shared"))
        }
        // No game imports one of the three at the top.
        ([top, ..], [other, ..]) if ["bachet", "nim", "wythoff"].contains(&other.as_str()) => {
            top == other
        }
        _ => layer(to).is_some_and(|to| Some(to) <= layer(from)),
    }
}

/// Returns the modules that lie on, or lead to, a circle of siblings that import each other.
fn circles(pairs: &BTreeSet<(Path, Path)>) -> BTreeSet<Path> {
    let between_siblings = pairs.iter().filter_map(|(from, to)| {
        let fork = from.iter().zip(to).position(|(a, b)| a != b)?;
        Some((from[..=fork].to_vec(), to[..=fork].to_vec()))
    });
    let mut edges: Vec<_> = between_siblings.collect();
    loop {
        let (importers, count) =
            (BTreeSet::from_iter(edges.iter().map(|edge| edge.0.clone())), edges.len());
        edges.retain(|edge| importers.contains(&edge.1));
        if edges.len() == count {
            return importers;
        }
    }
}

fn faults(sources: &Sources) -> Vec<String> {
    let pairs = dependencies(sources);
    let upward = pairs.iter().filter(|(from, to)| !is_allowed(from, to));
    let upward = upward.map(|(from, to)| format!("{} names {}", from.join("::"), to.join("::")));
    upward
        .chain(circles(&pairs).iter().map(|module| format!("circle at {}", module.join("::"))))
        .collect()
}

#[test]
fn no_module_imports_upwards_or_in_a_circle_and_no_game_imports_another() {
    assert_eq!(faults(&sources()), [""; 0]);
}

#[test]
fn each_way_to_break_the_layers_is_caught() {
    for (module, line, fault) in [
        (
            "arith::limbs",
            "pub(crate) use crate::theory::nimber::Nimber;",
            "arith::limbs names theory::nimber",
        ),
        ("arith::limbs", "fn f() { crate::Wythoff::<u8>::new(); }", "arith::limbs names wythoff"),
        (
            "arith::limbs",
            "use super::super::{error, sequences::{period}};",
            "names sequences::period",
        ),
        (
            "theory::outcome",
            "macro_rules! m { () => { $crate::heaps::Table } }",
            "names heaps::table",
        ),
        (
            "games::relatives::euclid",
            "use super::moores_nim::MooresNim;",
            "names games::relatives::moores_nim",
        ),
        ("games::relatives::euclid", "use super::*;", "euclid names games::relatives"),
        ("sequences::fibonacci", "use super::inverse_phi;", "circle at sequences::inverse_phi"),
        ("search::call", "use super::Solver;", "circle at search::call"),
    ] {
        let mut sources = sources();
        sources.get_mut(&path(module)).unwrap().push_str(line);
        assert!(faults(&sources).iter().any(|found| found.contains(fault)), "{line}");
    }
}

#[test]
fn only_one_module_has_locks_and_only_one_uses_the_thread_pool() {
    let sources = sources();
    let users = |words: &[&str]| -> Vec<Path> {
        let uses = |text: &str| words.iter().any(|word| text.contains(word));
        sources.iter().filter(|(_, text)| uses(text)).map(|(module, _)| module.clone()).collect()
    };
    assert_eq!(
        users(&["Mutex", "RwLock", "OnceLock", "LazyLock", "Condvar", "Barrier"]),
        [path("sync")]
    );
    assert_eq!(users(&["rayon::"]), [path("arith::parallel")]);
}
