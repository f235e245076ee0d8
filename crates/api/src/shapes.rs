//! Finds out what the positions of a game look like, by trying its rules on small ones of every usual shape.

use grundy_engine::{Budget, Error, ErrorKind, Game, Player, Point, Position, Result, Span, Start, View, deeper};
use grundy_text::shorten;

const STARTS: [&str; 17] = [
    "12",
    "5",
    "2",
    "1",
    "0",
    "5, 7",
    "3, 4",
    "1, 2",
    "3, 4, 5",
    "1, 2, 3, 4",
    "0, 0, 0, 0, 0, 0, 0, 0, 0",
    ".........",
    r#"["....", "....", "...."]"#,
    "[[0, 0, 0], [0, 0, 0], [0, 0, 0]]",
    "{1, 2, 3, 4, 5, 6}",
    "{(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)}",
    "0, 0",
];
const SAMPLE_SIZES: [u64; 6] = [4, 4, 3, 3, 6, 2];
const LAST_NUMBER: i64 = 100;
const LAST_OF_A_PAIR: i64 = 30;
/// A position with more moves has the right shape.
const MOVES_TRIED: usize = 20;
const POINTS_TRIED: usize = 1000;
/// How long a line must go on to seem endless.
const LONG_LINE: usize = 2000;

/// Its errors are those of the budget. One of the rules is a finding.
pub(crate) struct Prober<'a> {
    pub game: &'a mut Game,
    pub player: Player,
    pub budget: &'a Budget,
}

/// How the rules fared over a range.
#[derive(Default)]
pub(crate) struct Sweep {
    pub has_moves: bool,
    pub faults: Vec<(Point, Error)>,
}

fn finding<T>(outcome: Result<T>) -> Result<Result<T>> {
    match outcome {
        Err(error) if error.kind() != ErrorKind::Invalid => Err(error),
        found => Ok(found),
    }
}

impl Prober<'_> {
    /// Whether there is a move, or the fault in the rules.
    fn try_parts(&mut self, parts: &[Position]) -> Result<Result<bool>> {
        let start = Start::sum(parts.iter().cloned()).with_player(self.player);
        finding(self.game.moves(&start, MOVES_TRIED, self.budget).map(|moves| !moves.is_empty()))
    }

    pub fn can_play(&mut self, parts: &[Position]) -> Result<bool> {
        Ok(self.try_parts(parts)?.unwrap_or(false))
    }

    /// A start with a move: a sample if the game has any, or else the first shape that works. `rules` is their text.
    pub fn start(&mut self, rules: &str) -> Result<Option<Vec<Position>>> {
        for (seed, size) in (0..).zip(SAMPLE_SIZES) {
            if let Ok(Some(sample)) = finding(self.game.sample(size, seed, self.budget))?
                && self.can_play(&sample.parts)?
            {
                return Ok(Some(sample.parts));
            }
        }
        for shape in STARTS.iter().filter_map(|text| text.parse().ok()).chain(strings_from(rules)) {
            if self.can_play(std::slice::from_ref(&shape))? {
                return Ok(Some(vec![shape]));
            }
        }
        Ok(None)
    }

    pub fn sweep(&mut self, span: Span) -> Result<Sweep> {
        let mut sweep = Sweep::default();
        for point in span.points().take(POINTS_TRIED) {
            match self.try_parts(&[point.into()])? {
                Ok(has_moves) => sweep.has_moves |= has_moves,
                Err(fault) => sweep.faults.push((point, fault)),
            }
        }
        Ok(sweep)
    }

    /// A range of numbers or pairs that has moves, and the first fault in the usual range, which it was cut to avoid.
    pub fn range(&mut self) -> Result<Option<(Span, Option<Error>)>> {
        for (is_pair, last) in [(false, LAST_NUMBER), (true, LAST_OF_A_PAIR)] {
            let corner = |number| if is_pair { Point::Pair(number, number) } else { Point::Single(number) };
            let usual = Span::new(None, corner(last))?;
            let Sweep { has_moves: true, mut faults } = self.sweep(usual)? else { continue };
            let bounds = |point: Point| match point {
                Point::Single(number) => (number, number),
                Point::Pair(first, second) => (first.min(second), first.max(second)),
            };
            // The last number before a fault, in a range that starts at `first`.
            let reach = |first: i64| {
                let within = faults.iter().map(|&(point, _)| bounds(point)).filter(|&(least, _)| least >= first);
                within.map(|(_, greatest)| greatest - 1).min().unwrap_or(last)
            };
            let first = i64::from(reach(1) > reach(0));
            let last = match reach(first) {
                reach if reach > first => reach,
                // Such as a 0 that stands for the empty board.
                _ if 2 * faults.len() as u64 > usual.count() => continue,
                _ => last,
            };
            // Many games count from 1, so a fault at 0 alone is none.
            faults.retain(|&(point, _)| bounds(point).0 >= first);
            return Ok(Some((Span::new(Some(corner(first)), corner(last))?, faults.into_iter().next().map(|it| it.1))));
        }
        Ok(None)
    }

    /// Some positions of a long line of play from `part` on which they keep growing, the last of them far down.
    pub fn endless_line(&mut self, part: &Position) -> Result<Option<Vec<String>>> {
        for takes_the_last in [false, true] {
            let mut start = Start::at(part.clone()).with_player(self.player);
            let (mut shown, mut sizes) = (Vec::new(), Vec::new());
            for ply in 0..=LONG_LINE {
                if ply < 4 || ply == LONG_LINE {
                    shown.push(shorten(&start.parts[0].to_string(), 40).to_string());
                }
                sizes.extend(ply.is_multiple_of(LONG_LINE / 2).then(|| magnitude(start.parts[0].view())));
                let moves = finding(self.game.moves(&start, MOVES_TRIED, self.budget))?.unwrap_or_default();
                let mut onward = moves.into_iter().filter(|it| !it.to.is_empty());
                let Some(played) = (if takes_the_last { onward.next_back() } else { onward.next() }) else { break };
                start = start.after(&played);
                start.parts.sort_by_cached_key(|piece| std::cmp::Reverse(magnitude(piece.view())));
                start.parts.truncate(1);
            }
            if sizes.len() == 3 && sizes[0] < sizes[1] && sizes[2] - sizes[2] / 4 > sizes[1] {
                return Ok(Some(shown));
            }
        }
        Ok(None)
    }
}

fn magnitude(view: View<'_>) -> u128 {
    match view {
        View::None | View::Bool(_) => 0,
        View::Int(number) => number.unsigned_abs(),
        View::Text(text) => text.len() as u128,
        View::Tuple(items) | View::Set(items) => deeper(|| items.map(magnitude).fold(1, u128::saturating_add)),
    }
}

/// Strings made of the short ones that the rules name, such as `"++"`.
fn strings_from(rules: &str) -> impl Iterator<Item = Position> {
    let quoted = rules.lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let short = quoted.filter(|text| (1..=3).contains(&text.len()) && !text.contains([' ', '\\'])).take(20);
    short.chain(["ab"]).map(|text| Position::Text(text.chars().cycle().take(8).collect()))
}
