//! Shows heaps in binary with their column sums.

use grundy_model::{Explanation, Nimber};
use grundy_text::joined;

use super::theorem::{bit_length, column_sum, is_balanced};

const HEAPS_SHOWN: usize = 100;

/// For each bit, highest first, how many heaps have it set.
pub fn column_sums(heaps: &[u64]) -> Vec<u64> {
    (0..bit_length(heaps).max(1)).rev().map(|bit| column_sum(heaps, bit)).collect()
}

/// Adds the table and what it shows. `label` names the heap at an index.
pub fn explain_columns(explanation: &mut Explanation, heaps: &[u64], k: u64, label: impl Fn(usize) -> String) {
    let sums = column_sums(heaps);
    let bits_of = |heap: u64| (0..sums.len()).rev().map(|bit| heap >> bit & 1).collect();
    let size_width = heaps.iter().max().unwrap_or(&0).to_string().len();
    let labels: Vec<String> = (0..heaps.len().min(HEAPS_SHOWN)).map(label).collect();
    let label_width = labels.iter().map(String::len).max().unwrap_or(0);
    let mut rows: Vec<(String, Vec<u64>)> = (labels.iter().zip(heaps))
        .map(|(label, &heap)| (format!("{label:<label_width$}  {heap:>size_width$} ="), bits_of(heap)))
        .collect();
    if heaps.len() > HEAPS_SHOWN {
        rows.push((format!("... and {} more", heaps.len() - HEAPS_SHOWN), Vec::new()));
    }
    rows.push(("column sums".to_owned(), sums.clone()));
    rows.push((format!("modulo {}", k + 1), sums.iter().map(|sum| sum % (k + 1)).collect()));

    let head_width = rows.iter().map(|(head, _)| head.len()).max().unwrap_or(0);
    let cell_width = sums.iter().max().unwrap_or(&0).to_string().len() + 1;
    explanation.show(rows.iter().map(|(head, cells)| {
        cells.iter().fold(format!("{head:>head_width$}"), |line, cell| format!("{line}{cell:>cell_width$}"))
    }));
    let finding = if is_balanced(heaps, k) { "Every column sum is" } else { "Some column sum is not" };
    explanation.say(format!("{finding} a multiple of {}.", k + 1));
}

/// Why the parts' tables decide a sum, given their Grundy values where those are known.
pub fn sum_reason(values: Option<Vec<Nimber>>) -> String {
    match values {
        Some(values) => format!(
            "A move stays within one part, so the sum is lost exactly when the XOR of the parts' Grundy values is 0. \
             They are {}.",
            joined(values, ", ")
        ),
        None => {
            "A part whose column sums are all such multiples has Grundy value 0, so the other part decides.".to_owned()
        }
    }
}
