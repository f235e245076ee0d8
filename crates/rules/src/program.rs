//! A checked rule file, whose functions are lowered when they first run.

use std::sync::OnceLock;

use grundy_model::{Error, Result, Source};
use grundy_text::{quote, shorten};

use crate::form::{Code, FunctionId, Span};
use crate::lower::lower;
use crate::problem::Problem;
use crate::syntax::{self, DefaultValue, Function, Global, Module, PRELUDE};

/// It holds no state of a game, so every set of settings shares it.
pub(crate) struct Program {
    pub source: Source,
    pub module: Module,
    /// The global that `moves` is.
    pub moves: u32,
    codes: Vec<OnceLock<Box<Code>>>,
}

impl Program {
    pub fn new(source: Source) -> Result<Program> {
        Program::defining(source, &["moves"], |file| {
            Error::invalid(format!("{file} does not define `moves`"))
                .with_hint("add `def moves(position):`, and yield the position after each move")
        })
    }

    /// A file that must define one of `names`, which then stands for `moves`.
    pub fn defining(source: Source, names: &[&str], refusal: fn(&str) -> Error) -> Result<Program> {
        let module = syntax::check(source.text()).map_err(|problem| problem.into_error(&source))?;
        let codes = (0..=module.top_level()).map(|_| OnceLock::new()).collect();
        let mut program = Program { source, module, moves: 0, codes };
        program.moves =
            names.iter().find_map(|name| program.global(name)).ok_or_else(|| refusal(program.source.name()))?;
        Ok(program)
    }

    pub fn global(&self, name: &str) -> Option<u32> {
        let found = self
            .module
            .globals
            .iter()
            .position(|global| !global.is_dormant && global.name.text().chars().eq(name.chars()));
        found.map(|slot| slot as u32)
    }

    /// The global that a setting replaces. `MISERE` can be set without being defined.
    pub fn constant(&self, name: &str) -> Result<Option<u32>> {
        let is_constant = |global: &Global| global.definition.is_none() && !global.is_dormant;
        match self.global(name) {
            _ if name == "MISERE" => return Ok(None),
            Some(slot) if is_constant(&self.module.globals[slot as usize]) => return Ok(Some(slot)),
            _ => {}
        }
        let constants: Vec<_> = self.module.globals.iter().filter(|global| is_constant(global)).collect();
        let names: Vec<_> = constants.iter().map(|global| global.name.string()).collect();
        let near = syntax::nearest(name, names.iter().map(String::as_str));
        let hint = match near {
            _ if self.global(name).is_some() => format!("`{name}` is a function"),
            Some(near) => format!("did you mean `{near}`?"),
            None if names.is_empty() => format!("it has no constants; add a top-level line such as `{name} = 3`"),
            None => format!("its constants are {}", shorten(&names.join(", "), 200)),
        };
        let problem = Problem::new(format!("{} has no constant {}", self.source.name(), quote(name))).hint(hint);
        let meant = names.iter().position(|name| Some(name.as_str()) == near);
        Err(problem.at(meant.map_or_else(Span::default, |index| constants[index].span)).into_error(&self.source))
    }

    /// A function that may stand alone as a value: a type, or one of the file's that needs no closure.
    pub fn plain_function(&self, id: i64) -> Option<FunctionId> {
        let id = FunctionId::try_from(id).ok().filter(|&id| id < self.module.top_level())?;
        if self.module.is_builtin(id) && !PRELUDE.is_top_level(id) {
            return None;
        }
        let function = self.function(id);
        let stands_alone =
            function.captures.is_empty() && !function.defaults.iter().any(|it| matches!(it, DefaultValue::Stored(_)));
        (stands_alone && !(self.module.is_builtin(id) && function.name.starts_with('_'))).then_some(id)
    }

    pub fn functions(&self) -> usize {
        self.codes.len()
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        self.module.function(id)
    }

    pub fn code(&self, id: FunctionId) -> &Code {
        self.codes[id as usize].get_or_init(|| Box::new(lower(&self.module, self.moves, id)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::form::{Op, Prim};

    #[test]
    fn loops_over_ranges_and_generators_make_no_objects() {
        let text = "from grundy import split, move
def halves(n):
    for a in reversed(range(1, n)):
        yield a, n - a
def moves(n):
    yield from (n - k for k in range(1, min(n, 9), 2) if any(k % d for d in range(2, k)))
    for a, b in halves(n):
        yield move(split((a, b), sum(i * c for i, c in enumerate(map(abs, range(b))))), name='cut')";
        let program = Program::new(Source::new("game.py", text)).unwrap();
        for instr in &program.code(PRELUDE.id("_expand_int")).instrs {
            let makes = matches!(instr.op, Op::Build(_) | Op::Closure(_) | Op::Prim(Prim::Range | Prim::Split));
            assert!(!makes && !matches!(instr.op, Op::Next | Op::Invoke(_) | Op::Call), "{instr:?}");
        }
    }
}
