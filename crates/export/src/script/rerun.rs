//! Which top-level statements must run again for a case with its own constants.
//!
//! A rule file's whole top level runs again. A program repeats only what a constant can reach, so that a thousand cases
//! do not make the same sieve a thousand times.

use ruff_python_ast::Stmt;
use ruff_text_size::Ranged;

use super::effects::Effects;
use super::names::Names;
use super::top_level::{Statement, Variables, reach};

/// For each statement, whether it does.
pub fn statements_to_rerun(
    statements: &[Statement<'_>],
    constants: Variables,
    names: &Names<'_>,
    effects: &Effects,
) -> Vec<bool> {
    // A plain `def` reads nothing until it is called.
    let is_inert = |statement: &Statement<'_>| match statement.stmt {
        Stmt::FunctionDef(it) => {
            let mut defaults = it.parameters.iter().filter_map(|parameter| parameter.default());
            it.decorator_list.is_empty()
                && names.of(&it.name).bindings.len() == 1
                && defaults.all(|default| names.globals_in(default.range()).is_empty())
        }
        _ => false,
    };
    let (inert, active): (Vec<_>, Vec<_>) = statements.iter().partition(|statement| is_inert(statement));
    let functions: Vec<_> = inert.into_iter().cloned().collect();
    let data: Variables = active.iter().flat_map(|statement| &statement.binds).copied().collect();
    let reads = |statement: &Statement<'_>| match is_inert(statement) {
        true => Variables::new(),
        false => &reach(&functions, statement.mentions.iter().copied()) & &data,
    };
    let reads: Vec<Variables> = statements.iter().map(reads).collect();
    let writes = statements.iter().zip(&reads).map(|(statement, reads)| match statement.stmt {
        _ if is_inert(statement) => Variables::new(),
        Stmt::FunctionDef(_) => statement.binds.clone(),
        stmt if effects.changes(stmt.range(), names) => reads.clone(),
        _ => statement.binds.clone(),
    });
    let writes: Vec<Variables> = writes.collect();

    let mut touched = constants;
    loop {
        let count = touched.len();
        let mut written_later = Variables::new();
        for (reads, writes) in reads.iter().zip(&writes).rev() {
            // What is run again must see what it reads as that was the first time.
            if !reads.is_disjoint(&touched) {
                touched.extend(writes.iter().chain(reads.intersection(&written_later)));
            }
            written_later.extend(writes);
        }
        if touched.len() == count {
            return reads.iter().map(|reads| !reads.is_disjoint(&touched)).collect();
        }
    }
}
