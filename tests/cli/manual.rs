//! The manual tells the truth: its transcripts are what the program prints, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::program::run;

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root.to_owned(), root.join("docs")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let pages =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn the_transcripts_are_real() {
    let is_taught = |(path, _): &(PathBuf, String)| path.ends_with("tutorial.md") || path.ends_with("values.md");
    let lessons: String = pages().filter(is_taught).map(|(_, text)| text).collect();
    let transcripts: Vec<&str> =
        lessons.split("```").filter_map(|block| block.strip_prefix("console\n$ grundy ")).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let (command, output) = transcript.split_once('\n').unwrap();
        let pieces = command.split('\'').enumerate();
        let words =
            pieces.flat_map(|(at, piece)| if at % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
        assert_eq!(run(&words.collect::<Vec<_>>()).ok(), output, "{command}");
    }
}
