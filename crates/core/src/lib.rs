//! Positions, answers, limits and the general solvers.
