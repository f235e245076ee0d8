//! Checks `def`, `lambda` and comprehensions, each of which becomes a function.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::Visitor;
use ruff_text_size::Ranged;

use super::bindings::Bindings;
use super::tree::*;
use super::{Checked, Checker, library, outside, refuse};
use crate::form::FunctionId;
use crate::problem::Problem;

impl Checker {
    pub(super) fn new_function(&mut self) -> FunctionId {
        self.functions.push(Function::default());
        self.first_id + self.functions.len() as u32 - 1
    }

    fn leave(&mut self, id: FunctionId, body: Block) {
        let scope = self.scopes.pop().unwrap_or_default();
        let function = Function { body, is_generator: scope.yields > 0, ..scope.function };
        self.functions[(id - self.first_id) as usize] = function;
    }

    /// Binds the parameters, and returns the defaults that must be computed.
    fn signature(
        &mut self,
        parameters: &ast::Parameters,
        function: &mut Function,
        bindings: &mut Bindings,
    ) -> Checked<Vec<Expr>> {
        let mut stored = Vec::new();
        for parameter in parameters.iter_non_variadic_params() {
            bindings.bind(parameter.name(), parameter.name(), None);
            let default = parameter.default.as_ref().map(|default| self.expr(default)).transpose()?;
            function.defaults.push(match default {
                None => DefaultValue::Required,
                Some(Expr { kind: ExprKind::Const(value), .. }) => DefaultValue::Literal(value),
                Some(computed) => {
                    stored.push(computed);
                    DefaultValue::Stored(stored.len() - 1)
                }
            });
        }
        for parameter in parameters.vararg.iter().chain(&parameters.kwarg) {
            bindings.bind(&parameter.name, &parameter.name, None);
        }
        if let Some(twice) = bindings.found.iter().find(|binding| binding.count > 1) {
            let message = format!("two parameters are named `{}`", twice.name);
            return Err(Problem::new(message).at(twice.span).hint("rename one of them"));
        }
        function.positional_only = parameters.posonlyargs.len();
        function.positional = function.positional_only + parameters.args.len();
        function.has_rest = parameters.vararg.is_some();
        function.has_named = parameters.kwarg.is_some();
        Ok(stored)
    }

    pub(super) fn definition(&mut self, id: FunctionId, def: &ast::StmtFunctionDef) -> Checked<Expr> {
        if def.is_async {
            return outside(&def.name, "`async`", "use a plain `def`");
        }
        let name = def.name.strip_prefix(library::METHOD_PREFIX).filter(|_| self.in_prelude()).unwrap_or(&def.name);
        let name = if self.in_prelude() { name.replace(library::MEMBER_JOINT, ".") } else { name.to_owned() };
        let mut function = Function { name, ..Function::default() };
        let mut bindings = Bindings::default();
        let defaults = self.signature(&def.parameters, &mut function, &mut bindings)?;
        bindings.visit_body(&def.body);
        self.enter(id, function, bindings)?;
        self.scope().is_def = true;
        let body = self.block(&def.body)?;
        self.leave(id, body);
        Ok(self.node(&def.name, ExprKind::Function(id, defaults)))
    }

    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda) -> Checked<ExprKind> {
        let id = self.new_function();
        let span = self.span(lambda);
        let mut function = Function { name: "<lambda>".into(), ..Function::default() };
        let mut bindings = Bindings::default();
        let defaults = match &lambda.parameters {
            Some(parameters) => self.signature(parameters, &mut function, &mut bindings)?,
            None => Vec::new(),
        };
        bindings.visit_expr(&lambda.body);
        self.enter(id, function, bindings)?;
        let before = self.nodes;
        let kind = StmtKind::Return(self.expr(&lambda.body)?);
        self.leave(id, Block { stmts: vec![Stmt { kind, span }], size: self.nodes - before, yields: 0 });
        Ok(ExprKind::Function(id, defaults))
    }

    /// A comprehension is a generator function, called with its outermost iterable.
    /// With two elements it yields pairs.
    pub(super) fn generator(
        &mut self,
        at: &impl Ranged,
        elements: &[&ast::Expr],
        clauses: &[ast::Comprehension],
    ) -> Checked<Expr> {
        let Some(first) = clauses.first().filter(|_| clauses.iter().all(|clause| !clause.is_async)) else {
            return refuse(at, "rule files do not have `async`", "use a plain `for`");
        };
        let source = self.iterated(&first.iter)?;
        let id = self.new_function();
        let function = Function {
            name: "<genexpr>".into(),
            positional: 1,
            defaults: vec![DefaultValue::Required],
            ..Function::default()
        };
        let mut bindings = Bindings::default();
        bindings.bind(".0", at, None);
        clauses.iter().for_each(|clause| bindings.visit_expr(&clause.target));
        self.enter(id, function, bindings)?;
        self.scope().yields = 1;
        let parameter = Variable::Local(Local { function: id, index: 0 });
        let parameter = self.node(&first.iter, ExprKind::Variable(parameter));
        let body = self.clauses(elements, clauses, Some(parameter))?;
        self.leave(id, body);
        let callee = self.node(at, ExprKind::Function(id, Vec::new()));
        Ok(self.call_node(at, callee, vec![source]))
    }

    fn clauses(
        &mut self,
        elements: &[&ast::Expr],
        clauses: &[ast::Comprehension],
        source: Option<Expr>,
    ) -> Checked<Block> {
        let before = self.nodes;
        let block = |checker: &Self, kind, span| Block {
            stmts: vec![Stmt { kind, span }],
            size: checker.nodes - before,
            yields: 1,
        };
        let Some((clause, rest)) = clauses.split_first() else {
            let mut values = self.exprs(elements.iter().copied())?;
            let value = match values.len() {
                1 => values.remove(0),
                _ => self.node(elements[0], ExprKind::Tuple(values)),
            };
            let span = value.span;
            return Ok(block(self, StmtKind::Yield(value), span));
        };
        let source = source.map_or_else(|| self.iterated(&clause.iter), Ok)?;
        let target = self.target(&clause.target)?;
        let tests = self.exprs(&clause.ifs)?;
        let mut body = self.clauses(elements, rest, None)?;
        let span = source.span;
        for test in tests.into_iter().rev() {
            body = block(self, StmtKind::If(vec![(test, body)], Block::default()), span);
        }
        Ok(block(self, StmtKind::For { target, source, body, otherwise: Block::default() }, span))
    }
}
