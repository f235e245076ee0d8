use std::collections::BTreeSet;

use grundy_model::{Budget, Ending, Options, Player, Point, Position, Source, Span, Start, Winner};

use super::{Formation, Line, Played, Plot, Step, random_grid};
use crate::{Game, Match};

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

fn rules(text: &str) -> Game {
    Game::from_rules(Source::new("rules", text), &Options::default(), &Budget::default()).unwrap()
}

fn start(parts: &[&str]) -> Start {
    Start::sum(parts.iter().map(|part| part.parse::<Position>().unwrap()))
}

/// A game of every kind: Grundy values by kernel and by search, misère, endings, cycles, sides and scores.
fn games() -> Vec<(Game, Start)> {
    let board = |seed| random_grid("digits-board", 4, 5, seed).unwrap();
    vec![
        (builtin("digits-board", false), Start::sum([board(1), board(2)])),
        (builtin("digits-board", true), start(&[r#"["43","12"]"#])),
        (builtin("octal:0.77", false), start(&["9", "4", "6"])),
        (builtin("nim", true), start(&["3", "1", "4"])),
        (builtin("soldiers", false), start(&[r#"["G--R-","-R--G"]"#])),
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
    for (mut game, start) in games() {
        let (mut line, mut reference) = (Line::new(start.clone()), Match::new(start));
        for turn in 0..30 {
            let now = line.situation(&mut game, usize::MAX, budget).unwrap();
            assert_eq!(now.result, reference.result(&mut game, budget).unwrap(), "{game:?}");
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
            line.play(&mut game, &now.moves[chosen].played, budget).unwrap();
            reference.play(legal[chosen].clone());
        }
    }
}

#[test]
fn the_engines_move_replays_from_its_name_even_among_namesakes() {
    let (mut game, budget) = (rules(NAMESAKES), &Budget::default());
    let (mut line, mut replayed) = (Line::new(Start::at(11)), Line::new(Start::at(11)));
    line.play_reply(&mut game, budget).unwrap();
    let played = line.situation(&mut game, 0, budget).unwrap().played;
    assert_eq!(played, [Played { part: 0, text: "take some".to_owned(), nth: 2 }]);
    replayed.play(&mut game, &played[0], budget).unwrap();
    assert_eq!([&line.current().parts, &replayed.current().parts], [&[Position::Int(8)]; 2]);
}

#[test]
fn a_huge_heap_lists_a_few_moves_and_still_has_its_best() {
    let line = Line::new(Start::sum([1_000_000_000_000_000_000, 5]));
    let now = line.situation(&mut builtin("nim", false), 5, &Budget::default()).unwrap();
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
    let random = (0..6).map(|seed| random_grid("soldiers", 3, 5, seed).unwrap());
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
    assert_eq!(rows, [(Some(5), None), (Some(3), None), (Some(0), None), (None, Some(1)), (Some(1), None)]);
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
        let plot = Plot::new(&mut game, &span, Player::Zero, columns, budget).unwrap();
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
    let plot = Plot::new(&mut builtin("nim", true), &span, Player::Zero, 10, &Budget::default()).unwrap();
    assert_eq!((plot.about, plot.least, plot.second_wins), ("winner", -1, 1));
    assert_eq!(plot.columns, [[[2, 2]], [[0, 0]], [[2, 2]]]);
}
