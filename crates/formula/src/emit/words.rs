//! A formula as a sentence.
//!
//! English has no brackets to spare, so a denial goes into the verb ("is not", "is above"), and functions and sequences are
//! named in the sentence and defined after it.

use grundy_text::joined;
use itertools::Itertools;

use super::fragment::{Binding, Fragment, function_name};
use crate::expr::{Expr, Fold, Helper, List, Node, Op, Recurrence, Var};
use crate::formula::{About, Formula};
use crate::schema::{Field, Schema};

/// A phrase such as "the sum of the items" needs brackets inside arithmetic, but not beside "is".
const PHRASE: Binding = Binding::Bitwise;

/// `scope` is a condition on the positions, or empty. With `draws`, not to lose is not always to win.
pub fn sentence(formula: &Formula, scope: &str, draws: bool) -> String {
    let Formula { expr, about, schema } = formula;
    let mut writer = Writer { schema, functions: Vec::new(), definitions: Vec::new() };
    let claim = match about {
        About::SecondWins => writer.outcome(expr, if draws { "does not lose" } else { "wins" }),
        About::Grundy => format!("the Grundy value is {}", writer.cases(expr)),
        About::Score => format!("the score for the player to move is {}", writer.cases(expr)),
    };
    writer
        .definitions
        .extend((schema.sequence() == Some(Field::Set)).then(|| "the items are in rising order".to_owned()));
    let names = schema.field_names();
    let optional = names.iter().zip(schema.fields()).filter(|(_, field)| **field == Field::Optional);
    writer.definitions.extend(optional.map(|(name, _)| format!("{name} is -1 for None")));
    let constants = names[names.len() - schema.constants.len()..].iter().zip(&schema.constants);
    writer.definitions.extend(constants.map(|(name, (constant, _))| format!("{name} is the constant {constant}")));
    writer.definitions.extend(schema.tree_constant.iter().map(|constant| constant.describe()));
    writer
        .definitions
        .extend(schema.strings.map(|_| "the strings are read as one, with '\\n' between them".to_owned()));
    let subject = match (schema.is_tuple(), scope) {
        (false, "") => String::new(),
        (false, _) => format!("where {scope}, "),
        (true, "") => format!("at ({}), ", schema.pattern()),
        (true, _) => format!("at ({}) with {scope}, ", schema.pattern()),
    };
    let mut text = format!("{subject}{claim}.");
    text[..1].make_ascii_uppercase();
    for (index, definition) in writer.definitions.iter().unique().enumerate() {
        text += &format!(" {} {definition}.", if index == 0 { "Here" } else { "And" });
    }
    text
}

struct Writer<'a> {
    schema: &'a Schema,
    functions: Vec<Expr>,
    definitions: Vec<String>,
}

fn alternatives(values: &[i64]) -> String {
    match values {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", joined(rest, ", ")),
        _ => joined(values, ""),
    }
}

