//! What can be told of a game from the text of its rules.

use std::collections::BTreeSet;

use ruff_python_ast::{self as ast, Expr, Number, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::effects::Effects;
use super::excerpt::{Refusal, refuse};
use super::names::{MODULE, Names, VariableId, expressions_in, fields_in, lists, statements_in};

const INTEGER_MATH: &str = "ceil comb factorial floor gcd isqrt lcm perm prod trunc";

/// Each may be true without need.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    /// A move may split a part.
    pub splits: bool,
    /// That, or a start may have several parts.
    pub sums: bool,
    pub move_objects: bool,
    pub endings: bool,
    pub draws: bool,
    pub again: bool,
    pub floats: bool,
    pub sets: bool,
    pub recursion: bool,
    pub cases: bool,
    /// The constants that cases bring, and those of them on which the moves may depend.
    pub constants: BTreeSet<String>,
    pub constants_of_moves: BTreeSet<String>,
    /// The top-level names that the program has.
    pub globals: BTreeSet<String>,
    /// `read` may change a constant's value after it has yielded it.
    pub changing_constants: bool,
    pub answer: bool,
    pub answer_words: bool,
    pub output: bool,
    pub symmetry: bool,
    /// The attributes that the text reads of any value.
    pub fields: BTreeSet<String>,
}

impl Traits {
    /// The statements are all those of the program, and those that `moves` and `read` need.
    pub fn of([all, moving, reading]: [&[&Stmt]; 3], names: &Names<'_>, effects: &Effects) -> Result<Self, Refusal> {
        let [expressions, moving, reading] = [all, moving, reading].map(|body| expressions_in(body.iter().copied()));
        let uses = |among: &[&Expr], paths: &str| among.iter().any(|expr| names.means(expr, paths));
        let calls = |paths| {
            expressions.iter().filter_map(|it| it.as_call_expr()).filter(move |it| names.means(&it.func, paths))
        };
        let is_only_called =
            |paths| calls(paths).count() == expressions.iter().filter(|it| names.means(it, paths)).count();
        let may_be_again = |call: &ast::ExprCall| {
            call.arguments.args.len() > 3
                || call.arguments.args.iter().any(Expr::is_starred_expr)
                || call.arguments.keywords.iter().any(|it| it.arg.as_ref().is_none_or(|name| name.as_str() == "again"))
        };
        let mut traits = Self {
            splits: uses(&moving, "grundy.split"),
            sums: uses(&moving, "grundy.split") || uses(&reading, "grundy.split"),
            move_objects: uses(&moving, "grundy.move"),
            endings: uses(&moving, "grundy.WIN grundy.LOSS grundy.DRAW"),
            draws: uses(&moving, "grundy.DRAW"),
            again: calls("grundy.move").any(may_be_again) || !is_only_called("grundy.move"),
            floats: moving.iter().chain(&reading).any(|expr| makes_floats(expr, names)),
            sets: moving.iter().chain(&reading).any(|expr| {
                matches!(expr, Expr::Set(_) | Expr::SetComp(_)) || names.means(expr, "builtins.set builtins.frozenset")
            }),
            recursion: has_recursion(all, names),
            cases: uses(&expressions, "grundy.case"),
            fields: fields_in(&expressions, names).map(str::to_owned).collect(),
            ..Self::default()
        };
        for keyword in calls("grundy.case").flat_map(|call| &call.arguments.keywords) {
            match keyword.arg.as_deref() {
                Some("start" | "player") => continue,
                None => return refuse(keyword, "constants given with `**` cannot be exported", "name each of them"),
                Some(name @ ("MISERE" | "SCORING")) => {
                    let message = format!("a case with its own `{name}` cannot be exported");
                    return refuse(keyword, message, "put it into the position, and end the game with WIN or LOSS");
                }
                Some(name) => traits.constants.insert(name.to_owned()),
            };
            traits.changing_constants |= may_change_later(&keyword.value, names, effects);
        }
        let mentioned =
            |name: &&String| moving.iter().any(|it| it.as_name_expr().is_some_and(|it| it.id == name.as_str()));
        traits.constants_of_moves = traits.constants.iter().filter(mentioned).cloned().collect();
        Ok(traits)
    }

    /// Whether the judge's words depend on this field of a result.
    pub fn reads(&self, field: &str) -> bool {
        (self.answer || self.output) && self.fields.contains(field)
    }

    pub fn reads_best_move(&self) -> bool {
        self.reads("move") || self.reads("part") || self.reads("to")
    }
}

fn makes_floats(expr: &Expr, names: &Names<'_>) -> bool {
    match expr {
        Expr::NumberLiteral(it) => matches!(it.value, Number::Float(_)),
        Expr::BinOp(it) => it.op == Operator::Div || it.op == Operator::Pow && it.right.is_unary_op_expr(),
        _ => names.paths(expr).iter().any(|path| {
            lists("builtins.float operator.truediv", path)
                || path.strip_prefix("math.").is_some_and(|member| !lists(INTEGER_MATH, member))
        }),
    }
}

fn has_recursion(body: &[&Stmt], names: &Names<'_>) -> bool {
    let callees = |id: VariableId| {
        names.variables[id].definitions().flat_map(move |function| {
            let body = TextRange::new(function.name.end(), function.end());
            names.mentions_in(body).map(|(_, callee)| callee)
        })
    };
    let functions = statements_in(body.iter().copied()).into_iter().filter_map(Stmt::as_function_def_stmt);
    functions.map(|function| names.id_of(&function.name)).any(|first| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![first]);
        while let Some(caller) = waiting.pop() {
            waiting.extend(callees(caller).filter(|&callee| seen.insert(callee)));
        }
        seen.contains(&first)
    })
}

/// Whether the container that a case is given as `value` may be changed while `read` goes on.
fn may_change_later(value: &Expr, names: &Names<'_>, effects: &Effects) -> bool {
    let is_within = |scope: &usize| names.scopes[*scope].range.contains_range(value.range());
    let function = (1..names.scopes.len()).rfind(|scope| is_within(scope) && !names.scopes[*scope].is_comprehension);
    let Some(function) = function else { return true };
    let scope = &names.scopes[function];
    names.mentions_in(value.range()).map(|(_, id)| &names.variables[id]).any(|variable| {
        let is_renewed_in =
            |range: TextRange| variable.bindings.iter().any(|it| range.contains(it.at) && it.at < value.start());
        let repeated = scope.loops.iter().filter(|it| it.contains_range(value.range()) && !is_renewed_in(**it));
        let mut later = repeated.copied().chain([TextRange::new(value.end(), scope.range.end())]);
        match variable.scope {
            MODULE => false,
            owner if names.scopes[owner].is_comprehension => false,
            owner => owner != function || variable.is_parameter() || later.any(|range| effects.changes(range, names)),
        }
    })
}
