//! The crate's modules import in one direction, so that the lower layers can be used without the upper ones.

use std::path::{Path, PathBuf};

use crate::support::repository;

/// Each may import only those before it.
const MODULES: [&str; 14] = [
    "heap",
    "form",
    "problem",
    "syntax",
    "lower",
    "program",
    "machine",
    "jit",
    "symbolic",
    "landmarks",
    "instance",
    "hooks",
    "game",
    "claim",
];

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The name that follows each `prefix` in a file, or all the names in the braces there.
fn names_after(prefix: &str, file: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    let names = text.split(prefix).skip(1).flat_map(|rest| {
        let words = rest.split(';').next().unwrap().split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).take(if rest.starts_with('{') { usize::MAX } else { 1 })
    });
    names.map(str::to_owned).collect()
}

#[test]
fn no_module_imports_upward() {
    for module in entries(&repository("crates/rules/src")).iter().filter(|it| !["lib", "prelude"].contains(&stem(it))) {
        let rank = MODULES.iter().position(|&name| name == stem(module)).expect("each module has a place in MODULES");
        for file in if module.is_dir() { entries(module) } else { vec![module.clone()] } {
            let to_root = if file == *module || stem(&file) == "mod" { "\nuse super::" } else { "super::super::" };
            for name in [names_after("crate::", &file), names_after(to_root, &file)].concat() {
                assert!(MODULES[..rank].contains(&name.as_str()), "{} imports `{name}`", file.display());
            }
        }
    }
}

#[test]
fn no_files_of_a_module_import_in_a_circle() {
    for module in MODULES {
        let mut left = entries(&repository("crates/rules/src").join(module));
        let imports = |file: &Path, other: &Path| names_after("super::", file).iter().any(|name| name == stem(other));
        while let Some(free) = left.iter().position(|file| !left.iter().any(|other| imports(file, other))) {
            left.swap_remove(free);
        }
        assert!(left.is_empty(), "there is a circle among {left:?}");
    }
}
