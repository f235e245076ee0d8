//! Which variable each name in a Python text means.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

pub type ScopeId = usize;
pub type VariableId = usize;

pub const MODULE: ScopeId = 0;

#[derive(Debug, Default)]
pub struct Scope {
    pub parent: ScopeId,
    pub range: TextRange,
    pub is_comprehension: bool,
    pub is_generator: bool,
    pub variables: Vec<VariableId>,
    pub loops: Vec<TextRange>,
}

/// A module, or a member of one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub module: String,
    pub member: Option<String>,
}

impl Import {
    pub fn member(module: &str, member: &str) -> Self {
        Self { module: module.to_owned(), member: Some(member.to_owned()) }
    }

    pub fn path(&self) -> String {
        self.member.as_ref().map_or_else(|| self.module.clone(), |member| format!("{}.{member}", self.module))
    }
}

#[derive(Debug)]
pub enum Origin<'a> {
    Parameter,
    Definition(&'a ast::StmtFunctionDef),
    Import(Import),
    Assignment(&'a Expr),
    /// `+=` and its like.
    Update,
    Other,
}

#[derive(Debug)]
pub struct Binding<'a> {
    pub at: TextSize,
    pub scope: ScopeId,
    pub origin: Origin<'a>,
}

/// A built-in is a variable of the module that nothing binds.
#[derive(Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub scope: ScopeId,
    pub bindings: Vec<Binding<'a>>,
    /// Its bindings too.
    pub mentions: Vec<(TextSize, ScopeId)>,
}

impl<'a> Variable<'a> {
    pub fn import(&self) -> Option<&Import> {
        let mut imports =
            self.bindings.iter().map(|it| if let Origin::Import(it) = &it.origin { Some(it) } else { None });
        imports.next()?.filter(|first| imports.all(|other| other == Some(first)))
    }

    pub fn definitions(&self) -> impl Iterator<Item = &'a ast::StmtFunctionDef> {
        self.bindings.iter().filter_map(|it| if let Origin::Definition(it) = it.origin { Some(it) } else { None })
    }

    /// The `def` that is its only binding.
    pub fn definition(&self) -> Option<&'a ast::StmtFunctionDef> {
        self.definitions().next().filter(|_| self.bindings.len() == 1)
    }

    pub fn assigned_values(&self) -> impl Iterator<Item = &'a Expr> {
        self.bindings.iter().filter_map(|it| if let Origin::Assignment(it) = it.origin { Some(it) } else { None })
    }

    pub fn is_parameter(&self) -> bool {
        self.bindings.iter().any(|binding| matches!(binding.origin, Origin::Parameter))
    }

    /// Whether another function than its own can give it a value.
    pub fn is_bound_from_within(&self) -> bool {
        self.bindings.iter().any(|binding| binding.scope != self.scope)
    }
}

#[derive(Debug, Default)]
pub struct Names<'a> {
    pub scopes: Vec<Scope>,
    pub variables: Vec<Variable<'a>>,
    /// The modules imported with `*`.
    pub stars: Vec<&'a str>,
    by_offset: BTreeMap<TextSize, VariableId>,
    by_name: HashMap<(ScopeId, &'a str), VariableId>,
    scope_at: HashMap<TextRange, ScopeId>,
}

impl<'a> Names<'a> {
    pub fn new(body: &'a [Stmt]) -> Self {
        let mut finder = Finder::default();
        finder.names.scopes.push(Scope::default());
        finder.visit_body(body);
        finder.resolved()
    }

    pub fn id_of(&self, name: &impl Ranged) -> VariableId {
        self.by_offset[&name.start()]
    }

