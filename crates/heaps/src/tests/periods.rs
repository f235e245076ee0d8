use grundy_model::{Budget, HeapSequence, Period};

use super::{by_definition, rules, table};
use crate::sequence::Sequence;

fn period(name: &str, to: Option<u64>) -> Period {
    Sequence::new(rules(name)).period(to, &Budget::default()).unwrap()
}

/// The theorem's bound is exact: one heap fewer proves nothing.
#[test]
fn a_proof_needs_exactly_its_bound() {
    for (name, needed) in [("octal:0.77", 168), ("octal:4.0", 6), ("octal:0.3", 7), ("subtraction:1,3,4", 11)] {
        assert_eq!(period(name, None).computed, needed, "{name}");
        assert!(period(name, Some(needed - 1)).proved, "{name}");
        assert_eq!(period(name, Some(needed - 2)), Period::unproved(needed - 1), "{name}");
    }
}

/// Each short code, proved as early as the theorem allows, must go on as its proof says.
#[test]
fn every_proof_for_three_digits_holds_on() {
    const COUNT: usize = 500;
    let mut proofs = 0;
    for code in 0..1024 {
        let name = format!("octal:{}.{:03o}", code / 512 * 4, code % 512);
        let expected = by_definition(&name, COUNT);
        assert_eq!(
            table(&mut Sequence::new(rules(&name)), 0, COUNT as u64 - 1, &Budget::default()),
            expected,
            "{name}"
        );
        let mut sequence = Sequence::new(rules(&name));
        let found =
            (0..200).map(|to| sequence.period(Some(to), &Budget::default()).unwrap()).find(|found| found.proved);
        let Some(Period { preperiod: Some(from), period: Some(period), periodic_part, exceptions, .. }) = found else {
            continue;
        };
        let holds = |from: u64, period: u64| {
            expected[from as usize..].windows(period as usize + 1).all(|run| run.first() == run.last())
        };
        assert!(holds(from, period) && (from == 0 || !holds(from - 1, period)), "{name}");
        assert!((1..period).all(|shorter| !holds(from, shorter)), "{name}");
        let mut rebuilt: Vec<_> = periodic_part.unwrap().iter().map(|value| value.0).cycle().take(COUNT).collect();
        exceptions.unwrap().into_iter().for_each(|(heap, value)| rebuilt[heap as usize] = value.0);
        assert_eq!(rebuilt, expected, "{name}");
        proofs += 1;
    }
    assert!(proofs > 400, "{proofs}");
}
