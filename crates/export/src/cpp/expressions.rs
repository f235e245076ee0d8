//! Literals, operators, containers and the order in which they are worked out.

use itertools::Itertools;
use ruff_python_ast::{self as ast, CmpOp, Expr, Number, Operator, UnaryOp};
use ruff_text_size::Ranged;

use super::calls::TYPES;
use super::code::{Code, Level, Type, member_name, string_literal};
use super::translator::{Translated, Translator, is_constant};
use crate::script::excerpt::refuse;
use crate::script::names::items_of;

pub const OR_PYTHON: &str = "write it in another way, or export Python";

pub fn lacking<T>(node: impl Ranged, what: &str) -> Translated<T> {
    refuse(node, format!("{what} cannot be translated to C++"), OR_PYTHON)
}

impl<'a> Translator<'a> {
    pub fn expr(&mut self, expr: &'a Expr) -> Translated<Code> {
        if let Some(number) = folded(expr) {
            let (suffix, level) = (
                if i32::try_from(number).is_ok() { "" } else { "LL" },
                if number < 0 { Level::Unary } else { Level::Postfix },
            );
            return Ok(Code::new(format!("{number}{suffix}"), level, Type::Literal));
        }
        Ok(match expr {
            Expr::NoneLiteral(_) => Code::value("None"),
            Expr::BooleanLiteral(it) => Code::new(it.value.to_string(), Level::Postfix, Type::Bool),
            Expr::NumberLiteral(it) => self.large_number(it)?,
            Expr::StringLiteral(it) => self.text(it, it.value.to_str())?,
            Expr::FString(it) => self.f_string(it)?,
            Expr::Name(_) | Expr::Attribute(_) if let Some(code) = self.library_value(expr)? => code,
            Expr::Name(it) if self.is_plain_function(it) => {
                let name = self.variable(it);
                self.call_helper("function", [name])
            }
            Expr::Name(it) => self.variable(it),
            Expr::Attribute(it) if self.records.has(&it.attr) => {
                self.fields.insert(it.attr.to_string());
                self.helper("Value::operator[]");
                Code::call(&format!("field::{}", member_name(&it.attr)), [self.expr(&it.value)?])
            }
            Expr::Attribute(it) => self.method_value(it)?,
            Expr::Tuple(it) => self.container("tuple", &it.elts)?,
            Expr::List(it) => self.container("list", &it.elts)?,
            Expr::Set(it) => self.container("set", &it.elts)?,
            Expr::Dict(it) => self.dict(it)?,
            Expr::Generator(_) | Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => {
                self.comprehension(expr)?
            }
            Expr::Lambda(it) => self.lambda(it)?,
            Expr::Call(it) => self.call(it)?,
            Expr::Subscript(it) if self.names.means(&it.value, TYPES) => return lacking(it, "a type with `[]`"),
            Expr::Subscript(it) => self.subscript(it)?,
            Expr::Named(it) => {
                Code::value(format!("({} = {})", self.variable(&*it.target).text, self.expr(&it.value)?.text))
            }
            Expr::If(it) => Code::choice(self.test(&it.test)?, self.expr(&it.body)?, self.expr(&it.orelse)?),
            Expr::BoolOp(it) => self.first_that_decides(it)?,
            Expr::Compare(it) => self.comparison(it)?,
            Expr::UnaryOp(it) if it.op == UnaryOp::Not => self.test(&it.operand)?.negated(),
            Expr::UnaryOp(it) => {
                self.helper(&format!("operator{}", it.op));
                Code::new(format!("{}{}", it.op, self.expr(&it.operand)?.receiver()), Level::Unary, Type::Value)
            }
            Expr::BinOp(it) if it.op == Operator::Mod && it.right.is_dict_expr() => {
                return lacking(it, "`%` with a dict");
            }
            Expr::BinOp(it) => {
                let (before, operands) = self.in_order(&[&it.left, &it.right])?;
                let [left, right] = operands.try_into().expect("there are two");
                match it.op == Operator::Mod && self.is_text(&it.left) {
                    true => self.call_helper("percent_format", [left, right]),
                    false => self.operation(left, it.op, right),
                }
                .after(&before)
            }
            _ => return lacking(expr, "this expression"),
        })
    }

    pub fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Translated<Vec<Code>> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    /// An expression of which only the truth matters.
    pub fn test(&mut self, expr: &'a Expr) -> Translated<Code> {
        let Expr::BoolOp(it) = expr else { return Ok(self.expr(expr)?.into_test()) };
        let tests = it.values.iter().map(|value| self.test(value)).collect::<Translated<_>>()?;
        Ok(Code::logical(tests, if it.op.is_and() { Level::And } else { Level::Or }))
    }

