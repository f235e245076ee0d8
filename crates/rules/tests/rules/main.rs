//! Tests of the rule language, through the game that a file describes.

mod bad_rules;
mod bit_sets;
mod conformance;
mod deep_positions;
mod edges;
mod examples;
mod fuzzing;
mod hooks;
mod huge_ints;
mod layers;
mod limits;
mod marks;
mod numbers;
mod pruning;
mod random_programs;
mod support;
mod unjoined;
