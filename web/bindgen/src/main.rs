//! `bindgen MODULE FOLDER` runs wasm-bindgen, and compresses the module that it makes.
//!
//! wasm-bindgen's version must be that of the library in the module, and as a member of this
//! workspace it is, with nothing to install.

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::PathBuf;

use liblzma::read::XzEncoder;
use liblzma::stream::{Check, PRESET_EXTREME, Stream};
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

    // Gzip leaves a third more: its window is too short to see what the instances of a generic share.
    // The decoder knows no other check than this one.
    let settings = Stream::new_easy_encoder(6 | PRESET_EXTREME, Check::Crc32)?;
    let mut packer = XzEncoder::new_stream(File::open(folder.join("engine_bg.wasm"))?, settings);
    io::copy(
        &mut packer,
        &mut File::create(folder.join("engine.wasm.xz"))?,
    )?;
    Ok(())
}
