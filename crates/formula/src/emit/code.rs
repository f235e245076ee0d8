//! Expressions and function bodies in Python and C++.
//!
//! One writer serves both, since they differ mostly in spelling. Where they differ in meaning (division by 0 or of a
//! negative number, products past 64 bits), the operands' ranges tell whether the plain operator will do.

use grundy_text::joined;

use super::fragment::{Binding, Fragment, function_name};
use super::library::Language;
use crate::expr::{Expr, Fold, Helper, List, Node, Op, Range, Ranges, Recurrence, Var};
use crate::schema::{Field, Schema};

/// A function that the rule defines for itself.
pub(super) struct Function {
    pub name: String,
    pub is_truth: bool,
    pub statements: Vec<String>,
}

pub(super) struct Writer<'a> {
    language: Language,
    schema: &'a Schema,
    ranges: Ranges,
    pub functions: Vec<Function>,
    written: Vec<(Expr, Range)>,
}

impl<'a> Writer<'a> {
    pub fn new(language: Language, schema: &'a Schema) -> Self {
        Self { language, schema, ranges: schema.ranges(), functions: Vec::new(), written: Vec::new() }
    }

    fn pick<T>(&self, python: T, cpp: T) -> T {
        if self.language == Language::Python { python } else { cpp }
    }

    /// The lines of a function that returns `body`.
    pub fn statements(&mut self, body: &Expr, is_truth: bool) -> Vec<String> {
        let (branches, last) = body.branches();
        let mut lines = Vec::new();
        for (test, result) in branches {
            let (test, result) = (self.fragment(test).0, self.returned(result, is_truth));
            lines.extend(
                self.pick(vec![format!("if {test}:"), format!("    {result}")], vec![format!("if ({test}) {result}")]),
            );
        }
        lines.push(self.returned(last, is_truth));
        lines
    }

    fn returned(&mut self, result: &Expr, is_truth: bool) -> String {
        let text = self.fragment(result).0;
        // Python keeps a truth value through `^`, `min` and the like.
        let may_be_truth = result.count(&|node| matches!(node, Node::Binary(op, ..) if op.is_truth())) > 0
            || self.range(result) == Range::TRUTH
                && !matches!(result.node(), Node::Binary(Op::Mod, ..) | Node::Lookup(..));
        match self.language {
            Language::Python if may_be_truth && !is_truth => format!("return int({text})"),
            Language::Python => format!("return {text}"),
            Language::Cpp => format!("return {text};"),
        }
    }

    fn range(&self, expr: &Expr) -> Range {
        self.ranges.of(expr).unwrap_or(Range { low: -1 << 120, high: 1 << 120 })
    }

    fn fragment(&mut self, expr: &Expr) -> Fragment {
        match expr.node() {
            Node::Int(value) => Fragment(value.to_string(), if *value < 0 { Binding::Sum } else { Binding::Atom }),
            Node::Bool(true) => Fragment::atom(self.pick("True", "true")),
            Node::Bool(false) => Fragment::atom(self.pick("False", "false")),
            Node::Char(code) => {
                Fragment::atom(self.pick(format!("ord({})", self.character(*code)), self.character(*code)))
            }
            Node::Var(var) => Fragment::atom(self.schema.name_of(*var)),
            Node::Not(inner) => self.negation(inner),
            Node::Binary(op, left, right) => self.binary(expr, *op, left, right),
            Node::Apply(helper @ Helper::Beatty { add, root }, inner) => {
                Fragment::atom(format!("{}({}, {add}, {root})", helper.names().0, self.fragment(inner).0))
            }
            Node::Apply(helper, inner) => Fragment::atom(format!("{}({})", helper.names().0, self.fragment(inner).0)),
            Node::If(test, then, otherwise) => {
                let [test, then, otherwise] =
                    [test, then, otherwise].map(|part| self.fragment(part).within(Binding::Logic));
                let text =
                    self.pick(format!("{then} if {test} else {otherwise}"), format!("{test} ? {then} : {otherwise}"));
                Fragment(text, Binding::Choice)
            }
            Node::Among(inner, values) => self.membership(inner, values, true),
            Node::Lookup(table, index) => {
                let (entries, index) = (joined(table, ", "), self.fragment(index).0);
                let cpp = format!("std::array<long long, {}>{{{{{entries}}}}}[{index}]", table.len());
                Fragment::atom(self.pick(format!("[{entries}][{index}]"), cpp))
            }
            Node::Fold(fold, list, body) => self.fold(*fold, list, body),
            Node::IsTerm(terms, inner) => Fragment::atom(format!("is_term({})", self.term_arguments(terms, inner))),
            Node::CountTerms(terms, inner) => {
                let arguments = self.term_arguments(terms, inner);
                Fragment::atom(format!("{}(terms_up_to({arguments}))", self.pick("len", "length_of")))
            }
            Node::Call(body, inner) => {
                let argument = self.fragment(inner).0;
                Fragment::atom(format!("{}({argument})", self.define(body, self.range(inner))))
            }
            Node::Recur(inner) => {
                Fragment::atom(format!("{}({})", function_name(self.functions.len()), self.fragment(inner).0))
            }
        }
    }

