//! What `moves` yields, and how it reaches the solver's list.
//!
//! A solver spends most of its time here. So the machine borrows the solver's own buffers for the length of a call, as
//! raw pointers that compiled code can write through, and is called only when they run out of room.

use grundy_search::{Key, Marks, MoveList, Purpose};

use super::positions::pack;
use super::{Machine, Outcome};
use crate::form::{MOVE_FIELDS, MoveLayout};
use crate::heap::{Kind, Value, refused, truth};

/// Compiled code lists at most this many words without looking at the clock.
const UNWATCHED_WORDS: usize = 1 << 16;

/// And it marks at most this many, so that endless moves still come to the list.
const MARKED_WORDS: usize = 1 << 22;

/// The solver's [`Marks`], on loan while `moves` runs. Without them there are no numbers.
pub(crate) struct BorrowedMarks {
    pub entries: *const i32,
    pub numbers: usize,
    pub seen: *mut bool,
    pub values: usize,
    pub room: usize,
}

impl BorrowedMarks {
    const NONE: BorrowedMarks =
        BorrowedMarks { entries: std::ptr::null(), numbers: 0, seen: std::ptr::null_mut(), values: 0, room: 0 };
}

/// The solver's list of moves, on loan while `moves` runs.
pub(crate) struct MoveSink {
    /// Where the next word goes. The words before it are written.
    pub next: *mut u64,
    /// Compiled code may write up to here; the list is then not yet full.
    pub end: *mut u64,
    pub marks: BorrowedMarks,
    words: Vec<u64>,
    /// How many of them were there before the loan.
    earlier: usize,
    full_at: usize,
    /// Whether the solver only counts the moves, which saves packing and interning their positions.
    is_counting: bool,
    /// If set, the names of the moves go here, and the moves nowhere.
    pub names: Option<Vec<Option<String>>>,
}

// SAFETY: the pointers lead into `words`, or are set only during `with_marks`.
unsafe impl Send for MoveSink {}

impl Default for MoveSink {
    fn default() -> MoveSink {
        let (next, marks) = (std::ptr::null_mut(), BorrowedMarks::NONE);
        let mut sink = MoveSink {
            next,
            end: next,
            marks,
            words: Vec::new(),
            earlier: 0,
            full_at: 0,
            is_counting: false,
            names: None,
        };
        sink.aim();
        sink
    }
}

impl MoveSink {
    #[inline]
    fn aim(&mut self) {
        let (start, len) = (self.words.as_mut_ptr(), self.words.len());
        self.next = start.wrapping_add(len);
        let room = self.words.capacity().min(self.full_at.saturating_sub(1)).saturating_sub(len);
        self.end = self.next.wrapping_add(room.min(UNWATCHED_WORDS));
    }

    #[inline]
    fn catch_up(&mut self) {
        // SAFETY: `next` is within the capacity, and all before it is written.
        unsafe { self.words.set_len((self.next.addr() - self.words.as_ptr().addr()) / 8) };
    }

    /// Borrows the list's words; called again, gives them back.
    #[inline]
    pub fn swap(&mut self, list: &mut MoveList) {
        self.catch_up();
        std::mem::swap(&mut self.words, list.words_mut());
        (self.full_at, self.is_counting) = (list.full_at(), list.purpose == Purpose::Counting);
        self.earlier = self.words.len();
        self.aim();
    }

    /// Forgets the moves listed so far. Marks may stay, as the same ones will be made again.
    pub(super) fn rewind(&mut self) {
        self.words.truncate(self.earlier);
        self.names.iter_mut().for_each(Vec::clear);
        self.aim();
    }

    pub fn collect_names(&mut self, count: usize) {
        (self.names, self.full_at) = (Some(Vec::new()), count);
    }

    #[inline]
    fn push(&mut self, word: u64) -> Outcome<()> {
        if self.next < self.end {
            // SAFETY: there is room before `end`.
            unsafe { self.next.write(word) };
            self.next = self.next.wrapping_add(1);
            return Ok(());
        }
        self.catch_up();
        self.words.try_reserve(1).map_err(|_| refused())?;
        self.words.push(word);
        self.aim();
        Ok(())
    }

