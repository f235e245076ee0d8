//! Lists a start's moves, and picks the best.

use grundy_budget::{Metered, Reservation};
use grundy_model::{Answer, Budget, Ending, Move, Need, Player, Result, Start, Winner};
use grundy_text::joined;
use hashbrown::HashSet;

use crate::method::Nimbers;
use crate::move_list::{MoveList, Moves, Target};
use crate::outcome::Outcome;
use crate::score::ending_error;
use crate::solver::{Solver, Value, keys_of};
use crate::{Key, Rules};

/// How good a move is where only who wins is known, worst first.
#[derive(Clone, Copy)]
enum Merit {
    GivesTheGameAway,
    Loses,
    Wins,
    WinsAtOnce,
}

impl Solver {
    /// The answer, with the first of the best moves if that is needed.
    pub fn answer(&mut self, rules: &mut impl Rules, start: &Start, need: Need, budget: &Budget) -> Result<Answer> {
        let parts = keys_of(rules, start, budget)?;
        let answer = self.value(rules, &parts, start.player, budget)?.answer();
        let needs_move = match need {
            Need::Value => false,
            Need::All => answer.winner != Winner::Second || answer.score.is_some(),
            Need::Reply => true,
        };
        Ok(if needs_move { answer.with_move(self.reply(rules, start, budget)?) } else { answer })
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
        (points, target): (i64, Target<'_>),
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
                return Ok(match self.value_by(Nimbers::None, rules, (&after, player.other()), budget)? {
                    Value::Exact(outcome) => outcome.appeal().into(),
                    Value::Score(score) => i128::from(points) - i128::from(score),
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
        rules.expand(key, start.player, &mut moves, budget)?;
        let found = Moves(&moves.words).take(count).count();
        if !moves.is_full() || found == count {
            return Ok((moves, rules.names(key, start.player, found, budget)?.into_iter()));
        }
        room *= 4;
    }
}

fn nth_move(rules: &mut impl Rules, start: &Start, part: usize, index: usize, budget: &Budget) -> Result<Option<Move>> {
    let (moves, mut names) = first_moves(rules, start, part, index + 1, budget)?;
    let candidate = Moves(&moves.words).nth(index);
    candidate.map(|candidate| describe(rules, start, part, candidate, names.nth(index).flatten(), budget)).transpose()
}

fn describe(
    rules: &mut impl Rules,
    start: &Start,
    part: usize,
    (points, target): (i64, Target<'_>),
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
    (described.points, described.named) = (points, named);
    Ok(described)
}
