//! Graphs that are too large to search, and whose answers are known in another way.

use impartial::GreenHackenbush;
use impartial::prelude::*;

use super::Edges;

/// A recursive search of this depth would overflow the stack of a test.
const LENGTH: u32 = 100_001;

fn stalk(length: u32) -> Edges {
    (0..length).map(|vertex| (vertex, vertex + 1)).collect()
}

#[test]
fn a_long_stalk_is_a_nim_heap() {
    let (game, edges) = (GreenHackenbush::new(), stalk(LENGTH));
    assert_eq!(game.grundy(&edges), Ok(LENGTH.into()));
    assert_eq!(game.move_to_grundy(&edges, &77_777_u32.into()), Ok(Some(stalk(77_777))));
    assert!(game.is_move(&edges, &stalk(99_999)));
    assert_eq!(game.moves(&edges).nth(2), Some(stalk(2)));
}

#[test]
fn a_cut_leaves_two_nim_heaps_of_a_long_cycle() {
    let (game, mut edges) = (GreenHackenbush::new(), stalk(LENGTH - 1));
    edges.push((LENGTH - 1, 0));
    assert_eq!(game.grundy(&edges), Ok(1_u8.into()));
    for value in [0, 1000 ^ 99_000] {
        let last = edges.len() - 1;
        let expected: Vec<usize> = (0..=last).filter(|cut| cut ^ (last - cut) == value).collect();
        assert_eq!(game.cuts_to_grundy(&edges, &value.into()), expected);
    }
}

/// In Project Euler 400, the tree T(k) is a root over T(k − 1) and T(k − 2). The root is the ground.
fn fibonacci_tree(order: u32) -> Edges {
    let (mut edges, mut open) = (Edges::new(), vec![(0, order)]);
    while let Some((root, order)) = open.pop() {
        for smaller in order.saturating_sub(2).max(1)..order {
            let child = edges.len() as u32 + 1;
            edges.push((root, child));
            open.push((child, smaller));
        }
    }
    edges
}

#[test]
fn project_euler_400_has_its_published_counts() {
    let count = |order| GreenHackenbush::new().winning_cuts(&fibonacci_tree(order)).len();
    assert_eq!((count(5), count(10)), (1, 17));
}

#[test]
fn larger_fibonacci_trees_agree_with_a_recursion_on_subtrees() {
    // The value of a tree on a stem, and the value after each cut. The first tree is empty.
    let mut branches: Vec<(usize, Vec<usize>)> = vec![(0, vec![]), (1, vec![0])];
    for order in 2..=22 {
        let [(left, left_cuts), (right, right_cuts)] = branches.last_chunk().unwrap();
        let cuts =
            left_cuts.iter().map(|cut| cut ^ right).chain(right_cuts.iter().map(|cut| cut ^ left));
        let wins = cuts.clone().filter(|&value| value == 0).count();
        assert_eq!(GreenHackenbush::new().winning_cuts(&fibonacci_tree(order)).len(), wins);
        branches.push(((left ^ right) + 1, cuts.map(|value| value + 1).chain([0]).collect()));
    }
}
