//! The C interface. It converts values and catches panics; the library does all the rest.
//!
//! The comments on public items are those of `include/hashlife.h`, which is generated from them.

mod cells;
mod control;
mod engine;
mod files;
mod pattern;
mod pointers;
mod report;
mod search;
mod simulation;
mod status;

#[cfg(test)]
mod tests {
    /// With `UPDATE_HEADER` in the environment, it rewrites the header first.
    #[test]
    fn the_header_is_current() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
        // The order of the header.
        let files = [
            "status",
            "pointers",
            "engine",
            "files",
            "cells",
            "pattern",
            "control",
            "simulation",
            "report",
            "search",
        ];
        let sources = files.map(|name| folder.join(format!("src/{name}.rs")));
        let builder = sources
            .iter()
            .fold(cbindgen::Builder::new(), cbindgen::Builder::with_src);
        let (mut text, path) = (Vec::new(), folder.join("include/hashlife.h"));
        builder
            .with_config(config)
            .generate()
            .unwrap()
            .write(&mut text);
        if std::env::var_os("UPDATE_HEADER").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read(path).unwrap() == text,
            "run `make -C c header`"
        );
    }
}
