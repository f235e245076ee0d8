//! A thermograph: the two walls, and the mast above where they meet.

use grundy_model::Winner;
use grundy_values::{Dyadic, Thermograph};

use crate::scene::{Colour, GRID, INK, LETTER_HEIGHT, Rect, Scene, colour_of, width_of};

const AREA: Rect = Rect { x: 110, y: 60, width: 440, height: 330 };
const STROKE: i32 = 3;
/// The share of the area that the walls take. The rest is for the mast, and a margin.
const SHARE: f64 = 0.8;

pub(crate) fn draw(Thermograph { mean, temperature, left, right, .. }: &Thermograph, title: &str) -> Scene {
    let mut scene = Scene::new(title, AREA.x + AREA.width + 50, AREA.y + AREA.height + 80);
    // From the mean, so that a float keeps the differences between large stops.
    let (top, offset) = (left[left.len() - 1].0, |stop: Dyadic| stop.above(*mean));
    let (leftmost, rightmost) = (offset(left[0].1), offset(right[0].1));
    let scale =
        SHARE * (f64::from(AREA.width) / (leftmost - rightmost)).min(f64::from(AREA.height) / top.above(Dyadic::ZERO));
    let scale = if scale.is_finite() { scale } else { 0.0 };
    let x_of =
        |stop: Dyadic| AREA.x + AREA.width / 2 - ((offset(stop) - leftmost.midpoint(rightmost)) * scale).round() as i32;
    let y_of = |tax: Dyadic| AREA.y + AREA.height - (tax.above(Dyadic::ZERO) * scale).round() as i32;

    // The stops and the mean come first, and a label that would cover another is left out.
    let corners = || [left[0], right[0], (top, *mean)].into_iter().chain(left.iter().chain(right).copied());
    let (mut across, mut upright): (Vec<(i32, i32)>, Vec<i32>) = Default::default();
    for (tax, stop) in corners() {
        let (x, y, half) = (x_of(stop), y_of(tax), width_of(&stop.to_string()) / 2 + 4);
        if across.iter().all(|&(other, room)| (x - other).abs() > room + half) {
            across.push((x, half));
            scene.fill(GRID, Rect { x, width: 1, ..AREA });
            scene.write(x - half + 4, AREA.y + AREA.height + 15, stop.to_string());
        }
        if upright.iter().all(|other| (y - other).abs() > LETTER_HEIGHT) {
            upright.push(y);
            scene.fill(GRID, Rect { y, height: 1, ..AREA });
            scene.write((AREA.x - 8 - width_of(&tax.to_string())).max(0), y, tax.to_string());
        }
    }
    let colours = [colour_of(Winner::First), colour_of(Winner::Second)];
    for (wall, colour) in [left, right].into_iter().zip(colours) {
        wall.windows(2)
            .for_each(|pair| line(&mut scene, colour, [0, 1].map(|end| (x_of(pair[end].1), y_of(pair[end].0)))));
    }
    line(&mut scene, INK, [(x_of(*mean), y_of(top)), (x_of(*mean), AREA.y)]);
    scene.fill(INK, Rect { y: AREA.y + AREA.height, height: 1, ..AREA });
    scene.write(AREA.x - 8 - width_of("tax"), AREA.y - 14, "tax");
    let walls =
        colours.into_iter().zip(["Left's stop", "Right's"]).map(|(colour, name)| (vec![colour], name.to_owned()));
    scene.legend(
        20,
        AREA.y + AREA.height + 50,
        walls.chain([(vec![INK], format!("mean {mean}, temperature {temperature}"))]),
    );
    scene
}

/// From a point to one above it, a row of pixels at a time.
fn line(scene: &mut Scene, colour: Colour, [(x, low), (end, high)]: [(i32, i32); 2]) {
    for y in high..=low {
        let x = end + (x - end) * (y - high) / (low - high).max(1);
        scene.fill(colour, Rect { x: x - STROKE / 2, y, width: STROKE, height: 1 });
    }
}
