use std::sync::Mutex;
use std::thread;

use grundy_budget::Metered;
use grundy_model::ErrorKind;

use super::*;
use crate::layout::BatchShape;
use crate::plan::{Method, Planner, Schedule};
use crate::solve_all;

#[test]
fn a_board_that_cannot_fit_is_refused_before_any_work() {
    let boards = [random_board(150, 150, 550, 1), random_board(1000, 1000, 550, 2)];
    let budget = budget(2, Some(1 << 30));
    // Any work would notice this first.
    budget.cancel();
    let error = solve_all(&boards, &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message().starts_with("the table of a 1000 x 1000 board would need 233"), "{error}");
}

#[test]
fn a_wider_table_is_checked_too() {
    let error = solve_all(&[board_with(1, 1000, &[(0, 0), (0, 1)])], &budget(1, Some(600_000))).unwrap_err();
    assert!(error.message().contains("1 x 1000 board with values above 254 would need"), "{error}");
}

#[test]
fn sizes_saturate() {
    let shape = BatchShape { height: usize::MAX, width: usize::MAX, boards: 1 };
    let method = Method { shape, cell_bytes: 4, threads: 1024, schedule: Schedule::Tiles { side: 4, staged: true } };
    assert_eq!((method.bytes(), shape.cuts()), (u128::MAX, u64::MAX));
}

#[test]
fn boards_with_a_closed_form_need_no_memory() {
    let boards = [board_with(2000, 2000, &[]), board_with(2000, 2000, &[(0, 1)])];
    let solved = solve_all(&boards, &budget(1, Some(1))).unwrap();
    let values = listed(&solved);
    assert_eq!(values[0], Values::default());
    assert_eq!(values[1].whole, 1999 ^ 1 ^ 1998);
}

#[test]
fn room_for_one_bare_table_is_enough_for_many_boards() {
    let boards: Vec<_> = (0..9).map(|seed| random_board(30, 30, 100, seed)).collect();
    let expected = solve_all(&boards, &Budget::default()).unwrap();
    let bare_table = 465 * 576;
    let tight = budget(4, Some(bare_table));
    assert_eq!(solve_all(&boards, &tight).unwrap(), expected);
    assert_eq!(tight.memory_left(), bare_table);
    assert_eq!(solve_all(&boards, &budget(4, Some(bare_table - 1))).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn threads_go_inside_large_boards_and_across_small_ones() {
    let shapes = [(100, 100), (3000, 1), (20, 20), (21, 21), (22, 22), (23, 23)];
    let boards = shapes.map(|(height, width)| random_board(height, width, 550, 1));
    let tuning = Tuning { thread_cuts: 1, ..Tuning::default() };
    let planner = Planner { tuning: &tuning, threads: 2, memory: 1 << 30, cell_bytes: 1, can_stage: true };
    let plan = planner.plan(&boards, 0..boards.len());
    let in_turn: Vec<_> = plan.in_turn.iter().map(|batch| (batch.method.threads, batch.method.schedule)).collect();
    assert!(matches!(in_turn[..], [(2, Schedule::Strips { .. }), (2, Schedule::Tiles { staged: true, .. })]));
    assert_eq!(plan.side_by_side.len(), 4);
}

#[test]
fn long_work_reports_progress_and_can_be_cancelled() {
    for board in [random_board(150, 150, 550, 1), random_board(1, 6000, 550, 1)] {
        let budget = budget(3, None);
        let (error, report) = thread::scope(|scope| {
            let solver = scope.spawn(|| solve_all(std::slice::from_ref(&board), &budget));
            let mut report = None;
            while report.is_none() && !solver.is_finished() {
                report = budget.report().filter(|report| report.done > 0);
                thread::yield_now();
            }
            budget.cancel();
            (solver.join().unwrap().unwrap_err(), report.unwrap())
        });
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        assert!(report.done < report.total.unwrap());
    }
}

#[test]
fn progress_ends_at_its_total() {
    let boards = [random_board(33, 35, 50, 1)];
    let tuning = Tuning::default();
    for (name, path) in all_paths() {
        let can_stage = path.stage.is_some();
        let planner = Planner { tuning: &tuning, threads: 1, memory: 1 << 30, cell_bytes: 1, can_stage };
        let batch = planner.plan(&boards, 0..1).side_by_side.remove(0);
        let budget = Budget::default();
        let progress = budget.progress("cuts", 0);
        // What a table's memory held before must not matter.
        let mut memory = vec![0xfd; batch.method.bytes() as usize];
        let values = Mutex::new(AllValues::zeroed(&boards));
        assert!(crate::batch::solve(&batch, &boards, path, &mut memory, &budget, &progress, &values).is_ok());
        assert_eq!(listed(&values.lock().unwrap()), [by_definition(&boards[0])], "{name}");
        assert_eq!(budget.report().unwrap().done, batch.method.shape.cuts(), "{name}");
    }
}
