//! Asks the game, and tells a position that it refuses from one that costs too much.
//!
//! Any question may run away: a position can have endless moves, or a vast game below it. So each phase of the guess gets
//! a slice of the time and steps for solving, and the end of a slice ends only that phase.

use std::time::Duration;

use grundy_budget::Metered;
use grundy_formula::LARGEST_INPUT;
use grundy_model::{Budget, Error, ErrorKind, Game, Move, Player, Position, Result, Rng, Row, Start};
use grundy_text::{Note, Remedy, counted, quote};

use crate::report::{GuessOptions, LoadClaim};

const SOLVE_TIME: Duration = Duration::from_secs(2);
const SOLVE_TIME_IN_SPAN: Duration = Duration::from_secs(4);
const SOLVE_TIME_WITH_STEPS: Duration = Duration::from_secs(60);
/// The search counts neither a question that its memo answers nor a move that it only lists.
const STEPS_A_QUESTION: u64 = 32;
/// What one slice may add to the game's memory: a runaway position must not starve the others.
const SLICE_MEMORY: u64 = 512 << 20;
const SAMPLE_SIZES: [u64; 12] = [1, 1, 1, 2, 2, 3, 4, 6, 9, 14, 25, 60];
const SAMPLES_A_SIZE: usize = 20;
/// The grammar and the solved positions reach smaller numbers anyway.
const LEAST_LANDMARK: i64 = 11;
const MOST_LANDMARKS: usize = 16;

pub enum Attempt<T> {
    Found(T),
    /// The game raised an error.
    Refused,
    TooCostly,
}

impl<T> Attempt<T> {
    pub fn found(self) -> Option<T> {
        if let Self::Found(value) = self { Some(value) } else { None }
    }
}

/// Fails once the slice's time or steps are spent.
pub fn admit_question(slice: &Budget) -> Result<()> {
    slice.check().and_then(|()| slice.spend(STEPS_A_QUESTION))
}

pub struct Oracle<'a> {
    pub game: &'a mut dyn Game,
    pub budget: &'a Budget,
    pub player: Player,
    pub seed: u64,
    pub load_claim: LoadClaim,
    /// The larger numbers that the rules use, in rising order.
    pub landmarks: Vec<i64>,
    /// Positions at which the rule will be used.
    pub wanted_at: Vec<Position>,
    solve_time: Duration,
    solve_steps: Option<u64>,
    refusals: u64,
    first_refusal: Option<(Position, Error)>,
    last_limit: Option<Error>,
    saw_sums: bool,
    saw_settings: bool,
}

impl<'a> Oracle<'a> {
    pub fn new(
        game: &'a mut dyn Game,
        options: &GuessOptions,
        load_claim: LoadClaim,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut landmarks = game.as_literals().map_or(Ok(Vec::new()), |rules| rules.landmarks(budget))?;
        landmarks.retain(|landmark| (LEAST_LANDMARK..=LARGEST_INPUT).contains(landmark));
        landmarks.drain(..landmarks.len().saturating_sub(MOST_LANDMARKS));
        let usual_time = if options.to.is_some() { SOLVE_TIME_IN_SPAN } else { SOLVE_TIME };
        let usual_time = if options.solve_steps.is_some() { SOLVE_TIME_WITH_STEPS } else { usual_time };
        Ok(Self {
            load_claim,
            landmarks,
            wanted_at: options.wanted_at.clone().unwrap_or_default(),
            game,
            budget,
            player: options.player,
            seed: options.seed,
            solve_time: options.solve_time.unwrap_or(usual_time),
            solve_steps: options.solve_steps,
            refusals: 0,
            first_refusal: None,
            last_limit: None,
            saw_sums: false,
            saw_settings: false,
        })
    }

    pub fn has_refused(&self) -> bool {
        self.refusals > 0
    }

    /// A budget for this share of the time and steps for solving.
    pub fn slice(&self, share: f64) -> Result<Budget> {
        let time = Duration::try_from_secs_f64(self.solve_time.as_secs_f64() * share).ok();
        match self.solve_steps {
            Some(steps) => self.budget.child_of_steps((steps as f64 * share) as u64, time, Some(SLICE_MEMORY)),
            None => self.budget.child(time, Some(SLICE_MEMORY)),
        }
    }

