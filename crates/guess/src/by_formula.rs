//! A game that answers by a guessed rule where its search would take too long.
//!
//! The search gets a few seconds in all. After that, and for any start as large as one that it failed on, a rule is
//! guessed. What no rule speaks of is still searched, for as long as the budget allows.

use std::time::Duration;

use grundy_budget::Metered;
use grundy_budget::clock::Instant;
use grundy_formula::About;
use grundy_model::{
    Answer, Basis, Batch, Budget, Convention, Ending, Error, ErrorKind, Explanation, Game, Goal, Judge, Move, Need,
    Nimber, Player, Position, Result, Start, View, Winner, constants_of,
};
use grundy_text::{joined, shorten};

use crate::report::{LoadClaim, Rule};
use crate::shortcut::{Shortcut, Want};

const TIME_TO_SEARCH: Duration = Duration::from_secs(3);
const MEMORY_TO_SEARCH: u64 = 512 << 20;
/// For each start, until one has proved too large; and after that.
const STEPS_TO_SEARCH: [u64; 2] = [30_000_000, 1_000_000];
/// How many of a part's moves are looked through for a best one: if the answer can do without, and if it cannot.
const MOST_MOVES: [usize; 2] = [1 << 17, 1 << 23];
/// For a judge, which may expect the first best move, in a part whose value it would raise.
const MOST_MOVES_UPWARDS: usize = 1 << 11;
const MOST_PARTS_SHOWN: usize = 20;

/// The rule, if any, for some constants and a player.
struct Found {
    /// A start with those constants; `None` for the game's own, or any that are variables of the rule.
    under: Option<Start>,
    player: Player,
    shortcut: Option<Shortcut>,
    is_used: bool,
}

pub struct ByFormula<'a> {
    game: &'a mut dyn Game,
    /// All that will be asked.
    starts: &'a [Start],
    load_claim: LoadClaim,
    /// Whether the answers are for the judge's words, which must get all that they read.
    pub is_judged: bool,
    time_left: Duration,
    /// Only a smaller start is searched first.
    too_large: Option<u128>,
    found: Vec<Found>,
}

fn has_constants_of(start: &Start, other: &Start) -> bool {
    start.settings == other.settings && constants_of(start) == constants_of(other)
}

/// Its numbers and lengths, added up.
fn size_of(start: &Start) -> u128 {
    let (mut open, mut size) = (start.parts.iter().map(Position::view).collect::<Vec<_>>(), 0_u128);
    while let Some(view) = open.pop() {
        size = size.saturating_add(match view {
            View::Int(number) => number.unsigned_abs(),
            View::Text(text) => text.len() as u128,
            View::Tuple(items) | View::Set(items) => (open.extend(items), 1).1,
            _ => 1,
        });
    }
    size
}

impl<'a> ByFormula<'a> {
    pub fn new(game: &'a mut dyn Game, starts: &'a [Start], load_claim: LoadClaim) -> Self {
        Self {
            game,
            starts,
            load_claim,
            is_judged: false,
            time_left: TIME_TO_SEARCH,
            too_large: None,
            found: Vec::new(),
        }
    }

    /// The rules that some answer so far rests on.
    pub fn rules_used(&self) -> impl Iterator<Item = &Rule> {
        self.found.iter().filter(|found| found.is_used).filter_map(|found| Some(&found.shortcut.as_ref()?.rule))
    }

