//! What each track is for. Renaming must keep tracks in order, so they are numbered from the longest-lived.

use std::ops::Range;

pub type Track = u32;

pub(crate) const COUNT: Track = u64::BITS;
pub const MOST_FIELDS: usize = 8;
pub const MOST_PARTS: usize = 4;

/// The numbers of a position.
pub const FIELDS: Range<Track> = 0..MOST_FIELDS as Track;
/// How often each open loop has gone round.
pub const LOOPS: Range<Track> = FIELDS.end..FIELDS.end + 8;
/// The numbers of all parts that a move leaves.
pub const PARTS: Range<Track> = LOOPS.end..LOOPS.end + (MOST_PARTS * MOST_FIELDS) as Track;
/// The arguments of a function.
pub const OPERANDS: Range<Track> = PARTS.end..PARTS.end + 4;
/// The values of the graphs in one comparison.
pub(crate) const GRAPHS: Range<Track> = OPERANDS.end..VALUE;
/// What a function gives.
pub const VALUE: Track = COUNT - 1;

pub fn part(index: usize) -> Range<Track> {
    let start = PARTS.start + (index * MOST_FIELDS) as Track;
    start..start + MOST_FIELDS as Track
}

pub fn only(track: Track) -> Range<Track> {
    track..track + 1
}
