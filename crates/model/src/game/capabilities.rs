//! What only some games can do.

use std::io::{self, Read, Write};
use std::ops::Range;

use crate::{
    Answer, Budget, Game, Move, Need, Nimber, Period, Player, Position, Result, Rng, RowSink, Settings, Source, Span,
    Start, Summary, Value,
};

/// Shows positions and sides in the game's own way.
pub trait Drawing {
    /// One part as lines of fixed-width text.
    fn draw(&self, part: &Position) -> Vec<String>;

    /// What the game calls a side, where it has a name for it.
    fn side_name(&self, _player: Player) -> Option<&'static str> {
        None
    }
}

/// Like [`Drawing`], where the game's own code decides, which may read a case's constants, take long, or fail.
pub trait Illustration {
    /// One part of `start` as lines of fixed-width text.
    fn picture(&mut self, start: &Start, part: &Position, budget: &Budget) -> Result<Option<Vec<String>>>;

    fn sides(&self) -> Option<[String; 2]>;
}

/// Understands a typed move without listing the moves, of which there may be astronomically many.
pub trait MoveReader {
    /// The legal move in one part that a player typed. It accepts at least every move's `text`.
    fn read_move(&mut self, start: &Start, part: usize, text: &str) -> Result<Move>;
}

/// The Grundy values of one part, and of the pieces that each of its moves leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartValues {
    pub whole: Nimber,
    /// In the order in which the moves are listed.
    pub after_moves: Vec<Vec<Nimber>>,
}

/// Takes the answers of many starts, one at a time and in their order.
pub type AnswerSink<'a> = dyn FnMut(Answer) -> Result<()> + 'a;

/// A kernel that solves many positions at once for less than one by one.
pub trait Batch {
    fn answer_each(&mut self, starts: &[Start], need: Need, budget: &Budget, sink: &mut AnswerSink<'_>) -> Result<()>;

    /// The values behind every move of every part.
    fn part_values(&mut self, start: &Start, budget: &Budget) -> Result<Vec<PartValues>>;
}

/// The Grundy values of a game on one heap, computed from heap 0 upward.
pub trait HeapSequence {
    /// Gives `sink` a row for every heap of `span`, in order.
    fn table(&mut self, span: &Span, budget: &Budget, sink: &mut RowSink<'_>) -> Result<()>;

    /// Searches the heaps up to `to`, or without end, for a period that can be proved.
    fn period(&mut self, to: Option<u64>, budget: &Budget) -> Result<Period>;

    /// The summary of a table, in time that does not grow with the span once the period is proved.
    fn summary(&mut self, span: &Span, budget: &Budget) -> Result<Summary>;

    /// Computes as far as `heap` needs. Gives the first round of the period, if values are read off one.
    fn first_round(&mut self, heap: u64, budget: &Budget) -> Result<Option<Range<u64>>>;

    /// How many heaps have been computed.
    fn computed(&self) -> u64;

    /// Lets go of any earlier storage, takes the values in the one that `open` gives, and from now on saves there.
    fn use_checkpoint(&mut self, open: &dyn Fn() -> Result<Box<dyn Storage>>, budget: &Budget) -> Result<()>;

    /// Whether values may be read off a proved period, as they are at first.
    fn use_period(&mut self, allowed: bool);
}

/// Bytes that outlast a run, and are only ever replaced whole.
pub trait Storage: Send {
    /// As messages call it.
    fn name(&self) -> &str;

    /// How many bytes it holds, and the bytes.
    fn contents(&mut self) -> io::Result<(u64, &mut dyn Read)>;

    /// On failure the old contents stay.
    fn replace(&mut self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()>;
}

/// Reads an input's next case over the default start or an earlier case, whose allocations it may use again.
pub type QuickCases<'a> = Box<dyn FnMut(&mut Start) -> QuickRead + 'a>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuickRead {
    Case,
    /// The input is over, and had no fault.
    End,
    /// The rest is left to [`Reader::read`].
    GaveUp,
}

/// Reads a judge's input.
pub trait Reader {
    /// The cases, with `player` to move unless a case says otherwise.
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>>;

