//! The languages, and the functions from their libraries that a formula's code calls.
//!
//! The libraries are plain source files, so that linters and compilers can read them. Blank lines part their functions.

use grundy_text::joined;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A language that code is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    Cpp,
}

/// The imports and functions that `code` needs, each in the library's order.
pub(super) fn needed_by(code: &str, language: Language) -> (Vec<&'static str>, Vec<String>) {
    let library = match language {
        Language::Python => include_str!("library.py"),
        Language::Cpp => include_str!("library.hpp"),
    };
    let mut all = code.to_owned();
    let mut functions = Vec::new();
    for function in functions_in(library, language).into_iter().rev() {
        let name = function.split('(').next().and_then(|head| head.rsplit(' ').next()).unwrap_or_default();
        if calls(&all, name) {
            all.push_str(&function);
            functions.insert(0, function);
        }
    }
    let imports: &[(&str, &[&str])] = match language {
        Language::Python => &[("import math", &["math."]), ("from itertools import groupby", &["groupby("])],
        Language::Cpp => &[
            ("#include <algorithm>", &["std::min", "std::max", "std::find", "std::sort", "std::equal"]),
            ("#include <array>", &["std::array"]),
            ("#include <cstdlib>", &["std::llabs"]),
            ("#include <initializer_list>", &["std::initializer_list"]),
            ("#include <set>", &["std::set"]),
            ("#include <string>", &["std::string"]),
            ("#include <tuple>", &["std::tuple"]),
            ("#include <vector>", &["std::vector"]),
        ],
    };
    let used = imports.iter().filter(|(_, signs)| signs.iter().any(|sign| all.contains(sign)));
    (used.map(|(line, _)| *line).collect(), functions)
}

/// Goes by lines, since a checkout may end them with CRLF.
pub(super) fn functions_in(library: &str, language: Language) -> Vec<String> {
    let separator = if language == Language::Python { "\n\n\n" } else { "\n\n" };
    joined(library.trim_end().lines(), "\n").split(separator).skip(1).map(str::to_owned).collect()
}

fn calls(code: &str, name: &str) -> bool {
    let continues_a_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    code.match_indices(&format!("{name}(")).any(|(at, _)| !code[..at].ends_with(continues_a_name))
}
