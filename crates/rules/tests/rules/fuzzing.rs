//! Mangled rule files get an answer or an error, and the same one from both engines.
//! `GRUNDY_FUZZ=N` runs N times as many of these and of the random programs.

use grundy_model::{Budget, ErrorKind, Options, Position, Rng, Start};

use crate::support::{ENGINES, limits, load_with};

pub fn effort() -> u64 {
    std::env::var("GRUNDY_FUZZ").map_or(1, |times| times.parse().unwrap())
}

const SPLINTERS: &str = "( ) [ ] { } , : * ** - = := . \\ ' \" f' # \n \t \0 é 😀 0 -1 2**62 None True () [] '' lambda yield \
    return nonlocal del for in if else not is def import async sorted zip iter next dict set str WIN split move case";

fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        tokens.push(&rest[..end]);
        rest = &rest[end..];
    }
    tokens
}

fn mangle(text: &str, rng: &mut Rng) -> String {
    let splinters: Vec<_> = SPLINTERS.split(' ').collect();
    let mut tokens = tokens(text);
    let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
    for _ in 0..=rng.below(2) {
        let (at, other) = (rng.below(tokens.len()), rng.below(tokens.len()));
        let word_from = |from: usize| (from..tokens.len()).find(|&at| is_word(tokens[at])).unwrap_or(from);
        let (word, other_word) = (word_from(at), word_from(other));
        match rng.below(8) {
            0 => drop(tokens.remove(at)),
            1 => tokens.insert(at, splinters[rng.below(splinters.len())]),
            2 => tokens.swap(at, other),
            3 | 4 => tokens[word] = splinters[rng.below(splinters.len())],
            _ => tokens[word] = tokens[other_word],
        }
    }
    tokens.concat()
}

#[test]
fn mangled_files_never_crash() {
    let without_docstring = |text: &str| text.rsplit("\"\"\"").next().unwrap().to_owned();
    let examples = crate::examples::examples().into_iter();
    let mut seeds: Vec<(String, Position)> = examples
        .map(|(text, cases)| (without_docstring(&text), cases[0]["at"][0].to_string().parse().unwrap()))
        .collect();
    let head = "from collections import *\nfrom functools import *\nimport functools\n";
    let programs = include_str!("corpus/programs.txt").split("\n----\n").filter(|text| !text.contains("000"));
    seeds.extend(
        programs.map(|text| (format!("{head}{text}\ndef moves(n):\n    yield from map(str, probe())"), 0.into())),
    );
    let mut loaded = 0;
    for seed in 0..1000 * effort() {
        let mut rng = Rng::seeded(seed);
        let (text, position) = &seeds[rng.below(seeds.len())];
        let text = mangle(text, &mut rng);
        let compiler = ENGINES[1 + seed as usize % 2];
        let [plain, compiled] = [ENGINES[0], compiler].map(|engine| {
            let budget = Budget::new(&limits(0.3, 16)).unwrap();
            let mut game = load_with(&text, &Options::default(), engine, &budget)?;
            loaded += 1;
            let sampled = game.as_sampler().map(|sampler| sampler.sample(2, &mut Rng::seeded(seed), &budget));
            let written = sampled.zip(game.as_writer()).map(|(start, writer)| writer.write(&[start?], &budget));
            game.moves(&Start::at(position.clone()), 50, &budget).map(|moves| (moves, written))
        });
        let shown = format!("{plain:?}{compiled:?}");
        assert!(!shown.contains("internal error"), "{text}");
        assert!(
            plain == compiled || shown.contains(&format!("{:?}", ErrorKind::Limit)),
            "{text}\n{plain:?}\n{compiled:?}"
        );
    }
    assert!(loaded > 200);
}
