//! Grundy values by asking "is this part's value n?", which one move can refute.
//!
//! A part has value n when no move leads to n and some move leads to each smaller value. Where a move leaves several
//! pieces, all but the largest are valued, and the question goes on to that one. See Lemoine and Viennot, "Nimbers are
//! inevitable" (2012), and Beling and Rogalski, "On pruning search trees of impartial games" (2020).
//!
//! An open part keeps its own copy of what is known of its moves' pieces, so it gets on even if the table forgets.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grundy_model::{Ending, Player};

use super::context::{Context, Node};
use super::crew::{Busy, Search};
use super::knowledge::{Ask, Knowledge, VALUE_BITS};
use super::sizes::Sizes;
use super::{Halt, Halting, Tuning};
use crate::move_list::{Moves, Target};

/// A piece whose search has begun costs this share of another of its size.
const BEGUN_PRICE: f32 = 0.5;

pub(crate) struct Finding {
    pub known: Knowledge,
    /// The encoding of the pieces that the move asked for leaves, if there is such a move.
    pub witness: Option<Vec<u8>>,
}

#[derive(Clone, Copy)]
struct Piece {
    node: Node,
    known: Knowledge,
}

/// A move whose value is not known yet.
#[derive(Clone, Copy)]
struct Choice {
    /// Those of its pieces that have no value yet.
    pieces: (u32, u32),
    /// The XOR of the others' values.
    valued: u32,
    /// Its place among the part's moves.
    index: u32,
    /// The lowest is tried first.
    price: f32,
}

/// Whether a move leads to some value.
enum Verdict {
    No,
    Yes,
    /// It depends on this question about the piece at this index.
    Depends(usize, Ask),
}

struct Frame {
    part: Piece,
    ask: Ask,
    /// The value that a move to is sought now.
    sought: u32,
    /// Where its choices and their pieces begin.
    begin: usize,
    first_piece: usize,
    /// The choices before this one do not lead to the value.
    next: usize,
    /// The piece being searched.
    current: usize,
    /// Whether some piece has been searched for this value.
    has_descended: bool,
    steps_before: u64,
}

pub(crate) struct NimberSearch {
    /// Whether any thread has met a move that ends the game, so that the values are only those of the safe moves.
    met_endings: Arc<AtomicBool>,
    most_frames: usize,
    sizes: Sizes,
    frames: Vec<Frame>,
    choices: Vec<Choice>,
    pieces: Vec<Piece>,
    witness: Option<Vec<u8>>,
}

impl NimberSearch {
    pub fn new(tuning: &Tuning) -> Self {
        let (met_endings, sizes, frames, choices, pieces) = Default::default();
        Self { met_endings, most_frames: tuning.most_plies, sizes, frames, choices, pieces, witness: None }
    }

    pub fn has_met_endings(&self) -> bool {
        self.met_endings.load(Relaxed)
    }

    /// What the moves that were listed last show by themselves.
    fn at_sight(&self, context: &Context<'_>) -> Halting<Knowledge> {
        let (mut count, mut wins_at_once) = (0, false);
        for (turn, target) in Moves(&context.moves.words) {
            match target {
                Target::Parts(_) if !turn.again => count += 1,
                Target::Parts(_) | Target::End(Ending::Draw) => return Err(Halt::LacksNimbers),
                Target::End(ending) => {
                    wins_at_once |= ending == Ending::Win;
                    if !self.has_met_endings() {
                        self.met_endings.store(true, Relaxed);
                    }
                }
            }
        }
        Ok(Knowledge::of_moves(count, wins_at_once))
    }

    /// At least a part's size, and whether a move wins at once.
    pub fn measure(&mut self, context: &mut Context<'_>, part: Node) -> Halting<Knowledge> {
        context.glance(part.state, Player::Zero)?;
        let known = self.at_sight(context)?;
        self.sizes.note(part.label, known.size());
        context.put(part, Player::Zero, 1, |old| known.0 | old);
        Ok(known)
    }

    fn open(&mut self, context: &mut Context<'_>, mut part: Piece, ask: Ask) -> Halting<Option<Knowledge>> {
        if self.frames.len() >= self.most_frames || matches!(ask, Ask::Is(VALUE_BITS..) | Ask::MoveTo(VALUE_BITS..)) {
            return Err(Halt::Vast);
        }
        context.tally.visits += 1;
        let (begin, first_piece, steps_before) = (self.choices.len(), self.pieces.len(), context.tally.steps);
        context.list_pieces(part.node.state, Player::Zero)?;
        part.known.0 |= self.at_sight(context)?.0;
        self.sizes.note(part.node.label, part.known.size());
        let words = std::mem::take(&mut context.moves.words);
        for ((_, target), index) in Moves(&words).zip(0..) {
            let Target::Parts(states) = target else { continue };
            let first = self.pieces.len() as u32;
            for &state in states {
                let node = context.node(state)?;
                context.table.prefetch(node.label);
                self.pieces.push(Piece { node, known: Knowledge::default() });
            }
            self.choices.push(Choice { pieces: (first, self.pieces.len() as u32), valued: 0, index, price: 0.0 });
        }
        context.moves.words = words;
        let (sought, next, current, has_descended) = (0, begin, 0, false);
        self.frames.push(Frame { part, ask, sought, begin, first_piece, next, current, has_descended, steps_before });
        self.go_on(context)
    }