    #[inline]
    fn has_room(&self) -> bool {
        (self.next.addr() - self.words.as_ptr().addr()) / 8 < self.full_at
    }
}

impl Machine {
    /// Lets compiled code use `marks` while `work` runs.
    #[inline]
    pub fn with_marks<T>(&mut self, marks: &mut Marks, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
        let Marks { entries, seen, words } = marks;
        assert!(seen.len().is_power_of_two());
        let (numbers, values) = (entries.len(), seen.len());
        self.sink.marks =
            BorrowedMarks { entries: entries.as_ptr(), numbers, seen: seen.as_mut_ptr(), values, room: MARKED_WORDS };
        let outcome = super::guarded(self, work);
        *words += MARKED_WORDS - std::mem::replace(&mut self.sink.marks, BorrowedMarks::NONE).room;
        outcome
    }

    pub(super) fn make_split(&mut self, parts: Value) -> Outcome {
        if !parts.iter().any(|part| part.is(Kind::Split)) {
            return self.heap.array_from(Kind::Split, parts);
        }
        let flat = self.heap.array(Kind::List, &[])?;
        for part in parts.iter().flat_map(|part| part.one_or_several(part.is(Kind::Split))) {
            self.heap.push(flat, part)?;
        }
        Ok(flat.recast(Kind::Split))
    }

    /// A move is a tuple of three, as rule files may unpack it, unless it gives another turn.
    pub(super) fn make_move(&mut self, to: Value, name: Value, points: Value, again: Value) -> Outcome {
        self.heap.array(Kind::Move, &[to, name, points, Value::TRUE][..3 + usize::from(truth(again))])
    }

    pub(super) fn make_case(&mut self, start: Value, player: Value, constants: Value) -> Outcome {
        if !matches!(player.int(), Some(0 | 1)) {
            let message = format!("the player must be 0 or 1, not {}", self.brief(player));
            return self.fail(message, "write `case(start, player=1)`");
        }
        // A case is read more than once, and an iterator only once.
        for entry in constants.entries().filter(|entry| entry.value.is(Kind::Generator)) {
            self.make_list(entry.value).and_then(|list| self.store(constants, entry.key, list))?;
        }
        self.heap.array(Kind::Case, &[start, player, constants])
    }

    /// `Op::Emit`, the plain way: builds what was yielded.
    pub fn emit_operands(&mut self, layout: &MoveLayout, operands: &[Value]) -> Outcome {
        let mut rest = &operands[MOVE_FIELDS..];
        let mut to = if layout.split { self.heap.closure(Kind::Split, 0, layout.parts.len())? } else { Value::NONE };
        for (index, part) in layout.parts.iter().enumerate() {
            let items = rest.split_off(..part.unwrap_or(1)).unwrap_or_default();
            let part = if part.is_some() { self.heap.array(Kind::Tuple, items)? } else { items[0] };
            if layout.split { to.set_item(index, part) } else { to = part }
        }
        if layout.split && to.iter().any(|part| part.is(Kind::Split)) {
            to = self.make_split(to)?;
        }
        self.emit(to, operands[0], operands[1], truth(operands[2]))
    }

    /// Lists one move, and says whether the solver wants more.
    #[inline]
    pub fn emit(&mut self, mut to: Value, mut name: Value, mut points: Value, mut again: bool) -> Outcome {
        self.tick()?;
        if to.is(Kind::Move) && name == Value::NONE && points == Value::ZERO {
            (to, name, points, again) = (to.item(0), to.item(1), to.item(2), again || to.len() > 3);
        }
        if self.sink.names.is_some() {
            return self.note_name(name);
        }
        if points != Value::ZERO || again {
            self.emit_turn(points, again)?;
        }
        if to.is(Kind::Split) {
            self.push_parts(to.len(), to.iter())?;
        } else {
            let word = match ending_word(to) {
                Some(_) if self.convention.scoring => {
                    let hint = "move to a position with no moves instead";
                    return self.fail("a scoring game cannot have WIN, LOSS or DRAW", hint);
                }
                Some(word) => word,
                None => self.word_of(to)?,
            };
            self.sink.push(word)?;
        }
        Ok(Value::bool(self.sink.has_room()))
    }

