//! A canonical form in braces, with numbers, ups and nimbers by their names.

use crate::dyadic::Dyadic;
use crate::forms::Simple;
use crate::value::Entry;

fn name_of(simple @ Simple { number, ups, star }: Simple) -> String {
    let counted = |sign: &str, count: u64| match count {
        0 => String::new(),
        1 => sign.to_owned(),
        _ => format!("{sign}{count}"),
    };
    let number = if number != Dyadic::ZERO || simple.is_number() { number.to_string() } else { String::new() };
    number + &counted(if ups > 0 { "^" } else { "v" }, ups.unsigned_abs()) + &counted("*", star)
}

/// That of the last entry's text, or the largest size if it is longer.
pub(crate) fn length(entries: &[Entry]) -> usize {
    let mut lengths: Vec<usize> = Vec::new();
    for entry in entries {
        lengths.push(match entry {
            Entry::Simple(simple) => name_of(*simple).len(),
            Entry::Options(sides) => {
                let with_commas = sides.iter().flatten().map(|&at| lengths[at as usize].saturating_add(2));
                with_commas.fold(0, usize::saturating_add) - 1
            }
        });
    }
    lengths.pop().unwrap_or(0)
}

/// The last entry's text, or its first `most` bytes and then `...`.
pub(crate) fn written(entries: &[Entry], most: usize) -> String {
    // What is still to write, the next last: a mark, and perhaps an entry after it.
    let (mut text, mut open) = (String::new(), vec![("", entries.last())]);
    while let Some((mark, entry)) = open.pop().filter(|_| text.len() <= most) {
        text += mark;
        match entry {
            None => {}
            Some(Entry::Simple(simple)) => text += &name_of(*simple),
            Some(Entry::Options([left, right])) => {
                open.push(("}", None));
                for (opening, side) in [("|", right), ("{", left)] {
                    let marked = side
                        .iter()
                        .enumerate()
                        .map(|(place, &at)| (if place == 0 { opening } else { ", " }, entries.get(at as usize)));
                    open.extend(marked.rev());
                }
            }
        }
    }
    if text.len() > most {
        text.truncate(most);
        text += "...";
    }
    text
}
