//! Functions, generators, lambdas and comprehensions.

use grundy_text::joined;
use itertools::Itertools;
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::code::{Code, Level};
use super::expressions::lacking;
use super::layout::{Lines, block};
use super::library::METHOD_PREFIX;
use super::signature::{Role, with_roles};
use super::translator::{Frame, Translated, Translator, is_constant};
use crate::script::names::{ScopeId, VariableId, comprehension_of, items_of};

/// What the parameters of a function become.
#[derive(Default)]
struct Head {
    declared: Vec<String>,
    /// The same with `= {}` for those that may be left out.
    with_defaults: Vec<String>,
    /// Defaults that are worked out where the function is made.
    captures: Vec<String>,
    /// Fills in the defaults.
    opening: Lines,
}

impl<'a> Translator<'a> {
    /// The first line of a function that is one in C++ too, without its brace.
    pub fn prototype(&mut self, function: &'a ast::StmtFunctionDef, has_defaults: bool) -> Translated<String> {
        let (head, name) = (self.head(Some(&function.parameters))?, self.variable(&function.name).text);
        let (is_method, parameters) =
            (name.starts_with(METHOD_PREFIX), if has_defaults { head.with_defaults } else { head.declared });
        let parameters = joined(&parameters[usize::from(is_method)..], ", ");
        Ok(format!("Value {name}({parameters}){}", if is_method { " const" } else { "" }))
    }

    pub fn plain_function(&mut self, function: &'a ast::StmtFunctionDef, has_defaults: bool) -> Translated<Lines> {
        let (prototype, head) = (self.prototype(function, has_defaults)?, self.head(Some(&function.parameters))?);
        let own = prototype.ends_with(" const").then(|| format!("{} = *this;", head.declared[0]));
        let body = own.into_iter().chain(head.opening).chain(self.body(function)?).collect();
        Ok(block(&prototype, body, ""))
    }

    /// A `def` whose function is a value.
    pub fn function_statement(&mut self, function: &'a ast::StmtFunctionDef) -> Translated<Lines> {
        let (mut head, scope) = (self.head(Some(&function.parameters))?, self.names.scope_of(function));
        let mut opening = format!("{} = ", self.variable(&function.name).text);
        for decorator in &function.decorator_list {
            match self.names.is_cache(decorator) {
                true => opening += self.helper("functools_cache"),
                false => {
                    self.helper("operator()");
                    opening += &self.expr(&decorator.expression)?.receiver();
                }
            }
            opening.push('(');
        }
        let captures = self.captures(scope, function.range, &[], head.captures);
        opening += &format!("{}({captures}({}) -> Value", self.helper("function"), joined(head.declared, ", "));
        head.opening.extend(self.body(function)?);
        Ok(block(&opening, head.opening, &format!("{};", ")".repeat(function.decorator_list.len() + 1))))
    }

    pub fn lambda(&mut self, lambda: &'a ast::ExprLambda) -> Translated<Code> {
        let (head, scope) = (self.head(lambda.parameters.as_deref())?, self.names.scope_of(lambda));
        let captures = self.captures(scope, lambda.range, &[], head.captures);
        let lines =
            [head.opening, self.declarations(scope), vec![format!("return {};", self.expr(&lambda.body)?.text)]]
                .concat();
        let text = format!("{captures}({}) {{ {} }}", joined(head.declared, ", "), lines.join(" "));
        Ok(self.call_helper("function", [Code::value(text)]))
    }

