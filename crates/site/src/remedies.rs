//! The engine's remedies, where the limits are a browser's.

use grundy_engine::Remedy;

pub(crate) fn in_a_browser(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::MoreMemory | Remedy::MoreTime | Remedy::TimeToSeekPeriod | Remedy::CheaperSolving => {
            "try a smaller position or range; the installed program is many times faster, and can use all your memory"
        }
        Remedy::LongerSolving => "A shorter range is solved whole, and the installed program is faster.",
        _ => return None,
    };
    Some(words.to_owned())
}
