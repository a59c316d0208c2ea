//! The rules of atoms, and a list in which equal atoms are merged.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::budget::Meter;
use crate::error::Error;

/// A sum of atoms.
pub(super) type Parts = Box<[usize]>;

pub(super) trait Atoms {
    /// Shows `visit` the parts of each option of an atom.
    fn each_option(
        &self,
        atom: usize,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(&[usize]),
    ) -> Result<(), Error>;
}

/// Atoms that all have moves, and that all have different options.
#[derive(Default)]
pub(super) struct AtomList {
    options: IndexSet<Vec<Parts>, RandomState>,
    pub(super) bytes: u64,
}

impl AtomList {
    pub(super) fn len(&self) -> usize {
        self.options.len()
    }

    /// Returns the options of an atom. Each is sorted, and those with the smallest largest part come first.
    pub(super) fn options(&self, atom: usize) -> &[Parts] {
        &self.options[atom]
    }

    /// Returns the atom that has these options, or `None` if there are no options.
    pub(super) fn add(&mut self, mut options: Vec<Parts>) -> Option<usize> {
        options.iter_mut().for_each(|parts| parts.sort_unstable());
        options.sort_unstable_by(|first, second| first.iter().rev().cmp(second.iter().rev()));
        options.dedup();
        let bytes: usize = options.iter().map(|parts| 48 + size_of_val(&**parts)).sum();
        let (atom, is_new) =
            self.options.insert_full(Some(options).filter(|options| !options.is_empty())?);
        self.bytes += if is_new { 96 + bytes as u64 } else { 0 };
        Some(atom)
    }
}

impl Atoms for AtomList {
    fn each_option(
        &self,
        atom: usize,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(&[usize]),
    ) -> Result<(), Error> {
        self.options(atom).iter().for_each(|parts| visit(parts));
        meter.spend(1 + self.options(atom).len() as u64 / 8)
    }
}
