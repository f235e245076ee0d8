//! Figures and tables, printed as Markdown that can go straight into the docs.

use std::fmt;

use anyhow::{Result, ensure};
use serde_json::Value;

pub use crate::checksum::checksum;

/// The parts of the commands' JSON that are answers. Keys that a later build adds leave a checksum as it is.
const ANSWERS: &str = "/winner /grundy /score /plies /move/text /move/to /move/part /move/points \
    /count /largest /largest_at /sum /second_wins /columns /proved /preperiod /period /exceptions /about /python \
    /verdict /cases /distinct /wins /losses /draws /values_crc";

/// A table whose columns line up. Print it with `{}`.
pub struct MarkdownTable {
    rows: Vec<Vec<String>>,
}

impl MarkdownTable {
    pub fn new(headings: &[&str]) -> Self {
        Self { rows: vec![headings.iter().map(|&heading| heading.to_owned()).collect()] }
    }

    /// Adds a row with one cell for each heading.
    pub fn row(&mut self, cells: &[&dyn fmt::Display]) {
        assert_eq!(cells.len(), self.rows[0].len());
        self.rows.push(cells.iter().map(ToString::to_string).collect());
    }
}

impl fmt::Display for MarkdownTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
        let widths: Vec<usize> = (0..self.rows[0].len()).map(width).collect();
        let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        for row in [&self.rows[0], &rule].into_iter().chain(&self.rows[1..]) {
            for (cell, &width) in row.iter().zip(&widths) {
                write!(f, "| {cell:width$} ")?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

/// `3.42 ms`, `171 ms`, `6.10 s`.
pub fn time(seconds: f64) -> String {
    match seconds {
        0.0..1e-4 => format!("{} µs", three_figures(seconds * 1e6)),
        ..1.0 => format!("{} ms", three_figures(seconds * 1e3)),
        _ => format!("{} s", three_figures(seconds)),
    }
}

/// In millions of bytes: `28 MB`.
pub fn memory(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

/// `14.2x`.
pub fn ratio(ratio: f64) -> String {
    format!("{}x", three_figures(ratio))
}

/// A target and whether it was met: `8x: met`, `8x: MISSED`.
pub fn target(goal: impl fmt::Display, met: bool) -> String {
    format!("{goal}: {}", if met { "met" } else { "MISSED" })
}

/// The checksum of the answers in lines of JSON.
pub fn answers_checksum(lines: &str) -> Result<String> {
    // Line by line, since no job's peak memory is reported as less than this process's size.
    let of_line = |line| {
        let json: Value = serde_json::from_str(line)?;
        let answer: String =
            ANSWERS.split(' ').filter_map(|key| Some(format!("{key}{}", json.pointer(key)?))).collect();
        ensure!(!answer.is_empty(), "no answer is in {line}");
        Ok(checksum(answer.bytes().map(u64::from)))
    };
    Ok(checksum(lines.lines().map(of_line).collect::<Result<String>>()?.bytes().map(u64::from)))
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

fn three_figures(number: f64) -> String {
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_aligned_markdown() {
        let mut table = MarkdownTable::new(&["time", "ratio", "memory"]);
        table.row(&[&time(0.003421), &ratio(14.24), &memory(28_400_000)]);
        let lines = ["| time    | ratio | memory |", "| ------- | ----- | ------ |", "| 3.42 ms | 14.2x | 28 MB  |"];
        assert_eq!(table.to_string().lines().collect::<Vec<_>>(), lines);
    }

    #[test]
    fn a_checksum_notices_order() {
        assert_ne!(checksum([1, 2]), checksum([2, 1]));
    }

    #[test]
    fn a_checksum_notices_a_move_but_no_added_key() {
        let of = |rest| answers_checksum(&format!(r#"{{"grundy":1,"move":{{"to":{rest}}}}}"#)).unwrap();
        assert_ne!(of("[4]"), of("[3]"));
        assert_eq!(of("[4]"), of(r#"[4],"added":0"#));
    }
}
