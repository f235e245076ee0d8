//! Assignments, branches and loops.

use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::Ranged;

use super::code::{Code, Level, Type, comment, string_literal};
use super::expressions::{lacking, unstarred};
use super::layout::{Lines, block, indented};
use super::translator::{Translated, Translator};
use crate::script::names::{expressions_in, items_of};

fn line(code: impl std::fmt::Display) -> Lines {
    vec![format!("{code};")]
}

fn in_braces(lines: Lines) -> Lines {
    block("", lines, "")
}

impl<'a> Translator<'a> {
    pub fn block(&mut self, body: &'a [Stmt]) -> Translated<Lines> {
        let mut lines = Vec::new();
        for stmt in body {
            lines.extend(self.comments_before(stmt));
            lines.extend(self.statement(stmt)?);
        }
        Ok(lines)
    }

    /// Those above it, and one on its first line.
    pub fn comments_before(&mut self, stmt: &Stmt) -> Lines {
        std::iter::from_fn(|| self.comments.pop_front_if(|(line, _)| *line <= stmt.start()))
            .map(|(_, text)| comment(&text))
            .collect()
    }

    pub fn statement(&mut self, stmt: &'a Stmt) -> Translated<Lines> {
        Ok(match stmt {
            Stmt::Pass(_) | Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::Import(_) | Stmt::ImportFrom(_) => Vec::new(),
            Stmt::FunctionDef(it) => self.function_statement(it)?,
            Stmt::Expr(it) => self.expression_statement(&it.value)?,
            Stmt::Assign(it) => self.assignment(&it.targets, &it.value)?,
            Stmt::AnnAssign(it) => it
                .value
                .as_ref()
                .map_or(Ok(Vec::new()), |value| self.assignment(std::slice::from_ref(&it.target), value))?,
            Stmt::AugAssign(it) => self.update(it)?,
            Stmt::Delete(it) => {
                it.targets.iter().map(|target| self.delete(target)).collect::<Translated<Vec<_>>>()?.concat()
            }
            Stmt::If(it) => self.branches(it)?,
            Stmt::While(it) => {
                let head = format!("while ({})", self.test(&it.test)?.text);
                self.repeated(&head, Vec::new(), &it.body, &it.orelse)?
            }
            Stmt::For(it) => self.for_loop(it)?,
            Stmt::Continue(_) => line("continue"),
            Stmt::Break(_) => match self.frame.exits.last_mut() {
                Some(Some((label, is_used))) => {
                    *is_used = true;
                    line(format!("goto {label}"))
                }
                _ => line("break"),
            },
            Stmt::Return(it) => match (&it.value, self.frame.is_generator) {
                (Some(value), true) => [self.expression_statement(value)?, line("return false")].concat(),
                (Some(value), false) => line(format!("return {}", self.expr(value)?.text)),
                (None, is_generator) => line(if is_generator { "return false" } else { "return None" }),
            },
            Stmt::Assert(it) => {
                line(format!("if ({}) fail(\"an assertion failed\")", self.test(&it.test)?.negated().text))
            }
            Stmt::Raise(it) => {
                let given = it.exc.as_deref().and_then(Expr::as_call_expr).and_then(|call| call.arguments.args.first());
                let why = given
                    .and_then(Expr::as_string_literal_expr)
                    .map_or("the rules raised an error", |it| it.value.to_str());
                line(Code::call("fail", [string_literal(why)]).text)
            }
            _ => return lacking(stmt, "this statement"),
        })
    }

    fn expression_statement(&mut self, expr: &'a Expr) -> Translated<Lines> {
        Ok(match expr {
            Expr::StringLiteral(it) => docstring(it.value.to_str()),
            _ if expr.is_literal_expr() => Vec::new(),
            Expr::Yield(it) => {
                line(format!("YIELD({})", it.value.as_ref().map_or(Ok(Code::value("None")), |it| self.expr(it))?.text))
            }
            Expr::YieldFrom(it) => {
                let (name, source) = (self.kept_loop(), self.expr(&it.value)?);
                line(format!("for ({name} = Loop({}); {name}.next(yielded);) YIELD(yielded)", source.text))
            }
            _ => match self.expr(expr)? {
                code if expr.is_call_expr() && code.kind == Type::Value => line(code.text),
                code => line(format!("(void){}", code.at(Level::Unary))),
            },
        })
    }

    fn kept_loop(&mut self) -> String {
        let name = self.spare_name("loop", self.frame.kept_loops.len() + 1);
        self.frame.kept_loops.push(name.clone());
        name
    }

