//! How much memory the system lets this process have.
//!
//! sysinfo reads only the root control group in the versions that our oldest Rust can build, and
//! Slurm and systemd put their limits further down.

use std::fs;
use std::path::{Component, Path};

/// What is assumed of a machine that does not tell.
const UNKNOWN: u64 = 4 << 30;

/// The machine's memory in bytes, or the least limit of the process's control groups.
pub(crate) fn memory_size() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = match system.total_memory() {
        0 => UNKNOWN,
        machine => machine,
    };
    if !cfg!(target_os = "linux") {
        return machine;
    }
    let read = |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into();
    control_group_limit(&read).map_or(machine, |limit| limit.min(machine))
}

/// Gives the text of a file, or none.
type Reader<'a> = &'a dyn Fn(&Path) -> String;

/// The least limit on the way from the process's own group to the root, in either version.
fn control_group_limit(read: Reader<'_>) -> Option<u64> {
    let groups = read("/proc/self/cgroup".as_ref());
    let mounts = read("/proc/self/mountinfo".as_ref());
    let mut limits = Vec::new();
    for mount in mounts.lines().filter_map(Mount::parse) {
        let group = mount.own_group(&groups);
        for folder in group
            .ancestors()
            .map(|group| Path::new(&mount.point).join(group))
        {
            let number = |name| read(&folder.join(name)).trim().parse::<u64>().ok();
            if mount.is_unified {
                // Past `memory.high` a process is not killed, but all but stopped.
                limits.extend(["memory.max", "memory.high"].map(number));
            } else {
                limits.push(number("memory.limit_in_bytes"));
            }
        }
        if !mount.is_unified {
            // This also covers the groups above the mount, which a container cannot see.
            let figures = read(&Path::new(&mount.point).join(group).join("memory.stat"));
            let inherited =
                (figures.lines()).find_map(|line| line.strip_prefix("hierarchical_memory_limit "));
            limits.push(inherited.and_then(|number| number.parse().ok()));
        }
    }
    limits.into_iter().flatten().min()
}

/// A hierarchy of control groups that may limit memory.
struct Mount {
    /// The group that appears at `point`.
    root: String,
    point: String,
    /// Whether it is of version 2.
    is_unified: bool,
}

impl Mount {
    /// Reads a line of `mountinfo`, as proc(5) describes it.
    fn parse(line: &str) -> Option<Self> {
        let (place, system) = line.split_once(" - ")?;
        let is_unified = match system.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup2", ..] => true,
            ["cgroup", _, options] if has_memory(options) => false,
            _ => return None,
        };
        let unescape = |path: &str| path.replace("\\040", " ").replace("\\134", "\\");
        let mut paths = place.split(' ').skip(3).map(unescape);
        Some(Self {
            root: paths.next()?,
            point: paths.next()?,
            is_unified,
        })
    }

    /// The way from the mount point to the process's group. It is empty if there is none.
    fn own_group<'a>(&self, groups: &'a str) -> &'a Path {
        let below_root = |line: &'a str| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            let is_ours = match self.is_unified {
                true => controllers.is_empty(),
                false => has_memory(controllers),
            };
            let path = Path::new(path).strip_prefix(&self.root).ok()?;
            let leaves_mount = path.components().any(|part| part == Component::ParentDir);
            (is_ours && !leaves_mount).then_some(path)
        };
        groups.lines().find_map(below_root).unwrap_or(Path::new(""))
    }
}

fn has_memory(list: &str) -> bool {
    list.split(',').any(|name| name == "memory")
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIFIED: &str = "30 23 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";
    const SEPARATE: &str = "\
        36 27 0:32 / /cg rw - tmpfs tmpfs rw\n\
        37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu\n\
        40 36 0:36 / /cg/memory rw - cgroup cgroup rw,memory\n\
        46 36 0:42 / /cg/unified rw - cgroup2 cgroup2 rw";

    fn limit(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let own = [
            ("/proc/self/cgroup", groups),
            ("/proc/self/mountinfo", mounts),
        ];
        control_group_limit(&|path| {
            let file = own
                .iter()
                .chain(files)
                .find(|file| Path::new(file.0) == path);
            file.map_or(String::new(), |file| format!("{}\n", file.1))
        })
    }

    #[test]
    fn the_least_limit_on_the_path_counts_in_version_2() {
        let files = [
            ("/cg/slurm/memory.max", "9000"),
            ("/cg/slurm/job_7/memory.max", "500"),
            ("/cg/slurm/job_7/step_0/memory.max", "max"),
            ("/cg/slurm/job_8/memory.max", "700"),
            ("/cg/slurm/job_8/memory.high", "600"),
            ("/cg/other/memory.max", "1"),
        ];
        for (groups, expected) in [
            ("0::/slurm/job_7/step_0", Some(500)),
            ("0::/slurm/job_8", Some(600)),
            ("0::/slurm/job_9", Some(9000)),
            ("0::/", None),
            ("0::/../other", None),
            ("", None),
        ] {
            assert_eq!(limit(groups, UNIFIED, &files), expected, "{groups}");
        }
    }

    #[test]
    fn the_least_limit_on_the_path_counts_in_version_1() {
        let files = [
            ("/cg/memory/memory.limit_in_bytes", "9223372036854771712"),
            ("/cg/memory/job/memory.limit_in_bytes", "500"),
            ("/cg/memory/job/task/memory.limit_in_bytes", "800"),
            ("/cg/memory/other/memory.limit_in_bytes", "1"),
        ];
        let groups = "5:cpu:/other\n4:memory:/job/task\n0::/other";
        assert_eq!(limit(groups, SEPARATE, &files), Some(500));
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_mount_point() {
        assert_eq!(
            limit("0::/", UNIFIED, &[("/cg/memory.max", "300")]),
            Some(300)
        );
        let mounts = "40 36 0:36 /pod/a\\134b /c\\040g ro - cgroup cgroup rw,memory";
        let files = [
            ("/c g/memory.limit_in_bytes", "400"),
            ("/c g/memory.stat", "cache 1\nhierarchical_memory_limit 350"),
            ("/c g/task/memory.limit_in_bytes", "200"),
        ];
        assert_eq!(limit("4:memory:/pod/a\\b", mounts, &files), Some(350));
        assert_eq!(limit("4:memory:/pod/a\\b/task", mounts, &files), Some(200));
    }
}
