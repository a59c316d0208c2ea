//! Calls that take a budget, on inputs that are awkward for them. Each takes millions of steps.
//!
//! The test `memory_budgets` and the benchmark `peak_memory` hold each to its memory, and the benchmark
//! `steps` times its steps.

use std::collections::BTreeSet;
use std::iter::repeat;
use std::ops::ControlFlow;

use impartial::prelude::*;
use impartial::*;

/// The name of a call, and a way to make it with a given budget.
pub(crate) type Call = (&'static str, fn(Budget) -> Result<(), Error>);

macro_rules! calls {
    ($budget:ident; $($name:literal => $call:expr,)*) => {
        &[$(($name, |$budget| $call.map(drop))),*]
    };
}

/// The first call is the plain search that the others are compared with.
pub(crate) fn all() -> impl Iterator<Item = Call> {
    [SEARCHES, SEARCHES_OF_HEAVY_POSITIONS, CYCLES, HEAPS, MISERE, COINS, VECTORS, WYTHOFF, OTHERS]
        .into_iter()
        .flatten()
        .copied()
}

/// Returns the peak that a call may reach on a budget of this memory.
#[allow(dead_code, reason = "the benchmark of steps counts no memory")]
pub(crate) fn most_bytes(memory: u64) -> u64 {
    memory + memory / 10 + (8 << 20)
}

const FAR: u64 = 1_000_000_000_000;
const FARTHEST: u64 = 1_000_000 * FAR;

fn solver<G: ImpartialGame>(game: G, budget: Budget) -> Solver<G> {
    Solver::new(game).with_budget(budget)
}

/// Nim on eight heaps in one word, with nothing that a search could split.
fn plain() -> impl ImpartialGame<Position = [u8; 8]> {
    from_fn(|&heaps: &[u8; 8]| {
        let sizes = (0..8).flat_map(move |place| (0..heaps[place]).map(move |size| (place, size)));
        sizes.map(move |(place, size)| {
            std::array::from_fn(|at| if at == place { size } else { heaps[at] })
        })
    })
}

const PLAIN: [u8; 8] = [9, 10, 11, 12, 13, 14, 15, 17];

const SEARCHES: &[Call] = calls! { budget;
    "a plain search" => solver(plain(), budget).grundy(&PLAIN),
    "search, pruning" => solver(plain(), budget).with_strategy(Strategy::Pruning).grundy(&PLAIN),
    "search, all winning moves" => solver(plain(), budget).try_winning_moves(&PLAIN).map(drop),
    "search, misère" => solver(plain(), budget).try_misere_outcome(&PLAIN),
    "search, all misère moves" => solver(plain(), budget).try_misere_winning_moves(&PLAIN).map(drop),
    "search, best line" => solver(plain(), budget).best_line(&PLAIN),
    "search, misère best move" => solver(plain(), budget).misere_best_move(&PLAIN),
    "search, genus" => solver(plain(), budget).genus(&PLAIN),
    "search, quotient" => solver(plain(), budget).misere_quotient(&[PLAIN]),
    "search, counterexample" => solver(plain(), budget).find_counterexample_to(|_| true, [PLAIN]),
    "search, a long game" => solver(Bachet::new(1)?, budget).grundy(&FAR),
    "search, a wide game" => solver(Bachet::new(FAR)?, budget).grundy(&FAR),
    "search, a hundred leaps" => solver(leaps((0..100).map(|index| [index / 10, 1 + index % 10]))?, budget).grundy(&[10_000; 2]),
    "search, ten heaps" => solver(VectorGame::<u64, 10>::wythoff(), budget).grundy(&[5; 10]),
    "search, leaps that do not fit" => solver(leaps((0..10_000).map(|take| [take, 1]))?, budget).grundy(&[0, FAR]),
    "search, forbidden cells" => solver(forbidden_row(Budget::default()), budget).grundy(&[1000, 20_000]),
};

const SEARCHES_OF_HEAVY_POSITIONS: &[Call] = calls! { budget;
    "search, best move in Nim" => solver(Nim::<u64>::new(), budget).best_move(&vec![10, 20, 30, 40, 50, 26]),
    "search, misère Welter" => solver(Welter::<u64>::new(), budget).try_misere_outcome(&(1..9).map(|coin| 11 * coin).collect()),
    "search, misère Hackenbush" => solver(GreenHackenbush::new(), budget).try_misere_outcome(&(0..40).map(|edge| (edge % 9, edge % 7)).collect()),
    "search, 63 parts" => solver(TakeAndBreak::<u64>::new("0.{63?}")?, budget).try_outcome(&vec![1000]),
    "search, runs of coins" => solver(TurningCoins::<u64>::runs(|length| length == 2), budget).grundy(&[1_000_000].into()),
    "search, huge heaps" => solver(Wythoff::new(), budget).grundy(&(huge(10_000), huge(10_001))),
    "search, Ruler" => solver(TurningCoins::<u64>::ruler(), budget).grundy(&[10_000].into()),
    "search, Ruler at a huge coin" => solver(TurningCoins::<u64>::ruler(), budget).grundy(&[FARTHEST].into()),
    "search, one huge turn" => solver(TurningCoins::<u64>::new("1+FC")?, budget).grundy(&[16_000_000].into()),
    "search, one pass of runs" => solver(TurningCoins::<u64>::runs(|length| length == 2), budget).grundy(&[400_000_000].into()),
    "search, turns that do not come out" => solver(TurningCoins::<u64>::new("1+FE")?, budget).grundy(&[1_000_003].into()),
    "search, equal parts" => solver(TakeAndBreak::<u64>::new("{2=+}.0")?, budget).grundy(&vec![FARTHEST]),
    "search, one huge split" => solver(TakeAndBreak::<u64>::new("{2=+}.0")?, budget).grundy(&vec![16_777_213]),
    "search, splits that do not come out" => solver(TakeAndBreak::<u64>::new("{2=+}.3")?, budget).grundy(&vec![1_000_003]),
    "search, a misère sum of any games" => solver(ListSum::new(AnyGame), budget).try_misere_outcome(&wythoff_and_bachet()?),
    "search, growing sets" => solver(growing_sets(), budget).grundy(&BTreeSet::new()),
    "search, growing lists" => solver(growing_lists(), budget).grundy(&Vec::new()),
    "search, sets of one" => solver(from_fn(|set: &BTreeSet<u64>| set.first().map(|only| [only + 1].into())), budget).grundy(&[0].into()),
};

const CYCLES: &[Call] = calls! { budget;
    "cycles, best move" => LoopySolver::new(plain()).with_budget(budget).best_move(&PLAIN),
    "cycles, value" => LoopySolver::new(Bachet::new(1)?).with_budget(budget).value(&FAR),
    "cycles, a sum" => LoopySolver::new(Bachet::new(FAR)?).with_budget(budget).best_move_in_sum(&[FAR, 3]),
};

const HEAPS: &[Call] = calls! { budget;
    "heaps, Officers" => Octal::<u64>::officers().with_budget(budget).period(),
    "heaps, Treblecross" => Octal::<u64>::treblecross().with_budget(budget).heap_value(&FAR),
    "heaps, Grundy's game" => GrundysGame::<u64>::new().with_budget(budget).histogram(0..2_000_000),
    "heaps, long takes" => long_takes(budget)?.period(),
    "heaps, outcomes of long takes" => long_takes(budget)?.misere_outcome_period(),
    "heaps, many takes" => Subtraction::<u64>::new((1..4000).map(|take| take * take))?.with_budget(budget).values(2_000_000),
    "heaps, hexadecimal" => TakeAndBreak::<u64>::new("0.F6")?.with_budget(budget).period(),
    "heaps, 63 parts" => TakeAndBreak::<u64>::new("0.{63?}")?.with_budget(budget).try_winning_move(&vec![100_000]),
    "heaps, all but" => AllBut::<u64>::new([4, 9_001, 26_003, 1_000_003])?.with_budget(budget).period(),
    "heaps, all but many" => AllBut::<u64>::new((1..3000).map(|take| take * take % 99_991 + 1))?.with_budget(budget).period(),
    "heaps, any number of parts" => TakeAndBreak::<u64>::new("0.*")?.with_budget(budget).heap_value(&100_000),
    "heaps, a copy for a reader" => grow_beside_a_reader(budget),
    "heaps, three tables" => three_tables(budget),
    "heaps, misère beside sets" => misere_beside_sets(budget),
    "heaps, endless options" => HeapRule::new(|_| repeat([0_usize])).with_budget(budget).heap_value(&3),
};

const MISERE: &[Call] = calls! { budget;
    "misère, endless options" => HeapRule::new(|_| repeat([0_usize])).with_budget(budget).try_misere_outcome(&[3]),
    "misère, a quotient" => Octal::<u64>::dawsons_kayles().with_budget(budget).misere_quotient(),
    "misère, wild heaps" => Octal::<u64>::dawsons_kayles().with_budget(budget).try_misere_winning_move(&[200, 150]),
    "misère, hexadecimal" => TakeAndBreak::<u64>::new("0.F6")?.with_budget(budget).try_misere_outcome(&[2000, 900]),
};

const COINS: &[Call] = calls! { budget;
    "coins, Mogul" => TurningCoins::<u64>::mogul().with_budget(budget).coin_value(&100_000),
    "coins, Grunt" => TurningCoins::<u64>::grunt().with_budget(budget).coin_value(&2_000_000),
    "coins, runs" => TurningCoins::<u64>::runs(|length| length % 3 == 1).with_budget(budget).coin_value(&200_000),
    "coins, endless turns" => TurningCoins::<u64>::from_fn(|_| repeat([])).with_budget(budget).coin_value(&3),
    "coins, all turns" => TurningCoins::<u64>::mock_turtles().with_budget(budget).winning_turns(&[FAR, FAR + 1, 3].into(), usize::MAX),
    "coins, a Tartan board" => Tartan::new(TurningCoins::mock_turtles(), TurningCoins::mock_turtles()).with_budget(budget).winning_turns(&BTreeSet::from([(FAR, FAR)]), usize::MAX),
};

const VECTORS: &[Call] = calls! { budget;
    "vectors, rows" => VectorGame::<u64, 2>::wythoff().with_budget(budget).try_winning_move(&[1_000_000; 2]),
    "vectors, one row of leaps" => leaps((1..=10).map(|take| [take]))?.with_budget(budget).try_outcome(&[FAR]),
    "vectors, long steps along a row" => long_steps()?.with_budget(budget).try_outcome(&[3, FAR]),
    "vectors, ten heaps" => VectorGame::<u64, 10>::wythoff().with_budget(budget).try_outcome(&[3; 10]),
    "vectors, ten larger heaps" => VectorGame::<u64, 10>::wythoff().with_budget(budget).try_outcome(&[5; 10]),
    "vectors, forbidden cells" => forbidden_row(budget).try_misere_outcome(&[1_000_000; 2]),
    "vectors, a grid" => VectorGame::<u64, 2>::wythoff().with_budget(budget).grundy_grid([1600; 2]),
    "vectors, a thin grid" => VectorGame::<u64, 2>::wythoff().with_budget(budget).grundy(&[1_200_000, 1]),
    "vectors, a grid of many leaps" => leaps((1..=2000).map(|take| [take]))?.with_budget(budget).grundy(&[1_000_000]),
    "vectors, a proof" => VectorGame::<u64, 2>::wythoff().with_ray([1, 2], [1, 2])?.with_budget(budget).prove(),
    "vectors, a misère proof" => VectorGame::<u64, 2>::wythoff().with_ray([2, 1], [2, 1])?.with_budget(budget).prove_misere(),
};

const WYTHOFF: &[Call] = calls! { budget;
    "Wythoff, the table" => Wythoff::<u64>::new().with_budget(budget).grundy_grid(2700),
    "Wythoff, a value" => Wythoff::<u64>::new().with_budget(budget).grundy(&(9000, 9001)),
    "Wythoff, a long strip" => Wythoff::<u64>::new().with_budget(budget).grundy(&(300, 200_000)),
    "Wythoff, a small value" => Wythoff::<u64>::new().with_budget(budget).grundy(&(1_000_000, 1_618_066)),
    "Wythoff, a row" => Wythoff::<u64>::new().with_budget(budget).row_period(&150),
    "Wythoff, the recursion" => Wythoff::<u64>::new().with_budget(budget).position_with_grundy(&FAR, &17_u8.into()),
};

const OTHERS: &[Call] = calls! { budget;
    "a continued fraction" => QuadraticIrrational::sqrt(10_u128.pow(30) + 57)?.continued_fraction_period(&budget),
    "a continued fraction of huge terms" => QuadraticIrrational::sqrt(huge(10_000))?.continued_fraction_period(&budget),
    "a tie that a closure cannot decide" => RealBeatty::new(Real::from_fn(|bits| BigInt::from(3) << bits))?.with_budget(budget).term(&1_u8),
    "a sum of powers of ⌊ke⌋" => RealBeatty::new(Real::e())?.with_budget(budget).power_sum(&BigUint::from(10_u8).pow(300), 8, 8),
    "a sum of powers of a huge slope" => RealBeatty::new(Real::rational(BigUint::from(10_u8).pow(200_000), 7_u8)?)?.with_budget(budget).power_sum(&10_u8, 32, 32),
    "a sum of powers of long terms" => RealBeatty::new(Real::rational(BigUint::from(10_u8).pow(10_000), 7_u8)?)?.with_budget(budget).power_sum(&2000_u32, 6, 6),
    "a long sum of ⌊ke⌋" => RealBeatty::new(Real::e())?.with_budget(budget).sum(&BigUint::from(10_u8).pow(100_000)),
    "a value of Fibonacci Nim" => FibonacciNim::<u64>::new().with_budget(budget).grundy(&(1500, 1499)),
    "a sum of searches" => ListSum::new(solver(plain(), budget)).try_winning_move(&vec![PLAIN, [20; 8]]),
};

fn huge(digits: u32) -> BigUint {
    BigUint::from(10_u8).pow(digits) / 7_u8
}

fn wythoff_and_bachet() -> Result<Vec<AnyPosition>, Error> {
    let wythoff = AnyPosition::new(Wythoff::<u64>::new(), (100, 107));
    Ok(vec![wythoff, AnyPosition::new(Bachet::<u64>::new(3)?, 21)])
}

/// The nodes of a set that is filled in ascending order stay half empty.
fn growing_sets() -> impl ImpartialGame<Position = BTreeSet<u64>> {
    from_fn(|set: &BTreeSet<u64>| {
        let mut next = set.clone();
        next.insert(set.len() as u64);
        [next]
    })
}

/// A list that has just grown has room for twice its length.
fn growing_lists() -> impl ImpartialGame<Position = Vec<u64>> {
    from_fn(|list: &Vec<u64>| {
        let mut next = list.clone();
        next.push(0);
        [next]
    })
}

fn leaps<const HEAPS: usize>(
    mut takes: impl Iterator<Item = [u32; HEAPS]>,
) -> Result<VectorGame<u64, HEAPS>, Error> {
    takes.try_fold(VectorGame::new(), VectorGame::with_leap)
}

fn long_steps() -> Result<VectorGame<u64, 2>, Error> {
    (1..=3).try_fold(VectorGame::new(), |game, first| game.with_ray([0, first], [0, 100]))
}

fn forbidden_row(budget: Budget) -> VectorGame<u64, 2> {
    let cells = (0..20_000).map(|column| [0, column]);
    cells.fold(VectorGame::wythoff(), VectorGame::with_forbidden).with_budget(budget)
}

fn long_takes(budget: Budget) -> Result<Subtraction<u64>, Error> {
    Ok(Subtraction::new([1009, 20_011, 300_007, 1_000_037, 1_300_044])?.with_budget(budget))
}

/// A callback extends the table while a histogram holds its values, as another thread could.
fn grow_beside_a_reader(budget: Budget) -> Result<(), Error> {
    let heaps = (budget.memory() / 6).min(1 << 24);
    let game = Subtraction::<u64>::new([1, 1 << 24])?.with_budget(budget.clone());
    game.heap_value(&heaps)?;
    let reader = game.clone().with_budget(budget.with_progress(move |_| {
        _ = game.heap_value(&(heaps + 1));
        ControlFlow::Continue(())
    }));
    reader.histogram(..heaps).map(drop)
}

/// Lets a call fill the memory, so that the next one has to work beside what it has left.
fn until_full<T>(result: Result<T, Error>) -> Result<(), Error> {
    result.err().filter(|error| error.limit() != Some(Limit::Memory)).map_or(Ok(()), Err)
}

fn three_tables(budget: Budget) -> Result<(), Error> {
    let game = Subtraction::<u64>::new([1, 1 << 24])?.with_budget(budget);
    until_full(game.outcome_period())?;
    until_full(game.misere_outcome_period())?;
    game.period().map(drop)
}

fn misere_beside_sets(budget: Budget) -> Result<(), Error> {
    let game = TakeAndBreak::<u64>::new("0.7700000*")?.with_budget(budget);
    until_full(game.heap_value(&100_000))?;
    game.try_misere_outcome(&[60, 61]).map(drop)
}
