//! A scene as SVG.

use crate::scene::{Colour, INK, Label, PAPER, Rect, Scene, width_of};

pub(crate) fn write(scene: &Scene) -> String {
    let Scene { title, width, height, layers, labels } = scene;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" shape-rendering=\"crispEdges\">\n\
         <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
        escape(title),
        hex(PAPER)
    );
    for (colour, boxes) in layers {
        let outline = |&Rect { x, y, width, height }| format!("M{x} {y}h{width}v{height}h-{width}z");
        svg += &format!("<path fill=\"{}\" d=\"{}\"/>\n", hex(*colour), boxes.iter().map(outline).collect::<String>());
    }
    svg += &format!("<g font-family=\"monospace\" font-size=\"11.6\" text-anchor=\"middle\" fill=\"{}\">\n", hex(INK));
    for Label { x, y, text } in labels {
        svg += &format!("<text x=\"{}\" y=\"{}\">{}</text>\n", x + width_of(text) / 2, y + 4, escape(text));
    }
    svg + "</g>\n</svg>\n"
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// XML has no way to write the two non-characters.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
