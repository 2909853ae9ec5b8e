//! Where in its folder a bot runs.

use std::path::{Path, PathBuf};

use super::left_out::is_clutter;
use crate::programs::languages::common::is_code;

/// The nearest folder, from the bot's own upwards, that has data in it. All paths start from `top`.
pub fn working_folder(top: &Path, main_file: &Path, files: &[PathBuf]) -> PathBuf {
    let is_data = |file: &PathBuf| {
        let mut places = file.ancestors().take(file.iter().count());
        // Java loads these from its class path.
        let is_resource = file.ancestors().any(|it| it.ends_with("src/main/resources"));
        !is_resource && !is_code(&top.join(file)) && !places.any(|it| is_clutter(&top.join(it)))
    };
    let has_data = |folder: &&Path| files.iter().any(|it| it.starts_with(folder) && is_data(it));
    let nearest = main_file.ancestors().skip(1).find(has_data);
    nearest.or(main_file.parent()).unwrap_or(Path::new("")).into()
}
