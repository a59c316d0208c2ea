//! The export for Walnut.

use std::collections::HashMap;

use impartial::{Error, ErrorKind, VectorGame, Zeckendorf};

use crate::budgets::kind;

/// Runs the automaton in a file, as Walnut reads it.
fn accepts(file: &str, cell: [u64; 2]) -> bool {
    let states: HashMap<&str, (bool, HashMap<&str, &str>)> = file
        .split("\n\n")
        .skip(1)
        .map(|state| {
            let (name, output) = state.lines().next().unwrap().split_once(' ').unwrap();
            (
                name,
                (
                    output == "1",
                    state.lines().skip(1).map(|arc| arc.split_once(" -> ").unwrap()).collect(),
                ),
            )
        })
        .collect();
    let [first, second] = cell.map(|heap| format!("{:0>12}", Zeckendorf::from(heap).to_string()));
    let mut letters =
        first.chars().zip(second.chars()).map(|(first, second)| format!("{first} {second}"));
    letters
        .try_fold("0", |state, letter| states[state].1.get(&*letter).copied())
        .is_some_and(|state| states[state].0)
}

#[test]
fn the_file_accepts_the_p_positions_and_the_commands_state_the_rules() -> Result<(), Error> {
    let game = VectorGame::<u8, 2>::wythoff()
        .with_leap([1, 3])?
        .with_terminal([2, 2])
        .with_forbidden([9, 9]);
    let (proven, cells) = (game.prove()?, (0..40).flat_map(|x| (0..40).map(move |y| [x, y])));
    let file = proven.walnut_automaton()?;
    assert!(file.starts_with("msd_fib msd_fib\n\n0 1\n0 0 -> 0\n"));
    assert_eq!(
        cells.filter(|&cell| accepts(&file, cell)).collect::<Vec<_>>(),
        game.p_positions_below([40; 2])?
    );
    let commands = r#"def wins0 "?msd_fib Eu,v $game(u,v) & x>=u+1 & y=v+0":
def wins1 "?msd_fib Eu,v $game(u,v) & x=u+0 & y>=v+1":
def wins2 "?msd_fib Eu,v $game(u,v) & x>=u+1 & x+v+1=y+u+1":
def wins3 "?msd_fib Eu,v $game(u,v) & x=u+1 & y=v+3":
eval check "?msd_fib Ax,y $game(x,y) <=> ((~((x=9 & y=9))) & (((x=2 & y=2)) | ~($wins0(x,y) | $wins1(x,y) | $wins2(x,y) | $wins3(x,y))))":
"#;
    assert_eq!(proven.walnut_commands()?, commands);
    Ok(())
}

#[test]
fn other_numerations_are_not_exported() -> Result<(), Error> {
    let proven = VectorGame::<u8, 2>::wythoff()
        .with_ray([1, 2], [1, 1])?
        .with_ray([2, 1], [1, 1])?
        .prove()?;
    assert_eq!(
        [kind(proven.walnut_automaton()), kind(proven.walnut_commands())],
        [Some(ErrorKind::Unknown); 2]
    );
    Ok(())
}
