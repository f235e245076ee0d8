//! Published results, computed again. The benchmark has the long ones.

use std::path::Path;

use grundy_model::{Budget, HeapSequence, Point};

use super::{rules, span};
use crate::sequence::Sequence;

#[track_caller]
fn assert_period(code: &str, preperiod: u64, period: u64) {
    let mut sequence = Sequence::new(rules(&format!("octal:{code}")));
    let found = sequence.period(Some(3 * (preperiod + period) + 20), &Budget::default()).unwrap();
    assert_eq!((found.proved, found.preperiod, found.period), (true, Some(preperiod), Some(period)), "{code}");
}

/// From <https://github.com/tczajka/octal-games>.
#[test]
fn famous_periods() {
    assert_period("0.77", 71, 12);
    assert_period("0.127", 46_578, 4);
    assert_period("0.16", 105_351, 149_459);
    assert_period("0.56", 326_640, 144);
}

#[test]
#[ignore = "needs ../shared, or the folder that GRUNDY_SHARED names"]
fn the_short_rows_of_the_reference_table() {
    let shared = std::env::var("GRUNDY_SHARED").unwrap_or("../shared".to_owned());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(shared).join("reference/octal-periods.tsv");
    let reference = std::fs::read_to_string(path).unwrap();
    let rows = reference.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let rows = rows.map(|row| (row[0], row[1].parse::<u64>().unwrap(), row[2].parse::<u64>().unwrap()));
    let short: Vec<_> = rows.filter(|(_, preperiod, period)| 2 * (preperiod + period) < 1_000_000).collect();
    assert!(!short.is_empty());
    short.into_iter().for_each(|(code, preperiod, period)| assert_period(code, preperiod, period));
}

/// From UnsolvedGames.md of <https://github.com/tczajka/octal-games>.
#[test]
fn the_largest_values_of_two_open_games() {
    for (name, largest, at) in [("octal:0.6", 319, 1_274_955), ("grundys-game", 231, 763_622)] {
        let summary = Sequence::new(rules(name)).summary(&span(0, 1 << 21), &Budget::default()).unwrap();
        assert_eq!((summary.largest, summary.largest_at), (Some(largest), Some(Point::Single(at))), "{name}");
    }
}
