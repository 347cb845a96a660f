//! Golly's pattern collection, and the files that we write, against `bgolly`.
//!
//! The collection is looked for where Debian installs it, or under `GOLLY_PATTERNS`.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use hashlife::{BigUint, ErrorKind, Format, Loader, Notes, Pattern};

use crate::common::text;

/// Odd, so that it takes steps of several sizes and ends a B0 rule on the live background.
const GENERATIONS: u32 = 301;

fn pattern_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(pattern_files(&path));
        } else if !path
            .extension()
            .is_some_and(|extension| extension == "zip" || extension == "lua" || extension == "py")
        {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The rule as the file spells it, found without the product's readers.
fn rule_in(path: &Path) -> String {
    let mut bytes = fs::read(path).unwrap();
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let packed = std::mem::take(&mut bytes);
        flate2::read::GzDecoder::new(&packed[..])
            .read_to_end(&mut bytes)
            .unwrap();
    }
    let text = String::from_utf8_lossy(&bytes);
    let rule = text.lines().find_map(|line| match line.split_once(' ')? {
        ("#R" | "#GOLLY" | "#RULE", rule) => Some(rule),
        ("x", header) => Some(header.split_once("rule = ")?.1),
        _ => None,
    });
    rule.unwrap_or("B3/S23").trim().to_string()
}

fn collection() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS")
        .unwrap_or("/usr/share/golly/Patterns".into())
        .into()
}

/// What `bgolly` makes of a file at a generation, unless the algorithm refuses it.
///
/// QuickLife writes no macrocell, and its RLE has no position.
fn golly(path: &Path, algorithm: &str, generation: &BigUint) -> Option<Pattern> {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join(if algorithm == "QuickLife" {
        "out.rle"
    } else {
        "out.mc"
    });
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", algorithm, "-m", &generation.to_string()]);
    command
        .arg("-s")
        .arg(collection().join("../Rules/"))
        .arg("-o")
        .arg(&out)
        .arg(path);
    command.output().expect("bgolly must be installed");
    out.exists().then(|| Pattern::load(out).unwrap())
}

/// The runs of a pattern's RLE, which leave out where it is.
fn shape(pattern: &Pattern) -> String {
    text(pattern, Format::Rle)
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect()
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn the_collection_runs_as_in_golly_or_is_refused_by_rule() {
    let (mut matched, mut refused, mut failures) = (0, 0, Vec::new());
    for path in pattern_files(&collection()) {
        let rule = rule_in(&path);
        let agrees = match Loader::new().load(&path) {
            Ok(loaded) => {
                matched += 1;
                let ours = loaded.pattern.advance(GENERATIONS).unwrap();
                let end = ours.generation();
                if rule.contains("History") {
                    golly(&path, "RuleLoader", &end) == Some(ours)
                } else {
                    match golly(&path, "HashLife", &end) {
                        Some(theirs) => theirs == ours,
                        None => shape(&golly(&path, "QuickLife", &end).unwrap()) == shape(&ours),
                    }
                }
            }
            Err(error) => {
                refused += 1;
                let message = error.to_string().replace(&*path.to_string_lossy(), "");
                let name = rule.split(':').next().unwrap();
                error.kind() == ErrorKind::InvalidInput
                    && message.contains(&name[..name.len().min(40)])
                    && golly(&path, "HashLife", &BigUint::ZERO).is_none()
            }
        };
        if !agrees {
            failures.push(format!("{} ({rule})", path.display()));
        }
    }
    println!("{matched} patterns run, {refused} refused");
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(matched > 100 && refused > 0);
}

#[test]
#[ignore = "needs bgolly"]
fn golly_opens_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let mut notes = Notes::default();
    notes.name = Some("3o!".into());
    notes.comments = vec!["x = 1, y = 1\n5 5".into(), "o".repeat(50_000)];
    for source in [
        "!",
        "o!",
        "#CXRLE Pos=-70,1000 Gen=12\nx = 3, y = 3, rule = B36/S23\nb2o$2o$bo90$200b3o!",
        "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!",
        "#CXRLE Pos=-4,-3\nx = 3, y = 3, rule = B2-a3/S23:K9*,7\nbo$2bo$3o!",
    ] {
        let pattern = source.parse::<Pattern>().unwrap().with_notes(notes.clone());
        let later = pattern.advance(5).unwrap();
        for name in ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz"] {
            let path = folder.path().join(name);
            pattern.save(&path).unwrap();
            assert_eq!(
                golly(&path, "HashLife", &later.generation()),
                Some(later.clone()),
                "{name}: {source}"
            );
        }
    }
    let pattern = "b2o$2o$bo3$9b3o!"
        .parse::<Pattern>()
        .unwrap()
        .with_notes(notes);
    for name in ["a.cells", "a.lif"] {
        let path = folder.path().join(name);
        pattern.save(&path).unwrap();
        assert_eq!(
            golly(&path, "HashLife", &BigUint::ZERO),
            Some(pattern.clone()),
            "{name}"
        );
    }
}
