//! Green Hackenbush, against the naive recursion and against a plain statement of its rules.

mod large;

use std::collections::{BTreeMap, HashSet};

use impartial::prelude::*;
use impartial::{ErrorKind, GreenHackenbush, Nimber};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common_traits::assert_plain;
use crate::laws::Laws;
use crate::samples::{config, ten_to};

type Edges = Vec<(u32, u32)>;

/// Returns the indices of the edges that reach the ground without the edge `cut`.
fn standing(edges: &[(u32, u32)], cut: Option<usize>) -> Vec<usize> {
    let mut reached = HashSet::from([0]);
    loop {
        let touches = |&index: &usize| {
            Some(index) != cut
                && (reached.contains(&edges[index].0) || reached.contains(&edges[index].1))
        };
        let (kept, count): (Vec<usize>, _) =
            ((0..edges.len()).filter(touches).collect(), reached.len());
        reached.extend(kept.iter().flat_map(|&index| [edges[index].0, edges[index].1]));
        if reached.len() == count {
            return kept;
        }
    }
}

fn plain_moves(edges: &[(u32, u32)]) -> Vec<Edges> {
    let after = |cut| standing(edges, Some(cut)).into_iter().map(|index| edges[index]).collect();
    standing(edges, None).into_iter().map(after).collect()
}

/// Checks the cuts to every value against the value of the graph after each cut.
fn assert_cuts_match_values(edges: &Edges) {
    let game = GreenHackenbush::new();
    let mut by_value: BTreeMap<Nimber, Vec<usize>> = BTreeMap::new();
    for cut in 0..edges.len() {
        if let Ok(to) = game.cut(edges, cut) {
            assert!(game.is_move(edges, &to));
            by_value.entry(game.grundy(&to).unwrap()).or_default().push(cut);
        }
    }
    assert_eq!(game.grundy(edges), Ok(impartial::mex(by_value.keys())));
    for value in (0..=edges.len()).map(Nimber::from) {
        let expected = by_value.remove(&value).unwrap_or_default();
        assert_eq!(game.cuts_to_grundy(edges, &value), expected, "{edges:?} to {value}");
    }
}

/// Small multigraphs, which often have loops, repeated edges and floating edges.
fn small_graph() -> impl Strategy<Value = Edges> {
    let vertex = |count: usize| prop::sample::select(&[0, u32::MAX, 1, 7, 1 << 31, 2, 3][..count]);
    (2..=7_usize).prop_flat_map(move |count| vec((vertex(count), vertex(count)), 0..10))
}

/// Deep trees with a few more edges, which make long rings with branches, and rings within rings.
fn sparse_graph() -> impl Strategy<Value = Edges> {
    let parts =
        (vec(prop_oneof![4 => Just(0), 1 => 0..9_u32], 1..70), vec(any::<(u32, u32)>(), 0..7));
    let join = |(gaps, chords): (Vec<u32>, Edges)| {
        let count = gaps.len() as u32 + 1;
        let tree = (0_u32..).zip(gaps).map(|(last, gap)| (last.saturating_sub(gap), last + 1));
        tree.chain(chords.into_iter().map(|(a, b)| (a % count, b % count))).collect::<Edges>()
    };
    parts.prop_map(join).prop_shuffle()
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_moves_are_those_of_the_rules(edges in small_graph()) {
        let game = GreenHackenbush::new();
        prop_assert_eq!(game.moves(&edges).collect::<Vec<_>>(), plain_moves(&edges));
        let standing = standing(&edges, None);
        let floating: Vec<_> = (0..edges.len()).filter(|index| !standing.contains(index)).collect();
        prop_assert_eq!(game.floating_edges(&edges), floating);
    }

    #[test]
    fn a_graph_and_its_near_misses_obey_the_laws(edges in small_graph()) {
        let without = |index| [&edges[..index], &edges[index + 1..]].concat();
        let mut positions: Vec<Edges> = (0..edges.len()).map(without).collect();
        positions.extend(plain_moves(&edges));
        positions.extend([edges.iter().rev().copied().collect(), edges]);
        Laws::check(&GreenHackenbush::new(), &positions).solved().grundy();
    }

    #[test]
    fn every_cut_is_found_from_its_value(edges in sparse_graph()) {
        assert_cuts_match_values(&edges);
    }
}

#[test]
fn reference_graphs_have_their_values_and_cuts() {
    let game = GreenHackenbush::new();
    let house = vec![(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (1, 5), (5, 6), (3, 7), (7, 8)];
    for (edges, value, cut) in [
        (vec![(0, 1), (1, 2), (2, 3), (3, 4), (3, 5), (5, 6)], 6_u8, 0),
        (vec![(0, 1), (1, 2), (1, 2), (2, 2), (2, 3)], 1, 0),
        (house, 1, 2),
    ] {
        assert_eq!(game.grundy(&edges), Ok(value.into()));
        assert_eq!(game.winning_cuts(&edges), [cut]);
        assert_eq!(game.cuts_to_grundy(&edges, &ten_to(100).into()), [0; 0]);
    }
    assert_plain(game, "GreenHackenbush");
}

#[test]
fn copies_of_an_edge_are_separate_cuts_but_can_be_one_move() {
    let (game, edges) = (GreenHackenbush::new(), vec![(0, 1), (5, 6), (0, 1), (0, 1)]);
    assert_eq!(game.winning_cuts(&edges), [0, 2, 3]);
    assert!(game.winning_moves(&edges).eq([[(0, 1), (0, 1)]]));
}

#[test]
fn an_illegal_cut_is_refused_with_the_cause() {
    for (index, cause) in [(1, "(5, 6) at index 1 does not reach"), (2, "no edge at index 2")] {
        let error = GreenHackenbush::new().cut(&[(0, 1), (5, 6)], index).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::IllegalMove);
        assert!(error.to_string().contains(cause), "{error}");
    }
}