impl Writer<'_> {
    fn outcome(&mut self, rule: &Expr, wins: &str) -> String {
        let (branches, last) = rule.branches();
        let verdict = |writer: &mut Self, result: &Expr| match result.node() {
            Node::Bool(true) => "loses".to_owned(),
            Node::Bool(false) => wins.to_owned(),
            Node::Call(..) => format!("loses exactly when {} is true", writer.fragment(result).0),
            _ => format!("loses exactly when {}", writer.fragment(result).0),
        };
        if branches.is_empty() {
            return match last.node() {
                Node::Bool(true) => "the player to move always loses".to_owned(),
                Node::Bool(false) => "the player to move never loses".to_owned(),
                _ => format!("the player to move {}", verdict(self, last)),
            };
        }
        let mut text = String::new();
        for (test, result) in branches {
            let subject = if text.is_empty() { "the player to move" } else { "that player" };
            text += &format!("if {}, {subject} {}; otherwise, ", self.fragment(test).0, verdict(self, result));
        }
        format!("{text}that player {}", verdict(self, last))
    }

    fn cases(&mut self, expr: &Expr) -> String {
        let (branches, last) = expr.branches();
        let is_truth = expr.is_truth();
        let result = |writer: &mut Self, result: &Expr| match result.node() {
            Node::Bool(_) | Node::Recur(_) => writer.fragment(result).0,
            Node::Not(inner) if matches!(inner.node(), Node::Recur(_)) => writer.fragment(result).0,
            _ if is_truth => format!("true exactly when {}", writer.fragment(result).0),
            _ => writer.number(result).within(Binding::Logic),
        };
        let mut text = String::new();
        for (test, then) in branches {
            text += &format!("{} if {}; otherwise ", result(self, then), self.fragment(test).0);
        }
        text + &result(self, last)
    }

    /// A statement becomes 1 or 0.
    fn number(&mut self, expr: &Expr) -> Fragment {
        let fragment = self.fragment(expr);
        if expr.is_truth() { Fragment::atom(format!("(1 if {}, else 0)", fragment.0)) } else { fragment }
    }

    fn fragment(&mut self, expr: &Expr) -> Fragment {
        if let Some(statement) = self.statement(expr, true) {
            return Fragment(statement, Binding::Comparison);
        }
        match expr.node() {
            Node::Int(value) => Fragment::atom(value.to_string()),
            Node::Bool(truth) => Fragment::atom(truth.to_string()),
            Node::Char(code) => Fragment::atom(format!("{:?}", char::from(*code))),
            Node::Var(var) => Fragment::atom(self.schema.name_of(*var)),
            Node::Not(inner) => {
                Fragment(format!("not {}", self.fragment(inner).within(Binding::Atom)), Binding::Comparison)
            }
            Node::Binary(op, left, right) => self.binary(*op, left, right),
            Node::Apply(helper, inner) => {
                let lowest = self.schema.ranges().of(inner).map_or(0, |range| range.low);
                if lowest < helper.first_defined().into() {
                    let number = format!("a number below {}", helper.first_defined());
                    self.definitions.push(helper.names().1.replace('@', &number).replace('#', "any factor") + " is 0");
                }
                self.applied(*helper, inner)
            }
            Node::If(..) => Fragment(self.cases(expr), Binding::Choice),
            Node::Lookup(table, index) => {
                let index = self.number(index).within(Binding::Atom);
                Fragment(format!("entry {index} of [{}], counting from 0", joined(table, ", ")), PHRASE)
            }
            Node::Fold(fold, list, body) => Fragment(self.fold(*fold, list, body), PHRASE),
            Node::CountTerms(terms, inner) => {
                let (terms, last) = (self.terms(terms), self.number(inner).within(Binding::Atom));
                Fragment(format!("the number of terms of {terms} up to {last}"), PHRASE)
            }
            Node::Call(body, inner) => Fragment::atom(format!("{}({})", self.define(body), self.number(inner).0)),
            Node::Recur(inner) => {
                Fragment::atom(format!("{}({})", function_name(self.functions.len()), self.number(inner).0))
            }
            Node::Among(..) | Node::IsTerm(..) => unreachable!("these are statements"),
        }
    }

    /// The wording of `expr`, or of its denial, if it has the form "this is that".
    fn statement(&mut self, expr: &Expr, holds: bool) -> Option<String> {
        let is = if holds { "is" } else { "is not" };
        let (subject, verb, object) = match expr.node() {
            Node::Not(inner) => return self.statement(inner, !holds),
            Node::Binary(Op::Equal, left, right) => match (left.node(), right.node()) {
                (Node::Binary(Op::Mod, inner, two), &Node::Int(rest @ 0..=1)) if *two.node() == Node::Int(2) => {
                    (inner, "is", if (rest == 0) == holds { "even" } else { "odd" }.to_owned())
                }
                (Node::Fold(Fold::Sum, list, body), Node::Int(0)) if matches!(body.node(), Node::Binary(Op::Mod, _, modulus) if matches!(modulus.node(), Node::Int(_))) =>
                {
                    let each = self.statement(&body.op(Op::Equal, 0), holds)?;
                    let which = if holds { "every" } else { "some" };
                    return Some(format!("{each} for {which} x{} among {}", index_words(body), self.list(list)));
                }
                _ if left.is_truth() && right.is_truth() => {
                    let [left, right] = [left, right].map(|side| self.fragment(side).within(Binding::Atom));
                    let which = if holds { "each or neither" } else { "exactly one" };
                    return Some(format!("{which} of {left} and {right} holds"));
                }
                _ => (left, is, self.number(right).within(PHRASE)),
            },
            Node::Binary(Op::AtMost, left, right) => {
                (left, if holds { "is at most" } else { "is above" }, self.number(right).within(PHRASE))
            }
            Node::Among(inner, values) => (inner, is, alternatives(values)),
            Node::Apply(helper, inner) if helper.is_truth() => (inner, is, helper.names().1.to_owned()),
            Node::IsTerm(terms, inner) => (inner, is, format!("a term of {}", self.terms(terms))),
            Node::Fold(Fold::Columns(modulus), list, body) => {
                let (which, values) = (if holds { "every" } else { "not every" }, self.values(list, body));
                return Some(format!("{which} binary column of {values} sums to a multiple of {modulus}"));
            }
            Node::Fold(Fold::IsPalindrome, list, body) => {
                let verb = if holds { "form" } else { "do not form" };
                return Some(format!("{} {verb} a palindrome", self.values(list, body)));
            }
            _ => return None,
        };
        Some(format!("{} {verb} {object}", self.number(subject).within(PHRASE)))
    }

    fn binary(&mut self, op: Op, left: &Expr, right: &Expr) -> Fragment {
        if op.is_truth() {
            let [left, right] = [left, right].map(|side| match (self.fragment(side), side.node()) {
                (Fragment(text, _), Node::Binary(same, ..)) if *same == op => Fragment(text, Binding::Comparison),
                (fragment, _) => fragment,
            });
            let [left, right] = [left, right].map(|side| side.within(Binding::Comparison));
            // A comma keeps this `or` apart from those inside lists.
            let comma = if left.contains(" or ") || right.contains(" or ") { "," } else { "" };
            return Fragment(
                format!("{left}{comma} {} {right}", if op == Op::Both { "and" } else { "or" }),
                Binding::Logic,
            );
        }
        if matches!(op, Op::Div | Op::Mod) && self.schema.ranges().of(right).is_some_and(|range| range.low == 0) {
            self.definitions
                .push(if op == Op::Div { "a quotient by 0 is 0" } else { "a number mod 0 is itself" }.to_owned());
        }
        let (left, right) = (self.number(left), self.number(right));
        let call = |name: &str| Fragment::atom(format!("{name}({}, {})", left.0, right.0));
        let sign = match op {
            Op::Min => return call("min"),
            Op::Max => return call("max"),
            Op::Gcd => return call("gcd"),
            Op::Descent => {
                let meaning =
                    "descent(x, y) is the first multiple of y that x comes to by steps to x - floor(x / y) - 1";
                self.definitions.push(meaning.to_owned());
                return call("descent");
            }
            Op::Gap => return Fragment::atom(format!("|{}|", Fragment::infix(Op::Sub, &left, "-", &right).0)),
            Op::Div => return Fragment::atom(format!("floor({})", Fragment::infix(op, &left, "/", &right).0)),
            Op::Mod => {
                return Fragment(format!("{} mod {}", left.within(Binding::Atom), right.within(Binding::Atom)), PHRASE);
            }
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Xor => "XOR",
            Op::And => "AND",
            _ => "OR",
        };
        Fragment::infix(op, &left, sign, &right)
    }

    fn applied(&mut self, helper: Helper, inner: &Expr) -> Fragment {
        let mut text = helper.names().1.to_owned();
        if helper == Helper::GOLDEN {
            self.definitions.push("phi is the golden ratio, (1 + sqrt(5)) / 2".to_owned());
            text = text.replace('#', "phi");
        } else if let Helper::Beatty { add, root } = helper {
            let sum = if add < 0 {
                format!("(sqrt({root}) - {})", -add)
            } else if add > 0 {
                format!("(sqrt({root}) + {add})")
            } else {
                format!("sqrt({root})")
            };
            text = text.replace('#', &format!("{sum} / 2"));
        }
        let binding = if text.starts_with("floor") { Binding::Atom } else { PHRASE };
        Fragment(text.replace('@', &self.number(inner).within(Binding::Atom)), binding)
    }

    fn define(&mut self, body: &Expr) -> String {
        let index = self.functions.iter().position(|known| known == body).unwrap_or_else(|| {
            let meaning = match body.branches() {
                (branches, _) if body.is_truth() && branches.is_empty() => {
                    format!("means that {}", self.fragment(body).0)
                }
                _ => format!("is {}", self.cases(body)),
            };
            self.definitions.push(format!("{}(m) {meaning}", function_name(self.functions.len())));
            self.functions.push(body.clone());
            self.functions.len() - 1
        });
        function_name(index)
    }

    fn terms(&mut self, terms: &Recurrence) -> String {
        let mut parts: Vec<(i64, String)> = Vec::new();
        for (back, &weight) in (1..).zip(&terms.weights) {
            let factor = if weight.abs() == 1 { String::new() } else { format!("{} * ", weight.abs()) };
            parts.push((weight, format!("{factor}t(k - {back})")));
        }
        parts.push((terms.add, terms.add.abs().to_string()));
        let signed = parts
            .iter()
            .filter(|(sign, _)| *sign != 0)
            .map(|(sign, text)| format!("{} {text}", if *sign < 0 { '-' } else { '+' }));
        let mut next = joined(signed, " ").trim_start_matches("+ ").to_owned();
        if terms.divide > 1 {
            next = format!("floor(({next}) / {})", terms.divide);
        }
        let shown = joined(terms.terms().iter().take(terms.seeds.len() + 5), ", ");
        self.definitions.push(format!("t is {shown} and so on, by t(k) = {next}"));
        "the sequence t".to_owned()
    }

    fn fold(&mut self, fold: Fold, list: &List, body: &Expr) -> String {
        let is_text = self.schema.sequence() == Some(Field::Text);
        let what = match (fold, list) {
            (Fold::Diameter, _) => return "the diameter in edges".to_owned(),
            (Fold::Length, List::Items) if self.is_tree() => return "the number of edges".to_owned(),
            (Fold::Length, List::Branches(..)) => return "the number of the root's children".to_owned(),
            (Fold::Mex, _) => "the least number from 0 up that is not among",
            (Fold::Length, List::PlacesOf(item)) => return format!("the count of {}", self.item(*item)),
            (Fold::Length, List::Runs) => return "the number of runs".to_owned(),
            (Fold::Length, List::RunsOf(item)) => return format!("the number of runs of {}", self.item(*item)),
            (Fold::Length, List::Codes) if is_text => return "the length".to_owned(),
            (Fold::Length, _) => return format!("the number of {}", self.list(list).trim_start_matches("the ")),
            (Fold::Sum | Fold::Leading, _) if body.is_truth() => {
                let which = if fold == Fold::Sum { "x" } else { "leading x" };
                let (list, test) = (self.list(list), self.fragment(body).0);
                return format!("the number of {which}{} among {list} for which {test}", index_words(body));
            }
            (Fold::Xor, _) => "the XOR of",
            (Fold::Sum, _) => "the sum of",
            (Fold::InTurn, _) => "the alternating sum (first minus second plus third, and so on) of",
            (Fold::Halves, _) => "the sum of the first half (with any middle one) minus that of the second half of",
            (Fold::Min, _) => "the smallest of",
            (Fold::Max, _) => "the largest of",
            (Fold::First, _) => "the first of",
            (Fold::Last, _) => "the last of",
            (Fold::CountOfMin, _) => "the count of the smallest value among",
            (Fold::CountOfMax, _) => "the count of the largest value among",
            (Fold::PlaceOfMin, _) => "the first index (from 0) of the smallest of",
            (Fold::PlaceOfMax, _) => "the first index (from 0) of the largest of",
            (Fold::Gcd, _) => "the gcd of",
            (Fold::Distinct, _) => "the number of different values among",
            (Fold::Leading, _) => "the number of values before the first 0 of",
            (Fold::Inversions | Fold::Columns(_) | Fold::IsPalindrome, _) => "the number of inversions of",
        };
        format!("{what} {}", self.values(list, body))
    }

    fn values(&mut self, list: &List, body: &Expr) -> String {
        match body.node() {
            Node::Var(Var::Item) => self.list(list),
            _ => {
                let value = self.number(body).within(Binding::Atom);
                format!("{value} over all x{} among {}", index_words(body), self.list(list))
            }
        }
    }

    fn item(&self, item: i64) -> String {
        match self.schema.sequence() {
            Some(Field::Text) => format!("{:?}", char::from(item as u8)),
            _ => item.to_string(),
        }
    }

    fn is_tree(&self) -> bool {
        self.schema.sequence() == Some(Field::Tree)
    }

    fn list(&mut self, list: &List) -> String {
        match list {
            List::Items if self.is_tree() => "the depths of the vertices below the root".to_owned(),
            List::Lengths => "the lengths of the strings".to_owned(),
            List::Echoes(distance) => {
                format!("the lengths of the runs of places that equal the one {distance} further on")
            }
            List::Branches(fold, add) => {
                let folded =
                    self.fold(*fold, &List::Digits, &Var::Item.into()).replace("the digits", "its children's worths");
                let more = if *add == 0 { String::new() } else { format!("{add} more than ") };
                self.definitions.push(format!("a vertex is worth {more}{folded}"));
                "the worths of the root's children".to_owned()
            }
            List::Items => "the items".to_owned(),
            List::Codes => "the characters".to_owned(),
            List::Digits => "the digits".to_owned(),
            List::Runs => "the lengths of the runs".to_owned(),
            List::RunsOf(item) => format!("the lengths of the runs of {}", self.item(*item)),
            List::PlacesOf(item) => format!("the indices (from 0) of {}", self.item(*item)),
            List::Sorted(inner) => format!("{} in rising order", self.list(inner)),
            List::Reversed(inner) => format!("{}, taken from the end", self.list(inner)),
            List::Gaps(inner, origin) => {
                format!("the differences of {} (with {origin} put in front)", self.list(inner))
            }
            List::Alternate(inner, 0) => format!("the 1st, 3rd, 5th, ... of {}", self.list(inner)),
            List::Alternate(inner, _) => format!("the 2nd, 4th, 6th, ... of {}", self.list(inner)),
        }
    }
}

fn index_words(body: &Expr) -> &'static str {
    if body.count(&|node| *node == Node::Var(Var::Index)) > 0 { ", at index i from 0," } else { "" }
}
