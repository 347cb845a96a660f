//! Builds the page of `hashlife view --web` into the command, if `npm run build` has made it.

use std::path::Path;
use std::{env, fs, io};

/// This folder is always in a checkout, since cargo would run this every time for a missing file.
const FOLDER: &str = "page";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if Path::new(FOLDER).is_dir() {
        println!("cargo::rerun-if-changed={FOLDER}");
    }
    let page = fs::read(Path::new(FOLDER).join("index.html")).unwrap_or_default();
    let out = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out).join("page.html"), page)
}
