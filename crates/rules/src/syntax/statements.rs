//! Checks statements.

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::bindings::{Import, bound_name};
use super::scopes::{Meaning, known_member};
use super::tree::*;
use super::{Checked, Checker, library, outside, refuse};
use crate::form::Prim;
use crate::heap::Value;

impl Checker {
    pub(super) fn block(&mut self, suite: &[ast::Stmt]) -> Checked<Block> {
        let (nodes, yields) = (self.nodes, self.scope().yields);
        let mut stmts = Vec::new();
        for stmt in suite {
            self.recovering(|this| this.statement(stmt, &mut stmts));
        }
        self.nodes += suite.len();
        Ok(Block { stmts, size: self.nodes - nodes, yields: self.scope().yields - yields })
    }

    fn loop_body(&mut self, suite: &[ast::Stmt]) -> Checked<Block> {
        self.scope().loops += 1;
        let body = self.block(suite)?;
        self.scope().loops -= 1;
        Ok(body)
    }

    pub(super) fn statement(&mut self, stmt: &ast::Stmt, out: &mut Vec<Stmt>) -> Checked<()> {
        use ast::Stmt as S;
        let span = self.span(stmt);
        let keyword = |word: &str| TextRange::at(stmt.start(), TextSize::new(word.len() as u32));
        let unknown = |word: &str, hint: &str| outside(&keyword(word), &format!("`{word}`"), hint);
        let kind = match stmt {
            S::FunctionDef(def) => self.def(def)?,
            S::Return(_) if !self.scope().is_def => {
                return refuse(stmt, "`return` is outside a function", "indent it under a `def`");
            }
            S::Return(it) => StmtKind::Return(self.optional(stmt, it.value.as_deref())?),
            S::Delete(it) => return it.targets.iter().try_for_each(|target| self.delete(target, out)),
            S::Assign(it) => {
                let value = self.expr(&it.value)?;
                let targets = it.targets.iter().map(|target| self.target(target));
                StmtKind::Assign(targets.collect::<Checked<_>>()?, value)
            }
            S::AugAssign(it) => {
                let target = self.target(&it.target)?;
                StmtKind::Update(target, self.operator(stmt, it.op, &it.value)?.1, self.expr(&it.value)?)
            }
            S::AnnAssign(it) => match &it.value {
                Some(value) => StmtKind::Assign(vec![self.target(&it.target)?], self.expr(value)?),
                None => return Ok(()),
            },
            S::For(it) if it.is_async => return unknown("async", "use a plain `for`"),
            S::For(it) => StmtKind::For {
                source: self.iterated(&it.iter)?,
                target: self.target(&it.target)?,
                body: self.loop_body(&it.body)?,
                otherwise: self.block(&it.orelse)?,
            },
            S::While(it) => StmtKind::While(self.expr(&it.test)?, self.loop_body(&it.body)?, self.block(&it.orelse)?),
            S::If(it) => self.branches(it)?,
            S::Assert(it) => {
                let test = self.expr(&it.test)?;
                let message = self.optional(stmt, it.msg.as_deref())?;
                let fail = StmtKind::Expr(self.node(stmt, ExprKind::Prim(Prim::AssertFailed, vec![message])));
                let otherwise = Block { stmts: vec![Stmt { kind: fail, span }], size: 1, yields: 0 };
                StmtKind::If(vec![(test, Block::default())], otherwise)
            }
            S::Import(it) => {
                for alias in &it.names {
                    self.recovering(|this| this.import(alias));
                }
                return Ok(());
            }
            S::ImportFrom(it) => return self.import_from(it, out),
            S::Nonlocal(it) => return it.names.iter().try_for_each(|name| self.nonlocal(name)),
            S::Expr(it) => self.effect(&it.value)?,
            S::Pass(_) => return Ok(()),
            S::Break(_) | S::Continue(_) if self.scope().loops == 0 => {
                return refuse(stmt, "this statement is outside a loop", "use `return` to leave a function");
            }
            S::Break(_) => StmtKind::Break,
            S::Continue(_) => StmtKind::Continue,
            S::ClassDef(it) => return outside(&it.name, "classes", "keep the state in a tuple"),
            S::Global(_) => {
                return unknown(
                    "global",
                    "top-level names are constants; keep what changes in the position, or use `nonlocal` in a nested function",
                );
            }
            S::Try(_) => return unknown("try", "test for the case with `if`"),
            S::Raise(it) => StmtKind::Expr(self.raise(it)?),
            S::With(_) => {
                return unknown("with", "a rule file touches no file; define `read(words)` for a judge's input");
            }
            S::Match(_) => return unknown("match", "use `if` and `elif`"),
            S::TypeAlias(_) | S::IpyEscapeCommand(_) => return outside(stmt, "this statement", "remove it"),
        };
        let span = if let StmtKind::For { source, .. } = &kind { source.span } else { span };
        out.push(Stmt { kind, span });
        Ok(())
    }

