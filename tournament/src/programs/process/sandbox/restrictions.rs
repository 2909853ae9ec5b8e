//! What keeps bubblewrap from starting on a machine, and the fix for each.

use std::fs;
use std::path::Path;

use crate::text::quoted;

/// Each setting that turns user namespaces off when it is 0, and a value that turns them on.
const SWITCHES: [(&str, u32); 2] =
    [("kernel.unprivileged_userns_clone", 1), ("user.max_user_namespaces", 15_000)];
/// How bubblewrap and `unshare` say that the kernel refused them.
const REFUSALS: [&str; 4] = ["not permitted", "ermission", "namespace", "No space left"];

/// The fixes that fit both what bubblewrap said and the machine whose files are under `root`.
pub fn fixes(said: &str, bubblewrap: &Path, root: &Path) -> Vec<String> {
    if !REFUSALS.iter().any(|it| said.contains(it)) {
        return Vec::new();
    }
    let setting_is = |name: &str, value: &str| {
        let file = root.join("proc/sys").join(name.replace('.', "/"));
        fs::read_to_string(file).is_ok_and(|it| it.trim() == value)
    };
    let mut fixes = Vec::new();
    for (name, value) in SWITCHES.iter().filter(|(name, _)| setting_is(name, "0")) {
        fixes.push(format!(
            "This machine has user namespaces turned off. To turn them on:\n    \
             sudo sysctl -w {name}={value}"
        ));
    }
    let is_in_docker = root.join(".dockerenv").exists();
    let is_in_podman = root.join("run/.containerenv").exists();
    if is_in_docker {
        fixes.push(
            "Docker keeps a container from making namespaces. Start it with:\n    --security-opt \
             seccomp=unconfined --security-opt apparmor=unconfined --security-opt \
             systempaths=unconfined"
                .into(),
        );
    } else if is_in_podman {
        fixes.push(
            "Podman keeps a container from mounting /proc. Start it with:\n    --security-opt \
             unmask=ALL --security-opt label=disable"
                .into(),
        );
    }
    let apparmor = "kernel.apparmor_restrict_unprivileged_userns";
    if setting_is(apparmor, "1") && (is_in_docker || is_in_podman) {
        fixes.push(format!(
            "AppArmor restricts user namespaces. To allow them, on the container's host:\n    \
             sudo sysctl -w {apparmor}=0"
        ));
    } else if setting_is(apparmor, "1") {
        let profile = format!(
            "abi <abi/4.0>, profile wbw-bwrap \"{}\" flags=(unconfined) {{ userns, }}",
            bubblewrap.display()
        );
        fixes.push(format!(
            "AppArmor restricts user namespaces, as on Ubuntu 24.04. To allow them for \
             bubblewrap:\n    echo {} | sudo tee /etc/apparmor.d/wbw-bwrap\n    \
             sudo apparmor_parser -r /etc/apparmor.d/wbw-bwrap",
            quoted(&profile)
        ));
    }
    fixes
}

#[cfg(test)]
mod tests {
    use super::*;

    const APPARMOR: &str = "proc/sys/kernel/apparmor_restrict_unprivileged_userns";

    fn fixes_on(files: &[(&str, &str)], said: &str) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        fixes(said, Path::new("/opt/bin/bwrap"), root.path())
    }

    #[test]
    #[cfg_attr(windows, ignore = "the fixes are commands for Linux")]
    fn each_machine_gets_its_own_fix() {
        let denied = "bwrap: setting up uid map: Permission denied";
        let no_loopback = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted";
        let no_namespace = "bwrap: No permissions to create new namespace";
        let docker = (".dockerenv", "");
        for (files, said, expected) in [
            (&[(APPARMOR, "1\n")][..], denied, &["profile wbw-bwrap \"/opt/bin/bwrap\""][..]),
            (&[(APPARMOR, "1\n")], no_loopback, &["apparmor_parser"]),
            (&[docker, (APPARMOR, "0\n")], no_namespace, &["systempaths=unconfined"]),
            (&[docker, (APPARMOR, "1\n")], no_namespace, &["seccomp=", "container's host"]),
            (&[("run/.containerenv", "")], no_loopback, &["unmask=ALL"]),
            (&[("proc/sys/user/max_user_namespaces", "0\n")], no_namespace, &["spaces=15000"]),
            (&[docker, (APPARMOR, "1\n")], "bwrap: execvp /bin/sh: No such file", &[]),
            (&[], denied, &[]),
        ] {
            let found = fixes_on(files, said);
            assert_eq!(found.len(), expected.len(), "{found:?}");
            assert!(found.iter().zip(expected).all(|(fix, part)| fix.contains(part)), "{found:?}");
        }
    }
}
