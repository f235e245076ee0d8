use grundy_model::{Budget, Builtin, Player, QuickRead, Result, Source, Start};
use grundy_text::joined;
use proptest::prelude::*;

use super::{load, seeded};
use crate::{DIGITS_BOARD, MOORE_NIM, NIM, SOLDIERS};

/// Each case's parts and settings, in short.
fn read(builtin: &Builtin, input: &str) -> Result<String> {
    let starts =
        load(builtin, false).as_reader().unwrap().read(&Source::new("in", input), Player::Zero, &Budget::default())?;
    Ok(joined(starts.iter().map(|start| joined(start.parts.iter().chain(start.settings.values()), " ")), "; "))
}

#[track_caller]
fn assert_refused(builtin: &Builtin, faults: &[(&str, (usize, usize), &str)]) {
    for &(input, place, cause) in faults {
        let error = read(builtin, input).expect_err(input);
        assert_eq!(error.place().map(|place| (place.line, place.column)), Some(place), "{input:?}: {error}");
        assert!(error.message().contains(cause), "{input:?}: {error}");
    }
}

#[test]
fn pasted_boards_read_like_a_clean_file() {
    for input in [
        "1\n2\n4 3\n1 2\n",
        "\u{feff}1\r\n2\r\n4 3\r\n1 2",
        "\n\n 1 \n\n2\t\n4\t3  \n \n1\u{a0}2\n\n",
        "1\n2\n43\n12\n",
        "1,\n2,\n4,3\n1, 2,\n,\n",
        "\"1\"\n\"2\"\n\"4\";\"3\"\n1;2\n",
        "Sample Input 0\n\n1\n2\n4 3\n1 2\n",
        "```text\n1\n2\n4 3\n1 2\n```\n",
        "2\n4 3\n1 2\n",
        "Input:\n2\n43\n12",
    ] {
        assert_eq!(read(&DIGITS_BOARD, input).as_deref(), Ok(r#"["43","12"]"#), "{input:?}");
    }
    assert_eq!(read(&DIGITS_BOARD, "2\n1\n4\n1\n3\n").as_deref(), Ok(r#"["4"]; ["3"]"#));
    assert_eq!(read(&DIGITS_BOARD, "0\n").as_deref(), Ok(""));
}

#[test]
fn a_faulty_board_is_located() {
    assert_refused(
        &DIGITS_BOARD,
        &[
            ("", (1, 1), "the number of cases is missing"),
            ("1\n2\n4 0\n1 2\n", (3, 3), "not `0`"),
            ("1\n2\n40\n12\n", (3, 2), "not `0`"),
            ("1\n2\n4 13\n1 2\n", (3, 3), "not `13`"),
            ("1\n3\n43 1\n", (3, 1), "not `43`"),
            ("1\n2\n4 -3\n1 2\n", (3, 3), "not `-3`"),
            ("1\n2\n4,,3\n1,2\n", (3, 3), "missing between"),
            ("1\n2\n4\n1 2\n", (3, 2), "too short"),
            ("1\n2\n4 3 2\n1 2\n", (3, 5), "too long"),
            ("1\n2\n432\n12\n", (3, 3), "too long"),
            ("1\n2\n4 3\n", (3, 4), "row 2 of 2 is missing"),
            ("2\n2\n4 3\n1 2\n", (4, 4), "case 2 of 2 is missing"),
            ("1\n1\n4\n1\n4\n", (4, 1), "left over"),
            ("1\n1\n4\nSample Output\nSecond\n", (4, 1), "left over"),
            ("1\n0\n", (2, 1), "at least 1"),
            ("-1\n", (1, 1), "at least 0"),
            ("x1\n2\n4 3\n1 2\n", (1, 1), "whole number"),
            ("99999999999999999999\n", (1, 1), "too large"),
            ("9000000000000000000\n9000000000000000000\n4\n", (3, 2), "too short"),
            ("3\n2 7 5\n2 0 5\n7 7 7\n", (3, 3), "not `0`"),
            ("3\n275\n27\n777\n", (3, 3), "should have 3"),
            ("3\n205\n275\n777\n", (2, 2), "not `0`"),
            ("2\n4 3\n1 2\n5 5\n", (4, 1), "left over"),
        ],
    );
}

#[test]
fn pasted_soldiers_read_like_a_clean_file() {
    for input in [
        "2 3 1\nR-G\nRG-\n",
        "2\t3\u{a0}1 \r\n\r\nr.g\r\nrg.",
        "inputCopy\n2,3,1\nR,-,G\nR;G;-\n",
        "2 3 1\nR \u{2013} G\nR G \u{2014}\n",
        "2 3 1\nR\u{2212}G\nRG\u{2011}\n",
    ] {
        assert_eq!(read(&SOLDIERS, input).as_deref(), Ok(r#"["R-G","RG-"] 1"#), "{input:?}");
    }
}

#[test]
fn a_faulty_grid_is_located() {
    assert_refused(
        &SOLDIERS,
        &[
            ("1 3 0\nR-G\n", (1, 5), "at least 1"),
            ("1 3\nR-G\n", (1, 4), "k (the most soldiers in a move) is missing"),
            ("1 3 1 1\nR-G\n", (1, 7), "should end"),
            ("R-G\nRG-\n", (1, 1), "whole number"),
            ("1 3 1\nRGG\n", (2, 3), "at most two"),
            ("1 3 1\nRxG\n", (2, 2), "not `x`"),
            ("1 4 1\nR\u{2014}G\n", (2, 4), "too short"),
            ("1 2 1\nR-G\n", (2, 3), "too long"),
            ("2 3 1\nR-G\n", (2, 4), "row 2 of 2 is missing"),
            ("1 3 1\nR-G\nR-G\n", (3, 1), "left over"),
            ("9000000000000000000 9000000000000000000 1\nR\n", (2, 2), "too short"),
        ],
    );
}

#[test]
fn heaps_are_read_and_their_faults_located() {
    assert_eq!(read(&NIM, "2\n3\n1 2\n3\n1\n0\n").as_deref(), Ok("1 2 3; 0"));
    assert_eq!(read(&MOORE_NIM, "1\n3 2\n3 5 6\n").as_deref(), Ok("[3,5,6] 2"));
    assert_refused(
        &NIM,
        &[
            ("1\n2\n1 2 3\n", (3, 5), "more than the 2 heaps"),
            ("1\n2\n1 -2\n", (3, 3), "at least 0"),
            ("1\n1\n1.5\n", (3, 1), "whole number"),
            ("1\n9000000000000000000\n1\n", (3, 2), "heap 2 of"),
        ],
    );
    assert_refused(&MOORE_NIM, &[("1\n1 0\n4\n", (2, 3), "at least 1")]);
}

const TOKENS: &[&str] = &[
    "1", "2", "4", "0", "\n", "\n", "\n", " ", ",", "G", "R", "-", "\u{2014}", "é", "ab", "\"", "1 2 1\n", "1\n",
    "\u{a0}",
];

/// Inputs in the judge's format, a few of whose boards are too large for the quick reader, and whether none is.
fn board_inputs() -> impl Strategy<Value = (String, bool)> {
    let board = prop_oneof![20 => 1..5_usize, 1 => 9..12_usize].prop_flat_map(|side| {
        let row = (prop::collection::vec(1..=9, side), prop::sample::select(&[" ", " ", "", ", "]));
        prop::collection::vec(row.prop_map(|(digits, gap)| joined(digits, gap) + "\n"), side)
    });
    prop::collection::vec(board, 0..6).prop_map(|boards| {
        let cases = boards.iter().map(|rows| format!("{}\n{}", rows.len(), rows.concat()));
        (format!("{}\n{}", boards.len(), joined(cases, "")), boards.iter().all(|rows| rows.len() <= 10))
    })
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn the_quick_reader_takes_only_what_the_full_one_does(
        (input, are_small) in board_inputs(),
        slips in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3_usize, prop::sample::select([TOKENS, &["", "+", "```"]].concat())),
            0..3,
        ),
    ) {
        let mut pieces: Vec<&str> = input.split("").collect();
        for &(place, removed, token) in &slips {
            let place = place.index(pieces.len());
            pieces.splice(place..pieces.len().min(place + removed), [token]);
        }
        let (input, budget) = (Source::new("in", pieces.concat()), Budget::default());
        let mut game = load(&DIGITS_BOARD, false);
        let reader = game.as_reader().unwrap();
        let shown = |start: &Start| format!("{start:?}");
        let (mut start, mut cases, mut last) = (Start::default(), Vec::new(), QuickRead::GaveUp);
        if let Some(mut read) = reader.quick_cases(&input, Player::One, &budget) {
            last = read(&mut start);
            while last == QuickRead::Case {
                cases.push(shown(&start));
                last = read(&mut start);
            }
        }
        prop_assert!(!slips.is_empty() || are_small == (last == QuickRead::End));
        match reader.read(&input, Player::One, &budget).map(|starts| starts.iter().map(shown).collect::<Vec<_>>()) {
            full if last == QuickRead::End => prop_assert_eq!(full, Ok(cases)),
            Ok(full) => prop_assert!(full.starts_with(&cases)),
            Err(_) => {}
        }
    }

    #[test]
    fn any_input_is_solved_or_its_fault_located(tokens in prop::collection::vec(prop::sample::select(TOKENS), 0..12)) {
        let (input, budget) = (Source::new("in", tokens.concat()), Budget::default());
        for builtin in [DIGITS_BOARD, SOLDIERS, NIM, MOORE_NIM] {
            let mut game = load(&builtin, false);
            match game.as_reader().unwrap().read(&input, Player::Zero, &budget) {
                Ok(starts) => prop_assert_eq!(game.judge(&starts, None, &budget).unwrap().len(), starts.len()),
                Err(error) => prop_assert!(error.to_string().contains(", column ")),
            }
        }
    }
}
