//! What a proof can follow at full width, and what it says where it cannot.

use grundy_model::Position;
use grundy_prove::ProofVerdict;

use crate::support::proof;

const TAKE: &str = "def moves(n):\n    for take in range(1, min(n, 3) + 1):\n        yield n - take\n";
const EVERY_FOURTH: &str = "def second_wins(n):\n    return n % 4 == 0\n";

#[test]
fn each_way_to_write_a_game_is_proved_and_refuted_far_out() {
    let games = [
        TAKE,
        "def moves(n):\n    return range(max(n - 3, 0), n)",
        "def moves(n):\n    return [n - take for take in (1, 2, 3) if take <= n]",
        "TAKES = {3, 1, 2}\ndef moves(n):\n    yield from (move(n - t, name=f'{t} of {n}') for t in TAKES if n >= t)",
        "def moves(n):\n    left = n\n    while left and n - left < 3:\n        left -= 1\n        yield left",
        "def moves(n):\n    for left in reversed(range(n)):\n        if n - left > 3:\n            break\n        yield left",
        "def moves(n):\n    for left in range(n):\n        if n - left <= 3:\n            yield left if left else WIN",
        "from functools import cache\n@cache\ndef less(n, by):\n    return less(n - 1, by - 1) if by else n\n\
         def moves(n):\n    for by in range(1, 4):\n        if n >= by:\n            yield less(n, by)",
        "def moves(n):\n    found = []\n    def add(m):\n        if m >= 0:\n            found.append(m)\n    \
         for t in 1, 2, 3:\n        add(n - t)\n    return found",
        "def moves(n, player):\n    for take in range(1, 4):\n        if n >= (take := take if player else 4 - take):\n            yield n - take",
    ];
    for game in games {
        let right = proof(game, EVERY_FOURTH, "");
        assert_eq!(
            (right.verdict, right.up_to),
            (ProofVerdict::Proved, Some((1 << 60) - 1)),
            "{game}\n{}",
            right.reason
        );
        let wrong = proof(game, "def second_wins(n):\n    return (n % 4 == 0) != (n == 300_001)", "");
        assert_eq!(wrong.counterexample, Some(Position::Int(300_001)), "{game}\n{}", wrong.reason);
    }
}

#[test]
fn a_claim_need_not_hold_outside_its_range() {
    let late = "def second_wins(n):\n    assert n >= 50\n    return n % 4 == 0";
    assert_eq!(proof(TAKE, late, "50..").verdict, ProofVerdict::Proved);
    let below_zero = "def moves(n):\n    if n > 0:\n        yield n - 3";
    let proved = proof(below_zero, "def second_wins(n):\n    return (n + 2) // 3 % 2 == 0", "");
    assert_eq!(proved.verdict, ProofVerdict::Proved, "{}", proved.reason);
    let counting_up = "def moves(n):\n    if n < 1000:\n        yield n + 1";
    let proved = proof(counting_up, "def grundy(n):\n    return n % 2", "-9..1000");
    assert_eq!((proved.verdict, proved.up_to), (ProofVerdict::Proved, Some(1000)));
}

#[test]
fn both_functions_of_a_claim_must_hold() {
    let values = "def grundy(n):\n    return n % 4\n";
    assert_eq!(proof(TAKE, &format!("{values}{EVERY_FOURTH}"), "").verdict, ProofVerdict::Proved);
    let wrong = proof(TAKE, &format!("{values}def second_wins(n):\n    return n % 4 == 0 and n < 2 ** 50"), "");
    assert_eq!(wrong.counterexample, Some(Position::Int(1 << 50)));
    let negative = proof(TAKE, "def grundy(n):\n    return -1 if n == 77 else n % 4", "");
    assert_eq!(negative.reason, "the Grundy value of 77 is 1, and the claim says -1");
}

#[test]
fn a_claim_that_agrees_with_a_cycle_is_not_proved() {
    // Each of the two far positions would be lost if the other were won, but both are drawn.
    let cycle = "FAR = 10 ** 15\ndef moves(n):\n    if n // 2 == FAR:\n        yield n ^ 1";
    let found = proof(cycle, "def second_wins(n):\n    return n != 2 * 10 ** 15", "");
    assert_eq!(found.verdict, ProofVerdict::Unknown);
    assert!(found.reason.starts_with("play may never end"), "{}", found.reason);
}

#[test]
fn what_cannot_be_followed_is_unknown_with_its_line() {
    let never = "def second_wins(n):\n    return n == 0";
    let cases = [
        ("if n:\n        yield 0 * (n * n)", "n * n", "a product"),
        ("if n:\n        yield int(n ** 0.5) * 0", "n ** 0.5", "floats"),
        ("for d in range(1, n + 1):\n        yield n % d * 0", "n % d", "a division"),
        (
            "if n:\n        yield 0\n    if n == 10 ** 9:\n        yield 1 // (n - 10 ** 9)",
            "1 // (n - 10 ** 9)",
            "by zero",
        ),
        ("if n:\n        yield 0\n    while n > 10 ** 9:\n        n += 1", "", "may never end"),
        ("if n:\n        yield 0\n    if n > 10 ** 9:\n        yield 'far'", "", "another shape"),
    ];
    for (body, fault, cause) in cases {
        let text = format!("def moves(n):\n    {body}");
        let found = proof(&text, never, "");
        assert!(found.verdict == ProofVerdict::Unknown && found.reason.contains(cause), "{body}\n{}", found.reason);
        let place = found.place.expect(body);
        let line = text.lines().nth(place.line - 2).unwrap();
        assert!(fault.is_empty() || line[place.column - 1..][..place.length] == *fault, "{}", found.reason);
    }
}

#[test]
fn a_game_that_cannot_be_followed_still_refutes_at_small_positions() {
    let squares = "def moves(n):\n    return [n - k * k for k in range(1, n + 1) if k * k <= n]";
    let found = proof(squares, "def second_wins(n):\n    return n % 5 in (0, 2)", "");
    assert_eq!(found.counterexample, Some(Position::Int(25)));
}

#[test]
fn tuples_of_any_length_need_a_claim_for_one() {
    let nim = "def moves(heaps):\n    for at, heap in enumerate(heaps):\n        for left in range(heap):\n            \
        yield heaps[:at] + (left,) + heaps[at + 1:]";
    let for_pairs_only = "def second_wins(heaps):\n    return heaps[0] == heaps[1]";
    assert_eq!(proof(nim, for_pairs_only, "").verdict, ProofVerdict::Unknown);
    let three = proof(nim, "def grundy(heaps):\n    a, b, c = heaps\n    return a ^ b ^ c", "");
    assert_eq!(three.verdict, ProofVerdict::Proved, "{}", three.reason);
}

#[test]
fn a_helper_may_have_a_constant_as_its_default() {
    let rules = "K = 3\ndef least(n, k=K):\n    return max(n - k, 0)\ndef moves(n):\n    return range(least(n), n)";
    let verdict = |period| proof(rules, &format!("P = {period}\ndef grundy(n, p=P):\n    return n % p"), "").verdict;
    assert_eq!([4, 5].map(verdict), [ProofVerdict::Proved, ProofVerdict::Refuted]);
}
