//! The table of any turning code. If all moves lie within a bounded span, it also proves a period.

use num_bigint::BigUint;

use super::choices::{Choice, choices, progressions};
use super::coin_values::{CoinValues, LOOKUPS_IN_A_STEP};
use super::subsets::{Source, Subsets};
use crate::budget::Meter;
use crate::error::{Error, ErrorKind};
use crate::games::coins::turning::codes::Code;
use crate::games::coins::turning::codes::term::{TurnShape, TurnTerm};
use crate::games::coins::turning::turn::{Found, Turn};
use crate::heaps::{Rule, Table, Values};
use crate::sequences::period::Period;
use crate::theory::value_set::ValueSet;

const VALUE_BITS: u32 = 31;

pub(crate) struct CodeTable(Table<CodeRule>);

struct CodeRule(Code);

impl CodeTable {
    pub(super) fn new(code: Code) -> Self {
        Self(Table::new(CodeRule(code)))
    }

    pub(super) fn fill(
        &self,
        highest: &BigUint,
        meter: &mut Meter<'_>,
    ) -> Result<CoinValues, Error> {
        CoinValues::fill(&self.0, 0, highest, meter)
    }

    pub(super) fn new_search(&self) -> CodeSearch<'_> {
        CodeSearch { rule: &self.0.rule, subsets: Vec::new() }
    }
}

#[derive(Default)]
struct TurnWorkspace {
    /// The layers of each term.
    subsets: Vec<Subsets>,
    /// The values of the options of the next coin.
    options: ValueSet,
    /// The largest of the first `followed` values.
    largest: usize,
    followed: usize,
}

impl CodeRule {
    fn source<V>(&self, value: V) -> Source<V> {
        let has_layers =
            |term: &&TurnTerm| term.shape >= TurnShape::Symmetric && term.most_coins() > 1;
        Source { value, sharers: self.0.terms.iter().filter(has_layers).count().max(1) as u64 }
    }

    fn next_value(
        &self,
        workspace: &mut TurnWorkspace,
        values: &Values,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Error> {
        let unseen = (workspace.followed..values.len()).map(|coin| values.get(coin));
        (workspace.largest, workspace.followed) =
            (unseen.fold(workspace.largest, usize::max), values.len());
        let words = ValueSet::words_for(workspace.largest);
        meter.expect_memory(16 * words as u64)?;
        meter.spend(1 + words as u64 / LOOKUPS_IN_A_STEP)?;
        workspace.options.reset(words);
        workspace.subsets.resize_with(self.0.terms.len(), Subsets::default);
        let (coin, source) = (values.len() as u64, self.source(|coin| values.get(coin as usize)));
        for (term, subsets) in self.0.terms.iter().zip(&mut workspace.subsets) {
            mark_progressions(term, coin, source.value, &mut workspace.options, meter)?;
            for choice in choices(term, coin) {
                mark_choice(&choice, subsets, &source, &mut workspace.options, meter)?;
            }
        }
        let value = u32::try_from(workspace.options.mex()).ok();
        value.filter(|value| value >> VALUE_BITS == 0).ok_or_else(|| {
            let message = format!(
                "a table holds values of {VALUE_BITS} bits, and the coin {coin} has a larger one"
            );
            Error::new(ErrorKind::Unknown, message)
        })
    }
}

fn mark_progressions(
    term: &TurnTerm,
    coin: u64,
    value: impl Fn(u64) -> usize,
    options: &mut ValueSet,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let mut lookups = LOOKUPS_IN_A_STEP;
    for progression in progressions(term, coin) {
        lookups += 2;
        if let Some(progression) = progression {
            lookups += 2 * progression.most;
            progression.sums(coin, &value).for_each(|(_, sum)| options.insert(sum));
        }
    }
    meter.spend(lookups / LOOKUPS_IN_A_STEP)
}

fn mark_choice(
    choice: &Choice,
    subsets: &mut Subsets,
    source: &Source<impl Fn(u64) -> usize>,
    options: &mut ValueSet,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let fixed = source.sum(choice.fixed_coins());
    // Layers pay where they serve the next coin too, or where a turn may hold several items.
    let items = if choice.most == 0 { 0 } else { choice.item_count() };
    if items > 0 && (choice.most > 1 || choice.mirror.is_none()) {
        options.insert_all_sparse(subsets.sums(choice, source, meter)?, fixed);
        return Ok(());
    }
    if choice.fewest == 0 {
        options.insert(fixed);
    }
    (0..items).for_each(|item| options.insert(fixed ^ source.sum(choice.coins_of(item))));
    meter.spend(1 + 4 * items as u64 / LOOKUPS_IN_A_STEP)
}

impl Rule for CodeRule {
    type Workspace = TurnWorkspace;

