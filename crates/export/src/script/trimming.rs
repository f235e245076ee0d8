//! Takes out of a rule file what only shows a game: its main block, the marks on its hooks, and unread names of moves.

use ruff_python_ast::{self as ast, CmpOp, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::excerpt::{Edits, Excerpt, Refusal, refuse};
use super::names::{Names, expressions_in, fields_in, lists, statements_in};

const MARKS: &str = "grundy.symmetry grundy.output grundy.picture";

/// The names of the functions under `@symmetry` and `@output`.
#[derive(Default)]
pub struct Hooks {
    pub symmetry: Option<String>,
    pub output: Option<String>,
}

pub fn without_main_block(file: &Excerpt) -> Result<Excerpt, Refusal> {
    let is_main = |test: &Expr| {
        let is_name = |side: &Expr| side.as_name_expr().is_some_and(|name| name.id == "__name__");
        test.as_compare_expr()
            .is_some_and(|it| *it.ops == [CmpOp::Eq] && (is_name(&it.left) || is_name(&it.comparators[0])))
    };
    let mut edits = Edits::default();
    for block in file.parse()?.suite().iter().filter_map(Stmt::as_if_stmt).filter(|block| is_main(&block.test)) {
        match block.elif_else_clauses.first() {
            None => edits.replace(block, ""),
            Some(clause) => return refuse(clause, "a main block with an `else` cannot be exported", "drop the `else`"),
        }
    }
    Ok(file.edited(edits))
}

pub fn without_show(file: &Excerpt) -> Result<(Excerpt, Hooks), Refusal> {
    let parsed = file.parse()?;
    let (body, mut edits) = (parsed.suite(), Edits::default());
    let names = Names::new(body);
    let hooks = unmark(body, file.text(), &names, &mut edits)?;
    drop_names_of_moves(body, file.text(), &names, &mut edits);
    Ok((file.edited(edits), hooks))
}

fn unmark(body: &[Stmt], text: &str, names: &Names<'_>, edits: &mut Edits) -> Result<Hooks, Refusal> {
    let (mut hooks, mut unmarked) = (Hooks::default(), Vec::new());
    for stmt in statements_in(body) {
        let Stmt::FunctionDef(function) = stmt else { continue };
        for decorator in &function.decorator_list {
            let is_certain = body.iter().any(|top| std::ptr::eq(top, stmt));
            match names.meaning(&decorator.expression, MARKS).as_deref() {
                Some("grundy.output") if is_certain => hooks.output = Some(function.name.to_string()),
                None | Some("grundy.output") => continue,
                // A game is as right without its symmetry.
                Some("grundy.symmetry") if is_certain => hooks.symmetry = Some(function.name.to_string()),
                Some(_) => {}
            }
            let rest = &text[decorator.end().to_usize()..];
            let next = rest.split_once('\n').map_or("", |(_, next)| next.trim_start());
            edits.delete(decorator.start(), decorator.end() + TextSize::of(rest) - TextSize::of(next));
            unmarked.push(decorator.range());
        }
    }
    let is_left = |expr: &&Expr| names.means(expr, MARKS) && !unmarked.iter().any(|it| it.contains_range(expr.range()));
    match expressions_in(body).into_iter().find(is_left) {
        Some(mark) => refuse(mark, "this use of a decorator cannot be exported", "write it above a top-level `def`"),
        None => Ok(hooks),
    }
}

/// A name costs more to make than most moves.
fn drop_names_of_moves(body: &[Stmt], text: &str, names: &Names<'_>, edits: &mut Edits) {
    let expressions = expressions_in(body);
    let fields = || fields_in(&expressions, names);
    // Code that calls `moves` may take a move apart.
    let moves = names.global("moves").map(|id| &names.variables[id]).filter(|moves| moves.mentions.len() == 1);
    let Some(moves) = moves.and_then(|it| it.definition()).filter(|_| !fields().any(|it| lists("move name", it)))
    else {
        return;
    };
    let yielded = expressions.iter().filter_map(|expr| expr.as_yield_expr()?.value.as_deref()?.as_call_expr());
    for call in
        yielded.filter(|call| moves.range.contains_range(call.range()) && names.means(&call.func, "grundy.move"))
    {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let name = keywords.iter().find(|keyword| keyword.arg.as_deref() == Some("name")).map(|keyword| &keyword.value);
        let Some((to, name)) = args.first().zip(name.or(args.get(1))) else { continue };
        let is_bare = call.arguments.len() == 2 && !args.iter().any(Expr::is_starred_expr);
        if is_bare && !text[to.range()].contains('\n') && !matches!(to, Expr::Named(_) | Expr::Generator(_)) {
            edits.delete(call.start(), to.start());
            edits.delete(to.end(), call.end());
        } else if !name.is_starred_expr() && !to.is_starred_expr() {
            edits.replace(name, "None");
        }
    }
}
