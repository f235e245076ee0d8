//! Judges one run of the command.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::iter::Filter;
use std::process::ExitStatus;
use std::slice::Split;
use std::time::Duration;

use grundy_text::{Note, Remedy, byte_size, quote};

use crate::command::{End, Run, describe_exit};
use crate::inputs::Input;
use crate::options::CheckOptions;
use crate::report::Verdict;

/// How much of the command's answer a report keeps.
const BYTES_KEPT: usize = 64 << 10;

/// How a run failed. Shrinking keeps it the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultKind {
    WrongWords,
    Flood,
    Crash { status: ExitStatus, exception: Option<String> },
    Timeout,
}

impl FaultKind {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::WrongWords | Self::Flood => Verdict::Wrong,
            Self::Crash { .. } => Verdict::Crash,
            Self::Timeout => Verdict::Timeout,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub reason: String,
    /// The first case that lacks its right answer, or else the last.
    pub case: usize,
    pub got: String,
    pub stderr: String,
    pub notes: Vec<Note>,
    pub duration: Duration,
}

/// `None` if the run gave the input's answers.
pub fn judge(run: &Run, Input { answers, others, .. }: &Input, options: &CheckOptions) -> Option<Fault> {
    let difference = first_difference(&run.output, answers, others, options.ignore_case);
    let (stderr, mut notes) = (as_text(&run.stderr), Vec::new());
    let (kind, reason) = match run.end {
        End::Timeout => {
            (FaultKind::Timeout, format!("the command was still running after {} s", options.timeout.as_secs_f64()))
        }
        End::Flood { spare_output } => {
            (FaultKind::Flood, format!("the command wrote more than {}", byte_size(spare_output as u128)))
        }
        End::Exit(status) if !status.success() => {
            (FaultKind::Crash { status, exception: exception_in(&stderr) }, describe_exit(status))
        }
        End::Exit(_) => {
            let reason = difference.as_ref()?.1.clone();
            if first_difference(&run.output, answers, others, true).is_none() {
                notes.push(Note::with_remedy("only the case of letters differs;", Remedy::IgnoreCase));
            }
            (FaultKind::WrongWords, reason)
        }
    };
    Some(Fault {
        kind,
        reason,
        case: difference.map_or(answers.len() - 1, |(case, _)| case),
        got: as_text(&run.output[..run.output.len().min(BYTES_KEPT)]),
        stderr,
        notes,
        duration: run.duration,
    })
}

type Words<'a> = Filter<Split<'a, u8, fn(&u8) -> bool>, fn(&&[u8]) -> bool>;

fn words(text: &[u8]) -> Words<'_> {
    let is_space: fn(&u8) -> bool = |byte| matches!(byte, b' ' | b'\t'..=b'\r');
    text.split(is_space).filter(|word| !word.is_empty())
}

/// The case at which `output` is neither its answer nor one of its `others`, and how.
pub fn first_difference(
    output: &[u8],
    answers: &[String],
    others: &[Vec<String>],
    ignore_case: bool,
) -> Option<(usize, String)> {
    let lowered = |word: &[u8]| str::from_utf8(word).ok().map(str::to_lowercase);
    let shown = |word: &[u8]| quote(as_text(&word[..word.len().min(BYTES_KEPT)]));
    // How many words are read after the answer, or the word that was wanted and the one that came.
    let read = |(mut given, mut count): (Words<'_>, usize), answer: &str| {
        for right in words(answer.as_bytes()) {
            match given.next() {
                Some(word) if word == right || ignore_case && lowered(word) == lowered(right) => count += 1,
                word => return Err((shown(right), word.map(shown))),
            }
        }
        Ok(count)
    };
    // One answer may begin another, so there can be several ways to read the output so far.
    let mut readings = BTreeMap::from([(0, words(output))]);
    for (case, (answer, others)) in answers.iter().zip(others).enumerate() {
        let (mut next, mut miss) = (BTreeMap::new(), None);
        for (&count, given) in &readings {
            for accepted in [answer].into_iter().chain(others) {
                match read((given.clone(), count), accepted) {
                    Ok(end) => {
                        let mut rest = given.clone();
                        rest.by_ref().take(end - count).for_each(drop);
                        next.insert(end, rest);
                    }
                    Err(difference) => drop(miss.get_or_insert(difference)),
                }
            }
        }
        if let Some((right, word)) = miss.filter(|_| next.is_empty()) {
            let place =
                if answers.len() > 1 { format!("in case {} of {}, ", case + 1, answers.len()) } else { String::new() };
            let or_others = if others.is_empty() { "" } else { ", or the answer for another best move," };
            let found = word.map_or("the output ends".to_owned(), |word| format!("got {word}"));
            return Some((case, format!("{place}expected {right}{or_others} but {found}")));
        }
        readings = next;
    }
    let left_over = readings.pop_last()?.1.next()?;
    Some((answers.len() - 1, format!("{} is left over after the right answer", shown(left_over))))
}

/// The last name such as `IndexError`: Python and Java exit with the same code whatever went wrong.
fn exception_in(stderr: &str) -> Option<String> {
    let mut names = stderr.rsplit(|character: char| !character.is_alphanumeric());
    names.find(|name| name.ends_with("Error") || name.ends_with("Exception")).map(str::to_owned)
}

fn as_text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn difference(output: &[u8], ignore_case: bool) -> Option<(usize, String)> {
        first_difference(output, &["Case 1: Été".to_owned(), "No".to_owned()], &[vec![], vec![]], ignore_case)
    }

    #[test]
    fn only_words_count() {
        assert_eq!(difference("\n Case\t1:\r\nÉté No".as_bytes(), false), None);
        assert_eq!(difference("CASE 1: éTÉ no\n".as_bytes(), true), None);
    }

    #[test]
    fn a_difference_names_its_case() {
        let wrong = |output: &[u8]| difference(output, false).unwrap();
        assert_eq!(wrong(b"Case 1: \xff"), (0, "in case 1 of 2, expected `Été` but got `\\xff`".to_owned()));
        assert_eq!(
            wrong("Case 1: Été".as_bytes()),
            (1, "in case 2 of 2, expected `No` but the output ends".to_owned())
        );
        assert_eq!(wrong("Case 1: Été No 0".as_bytes()).1, "`0` is left over after the right answer");
        assert_eq!(wrong("Case 1: Été no".as_bytes()).0, 1);
    }

    #[test]
    fn another_answer_may_begin_like_the_first() {
        let (answers, others) = (["1".to_owned(), "2 3".to_owned()], [vec!["1 2".to_owned()], vec!["4".to_owned()]]);
        let case = |output: &str| first_difference(output.as_bytes(), &answers, &others, false).map(|(case, _)| case);
        assert_eq!(["1 2 3", "1 2 4", "1 2 2 3", "1 4"].map(case), [None; 4]);
        assert_eq!(["2 4", "1 2", "1 4 4"].map(case), [Some(0), Some(1), Some(1)]);
    }

    #[test]
    fn exceptions_are_told_apart() {
        assert_eq!(exception_in("except KeyError:\nIndexError: out of range\n").as_deref(), Some("IndexError"));
        assert_eq!(exception_in("Segmentation fault"), None);
    }
}
