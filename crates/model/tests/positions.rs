//! Reading and printing positions.

use grundy_model::{ErrorKind, Position};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn positions() -> impl Strategy<Value = Position> {
    let leaves = prop_oneof![
        Just(Position::None),
        any::<bool>().prop_map(Position::Bool),
        any::<i64>().prop_map(Position::Int),
        prop::collection::vec(any::<char>(), 0..6).prop_map(|text| Position::Text(text.into_iter().collect())),
    ];
    leaves.prop_recursive(4, 30, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Position::Tuple),
            prop::collection::btree_set(inner, 0..4).prop_map(|items| Position::Set(items.into_iter().collect())),
        ]
    })
}

const TOKENS: &[&str] = &[
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "'",
    "\\",
    "\\u",
    "d83d",
    "\\x",
    "-",
    "+",
    "0",
    "7",
    "0x",
    "_",
    ".",
    "e",
    " ",
    "\n",
    "é",
    "😀",
    "None",
    "true",
    "\"set\"",
    "set(",
    "frozenset(",
    "9223372036854775808",
    "/",
];

proptest! {
    #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_printed_position_reads_back(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn any_text_gives_a_position_or_a_message(tokens in prop::collection::vec(prop::sample::select(TOKENS), 0..10)) {
        match tokens.concat().parse::<Position>() {
            Ok(position) => prop_assert_eq!(position.to_string().parse(), Ok(position)),
            Err(error) => prop_assert!(error.to_string().contains("column")),
        }
    }
}

#[test]
fn json_python_and_bare_text_are_read() {
    for (typed, json) in [
        ("-7", "-7"),
        (" +7 ", "7"),
        ("1_000", "1000"),
        ("0b101", "5"),
        ("-9223372036854775808", "-9223372036854775808"),
        ("(1, 'a', True, None)", r#"[1,"a",true,null]"#),
        ("(1)", "1"),
        ("(1,)", "[1]"),
        ("()", "[]"),
        ("3,4", "[3,4]"),
        ("[[1, 2], [],]", "[[1,2],[]]"),
        ("{1, 2, 1}", r#"{"set":[1,2]}"#),
        ("frozenset({2})", r#"{"set":[2]}"#),
        ("set()", r#"{"set":[]}"#),
        (r#""\ud83d\ude00""#, "\"😀\""),
        ("'007'", r#""007""#),
        ("++-+", r#""++-+""#),
        ("-", r#""-""#),
        ("X..O", r#""X..O""#),
        ("...", r#""...""#),
        ("nan", r#""nan""#),
        ("1.1.0", r#""1.1.0""#),
        ("", r#""""#),
    ] {
        assert_eq!(typed.parse::<Position>().unwrap().to_string(), json, "{typed}");
    }
}

#[test]
fn mistyped_literals_are_refused_with_a_hint() {
    let texts = [
        "[1,2", "1,2]", "(1 2)", "'a", "a\"", "[a]", "[1,,2]", "1.5", "1e9", ".5", "1/2", "[0.5]", "007", "00", "1,02",
    ];
    for typed in texts.into_iter().chain(["170141183460469231731687303715884105728", "{1: 2}", "'\\q'"]) {
        let error = typed.parse::<Position>().expect_err(typed);
        assert!(error.hint().is_some() && error.place().is_some(), "{typed}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["[", "set("] {
        let refusal = opening.repeat(grundy_model::MAX_NESTING + 1).parse::<Position>().err();
        assert_eq!(refusal.map(|error| error.kind()), Some(ErrorKind::Limit), "{opening}");
    }
}
