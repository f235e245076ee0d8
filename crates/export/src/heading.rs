//! The comment at the top of a program.

use grundy_formula::Language;
use grundy_text::{counted, shorten};

use crate::cpp::comment;

const WIDTH: usize = 112;
/// A rule's sentence may hold a long table, which the code below has too.
const LONGEST_PARAGRAPH: usize = 500;

pub fn heading(game: &str, method: &[String], checked: u64, language: Language) -> String {
    let file = game.rsplit(['/', '\\']).next().unwrap_or(game);
    let needs =
        if language == Language::Python { "Python 3.8 or later" } else { "C++17 with GCC or Clang, in 64 bits" };
    let trial = match checked {
        0 => "Checked: on no input.".to_owned(),
        _ => format!("Checked: it agreed with the solver on {}.", counted(checked, "input")),
    };
    // Python takes `coding: NAME` in the first two lines as the encoding of the file.
    let opening = [
        format!("Written by grundy. It needs {needs}."),
        "It reads the judge's input, and prints the judge's output.".to_owned(),
    ];
    let paragraphs = opening
        .into_iter()
        .chain([format!("Game: {}", shorten(file, 100))])
        .chain(method.iter().cloned())
        .chain([trial]);
    let lines = paragraphs.flat_map(|text| {
        let text = grundy_text::escape_controls(&shorten(&text, LONGEST_PARAGRAPH));
        textwrap::wrap(&text, WIDTH).into_iter().map(|line| comment(&line)).collect::<Vec<_>>()
    });
    let marked = lines.map(|line| if language == Language::Python { line.replacen("//", "#", 1) } else { line });
    marked.map(|line| line + "\n").collect::<String>() + "\n"
}
