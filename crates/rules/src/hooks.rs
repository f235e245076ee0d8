//! Calls the optional parts of a rule file: `read`, `sample`, `write`, `write_all`, `answer`, `ANSWERS`.

use grundy_model::{
    Budget, Ending, Move, Player, Position, Result, Rng, Solved, Source, Start, Winner, origin_of, unshare,
};
use grundy_text::shorten;

use crate::heap::{Kind, Value};
use crate::instance::Instance;
use crate::machine::{Fidelity, Machine, Origin, Outcome, Role};

/// A longer string in `SIDES` is more likely a board than a name.
const LONGEST_SIDE_NAME: usize = 40;

impl Instance {
    /// Works with the value of a top-level name, which errors without a line of their own point at.
    fn hook<T>(
        &mut self,
        name: &str,
        budget: &Budget,
        mut work: impl FnMut(&mut Machine, Value) -> Outcome<T>,
    ) -> Result<T> {
        let slot = self.machine.program.global(name).expect("the caller saw the name");
        self.with_random(budget, |machine| {
            machine.global(slot).and_then(|hook| work(machine, hook)).inspect_err(|_| machine.blame(slot))
        })
    }

    fn with_random<T>(&mut self, budget: &Budget, mut work: impl FnMut(&mut Machine) -> Outcome<T>) -> Result<T> {
        let lent = self.machine.rng.take();
        let outcome = self.machine.session(budget, |machine| {
            machine.rng = Some(lent.clone().unwrap_or_else(|| Rng::seeded(0)));
            work(machine)
        });
        self.machine.rng.take_if(|_| lent.is_none());
        outcome
    }

    pub fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        let read = self.hook("read", budget, |machine, read| {
            let text = machine.heap.string(input.text())?;
            machine.call_builtin("_read", &[read, text, Value::size(player.index())])
        });
        let starts = std::mem::take(&mut self.machine.recording).starts;
        match read {
            Ok(_) => Ok(starts),
            Err(error) => Err(error.with_note(format!("while reading case {} of {}", starts.len() + 1, input.name()))),
        }
    }

    pub fn sample(&mut self, size: u64, rng: &mut Rng, budget: &Budget) -> Result<Start> {
        self.machine.rng = Some(std::mem::replace(rng, Rng::seeded(0)));
        let sampled = self.hook("sample", budget, |machine, sample| {
            let size = machine.heap.int(size.try_into().unwrap_or(i64::MAX))?;
            let start = machine.call(sample, &[size], Value::NONE)?;
            machine.record_start(start, Value::ZERO)
        });
        let mut starts = std::mem::take(&mut self.machine.recording).starts;
        let sampled = sampled.and_then(|_| unshare(&mut starts, budget)).map(|()| starts.remove(0));
        self.machine.rng.take().into_iter().for_each(|used| *rng = used);
        sampled.map_err(|error| error.with_note(format!("while sampling a start of size {size}")))
    }

    pub fn write(&mut self, start: &Start, budget: &Budget) -> Result<String> {
        self.hook("write", budget, |machine, write| {
            plain_start(machine, start).and_then(|start| input_text(machine, write, start))
        })
    }

    pub fn write_all(&mut self, starts: &[Start], budget: &Budget) -> Result<String> {
        self.hook("write_all", budget, |machine, write_all| {
            let cases = starts.iter().map(|start| whole_start(machine, start)).collect::<Outcome<Vec<_>>>()?;
            machine.heap.array(Kind::List, &cases).and_then(|cases| input_text(machine, write_all, cases))
        })
    }

    /// Works with the function in a role, if there is one.
    fn role<T>(
        &mut self,
        role: Role,
        budget: &Budget,
        mut work: impl FnMut(&mut Machine, Value) -> Outcome<T>,
    ) -> Result<Option<T>> {
        let Some(function) = self.machine.declared(role) else { return Ok(None) };
        self.with_random(budget, |machine| work(machine, function).inspect_err(|_| machine.blame_role(role))).map(Some)
    }

    pub fn output(&mut self, solved: &[Solved<'_>], budget: &Budget) -> Result<Option<String>> {
        self.role(Role::Output, budget, |machine, output| {
            let mut list_of = |item: fn(&mut Machine, &Solved<'_>) -> Outcome| {
                let items = solved.iter().map(|case| item(machine, case)).collect::<Outcome<Vec<_>>>()?;
                machine.heap.array(Kind::List, &items)
            };
            let arguments = [list_of(|machine, case| plain_start(machine, case.start))?, list_of(result)?];
            let text = machine.call(output, &arguments, Value::NONE)?;
            if text == Value::NONE {
                return machine.fail("the function under `@output` returned nothing", "end it with `return`");
            }
            Ok(rows_of(machine, text)?.join("\n"))
        })
    }

    pub fn picture(&mut self, part: &Position, budget: &Budget) -> Result<Option<Vec<String>>> {
        let drawn = self.role(Role::Picture, budget, |machine, picture| {
            let part = machine.import(part, Fidelity::Position)?;
            match machine.call(picture, &[part], Value::NONE)? {
                Value::NONE => machine.fail("the function under `@picture` returned nothing", "end it with `return`"),
                rows => rows_of(machine, rows),
            }
        });
        drawn
            .map_err(|error| error.with_note(format!("while drawing the position {}", shorten(&part.to_string(), 400))))
    }

    /// `SIDES`, if it is a tuple of two names.
    pub fn sides(&self) -> Option<[String; 2]> {
        let is_name = |side: Value| side.is(Kind::Str) && (1..=LONGEST_SIDE_NAME).contains(&side.len());
        let sides = self.machine.defined("SIDES").filter(|sides| sides.is(Kind::Tuple) && sides.len() == 2)?;
        sides.iter().all(is_name).then(|| [0, 1].map(|side| sides.item(side).string()))
    }

    pub fn verdict(&mut self, case: &Solved<'_>, index: usize, budget: &Budget) -> Result<String> {
        let &Solved { start, ref answer, .. } = case;
        if self.machine.defined("answer").is_some() {
            return self.hook("answer", budget, |machine, hook| {
                let arguments = [plain_start(machine, start)?, result(machine, case)?, Value::size(index)];
                machine.call(hook, &arguments, Value::NONE).and_then(|text| machine.display(text))
            });
        }
        if self.machine.defined("ANSWERS").is_none() {
            return Ok(answer.score.map_or_else(|| answer.winner.word().to_owned(), |score| score.to_string()));
        }
        self.hook("ANSWERS", budget, |machine, words| {
            if !words.kind().is_array() || words.len() < 2 {
                return machine
                    .fail("`ANSWERS` must be two or three words", "write `ANSWERS = (\"First\", \"Second\")`");
            }
            let word = match answer.winner {
                Winner::First => words.get(0),
                Winner::Second => words.get(1),
                Winner::Draw => words.get(2),
            };
            word.map_or_else(|| Ok(answer.winner.word().to_owned()), |word| machine.display(word))
        })
    }
}

