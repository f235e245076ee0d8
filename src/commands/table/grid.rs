//! A table for people: a grid of values, with the losing positions in colour.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use grundy_engine::{Point, Row, Span, Winner};

use super::Printer;

/// Columns in a table of single numbers.
const PER_LINE: i64 = 10;
/// Rows held back to find the width of a column. Later, wider values only push their line out.
const ROWS_MEASURED: usize = 1 << 16;

const HEADING: Style = Style::new().dimmed();
const LOST: Style = AnsiColor::Red.on_default().bold();
const DRAWN: Style = AnsiColor::Yellow.on_default();
const WON: Style = AnsiColor::Green.on_default();

pub struct Grid {
    span: Span,
    coloured: bool,
    held: Vec<(Point, Row)>,
    /// Of the labels and of a cell, once the heading is printed.
    widths: Option<(usize, usize)>,
    /// The label of the line being printed.
    line: Option<i128>,
    has_values: bool,
    has_scores: bool,
    has_letters: bool,
}

/// A point's line and column. A number is its line's label plus its column's.
fn place(at: Point) -> (i128, i64) {
    match at {
        Point::Single(number) => {
            (i128::from(number) - i128::from(number.rem_euclid(PER_LINE)), number.rem_euclid(PER_LINE))
        }
        Point::Pair(first, second) => (first.into(), second),
    }
}

fn cell(row: &Row) -> String {
    let letter = match row.winner {
        Winner::First => "W",
        Winner::Second => "L",
        Winner::Draw => "D",
    };
    row.value().map_or_else(|| letter.to_owned(), |value| value.to_string())
}

impl Grid {
    pub fn new(span: Span) -> Self {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self {
            span,
            coloured,
            held: Vec::new(),
            widths: None,
            line: None,
            has_values: false,
            has_scores: false,
            has_letters: false,
        }
    }

    fn style(&self, style: Style) -> Style {
        if self.coloured { style } else { Style::new() }
    }

    /// Prints the heading, then the rows held back.
    fn release(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let ((top, left), (bottom, right)) = (place(self.span.from()), place(self.span.to()));
        let (corner, columns, sign) = match self.span.from() {
            Point::Single(_) => ("n", 0..=PER_LINE - 1, "+"),
            Point::Pair(..) => ("a\\b", left..=right, ""),
        };
        let label_width =
            [top.to_string().len(), bottom.to_string().len(), corner.len()].into_iter().fold(0, usize::max);
        let headings = [columns.start(), columns.end()].map(|column| format!("{sign}{column}").len());
        let width = self.held.iter().map(|(_, row)| cell(row).len()).chain(headings).fold(0, usize::max);
        self.widths = Some((label_width, width));

        let heading = self.style(HEADING);
        write!(out, "{heading}{corner:>label_width$} |")?;
        columns.into_iter().try_for_each(|column| write!(out, " {:>width$}", format!("{sign}{column}")))?;
        write!(out, "{heading:#}")?;
        std::mem::take(&mut self.held).into_iter().try_for_each(|(at, row)| self.row(out, at, row))
    }
}

impl Printer for Grid {
    fn row(&mut self, out: &mut dyn Write, at: Point, row: Row) -> io::Result<()> {
        let Some((label_width, width)) = self.widths else {
            self.held.push((at, row));
            return if self.held.len() == ROWS_MEASURED { self.release(out) } else { Ok(()) };
        };
        let (line, column) = place(at);
        if self.line.replace(line) != Some(line) {
            let heading = self.style(HEADING);
            let skipped = if let Point::Single(_) = at { column as usize * (width + 1) } else { 0 };
            write!(out, "\n{heading}{line:>label_width$} |{heading:#}{:skipped$}", "")?;
        }
        self.has_values |= row.grundy.is_some();
        self.has_scores |= row.score.is_some();
        self.has_letters |= row.value().is_none();
        let style = self.style(match row.winner {
            Winner::First => WON,
            Winner::Second => LOST,
            Winner::Draw => DRAWN,
        });
        write!(out, " {style}{:>width$}{style:#}", cell(&row))
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.widths.is_none() {
            self.release(out)?;
        }
        writeln!(out, "\n")?;
        let legends = [
            (self.has_values, "Grundy values: the player to move loses at 0, and wins elsewhere."),
            (self.has_scores, "Scores: the points of the player to move minus the other's."),
            (self.has_letters, "For the player to move: W wins, L loses, D draws."),
        ];
        legends.iter().filter(|(applies, _)| *applies).try_for_each(|(_, legend)| writeln!(out, "{legend}"))
    }
}
