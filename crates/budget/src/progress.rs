//! How far long work has come. Workers count, and front ends look whenever they like.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use ts_rs::TS;

use crate::budget::lock;

/// A worker's handle on one task. The task is over when every clone is dropped.
#[derive(Clone, Debug)]
pub struct Progress(pub(crate) Arc<Task>);

#[derive(Debug)]
pub(crate) struct Task {
    label: &'static str,
    total: u64,
    done: AtomicU64,
    first_moves: Mutex<Option<FirstMoves>>,
}

/// The state of the current task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "Progress")]
#[non_exhaustive]
pub struct ProgressReport {
    /// What is counted, in the plural: `positions`, `cuts`.
    pub label: &'static str,
    #[ts(type = "number")]
    pub done: u64,
    /// `None` where the amount of work is not known beforehand.
    #[ts(type = "number | null")]
    pub total: Option<u64>,
    /// There while a search prunes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub first_moves: Option<FirstMoves>,
}

/// How many of the start's moves are settled, for the question in hand. A draw or a score takes several questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct FirstMoves {
    pub settled: usize,
    pub total: usize,
}

impl Progress {
    pub(crate) fn new(label: &'static str, total: u64) -> Self {
        Self(Arc::new(Task { label, total, done: AtomicU64::new(0), first_moves: Mutex::new(None) }))
    }

    pub fn advance(&self, steps: u64) {
        self.0.done.fetch_add(steps, Relaxed);
    }

    pub fn settle(&self, settled: usize, total: usize) {
        *lock(&self.0.first_moves) = Some(FirstMoves { settled, total });
    }
}

impl Task {
    pub(crate) fn report(&self) -> ProgressReport {
        ProgressReport {
            label: self.label,
            done: self.done.load(Relaxed),
            total: (self.total > 0).then_some(self.total),
            first_moves: *lock(&self.first_moves),
        }
    }
}