    pub fn of(&self, name: &impl Ranged) -> &Variable<'a> {
        &self.variables[self.id_of(name)]
    }

    /// The top-level variable of this name, if the text binds it.
    pub fn global(&self, name: &str) -> Option<VariableId> {
        self.by_name.get(&(MODULE, name)).copied().filter(|&id| !self.variables[id].bindings.is_empty())
    }

    /// The scope that a `def`, lambda or comprehension opens.
    pub fn scope_of(&self, node: &impl Ranged) -> ScopeId {
        self.scope_at[&node.range()]
    }

    pub fn mentions_in(&self, range: TextRange) -> impl Iterator<Item = (TextSize, VariableId)> {
        self.by_offset.range(range.start()..range.end()).map(|(&at, &id)| (at, id))
    }

    pub fn globals_in(&self, range: TextRange) -> BTreeSet<VariableId> {
        self.mentions_in(range).map(|(_, id)| id).filter(|&id| self.variables[id].scope == MODULE).collect()
    }

    /// The scope and those around it, inner first, without the module.
    pub fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| Some(self.scopes[inner].parent)).take_while(|&it| it != MODULE)
    }

    /// What an expression may mean in Python's library, such as `math.gcd` or `builtins.len`, the likeliest first.
    pub fn paths(&self, expr: &Expr) -> Vec<String> {
        match expr {
            Expr::Name(name) if self.of(name).bindings.is_empty() => {
                ["builtins"].iter().chain(&self.stars).map(|module| format!("{module}.{}", name.id)).collect()
            }
            Expr::Name(name) => self.of(name).import().map(Import::path).into_iter().collect(),
            Expr::Attribute(it) => self.paths(&it.value).iter().map(|path| format!("{path}.{}", it.attr)).collect(),
            _ => Vec::new(),
        }
    }

    /// The one among `wanted`, which are paths with spaces between, that an expression means.
    pub fn meaning(&self, expr: &Expr, wanted: &str) -> Option<String> {
        self.paths(expr).into_iter().find(|path| lists(wanted, path))
    }

    pub fn means(&self, expr: &Expr, wanted: &str) -> bool {
        self.meaning(expr, wanted).is_some()
    }

    /// Whether a decorator only remembers results.
    pub fn is_cache(&self, decorator: &ast::Decorator) -> bool {
        let named = decorator.expression.as_call_expr().map_or(&decorator.expression, |call| &call.func);
        self.means(named, "functools.cache functools.lru_cache")
    }
}

pub fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// Every expression in some statements, each before those within it. Annotations are never evaluated, and are left out.
pub fn expressions_in<'a>(body: impl IntoIterator<Item = &'a Stmt>) -> Vec<&'a Expr> {
    nodes_in(body).1
}

/// The same for statements.
pub fn statements_in<'a>(body: impl IntoIterator<Item = &'a Stmt>) -> Vec<&'a Stmt> {
    nodes_in(body).0
}

fn nodes_in<'a>(body: impl IntoIterator<Item = &'a Stmt>) -> (Vec<&'a Stmt>, Vec<&'a Expr>) {
    struct Nodes<'a>(Vec<&'a Stmt>, Vec<&'a Expr>);
    impl<'a> Visitor<'a> for Nodes<'a> {
        fn visit_stmt(&mut self, stmt: &'a Stmt) {
            self.0.push(stmt);
            walk_stmt(self, stmt);
        }

        fn visit_expr(&mut self, expr: &'a Expr) {
            self.1.push(expr);
            walk_expr(self, expr);
        }

        fn visit_annotation(&mut self, _: &'a Expr) {}
    }
    let mut nodes = Nodes(Vec::new(), Vec::new());
    body.into_iter().for_each(|stmt| nodes.visit_stmt(stmt));
    (nodes.0, nodes.1)
}

/// The attributes that are read of values, and not of modules.
pub fn fields_in<'a>(expressions: &[&'a Expr], names: &Names<'_>) -> impl Iterator<Item = &'a str> {
    let is_of_module = |owner: &Expr| owner.as_name_expr().is_some_and(|name| names.of(name).import().is_some());
    expressions
        .iter()
        .filter_map(|expr| expr.as_attribute_expr())
        .filter(move |it| !is_of_module(&it.value))
        .map(|it| it.attr.as_str())
}

