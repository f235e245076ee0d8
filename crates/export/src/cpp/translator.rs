//! What the translation of one Python text knows and has used so far. The modules beside it do the work.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::closures::Closures;
use super::code::{Code, Level, Type, is_reserved, member_name};
use super::layout::Lines;
use super::library::{METHOD_PREFIX, Offers, Uses};
use super::records::Records;
use super::signature::Signature;
use crate::script::effects::Effects;
use crate::script::excerpt::Refusal;
use crate::script::names::{MODULE, Names, VariableId};

pub type Translated<T> = Result<T, Refusal>;

/// The function that is being translated.
#[derive(Default)]
pub struct Frame {
    pub is_generator: bool,
    /// The loops with a `yield` in them, which a generator must keep.
    pub kept_loops: Vec<String>,
    /// For each open loop with an `else`, the label after that, and whether a `break` goes there.
    pub exits: Vec<Option<(String, bool)>>,
    pub labels: usize,
}

pub struct Translator<'a> {
    pub names: Names<'a>,
    pub effects: Effects,
    pub closures: Closures,
    pub records: Records,
    pub offers: &'a Offers,
    /// By variable.
    spellings: Vec<String>,
    all_spellings: HashSet<String>,
    /// The top-level functions that are functions in C++ too, and not values.
    pub plain_functions: HashSet<VariableId>,
    /// The source's comments that are still to be written, each with the start of its line.
    pub comments: VecDeque<(TextSize, String)>,
    /// Where strings may hold any character, since they are only printed.
    pub wording: Vec<TextRange>,
    pub uses: Uses,
    pub fields: BTreeSet<String>,
    pub frame: Frame,
    /// The variables of the comprehensions around, and whether a lambda made here may outlive their current values.
    pub iteration: (Vec<VariableId>, bool),
}

impl<'a> Translator<'a> {
    /// Locals must not be spelt as any of `taken[0]`, nor top-level names as any of `taken[1]`.
    pub fn new(body: &'a [Stmt], offers: &'a Offers, taken: [&Uses; 2]) -> Self {
        let names = Names::new(body);
        let mut meanings: HashMap<String, &str> =
            names.variables.iter().map(|it| (it.name.to_owned(), it.name)).collect();
        let mut spellings = Vec::new();
        for variable in &names.variables {
            let (mut spelling, taken) = (variable.name.to_owned(), taken[usize::from(variable.scope == MODULE)]);
            while is_reserved(&spelling)
                || taken.contains(&spelling)
                || meanings.get(&spelling).is_some_and(|it| *it != variable.name)
            {
                spelling.push('_');
            }
            meanings.insert(spelling.clone(), variable.name);
            spellings.push(spelling);
        }
        let is_plain = |function: &&ast::StmtFunctionDef| {
            let mut defaults = function.parameters.iter().filter_map(|parameter| parameter.default());
            function.decorator_list.is_empty()
                && names.of(&function.name).bindings.len() == 1
                && defaults.all(|it| is_constant(it, &names))
        };
        let functions = body.iter().filter_map(Stmt::as_function_def_stmt).filter(is_plain);
        Self {
            plain_functions: functions.map(|function| names.id_of(&function.name)).collect(),
            effects: Effects::new(body, &names),
            closures: Closures::new(body, &names),
            records: Records::new(body, &names),
            all_spellings: spellings.iter().cloned().collect(),
            comments: VecDeque::new(),
            wording: Vec::new(),
            uses: Uses::new(),
            fields: BTreeSet::new(),
            frame: Frame::default(),
            iteration: (Vec::new(), false),
            names,
            offers,
            spellings,
        }
    }

