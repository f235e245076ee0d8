//! Makes valid inputs with their answers. Nothing here depends on the machine, its load or its threads.

mod allowance;
mod best_moves;
mod deciding;
mod maker;
mod shapes;
mod sizes;
mod spec;

use std::hash::{DefaultHasher, Hash, Hasher};

use grundy_model::{Aim, Answer, Budget, Error, Game, Player, Result, Rng, Source, Start, count_memory};

use crate::options::CheckOptions;

pub use allowance::grant;
pub use maker::Maker;
pub use sizes::largest_choices;
pub use spec::InputSpec;

/// A solved start, and how it was made.
#[derive(Clone, Debug)]
pub struct Case {
    pub start: Start,
    pub answer: Answer,
    pub size: u64,
    /// The random choices that give this start at this size.
    pub choices: Vec<u64>,
}

/// A judge's whole input, with at least one case.
#[derive(Clone, Debug)]
pub struct Input {
    pub cases: Vec<Case>,
    pub text: String,
    /// What the judge prints for each case, or as one text if that spans them.
    pub answers: Vec<String>,
    /// For each case, what else the judge accepts.
    pub others: Vec<Vec<String>>,
}

const CAPABLE: &str = "`Maker::new` refuses a game without a sampler or a writer";

/// A random case: by the game's own knowledge of its judge, or else a sample.
pub fn test_case(game: &mut dyn Game, size: u64, aim: Aim, rng: &mut Rng, budget: &Budget) -> Result<Start> {
    // A case is kept with its choices, and copied to be changed or written.
    const COPIES: usize = 3;
    let mut start = [match game.as_cases() {
        Some(cases) => cases.test_case(size, aim, rng),
        None => game.as_sampler().expect(CAPABLE).sample(size, rng, budget)?,
    }];
    count_memory(&mut start, COPIES, budget)?;
    let [start] = start;
    Ok(start)
}

fn spans_cases(game: &mut dyn Game) -> bool {
    game.as_judge().is_some_and(|judge| judge.spans(&[]))
}

impl Input {
    pub fn new(game: &mut dyn Game, cases: Vec<Case>, budget: &Budget) -> Result<Self> {
        let starts: Vec<Start> = cases.iter().map(|case| case.start.clone()).collect();
        let mut text = game.as_writer().expect(CAPABLE).write(&starts, budget)?;
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let answers = if spans_cases(game) {
            // One sampled start may stand for an input of many cases.
            let source = Source::new("the input", text.as_str());
            let read = game.as_reader().map(|reader| reader.read(&source, Player::Zero, budget)).transpose()?;
            game.judge(&read.unwrap_or(starts), None, budget)?
        } else {
            let verdict = |(index, case): (usize, &Case)| game.verdict(&case.start, &case.answer, index, budget);
            cases.iter().enumerate().map(verdict).collect::<Result<_>>()?
        };
        Ok(Self { others: vec![Vec::new(); answers.len()], cases, text, answers })
    }

    /// With the answers that the options ask for.
    pub fn judged_by(self, game: &mut dyn Game, options: &CheckOptions, budget: &Budget) -> Result<Self> {
        let Some(player) = options.reading_for else {
            return if options.any_best_move { self.with_any_best_move(game, budget) } else { Ok(self) };
        };
        let reader = game.as_reader().ok_or_else(|| Error::invalid("the game reads no input"))?;
        let starts = reader.read(&Source::new("the input", self.text.as_str()), player, budget)?;
        let answers = game.judge(&starts, None, budget)?;
        let mut others = vec![Vec::new(); answers.len()];
        for (index, start) in starts.into_iter().enumerate().filter(|_| options.any_best_move) {
            let case = Case { answer: game.solve_as_judged(&start, budget)?, start, size: 0, choices: Vec::new() };
            others[index] = best_moves::verdicts(game, &case, index, budget)?;
        }
        Ok(Self { answers, others, ..self })
    }

    /// Accepts what the judge would print for any best move.
    pub fn with_any_best_move(mut self, game: &mut dyn Game, budget: &Budget) -> Result<Self> {
        if spans_cases(game) {
            return Err(Error::invalid("other best moves cannot be accepted in the text of an `@output`")
                .with_hint("word each case with `answer` instead"));
        }
        for (index, case) in self.cases.iter().enumerate() {
            self.others[index] = best_moves::verdicts(game, case, index, budget)?;
            self.others[index].retain(|other| *other != self.answers[index]);
        }
        Ok(self)
    }

    /// The judge's whole output.
    pub fn expected(&self) -> String {
        self.answers.iter().flat_map(|answer| [answer.trim_end_matches('\n'), "\n"]).collect()
    }

    pub fn size(&self) -> u64 {
        self.cases.iter().map(|case| case.size).max().unwrap_or(0)
    }
}

/// Stands for a value in a set of those seen before.
pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn fingerprint_of(start: &Start) -> u64 {
    fingerprint((&start.parts, start.player, &start.settings))
}