    fn def(&mut self, def: &ast::StmtFunctionDef) -> Checked<StmtKind> {
        let decorators = self.exprs(def.decorator_list.iter().map(|it| &it.expression))?;
        let id = self.new_function();
        let mut value = self.definition(id, def)?;
        let variable = self.assigned(&def.name, &def.name)?;
        if let Variable::Global(slot) = variable {
            let global = &mut self.globals[slot as usize];
            global.definition = Some(id);
            global.fixed &= decorators.is_empty();
        }
        for decorator in decorators.into_iter().rev() {
            value = self.call_node(&def.name, decorator, vec![value]);
        }
        Ok(StmtKind::Assign(vec![self.node(&def.name, ExprKind::Variable(variable))], value))
    }

    /// Nothing can catch an exception, so only its name and its arguments matter.
    fn raise(&mut self, stmt: &ast::StmtRaise) -> Checked<Expr> {
        let call = stmt.exc.as_deref().and_then(ast::Expr::as_call_expr);
        let exception = call.map(|call| &*call.func).or(stmt.exc.as_deref()).and_then(ast::Expr::as_name_expr);
        let Some(exception) = exception.filter(|name| name.id.starts_with(char::is_uppercase)) else {
            return refuse(stmt, "`raise` needs the name of an exception", "write `raise ValueError(\"message\")`");
        };
        let name = ExprKind::Const(self.string(&exception.id)?);
        let arguments = self.tuple(stmt, call.map_or(&[], |call| &call.arguments.args))?;
        let operands = vec![self.node(stmt, name), arguments];
        Ok(self.node(stmt, ExprKind::Prim(Prim::Raise, operands)))
    }

    fn branches(&mut self, stmt: &ast::StmtIf) -> Checked<StmtKind> {
        let mut branches = vec![(self.expr(&stmt.test)?, self.block(&stmt.body)?)];
        let mut otherwise = Block::default();
        for clause in &stmt.elif_else_clauses {
            match &clause.test {
                Some(test) => branches.push((self.expr(test)?, self.block(&clause.body)?)),
                None => otherwise = self.block(&clause.body)?,
            }
        }
        Ok(StmtKind::If(branches, otherwise))
    }

    fn effect(&mut self, expr: &ast::Expr) -> Checked<StmtKind> {
        let kind = match expr {
            ast::Expr::Yield(_) | ast::Expr::YieldFrom(_) if !self.scope().is_def => {
                return refuse(expr, "`yield` is outside a function", "put it in `def moves(position):`");
            }
            ast::Expr::Yield(it) => StmtKind::Yield(self.optional(expr, it.value.as_deref())?),
            ast::Expr::YieldFrom(it) => StmtKind::YieldFrom(self.iterated(&it.value)?),
            ast::Expr::EllipsisLiteral(_) => return Ok(StmtKind::Expr(self.optional(expr, None)?)),
            _ => return Ok(StmtKind::Expr(self.expr(expr)?)),
        };
        self.scope().yields += 1;
        Ok(kind)
    }

