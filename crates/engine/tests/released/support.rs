//! What the tests share.

use grundy_engine::{Budget, Game, Options};
use serde_json::Value;

pub const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/compat/files");

pub fn builtin(name: &str) -> Game {
    Game::builtin(name, &Options::default()).unwrap()
}

pub fn rule_file(name: &str) -> Game {
    Game::load(&format!("{FILES}/{name}"), &Options::default(), &Budget::default()).unwrap()
}

/// Whether `now` is what was `released`, but for added keys.
pub fn keeps(released: &Value, now: &Value) -> bool {
    match (released, now) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => released == now,
    }
}

macro_rules! assert_json {
    ($value:expr, $($released:tt)+) => {{
        let (released, now) = (serde_json::json!($($released)+), serde_json::to_value(&$value).unwrap());
        assert!($crate::support::keeps(&released, &now), "{released} became {now}");
    }};
}

/// Compiles only if each field has exactly this type.
macro_rules! fields {
    ($owner:ty { $($field:tt: $type:ty),+ $(,)? }) => {
        $(const _: fn($owner) -> ($type,) = |owner| { let alone = (owner.$field,); alone };)+
    };
}

pub(crate) use {assert_json, fields};

#[test]
fn only_added_keys_are_allowed() {
    let released = serde_json::json!({"a": [{"b": u64::MAX}], "c": null});
    let kept = |now: &str| keeps(&released, &now.parse().unwrap());
    assert!(kept(r#"{"a": [{"b": 18446744073709551615, "d": 1}], "c": null}"#));
    assert!(!kept(r#"{"a": [{"b": 18446744073709551614}], "c": null}"#));
    assert!(!kept(r#"{"a": [{"b": 18446744073709551615}]}"#));
    assert!(!kept(r#"{"a": [], "c": null}"#));
}
