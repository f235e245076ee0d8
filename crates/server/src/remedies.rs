//! The engine's remedies, for a request. The limits are the server's, and a request cannot raise them.

use grundy_engine::Remedy;

pub(crate) fn for_a_request(remedy: Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::MoreMemory => "start grundy serve with a larger --max-memory",
        Remedy::MoreTime => "start grundy serve with a larger --max-time",
        _ => return None,
    };
    Some(words.to_owned())
}
