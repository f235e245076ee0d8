//! The digits of a float, as Python prints them.

/// Rust formats at most 65,535 places. No float has digits this far out.
const MOST_PLACES: usize = 1100;

/// The digits, rounded to `count` of them, and the power of ten of the first.
fn leading(size: f64, count: usize) -> (String, i32) {
    let text = format!("{size:.*e}", count.min(MOST_PLACES) - 1);
    let (digits, power) = text.split_once('e').expect("it has an exponent");
    (digits.replace('.', "") + &"0".repeat(count.saturating_sub(MOST_PLACES)), power.parse().expect("it is a number"))
}

/// The fewest digits that read back as the same float. Of two that are as near, Python takes the even one.
fn shortest(size: f64) -> (String, i32) {
    let own = format!("{size:e}");
    let (digits, power) = own.split_once('e').expect("it has an exponent");
    let digits = digits.replace('.', "");
    match format!("{size:.*e}", digits.len() - 1).parse() == Ok(size) {
        true => leading(size, digits.len()),
        false => (digits, power.parse().expect("it is a number")),
    }
}

fn pointed(whole: &str, fraction: &str, keeps_point: bool) -> String {
    [whole, if keeps_point || !fraction.is_empty() { "." } else { "" }, fraction].concat()
}

fn scientific(digits: &str, power: i32, keeps_point: bool) -> String {
    format!("{}e{power:+03}", pointed(&digits[..1], &digits[1..], keeps_point))
}

fn positional(digits: &str, power: i32, keeps_point: bool) -> String {
    match usize::try_from(power) {
        Ok(power) => {
            let padded = digits.to_owned() + &"0".repeat((power + 1).saturating_sub(digits.len()));
            pointed(&padded[..=power], &padded[power + 1..], keeps_point)
        }
        Err(_) => format!("0.{}{digits}", "0".repeat(power.unsigned_abs() as usize - 1)),
    }
}

/// A float without its sign, in one of the styles `e`, `f` and `g`, or as `repr` has it if there is none.
pub(super) fn unsigned(x: f64, style: Option<char>, precision: Option<usize>, alternate: bool) -> String {
    let (size, places) = (x.abs(), precision.unwrap_or(6));
    match style {
        _ if !x.is_finite() => size.to_string().to_lowercase(),
        Some('f') => {
            let end =
                if alternate && places == 0 { ".".into() } else { "0".repeat(places.saturating_sub(MOST_PLACES)) };
            format!("{size:.*}{end}", places.min(MOST_PLACES))
        }
        Some('e') => {
            let (digits, power) = leading(size, places + 1);
            scientific(&digits, power, alternate)
        }
        _ => {
            let count = (style.is_some() || precision.is_some()).then_some(places.max(1));
            let (digits, power) = count.map_or_else(|| shortest(size), |count| leading(size, count));
            let digits = if alternate { &digits } else { &digits[..digits.trim_end_matches('0').len().max(1)] };
            // Without a style there is always a digit after the point, and it counts.
            let longest = count.map_or(16, |count| count as i64 - i64::from(style.is_none()));
            if !(-4..longest).contains(&power.into()) {
                return scientific(digits, power, alternate);
            }
            let text = positional(digits, power, alternate || style.is_none());
            if style.is_none() && text.ends_with('.') { text + "0" } else { text }
        }
    }
}

pub(super) fn is_negative(x: f64) -> bool {
    x.is_sign_negative() && !x.is_nan()
}
