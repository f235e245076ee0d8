//! Writes a position as the bytes by which the threads of a pruned search know it.

use grundy_search::Encoding;

use crate::heap::{Kind, Text, Value};

/// Takes an interned position. The limit on the length also bounds the depth. A bool is its int, as in a key.
pub(super) fn encode(position: Value, out: &mut Encoding) {
    match position.kind() {
        Kind::Int | Kind::Bool => out.int(position.stored_int()),
        Kind::HugeInt => out.huge_int(position.stored_int128()),
        Kind::Str => match position.text() {
            Text::Narrow(text) if text.is_ascii() => out.text(text),
            _ => out.text(position.string().as_bytes()),
        },
        Kind::FrozenSet => out.set(position.len(), position.entries().map(|entry| entry.key), encode),
        Kind::Tuple => out.tuple(position.len(), position.iter(), encode),
        Kind::None => out.none(),
        kind => unreachable!("a {kind:?} was interned"),
    }
}