    pub(super) fn optional(&mut self, at: &impl Ranged, expr: Option<&ast::Expr>) -> Checked<Expr> {
        match expr {
            Some(expr) => self.expr(expr),
            None => Ok(self.node(at, ExprKind::Const(Value::NONE))),
        }
    }

    pub(super) fn target(&mut self, target: &ast::Expr) -> Checked<Expr> {
        let kind = match target {
            ast::Expr::Name(name) => ExprKind::Variable(self.assigned(&name.id, name)?),
            ast::Expr::Subscript(_) => return self.expr(target),
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                if let Some(second) = elts.iter().filter(|it| it.is_starred_expr()).nth(1) {
                    return refuse(second, "two targets have a `*`", "keep one of them");
                }
                let targets = elts.iter().map(|target| match target {
                    ast::Expr::Starred(rest) => {
                        let inner = self.target(&rest.value)?;
                        Ok(self.node(rest, ExprKind::Starred(Box::new(inner))))
                    }
                    _ => self.target(target),
                });
                ExprKind::Tuple(targets.collect::<Checked<_>>()?)
            }
            _ => return refuse(target, "this cannot be assigned", "assign to a name, an item or a tuple of them"),
        };
        Ok(self.node(target, kind))
    }

    fn delete(&mut self, target: &ast::Expr, out: &mut Vec<Stmt>) -> Checked<()> {
        if let ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) = target {
            return elts.iter().try_for_each(|target| self.delete(target, out));
        }
        let target = self.target(target)?;
        out.push(Stmt { span: target.span, kind: StmtKind::Delete(target) });
        Ok(())
    }

    fn nonlocal(&mut self, name: &ast::Identifier) -> Checked<()> {
        let is_own = self.scope().names.contains_key(name.as_str());
        match self.look_up(name, true) {
            Some(Meaning::Variable(Variable::Local(_))) if !is_own => Ok(()),
            _ => refuse(
                name,
                format!("`{name}` is not a variable of a function around this one"),
                "top-level names are constants; keep what changes in the position",
            ),
        }
    }

    fn import(&mut self, alias: &ast::Alias) -> Checked<()> {
        known_module(alias, &alias.name)
            .inspect_err(|_| self.refused_modules.extend([bound_name(alias).to_owned()]))?;
        match self.look_up(bound_name(alias), false) {
            Some(Meaning::Import(Import::Module(..))) => Ok(()),
            _ => refuse(
                alias,
                format!("`{}` names both a module and a variable", bound_name(alias)),
                "rename the variable",
            ),
        }
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom, out: &mut Vec<Stmt>) -> Checked<()> {
        let name = import.module.as_ref().filter(|_| import.level == 0).map_or(".", |name| name.as_str());
        let (module, members) = known_module(import, name)?;
        for alias in &import.names {
            let pairs = match alias.name.as_str() {
                "*" => {
                    let members = members.split(' ').filter(|member| !library::gives_way(member));
                    members.map(|member| (member, member)).collect()
                }
                member => {
                    let known = self.recovering(|_| known_member(alias, module, members, member));
                    Vec::from_iter(known.map(|member| (member, bound_name(alias))))
                }
            };
            for (member, bound) in pairs {
                // A name that is also bound in another way is an ordinary variable.
                if let Some(Meaning::Variable(variable)) = self.look_up(bound, true) {
                    let target = self.node(alias, ExprKind::Variable(variable));
                    let value = self.member(module, member)?;
                    let value = self.node(alias, value);
                    out.push(Stmt { span: value.span, kind: StmtKind::Assign(vec![target], value) });
                }
            }
        }
        Ok(())
    }
}

fn known_module(at: &impl Ranged, name: &str) -> Checked<(&'static str, &'static str)> {
    library::module(name).map_or_else(
        || {
            let modules = format!("the modules are {}", library::MODULES.map(|module| module.0).join(", "));
            outside(at, &format!("the module `{name}`"), library::substitute(name).unwrap_or(&modules))
        },
        Ok,
    )
}
