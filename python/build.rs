//! Hands the kit's files to maturin, which packs nothing from outside this folder.

use std::path::Path;
use std::{env, fs, io};

const KIT: &str = "../tournament/kits/python/wbw";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={KIT}");
    let copy = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("wbw");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    copy_folder(KIT.as_ref(), &copy)
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let from = from.join(&name);
        let to = to.join(&name);
        if from.is_file() {
            fs::copy(from, to)?;
        } else if name != "__pycache__" {
            copy_folder(&from, &to)?;
        }
    }
    Ok(())
}
