//! Saves a table of heap values, and loads it. `docs/reference/formats.md` describes the format.

use std::io::{self, Read, Write};

use crc32fast::Hasher;

use super::fill::MOST_HEAPS;
use super::known::Store;
use super::lists::{Heaps, HowMany};
use super::values::{LARGEST_VALUE, Values};
use crate::arith::natural::Natural;
use crate::budget::Meter;
use crate::error::{Error, ErrorKind, Limit, quote};

const MAGIC: [u8; 16] = *b"impartial heaps\n";
const VERSION: u32 = 1;
const VALUES_IN_A_CHUNK: usize = 1 << 14;
/// Each visit to a growing table waits for a slice of its work, so a save takes this many values at once.
const VALUES_IN_A_VISIT: usize = 1 << 18;
/// Reading this many values is about one step.
const VALUES_IN_A_STEP: usize = 16;
/// The most steps for checking a sample of the loaded values against the rules.
const SAMPLE_STEPS: u64 = 1 << 21;
/// The rules of a closure that has no name. They do not tell one closure from another.
const CLOSURE: &str = "closure";
const LONG_CHECK_ADVICE: &str = "Every value of a closure's table is checked, unless the file has the \
    name that `with_name` gave the game. Load the file once with a larger budget, and save it under a name";

/// A reader or a writer, with the checksum of all bytes that have passed.
struct Summed<T>(T, Hasher);

fn failed(error: io::Error) -> Error {
    Error::io("the table of heap values cannot be transferred", error)
}

fn refused(fault: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::InvalidInput,
        format!("the table of heap values cannot be loaded: {fault}"),
    )
}

impl Summed<&mut dyn Write> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.1.update(bytes);
        self.0.write_all(bytes)
    }

    fn write_checksum(&mut self) -> io::Result<()> {
        self.write(&self.1.clone().finalize().to_le_bytes())
    }
}

impl Summed<&mut dyn Read> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => refused("the file is cut short, or is no saved table"),
            _ => failed(error),
        })?;
        self.1.update(bytes);
        Ok(())
    }

    fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], Error> {
        let mut bytes = [0; LENGTH];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn expect_checksum(&mut self) -> Result<(), Error> {
        let expected = self.1.clone().finalize().to_le_bytes();
        (self.array()? == expected)
            .then_some(())
            .ok_or_else(|| refused("the file is damaged, since its checksum is wrong"))
    }
}

/// Returns what a file says of the rules of a closure.
pub(crate) fn closure_rules(name: Option<&str>) -> String {
    name.map_or(CLOSURE.to_owned(), |name| format!("{CLOSURE} {name}"))
}

pub(crate) fn save(store: &Store, rules: &str, writer: &mut dyn Write) -> Result<(), Error> {
    write_table(store, rules, &mut Summed(writer, Hasher::new())).map_err(failed)
}

/// Values never change once they are known, so each chunk is read afresh. A slow writer then holds no table
/// that would have to be copied to grow.
fn write_table(store: &Store, rules: &str, file: &mut Summed<&mut dyn Write>) -> io::Result<()> {
    let (count, width) = store.read(|values| (values.len(), values.cell_bytes() as usize));
    let lengths = [
        &(width as u32).to_le_bytes()[..],
        &(rules.len() as u64).to_le_bytes(),
        &(count as u64).to_le_bytes(),
    ];
    file.write(&[&MAGIC[..], &VERSION.to_le_bytes(), &lengths.concat()].concat())?;
    file.write_checksum()?;
    file.write(rules.as_bytes())?;
    file.write_checksum()?;
    let mut chunk = Vec::new();
    for start in (0..count).step_by(VALUES_IN_A_VISIT) {
        chunk.clear();
        store.read(|values| {
            for heap in start..count.min(start + VALUES_IN_A_VISIT) {
                chunk.extend(values.get(heap).to_le_bytes().into_iter().take(width));
            }
        });
        file.write(&chunk)?;
    }
    file.write_checksum()?;
    file.0.flush()
}

