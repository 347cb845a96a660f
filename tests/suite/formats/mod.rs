//! Reading and writing files.

mod fixtures;
mod read;
mod refusals;
mod whole;
mod write;

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use hashlife::format::Loaded;
use hashlife::{ErrorKind, Loader};

use crate::common::{Cells, cells_of};

/// The glider at (0, 0) in every format, one spelling each.
const CLEAN: [&str; 12] = [
    "#N Glider\n#C déjà vu\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$\n3o!\n",
    "[M2]\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "! dblife\n.O\n2.O\n3O\n",
    "[M1]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "xq4_456\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
];

fn load(content: impl AsRef<[u8]>) -> Loaded {
    let shown = String::from_utf8_lossy(content.as_ref()).into_owned();
    Loader::new()
        .parse(content)
        .unwrap_or_else(|error| panic!("{error} in {shown:?}"))
}

fn cells(content: impl AsRef<[u8]>) -> Cells {
    cells_of(&load(content).pattern)
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(content).unwrap();
    packer.finish().unwrap()
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, kind: ErrorKind, line: Option<u64>, cause: &str) {
    let error = Loader::new().parse(content).expect_err(cause);
    assert!(error.to_string().contains(cause), "{error}");
    assert!(!error.to_string().contains('\n'), "{error}");
    assert_eq!((error.kind(), error.line()), (kind, line), "{error}");
}
