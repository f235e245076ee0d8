//! Judges one run of the command.

use std::fmt::Write;
use std::process::ExitStatus;
use std::time::Duration;

use grundy_text::{Note, Remedy, byte_size, quote};

use crate::command::{End, Run, SPARE_OUTPUT, describe_exit};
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

/// `None` if the run gave `answers`, the text for each case.
pub fn judge(run: &Run, answers: &[String], options: &CheckOptions) -> Option<Fault> {
    let difference = first_difference(&run.output, answers, options.ignore_case);
    let (stderr, mut notes) = (as_text(&run.stderr), Vec::new());
    let (kind, reason) = match run.end {
        End::Timeout => {
            (FaultKind::Timeout, format!("the command was still running after {} s", options.timeout.as_secs_f64()))
        }
        End::Flood => (FaultKind::Flood, format!("the command wrote more than {}", byte_size(SPARE_OUTPUT as u128))),
        End::Exit(status) if !status.success() => {
            (FaultKind::Crash { status, exception: exception_in(&stderr) }, describe_exit(status))
        }
        End::Exit(_) => {
            let reason = difference.as_ref()?.1.clone();
            if first_difference(&run.output, answers, true).is_none() {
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

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|word| !word.is_empty())
}

/// The case at which `output` leaves `answers`, and how.
fn first_difference(output: &[u8], answers: &[String], ignore_case: bool) -> Option<(usize, String)> {
    let lowered = |word: &[u8]| str::from_utf8(word).ok().map(str::to_lowercase);
    let shown = |word: &[u8]| quote(as_text(&word[..word.len().min(BYTES_KEPT)]));
    let mut given = words(output);
    for (case, answer) in answers.iter().enumerate() {
        let place =
            || if answers.len() > 1 { format!("in case {} of {}, ", case + 1, answers.len()) } else { String::new() };
        for right in words(answer.as_bytes()) {
            let found = match given.next() {
                Some(word) if word == right || ignore_case && lowered(word) == lowered(right) => continue,
                Some(word) => format!("got {}", shown(word)),
                None => "the output ends".to_owned(),
            };
            return Some((case, format!("{}expected {} but {found}", place(), shown(right))));
        }
    }
    given.next().map(|word| (answers.len() - 1, format!("{} is left over after the right answer", shown(word))))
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
        first_difference(output, &["Case 1: Été".to_owned(), "No".to_owned()], ignore_case)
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
    fn exceptions_are_told_apart() {
        assert_eq!(exception_in("except KeyError:\nIndexError: out of range\n").as_deref(), Some("IndexError"));
        assert_eq!(exception_in("Segmentation fault"), None);
    }
}
