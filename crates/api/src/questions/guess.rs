//! Guessing the formula behind a game.

use grundy_engine::{Budget, Clues, GuessOptions, Player, Point, Result, Rule};
use grundy_text::{counted, escape_controls, joined};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Seconds, optional_point};
use crate::{Given, Question, Session};

/// The simplest rules for who wins and for the Grundy values.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct FindRule {
    #[ts(type = "Point | string", optional)]
    pub from: Option<Given<Point>>,
    #[ts(type = "Point | string", optional)]
    pub to: Option<Given<Point>>,
    pub player: Option<Player>,
    pub seed: Option<u64>,
    /// A request has no such key: the time that it may take is the server's to decide.
    #[serde(skip)]
    pub solve_time: Option<Seconds>,
}

#[derive(Serialize, TS)]
pub struct Guessed {
    pub rules: Vec<Rule>,
    pub clues: Option<WordedClues>,
    pub notes: Vec<String>,
}

/// Clues, with the words in which every front end gives them.
#[derive(Serialize, TS)]
pub struct WordedClues {
    #[serde(flatten)]
    pub clues: Clues,
    pub headline: String,
    /// Each list that has any terms, under its name.
    #[ts(as = "Vec<(String, String)>")]
    pub lists: Vec<(&'static str, String)>,
    /// The headline, the lists and the terms for the OEIS, as lines.
    pub text: String,
}

impl From<Clues> for WordedClues {
    fn from(clues: Clues) -> Self {
        let headline = format!("No rule found in {} ({}).", counted(clues.checked, "position"), clues.extent);
        let more = if clues.losing_count > clues.losing.len() as u64 { " ..." } else { "" };
        let losing = if clues.losing.is_empty() { "none".to_owned() } else { joined(&clues.losing, " ") };
        let mut lists = vec![
            ("losing", format!("{}{more} ({} in all)", escape_controls(&losing), clues.losing_count)),
            ("differences", joined(&clues.differences, " ")),
            ("values", joined(&clues.values, " ")),
        ];
        lists.retain(|(_, terms)| !terms.is_empty());
        let oeis = (!clues.oeis.is_empty()).then(|| ("for the OEIS", clues.oeis.clone()));
        let lines = lists.iter().chain(&oeis).map(|(name, terms)| format!("{name:13}{terms}"));
        Self { text: format!("{headline}\n\n{}", joined(lines, "\n")), clues, headline, lists }
    }
}

impl Question for FindRule {
    type Answer = Guessed;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let mut options = GuessOptions::default();
        (options.from, options.to) = (optional_point(self.from, "from")?, optional_point(self.to, "to")?);
        (options.player, options.seed) = (self.player.unwrap_or_default(), self.seed.unwrap_or(options.seed));
        options.solve_time = self.solve_time.map(|seconds| seconds.0);
        let guess = session.game(budget)?.guess(&options, budget)?.reworded(session.wording);
        Ok(Guessed { rules: guess.rules, clues: guess.clues.map(Into::into), notes: guess.notes })
    }
}
