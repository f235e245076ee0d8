//! Lists a start's moves, and picks the best.

use grundy_budget::{Metered, Reservation};
use grundy_model::{Answer, Budget, Ending, Goal, Move, Need, Player, Result, Start, Winner};
use grundy_text::joined;
use hashbrown::HashSet;

use crate::method::Nimbers;
use crate::move_list::{MoveList, Moves, Purpose, Target, Turn};
use crate::outcome::Outcome;
use crate::score::{ending_error, gain};
use crate::solver::{Solver, Value, attempt, keys_of};
use crate::{Key, Rules};

/// How many words of a part's moves are listed before more are asked for.
const FIRST_ROOM: usize = 1 << 12;

/// How good a move is where only who wins is known, worst first.
#[derive(Clone, Copy)]
enum Merit {
    GivesTheGameAway,
    Loses,
    Wins,
    WinsAtOnce,
}

impl Solver {
    /// At least what the goal asks for. The exhaustive methods give the first of the best moves.
    pub fn answer(&mut self, rules: &mut impl Rules, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        self.test_symmetry(rules, start, goal, budget)?;
        match goal {
            // Such a row is only a winner, which the values of the pieces give far sooner than a search of their sums.
            // But work that is counted in steps must be the same on every run, which a search on threads is not.
            Goal::Row if budget.steps_left().is_none() && self.sums.has_any() && self.may_add_values(rules, start) => {
                let known =
                    if self.facts.values_pay { self.race_values(rules, start, Need::Winner, budget)? } else { None };
                Ok(known.map_or_else(|| self.answer_pruned(rules, start, Need::Winner, budget), Ok)?.0)
            }
            Goal::Row | Goal::ALL => Ok(self.answer_unpruned(rules, start, (goal, goal == Goal::ALL), budget)?.0),
            Goal::Answer(need) => Ok(self.answer_pruned(rules, start, need, budget)?.0),
            Goal::Reply => {
                let steps = self.pruners.tuning.unnoticed_steps;
                match attempt(steps, budget, |share| self.answer_exhaustively(rules, start, goal, share))? {
                    Some(answer) => Ok(answer),
                    None => Ok(self.answer_pruned(rules, start, Need::Move, budget)?.0),
                }
            }
        }
    }

    pub(crate) fn answer_exhaustively(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        goal: Goal,
        budget: &Budget,
    ) -> Result<Answer> {
        let parts = keys_of(rules, start, budget)?;
        let answer = self.value(rules, &parts, start.player, budget)?.answer();
        let has_move = goal == Goal::Reply || answer.winner != Winner::Second || answer.score.is_some();
        Ok(if goal.needs_move() && has_move { answer.with_move(self.reply(rules, start, budget)?) } else { answer })
    }

