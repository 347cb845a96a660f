//! `bindgen MODULE FOLDER` runs wasm-bindgen, and gzips the module that it makes.
//!
//! wasm-bindgen's version must be that of the library in the module, and as a member of this
//! workspace it is, with nothing to install.

use std::error::Error;
use std::fs::{self, File};
use std::num::NonZero;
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

    // One round already saves 5% on zlib's best.
    let options = zopfli::Options {
        iteration_count: NonZero::<u64>::MIN,
        maximum_block_splits: 100,
        ..Default::default()
    };
    let module = fs::read(folder.join("engine_bg.wasm"))?;
    let packed = File::create(folder.join("engine.wasm.gz"))?;
    zopfli::compress(options, zopfli::Format::Gzip, &module[..], packed)?;
    Ok(())
}
