//! The matches have no wildcard, so a new variant of an exhaustive enum breaks them, as it would a user's.

use grundy_engine::{Ending, Player, Point, Position, RuleStatus, Verdict, Winner};

use crate::support::assert_json;

#[test]
fn winner() {
    let _: [fn(Winner) -> &'static str; 2] = [Winner::name, Winner::word];
    for winner in [Winner::First, Winner::Second, Winner::Draw] {
        let (index, name, word, score) = match winner {
            Winner::First => (0, "first", "First", i64::MAX),
            Winner::Second => (1, "second", "Second", -1),
            Winner::Draw => (2, "draw", "Draw", 0),
        };
        assert_eq!((winner as u8, winner.name(), winner.word(), Winner::of_score(score)), (index, name, word, winner));
        assert_json!(winner, name);
    }
    assert_eq!([true, false].map(Winner::first_if), [Winner::First, Winner::Second]);
}

#[test]
fn ending() {
    for ending in [Ending::Win, Ending::Loss, Ending::Draw] {
        let (index, name) = match ending {
            Ending::Win => (0, "win"),
            Ending::Loss => (1, "loss"),
            Ending::Draw => (2, "draw"),
        };
        assert_eq!(ending as u8, index);
        assert_json!(ending, name);
    }
}

#[test]
fn player() {
    let _: (fn(Player) -> usize, fn(Player) -> Player) = (Player::index, Player::other);
    for player in [Player::Zero, Player::One] {
        let (index, other) = match player {
            Player::Zero => (0, Player::One),
            Player::One => (1, Player::Zero),
        };
        assert_eq!((player as usize, player.index(), player.other()), (index, index, other));
    }
    assert_eq!(Player::default(), Player::Zero);
}

#[test]
fn verdict() {
    let _: fn(Verdict) -> &'static str = Verdict::name;
    for verdict in [Verdict::Agrees, Verdict::Wrong, Verdict::Crash, Verdict::Timeout] {
        let (index, name) = match verdict {
            Verdict::Agrees => (0, "agrees"),
            Verdict::Wrong => (1, "wrong"),
            Verdict::Crash => (2, "crash"),
            Verdict::Timeout => (3, "timeout"),
        };
        assert_eq!((verdict as u8, verdict.name()), (index, name));
        assert_json!(verdict, name);
    }
}

#[test]
fn rule_status() {
    for status in [RuleStatus::Proved, RuleStatus::Fits] {
        let (index, name) = match status {
            RuleStatus::Proved => (0, "proved"),
            RuleStatus::Fits => (1, "fits"),
        };
        assert_eq!(status as u8, index);
        assert_json!(status, name);
    }
}

#[test]
fn point() {
    for (text, numbers) in [("-7", vec![-7_i64]), ("3,5", vec![3, 5])] {
        let point: Point = text.parse().unwrap();
        let found = match point {
            Point::Single(number) => vec![number],
            Point::Pair(first, second) => vec![first, second],
        };
        assert_eq!((found, point.to_string().as_str()), (numbers, text));
        assert_eq!(Ok(Position::from(point)), text.parse());
    }
    assert_json!([Point::Single(1), Point::Pair(2, 3)], [1, [2, 3]]);
    assert!("1,2,3".parse::<Point>().is_err());
}

#[test]
fn position() {
    fn spelled(position: Position) -> String {
        let all = |items: Vec<Position>| items.into_iter().map(spelled).collect::<Vec<_>>().join(" ");
        match position {
            Position::None => "none".to_owned(),
            Position::Bool(value) => bool::to_string(&value),
            Position::Int(value) => i64::to_string(&value),
            Position::Text(text) => text,
            Position::Tuple(items) => format!("tuple<{}>", all(items)),
            Position::Set(items) => format!("set<{}>", all(items)),
        }
    }
    assert_eq!(spelled("(None, True, -3, 'a', {2, 1})".parse().unwrap()), "tuple<none true -3 a set<2 1>>");
}
