//! Scales, and the round numbers marked on them.

use crate::scene::{GRID, INK, LETTER_WIDTH, Rect, Scene, width_of};

const TICK: i32 = 4;

/// Whole numbers from `first` on, gathered into bins of equal size as far as can be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub first: i128,
    pub count: u128,
    pub bins: usize,
}

impl Scale {
    pub fn new(first: i128, count: u128, most_bins: usize) -> Self {
        Self { first, count, bins: count.min(most_bins as u128) as usize }
    }

    /// How many numbers lie in the bins up to and including this one.
    pub fn end_of(self, bin: usize) -> u64 {
        ((bin as u128 + 1) * self.count).div_ceil(self.bins as u128) as u64
    }

    /// The middle of a number's share of `pixels`.
    pub fn pixel(self, number: i128, pixels: i32) -> i32 {
        ((2 * (number - self.first) + 1) * i128::from(pixels) / (2 * self.count as i128)) as i32
    }

    /// The width of the longest number.
    pub fn label_width(self) -> i32 {
        let ends = [self.first, self.first + self.count as i128 - 1];
        ends.map(|number| width_of(&number.to_string())).into_iter().fold(0, i32::max)
    }

    /// Multiples of 1, 2 or 5 times a power of ten, at least `gap` pixels apart, each with its pixel.
    pub fn ticks(self, pixels: i32, gap: i32) -> Vec<(i32, String)> {
        let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let is_wide = |step: &i128| step * i128::from(pixels) >= self.count as i128 * i128::from(gap);
        let step = steps.into_iter().find(is_wide).unwrap_or(1);
        let multiples = (0..).map(|index| self.first + (-self.first).rem_euclid(step) + index * step);
        let inside = multiples.take_while(|&number| number < self.first + self.count as i128);
        inside.map(|number| (self.pixel(number, pixels), number.to_string())).collect()
    }
}

/// Draws the axes left of and below `area`. The ticks of the upright one count pixels from the top.
pub(crate) fn draw(scene: &mut Scene, area: Rect, across: Scale, upright: Vec<(i32, String)>, names: [&str; 2]) {
    let bottom = area.y + area.height;
    for (pixel, text) in upright {
        let y = area.y + pixel;
        scene.fill(GRID, Rect { y, height: 1, ..area });
        scene.fill(INK, Rect { x: area.x - TICK - 1, y, width: TICK, height: 1 });
        scene.write(area.x - TICK - 5 - width_of(&text), y, text);
    }
    for (pixel, text) in across.ticks(area.width, across.label_width() + 5 * LETTER_WIDTH) {
        let x = area.x + pixel;
        scene.fill(INK, Rect { x, y: bottom, width: 1, height: TICK + 1 });
        scene.write(x - width_of(&text) / 2, bottom + 15, text);
    }
    scene.fill(INK, Rect { x: area.x - 1, width: 1, ..area });
    scene.fill(INK, Rect { x: area.x - 1, y: bottom, width: area.width + 1, height: 1 });
    scene.write(area.x + (area.width - width_of(names[0])) / 2, bottom + 34, names[0]);
    scene.write((area.x - TICK - 5 - width_of(names[1])).max(8), area.y - 14, names[1]);
}
