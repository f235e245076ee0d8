//! The values of positions, as in "Winning Ways".

use grundy_model::{Answer, Budget, Error, Explanation, Need, Player, Result, Start, Value, Winner};
use grundy_text::shorten;
use grundy_values::{Fate, Form, Forms, Outcome, Side};

use crate::Game;

/// An explanation rates this many moves of a side, and shows that many.
const MOST_OPTIONS: usize = 2000;
const OPTIONS_SHOWN: usize = 60;
const TEXT_SHOWN: usize = 60;

impl Game {
    /// The canonical form of a sum, in which player 0 is Left. It does not depend on who is to move.
    ///
    /// Misère play, scores, cycles, extra turns and moves that end the whole game have none, and the error says so.
    ///
    /// ```
    /// use grundy_engine::{Budget, Game, Options, Outcome, Source, Start, Value};
    ///
    /// let rules = "def moves(n, player):\n    return [n - 1 - player] if n > player else []";
    /// let budget = Budget::default();
    /// let mut game = Game::from_rules(Source::new("game.py", rules), &Options::default(), &budget)?;
    /// let value = game.value(&Start::at(2), &budget)?;
    /// assert_eq!((value.text(100), value.outcome()), ("{1|0}".to_owned(), Outcome::Next));
    /// assert_eq!(value.plus(&value, &budget)?, Value::calc("1", &budget)?);
    /// assert_eq!(value.thermograph(&budget)?.temperature.to_string(), "1/2");
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    pub fn value(&mut self, start: &Start, budget: &Budget) -> Result<Value> {
        let lacking =
            |kind: &str, why: &str| Err(Error::invalid(format!("{kind} has no value")).with_note(why.to_owned()));
        if self.is_misere() {
            return lacking(
                "a game in misère play",
                "values are those of normal play, where a player with no move loses",
            );
        } else if self.is_scoring() {
            return lacking("a scoring game", "values tell who moves last, and here points decide");
        }
        let (is_partizan, game) = (self.is_partizan(), self.for_starts([start])?);
        // A Grundy value has quicker methods. The search for one of a sum would be wasted on a game that has none.
        let mut heap = (!is_partizan).then_some(0);
        for part in 0..start.parts.len() {
            let own =
                if heap.is_some() { game.solve_for(&start.alone(part), Need::Value, budget)?.grundy } else { None };
            heap = heap.zip(own).map(|(heap, own)| heap ^ own.0);
        }
        match (heap, game.as_values()) {
            (Some(heap), _) => Value::nimber(heap, budget),
            (None, Some(game)) => game.value(start, budget),
            (None, None) => lacking("this game", "it has no Grundy value here"),
        }
    }

    /// Each side's moves with their values, and why the canonical form lacks some of them.
    pub fn explain_value(&mut self, start: &Start, budget: &Budget) -> Result<Explanation> {
        let (value, mut forms) = (self.value(start, budget)?, Forms::default());
        let (whole, own_side) = (forms.form(&value, budget)?, [Outcome::Left, Outcome::Right][start.player.index()]);
        let mut explanation =
            Explanation::new(Answer::new(Winner::first_if([own_side, Outcome::Next].contains(&value.outcome()))));
        let sides = self.sides();
        for (side, player) in Side::BOTH.into_iter().zip([Player::Zero, Player::One]) {
            let name = sides.as_ref().map_or(format!("{side:?} (player {})", player.index()), |it| {
                format!("{side:?} ({})", it[player.index()])
            });
            let start = start.clone().with_player(player);
            let moves = self.moves(&start, MOST_OPTIONS + 1, budget)?;
            if moves.is_empty() || moves.len() > MOST_OPTIONS {
                let count = if moves.is_empty() {
                    "no move".to_owned()
                } else {
                    format!("over {MOST_OPTIONS} moves, which are not listed")
                };
                explanation.say(format!("{name} has {count}."));
                continue;
            }
            let option_of =
                |played| self.value(&start.after(played), budget).and_then(|value| forms.form(&value, budget));
            let options = moves.iter().map(option_of).collect::<Result<Vec<_>>>()?;
            let fates = forms.fates(whole, side, &options, budget)?;
            let text_of = |form: Form| forms.value(form, budget).map(|value| value.text(TEXT_SHOWN));
            let mut rows = Vec::new();
            for ((played, &option), fate) in moves.iter().zip(&options).zip(fates) {
                let (better, worse) = if side == Side::Left { (">=", "<=") } else { ("<=", ">=") };
                let why = match fate {
                    Fate::Kept => "kept".to_owned(),
                    Fate::Dominated(other) if options[other] == option => format!("the same as {}", other + 1),
                    Fate::Dominated(other) => format!("dominated: {} is {better} it", other + 1),
                    Fate::Reversible(reply) => format!(
                        "reversible: {:?} replies to {}, which is {worse} the game",
                        side.other(),
                        text_of(reply)?
                    ),
                    Fate::Passed => "a bound on the number".to_owned(),
                    Fate::Outdone => "dominated by what replaces a reversible move".to_owned(),
                };
                let place = if start.parts.len() > 1 { format!("part {}: ", played.part + 1) } else { String::new() };
                rows.push([
                    format!("{}.", rows.len() + 1),
                    shorten(&(place + &played.text), TEXT_SHOWN),
                    text_of(option)?,
                    why,
                ]);
            }
            explanation.say(format!("The moves of {name}, with the value that each leaves:"));
            explanation.show(columns(&rows));
        }
        explanation.say(match value.thermograph(budget)?.temperature < Default::default() {
            true => format!(
                "The game is {}: the simplest number that is not <= any of Left's options, nor >= any of Right's.",
                value.text(TEXT_SHOWN)
            ),
            false => format!(
                "A dominated move is dropped, since another is as good in every sum. A reversible move is replaced by the \
                 mover's options after the reply, since the other side would gladly make that at once. This leaves {}.",
                value.text(4 * TEXT_SHOWN)
            ),
        });
        Ok(explanation)
    }
}

fn columns(rows: &[[String; 4]]) -> Vec<String> {
    let shown = &rows[..rows.len().min(OPTIONS_SHOWN)];
    let [number, text, value] =
        [0, 1, 2].map(|column| shown.iter().map(|row| row[column].chars().count()).fold(0, usize::max));
    let lines = shown.iter().map(|[a, b, c, why]| format!("{a:>number$} {b:text$}  {c:value$}  {why}"));
    lines.chain((rows.len() > shown.len()).then(|| format!("... and {} more", rows.len() - shown.len()))).collect()
}
