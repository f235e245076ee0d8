use grundy_budget::{Limits, Simd};
use grundy_model::Budget;
use grundy_text::joined;
use proptest::prelude::*;

use super::{by_definition, rules, seeded};
use crate::kernel::{Kernel, Tuning};
use crate::store::Store;

/// Each way to compute: by default, then dense, sparse in batches and sparse in blocks, alone and with threads.
fn paths() -> [(Tuning, usize); 7] {
    let usual = Tuning::default();
    let blocks = Tuning { rare_percent: 100, calm: Some(0), ..usual };
    [
        (usual, 1),
        (Tuning { rare_percent: 0, word_moves: 0, sifted_a_place: 0, ..usual }, 1),
        (Tuning { calm: Some(usize::MAX / 2), sifted_a_place: 100, ..blocks }, 1),
        (blocks, 1),
        (Tuning { thread_work: 0, ..blocks }, 2),
        (Tuning { thread_work: 0, rare_percent: 0, ..usual }, 3),
        (Tuning { thread_work: 0, calm: Some(usize::MAX / 2), ..blocks }, 2),
    ]
}

/// Computes in steps of `step` heaps, with a new kernel half way, as after a checkpoint.
fn check_every_path(name: &str, count: usize, step: usize, width: usize) {
    let (rules, expected) = (rules(name), by_definition(name, count));
    for simd in Simd::supported() {
        for (tuning, threads) in paths() {
            let mut limits = Limits::default();
            (limits.simd, limits.threads) = (Some(simd), Some(threads));
            let (budget, mut values) = (Budget::new(&limits).unwrap(), Store::new(width));
            for end in [count / 2, count] {
                let mut kernel = Kernel::new(&rules, tuning);
                while values.len() < end {
                    let target = end.min(values.len() + step);
                    kernel.extend(&rules, &mut values, target, &budget).unwrap();
                }
            }
            let wrong = (0..count).find(|&heap| values.get(heap) != expected[heap]);
            assert_eq!(wrong, None, "{name} with {simd}, {tuning:?}");
        }
    }
}

fn widths() -> impl Strategy<Value = usize> {
    prop::sample::select(vec![1, 1, 2, 4])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn octal_games_follow_the_definition(code in "[04]\\.[0-7]{1,5}", step in 1..900usize, width in widths()) {
        check_every_path(&format!("octal:{code}"), 1200, step, width);
    }

    #[test]
    fn long_codes_follow_the_definition(code in "0\\.[0-7]{0,2}0{0,200}[0-7]{1,2}", step in 1..900usize) {
        check_every_path(&format!("octal:{code}"), 900, step, 1);
    }

    #[test]
    fn codes_without_splits_follow_the_definition(code in "0\\.[0-3]{1,150}", step in 1..300usize) {
        check_every_path(&format!("octal:{code}"), 500, step, 1);
    }

    #[test]
    fn subtraction_games_follow_the_definition(
        set in prop::collection::btree_set(1..120u32, 1..90),
        step in 1..300usize,
        width in widths(),
    ) {
        check_every_path(&format!("subtraction:{}", joined(set, ",")), 600, step, width);
    }
}

/// These have many rare heaps, late ones, a sense that alternates, or values beyond a word, a byte or the planes.
#[test]
fn hard_games_follow_the_definition() {
    for code in ["0.6", "0.16", "0.56", "0.127", "0.161", "0.376", "0.354", "0.007", "0.104", "0.106", "0.163", "4.045"]
    {
        check_every_path(&format!("octal:{code}"), 7000, 3000, 1);
    }
    check_every_path("grundys-game", 7000, 3000, 1);
}

#[test]
fn values_widen_twice_without_wrapping() {
    let (rules, mut values) = (rules("subtraction:1-70000"), Store::new(1));
    Kernel::new(&rules, Tuning::default()).extend(&rules, &mut values, 150_000, &Budget::default()).unwrap();
    assert!((0..150_000).all(|heap| values.get(heap) == heap as u64 % 70_001));
    check_every_path(&format!("octal:0.{}", "7".repeat(270)), 600, 600, 1);
}
