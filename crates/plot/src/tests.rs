use grundy_model::{Answer, Nimber, Point, Rng, Row, Rows, Span, Winner};

use crate::scene::{Colour, Rect, colour_of};
use crate::{Plot, Plotter};

fn plot(from: Option<Point>, to: Point, mut row: impl FnMut(Point) -> Row) -> Plot {
    let span = Span::new(from, to).unwrap();
    let mut plotter = Plotter::new(&span);
    span.points().for_each(|point| plotter.add(Rows::Mixed(&[row(point)])));
    plotter.finish("a <b> & \"c\"\u{1b}\u{ffff}")
}

fn values(values: &[u64]) -> Plot {
    let mut rows = values.iter().map(|&value| Nimber(value).into());
    plot(None, Point::Single(values.len() as i64 - 1), |_| rows.next().unwrap())
}

/// The boxes of one colour above the legend.
fn boxes(plot: &Plot, winner: Winner) -> Vec<Rect> {
    let layers = plot.0.layers.iter().filter(|(colour, _)| *colour == colour_of(winner));
    layers.flat_map(|(_, boxes)| boxes).copied().filter(|place| place.y < plot.0.height - 60).collect()
}

fn pixel(plot: &Plot, x: i32, y: i32) -> Colour {
    let mut reader = png::Decoder::new(std::io::Cursor::new(plot.png())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0[(y * plot.0.width + x) as usize]
}

#[test]
fn dots_stand_in_proportion_to_their_values() {
    for unit in [1, 1000, 1 << 61] {
        let plot = values(&[0, unit, 4 * unit, 2 * unit]);
        let ([zero], [one, four, two]) = (&boxes(&plot, Winner::Second)[..], &boxes(&plot, Winner::First)[..]) else {
            panic!("{plot:?}");
        };
        assert!(zero.x < one.x && one.x < four.x && four.x < two.x);
        assert!(zero.y - four.y > 300);
        assert!((zero.y - four.y - 4 * (zero.y - one.y)).abs() <= 8 && (zero.y + four.y - 2 * two.y).abs() <= 4);
        assert_eq!(pixel(&plot, four.x, four.y), colour_of(Winner::First));
        assert!(plot.svg().contains(&format!("M{} {}h", four.x, four.y)));
    }
}

#[test]
fn a_lone_value_among_many_is_still_drawn() {
    let mut many = vec![1; 300_000];
    many[150_000] = 9;
    let dots = boxes(&values(&many), Winner::First);
    assert_eq!(dots.iter().filter(|dot| dot.y < 200).count(), 1);
}

#[test]
fn scores_and_bare_outcomes_keep_their_colours() {
    let scored = |point| {
        let Point::Single(score) = point else { panic!() };
        let mut row = Row::from(&Answer::new(Winner::of_score(score)));
        row.score = Some(score);
        row
    };
    let bare = |point| Row::from(&Answer::new(scored(point).winner));
    let (from, to) = (Some(Point::Single(-1)), Point::Single(1));
    for plot in [plot(from, to, scored), plot(from, to, bare)] {
        let [lost, drawn, won] = [Winner::Second, Winner::Draw, Winner::First].map(|winner| boxes(&plot, winner)[0]);
        assert!(lost.x < drawn.x && drawn.x < won.x && lost.y > drawn.y && drawn.y > won.y);
    }
}

#[test]
fn a_map_puts_the_first_number_down_the_side() {
    for side in [9, 999] {
        let plot = plot(None, Point::Pair(side, side), |point| Nimber((point != Point::Pair(side, 0)).into()).into());
        let [lost] = boxes(&plot, Winner::Second)[..] else { panic!("{side}") };
        assert!(lost.x < 70 && lost.y > 550, "{lost:?}");
    }
}

#[test]
fn noise_and_extreme_ranges_stay_small() {
    let mut rng = Rng::seeded(1);
    let single = |number| Some(Point::Single(number));
    let ranges = [
        (None, Point::Single(40_000)),
        (None, Point::Pair(279, 279)),
        (None, Point::Pair(0, 0)),
        (single(i64::MAX), Point::Single(i64::MAX)),
        (single(i64::MIN), Point::Single(i64::MIN + 5)),
    ];
    for (from, to) in ranges {
        let plot = plot(from, to, |_| Nimber(rng.up_to(150)).into());
        assert!(plot.svg().len() < 2_000_000 && plot.png().len() < 2_000_000, "{to}");
    }
}

#[test]
fn the_title_stays_text() {
    assert!(values(&[0]).svg().contains("<title>a &lt;b&gt; &amp; \"c\"\\u{1b}\u{fffd}</title>"));
}
