//! `--beside`: times another build of `grundy` in turn with this one, in place of a suite's baselines.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::report::{MarkdownTable, geometric_mean, target, time};

/// What one build took for a row, and the checksum of its answers.
pub type Sample = (f64, String);

pub struct Comparison {
    pub other: PathBuf,
    /// A row is repeated until it has taken this long.
    seconds_a_row: f64,
    /// The work, its rounds, and the other build's and this one's best sample.
    rows: RefCell<Vec<(String, usize, [Sample; 2])>>,
}

impl Comparison {
    /// `None` unless `scripts/bench` was given `--beside`.
    pub fn from_env() -> Result<Option<Self>> {
        let seconds_a_row = std::env::var("GRUNDY_BENCH_SECONDS").map_or(Ok(3.0), |seconds| seconds.parse())?;
        let other = std::env::var_os("GRUNDY_BENCH_BESIDE");
        Ok(other.map(|other| Self { other: other.into(), seconds_a_row, rows: RefCell::default() }))
    }

    pub fn add(&self, work: &str, this: &Path, measure: impl Fn(&Path) -> Result<Sample>) -> Result<()> {
        let (mut rows, started, mut rounds) = (self.rows.borrow_mut(), Instant::now(), 0);
        let mut best = [0, 1].map(|_| (f64::INFINITY, String::new()));
        while rounds == 0 || started.elapsed().as_secs_f64() < self.seconds_a_row {
            // Each build goes first as often, even over rows of one round.
            let mut turns: Vec<_> = [&self.other, this].into_iter().zip(&mut best).collect();
            turns.rotate_left((rows.len() + rounds) % 2);
            for (program, best) in turns {
                let (seconds, checksum) = measure(program)?;
                *best = (seconds.min(best.0), checksum);
            }
            rounds += 1;
        }
        rows.push((work.to_owned(), rounds, best));
        Ok(())
    }

    /// Prints the rows, and fails if the builds' answers differ in any.
    pub fn finish(self) -> Result<()> {
        let mut table = MarkdownTable::new(&["work", "rounds", "other", "this", "times as long", "checksum"]);
        let (mut ratios, mut agree) = (Vec::new(), true);
        for (work, rounds, [(other, expected), (this, found)]) in self.rows.into_inner() {
            agree &= found == expected;
            let checksum = if found == expected { found } else { format!("{found}, NOT {expected}") };
            table.row(&[&work, &rounds, &time(other), &time(this), &format!("{:.3}x", this / other), &checksum]);
            ratios.push(this / other);
        }
        if !ratios.is_empty() {
            let mean = geometric_mean(&ratios);
            println!("{table}\nGeometric mean: {mean:.3}x as long ({})", target("1.05x", mean <= 1.05));
        }
        ensure!(agree, "the two builds give different answers");
        Ok(())
    }
}
