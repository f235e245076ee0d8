//! Positions that are rectangles of characters.

use grundy_input::Text;
use grundy_model::{Error, Position, Result, Source};
use grundy_text::{Remedy, quote};

/// Reads each row of `part` with `read_row`, which is told the first row's width and returns its own row's.
///
/// A row is a string, or a list of its cells. A lone string is one row.
pub fn read_rows(
    part: &Position,
    example: &'static str,
    mut read_row: impl FnMut(Text<'_>, Option<u64>) -> Result<usize>,
) -> Result<usize> {
    let not_rows = || {
        Error::invalid(format!("expected a list of rows, not {}", quote(part)))
            .with_remedy(Remedy::RowsAsStrings { example })
    };
    let rows = match part {
        Position::Tuple(rows) if !rows.is_empty() => &rows[..],
        Position::Text(_) => std::slice::from_ref(part),
        _ => return Err(not_rows()),
    };
    let mut width = None;
    for (number, row) in (1..).zip(rows) {
        let text = match row {
            Position::Text(text) => text.clone(),
            Position::Tuple(cells) => cells.iter().map(|cell| format!("{cell} ")).collect(),
            _ => return Err(not_rows()),
        };
        let source = Source::new("the row", text);
        let line = Text::whole(&source);
        let read = match line.text.find('\n') {
            Some(offset) => Err(line.character(offset).error("a row cannot hold a line break")),
            None => read_row(line, width.map(|width| width as u64)),
        };
        let read = read.and_then(|width| if width == 0 { Err(line.error("the row is empty")) } else { Ok(width) });
        width = Some(read.map_err(|error| error.with_note(format!("this is row {number} of the position")))?);
    }
    Ok(width.unwrap_or(0))
}
