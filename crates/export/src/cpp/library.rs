//! The C++ that stands in for Python's values and library, of which a program takes only what it uses.
//!
//! In the headers a blank line parts two definitions. A definition uses those that it calls or whose type it names,
//! and the operators listed after `// uses`. A line that ends in `// with NAME` is kept only in a program that has NAME
//! anyway, so that one without floats has no code for them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use itertools::Itertools;

use super::layout::text_of;
use super::signature::Signature;
use super::translator::Translator;
use crate::script::excerpt::Excerpt;
use crate::script::names::lists;

const VALUES: &str = include_str!("../../library/cpp/values.hpp");
const HEADERS: [&str; 6] = [
    include_str!("../../library/cpp/numbers.hpp"),
    include_str!("../../library/cpp/tables.hpp"),
    include_str!("../../library/cpp/sequences.hpp"),
    include_str!("../../library/cpp/functions.hpp"),
    include_str!("../../library/cpp/text.hpp"),
    include_str!("../../library/cpp/game.hpp"),
];
const STANDARD: &str = include_str!("../../library/cpp/standard.rules");
/// The line of `Value` that the declarations of its methods replace.
const MEMBERS: &str = "    // members\n";
pub const METHOD_PREFIX: &str = "Value::";

pub type Uses = BTreeSet<String>;

struct Definition {
    names: Vec<String>,
    text: String,
    /// For translated text, which is not searched for them.
    uses: Option<Uses>,
}

/// What the library offers by each name: a function with its signature, or else a constant or a type.
pub type Offers = BTreeMap<String, Option<Signature>>;

pub struct Library {
    definitions: Vec<Definition>,
    pub offers: Offers,
}

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let (mut definitions, mut offers) = (Vec::new(), Offers::new());
    for text in HEADERS.iter().flat_map(|header| header.trim_end().split("\n\n").skip(1)) {
        let named: Vec<_> =
            text.lines().flat_map(|line| names_in(line).into_iter().map(move |name| (name, line))).collect();
        for (name, line) in &named {
            offers
                .entry(name.clone())
                .or_insert_with(|| Signature::of_cpp(line).filter(|_| !line.starts_with("const ")));
        }
        let names = named.into_iter().map(|(name, _)| name).collect();
        definitions.push(Definition { names, text: format!("{text}\n"), uses: None });
    }
    let standard = Excerpt::from(STANDARD.to_owned());
    let parsed = standard.parse().expect("the library is Python");
    let translated = Translator::library(parsed.suite(), &mut offers).expect("the library can be translated");
    for (name, lines, uses) in translated {
        definitions.push(Definition { names: vec![name], text: text_of(&lines), uses: Some(uses) });
    }
    Library { definitions, offers }
});

/// What a line at the margin defines.
fn names_in(line: &str) -> Vec<String> {
    let last_word = |text: &str| text.trim_end().rsplit(' ').next().unwrap_or_default().to_owned();
    let code = line.strip_prefix("template <").map_or(line, |rest| rest.split_once("> ").map_or("", |(_, code)| code));
    match code.split_once(' ') {
        _ if code.starts_with([' ', '}', '/']) => Vec::new(),
        Some(("struct" | "using" | "#define", rest)) => {
            rest.split([' ', '(', ';']).take(1).map(str::to_owned).collect()
        }
        Some(("const", rest)) if !rest.contains(" = ") => {
            rest.split("), ").filter_map(|it| Some(last_word(it.split_once('(')?.0))).collect()
        }
        Some(("const", rest)) => rest.split(" = ").take(1).map(last_word).collect(),
        _ if code.contains("operator()") && code.contains("Value::") => vec!["operator()".to_owned()],
        Some(_) => {
            code.split_once('(').map(|(head, _)| last_word(head)).filter(|name| !name.is_empty()).into_iter().collect()
        }
        None => Vec::new(),
    }
}

