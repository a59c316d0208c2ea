//! Whole dialogues.

use clap::Parser;

fn play(command: &str, typed: &str) -> String {
    let arguments = crate::Arguments::parse_from(["play"].into_iter().chain(command.split(' ')));
    let mut output = Vec::new();
    crate::run(arguments, &mut typed.as_bytes(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn following_the_hints_wins() {
    let output = play("21", "maybe\nyes\nhint\n1\n3\n3\n3\n3\n3\n");
    assert!(output.contains("[20, 16, 12, 8, 4, 0]") && output.contains("So take 1."), "{output}");
    assert!(output.ends_with("You win!\n"), "{output}");
}

#[test]
fn the_computer_wins_what_can_be_won() {
    assert!(play("race --first computer", &"1\n".repeat(20)).ends_with("I win.\n"));
    assert!(play("21 --misere --first me", &"1\n".repeat(20)).ends_with("I win.\n"));
    assert!(
        play("nim 2 1 1 --misere", "no\n1 from heap 1\n1 from heap 2\n1 from heap 3\n")
            .ends_with("I win.\n")
    );
}

#[test]
fn bad_moves_are_asked_again_and_the_end_of_input_leaves() {
    let output = play("wythoff 3 5 --first me", "take 4 from both\nxyzzy\n\nhint\n");
    for phrase in
        ["cannot take 4 from a heap of 3", "cannot read \"xyzzy\"", "every move loses", "Goodbye."]
    {
        assert!(output.contains(phrase), "{output}");
    }
}

#[test]
fn a_move_may_end_with_a_full_stop() {
    assert!(play("nim 1 --first me", "Take 1 from heap 1.\r\n").ends_with("You win!\n"));
    assert!(
        play("nim 1 --first me", "take 1 from heap one\n").contains("not the number of a heap")
    );
}

#[test]
fn a_perfect_opponent_wins_fastest_and_loses_slowest() {
    assert!(play("wythoff 5 8 --first computer", "").contains("I take 5 from heap 2."));
    assert!(play("wythoff 8 13 --first computer", "").contains("I take 1 from heap 2."));
    assert!(play("nim 6 5 3 --first computer", "").contains("I take 1 from heap 2."));
}

#[test]
fn a_seed_repeats_a_game_and_a_weak_opponent_makes_every_move() {
    let game = |seed: u8| play(&format!("nim 2 3 --first computer --strength 0 --seed {seed}"), "");
    assert_eq!(game(7), game(7));
    assert_eq!((0..60).map(game).collect::<std::collections::HashSet<_>>().len(), 5);
    assert!(crate::Arguments::try_parse_from(["play", "--strength", "101"]).is_err());
}

#[test]
fn a_teacher_sets_the_numbers_of_a_race_and_of_a_heap() {
    let output = play("race --target 20 --max-step 2 1 --first me", "hint\n3\n");
    for phrase in ["Add 1 to 2", "[2, 5, 8, 11, 14, 17, 20]", "So add 1.", "from 1 to 2, and not 3"]
    {
        assert!(output.contains(phrase), "{output}");
    }
    assert!(play("race -t 4000000000 -k 6 --first me", "hint\n").contains("and so on"));
    assert!(play("bachet --max-take 5 100 --first computer", "").contains("I take 4."));
    assert!(play("bachet -k 5 100 --misere --first computer", "").contains("I take 3."));
    for command in ["race -t 5 6", "race -k 0", "bachet -k 0 5", "octal 0.9x"] {
        let arguments =
            crate::Arguments::parse_from(["play"].into_iter().chain(command.split(' ')));
        assert!(crate::run(arguments, &mut &b""[..], &mut Vec::new()).is_err(), "{command}");
    }
}

#[test]
fn an_octal_game_is_played_with_named_moves() {
    let moves = "hint\ntake 3 from heap 1\ntake 1 from heap 1, leaving 1 and 1\n1 from heap 1\n1 from heap 2\n";
    let output = play("octal kayles 3 --first me", moves);
    for phrase in
        ["values 3.", "So take 1 from heap 1, leaving 1 and 1.", "Sorry, illegal", "You win!"]
    {
        assert!(output.contains(phrase), "{output}");
    }
    assert!(
        play("octal grundys-game 3 --first computer", "").contains("I split heap 1 into 1 and 2.")
    );
    assert!(
        play("octal 0.77 2 --misere --first computer", "1 from heap 1\n").ends_with("I win.\n")
    );
}

#[test]
fn a_winning_move_stands_in_for_a_long_search() -> Result<(), crate::Failure> {
    use impartial::prelude::*;
    use impartial::{Playable, TakeAndBreak};

    use crate::boards::Board;

    let (game, from) = (TakeAndBreak::<u32>::new("0.77")?, vec![60, 59, 58, 57, 56]);
    assert!(game.hurried().best_move(&from).is_err());
    let mut opponent = crate::Opponent { strength: 100, random: fastrand::Rng::with_seed(1) };
    assert!(game.try_is_p_position(&opponent.choose(&game, &from, false)?.unwrap())?);
    Ok(())
}

#[test]
fn every_flag_that_a_message_names_exists() {
    crate::support::flags::assert_named_flags_exist::<crate::Arguments>("play");
}

#[test]
fn numbers_are_written_as_for_solve() {
    assert!(play("race -t 1,000 -k 10^2", "").contains("Add 1 to 100 to the total, up to 1000"));
    assert!(play("bachet -k 1e1 10^3", "").contains("heap: 1000"));
    assert_eq!(crate::number("2^32").unwrap_err(), "the limit is 4294967295");
}
