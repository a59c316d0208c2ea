//! The checker must reject every table that is not the quotient.

use super::checker::Checker;
use super::monoid::{Class, Monoid};
use super::{Growth, Proven};
use crate::budget::Budget;
use crate::misere::atoms::AtomList;

/// Returns the atoms of an octal game of two digits, up to the heap 30.
fn heaps(digits: [usize; 2]) -> AtomList {
    let (mut atoms, mut atom_of) = (AtomList::default(), vec![None]);
    for heap in 1..=30 {
        let takes = (1..=2.min(heap)).map(|take| (digits[take - 1], heap - take));
        let cuts = takes.flat_map(|(digit, rest)| {
            (0..=rest / 2).map(move |small| [small, rest - small]).filter(move |parts| {
                digit >> parts.iter().filter(|&&part| part > 0).count() & 1 == 1
            })
        });
        let options =
            cuts.map(|parts| parts.iter().filter_map(|&part| atom_of[part]).collect()).collect();
        atom_of.push(atoms.add(options));
    }
    atoms
}

fn is_accepted(monoid: Monoid, classes: Vec<Class>, atoms: &AtomList) -> bool {
    Checker::check((monoid, classes), &[], atoms, &mut Budget::default().meter("test"))
        .unwrap()
        .is_ok()
}

fn quotient(atoms: &AtomList, count: usize) -> Proven {
    let mut growth = Growth::new();
    growth.grow(atoms, (count, None), 0, &mut Budget::default().meter("test")).unwrap();
    growth.proven()
}

#[test]
fn a_table_with_one_changed_entry_is_rejected() {
    for (digits, order) in [([7, 7], 40), ([5, 3], 16), ([7, 1], 36), ([3, 3], 6)] {
        let atoms = heaps(digits);
        let Proven { monoid, classes, .. } = quotient(&atoms, atoms.len());
        assert!(monoid.order() == order && is_accepted((*monoid).clone(), classes.clone(), &atoms));
        let rejects = |change: &dyn Fn(&mut Monoid, &mut Vec<Class>)| {
            let (mut monoid, mut classes) = ((*monoid).clone(), classes.clone());
            change(&mut monoid, &mut classes);
            !is_accepted(monoid, classes, &atoms)
        };
        let other = |class: Class, shift: usize| {
            ((usize::from(class) + 1 + shift % (order - 1)) % order) as Class
        };
        assert!((0..order).all(|class| rejects(&|monoid, _| monoid.is_lost[class] ^= true)));
        for (first, second) in
            (0..order).flat_map(|first| (0..order).map(move |second| (first, second)))
        {
            let changed = other(monoid.products[first * order + second], first);
            assert!(rejects(&|monoid, _| monoid.products[first * order + second] = changed));
            assert!(rejects(&|monoid, _| [first * order + second, second * order + first]
                .into_iter()
                .for_each(|entry| monoid.products[entry] = changed)));
            if first < classes.len() {
                let mut changed = classes.clone();
                changed[first] = other(classes[first], second);
                let is_right = have_equal_outcomes(&monoid, &classes, &changed);
                assert_eq!(is_accepted((*monoid).clone(), changed, &atoms), is_right);
            }
        }
    }
}

/// A symmetry of the table can give one atom another class and still decide every sum correctly.
fn have_equal_outcomes(monoid: &Monoid, first: &[Class], second: &[Class]) -> bool {
    let (mut pairs, mut next) =
        (indexmap::IndexSet::<_, foldhash::fast::RandomState>::from_iter([(0, 0)]), 0);
    while let Some(&(one, other)) = pairs.get_index(next) {
        let atoms = first.iter().zip(second);
        pairs.extend(
            atoms.map(|(&first, &second)| {
                (monoid.product(one, first), monoid.product(other, second))
            }),
        );
        next += 1;
    }
    pairs
        .iter()
        .all(|&(one, other)| monoid.is_lost[usize::from(one)] == monoid.is_lost[usize::from(other)])
}

/// In 0.53 one such atom fits a class as long as no sum holds it twice.
#[test]
fn an_atom_that_needs_a_larger_table_fits_no_class_of_the_old_one() {
    for atoms in [[5, 3], [7, 7]].map(heaps) {
        let quotients: Vec<Proven> =
            (0..=atoms.len()).map(|count| quotient(&atoms, count)).collect();
        let steps =
            quotients.windows(2).filter(|pair| pair[0].monoid.order() < pair[1].monoid.order());
        for old in steps.map(|pair| &pair[0]) {
            let with = |class: usize| [&old.classes[..], &[class as Class]].concat();
            assert!((0..old.monoid.order()).all(|class| !is_accepted(
                (*old.monoid).clone(),
                with(class),
                &atoms
            )));
        }
        assert!(quotients[atoms.len()].monoid.order() >= 16);
    }
}