/// Changes the game only after the whole file has been read and checked.
pub(crate) fn load<N: Natural>(
    game: &impl Heaps<N>,
    rules: &str,
    reader: &mut dyn Read,
) -> Result<(), Error> {
    let (file, meter) =
        (&mut Summed(reader, Hasher::new()), &mut game.budget().meter("the saved table"));
    let Header { count, width, is_identified } = read_header(file, rules, meter)?;
    meter.expect_memory(count as u64 * game.bytes_for_a_heap(width as u64))?;
    // While the list widens, its narrower cells are there too.
    let list_bytes = count as u64 * (width + width / 2) as u64;
    game.beside_table(0, meter, |meter| meter.expect_memory(list_bytes))?;
    meter.expect_steps((count / VALUES_IN_A_STEP) as u64)?;
    let values = read_values(file, (count, width), meter)?;
    file.expect_checksum()?;
    if values.largest() > LARGEST_VALUE as usize {
        return Err(refused("a value is larger than any that a table holds"));
    }
    let known = game.store().known();
    let shared = if known.period.is_some() { count } else { count.min(known.len()) };
    if let Some(heap) =
        (0..shared).find(|&heap| known.get_risen(heap as u64) != values.get(heap) as u128)
    {
        return Err(wrong_value(heap));
    }
    drop(known);
    if is_identified {
        let sample = std::iter::successors(Some(0), |heap| Some(heap + 1 + heap / 1024 * 32));
        meter.within(SAMPLE_STEPS.min(meter.remaining_steps() / 2), |meter| {
            check(game, &values, sample.take_while(|&heap| heap < count), meter)
        })?;
    } else {
        check(game, &values, shared..count, meter).map_err(|error| match error.limit() {
            Some(Limit::Steps) => error.with_note(LONG_CHECK_ADVICE),
            _ => error,
        })?;
    }
    game.adopt(values, meter)
}

struct Header {
    count: usize,
    /// The bytes in a value.
    width: usize,
    /// Whether the file says that its rules are those of the game. Otherwise only its values can show that.
    is_identified: bool,
}

/// Refuses a file of another version or of other rules.
fn read_header(
    file: &mut Summed<&mut dyn Read>,
    rules: &str,
    meter: &Meter<'_>,
) -> Result<Header, Error> {
    if file.array()? != MAGIC {
        return Err(refused("the file is no saved table, since it does not start as one"));
    }
    let version = u32::from_le_bytes(file.array()?);
    if version != VERSION {
        return Err(refused(format!(
            "the file is damaged or comes from a newer release. It has the format version {version}, and this release reads version {VERSION}"
        )));
    }
    let width = u32::from_le_bytes(file.array()?);
    let (rules_length, count) =
        (u64::from_le_bytes(file.array()?), u64::from_le_bytes(file.array()?));
    file.expect_checksum()?;
    if ![1, 2, 4].contains(&width) || count > MOST_HEAPS as u64 {
        return Err(refused("the file is damaged, since no table has its size"));
    }
    meter.expect_memory(rules_length)?;
    let mut stored = Vec::new();
    for start in (0..rules_length as usize).step_by(VALUES_IN_A_CHUNK) {
        stored.resize((rules_length as usize).min(start + VALUES_IN_A_CHUNK), 0);
        file.fill(&mut stored[start..])?;
    }
    file.expect_checksum()?;
    let is_any_closure = |first: &[u8], second: &[u8]| {
        first == CLOSURE.as_bytes() && second.starts_with(CLOSURE.as_bytes())
    };
    let is_identified =
        !is_any_closure(&stored, rules.as_bytes()) && !is_any_closure(rules.as_bytes(), &stored);
    if is_identified && stored != rules.as_bytes() {
        return Err(refused(format!(
            "the file belongs to the game {}, and this game is {}",
            quote(&String::from_utf8_lossy(&stored)),
            quote(rules)
        )));
    }
    Ok(Header { count: count as usize, width: width as usize, is_identified })
}

fn read_values(
    file: &mut Summed<&mut dyn Read>,
    (count, width): (usize, usize),
    meter: &mut Meter<'_>,
) -> Result<Values, Error> {
    let (mut values, mut chunk) = (Values::default(), Vec::new());
    while values.len() < count {
        chunk.resize(width * VALUES_IN_A_CHUNK.min(count - values.len()), 0);
        file.fill(&mut chunk)?;
        values.reserve_to(count)?;
        for bytes in chunk.chunks_exact(width) {
            values.push(bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)));
        }
        meter.solved = values.len() as u64;
        meter.spend((chunk.len() / width / VALUES_IN_A_STEP) as u64)?;
    }
    Ok(values)
}

/// Holds the values of some heaps against the mex rule.
fn check<N: Natural>(
    game: &impl Heaps<N>,
    values: &Values,
    heaps: impl Iterator<Item = usize>,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let mut is_option = Vec::new();
    for heap in heaps {
        let value = values.get(heap);
        meter.solved = heap as u64;
        meter.expect_memory(values.bytes() + 3 * value as u64)?;
        is_option.clear();
        is_option.resize(value + 1, false);
        game.select((heap as u64, None), HowMany::All, meter, |parts| {
            let option = parts.iter().fold(0, |sum, &part| sum ^ values.get(part));
            if let Some(mark) = is_option.get_mut(option) {
                *mark = true;
            }
            false
        })?;
        if is_option.iter().position(|&mark| !mark) != Some(value) {
            return Err(wrong_value(heap));
        }
    }
    Ok(())
}

fn wrong_value(heap: usize) -> Error {
    refused(format!(
        "the file belongs to another game, since its value for the heap {heap} does not follow from these rules"
    ))
}
