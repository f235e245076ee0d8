//! How much memory the machine, or the container around this process, has.

use std::sync::OnceLock;

/// Assumed where the system does not say.
const FALLBACK_MEMORY: u64 = 4 << 30;

/// Half of what there is.
pub(crate) fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| system::memory() / 2)
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn memory() -> u64 {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        Some(system.total_memory()).filter(|&bytes| bytes > 0).unwrap_or(super::FALLBACK_MEMORY)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::path::Path;

    use procfs::{Current, FromRead, Meminfo, ProcessCGroups};

    pub fn memory() -> u64 {
        let groups = ProcessCGroups::from_file("/proc/self/cgroup").ok();
        let container = groups.and_then(|groups| container_memory(Path::new("/sys/fs/cgroup"), &groups));
        Meminfo::current().map_or(super::FALLBACK_MEMORY, |info| info.mem_total).min(container.unwrap_or(u64::MAX))
    }

    /// The tightest limit on this process's control group or any above it, in either version of the interface.
    fn container_memory(root: &Path, groups: &ProcessCGroups) -> Option<u64> {
        let limit_files = groups.0.iter().filter_map(|group| match &group.controllers[..] {
            [] => Some((root.to_owned(), &group.pathname, "memory.max")),
            [only] if only == "memory" => Some((root.join("memory"), &group.pathname, "memory.limit_in_bytes")),
            _ => None,
        });
        limit_files
            .flat_map(|(mount, group, file)| {
                Path::new(group.trim_start_matches('/')).ancestors().map(move |group| mount.join(group).join(file))
            })
            .filter_map(|path| std::fs::read_to_string(path).ok()?.trim().parse().ok())
            .min()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn the_tightest_control_group_counts() {
            let root = tempfile::tempdir().unwrap();
            std::fs::create_dir_all(root.path().join("outer/inner")).unwrap();
            std::fs::create_dir_all(root.path().join("memory/job")).unwrap();
            std::fs::write(root.path().join("outer/inner/memory.max"), "max\n").unwrap();
            std::fs::write(root.path().join("outer/memory.max"), "1000\n").unwrap();
            std::fs::write(root.path().join("memory/job/memory.limit_in_bytes"), "700\n").unwrap();
            let limit = |groups: &str| container_memory(root.path(), &FromRead::from_read(groups.as_bytes()).unwrap());
            assert_eq!(limit("0::/outer/inner\n"), Some(1000));
            assert_eq!(limit("4:memory:/job\n3:cpu:/outer\n"), Some(700));
            assert_eq!(limit("0::/\n"), None);
        }
    }
}
