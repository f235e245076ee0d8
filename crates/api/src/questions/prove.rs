//! Proving a claim about a game.

use grundy_engine::{Budget, Error, Player, Point, Proof, ProveOptions, Result, Source};
use grundy_text::quote;
use serde::Deserialize;
use ts_rs::TS;

use super::optional_point;
use crate::{Given, Question, Session};

/// Whether a claim holds at every position.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ProveClaim {
    /// Python that defines `second_wins(position)`, `grundy(position)` or both.
    pub claim: String,
    #[ts(type = "Point | string", optional)]
    pub from: Option<Given<Point>>,
    #[ts(type = "Point | string", optional)]
    pub to: Option<Given<Point>>,
    pub player: Option<Player>,
    /// What errors call the claim. A request has no such key.
    #[serde(skip)]
    pub name: Option<String>,
}

impl ProveClaim {
    /// The claim in the file at this path, at all positions.
    pub fn in_file(path: &str) -> Result<Self> {
        let missing = || Error::invalid(format!("there is no claim file named {}", quote(path)));
        let claim = grundy_rules::read_file(path)?.ok_or_else(missing)?.text().to_owned();
        Ok(Self { claim, from: None, to: None, player: None, name: Some(path.to_owned()) })
    }
}

impl Question for ProveClaim {
    type Answer = Proof;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Proof> {
        let mut options = ProveOptions::default();
        (options.from, options.to) = (optional_point(self.from, "from")?, optional_point(self.to, "to")?);
        options.player = self.player.unwrap_or_default();
        let claim = Source::new(self.name.unwrap_or("the claim".to_owned()), self.claim);
        Ok(session.game(budget)?.prove(claim, &options, budget)?.reworded(session.wording))
    }
}