    /// C++ works out operands in any order. Where that could show, they become statements that go before.
    pub fn in_order(&mut self, exprs: &[&'a Expr]) -> Translated<(Vec<String>, Vec<Code>)> {
        let is_inert = |expr: &&&Expr| match expr {
            Expr::Name(name) => {
                let variable = self.names.of(name);
                let is_assigned_here = |at| exprs.iter().any(|other| other.range().contains(at));
                !variable.is_bound_from_within() && !variable.bindings.iter().any(|it| is_assigned_here(it.at))
            }
            _ => is_constant(expr, &self.names) || expr.is_lambda_expr(),
        };
        let lively: Vec<&&Expr> = exprs.iter().filter(|expr| !is_inert(expr)).collect();
        let matters = lively.len() > 1 && lively.iter().any(|expr| self.has_effects(expr));
        let mut codes = self.exprs(exprs.iter().copied())?;
        let before = if matters { self.named(&mut codes) } else { Vec::new() };
        Ok((before, codes))
    }

    /// Replaces each by a variable, and gives the statements that declare them.
    fn named(&self, codes: &mut [Code]) -> Vec<String> {
        let name = |(place, code): (usize, &mut Code)| {
            let name = self.spare_name("operand", place + 1);
            format!("Value {name} = {};", std::mem::replace(code, Code::value(&name)).text)
        };
        codes.iter_mut().enumerate().filter(|(_, code)| code.kind != Type::Literal).map(name).collect()
    }

    pub fn operation(&mut self, left: Code, operator: Operator, right: Code) -> Code {
        let level = match operator {
            Operator::FloorDiv => return self.call_helper("floor_div", [left, right]),
            Operator::Pow => return self.call_helper("power", [left, right]),
            Operator::Add | Operator::Sub => Level::Sum,
            Operator::Mult | Operator::Div | Operator::Mod | Operator::MatMult => Level::Product,
            Operator::LShift | Operator::RShift | Operator::BitOr | Operator::BitXor | Operator::BitAnd => {
                Level::Bitwise
            }
        };
        self.helper(&format!("operator{operator}"));
        Code::binary(left, operator.as_str(), right, level)
    }

    /// Whether `%` after it formats.
    pub fn is_text(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Name(name) => {
                self.names.of(name).assigned_values().any(|it| it.is_string_literal_expr() || it.is_f_string_expr())
            }
            Expr::BinOp(it) => {
                matches!(it.op, Operator::Add | Operator::Mult) && (self.is_text(&it.left) || self.is_text(&it.right))
            }
            Expr::If(it) => self.is_text(&it.body),
            _ => expr.is_string_literal_expr() || expr.is_f_string_expr(),
        }
    }

    fn first_that_decides(&mut self, expr: &'a ast::ExprBoolOp) -> Translated<Code> {
        let (level, helper) = if expr.op.is_and() { (Level::And, "and_then") } else { (Level::Or, "or_else") };
        let join = |second: Code, first: Code| match (first.kind, second.kind) {
            (Type::Bool, Type::Bool) => Code::logical(vec![first, second], level),
            (Type::Bool, _) if expr.op.is_and() => {
                Code::choice(first, second, Code::new("false", Level::Postfix, Type::Bool))
            }
            (Type::Bool, _) => Code::choice(first, Code::new("true", Level::Postfix, Type::Bool), second),
            _ => Code::call(helper, [first, Code::value(format!("[&] {{ return {}; }}", second.text))]),
        };
        let code = self.exprs(&expr.values)?.into_iter().rev().reduce(join).expect("there are two at least");
        self.uses.extend(code.text.contains(&format!("{helper}(")).then(|| helper.to_owned()));
        Ok(code)
    }

