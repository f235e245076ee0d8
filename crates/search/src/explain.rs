//! Says which method solved a start, why it applies, and how best play goes.

use grundy_model::{Answer, Budget, Convention, Ending, Explanation, Goal, Move, Need, Result, Start, Winner};
use grundy_text::{counted, joined, shorten};

use crate::Rules;
use crate::method::Facts;
use crate::prune::{Look, Ordering, Proof};
use crate::solver::{Solver, Value, attempt, keys_of};

const PARTS_SHOWN: usize = 40;
const PLIES_SHOWN: usize = 30;
const TEXT_SHOWN: usize = 70;

impl Solver {
    /// The answer with its method and a line of best play. Short of all, it prunes if solving everything takes long.
    pub fn explain(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        need: Need,
        budget: &Budget,
    ) -> Result<Explanation> {
        self.test_symmetry(rules, start, Goal::Answer(need), budget)?;
        let is_long = start.parts.len() > if self.may_add_values(rules, start) { 4 } else { PARTS_SHOWN };
        let steps =
            self.pruners.tuning.unnoticed_steps / if is_long { 8 * self.cost_of_a_step(rules, start) } else { 1 };
        let (answer, proof) = match need {
            Need::All => self.answer_unpruned(rules, start, (Goal::ALL, true), budget)?,
            _ => match attempt(steps, budget, |share| self.explain_exhaustively(rules, start, share))? {
                Some(explanation) => return Ok(explanation),
                None => self.answer_pruned(rules, start, need, budget)?,
            },
        };
        let Some(proof) = proof else { return self.explain_exhaustively(rules, start, budget) };
        let mut explanation = Explanation::new(answer);
        explanation.say(pruned_method(proof, rules.convention()));
        if matches!(proof, Proof::Values | Proof::Smith) {
            explanation
                .show(parts_with_worths(start, |index| self.worth_of_part(rules, &start.alone(index), proof, budget))?);
        }
        explanation.say(pruned_conclusion(&explanation.answer));
        let line = self.line_of_play(rules, start, true, budget)?;
        explanation.say("A line of play, in which neither side gives anything away. It may not be the shortest:");
        explanation.show(line);
        Ok(explanation)
    }

