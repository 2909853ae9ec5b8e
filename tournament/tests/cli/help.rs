//! `--help` has one layout in every command.

use crate::harness::Workspace;

fn commands(workspace: &Workspace) -> Vec<String> {
    let help = workspace.ok("--help").out;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.map(|line| line.split_whitespace().next().unwrap().to_owned());
    names.filter(|name| name != "help").collect()
}

#[test]
fn each_command_has_a_summary_its_usage_a_line_for_each_flag_and_then_examples() {
    for columns in ["80", "200"] {
        let workspace = Workspace::new().setting("COLUMNS", columns);
        let commands = commands(&workspace);
        assert!(commands.len() >= 12, "{commands:?}");
        for command in commands {
            let help = workspace.ok(&format!("{command} --help")).out;
            assert_eq!(help, workspace.ok(&format!("{command} -h")).out);
            assert_eq!(help, workspace.ok(&format!("help {command}")).out);
            let blocks: Vec<&str> = help.trim_end().split("\n\n").collect();
            let usage = blocks.iter().position(|it| it.starts_with("Usage: wbw")).unwrap();
            let [arguments, options, .., examples] = blocks[usage + 1..] else { panic!("{help}") };
            assert!(usage > 0 && !blocks[0].is_empty(), "{help}");
            assert!(
                arguments.starts_with("Arguments:\n") && options.starts_with("Options:\n"),
                "{help}"
            );
            assert!(examples.starts_with("Examples:\n"), "{help}");
            assert!(examples.contains(&format!("wbw {command}")), "{help}");
            for line in help.lines() {
                let is_flag = line.starts_with("      --");
                let is_explained_beside = line.trim().contains("  ");
                assert!(!is_flag || is_explained_beside, "{command}: {line}");
                assert!(line.chars().count() <= 100, "{command}: {line}");
            }
        }
    }
}
