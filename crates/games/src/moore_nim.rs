//! Moore's Nim: shrink 1 to K heaps at once. A part holds all the heaps of one game.

use grundy_input::{Lines, names_what_is_left, numbers_in};
use grundy_model::{
    Aim, Answer, Blueprint, Budget, Builtin, Cases, Convention, Error, Explanation, Exportable, Game, Goal,
    JudgeLimits, Move, MoveReader, Need, Player, Position, Reader, Result, Rng, Sampler, Source, Start, Starts, Value,
    Values, Winner, Writer, offers,
};
use grundy_search::{General, LiteralRules};
use grundy_text::{joined, quote};

use crate::cases::{edited, fixed_k, heaps, lower_ks, only_part, with_k, write_counted};
use crate::moore::{self, MooreRules, SumSolver};
use crate::settings::{K, k_from};
use crate::solutions;

pub const MOORE_NIM: Builtin = Builtin {
    name: "moore-nim",
    summary: "Take any numbers of stones from 1 to K heaps at once.",
    example: "[3,5,6]",
    settings: &[K],
    load: |_, options| {
        let rules = MooreRules { k: k_from(&options.settings, 1)?, misere: options.misere, sorted: false };
        let fixed_k = fixed_k(&options.settings, rules.k);
        Ok(Box::new(MooreNim { rules, fixed_k, sums: SumSolver::default(), general: General::new(rules) }))
    },
};

struct MooreNim {
    rules: MooreRules,
    fixed_k: Option<u64>,
    sums: SumSolver,
    general: General<MooreRules>,
}

fn parts_of(start: &Start) -> Result<Vec<Vec<u64>>> {
    start.parts.iter().map(moore::heaps_of).collect()
}

fn shrink(start: &Start, part: usize, before: &[u64], after: &[u64]) -> Move {
    Move::in_part(start, part, vec![moore::position_of(after)], moore::move_text(before, after))
}

impl MooreNim {
    fn rules_for(&self, start: &Start) -> Result<MooreRules> {
        Ok(MooreRules { k: k_from(&start.settings, self.rules.k)?, ..self.rules })
    }
}

impl Game for MooreNim {
    fn convention(&self) -> Convention {
        self.rules.convention()
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        General::new(self.rules_for(start)?).moves(start, limit, budget)
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        let (rules, parts) = (self.rules_for(start)?, parts_of(start)?);
        match (rules.misere, &parts[..]) {
            (false, _) => {
                let solution = self.sums.solve(&parts, rules.k, budget)?;
                let mut answer = Answer::new(Winner::first_if(solution.winning_move.is_some()));
                answer.grundy = solution.total();
                Ok(answer
                    .with_move(solution.winning_move.map(|(part, after)| shrink(start, part, &parts[part], &after))))
            }
            (true, [heaps]) => {
                let best_move = moore::misere_move(heaps, rules.k).map(|after| shrink(start, 0, heaps, &after));
                Ok(Answer::new(Winner::first_if(moore::mover_wins_misere(heaps, rules.k))).with_move(best_move))
            }
            (true, _) => self.general.under(rules).answer(start, goal, budget),
        }
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        let (rules @ MooreRules { k, misere, .. }, parts) = (self.rules_for(start)?, parts_of(start)?);
        if misere && parts.len() != 1 {
            return self.general.under(rules).explain(start, need, budget);
        }
        let mut explanation = Explanation::new(self.answer(start, Goal::ALL, budget)?);
        explanation.say(format!(
            "Moore's theorem: write the heaps in binary. The player to move loses exactly when every column sum is a \
             multiple of K + 1 = {}.",
            k + 1
        ));
        if misere {
            explanation.say(
                "Misère play has one exception: once no heap is above 1, the player to move loses when the number of \
                 heaps of 1 is one more than a multiple of K + 1.",
            );
        }
        for (part, heaps) in (1..).zip(&parts) {
            let prefix = if parts.len() > 1 { format!("part {part}, ") } else { String::new() };
            moore::explain_columns(&mut explanation, heaps, k, |heap| format!("{prefix}heap {}", heap + 1));
        }
        if parts.len() > 1 {
            explanation.say(moore::sum_reason(self.sums.solve(&parts, k, budget)?.values));
        }
        explanation.say(match (explanation.answer.winner, &explanation.answer.best_move) {
            (_, Some(Move { text, to, .. })) => {
                format!("The player to move wins: {text}, leaving {}.", joined(to, " + "))
            }
            (Winner::First, None) => "The player to move has no move, and so wins.".to_owned(),
            _ => "The player to move loses.".to_owned(),
        });
        Ok(explanation)
    }