/// The items of a tuple or list that is written out.
pub fn items_of(expr: &Expr) -> Option<&[Expr]> {
    match expr {
        Expr::Tuple(it) => Some(&it.elts),
        Expr::List(it) => Some(&it.elts),
        _ => None,
    }
}

/// The `for` clauses of a comprehension, and what it makes of each item.
pub fn comprehension_of(expr: &Expr) -> Option<(&[ast::Comprehension], Vec<&Expr>)> {
    match expr {
        Expr::Generator(it) => Some((&it.generators, vec![&it.elt])),
        Expr::ListComp(it) => Some((&it.generators, vec![&it.elt])),
        Expr::SetComp(it) => Some((&it.generators, vec![&it.elt])),
        Expr::DictComp(it) => Some((&it.generators, it.key.as_deref().into_iter().chain([&*it.value]).collect())),
        _ => None,
    }
}

struct Mention<'a> {
    name: &'a str,
    at: TextSize,
    scope: ScopeId,
    /// The scope in which it binds the name, and to what.
    binds: Option<(ScopeId, Origin<'a>)>,
}

#[derive(Default)]
struct Finder<'a> {
    names: Names<'a>,
    scope: ScopeId,
    mentions: Vec<Mention<'a>>,
    /// The names that a scope declares `nonlocal`, or with `true` `global`.
    declared: HashMap<(ScopeId, &'a str), bool>,
}

impl<'a> Finder<'a> {
    fn bind(&mut self, name: &'a str, at: TextSize, origin: Origin<'a>) {
        self.mentions.push(Mention { name, at, scope: self.scope, binds: Some((self.scope, origin)) });
    }

    fn assign(&mut self, target: &'a Expr, value: &'a Expr) {
        match (target, items_of(target).zip(items_of(value))) {
            (Expr::Name(name), _) => self.bind(&name.id, name.start(), Origin::Assignment(value)),
            (_, Some((targets, values))) if targets.len() == values.len() => {
                targets.iter().zip(values).for_each(|(target, value)| self.assign(target, value));
            }
            _ => self.visit_expr(target),
        }
    }

    fn within(&mut self, range: TextRange, is_comprehension: bool, visit: impl FnOnce(&mut Self)) {
        let parent = std::mem::replace(&mut self.scope, self.names.scopes.len());
        self.names.scope_at.insert(range, self.scope);
        self.names.scopes.push(Scope { parent, range, is_comprehension, ..Scope::default() });
        visit(self);
        self.scope = parent;
    }

    fn function(&mut self, range: TextRange, parameters: Option<&'a ast::Parameters>, body: impl FnOnce(&mut Self)) {
        let parameters = || parameters.into_iter().flat_map(|all| all.iter());
        parameters().filter_map(|parameter| parameter.default()).for_each(|default| self.visit_expr(default));
        self.within(range, false, |finder| {
            parameters().for_each(|it| finder.bind(it.name(), it.name().start(), Origin::Parameter));
            body(finder);
        });
    }

    fn resolved(mut self) -> Names<'a> {
        let names = &mut self.names;
        let declare = |names: &mut Names<'a>, scope: ScopeId, name: &'a str| {
            *names.by_name.entry((scope, name)).or_insert_with(|| {
                names.scopes[scope].variables.push(names.variables.len());
                names.variables.push(Variable { name, scope, bindings: Vec::new(), mentions: Vec::new() });
                names.variables.len() - 1
            })
        };
        for Mention { name, binds, .. } in &self.mentions {
            if let Some((scope, _)) = binds.as_ref().filter(|(scope, _)| !self.declared.contains_key(&(*scope, name))) {
                declare(names, *scope, name);
            }
        }
        for Mention { name, at, scope, binds } in self.mentions {
            let mut visible = names.outwards(scope).take_while(|&it| self.declared.get(&(it, name)) != Some(&true));
            let owner = visible.find(|&it| names.by_name.contains_key(&(it, name))).unwrap_or(MODULE);
            drop(visible);
            let id = declare(names, owner, name);
            names.by_offset.insert(at, id);
            names.variables[id].mentions.push((at, scope));
            names.variables[id].bindings.extend(binds.map(|(_, origin)| Binding { at, scope, origin }));
        }
        self.names
    }
}

