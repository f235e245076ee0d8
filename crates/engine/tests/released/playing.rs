//! Moves, and a game in progress.

use grundy_engine::{Budget, Ending, Game, Match, Move, Player, Position, Result, Start, Winner};

use crate::support::{assert_json, builtin, rule_file};

const _: fn(&mut Game, &Start, usize, &Budget) -> Result<Vec<Move>> = Game::moves;
const _: fn(&mut Game, &Start, usize, &str, &Budget) -> Result<Move> = Game::find_move;
const _: fn(&mut Game, &Start, &Budget) -> Result<Option<Move>> = Game::reply;
const _: fn(&Game, &Position) -> Vec<String> = Game::draw;
const _: fn(&Game, Player) -> Option<&'static str> = Game::side_name;
const _: fn(Start) -> Match = Match::new;
const _: fn(&Match) -> &Start = Match::current;
const _: fn(&Match) -> usize = Match::plies;
const _: [fn(&Match) -> bool; 2] = [Match::first_to_move, Match::repeats];
const _: fn(&mut Match, Move) = Match::play;
const _: fn(&mut Match) -> Option<Move> = Match::undo;
const _: fn(&Match) -> [i128; 2] = Match::points;
const _: fn(&Match, &mut Game, &Budget) -> Result<Option<Winner>> = Match::result;

#[test]
fn moves_are_listed_and_found_by_their_text() {
    let (mut nim, start, budget) = (builtin("nim"), Start::sum([1, 5]), Budget::default());
    let moves = nim.moves(&start, 2, &budget).unwrap();
    assert_json!(moves, [{"text": "take 1", "to": [0, 5], "part": 0}, {"text": "take 1", "to": [1, 4], "part": 1}]);
    assert_eq!(nim.find_move(&start, 1, " take 1 ", &budget).unwrap(), moves[1]);
    assert!(nim.find_move(&start, 2, "take 1", &budget).is_err());
    let after = start.after(&moves[1]);
    assert_eq!((after.parts, after.player), (moves[1].to.clone(), Player::One));
    assert_eq!(nim.reply(&Start::at(0), &budget), Ok(None));
}

#[test]
fn games_draw_their_parts_and_name_their_sides() {
    let soldiers = builtin("soldiers");
    assert_eq!([Player::Zero, Player::One].map(|side| soldiers.side_name(side)), [Some("Green"), Some("Red")]);
    assert_eq!(builtin("nim").side_name(Player::Zero), None);
    assert_eq!(rule_file("wythoff.py").draw(&Position::tuple([2, 3])), ["[2,3]"]);
}

#[test]
fn a_match_counts_points_and_takes_moves_back() {
    let (mut game, budget) = (rule_file("deque.py"), Budget::default());
    let mut played = Match::new(Start::at(Position::tuple([10, 80, 90, 30])));
    while let Some(reply) = game.reply(played.current(), &budget).unwrap() {
        assert_eq!(played.result(&mut game, &budget), Ok(None));
        played.play(reply);
    }
    assert_eq!((played.plies(), played.first_to_move(), played.points()), (4, true, [110, 100]));
    assert_eq!(played.result(&mut game, &budget), Ok(Some(Winner::First)));
    assert_eq!(played.undo().map(|last| last.points), Some(10));
    assert_eq!((played.plies(), played.first_to_move(), played.points()), (3, false, [110, 90]));
    assert_eq!(played.current().parts, [Position::tuple([10])]);
    assert_eq!(Match::new(Start::at(1)).undo(), None);
}

#[test]
fn a_match_has_no_parts_after_a_move_that_ends_it() {
    let (mut game, budget, mut played) = (rule_file("namesakes.py"), Budget::default(), Match::new(Start::at(4)));
    let resign = game.find_move(played.current(), 0, "resign", &budget).unwrap();
    assert_eq!(resign.ends, Some(Ending::Loss));
    played.play(resign);
    assert!(played.current().parts.is_empty());
    assert_eq!(played.result(&mut game, &budget), Ok(Some(Winner::Second)));
}

#[test]
fn a_match_sees_a_position_come_back() {
    let (mut game, budget, mut played) =
        (rule_file("token-on-a-graph.py"), Budget::default(), Match::new(Start::at(1)));
    for repeats in [false, true] {
        played.play(game.moves(played.current(), 1, &budget).unwrap().remove(0));
        assert_eq!(played.repeats(), repeats);
    }
}
