mod boards;

use crate::Suite;

/// Every suite, in the order in which they run.
pub const SUITES: &[Suite] = &[
    Suite { name: "boards-30", about: "ten boards of the judge's size, beside C++", run: boards::judge_size },
    Suite { name: "boards-100", about: "one board, N = 100, beside C++", run: boards::large },
    Suite { name: "boards-200", about: "time a cut and memory, N = 200 beside N = 100", run: boards::scaling },
    Suite { name: "board-shapes", about: "tiny boards, mixed sizes and thin rectangles", run: boards::shapes },
];
