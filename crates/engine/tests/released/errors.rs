//! Errors, and the texts that they point into.

use std::ops::Range;

use grundy_engine::{Budget, Error, ErrorKind, Game, Options, Place, Result, Source, Start};

use crate::support::{builtin, fields, rule_file};

fields!(Place { source: String, line: usize, column: usize, length: usize });

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = std::convert::identity;
const _: fn(Result<u8, String>) -> std::result::Result<u8, String> = std::convert::identity;
const _: [fn(String) -> Error; 2] = [Error::invalid, Error::limit];
const _: fn() -> Error = Error::cancelled;
const _: fn(Error, Place) -> Error = Error::at;
const _: [fn(Error, String) -> Error; 2] = [Error::with_note, Error::with_hint];
const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(&Error) -> &str = Error::message;
const _: fn(&Error) -> Option<&Place> = Error::place;
const _: fn(&Error) -> &[String] = Error::notes;
const _: fn(&Error) -> Option<&str> = Error::hint;
const _: fn(String, String) -> Source = Source::new;
const _: fn(String, Vec<u8>) -> Result<Source> = Source::decode;
const _: [fn(&Source) -> &str; 2] = [Source::name, Source::text];
const _: fn(&Source, Range<usize>) -> Place = Source::place;
const _: fn(&Source, Range<usize>, String) -> Error = Source::error;

#[test]
fn a_callers_error_keeps_its_pieces() {
    let source = Source::new("in", "1\né xy\n");
    let error = source.error(5..7, "bad").with_note("first").with_note("second").with_hint("mend it");
    assert_eq!((error.message(), error.hint()), ("bad", Some("mend it")));
    assert_eq!(error.notes(), ["first", "second"]);
    let place = "  --> in, line 2, column 3\n 2 | é xy\n   |   ^^";
    assert_eq!(error.place().unwrap().to_string(), place);
    assert_eq!(error.to_string(), format!("bad\n{place}\nnote: first\nnote: second\nhint: mend it"));
    assert_eq!(Error::invalid("bad").at(source.place(5..7)), source.error(5..7, "bad"));

    let kinds = [Error::invalid("a"), Error::limit("b"), Error::cancelled()].map(|error| error.kind());
    assert_eq!(kinds, [ErrorKind::Invalid, ErrorKind::Limit, ErrorKind::Cancelled]);
}

#[test]
fn an_error_in_the_rules_is_located_and_leaves_the_game_usable() {
    let (mut game, budget) = (rule_file("halves.py"), Budget::default());
    let error = game.solve(&Start::at(3), &budget).unwrap_err();
    let Place { source, line, column, length, .. } = error.place().unwrap();
    assert_eq!(
        (error.kind(), source.as_str(), [*line, *column, *length]),
        (ErrorKind::Invalid, game.name(), [3, 15, 15])
    );
    assert!(error.hint().is_some() && !error.notes().is_empty());
    assert!(game.solve(&Start::at(0), &budget).is_ok());
}

#[test]
fn bad_names_and_positions_are_invalid() {
    let budget = Budget::default();
    assert_eq!(Game::load("nmi", &Options::default(), &budget).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(Game::builtin("nim", &Options::default().set("K", 2)).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(builtin("nim").solve(&Start::at("x"), &budget).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn texts_are_decoded_and_tidied() {
    let clean = Source::new("in", "\u{feff}1 \u{2013}\r\n2\r\x1a");
    assert_eq!((clean.name(), clean.text()), ("in", "1 \u{2013}\n2\n"));
    for saved in ["\u{feff}1 \u{2013}\r\n2\r", "1 \u{2013}\n2\n"] {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect();
        for bytes in [saved.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), b"1 \x96\n2\n".to_vec()] {
            assert_eq!(Source::decode("in", bytes).as_ref(), Ok(&clean));
        }
    }
    let error = Source::decode("in", b"1\n23\xe9".to_vec()).unwrap_err();
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((2, 3)));
}
