//! Why a sum of heaps is won or lost in normal play.

use std::collections::BTreeSet;

use grundy_model::{Answer, Explanation};
use grundy_text::joined;

use crate::period::Cycle;
use crate::rules::Family;
use crate::sequence::Sequence;

const MOST_HEAPS_SHOWN: usize = 40;
const MOST_MOVES_SHOWN: usize = 16;

pub(crate) fn explain(values: &Sequence, heaps: &[u64], answer: Answer) -> Explanation {
    let mut explanation = Explanation::new(answer.clone());
    explanation.say(
        "A heap's Grundy value is the least number that is not the value of a position one move away. Several heaps \
         together have the XOR of their values, and the player to move loses exactly when that is 0.",
    );
    let cycle = values.cycle().filter(|cycle| heaps.iter().any(|&heap| heap >= cycle.heaps_needed(&values.rules)));
    if let Some(cycle @ Cycle { preperiod, period }) = cycle {
        let reason = match values.rules.family {
            Family::Subtraction => "a window as long as the largest move comes round again",
            _ => "the Guy-Smith periodicity theorem applies",
        };
        explanation.say(format!(
            "From heap {preperiod} on the values repeat with period {period}, for ever: in the first {} heaps {reason}.",
            cycle.heaps_needed(&values.rules)
        ));
    }
    let width = heaps.iter().map(|heap| heap.to_string().len()).fold(0, usize::max);
    let lines = heaps.iter().take(MOST_HEAPS_SHOWN).map(|&heap| {
        let like = cycle.map(|cycle| cycle.counterpart(heap)).filter(|&like| like < heap);
        let like = like.map(|like| format!(", as a heap of {like} has")).unwrap_or_default();
        format!("a heap of {heap:>width$} has the value {}{like}", values.value(heap))
    });
    let rest = (heaps.len() > MOST_HEAPS_SHOWN).then(|| format!("and {} more", heaps.len() - MOST_HEAPS_SHOWN));
    if !heaps.is_empty() {
        explanation.show(lines.chain(rest));
    }
    if let [heap] = *heaps {
        show_moves(&mut explanation, values, heap);
    }
    let (total, subject) = (answer.grundy.unwrap_or_default(), if heaps.len() == 1 { "value" } else { "XOR" });
    explanation.say(match answer.best_move {
        Some(best) => format!(
            "The {subject} is {total}, so the player to move wins. In heap {}, of {}: {}. That turns its value into \
             {}, and the XOR into 0.",
            best.part + 1,
            heaps[best.part],
            best.text,
            values.value(heaps[best.part]) ^ total
        ),
        None => format!("The {subject} is 0, so the player to move loses: no move leaves it at 0."),
    });
    explanation
}

/// Works out a heap's value, where it has few moves.
fn show_moves(explanation: &mut Explanation, values: &Sequence, heap: u64) {
    let moves: Vec<_> = values.rules.moves(heap, u64::MAX).take(MOST_MOVES_SHOWN + 1).collect();
    if moves.is_empty() || moves.len() > MOST_MOVES_SHOWN {
        return;
    }
    let reached: BTreeSet<_> = moves.iter().map(|&played| values.value_after(played)).collect();
    explanation.say(format!(
        "Its moves reach {{{}}}, which first lacks {}:",
        joined(reached, ", "),
        values.value(heap)
    ));
    let width = moves.iter().map(|played| played.to_string().len()).fold(0, usize::max);
    explanation.show(moves.into_iter().map(|played| {
        let sum = match played.smaller {
            0 => format!("a heap of {} has the value", played.larger),
            smaller => format!("{} XOR {} =", values.value(smaller), values.value(played.larger)),
        };
        format!("{:width$}  {sum} {}", played.to_string(), values.value_after(played))
    }));
}
