//! A start and a range that suit a game, for someone who has only written its rules.

use std::time::Duration;

use grundy_engine::{Budget, Player, Point, Position, Result, Span, Start, Wording};
use grundy_text::joined;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::optional_point;
use crate::shapes::Prober;
use crate::{Given, Problem, Question, Rules, Session};

/// A person is waiting, and what is not found by then is left out.
const TIME: Duration = Duration::from_secs(1);

/// Whether a start and a range suit the rules, and which would.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Fit {
    #[ts(type = "Position[] | string", optional)]
    pub at: Option<Given<Start>>,
    #[ts(type = "Point | string", optional)]
    pub from: Option<Given<Point>>,
    #[ts(type = "Point | string", optional)]
    pub to: Option<Given<Point>>,
    pub player: Option<Player>,
}

#[derive(Default, Serialize, TS)]
pub struct Fitting {
    /// Whether the rules gave a move there. Null if they were too slow to tell.
    pub start_fits: Option<bool>,
    pub range_fits: Option<bool>,
    /// A start that has a move, as text.
    pub at: Option<String>,
    /// The ends of a range, as text, if the positions are numbers or pairs.
    pub range: Option<[String; 2]>,
    /// A fault of the rules at a small position, which `range` leaves out if it can.
    pub fault: Option<Problem>,
    /// The first positions of a line of play that does not seem to end, and one far down it.
    pub endless: Option<Vec<String>>,
    /// Whether the game makes up positions of its own.
    pub samples: bool,
    /// The names of players 0 and 1, where their moves differ.
    pub sides: Option<[String; 2]>,
}

impl Question for Fit {
    type Answer = Fitting;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Fitting> {
        let rules =
            if let Rules::Text(source) = &session.setup.rules { source.text().to_owned() } else { String::new() };
        let (wording, game) = (session.wording, session.game(budget)?);
        let mut fitting = Fitting { sides: crate::line::sides_of(game), ..Fitting::default() };
        let mut prober =
            Prober { game, player: self.player.unwrap_or_default(), budget: &budget.child(Some(TIME), None)? };
        // A limit only cuts the findings short.
        let _ = self.probe(&mut prober, &rules, wording, &mut fitting);
        budget.check().map(|()| fitting)
    }
}

impl Fit {
    fn probe(self, prober: &mut Prober<'_>, rules: &str, wording: Wording, found: &mut Fitting) -> Result<()> {
        found.samples = !matches!(prober.game.sample(1, 0, prober.budget), Ok(None));
        let given = self.at.and_then(|at| at.start(None).ok()).map(|start| start.parts).unwrap_or_default();
        found.start_fits = Some(prober.can_play(&given)?);
        let start = prober.start(rules)?;
        found.at = start.as_ref().map(|parts| joined(parts.iter().map(typed), "\n"));

        let span =
            self.to.and_then(|to| Span::new(optional_point(self.from, "from").ok()?, to.of_key("to").ok()?).ok());
        let sweep = span.map(|span| prober.sweep(span)).transpose()?.unwrap_or_default();
        let (range, fault) = prober.range()?.unzip();
        found.range_fits = Some(sweep.has_moves && sweep.faults.is_empty());
        found.range = range.map(|span| [span.from(), span.to()].map(|point| typed(&point.into())));
        found.fault = fault.flatten().map(|fault| Problem::of(fault, wording));

        let first = if found.start_fits == Some(true) { given.first() } else { start.iter().flatten().next() };
        for part in first.cloned().into_iter().chain(range.map(|span| span.from().into())) {
            found.endless = prober.endless_line(&part)?;
            if found.endless.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// As a person would type it.
fn typed(part: &Position) -> String {
    match part {
        Position::Tuple(items) if items.len() > 1 && items.iter().all(|item| matches!(item, Position::Int(_))) => {
            joined(items, ", ")
        }
        _ => part.to_string(),
    }
}
