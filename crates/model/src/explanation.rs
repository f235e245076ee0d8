//! An answer with its reasons, for someone learning the theory.

use std::fmt;

use grundy_text::escape_controls;
use textwrap::{Options, WordSplitter};

use crate::Answer;

const TEXT_WIDTH: usize = 88;

/// One paragraph or drawing of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Block {
    /// Prose, free to be wrapped.
    Text(String),
    /// Lines that need a fixed-width font.
    Figure(Vec<String>),
}

/// An answer and why it is right. `Display` gives the reasons as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    pub answer: Answer,
    pub blocks: Vec<Block>,
}

impl Explanation {
    /// An answer with no reasons yet.
    pub fn new(answer: Answer) -> Self {
        Self { answer, blocks: Vec::new() }
    }

    /// Adds a paragraph.
    pub fn say(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// Adds a figure.
    pub fn show(&mut self, lines: impl IntoIterator<Item = String>) {
        self.blocks.push(Block::Figure(lines.into_iter().collect()));
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A move such as `3 -> 2` or a negative number must not be broken at its hyphen.
        let layout = Options::new(TEXT_WIDTH).break_words(false).word_splitter(WordSplitter::NoHyphenation);
        for (index, block) in self.blocks.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            match block {
                Block::Text(text) => writeln!(f, "{}", textwrap::fill(&escape_controls(text), &layout))?,
                Block::Figure(lines) => {
                    for line in lines {
                        writeln!(f, "{}", format!("    {}", escape_controls(line)).trim_end())?;
                    }
                }
            }
        }
        Ok(())
    }
}