    /// The first of the best moves; in a lost game, one that holds out longest where that is known.
    pub(crate) fn reply(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<Option<Move>> {
        let parts = keys_of(rules, start, budget)?;
        let value = self.value(rules, &parts, start.player, budget)?;
        let goal = best_rating(value);
        let mut tried = HashSet::new();
        let mut best = None;
        for (part, &key) in parts.iter().enumerate().filter(|&(_, &key)| tried.insert(key)) {
            let mut moves = MoveList::default();
            moves.fill(budget, |moves| rules.expand(Key(key), start.player, moves, budget))?;
            for (index, candidate) in Moves(&moves.words).enumerate() {
                budget.check()?;
                let rating = self.rate(rules, value, (&parts, part, start.player), candidate, budget)?;
                if goal(rating) || best.as_ref().is_none_or(|&(best_rating, _)| rating > best_rating) {
                    best = Some((rating, (part, index)));
                }
                if goal(rating) {
                    return nth_move(rules, start, part, index, budget);
                }
            }
        }
        best.map_or(Ok(None), |(_, (part, index))| nth_move(rules, start, part, index, budget))
    }

    /// The first `limit` moves, part by part.
    pub fn moves(rules: &mut impl Rules, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        let mut listed = Vec::new();
        let mut memory = Reservation::new("the list of moves");
        for part in 0..start.parts.len() {
            if listed.len() == limit {
                break;
            }
            let (moves, mut names) = first_moves(rules, start, part, limit - listed.len(), budget)?;
            for candidate in Moves(&moves.words).take(limit - listed.len()) {
                let described = describe(rules, start, part, candidate, names.next().flatten(), budget)?;
                memory.grow(
                    described.to.iter().map(|part| part.footprint()).sum::<usize>() + size_of::<Move>(),
                    budget,
                )?;
                listed.push(described);
            }
        }
        Ok(listed)
    }

    /// Higher is better for the mover.
    fn rate(
        &mut self,
        rules: &mut impl Rules,
        value: Value,
        (parts, part, player): (&[u64], usize, Player),
        (turn, target): (Turn, Target<'_>),
        budget: &Budget,
    ) -> Result<i128> {
        let pieces = match (target, value) {
            (Target::Parts(pieces), _) => pieces,
            (Target::End(_), Value::Score(_)) => return Err(ending_error()),
            (Target::End(ending), Value::Exact(_)) => return Ok(Outcome::left_by(ending).appeal().into()),
            (Target::End(Ending::Win), _) => return Ok(Merit::WinsAtOnce as i128),
            (Target::End(_), _) => return Ok(Merit::GivesTheGameAway as i128),
        };
        let with_pieces = |others: &[u64], more: &[u64]| [others, pieces, more].concat();
        let (change, total) = match value {
            Value::Grundy(total) => (self.grundy_sum(rules, &with_pieces(&parts[part..=part], &[]), budget)?, total),
            Value::SafeGrundy(Some(total)) => {
                (self.safe_grundy_sum(rules, &with_pieces(&parts[part..=part], &[]), budget)?, total)
            }
            Value::SafeGrundy(None) => {
                // Leaving no move at all wins as quickly as `WIN` does.
                for &left in parts[..part].iter().chain(pieces).chain(&parts[part + 1..]) {
                    if self.sums.is_alive(rules, left, budget)? {
                        return Ok(Merit::Loses as i128);
                    }
                }
                return Ok(Merit::WinsAtOnce as i128);
            }
            Value::Exact(_) | Value::Score(_) => {
                let after = with_pieces(&parts[..part], &parts[part + 1..]);
                let next = if turn.again { player } else { player.other() };
                return Ok(match self.value_by(Nimbers::None, rules, (&after, next), budget)? {
                    Value::Exact(outcome) => outcome.for_opponent(turn.again).appeal().into(),
                    Value::Score(score) => gain(turn, score),
                    Value::Grundy(_) | Value::SafeGrundy(_) => unreachable!("Grundy values were ruled out"),
                });
            }
        };
        Ok(match change {
            Ok(Some(change)) if change == total => Merit::Wins,
            Ok(Some(_)) => Merit::Loses,
            _ => Merit::GivesTheGameAway,
        } as i128)
    }
}

/// Recognises a rating that no other move of a start with this value can beat.
fn best_rating(value: Value) -> impl Fn(i128) -> bool {
    let goal = match value {
        Value::Grundy(0) | Value::SafeGrundy(Some(0)) => Some(Merit::Loses as i128),
        Value::Grundy(_) | Value::SafeGrundy(Some(_)) => Some(Merit::Wins as i128),
        Value::SafeGrundy(None) => Some(Merit::WinsAtOnce as i128),
        Value::Score(score) => Some(score.into()),
        Value::Exact(_) => None,
    };
    move |rating| Some(rating) == goal
}

/// At least the first `count` moves of one part, and their names.
fn first_moves(
    rules: &mut impl Rules,
    start: &Start,
    part: usize,
    count: usize,
    budget: &Budget,
) -> Result<(MoveList, std::vec::IntoIter<Option<String>>)> {
    let key = rules.key(&start.parts[part], budget)?;
    let mut room = count.saturating_mul(4).min(1 << 16);
    loop {
        let _memory = budget.reserve(room as u64 * 8, "the list of moves")?;
        let mut moves = MoveList::with_room(room);
        moves.purpose = Purpose::Showing;
        rules.expand(key, start.player, &mut moves, budget)?;
        let found = Moves(&moves.words).take(count).count();
        if !moves.is_full() || found == count {
            return Ok((moves, rules.names(key, start.player, found, budget)?.into_iter()));
        }
        room *= 4;
    }
}

/// The first move that `is_wanted`, which is given the start's parts and the index of the one moved in.
pub(crate) fn first_move_where<R: Rules>(
    rules: &mut R,
    start: &Start,
    budget: &Budget,
    mut is_wanted: impl FnMut(&mut R, (&[u64], usize), (Turn, Target<'_>)) -> Result<bool>,
) -> Result<Option<Move>> {
    let parts = keys_of(rules, start, budget)?;
    // A move may be wanted from a list that has no end, so the lists grow together.
    let mut room = FIRST_ROOM;
    loop {
        let (_memory, mut are_whole) = (budget.reserve(room as u64 * 8, "the list of moves")?, true);
        for (part, &key) in parts.iter().enumerate() {
            let mut moves = MoveList::with_room(room);
            rules.expand(Key(key), start.player, &mut moves, budget)?;
            are_whole &= !moves.is_full();
            for (index, candidate) in Moves(&moves.words).enumerate() {
                if is_wanted(rules, (&parts, part), candidate)? {
                    return nth_move(rules, start, part, index, budget);
                }
            }
        }
        if are_whole {
            return Ok(None);
        }
        room *= 4;
    }
}

pub(crate) fn nth_move(
    rules: &mut impl Rules,
    start: &Start,
    part: usize,
    index: usize,
    budget: &Budget,
) -> Result<Option<Move>> {
    let (moves, mut names) = first_moves(rules, start, part, index + 1, budget)?;
    let candidate = Moves(&moves.words).nth(index);
    candidate.map(|candidate| describe(rules, start, part, candidate, names.nth(index).flatten(), budget)).transpose()
}

fn describe(
    rules: &mut impl Rules,
    start: &Start,
    part: usize,
    (turn, target): (Turn, Target<'_>),
    name: Option<String>,
    budget: &Budget,
) -> Result<Move> {
    budget.check()?;
    let named = name.is_some();
    let or_arrow = |to: &str| name.unwrap_or_else(|| format!("{} -> {to}", start.parts[part]));
    let mut described = match target {
        Target::End(ending) => Move::ending(part, ending, or_arrow(&ending.name().to_uppercase())),
        Target::Parts(keys) => {
            let pieces = keys.iter().map(|&key| rules.position(Key(key), budget)).collect::<Result<Vec<_>>>()?;
            let text = or_arrow(&if pieces.is_empty() { "nothing".to_owned() } else { joined(&pieces, " + ") });
            Move::in_part(start, part, pieces, text)
        }
    };
    (described.points, described.named) = (turn.points, named);
    described.again = turn.again && described.ends.is_none();
    Ok(described)
}
