//! The sizes and kinds of a run of inputs.

use super::deciding::Item;

/// A check's inputs reach the largest size within this many.
const FIRST_PASS: u64 = 200;
/// How many inputs at the end of a ramp have the largest size.
const PEAK: u64 = 6;
/// How many at its start hold one case, so that a plain mistake is shown on a plain input.
const PLAIN: u64 = 4;
/// On the way up, one input in so many is the largest of its size: an array that is too small fails soonest there.
const BETWEEN_LARGEST: u64 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    Single,
    /// One case of the size, perhaps with others that are no larger.
    Any,
    /// One case in which everything has its largest value.
    Largest,
    /// As many cases as are allowed, all of the size.
    Crowded,
    /// One case whose lists have a shape.
    Shaped,
    /// One long case of two shapes, whose answer hangs on where they meet.
    Joined,
    /// One long case whose answer hangs on this item.
    DecidedBy(Item),
}

/// What one input should be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputSpec {
    pub size: u64,
    pub kind: InputKind,
}

/// The size at `step` of `steps` on the way from 1 to `largest`. It lingers on small sizes, which cost least.
pub fn size_at(step: u64, steps: u64, largest: u64) -> u64 {
    let (step, steps) = (u128::from(step), u128::from(steps));
    1 + (u128::from(largest) * step * (steps.pow(2) + 3 * step.pow(2)) / (4 * steps.pow(3))) as u64
}

impl InputSpec {
    pub fn any(size: u64) -> Self {
        Self { size, kind: InputKind::Any }
    }

    /// The inputs of a check. They reach the largest size soon, and then grow once more, with every other one aimed.
    pub fn for_a_check(count: u64, largest: u64) -> impl Iterator<Item = Self> {
        use InputKind::{DecidedBy, Joined, Shaped};
        const AIMED: [InputKind; 7] =
            [DecidedBy(Item::Last), Shaped, DecidedBy(Item::First), Joined, DecidedBy(Item::Largest), Shaped, Joined];
        let rest = count.saturating_sub(FIRST_PASS);
        // A limit is broken only at the largest size.
        let size = move |step| if step % 3 == 0 { largest } else { size_at(step, rest / 2, largest) };
        let mut aimed =
            (0..rest / 2).zip(AIMED.into_iter().cycle()).map(move |(step, kind)| Self { size: size(step), kind });
        let second_pass =
            Self::ramp(rest.div_ceil(2), largest).flat_map(move |spec| aimed.next().into_iter().chain([spec]));
        Self::ramp(count - rest, largest).chain(second_pass)
    }

    /// `count` specs whose sizes rise from 1 to `largest`.
    pub fn ramp(count: u64, largest: u64) -> impl Iterator<Item = Self> {
        let peak = (count / 4).clamp(1, PEAK).min(count / 2);
        let rise = count - peak;
        let rising = (0..rise).map(move |step| Self {
            size: size_at(step, rise, largest),
            kind: match step {
                _ if step < PLAIN.min(rise.div_ceil(4)) => InputKind::Single,
                _ if (rise - step).is_multiple_of(BETWEEN_LARGEST) => InputKind::Largest,
                _ => InputKind::Any,
            },
        });
        let last = [InputKind::Largest, InputKind::Crowded].into_iter().take(peak as usize);
        let top = (2..peak).map(|_| InputKind::Any).chain(last);
        rising.chain(top.map(move |kind| Self { size: largest, kind }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_rises_from_1_to_the_largest_size() {
        assert_eq!(InputSpec::ramp(0, 30).count(), 0);
        for (count, largest) in (2..300).flat_map(|count| [1, 30, u64::MAX].map(|largest| (count, largest))) {
            let specs: Vec<InputSpec> = InputSpec::ramp(count, largest).collect();
            assert_eq!([specs.len(), InputSpec::for_a_check(count, largest).count()], [count as usize; 2]);
            assert_eq!(specs[0], InputSpec { size: 1, kind: InputKind::Single });
            assert!(specs.is_sorted_by_key(|spec| spec.size));
            assert!(specs.contains(&InputSpec { size: largest, kind: InputKind::Largest }));
        }
    }
}
