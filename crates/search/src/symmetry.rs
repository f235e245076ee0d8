//! A game's own claim that some positions are equal: applying it, and testing it.
//!
//! A false claim would give wrong answers silently. So random games are played from each start, and the positions near
//! their ends are solved exhaustively beside their representatives, with the claim switched off. Then they are solved with
//! it on, since even a representative of the same value can make play go round.

use grundy_budget::Metered;
use grundy_model::{Answer, Budget, Convention, Error, Goal, Need, Player, Position, Result, Rng, Start, Winner};
use grundy_text::{counted, shorten};

use crate::canonical::PARTIZAN_NORMAL_PLAY;
use crate::move_list::{Moves, Target};
use crate::solver::{POSITION_SHOWN, attempt, keys_of};
use crate::{Encoding, Key, Marks, MoveList, Purpose, Recipe, Rules, Solver};

/// For all the starts of a game together. Each has half of what is left.
const TESTING_STEPS: u64 = 6_000_000;
const RANDOM_GAMES: u64 = 200;
/// A position is small if solving it takes no more than this share of a start's steps.
const SMALL_SHARE: u64 = 100;
const LONGEST_GAME: usize = 1000;
const WORDS_A_CHOICE: usize = 1 << 10;

/// Rules whose moves lead to representatives, unless they are listed to be shown.
pub struct Symmetric<R>(pub R);

/// The other way round: rules whose moves always lead where they are written to.
struct AsWritten<'a, R>(&'a mut R);

/// The methods that both wrappers pass on.
macro_rules! passed_on {
    () => {
        fn convention(&self) -> Convention {
            self.0.convention()
        }

        fn key(&mut self, position: &Position, budget: &Budget) -> Result<Key> {
            self.0.key(position, budget)
        }

        fn position(&mut self, key: Key, budget: &Budget) -> Result<Position> {
            self.0.position(key, budget)
        }

        fn names(&mut self, key: Key, player: Player, count: usize, budget: &Budget) -> Result<Vec<Option<String>>> {
            self.0.names(key, player, count, budget)
        }

        fn encode(&self, key: Key, out: &mut Encoding) {
            self.0.encode(key, out);
        }

        fn renew(&mut self, budget: &Budget) -> Result<()> {
            self.0.renew(budget)
        }

        fn recipe(&self) -> Recipe {
            self.0.recipe()
        }
    };
}

impl<R: Rules> Rules for Symmetric<R> {
    passed_on!();

    #[inline]
    fn expand(&mut self, key: Key, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()> {
        let begin = out.words.len();
        self.0.expand(key, player, out, budget)?;
        if self.0.has_symmetry() && out.purpose == Purpose::Solving {
            for word in out.keys_mut(begin) {
                *word = self.0.representative(Key(*word), budget)?.0;
            }
        }
        Ok(())
    }

    #[inline]
    fn expand_marking(&mut self, key: Key, out: &mut MoveList, marks: &mut Marks, budget: &Budget) -> Result<()> {
        match self.0.has_symmetry() {
            true => self.expand(key, Player::Zero, out, budget),
            false => self.0.expand_marking(key, out, marks, budget),
        }
    }

    fn has_symmetry(&self) -> bool {
        self.0.has_symmetry()
    }

    fn representative(&mut self, key: Key, budget: &Budget) -> Result<Key> {
        self.0.representative(key, budget)
    }
}

impl<R: Rules> Rules for AsWritten<'_, R> {
    passed_on!();

    fn expand(&mut self, key: Key, player: Player, out: &mut MoveList, budget: &Budget) -> Result<()> {
        let purpose = std::mem::replace(&mut out.purpose, Purpose::Showing);
        let listed = self.0.expand(key, player, out, budget);
        out.purpose = purpose;
        listed
    }
}

impl Solver {
    /// Fails if a small position below `start` differs from its representative in something that `goal` reports.
    #[inline]
    pub(crate) fn test_symmetry(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        goal: Goal,
        budget: &Budget,
    ) -> Result<()> {
        self.test_symmetry_in_sums(rules, start, (goal, start.parts.len() > 1), budget)
    }

    /// With `in_sums`, or once a move splits, partizan positions must also have the same canonical form.
    #[inline]
    pub(crate) fn test_symmetry_in_sums(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        (goal, in_sums): (Goal, bool),
        budget: &Budget,
    ) -> Result<()> {
        let steps = (TESTING_STEPS - self.symmetry_steps) / 2;
        if !rules.has_symmetry() || steps < RANDOM_GAMES {
            return Ok(());
        }
        // These steps are not the question's, which must not fail for want of them.
        let share = budget.with_steps(steps);
        let mut test = Test {
            exact: Solver::default(),
            claimed: Solver::default(),
            changed: None,
            rng: Rng::seeded(self.symmetry_steps),
            goal,
            in_sums,
            steps,
        };
        match (0..RANDOM_GAMES).try_for_each(|_| test.one_game(rules, start, &share)) {
            Err(error) if error.kind() != grundy_model::ErrorKind::Limit => return Err(error),
            _ if let Some((position, winners)) = test.changed => {
                let ([without, with], position) =
                    (winners.map(Winner::name), shorten(&position.to_string(), POSITION_SHOWN));
                let message =
                    format!("the symmetry is false: {position} has the winner `{without}`, and with it `{with}`");
                return Err(
                    Error::invalid(message).with_hint("a representative must be no further from the end of the game")
                );
            }
            _ => self.symmetry_steps += steps - share.steps_left().unwrap_or(0),
        }
        budget.check()
    }
}

