//! Writing a game as a program for its judge.

use grundy_engine::{Budget, Export, ExportMethod, ExportOptions, Language, Player, Result, Source};
use serde::Deserialize;
use ts_rs::TS;

use super::Seconds;
use crate::{Question, Session};

/// One source file that answers the judge's input.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ExportProgram {
    pub lang: Language,
    pub method: Option<ExportMethod>,
    pub player: Option<Player>,
    /// A judge's input, to time the program on.
    pub input: Option<String>,
    /// On how many made-up inputs to check it.
    #[ts(type = "number", optional)]
    pub checks: Option<u64>,
    /// How many seconds it may take on one of them.
    #[ts(type = "number", optional)]
    pub timeout: Option<Seconds>,
    /// What messages call the input. A request has no such key.
    #[serde(skip)]
    pub input_name: Option<String>,
}

impl Question for ExportProgram {
    type Answer = Export;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Export> {
        let mut options = ExportOptions::new(self.lang);
        (options.method, options.player) = (self.method, self.player.unwrap_or_default());
        options.input = self.input.map(|text| Source::new(self.input_name.unwrap_or("the input".to_owned()), text));
        options.checks = self.checks.unwrap_or(options.checks);
        options.timeout = self.timeout.map_or(options.timeout, |seconds| seconds.0);
        Ok(session.game(budget)?.export(&options, budget)?.reworded(session.wording))
    }
}
