//! Timing contenders side by side, and printing the results.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::machine;

const ROUNDS: usize = 15;
/// A call is repeated until a sample lasts this long.
const SAMPLE: Duration = Duration::from_millis(10);
/// A contender gets no further round once it has used this much time.
const PATIENCE: Duration = Duration::from_secs(3);

pub type Contender<'a> = Box<dyn FnMut(u64) + 'a>;

/// Wraps a call in its own loop, so that a call of one nanosecond pays for no indirection.
pub fn contender<'a, T>(mut call: impl FnMut() -> T + 'a) -> Contender<'a> {
    Box::new(move |repeats| (0..repeats).for_each(|_| drop(black_box(call()))))
}

/// Returns each contender's seconds a call, in its fastest sample. They take turns, so that a slow
/// spell of the machine falls on all alike.
pub fn race<const N: usize>(mut contenders: [Contender<'_>; N]) -> [f64; N] {
    take_turns(&mut contenders).try_into().expect("each contender has a time")
}

/// Does the same for our call and any number of peers, each with its label.
pub fn race_named<'a>(
    ours: Contender<'a>,
    peers: Vec<(&'static str, Contender<'a>)>,
) -> (f64, Vec<(&'static str, f64)>) {
    let (labels, mut contenders): (Vec<_>, Vec<_>) = peers.into_iter().unzip();
    contenders.push(ours);
    let times = take_turns(&mut contenders);
    (times[labels.len()], labels.into_iter().zip(times).collect())
}

fn take_turns(contenders: &mut [Contender<'_>]) -> Vec<f64> {
    let count = contenders.len();
    let mut samples = vec![Vec::new(); count];
    let (mut repeats, mut used) = (vec![1; count], vec![Duration::ZERO; count]);
    for _ in 0..ROUNDS {
        for (index, contender) in contenders.iter_mut().enumerate() {
            while used[index] < PATIENCE {
                let start = Instant::now();
                contender(repeats[index]);
                let elapsed = start.elapsed();
                used[index] += elapsed;
                if elapsed >= SAMPLE {
                    samples[index].push(elapsed.as_secs_f64() / repeats[index] as f64);
                    break;
                }
                repeats[index] *= 2;
            }
        }
    }
    samples.into_iter().map(fastest).collect()
}

pub fn fastest(samples: Vec<f64>) -> f64 {
    samples.into_iter().fold(f64::INFINITY, f64::min)
}

/// Times one call.
pub fn once<T>(call: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (call(), start.elapsed().as_secs_f64())
}

pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / scale))
}

/// Rounds to two or three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 1.0, 0.1, 0.01].iter().take_while(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// Prints a row of a Markdown table.
pub fn row(label: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {label} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

/// Prints the head of a table, and names the processor in its first cell.
pub fn header(labels: &[&str]) {
    let (first, rest) = (format!("{}, on {}", labels[0], machine::name()), labels[1..].join(" | "));
    println!("\n| {first} | {rest} |\n|{}", " --- |".repeat(labels.len()));
}

/// A table that is measured one column at a time. Its rows appear in the order of their first cells.
#[derive(Default)]
pub struct Columns {
    heads: Vec<String>,
    rows: Vec<(&'static str, Vec<String>)>,
}

impl Columns {
    pub fn start(&mut self, head: String) {
        self.heads.push(head);
    }

    pub fn cell(&mut self, label: &'static str, text: String) {
        match self.rows.iter_mut().find(|row| row.0 == label) {
            Some(row) => row.1.push(text),
            None => self.rows.push((label, vec![text])),
        }
    }

    pub fn speedup(&mut self, label: &'static str, ratio: f64) {
        self.cell(label, figure(ratio));
    }

    /// A row that ends early was not timed at the larger sizes.
    pub fn print(self, corner: &str) {
        header(&Vec::from_iter([corner].into_iter().chain(self.heads.iter().map(String::as_str))));
        for (label, mut cells) in self.rows {
            cells.resize(self.heads.len(), "not timed".into());
            row(label, cells);
        }
    }
}

/// Runs this program again, and returns the words that it prints.
pub fn in_new_process(arguments: &[&str]) -> Vec<String> {
    let program = std::env::current_exe().expect("the program has a path");
    let output = std::process::Command::new(program).args(arguments).output().expect("it starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).split_whitespace().map(str::to_owned).collect()
}

/// The most memory that this process has held, in bytes. Linux only; elsewhere it is 0.
pub fn peak_memory() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0.0) * 1024.0
}

pub fn mebibytes(bytes: f64) -> String {
    format!("{:.0} MiB", bytes / f64::from(1 << 20))
}