/// The start as `read` or `sample` gave it, without any `case` around it.
fn plain_start(machine: &mut Machine, start: &Start) -> Outcome {
    match origin_of::<Origin>(start) {
        Some(origin) => machine.import(&origin.start, Fidelity::Exact),
        None => one_or_split(machine, &start.parts),
    }
}

fn whole_start(machine: &mut Machine, start: &Start) -> Outcome {
    let plain = plain_start(machine, start)?;
    let Some(constants) = origin_of::<Origin>(start).and_then(|origin| origin.constants.as_ref()) else {
        return Ok(plain);
    };
    let pairs = constants.iter().map(|(name, constant)| (name.as_str().into(), constant.value.clone()));
    let constants = machine.import(&Position::dict(pairs), Fidelity::Exact)?;
    machine.heap.array(Kind::Case, &[plain, Value::size(start.player.index()), constants])
}

fn input_text(machine: &mut Machine, writer: Value, argument: Value) -> Outcome<String> {
    let text = machine.call(writer, &[argument], Value::NONE)?;
    if !text.is(Kind::Str) {
        let hint = "return the whole input as one string";
        return machine.mistyped(text, "a judge's input must be a string, not '{}'", hint);
    }
    machine.display(text)
}

/// The lines of a string or a number, or of each item of anything else.
fn rows_of(machine: &mut Machine, text: Value) -> Outcome<Vec<String>> {
    let is_one = text.is(Kind::Str) || text.number().is_some();
    let rows = if is_one { text } else { machine.call_builtin("_rows", &[text])? };
    Ok(machine.display(rows)?.lines().map(str::to_owned).collect())
}

fn result(machine: &mut Machine, Solved { start, answer, winning_moves }: &Solved<'_>) -> Outcome {
    let count = |n: Option<u64>| n.and_then(|n| i64::try_from(n).ok()).map(Position::Int);
    let plain = [
        Some(answer.winner.name().into()),
        count(answer.grundy.map(|value| value.0)),
        answer.score.map(Position::Int),
        count(answer.plies),
        count(Some(start.player.index() as u64)),
    ];
    let plain = Position::tuple(plain.map(|field| field.unwrap_or(Position::None)));
    let mut fields: Vec<_> = machine.import(&plain, Fidelity::Position)?.iter().collect();
    fields.extend(match &answer.best_move {
        Some(best) => move_fields(machine, best, start.parts.len() - 1 - best.part, best.part)?,
        None => [Value::NONE; 3],
    });
    let winning = winning_moves.iter().map(|winning| {
        move_fields(machine, winning, 0, 0).and_then(|fields| machine.heap.array(Kind::Verdict, &fields))
    });
    let winning = winning.collect::<Outcome<Vec<_>>>()?;
    fields.push(machine.heap.array(Kind::List, &winning)?);
    machine.heap.array(Kind::Verdict, &fields)
}

/// `name`, `part`, and `to` as `moves` gave it: without the other parts, of which so many come after and before.
fn move_fields(machine: &mut Machine, played: &Move, after: usize, before: usize) -> Outcome<[Value; 3]> {
    let to = match played.ends {
        Some(Ending::Win) => Value::WIN,
        Some(Ending::Loss) => Value::LOSS,
        Some(Ending::Draw) => Value::DRAW,
        None => one_or_split(machine, &played.to[before..played.to.len() - after])?,
    };
    let name = if played.named { machine.heap.string(&played.text)? } else { Value::NONE };
    Ok([name, Value::size(played.part), to])
}

fn one_or_split(machine: &mut Machine, parts: &[Position]) -> Outcome {
    let parts = parts.iter().map(|part| machine.import(part, Fidelity::Position)).collect::<Outcome<Vec<_>>>()?;
    if let [part] = parts[..] { Ok(part) } else { machine.heap.array(Kind::Split, &parts) }
}
