//! Text that remembers which byte of the rule file each of its bytes came from, so that a refusal can point there.

use std::ops::Range;

use ruff_python_ast::{self as ast, PythonVersion};
use ruff_python_parser::{Mode, ParseOptions, Parsed};
use ruff_text_size::{Ranged, TextRange, TextSize};

/// What cannot be exported, and where in the text at hand.
#[derive(Debug)]
pub struct Refusal {
    pub range: TextRange,
    pub message: String,
    pub hint: &'static str,
}

pub fn refuse<T>(node: impl Ranged, message: impl Into<String>, hint: &'static str) -> Result<T, Refusal> {
    Err(Refusal { range: node.range(), message: message.into(), hint })
}

/// Replacements in a text. One that lies within another is dropped.
#[derive(Clone, Default)]
pub struct Edits(Vec<(TextRange, String)>);

impl Edits {
    pub fn replace(&mut self, node: impl Ranged, text: impl Into<String>) {
        self.0.push((node.range(), text.into()));
    }

    pub fn delete(&mut self, start: TextSize, end: TextSize) {
        self.replace(TextRange::new(start, end), "");
    }

    pub fn insert(&mut self, at: TextSize, text: impl Into<String>) {
        self.replace(TextRange::empty(at), text);
    }

    pub fn finish(mut self) -> Replacements {
        self.0.sort_by_key(|(range, _)| (range.start(), !range.is_empty(), std::cmp::Reverse(range.end())));
        Replacements(self.0)
    }
}

/// Edits in the order of the text.
pub struct Replacements(Vec<(TextRange, String)>);

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    text: String,
    origins: Vec<Option<u32>>,
}

impl Excerpt {
    /// A whole rule file, with plain line ends.
    pub fn of_file(text: &str) -> Self {
        let whole = Self { text: text.to_owned(), origins: (0..text.len() as u32).map(Some).collect() };
        let mut edits = Edits::default();
        for (at, _) in text.match_indices('\r') {
            let range = TextRange::at(TextSize::new(at as u32), 1.into());
            edits.replace(range, if text[at + 1..].starts_with('\n') { "" } else { "\n" });
        }
        whole.edited(edits)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds text that is not the user's.
    pub fn push_str(&mut self, text: &str) {
        self.text += text;
        self.origins.resize(self.text.len(), None);
    }

    pub fn push(&mut self, other: &Self) {
        self.copy_from(other, 0..other.text.len());
    }

    fn copy_from(&mut self, other: &Self, bytes: Range<usize>) {
        self.text += &other.text[bytes.clone()];
        self.origins.extend(&other.origins[bytes]);
    }

    pub fn edited(&self, edits: Edits) -> Self {
        self.part(TextRange::up_to(TextSize::of(&self.text)), &edits.finish())
    }

    pub fn part(&self, range: TextRange, Replacements(edits): &Replacements) -> Self {
        let (mut part, mut at) = (Self::default(), range.start());
        let first = edits.partition_point(|(edited, _)| edited.start() < range.start());
        for (edited, text) in edits[first..].iter().take_while(|(edited, _)| edited.start() <= range.end()) {
            if edited.start() >= at && edited.end() <= range.end() {
                part.copy_from(self, at.into()..edited.start().into());
                part.text += text;
                part.origins.resize(part.text.len(), self.origins.get(edited.start().to_usize()).copied().flatten());
                at = edited.end();
            }
        }
        part.copy_from(self, at.into()..range.end().into());
        part
    }

    /// The bytes of the rule file behind `range`, if it starts in the user's text.
    pub fn origin_of(&self, range: TextRange) -> Option<Range<usize>> {
        let origins = self.origins.get(Range::<usize>::from(range))?;
        let start = (*origins.first()?)?;
        let last = origins.iter().flatten().copied().fold(start, u32::max);
        Some(start as usize..last as usize + 1)
    }

    /// Also notes the syntax that Python 3.8 lacks.
    pub fn parse(&self) -> Result<Parsed<ast::ModModule>, Refusal> {
        let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY38);
        match ruff_python_parser::parse(&self.text, options) {
            Ok(parsed) => Ok(parsed.try_into_module().expect("it was parsed as a module")),
            Err(error) => {
                refuse(error.location, format!("this cannot be exported: {}", error.error), "write it plainly")
            }
        }
    }
}

impl From<String> for Excerpt {
    fn from(text: String) -> Self {
        Self { origins: vec![None; text.len()], text }
    }
}
