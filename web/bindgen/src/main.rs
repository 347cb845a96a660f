//! `bindgen MODULE FOLDER` runs wasm-bindgen. Its version must be that of the library in the module,
//! and as a member of this workspace it is, with nothing to install.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let mut next = || arguments.next().ok_or("usage: bindgen MODULE FOLDER");
    let (module, folder) = (next()?, next()?);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    // A profile needs the names.
    bindgen.remove_name_section(std::env::var_os("HASHLIFE_NAMES").is_none());
    Ok(bindgen.generate(folder)?)
}
