//! Draws a board with its winning cut, and gives the values behind it.

use grundy_board_kernel::Values;
use grundy_model::{Explanation, Nimber, Result, Start};
use grundy_text::joined;
use itertools::Itertools;

use super::piece::{Cut, Piece};
use super::values::{answer, cuts_of, total, value_of, winning_cut};

/// Larger pieces are described, not drawn.
const LARGEST_DRAWN: usize = 200;

pub fn explain(start: &Start, parts: &[Values]) -> Result<Explanation> {
    let mut explanation = Explanation::new(answer(start, parts)?);
    explanation.say(
        "Every piece has a Grundy value: the smallest number that none of its cuts is worth (the mex). A cut is worth \
         the XOR of the values of its two pieces. The player to move loses exactly when the XOR over all pieces is 0.",
    );
    let winning = winning_cut(parts);
    for (index, part) in parts.iter().enumerate() {
        let name = if parts.len() == 1 { "the board".to_owned() } else { format!("piece {}", index + 1) };
        let cut = winning.filter(|&(moved, ..)| moved == index).map(|(_, cut, values)| (cut, values));
        let piece = Piece::of(&start.parts[index])?;
        explanation.show(draw(&piece, cut));
        let worths = cuts_of(part).map(|(_, [first, second])| first ^ second).sorted().dedup().collect_vec();
        explanation.say(match worths[..] {
            [] if piece.cells.len() == 1 => format!("A single cell cannot be cut, so {name} has value 0."),
            [] => format!("Every digit is prime, so {name} cannot be cut and has value 0."),
            _ => format!("The cuts of {name} are worth {}, so its value is {}.", joined(worths, ", "), value_of(part)),
        });
    }
    let sum = joined(parts.iter().map(value_of), " XOR ");
    let equation = if parts.len() == 1 { format!("The value is {sum}") } else { format!("{sum} = {}", total(parts)) };
    explanation.say(match winning {
        None => format!("{equation}, so the player to move loses: no cut leaves an XOR of 0."),
        Some((index, cut, [first, second])) => {
            let (place, others) = match parts.len() {
                1 => (String::new(), String::new()),
                _ => (format!(" in piece {}", index + 1), format!(" XOR {} (the other pieces)", first ^ second)),
            };
            format!(
                "{equation}, not 0, so the player to move wins: {}{place}. The two pieces have values {first} and \
                 {second}, and {first} XOR {second}{others} = 0.",
                cut.text()
            )
        }
    });
    Ok(explanation)
}

/// The digits, with a line along `cut` and the values of the pieces on its two sides.
pub fn draw(piece: &Piece, cut: Option<(Cut, [Nimber; 2])>) -> Vec<String> {
    if piece.height().max(piece.width) > LARGEST_DRAWN {
        return vec![format!("({} x {}, too large to draw)", piece.height(), piece.width)];
    }
    let spaced = |digits: &[u8]| joined(digits.iter().map(|&digit| char::from(digit)), " ");
    match cut {
        None => piece.rows().map(spaced).collect(),
        Some((Cut::BelowRow(row), [top, bottom])) => {
            let mut lines = piece.rows().map(spaced).collect_vec();
            lines[row - 1] += &format!("   top: value {top}");
            lines[row] += &format!("   bottom: value {bottom}");
            lines.insert(row, format!("{}   <- cut", "-".repeat(2 * piece.width - 1)));
            lines
        }
        Some((Cut::RightOfColumn(column), [left, right])) => {
            let halves = piece.rows().map(|row| format!("{} | {}", spaced(&row[..column]), spaced(&row[column..])));
            halves
                .chain([format!("{}^ cut; left: value {left}, right: value {right}", " ".repeat(2 * column))])
                .collect()
        }
    }
}
