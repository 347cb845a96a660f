//! The checkpoint of a soup search: one JSON object, with the search's terms and its census so far.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufReader, BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{SoupCensus, SoupSearch};
use crate::analysis::{Budget, Fate};
use crate::checkpoint::{DEFAULT_INTERVAL, head, refuse};
use crate::error::{Error, Result};
use crate::format::check_writable;
use crate::sys::Instant;
use crate::sys::{Lock, cannot_write, write_atomically};

const FORMAT: &str = "hashlife soups checkpoint";

/// Both have the same fields. The second is for seeds that are an exception to the plan of their
/// symmetry, which in the first stand for soups of the usual plan.
const VERSIONS: [u64; 2] = [1, 2];

#[derive(Clone, Debug, Default)]
pub(super) struct CheckpointOptions {
    path: Option<PathBuf>,
    interval: Option<Duration>,
}

impl SoupSearch {
    /// Keeps the census in this file as the search goes, and when it ends or is cancelled. A search
    /// that finds the file goes on from it, to the same census as an unbroken one.
    ///
    /// Running refuses a file of another seed, rule, symmetry, budget, maximum population or first
    /// soup, one that has more soups than are asked for, and one that another search is using. It
    /// needs the feature `serde`.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("search.json");
    /// let search = hashlife::SoupSearch::new("k_").checkpoint(&path);
    /// search.run(0..10)?;
    /// assert_eq!(search.run(0..20)?, hashlife::SoupSearch::new("k_").run(0..20)?);
    /// assert!(search.rule("B36/S23".parse()?).run(0..30).is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn checkpoint(mut self, path: impl AsRef<Path>) -> Self {
        self.saving.path = Some(path.as_ref().into());
        self
    }

    /// The time from one save of the [`checkpoint`](Self::checkpoint) to the next. The default is
    /// ten minutes.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("search.json");
    /// let hour = std::time::Duration::from_secs(3600);
    /// hashlife::SoupSearch::new("k_").checkpoint(&path).checkpoint_every(hour).run(0..1)?;
    /// assert!(path.exists()); // the end is saved, however soon it comes
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn checkpoint_every(mut self, interval: Duration) -> Self {
        self.saving.interval = Some(interval);
        self
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: String,
    version: u64,
    search: Terms,
    found: Found,
    /// Of `search` and `found`, as one array without spaces.
    sha256: String,
}

/// All that the census depends on.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Terms {
    seed: String,
    rule: String,
    /// The start of the SHA-256 of what the rule does, since two tables may share a name.
    transitions: String,
    symmetry: String,
    first: u64,
    budget: Option<u64>,
    max_population: u64,
}

/// A [`SoupCensus`].
#[derive(Serialize, Deserialize)]
struct Found {
    soups: u64,
    objects: BTreeMap<String, u64>,
    samples: BTreeMap<String, u64>,
    unsettled: BTreeMap<u64, String>,
    out_of_memory: BTreeSet<u64>,
    exploded: BTreeSet<u64>,
    growing: BTreeMap<String, BTreeSet<u64>>,
    longest_lived: Vec<(u64, String)>,
}

#[derive(Debug)]
pub(super) struct CheckpointFile {
    path: PathBuf,
    version: u64,
    terms: Terms,
    interval: Duration,
    last_save: Instant,
    _lock: Option<Lock>,
}

impl CheckpointFile {
    /// Locks the search's checkpoint, if it has one, and reads that into `found` unless it is
    /// missing or empty.
    pub fn open(
        search: &SoupSearch,
        numbers: Range<u64>,
        found: &mut SoupCensus,
    ) -> Result<Option<Self>> {
        let Some(path) = &search.saving.path else {
            return Ok(None);
        };
        check_writable(path)?;
        let file = Self {
            _lock: Lock::take(path).map_err(|error| cannot_write(error, path))?,
            path: path.clone(),
            version: VERSIONS[usize::from(search.symmetry.is_exception(&search.prefix))],
            terms: Terms::of(search, numbers.start)?,
            interval: search.saving.interval.unwrap_or(DEFAULT_INTERVAL),
            last_save: Instant::now(),
        };
        let start = head(path)?;
        if !start.is_empty() {
            *found = file.read(&start)?;
        }
        match numbers.end.saturating_sub(numbers.start) {
            count if count < found.soups => {
                let reason = format!("has {} soups, more than the {count} asked for", found.soups);
                Err(refuse(path, &reason))
            }
            _ => Ok(Some(file)),
        }
    }

