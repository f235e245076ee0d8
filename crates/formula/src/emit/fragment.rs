//! The text of an expression, with brackets only where they are needed.

use crate::expr::Op;

/// How tightly a fragment of text holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Choice,
    Logic,
    Comparison,
    /// The languages rank these differently, so they always get brackets.
    Bitwise,
    Sum,
    Product,
    Atom,
}

/// The text of an expression.
pub struct Fragment(pub String, pub Binding);

impl Fragment {
    pub fn atom(text: impl Into<String>) -> Self {
        Self(text.into(), Binding::Atom)
    }

    /// The text, in brackets unless it binds at least as tightly as `needed`.
    pub fn within(&self, needed: Binding) -> String {
        if self.1 >= needed { self.0.clone() } else { format!("({})", self.0) }
    }

    /// `left sign right`, with the brackets that `op` needs.
    pub fn infix(op: Op, left: &Self, sign: &str, right: &Self) -> Self {
        let (binding, for_left, for_right) = match op {
            Op::Add | Op::Sub => (Binding::Sum, Binding::Sum, Binding::Product),
            Op::Mul | Op::Div | Op::Mod => (Binding::Product, Binding::Product, Binding::Atom),
            Op::Both | Op::Either => (Binding::Logic, Binding::Comparison, Binding::Comparison),
            Op::Equal | Op::AtMost => (Binding::Comparison, Binding::Sum, Binding::Sum),
            _ => (Binding::Bitwise, Binding::Atom, Binding::Atom),
        };
        Self(format!("{} {sign} {}", left.within(for_left), right.within(for_right)), binding)
    }
}

/// The name of a rule's function at this index.
pub fn function_name(index: usize) -> String {
    if index == 0 { "f".to_owned() } else { format!("f{}", index + 1) }
}
