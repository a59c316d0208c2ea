//! The rules of the three games that have a take-and-break code, and the text of such a code.

mod reading;
mod writing;

pub(crate) use self::reading::{POINTS, code_of, read};
use super::tabled::Tabled;
use crate::arith::natural::Natural;
use crate::budget::Budget;
use crate::heaps::Table;
use crate::heaps::codes::CodeRule;

/// The rules of a game that has a take-and-break code. `K` tells the three types of such games apart.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "only the game prints")]
pub struct CodeRules<K> {
    pub(crate) table: Table<CodeRule>,
    pub(crate) kind: K,
}

impl<K> CodeRules<K> {
    pub(crate) fn new(rule: CodeRule, kind: K) -> Self {
        Self { table: Table::new(rule), kind }
    }

    pub(crate) fn code(&self) -> String {
        writing::write(&self.table.rule.digits)
    }
}

impl<K, N: Natural> Tabled<N> for CodeRules<K> {
    type Table = Table<CodeRule>;

    fn table(&self) -> &Self::Table {
        &self.table
    }

    fn set_budget(&mut self, budget: Budget) {
        self.table.budget = budget;
    }

    fn stored_name(&self) -> String {
        format!("code {}", self.code())
    }
}
