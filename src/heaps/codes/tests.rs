//! The saltus theorem must reject every pattern that the values leave later.

use super::digits::CodeDigits;
use super::guess::claims;
use super::rule::CodeRule;
use crate::budget::Budget;
use crate::heaps::digit::Digit;
use crate::heaps::known::Store;
use crate::heaps::table::Rule;
use crate::heaps::tally::Tally;
use crate::heaps::values::Values;
use crate::sequences::period::Period;

fn hexadecimal(code: &[u128]) -> CodeDigits {
    let digit = |&mask: &u128| Digit::free(mask);
    CodeDigits { first: [0].iter().chain(code).map(digit).collect(), block: Vec::new() }
}

fn values(digits: &CodeDigits, length: usize) -> Values {
    let (rule, budget) = (CodeRule::new(digits.clone()), Budget::unlimited());
    let (mut values, mut workspace, mut meter) =
        (Values::default(), Default::default(), budget.meter("test"));
    while values.len() < length {
        rule.extend(&mut workspace, &mut values, length, &mut meter).unwrap();
        meter.report().unwrap();
    }
    values
}

/// Whether any claim about the pattern is accepted, given the first `length` values.
fn is_accepted(digits: &CodeDigits, values: &Values, length: usize, pattern: Period) -> bool {
    let (store, mut prefix, budget) =
        (Store::new(Tally::default()), Values::default(), Budget::unlimited());
    (0..length).for_each(|heap| prefix.push(values.get(heap) as u32));
    store.replace(prefix);
    let known = store.known();
    claims(digits, &known, pattern)
        .any(|claim| claim.holds(digits, &known, &mut budget.meter("test")).unwrap())
}

#[test]
fn a_pattern_that_breaks_after_thirty_repetitions_is_rejected() {
    let digits = hexadecimal(&[15, 6]);
    let values = values(&digits, 1930);
    let follows = |heap: usize| values.get(heap) == values.get(heap - 43) + 32;
    assert!((647..1929).all(follows) && !follows(1929));
    assert!(!is_accepted(&digits, &values, 1929, Period::new(604, 43, 0).with_saltus(32)));
}

#[test]
fn no_short_prefix_proves_a_false_saltus() {
    let (mut accepted, mut false_patterns) = (0, 0);
    for code in (8..4096_u128).step_by(3).filter(|code| code & 0x888 != 0) {
        let digits = hexadecimal(&[code >> 8, code >> 4 & 15, code & 15]);
        let values = values(&digits, 400);
        for length in [20, 30, 45, 70, 110] {
            let terms = (length, |heap| values.get(heap));
            let Some(pattern) =
                Period::prove_rising(terms, length, |start, length| start + 3 * length + 4)
            else {
                continue;
            };
            let (step, saltus) = (pattern.length() as usize, pattern.saltus() as usize);
            let is_true =
                (length..400).all(|heap| values.get(heap) == values.get(heap - step) + saltus);
            let is_accepted = is_accepted(&digits, &values, length, pattern);
            assert!(is_true || !is_accepted, "0.{code:03X} from {length} values");
            accepted += usize::from(is_accepted);
            false_patterns += usize::from(!is_true);
        }
    }
    assert!(accepted > 300 && false_patterns > 100, "{accepted}, {false_patterns}");
}
