//! Positions, starts, options and nimbers.

use std::collections::BTreeMap;

use grundy_engine::{Move, Nimber, Options, Player, Position, Result, Settings, Start, Winner};

use crate::support::{assert_json, fields};

fields!(Nimber { 0: u64 });
fields!(Options { settings: BTreeMap<String, Position>, misere: bool });
fields!(Start { parts: Vec<Position>, player: Player, settings: Settings });

const _: fn(&str) -> Result<Position> = Position::parse_setting;
const _: fn(Vec<i64>) -> Position = Position::tuple;
const _: fn(Vec<(Position, Position)>) -> Position = Position::dict;
const _: fn(Options, String, Position) -> Options = Options::set;
const _: fn(Options, bool) -> Options = Options::misere;
const _: fn(Position) -> Start = Start::at;
const _: fn(Vec<Position>) -> Start = Start::sum;
const _: fn(Start, Player) -> Start = Start::with_player;
const _: fn(Start, String, Position) -> Start = Start::set;
const _: fn(&Start, &Move) -> Start = Start::after;
const _: fn(Vec<Nimber>) -> Nimber = Nimber::total;
const _: fn(Nimber) -> Winner = Nimber::winner;

#[test]
fn positions_print_as_json_and_sort_by_kind() {
    let set = Position::Set(vec![2.into(), 1.into()]);
    let ascending = [Position::None, Position::Bool(true), i64::MIN.into(), "a".into(), Position::tuple([1]), set];
    assert!(ascending.is_sorted());
    let whole = Position::tuple::<Position>(ascending);
    assert_eq!(whole.to_string(), r#"[null,true,-9223372036854775808,"a",[1],{"set":[2,1]}]"#);
    assert_json!(whole, [null, true, i64::MIN, "a", [1], {"set": [2, 1]}]);
    assert_eq!(whole.to_string().parse(), Ok(whole));
    assert_eq!(format!("{:>3}", Position::from(7)), "  7");
}

#[test]
fn only_a_setting_holds_a_dict() {
    assert_eq!(Position::parse_setting("{1: 'a'}"), Ok(Position::dict([(1.into(), "a".into())])));
    assert!("{1: 'a'}".parse::<Position>().is_err());
}

#[test]
fn starts_and_options_are_built_in_steps() {
    let settings = Settings::from([("K".to_owned(), Position::Int(2))]);
    let Start { parts, player, settings: own, .. } = Start::sum::<i64>(3..5).with_player(Player::One).set("K", 2);
    assert_eq!((parts, player, &own), (vec![3.into(), 4.into()], Player::One, &settings));
    assert_eq!(Start::at("a").parts, [Position::Text("a".to_owned())]);
    assert!(Start::default().parts.is_empty());

    let options = Options::default().set("K", 2).misere(true);
    assert_eq!((options.settings, options.misere, Options::default().misere), (settings, true, false));
}

#[test]
fn nimbers_add_by_xor() {
    assert_eq!(Nimber::total([3, 5].map(Nimber)), Nimber(3) ^ Nimber(5));
    assert_eq!(format!("{:2}", Nimber(3) ^ Nimber(5)), " 6");
    assert_eq!([Nimber::default(), Nimber(1)].map(Nimber::winner), [Winner::Second, Winner::First]);
    assert_json!(Nimber(u64::MAX), u64::MAX);
}
