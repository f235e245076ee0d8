//! `grundy table`.

mod grid;
mod lines;
mod values;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use grundy_engine::{Budget, Error, Game, Point, Row, Span, Summary};

use crate::failure::{Outcome, Status};
use crate::options::{CheckpointArg, GameArgs, LimitArgs, PlayerArg};
use crate::output::json_line;
use crate::picture::Picture;
use crate::progress::{BesideBar, with_progress};

const EXAMPLES: &str = "Examples:
  grundy table examples/subtract-a-square.py --to 100
  grundy table examples/wythoff.py --from 1,1 --to 20,20
  grundy table examples/cutcake.py --from 1,1 --to 8,8 --values
  grundy table moore-nim --to 7,7 --csv
  grundy table octal:0.77 --to 10000 --bfile
  grundy table grundys-game --to 1000000 --plot grundy.png";

pub const ABOUT: &str = "Tabulate a range of numbers or pairs";

#[derive(Args, Debug)]
#[command(about = ABOUT, after_help = EXAMPLES)]
pub struct Tabulate {
    #[command(flatten)]
    game: GameArgs,

    /// The first position [default: 0 or 0,0]
    #[arg(long, value_name = "A[,B]", allow_hyphen_values = true)]
    from: Option<Point>,

    /// The last position
    #[arg(long, value_name = "A[,B]", allow_hyphen_values = true)]
    to: Point,

    /// Print one JSON object a position
    #[arg(long)]
    json: bool,

    /// Print comma-separated values, with a header line
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Print only the count, the largest value with its first place, and the sum
    #[arg(long)]
    summary: bool,

    /// Print the OEIS b-file format: a position and its value on each line
    #[arg(long, conflicts_with_all = ["json", "csv", "summary"])]
    bfile: bool,

    /// Draw the table into a .svg or .png file, in place of the grid
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,

    /// Print each position's canonical form, outcome, mean and temperature, as `value` finds them
    #[arg(long, conflicts_with_all = ["summary", "bfile", "plot"])]
    values: bool,

    /// Compute every value of a heap game, even once its period is proved
    #[arg(long)]
    every_value: bool,

    #[command(flatten)]
    checkpoint: CheckpointArg,

    #[command(flatten)]
    mover: PlayerArg,

    #[command(flatten)]
    limits: LimitArgs,
}

/// One way to print a table, a row at a time.
trait Printer {
    /// Fails on a row that the format cannot hold.
    fn accept(&self, _at: Point, _row: Row) -> Result<(), Error> {
        Ok(())
    }

    fn row(&mut self, out: &mut dyn Write, at: Point, row: Row) -> io::Result<()>;

    fn finish(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

impl Tabulate {
    pub fn run(self) -> Outcome {
        let span = Span::new(self.from, self.to)?;
        let budget = self.limits.budget()?;
        let mut session = self.game.load(&budget)?;
        if self.bfile && matches!(self.to, Point::Pair(..)) {
            return Err(Error::invalid("a b-file lists single numbers, not pairs").with_hint("use --csv").into());
        }
        if self.every_value {
            session.game(&budget)?.compute_every_value()?;
        }
        self.checkpoint.attach(&mut session, &budget)?;
        let game = session.game(&budget)?;
        if let Some(path) = &self.plot {
            let inputs = self.checkpoint.checkpoint.as_deref().into_iter().chain(self.game.rule_file());
            let picture = Picture::new(path, inputs)?;
            picture.write(&with_progress(&budget, || game.plot(&span, self.mover.player, &budget))?)?;
        }
        if self.values {
            with_progress(&budget, || values::print(game, &span, (self.json, self.csv), &budget))?;
        } else if self.summary {
            let summary = with_progress(&budget, || game.summary(&span, self.mover.player, &budget))?;
            self.print_summary(&mut io::stdout().lock(), &summary)?;
        } else if self.json {
            self.print_rows(game, &span, &budget, &mut lines::JsonLines)?;
        } else if self.csv {
            self.print_rows(game, &span, &budget, &mut lines::Csv::default())?;
        } else if self.bfile {
            self.print_rows(game, &span, &budget, &mut lines::BFile)?;
        } else if self.plot.is_none() {
            self.print_rows(game, &span, &budget, &mut grid::Grid::new(span))?;
        }
        Ok(Status::Done)
    }

    fn print_rows(&self, game: &mut Game, span: &Span, budget: &Budget, printer: &mut dyn Printer) -> Outcome<()> {
        let mut out = BufWriter::with_capacity(1 << 16, BesideBar(io::stdout().lock()));
        let mut points = span.points();
        let mut written = Ok(());
        let computed = with_progress(budget, || {
            game.table(span, self.mover.player, budget, |rows| {
                for (row, at) in rows.iter().zip(&mut points) {
                    budget.check()?;
                    printer.accept(at, row)?;
                    written = printer.row(&mut out, at, row);
                    written.as_ref().map_err(|_| Error::cancelled())?;
                }
                Ok(())
            })
        });
        written?;
        computed?;
        printer.finish(&mut out)?;
        Ok(out.flush()?)
    }

    fn print_summary(&self, out: &mut impl Write, summary: &Summary) -> io::Result<()> {
        if self.json {
            return json_line(out, summary);
        }
        if self.csv {
            return lines::csv_summary(out, summary);
        }
        let Summary { count, second_wins, draws, .. } = *summary;
        writeln!(out, "positions    {count}")?;
        writeln!(out, "first wins   {}", count - second_wins - draws)?;
        writeln!(out, "second wins  {second_wins}")?;
        if draws > 0 {
            writeln!(out, "draws        {draws}")?;
        }
        if let Summary { largest: Some(largest), largest_at: Some(at), sum: Some(sum), .. } = summary {
            writeln!(out, "largest      {largest}, first at {at}")?;
            writeln!(out, "sum          {sum}")?;
        }
        Ok(())
    }
}
