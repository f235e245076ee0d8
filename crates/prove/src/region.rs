//! The positions that a claim is about.

use grundy_logic::{Logic, Set};
use grundy_model::{Domain, Error, ErrorKind, Point, Position, Result, Shape, Span};
use grundy_text::joined;
use itertools::Itertools;

/// The largest number of 60 bits.
const LARGEST: i128 = (1 << 60) - 1;

#[derive(Clone, Debug)]
pub struct Region {
    pub shape: Shape,
    /// The least and the greatest value of each field.
    pub bounds: Vec<(i128, i128)>,
    /// Pairs of fields of which the first is at most the second.
    pub ordered: Vec<(usize, usize)>,
}

impl Region {
    /// Every field from 0 up.
    pub fn whole(shape: Shape) -> Region {
        let bounds = shape.fields().iter().map(|field| (0, if **field == Shape::Bool { 1 } else { LARGEST })).collect();
        Region { shape, bounds, ordered: Vec::new() }
    }

    pub(crate) fn of_range(from: Option<Point>, to: Option<Point>) -> Result<Option<Region>> {
        let Some(either) = to.or(from) else { return Ok(None) };
        if let Some(error) =
            to.and_then(|to| Span::new(from, to).err()).filter(|error| error.kind() == ErrorKind::Invalid)
        {
            return Err(error);
        }
        let numbers = |point: Option<Point>| match point {
            None => Vec::new(),
            Some(Point::Single(number)) => vec![i128::from(number)],
            Some(Point::Pair(first, second)) => vec![first.into(), second.into()],
        };
        if numbers(from).into_iter().chain(numbers(to)).any(|number| number.abs() > LARGEST) {
            return Err(Error::limit("a proof covers numbers of up to 60 bits, and this range goes further"));
        }
        let mut region = Region::whole(Shape::of(&either.into()).expect("a point is made of numbers"));
        region.bounds.iter_mut().zip(numbers(from)).for_each(|(bounds, least)| bounds.0 = least);
        region.bounds.iter_mut().zip(numbers(to)).for_each(|(bounds, most)| bounds.1 = most);
        Ok(Some(region))
    }

    pub fn largest(&self) -> i128 {
        self.bounds.iter().map(|bounds| bounds.1).max().unwrap_or(0)
    }

    pub(crate) fn least(&self) -> i128 {
        self.bounds.iter().map(|bounds| bounds.0).min().unwrap_or(0)
    }

    pub(crate) fn position(&self, fields: &[i128]) -> Position {
        self.shape.position(&mut fields.iter().copied())
    }

    pub(crate) fn domain(&self, logic: &mut Logic, origin: i128) -> Result<Domain<'_>> {
        let mut domain = Domain { shape: &self.shape, origin, set: Set::ALL };
        let fields = domain.fields()?;
        for (field, &(least, most)) in fields.iter().zip(&self.bounds) {
            let within = logic.between(field, least, most)?;
            domain.set = logic.and(domain.set, within);
        }
        for &(less, more) in &self.ordered {
            let in_order = logic.at_most(&fields[less], &fields[more])?;
            domain.set = logic.and(domain.set, in_order);
        }
        Ok(domain)
    }

    /// Its positions, outward from the lowest corner.
    pub(crate) fn smallest(&self) -> impl Iterator<Item = Position> {
        let widest = self.bounds.iter().map(|bounds| bounds.1 - bounds.0).max().unwrap_or(0);
        (0..=widest).flat_map(move |shell| {
            let sides = self.bounds.iter().map(|&(least, most)| (least, most.min(least + shell)));
            let sides: Vec<_> = sides.collect();
            // The first field that is on the shell tells its faces apart.
            let faces = (0..sides.len()).filter(move |&face| self.bounds[face].0 + shell <= self.bounds[face].1);
            faces.flat_map(move |face| {
                let ranges = sides.iter().enumerate().map(|(place, &(least, most))| match place.cmp(&face) {
                    std::cmp::Ordering::Less => least..=most.min(least + shell - 1),
                    std::cmp::Ordering::Equal => most..=most,
                    std::cmp::Ordering::Greater => least..=most,
                });
                ranges.multi_cartesian_product().map(|fields| self.position(&fields))
            })
        })
    }

    /// As in "every number from 0 to 9".
    pub(crate) fn describe(&self) -> String {
        let number = |number: i128| if number == LARGEST { "2^60 - 1".to_owned() } else { number.to_string() };
        let mut corners = [0, 1].map(|end| self.bounds.iter().map(move |bounds| number([bounds.0, bounds.1][end])));
        let [first, last] = corners.each_mut().map(|fields| written(&self.shape, fields));
        format!("every position from {first} to {last}")
    }
}

fn written(shape: &Shape, fields: &mut impl Iterator<Item = String>) -> String {
    match shape {
        Shape::Tuple(items) => {
            format!("({})", joined(items.iter().map(|item| written(item, fields)).collect_vec(), ", "))
        }
        _ => fields.next().unwrap_or_default(),
    }
}