    /// The check for a period keeps a copy of the value and an entry of its own.
    const EXTRA_BYTES: u64 = 8;

    fn extend(
        &self,
        workspace: &mut TurnWorkspace,
        values: &mut Values,
        length: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        while values.len() < length && !meter.is_report_due() {
            values.push(self.next_value(workspace, values, meter)?);
            meter.solved = values.len() as u64;
        }
        Ok(())
    }

    fn has_periodicity_theorem(&self) -> bool {
        self.0.span().is_some()
    }

    /// From the coin `span` on, no move reaches coin 0, and a value is the same function of the `span`
    /// values before it. So the values repeat for ever once that many have repeated.
    fn prove_period(&self, values: &Values) -> Option<Period> {
        let span = self.0.span()? as usize;
        let terms: Vec<u32> = (0..values.len()).map(|coin| values.get(coin) as u32).collect();
        Period::prove(&terms, terms.len(), |preperiod, length| preperiod + length + span)
    }
}

pub(super) struct CodeSearch<'a> {
    rule: &'a CodeRule,
    subsets: Vec<Subsets>,
}

impl CodeSearch<'_> {
    pub(super) fn search(
        &mut self,
        values: &CoinValues,
        highest: &BigUint,
        target: usize,
        found: &mut Found,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (code, coin) = (&self.rule.0, values.stand_in(highest));
        let source = self.rule.source(|coin| values.get(coin));
        self.subsets.resize_with(code.terms.len(), Subsets::default);
        for (place, (term, subsets)) in code.terms.iter().zip(&mut self.subsets).enumerate() {
            search_term(term, coin, target, subsets, &source, meter, |others, meter| {
                let others = others.into_iter().map(|other| highest - (coin - other));
                let turn = Turn::of(others.chain([highest.clone()]));
                meter.spend((place as u64 + 1) * turn.count())?;
                if code.is_new(&turn, place) {
                    found.push(turn, meter)?;
                }
                Ok(!found.is_full())
            })?;
            if found.is_full() {
                break;
            }
        }
        Ok(())
    }
}

/// Shows `visit` the lower coins of each turn that has the XOR `target`, until it returns `false`.
fn search_term(
    term: &TurnTerm,
    coin: u64,
    target: usize,
    subsets: &mut Subsets,
    source: &Source<impl Fn(u64) -> usize>,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(Vec<u64>, &mut Meter<'_>) -> Result<bool, Error>,
) -> Result<(), Error> {
    for choice in choices(term, coin) {
        let (rest, mut wants_more) = (target ^ source.sum(choice.fixed_coins()), true);
        subsets.search(&choice, rest, source, meter, |items, meter| {
            let chosen = items.iter().flat_map(|&item| choice.coins_of(item));
            wants_more = visit(choice.fixed_coins().chain(chosen).collect(), meter)?;
            Ok(wants_more)
        })?;
        if !wants_more {
            return Ok(());
        }
    }
    let progressions = progressions(term, coin);
    meter.spend(1 + 4 * progressions.len() as u64 / LOOKUPS_IN_A_STEP)?;
    for progression in progressions.flatten() {
        meter.spend(2 * progression.most / LOOKUPS_IN_A_STEP)?;
        for (others, _) in progression.sums(coin, &source.value).filter(|&(_, sum)| sum == target) {
            if !visit((1..=others).map(|step| coin - step * progression.spacing).collect(), meter)?
            {
                return Ok(());
            }
        }
    }
    Ok(())
}
