//! Exports rules without the built-in check, and runs the program.

use std::fs::File;
use std::process::Command;

use grundy_engine::{Budget, Export, ExportMethod, ExportOptions, Game, Language, Options, Player, Result, Source};

pub const BOTH: [Language; 2] = [Language::Python, Language::Cpp];

pub fn written(rules: &str, options: &Options) -> Game {
    Game::from_rules(Source::new("game.py", rules), options, &Budget::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

pub fn export(game: &mut Game, language: Language, method: ExportMethod) -> Result<Export> {
    let mut options = ExportOptions::new(language);
    (options.method, options.checks) = (Some(method), 0);
    game.export(&options, &Budget::default())
}

pub fn solver_output(game: &mut Game, input: &str) -> String {
    let budget = Budget::default();
    let starts = game.read(&Source::new("input", input), Player::Zero, &budget).unwrap();
    game.judge(&starts, &budget).unwrap().join("\n") + "\n"
}

/// What the program prints, or its errors if it fails. C++ must build without a warning.
pub fn program_output(source: &str, language: Language, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [path, program, input_path] = ["main.cpp", "main.exe", "input.txt"].map(|name| folder.path().join(name));
    std::fs::write(&path, source).and_then(|()| std::fs::write(&input_path, input)).unwrap();
    let mut command = Command::new(if language == Language::Python { "python3".as_ref() } else { program.as_path() });
    if language == Language::Python {
        command.arg(&path);
    } else {
        let built = Command::new("g++")
            .args(["-std=c++17", "-Wall", "-Werror", "-o"])
            .args([&program, &path])
            .output()
            .unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    }
    let ran = command.env("PYTHONUTF8", "1").stdin(File::open(input_path).unwrap()).output().unwrap();
    String::from_utf8(if ran.status.success() { ran.stdout } else { ran.stderr }).unwrap()
}

/// The search, exported, prints what the solver does. Gives the program.
#[track_caller]
pub fn assert_agrees(game: &mut Game, language: Language, input: &str) -> String {
    let source = export(game, language, ExportMethod::Search).unwrap_or_else(|error| panic!("{error}")).source;
    let (got, expected) = (program_output(&source, language, input), solver_output(game, input));
    let difference = got.lines().zip(expected.lines()).position(|(got, expected)| got != expected);
    let line = |text: &str| text.lines().nth(difference.unwrap_or(0)).unwrap_or_default().to_owned();
    assert!(
        got == expected,
        "line {difference:?} is {:?}, not {:?}\n{got:.600}\n{source}",
        line(&got),
        line(&expected)
    );
    source
}
