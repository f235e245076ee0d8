//! Limits, cancelling and progress.

use std::thread;
use std::time::Duration;

use grundy_engine::{Budget, ErrorKind, Limits, Player, Point, ProgressReport, Result, Simd, Span, Start};

use crate::support::{fields, rule_file};

fields!(Limits { max_memory: Option<u64>, max_time: Option<Duration>, threads: Option<usize>, simd: Option<Simd> });
fields!(ProgressReport { label: &'static str, done: u64, total: Option<u64> });

const _: fn(&Limits) -> Result<Budget> = Budget::new;
const _: fn(&Budget) = Budget::cancel;
const _: fn(&Budget) -> Result<()> = Budget::check;
const _: fn(&Budget) -> usize = Budget::threads;
const _: fn(&Budget) -> Simd = Budget::simd;
const _: fn(&Budget) -> u64 = Budget::max_memory;
const _: fn(&Budget) -> Option<ProgressReport> = Budget::report;
const _: fn() -> Result<Option<Simd>> = Simd::from_env;

fn budget(choose: impl FnOnce(&mut Limits)) -> Result<Budget> {
    let mut limits = Limits::default();
    choose(&mut limits);
    Budget::new(&limits)
}

#[test]
fn a_budget_has_the_limits_asked_for() {
    let Limits { max_memory: None, max_time: None, threads: None, simd: None, .. } = Limits::default() else {
        panic!("a limit is set by default")
    };
    let chosen =
        budget(|to| (to.threads, to.max_memory, to.simd) = (Some(3), Some(1 << 20), Some(Simd::Scalar))).unwrap();
    assert_eq!((chosen.threads(), chosen.max_memory(), chosen.simd()), (3, 1 << 20, Simd::Scalar));
    assert_eq!(rule_file("endless.py").solve(&Start::at(0), &chosen).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(budget(|to| to.threads = Some(0)).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn the_time_limit_stops_a_loop_in_the_rules() {
    let brief = budget(|to| to.max_time = Some(Duration::from_millis(20))).unwrap();
    assert_eq!(rule_file("spin.py").solve(&Start::at(0), &brief).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(brief.check().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_clock_runs_while_nothing_is_solved() {
    let brief = budget(|to| to.max_time = Some(Duration::from_millis(1))).unwrap();
    let has_ended = |_| {
        thread::sleep(Duration::from_millis(5));
        brief.check().is_err()
    };
    assert!((0..10_000).any(has_ended));
}

#[test]
fn another_thread_sees_progress_and_cancels() {
    let (mut game, budget) = (rule_file("spin.py"), Budget::default());
    assert_eq!((budget.check(), budget.report()), (Ok(()), None));
    let (span, shared) = (Span::new(None, Point::Single(9)).unwrap(), budget.clone());
    let work = thread::spawn(move || game.summary(&span, Player::Zero, &shared));
    let report = (0..10_000).find_map(|_| {
        thread::sleep(Duration::from_millis(5));
        budget.report()
    });
    budget.cancel();
    assert_eq!(work.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(report.map(|report| (report.label, report.done, report.total)), Some(("positions", 0, Some(10))));
}

#[test]
fn kernels_have_names() {
    for (simd, name) in [(Simd::Scalar, "scalar"), (Simd::Neon, "neon"), (Simd::Avx2, "avx2"), (Simd::Avx512, "avx512")]
    {
        assert_eq!((simd.to_string().as_str(), name.to_uppercase().parse()), (name, Ok(simd)));
    }
    assert_eq!(
        (Simd::supported().next(), Simd::supported().last()),
        (Some(Simd::Scalar), Some(Budget::default().simd()))
    );
    let forced = std::env::var("GRUNDY_SIMD").ok().and_then(|name| name.parse().ok());
    assert_eq!(Simd::from_env(), Ok(forced));
}
