//! `bindgen MODULE FOLDER` runs wasm-bindgen, and compresses the module that it makes.
//!
//! wasm-bindgen's version must be that of the library in the module, and as a member of this
//! workspace it is, with nothing to install.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let mut next = || arguments.next().ok_or("usage: bindgen MODULE FOLDER");
    let (module, folder) = (next()?, next()?);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    // A profile needs the names.
    bindgen.remove_name_section(std::env::var_os("HASHLIFE_NAMES").is_none());
    bindgen.generate(&folder)?;

    // Gzip leaves a seventh more: its window is too short to see what the instances of a generic share.
    let module = fs::read(folder.join("engine_bg.wasm"))?;
    let packed = zstd::bulk::compress(&module, 19)?;
    Ok(fs::write(folder.join("engine.wasm.zst"), packed)?)
}
