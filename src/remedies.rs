//! The engine's remedies, in flags.

use grundy_engine::Remedy;

pub fn in_flags(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::MoreMemory => "allow more with --max-memory",
        Remedy::MoreTime => "allow more with --max-time",
        Remedy::TimeToSeekPeriod => "give --max-time to seek a period for that long",
        Remedy::CheaperSolving => "allow more with --solve-time or --max-memory, or give a range of smaller positions",
        Remedy::LongerSolving => "--solve-time allows more.",
        Remedy::RangeOrSample => "give a range with --from and --to, or a rule file that defines `sample(size)`",
        Remedy::SetConstants => "give those of one case with --set, as in --set NAME=1,3",
        Remedy::OwnConstants => "The guess uses the file's, or those from --set.",
        Remedy::RangeOfNumbers => "write --to 100",
        Remedy::OneHeapAPart => "give each heap its own --at, as in --at 3 --at 5",
        Remedy::ListOfHeaps => "give all the heaps as a list, as in --at '[3,5,6]'",
        Remedy::RowsAsStrings { example } => &format!("write the rows as strings, as in --at '{example}'"),
        Remedy::PositionOrReader => "give a position with --at, or define `read(words)` for a judge's input",
        Remedy::ScoringOrMisere => "drop `SCORING`, or `MISERE` and --misere",
        Remedy::IgnoreCase => "if the judge allows that, use --ignore-case",
        Remedy::AnyBestMove => "if the judge allows that, use --any-best-move",
        Remedy::ExportRule => "export with --method rule",
        Remedy::ExportSearch => "export with --method search",
        Remedy::LongerTimeout => "--timeout allows more.",
        Remedy::QuoteString => "if you mean a string, put it in quotes that the shell keeps, as in '\"007\"'",
        _ => return None,
    };
    Some(words.to_owned())
}
