//! What a rule file may use and Python 3.8 lacks. `older.py` stands in for most of it.

use ruff_python_ast::{Expr, Operator};
use ruff_text_size::Ranged;

use super::excerpt::{Edits, Refusal, refuse};
use super::names::{Names, lists};

pub const STOOD_IN_FOR: &str = "functools.cache itertools.pairwise math.gcd math.lcm";
pub const METHODS: &str = "bit_count is_integer removeprefix removesuffix total";
const LACKED: &str = "math.cbrt math.exp2 math.nextafter math.ulp";
const HINT: &str = "write it in an older way, or export C++";

/// Makes a call of a newer method a call of a function. Gives its name and the edit, if `expr` is one.
pub fn method_as_function<'a>(
    expr: &'a Expr,
    names: &Names<'_>,
) -> Option<(String, impl FnOnce(&str, &mut Edits) + use<'a>)> {
    let (call, method) = match expr {
        Expr::Call(call) => (Some(call), call.func.as_attribute_expr().filter(|it| names.paths(&it.value).is_empty())?),
        Expr::Attribute(it) if names.means(&it.value, "builtins.int builtins.float builtins.str") => (None, it),
        _ => return None,
    };
    let edit = move |function: &str, edits: &mut Edits| match call {
        None => edits.replace(method, function),
        Some(call) => {
            edits.insert(call.start(), format!("{function}("));
            let dot = method.attr.start() - ruff_text_size::TextSize::new(1);
            let opening =
                ruff_text_size::TextRange::new(dot, call.arguments.start() + ruff_text_size::TextSize::new(1));
            edits.replace(opening, if call.arguments.is_empty() { "" } else { ", " });
        }
    };
    lists(METHODS, &method.attr).then(|| (format!("{}_of", method.attr), edit))
}

pub fn require_old_enough(expr: &Expr, names: &Names<'_>) -> Result<(), Refusal> {
    let is_dict = |expr: &Expr| matches!(expr, Expr::Dict(_) | Expr::DictComp(_));
    let may_be_dict = |expr: &Expr| {
        is_dict(expr) || expr.as_name_expr().is_some_and(|it| names.of(it).assigned_values().any(is_dict))
    };
    let searches =
        "bisect.bisect bisect.bisect_left bisect.bisect_right bisect.insort bisect.insort_left bisect.insort_right";
    let lacked = match expr {
        Expr::BinOp(it) if it.op == Operator::BitOr && (may_be_dict(&it.left) || may_be_dict(&it.right)) => {
            "`|` of dicts".to_owned()
        }
        Expr::Call(it) if names.means(&it.func, searches) && it.arguments.find_keyword("key").is_some() => {
            "`key` in `bisect`".to_owned()
        }
        Expr::Call(it) if names.means(&it.func, "builtins.zip") && !it.arguments.keywords.is_empty() => {
            "`strict` in `zip`".to_owned()
        }
        _ if let Some(path) = names.meaning(expr, LACKED) => format!("`{path}`"),
        _ => return Ok(()),
    };
    lacks(expr, &lacked)
}

pub fn lacks<T>(node: impl Ranged, what: &str) -> Result<T, Refusal> {
    refuse(node, format!("the exported program is Python 3.8, which has no {what}"), HINT)
}

pub fn newer_syntax<T>(error: &ruff_python_parser::UnsupportedSyntaxError) -> Result<T, Refusal> {
    refuse(error.range, format!("the exported program is Python 3.8: {error}"), HINT)
}