    /// Writes a function out, once, and gives its name. Its body calls no other.
    fn define(&mut self, body: &Expr, argument: Range) -> String {
        let key = (body.clone(), argument);
        let index = self.written.iter().position(|known| *known == key).unwrap_or_else(|| {
            let outer = self.ranges;
            self.ranges.argument = argument;
            let statements = self.statements(body, body.is_truth());
            self.ranges = outer;
            self.functions.push(Function {
                name: function_name(self.written.len()),
                is_truth: body.is_truth(),
                statements,
            });
            self.written.push(key);
            self.written.len() - 1
        });
        function_name(index)
    }

    fn negation(&mut self, inner: &Expr) -> Fragment {
        match inner.node() {
            Node::Binary(op @ (Op::Equal | Op::AtMost), left, right) => Fragment::infix(
                *op,
                &self.fragment(left),
                if *op == Op::Equal { "!=" } else { ">" },
                &self.fragment(right),
            ),
            Node::Among(inner, values) => self.membership(inner, values, false),
            _ => Fragment(
                format!("{}{}", self.pick("not ", "!"), self.fragment(inner).within(Binding::Atom)),
                Binding::Comparison,
            ),
        }
    }

    fn membership(&mut self, inner: &Expr, values: &[i64], holds: bool) -> Fragment {
        let (inner, values) = (self.fragment(inner), joined(values, ", "));
        let python = format!("{} {}in ({values})", inner.within(Binding::Sum), if holds { "" } else { "not " });
        let cpp = format!("{}is_among({}, {{{values}}})", if holds { "" } else { "!" }, inner.0);
        Fragment(self.pick(python, cpp), Binding::Comparison)
    }

    fn binary(&mut self, whole: &Expr, op: Op, left: &Expr, right: &Expr) -> Fragment {
        let (a, b) = (self.range(left), self.range(right));
        let chained = |side: &Expr| {
            op.is_truth()
                && !matches!(op, Op::Equal | Op::AtMost)
                && matches!(side.node(), Node::Binary(same, ..) if *same == op)
        };
        let [mut left, right] = [left, right].map(|side| match self.fragment(side) {
            Fragment(text, _) if chained(side) => Fragment(text, Binding::Comparison),
            fragment => fragment,
        });
        let is_cpp = self.language == Language::Cpp;
        if is_cpp && matches!(op, Op::Add | Op::Sub | Op::Mul) && self.range(whole).is_wide() {
            left = Fragment::atom(format!("(__int128){}", left.within(Binding::Atom)));
        }
        let call = |name: &str| Fragment::atom(format!("{name}({}, {})", left.0, right.0));
        let needs_care = b.low == 0 || is_cpp && a.low < 0;
        let number_type = if a.is_wide() || b.is_wide() { "__int128" } else { "long long" };
        let sign = match op {
            Op::Div if needs_care => return call("quotient"),
            Op::Mod if needs_care => return call("modulo"),
            Op::Min => return call(self.pick("min", &format!("std::min<{number_type}>"))),
            Op::Max => return call(self.pick("max", &format!("std::max<{number_type}>"))),
            Op::Gcd => return call(self.pick("math.gcd", "common_divisor")),
            Op::Descent => return call("descent"),
            Op::Gap => {
                let difference = Fragment::infix(Op::Sub, &left, "-", &right).0;
                return Fragment::atom(format!("{}({difference})", self.pick("abs", "std::llabs")));
            }
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div => self.pick("//", "/"),
            Op::Mod => "%",
            Op::Xor => "^",
            Op::And => "&",
            Op::Or => "|",
            Op::Equal => "==",
            Op::AtMost => "<=",
            Op::Both => self.pick("and", "&&"),
            Op::Either => self.pick("or", "||"),
        };
        Fragment::infix(op, &left, sign, &right)
    }