impl<'a> Visitor<'a> for Finder<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(it) => {
                it.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.bind(&it.name, it.name.start(), Origin::Definition(it));
                self.function(it.range, Some(&it.parameters), |finder| finder.visit_body(&it.body));
            }
            Stmt::ClassDef(it) => {
                self.bind(&it.name, it.name.start(), Origin::Other);
                it.arguments.iter().for_each(|bases| self.visit_arguments(bases));
                self.function(it.range, None, |finder| finder.visit_body(&it.body));
            }
            Stmt::Assign(it) => {
                self.visit_expr(&it.value);
                it.targets.iter().for_each(|target| self.assign(target, &it.value));
            }
            Stmt::AnnAssign(it) => it.value.iter().for_each(|value| {
                self.visit_expr(value);
                self.assign(&it.target, value);
            }),
            Stmt::AugAssign(it) if let Expr::Name(name) = &*it.target => {
                self.visit_expr(&it.value);
                self.bind(&name.id, name.start(), Origin::Update);
            }
            Stmt::Import(it) => it.names.iter().for_each(|alias| {
                let (bound, module) = (alias.asname.as_ref().unwrap_or(&alias.name), alias.name.to_string());
                self.bind(bound, bound.start(), Origin::Import(Import { module, member: None }));
            }),
            Stmt::ImportFrom(it) => it.names.iter().for_each(|alias| {
                let (bound, module) =
                    (alias.asname.as_ref().unwrap_or(&alias.name), it.module.as_deref().unwrap_or(""));
                let dotted = ".".repeat(it.level as usize) + module;
                match alias.name.as_str() {
                    "*" => self.names.stars.push(module),
                    member => self.bind(bound, bound.start(), Origin::Import(Import::member(&dotted, member))),
                }
            }),
            Stmt::Global(it) => self.declared.extend(it.names.iter().map(|name| ((self.scope, name.as_str()), true))),
            Stmt::Nonlocal(it) => {
                self.declared.extend(it.names.iter().map(|name| ((self.scope, name.as_str()), false)))
            }
            Stmt::For(_) | Stmt::While(_) => {
                self.names.scopes[self.scope].loops.push(stmt.range());
                walk_stmt(self, stmt);
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_expr(&mut self, expr: &'a Expr) {
        if let Some(([first, others @ ..], made)) = comprehension_of(expr) {
            self.visit_expr(&first.iter);
            return self.within(expr.range(), true, |finder| {
                [&first.target].into_iter().chain(&first.ifs).for_each(|expr| finder.visit_expr(expr));
                others.iter().for_each(|clause| finder.visit_comprehension(clause));
                made.into_iter().for_each(|expr| finder.visit_expr(expr));
            });
        }
        match expr {
            Expr::Name(it) if it.ctx.is_load() => {
                self.mentions.push(Mention { name: &it.id, at: it.start(), scope: self.scope, binds: None });
            }
            Expr::Name(it) => self.bind(&it.id, it.start(), Origin::Other),
            Expr::Named(it) if let Expr::Name(name) = &*it.target => {
                self.visit_expr(&it.value);
                let owner = self.names.outwards(self.scope).find(|&scope| !self.names.scopes[scope].is_comprehension);
                let binds = Some((owner.unwrap_or(MODULE), Origin::Assignment(&it.value)));
                self.mentions.push(Mention { name: &name.id, at: name.start(), scope: self.scope, binds });
            }
            Expr::Lambda(it) => self.function(it.range, it.parameters.as_deref(), |finder| finder.visit_expr(&it.body)),
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                self.names.scopes[self.scope].is_generator = true;
                walk_expr(self, expr);
            }
            _ => walk_expr(self, expr),
        }
    }
}