    /// Leaves the deepest part if its question is answered, or else starts seeking the next value.
    fn go_on(&mut self, context: &mut Context<'_>) -> Halting<Option<Knowledge>> {
        let top = self.frames.len() - 1;
        let Frame { part: Piece { mut known, .. }, ask, begin, .. } = self.frames[top];
        while !known.answers(ask) {
            let sought = match ask {
                Ask::MoveTo(sought) => sought,
                Ask::Is(asked) if !known.answers(Ask::MoveTo(asked)) => asked,
                _ => known.least_open(),
            };
            if sought >= VALUE_BITS {
                return Err(Halt::Vast);
            }
            // The choices are sorted into those with a value, which go; those that miss; and the open ones.
            let (mut next, mut end) = (begin, begin);
            for place in begin..self.choices.len() {
                let mut choice = self.choices[place];
                if !self.refresh(context, &mut choice) {
                    continue;
                }
                let verdict = self.examine(choice, sought);
                if let Verdict::Yes = verdict {
                    self.note_witness(context, choice)?;
                }
                if choice.pieces.0 == choice.pieces.1 {
                    known.learn(choice.valued, true);
                    continue;
                }
                self.choices[end] = choice;
                if let Verdict::No = verdict {
                    self.choices.swap(next, end);
                    next += 1;
                }
                end += 1;
            }
            self.choices.truncate(end);
            if known.answers(ask) || known.answers(Ask::MoveTo(sought)) {
                continue;
            } else if next == end {
                known.learn(sought, false);
                continue;
            }
            self.rank(context, next)?;
            let frame = &mut self.frames[top];
            (frame.part.known, frame.sought, frame.next, frame.has_descended) = (known, sought, next, false);
            return Ok(None);
        }
        Ok(Some(self.close(context, known)))
    }

    fn close(&mut self, context: &mut Context<'_>, known: Knowledge) -> Knowledge {
        let Frame { part, begin, first_piece, steps_before, .. } = self.frames.pop().expect("a part is open");
        self.choices.truncate(begin);
        self.pieces.truncate(first_piece);
        let steps = context.tally.steps.saturating_sub(steps_before);
        context.put(part.node, Player::Zero, steps, |old| known.0 | old);
        known
    }

    #[inline]
    fn size_of(&self, Piece { node, known }: Piece) -> Option<f32> {
        if known.size() > 0 { Some(known.size() as f32) } else { self.sizes.guess(node.label) }
    }

    /// Asks the table about a move's pieces, and sets aside those that have a value. False if the move is unsafe.
    #[inline(always)]
    fn refresh(&mut self, context: &mut Context<'_>, choice: &mut Choice) -> bool {
        let (first, mut end) = (choice.pieces.0 as usize, choice.pieces.0 as usize);
        for index in first..choice.pieces.1 as usize {
            let mut piece = self.pieces[index];
            piece.known.0 |= context.get(piece.node, Player::Zero);
            if piece.known.wins_at_once() {
                self.pieces[first] = piece;
                return false;
            }
            self.pieces[end] = piece;
            let value = piece.known.value();
            choice.valued ^= value.unwrap_or(0);
            end += usize::from(value.is_none());
        }
        choice.pieces.1 = end as u32;
        true
    }

    /// Puts first the choices that look cheapest to settle, and in each the smallest piece.
    fn rank(&mut self, context: &mut Context<'_>, from: usize) -> Halting<()> {
        for place in from..self.choices.len() {
            let (first, end) = self.choices[place].pieces;
            let (mut price, mut smallest) = (0.0, f32::MAX);
            for index in first as usize..end as usize {
                let piece = self.pieces[index];
                let size = match self.size_of(piece) {
                    Some(size) => size,
                    None => {
                        self.pieces[index].known.0 |= self.measure(context, piece.node)?.0;
                        self.pieces[index].known.size() as f32
                    }
                };
                price += size * size * size * if piece.known.is_begun() { BEGUN_PRICE } else { 1.0 };
                if size < smallest {
                    smallest = size;
                    self.pieces.swap(first as usize, index);
                }
            }
            self.choices[place].price = price;
        }
        self.choices[from..]
            .sort_unstable_by_key(|choice| u64::from(choice.price.to_bits()) << 32 | u64::from(choice.index));
        Ok(())
    }

