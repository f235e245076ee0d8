//! Tables, plots, periods and checkpoints.

use std::fs;
use std::path::{Path, PathBuf};

use grundy_engine::{
    Budget, Error, Game, Nimber, Period, Player, Plot, Point, Result, Row, Rows, Span, Start, Summary, Winner,
};

use crate::support::{FILES, assert_json, builtin, fields, rule_file};

fields!(Row { winner: Winner, grundy: Option<Nimber>, score: Option<i64> });
fields!(Summary { count: u64, largest: Option<i128>, largest_at: Option<Point>, sum: Option<i128> });
fields!(Summary { second_wins: u64, draws: u64 });
fields!(Period { proved: bool, preperiod: Option<u64>, period: Option<u64>, computed: u64 });
fields!(Period { periodic_part: Option<Vec<Nimber>>, exceptions: Option<Vec<(u64, Nimber)>> });

const _: fn(Option<Point>, Point) -> Result<Span> = Span::new;
const _: [fn(&Span) -> Point; 2] = [Span::from, Span::to];
const _: [fn(&Span) -> u64; 2] = [Span::count, Span::columns];
const _: fn(&Span, u64) -> Point = Span::point;
const _: fn(Span) -> Box<dyn Iterator<Item = Point> + Send> = |span| Box::new(Span::points(span));
const _: fn(&Row) -> Option<i128> = Row::value;
const _: fn(Rows<'static>) -> usize = Rows::count;
const _: fn(Rows<'_>) -> Box<dyn Iterator<Item = Row> + Send + '_> = |rows| Box::new(Rows::iter(rows));
const _: fn(&mut Game, &Span, Player, &Budget, fn(Rows<'_>) -> Result<()>) -> Result<()> = Game::table;
const _: fn(&mut Game, &Span, Player, &Budget) -> Result<Summary> = Game::summary;
const _: fn(&mut Game, &Span, Player, &Budget) -> Result<Plot> = Game::plot;
const _: fn(&Plot) -> String = Plot::svg;
const _: fn(&Plot) -> Vec<u8> = Plot::png;
const _: fn(&mut Game, Option<u64>, &Budget) -> Result<Period> = Game::period;
const _: fn(&mut Game) -> u64 = Game::heaps_computed;
const _: fn(&mut Game, PathBuf, &Budget) -> Result<()> = Game::use_checkpoint;
const _: fn(&mut Game) -> Result<()> = Game::compute_every_value;

fn up_to(last: i64) -> Span {
    Span::new(None, Point::Single(last)).unwrap()
}

#[test]
fn pairs_run_with_the_second_number_fastest() {
    let span = Span::new(Some(Point::Pair(1, -1)), Point::Pair(2, 1)).unwrap();
    assert_eq!((span.from(), span.to(), span.count(), span.columns()), (Point::Pair(1, -1), Point::Pair(2, 1), 6, 3));
    assert_eq!((span.point(3), span.points().nth(1)), (Point::Pair(2, -1), Some(Point::Pair(1, 0))));
    assert!(Span::new(Some(Point::Single(1)), Point::Single(0)).is_err());
}

#[test]
fn rows_of_every_width_read_alike() {
    let mixed = [0, 7].map(|value| Row::from(Nimber(value)));
    assert_json!(mixed, [{"winner": "second", "grundy": 0, "score": null}, {"winner": "first", "grundy": 7}]);
    let narrow = [Rows::Values8(&[0_u8, 7]), Rows::Values16(&[0_u16, 7]), Rows::Values32(&[0_u32, 7])];
    for rows in narrow.into_iter().chain([Rows::Mixed(&mixed)]) {
        assert_eq!((rows.count(), rows.iter().collect::<Vec<_>>()), (2, mixed.to_vec()));
    }
    assert_eq!(Row::from(&builtin("nim").solve(&Start::at(7), &Budget::default()).unwrap()), mixed[1]);
}

#[test]
fn a_table_goes_to_its_sink_until_that_fails() {
    let (mut kayles, budget, mut values) = (builtin("octal:0.77"), Budget::default(), Vec::new());
    let sink = |rows: Rows<'_>| {
        values.extend(rows.iter().filter_map(|row| row.value()));
        Ok(())
    };
    kayles.table(&up_to(10), Player::Zero, &budget, sink).unwrap();
    assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2]);
    assert_eq!(
        kayles.table(&up_to(10), Player::Zero, &budget, |_| Err(Error::limit("full"))),
        Err(Error::limit("full"))
    );
}

#[test]
fn a_table_is_summed_up_and_drawn() {
    let (mut game, budget) = (rule_file("stick-game.py"), Budget::default());
    let summary = game.summary(&up_to(13), Player::Zero, &budget).unwrap();
    assert_json!(summary, {"count": 14, "largest": 3, "largest_at": 5, "sum": 18, "second_wins": 4, "draws": 0});
    assert_json!(Summary::default(), {"count": 0, "largest": null, "largest_at": null, "sum": null});
    let plot = game.plot(&up_to(13), Player::Zero, &budget).unwrap();
    assert!(plot.svg().starts_with("<svg") && plot.png().starts_with(b"\x89PNG"));
}

#[test]
fn a_period_is_proved_or_not_reported() {
    let budget = Budget::default();
    assert_json!(builtin("subtraction:2,4,7").period(None, &budget).unwrap(), {
        "proved": true, "preperiod": 8, "period": 3, "computed": 18, "periodic_part": [0, 2, 1],
        "exceptions": [[1, 0], [3, 1], [5, 2], [7, 3]]
    });
    let unproved = builtin("octal:0.77").period(Some(99), &budget).unwrap();
    assert_json!(unproved, {"proved": false, "period": null, "computed": 100});
    assert_eq!((Period::default().proved, Period::MOST_LISTED), (false, 4096_usize));
    assert!(builtin("nim").period(None, &budget).is_err());
}

#[test]
fn every_value_is_computed_on_request() {
    let mut kayles = builtin("octal:0.77");
    kayles.compute_every_value().unwrap();
    kayles.summary(&up_to(9999), Player::Zero, &Budget::default()).unwrap();
    assert_eq!((kayles.heaps_computed(), builtin("nim").heaps_computed()), (10_000, 0));
    assert!(builtin("nim").compute_every_value().is_err());
}

#[test]
fn a_version_1_checkpoint_is_resumed_and_extended() {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("officers-{}.ckpt", std::process::id()));
    fs::write(&copy, fs::read(format!("{FILES}/officers-v1.ckpt")).unwrap()).unwrap();
    let budget = Budget::default();
    let summary = |game: &mut Game| game.summary(&up_to(2999), Player::Zero, &budget).unwrap();
    for stored in [1000, 3000] {
        let mut officers = builtin("octal:0.6");
        officers.use_checkpoint(&copy, &budget).unwrap();
        assert_eq!(officers.heaps_computed(), stored);
        assert_eq!(summary(&mut officers), summary(&mut builtin("octal:0.6")));
    }
    fs::remove_file(copy).unwrap();
}
