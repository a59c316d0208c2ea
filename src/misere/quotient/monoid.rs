//! A multiplication table with its lost classes.

pub(crate) type Class = u16;

/// The class of the position without moves.
pub(crate) const IDENTITY: Class = 0;

#[derive(Clone)]
pub(crate) struct Monoid {
    /// Row by row.
    pub(super) products: Vec<Class>,
    pub(crate) is_lost: Vec<bool>,
}

impl Monoid {
    /// The quotient of a game without moves.
    pub(super) fn trivial() -> Self {
        Self { products: vec![IDENTITY], is_lost: vec![false] }
    }

    pub(crate) fn order(&self) -> usize {
        self.is_lost.len()
    }

    /// Returns the memory that a table of this order takes, with a checker's matrices.
    pub(super) fn bytes_for(order: usize) -> u64 {
        3 * (order as u64).pow(2)
    }

    /// Returns the products of one class with all.
    #[inline]
    pub(super) fn row(&self, class: Class) -> &[Class] {
        &self.products[usize::from(class) * self.order()..][..self.order()]
    }

    #[inline]
    pub(crate) fn product(&self, first: Class, second: Class) -> Class {
        self.products[usize::from(first) * self.order() + usize::from(second)]
    }

    /// Returns the class of a sum of atoms.
    #[inline]
    pub(crate) fn class_of_sum(&self, classes: &[Class], parts: &[usize]) -> Class {
        parts
            .iter()
            .map(|&part| classes[part])
            .reduce(|sum, class| self.product(sum, class))
            .unwrap_or(IDENTITY)
    }
}