    /// It also gives the parts' values.
    fn explain_exhaustively(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<Explanation> {
        let mut explanation = Explanation::new(self.answer_exhaustively(rules, start, Goal::ALL, budget)?);
        let parts = keys_of(rules, start, budget)?;
        let value = self.value(rules, &parts, start.player, budget)?;
        explanation.say(method(value, rules.convention(), self.facts));
        if let Value::Grundy(_) | Value::SafeGrundy(_) = value {
            explanation.show(parts_with_worths(start, |index| {
                let part_value = match value {
                    Value::Grundy(_) => self.grundy_sum(rules, &[parts[index]], budget)?,
                    _ => self.safe_grundy_sum(rules, &[parts[index]], budget)?,
                };
                Ok(part_value
                    .ok()
                    .flatten()
                    .map_or("can be won at once".to_owned(), |value| format!("has value {value}")))
            })?);
        }
        explanation.say(conclusion(value, &explanation.answer, parts.len()));
        let line = self.line_of_play(rules, start, false, budget)?;
        explanation.say("A line of best play:");
        explanation.show(line);
        Ok(explanation)
    }

    fn worth_of_part(&mut self, rules: &mut impl Rules, part: &Start, proof: Proof, budget: &Budget) -> Result<String> {
        if proof == Proof::Values {
            return Ok(format!("has value {}", self.canonical_form(rules, part, budget)?.text(TEXT_SHOWN)));
        }
        let nodes = self.smith.nodes_of(rules, part, budget)?.unwrap_or_default();
        Ok(nodes.into_iter().map(|node| self.smith.worth(node)).collect())
    }

    /// Parts in which nobody can move would only crowd the line.
    fn drop_dead_parts(&mut self, rules: &mut impl Rules, start: &mut Start, budget: &Budget) -> Result<()> {
        if start.parts.len() > 1 {
            let keys = keys_of(rules, start, budget)?.into_iter();
            let alive = keys.map(|key| self.sums.is_alive(rules, key, budget)).collect::<Result<Vec<_>>>()?;
            let mut alive = alive.into_iter();
            start.parts.retain(|_| alive.next() == Some(true));
        }
        Ok(())
    }

    fn line_of_play(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        prunes: bool,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        let mut current = start.clone();
        let mut earlier = Vec::new();
        for ply in 0..PLIES_SHOWN {
            let mover = Winner::first_if(current.player == start.player).word();
            let state = (current.parts.clone(), current.player);
            if earlier.contains(&state) {
                lines.push("The position has been here before, and play goes round for ever.".to_owned());
                return Ok(lines);
            }
            earlier.push(state);
            let played = match prunes {
                false => self.reply(rules, &current, budget)?,
                true => match self.answer_pruned(rules, &current, Need::Move, budget)?.0.best_move {
                    None => Self::moves(rules, &current, 1, budget)?.pop(),
                    best => best,
                },
            };
            let Some(played) = played else {
                let result = match rules.convention() {
                    Convention { scoring: true, .. } => "the game is over",
                    Convention { misere: true, .. } => "wins",
                    _ => "loses",
                };
                lines.push(format!("{mover} has no move, and {result}."));
                return Ok(lines);
            };
            lines.push(format!("{:>2}. {:<7} {}", ply + 1, format!("{mover}:"), step(&played, current.parts.len())));
            if played.ends.is_some() {
                return Ok(lines);
            }
            current = current.after(&played);
            self.drop_dead_parts(rules, &mut current, budget)?;
        }
        lines.push("...".to_owned());
        Ok(lines)
    }
}

/// A line for each of the first parts, with what `worth` says of the part at that index.
fn parts_with_worths(start: &Start, mut worth: impl FnMut(usize) -> Result<String>) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (index, part) in start.parts.iter().enumerate().take(PARTS_SHOWN) {
        lines.push(format!("{} {}", shorten(&part.to_string(), TEXT_SHOWN), worth(index)?));
    }
    if start.parts.len() > PARTS_SHOWN {
        lines.push(format!("... and {} more", start.parts.len() - PARTS_SHOWN));
    }
    Ok(lines)
}

fn step(played: &Move, parts: usize) -> String {
    let mut text = shorten(&played.text, TEXT_SHOWN);
    if played.points != 0 {
        text += &format!(" ({})", counted(played.points, "point"));
    }
    if played.again {
        text += " (moves again)";
    }
    match played.ends {
        Some(Ending::Win) => text + ", and wins",
        Some(Ending::Loss) => text + ", and loses",
        Some(Ending::Draw) => text + ", and the game is drawn",
        None if played.to.is_empty() || !played.named && parts == 1 => text,
        None => format!("{text}, leaving {}", shorten(&joined(&played.to, " + "), TEXT_SHOWN)),
    }
}

fn method(value: Value, convention: Convention, Facts { cycles, extra_turns, .. }: Facts) -> String {
    let no_xor = match convention {
        Convention { partizan: true, .. } => "the sides have different moves",
        Convention { misere: true, .. } => "the play is misère",
        _ if cycles => "endless play is possible",
        _ if extra_turns => "a move can give another turn",
        _ => "a move can end the whole game",
    };
    match value {
        Value::Grundy(_) => "Method: Sprague-Grundy values, combined by XOR. Both sides have the same moves, a player \
            with no move loses, and play cannot cycle, so each part equals a Nim heap. Its value is the smallest number \
            that is not the value of one of its moves (the mex)."
            .to_owned(),
        Value::SafeGrundy(_) => "Method: Sprague-Grundy values of the safe moves, combined by XOR. A move that loses at \
            once, or hands the opponent a WIN, is as good as no move. Without those moves the game is impartial, in \
            normal play and free of cycles, so each part equals a Nim heap."
            .to_owned(),
        Value::Exact(_) if cycles => format!(
            "Method: retrograde analysis, because this game has cycles. Grundy values do not apply: {no_xor}. Working back \
            from the ends, a position is won if some move leads to a lost one, and lost if all lead to won ones. What is \
            never decided is a draw."
        ),
        Value::Exact(_) => format!(
            "Method: exact search of the whole position. Grundy values do not apply: {no_xor}. Play cannot cycle, so a \
            position is won if some move leads to a lost one, and lost if all lead to won ones."
        ),
        Value::Score(_) => "Method: exact search of the whole position for the best score (minimax). The game counts \
            points and has no cycle, so a position is worth the most, over its moves, of the move's points minus what \
            the opponent then gets."
            .to_owned(),
    }
}

