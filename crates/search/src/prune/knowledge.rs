//! What is known of a part's Grundy value, and what may be asked about it.

/// Values are bits of a record. A game with larger ones gains little from pruning.
pub(crate) const VALUE_BITS: u32 = 23;
const VALUES: u64 = (1 << VALUE_BITS) - 1;
const SIZE_SHIFT: u32 = 2 * VALUE_BITS;
const MOST_SIZE: u64 = (1 << 10) - 1;

/// What is known of a part, as bits that are only ever set: the values that some move leads to, those that none does,
/// one more than its number of moves, and [`Self::WINS_AT_ONCE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Knowledge(pub u64);

impl Knowledge {
    /// Such a part has no value, and a move that leaves it is as good as no move.
    const WINS_AT_ONCE: u64 = 1 << 56;

    /// What a part's list of moves shows by itself.
    pub fn of_moves(count: u64, wins_at_once: bool) -> Self {
        let rest = match count {
            _ if wins_at_once => Self::WINS_AT_ONCE,
            0 => VALUES << VALUE_BITS,
            _ => 0,
        };
        Self(MOST_SIZE.min(count + 1) << SIZE_SHIFT | rest)
    }

    /// Notes whether some move leads to `value`.
    #[inline]
    pub fn learn(&mut self, value: u32, is_reached: bool) {
        if value < VALUE_BITS {
            self.0 |= 1 << if is_reached { value } else { VALUE_BITS + value };
        }
    }

    fn reached(self) -> u64 {
        self.0 & VALUES
    }

    fn lacking(self) -> u64 {
        self.0 >> VALUE_BITS & VALUES
    }

    /// 0 until its moves have been listed.
    pub fn size(self) -> u32 {
        (self.0 >> SIZE_SHIFT & MOST_SIZE) as u32
    }

    /// Whether some of its moves have been searched.
    pub fn is_begun(self) -> bool {
        self.reached() | self.lacking() != 0
    }

    pub fn wins_at_once(self) -> bool {
        self.0 & Self::WINS_AT_ONCE != 0
    }

    /// The least value that no move is known to lead to.
    pub fn least_open(self) -> u32 {
        self.reached().trailing_ones()
    }

    pub fn value(self) -> Option<u32> {
        (self.lacking() >> self.least_open() & 1 == 1).then(|| self.least_open())
    }

    /// Whether its value is `asked`, if that is known.
    #[inline]
    pub fn is(self, asked: u32) -> Option<bool> {
        let is_refuted =
            self.wins_at_once() || self.reached() >> asked & 1 == 1 || self.lacking() & ((1 << asked) - 1) != 0;
        if is_refuted { Some(false) } else { self.value().map(|value| value == asked) }
    }

    pub fn is_final(self) -> bool {
        self.wins_at_once() || self.value().is_some()
    }

    pub fn answers(self, ask: Ask) -> bool {
        match ask {
            Ask::Value => self.is_final(),
            Ask::Is(asked) => self.is(asked).is_some(),
            Ask::MoveTo(sought) => self.wins_at_once() || (self.reached() | self.lacking()) >> sought & 1 == 1,
        }
    }
}

/// What to find out about a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ask {
    Value,
    Is(u32),
    /// Only of the start.
    MoveTo(u32),
}
