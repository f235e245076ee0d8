//! `table --values`: a line for each position, with its canonical form.

use std::io::{self, BufWriter, Write};

use grundy_engine::{Budget, Evaluation, Game, Point, Span, Start};
use serde::Serialize;

use crate::commands::value::TOO_LONG;
use crate::failure::Outcome;
use crate::output::json_line;
use crate::progress::BesideBar;

#[derive(Serialize)]
struct Line {
    at: Point,
    #[serde(flatten)]
    evaluation: Evaluation,
}

pub fn print(game: &mut Game, span: &Span, (json, csv): (bool, bool), budget: &Budget) -> Outcome<()> {
    let mut out = BufWriter::new(BesideBar(io::stdout().lock()));
    let width = [span.from(), span.to()].map(|end| end.to_string().len()).into_iter().fold(8, usize::max);
    for (index, at) in span.points().enumerate() {
        budget.check()?;
        let evaluation = game.value(&Start::at(at), budget)?.evaluation(budget)?;
        let Evaluation { value, outcome, temperature, mean, left_stop, right_stop, .. } = &evaluation;
        if json {
            json_line(&mut out, &Line { at, evaluation })?;
        } else if csv {
            let (heading, place) = match at {
                Point::Single(number) => ("at", number.to_string()),
                Point::Pair(a, b) => ("a,b", format!("{a},{b}")),
            };
            if index == 0 {
                writeln!(out, "{heading},value,outcome,temperature,mean,left_stop,right_stop")?;
            }
            let (value, outcome) = (value.as_deref().unwrap_or_default(), outcome.letter());
            writeln!(out, "{place},\"{value}\",{outcome},{temperature},{mean},{left_stop},{right_stop}")?;
        } else {
            if index == 0 {
                writeln!(out, "{:width$}  outcome  mean     temperature  value", "position")?;
            }
            let value = value.as_deref().unwrap_or(TOO_LONG);
            writeln!(out, "{:width$}  {:7}  {mean:7}  {temperature:11}  {value}", at.to_string(), outcome.letter())?;
        }
    }
    Ok(out.flush()?)
}
