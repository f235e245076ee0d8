//! The engine's remedies, in keyword arguments.

use grundy_engine::Remedy;

pub(crate) fn in_keywords(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::MoreMemory => "allow more with max_memory=",
        Remedy::MoreTime => "allow more with max_time=",
        Remedy::TimeToSeekPeriod => "give max_time= to seek a period for that long",
        Remedy::CheaperSolving => "allow more with solve_time= or max_memory=, or give a range of smaller positions",
        Remedy::LongerSolving => "solve_time= allows more.",
        Remedy::RangeOrSample => "give a range with from_= and to=, or define `sample(size)`",
        Remedy::SetConstants => "give those of one case with set=, as in set={'NAME': (1, 3)}",
        Remedy::OneHeapAPart => "give each heap as an argument of its own, as in solve(3, 5)",
        Remedy::IgnoreCase => "if the judge allows that, use ignore_case=True",
        Remedy::AnyBestMove => "if the judge allows that, use any_best_move=True",
        Remedy::ExportRule => "export with method='rule'",
        Remedy::ExportSearch => "export with method='search'",
        Remedy::LongerTimeout => "timeout= allows more.",
        _ => return None,
    };
    Some(words.to_owned())
}
