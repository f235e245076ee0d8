//! Resolves names to variables, imports and built-ins.

use std::collections::HashMap;

use ruff_python_ast as ast;
use ruff_python_ast::visitor::Visitor;
use ruff_text_size::Ranged;

use super::bindings::{Bindings, Import, is_main_block, sets_module_name};
use super::library::Literal;
use super::tree::*;
use super::{Checked, Checker, PRELUDE, library, limits, outside, refuse};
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

impl Checker {
    pub(super) fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the top level is always there")
    }

    pub(super) fn top_level(&mut self, suite: &[ast::Stmt]) -> Checked<Function> {
        let mut bindings = Bindings::default();
        let names_itself = suite.iter().any(sets_module_name);
        let (skipped, suite): (Vec<_>, Vec<_>) = suite.iter().partition(|stmt| is_main_block(stmt) && !names_itself);
        suite.iter().for_each(|stmt| bindings.visit_stmt(stmt));
        skipped.into_iter().for_each(|stmt| bindings.add_dormant(std::slice::from_ref(stmt)));
        for binding in bindings.found {
            let slot = Variable::Global(self.globals.len() as u32);
            if binding.import.is_none() {
                let name = self.string(&binding.name)?;
                let is_builtin = library::lists(library::BUILTINS, &binding.name);
                let builtin = is_builtin.then(|| PRELUDE.id(&binding.name));
                let (fixed, is_dormant, span) = (binding.count == 1, binding.is_dormant, binding.span);
                self.globals.push(Global { name, definition: None, fixed, builtin, is_dormant, span });
            }
            let meaning = binding.import.map_or(Meaning::Variable(slot), Meaning::Import);
            self.scope().names.insert(binding.name, meaning);
        }
        let mut body = Block::default();
        for stmt in suite {
            self.recovering(|this| this.statement(stmt, &mut body.stmts));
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

    /// Something that a module offers, or with no module a built-in function.
    pub(super) fn member(&mut self, module: &str, name: &str) -> Checked<ExprKind> {
        self.has_floats |= library::makes_floats(module, name);
        Ok(ExprKind::Const(match library::constant(module, name) {
            Some(Literal::Plain(value)) => value,
            Some(Literal::Int(n)) => self.literals.int(n)?,
            Some(Literal::Float(x)) => self.literals.float(x)?,
            Some(Literal::Text(text)) => self.string(&text)?,
            None => {
                let own = PRELUDE.names.get([module, library::MEMBER_JOINT, name].concat().as_str());
                return Ok(ExprKind::Builtin(own.copied().unwrap_or_else(|| PRELUDE.id(name))));
            }
        }))
    }

    pub(super) fn name(&mut self, node: &ast::ExprName) -> Checked<ExprKind> {
        let name = node.id.as_str();
        match self.look_up(name, false) {
            Some(Meaning::Variable(variable)) => Ok(ExprKind::Variable(variable)),
            Some(Meaning::Import(Import::Member(module, member))) => self.member(module, member),
            Some(Meaning::Import(Import::Module(module, members))) => refuse(
                node,
                format!("the module `{module}` is not a value"),
                format!("name one of its members: {}", members.replace(' ', ", ")),
            ),
            None if self.in_prelude() && name == "_ABSENT" => Ok(ExprKind::Const(Value::ABSENT)),
            None if self.in_prelude() && name == "_moves" => Ok(ExprKind::Moves),
            None if self.in_prelude() && PRELUDE.names.contains_key(name) => self.member("", name),
            None if library::lists(library::BUILTINS, name) => self.member("", name),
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
    let offered = match library::nearest(name, members.split(' ')) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("`{module}` offers {}", members.replace(' ', ", ")),
    };
    outside(at, &format!("`{module}.{name}`"), library::substitute(name).unwrap_or(&offered))
}
