//! Every function, on every value of two small tracks, beside plain arithmetic.

use grundy_budget::{Budget, Metered};
use grundy_logic::{BitOperation, Logic, Number, Numeration, Set};
use grundy_text::Result;

type Symbolic = fn(&mut Logic, Set, &Number, &Number) -> Result<Number>;
type Plain = fn(i128, i128) -> i128;

fn agrees(numeration: Numeration, least: i128, symbolic: Symbolic, plain: Plain) {
    let logic = &mut Logic::new(numeration, 9, &Budget::default());
    let [x, y] = [0, 1].map(|track| Number::track(track).shifted(least).unwrap());
    let [wide, high] = [&x, &y].map(|side| logic.between(side, least, 21).unwrap());
    let within = logic.and(wide, high);
    let result = symbolic(logic, within, &x, &y).unwrap();
    for (a, b) in (least..=21).flat_map(|a| (least..=21).map(move |b| (a, b))) {
        let [column, row] = [(&x, a), (&y, b)].map(|(side, at)| logic.between(side, at, at).unwrap());
        let point = logic.and(column, row);
        assert_eq!(logic.least_values(point, &result, 2).unwrap(), [plain(a, b)], "{numeration:?} {a} {b}");
    }
}

#[test]
fn in_both_numerations() {
    let cases: [(Symbolic, Plain); 7] = [
        (|_, _, x, y| x.times(3)?.plus_times(-5, y), |a, b| 3 * a - 5 * b),
        (|logic, within, x, y| logic.quotient(within, &x.minus(y)?, 3), |a, b| (a - b).div_euclid(3)),
        (|logic, within, x, _| logic.quotient(within, x, -4), |a, _| (-a).div_euclid(4)),
        (|logic, within, x, y| logic.remainder(within, &x.plus(y)?, 7), |a, b| (a + b).rem_euclid(7)),
        (|logic, within, x, _| logic.remainder(within, x, 8), |a, _| a.rem_euclid(8)),
        (|logic, within, x, _| logic.remainder(within, x, -3), |a, _| -(-a).rem_euclid(3)),
        (
            |logic, within, x, y| {
                let is_less = logic.less(x, y)?;
                let cases = [(logic.and(within, is_less), x.clone()), (logic.and(within, !is_less), y.clone())];
                logic.by_cases(&cases)
            },
            i128::min,
        ),
    ];
    for (symbolic, plain) in cases {
        agrees(Numeration::Binary, -9, symbolic, plain);
        agrees(Numeration::Zeckendorf, -9, symbolic, plain);
    }
}

#[test]
fn on_bits() {
    let binary = Numeration::Binary;
    for least in [0, -9] {
        agrees(binary, least, |logic, within, x, y| logic.bitwise(within, BitOperation::And, x, y), |a, b| a & b);
        agrees(binary, least, |logic, within, x, y| logic.bitwise(within, BitOperation::Or, x, y), |a, b| a | b);
        agrees(binary, least, |logic, within, x, y| logic.bitwise(within, BitOperation::Xor, x, y), |a, b| a ^ b);
    }
    agrees(binary, 0, |logic, within, x, y| logic.bit_count(within, &x.plus(y)?), |a, b| (a + b).count_ones().into());
    agrees(binary, 0, |logic, within, x, _| logic.bit_length(within, x), |a, _| (128 - a.leading_zeros()).into());
}

#[test]
fn the_golden_ratio() {
    let symbolic: Symbolic = |logic, within, x, y| logic.times_golden_ratio(within, &x.plus_times(9, y)?);
    agrees(Numeration::Zeckendorf, 1, symbolic, |a, b| (a + 9 * b + (5 * (a + 9 * b).pow(2)).isqrt()) / 2);
}

#[test]
fn a_value_that_fits_no_track_is_refused() {
    let logic = &mut Logic::new(Numeration::Binary, 9, &Budget::default());
    let within = logic.between(&Number::track(0), 0, 300).unwrap();
    assert!(logic.collapsed(within, &Number::track(0)).is_ok());
    assert!(logic.collapsed(within, &Number::track(0).times(2).unwrap()).is_err());
}

#[test]
fn nothing_is_read_once_the_budget_has_ended() {
    let logic = &mut Logic::new(Numeration::Binary, 60, &Budget::default().with_steps(5000));
    assert!(logic.remainder(Set::ALL, &Number::track(0), 1001).is_err());
    assert!(logic.is_empty(Set::NONE).is_err());
}