    /// The functions of `standard.rules`, each with its name and what it uses. They are added to `offers`.
    pub fn library(body: &'a [Stmt], offers: &mut Offers) -> Translated<Vec<(String, Lines, Uses)>> {
        let functions = || body.iter().filter_map(Stmt::as_function_def_stmt);
        let name_of = |name: &str| {
            name.trim_start_matches("builtins__").replacen("method__", METHOD_PREFIX, 1).replace("__", "_")
        };
        for function in functions() {
            let mut signature = Signature::of_python(Some(&function.parameters));
            signature.parameters.drain(..usize::from(function.name.starts_with("method__")));
            offers.insert(name_of(&function.name), Some(signature));
        }
        let taken: Uses = offers.keys().cloned().collect();
        let mut translator = Translator::new(body, offers, [&taken, &Uses::new()]);
        functions().for_each(|it| translator.spellings[translator.names.id_of(&it.name)] = name_of(&it.name));
        let translated = |function: &'a ast::StmtFunctionDef| {
            let lines = translator.plain_function(function, true)?;
            let callees = translator
                .names
                .globals_in(function.range)
                .into_iter()
                .filter(|id| translator.plain_functions.contains(id));
            let callees: Vec<_> = callees.map(|id| translator.spellings[id].clone()).collect();
            Ok((
                name_of(&function.name),
                lines,
                std::mem::take(&mut translator.uses).into_iter().chain(callees).collect(),
            ))
        };
        functions().map(translated).collect()
    }

    pub fn spelling(&self, variable: VariableId) -> &str {
        &self.spellings[variable]
    }

    /// The variable, to read or to assign.
    pub fn variable(&self, name: &impl Ranged) -> Code {
        let id = self.names.id_of(name);
        match self.closures.is_cell(id) {
            true => Code::new(format!("*{}", self.spellings[id]), Level::Unary, Type::Value),
            false => Code::value(&self.spellings[id]),
        }
    }

    /// A name that no variable of the source has. `number` tells apart those that are in use together.
    pub fn spare_name(&self, stem: &str, number: usize) -> String {
        let first = if number == 0 { stem.to_owned() } else { format!("{stem}{number}") };
        std::iter::successors(Some(first), |name| Some(format!("{name}_")))
            .find(|name| !self.all_spellings.contains(name))
            .unwrap_or_default()
    }

    /// A name of the library, which the program then has.
    pub fn helper<'n>(&mut self, name: &'n str) -> &'n str {
        self.uses.insert(name.to_owned());
        name
    }

    pub fn call_helper(&mut self, name: &str, arguments: impl IntoIterator<Item = Code>) -> Code {
        let result = self.offers.get(name).and_then(Option::as_ref).map_or(Type::Value, |signature| signature.result);
        Code { kind: result, ..Code::call(self.helper(name), arguments) }
    }

    pub fn call_method(&mut self, receiver: Code, name: &str, arguments: impl IntoIterator<Item = Code>) -> Code {
        let name = member_name(name);
        self.uses.insert(format!("{METHOD_PREFIX}{name}"));
        Code::call(&format!("{}.{name}", receiver.receiver()), arguments)
    }

    pub fn has_effects(&self, expr: &Expr) -> bool {
        let assigns = |(at, id): (TextSize, VariableId)| {
            let variable = &self.names.variables[id];
            !expr.range().contains_range(self.names.scopes[variable.scope].range)
                && variable.bindings.iter().any(|it| it.at == at)
                || variable.scope == MODULE && variable.bindings.iter().any(|it| it.at == at)
        };
        self.effects.has_any(expr.range(), &self.names) || self.names.mentions_in(expr.range()).any(assigns)
    }
}

/// Whether it is the same whenever it is worked out, and cannot be changed.
pub fn is_constant(expr: &Expr, names: &Names<'_>) -> bool {
    match expr {
        Expr::Tuple(it) => it.elts.iter().all(|item| is_constant(item, names)),
        Expr::UnaryOp(it) => is_constant(&it.operand, names),
        Expr::BinOp(it) => is_constant(&it.left, names) && is_constant(&it.right, names),
        _ => expr.is_literal_expr() || names.means(expr, "grundy.omitted"),
    }
}
