//! What the bodies of the fitted functions are built from.

use grundy_formula::{Expr, Node, Op, Var};
use itertools::Itertools;

pub fn argument() -> Expr {
    Var::Argument.into()
}

/// `usual`, except at these arguments, which have these values.
pub fn with_exceptions(usual: Expr, exceptions: &[(i64, i64)], is_truth: bool) -> Expr {
    let groups = exceptions.iter().map(|&(at, value)| (value, at)).into_group_map();
    groups
        .into_iter()
        .sorted_by_key(|(_, places)| std::cmp::Reverse(places[0]))
        .fold(usual, |rest, (value, places)| argument().among(places).choose(Expr::constant(value, is_truth), rest))
}

/// The entry of `table` for the argument's residue.
pub fn by_residue(table: &[i64], is_truth: bool) -> Expr {
    let residue = argument().op(Op::Mod, table.len() as i64);
    let residues = |wanted| table.iter().positions(|&entry| entry == wanted).map(|place| place as i64).collect_vec();
    match table {
        [first, rest @ ..] if rest.iter().all(|entry| entry == first) => Expr::constant(*first, is_truth),
        _ if is_truth && residues(0).len() < residues(1).len() => residue.among(residues(0)).negated(),
        _ if is_truth => residue.among(residues(1)),
        _ if table.iter().copied().eq(0..table.len() as i64) => residue,
        _ => Node::Lookup(table.to_vec(), residue).into(),
    }
}
