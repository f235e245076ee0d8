//! Values against position, one dot for each that occurs.

use grundy_model::{Row, Winner};

use crate::axes::{self, Scale};
use crate::column::{BANDS, Column};
use crate::scene::{Rect, Scene, colour_of, fate};

const WIDTH: i32 = 880;
const HEIGHT: i32 = 460;
const COLUMNS: usize = 440;
/// Levels of value on either side of 0.
const LEVELS: usize = BANDS / 2;
/// From the top down, where rows have no values.
const FATES: [Winner; 3] = [Winner::First, Winner::Draw, Winner::Second];

fn lane(winner: Winner) -> usize {
    FATES.iter().take_while(|&&fate| fate != winner).count()
}

pub(crate) struct Scatter {
    positions: Scale,
    columns: Vec<Column>,
    /// For each column, in the order of [`FATES`].
    fates: Vec<[bool; 3]>,
    /// The rows added, the column of the last, and the number of rows at which that column ends.
    added: u64,
    column: usize,
    column_end: u64,
    /// A level holds `1 << shift` values.
    shift: u32,
    /// Of the values and 0.
    least: i128,
    greatest: i128,
    has_scores: bool,
    lacks_values: bool,
}

impl Scatter {
    pub fn new(first: i64, count: u64) -> Self {
        let positions = Scale::new(first.into(), count.into(), COLUMNS);
        Self {
            positions,
            columns: vec![Column::EMPTY; positions.bins],
            fates: vec![[false; 3]; positions.bins],
            added: 0,
            column: 0,
            column_end: positions.end_of(0),
            shift: 0,
            least: 0,
            greatest: 0,
            has_scores: false,
            lacks_values: false,
        }
    }

    #[inline]
    fn open_column(&mut self) {
        if self.added == self.column_end {
            self.column += 1;
            self.column_end = self.positions.end_of(self.column);
        }
    }

    /// How many rows the next row's column still takes.
    pub fn rest_of_column(&mut self) -> u64 {
        self.open_column();
        self.column_end - self.added
    }

    pub fn close_column(&mut self) {
        self.added = self.column_end;
    }

    #[inline]
    pub fn add(&mut self, row: Row) {
        self.open_column();
        self.added += 1;
        self.fates[self.column][lane(row.winner)] = true;
        self.has_scores |= row.score.is_some();
        let Some(value) = row.value() else { return self.lacks_values = true };
        if value < self.least || value > self.greatest {
            self.stretch(value);
        }
        // The value 0 is drawn from `fates`, in its own colour.
        if value != 0 {
            self.columns[self.column].mark(((value >> self.shift) + LEVELS as i128) as usize);
        }
    }

    /// Merges levels in pairs until this value has one.
    fn stretch(&mut self, value: i128) {
        (self.least, self.greatest) = (self.least.min(value), self.greatest.max(value));
        while !(-(LEVELS as i128)..LEVELS as i128).contains(&(value >> self.shift)) {
            self.shift += 1;
            for column in &mut self.columns {
                *column = column.marked().map(|level| (level + LEVELS) / 2).collect();
            }
        }
    }

    pub fn draw(self, title: &str) -> Scene {
        let values = Scale::new(self.least, self.greatest.abs_diff(self.least) + 1, 2 * LEVELS);
        let height_of = |value| HEIGHT - 1 - values.pixel(value, HEIGHT);
        let lane_of = |lane: usize| HEIGHT * (2 * lane as i32 + 1) / 6;
        let (name, ticks) = if self.lacks_values {
            ("player to move", FATES.iter().enumerate().map(|(lane, &end)| (lane_of(lane), fate(end).into())).collect())
        } else {
            let ticks = values.ticks(HEIGHT, 36).into_iter().map(|(pixel, text)| (HEIGHT - 1 - pixel, text));
            (if self.has_scores { "score" } else { "Grundy value" }, ticks.collect())
        };
        let overhang = self.positions.label_width() / 2;
        let area = Rect { x: values.label_width().max(overhang).max(40) + 20, y: 56, width: WIDTH, height: HEIGHT };
        let mut scene = Scene::new(title, area.x + WIDTH + overhang + 16, area.y + HEIGHT + 72);
        axes::draw(&mut scene, area, self.positions, ticks, ["n", name]);

        let occurs = |winner: &Winner| self.fates.iter().any(|fates| fates[lane(*winner)]);
        let entries = FATES.into_iter().filter(occurs);
        let entries = entries.map(|winner| (vec![colour_of(winner)], format!("the player to move {}", fate(winner))));
        scene.legend(area.x, scene.height - 16, entries);

        let size = (WIDTH / self.columns.len() as i32 - 1).clamp(2, 7);
        let (below_zero, zero) = match self.has_scores {
            true => (Winner::Second, Winner::Draw),
            false => (Winner::First, Winner::Second),
        };
        for (index, (column, fates)) in self.columns.iter().zip(&self.fates).enumerate() {
            let x = area.x + WIDTH * (2 * index as i32 + 1) / (2 * self.columns.len() as i32);
            let mut dot = |winner, y: i32| {
                // The few losses are what a reader looks for.
                let size = if winner == zero { size.max(5) } else { size };
                scene.fill(
                    colour_of(winner),
                    Rect { x: x - size / 2, y: area.y + y - size / 2, width: size, height: size },
                );
            };
            if self.lacks_values {
                let lanes = FATES.into_iter().enumerate().filter(|&(lane, _)| fates[lane]);
                lanes.for_each(|(lane, winner)| dot(winner, lane_of(lane)));
                continue;
            }
            for level in column.marked().rev() {
                let value = ((level as i128 - LEVELS as i128) << self.shift).max(self.least);
                dot(if value < 0 { below_zero } else { Winner::First }, height_of(value));
            }
            if fates[lane(zero)] {
                dot(zero, height_of(0));
            }
        }
        scene
    }
}