    offers!(as_move_reader: MoveReader, as_reader: Reader, as_writer: Writer, as_sampler: Sampler, as_cases: Cases);
    offers!(as_exportable: Exportable, as_values: Values);
}

impl MoveReader for MooreNim {
    fn read_move(&mut self, start: &Start, part: usize, text: &str) -> Result<Move> {
        let (k, heaps) = (self.rules_for(start)?.k, moore::heaps_of(&start.parts[part])?);
        let numbers = numbers_in(text).filter(|_| !names_what_is_left(text));
        let after = numbers.and_then(|numbers| after_takings(&heaps, k, &numbers)).ok_or_else(|| {
            Error::invalid(format!("{} is not a legal move", quote(text))).with_hint(format!(
                "write a move as `take 2 from heap 1, 5 from heap 3`, with at most {k} of the heaps"
            ))
        })?;
        Ok(shrink(start, part, &heaps, &after))
    }
}

impl Values for MooreNim {
    fn value(&mut self, start: &Start, budget: &Budget) -> Result<Value> {
        let rules = self.rules_for(start)?;
        self.general.under(rules).value(start, budget)
    }
}

impl Exportable for MooreNim {
    fn blueprint(&self, _player: Player) -> Result<Blueprint> {
        Ok(solutions::moore_nim(self.rules.misere))
    }
}

impl Reader for MooreNim {
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        Lines::below_title(input, budget, |_| false).cases(|lines, header| {
            let [count, k] = header.numbers([("n (the number of heaps)", 0), ("k (the most heaps in a move)", 1)])?;
            Ok(Start::at(Position::tuple(lines.heaps(count)?)).set(K, k.cast_signed()).with_player(player))
        })
    }
}

impl Writer for MooreNim {
    fn write(&mut self, starts: &[Start], _budget: &Budget) -> Result<String> {
        write_counted(starts, |case| {
            let heaps = moore::heaps_of(only_part(case)?)?;
            Ok(format!("{} {}\n{}\n", heaps.len(), self.rules_for(case)?.k, joined(&heaps, " ")))
        })
    }
}

impl Sampler for MooreNim {
    fn sample(&mut self, size: u64, rng: &mut Rng, _budget: &Budget) -> Result<Start> {
        Ok(Start::at(moore::position_of(&heaps::case(size, Aim::Any, Some(self.rules.k), rng).0)))
    }
}

impl Cases for MooreNim {
    fn limits(&self) -> JudgeLimits {
        heaps::LIMITS
    }

    fn test_case(&self, size: u64, aim: Aim, rng: &mut Rng) -> Start {
        let (heaps, k) = heaps::case(size, aim, self.fixed_k, rng);
        with_k(moore::position_of(&heaps), k)
    }

    fn simpler(&self, case: &Start) -> Result<Starts> {
        let (k, part) = (self.rules_for(case)?.k, only_part(case)?);
        let lower_k = edited(part, lower_ks(k, self.fixed_k), |part, k| with_k(part.clone(), k));
        let others = heaps::simpler(moore::heaps_of(part)?).map(move |heaps| with_k(moore::position_of(&heaps), k));
        Ok(Box::new(lower_k.chain(others)))
    }
}

/// The heaps after taking each (amount, heap number) pair, if that is legal.
fn after_takings(heaps: &[u64], k: u64, numbers: &[u64]) -> Option<Vec<u64>> {
    let (takings, []) = numbers.as_chunks::<2>() else { return None };
    let mut after = heaps.to_vec();
    for &[taken, number] in takings {
        let heap = usize::try_from(number).ok()?.checked_sub(1).filter(|&heap| heap < heaps.len())?;
        (taken > 0 && after[heap] == heaps[heap]).then_some(())?;
        after[heap] = heaps[heap].checked_sub(taken)?;
    }
    (1..=k).contains(&(takings.len() as u64)).then_some(after)
}