    fn head(&mut self, parameters: Option<&'a ast::Parameters>) -> Translated<Head> {
        let (mut head, mut is_optional) = (Head::default(), false);
        for (parameter, role) in with_roles(parameters) {
            let id = self.names.id_of(parameter.name());
            let own = self.spelling(id).to_owned();
            let name =
                if self.closures.is_cell(id) { self.spare_name(&format!("given_{own}"), 0) } else { own.clone() };
            is_optional |= parameter.default().is_some() || role != Role::Plain;
            head.declared.push(format!("{} {name}", if role == Role::Rest { "Arguments" } else { "Value" }));
            head.with_defaults.push(format!(
                "{}{}",
                head.declared[head.declared.len() - 1],
                if is_optional && role != Role::Rest { " = {}" } else { "" }
            ));
            if role == Role::Rest && head.with_defaults.iter().any(|it| it.ends_with("{}")) {
                return lacking(parameter, "`*` after a parameter with a default");
            }
            let default = match parameter.default() {
                None if role == Role::Named => Some(self.call_helper("dict", []).text),
                Some(default) if is_constant(default, &self.names) => Some(self.expr(default)?.text),
                Some(default) => {
                    let kept = self.spare_name(&format!("default_{own}"), 0);
                    head.captures.push(format!("{kept} = {}", self.expr(default)?.into_value().text));
                    Some(kept)
                }
                None => None,
            };
            let default = default.filter(|default| default != "omitted");
            head.opening.extend(default.map(|default| format!("{name} = is_given({name}) ? {name} : {default};")));
            if self.closures.is_cell(id) {
                head.opening.push(format!("{} {own}({name});", self.helper("Cell")));
            }
        }
        Ok(head)
    }

    /// How a lambda takes the variables around it. It cannot capture its `own` parameters.
    fn captures(&self, scope: ScopeId, range: TextRange, own: &[VariableId], more: Vec<String>) -> String {
        let (iterating, may_outlive) = &self.iteration;
        let mentioned = self.names.mentions_in(range).map(|(_, id)| id).unique();
        let is_escaping = self.closures.escapes(scope);
        let copied = mentioned.filter(|id| !is_escaping && *may_outlive && iterating.contains(id) && !own.contains(id));
        let copied = copied.map(|id| self.spelling(id).to_owned());
        format!(
            "[{}]",
            joined([if is_escaping { "=" } else { "&" }.to_owned()].into_iter().chain(copied).chain(more), ", ")
        )
    }

    /// The variables of a function that are no parameters.
    fn declarations(&mut self, scope: ScopeId) -> Lines {
        let locals =
            self.names.scopes[scope].variables.iter().copied().filter(|&id| !self.names.variables[id].is_parameter());
        let locals = locals.filter(|&id| self.names.variables[id].import().is_none());
        let (cells, values): (Vec<_>, Vec<_>) = locals.partition(|&id| self.closures.is_cell(id));
        self.uses.extend((!cells.is_empty()).then(|| "Cell".to_owned()));
        let declaration = |(kind, ids): (&str, Vec<VariableId>)| {
            format!("{kind} {};", joined(ids.into_iter().map(|id| self.spelling(id)), ", "))
        };
        [("Value", values), ("Cell", cells)].into_iter().filter(|(_, ids)| !ids.is_empty()).map(declaration).collect()
    }

    fn body(&mut self, function: &'a ast::StmtFunctionDef) -> Translated<Lines> {
        let scope = self.names.scope_of(function);
        let is_generator = self.names.scopes[scope].is_generator;
        let outer = std::mem::replace(&mut self.frame, Frame { is_generator, ..Frame::default() });
        let documented =
            usize::from(function.body[0].as_expr_stmt().is_some_and(|it| it.value.is_string_literal_expr()));
        let mut lines = [self.block(&function.body[..documented])?, self.declarations(scope)].concat();
        let mut statements = self.block(&function.body[documented..])?;
        let Frame { kept_loops, .. } = std::mem::replace(&mut self.frame, outer);
        if !is_generator {
            statements.extend(
                function.body.last().is_none_or(|last| !last.is_return_stmt()).then(|| "return None;".to_owned()),
            );
            return Ok([lines, statements].concat());
        }
        lines.extend((!kept_loops.is_empty()).then(|| format!("Loop {};", kept_loops.join(", "))));
        let own = self.names.scopes[scope].variables.iter().map(|&id| self.spelling(id).to_owned()).chain(kept_loops);
        let captures = if self.closures.escapes(scope) {
            "=".to_owned()
        } else {
            joined(["&".to_owned()].into_iter().chain(own), ", ")
        };
        let steps = [block(self.helper("RESUME"), statements, ""), vec!["return false;".to_owned()]].concat();
        let opening =
            format!("return {}([{captures}](Value& yielded, int& resume_at) mutable", self.helper("generator"));
        Ok([lines, block(&opening, steps, ");")].concat())
    }

