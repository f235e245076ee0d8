//! A heap game as the rule file that an exported program is made from.

use grundy_model::Source;
use grundy_text::joined;

use crate::rules::{Family, HeapRules};

const READER: &str = "
def read(words):
    numbers = map(int, words)
    for _ in range(next(numbers)):
        yield split(*[next(numbers) for _ in range(next(numbers))])
";

/// As a Python list, with long runs as ranges.
fn listed(takes: &[u64]) -> String {
    let runs = takes.chunk_by(|take, next| take + 1 == *next).map(|run| match *run {
        [first, _, _, .., last] => format!("*range({first}, {})", last + 1),
        _ => joined(run, ", "),
    });
    format!("[{}]", joined(runs, ", "))
}

pub(crate) fn rule_file(rules: &HeapRules) -> Source {
    let halves = if rules.family == Family::Grundy { "(heap - taken + 1) // 2" } else { "(heap - taken) // 2 + 1" };
    let kinds = [
        (&rules.clears, "LEAVING_NOTHING", "    if heap in LEAVING_NOTHING:\n        yield 0\n".to_owned()),
        (
            &rules.shrinks,
            "LEAVING_ONE_HEAP",
            "    for taken in LEAVING_ONE_HEAP:\n        if taken < heap:\n            yield heap - taken\n".to_owned(),
        ),
        (
            &rules.splits,
            "LEAVING_TWO_HEAPS",
            format!(
                "    for taken in LEAVING_TWO_HEAPS:\n        for smaller in range(1, {halves}):\n            \
                 yield split(smaller, heap - taken - smaller)\n"
            ),
        ),
    ];
    let used = || kinds.iter().filter(|(takes, ..)| !takes.is_empty());
    let constants: String = used().map(|(takes, name, _)| format!("{name} = {}\n", listed(takes))).collect();
    let moves: String = used().map(|(.., lines)| lines.as_str()).collect();
    let moves = if moves.is_empty() { "    return []\n" } else { &moves };
    let head = "from grundy import split\n\n# How many stones a move may take.\n";
    Source::new(&rules.name, format!("{head}{constants}\n\ndef moves(heap):\n{moves}\n{READER}"))
}
