//! Runs the user's command, which may do anything, and leaves nothing of it behind.

mod capture;
mod pause;
mod pool;
mod run;
#[cfg(target_os = "linux")]
mod strays;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

pub use pause::while_checks_pause;
pub use pool::{Failing, Pool, run_once};
pub use run::{End, Run};
pub use system::describe_exit;

/// Other systems have no cheap way to find processes that left their group.
#[cfg(not(target_os = "linux"))]
mod strays {
    pub struct Strays;

    impl Strays {
        pub fn new(_output_prefix: &std::path::Path) -> Self {
            Self
        }

        pub fn with_pipes_of(self, _child: &mut dyn process_wrap::std::ChildWrapper) -> Self {
            self
        }

        pub fn kill_all(&self) {}

        pub fn kill_all_for_good(&self) {}
    }
}
