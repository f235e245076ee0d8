//! The parameters of a function, from its Python or its C++, by which a call's arguments are put in order.

use ruff_python_ast as ast;

use super::code::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    KeywordOnly,
    /// `*rest`
    Rest,
    /// `**named`
    Named,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub role: Role,
    pub is_required: bool,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

impl Signature {
    pub fn of_python(parameters: Option<&ast::Parameters>) -> Self {
        let parameter = |(it, role): (ast::AnyParameterRef<'_>, Role)| Parameter {
            name: it.name().to_string(),
            role,
            is_required: it.default().is_none() && !it.is_variadic(),
        };
        Self { parameters: with_roles(parameters).map(parameter).collect(), result: Type::Value }
    }

    /// From a line such as `Value range(const Value& start, const Value& stop = {}) {`.
    pub fn of_cpp(head: &str) -> Option<Self> {
        let (before, list) = head.split_once('(')?;
        let parameter = |text: &str| {
            let (declared, default) = text.split_once(" = ").map_or((text, None), |(it, default)| (it, Some(default)));
            let name = declared.rsplit(' ').next().unwrap_or_default().trim_end_matches('_').to_owned();
            let role = [("Arguments", Role::Rest), ("Keywords", Role::Named)]
                .into_iter()
                .find(|(kind, _)| text.contains(kind));
            Parameter {
                name,
                role: role.map_or(Role::Plain, |(_, role)| role),
                is_required: default.is_none() && role.is_none(),
            }
        };
        let parameters = list.split(')').next()?.split(", ").filter(|text| !text.is_empty()).map(parameter).collect();
        Some(Self { parameters, result: if before.contains("bool ") { Type::Bool } else { Type::Value } })
    }

    pub fn place_of(&self, role: Role) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.role == role)
    }
}

/// In the order in which they are written.
pub fn with_roles(parameters: Option<&ast::Parameters>) -> impl Iterator<Item = (ast::AnyParameterRef<'_>, Role)> {
    parameters.into_iter().flat_map(|all| {
        let plain = all.posonlyargs.len() + all.args.len();
        all.iter().enumerate().map(move |(place, parameter)| match parameter.is_variadic() {
            false => (parameter, if place < plain { Role::Plain } else { Role::KeywordOnly }),
            true => (parameter, if place == plain && all.vararg.is_some() { Role::Rest } else { Role::Named }),
        })
    })
}
