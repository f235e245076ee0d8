//! Seeded games of linear moves on tracks of a few bits, where the solver decides every claim.

use grundy_model::{Budget, Claimed, Game, Player, Position, Rng, Shape, Start, Winner};
use grundy_prove::{Decision, Numeration, Region, Task, decide};
use itertools::Itertools;

use crate::support::{claim, game};

struct Writer {
    rng: Rng,
    names: Vec<&'static str>,
    fields: usize,
    may_split: bool,
    may_end: bool,
}

impl Writer {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len())].clone()
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 || self.rng.below(4) == 0 {
            let name = self.pick(&self.names.clone()).to_owned();
            return if self.rng.below(4) == 0 { self.rng.between(0, 6).to_string() } else { name };
        }
        let forms = "X + Y;X - Y;X * C;X // C;X % C;X // -C;X % -C;X & Y;X | Y;X ^ Y;X >> 1;X << 1;-X;~X;min(X, Y);max(X, Y);\
            abs(X);(X).bit_length();bin(X).count('1');TABLE[X % 5];half(X);X if T else Y;(T) + X;X * Y;X // (1 + abs(Y));\
            sum(i for i in range(X % 4));sorted((X, Y, C))[1];ODD.get(X, Y);count(X)";
        let form = self.pick(&forms.split(';').collect_vec());
        format!("({})", self.filled(form, depth - 1))
    }

    fn test(&mut self, depth: u32) -> String {
        let forms = "X < Y;X <= Y;X == Y;X != Y;X % C == 0;X in (1, 2, 3, 5, 8);X in ODD;X in range(1, Y, C);(X, Y) < (Y, C);\
            T and T;T or T;not T;any(i % C == 1 for i in range(X, Y));X";
        let form = self.pick(&forms.split(';').filter(|form| depth > 0 || !form.contains('T')).collect_vec());
        format!("({})", self.filled(form, depth.saturating_sub(1)))
    }

    fn filled(&mut self, form: &str, depth: u32) -> String {
        let form = form.replace("TABLE", "table");
        let mut part = |letter: char| match letter {
            'X' | 'Y' => self.number(depth),
            'C' => self.rng.between(2, 5).to_string(),
            'T' => self.test(depth),
            other => other.to_string(),
        };
        form.chars().map(&mut part).collect()
    }

    /// Its sum is mostly lower than that of the position.
    fn follower(&mut self) -> String {
        let less = format!("max(a - 1 - abs({}), 0)", self.number(1));
        let (any, a) = (self.number(2), self.pick(&["a - 1", "a // 2", "a - 2", "a"]));
        match (self.fields, self.rng.below(3)) {
            (1, 0) => format!("({any}) % max(a, 1)"),
            (1, 1) if a != "a" || self.rng.below(3) == 0 => a.to_owned(),
            (1, _) => less,
            (_, 0) => format!("({less}, ({any}) % 7)"),
            (_, 1) => format!("({a}, b // 2)"),
            _ => format!("(b, {less})"),
        }
    }

    fn block(&mut self, indent: usize, out: &mut String) {
        for _ in 0..=self.rng.below(2) {
            let (margin, before) = ("    ".repeat(indent), self.names.len());
            let counter = ["i", "j", "k"][(indent - 2).min(2)];
            let line = match self.rng.below(if indent < 4 { 9 } else { 4 }) {
                0 if self.may_end => format!("yield {}", self.pick(&["WIN", "LOSS", "DRAW", "split()"])),
                1 if self.may_split => format!("yield split({}, {})", self.follower(), self.follower()),
                0..4 => format!("yield {}", self.follower()),
                4 | 5 => format!("if {}:", self.test(2)),
                6 | 7 => format!(
                    "for {counter}{indent} in range({}, {}, {}):",
                    self.number(1),
                    self.number(1),
                    self.pick(&[1, 1, 2, -1])
                ),
                _ => format!(
                    "t{indent} = 1\n{margin}while (t{indent} := t{indent} {}) <= a:",
                    self.pick(&["+ 1", "* 2", "+ 3"])
                ),
            };
            *out += &format!("{margin}{line}\n");
            if line.ends_with(':') {
                self.names.extend(
                    ["i2", "j3", "t2", "t3"]
                        .iter()
                        .filter(|name| line.contains(&format!("{name} in range")) || line.starts_with(**name)),
                );
                let is_loop = self.names.len() > before;
                if is_loop && self.rng.below(3) == 0 {
                    *out += &format!(
                        "{margin}    if {}:\n{margin}        {}\n",
                        self.test(1),
                        self.pick(&["break", "continue", "return"])
                    );
                }
                self.block(indent + 1, out);
                self.names.truncate(before);
            }
        }
    }
}

