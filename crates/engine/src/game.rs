//! A loaded game, and everything that can be asked of it.

use std::fmt;

use grundy_model::{
    Answer, Budget, Builtin, Error, ErrorKind, Explanation, Move, MoveResult, Need, Options, PartValues, Player,
    Position, Result, Rng, Row, Rows, Source, Span, Start, Summary,
};
use grundy_text::{Remedy, counted, quote};

use crate::catalogue;

/// A built-in game or a rule file, with its settings.
///
/// It keeps what it has solved, so later questions are cheaper, and it stays usable after any error.
/// Every call stops within its [`Budget`]. A position of the wrong shape is an error, never a panic.
pub struct Game {
    name: String,
    builtin: Option<&'static Builtin>,
    has_reader: bool,
    pub(crate) inner: Box<dyn grundy_model::Game>,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.name).finish()
    }
}

impl Game {
    /// The built-in game of this name, or else the rule file at this path.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let game = Game::load("moore-nim", &options.set("K", 2).misere(true), &budget)?;
    /// assert!(game.is_misere() && !game.is_partizan() && !game.is_scoring());
    /// assert_eq!(game.name(), "moore-nim");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn load(name: &str, options: &Options, budget: &Budget) -> Result<Self> {
        if catalogue::find(name).is_some() {
            return Self::builtin(name, options);
        }
        match grundy_rules::read_file(name)? {
            Some(rules) => Self::from_rules(rules, options, budget),
            None => Err(catalogue::unknown_game(name, "built-in game or rule file")),
        }
    }

    /// The game that the text of a rule file describes. It reads no file.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let rules = Source::new("take.py", "def moves(n):\n    return [n - take for take in (1, 2) if take <= n]");
    /// let mut game = Game::from_rules(rules, &options, &budget)?;
    /// assert_eq!(game.solve(&Start::at(300), &budget)?.winner, Winner::Second);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_rules(rules: Source, options: &Options, budget: &Budget) -> Result<Self> {
        let name = rules.name().to_owned();
        let game = grundy_rules::RuleFile::new(rules, options, grundy_rules::Engine::default(), budget)?;
        Ok(Self::new(name, None, Box::new(game)))
    }

    /// The built-in game of this name. It reads no file.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// assert!(Game::builtin("octal:0.77", &options).is_ok());
    /// assert_eq!(Game::builtin("chess", &options).unwrap_err().kind(), ErrorKind::Invalid);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn builtin(name: &str, options: &Options) -> Result<Self> {
        let (builtin, argument) =
            catalogue::find(name).ok_or_else(|| catalogue::unknown_game(name, "built-in game"))?;
        catalogue::require_known_settings(builtin, &options.settings)?;
        Ok(Self::new(name.to_owned(), Some(builtin), (builtin.load)(argument, options)?))
    }

    fn new(name: String, builtin: Option<&'static Builtin>, mut inner: Box<dyn grundy_model::Game>) -> Self {
        Self { name, builtin, has_reader: inner.as_reader().is_some(), inner }
    }

    /// The name it was loaded by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the sides have different moves, so that [`Start::player`] matters.
    pub fn is_partizan(&self) -> bool {
        self.inner.convention().partizan
    }

    /// Whether a player with no move wins.
    pub fn is_misere(&self) -> bool {
        self.inner.convention().misere
    }

    /// Whether the players count points.
    pub fn is_scoring(&self) -> bool {
        self.inner.convention().scoring
    }

    /// The game behind the interface, once the starts' own settings are known to apply to it.
    pub(crate) fn for_starts<'a>(
        &mut self,
        starts: impl IntoIterator<Item = &'a Start>,
    ) -> Result<&mut dyn grundy_model::Game> {
        if let Some(builtin) = self.builtin {
            starts.into_iter().try_for_each(|start| catalogue::require_known_settings(builtin, &start.settings))?;
        }
        Ok(self.inner.as_mut())
    }

    /// Who wins, with a best move.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("digits-board", &options)?;
    /// let answer = game.solve(&Start::at(Position::tuple(["43", "12"])), &budget)?;
    /// assert_eq!(answer.best_move.is_some(), answer.winner == Winner::First);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve(&mut self, start: &Start, budget: &Budget) -> Result<Answer> {
        self.for_starts([start])?.solve(start, budget)
    }

    /// Who wins, with the Grundy value or the score. It can be much cheaper than finding a move.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// assert_eq!(game.evaluate(&Start::sum([3, 5]), &budget)?.grundy, Some(Nimber(6)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn evaluate(&mut self, start: &Start, budget: &Budget) -> Result<Row> {
        self.for_starts([start])?.evaluate(start, budget)
    }

    /// The values behind every move of every part, if the game gets them all at once by solving the parts.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("digits-board", &options)?;
    /// let values = game.part_values(&Start::at("43"), &budget)?.unwrap();
    /// assert_eq!((values[0].whole, &values[0].after_moves), (Nimber(1), &vec![vec![Nimber(0); 2]]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn part_values(&mut self, start: &Start, budget: &Budget) -> Result<Option<Vec<PartValues>>> {
        self.for_starts([start])?.as_batch().map(|batch| batch.part_values(start, budget)).transpose()
    }

    /// [`Self::solve`] for each start; faster, where a game can work on several at once.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// let answers = game.solve_all(&[Start::sum([2, 2]), Start::sum([2, 3])], &budget)?;
    /// assert_eq!([answers[0].winner, answers[1].winner], [Winner::Second, Winner::First]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve_all(&mut self, starts: &[Start], budget: &Budget) -> Result<Vec<Answer>> {
        self.for_starts(starts)?.solve_all(starts, Need::All, budget)
    }

    /// As much of the answer as is needed, and no more. With less than all, the search prunes.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let endless = "from grundy import WIN\ndef moves(n):\n    yield n + 1\n    yield WIN";
    /// let mut game = Game::from_rules(Source::new("endless.py", endless), &options, &budget)?;
    /// assert_eq!(game.solve_for(&Start::at(0), Need::Winner, &budget)?.winner, Winner::First);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve_for(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Answer> {
        self.for_starts([start])?.solve_for(start, need, budget)
    }

    /// [`Self::solve_for`] for each start.
    pub fn solve_all_for(&mut self, starts: &[Start], need: Need, budget: &Budget) -> Result<Vec<Answer>> {
        self.for_starts(starts)?.solve_all(starts, need, budget)
    }

    /// Gives `sink` the answers of [`Self::solve_all_for`] in order, without holding them all where that can be avoided.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// let mut wins = 0;
    /// game.solve_each(&[Start::sum([2, 2]), Start::sum([2, 3])], Need::Winner, &budget, |answer| {
    ///     wins += usize::from(answer.winner == Winner::First);
    ///     Ok(())
    /// })?;
    /// assert_eq!(wins, 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve_each(
        &mut self,
        starts: &[Start],
        need: Need,
        budget: &Budget,
        mut sink: impl FnMut(Answer) -> Result<()>,
    ) -> Result<()> {
        self.for_starts(starts)?.solve_each(starts, need, budget, &mut sink)
    }

    /// The answer with its reasons.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// assert!(game.explain(&Start::sum([3, 5]), &budget)?.to_string().starts_with("Bouton's theorem"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn explain(&mut self, start: &Start, budget: &Budget) -> Result<Explanation> {
        self.explain_for(start, Need::All, budget)
    }

    /// As much of the answer as is needed, with its reasons. Where solving everything takes long, it prunes, and then
    /// gives the method and a line of play.
    pub fn explain_for(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        self.for_starts([start])?.explain_for(start, need, budget)
    }

    /// An answer for a person who is waiting: that of [`Self::solve`] if it is quick, and else that for [`Need::Move`].
    pub fn advise(&mut self, start: &Start, budget: &Budget) -> Result<Answer> {
        self.for_starts([start])?.advise(start, budget)
    }

    /// Every legal move, with its result for the mover. Over 100,000 moves are refused.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let moves = Game::builtin("nim", &options)?.all_moves(&Start::at(2), &budget)?;
    /// assert_eq!([moves[0].result, moves[1].result], [Ending::Loss, Ending::Win]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn all_moves(&mut self, start: &Start, budget: &Budget) -> Result<Vec<MoveResult>> {
        self.for_starts([start])?.all_moves(start, budget)
    }

    /// The result of one move that the game gave for `start`.
    pub fn result_of(&mut self, start: &Start, played: Move, budget: &Budget) -> Result<MoveResult> {
        self.for_starts([start])?.result_of(start, played, budget)
    }

    /// The least that [`Self::verdict`] needs of an answer.
    pub fn judges_need(&mut self) -> Need {
        self.inner.judges_need()
    }

    /// Fails if the game has no judge's format. Ask before waiting for an input.
    pub fn require_reader(&self) -> Result<()> {
        if self.has_reader { Ok(()) } else { Err(no_reader(&self.name)) }
    }

    /// The cases of an input in the judge's format, with `player` to move unless a case says otherwise.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// game.require_reader()?;
    /// let starts = game.read(&Source::new("input", "2\n2\n1 1\n1\n4\n"), Player::Zero, &budget)?;
    /// assert_eq!(game.judge(&starts, &budget)?, ["Second", "First"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        let mut starts = self.read_shared(input, player, budget)?;
        grundy_model::unshare(&mut starts, budget).map(|()| starts)
    }

    /// The same, but cases keep one copy of the constants that they have in common, which their `settings` do not show.
    pub fn read_shared(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        let mut starts = self.read_uncounted(input, player, budget)?;
        grundy_model::count_memory(&mut starts, 1, budget).map(|()| starts)
    }

    pub(crate) fn read_uncounted(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        self.inner.as_reader().ok_or_else(|| no_reader(&self.name))?.read(input, player, budget)
    }

    /// What the judge expects for each case. It solves no more than the words need.
    ///
    /// A rule file with `@output` gives one text for all the cases of an input.
    pub fn judge(&mut self, starts: &[Start], budget: &Budget) -> Result<Vec<String>> {
        self.for_starts(starts)?.judge(starts, None, budget)
    }

    /// The same from answers that hold only what is needed, whatever a rule file's `answer` reads.
    pub fn judge_for(&mut self, starts: &[Start], need: Need, budget: &Budget) -> Result<Vec<String>> {
        let is_less = ![need, Need::Winner].contains(&self.judges_need()) && need != Need::All;
        self.for_starts(starts)?.judge(starts, Some(need), budget).map_err(|error| match error.kind() {
            ErrorKind::Invalid if is_less => {
                error.with_note("`answer` gets None for what was not asked for".to_owned())
            }
            _ => error,
        })
    }

    /// What the judge expects for the case at `index`, given its answer.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// let answer = game.solve(&Start::at(4), &budget)?;
    /// assert_eq!(game.verdict(&Start::at(4), &answer, 0, &budget)?, "First");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn verdict(&mut self, start: &Start, answer: &Answer, index: usize, budget: &Budget) -> Result<String> {
        self.for_starts([start])?.verdict(start, answer, index, budget)
    }

    /// The first `limit` legal moves, part by part. A position can have astronomically many.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// let moves = game.moves(&Start::at(1_000_000_000_000), 2, &budget)?;
    /// assert_eq!([&moves[0].text, &moves[1].text], ["take 1", "take 2"]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        self.for_starts([start])?.moves(start, limit, budget)
    }

    /// The legal move with this text in the part at index `part`.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// let played = game.find_move(&Start::sum([3, 5]), 1, "leave 3", &budget)?;
    /// assert_eq!(played.to, [Position::Int(3), Position::Int(3)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn find_move(&mut self, start: &Start, part: usize, text: &str, budget: &Budget) -> Result<Move> {
        if part >= start.parts.len() {
            let parts = counted(start.parts.len(), "part");
            return Err(Error::invalid(format!("there is no such part: the position has {parts}")));
        }
        let game = self.for_starts([start])?;
        // Spaces around the text count only where a move's own name has them.
        let exact = (text != text.trim()).then(|| game.find_move(start, part, text, budget).ok()).flatten();
        exact.map_or_else(|| game.find_move(start, part, text.trim(), budget), Ok)
    }

    /// A best move, or in a lost game one that plays on. `None` only when there is no legal move.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("nim", &options)?;
    /// assert!(game.reply(&Start::sum([2, 2]), &budget)?.is_some());
    /// assert!(game.reply(&Start::at(0), &budget)?.is_none());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reply(&mut self, start: &Start, budget: &Budget) -> Result<Option<Move>> {
        self.for_starts([start])?.reply(start, budget)
    }

    /// One part as lines of fixed-width text.
    pub fn draw(&self, part: &Position) -> Vec<String> {
        self.inner.draw(part)
    }

    /// Each part as lines of fixed-width text. Unlike [`Self::draw`], it runs a rule file's `@picture`.
    pub fn pictures(&mut self, start: &Start, budget: &Budget) -> Result<Vec<Vec<String>>> {
        self.inner.pictures(start, budget)
    }

    /// A random grid that makes a good game, for a game on a grid. Each side has 1 to 200 cells.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("soldiers", &options)?;
    /// let grid = game.random_grid(3, 8, 1)?;
    /// assert!(game.draw(&grid).len() >= 3);
    /// assert_eq!(game.side_name(Player::Zero), Some("Green"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn random_grid(&mut self, height: usize, width: usize, seed: u64) -> Result<Position> {
        const LONGEST_SIDE: usize = 200;
        if !(1..=LONGEST_SIDE).contains(&height) || !(1..=LONGEST_SIDE).contains(&width) {
            return Err(Error::invalid(format!("a random grid has 1 to {LONGEST_SIDE} rows and columns")));
        }
        let no_grid = || Error::invalid(format!("{} is not played on a grid", quote(&self.name)));
        Ok(self.inner.as_grids().ok_or_else(no_grid)?.random_grid(height, width, &mut Rng::seeded(seed)))
    }

    /// A random start from the game's sampler, if it has one. A larger `size`, from 1 upward, may give a larger start.
    pub fn sample(&mut self, size: u64, seed: u64, budget: &Budget) -> Result<Option<Start>> {
        self.inner.as_sampler().map(|sampler| sampler.sample(size.max(1), &mut Rng::seeded(seed), budget)).transpose()
    }

    /// What the game calls a side, such as `Green`, where it has a name for it.
    pub fn side_name(&self, player: Player) -> Option<&'static str> {
        self.inner.as_drawing()?.side_name(player)
    }

    /// The names of players 0 and 1. Unlike [`Self::side_name`], it knows a rule file's `SIDES`.
    pub fn sides(&mut self) -> Option<[String; 2]> {
        let built_in = self.side_name(Player::Zero).zip(self.side_name(Player::One));
        built_in.map(|names| <[_; 2]>::from(names).map(str::to_owned)).or_else(|| self.inner.as_illustration()?.sides())
    }

    /// Gives `sink` a row for every point of `span`, in order and in batches. The rows share one memo.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("subtraction:1,2", &options)?;
    /// let mut values = Vec::new();
    /// game.table(&Span::new(None, Point::Single(4))?, Player::Zero, &budget, |rows| {
    ///     values.extend(rows.iter().filter_map(|row| row.value()));
    ///     Ok(())
    /// })?;
    /// assert_eq!(values, [0, 1, 2, 0, 1]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn table(
        &mut self,
        span: &Span,
        player: Player,
        budget: &Budget,
        mut sink: impl FnMut(Rows<'_>) -> Result<()>,
    ) -> Result<()> {
        self.inner.table(span, player, budget, &mut sink)
    }

    /// The table over `span` in a few numbers, without keeping its rows.
    ///
    /// ```
    /// # use grundy_engine::*;
    /// # let (options, budget) = (Options::default(), Budget::default());
    /// let mut game = Game::builtin("subtraction:1,2", &options)?;
    /// let span = Span::new(None, Point::Single(99))?;
    /// assert_eq!(game.summary(&span, Player::Zero, &budget)?.second_wins, 34);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn summary(&mut self, span: &Span, player: Player, budget: &Budget) -> Result<Summary> {
        if let Some(sequence) = self.inner.as_heap_sequence() {
            return sequence.summary(span, budget);
        }
        let mut summary = Summary::default();
        self.table(span, player, budget, |rows| {
            summary.add(span, rows);
            Ok(())
        })?;
        Ok(summary)
    }
}

fn no_reader(game: &str) -> Error {
    Error::invalid(format!("{game} does not define `read`")).with_remedy(Remedy::PositionOrReader)
}
