//! Checks expressions.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use super::bindings::Import;
use super::library::{self, METHOD_PREFIX};
use super::scopes::{Meaning, known_member};
use super::tree::*;
use super::{Checked, Checker, PRELUDE, limits, outside, refuse};
use crate::form::{FunctionId, Prim};
use crate::heap::{Kind, Value};

fn comparison(op: ast::CmpOp) -> Comparison {
    use ast::CmpOp as C;
    let prim = match op {
        C::Eq | C::NotEq => Prim::Eq,
        C::Lt => Prim::Lt,
        C::LtE => Prim::Le,
        C::Gt => Prim::Gt,
        C::GtE => Prim::Ge,
        C::Is | C::IsNot => Prim::Is,
        C::In | C::NotIn => Prim::In,
    };
    Comparison { prim, negated: matches!(op, C::NotEq | C::IsNot | C::NotIn) }
}

/// What stands after a dot.
enum Attribute {
    Plain(ExprKind),
    Method(Expr, FunctionId),
}

impl Checker {
    /// An operator, and the form that it takes before `=`.
    pub(super) fn operator(&mut self, at: &impl Ranged, op: ast::Operator, right: &ast::Expr) -> Checked<(Prim, Prim)> {
        use ast::Operator as O;
        let is_negated = right.as_unary_op_expr().is_some_and(|it| it.op == ast::UnaryOp::USub);
        self.has_floats |= op == O::Div || op == O::Pow && is_negated;
        Ok(match op {
            O::Add => (Prim::Add, Prim::AddInPlace),
            O::Sub => (Prim::Sub, Prim::SubInPlace),
            O::Mult => (Prim::Mul, Prim::MulInPlace),
            O::BitAnd => (Prim::And, Prim::AndInPlace),
            O::BitOr => (Prim::Or, Prim::OrInPlace),
            O::BitXor => (Prim::Xor, Prim::XorInPlace),
            O::Div => (Prim::TrueDiv, Prim::TrueDiv),
            O::FloorDiv => (Prim::Div, Prim::Div),
            O::Mod => (Prim::Mod, Prim::Mod),
            O::Pow => (Prim::Pow, Prim::Pow),
            O::LShift => (Prim::Shl, Prim::Shl),
            O::RShift => (Prim::Shr, Prim::Shr),
            O::MatMult => return outside(at, "`@`", "use `*`"),
        })
    }

