//! A list of Grundy values in the narrowest type that holds them all.

use crate::budget::footprint::bytes_of;
use crate::error::Error;

/// Evaluates `$body` with `$cells` bound to the vector inside a [`Values`], whatever its type.
macro_rules! with_cells {
    ($values:expr, $cells:ident => $body:expr) => {
        match $values {
            Values::Bytes($cells) => $body,
            Values::Halves($cells) => $body,
            Values::Words($cells) => $body,
        }
    };
}
pub(crate) use with_cells;

/// No table holds a larger value, so the difference of two values fits in 32 bits.
pub(super) const LARGEST_VALUE: u32 = (1 << 31) - 1;

#[derive(Clone)]
pub(crate) enum Values {
    Bytes(Vec<u8>),
    Halves(Vec<u16>),
    Words(Vec<u32>),
}

/// The type of one entry.
pub(crate) trait Cell: Copy + Eq + std::ops::BitXor<Output = Self> + TryFrom<usize> {
    fn value(self) -> usize;
    /// Returns how far the value is above `base`, or 255 if it is further or below.
    #[allow(dead_code, reason = "only the vector back ends need it")]
    fn byte_above(self, base: usize) -> u8;
}

macro_rules! cells {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            #[inline]
            fn value(self) -> usize {
                self as usize
            }
            #[inline(always)]
            fn byte_above(self, base: usize) -> u8 {
                self.wrapping_sub(base as Self).min(255) as u8
            }
        }
    )*};
}

cells!(u8, u16, u32);

impl Default for Values {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Values {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    #[inline]
    pub(crate) fn get(&self, heap: usize) -> usize {
        with_cells!(self, cells => cells[heap].value())
    }

    pub(super) fn largest(&self) -> usize {
        with_cells!(self, cells => cells.iter().map(|cell| cell.value()).max().unwrap_or(0))
    }

    pub(crate) fn cell_bytes(&self) -> u64 {
        match self {
            Self::Bytes(_) => 1,
            Self::Halves(_) => 2,
            Self::Words(_) => 4,
        }
    }

    /// Returns the least [`cell_bytes`](Self::cell_bytes) that hold a value.
    #[inline]
    pub(super) fn cell_bytes_for(value: u32) -> u64 {
        match value {
            0..=0xFF => 1,
            0x100..=0xFFFF => 2,
            _ => 4,
        }
    }

    /// Returns the memory that the list has allocated.
    #[inline]
    pub(super) fn bytes(&self) -> u64 {
        with_cells!(self, cells => bytes_of(cells))
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        with_cells!(self, cells => cells.truncate(length));
    }

    pub(crate) fn is_full(&self) -> bool {
        with_cells!(self, cells => cells.len() == cells.capacity())
    }

    pub(crate) fn reserve_to(&mut self, length: usize) -> Result<(), Error> {
        let result =
            with_cells!(self, cells => cells.try_reserve_exact(length.saturating_sub(cells.len())));
        result.map_err(|_| Error::no_memory(length))
    }

    /// Appends a value, and widens the list if it does not fit.
    #[inline]
    pub(crate) fn push(&mut self, value: u32) {
        match self {
            Self::Bytes(cells) if value <= u8::MAX.into() => cells.push(value as u8),
            Self::Halves(cells) if value <= u16::MAX.into() => cells.push(value as u16),
            Self::Words(cells) => cells.push(value),
            _ => self.widen_and_push(value),
        }
    }

    /// Appends a value, and makes room for half as many again if the list is full.
    pub(super) fn try_push(&mut self, value: u32) -> Result<(), Error> {
        if self.is_full() {
            self.reserve_to(self.len() + self.len() / 2 + 1)?;
        }
        self.push(value);
        Ok(())
    }

    #[cold]
    fn widen_and_push(&mut self, value: u32) {
        // The room is kept, since a full list would double at the next value.
        fn widened<T: Copy, W: From<T>>(cells: &[T], room: usize) -> Vec<W> {
            let mut wider = Vec::with_capacity(room);
            wider.extend(cells.iter().map(|&cell| W::from(cell)));
            wider
        }
        match self {
            Self::Bytes(cells) => *self = Self::Halves(widened(cells, cells.capacity())),
            Self::Halves(cells) => *self = Self::Words(widened(cells, cells.capacity())),
            Self::Words(_) => {}
        }
        self.push(value);
    }
}
