//! The functions on floats whose last digit depends on who computes them.

pub(super) use source::*;

/// CPython calls the system's own, and Rust's library has other formulas for some.
#[cfg(not(target_family = "wasm"))]
mod source {
    unsafe extern "C" {
        pub safe fn acosh(x: f64) -> f64;
        pub safe fn asinh(x: f64) -> f64;
        pub safe fn atanh(x: f64) -> f64;
        pub safe fn erf(x: f64) -> f64;
        pub safe fn erfc(x: f64) -> f64;
        pub safe fn exp(x: f64) -> f64;
        pub safe fn ldexp(x: f64, exponent: i32) -> f64;
        pub safe fn log(x: f64) -> f64;
        pub safe fn log2(x: f64) -> f64;
        pub safe fn nextafter(x: f64, toward: f64) -> f64;
        pub safe fn pow(x: f64, y: f64) -> f64;
        pub safe fn remainder(x: f64, y: f64) -> f64;
    }
}

/// Rules cut powers and logarithms to ints, as in `int(n ** (1 / 3))`. So these are rounded correctly, which is nearly
/// always what a system's library gives.
#[cfg(target_family = "wasm")]
mod source {
    pub use libm::{acosh, asinh, atanh, erf, erfc, ldexp, nextafter, remainder};
    pub use pxfm::{f_exp as exp, f_log as log, f_log2 as log2, f_pow as pow};
}
