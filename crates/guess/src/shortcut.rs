//! A guessed rule that can stand in for the search, and where it may.

use grundy_formula::{About, Case, guarded_source};
use grundy_model::{Basis, Budget, ErrorKind, Game, Player, Position, Result, Start, constants_of};
use itertools::Itertools;

use crate::as_list::{AsList, as_list};
use crate::report::{GuessOptions, LoadClaim, Rule};

/// The hunt tries so many of the parts that a rule is wanted for.
const MOST_PARTS_TRIED: usize = 40;

/// What a rule must tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    Winner,
    /// The Grundy value too, if there is a rule for it.
    ValueIfAny,
    /// Nothing less than the Grundy value or the score will do.
    Value,
}

#[derive(Clone, Debug)]
pub struct Shortcut {
    pub rule: Rule,
    /// Its position is the sorted tuple of a sum's parts.
    pub is_of_sums: bool,
}

impl Shortcut {
    /// The surest rule that speaks of some of `starts`, or of anything if there are none.
    pub fn find(
        game: &mut dyn Game,
        (starts, player): (&[&Start], Player),
        want: Want,
        load_claim: LoadClaim,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (scoring, has_sums) = (game.convention().scoring, starts.iter().any(|start| start.parts.len() > 1));
        let best_of = |game: &mut dyn Game, wanted_at: Vec<Position>, is_of_sums: bool| {
            let options = GuessOptions { player, wanted_at: Some(wanted_at), ..GuessOptions::default() };
            let rules = match crate::guess(game, &options, load_claim, budget) {
                Err(error) if error.kind() != ErrorKind::Cancelled => return budget.check().map(|()| None),
                guess => guess?.rules,
            };
            let is_enough = |rule: &Rule| match rule.about {
                About::Grundy => !is_of_sums,
                About::Score => is_of_sums || !has_sums,
                _ => (is_of_sums || !has_sums) && want < Want::Value && !scoring && !rule.has_draws,
            };
            let found = rules.into_iter().filter(is_enough).map(|rule| Self { rule, is_of_sums });
            let found = found.filter(|it| starts.is_empty() || starts.iter().any(|start| it.speaks_of(start, player)));
            let lacks_value = |it: &Self| it.rule.about == About::SecondWins;
            Ok(found.min_by_key(|it| (want > Want::Winner && lacks_value(it), it.basis(), lacks_value(it))))
        };
        let parts = starts.iter().flat_map(|start| &start.parts).filter(|part| part.footprint() < 1 << 16);
        let found = best_of(game, parts.unique().take(MOST_PARTS_TRIED).cloned().collect(), false)?;
        let lists: Option<Vec<_>> = starts.iter().take(MOST_PARTS_TRIED).map(|start| as_list(&start.parts)).collect();
        match lists.filter(|_| found.is_none() && has_sums) {
            Some(lists) => best_of(&mut AsList(game), lists, true),
            None => Ok(found),
        }
    }

    pub fn basis(&self) -> Basis {
        self.rule.basis()
    }

    /// The constants that are variables of the rule.
    pub fn variables(&self) -> impl Iterator<Item = &String> {
        self.rule.formula.schema.constant_names()
    }

    fn speaks_of(&self, start: &Start, player: Player) -> bool {
        let start = &start.with_parts(start.parts.iter().take(1 << 10).cloned().collect()).with_player(player);
        match self.is_of_sums {
            true => self.of_whole(start).is_some(),
            false => start.parts.iter().any(|part| self.of_part(start, part).is_some()),
        }
    }

    /// What the rule says of a whole start, if it is not one for Grundy values.
    pub fn of_whole(&self, start: &Start) -> Option<i64> {
        match &start.parts[..] {
            parts if self.is_of_sums => self.of_part(start, &as_list(parts)?),
            [only] => self.of_part(start, only),
            _ => None,
        }
    }

    /// What it says of one part, under the start's constants and with its player to move.
    pub fn of_part(&self, start: &Start, part: &Position) -> Option<i64> {
        let (formula, schema) = (&self.rule.formula, &self.rule.formula.schema);
        let constant = |name: &String| start.settings.get(name).or_else(|| Some(&constants_of(start).get(name)?.value));
        let case = match &schema.tree_constant {
            Some(tree) => Case { items: tree.depths(constant(&tree.name)?, part)?, ..Case::default() },
            None if schema.constants.is_empty() => schema.case(part)?,
            None => {
                let values =
                    schema.constants.iter().map(|(name, own)| constant(name).cloned().unwrap_or(Position::Int(*own)));
                schema.case(&Position::tuple([part.clone()].into_iter().chain(values)))?
            }
        };
        self.rule.conditions.hold(&case, start.player).then(|| formula.expr.value(&case)).flatten()
    }

    /// See [`guarded_source`].
    pub fn python(&self) -> String {
        guarded_source(&self.rule.formula, &self.rule.conditions)
    }
}
