//! A scene as PNG. The font is built in, and has Latin-1; other characters show as `?`.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::iso_8859_1::FONT_7X13;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

use crate::scene::{Colour, INK, LETTER_HEIGHT, PAPER, Rect, Scene};

struct Canvas {
    size: Size,
    pixels: Vec<Colour>,
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(at, colour) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.pixels[at.y as usize * self.size.width as usize + at.x as usize] =
                [colour.r(), colour.g(), colour.b()];
        }
        Ok(())
    }
}

fn rgb([red, green, blue]: Colour) -> Rgb888 {
    Rgb888::new(red, green, blue)
}

pub(crate) fn png(scene: &Scene) -> Vec<u8> {
    let size = Size::new(scene.width as u32, scene.height as u32);
    let mut canvas = Canvas { size, pixels: vec![PAPER; (size.width * size.height) as usize] };
    for (colour, boxes) in &scene.layers {
        for &Rect { x, y, width, height } in boxes {
            let area = Rectangle::new(Point::new(x, y), Size::new(width as u32, height as u32));
            let Ok(()) = canvas.fill_solid(&area, rgb(*colour));
        }
    }
    let style = MonoTextStyle::new(&FONT_7X13, rgb(INK));
    for label in &scene.labels {
        let corner = Point::new(label.x, label.y - LETTER_HEIGHT / 2);
        let Ok(_) = Text::with_baseline(&label.text, corner, style, Baseline::Top).draw(&mut canvas);
    }

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(canvas.pixels.as_flattened())?;
        writer.finish()
    });
    written.expect("the pixels match the header, and writing to memory cannot fail");
    file
}
