//! How much memory the machine, the container around this process, and its own limits allow.

use std::sync::OnceLock;

/// Assumed where the system does not say.
const FALLBACK_MEMORY: u64 = 4 << 30;

/// Half of what there is.
pub(crate) fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| system::memory() / 2).min(&highest_memory_limit())
}

/// No limit may be higher, since under `ulimit -v` or `-d` the system would refuse first. The other half goes to address
/// space that holds little: stacks, and the allocator's arenas.
pub(crate) fn highest_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| system::address_space().map_or(u64::MAX, |bytes| bytes / 2))
}

#[cfg(target_family = "wasm")]
mod system {
    /// All that 32 bits address.
    pub fn memory() -> u64 {
        super::FALLBACK_MEMORY
    }

    pub fn address_space() -> Option<u64> {
        None
    }
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
mod system {
    pub fn memory() -> u64 {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(super::FALLBACK_MEMORY)
    }

    /// macOS does not enforce such a limit, and Windows has none.
    pub fn address_space() -> Option<u64> {
        None
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs::File;
    use std::io::{BufRead, BufReader};
    use std::path::Path;

    use procfs::{FromRead, ProcessCGroups};
    use rustix::process::{Resource, getrlimit};

    pub fn memory() -> u64 {
        let groups = ProcessCGroups::from_file("/proc/self/cgroup").ok();
        let container = groups.and_then(|groups| container_memory(Path::new("/sys/fs/cgroup"), &groups));
        total_memory().unwrap_or(super::FALLBACK_MEMORY).min(container.unwrap_or(u64::MAX))
    }

    /// Every command starts with this, so it parses only the line that it needs.
    fn total_memory() -> Option<u64> {
        let kibibytes = |line: String| line.strip_prefix("MemTotal:")?.strip_suffix("kB")?.trim().parse::<u64>().ok();
        lines_of(Path::new("/proc/meminfo"))?.find_map(kibibytes)?.checked_mul(1024)
    }

    fn lines_of(path: &Path) -> Option<impl Iterator<Item = String> + use<>> {
        Some(BufReader::new(File::open(path).ok()?).lines().map_while(Result::ok))
    }

    /// What is left of it, if it is limited.
    pub fn address_space() -> Option<u64> {
        let in_use = || Some(procfs::process::Process::myself().ok()?.statm().ok()?.size * procfs::page_size());
        let whole = getrlimit(Resource::As).current.map(|limit| limit.saturating_sub(in_use().unwrap_or(0)));
        whole.into_iter().chain(getrlimit(Resource::Data).current).min()
    }

    /// The tightest limit on this process's control group or any above it, in either version of the interface.
    fn container_memory(root: &Path, groups: &ProcessCGroups) -> Option<u64> {
        let limit_files = groups.0.iter().flat_map(|group| {
            let files = match &group.controllers[..] {
                [] => vec![(String::new(), "memory.max"), (String::new(), "memory.high")],
                [only] if only == "memory" => vec![(only.clone(), "memory.limit_in_bytes")],
                // Controllers that are mounted together have a folder named after all, and often a link for each.
                all if all.iter().any(|name| name == "memory") => {
                    [all.join(","), "memory".to_owned()].map(|mount| (mount, "memory.limit_in_bytes")).into()
                }
                _ => Vec::new(),
            };
            files.into_iter().flat_map(|(mount, file)| {
                let groups = Path::new(group.pathname.trim_start_matches('/')).ancestors();
                groups.map(move |group| root.join(&mount).join(group).join(file))
            })
        });
        limit_files.filter_map(|path| lines_of(&path)?.next()?.trim().parse().ok()).min()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn the_total_is_that_of_the_whole_file() {
            assert_eq!(total_memory(), <procfs::Meminfo as procfs::Current>::current().ok().map(|info| info.mem_total));
        }

        #[test]
        fn the_tightest_control_group_counts() {
            let root = tempfile::tempdir().unwrap();
            for (file, limit) in [
                ("outer/inner/memory.max", "max\n"),
                ("outer/memory.max", "1000\n"),
                ("outer/slowed/memory.high", "900\n"),
                ("memory/job/memory.limit_in_bytes", "700\n"),
                ("cpu,memory/both/memory.limit_in_bytes", "600\n"),
            ] {
                std::fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
                std::fs::write(root.path().join(file), limit).unwrap();
            }
            let limit = |groups: &str| container_memory(root.path(), &FromRead::from_read(groups.as_bytes()).unwrap());
            assert_eq!(limit("0::/outer/inner\n"), Some(1000));
            assert_eq!(limit("0::/outer/slowed\n"), Some(900));
            assert_eq!(limit("4:memory:/job\n3:cpu:/outer\n"), Some(700));
            assert_eq!(limit("4:cpu,memory:/both\n"), Some(600));
            assert_eq!(limit("4:cpu,memory:/job\n"), Some(700));
            assert_eq!(limit("0::/\n"), None);
        }
    }
}
