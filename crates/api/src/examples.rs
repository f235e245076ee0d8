//! The rule files in the editor's menu, each with a position and a range worth looking at.

use serde::Serialize;
use ts_rs::TS;

/// `at`, `from` and `to` are typed text. Without `to`, the positions are neither numbers nor pairs.
#[derive(Serialize, TS)]
pub(crate) struct Example {
    name: &'static str,
    title: &'static str,
    rules: &'static str,
    at: &'static str,
    from: &'static str,
    to: &'static str,
}

macro_rules! examples {
    ($(($name:literal, $title:literal, $at:literal, $from:literal, $to:literal),)*) => {
        &[$(Example {
            name: $name,
            title: $title,
            rules: include_str!(concat!("../../../examples/", $name, ".py")),
            at: $at,
            from: $from,
            to: $to,
        }),*]
    };
}

pub(crate) const EXAMPLES: &[Example] = examples![
    ("wythoff", "Wythoff's game", "7, 9", "0, 0", "40, 40"),
    ("subtract-a-square", "Subtract a square", "29", "0", "500"),
    ("stick-game", "Stick Game", "17", "0", "60"),
    ("nim-game-two", "Nim Game II", "5\n7\n3", "0", "40"),
    ("coprime-nim", "Coprime Nim", "9\n14", "0", "300"),
    ("deleting-divisors", "Deleting Divisors", "24", "1", "200"),
    ("benches", "Benches", "8\n5", "0", "200"),
    ("dawsons-chess", "Dawson's chess", "12", "0", "200"),
    ("grundys-game", "Grundy's Game", "13", "1", "1500"),
    ("interesting-game", "Interesting Game", "15", "1", "300"),
    ("lieges-of-legendre", "Lieges of Legendre", "3, 1\n4, 1", "0, 1", "30, 10"),
    ("fibonacci-nim", "Fibonacci Nim", "20, 19", "0, 1", "40, 40"),
    ("chessboard-game", "A Chessboard Game", "7, 8", "1, 1", "15, 15"),
    ("cutting-game", "Cutting Game", "6, 4", "2, 2", "30, 30"),
    ("cat-and-mouse", "Cat and Mouse", "1, 2", "1, 1", "5, 5"),
    ("token-on-a-graph", "A token on a graph", "2", "1", "3"),
    ("another-game", "Another Game", "1, 2, 3", "0, 0", "12, 12"),
    ("misere-nim", "Misère Nim", "2, 3, 4", "0, 0", "12, 12"),
    ("moores-nim", "Moore's Nim", "2, 3, 4", "", ""),
    ("stair-game", "Stair Game", "0, 2, 1, 3", "0, 0", "12, 12"),
    ("chomp", "Chomp", "5, 5, 5", "", ""),
    ("flip-game", "Flip Game II", "++++++++", "", ""),
    ("tic-tac-toe", "Tic-tac-toe", ".........", "", ""),
    ("domineering", "Domineering", "[\"....\", \"....\", \"....\"]", "", ""),
    ("toads-and-frogs", "Toads and Frogs", "TTT..FFF", "", ""),
    ("cutcake", "Cutcake", "4, 7", "1, 1", "12, 12"),
    ("shiritori", "Shiritori", "abcd", "", ""),
    ("deque", "Deque", "10, 80, 90, 30, 20, 50", "", ""),
    ("digits-board", "Digits Square Board", "[\"432\", \"127\"]", "", ""),
    ("soldiers", "Soldiers", "[\"G--R-\", \"-R-G-\"]", "", ""),
];
