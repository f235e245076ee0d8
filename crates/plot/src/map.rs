//! A map of pairs, laid out as the printed table is: the first number runs down, the second across.

use grundy_model::{Row, Span, Winner};

use crate::axes::{self, Scale};
use crate::scene::{Colour, Rect, Scene, colour_of, fate};

const SIDE: i32 = 560;
const MOST_CELLS: usize = 280;
const SHADES: i128 = 16;
const LIGHTEST: Colour = [222, 235, 247];
const DARKEST: Colour = [8, 48, 107];

/// What is shown of the positions that share a cell: a loss before a draw before a win, then the furthest from 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tile {
    rank: u8,
    size: Option<u64>,
}

const BY_RANK: [Winner; 3] = [Winner::First, Winner::Draw, Winner::Second];

pub(crate) struct Map {
    down: Scale,
    across: Scale,
    cells: Vec<Tile>,
    /// The next position, counted from the corner, and its cell.
    next: (u64, u64),
    cell: (usize, usize),
    /// Where each column of cells ends.
    column_ends: Vec<u64>,
    has_scores: bool,
}

impl Map {
    pub fn new(top: i64, left: i64, span: &Span) -> Self {
        let down = Scale::new(top.into(), (span.count() / span.columns()).into(), MOST_CELLS);
        let across = Scale::new(left.into(), span.columns().into(), MOST_CELLS);
        let column_ends = (0..across.bins).map(|bin| across.end_of(bin)).collect();
        let cells = vec![Tile::default(); down.bins * across.bins];
        Self { down, across, cells, next: (0, 0), cell: (0, 0), column_ends, has_scores: false }
    }

    pub fn add(&mut self, row: Row) {
        let rank = BY_RANK.iter().take_while(|&&winner| winner != row.winner).count() as u8;
        let cell = &mut self.cells[self.cell.0 * self.across.bins + self.cell.1];
        *cell = Tile { rank, size: row.value().map(|value| value.unsigned_abs() as u64) }.max(*cell);
        self.has_scores |= row.score.is_some();
        self.next.1 += 1;
        self.cell.1 += usize::from(self.next.1 == self.column_ends[self.cell.1]);
        if self.cell.1 == self.across.bins {
            self.next = (self.next.0 + 1, 0);
            self.cell = (self.cell.0 + usize::from(self.next.0 == self.down.end_of(self.cell.0)), 0);
        }
    }

    pub fn draw(self, title: &str) -> Scene {
        let overhang = self.across.label_width() / 2;
        let area = Rect { x: self.down.label_width().max(overhang).max(20) + 20, y: 56, width: SIDE, height: SIDE };
        let is_merged = self.down.count * self.across.count > self.cells.len() as u128;
        let height = area.y + SIDE + if is_merged { 92 } else { 72 };
        let mut scene = Scene::new(title, area.x + SIDE + overhang + 40, height);
        axes::draw(&mut scene, area, self.across, self.down.ticks(SIDE, 36), ["b", "a"]);

        let largest = self.cells.iter().filter(|cell| cell.rank == 0).filter_map(|cell| cell.size).max();
        let colour = |cell: Tile| match (BY_RANK[usize::from(cell.rank)], cell.size.zip(largest)) {
            (Winner::First, Some((size, largest))) => shade(i128::from(size) * SHADES / i128::from(largest.max(1))),
            (Winner::First, None) => LIGHTEST,
            (other, _) => colour_of(other),
        };
        let edge = |bin: usize, scale: Scale| SIDE * bin as i32 / scale.bins as i32;
        for column in 0..self.across.bins {
            let (x, right) = (edge(column, self.across), edge(column + 1, self.across));
            for row in 0..self.down.bins {
                let (y, bottom) = (edge(row, self.down), edge(row + 1, self.down));
                let place = Rect { x: area.x + x, y: area.y + y, width: right - x, height: bottom - y };
                scene.fill(colour(self.cells[row * self.across.bins + column]), place);
            }
        }

        let ranks = (0..3).rev().filter(|&rank| self.cells.iter().any(|cell| cell.rank == rank));
        let entries = ranks.map(|rank| match (BY_RANK[usize::from(rank)], largest) {
            (Winner::First, Some(largest)) => {
                let value = if self.has_scores { "score" } else { "value" };
                ((0..=SHADES).step_by(2).map(shade).collect(), format!("wins, {value} up to {largest}"))
            }
            (winner, _) => (vec![colour(Tile { rank, size: None })], fate(winner).to_owned()),
        });
        let y = area.y + SIDE + 56;
        scene.write(area.x, y, "The player to move");
        scene.legend(area.x + 140, y, entries);
        if is_merged {
            scene.write(area.x, y + 20, "A cell covers several positions, and shows a loss if any of them is lost.");
        }
        scene
    }
}

fn shade(step: i128) -> Colour {
    let mix = |light: u8, dark: u8| (i128::from(light) * (SHADES - step) + i128::from(dark) * step) / SHADES;
    std::array::from_fn(|channel| mix(LIGHTEST[channel], DARKEST[channel]) as u8)
}
