//! The prover on rule files, held to the solver.

mod constructs;
mod random_games;
mod support;
