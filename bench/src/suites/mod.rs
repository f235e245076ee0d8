mod boards;
mod check;
mod classics;
mod contest;
mod guess;
mod heaps;
mod memory;
mod planted;
mod proofs;
mod python;
mod rule_files;
mod serve;
mod site;
mod values;

use crate::Suite;

/// Every suite, in the order in which they run.
pub const SUITES: &[Suite] = &[
    Suite { name: "boards-30", about: "ten boards of the judge's size, beside C++", run: boards::judge_size },
    Suite { name: "boards-100", about: "one board, N = 100, beside C++", run: boards::large },
    Suite { name: "boards-200", about: "time a cut and memory, N = 200 beside N = 100", run: boards::scaling },
    Suite { name: "board-strips", about: "long, thin rectangles", run: boards::rectangles },
    Suite { name: "board-cases", about: "many tiny boards, and mixed sizes, beside C++", run: boards::many_cases },
    Suite { name: "check", about: "what checking adds to each run of a solution", run: check::overhead },
    Suite { name: "check-planted", about: "the share of planted mistakes that are caught", run: planted::mistakes },
    Suite { name: "memory", about: "resident size under --max-memory, on huge inputs", run: memory::limits_hold },
    Suite { name: "heaps", about: "every value of eight octal games, beside the crate ogs", run: heaps::speed },
    Suite { name: "heap-records", about: "the largest values of two open games, and memory", run: heaps::records },
    Suite { name: "heap-periods", about: "the long published periods, proved again", run: heaps::periods },
    Suite { name: "rules-python", about: "twelve rule files, beside CPython", run: rule_files::beside_cpython },
    Suite { name: "rules-sets", about: "the four of them with sets and strings", run: rule_files::containers },
    Suite {
        name: "rules-cells",
        about: "a board as a set of cells, beside a bitboard",
        run: rule_files::cells_beside_bits,
    },
    Suite { name: "rules-rust", about: "three rule files, beside hand-written Rust", run: rule_files::beside_rust },
    Suite { name: "rules-size", about: "rule files from 6 to 20 million positions", run: rule_files::sizes },
    Suite { name: "prune-plain", about: "plain board games, beside a generic search in C++", run: classics::plain },
    Suite { name: "prune-tuned", about: "tuned board games, beside C++ written for each", run: classics::tuned },
    Suite { name: "prune-cram", about: "Grundy values of Cram, beside the crate igs", run: classics::cram },
    Suite { name: "prune-threads", about: "what a second thread gains on long searches", run: classics::threads },
    Suite { name: "values", about: "canonical forms, beside the crate cgt", run: values::beside_cgt },
    Suite { name: "sums", about: "long partizan sums, and tokens on a graph with cycles", run: values::long_sums },
    Suite { name: "python", about: "what the Python package adds to a call", run: python::overhead },
    Suite { name: "serve", about: "the explorer: moves on a 30 x 30 board, and zooms", run: serve::run },
    Suite { name: "site", about: "the static site in Chromium: size, boards, and rule files", run: site::run },
    Suite { name: "guess", about: "the share of games that get a right rule, and how soon", run: guess::known_games },
    Suite { name: "prove", about: "the time to prove each known claim", run: proofs::known_claims },
    Suite {
        name: "contest",
        about: "real problems at the judge's size, by formula and exported",
        run: contest::problems,
    },
];
