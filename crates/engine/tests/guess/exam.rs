//! Holds the formula, the Python and the C++ of each rule to the solver, on positions that the guess did not see.

use std::process::{Command, Stdio};

use grundy_engine::{About, Budget, Game, Guess, Position, Span, Start, Winner};
use serde_json::{Value, json};

use crate::support::{ROOT, guess_in_range, guess_in_steps, load};

/// Rules with their expected values. They are run together, since the C++ compiler is slow to start.
#[derive(Default)]
pub struct Exam(Vec<Value>);

impl Exam {
    /// `count` is how many rules there must be: one for who wins, and perhaps one for the values.
    pub fn add(&mut self, game: &mut Game, guess: &Guess, count: usize, positions: &[Position]) {
        assert!(guess.rules.len() >= count && guess.rules[0].about == About::SecondWins, "{game:?}: {guess:?}");
        let starts: Vec<Start> = positions.iter().cloned().map(Start::at).collect();
        let answers = game.solve_all(&starts, &Budget::default()).unwrap();
        for rule in &guess.rules {
            let expected = answers.iter().map(|answer| match rule.about {
                About::Grundy => json!(answer.grundy.unwrap()),
                About::Score => json!(answer.score.unwrap()),
                _ => json!(answer.winner == Winner::Second),
            });
            let formula = grundy_guess::formula_of(rule);
            for (position, expected) in positions.iter().zip(expected.clone()) {
                let value = formula.expr.value(&formula.schema.case(position).unwrap());
                assert_eq!(value, expected.as_i64().or(expected.as_bool().map(i64::from)), "{game:?} at {position}");
            }
            let mut job = json!(rule);
            (job["name"], job["positions"], job["expected"]) =
                (json!(game.name()), json!(positions), expected.collect());
            let flat = |position| formula.schema.flat_position(&formula.schema.case(position).unwrap());
            job["cpp_positions"] = json!(positions.iter().map(flat).collect::<Vec<_>>());
            self.0.push(job);
        }
    }

    /// Guesses from `from` to `to`, and examines up to `further`.
    pub fn add_range(&mut self, name: &str, [from, to, further]: [&str; 3], count: usize) {
        let mut game = load(name);
        let guess = guess_in_range(&mut game, from, to);
        self.add(&mut game, &guess, count, &points(from, further));
    }

    /// Examines a start and positions within two moves of it, all larger than any that the rules were checked on.
    pub fn add_start(&mut self, name: &str, steps: u64, start: &str, count: usize) {
        let mut game = load(name);
        let guess = guess_in_steps(&mut game, steps);
        let mut positions: Vec<Position> = vec![start.parse().unwrap()];
        for limit in [40, 8] {
            let moves = |position: &Position| game.moves(&Start::at(position.clone()), limit, &Budget::default());
            let next: Vec<_> =
                positions.iter().map(moves).flat_map(Result::unwrap).flat_map(|played| played.to).collect();
            positions.extend(next);
        }
        for rule in &guess.rules {
            let seen = Extent::in_evidence(&rule.evidence);
            for position in &positions {
                assert!(Extent::of(position).exceeds(seen), "{name}: {position} is within {}", rule.evidence);
            }
        }
        self.add(&mut game, &guess, count, &positions);
    }

    pub fn run(self) {
        let script = format!("{ROOT}/crates/formula/tests/run_rules.py");
        let mut python =
            Command::new("python3").arg(script).stdin(Stdio::piped()).spawn().expect("the tests need python3");
        serde_json::to_writer(std::io::BufWriter::new(python.stdin.take().unwrap()), &self.0).unwrap();
        assert!(python.wait().unwrap().success());
    }
}

pub fn points(from: &str, to: &str) -> Vec<Position> {
    Span::new(Some(from.parse().unwrap()), to.parse().unwrap()).unwrap().points().map(Into::into).collect()
}

/// The length of the longest list or string, and the largest number.
#[derive(Clone, Copy)]
struct Extent {
    length: i64,
    number: i64,
}

impl Extent {
    fn of(position: &Position) -> Self {
        match position {
            Position::Int(number) => Self { length: 0, number: *number },
            Position::Text(text) => Self { length: text.len() as i64, number: 0 },
            Position::Tuple(items) => {
                let whole = Self { length: items.len() as i64, number: 0 };
                items
                    .iter()
                    .map(Self::of)
                    .fold(whole, |a, b| Self { length: a.length.max(b.length), number: a.number.max(b.number) })
            }
            _ => panic!("{position} is of a kind that no exam has"),
        }
    }

    /// Reads "(up to 5 items, none above 24, k from 1 to 9)". A bound that it lacks is one that nothing exceeds.
    fn in_evidence(evidence: &str) -> Self {
        let words: Vec<&str> = evidence.split(['(', ')']).nth(1).unwrap().split([' ', ',']).collect();
        let number_after = |pair: &[&str], word: &str| pair[1].parse::<i64>().ok().filter(|_| pair[0] == word);
        let length =
            words.windows(3).filter(|three| three[0] == "up").find_map(|three| number_after(&three[1..], "to"));
        let items = words.windows(2).filter_map(|pair| number_after(pair, "above"));
        let fields =
            words.windows(4).filter(|four| four[0] == "from").filter_map(|four| number_after(&four[2..], "to"));
        Self { length: length.unwrap_or(i64::MAX), number: items.chain(fields).max().unwrap_or(i64::MAX) }
    }

    fn exceeds(self, other: Self) -> bool {
        self.length > other.length || self.number > other.number
    }
}
