//! The search for a rule. A bounded range is solved whole and all else is limited in steps, so no clock decides a test.

mod exam;
mod honesty;
mod rules;
mod support;