impl Definition {
    /// The lines that a program with these names has.
    fn lines<'a>(&'a self, present: &'a Uses) -> impl Iterator<Item = &'a str> {
        self.text.lines().filter_map(|line| match line.split_once("  // with ") {
            Some((code, needed)) => present.contains(needed).then_some(code),
            None => Some(line),
        })
    }

    fn uses(&self, present: &Uses) -> Uses {
        self.uses.clone().unwrap_or_else(|| self.lines(present).flat_map(used_in).collect())
    }
}

fn used_in(line: &str) -> Vec<String> {
    let (code, remark) = line.split_once("//").unwrap_or((line, ""));
    let mut used: Vec<String> =
        remark.strip_prefix(" uses ").into_iter().flat_map(|it| it.split(' ')).map(str::to_owned).collect();
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let code = code.replace("'\"'", "").split('"').step_by(2).join(" ");
    for word in code.split(|letter| !is_letter(letter)).filter(|word| !word.is_empty()) {
        let at = word.as_ptr().addr() - code.as_ptr().addr();
        let is_member = code[..at].ends_with(['.', ':']) || code[..at].ends_with("->");
        let is_called = code[at + word.len()..].starts_with('(');
        used.extend((!is_member && (is_called || word.starts_with(char::is_uppercase))).then(|| word.to_owned()));
    }
    used
}

impl Library {
    /// The name of what a path such as `math.gcd` means.
    pub fn name_for(offers: &Offers, path: &str) -> Option<String> {
        let name = path.split('.').skip_while(|module| lists("builtins grundy", module)).join("_");
        [format!("{name}_"), name].into_iter().find(|name| offers.contains_key(name))
    }

    /// The definitions that `roots` need, each after those that it uses.
    fn needed(&self, roots: &Uses) -> (Vec<usize>, Uses) {
        let mut present = roots.clone();
        loop {
            let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
            self.visit(roots, &present, &mut seen, &mut order);
            let names: Uses = order.iter().flat_map(|&index| self.definitions[index].names.clone()).collect();
            if names.is_subset(&present) {
                return (order, present);
            }
            present.extend(names);
        }
    }

    fn visit(&self, wanted: &Uses, present: &Uses, seen: &mut BTreeSet<usize>, order: &mut Vec<usize>) {
        for (index, definition) in self.definitions.iter().enumerate() {
            if definition.names.iter().any(|name| wanted.contains(name)) && seen.insert(index) {
                self.visit(&definition.uses(present), present, seen, order);
                order.push(index);
            }
        }
    }

    /// Every name that the text for `roots` defines.
    pub fn names(&self, roots: &Uses) -> Uses {
        self.needed(roots).1.into_iter().chain(VALUES.lines().flat_map(names_in)).collect()
    }

    pub fn text(&self, roots: &Uses) -> String {
        let (order, present) = self.needed(roots);
        let mut members = String::new();
        let mut text_of = |definition: &Definition| {
            let mut text = String::new();
            for line in definition.lines(&present).map(|line| line.split("  // uses ").next().unwrap_or(line)) {
                // A default argument stands only in the declaration.
                let head = line
                    .split_once(") const {")
                    .filter(|_| line.contains(METHOD_PREFIX) && !line.starts_with("template"));
                match head {
                    Some((head, body)) => {
                        members += &format!(
                            "    {}) const;\n",
                            head.trim_start_matches("inline ").replacen(METHOD_PREFIX, "", 1)
                        );
                        text += &format!("{}) const {{{body}\n", head.replace(" = {}", ""));
                    }
                    None => text.extend([line, "\n"]),
                }
            }
            text
        };
        let helpers = order.iter().map(|&index| text_of(&self.definitions[index])).join("\n");
        let values = Definition { names: Vec::new(), text: VALUES.to_owned(), uses: None };
        format!("{}\n\n{helpers}", values.lines(&present).join("\n").replace(MEMBERS, &members))
    }
}
