//! Games whose cases bring their own constants.

use std::collections::BTreeSet;

use grundy_formula::MOST_NUMBERS;
use grundy_model::{
    Answer, Budget, Convention, Error, ErrorKind, Explanation, Game, Goal, Literals, Move, Need, Position, Preset,
    Result, Rng, Sampler, Start, offers,
};
use grundy_text::{Remedy, joined, quote};

use crate::tree_constant::OnTree;

const SAMPLES: u64 = 24;

/// The constants that samples set and the user has not.
pub struct OwnConstants {
    presets: Vec<(String, Preset)>,
    samples: Vec<Start>,
}

/// The names in a rule's own code have no capitals.
fn is_plain(name: &str) -> bool {
    name.is_ascii() && name.contains(char::is_uppercase)
}

impl OwnConstants {
    /// A fault in `sample` is left for the survey to report.
    pub fn of(game: &mut dyn Game, seed: u64, slice: &Budget) -> Result<Self> {
        let (mut rng, mut samples, mut presets) = (Rng::seeded(seed), Vec::new(), Vec::new());
        if let Some(sampler) = game.as_sampler() {
            samples.extend((0..SAMPLES).map_while(|index| sampler.sample(1 + index / 6, &mut rng, slice).ok()));
        }
        for name in samples.iter().flat_map(|sample| sample.settings.keys()).collect::<BTreeSet<_>>() {
            let preset = game.as_literals().and_then(|rules| rules.preset(name, slice).ok()).flatten();
            presets.extend(preset.map(|preset| (name.clone(), preset)));
        }
        Ok(Self { presets, samples })
    }

    /// Fails if the file's own values only hold the places of those that cases bring, so that no sample has a move.
    pub fn require_playable(&self, game: &mut dyn Game, slice: &Budget) -> Result<()> {
        let empty = self.presets.iter().filter(|(_, preset)| matches!(preset, Preset::Empty | Preset::Int(0)));
        let names: Vec<String> = empty.map(|(name, _)| quote(name)).collect();
        let mut is_stuck = |sample: &Start| match game.moves(&Start::sum(sample.parts.clone()), 1, slice) {
            Ok(moves) => moves.is_empty(),
            Err(error) => error.kind() == ErrorKind::Invalid,
        };
        if names.is_empty() || !self.samples.iter().all(&mut is_stuck) {
            return Ok(());
        }
        let message =
            format!("each case brings its own {}, and with the file's there is no move", joined(names, " and "));
        Err(Error::invalid(message)
            .with_note("a rule can take only ints or one tree as variables")
            .with_remedy(Remedy::SetConstants))
    }

    pub fn on_tree<'a>(&self, game: &'a mut dyn Game, slice: &Budget) -> Option<OnTree<'a>> {
        let [(name, _)] = &self.presets[..] else { return None };
        if is_plain(name) { OnTree::new(game, name, &self.samples, slice) } else { None }
    }

    /// Their names and the file's values, if all are ints that can be variables of a rule.
    pub fn variables(&self) -> Option<Vec<(String, i64)>> {
        let variable = |(name, preset): &(String, Preset)| {
            let are_ints =
                self.samples.iter().all(|sample| matches!(sample.settings.get(name), Some(Position::Int(_))));
            if let (&Preset::Int(value), true, true) = (preset, is_plain(name), are_ints) {
                Some((name.clone(), value))
            } else {
                None
            }
        };
        self.presets
            .iter()
            .map(variable)
            .collect::<Option<Vec<_>>>()
            .filter(|all| (1..MOST_NUMBERS).contains(&all.len()))
    }
}

/// The game in which a position is one of another game, followed by values for some of its constants.
pub struct WithConstants<'a> {
    pub game: &'a mut dyn Game,
    pub names: Vec<String>,
}

fn beside(parts: Vec<Position>, values: &[Position]) -> Vec<Position> {
    parts.into_iter().map(|part| Position::Tuple([&[part], values].concat())).collect()
}

impl WithConstants<'_> {
    /// The other game's start, and the values. A guess asks about one part at a time.
    fn inner<'s>(&self, start: &'s Start) -> Result<(Start, &'s [Position])> {
        let [Position::Tuple(fields)] = &start.parts[..] else {
            return Err(Error::invalid("a position lacks its constants"));
        };
        let mut inner = Start::at(fields[0].clone()).with_player(start.player);
        inner.settings.extend(self.names.iter().cloned().zip(fields[1..].iter().cloned()));
        Ok((inner, &fields[1..]))
    }
}

fn moved_beside(mut played: Move, values: &[Position]) -> Move {
    played.to = beside(std::mem::take(&mut played.to), values);
    played
}

impl Game for WithConstants<'_> {
    fn convention(&self) -> Convention {
        self.game.convention()
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        let (inner, values) = self.inner(start)?;
        Ok(self.game.moves(&inner, limit, budget)?.into_iter().map(|played| moved_beside(played, values)).collect())
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        let (inner, values) = self.inner(start)?;
        let mut answer = self.game.answer(&inner, goal, budget)?;
        answer.best_move = answer.best_move.map(|played| moved_beside(played, values));
        Ok(answer)
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        self.game.explain(&self.inner(start)?.0, need, budget)
    }

    fn as_literals(&mut self) -> Option<&mut dyn Literals> {
        self.game.as_literals()
    }

    offers!(as_sampler: Sampler);
}

impl Sampler for WithConstants<'_> {
    fn sample(&mut self, size: u64, rng: &mut Rng, budget: &Budget) -> Result<Start> {
        let sampler = self.game.as_sampler().ok_or_else(|| Error::invalid("the game has no samples"))?;
        let start = sampler.sample(size, rng, budget)?;
        let values: Option<Vec<_>> = self.names.iter().map(|name| start.settings.get(name).cloned()).collect();
        let values = values.ok_or_else(|| Error::invalid("a sample lacks a constant that others set"))?;
        Ok(Start::sum(beside(start.parts, &values)))
    }
}
