//! The dialogue of one game in the terminal.

use std::io::{self, Write};

use grundy_api::Side;
use grundy_api::text::{counted, escape_controls, shorten};
use grundy_engine::{Answer, Budget, Error, Game, Match, Move, Need, Result, Start, Winner};

use super::prompt::Prompt;
use crate::failure::{Failure, Outcome, print_error};
use crate::options::LimitArgs;
use crate::progress::with_progress;

const MOVES_SHOWN: usize = 30;
/// How far `moves` lists, and how high a move's number may be.
const MOVES_NUMBERED: usize = 2000;

/// After this many extra turns in a row, the engine looks whether it is going round.
const LONG_TURN: usize = 100;

const HELP: &str = "Type a move's number or its text; in a sum, `part 2: TEXT` says where. Other commands:
  hint     who wins from here, and a best move
  explain  the reasons
  moves    list more of the legal moves
  undo     take back your last move
  swap     change sides with the engine
  quit     stop";

pub struct Dialogue<'a> {
    game: &'a mut Game,
    played: Match,
    /// For each move so far, whether the first side made it.
    movers: Vec<bool>,
    side: Side,
    names: Option<[String; 2]>,
    /// They apply to each computation afresh, so that thinking time is not counted.
    limits: LimitArgs,
}

/// What a typed line did.
enum Effect {
    Changed,
    Unchanged,
    Quit,
}

fn say(text: impl AsRef<str>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", escape_controls(text.as_ref()))
}

impl<'a> Dialogue<'a> {
    pub fn new(game: &'a mut Game, start: Start, side: Side, limits: LimitArgs) -> Self {
        Self { names: game.sides(), game, played: Match::new(start), movers: Vec::new(), side, limits }
    }

    pub fn run(&mut self, prompt: &mut Prompt) -> Outcome<()> {
        // Refuses a position of the wrong shape before anything is printed.
        self.ask(|game, start, budget| {
            (0..start.parts.len()).try_for_each(|part| game.moves(&start.alone(part), 1, budget).map(drop))
        })?;
        let is_watching = self.side == Side::Neither;
        if !is_watching {
            say("Type a move's number or text, or: hint, explain, moves, undo, swap, help, quit.")?;
        }
        loop {
            self.show_position()?;
            let result = self.played.result(self.game, &self.limits.budget()?)?;
            if let Some(winner) = result {
                self.announce(winner)?;
                if is_watching || !self.humans_have_moved() {
                    return Ok(());
                }
                say("Type undo to go back, or quit.")?;
            } else if (is_watching || self.is_engine_going_on()) && self.played.repeats() {
                return Ok(say("The position repeats, so play would go on for ever: a draw.")?);
            } else if !self.side.includes(self.played.first_to_move()) {
                if let Some(reply) = self.ask(Game::reply)? {
                    self.play(reply)?;
                }
                continue;
            } else {
                self.list_moves(MOVES_SHOWN)?;
            }
            if let Effect::Quit = self.listen(prompt, result.is_some())? {
                return Ok(());
            }
        }
    }

    /// Obeys lines until one changes the game. A mistake or a limit only costs that line.
    fn listen(&mut self, prompt: &mut Prompt, is_over: bool) -> Outcome<Effect> {
        while let Some(line) = prompt.line()? {
            match self.obey(&line, is_over) {
                Ok(Effect::Unchanged) => {}
                Err(Failure::Engine(error)) => print_error(&error),
                other => return other,
            }
        }
        Ok(Effect::Quit)
    }

