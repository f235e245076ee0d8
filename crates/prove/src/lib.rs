//! Proves a claim about who wins a game, or about its values, at all positions of a region at once.
//!
//! If play always ends, only one function agrees with the moves everywhere. So a proof finds a set of positions that
//! holds the region and that no move leaves, a measure that every move lowers, and that the claim agrees with the moves.
//! This crate is internal. Programs use `grundy-engine`, which re-exports the stable types.

mod arena;
mod counterexample;
mod decide;
mod induction;
mod region;
mod report;
mod shape;
mod termination;

pub use counterexample::Counterexample;
pub use decide::{Decision, Task, WORD_BITS, decide};
pub use grundy_logic::Numeration;
pub use region::Region;
pub use report::{Proof, ProofVerdict, ProveOptions, prove};