    /// [`Self::emit`] without a name, points or another turn.
    #[inline]
    pub fn emit_plain(&mut self, to: Value) -> Outcome {
        let is_position = to.is_object() && !to.is(Kind::Split) && !to.is(Kind::Move);
        if is_position && self.sink.names.is_none() && !self.sink.is_counting {
            return self.key(to).and_then(|key| self.emit_key(key));
        }
        self.emit(to, Value::NONE, Value::ZERO, false)
    }

    /// The same, where most positions are numbers.
    #[inline(always)]
    pub(super) fn emit_position(&mut self, to: Value) -> Outcome {
        match to.stored_int() {
            number @ 0.. if to.is_small() && self.sink.names.is_none() => self.emit_key(Key::number(number as u64)),
            _ => self.emit_plain(to),
        }
    }

    /// The same for a pair, which is made only if it cannot be packed.
    #[inline(always)]
    pub(super) fn emit_pair(&mut self, first: Value, second: Value) -> Outcome {
        match pack(&[first, second]).filter(|_| self.sink.names.is_none()) {
            Some(key) => self.emit_key(key),
            None => self.heap.pair(first, second).and_then(|pair| self.emit_plain(pair)),
        }
    }

    /// The same for a split into these parts.
    #[inline]
    pub fn emit_split(&mut self, parts: &[Value]) -> Outcome {
        if self.sink.names.is_some() || parts.iter().any(|part| part.is(Kind::Split)) {
            let split = self.heap.array(Kind::Tuple, parts).and_then(|parts| self.make_split(parts))?;
            return self.emit_plain(split);
        }
        self.tick()?;
        self.push_parts(parts.len(), parts.iter().copied()).map(|()| Value::bool(self.sink.has_room()))
    }

    #[inline(always)]
    fn push_parts(&mut self, count: usize, parts: impl Iterator<Item = Value>) -> Outcome<()> {
        if count != 1 {
            self.sink.push(MoveList::split_word(count))?;
        }
        for part in parts {
            let word = self.word_of(part)?;
            self.sink.push(word)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn emit_key(&mut self, key: Key) -> Outcome {
        self.tick()?;
        self.sink.push(key.0).map(|()| Value::bool(self.sink.has_room()))
    }

    #[inline]
    fn word_of(&mut self, position: Value) -> Outcome<u64> {
        match position.stored_int() {
            number @ 0.. if position.is_small() => Ok(Key::number(number as u64).0),
            _ if self.sink.is_counting => Ok(0),
            _ => Ok(self.key(position)?.0),
        }
    }

    fn emit_turn(&mut self, points: Value, again: bool) -> Outcome<()> {
        let marker = if again { MoveList::AGAIN } else { MoveList::POINTS };
        let whole = points
            .int()
            .map(Ok)
            .or_else(|| points.number().map(|_| self.whole_number(points, "points")))
            .transpose()?;
        match whole {
            Some(0) if !again => Ok(()),
            None => self.mistyped(points, "points must be an int, not '{}'", "write `move(to, points=3)`"),
            Some(points) if points != 0 && !self.convention.scoring => {
                self.fail("points need a scoring game", "add `SCORING = True`")
            }
            Some(points) => self.sink.push(marker).and_then(|()| self.sink.push(points.cast_unsigned())),
        }
    }

    #[cold]
    fn note_name(&mut self, name: Value) -> Outcome {
        let name = (name != Value::NONE).then(|| self.display(name)).transpose()?;
        self.scratch(size_of::<String>() + name.as_ref().map_or(0, String::len))?;
        let names = self.sink.names.get_or_insert_default();
        names.push(name);
        Ok(Value::bool(names.len() < self.sink.full_at))
    }
}

pub(crate) fn ending_word(value: Value) -> Option<u64> {
    match value {
        Value::WIN => Some(MoveList::WIN),
        Value::LOSS => Some(MoveList::LOSS),
        Value::DRAW => Some(MoveList::DRAW),
        _ => None,
    }
}
