//! One layout for the help of every command.

use clap::Command;

const TEMPLATE: &str = "{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// For a command with a long description, clap would spread each flag over several lines.
pub fn with_one_layout(command: Command) -> Command {
    let description = command.get_long_about().or(command.get_about()).cloned();
    command.before_help(description.unwrap_or_default()).long_about(None).help_template(TEMPLATE)
}
