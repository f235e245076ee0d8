//! Tables for programs: a line a position. Every field is a number or a fixed word, so none needs quoting.

use std::fmt::Display;
use std::io::{self, Write};

use grundy_api::questions::PlacedRow;
use grundy_engine::{Error, Point, Row, Summary};

use super::Printer;
use crate::output::json_line;

pub struct JsonLines;

impl Printer for JsonLines {
    fn row(&mut self, mut out: &mut dyn Write, at: Point, row: Row) -> io::Result<()> {
        json_line(&mut out, &PlacedRow { at, row })
    }
}

/// The OEIS format: `n a(n)`.
pub struct BFile;

impl Printer for BFile {
    fn accept(&self, at: Point, row: Row) -> Result<(), Error> {
        let refusal = || Error::invalid(format!("a b-file lists values, but {at} has no Grundy value or score"));
        row.value().map(drop).ok_or_else(|| refusal().with_hint("--csv also lists who wins"))
    }

    fn row(&mut self, out: &mut dyn Write, at: Point, row: Row) -> io::Result<()> {
        row.value().map_or(Ok(()), |value| writeln!(out, "{at} {value}"))
    }
}

#[derive(Default)]
pub struct Csv {
    has_header: bool,
}

fn or_empty(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Printer for Csv {
    fn row(&mut self, out: &mut dyn Write, at: Point, row: Row) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            writeln!(out, "{},winner,grundy,score", if let Point::Pair(..) = at { "a,b" } else { "at" })?;
        }
        writeln!(out, "{at},{},{},{}", row.winner.name(), or_empty(row.grundy), or_empty(row.score))
    }
}

pub fn csv_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let Summary { count, largest, largest_at, sum, second_wins, draws, .. } = *summary;
    let place = match largest_at {
        Some(pair @ Point::Pair(..)) => format!("\"{pair}\""),
        other => or_empty(other),
    };
    writeln!(out, "count,largest,largest_at,sum,second_wins,draws")?;
    writeln!(out, "{count},{},{place},{},{second_wins},{draws}", or_empty(largest), or_empty(sum))
}
