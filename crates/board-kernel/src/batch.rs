//! Fills one batch's table and reads the answers out of it.

use std::sync::{Mutex, PoisonError};
use std::thread;

use grundy_budget::Progress;
use grundy_model::Budget;

use crate::layout::{Layout, Span};
use crate::plan::{Batch, Schedule};
use crate::row::{Element, Path};
use crate::strips::Strips;
use crate::table::{PieceTable, Stop, Worker};
use crate::tiles::Tiles;
use crate::values::ValuesMut;
use crate::{AllValues, Board};

/// Runs `work` on each of `inputs` at once, the first on this thread.
///
/// The work must be shared out as it goes: an input whose thread the system refuses is dropped.
pub(crate) fn on_threads<I: Send, R: Send>(
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    let (mut inputs, work) = (inputs.into_iter(), &work);
    thread::scope(|scope| {
        let own = inputs.next();
        let others: Vec<_> =
            inputs.map_while(|input| thread::Builder::new().spawn_scoped(scope, move || work(input)).ok()).collect();
        let own = own.map(work);
        let others = others.into_iter().map(|other| other.join());
        let others = others.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        own.into_iter().chain(others).collect()
    })
}

/// Writes the values of the batch's members. `memory` has at least the method's bytes.
pub(crate) fn solve<T: Element>(
    batch: &Batch,
    boards: &[Board],
    path: Path<T>,
    memory: &mut [u8],
    budget: &Budget,
    progress: &Progress,
    values: &Mutex<AllValues>,
) -> Result<(), Stop> {
    let method = batch.method;
    let members = || batch.members.iter().map(|&place| &boards[place]);
    let layout = Layout::new(method.shape, method.row_gap());
    let (mut table, mut spare) = PieceTable::new(layout, path, members(), memory);
    let stagings = (0..method.threads).map_while(|_| spare.split_off_mut(..method.staging_bytes() as usize));
    let fill = |work: &Work<T>| {
        on_threads(stagings, |staging| {
            let mut worker = Worker::new(&table, budget, progress);
            work(&mut worker, staging)?;
            worker.report()?;
            Ok(worker.peaks)
        })
    };
    let peaks = match method.schedule {
        Schedule::Tiles { side, .. } => {
            let tiles = Tiles::new(method.shape.height, side);
            // SAFETY: this is the table's only schedule.
            fill(&|worker, staging| unsafe { tiles.work(worker, staging) })
        }
        Schedule::Strips { run_len } => {
            let strips = Strips::default();
            // SAFETY: this is the table's only schedule, and `row_gap` spaced the rows for it.
            fill(&|worker, _| unsafe { strips.work(worker, run_len) })
        }
    };
    let peaks: Vec<Vec<T>> = peaks.into_iter().collect::<Result<_, Stop>>()?;
    let mut largest = vec![T::default(); method.shape.boards];
    for column in peaks.iter().flat_map(|peaks| peaks.chunks(method.shape.boards)) {
        largest.iter_mut().zip(column).for_each(|(largest, &peak)| *largest = peak.max(*largest));
    }
    let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
    for (index, &place) in batch.members.iter().enumerate() {
        let values = values.of_board(place);
        *values.largest = largest[index].into();
        read(&mut table, index, &boards[place], values);
    }
    Ok(())
}

type Work<'a, T> = dyn Fn(&mut Worker<T>, &mut [u8]) -> Result<(), Stop> + Sync + 'a;

/// Copies out the values of the batch's board `index` and of its cuts.
fn read<T: Element>(table: &mut PieceTable<T>, index: usize, board: &Board, values: ValuesMut) {
    let (height, width) = board.lying_shape();
    let mut value =
        |top, bottom, left, right| table.value(table.layout.piece(Span { top, bottom }, left, right) + index);
    *values.whole = value(0, height, 0, width);
    let (row_cuts, column_cuts) =
        if board.is_turned() { (values.column_cuts, values.row_cuts) } else { (values.row_cuts, values.column_cuts) };
    for (line, cut) in (1..).zip(row_cuts) {
        *cut = (value(0, line, 0, width), value(line, height, 0, width));
    }
    for (line, cut) in (1..).zip(column_cuts) {
        *cut = (value(0, height, 0, line), value(0, height, line, width));
    }
}
