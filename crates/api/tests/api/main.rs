//! Tests of the questions that have logic of their own. The server's tests cover the JSON of all.

mod page;

use std::collections::BTreeSet;

use grundy_api::questions::Play;
use grundy_api::{Played, Rules, Session, Setup, Side, Situation};
use grundy_engine::pictures::{Formation, Step};
use grundy_engine::{
    Budget, Ending, Game, Match, Options, Player, Point, Position, Quantity, Source, Span, Start, Winner,
};

const NAMESAKES: &str = "
from grundy import move
def moves(n):
    for take in (1, 2, 3):
        if take <= n:
            yield move(n - take, name='take some')
";

fn builtin(name: &str, misere: bool) -> Game {
    Game::builtin(name, &Options::default().misere(misere)).unwrap()
}

fn session(rules: Rules, misere: bool) -> Session {
    Session::new(Setup { rules, options: Options::default().misere(misere) }, |_| None)
}

fn named(name: &str, misere: bool) -> Session {
    session(Rules::Builtin(name.to_owned()), misere)
}

fn rules(text: &str) -> Session {
    session(Rules::Text(Source::new("rules", text)), false)
}

fn situation(session: &mut Session, start: &Start, played: &[Played], side: Side, limit: usize) -> Situation {
    let question = Play {
        need: None,
        wins: None,
        figures: None,
        as_far_as_legal: None,
        at: start.clone().into(),
        player: None,
        played: Some(played.to_vec()),
        side: Some(side),
        limit: Some(limit),
    };
    session.ask(question, &Budget::default()).unwrap()
}

fn start(parts: &[&str]) -> Start {
    Start::sum(parts.iter().map(|part| part.parse::<Position>().unwrap()))
}

