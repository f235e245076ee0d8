//! What a rule file says for itself: winning moves, a whole output, pictures and the names of its sides.

use std::fs;

use tempfile::TempDir;

use crate::program::{Ran, run_on};

fn ask(command: &str, rules: &str, flags: &[&str], input: &str) -> Ran {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("game.py");
    fs::write(&path, format!("from grundy import *\nfrom random import randint\n{rules}")).unwrap();
    run_on(&[&[command, path.to_str().unwrap()], flags].concat(), input)
}

const KAYLES: &str = "def moves(pins):
    for take in (1, 2):
        for left in range(pins - take + 1):
            yield move(split(left, pins - take - left) if left else pins - take, name=f'{take}@{left}')
def read(words):
    yield split(*map(int, words))
";

#[test]
fn winning_moves_are_those_that_all_moves_calls_wins() {
    let rules = format!(
        "{KAYLES}def answer(start, result, index):
    return ''.join(f'win   part {{it.part + 1}}: {{it.name}}\\n' for it in result.winning_moves)"
    );
    for input in ["3 5 4", "1 1", "6 2 2 7", "1 4"] {
        for flags in [&[][..], &["--misere"]] {
            let rated = ask("solve", KAYLES, &[flags, &["--all-moves"]].concat(), input);
            let wins: Vec<_> = rated.ok().lines().filter(|line| line.starts_with("win")).collect();
            assert_eq!(ask("solve", &rules, flags, input).ok().trim_end(), wins.join("\n"), "{input} {flags:?}");
        }
    }
}

#[test]
fn to_is_what_the_move_left_of_its_part() {
    let answer = "def answer(start, result, index):\n    return (result.part, result.to, [it.to for it in result.winning_moves])";
    let rules = format!("{KAYLES}{answer}");
    assert_eq!(ask("solve", &rules, &[], "0 3 0").ok(), "(1, (1, 1), [(1, 1)])\n");
    assert_eq!(ask("solve", &rules, &[], "1 1").ok(), "(None, None, [])\n");
    assert_eq!(ask("solve", &rules, &[], "0 2").ok(), "(1, 0, [0])\n");
    let ending = format!("def moves(n): return [LOSS, WIN]\n{answer}");
    assert_eq!(ask("solve", &ending, &["--at=1", "--at=2"], "").ok(), "(0, WIN, [WIN, WIN])\n");
}

const EVERY_HEAP: &str = "MOST = 1
def moves(n): return [n - take for take in range(1, min(n, MOST) + 1)]
def read(words):
    return [case(n, MOST=int(words[1])) for n in range(int(words[0]) + 1)]
@output
def in_one_line(starts, results):
    return [f'{starts[-1]} {MOST}', ''.join('LW'[result.winner == 'first'] for result in results)]
def sample(size): return case(randint(0, size), MOST=randint(1, 3))
def write(n): return f'{n} {MOST}'
";

#[test]
fn an_output_spans_the_cases_of_an_input() {
    assert_eq!(ask("solve", EVERY_HEAP, &[], "6 2").ok(), "6 2\nLWWLWWL\n");
    assert_eq!(ask("solve", EVERY_HEAP, &["--at=3"], "").ok(), "First\n");
    let check = |period: &str| {
        let script = format!(
            "read n k; echo $n $k; for i in $(seq 0 $n); do [ $((i % ({period}))) = 0 ] && printf L || printf W; done"
        );
        ask("check", EVERY_HEAP, &["--cases=20", "--size=9", "--seed=1", "--", "sh", "-c", &script], "").code
    };
    assert_eq!((check("k + 1"), check("2")), (Some(0), Some(1)));
    let silent = format!("{KAYLES}@output\ndef forgetful(starts, results): pass");
    ask("solve", &silent, &[], "3").fails(2, &["returned nothing", "forgetful"]);
}

#[test]
fn pictures_and_sides_show_in_play_and_in_explanations() {
    let rules = "SIDES = ('Ada', 'Bo')
def moves(n, player): return [n - 1 - player] * (n > player)
@picture
def stones(n): return 'o' * n + '|', f'{6 // n} \\x1b[m'";
    let played = ask("play", rules, &["--at=2"], "quit\n");
    assert!(played.ok().contains("  oo|\n  3 ") && played.stdout.contains("(Ada, you)"), "{played:?}");
    assert!(!played.stdout.contains('\x1b'));
    assert!(ask("solve", rules, &["--at=3", "--explain"], "").ok().contains("\n    ooo|\n"));
    ask("solve", rules, &["--at=0", "--explain"], "").fails(2, &["division by zero", "while drawing the position 0"]);
    let other_sides = rules.replace("('Ada', 'Bo')", "[(1, 0), (0, 1)]");
    assert!(ask("play", &other_sides, &["--at=2"], "quit\n").ok().contains("(player 0, you)"));
}
