//! Hands a rule to the prover, as the very Python that is printed.

use grundy_formula::{About, Case, Expr, Helper, Language, Node, source};
use grundy_model::{ErrorKind, Result, Shape, Source};
use grundy_prove::{Decision, Numeration, Region, Task, WORD_BITS, decide};

use crate::data::Oracle;
use crate::hunt::Suspect;

const CLAIM: &str = "the rule";

pub enum Finding {
    Proved,
    /// With the right value there.
    Refuted(Case, i64),
    /// More steps may help.
    RanOut,
    /// The prover cannot follow this rule.
    HardRule,
    /// Nor any other for this game.
    HardGame,
}

fn numeration(rule: &Expr) -> Numeration {
    let is_golden = |node: &Node| match node {
        Node::Apply(helper, _) => [Helper::GOLDEN, Helper::SmallestFibonacci].contains(helper),
        Node::IsTerm(terms, _) | Node::CountTerms(terms, _) => terms.weights == [1, 1],
        _ => false,
    };
    if rule.count(&is_golden) > 0 { Numeration::Zeckendorf } else { Numeration::Binary }
}

impl Suspect<'_> {
    /// `values` is a rule for the Grundy values that is proved in this scope.
    pub fn prove(&self, oracle: &mut Oracle<'_>, values: Option<&Expr>, steps: u64) -> Result<Finding> {
        let (schema, game) = (&self.survey.schema, &mut *oracle.game);
        let shape = Shape::of(&schema.position(&Case::default())).filter(|_| schema.sequence().is_none());
        let Some(shape) = shape.filter(|_| game.as_relations().is_some() && !game.convention().scoring) else {
            return Ok(Finding::HardGame);
        };
        if schema.fields().contains(&grundy_formula::Field::Optional) {
            return Ok(Finding::HardGame);
        }
        let mut region = Region { ordered: self.scope.ordered.clone(), ..Region::whole(shape) };
        for (place, bounds) in region.bounds.iter_mut().enumerate() {
            *bounds = (self.scope.low[place].into(), bounds.1.min(self.scope.high[place].into()));
        }
        let rules = values.map(|values| (values, About::Grundy)).into_iter().chain([(self.rule, self.about)]);
        let text: String =
            rules.map(|(rule, about)| source(&self.survey.formula(rule, about), Language::Python)).collect();
        let numeration = numeration(values.unwrap_or(self.rule));
        let task = Task {
            region,
            player: oracle.player,
            steps,
            numerations: vec![numeration],
            bits: WORD_BITS,
            skips_errors: oracle.has_refused(),
            trusts_values: values.is_some(),
        };
        let claim = (oracle.load_claim)(Source::new(CLAIM, text), oracle.budget);
        let decision = claim.and_then(|mut claim| decide(oracle.game, claim.as_mut(), &task, oracle.budget));
        oracle.budget.check()?;
        Ok(match decision {
            Ok(Decision::Proved) => Finding::Proved,
            Ok(Decision::Refuted(found)) => match schema.case(&found.position).zip(found.actual.try_into().ok()) {
                Some((case, actual)) => Finding::Refuted(case, actual),
                None => Finding::HardRule,
            },
            Ok(Decision::Unknown(reason)) => match (reason.kind(), reason.place().map(|place| place.source == CLAIM)) {
                // Linear moves are quick to read in binary.
                (ErrorKind::Limit, Some(false)) if numeration == Numeration::Binary => Finding::HardGame,
                (ErrorKind::Limit, _) => Finding::RanOut,
                (_, Some(true)) => Finding::HardRule,
                _ => Finding::HardGame,
            },
            Err(_) => Finding::HardRule,
        })
    }
}
