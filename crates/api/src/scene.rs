//! What a page needs to draw a situation: each part, and what each listed move would make of it.

use grundy_engine::{Budget, ErrorKind, Game, Match, Position, Result, Start};
use serde::Serialize;
use ts_rs::TS;

use crate::figure::{Figure, is_spaced};

/// Later moves get no figures.
const MOST_BYTES: usize = 2 << 20;
/// How far back, and among how many moves, the namesake of a move that ends the game is sought.
const PLIES_RECALLED: usize = 20;
const MOVES_RECALLED: usize = 1000;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Scene {
    /// One for each part.
    pub figures: Vec<Figure>,
    /// For each listed move, the pieces that it leaves of its part.
    pub after: Vec<Option<Vec<Figure>>>,
    /// The part of the last move as it was before, if it is still in one piece.
    pub before: Option<Figure>,
    /// Whether this position has come up before, with the same player to move.
    pub repeats: bool,
    /// The game's own names for players 0 and 1.
    pub names: Option<[String; 2]>,
}

/// A move by what it leaves: the pieces of its part, or where it ends the game only its name.
pub(crate) enum Sequel {
    Pieces(Vec<Position>),
    End(String),
}

impl Scene {
    /// `shown` is the position of `so_far`, or after a move that ended the game the one in which that was made.
    pub(crate) fn new(
        game: &mut Game,
        so_far: &Match,
        shown: &Start,
        moves: &[Sequel],
        budget: &Budget,
    ) -> Result<Self> {
        // The start decides how a picture is read, so that a board keeps its shape for the whole game.
        let mut opening = so_far.clone();
        while opening.undo().is_some() {}
        let is_spaced = game.pictures(opening.current(), budget)?.iter().any(|lines| is_spaced(lines));
        let mut painter = Painter { game, shown, is_spaced, budget };
        let mut figures = painter.figures(&shown.parts)?;
        let mut earlier = so_far.clone();
        let last = earlier.undo();
        let mut before = None;
        let mut after = Vec::new();
        match last {
            Some(last) if last.ends.is_some() => {
                let precedents = painter.precedents(earlier, &[&last.text])?;
                if let Some(ended) = precedents.applied(&last.text, &figures) {
                    before = std::mem::replace(&mut figures, ended).pop();
                }
            }
            Some(last) if earlier.current().parts.len() == shown.parts.len() => {
                before = painter.figures(&earlier.current().parts[last.part..=last.part])?.pop();
            }
            _ => {}
        }
        let ending =
            moves.iter().filter_map(|sequel| if let Sequel::End(name) = sequel { Some(&**name) } else { None });
        let precedents = painter.precedents(so_far.clone(), &ending.collect::<Vec<_>>())?;
        let mut bytes = 0;
        for sequel in moves {
            let pieces = match sequel {
                _ if bytes > MOST_BYTES => None,
                Sequel::Pieces(pieces) => painter.preview(pieces)?,
                Sequel::End(name) => precedents.applied(name, &figures),
            };
            bytes += pieces.iter().flatten().map(Figure::weight).sum::<usize>();
            after.push(pieces);
        }
        Ok(Self { figures, after, before, repeats: !moves.is_empty() && so_far.repeats(), names: game.sides() })
    }
}

struct Painter<'a> {
    game: &'a mut Game,
    shown: &'a Start,
    is_spaced: bool,
    budget: &'a Budget,
}

impl Painter<'_> {
    fn figures(&mut self, parts: &[Position]) -> Result<Vec<Figure>> {
        let pictures = self.game.pictures(&self.shown.with_parts(parts.to_vec()), self.budget)?;
        let figure = |(part, lines)| match lines == self.game.draw(part) {
            true => Figure::of_shape(part, lines),
            false => Figure::of_picture(lines, self.is_spaced),
        };
        Ok(parts.iter().zip(pictures).map(figure).collect())
    }

    /// A fault in the picture of another position must not keep this one from being shown.
    fn preview(&mut self, pieces: &[Position]) -> Result<Option<Vec<Figure>>> {
        match self.figures(pieces) {
            Err(error) if error.kind() == ErrorKind::Invalid => Ok(None),
            drawn => drawn.map(Some),
        }
    }

    /// What moves of these names did in the earlier turns of the player to move.
    fn precedents(&mut self, mut so_far: Match, names: &[&str]) -> Result<Precedents> {
        let (player, mut found) = (so_far.current().player, Vec::new());
        for _ in 0..if names.is_empty() { 0 } else { PLIES_RECALLED } {
            if so_far.undo().is_none() || so_far.current().parts.len() != 1 {
                break;
            }
            let then = so_far.current();
            if then.player != player {
                continue;
            }
            for namesake in self.game.moves(then, MOVES_RECALLED, self.budget)? {
                if namesake.named
                    && names.contains(&&*namesake.text)
                    && let Some(Ok(pair)) =
                        self.preview(&[&then.parts[..], &namesake.to].concat())?.map(<[_; 2]>::try_from)
                {
                    found.push((namesake.text, pair));
                }
            }
        }
        Ok(Precedents(found))
    }
}

/// Names of moves, each with a figure before and after it.
///
/// The rules give no position after a move that ends the game, such as the third X in a line. It is drawn as its
/// namesakes were, where all that could apply agree.
struct Precedents(Vec<(String, [Figure; 2])>);

impl Precedents {
    fn applied(&self, name: &str, figures: &[Figure]) -> Option<Vec<Figure>> {
        let [now] = figures else { return None };
        let namesakes = self.0.iter().filter(|(text, _)| text == name);
        let mut outcomes = namesakes.filter_map(|(_, [before, after])| now.changed_like(before, after));
        let first = outcomes.next()?;
        outcomes.all(|other| other == first).then(|| vec![first])
    }
}
