use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::solve_all;

fn tunings() -> impl Strategy<Value = Tuning> {
    let cell_bytes = prop::sample::select(&[1, 1, 1, 1, 2, 4]);
    (any::<bool>(), cell_bytes, 1..400usize, 1..6usize, prop::sample::select(&[1, 1, 99])).prop_map(
        |(closed_forms, cell_bytes, batch_lanes, tile_side, staged_height)| Tuning {
            closed_forms,
            cell_bytes,
            batch_lanes,
            tile_side,
            staged_height,
            ..forced()
        },
    )
}

/// A few shapes, each with several boards of assorted density, lying or standing.
fn boards() -> impl Strategy<Value = Vec<Board>> {
    let shape = prop_oneof![(1..15usize, 1..15usize), (1..5usize, 15..70usize)];
    let contents = (prop::sample::select(&[0, 10, 50, 550, 1000]), any::<u64>(), any::<bool>());
    prop::collection::vec((shape, prop::collection::vec(contents, 1..9)), 0..4).prop_map(|groups| {
        let mut boards = Vec::new();
        for ((a, b), contents) in groups {
            for (per_mille, seed, turned) in contents {
                let (height, width) = if turned { (b, a) } else { (a, b) };
                boards.insert(seed as usize % (boards.len() + 1), random_board(height, width, per_mille, seed));
            }
        }
        boards
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn every_path_and_threshold_follows_the_definition(boards in boards(), tuning in tunings(), threads in 1..5usize) {
        let expected: Vec<_> = boards.iter().map(by_definition).collect();
        assert_paths_give(&expected, &boards, &all_paths(), threads, &tuning);
    }
}

#[test]
fn known_answers() {
    let (mut boards, mut expected) = (Vec::new(), Vec::new());
    for line in include_str!("../../../../tests/cases/digits-board.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let rows: Vec<String> = serde_json::from_value(case["rows"].clone()).unwrap();
        let cells = rows.concat().chars().map(|digit| !"2357".contains(digit)).collect::<Vec<_>>().leak();
        boards.push(Board::new(rows.len(), rows[0].len(), cells));
        expected.push(case["grundy"].as_u64().unwrap() as u32);
    }
    let solved = solve_all(&boards, &Budget::default()).unwrap();
    let values = listed(&solved);
    assert_eq!(values.iter().map(|values| values.whole).collect::<Vec<_>>(), expected);
    assert_paths_give(&values, &boards, &real_paths(), 2, &forced());
    // The cases come smallest first, and the portable paths are slow in a test build.
    let small = boards.iter().take_while(|board| board.height <= 33).count();
    assert_paths_give(&values[..small], &boards[..small], &all_paths(), 2, &forced());
}

#[test]
fn boards_of_the_judges_size_at_each_density() {
    let boards = [550, 50, 5, 5].map(|per_mille| random_board(30, 30, per_mille, per_mille as u64));
    let expected = boards.each_ref().map(by_definition);
    assert_paths_give(&expected, &boards, &all_paths(), 1, &Tuning::default());
    assert_paths_give(&expected[2..3], &boards[2..3], &all_paths(), 3, &Tuning { staged_height: 1, ..forced() });
}

#[test]
fn staged_rows_with_every_number_of_planes() {
    let boards = [board_with(7, 150, &[(0, 0), (6, 90), (3, 149)])];
    let expected = [by_definition(&boards[0])];
    assert!((100..255).contains(&expected[0].largest));
    let tuning = Tuning { staged_height: 1, tile_side: 2, ..forced() };
    assert_paths_give(&expected, &boards, &all_paths(), 1, &tuning);
}

#[test]
fn thin_boards_share_rows_between_threads() {
    let boards = [random_board(1, 400, 20, 1), random_board(270, 2, 10, 2), random_board(1, 333, 550, 3)];
    for board in boards {
        assert_paths_give(&[by_definition(&board)], &[board], &all_paths(), 3, &forced());
    }
}

#[test]
fn values_widen_at_the_edge_of_a_byte() {
    // The strip with its one cell at an end is a Nim heap one shorter than itself.
    for width in [254, 255, 256, 257, 258] {
        let boards = [board_with(1, width, &[(0, 0)])];
        let expected = [by_definition(&boards[0])];
        assert_eq!(expected[0].whole as usize, width - 1);
        assert_paths_give(&expected, &boards, &all_paths(), 2, &forced());
    }
}

#[test]
fn one_overflow_in_a_batch_spoils_no_neighbour() {
    let boards = [random_board(2, 300, 550, 1), board_with(300, 2, &[(0, 0), (1, 1)]), random_board(3, 3, 550, 1)];
    let expected = boards.each_ref().map(by_definition);
    assert!(expected[1].largest > 255);
    assert_paths_give(&expected, &boards, &real_paths(), 1, &Tuning { batch_lanes: 600, ..forced() });
}

fn without_a_table(board: Board) -> AllValues {
    solve_all(&[board], &budget(1, Some(1))).unwrap()
}

#[test]
fn the_closed_form_follows_the_definition() {
    for (height, width) in [(1, 1), (1, 9), (10, 1), (6, 7), (9, 12)] {
        for cell in 0..=height * width {
            let board = board_with(height, width, &[(cell / width, cell % width)]);
            assert_eq!(listed(&without_a_table(board)), [by_definition(&board)]);
        }
    }
}

#[test]
fn the_table_of_a_large_board_with_one_non_prime_cell_is_nim() {
    for (height, width, row, column) in [(80, 80, 5, 70), (40, 130, 39, 1), (1, 1000, 0, 100), (400, 3, 390, 1)] {
        let boards = [board_with(height, width, &[(row, column)])];
        let solved = without_a_table(boards[0]);
        let expected = listed(&solved);
        assert_eq!(expected[0].whole as usize, row ^ (height - 1 - row) ^ column ^ (width - 1 - column));
        assert_paths_give(&expected, &boards, &real_paths(), 2, &Tuning { closed_forms: false, ..Tuning::default() });
    }
}

#[test]
fn many_tiny_boards_keep_their_order() {
    let boards: Vec<_> = (0..20_000).map(|seed| random_board(seed % 4, seed % 5, 400, seed as u64)).collect();
    let expected: Vec<_> = boards.iter().map(by_definition).collect();
    assert_eq!(listed(&solve_all(&boards, &Budget::default()).unwrap()), expected);
}