fn pruned_method(proof: Proof, convention: Convention) -> String {
    match proof {
        Proof::Nimbers => "Method: pruned search for Sprague-Grundy values. It asks whether a part has a given value, \
            which one move to that value refutes. Where a move leaves several pieces, all but the largest are valued, and \
            the XOR of their values says what to ask of that one."
            .to_owned(),
        Proof::Values => "Method: the canonical form of each part, added up. Play is normal and cannot cycle, so a part \
            does as its value does in every sum. Player 0 is Left, who wins a sum above 0; Right wins one below 0. At 0 \
            whoever starts loses, and in any other sum whoever starts wins."
            .to_owned(),
        Proof::Smith => "Method: Smith's generalised Grundy values, since play can cycle. Finite values combine by XOR, as \
            ever. With one infinite part, the player to move wins if it has a move to the XOR of the others, and else it \
            is a draw. With more, it is a draw."
            .to_owned(),
        Proof::Nearby => "Method: retrograde analysis of the positions near the start. Play may never end, but these \
            positions settle the game whatever lies beyond them."
            .to_owned(),
        Proof::Bounds(Ordering { look, history, proof_numbers }) => {
            let name = if proof_numbers { "depth-first proof-number search" } else { "alpha-beta search" };
            let aim = if convention.scoring { "reaches the score in question" } else { "is good enough" };
            let look = match look {
                Look::Nowhere => None,
                Look::Replies => Some("those that leave the fewest replies"),
                Look::BothSides => Some("those that leave the mover the most moves against the other's"),
            };
            let first: Vec<_> = look.into_iter().chain(history.then_some("those like earlier good moves")).collect();
            let order = match &first[..] {
                [] => "It tried the moves in the rules' own order.".to_owned(),
                first => format!("Of the moves, it tried first {}.", first.join(", and then ")),
            };
            format!(
                "Method: {name} with a transposition table. It leaves a position as soon as one move {aim}, so it \
                visits few of them, and the result is still exact. {order}"
            )
        }
    }
}

fn result(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "the player to move (First) wins",
        Winner::Second => "the player to move (First) loses",
        Winner::Draw => "the game is a draw",
    }
}

fn pruned_conclusion(answer: &Answer) -> String {
    match (answer.score, answer.grundy) {
        (Some(score), _) => conclusion(Value::Score(score), answer, 1),
        (_, Some(value)) => format!("The value is {value}, so {}.", result(answer.winner)),
        _ => format!("With best play {}.", result(answer.winner)),
    }
}

fn conclusion(value: Value, answer: &Answer, parts: usize) -> String {
    let result = result(answer.winner);
    match value {
        Value::Grundy(total) | Value::SafeGrundy(Some(total)) => {
            let subject = if parts == 1 { "The value" } else { "The XOR of the values" };
            let not_zero = if total == 0 { "" } else { ", not 0" };
            format!("{subject} is {total}{not_zero}, so {result}.")
        }
        Value::SafeGrundy(None) => format!("There is a move that wins at once, so {result}."),
        Value::Score(score) => format!("With best play First's points minus Second's come to {score}, so {result}."),
        Value::Exact(_) => match answer.plies {
            Some(plies) => format!("With best play {result} after {} in all.", counted(plies, "move")),
            None => format!("Neither side can force a win, so {result}."),
        },
    }
}