    pub(super) fn exprs<'e>(&mut self, all: impl IntoIterator<Item = &'e ast::Expr>) -> Checked<Vec<Expr>> {
        all.into_iter().map(|expr| self.expr(expr)).collect()
    }

    /// Items of a display or a call, which may have a `*`.
    fn items(&mut self, all: &[ast::Expr]) -> Checked<Vec<Expr>> {
        let items = all.iter().map(|item| match item {
            ast::Expr::Starred(it) => {
                let inner = self.expr(&it.value)?;
                Ok(self.node(it, ExprKind::Starred(Box::new(inner))))
            }
            _ => self.expr(item),
        });
        items.collect()
    }

    pub(super) fn tuple(&mut self, at: &impl Ranged, items: &[ast::Expr]) -> Checked<Expr> {
        let items = self.items(items)?;
        let constant = |item: &Expr| if let ExprKind::Const(value) = item.kind { Some(value) } else { None };
        let kind = match items.iter().map(constant).collect::<Option<Vec<_>>>() {
            Some(values) => {
                ExprKind::Const(self.literals.array(Kind::Tuple, &values).map(|it| self.literals.hashed(it))?)
            }
            None => ExprKind::Tuple(items),
        };
        Ok(self.node(at, kind))
    }

    /// Something that is only looked through, so a list display can be a tuple.
    pub(super) fn iterated(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        match expr {
            ast::Expr::List(list) => self.tuple(list, &list.elts),
            _ => self.expr(expr),
        }
    }

    pub(super) fn call_node(&mut self, at: &impl Ranged, callee: Expr, arguments: Vec<Expr>) -> Expr {
        self.node(at, ExprKind::Call(Box::new(Call { callee, arguments, keywords: Vec::new() })))
    }

    fn builtin_call(&mut self, at: &impl Ranged, name: &str, arguments: Vec<Expr>) -> Expr {
        let callee = self.node(at, ExprKind::Builtin(PRELUDE.id(name)));
        self.call_node(at, callee, arguments)
    }

    fn collected(
        &mut self,
        at: &ast::Expr,
        by: &str,
        elements: &[&ast::Expr],
        clauses: &[ast::Comprehension],
    ) -> Checked<Expr> {
        let generator = self.generator(at, elements, clauses)?;
        Ok(self.builtin_call(at, by, vec![generator]))
    }

    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        let checked = self.recovering(|this| this.expr_or_refusal(expr));
        checked.map_or_else(|| self.optional(expr, None), Ok)
    }

    fn expr_or_refusal(&mut self, expr: &ast::Expr) -> Checked<Expr> {
        use ast::Expr as E;
        let kind = match expr {
            E::Name(name) => self.name(name)?,
            E::NumberLiteral(number) => self.number(number, false)?,
            E::StringLiteral(text) => ExprKind::Const(self.string(text.value.to_str())?),
            E::BooleanLiteral(it) => ExprKind::Const(Value::bool(it.value)),
            E::NoneLiteral(_) => ExprKind::Const(Value::NONE),
            E::FString(it) => self.f_string(it)?,
            E::Tuple(it) => return self.tuple(it, &it.elts),
            E::List(it) => ExprKind::List(self.items(&it.elts)?),
            E::Set(it) => ExprKind::Prim(Prim::ToSet, vec![self.tuple(it, &it.elts)?]),
            E::Dict(it) => {
                let entries = it.items.iter().map(|item| {
                    Ok((item.key.as_ref().map(|key| self.expr(key)).transpose()?, self.expr(&item.value)?))
                });
                ExprKind::Dict(entries.collect::<Checked<_>>()?)
            }
            E::BoolOp(it) if it.op.is_and() => ExprKind::And(self.exprs(&it.values)?),
            E::BoolOp(it) => ExprKind::Or(self.exprs(&it.values)?),
            E::BinOp(it) => {
                ExprKind::Prim(self.operator(it, it.op, &it.right)?.0, self.exprs([&*it.left, &*it.right])?)
            }
            E::UnaryOp(it) => match (it.op, &*it.operand) {
                (ast::UnaryOp::USub, E::NumberLiteral(number)) => self.number(number, true)?,
                (ast::UnaryOp::Not, operand) => ExprKind::Not(Box::new(self.expr(operand)?)),
                (ast::UnaryOp::USub, operand) => ExprKind::Prim(Prim::Neg, self.exprs([operand])?),
                (ast::UnaryOp::UAdd, operand) => ExprKind::Prim(Prim::Pos, self.exprs([operand])?),
                (ast::UnaryOp::Invert, operand) => ExprKind::Prim(Prim::Invert, self.exprs([operand])?),
            },
            E::Compare(it) => self.compare(it)?,
            E::If(it) => ExprKind::If(Box::new([self.expr(&it.test)?, self.expr(&it.body)?, self.expr(&it.orelse)?])),
            E::Named(it) => match self.target(&it.target)?.kind {
                ExprKind::Variable(variable) => ExprKind::Named(variable, Box::new(self.expr(&it.value)?)),
                _ => return refuse(it, "`:=` assigns only to a name", "use a statement with `=`"),
            },
            E::Lambda(it) => self.lambda(it)?,
            E::Generator(it) => return self.generator(it, &[&it.elt], &it.generators),
            E::ListComp(it) => return self.collected(expr, "_list_of", &[&it.elt], &it.generators),
            E::SetComp(it) => return self.collected(expr, "_set_of", &[&it.elt], &it.generators),
            E::DictComp(ast::ExprDictComp { key: Some(key), value, generators, .. }) => {
                return self.collected(expr, "_dict_of", &[key, value], generators);
            }
            E::Call(it) => self.call(it)?,
            E::Attribute(it) => match self.attribute(it, false)? {
                Attribute::Plain(kind) => kind,
                Attribute::Method(object, id) => {
                    let method = self.node(it, ExprKind::Builtin(id));
                    return Ok(self.builtin_call(it, "_bound", vec![method, object]));
                }
            },
            E::Subscript(it) => {
                let mut operands = vec![self.expr(&it.value)?];
                if let E::Slice(slice) = &*it.slice {
                    for bound in [&slice.lower, &slice.upper, &slice.step] {
                        operands.push(self.optional(slice, bound.as_deref())?);
                    }
                    ExprKind::Prim(Prim::Slice, operands)
                } else {
                    operands.push(self.expr(&it.slice)?);
                    ExprKind::Prim(Prim::Index, operands)
                }
            }
            E::Yield(_) | E::YieldFrom(_) => {
                return outside(expr, "`yield` as a value", "write it as a statement of its own, in a `def`");
            }
            E::Starred(_) | E::DictComp(_) => {
                return refuse(expr, "unpacking is not allowed here", "put it in a tuple, a list or a call");
            }
            E::Slice(_) => return outside(expr, "slices of several dimensions", "write `grid[r][a:b]`"),
            E::BytesLiteral(_) | E::TString(_) => return outside(expr, "this kind of string", "use a plain string"),
            E::EllipsisLiteral(_) => return outside(expr, "`...` as a value", "use `None`"),
            E::Await(_) | E::IpyEscapeCommand(_) => return outside(expr, "this expression", "remove it"),
        };
        Ok(self.node(expr, kind))
    }

    fn number(&mut self, number: &ast::ExprNumberLiteral, negative: bool) -> Checked<ExprKind> {
        let digits = match &number.value {
            ast::Number::Int(digits) => digits,
            &ast::Number::Float(x) => {
                self.has_floats = true;
                return Ok(ExprKind::Const(self.literals.float(if negative { -x } else { x })?));
            }
            ast::Number::Complex { .. } => return outside(number, "complex numbers", "use a pair of ints"),
        };
        // The parser keeps the text of a large int, with its prefix.
        let text = digits.to_string().replace('_', "").to_lowercase();
        let prefixed =
            [("0x", 16), ("0o", 8), ("0b", 2)].map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
        let (digits, radix) = prefixed.into_iter().flatten().next().unwrap_or((&text, 10));
        match i128::from_str_radix(&format!("{}{digits}", if negative { "-" } else { "" }), radix) {
            Ok(n) => Ok(ExprKind::Const(self.literals.int128(n)?)),
            Err(_) => refuse(number, "this int does not fit in 128 bits", crate::heap::INT_RANGE),
        }
    }

    fn compare(&mut self, chain: &ast::ExprCompare) -> Checked<ExprKind> {
        let first = Box::new(self.expr(&chain.left)?);
        let mut rest = Vec::new();
        for (&op, right) in chain.ops.iter().zip(&chain.comparators) {
            let comparison = comparison(op);
            let searched = comparison.prim == Prim::In && chain.ops.len() == 1;
            rest.push((
                comparison,
                match right {
                    ast::Expr::Set(set) if searched && set.elts.len() <= 8 => self.tuple(set, &set.elts)?,
                    _ if searched => self.iterated(right)?,
                    _ => self.expr(right)?,
                },
            ));
        }
        Ok(ExprKind::Compare(first, rest))
    }

    fn call(&mut self, call: &ast::ExprCall) -> Checked<ExprKind> {
        if call.arguments.len() > limits::MAX_ARGUMENTS {
            let message = format!("a call may have at most {} arguments", limits::MAX_ARGUMENTS);
            return refuse(call, message, "put them in a list, and pass it with `*`");
        }
        let mut arguments = Vec::new();
        let callee = match &*call.func {
            ast::Expr::Name(name)
                if self.in_prelude()
                    && let Some(prim) = Prim::named(&name.id) =>
            {
                assert_eq!(call.arguments.len(), prim.arity(), "{prim:?}");
                return Ok(ExprKind::Prim(prim, self.items(&call.arguments.args)?));
            }
            ast::Expr::Attribute(it) => match self.recovering(|this| this.attribute(it, true)) {
                None => self.optional(it, None)?,
                Some(Attribute::Plain(kind)) => self.node(it, kind),
                Some(Attribute::Method(object, id)) => {
                    arguments.push(object);
                    self.node(it, ExprKind::Builtin(id))
                }
            },
            other => self.expr(other)?,
        };
        arguments.extend(self.items(&call.arguments.args)?);
        let mut keywords = Vec::new();
        for keyword in &call.arguments.keywords {
            let name = keyword.arg.as_ref().map(|name| self.string(name)).transpose()?;
            keywords.push((name, self.expr(&keyword.value)?));
        }
        Ok(ExprKind::Call(Box::new(Call { callee, arguments, keywords })))
    }

    fn attribute(&mut self, node: &ast::ExprAttribute, is_called: bool) -> Checked<Attribute> {
        let name = node.attr.as_str();
        if let ast::Expr::Name(owner) = &*node.value
            && let Some(Meaning::Import(Import::Module(module, members))) = self.look_up(&owner.id, false)
        {
            return Ok(Attribute::Plain(self.member(module, known_member(node, module, members, name)?)?));
        }
        let object = self.expr(&node.value)?;
        let root = std::iter::successors(Some(&*node.value), |it| Some(&*it.as_attribute_expr()?.value)).last();
        if root.and_then(ast::Expr::as_name_expr).is_some_and(|owner| self.refused_modules.contains(owner.id.as_str()))
        {
            return Ok(Attribute::Plain(object.kind));
        }
        let method = PRELUDE.names.get(format!("{METHOD_PREFIX}{name}").as_str()).copied();
        let is_own_field = library::lists(library::FIELDS, name);
        let is_type = |id| library::TYPES.split(' ').any(|name| PRELUDE.id(name) == id);
        let is_of_type = matches!(object.kind, ExprKind::Builtin(id) if is_type(id));
        if let Some(method) = method.filter(|_| !is_own_field && !is_called && !is_of_type && self.records.has(name)) {
            self.attributes.insert(name.to_owned());
            let (name, method) = (self.text(node, name)?, self.node(node, ExprKind::Builtin(method)));
            return Ok(Attribute::Plain(self.builtin_call(node, "_field_or_bound", vec![method, object, name]).kind));
        }
        if is_own_field || self.records.has(name) && method.is_none() {
            self.attributes.insert(name.to_owned());
            let (prim, field) = match self.records.only_place(name).filter(|_| !is_own_field) {
                Some(place) => (Prim::Index, Value::size(place)),
                None => (Prim::Attribute, self.string(name)?),
            };
            return Ok(Attribute::Plain(ExprKind::Prim(prim, vec![object, self.node(node, ExprKind::Const(field))])));
        }
        let Some(method) = method else {
            let methods = PRELUDE.names.keys().filter_map(|name| name.strip_prefix(METHOD_PREFIX));
            let near = library::nearest(name, methods).map(|near| format!("did you mean `{near}`?"));
            let hint = library::substitute(name).or(near.as_deref());
            let hint = hint.unwrap_or("the reference for rule files lists the methods");
            return outside(&node.attr, &format!("the method `{name}`"), hint);
        };
        Ok(match object.kind {
            _ if is_of_type && !library::lists(library::TYPE_METHODS, name) => {
                Attribute::Plain(ExprKind::Builtin(method))
            }
            _ => Attribute::Method(object, method),
        })
    }

    fn f_string(&mut self, node: &ast::ExprFString) -> Checked<ExprKind> {
        let mut parts = Vec::new();
        for part in &node.value {
            match part {
                ast::FStringPart::Literal(text) => parts.push(self.text(text, &text.value)?),
                ast::FStringPart::FString(it) => self.fields(&it.elements, &mut parts)?,
            }
        }
        Ok(self.concatenation(node, parts).kind)
    }

    fn text(&mut self, at: &impl Ranged, text: &str) -> Checked<Expr> {
        let kind = ExprKind::Const(self.string(text)?);
        Ok(self.node(at, kind))
    }

    fn concatenation(&mut self, at: &impl Ranged, mut parts: Vec<Expr>) -> Expr {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let parts = self.node(at, ExprKind::Tuple(parts));
        self.node(at, ExprKind::Prim(Prim::Concat, vec![parts]))
    }

    fn fields(&mut self, elements: &ast::InterpolatedStringElements, parts: &mut Vec<Expr>) -> Checked<()> {
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Interpolation(field) => field,
                ast::InterpolatedStringElement::Literal(text) => {
                    parts.push(self.text(text, &text.value)?);
                    continue;
                }
            };
            let mut conversion = field.conversion.to_char();
            if let Some(echo) = &field.debug_text {
                parts.push(self.text(field, echo.as_str())?);
                conversion = conversion.or(field.format_spec.is_none().then_some('r'));
            }
            let value = self.expr(&field.expression)?;
            let conversion = self.text(field, &conversion.map(String::from).unwrap_or_default())?;
            let spec = match &field.format_spec {
                Some(spec) => {
                    let mut pieces = Vec::new();
                    self.fields(&spec.elements, &mut pieces)?;
                    self.concatenation(field, pieces)
                }
                None => self.text(field, "")?,
            };
            parts.push(self.node(field, ExprKind::Prim(Prim::Format, vec![value, conversion, spec])));
        }
        Ok(())
    }
}
