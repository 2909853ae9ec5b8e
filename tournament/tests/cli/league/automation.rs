//! The example's GitHub workflow, and the Slurm script.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::support::league_of;
use crate::harness::{Ran, WBW, Workspace, package_file};

fn bash(workspace: &Workspace, script: &str) -> Ran {
    let mut shell = Command::new("bash");
    shell.args(["-eo", "pipefail", "-c", script]).current_dir(workspace.path(""));
    shell.env("HOME", workspace.path("")).env("XDG_CACHE_HOME", workspace.path(".cache"));
    Ran::from(shell.env("WBW", WBW).output().unwrap()).exits(0)
}

/// The script of a step in the example's workflow.
fn workflow_step(name: &str) -> String {
    let file = package_file("../examples/league/.github/workflows/league.yml");
    let workflow = fs::read_to_string(file).unwrap();
    let (_, step) = workflow.split_once(&format!("- name: {name}\n")).unwrap();
    let (_, script) = step.split_once("run: |\n").unwrap();
    script.split("\n\n").next().unwrap().into()
}

#[test]
#[ignore = "needs bash and git"]
fn an_entrys_git_files_change_nothing_in_the_workflow() {
    let workspace = Workspace::new();
    let files = [("entries/team/main.py", "# $Id$\n"), ("entries/team/weights.txt", "1\r\n")];
    files.iter().for_each(|(name, text)| workspace.write(&format!("first/{name}"), text));
    let commit = "git add . && git -c user.name=a -c user.email=a@example.org commit -qm entry";
    bash(&workspace, &format!("cd first && git init -q && {commit}"));
    workspace.write("first/entries/team/.gitattributes", "*.py text eol=crlf ident\n");
    bash(&workspace, &format!("cd first && {commit} && git clone -q --bare . ../hub"));
    bash(&workspace, "git clone -q hub play && git clone -q hub publish");
    assert_ne!(workspace.read("play/entries/team/main.py"), files[0].1);
    let take_files = workflow_step("Take each file as it was committed");
    bash(&workspace, &format!("cd play\n{take_files}"));
    for (name, text) in files {
        assert_eq!(workspace.read(&format!("play/{name}")), text);
    }

    // What a round has kept reaches the next round's job with the same bytes.
    workspace.write("play/sources/a/.gitattributes", "* text eol=lf ident\n");
    workspace.write("play/sources/a/.gitignore", "*\n");
    workspace.write("play/sources/a/main.py", "# $Id: mine $\r\n");
    workspace.write("play/rounds/001/round.json", "{}");
    workspace.write("play/post.md", "");
    bash(&workspace, "cd play && tar --create --file ../record.tar rounds sources post.md");
    bash(&workspace, &format!("cd publish\nRUNNER_TEMP=..\n{}", workflow_step("Commit the round")));
    bash(&workspace, &format!("git clone -q hub next && cd next\n{take_files}"));
    workspace.assert_same_files("play/sources", "next/sources");
}

/// Runs each job at once, and notes its name and what it waits for. A job's name is its number.
const SBATCH: &str = r#"#!/usr/bin/env bash
set -e
tasks=1 after=nothing
while [ "$1" != /dev/stdin ]; do
    case $1 in
    --job-name) name=$2 ;;
    --array) tasks=${2#1-} ;;
    --dependency) after=$2 ;;
    esac
    shift
done
shift
job=$(cat)
echo "$name $after $(ls lg/rounds/002/round.json 2> /dev/null)" >> submitted
for task in $(seq "$tasks"); do
    SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 sh -c "$job" job "$@" >&2
done
echo "$name"
"#;

#[test]
#[ignore = "needs bash"]
fn slurm_opens_a_round_once_before_its_shards() {
    let workspace = league_of(&[]);
    workspace.write("bin/sbatch", SBATCH);
    fs::set_permissions(workspace.path("bin/sbatch"), PermissionsExt::from_mode(0o755)).unwrap();
    let script = package_file("../cluster/slurm.sh");
    let submit = format!("PATH=$PWD/bin:$PATH bash {script:?} --league lg 3");
    bash(&workspace, &format!("{submit}\nrm submitted\n{submit} --games 9 --label Final"));
    assert_eq!(
        workspace.read("submitted"),
        "wbw-open nothing \n\
         wbw-shard afterok:wbw-open lg/rounds/002/round.json\n\
         wbw-merge afterok:wbw-shard lg/rounds/002/round.json\n"
    );
    assert!(workspace.read("lg/post.md").contains("\n9 games"));
    assert!(!workspace.path("lg/rounds/003").exists());
}
