//! Hands the kit's files to maturin, which packs nothing from outside this folder.

use std::path::Path;
use std::{env, fs, io};

use walkdir::WalkDir;

const KIT: &str = "../tournament/kits/python/wbw";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={KIT}");
    let copy = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("wbw");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    for found in WalkDir::new(KIT).into_iter().filter_entry(|it| it.file_name() != "__pycache__") {
        let from = found?.into_path();
        let to = copy.join(from.strip_prefix(KIT).expect("the walk began there"));
        if from.is_dir() { fs::create_dir(to)? } else { fs::copy(from, to).map(drop)? }
    }
    Ok(())
}