    fn by_short_search(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Option<Answer>> {
        if self.time_left.is_zero() || self.too_large.is_some_and(|limit| size_of(start) >= limit) {
            return Ok(None);
        }
        let (steps, began) = (STEPS_TO_SEARCH[usize::from(self.too_large.is_some())], Instant::now());
        let time = if self.too_large.is_some() { self.time_left } else { self.time_left.min(TIME_TO_SEARCH * 2 / 3) };
        let answer = self.game.answer(start, goal, &budget.child_of_steps(steps, Some(time), Some(MEMORY_TO_SEARCH))?);
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        match answer {
            Err(error) if error.kind() == ErrorKind::Limit => {
                self.too_large = Some(size_of(start) / 4);
                budget.check().map(|()| None)
            }
            answer => answer.map(Some),
        }
    }

    /// The place in `found` of the rule for the start's constants and player.
    fn rule_for(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<usize> {
        let general = self.found_under(None, start, goal, budget)?;
        let mut brought = start.settings.keys().chain(constants_of(start).keys());
        let is_variable = |name| self.found[general].shortcut.iter().flat_map(Shortcut::variables).any(|it| it == name);
        if brought.all(is_variable) { Ok(general) } else { self.found_under(Some(start), start, goal, budget) }
    }

    fn found_under(&mut self, under: Option<&Start>, start: &Start, goal: Goal, budget: &Budget) -> Result<usize> {
        let player = if self.convention().partizan { start.player } else { Player::Zero };
        let is_it = |found: &Found| {
            found.player == player
                && found
                    .under
                    .as_ref()
                    .zip(under)
                    .map_or(found.under.is_none() && under.is_none(), |(a, b)| has_constants_of(a, b))
        };
        if let Some(place) = self.found.iter().position(is_it) {
            return Ok(place);
        }
        let want = match goal {
            _ if self.is_judged && ["grundy", "plies"].into_iter().any(|field| self.game.judge_reads(field)) => {
                Want::Value
            }
            Goal::Answer(Need::Winner) => Want::Winner,
            _ => Want::ValueIfAny,
        };
        let alike = self.starts.iter().filter(|other| under.is_none_or(|under| has_constants_of(under, other)));
        let starts: Vec<&Start> = [start].into_iter().chain(alike).collect();
        let shortcut = match under.map(|under| self.game.as_variants().map(|it| it.with_constants_of(under, budget))) {
            None => Shortcut::find(self.game, (&starts, player), want, self.load_claim, budget)?,
            Some(Some(variant)) => Shortcut::find(variant?.as_mut(), (&starts, player), want, self.load_claim, budget)?,
            Some(None) => None,
        };
        self.found.push(Found { under: under.map(|it| it.with_parts(Vec::new())), player, shortcut, is_used: false });
        Ok(self.found.len() - 1)
    }

    /// Without a move. `None` if no rule speaks of the start, or of any of its parts.
    fn by_rule(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Option<Answer>> {
        let place = self.rule_for(start, goal, budget)?;
        let Found { shortcut: Some(shortcut), is_used, .. } = &mut self.found[place] else { return Ok(None) };
        let answer = match shortcut.rule.about {
            About::Grundy => {
                let (mut total, mut others) = (0, Vec::new());
                for part in &start.parts {
                    budget.check()?;
                    match shortcut.of_part(start, part).and_then(|value| u64::try_from(value).ok()) {
                        Some(value) => total ^= value,
                        None => others.push(part.clone()),
                    }
                }
                let rest = match others.len() {
                    0 => Some(Nimber(0)),
                    count if count == start.parts.len() => None,
                    _ => self.game.solve_for(&start.with_parts(others), Need::Value, budget)?.grundy,
                };
                rest.map(|rest| Answer::of_value(rest ^ Nimber(total)))
            }
            About::Score => shortcut.of_whole(start).map(|score| {
                let mut answer = Answer::new(Winner::of_score(score));
                answer.score = Some(score);
                answer
            }),
            _ => shortcut.of_whole(start).map(|is_lost| Answer::new(Winner::first_if(is_lost == 0))),
        };
        *is_used |= answer.is_some();
        Ok(answer.map(|mut answer| {
            answer.basis = shortcut.basis();
            answer
        }))
    }

    /// Who wins and the value, by a rule if there is one.
    fn valued(&mut self, start: &Start, basis: &mut Basis, budget: &Budget) -> Result<Answer> {
        let goal = Goal::Answer(Need::Value);
        let answer = self.by_rule(start, goal, budget)?.map_or_else(|| self.game.answer(start, goal, budget), Ok)?;
        *basis = answer.basis.max(*basis);
        Ok(answer)
    }

    /// Adds the first move that keeps the answer's result.
    fn with_best_move(
        &mut self,
        start: &Start,
        mut answer: Answer,
        is_needed: bool,
        budget: &Budget,
    ) -> Result<Answer> {
        let mut has_unseen_moves = false;
        for part in 0..start.parts.len() {
            let (alone, mut limit, mut seen) = (start.alone(part), 1 << 8, 0);
            let own =
                if answer.grundy.is_some() { self.valued(&alone, &mut answer.basis, budget)?.grundy } else { None };
            // Without Grundy values, only the whole sum tells what a move is worth.
            let wanted = own.zip(answer.grundy).map(|(own, total)| own ^ total);
            // Some part surely has a move to a lower value, which spares listing moves that may be countless.
            let most = match wanted > own {
                true => usize::from(self.is_judged) * MOST_MOVES_UPWARDS,
                false => MOST_MOVES[usize::from(is_needed)],
            };
            while limit <= most {
                let moves = self.game.moves(&alone, limit, budget)?;
                let listed = moves.len();
                for played in moves.into_iter().skip(seen) {
                    budget.check()?;
                    let is_best = match wanted.filter(|_| played.ends.is_none() && !played.again) {
                        Some(wanted) => {
                            self.valued(&alone.after(&played), &mut answer.basis, budget)?.grundy == Some(wanted)
                        }
                        None => self.keeps(start, &played.clone().within(start, part), &mut answer, budget)?,
                    };
                    if is_best {
                        return Ok(answer.with_move(Some(played.within(start, part))));
                    }
                }
                if listed < limit {
                    break;
                }
                (seen, limit) = (listed, limit * 8);
            }
            has_unseen_moves |= limit > MOST_MOVES[1];
        }
        if is_needed && has_unseen_moves {
            let message = format!("none of the first {} moves is a best one, and a rule names no move", MOST_MOVES[1]);
            return Err(Error::limit(message).with_hint("ask only who wins"));
        }
        Ok(answer)
    }

    fn keeps(&mut self, start: &Start, played: &Move, answer: &mut Answer, budget: &Budget) -> Result<bool> {
        if let Some(ending) = played.ends {
            return Ok(ending == Ending::Win);
        }
        let left = self.valued(&start.after(played), &mut answer.basis, budget)?;
        Ok(match left.score.zip(answer.score) {
            Some((left, score)) => {
                i128::from(played.points) + i128::from(left) * if played.again { 1 } else { -1 } == score.into()
            }
            None => left.winner == Winner::first_if(played.again),
        })
    }
}

impl Game for ByFormula<'_> {
    fn convention(&self) -> Convention {
        self.game.convention()
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        self.game.moves(start, limit, budget)
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        if let Some(answer) = self.by_short_search(start, goal, budget)? {
            return Ok(answer);
        }
        match self.by_rule(start, goal, budget)? {
            Some(answer) if goal.needs_move() && (answer.winner == Winner::First || answer.score.is_some()) => {
                self.with_best_move(start, answer, self.is_judged || goal == Goal::Answer(Need::Move), budget)
            }
            Some(answer) => Ok(answer),
            None => self.game.answer(start, goal, budget).map_err(|error| match error.kind() {
                ErrorKind::Limit => error.with_note("no rule was found for this case, so it was searched".to_owned()),
                _ => error,
            }),
        }
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        let goal = Goal::Answer(need);
        let mut explanation = Explanation::new(self.answer(start, goal, budget)?);
        if explanation.answer.basis == Basis::Exact {
            return self.game.explain(start, need, budget);
        }
        let place = self.rule_for(start, goal, budget)?;
        let Some(shortcut) = &self.found[place].shortcut else { return Ok(explanation) };
        explanation.say(format!("This is too large to search, so the answer rests on a rule. {}", shortcut.rule.text));
        explanation.say(format!("The rule {}.", shortcut.rule.standing()));
        if let Some(total) = explanation.answer.grundy {
            let shown = start.parts.iter().take(MOST_PARTS_SHOWN).map(|part| {
                let value =
                    shortcut.of_part(start, part).map_or("what the search finds".to_owned(), |it| it.to_string());
                format!("{} is worth {value}", shorten(&part.to_string(), 60))
            });
            explanation.show(shown.chain((start.parts.len() > MOST_PARTS_SHOWN).then(|| "...".to_owned())));
            explanation.say(format!("The XOR of the values is {total}."));
        }
        let Answer { winner, score, best_move, .. } = explanation.answer.clone();
        let verb = if winner == Winner::Draw {
            "draws"
        } else if winner == Winner::First {
            "wins"
        } else {
            "loses"
        };
        let details =
            [score.map(|score| format!(" with a score of {score}")), best_move.map(|it| format!(": {}", it.text))];
        explanation.say(format!("The player to move {verb}{}.", joined(details.into_iter().flatten(), "")));
        Ok(explanation)
    }

    fn as_judge(&mut self) -> Option<&mut dyn Judge> {
        self.game.as_judge()
    }

    fn as_batch(&mut self) -> Option<&mut dyn Batch> {
        self.game.as_batch()
    }
}
