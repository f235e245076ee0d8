//! What a solver is asked: which parts, who moves, under which settings.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use grundy_budget::{Metered, Reservation};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Budget, Error, Move, Position, Result};

/// A side. It matters only where the sides have different moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "u64", into = "u64")]
#[ts(type = "0 | 1")]
pub enum Player {
    #[default]
    Zero,
    One,
}

impl Player {
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Zero => Self::One,
            Self::One => Self::Zero,
        }
    }

    /// 0 or 1.
    pub fn index(self) -> usize {
        self as usize
    }
}

impl TryFrom<u64> for Player {
    type Error = Error;

    fn try_from(index: u64) -> Result<Self, Error> {
        match index {
            0 => Ok(Self::Zero),
            1 => Ok(Self::One),
            _ => Err(Error::invalid(format!("a player is 0 or 1, not {index}"))),
        }
    }
}

impl From<Player> for u64 {
    fn from(player: Player) -> Self {
        player as Self
    }
}

/// Constants to replace, by name.
pub type Settings = BTreeMap<String, Position>;

/// How a game is set up when it is loaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    pub settings: Settings,
    /// A player with no move wins.
    pub misere: bool,
}

impl Options {
    /// Replaces one constant.
    #[must_use]
    pub fn set(mut self, name: impl Into<String>, value: impl Into<Position>) -> Self {
        self.settings.insert(name.into(), value.into());
        self
    }

    #[must_use]
    pub fn misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }
}

/// A sum of independent parts, with the player to move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Start {
    pub parts: Vec<Position>,
    pub player: Player,
    /// Settings that this case brings with it, on top of the game's.
    pub settings: Settings,
    pub(crate) constants: crate::Constants,
    /// See [`count_memory`].
    memory: Option<Arc<Reservation>>,
    /// What the game that read or sampled this start keeps for its own use. A move drops it.
    origin: Option<Arc<dyn Any + Send + Sync>>,
}

impl Start {
    /// One part, with player 0 to move.
    pub fn at(position: impl Into<Position>) -> Self {
        Self::sum([position])
    }

    /// Several parts, with player 0 to move.
    pub fn sum<T: Into<Position>>(parts: impl IntoIterator<Item = T>) -> Self {
        Self { parts: parts.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    #[must_use]
    pub fn with_player(mut self, player: Player) -> Self {
        self.player = player;
        self
    }

    /// Replaces one constant for this case alone.
    #[must_use]
    pub fn set(mut self, name: impl Into<String>, value: impl Into<Position>) -> Self {
        self.settings.insert(name.into(), value.into());
        self
    }

    /// The part at this index as a game of its own, with the same player and settings.
    ///
    /// # Panics
    /// If there is no such part.
    #[must_use]
    pub fn alone(&self, part: usize) -> Self {
        self.with_parts(vec![self.parts[part].clone()])
    }

    /// Other parts, with the same player and settings.
    #[must_use]
    pub fn with_parts(&self, parts: Vec<Position>) -> Self {
        Self {
            parts,
            player: self.player,
            settings: self.settings.clone(),
            constants: self.constants.clone(),
            memory: None,
            origin: None,
        }
    }

    /// The game after `played`, with the other player to move, unless it gives another turn.
    #[must_use]
    pub fn after(&self, played: &Move) -> Self {
        self.with_parts(played.to.clone()).with_player(if played.again { self.player } else { self.player.other() })
    }
}

/// What [`set_origin`] left with the start. These two are no methods, to stay out of the engine's public interface.
pub fn origin_of<T: Any>(start: &Start) -> Option<&T> {
    start.origin.as_ref()?.downcast_ref()
}

pub fn set_origin(start: &mut Start, origin: impl Any + Send + Sync) {
    start.origin = Some(Arc::new(origin));
}

/// Roughly how many bytes a start holds, beside the constants that it shares.
pub fn footprint_of(start: &Start) -> usize {
    // A map's first node has room for eleven.
    const MAP: usize = 700;
    let own: usize = start.parts.iter().chain(start.settings.values()).map(Position::footprint).sum();
    let maps = usize::from(!start.settings.is_empty()) + usize::from(!start.constants.is_empty());
    size_of::<Start>() + maps * MAP + if start.origin.is_some() { 2 * own + 100 } else { own }
}

/// Counts so many copies of the starts against the memory limit, for as long as the first start lives.
pub fn count_memory(starts: &mut [Start], copies: usize, budget: &Budget) -> Result<()> {
    let memory = budget.reserve((copies * starts.iter().map(footprint_of).sum::<usize>()) as u64, "the cases")?;
    starts.first_mut().into_iter().zip([memory]).for_each(|(first, memory)| first.memory = Some(Arc::new(memory)));
    Ok(())
}
