//! Holds each fast path to the general solvers on the literal rules.
