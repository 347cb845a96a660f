//! What must be the same on every system and processor.

use std::fs;

use hashlife::pattern::Notes;
use hashlife::{Checkpoint, Pattern, Symmetry};
use sha2::{Digest, Sha256};

use crate::common::{InEngine, engine, glider, gun};

fn checksum(bytes: impl AsRef<[u8]>) -> String {
    format!("{:.16x}", Sha256::digest(bytes))
}

/// A soup's ash, long enough to fill several blocks of gzip.
fn ash(rule: &str) -> Pattern {
    let mut rng = fastrand::Rng::with_seed(1);
    let cells = (0..60_000).map(|_| (rng.i32(-200..200), rng.i32(-200..200)));
    let mut notes = Notes::default();
    (notes.name, notes.comments) = (Some("Frêne".into()), vec!["one\ntwo".into()]);
    let soup = engine(64 << 20, 2).pattern(cells).unwrap();
    let soup = soup.with_rule(rule.parse().unwrap()).unwrap();
    soup.advance(99).unwrap().with_notes(notes)
}

/// The checksums are those of x86-64 Linux.
#[test]
fn saved_files_have_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let (life, states) = (ash("B3/S23"), ash("345/2/4"));
    let far = gun().advance(10_u128.pow(30)).unwrap();
    let saved = |pattern: &Pattern, name: &str| {
        pattern.save(folder.path().join(name)).unwrap();
        checksum(fs::read(folder.path().join(name)).unwrap())
    };
    let path = folder.path().join("checkpoint.mc");
    let mut run = Checkpoint::open(&path, &life).unwrap();
    run.advance_to(150).unwrap();
    let found = [
        saved(&life, "a.rle"),
        saved(&life, "a.mc"),
        saved(&life, "a.cells"),
        saved(&life, "a.lif"),
        saved(&life, "a.csv"),
        saved(&life, "a.mcl"),
        saved(&life, "a.lif.gz"),
        saved(&states, "a.rle"),
        saved(&states, "a.mc.gz"),
        saved(&far, "a.mc"),
        checksum(fs::read(path).unwrap()),
        format!("{:.16}", states.digest().to_string()),
        format!("{:.16}", far.digest().to_string()),
    ];
    let pinned = [
        "63b6cb37f0db7536",
        "52e655f9f86940f7",
        "852077dd91ff7bcf",
        "d8d6043932232d57",
        "5ac2d6beaa143375",
        "302832c50ea1ef39",
        "2a1fed5e82a58638",
        "332d42dce7770c0f",
        "ec4c6511d88cbe0c",
        "b117fd4f0f80ec73",
        "9e16b7edc006b631",
        "dcb769af8bea0cb5",
        "33ae669a4151d99c",
    ];
    assert_eq!(found, pinned);
}

#[cfg(feature = "render")]
#[test]
fn pictures_have_the_same_bytes() {
    use hashlife::{Animation, Picture, Zoom};

    let picture = Picture::new().zoom(Zoom::Out(1)).draw(&ash("B3/S23"));
    let film = Animation::new(Picture::new(), 5).to_gif(&gun());
    let found = [picture.unwrap().to_png().unwrap(), film.unwrap()].map(checksum);
    assert_eq!(found, ["aacc794742d5a210", "6c657487a4534d48"]);
}

#[cfg(feature = "serde")]
#[test]
fn the_checkpoint_of_a_search_has_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.json");
    let search = hashlife::SoupSearch::new("é").checkpoint(&path);
    search.run(0..20).unwrap();
    assert_eq!(checksum(fs::read(path).unwrap()), "5ed0e489391f3a2d");
}

/// That is what a thread of macOS has, unless its maker asks for more.
#[test]
fn half_a_mebibyte_of_stack_is_enough_at_any_depth() {
    let work = || {
        for power in (100..=135).step_by(5).chain([600]) {
            let (glider, far) = (glider(), hashlife::BigInt::from(1) << power);
            let moved = glider.advance(&far * 4).unwrap();
            assert_eq!(moved, glider.translate(&far, &far).unwrap());
            let both = (&moved | &glider).unwrap().transform(Symmetry::Rotate180);
            let both = both.unwrap();
            let text = crate::common::text(&both, hashlife::Format::Macrocell);
            assert_eq!(crate::common::parse(&text).digest(), both.digest());
        }
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(work).unwrap().join().unwrap();
}
