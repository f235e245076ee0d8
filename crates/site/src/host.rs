//! All that crosses between the module and its host: one call in, and four out.
#![allow(unsafe_code, reason = "imports and exports have no safe form")]

use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Writes the request, whose length the host gave to `ask`.
    fn receive(start: *mut u8);
    /// These two only read, and the host checks the bounds.
    safe fn send(start: *const u8, len: usize);
    safe fn fail(start: *const u8, len: usize);
}

pub fn time() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

pub fn send_line(line: &[u8]) {
    send(line.as_ptr(), line.len());
}

#[unsafe(no_mangle)]
extern "C" fn ask(len: usize) {
    std::panic::set_hook(Box::new(|panic| {
        let words = panic.to_string();
        fail(words.as_ptr(), words.len());
    }));
    let mut request = vec![0; len];
    // SAFETY: there is room for the length that the host gave.
    unsafe { receive(request.as_mut_ptr()) };
    crate::serve(&String::from_utf8_lossy(&request));
}
