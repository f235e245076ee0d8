//! Reads the judge's input: T, then for each case N and N rows of N digits.

use grundy_input::{Lines, Text};
use grundy_model::{Budget, Error, ErrorKind, Player, Position, QuickCases, Result, Source, Start};
use grundy_text::{counted, quote};

use super::piece::position_of;

const SIZE: &str = "N (the size of the board)";
/// Up to this side, solving a board takes about as long as reading and printing it.
const QUICK_SIDE: u64 = 10;

/// The boards of an input with a T line, or the one board of an input without.
///
/// No input can be read both ways: after a first number A, one has A more lines and the other at least 2A.
pub fn read_boards(input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
    let lines = Lines::below_title(input, budget, |_| false);
    let mut cells = Vec::new();
    lines.clone().cases(|lines, header| read_board(lines, header, player, &mut cells)).or_else(|with_count| {
        if with_count.kind() != ErrorKind::Invalid {
            return Err(with_count);
        }
        read_lone_board(lines.clone(), player).map_err(|alone| match lacks_a_size(lines.clone()) {
            Some(missing) => missing,
            None if seems_alone(lines, &with_count, &alone) => alone,
            None => with_count,
        })
    })
}

/// The first of [`read_boards`], while they are small.
pub fn quick_boards<'a>(input: &'a Source, player: Player, budget: &'a Budget) -> Option<QuickCases<'a>> {
    let mut cells = Vec::new();
    Lines::below_title(input, budget, |_| false).quick_cases(QUICK_SIDE, move |lines, size, start| {
        read_cells(lines, size, &mut cells)?;
        match &mut start.parts[..] {
            [Position::Tuple(rows)] => overwrite_rows(rows, &cells, size as usize),
            _ => *start = start_of(&cells, size as usize, player),
        }
        Ok(())
    })
}

fn read_lone_board(mut lines: Lines<'_>, player: Player) -> Result<Vec<Start>> {
    let header = lines.expect(|| SIZE.to_owned())?;
    let board = read_board(&mut lines, header, player, &mut Vec::new())?;
    lines.finish(|| "the board".to_owned())?;
    Ok(vec![board])
}

/// The error for an input that is nothing but the rows of a square board.
fn lacks_a_size(mut lines: Lines<'_>) -> Option<Error> {
    let (first, mut cells) = (lines.next()?, Vec::new());
    let side = read_row(first, None, &mut cells).ok().filter(|&side| side > 1)?;
    lines.try_for_each(|line| read_row(line, Some(side as u64), &mut cells).map(drop)).ok()?;
    let error = first.error("the size of the board is missing: this line is already a row");
    (side.checked_mul(side) == Some(cells.len())).then(|| error.with_hint(format!("put a line with {side} before it")))
}

/// Whether a faulty input was more likely meant as one board with no T line.
fn seems_alone(mut lines: Lines<'_>, with_count: &Error, alone: &Error) -> bool {
    let (Some(first), Some(second)) = (lines.next(), lines.next()) else { return false };
    let Ok([size]) = first.numbers([(SIZE, 2)]) else { return false };
    let reach = |error: &Error| error.place().map(|place| (place.line, place.column));
    // Two digits after a 2 are as likely a size as a row, so there the reading that got further decides.
    second.words().count() > 1 || second.text.len() as u64 == size && (size > 2 || reach(alone) >= reach(with_count))
}

/// `cells` is room to work in.
fn read_board(lines: &mut Lines<'_>, header: Text<'_>, player: Player, cells: &mut Vec<u8>) -> Result<Start> {
    let [size] = header.numbers([(SIZE, 1)])?;
    read_cells(lines, size, cells).map(|()| start_of(cells, size as usize, player))
}

fn read_cells(lines: &mut Lines<'_>, size: u64, cells: &mut Vec<u8>) -> Result<()> {
    cells.clear();
    for row in 1..=size {
        read_row(lines.expect(|| format!("row {row} of {size}"))?, Some(size), cells)?;
    }
    Ok(())
}

fn start_of(cells: &[u8], side: usize, player: Player) -> Start {
    Start::at(position_of(cells, side, 0..side, 0..side)).with_player(player)
}

/// Allocating a tiny board's rows anew takes longer than reading them.
fn overwrite_rows(rows: &mut Vec<Position>, cells: &[u8], side: usize) {
    let digits = str::from_utf8(cells).expect("digits are ASCII");
    rows.resize_with(side, || Position::None);
    for (index, row) in rows.iter_mut().enumerate() {
        let digits = &digits[index * side..][..side];
        match row {
            Position::Text(text) => {
                text.clear();
                text.push_str(digits);
            }
            _ => *row = digits.into(),
        }
    }
}

/// Appends a row's digits, written all together or all apart, and returns how many there are.
#[inline]
pub fn read_row(line: Text<'_>, width: Option<u64>, cells: &mut Vec<u8>) -> Result<usize> {
    read_clean_row(line.text.as_bytes(), width, cells).map_or_else(|| read_any_row(line, width, cells), Ok)
}

fn read_any_row(line: Text<'_>, width: Option<u64>, cells: &mut Vec<u8>) -> Result<usize> {
    line.refuse_empty_fields()?;
    let spaced = line.words().nth(1).is_some();
    let mut count = 0;
    for word in line.words() {
        if let Some(offset) = word.text.find(|digit| !('1'..='9').contains(&digit)) {
            let fault = if spaced { word } else { word.character(offset) };
            return Err(not_a_digit(fault));
        }
        if spaced && word.text.len() > 1 {
            return Err(not_a_digit(word).with_hint("put spaces between all the digits of a row, or between none"));
        }
        if let Some(width) = width.filter(|&width| (count + word.text.len()) as u64 > width) {
            let extra = word.from(width as usize - count);
            return Err(extra.error(format!("the row is too long: it should have {}", counted(width, "digit"))));
        }
        cells.extend_from_slice(word.text.as_bytes());
        count += word.text.len();
    }
    match width {
        Some(width) if (count as u64) < width => Err(line
            .end()
            .error(format!("the row is too short: it has {}, and should have {width}", counted(count, "digit")))),
        _ => Ok(count),
    }
}

/// Takes the judge's own spelling, one space between digits, without splitting it into words.
#[inline]
fn read_clean_row(line: &[u8], width: Option<u64>, cells: &mut Vec<u8>) -> Option<usize> {
    let (pairs, [last]) = line.as_chunks::<2>() else { return None };
    let (count, is_digit) = (pairs.len() + 1, |byte: &u8| (b'1'..=b'9').contains(byte));
    let is_clean = is_digit(last) && pairs.iter().all(|[digit, gap]| is_digit(digit) && *gap == b' ');
    (is_clean && width.is_none_or(|width| width == count as u64)).then(|| {
        pairs.iter().for_each(|&[digit, _]| cells.push(digit));
        cells.push(*last);
        count
    })
}

fn not_a_digit(cell: Text<'_>) -> Error {
    cell.error(format!("a cell must be a digit from 1 to 9, not {}", quote(cell.text)))
}