    /// Of a choice that is fresh.
    #[inline(always)]
    fn examine(&self, Choice { pieces: (first, end), valued, .. }: Choice, sought: u32) -> Verdict {
        let (pieces, rest) = (first as usize..end as usize, sought ^ valued);
        match &self.pieces[pieces.clone()] {
            [] if rest == 0 => Verdict::Yes,
            [] => Verdict::No,
            [piece] if piece.known.is(rest).is_some() => Verdict::No,
            [_] => Verdict::Depends(pieces.start, Ask::Is(rest)),
            _ => Verdict::Depends(pieces.start, Ask::Value),
        }
    }

    fn note_witness(&mut self, context: &mut Context<'_>, choice: Choice) -> Halting<()> {
        if let [Frame { ask: Ask::MoveTo(_), part, .. }] = self.frames[..] {
            context.list_pieces(part.node.state, Player::Zero)?;
            let words = context.moves.words.clone();
            if let Some((_, Target::Parts(pieces))) = Moves(&words).nth(choice.index as usize) {
                self.witness = Some(context.bytes_of(pieces));
            }
        }
        Ok(())
    }

    /// Settles the deepest part's next choice, or descends into one of its pieces.
    fn step(&mut self, context: &mut Context<'_>, busy: &Busy) -> Halting<Option<Knowledge>> {
        let top = self.frames.len() - 1;
        let Frame { sought, next, has_descended, .. } = self.frames[top];
        let Some(&(mut choice)) = self.choices.get(next) else {
            self.frames[top].part.known.learn(sought, false);
            return self.go_on(context);
        };
        // The search of an earlier move may have come by.
        let verdict = if self.refresh(context, &mut choice) { self.examine(choice, sought) } else { Verdict::No };
        self.choices[next] = choice;
        match verdict {
            Verdict::Yes => {
                self.note_witness(context, choice)?;
                self.frames[top].part.known.learn(sought, true);
                self.go_on(context)
            }
            Verdict::No => {
                self.frames[top].next += 1;
                Ok(None)
            }
            Verdict::Depends(piece, ask) => {
                let is_busy = |piece: usize| busy.has(self.pieces[piece].node.label);
                let is_free = |choice: &Choice| !(choice.pieces.0 as usize..choice.pieces.1 as usize).any(is_busy);
                if busy.is_shared()
                    && has_descended
                    && is_busy(piece)
                    && let Some(later) = self.choices[next + 1..].iter().position(is_free)
                {
                    self.choices[next..=next + 1 + later].rotate_right(1);
                    return Ok(None);
                }
                (self.frames[top].current, self.frames[top].has_descended) = (piece, true);
                self.open(context, self.pieces[piece], ask)
            }
        }
    }
}

impl Search for NimberSearch {
    type Question = Ask;
    type Finding = Finding;

    fn run(
        &mut self,
        context: &mut Context<'_>,
        busy: &Busy,
        (node, ask): (Node, Ask),
        pause_at: u64,
    ) -> Halting<Option<Finding>> {
        let mut closed = None;
        if self.frames.is_empty() {
            // The table would say that there is a move, and not which.
            let known = if let Ask::MoveTo(_) = ask { 0 } else { context.get(node, Player::Zero) };
            closed = self.open(context, Piece { node, known: Knowledge(known) }, ask)?;
        }
        loop {
            match (closed, self.frames.last()) {
                (Some(known), None) => return Ok(Some(Finding { known, witness: self.witness.take() })),
                (Some(known), Some(parent)) => self.pieces[parent.current].known.0 |= known.0,
                (None, _) if context.tally.steps >= pause_at => return Ok(None),
                (None, _) => {}
            }
            closed = self.step(context, busy)?;
        }
    }

    fn abandon(&mut self) {
        self.frames.clear();
        self.choices.clear();
        self.pieces.clear();
        self.witness = None;
    }

    fn line(&self) -> impl Iterator<Item = u64> {
        self.frames.iter().map(|frame| frame.part.node.label)
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        for depth in 1..self.frames.len() {
            let Frame { part, ask, sought, begin, first_piece, .. } = self.frames[depth];
            let known = Knowledge(part.known.0 | context.get(part.node, Player::Zero));
            if known.answers(ask) || known.answers(Ask::MoveTo(sought)) {
                self.pieces[self.frames[depth - 1].current].known.0 |= known.0;
                self.frames.truncate(depth);
                self.choices.truncate(begin);
                self.pieces.truncate(first_piece);
                return;
            }
        }
    }

    fn states_mut(&mut self) -> impl Iterator<Item = &mut u64> {
        let parts = self.frames.iter_mut().map(|frame| &mut frame.part);
        parts.chain(&mut self.pieces).map(|piece| &mut piece.node.state)
    }

    fn first_moves(&self) -> Option<(usize, usize)> {
        Some((self.frames.first()?.next, self.frames.get(1)?.begin))
    }

    fn helper(&self) -> Self {
        let (frames, choices, pieces) = Default::default();
        Self {
            met_endings: Arc::clone(&self.met_endings),
            sizes: self.sizes.clone(),
            frames,
            choices,
            pieces,
            witness: None,
            ..*self
        }
    }
}
