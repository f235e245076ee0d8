//! Picks from the libraries the functions that a rule's code calls.

use super::Language;

/// The imports and functions that `code` needs, each in the library's order.
pub(super) fn needed_by(code: &str, language: Language) -> (Vec<&'static str>, Vec<&'static str>) {
    let (library, separator) = match language {
        Language::Python => (include_str!("library.py"), "\n\n\n"),
        Language::Cpp => (include_str!("library.hpp"), "\n\n"),
    };
    let mut all = code.to_owned();
    let mut functions = Vec::new();
    for function in library.trim_end().split(separator).skip(1).collect::<Vec<_>>().into_iter().rev() {
        let name = function.split('(').next().and_then(|head| head.rsplit(' ').next()).unwrap_or_default();
        if calls(&all, name) {
            all.push_str(function);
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

fn calls(code: &str, name: &str) -> bool {
    let continues_a_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    code.match_indices(&format!("{name}(")).any(|(at, _)| !code[..at].ends_with(continues_a_name))
}