    fn comparison(&mut self, expr: &'a ast::ExprCompare) -> Translated<Code> {
        let operands: Vec<&Expr> = [&*expr.left].into_iter().chain(&expr.comparators).collect();
        if let ([op @ (CmpOp::In | CmpOp::NotIn)], Some(items)) = (&*expr.ops, items_of(operands[1]))
            && !items.iter().any(|item| item.is_starred_expr() || self.has_effects(item))
            && (!self.has_effects(operands[0]) || is_constant(operands[1], &self.names))
        {
            let arguments = [self.expr(operands[0])?, Code::braces(self.exprs(items)?)];
            let found = self.call_helper("is_among", arguments);
            return Ok(if *op == CmpOp::In { found } else { found.negated() });
        }
        if let [op] = *expr.ops {
            let (before, codes) = self.in_order(&operands)?;
            return Ok(self.compared(codes[0].clone(), op, codes[1].clone()).after(&before));
        }
        // An operand in the middle is worked out once, and none after a link that fails.
        let mut codes = self.exprs(operands.iter().copied())?;
        let (mut before, mut tests) = (Vec::new(), Vec::new());
        let is_ordered = operands.iter().any(|operand| self.has_effects(operand));
        for (place, &op) in expr.ops.iter().enumerate() {
            let is_cheap = |place: usize| {
                codes[place].kind == Type::Literal
                    || !is_ordered && (place == 0 || place == expr.ops.len() || !codes[place].text.contains('('))
            };
            let kept: Vec<usize> =
                (if place == 0 { 0 } else { place + 1 }..=place + 1).filter(|&place| !is_cheap(place)).collect();
            let mut steps = Vec::new();
            for place in kept {
                let name = self.spare_name("operand", place + 1);
                before.push(format!("Value {name};"));
                steps.push(format!("{name} = {}", std::mem::replace(&mut codes[place], Code::value(&name)).text));
            }
            let test = self.compared(codes[place].clone(), op, codes[place + 1].clone());
            tests.push(if steps.is_empty() {
                test
            } else {
                Code::new(format!("({}, {})", steps.join(", "), test.text), Level::Postfix, Type::Bool)
            });
        }
        Ok(Code::logical(tests, Level::And).after(&before))
    }

    fn compared(&mut self, left: Code, op: CmpOp, right: Code) -> Code {
        match op {
            CmpOp::Is => Code { kind: Type::Bool, ..Code::call("identical", [left, right]) },
            CmpOp::In => self.call_helper("contains", [right, left]),
            CmpOp::IsNot | CmpOp::NotIn => self.compared(left, op.negate(), right).negated(),
            _ => {
                self.helper(&format!("operator{op}"));
                Code::binary(left, op.as_str(), right, Level::Comparison)
            }
        }
    }

    fn subscript(&mut self, expr: &'a ast::ExprSubscript) -> Translated<Code> {
        let owner = self.expr(&expr.value)?;
        let Expr::Slice(slice) = &*expr.slice else {
            let key = self.expr(&expr.slice)?;
            return Ok(self.item(owner, key));
        };
        let (before, bounds) = self.bounds(slice)?;
        let before = if before.is_empty() {
            before
        } else {
            [vec![format!("Value {} = {};", self.spare_name("owner", 0), owner.text)], before].concat()
        };
        let owner = if before.is_empty() { owner } else { Code::value(self.spare_name("owner", 0)) };
        Ok(self
            .call_method(owner, "slice", bounds.into_iter().take(2 + usize::from(slice.step.is_some())))
            .after(&before))
    }

    pub fn item(&mut self, owner: Code, key: Code) -> Code {
        self.helper("Value::operator[]");
        Code::value(format!("{}[{}]", owner.receiver(), key.text))
    }

    /// The start, stop and step.
    pub fn bounds(&mut self, slice: &'a ast::ExprSlice) -> Translated<(Vec<String>, [Code; 3])> {
        let bounds = [&slice.lower, &slice.upper, &slice.step].map(Option::as_deref);
        let (before, codes) = self.in_order(&bounds.into_iter().flatten().collect_vec())?;
        let mut codes = codes.into_iter();
        Ok((before, bounds.map(|bound| bound.and_then(|_| codes.next()).unwrap_or_else(|| Code::value("None")))))
    }

    /// Braces keep the order of the items.
    fn container(&mut self, kind: &str, items: &'a [Expr]) -> Translated<Code> {
        if !items.iter().any(Expr::is_starred_expr) {
            let items = Code::braces(self.exprs(items)?);
            return Ok(self.call_helper(&format!("{kind}_of"), [items]));
        }
        let codes = self.exprs(items.iter().map(unstarred))?;
        let all = self.joined(items.iter().map(Expr::is_starred_expr).zip(codes).collect());
        Ok(if kind == "list" { all } else { self.call_helper(kind, [all]) })
    }

    /// A list of the items, where those marked `true` are unpacked.
    pub fn joined(&mut self, items: Vec<(bool, Code)>) -> Code {
        let mut sources = Vec::new();
        for (is_starred, run) in &items.into_iter().chunk_by(|item| item.0) {
            let run = run.map(|item| item.1);
            if is_starred {
                sources.extend(run)
            } else {
                sources.push(self.call_helper("tuple_of", [Code::braces(run)]))
            }
        }
        self.call_helper("joined", [Code::braces(sources)])
    }