    /// Fails only if the whole guess must stop.
    pub fn attempt<T>(&mut self, result: Result<T>) -> Result<Attempt<T>> {
        match result {
            Ok(value) => Ok(Attempt::Found(value)),
            Err(error) if error.kind() == ErrorKind::Invalid => self.budget.check().map(|()| Attempt::Refused),
            Err(error) => {
                self.last_limit = Some(error);
                self.budget.check().map(|()| Attempt::TooCostly)
            }
        }
    }

    pub fn start(&self, position: Position) -> Start {
        Start::at(position).with_player(self.player)
    }

    pub fn evaluate(&mut self, position: Position, slice: &Budget) -> Result<Attempt<Row>> {
        let mut start = self.start(position);
        let result = admit_question(slice).and_then(|()| self.game.evaluate(&start, slice));
        if let Some(error) = result.as_ref().err().filter(|error| error.kind() == ErrorKind::Invalid) {
            self.refusals += 1;
            self.first_refusal.get_or_insert_with(|| (start.parts.remove(0), error.clone()));
        }
        self.attempt(result)
    }

    pub fn moves(&mut self, position: Position, limit: usize, slice: &Budget) -> Result<Attempt<Vec<Move>>> {
        let start = self.start(position);
        let result = admit_question(slice).and_then(|()| self.game.moves(&start, limit, slice));
        self.attempt(result.and_then(|moves| slice.spend(STEPS_A_QUESTION * moves.len() as u64).map(|()| moves)))
    }

    /// The parts of one sample. An error in the game's `sample` is the user's to see.
    pub fn sample(&mut self, size: u64, rng: &mut Rng, slice: &Budget) -> Result<Vec<Position>> {
        let Some(sampler) = self.game.as_sampler() else { return Ok(Vec::new()) };
        match admit_question(slice).and_then(|()| sampler.sample(size, rng, slice)) {
            Ok(start) => {
                self.saw_sums |= start.parts.len() > 1;
                self.saw_settings |= !start.settings.is_empty();
                Ok(start.parts)
            }
            Err(error) if error.kind() == ErrorKind::Invalid && size <= 2 => Err(error),
            Err(_) => self.budget.check().map(|()| Vec::new()),
        }
    }

    /// Samples from tiny to large, to learn what a position looks like.
    pub fn samples(&mut self) -> Result<Vec<Position>> {
        let mut samples = Vec::new();
        if self.game.as_sampler().is_some() {
            let (slice, mut rng) = (self.slice(0.5)?, Rng::seeded(self.seed));
            for size in SAMPLE_SIZES.into_iter().flat_map(|size| [size; SAMPLES_A_SIZE]) {
                samples.extend(self.sample(size, &mut rng, &slice)?.into_iter().take(8));
            }
        }
        Ok(samples)
    }

    /// If nothing was solved, fails with the reason.
    pub fn require_some(&mut self, solved: usize) -> Result<()> {
        if solved > 0 {
            return Ok(());
        }
        Err(match (self.first_refusal.take(), self.last_limit.take()) {
            (Some((_, error)), _) => error,
            (_, limit) => Error::limit("no position could be solved in the time and memory for solving")
                .with_note(limit.map_or("there was none to try".to_owned(), |error| error.message().to_owned()))
                .with_remedy(Remedy::CheaperSolving),
        })
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if let Some((position, error)) = &self.first_refusal {
            let (count, cause) = (counted(self.refusals, "position"), error.message());
            notes.push(
                format!("Left out {count} where the game raises an error, first {}: {cause}", quote(position)).into(),
            );
        }
        if self.saw_sums {
            let advice = match self.game.convention() == Default::default() {
                true => "With Grundy values, the player to move loses a sum exactly when their XOR is 0.",
                false => "Under this game's convention the parts do not simply add up.",
            };
            notes.push(format!("A start has several parts, and a rule speaks of one part alone. {advice}").into());
        }
        if self.saw_settings {
            notes.push(Note::with_remedy("Samples bring their own constants.", Remedy::OwnConstants));
        }
        notes
    }
}
