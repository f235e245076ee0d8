//! Search that prunes: for a question that does not need every position's value.
//!
//! [`alpha_beta`] settles wins, draws and scores of whole positions, and [`nimbers`] finds Grundy values where parts
//! split. A [`crew`] runs either on several threads, which share a [`table`]. Both give up on a game that is very deep
//! or very wide, which the exhaustive methods handle better: it is a heap game whose positions are nearly all needed,
//! or it has cycles, or no end. [`answer`] puts the methods in order.

mod alpha_beta;
mod answer;
mod bounds;
mod context;
mod crew;
mod knowledge;
mod nearby;
mod nimbers;
mod ordering;
mod race;
mod revisits;
mod sizes;
mod table;

use grundy_model::{Convention, Error, Position, Start};
pub use ordering::{Look, Ordering};

pub(crate) use self::answer::{Proof, Pruners};

/// The thresholds of the pruned search. Tests change them, to force each path on small games.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The exhaustive methods come first, for this many steps. They finish a small game, and show if it has cycles.
    pub exhaustive_steps: u64,
    /// They have this many where a person waits, and gains from their fuller answer.
    pub unnoticed_steps: u64,
    /// For how many steps a proof is sought near the start of a game that may be endless.
    pub nearby_steps: u64,
    /// The steps that adding values first gets, before the search has its turn. With 0 it is not tried.
    pub first_value_steps: u64,
    /// The longest line of play that is pruned.
    pub most_plies: usize,
    /// A bucket holds three positions.
    pub most_buckets: usize,
    /// The search starts with the first that applies to the game, and races the others against it.
    pub orderings: Vec<Ordering>,
    /// The steps before the first race.
    pub first_race: u64,
    /// The steps before other threads join in. Each must first run the rules' top-level code, and compile them.
    pub solo_steps: u64,
    /// The steps after which a thread looks at what the others have done.
    pub stride: u64,
    /// The rules' own positions are freed once they have grown by this many bytes.
    pub most_position_bytes: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            exhaustive_steps: 200_000,
            unnoticed_steps: 20_000_000,
            nearby_steps: 1_000_000,
            first_value_steps: 4_000_000,
            most_plies: 500,
            most_buckets: usize::MAX,
            orderings: Ordering::ALL.to_vec(),
            first_race: 200_000,
            solo_steps: 8_000_000,
            stride: 1 << 14,
            most_position_bytes: 256 << 20,
        }
    }
}

impl Tuning {
    /// Pruning gains less where a score takes many passes, and costs more where positions are long to write out.
    fn exhaustive_steps_for(&self, start: &Start, convention: Convention) -> u64 {
        const BYTES_OF_A_SHORT_POSITION: usize = 400;
        let length = start.parts.iter().map(Position::footprint).max().unwrap_or(0) / BYTES_OF_A_SHORT_POSITION;
        let factor = (1 + length as u64) * if convention.scoring { 10 } else { 1 };
        self.exhaustive_steps.saturating_mul(factor).min(self.unnoticed_steps)
    }
}

/// Why a pruned search ended without an answer.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The game is too deep or too wide, or its positions or values are too large.
    Vast,
    /// Valuing every position would be quicker, if they fit in memory.
    Wasteful,
    /// A part splits, so Grundy values are the better method.
    Splits,
    /// A move draws or gives another turn, so Grundy values do not apply.
    LacksNimbers,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Halting<T> = Result<T, Halt>;
