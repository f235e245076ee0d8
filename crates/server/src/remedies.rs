//! The engine's remedies, for a request. The limits are the server's, and a request cannot raise them.

use grundy_engine::Remedy;

pub(crate) fn for_a_request(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::MoreMemory => "try a smaller position or range, or start the server with a higher memory limit",
        Remedy::MoreTime => "try a smaller position or range, or start the server with a higher time limit",
        Remedy::LongerTimeout => "On the command line, the check can be given more time.",
        _ => return None,
    };
    Some(words.to_owned())
}
