//! A function of one number, as far as it is known.

/// The values of a function on consecutive numbers.
#[derive(Clone, Debug, Default)]
pub struct Series {
    pub first: i64,
    pub values: Vec<i64>,
    pub is_truth: bool,
}

impl Series {
    /// The first unbroken stretch of `points`, which rise; one that starts after a few strays if that is longer.
    pub fn through(points: impl IntoIterator<Item = (i64, i64)>, is_truth: bool) -> Self {
        let mut series = Self { is_truth, ..Self::default() };
        for (at, value) in points {
            if at != series.first + series.values.len() as i64 {
                if series.values.len() > 4 {
                    break;
                }
                (series.first, series.values) = (at, Vec::new());
            }
            series.values.push(value);
        }
        series
    }

    pub fn points(&self) -> impl DoubleEndedIterator<Item = (i64, i64)> {
        self.values.iter().enumerate().map(|(index, &value)| (self.first + index as i64, value))
    }

    /// Whether the series goes on so far past the last of these numbers that no further one is to be expected.
    pub fn outlasts(&self, exceptions: &[(i64, i64)]) -> bool {
        let distances: Vec<f64> = exceptions.iter().map(|(at, _)| (at - self.first + 1) as f64).collect();
        // Exceptions such as 2, 8, 32 only look finished.
        let growth = match distances[..] {
            [.., a, b, c] => (c / b).min(b / a),
            _ => 1.0,
        };
        distances.last().is_none_or(|last| self.values.len() as f64 >= last * (1.6 * growth).max(2.4))
    }
}
