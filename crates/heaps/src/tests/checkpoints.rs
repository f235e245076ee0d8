use std::fs;
use std::path::Path;

use grundy_budget::Limits;
use grundy_model::{Budget, ErrorKind, HeapSequence, Result};

use super::{by_definition, rules, table};
use crate::sequence::Sequence;

/// Kayles up to heap 99, in format version 1. Never write it again: files like it must stay readable.
const VERSION_1: &[u8] = include_bytes!("kayles-v1.ckpt");

fn resume(name: &str, path: &Path) -> Result<Sequence> {
    let mut sequence = Sequence::new(rules(name));
    sequence.use_checkpoint(&|| crate::checkpoint_file(path), &Budget::default())?;
    Ok(sequence)
}

/// The message for a file of these bytes, which must be left as it is.
fn refusal(name: &str, bytes: &[u8]) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let error = resume(name, file.path()).err().unwrap();
    assert_eq!(fs::read(&file).unwrap(), bytes);
    error.message().to_owned()
}

#[test]
fn version_1_is_read_and_written() {
    let folder = tempfile::tempdir().unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new"));
    fs::write(&old, VERSION_1).unwrap();
    let mut resumed = resume("octal:.770", &old).unwrap();
    assert_eq!(resumed.computed(), 100);
    assert_eq!(table(&mut resumed, 0, 499, &Budget::default()), by_definition("octal:0.77", 500));
    resume("octal:0.77", &new).unwrap().reach(99, &Budget::default()).unwrap();
    assert_eq!(fs::read(&new).unwrap(), VERSION_1);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_run_in_stages_has_the_values_of_one_run() {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::default());
    for (index, name) in ["octal:0.161", "subtraction:2-700", "subtraction:1-70000"].into_iter().enumerate() {
        let path = folder.path().join(index.to_string());
        for heap in [0, 200, 30_000, 100, 69_000] {
            resume(name, &path).unwrap().reach(heap, &budget).unwrap();
        }
        let whole = table(&mut Sequence::new(rules(name)), 0, 80_000, &budget);
        assert!(table(&mut resume(name, &path).unwrap(), 0, 80_000, &budget) == whole, "{name}");
    }
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    for place in 0..VERSION_1.len() {
        let mut flipped = VERSION_1.to_vec();
        flipped[place] ^= 1 << (place % 8);
        let expected = match place {
            ..16 => "not a checkpoint",
            16..20 => "format version",
            _ => "damaged",
        };
        assert!(refusal("octal:0.77", &flipped).contains(expected), "{place}");
        assert!(place == 0 || refusal("octal:0.77", &VERSION_1[..place]).contains("damaged"), "{place}");
    }
    assert!(refusal("octal:0.77", &[VERSION_1, b"\n"].concat()).contains("damaged"));
    assert!(refusal("octal:0.07", VERSION_1).ends_with("it is for `octal:0.77`, not `octal:0.07`"));
}

#[test]
fn the_lock_outlasts_each_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let mut first = resume("octal:0.6", &path).unwrap();
    for heap in [10, 20] {
        assert!(resume("octal:0.6", &path).err().unwrap().message().ends_with("in use by another run"));
        first.reach(heap, &Budget::default()).unwrap();
    }
    drop(first);
    assert_eq!(resume("octal:0.6", &path).unwrap().computed(), 21);
}

#[test]
fn what_a_limit_cuts_short_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut limits) = (folder.path().join("run"), Limits::default());
    limits.max_memory = Some(20_000);
    let mut sequence = resume("octal:0.16", &path).unwrap();
    assert_eq!(sequence.period(None, &Budget::new(&limits).unwrap()).unwrap_err().kind(), ErrorKind::Limit);
    let computed = sequence.computed();
    drop(sequence);
    let mut resumed = resume("octal:0.16", &path).unwrap();
    assert!(computed > 5000 && resumed.computed() == computed);
    assert_eq!(resumed.period(None, &Budget::default()).unwrap().period, Some(149_459));
}
