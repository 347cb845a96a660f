//! Asks `bgolly`. Golly's files are looked for where Debian installs them, or around
//! `GOLLY_PATTERNS`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hashlife::{BigUint, Format, Loader, Pattern, Rule};
use tempfile::TempDir;

use super::text;

pub fn collection() -> PathBuf {
    let named = std::env::var_os("GOLLY_PATTERNS");
    named.unwrap_or("/usr/share/golly/Patterns".into()).into()
}

pub fn rules_folder() -> PathBuf {
    collection().join("../Rules/")
}

/// The program, with a folder to work in and one for its rules.
pub struct Golly {
    folder: TempDir,
    rules: PathBuf,
}

impl Golly {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            rules: rules_folder(),
        }
    }

    pub fn with_rule_file(name: &str, text: &str) -> Self {
        let mut golly = Self::new();
        fs::write(golly.path(name), text).unwrap();
        golly.rules = golly.path("");
        golly
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What an algorithm makes of a file at a generation, read under `rule`, unless it refuses.
    ///
    /// Only those that hash write macrocell, and the others' RLE has no position.
    pub fn run(&self, path: &Path, algorithm: &str, rule: &Rule, to: &BigUint) -> Option<Pattern> {
        let out = self.path(if hashes(algorithm) {
            "out.mc"
        } else {
            "out.rle"
        });
        let _ = fs::remove_file(&out);
        let mut command = Command::new("bgolly");
        command.args(["-q", "-q", "-a", algorithm, "-m", &to.to_string()]);
        command
            .arg("-s")
            .arg(&self.rules)
            .arg("-o")
            .arg(&out)
            .arg(path);
        command.output().expect("bgolly must be installed");
        let loader = Loader::new().rule(rule.clone());
        out.exists().then(|| loader.load(out).unwrap().pattern)
    }

    /// Whether the first algorithm that takes the file comes to `ours`.
    pub fn agrees(&self, path: &Path, ours: &Pattern) -> bool {
        let name = ours.rule().to_string();
        let algorithms: &[&str] = match name.as_bytes() {
            [b'R', b'1'..=b'9', ..] => &["Larger than Life"],
            _ if ours.rule().states() == 2 => &["HashLife", "QuickLife", "RuleLoader"],
            _ => &["Generations", "JvN", "RuleLoader"],
        };
        let verdict = algorithms.iter().find_map(|&algorithm| {
            let theirs = self.run(path, algorithm, ours.rule(), &ours.generation())?;
            // On an unbounded grid, Golly puts the cells of an MCell file where it likes.
            let is_loose = ours.rule().grid().is_none() && path.ends_with("a.mcl");
            Some(match hashes(algorithm) && !is_loose {
                true => theirs == *ours,
                false => shape(&theirs) == shape(ours),
            })
        });
        verdict.unwrap_or_else(|| panic!("bgolly refuses {} under {name}", path.display()))
    }
}

fn hashes(algorithm: &str) -> bool {
    !["QuickLife", "Larger than Life"].contains(&algorithm)
}

/// A pattern's RLE, without where it is.
fn shape(pattern: &Pattern) -> String {
    let rle = text(pattern, Format::Rle);
    rle.lines().filter(|line| !line.starts_with('#')).collect()
}