struct Test {
    exact: Solver,
    claimed: Solver,
    /// A position with its winner as written and as claimed. Two that differ say more, so the test goes on.
    changed: Option<(Position, [Winner; 2])>,
    rng: Rng,
    goal: Goal,
    in_sums: bool,
    steps: u64,
}

impl Test {
    fn one_game(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<()> {
        for (key, player) in self.random_line(&mut AsWritten(rules), start, budget)?.into_iter().rev() {
            let representative = rules.representative(key, budget)?;
            let pair = [rules.position(key, budget)?, rules.position(representative, budget)?];
            let [own, other] = pair.clone().map(|position| Start::at(position).with_player(player));
            let side = rules.convention().partizan.then_some(player);
            let mut solve =
                |start, share: &Budget| self.exact.answer_exhaustively(&mut AsWritten(rules), start, Goal::Row, share);
            let both = |share: &Budget| Ok([solve(&own, share)?, solve(&other, share)?]);
            let Some(answers) = attempt(self.steps / SMALL_SHARE, budget, both)? else { break };
            self.compare(&pair, &answers, side)?;
            self.compare_forms(rules, &pair, [key, representative], budget)?;
            let as_claimed = |share: &Budget| self.claimed.answer_exhaustively(rules, &own, Goal::Row, share);
            let Some(claimed) = attempt(self.steps / SMALL_SHARE, budget, as_claimed)? else { break };
            if claimed.winner != answers[0].winner && self.changed.is_none() {
                self.changed = Some((pair[0].clone(), [answers[0].winner, claimed.winner]));
            }
        }
        Ok(())
    }

    fn compare_forms(
        &mut self,
        rules: &mut impl Rules,
        pair: &[Position; 2],
        keys: [Key; 2],
        budget: &Budget,
    ) -> Result<()> {
        if !self.in_sums || rules.convention() != PARTIZAN_NORMAL_PLAY {
            return Ok(());
        }
        let both = |share: &Budget| self.exact.forms_of(&mut AsWritten(rules), &keys.map(|key| key.0), share);
        // A game without values has none to differ.
        let forms = attempt(self.steps / SMALL_SHARE, budget, both).ok().flatten();
        let Some(forms) = forms.filter(|forms| forms[0] != forms[1]) else { return Ok(()) };
        let [own, other] = [0, 1].map(|side| -> Result<_> {
            let value = self.exact.canonical.forms.value(forms[side], budget)?.text(POSITION_SHOWN);
            Ok(format!("{} has the value {value}", shorten(&pair[side].to_string(), POSITION_SHOWN)))
        });
        Err(Error::invalid(format!("the symmetry is false: {}, and its representative {}", own?, other?))
            .with_hint("return only a position that is as good in every sum, such as a mirror image"))
    }

    /// The parts that random play passes through, following one piece of each split.
    fn random_line(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<Vec<(Key, Player)>> {
        let (mut choices, mut line) = (keys_of(rules, start, budget)?, Vec::new());
        let mut player = start.player;
        budget.spend(1)?;
        while !choices.is_empty() && line.len() < LONGEST_GAME {
            let key = Key(self.rng.pick(&choices));
            line.push((key, player));
            let mut moves = MoveList::with_room(WORDS_A_CHOICE);
            rules.expand(key, player, &mut moves, budget)?;
            budget.spend(moves.words.len() as u64)?;
            let going_on = Moves(&moves.words).filter_map(|(turn, target)| match target {
                Target::Parts(pieces @ [_, ..]) => Some((turn.again, pieces)),
                _ => None,
            });
            let going_on: Vec<_> = going_on.collect();
            let (again, pieces) = if going_on.is_empty() { (false, &[][..]) } else { self.rng.pick(&going_on) };
            self.in_sums |= pieces.len() > 1;
            (choices, player) = (pieces.to_vec(), if again { player } else { player.other() });
        }
        Ok(line)
    }

    fn compare(&self, pair: &[Position; 2], answers: &[Answer; 2], side: Option<Player>) -> Result<()> {
        type Wording = fn(&Answer) -> Option<String>;
        let winner: Wording = |answer| Some(format!("the winner `{}`", answer.winner.name()));
        let grundy: Wording = |answer| Some(format!("the Grundy value {}", answer.grundy?));
        let score: Wording = |answer| Some(format!("the score {}", answer.score?));
        let plies: Wording = |answer| Some(format!("best play of {}", counted(answer.plies?, "move")));
        let reports_plies = !matches!(self.goal, Goal::Answer(Need::Winner | Need::Value | Need::Move));
        for (wording, is_length) in [(score, false), (grundy, false), (winner, false), (plies, true)] {
            if let [Some(own), Some(other)] = answers.each_ref().map(wording)
                && own != other
                && (reports_plies || !is_length)
            {
                let [position, representative] = pair.each_ref().map(|it| shorten(&it.to_string(), POSITION_SHOWN));
                let side = side.map_or(String::new(), |side| format!("with player {} to move, ", side.index()));
                let hint = match is_length {
                    true => "this answer tells the length of best play; keep that too, or ask for less",
                    false => "return only a position that is as good for the same player, such as a mirror image",
                };
                return Err(Error::invalid(format!(
                    "the symmetry is false: {side}{position} has {own}, and its representative {representative} has {other}"
                ))
                .with_hint(hint));
            }
        }
        Ok(())
    }
}