    fn dict(&mut self, expr: &'a ast::ExprDict) -> Translated<Code> {
        let mut entries = Vec::new();
        for ast::DictItem { key, value } in &expr.items {
            entries.push(match key {
                Some(key) => (false, self.exprs([key, value])?),
                None => (true, self.exprs([value])?),
            });
        }
        if entries.iter().all(|(is_starred, _)| !is_starred) {
            return Ok(
                self.call_helper("dict_of", [Code::braces(entries.into_iter().map(|(_, pair)| Code::braces(pair)))])
            );
        }
        let pairs = entries.into_iter().map(|(is_starred, mut codes)| match is_starred {
            true => (true, self.call_method(codes.remove(0), "items", [])),
            false => (false, self.call_helper("tuple_of", [Code::braces(codes)])),
        });
        let pairs = pairs.collect();
        let pairs = self.joined(pairs);
        Ok(self.call_helper("dict", [pairs]))
    }

    fn large_number(&mut self, literal: &ast::ExprNumberLiteral) -> Translated<Code> {
        Ok(match &literal.value {
            Number::Float(real) if real.is_finite() => self.call_helper("floating", [Code::value(format!("{real:?}"))]),
            Number::Float(_) => Code::value(self.helper("math_inf")),
            Number::Int(digits) => {
                let digits = digits.to_string().to_lowercase();
                let base =
                    [("0x", "16"), ("0o", "8"), ("0b", "2")].into_iter().find(|(prefix, _)| digits.starts_with(prefix));
                self.call_helper(
                    "int_",
                    [string_literal(&digits)].into_iter().chain(base.map(|(_, base)| Code::value(base))),
                )
            }
            Number::Complex { .. } => return lacking(literal, "a complex number"),
        })
    }

    fn text(&self, node: &impl Ranged, text: &str) -> Translated<Code> {
        let is_printed = self.wording.iter().any(|range| range.contains_range(node.range()));
        match text.contains('\0') || !text.is_ascii() && !is_printed {
            true => refuse(
                node,
                "a string in C++ holds only ASCII, unless it is in the answer",
                "use other characters, or export Python",
            ),
            false => Ok(string_literal(text)),
        }
    }

    fn f_string(&mut self, expr: &'a ast::ExprFString) -> Translated<Code> {
        let mut pieces = Vec::new();
        for part in &expr.value {
            match part {
                ast::FStringPart::Literal(it) => pieces.push(self.text(it, &it.value)?),
                ast::FStringPart::FString(it) => self.pieces(&it.elements, &mut pieces)?,
            }
        }
        Ok(self.call_helper("text_of", [Code::braces(pieces)]))
    }

    fn pieces(&mut self, elements: &'a ast::InterpolatedStringElements, pieces: &mut Vec<Code>) -> Translated<()> {
        for element in elements {
            let field = match element {
                ast::InterpolatedStringElement::Interpolation(field) => field,
                ast::InterpolatedStringElement::Literal(it) => {
                    pieces.push(self.text(it, &it.value)?);
                    continue;
                }
            };
            let (mut value, mut conversion) = (self.expr(&field.expression)?, field.conversion.to_char());
            if let Some(echo) = &field.debug_text {
                pieces.push(self.text(field, echo.as_str())?);
                conversion = conversion.or(field.format_spec.is_none().then_some('r'));
            }
            if let Some(conversion) = conversion {
                value = self.call_helper(if conversion == 's' { "str" } else { "repr" }, [value]);
            }
            if let Some(spec) = &field.format_spec {
                let mut own = Vec::new();
                self.pieces(&spec.elements, &mut own)?;
                let spec = match own.iter().exactly_one().is_ok_and(|only| only.text.starts_with('"')) {
                    true if own[0].text.contains([',', '_', '#', '%', 'X', 'c', 'n']) => {
                        return lacking(&**spec, "this format");
                    }
                    true => own.remove(0),
                    false => self.call_helper("text_of", [Code::braces(own)]),
                };
                value = self.call_helper("formatted", [value, spec]);
            }
            pieces.push(value);
        }
        Ok(())
    }
}

pub fn unstarred(expr: &Expr) -> &Expr {
    expr.as_starred_expr().map_or(expr, |starred| &starred.value)
}

/// An int that is written out, perhaps as a power, which C++ would otherwise work out each time.
fn folded(expr: &Expr) -> Option<i64> {
    match expr {
        Expr::NumberLiteral(ast::ExprNumberLiteral { value: Number::Int(number), .. }) => number.as_i64(),
        Expr::UnaryOp(it) if it.op == UnaryOp::USub => folded(&it.operand)?.checked_neg(),
        Expr::BinOp(it) if it.op == Operator::Pow => {
            folded(&it.left)?.checked_pow(folded(&it.right)?.try_into().ok()?).filter(|&it| it != i64::MIN)
        }
        _ => None,
    }
}
