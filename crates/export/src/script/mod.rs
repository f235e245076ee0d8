//! A rule file and the search around it, as one Python text. That is the Python program, and what C++ is made from.

pub mod effects;
pub mod excerpt;
mod library;
pub mod names;
mod older;
mod rerun;
mod rules;
mod spelling;
mod top_level;
mod traits;
mod trimming;

use grundy_formula::Language;
use grundy_model::{Error, Player, Result, Settings, Source};

use excerpt::{Excerpt, Refusal};
pub use library::Features;
use library::{DEEP_ENTRY, ENTRY, Sections};
use rules::Rules;
pub use traits::Traits;

/// A rule file, ready to be put into a program.
pub struct Script<'a> {
    source: &'a Source,
    language: Language,
    rules: Rules,
}

/// The whole text.
pub struct Program {
    pub text: Excerpt,
    /// The function that answers the input. For C++, the text does not call it.
    pub entry: String,
    /// The top-level names whose strings are only printed.
    pub wording: Vec<String>,
}

impl<'a> Script<'a> {
    pub fn new(source: &'a Source, settings: &Settings, language: Language) -> Result<Self> {
        let file = Excerpt::of_file(source.text());
        let file = trimming::without_main_block(&file).map_err(|refusal| error(source, &file, refusal))?;
        let (file, hooks) = trimming::without_show(&file).map_err(|refusal| error(source, &file, refusal))?;
        let rules = Rules::new(&file, hooks, settings, language).map_err(|refusal| error(source, &file, refusal))?;
        Ok(Self { source, language, rules })
    }

    pub fn traits(&self) -> &Traits {
        &self.rules.traits
    }

    /// `rule` is Python that defines `by_rule`, or nothing.
    pub fn program(&self, rule: &str, features: &Features, player: Player) -> Program {
        let Self { rules, language, .. } = self;
        let mut imports = rules.imports.clone();
        let Sections([helpers, rule, search]) =
            library::sections(rules, rule, features, player, *language, &mut imports);
        let [entry, deep_entry] = [ENTRY, DEEP_ENTRY].map(|name| rules.taken.spelling(name, None));
        let mut text = Excerpt::default();
        rules.docstring.iter().for_each(|docstring| text.push(docstring));
        text.push_str(if rules.docstring.is_some() { "\n" } else { "" });
        text.push_str(if rules.has_annotations { "from __future__ import annotations\n" } else { "" });
        text.push_str(&imports.text());
        for (title, section) in
            [("Helpers", &helpers), ("The rules", &rules.text), ("The formula", &rule), ("The search", &search)]
        {
            if !section.text().is_empty() {
                text.push_str(&format!("\n\n# ---- {title} ----\n\n"));
                text.push(section);
            }
        }
        match language {
            Language::Python if rules.traits.recursion => text.push_str(&format!("\n\n{deep_entry}({entry})\n")),
            Language::Python => text.push_str(&format!("\n\n{entry}()\n")),
            Language::Cpp => {}
        }
        let wording = ["ANSWERS", "answer"].map(str::to_owned).into_iter().chain(rules.hooks.output.clone());
        Program { text, entry, wording: wording.collect() }
    }

    pub fn error(&self, program: &Program, refusal: Refusal) -> Error {
        error(self.source, &program.text, refusal)
    }
}

fn error(source: &Source, text: &Excerpt, Refusal { range, message, hint }: Refusal) -> Error {
    match text.origin_of(range) {
        Some(bytes) => source.error(bytes.start..source.text().ceil_char_boundary(bytes.end), message).with_hint(hint),
        None => Error::invalid(message),
    }
}
