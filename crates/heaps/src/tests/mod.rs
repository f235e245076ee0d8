//! Holds the kernels and the theorems to the plain definition.

mod checkpoints;
mod games;
mod kernels;
mod periods;
mod published;

use grundy_model::{Budget, HeapSequence, Point, Span};
use proptest::test_runner::{Config, RngSeed};

use crate::names;
use crate::rules::HeapRules;
use crate::sequence::Sequence;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() }
}

fn rules(name: &str) -> HeapRules {
    match name.split_once(':') {
        Some(("subtraction", set)) => names::subtraction(set).unwrap(),
        Some(("octal", code)) => names::octal(code).unwrap(),
        _ => HeapRules::grundys_game(),
    }
}

fn span(from: u64, to: u64) -> Span {
    Span::new(Some(Point::Single(from.cast_signed())), Point::Single(to.cast_signed())).unwrap()
}

fn table(sequence: &mut Sequence, from: u64, to: u64, budget: &Budget) -> Vec<u64> {
    let mut values = Vec::new();
    let mut keep = |rows: grundy_model::Rows<'_>| {
        values.extend(rows.iter().map(|row| row.grundy.unwrap().0));
        Ok(())
    };
    sequence.table(&span(from, to), budget, &mut keep).unwrap();
    values
}

/// The definition, straight from the name, sharing no code with the product. Sets are plain lists.
fn by_definition(name: &str, count: usize) -> Vec<u64> {
    let digits: Vec<(usize, u32)> = match name.split_once(':') {
        Some(("subtraction", set)) => set.split(',').map(|member| (member.parse().unwrap(), 3)).collect(),
        Some((_, code)) => code.chars().filter_map(|digit| digit.to_digit(8)).enumerate().collect(),
        None => vec![(0, 4)],
    };
    let equal_heaps = usize::from(name.contains(':'));
    let mut values: Vec<usize> = Vec::new();
    let mut reached_by = vec![usize::MAX; 2 * count + 2];
    for heap in 0..count {
        for &(taken, digit) in digits.iter().filter(|(taken, _)| *taken <= heap) {
            let rest = heap - taken;
            if digit & 1 != 0 && rest == 0 {
                reached_by[0] = heap;
            }
            if digit & 2 != 0 && rest > 0 {
                reached_by[values[rest]] = heap;
            }
            if digit & 4 != 0 {
                (1..(rest + equal_heaps).div_ceil(2))
                    .for_each(|one| reached_by[values[one] ^ values[rest - one]] = heap);
            }
        }
        values.push(reached_by.iter().position(|&by| by != heap).unwrap());
    }
    values.into_iter().map(|value| value as u64).collect()
}
