//! Links the program for a quick start on x86-64 Linux.
//!
//! Relocating a position-independent binary of this size takes a tenth of a run at the judge's size, so it gets a fixed
//! address. The price is that the program's own code is not moved at random, though its stack, heap, libraries and
//! compiled rules still are. It also holds its own unwinder, which saves loading `libgcc_s`.

use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| std::env::var(name).unwrap_or_default();
    let is_static = variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if variable("TARGET") == "x86_64-unknown-linux-gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        if variable("HOST") == variable("TARGET") && has_static_unwinder() {
            println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
        }
    }
}

/// The linker answers with a whole path only for a library that it has.
fn has_static_unwinder() -> bool {
    let linker = std::env::var_os("RUSTC_LINKER").unwrap_or("cc".into());
    let answer = Command::new(linker).arg("-print-file-name=libgcc_eh.a").output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_file())
}
