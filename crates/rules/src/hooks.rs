//! Calls the optional parts of a rule file: `read`, `sample`, `write`, `write_all`, `answer`, `ANSWERS`.

use grundy_model::{Answer, Budget, Player, Position, Result, Rng, Source, Start, Winner, origin_of, unshare};

use crate::heap::{Kind, Value};
use crate::instance::Instance;
use crate::machine::{Fidelity, Machine, Origin, Outcome};

impl Instance {
    /// Works with the value of a top-level name, which errors without a line of their own point at.
    fn hook<T>(
        &mut self,
        name: &str,
        budget: &Budget,
        work: impl FnOnce(&mut Machine, Value) -> Outcome<T>,
    ) -> Result<T> {
        let slot = self.machine.program.global(name).expect("the caller saw the name");
        let lent = self.machine.rng.is_some();
        self.machine.rng.get_or_insert_with(|| Rng::seeded(0));
        let outcome = self.machine.session(budget, |machine| {
            machine.global(slot).and_then(|hook| work(machine, hook)).inspect_err(|_| machine.blame(slot))
        });
        self.machine.rng.take_if(|_| !lent);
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

    pub fn verdict(&mut self, start: &Start, answer: &Answer, index: usize, budget: &Budget) -> Result<String> {
        if self.machine.defined("answer").is_some() {
            return self.hook("answer", budget, |machine, hook| {
                let arguments =
                    [plain_start(machine, start)?, result(machine, answer, start.player)?, Value::size(index)];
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
    match (origin_of::<Origin>(start), &start.parts[..]) {
        (Some(origin), _) => machine.import(&origin.start, Fidelity::Exact),
        (None, [part]) => machine.import(part, Fidelity::Position),
        (None, parts) => {
            let parts =
                parts.iter().map(|part| machine.import(part, Fidelity::Position)).collect::<Outcome<Vec<_>>>()?;
            machine.heap.array(Kind::Split, &parts)
        }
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

fn result(machine: &mut Machine, answer: &Answer, player: Player) -> Outcome {
    let count = |n: Option<u64>| n.and_then(|n| i64::try_from(n).ok()).map(Position::Int);
    let fields = [
        Some(answer.winner.name().into()),
        count(answer.grundy.map(|value| value.0)),
        answer.score.map(Position::Int),
        count(answer.plies),
        count(Some(player.index() as u64)),
        answer.best_move.as_ref().filter(|best| best.named).map(|best| best.text.as_str().into()),
    ];
    let fields = Position::tuple(fields.map(|field| field.unwrap_or(Position::None)));
    machine.import(&fields, Fidelity::Position).and_then(|fields| machine.heap.array_from(Kind::Verdict, fields))
}
