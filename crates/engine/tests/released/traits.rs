//! The traits of each type, with those that the compiler derives from private fields. Compiling is the test.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::BitXor;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use grundy_engine::*;

macro_rules! implement {
    ([$($bounds:tt)+]: $($type:ty),+ $(,)?) => {
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

trait Shared: Clone + Debug + Send + Sync + Unpin + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + 'static> Shared for T {}

implement!([Debug + Send + Unpin + 'static]: Game);
implement!([Shared]: Match, Start);
implement!([Shared + UnwindSafe + RefUnwindSafe]: Budget, Plot, Rows<'static>);
implement!([Shared + UnwindSafe + RefUnwindSafe + Eq]:
    About, Answer, Block, CheckOptions, CheckReport, Clues, Counterexample, Coverage, Ending, Error, ErrorKind,
    Explanation, GameInfo, GenOptions, Generated, Guess, GuessOptions, Limits, Move, Nimber, Options, Period, Place,
    Player, Point, Position, ProgressReport, Row, Rule, RuleStatus, Settings, Shrinking, Simd, Source, Span, Summary,
    Test, Verdict, Winner,
);
implement!([Copy]:
    About, Ending, ErrorKind, GameInfo, Nimber, Player, Point, Row, Rows<'static>, RuleStatus, Simd, Span, Verdict,
    Winner,
);
implement!([Default]:
    Budget, CheckOptions, Clues, Coverage, GenOptions, GuessOptions, Limits, Nimber, Options, Period, Player, Start,
    Summary,
);
implement!([Hash]: Ending, Nimber, Player, Position, Verdict, Winner);
implement!([Ord]: Nimber, Position);
implement!([Display]: Error, Explanation, Nimber, Place, Point, Position, Simd);
implement!([FromStr<Err = Error>]: Point, Position, Simd);
implement!([std::error::Error]: Error);
implement!([BitXor<Output = Nimber>]: Nimber);
implement!([From<i64> + From<String> + for<'a> From<&'a str> + From<Point>]: Position);
implement!([From<Nimber> + for<'a> From<&'a Answer>]: Row);
