//! Which inner functions may outlive the call that makes them.
//!
//! One that cannot takes the variables around it by reference, as Python does. One that may takes copies. A variable
//! that can still change after such a copy is made is a `Cell`.

use std::collections::HashSet;

use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use crate::script::effects::is_lazy;
use crate::script::names::{
    MODULE, Names, ScopeId, VariableId, comprehension_of, expressions_in, items_of, lists, statements_in,
};

/// These are done with their arguments when they return.
const EAGER_FUNCTIONS: &str = "builtins.all builtins.any builtins.dict builtins.frozenset builtins.list builtins.max \
    builtins.min builtins.next builtins.set builtins.sorted builtins.sum builtins.tuple collections.Counter \
    collections.deque functools.reduce heapq.nlargest heapq.nsmallest math.prod";
const EAGER_METHODS: &str = "difference extend intersection isdisjoint issubset issuperset join sort union update";

pub struct Closures {
    escaping: HashSet<ScopeId>,
    cells: HashSet<VariableId>,
}

impl Closures {
    pub fn new(body: &[Stmt], names: &Names<'_>) -> Self {
        let mut closures = Self { escaping: escaping_by_use(body, names), cells: HashSet::new() };
        let locals = || names.variables.iter().enumerate().filter(|(_, variable)| variable.scope != MODULE);
        // The closures between a mention and its variable, inner first.
        let between = |scope, owner| names.outwards(scope).take_while(move |&it| it != owner);
        loop {
            let count = closures.escaping.len();
            for (_, variable) in locals() {
                if variable
                    .mentions
                    .iter()
                    .any(|&(_, scope)| between(scope, variable.scope).any(|it| closures.escapes(it)))
                {
                    closures.escaping.extend(variable.definitions().map(|function| names.scope_of(function)));
                }
            }
            if closures.escaping.len() == count {
                break;
            }
        }
        for (id, variable) in locals().filter(|(_, variable)| !names.scopes[variable.scope].is_comprehension) {
            let changes_after = |closure: TextRange| {
                let repeated = || names.scopes[variable.scope].loops.iter().filter(|it| it.contains_range(closure));
                variable.is_bound_from_within()
                    || variable
                        .bindings
                        .iter()
                        .any(|it| it.at >= closure.start() || repeated().any(|range| range.contains(it.at)))
                    || variable.assigned_values().any(|value| value.range().contains_range(closure))
            };
            let is_shared = |&(_, scope): &(_, ScopeId)| {
                let outermost = between(scope, variable.scope).last();
                between(scope, variable.scope).any(|it| closures.escapes(it))
                    && outermost.is_some_and(|it| changes_after(names.scopes[it].range))
            };
            if variable.mentions.iter().any(is_shared) {
                closures.cells.insert(id);
            }
        }
        closures
    }

    pub fn escapes(&self, scope: ScopeId) -> bool {
        self.escaping.contains(&scope)
    }

    pub fn is_cell(&self, variable: VariableId) -> bool {
        self.cells.contains(&variable)
    }
}

fn escaping_by_use(body: &[Stmt], names: &Names<'_>) -> HashSet<ScopeId> {
    // The expressions whose values are not kept.
    let (mut used_up, mut escaping) = (HashSet::new(), HashSet::new());
    for stmt in statements_in(body) {
        match stmt {
            Stmt::For(it) => used_up.extend([it.iter.range()]),
            Stmt::Assign(it) if it.targets.iter().all(|target| items_of(target).is_some()) => {
                used_up.extend([it.value.range()])
            }
            Stmt::FunctionDef(it)
                if names.of(&it.name).scope == MODULE || !it.decorator_list.iter().all(|it| names.is_cache(it)) =>
            {
                escaping.insert(names.scope_of(it));
            }
            _ => {}
        }
    }
    let mut callees = HashSet::new();
    for expr in expressions_in(body) {
        let is_used_up = used_up.contains(&expr.range());
        if let Some((clauses, _)) = comprehension_of(expr).filter(|_| is_used_up || !expr.is_generator_expr()) {
            used_up.extend(clauses.iter().map(|clause| clause.iter.range()));
        }
        match expr {
            Expr::Lambda(_) | Expr::Generator(_) if !is_used_up => escaping.extend([names.scope_of(expr)]),
            Expr::YieldFrom(it) => used_up.extend([it.value.range()]),
            Expr::Starred(it) => used_up.extend([it.value.range()]),
            Expr::If(it) if is_used_up => used_up.extend([it.body.range(), it.orelse.range()]),
            Expr::Call(call) => {
                callees.insert(call.func.range());
                used_up.extend(is_used_up.then(|| call.func.range()));
                let is_eager = names.means(&call.func, EAGER_FUNCTIONS)
                    || call.func.as_attribute_expr().is_some_and(|it| lists(EAGER_METHODS, &it.attr));
                if is_eager || is_used_up && is_lazy(&call.func, names) {
                    used_up.extend(
                        call.arguments
                            .args
                            .iter()
                            .chain(call.arguments.keywords.iter().map(|it| &it.value))
                            .map(Ranged::range),
                    );
                }
            }
            Expr::Name(name) if name.ctx.is_load() => {
                let is_called = callees.contains(&name.range);
                let is_safe = |scope: &ScopeId| {
                    if names.scopes[*scope].is_generator { is_called && is_used_up } else { is_called || is_used_up }
                };
                escaping
                    .extend(names.of(name).definitions().map(|it| names.scope_of(it)).filter(|scope| !is_safe(scope)));
            }
            _ => {}
        }
    }
    escaping
}