    fn read(&self, start: &[u8]) -> Result<SoupCensus> {
        let refusal = |reason: &str| refuse(&self.path, reason);
        let damaged = || refusal("is a checkpoint that has been cut short or changed");
        if memchr::memmem::find(start, FORMAT.as_bytes()).is_none() {
            return Err(refusal("is not the checkpoint of a soup search"));
        }
        let failure = |cause: io::Error| Error::from(cause).context(self.path.display());
        let file = std::fs::File::open(&self.path).map_err(failure)?;
        let text = BufReader::new(encoding_rs_io::DecodeReaderBytes::new(file));
        let value: Value = serde_json::from_reader(text).map_err(|error| match error.is_io() {
            true => failure(error.into()),
            false => damaged(),
        })?;
        if let Some(version) = value["version"]
            .as_u64()
            .filter(|&version| version > VERSIONS[1])
        {
            return Err(refusal(&format!(
                "is a checkpoint of version {version}, which needs a newer hashlife"
            )));
        }
        let contents = Contents::deserialize(value).map_err(|_| damaged())?;
        if !VERSIONS.contains(&contents.version)
            || contents.sha256 != checksum(&contents.search, &contents.found)?
        {
            return Err(damaged());
        }
        let mut terms = contents.search.named().into_iter().zip(self.terms.named());
        match terms.find(|(theirs, ours)| theirs != ours) {
            Some(((name, theirs), (_, ours))) => Err(refusal(&format!(
                "is a checkpoint of another {name}, {theirs:.200} and not {ours:.200}"
            ))),
            None if contents.version < self.version => Err(refusal(
                "is a checkpoint of an earlier hashlife, which made other soups of these seeds than \
                 lifelib does, so its census cannot go on",
            )),
            None if contents.version > self.version => Err(damaged()),
            None => contents.found.into_census().ok_or_else(damaged),
        }
    }

    pub fn is_due(&self) -> bool {
        self.last_save.elapsed() >= self.interval
    }

    pub fn write(&mut self, found: &SoupCensus) -> Result<()> {
        let (search, found) = (self.terms.clone(), Found::of(found.clone()));
        let contents = Contents {
            format: FORMAT.into(),
            version: self.version,
            sha256: checksum(&search, &found)?,
            search,
            found,
        };
        write_atomically(&self.path, |file| {
            let mut file = BufWriter::new(file);
            serde_json::to_writer_pretty(&mut file, &contents).map_err(io::Error::from)?;
            Ok(writeln!(file).and_then(|()| file.flush())?)
        })?;
        self.last_save = Instant::now();
        Ok(())
    }
}

fn checksum(terms: &Terms, found: &Found) -> Result<String> {
    let text = serde_json::to_vec(&(terms, found)).map_err(io::Error::from)?;
    Ok(format!("{:x}", Sha256::digest(text)))
}

impl Terms {
    fn of(search: &SoupSearch, first: u64) -> Result<Self> {
        // Any other rule that can be searched is known by its name.
        let answers: Vec<u8> = match crate::analysis::check_rule(&search.rule)?.tables() {
            Some(tables) => (0..1024)
                .map(|cells| tables[cells / 512].get(cells % 512).into())
                .collect(),
            None => Vec::new(),
        };
        Ok(Self {
            seed: search.prefix.clone(),
            rule: search.rule.to_string(),
            transitions: format!("{:.16x}", Sha256::digest(answers)),
            symmetry: search.symmetry.to_string(),
            first,
            budget: (search.budget != Budget::default()).then(|| search.budget.horizon()),
            max_population: search.max_population,
        })
    }

    /// Each term, as a message names and shows it.
    fn named(&self) -> [(&'static str, String); 7] {
        let budget = self.budget.map(|generations| generations.to_string());
        [
            ("seed", format!("{:?}", self.seed)),
            ("rule", self.rule.clone()),
            ("table with the name of its rule", self.transitions.clone()),
            ("symmetry", self.symmetry.clone()),
            ("first soup", self.first.to_string()),
            ("budget", budget.unwrap_or("the default".into())),
            ("maximum population", self.max_population.to_string()),
        ]
    }
}

impl Found {
    fn of(census: SoupCensus) -> Self {
        let (fates, lifetimes) = (census.unsettled.iter(), census.longest_lived.iter());
        Self {
            unsettled: fates
                .map(|(&number, fate)| (number, fate.to_string()))
                .collect(),
            longest_lived: lifetimes
                .map(|(number, at)| (*number, at.to_string()))
                .collect(),
            soups: census.soups,
            objects: census.objects,
            samples: census.samples,
            out_of_memory: census.out_of_memory,
            exploded: census.exploded,
            growing: census.growing,
        }
    }

    fn into_census(self) -> Option<SoupCensus> {
        let fate = |(number, name): (u64, String)| Some((number, name.parse::<Fate>().ok()?));
        let lifetime = |(number, at): (u64, String)| Some((number, at.parse().ok()?));
        Some(SoupCensus {
            unsettled: self
                .unsettled
                .into_iter()
                .map(fate)
                .collect::<Option<_>>()?,
            longest_lived: self
                .longest_lived
                .into_iter()
                .map(lifetime)
                .collect::<Option<_>>()?,
            soups: self.soups,
            objects: self.objects,
            samples: self.samples,
            out_of_memory: self.out_of_memory,
            exploded: self.exploded,
            growing: self.growing,
        })
    }
}