    fn term_arguments(&mut self, terms: &Recurrence, argument: &Expr) -> String {
        let argument = self.fragment(argument).0;
        let (open, close) = self.pick(('[', ']'), ('{', '}'));
        let [seeds, weights] =
            [&terms.seeds, &terms.weights].map(|list| format!("{open}{}{close}", joined(list, ", ")));
        format!("{argument}, {seeds}, {weights}, {}, {}", terms.add, terms.divide)
    }

    fn fold(&mut self, fold: Fold, list: &List, body: &Expr) -> Fragment {
        let mut items = match (fold, list) {
            (Fold::Length, List::Codes) => self.schema.sequence_name().to_owned(),
            _ => self.list(list),
        };
        if *body.node() != Node::Var(Var::Item) {
            let outer = self.ranges;
            self.ranges.item = list.range(outer.input);
            let value = self.fragment(body).0;
            self.ranges = outer;
            let [item, index] = [Var::Item, Var::Index].map(|var| body.count(&|node| *node == Node::Var(var)) > 0);
            items = match self.language {
                Language::Python if index => format!("[{value} for i, x in enumerate({items})]"),
                Language::Python => format!("[{value} for x in {items}]"),
                Language::Cpp => {
                    let (item, index) = (if item { " x" } else { "" }, if index { " i" } else { "" });
                    format!("mapped({items}, [&](long long{item}, long long{index}) {{ return {value}; }})")
                }
            };
        }
        Fragment::atom(self.fold_of(fold, &items))
    }

    fn fold_of(&self, fold: Fold, items: &str) -> String {
        match (self.language, fold) {
            (Language::Python, Fold::Length) => format!("len({items})"),
            (Language::Python, Fold::Sum) => format!("sum({items})"),
            (Language::Python, Fold::Min) => format!("min({items}, default=0)"),
            (Language::Python, Fold::Max) => format!("max({items}, default=0)"),
            (_, Fold::Columns(modulus)) => format!("{}({items}, {modulus})", fold.name()),
            _ => format!("{}({items})", fold.name()),
        }
    }

    fn list(&self, list: &List) -> String {
        let source = self.schema.sequence_name();
        let item = |item: i64| match self.schema.sequence() {
            Some(Field::Text) => self.character(item as u8),
            _ => item.to_string(),
        };
        match list {
            List::Items => source.to_owned(),
            List::Codes => format!("codes({source})"),
            List::Digits => format!("digits({source})"),
            List::Runs => format!("runs({source})"),
            List::RunsOf(wanted) => format!("runs_of({source}, {})", item(*wanted)),
            List::PlacesOf(wanted) => format!("places_of({source}, {})", item(*wanted)),
            List::Lengths => format!("lengths_of({source})"),
            List::Echoes(distance) => format!("echoes({source}, {distance})"),
            List::Branches(fold, add) => {
                let worth = self.fold_of(*fold, "below") + &if *add == 0 { String::new() } else { format!(" + {add}") };
                let cpp = format!("[](const std::vector<long long>& below) {{ return {worth}; }}");
                format!("branches({source}, {})", self.pick(format!("lambda below: {worth}"), cpp))
            }
            List::Sorted(inner) => format!("sorted({})", self.list(inner)),
            List::Reversed(inner) => {
                self.pick(format!("{}[::-1]", self.list(inner)), format!("reversed({})", self.list(inner)))
            }
            List::Gaps(inner, origin) => format!("gaps({}, {origin})", self.list(inner)),
            List::Alternate(inner, first) => self
                .pick(format!("{}[{first}::2]", self.list(inner)), format!("alternate({}, {first})", self.list(inner))),
        }
    }

    /// A literal that stays one character, whichever it is.
    fn character(&self, code: u8) -> String {
        let quote = self.pick('"', '\'');
        match char::from(code) {
            plain @ ' '..='~' if plain != quote && plain != '\\' => format!("{quote}{plain}{quote}"),
            _ => format!("{quote}\\x{code:02x}{quote}"),
        }
    }
}