    fn obey(&mut self, line: &str, is_over: bool) -> Outcome<Effect> {
        match line.to_ascii_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(Effect::Quit),
            "help" | "?" => HELP.lines().try_for_each(say)?,
            "undo" => return self.undo(),
            _ if is_over => return Err(Error::invalid("the game is over").with_hint("type undo or quit").into()),
            "hint" => {
                let answer = self.ask(Game::advise)?;
                say(self.hint(&answer))?;
            }
            "explain" => write!(
                io::stdout(),
                "{}",
                self.ask(|game, start, budget| game.explain_for(start, Need::Move, budget))?
            )?,
            "moves" => self.list_moves(MOVES_NUMBERED)?,
            "swap" => {
                self.side = if self.played.first_to_move() { Side::Second } else { Side::First };
                return Ok(Effect::Changed);
            }
            _ => {
                let chosen = self.ask(|game, start, budget| typed_move(game, start, line, budget))?;
                self.play(chosen)?;
                return Ok(Effect::Changed);
            }
        }
        Ok(Effect::Unchanged)
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Game, &Start, &Budget) -> Result<T>) -> Result<T> {
        let budget = self.limits.budget()?;
        let _room = grundy_api::room_to_show(self.played.current(), &budget)?;
        with_progress(&budget, || question(self.game, self.played.current(), &budget))
    }

    /// 0 when the first side is to move, else 1.
    fn turn(&self) -> usize {
        usize::from(!self.played.first_to_move())
    }

    /// Whether the engine has been moving for so long that it may never hand over.
    fn is_engine_going_on(&self) -> bool {
        self.movers.iter().rev().take_while(|&&first| !self.side.includes(first)).nth(LONG_TURN).is_some()
    }

    fn humans_have_moved(&self) -> bool {
        self.movers.iter().any(|&first| self.side.includes(first))
    }

    fn undo(&mut self) -> Outcome<Effect> {
        if !self.humans_have_moved() {
            return Err(Error::invalid("you have no move to take back").into());
        }
        while self.played.undo().and(self.movers.pop()).is_some_and(|first| !self.side.includes(first)) {}
        say("Taken back.")?;
        Ok(Effect::Changed)
    }

    fn play(&mut self, chosen: Move) -> io::Result<()> {
        say(format!("{} plays {}", self.name(self.turn()), self.label(&chosen)))?;
        self.movers.push(self.played.first_to_move());
        self.played.play(chosen);
        Ok(())
    }

    /// `First (you)`, `Second (Red, engine)`.
    fn name(&self, side: usize) -> String {
        let mover = self.played.current().player;
        let player = if side == self.turn() { mover } else { mover.other() };
        let role = match self.names.as_ref().map(|names| &names[player.index()]) {
            Some(name) => format!("{name}, "),
            None if self.game.is_partizan() => format!("player {}, ", player.index()),
            None => String::new(),
        };
        format!(
            "{} ({role}{})",
            Winner::first_if(side == 0).word(),
            if self.side.includes(side == 0) { "you" } else { "engine" }
        )
    }

    fn label(&self, candidate: &Move) -> String {
        let place = if self.played.current().parts.len() > 1 {
            format!("part {}: ", candidate.part + 1)
        } else {
            String::new()
        };
        let points =
            if candidate.points == 0 { String::new() } else { format!(" ({})", counted(candidate.points, "point")) };
        let again = if candidate.again { " (moves again)" } else { "" };
        format!("{place}{}{points}{again}", shorten(&candidate.text, 2000))
    }

    fn show_position(&mut self) -> Outcome<()> {
        let parts = self.ask(Game::pictures)?;
        say("")?;
        let width = parts.len().to_string().len();
        for (number, part) in (1..).zip(&parts) {
            let heading = if parts.len() > 1 { format!("part {number:>width$}: ") } else { String::new() };
            for (index, line) in part.iter().enumerate() {
                say(format!("  {:margin$}{line}", if index == 0 { &heading } else { "" }, margin = heading.len()))?;
            }
        }
        if self.game.is_scoring() {
            let [first, second] = self.played.points();
            say(format!("  points: First {first}, Second {second}"))?;
        }
        if parts.is_empty() { Ok(()) } else { Ok(say("")?) }
    }

    fn list_moves(&mut self, limit: usize) -> Outcome<()> {
        let moves = self.ask(|game, start, budget| game.moves(start, limit + 1, budget))?;
        say(format!("{} to move:", self.name(self.turn())))?;
        for (number, candidate) in (1..).zip(moves.iter().take(limit)) {
            say(format!("{number:>4}. {}", self.label(candidate)))?;
        }
        if moves.len() > limit {
            let more = if limit < MOVES_NUMBERED { "type `moves` to see them, or " } else { "" };
            say(format!("      There are more: {more}type any legal move as text."))?;
        }
        Ok(())
    }

    fn hint(&self, answer: &Answer) -> String {
        let length =
            answer.plies.map_or(String::new(), |plies| format!(", in {} of both players", counted(plies, "move")));
        let outlook = match (answer.score, answer.winner) {
            (Some(score), _) => format!("From here on, your points minus the other's come to {score} with best play."),
            (None, Winner::First) => format!("You can win{length}."),
            (None, Winner::Second) => format!("You lose against best play{length}."),
            (None, Winner::Draw) => "You can hold a draw.".to_owned(),
        };
        answer.best_move.as_ref().map_or(outlook.clone(), |best| format!("{outlook} Play {}", self.label(best)))
    }

    fn announce(&self, winner: Winner) -> io::Result<()> {
        if !self.played.current().parts.is_empty() {
            say(format!("{} has no move.", self.name(self.turn())))?;
        }
        match winner {
            Winner::Draw => say("The game is a draw."),
            Winner::First => say(format!("{} wins.", self.name(0))),
            Winner::Second => say(format!("{} wins.", self.name(1))),
        }
    }
}

/// The move that a line names: by its number in the list, or by its text with an optional `part N:`.
fn typed_move(game: &mut Game, start: &Start, line: &str, budget: &Budget) -> Result<Move> {
    if let Ok(number) = line.parse::<usize>() {
        let moves = game.moves(start, number.min(MOVES_NUMBERED), budget)?;
        let listed = counted(moves.len(), "move");
        let chosen = number.checked_sub(1).and_then(|index| moves.into_iter().nth(index));
        return chosen.ok_or_else(|| match number {
            0 => Error::invalid("the moves are numbered from 1"),
            _ => Error::invalid(format!("there is no move {number}: the list has {listed}")),
        });
    }
    let with_part = line.strip_prefix("part").and_then(|rest| rest.split_once(':'));
    if let Some((Ok(number), text)) = with_part.map(|(number, text)| (number.trim().parse::<usize>(), text)) {
        return game.find_move(start, number.wrapping_sub(1), text, budget);
    }
    let (legal, refusals): (Vec<_>, Vec<_>) =
        (0..start.parts.len()).map(|part| game.find_move(start, part, line, budget)).partition(Result::is_ok);
    if legal.len() > 1 {
        return Err(
            Error::invalid("that move fits several parts").with_hint(format!("say which, as in `part 1: {line}`"))
        );
    }
    legal.into_iter().chain(refusals).next().unwrap_or_else(|| Err(Error::invalid("there is no legal move")))
}