    pub fn comprehension(&mut self, expr: &'a Expr) -> Translated<Code> {
        let (clauses, made) = comprehension_of(expr).expect("the caller saw one");
        let scope = self.names.scope_of(expr);
        let is_own = |(_, id): (_, VariableId)| self.names.variables[id].scope == scope;
        let is_late = |it: &&&Expr| {
            let range = it.as_lambda_expr().map_or(it.range(), |lambda| lambda.body.range());
            let first_source = it.as_generator_expr().map(|it| it.generators[0].iter.range()).unwrap_or_default();
            (it.is_lambda_expr() || it.is_generator_expr())
                && self.names.mentions_in(range).filter(|(at, _)| !first_source.contains(*at)).any(is_own)
        };
        if let Some(late) = made.iter().find(is_late) {
            return lacking(late, "a function that keeps the variable of a comprehension");
        }
        let outer = self.iteration.clone();
        let items = self.clauses(expr, clauses, &made);
        self.iteration = outer;
        let collect = match expr {
            Expr::ListComp(_) => "list",
            Expr::SetComp(_) => "set",
            Expr::DictComp(_) => "dict",
            _ => return items,
        };
        Ok(self.call_helper(collect, [items?]))
    }

    /// An iterator over what the first clause, and all after it, give.
    fn clauses(&mut self, whole: &'a Expr, clauses: &'a [ast::Comprehension], made: &[&'a Expr]) -> Translated<Code> {
        let (clause, later) = clauses.split_first().expect("a comprehension has a `for`");
        let source = self.expr(&clause.iter)?;
        let own = self.names.mentions_in(clause.target.range()).map(|(_, id)| id).unique().collect_vec();
        let scope = self.names.scope_of(whole);
        if own.iter().any(|&id| self.names.variables[id].scope != scope) {
            return lacking(&clause.target, "this target of a comprehension");
        }
        let captures = self.captures(scope, whole.range(), &own, Vec::new());
        let names = joined(own.iter().map(|&id| self.spelling(id)), ", ");
        let (helper, parameters, mut lines) = match items_of(&clause.target) {
            None => ("each", names, Vec::new()),
            Some([Expr::Name(_), Expr::Name(_)]) if own.len() == 2 => {
                ("each_pair", names.replace(", ", ", Value "), Vec::new())
            }
            Some(_) => {
                let item = self.spare_name("item", 0);
                (
                    "each",
                    item.clone(),
                    [vec![format!("Value {names};")], self.assign(&clause.target, Code::value(item), 1)?].concat(),
                )
            }
        };
        self.iteration = ([&self.iteration.0[..], &own].concat(), false);
        let tests = clause.ifs.iter().map(|test| self.test(test)).collect::<Translated<Vec<_>>>()?;
        self.iteration.1 = !later.is_empty();
        let mut item = match made {
            _ if !later.is_empty() => self.clauses(whole, later, made)?,
            [only] => self.expr(only)?,
            _ => {
                let pair = Code::braces(self.exprs(made.iter().copied())?);
                self.call_helper("tuple_of", [pair])
            }
        };
        if !tests.is_empty() {
            item = Code::choice(Code::logical(tests, Level::And), item, Code::value("omitted"));
        }
        lines.push(format!("return {};", item.text));
        let items = self.call_helper(
            helper,
            [source, Code::value(format!("{captures}(Value {parameters}) {{ {} }}", lines.join(" ")))],
        );
        Ok(if later.is_empty() { items } else { self.call_helper("flattened", [items]) })
    }
}