/// A game of every kind: Grundy values by kernel and by search, misère, endings, cycles, sides and scores.
fn games() -> Vec<(Session, Start)> {
    let board = |seed| builtin("digits-board", false).random_grid(4, 5, seed).unwrap();
    vec![
        (named("digits-board", false), Start::sum([board(1), board(2)])),
        (named("digits-board", true), start(&[r#"["43","12"]"#])),
        (named("octal:0.77", false), start(&["9", "4", "6"])),
        (named("nim", true), start(&["3", "1", "4"])),
        (named("soldiers", false), start(&[r#"["G--R-","-R--G"]"#])),
        (rules(NAMESAKES), start(&["10", "3"])),
        (rules(include_str!("../../../../examples/cutting-game.py")), start(&["6,4", "3,5"])),
        (rules(include_str!("../../../../examples/cat-and-mouse.py")), start(&["1,2"])),
        (rules(include_str!("../../../../examples/deque.py")), start(&["10,80,90,30,20"])),
        (rules(include_str!("../../../../examples/tic-tac-toe.py")), start(&["X...O...."])),
    ]
}

#[test]
fn every_rating_is_what_solving_the_position_after_the_move_gives() {
    let budget = &Budget::default();
    for (mut session, start) in games() {
        let (mut line, mut reference) = (Vec::new(), Match::new(start.clone()));
        for turn in 0..30 {
            let now = situation(&mut session, &start, &line, Side::Both, usize::MAX);
            let game = session.game(budget).unwrap();
            assert_eq!(now.result, reference.result(game, budget).unwrap(), "{game:?}");
            assert_eq!(now.points.unwrap_or_default(), reference.points());
            assert_eq!(now.reply.is_none(), now.result.is_some());
            if now.result.is_some() {
                break;
            }
            assert_eq!(now.at, reference.current().parts);
            let legal = game.moves(reference.current(), usize::MAX, budget).unwrap();
            assert_eq!(now.moves.len(), legal.len());
            let [first, second] = reference.points();
            let lead = if reference.first_to_move() { first - second } else { second - first };
            for (rated, candidate) in now.moves.iter().zip(&legal) {
                assert_eq!((rated.played.part, &rated.played.text), (candidate.part, &candidate.text));
                let left = game.solve(&reference.current().after(candidate), budget).unwrap();
                let margin = left.score.map(|theirs| lead as i64 + candidate.points - theirs);
                let by_margin = margin.map(|margin| Ending::for_mover(Winner::of_score(margin)));
                assert_eq!(rated.result, candidate.ends.or(by_margin).unwrap_or(Ending::for_last_mover(left.winner)));
                assert!(rated.grundy.is_none() || rated.grundy == left.grundy, "{game:?} {rated:?}");
                for (value, piece) in rated.values.iter().flatten().zip(candidate.to.iter().skip(candidate.part)) {
                    assert_eq!(Some(*value), game.solve(&Start::at(piece.clone()), budget).unwrap().grundy);
                }
            }
            let reply = now.moves.iter().find(|rated| Some(&rated.played) == now.reply.as_ref()).unwrap();
            assert_eq!(Some(reply.result), now.outlook, "{game:?}");

            let chosen = (7 * turn + 2) % legal.len();
            line.push(now.moves[chosen].played.clone());
            reference.play(legal[chosen].clone());
        }
    }
}

#[test]
fn the_engines_move_replays_from_its_name_even_among_namesakes() {
    let (mut session, start) = (rules(NAMESAKES), Start::at(11));
    let replied = situation(&mut session, &start, &[], Side::Second, 0);
    assert_eq!(replied.played, [Played { part: 0, text: "take some".to_owned(), nth: 2 }]);
    let replayed = situation(&mut session, &start, &replied.played, Side::Both, 0);
    assert_eq!([replied.at, replayed.at], [vec![Position::Int(8)], vec![Position::Int(8)]]);
}

#[test]
fn a_name_with_spaces_around_it_replays() {
    let mut session =
        rules("from grundy import move\ndef moves(n):\n  if n: yield move(0, name='a'); yield move(n - 1, name=' a ')");
    let played = Played { part: 0, text: " a ".to_owned(), nth: 0 };
    assert_eq!(situation(&mut session, &Start::at(5), &[played], Side::Both, 0).at, [Position::Int(4)]);
}

#[test]
fn moves_in_one_part_are_taken_back_as_whole_moves() {
    let budget = &Budget::default();
    for (mut session, start) in games() {
        let game = session.game(budget).unwrap();
        let (mut played, mut earlier) = (Match::new(start), Vec::new());
        while let Some(whole) =
            game.moves(played.current(), usize::MAX, budget).unwrap().pop().filter(|_| earlier.len() < 20)
        {
            let before = played.current().clone();
            earlier.push((before.parts.clone(), played.points(), whole.clone()));
            let local = game.moves(&before.alone(whole.part), usize::MAX, budget).unwrap().pop().unwrap();
            played.play_in_part(whole.part, local);
            assert_eq!(played.current().parts, whole.to);
            let same_mover = earlier.iter().rev().skip(1).step_by(2);
            assert_eq!(played.repeats(), same_mover.map(|(parts, ..)| parts).any(|parts| *parts == whole.to));
        }
        assert!(!earlier.is_empty());
        for (parts, points, whole) in earlier.into_iter().rev() {
            assert_eq!(played.undo(), Some(whole));
            assert_eq!((&played.current().parts, played.points()), (&parts, points));
        }
        assert_eq!(played.undo(), None);
    }
}

#[test]
fn a_huge_heap_lists_a_few_moves_and_still_has_its_best() {
    let now = situation(&mut named("nim", false), &Start::sum([1_000_000_000_000_000_000, 5]), &[], Side::Both, 5);
    assert_eq!((now.moves.len(), now.parts[0].more, now.parts[1].more), (10, true, false));
    assert_eq!(now.reply.unwrap().text, "take 999999999999999995");
}

/// Builds every move step by step, and holds them to the game's own list of moves.
fn assert_steps_build_the_legal_moves(start: &Start) {
    let (mut game, budget) = (builtin("soldiers", false), &Budget::default());
    let (mut built, mut open) = (BTreeSet::new(), vec![(Vec::new(), None)]);
    while let Some((steps, promised)) = open.pop() {
        let formation = Formation::new(start, &steps, budget).unwrap();
        assert_eq!(formation.result, promised);
        if let Some(text) = &formation.text {
            let after = start.after(&game.find_move(start, 0, text, budget).unwrap());
            assert_eq!(promised, Some(Ending::for_last_mover(game.solve(&after, budget).unwrap().winner)));
            assert_eq!(after.parts, [Position::tuple(formation.rows.iter().map(|row| row.cells.as_str()))]);
            built.insert(after.parts);
        }
        for next in formation.destinations {
            let step = Step { row: next.row, from: next.from, to: next.to };
            open.push(([&steps[..], &[step]].concat(), Some(next.result)));
        }
    }
    assert_eq!(built, game.moves(start, usize::MAX, budget).unwrap().into_iter().map(|legal| legal.to).collect());
}

#[test]
fn destinations_build_exactly_the_legal_moves() {
    let written = [r#"["-GG--","G--R-","R--G-"]"#, r#"["GG","RR","-G"]"#, r#"["-R--R","--G--","-G-R-"]"#];
    let random = (0..6).map(|seed| builtin("soldiers", false).random_grid(3, 5, seed).unwrap());
    for grid in written.iter().map(|grid| grid.parse().unwrap()).chain(random) {
        for (k, player) in [(1, Player::Zero), (2, Player::One), (3, Player::Zero)] {
            assert_steps_build_the_legal_moves(&Start::at(grid.clone()).set("K", k).with_player(player));
        }
    }
}

#[test]
fn a_formation_shows_gaps_sums_and_free_rows() {
    let start = start(&[r#"["G-----R","-R---G-","RG-----","--R----","G-R----"]"#]).set("K", 2);
    let formation = Formation::new(&start, &[], &Budget::default()).unwrap();
    let rows: Vec<_> = formation.rows.iter().map(|row| (row.gap, row.free_for)).collect();
    assert_eq!(rows, [(Some(5), None), (Some(3), None), (Some(0), None), (None, Some(Player::One)), (Some(1), None)]);
    assert_eq!((formation.column_sums, formation.remainders), (vec![1, 1, 3], vec![1, 1, 0]));
    let past_the_enemy = Step { row: 4, from: 0, to: 3 };
    assert!(Formation::new(&start, &[past_the_enemy], &Budget::default()).is_err());
}

#[test]
fn a_plot_holds_exactly_the_bands_of_the_tables_values() {
    let budget = &Budget::default();
    let span = Span::new(Some(Point::Single(17)), Point::Single(3000)).unwrap();
    for (name, columns) in [("octal:0.6", 100), ("octal:0.77", 4000), ("nim", 7)] {
        let mut game = builtin(name, false);
        let plot = game.bands(&span, Player::Zero, columns, budget).unwrap();
        let expected: BTreeSet<_> = (0..span.count())
            .map(|index| {
                let value = game.solve(&Start::at(span.point(index)), budget).unwrap().grundy.unwrap().0;
                (index / plot.per_column, (value - plot.least as u64) / plot.per_band)
            })
            .collect();
        let drawn = (0..).zip(&plot.columns).flat_map(|(column, runs)| {
            runs.iter().flat_map(move |&[first, last]| (first..=last).map(move |band| (column, u64::from(band))))
        });
        assert_eq!(drawn.collect::<BTreeSet<_>>(), expected, "{name}");
        assert!(plot.columns.len() as u64 <= columns);
    }
}

#[test]
fn a_plot_without_values_shows_who_wins() {
    let span = Span::new(None, Point::Single(2)).unwrap();
    let plot = builtin("nim", true).bands(&span, Player::Zero, 10, &Budget::default()).unwrap();
    assert_eq!((plot.about, plot.least, plot.second_wins), (Quantity::Winner, -1, 1));
    assert_eq!(plot.columns, [[[2, 2]], [[0, 0]], [[2, 2]]]);
}