const HELPERS: &str = "table, ODD = (3, 0, 2, 7, 1), {1: 4, 3: 0, 9: -2}
def half(x):
    if x < 0:
        return half(-x)
    return x // 2
def count(x):
    steps = 0
    while x > 2:
        x, steps = x - 3, steps + 1
    return steps
";

/// Says whether it has Grundy values.
fn random_game(seed: u64, fields: usize) -> (String, bool) {
    let (kind, names) = (seed / 2 % 5, ["a", "b"][..fields].to_vec());
    let mut writer = Writer { rng: Rng::seeded(seed), names, fields, may_split: kind == 0, may_end: kind >= 3 };
    writer.names.extend((kind == 4).then_some("player"));
    let (player, unpacking) = (if kind == 4 { ", player" } else { "" }, ["a", "a, b"][fields - 1]);
    let misere = if kind == 2 || kind > 2 && seed.is_multiple_of(3) { "True" } else { "False" };
    let mut text = format!(
        "MISERE = {misere}\n{HELPERS}def moves(position{player}):\n    {unpacking} = position\n    if a > 0:\n"
    );
    writer.block(2, &mut text);
    (text, kind < 2)
}

fn table_claim(function: Claimed, table: &[(Position, i128)]) -> String {
    let python = |position: &Position| position.to_string().replace('[', "(").replace(']', ")");
    let entries = table.iter().map(|(position, value)| format!("{}: {value}", python(position))).join(", ");
    format!("VALUES = {{{entries}}}\ndef {}(position):\n    return VALUES.get(position, 0)\n", function.name())
}

fn solved(game: &mut dyn Game, function: Claimed, position: &Position, player: Player) -> Option<i128> {
    let budget = grundy_budget::Metered::with_steps(&Budget::default(), 1 << 20);
    let row = game.evaluate(&Start::at(position.clone()).with_player(player), &budget).ok()?;
    if function == Claimed::Grundy {
        row.grundy.map(|value| value.0.into())
    } else {
        Some((row.winner == Winner::Second).into())
    }
}

#[test]
fn true_claims_are_never_refuted_and_altered_ones_never_proved() {
    let games: u64 = std::env::var("GRUNDY_RANDOM_GAMES").map_or(120, |count| count.parse().unwrap());
    let (mut proved, mut refuted) = (0, 0);
    for seed in 0..games {
        let (fields, mut rng) = (1 + seed as usize % 2, Rng::seeded(!seed));
        let (text, has_values) = random_game(seed, fields);
        let function = if has_values { Claimed::Grundy } else { Claimed::SecondWins };
        let shape = if fields == 1 { Shape::Int } else { Shape::Tuple(vec![Shape::Int; 2]) };
        let bounds = vec![(rng.between(-1, 2).into(), if fields == 1 { 31 } else { 7 }); fields];
        let task = Task {
            region: Region { bounds: bounds.clone(), ..Region::whole(shape.clone()) },
            player: if rng.below(2) == 0 { Player::Zero } else { Player::One },
            steps: 1 << 19,
            numerations: vec![if seed % 7 == 0 { Numeration::Zeckendorf } else { Numeration::Binary }],
            bits: [6, 9, 14, 14][rng.below(4)],
            skips_errors: false,
            trusts_values: false,
        };
        let mut game = game(&text);
        let positions = bounds.iter().map(|&(least, most)| least..=most).multi_cartesian_product();
        let positions = positions.map(|fields| shape.position(&mut fields.into_iter())).collect_vec();
        let values =
            positions.iter().map(|position| solved(game.as_mut(), function, position, task.player)).collect_vec();
        let is_total = values.iter().all(Option::is_some);
        let mut table = positions.into_iter().zip(values.into_iter().map(Option::unwrap_or_default)).collect_vec();
        let mut decision = |table: &[(Position, i128)]| {
            decide(game.as_mut(), &mut claim(&table_claim(function, table)), &task, &Budget::default()).unwrap()
        };
        match decision(&table) {
            Decision::Proved if is_total => proved += 1,
            Decision::Unknown(reason)
                if !reason.message().contains("internal") && !reason.message().contains("seems") =>
            {
                continue;
            }
            other => panic!("seed {seed}: {other:?}\n{text}"),
        }
        let at = rng.below(table.len());
        table[at].1 ^= 1;
        match decision(&table) {
            Decision::Refuted(found) if found.position == table[at].0 && found.actual == table[at].1 ^ 1 => {
                refuted += 1
            }
            Decision::Unknown(_) => {}
            other => panic!("seed {seed}, altered at {}: {other:?}\n{text}", table[at].0),
        }
    }
    assert!(2 * proved > games && 10 * refuted > 9 * proved, "{proved} proved and {refuted} refuted of {games}");
}