    fn branches(&mut self, stmt: &'a ast::StmtIf) -> Translated<Lines> {
        let (test, body) = (self.test(&stmt.test)?.text, self.block(&stmt.body)?);
        let is_short = |only: &String| {
            only.ends_with(';')
                && only.len() + test.len() < 90
                && !["if ", "for ", "//"].iter().any(|it| only.starts_with(it))
        };
        if let ([only], []) = (&body[..], &*stmt.elif_else_clauses)
            && is_short(only)
        {
            return Ok(vec![format!("if ({test}) {only}")]);
        }
        let mut lines: Lines = [format!("if ({test}) {{")].into_iter().chain(indented(body)).collect();
        for clause in &stmt.elif_else_clauses {
            lines.push(match &clause.test {
                Some(test) => format!("}} else if ({}) {{", self.test(test)?.text),
                None => "} else {".to_owned(),
            });
            lines.extend(indented(self.block(&clause.body)?));
        }
        Ok([lines, vec!["}".to_owned()]].concat())
    }

    fn for_loop(&mut self, stmt: &'a ast::StmtFor) -> Translated<Lines> {
        let yields = self.frame.is_generator
            && expressions_in(&stmt.body).iter().any(|it| it.is_yield_expr() || it.is_yield_from_expr());
        let source = self.expr(&stmt.iter)?.text;
        let name = if yields { self.kept_loop() } else { self.spare_name("loop", 0) };
        let start = if yields { format!("{name} = Loop({source})") } else { format!("Loop {name}{{{source}}}") };
        let targets =
            items_of(&stmt.target).filter(|targets| targets.len() > 1).unwrap_or(std::slice::from_ref(&stmt.target));
        if targets.iter().all(Expr::is_name_expr) {
            self.uses.extend((targets.len() > 1).then(|| "unpack".to_owned()));
            let next = Code::call(&format!("{name}.next"), targets.iter().map(|target| self.variable(target)));
            return self.repeated(&format!("for ({start}; {};)", next.text), Vec::new(), &stmt.body, &stmt.orelse);
        }
        let item = self.spare_name("item", 0);
        let first = [
            line(format!("Value {item}")),
            line(format!("if (!{name}.next({item})) break")),
            self.assign(&stmt.target, Code::value(item), 1)?,
        ];
        self.repeated(&format!("for ({start};;)"), in_braces(first.concat()), &stmt.body, &stmt.orelse)
    }

    fn repeated(&mut self, head: &str, first: Lines, body: &'a [Stmt], otherwise: &'a [Stmt]) -> Translated<Lines> {
        self.frame.labels += usize::from(!otherwise.is_empty());
        self.frame.exits.push((!otherwise.is_empty()).then(|| (format!("after_else{}", self.frame.labels), false)));
        let body = [first, self.block(body)?].concat();
        let label =
            self.frame.exits.pop().flatten().filter(|(_, is_used)| *is_used).map(|(label, _)| format!("{label}:;"));
        Ok(block(head, body, "").into_iter().chain(self.block(otherwise)?).chain(label).collect())
    }

    fn assignment(&mut self, targets: &'a [Expr], value: &'a Expr) -> Translated<Lines> {
        let is_flat = |items: &[Expr]| !items.iter().any(Expr::is_starred_expr);
        match (targets, targets.first().and_then(items_of).zip(items_of(value))) {
            // No tuple is made.
            ([_], Some((names, values)))
                if names.len() == values.len() && names.iter().all(Expr::is_name_expr) && is_flat(values) =>
            {
                let values = Code::braces(self.exprs(values)?);
                self.assign(&targets[0], values, 1)
            }
            ([target], _) => self.expr(value).and_then(|value| self.assign(target, value, 1)),
            _ if targets.iter().all(Expr::is_name_expr) => {
                let names: String = targets.iter().map(|target| format!("{} = ", self.variable(target).text)).collect();
                Ok(line(names + &self.expr(value)?.text))
            }
            _ => {
                let name = self.spare_name("assigned", 0);
                let mut lines = line(format!("Value {name} = {}", self.expr(value)?.text));
                for target in targets {
                    lines.extend(self.assign(target, Code::value(&name), 1)?);
                }
                Ok(in_braces(lines))
            }
        }
    }

    /// The variables that it needs for nested targets are numbered from `number` on.
    pub fn assign(&mut self, target: &'a Expr, value: Code, number: usize) -> Translated<Lines> {
        match target {
            Expr::Name(name) => Ok(line(format!("{} = {}", self.variable(name).text, value.text))),
            Expr::Subscript(it) if let Expr::Slice(slice) = &*it.slice => {
                let name = self.spare_name("fresh", 0);
                let lines = [
                    line(format!("Value {name} = {}", value.text)),
                    self.set_slice(&it.value, slice, Code::value(name))?,
                ];
                Ok(in_braces(lines.concat()))
            }
            // C++17 works out the right side first, as Python does.
            Expr::Subscript(it) => {
                let (owner, key) = (self.expr(&it.value)?, self.expr(&it.slice)?);
                Ok(line(format!("{} = {}", self.call_method(owner, "at", [key]).text, value.text)))
            }
            _ if let Some(targets) = items_of(target) => self.unpack(targets, value, number),
            _ => lacking(target, "an assignment to this"),
        }
    }

