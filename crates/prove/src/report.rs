//! What a proof is asked, and what it finds.

use grundy_logic::Numeration;
use grundy_model::{Budget, Claim, Claimed, Error, ErrorKind, Game, Player, Point, Position, Result};
use grundy_text::{Place, Wording};
use serde::Serialize;
use ts_rs::TS;

use crate::counterexample::Witness;
use crate::decide::{Decision, Task, WORD_BITS, decide};
use crate::region::Region;
use crate::shape;

/// Which positions a claim is about, and how hard to try.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProveOptions {
    /// The first number or pair; by default every number of a position starts at 0.
    pub from: Option<Point>,
    /// The last; by default every number runs to 2^60 - 1.
    pub to: Option<Point>,
    /// Who moves, where the sides have different moves.
    pub player: Player,
    /// The most steps for one attempt. They are the same on every machine, and some 7 million take a second.
    pub steps: u64,
}

impl Default for ProveOptions {
    fn default() -> Self {
        Self { from: None, to: None, player: Player::Zero, steps: 1 << 27 }
    }
}

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProofVerdict {
    Proved,
    Refuted,
    Unknown,
}

/// A verdict on a claim, with its grounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Proof {
    pub verdict: ProofVerdict,
    /// The largest number that a proved claim holds for.
    pub up_to: Option<i64>,
    /// Where a refuted claim is wrong.
    pub counterexample: Option<Position>,
    /// What was proved, what is wrong, or what stopped the proof, with any line at fault underlined.
    pub reason: String,
    /// That line.
    pub place: Option<Place>,
    #[serde(skip)]
    obstacle: Option<Error>,
}

impl Proof {
    fn new(verdict: ProofVerdict, reason: String) -> Proof {
        Proof { verdict, up_to: None, counterexample: None, reason, place: None, obstacle: None }
    }

    fn unknown(obstacle: Error) -> Proof {
        let proof = Proof::new(ProofVerdict::Unknown, obstacle.to_string());
        Proof { place: obstacle.place().cloned(), obstacle: Some(obstacle), ..proof }
    }

    /// Puts a remedy in its reason in a front end's words.
    #[must_use]
    pub fn reworded(self, wording: Wording) -> Proof {
        self.obstacle.clone().map_or(self, |obstacle| Proof::unknown(obstacle.reworded(wording)))
    }
}

pub fn prove(game: &mut dyn Game, claim: &mut dyn Claim, options: &ProveOptions, budget: &Budget) -> Result<Proof> {
    let (convention, range) = (game.convention(), Region::of_range(options.from, options.to)?);
    if game.as_relations().is_none() {
        return Err(Error::invalid("a proof starts from a rule file, and this game is built in")
            .with_hint("write its moves in a rule file; a heap game's period can also be proved as it is"));
    }
    if claim.defines(Claimed::Grundy) && convention != Default::default() {
        return Err(Error::invalid(
            "the claim defines `grundy`, but only an impartial game of normal play has such values",
        )
        .with_hint("define `second_wins` alone"));
    }
    match settle(game, claim, options, range, budget) {
        Err(limit) if limit.kind() == ErrorKind::Limit => Ok(Proof::unknown(limit)),
        outcome => outcome,
    }
}

fn settle(
    game: &mut dyn Game,
    claim: &mut dyn Claim,
    options: &ProveOptions,
    range: Option<Region>,
    budget: &Budget,
) -> Result<Proof> {
    let &ProveOptions { player, steps, .. } = options;
    let region = match range {
        Some(range) => range,
        None => match shape::find(game, claim, player, budget)? {
            Ok(shape) => Region::whole(shape),
            Err(obstacle) => return Ok(Proof::unknown(obstacle)),
        },
    };
    let numerations = vec![Numeration::Binary, Numeration::Zeckendorf];
    let task = Task { region, player, steps, numerations, bits: WORD_BITS, skips_errors: false, trusts_values: false };
    // Most wrong claims are wrong at once, and a quick attempt settles most right ones.
    let mut decision = match game.convention().scoring {
        true => Decision::Unknown(Error::invalid("a proof cannot follow the points of a scoring game")),
        false => decide(game, claim, &Task { steps: steps.min(1 << 22), ..task.clone() }, budget)?,
    };
    if let Decision::Unknown(obstacle) = &decision {
        if options.from.or(options.to).is_some() {
            shape::require(&task.region, game, claim, player, budget)?;
        }
        let found = Witness { game, claim, player, budget }.among_smallest(&task.region)?;
        decision = match found {
            Some(found) => Decision::Refuted(found),
            None if obstacle.kind() == ErrorKind::Limit => decide(game, claim, &task, budget)?,
            None => decision,
        };
    }
    Ok(match decision {
        Decision::Proved => {
            let mover = if game.convention().partizan {
                format!(", with player {} to move", player.index())
            } else {
                String::new()
            };
            let reason = format!("the claim holds at {}{mover}", task.region.describe());
            Proof { up_to: task.region.largest().try_into().ok(), ..Proof::new(ProofVerdict::Proved, reason) }
        }
        Decision::Refuted(found) => {
            let proof = Proof::new(ProofVerdict::Refuted, found.describe());
            Proof { counterexample: Some(found.position), ..proof }
        }
        Decision::Unknown(obstacle) => Proof::unknown(obstacle),
    })
}
