//! The canonical form of each part, from the moves of both sides. A sum is then decided by adding values.

use grundy_model::{Answer, Budget, Convention, Error, Goal, Need, Player, Result, Start, Value, Winner};
use grundy_text::shorten;
use grundy_values::{Form, Forms, Side, Sum};
use hashbrown::HashSet;

use crate::best_move::nth_move;
use crate::memo::Entry;
use crate::move_list::{MoveList, Moves, Target, is_value, value_word};
use crate::solver::{POSITION_SHOWN, Solver, keys_of};
use crate::walk::{Graph, Known, Memos, Obstacle, Valuation};
use crate::{Key, Rules};

/// The games whose sums are decided by canonical forms.
pub(crate) const PARTIZAN_NORMAL_PLAY: Convention = Convention { partizan: true, misere: false, scoring: false };
const FIRST_ENTRY: u32 = u32::FAILED + 1;

#[derive(Default)]
pub(crate) struct Canonical {
    pub forms: Forms,
    memos: Memos<u32>,
}

/// Lists Left's moves, a marker, and then Right's.
struct BothSides<'a, R>(&'a mut R);

impl<R: Rules> Graph for BothSides<'_, R> {
    fn is_partizan(&self) -> bool {
        false
    }

    fn expand(&mut self, state: u64, _player: Player, out: &mut MoveList, budget: &Budget) -> Result<()> {
        self.0.expand(Key(state), Player::Zero, out, budget)?;
        if out.is_full() {
            return Ok(());
        }
        out.words.push(value_word(0));
        self.0.expand(Key(state), if self.0.convention().partizan { Player::One } else { Player::Zero }, out, budget)
    }
}

struct Simplifying<'a> {
    forms: &'a mut Forms,
    options: [Vec<Form>; 2],
    budget: &'a Budget,
}

impl Valuation for Simplifying<'_> {
    type Entry = u32;
    const ON_FAILURE: u32 = u32::UNKNOWN;

    fn evaluate(&mut self, moves: &mut [u64], known: Known<'_, u32>) -> Result<Option<u32>> {
        let (mut moves, mut side) = (Moves(moves), 0);
        self.options.iter_mut().for_each(Vec::clear);
        loop {
            if moves.0.first().copied().is_some_and(is_value) {
                (moves, side) = (Moves(&moves.0[1..]), 1);
            }
            let pieces = match moves.next() {
                None => return Ok(Some(FIRST_ENTRY + self.forms.game(&mut self.options, self.budget)?.0)),
                Some((turn, Target::Parts(pieces))) if !turn.again => pieces,
                Some(_) => return Ok(None),
            };
            let mut option = Form::ZERO;
            for &piece in pieces {
                let Some(index) = known.replies.get(piece).checked_sub(FIRST_ENTRY) else { return Ok(None) };
                option = if option == Form::ZERO {
                    Form(index)
                } else {
                    self.forms.plus(option, Form(index), self.budget)?
                };
            }
            self.options[side].push(option);
        }
    }

    fn refuses(marker: u64) -> bool {
        matches!(marker, MoveList::WIN | MoveList::LOSS | MoveList::DRAW | MoveList::AGAIN)
    }
}

impl Solver {
    /// One for each part. Where there is none, the error says why.
    pub(crate) fn forms_of(&mut self, rules: &mut impl Rules, parts: &[u64], budget: &Budget) -> Result<Vec<Form>> {
        let Canonical { forms, memos } = &mut self.canonical;
        let (mut valuation, mut found) = (Simplifying { forms, options: Default::default(), budget }, Vec::new());
        for &part in parts {
            let reason =
                match self.walk.run(&mut BothSides(rules), &mut valuation, memos, (part, Player::Zero), budget)? {
                    Ok(entry) => {
                        found.push(Form(entry - FIRST_ENTRY));
                        continue;
                    }
                    Err(Obstacle::Cycle) => "play can go round in a circle through",
                    Err(Obstacle::ExtraTurn) => "a move gives another turn at",
                    Err(Obstacle::Refused) => "a move ends the whole game, with WIN, LOSS or DRAW, at",
                };
            let position = shorten(&rules.position(Key(self.walk.stopped_at), budget)?.to_string(), POSITION_SHOWN);
            let error = Error::invalid(format!("this game has no value, since {reason} the position {position}"));
            let note = "a value tells how a game does in every sum, where a side may move in it twice running";
            return Err(if rules.convention().partizan { error.with_note(note) } else { error });
        }
        Ok(found)
    }

    /// The canonical form of a start in normal play.
    pub fn canonical_form(&mut self, rules: &mut impl Rules, start: &Start, budget: &Budget) -> Result<Value> {
        self.test_symmetry_in_sums(rules, start, (Goal::Answer(Need::Value), true), budget)?;
        let parts = keys_of(rules, start, budget).and_then(|parts| self.forms_of(rules, &parts, budget))?;
        let forms = &mut self.canonical.forms;
        forms.total(&parts, budget).and_then(|total| forms.value(total, budget))
    }

    /// The mover wins unless the sum favours the other side, and by any move after which it favours the mover.
    pub(crate) fn answer_by_values(
        &mut self,
        rules: &mut impl Rules,
        start: &Start,
        needs_move: bool,
        budget: &Budget,
    ) -> Result<Answer> {
        let (keys, side) = (keys_of(rules, start, budget)?, Side::BOTH[start.player.index()]);
        let parts = self.forms_of(rules, &keys, budget)?;
        let mut sum = Sum::new(&parts, &mut self.canonical.forms, budget)?;
        let is_lost = sum.favours(side.other(), [Form::ZERO; 2], &mut self.canonical.forms, budget)?;
        if is_lost || !needs_move {
            return Ok(Answer::new(Winner::first_if(!is_lost)));
        }
        // A move that the means alone show to win spares working out the total.
        for is_thorough in [false, true] {
            let mut tried = HashSet::new();
            for part in (0..parts.len()).filter(|&part| tried.insert(parts[part])) {
                let mut moves = MoveList::default();
                moves.fill(budget, |moves| rules.expand(Key(keys[part]), start.player, moves, budget))?;
                for (index, (_, target)) in Moves(&moves.words).enumerate() {
                    let Target::Parts(pieces) = target else { continue };
                    let (pieces, forms) = (self.forms_of(rules, pieces, budget)?, &mut self.canonical.forms);
                    let change = [parts[part], forms.total(&pieces, budget)?];
                    let wins = match is_thorough {
                        true => sum.favours(side, change, forms, budget)?,
                        false => sum.surely_favours(side, change, forms, budget)? == Some(true),
                    };
                    if wins {
                        return Ok(Answer::new(Winner::First).with_move(nth_move(rules, start, part, index, budget)?));
                    }
                }
            }
        }
        Err(Error::invalid("the rules gave other moves when they were asked again"))
    }
}
