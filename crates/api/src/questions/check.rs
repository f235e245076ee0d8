//! Checking a solution. It runs a program, so it has no route.

use std::ffi::OsString;

use grundy_engine::{Budget, CheckOptions, CheckReport, Result};
use serde::Deserialize;

use super::Seconds;
use crate::{Question, Session};

/// A small input on which a solution is wrong.
#[derive(Deserialize)]
pub struct CheckSolution {
    /// A program and its arguments. JSON cannot give it.
    #[serde(skip)]
    pub command: Vec<OsString>,
    pub cases: Option<u64>,
    pub size: Option<u64>,
    pub seed: Option<u64>,
    pub timeout: Option<Seconds>,
    pub ignore_case: Option<bool>,
    pub any_best_move: Option<bool>,
    pub shrink_time: Option<Seconds>,
}

impl Question for CheckSolution {
    type Answer = CheckReport;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer> {
        let mut options = CheckOptions::default();
        (options.inputs.size, options.inputs.seed) = (self.size, self.seed);
        (options.cases, options.ignore_case) = (self.cases.unwrap_or(options.cases), self.ignore_case == Some(true));
        options.any_best_move = self.any_best_move == Some(true);
        options.timeout = self.timeout.map_or(options.timeout, |seconds| seconds.0);
        options.shrink_time = self.shrink_time.map(|seconds| seconds.0);
        Ok(session.game(budget)?.check(&self.command, &options, budget)?.reworded(session.wording))
    }
}