    fn unpack(&mut self, targets: &'a [Expr], value: Code, number: usize) -> Translated<Lines> {
        let is_flat = targets.iter().all(|target| unstarred(target).is_name_expr());
        let (mut places, mut parts, mut later) = (vec![value], Vec::new(), Vec::new());
        for (target, own) in targets.iter().zip(number..) {
            let place =
                if is_flat { self.variable(unstarred(target)) } else { Code::value(self.spare_name("piece", own)) };
            if !is_flat {
                parts.push(place.text.clone());
                later.extend(self.assign(unstarred(target), place.clone(), number + targets.len())?);
            }
            places.push(if target.is_starred_expr() { Code::value(format!("Rest{{{}}}", place.text)) } else { place });
        }
        let unpacking = line(self.call_helper("unpack", places).text);
        Ok(if is_flat {
            unpacking
        } else {
            in_braces([line(format!("Value {}", parts.join(", "))), unpacking, later].concat())
        })
    }

    fn set_slice(&mut self, owner: &'a Expr, slice: &'a ast::ExprSlice, value: Code) -> Translated<Lines> {
        let (owner, (before, bounds)) = (self.expr(owner)?, self.bounds(slice)?);
        Ok(line(self.call_helper("set_slice", [owner].into_iter().chain(bounds).chain([value])).text)
            .into_iter()
            .map(|it| if before.is_empty() { it } else { format!("{{ {} {it} }}", before.join(" ")) })
            .collect())
    }

    fn delete(&mut self, target: &'a Expr) -> Translated<Lines> {
        match target {
            Expr::Subscript(it) if let Expr::Slice(slice) = &*it.slice => {
                self.set_slice(&it.value, slice, Code::value("omitted"))
            }
            Expr::Subscript(it) => {
                let (mut lines, codes) = self.in_order(&[&it.value, &it.slice])?;
                lines.extend(line(self.call_helper("delete_item", codes).text));
                Ok(if lines.len() > 1 { in_braces(lines) } else { lines })
            }
            _ if let Some(targets) = items_of(target) => {
                Ok(targets.iter().map(|it| self.delete(it)).collect::<Translated<Vec<_>>>()?.concat())
            }
            _ => self.assign(target, Code::value("omitted"), 1),
        }
    }

    fn update(&mut self, stmt: &'a ast::StmtAugAssign) -> Translated<Lines> {
        let (value, is_lively) = (self.expr(&stmt.value)?, self.has_effects(&stmt.value));
        // Python reads the target before it works out the right side, which may change it.
        let (mut lines, read, target) = match &*stmt.target {
            Expr::Name(name) if !is_lively || !self.names.of(name).is_bound_from_within() => {
                return Ok(self.updated(self.variable(name), stmt, value));
            }
            Expr::Name(name) => (Vec::new(), self.variable(name), self.variable(name)),
            Expr::Subscript(it) if !it.slice.is_slice_expr() => {
                let (owner, key) = (self.expr(&it.value)?, self.expr(&it.slice)?);
                if !is_lively && is_in_place(stmt.op) && !self.has_effects(&it.value) && !self.has_effects(&it.slice) {
                    let place = self.call_method(owner, "existing", [key]);
                    return Ok(self.updated(place, stmt, value));
                }
                let [owner_name, key_name] = ["owner", "key"].map(|stem| Code::value(self.spare_name(stem, 0)));
                let lines =
                    line(format!("Value {} = {}, {} = {}", owner_name.text, owner.text, key_name.text, key.text));
                (lines, self.item(owner_name.clone(), key_name.clone()), self.call_method(owner_name, "at", [key_name]))
            }
            target => return lacking(target, "an update of this"),
        };
        let old = self.spare_name("updated", 0);
        lines.extend(line(format!("Value {old} = {}", read.text)));
        lines.extend(self.updated(Code::value(&old), stmt, value));
        Ok(in_braces([lines, line(format!("{} = {old}", target.text))].concat()))
    }

    fn updated(&mut self, place: Code, stmt: &ast::StmtAugAssign, value: Code) -> Lines {
        if is_in_place(stmt.op) {
            self.helper(&format!("operator{}=", stmt.op));
            return line(format!("{} {}= {}", place.text, stmt.op, value.text));
        }
        let result = match stmt.op == Operator::Mod && self.is_text(&stmt.target) {
            true => self.call_helper("percent_format", [place.clone(), value]),
            false => self.operation(place.clone(), stmt.op, value),
        };
        line(format!("{} = {}", place.text, result.text))
    }
}

/// Whether it can change a container.
fn is_in_place(operator: Operator) -> bool {
    matches!(
        operator,
        Operator::Add | Operator::Sub | Operator::Mult | Operator::BitAnd | Operator::BitOr | Operator::BitXor
    )
}

pub fn docstring(text: &str) -> Lines {
    text.trim().lines().map(|line| comment(line.trim())).collect()
}
