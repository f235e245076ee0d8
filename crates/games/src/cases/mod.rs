//! What the games' generators and shrinkers share.

pub mod heaps;

use std::iter::successors;
use std::ops::Range;

use grundy_model::{Aim, Error, Position, Result, Rng, Settings, Start};

use crate::settings::K;

/// A number from 1 to `largest`, which is often `largest` itself.
pub fn extent(largest: u64, aim: Aim, rng: &mut Rng) -> u64 {
    if aim != Aim::Any || rng.one_in(3) { largest } else { 1 + rng.up_to(largest - 1) }
}

/// The K of every test case, if the user set one.
pub fn fixed_k(settings: &Settings, k: u64) -> Option<u64> {
    settings.contains_key(K).then_some(k)
}

/// A K of at most `largest` for `count` heaps. It is mostly small, since a large one leaves few lost positions.
pub fn any_k(count: u64, largest: u64, aim: Aim, rng: &mut Rng) -> u64 {
    let most = if aim == Aim::Largest { largest } else { rng.pick(&[2, 4, count / 2, count - 1, count, largest]) };
    extent(most.clamp(1, largest), if aim == Aim::Longest { Aim::Any } else { aim }, rng)
}

pub fn with_k(part: Position, k: u64) -> Start {
    Start::at(part).set(K, k.cast_signed())
}

/// The values of K to try in place of `k`.
pub fn lower_ks(k: u64, fixed: Option<u64>) -> impl Iterator<Item = u64> {
    halvings(if fixed.is_some() { 0 } else { k - 1 }).map(move |by| k - by)
}

/// `value`, its half, its quarter, and so on down to 1.
pub fn halvings(value: u64) -> impl Iterator<Item = u64> + Clone {
    successors(Some(value), |value| Some(value / 2)).take_while(|&value| value > 0)
}

/// Halves of `length` items, then quarters, and so on down to single items; never all of them.
pub fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths = halvings(length as u64 / 2).map(|width| width as usize);
    widths.flat_map(move |width| (0..length).step_by(width).map(move |first| first..length.min(first + width)))
}

pub fn without<T: Clone>(items: &[T], left_out: Range<usize>) -> Vec<T> {
    [&items[..left_out.start], &items[left_out.end..]].concat()
}

/// Makes each candidate from `base` only when it is asked for.
pub fn edited<B: Clone + 'static, E, T>(
    base: &B,
    edits: impl Iterator<Item = E> + 'static,
    apply: impl Fn(&B, E) -> T + 'static,
) -> Box<dyn Iterator<Item = T>> {
    let base = base.clone();
    Box::new(edits.map(move |edit| apply(&base, edit)))
}

/// The one part of a case whose format holds no sums.
pub fn only_part(case: &Start) -> Result<&Position> {
    match &case.parts[..] {
        [part] => Ok(part),
        _ => Err(Error::invalid("the judge's format cannot hold a sum of parts")),
    }
}

/// The number of cases on a line, then each case.
pub fn write_counted(cases: &[Start], write_case: impl Fn(&Start) -> Result<String>) -> Result<String> {
    std::iter::once(Ok(format!("{}\n", cases.len()))).chain(cases.iter().map(write_case)).collect()
}

/// A position of rows of ASCII characters.
pub fn position_of_rows(rows: &[Vec<u8>]) -> Position {
    Position::tuple(rows.iter().map(|row| String::from_utf8_lossy(row).into_owned()))
}
