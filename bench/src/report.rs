//! Figures and tables, printed as Markdown that can go straight into the docs.

use std::fmt;

pub use crate::checksum::checksum;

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
    if seconds < 1.0 { format!("{} ms", three_figures(seconds * 1e3)) } else { format!("{} s", three_figures(seconds)) }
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
}
