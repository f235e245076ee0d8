//! Resolves names to variables, imports and built-ins.

use std::collections::HashMap;

use ruff_python_ast as ast;
use ruff_python_ast::visitor::Visitor;
use ruff_text_size::Ranged;

use super::bindings::{Bindings, Import};
use super::tree::*;
use super::{Checked, Checker, library, limits, outside, refuse};
use crate::form::{FunctionId, Prim};
use crate::heap::Value;
use crate::problem::Problem;

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Variable(Variable),
    Import(Import),
}

#[derive(Default)]
pub(super) struct Scope {
    pub names: HashMap<String, Meaning>,
    pub function: Function,
    /// Whether it is the body of a `def`, where `return` and `yield` belong.
    pub is_def: bool,
    pub loops: usize,
    pub yields: usize,
}

impl Checker<'_> {
    pub(super) fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the top level is always there")
    }

    pub(super) fn top_level(&mut self, suite: &[ast::Stmt]) -> Checked<Function> {
        let mut bindings = Bindings::default();
        bindings.visit_body(suite);
        for binding in bindings.found {
            let slot = Variable::Global(self.globals.len() as u32);
            if binding.import.is_none() {
                let name = self.string(&binding.name)?;
                let is_builtin = library::lists(library::BUILTINS, &binding.name);
                let builtin = is_builtin.then(|| self.builtins[&binding.name]);
                let (fixed, span) = (binding.count == 1, binding.span);
                self.globals.push(Global { name, definition: None, fixed, builtin, span });
            }
            let meaning = binding.import.map_or(Meaning::Variable(slot), Meaning::Import);
            self.scope().names.insert(binding.name, meaning);
        }
        let mut body = Block::default();
        for stmt in suite {
            self.statement(stmt, &mut body.stmts)?;
            let settle = self.node(stmt, ExprKind::Prim(Prim::Settle, Vec::new()));
            body.stmts.push(Stmt { span: settle.span, kind: StmtKind::Expr(settle) });
        }
        for global in &mut self.globals {
            global.fixed &= global.definition.is_some() && global.builtin.is_none();
        }
        Ok(Function { body, ..Function::default() })
    }

    /// Opens the scope of a function whose parameters are the first of its bindings.
    pub(super) fn enter(&mut self, id: FunctionId, function: Function, bindings: Bindings) -> Checked<()> {
        let mut scope = Scope { function, ..Scope::default() };
        for (place, binding) in bindings.found.into_iter().enumerate() {
            if place >= scope.function.parameters() && bindings.nonlocal.contains(&binding.name) {
                continue;
            }
            if place >= limits::MAX_VARIABLES {
                let message = format!("a function may have at most {} variables", limits::MAX_VARIABLES);
                return Err(Problem::new(message).at(binding.span).hint("keep the values in a list"));
            }
            let local = Local { function: id, index: scope.function.locals.len() as u32 };
            if binding.import.is_none() {
                let name = self.string(&binding.name)?;
                scope.function.locals.push(LocalInfo { name, assigned: false });
            }
            let variable = Meaning::Variable(Variable::Local(local));
            scope.names.insert(binding.name, binding.import.map_or(variable, Meaning::Import));
        }
        self.scopes.push(scope);
        Ok(())
    }

    /// Finds a name, and makes each function between here and its owner capture it.
    pub(super) fn look_up(&mut self, name: &str, assigns: bool) -> Option<Meaning> {
        let owner = self.scopes.iter().rposition(|scope| scope.names.contains_key(name))?;
        let meaning = self.scopes[owner].names[name];
        if let Meaning::Variable(Variable::Local(local)) = meaning {
            self.scopes[owner].function.locals[local.index as usize].assigned |= assigns;
            for scope in &mut self.scopes[owner + 1..] {
                if !scope.function.captures.contains(&local) {
                    scope.function.captures.push(local);
                }
            }
        }
        Some(meaning)
    }

    pub(super) fn assigned(&mut self, name: &str, at: &impl Ranged) -> Checked<Variable> {
        match self.look_up(name, true) {
            Some(Meaning::Variable(variable)) => Ok(variable),
            _ => refuse(at, format!("`{name}` cannot be assigned here"), "choose another name"),
        }
    }

    /// A built-in function, or something that a module offers.
    pub(super) fn member(&self, name: &str) -> ExprKind {
        library::constant(name).map_or_else(|| ExprKind::Builtin(self.builtins[name]), ExprKind::Const)
    }

    pub(super) fn name(&mut self, node: &ast::ExprName) -> Checked<ExprKind> {
        let name = node.id.as_str();
        match self.look_up(name, false) {
            Some(Meaning::Variable(variable)) => Ok(ExprKind::Variable(variable)),
            Some(Meaning::Import(Import::Member(member))) => Ok(self.member(member)),
            Some(Meaning::Import(Import::Module(module, members))) => refuse(
                node,
                format!("the module `{module}` is not a value"),
                format!("name one of its members: {}", members.replace(' ', ", ")),
            ),
            None if self.in_prelude() && name == "_ABSENT" => Ok(ExprKind::Const(Value::ABSENT)),
            None if self.in_prelude() && name == "_moves" => Ok(ExprKind::Moves),
            None if self.in_prelude() && self.builtins.contains_key(name) => Ok(self.member(name)),
            None if library::lists(library::BUILTINS, name) => Ok(self.member(name)),
            None if name == "__name__" => Ok(ExprKind::Const(self.string("rules")?)),
            None => refuse(node, format!("unknown name `{name}`"), self.advice(name)),
        }
    }

    fn advice(&self, name: &str) -> String {
        if library::module(name).is_some() {
            return format!("add `import {name}`");
        }
        if let Some((module, _)) = library::MODULES.iter().find(|module| library::lists(module.1, name)) {
            return format!("add `from {module} import {name}`");
        }
        if let Some(substitute) = library::substitute(name) {
            return substitute.to_owned();
        }
        let defined = self.scopes.iter().flat_map(|scope| scope.names.keys().map(String::as_str));
        let known = library::BUILTINS.split(' ').chain(["True", "False", "None"]);
        match library::nearest(name, defined.chain(known.map(|name| name as &str))) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("define it, or use a built-in: {}", library::BUILTINS.replace(' ', ", ")),
        }
    }
}

pub(super) fn known_member<'a>(at: &impl Ranged, module: &str, members: &str, name: &'a str) -> Checked<&'a str> {
    if library::lists(members, name) {
        return Ok(name);
    }
    let offered = format!("`{module}` offers {}", members.replace(' ', ", "));
    outside(at, &format!("`{module}.{name}`"), library::substitute(name).unwrap_or(&offered))
}
