//! The canonical forms of positions and of expressions.

use grundy_engine::{Budget, Evaluation, Result, Start, Thermograph, Value};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Given, Question, Session};

/// The value of a position.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct FindValue {
    #[ts(type = "Position[] | string")]
    pub at: Given<Start>,
    pub explain: Option<bool>,
}

/// The value of an expression. It needs no game.
#[derive(Deserialize, TS)]
pub struct Calc {
    pub expression: String,
}

#[derive(Serialize, TS)]
pub struct Valued {
    #[serde(flatten)]
    pub evaluation: Evaluation,
    pub thermograph: Thermograph,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub explanation: Option<String>,
}

impl Valued {
    pub fn of(value: &Value, budget: &Budget) -> Result<Self> {
        let (evaluation, thermograph) = value.evaluation_with_thermograph(budget)?;
        Ok(Self { evaluation, thermograph, explanation: None })
    }
}

impl Question for FindValue {
    type Answer = Valued;

    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Valued> {
        let (start, game) = (self.at.start(None)?, session.game(budget)?);
        let valued = Valued::of(&game.value(&start, budget)?, budget)?;
        let explanation = (self.explain == Some(true)).then(|| game.explain_value(&start, budget)).transpose()?;
        Ok(Valued { explanation: explanation.map(|why| why.to_string()), ..valued })
    }
}

impl Calc {
    pub fn answer(&self, budget: &Budget) -> Result<Valued> {
        Valued::of(&Value::calc(&self.expression, budget)?, budget)
    }
}
