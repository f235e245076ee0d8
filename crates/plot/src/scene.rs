//! A picture as boxes and labels in whole pixels, which both formats draw alike.

use grundy_model::Winner;
use grundy_text::{escape_controls, shorten};

pub(crate) type Colour = [u8; 3];

pub(crate) const PAPER: Colour = [255, 255, 255];
pub(crate) const INK: Colour = [40, 40, 40];
pub(crate) const GRID: Colour = [228, 228, 228];

/// The size of one character.
pub(crate) const LETTER_WIDTH: i32 = 7;
pub(crate) const LETTER_HEIGHT: i32 = 13;

/// Blue, vermilion and yellow stay apart for colour-blind eyes.
pub(crate) fn colour_of(winner: Winner) -> Colour {
    match winner {
        Winner::First => [0, 114, 178],
        Winner::Second => [213, 70, 0],
        Winner::Draw => [230, 190, 30],
    }
}

/// What happens to the player to move.
pub(crate) fn fate(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "wins",
        Winner::Second => "loses",
        Winner::Draw => "draws",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// Text with its left end at `x` and its middle at `y`.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub x: i32,
    pub y: i32,
    pub text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub title: String,
    pub width: i32,
    pub height: i32,
    /// Boxes by colour. Later colours cover earlier ones.
    pub layers: Vec<(Colour, Vec<Rect>)>,
    pub labels: Vec<Label>,
}

pub(crate) fn width_of(text: &str) -> i32 {
    text.chars().count() as i32 * LETTER_WIDTH
}

impl Scene {
    pub fn new(title: &str, width: i32, height: i32) -> Self {
        let title = shorten(&escape_controls(title), (width / LETTER_WIDTH - 6) as usize);
        let heading = Label { x: (width - width_of(&title)) / 2, y: 18, text: title.clone() };
        Self { title, width, height, layers: Vec::new(), labels: vec![heading] }
    }

    /// Joins the box to the last of its colour where the two make one.
    pub fn fill(&mut self, colour: Colour, new: Rect) {
        let Some((_, boxes)) = self.layers.iter_mut().find(|(known, _)| *known == colour) else {
            return self.layers.push((colour, vec![new]));
        };
        match boxes.last_mut() {
            Some(last)
                if (last.x, last.width) == (new.x, new.width) && (last.y..=last.y + last.height).contains(&new.y) =>
            {
                last.height = last.height.max(new.y + new.height - last.y);
            }
            _ => boxes.push(new),
        }
    }

    pub fn write(&mut self, x: i32, y: i32, text: impl Into<String>) {
        self.labels.push(Label { x, y, text: text.into() });
    }

    /// A line of swatches, each before its meaning, starting at `x`.
    pub fn legend(&mut self, mut x: i32, y: i32, entries: impl IntoIterator<Item = (Vec<Colour>, String)>) {
        for (colours, meaning) in entries {
            let width = if colours.len() > 1 { 4 } else { 10 };
            for colour in colours {
                self.fill(colour, Rect { x, y: y - 5, width, height: 10 });
                x += width;
            }
            let end = x + 6 + width_of(&meaning);
            self.write(x + 6, y, meaning);
            x = end + 18;
        }
    }
}
