//! Which code may change something: a container, an iterator, or a variable of another function.
//!
//! It errs towards yes, which only makes a program longer.

use std::collections::BTreeSet;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::names::{Names, Origin, Variable, VariableId, expressions_in, lists, statements_in};

const CHANGING_METHODS: &str = "add append appendleft clear difference_update discard extend extendleft insert \
    intersection_update pop popitem popleft remove reverse rotate setdefault sort subtract \
    symmetric_difference_update update";
const CHANGING_FUNCTIONS: &str = "bisect.insort bisect.insort_left bisect.insort_right heapq.heapify heapq.heappop \
    heapq.heappush heapq.heappushpop heapq.heapreplace operator.setitem operator.delitem random.shuffle";
const ADVANCING_FUNCTIONS: &str = "builtins.next itertools.islice";
const CONTAINERS: &str = "builtins.list builtins.set builtins.dict builtins.sorted collections.Counter \
    collections.defaultdict collections.deque copy.deepcopy";
/// These keep their arguments, and work only as their result is used.
pub const LAZY_FUNCTIONS: &str =
    "builtins.enumerate builtins.filter builtins.iter builtins.map builtins.reversed builtins.zip";

/// The places where something changes, each with the variable through which it does.
#[derive(Default)]
struct Sites {
    places: Vec<(TextSize, Option<VariableId>)>,
    /// The functions whose callers may see a change.
    functions: BTreeSet<VariableId>,
}

impl Sites {
    fn new(mut places: Vec<(TextSize, Option<VariableId>)>, names: &Names<'_>) -> Self {
        places.sort();
        let mut sites = Self { places, functions: BTreeSet::new() };
        loop {
            let shows = |body: TextRange| {
                let is_own = |id: VariableId| {
                    let variable = &names.variables[id];
                    body.contains_range(names.scopes[variable.scope].range)
                        && variable.scope > 0
                        && is_fresh(variable, names)
                };
                sites.within(body).any(|&(_, through)| !through.is_some_and(is_own))
                    || names.mentions_in(body).any(|(_, id)| {
                        sites.functions.contains(&id) && !body.contains(names.variables[id].bindings[0].at)
                    })
            };
            let bodies = |variable: &Variable<'_>| -> Vec<TextRange> {
                let lambdas = variable.assigned_values().filter(|value| value.is_lambda_expr()).map(Ranged::range);
                variable.definitions().map(Ranged::range).chain(lambdas).collect()
            };
            let is_new =
                |id: &VariableId| !sites.functions.contains(id) && bodies(&names.variables[*id]).into_iter().any(shows);
            let found: Vec<_> = (0..names.variables.len()).filter(is_new).collect();
            if found.is_empty() {
                return sites;
            }
            sites.functions.extend(found);
        }
    }

    fn within(&self, range: TextRange) -> impl Iterator<Item = &(TextSize, Option<VariableId>)> {
        let first = self.places.partition_point(|&(at, _)| at < range.start());
        self.places[first..].iter().take_while(move |&&(at, _)| at < range.end())
    }

    fn are_in(&self, range: TextRange, names: &Names<'_>) -> bool {
        self.within(range).next().is_some() || names.mentions_in(range).any(|(_, id)| self.functions.contains(&id))
    }
}

pub struct Effects {
    changes: Sites,
    /// Those, and the steps of iterators.
    all: Sites,
}

impl Effects {
    pub fn new(body: &[Stmt], names: &Names<'_>) -> Self {
        let (mut changes, mut steps) = (Vec::new(), Vec::new());
        for expr in expressions_in(body) {
            let site = |through: Option<&Expr>| (expr.start(), through.and_then(|it| variable_under(it, names)));
            match expr {
                Expr::Subscript(it) if !it.ctx.is_load() => changes.push(site(Some(&it.value))),
                Expr::Attribute(it) if lists(CHANGING_METHODS, &it.attr) => changes.push(site(Some(&it.value))),
                Expr::Call(it) if names.means(&it.func, CHANGING_FUNCTIONS) => {
                    changes.push(site(it.arguments.args.first()))
                }
                Expr::Call(it) if names.means(&it.func, ADVANCING_FUNCTIONS) => {
                    steps.push(site(it.arguments.args.first()))
                }
                Expr::Name(it)
                    if it.ctx.is_load() && names.of(it).assigned_values().any(|it| is_iterator(it, names)) =>
                {
                    steps.push(site(Some(expr)));
                }
                _ => {}
            }
        }
        for update in statements_in(body).into_iter().filter_map(Stmt::as_aug_assign_stmt) {
            let through = variable_under(&update.target, names);
            changes.extend((!update.value.is_number_literal_expr()).then_some((update.start(), through)));
        }
        for (id, variable) in names.variables.iter().enumerate() {
            let from_within = variable.bindings.iter().filter(|binding| binding.scope != variable.scope);
            changes.extend(from_within.map(|binding| (binding.at, Some(id))));
        }
        steps.extend(&changes);
        Self { changes: Sites::new(changes, names), all: Sites::new(steps, names) }
    }

    /// Whether running this code may change a container or another function's variable.
    pub fn changes(&self, range: TextRange, names: &Names<'_>) -> bool {
        self.changes.are_in(range, names)
    }

    /// Whether it matters when this code runs, beside other code.
    pub fn has_any(&self, range: TextRange, names: &Names<'_>) -> bool {
        self.all.are_in(range, names)
    }
}

fn variable_under(expr: &Expr, names: &Names<'_>) -> Option<VariableId> {
    match expr {
        Expr::Name(name) => Some(names.id_of(name)),
        Expr::Subscript(it) => variable_under(&it.value, names),
        _ => None,
    }
}

pub fn is_lazy(callee: &Expr, names: &Names<'_>) -> bool {
    let is_imported = |path: &String| {
        path.starts_with("itertools.") && !callee.as_name_expr().is_some_and(|it| names.of(it).bindings.is_empty())
    };
    names.means(callee, LAZY_FUNCTIONS) || names.paths(callee).iter().any(is_imported)
}

fn is_iterator(value: &Expr, names: &Names<'_>) -> bool {
    let is_generator = |name| names.of(name).definitions().any(|it| names.scopes[names.scope_of(it)].is_generator);
    match value {
        Expr::Call(call) => is_lazy(&call.func, names) || call.func.as_name_expr().is_some_and(is_generator),
        _ => value.is_generator_expr(),
    }
}

/// Whether it only ever holds what its own function has made.
fn is_fresh(variable: &Variable<'_>, names: &Names<'_>) -> bool {
    variable.bindings.iter().all(|binding| match binding.origin {
        Origin::Assignment(Expr::Call(call)) => names.means(&call.func, CONTAINERS),
        Origin::Assignment(Expr::Subscript(it)) => it.slice.is_slice_expr(),
        Origin::Assignment(value) => {
            !matches!(value, Expr::Name(_) | Expr::Attribute(_) | Expr::If(_) | Expr::BoolOp(_) | Expr::Named(_))
        }
        Origin::Update => true,
        _ => false,
    })
}
