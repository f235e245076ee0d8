//! Loading a game, and asking who wins.

use grundy_engine::{
    Answer, Block, Budget, Ending, Explanation, Game, GameInfo, Move, Nimber, Options, Player, Position, Result,
    Source, Start, Winner, games,
};

use crate::support::{assert_json, builtin, fields, rule_file};

fields!(GameInfo { name: &'static str, summary: &'static str });
fields!(GameInfo { example: &'static str, settings: &'static [&'static str] });
fields!(Answer { winner: Winner, grundy: Option<Nimber>, score: Option<i64> });
fields!(Answer { plies: Option<u64>, best_move: Option<Move> });
fields!(Move { text: String, to: Vec<Position>, ends: Option<Ending>, part: usize, points: i64, named: bool });
fields!(Explanation { answer: Answer, blocks: Vec<Block> });

const _: fn(&str, &Options, &Budget) -> Result<Game> = Game::load;
const _: fn(Source, &Options, &Budget) -> Result<Game> = Game::from_rules;
const _: fn(&str, &Options) -> Result<Game> = Game::builtin;
const _: fn(&Game) -> &str = Game::name;
const _: [fn(&Game) -> bool; 3] = [Game::is_partizan, Game::is_misere, Game::is_scoring];
const _: fn(&mut Game, &Start, &Budget) -> Result<Answer> = Game::solve;
const _: fn(&mut Game, &[Start], &Budget) -> Result<Vec<Answer>> = Game::solve_all;
const _: fn(&mut Game, &Start, &Budget) -> Result<Explanation> = Game::explain;
const _: fn(&Game) -> Result<()> = Game::require_reader;
const _: fn(&mut Game, &Source, Player, &Budget) -> Result<Vec<Start>> = Game::read;
const _: fn(&mut Game, &[Start], &Budget) -> Result<Vec<String>> = Game::judge;
const _: fn(&mut Game, &Start, &Answer, usize, &Budget) -> Result<String> = Game::verdict;

#[test]
fn the_catalogue_keeps_its_games() {
    for name in ["digits-board", "soldiers", "nim", "moore-nim", "subtraction:SET", "octal:CODE", "grundys-game"] {
        assert!(games().any(|game| game.name == name), "{name}");
    }
    let info: GameInfo = games().find(|game| game.name == "soldiers").unwrap();
    assert_json!(info, {"name": "soldiers", "summary": info.summary, "example": info.example, "settings": ["K"]});
    assert!(
        builtin("soldiers").solve(&Start::at(info.example.parse::<Position>().unwrap()), &Budget::default()).is_ok()
    );
}

#[test]
fn games_know_their_kind() {
    let kind = |game: Game| [game.is_partizan(), game.is_misere(), game.is_scoring()];
    assert_eq!(kind(builtin("soldiers")), [true, false, false]);
    assert_eq!(
        kind(Game::load("nim", &Options::default().misere(true), &Budget::default()).unwrap()),
        [false, true, false]
    );
    assert_eq!(kind(rule_file("deque.py")), [false, false, true]);
    assert_eq!(builtin("octal:.77").name(), "octal:.77");
}

#[test]
fn answers_have_the_command_lines_json() {
    let budget = Budget::default();
    let answer = builtin("nim").solve(&Start::sum([3, 5]), &budget).unwrap();
    assert_json!(answer, {
        "winner": "first", "grundy": 6, "score": null, "plies": null,
        "move": {"text": "take 2", "to": [3, 3], "ends": null, "part": 1}
    });
    assert!(answer.best_move.unwrap().named);
    let answer = rule_file("deque.py").solve(&Start::at(Position::tuple([10, 80, 90, 30])), &budget).unwrap();
    assert_json!(answer, {"score": 10, "move": {"text": "right", "to": [[10, 80, 90]], "points": 30}});
    let answer = rule_file("token-on-a-graph.py").solve(&Start::at(2), &budget).unwrap();
    assert_eq!((answer.plies, answer.best_move.unwrap().named), (Some(1), false));
}

#[test]
fn a_start_overrides_the_games_settings() {
    let (budget, rules) =
        (Budget::default(), Source::new("mine", "K = 1\ndef moves(n):\n    return range(max(n - K, 0), n)"));
    let mut game = Game::from_rules(rules, &Options::default().set("K", 2), &budget).unwrap();
    let answers = game.solve_all(&[Start::at(7), Start::at(7).set("K", 4)], &budget).unwrap();
    assert_eq!((game.name(), answers[0].grundy, answers[1].grundy), ("mine", Some(Nimber(1)), Some(Nimber(2))));
    assert!(game.require_reader().is_err());
    assert!(builtin("nim").solve(&Start::at(7).set("K", 4), &budget).is_err());
}

#[test]
fn a_judges_input_gets_the_judges_words() {
    let (mut game, budget) = (rule_file("nim-game-two.py"), Budget::default());
    game.require_reader().unwrap();
    let starts = game.read(&Source::new("input", "2  2 5 1  1 3"), Player::One, &budget).unwrap();
    assert_eq!((&starts[0].parts, starts[0].player), (&vec![5.into(), 1.into()], Player::One));
    assert_eq!(game.judge(&starts, &budget).unwrap(), ["second", "first"]);
    let answer = game.solve(&starts[1], &budget).unwrap();
    assert_eq!(game.verdict(&starts[1], &answer, 1, &budget).unwrap(), "first");
}

#[test]
fn an_explanation_is_prose_and_figures() {
    let explanation = builtin("nim").explain(&Start::sum([3, 5]), &Budget::default()).unwrap();
    assert_eq!(explanation.answer.winner, Winner::First);
    let [Block::Text(text), Block::Figure(lines), ..] = &explanation.blocks[..] else { panic!("{explanation:?}") };
    assert!(text.starts_with("Bouton's theorem"));
    assert!(explanation.to_string().contains(&format!("\n\n    {}\n", lines[0])));
    let _: (fn(String) -> Block, fn(Vec<String>) -> Block) = (Block::Text, Block::Figure);
}