    /// The same cases one by one, up to a fault or a case that takes much longer to solve than to read.
    ///
    /// These are answered before the rest is read, so a game offers them only if its verdicts do not number the cases.
    fn quick_cases<'a>(&self, _input: &'a Source, _player: Player, _budget: &'a Budget) -> Option<QuickCases<'a>> {
        None
    }
}

/// All that a judge's words may show of a case.
pub struct Solved<'a> {
    pub start: &'a Start,
    pub answer: Answer,
    /// If the judge reads them. Each leads to what is left of its own part alone.
    pub winning_moves: Vec<Move>,
}

/// Words an answer as the game's judge does, where that is not just who wins.
pub trait Judge {
    /// How much of an answer [`Self::verdict`] reads.
    fn need(&self) -> Need;

    /// Whether the words may depend on this field of a rule file's `result`, such as `plies`.
    fn reads(&self, field: &str) -> bool;

    /// What the judge prints for the case at `index`.
    fn verdict(&mut self, case: &Solved<'_>, index: usize, budget: &Budget) -> Result<String>;

    /// Whether its output for these starts is one text, and not a verdict for each. It is so only for an input's cases.
    fn spans(&self, starts: &[Start]) -> bool;

    /// That text.
    fn whole_output(&mut self, cases: &[Solved<'_>], budget: &Budget) -> Result<String>;
}

/// Writes a judge's input.
pub trait Writer {
    /// Whether one input can hold more than one case.
    fn holds_several(&self) -> bool {
        true
    }

    /// The whole input for cases that came from the game's [`Cases`], or else from its [`Sampler`].
    fn write(&mut self, starts: &[Start], budget: &Budget) -> Result<String>;
}

/// Makes up positions.
pub trait Sampler {
    /// A random start. `size` runs from 1 upward, and a larger size may give a larger start.
    fn sample(&mut self, size: u64, rng: &mut Rng, budget: &Budget) -> Result<Start>;
}

/// The largest input that a game's judge allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgeLimits {
    /// The largest `size` for [`Cases::test_case`].
    pub size: u64,
    /// The most cases in one input.
    pub cases: usize,
}

/// Which of the cases of a size [`Cases::test_case`] should give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Any,
    /// One in which every size and parameter has its largest value.
    Largest,
    /// One with as many items as the size allows.
    Longest,
}

/// Starts that are made only as they are asked for.
pub type Starts = Box<dyn Iterator<Item = Start>>;

/// Knows the judge's limits, and makes and shrinks test cases within them.
pub trait Cases {
    fn limits(&self) -> JudgeLimits;

    /// A random case. Unlike a sample, it varies the settings that the format holds.
    fn test_case(&self, size: u64, aim: Aim, rng: &mut Rng) -> Start;

    /// Valid cases that are strictly simpler than a test case, the boldest cuts first.
    fn simpler(&self, case: &Start) -> Result<Starts>;
}

/// Sets up a game on a grid.
pub trait Grids {
    /// A random grid of this shape that makes a good game.
    fn random_grid(&self, height: usize, width: usize, rng: &mut Rng) -> Position;
}

/// What a constant is where no case sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Int(i64),
    /// `None`, or a container with nothing in it.
    Empty,
    Other,
}

/// Knows the numbers that are written in its rules.
pub trait Literals {
    /// The ints that the moves use, in rising order. A game often changes near one.
    fn landmarks(&mut self, budget: &Budget) -> Result<Vec<i64>>;

    /// `None` for a constant that the user has set.
    fn preset(&mut self, name: &str, budget: &Budget) -> Result<Option<Preset>>;
}

/// Finds canonical forms from the moves of both sides. Other games have a value only where they have a Grundy value.
pub trait Values {
    /// That of the sum, whoever is to move. Play must be normal and without points.
    fn value(&mut self, start: &Start, budget: &Budget) -> Result<Value>;
}

/// Has constants that a case may replace.
pub trait Variants {
    /// The game in which those that `start` brings are the game's own.
    fn with_constants_of(&self, start: &Start, budget: &Budget) -> Result<Box<dyn Game>>;
}

/// What a program for a game's judge is made from.
pub enum Blueprint {
    /// A rule file that defines `read`, and the constants to replace in it.
    Rules(Source, Settings),
    /// Finished programs, and their method in a sentence.
    Written { python: String, cpp: String, method: &'static str },
}

/// Can become a program of its own.
pub trait Exportable {
    fn blueprint(&self, player: Player) -> Result<Blueprint>;

    /// Whether some search so far has found that play can return to a position.
    fn has_met_a_cycle(&self) -> bool {
        false
    }
}
