//! What a pattern leaves behind, and when.

mod observed;
pub(super) mod onset;
pub(super) mod parts;
pub(super) mod settle;

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::budget::WorkAccount;
use super::inquiry::Inquiry;
use super::objects::cycle::MAX_CELLS;
use super::proof::workshop::Workshop;
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::record::describe::commonest_first;
use crate::record::{choice, record};

use observed::{Observed, Recorded};
use onset::onset;
use parts::{Part, parts};
use settle::{Ending, settle};

choice! {
    /// How a census ended. It prints as `settled`, `growing` or `unsettled`.
    ///
    /// ```
    /// let census = "3o!".parse::<hashlife::Pattern>()?.census()?;
    /// assert_eq!(census.fate, hashlife::analysis::Fate::Settled);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Fate {
        /// Only still lifes, oscillators and spaceships are left, and they will never interact.
        Settled = "settled",
        /// The [`Budget`](crate::Budget) ran out with the population rising steadily, as that of a
        /// gun or a puffer does. This is an observation: it does not prove that the growth never
        /// ends.
        Growing = "growing",
        /// The [`Budget`](crate::Budget) ran out.
        Unsettled = "unsettled",
    }
}

/// Reads a fate as it prints.
///
/// ```
/// use hashlife::analysis::Fate;
///
/// assert_eq!("growing".parse::<Fate>()?, Fate::Growing);
/// # Ok::<(), hashlife::Error>(())
/// ```
impl std::str::FromStr for Fate {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::from_word(name).ok_or_else(|| crate::Error::invalid(format!("{name:?} is no fate")))
    }
}

record! {
    /// The objects that a pattern settles into.
    ///
    /// ```
    /// let traffic_light = "3o$bo!".parse::<hashlife::Pattern>()?.census()?;
    /// assert_eq!(traffic_light.objects["xp2_7"], 4);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Census {
        /// Whether the pattern settled.
        pub fate: Fate,
        /// If it did, the first generation from which it is nothing but the objects, each running as
        /// it would alone. This is not before the pattern's own generation.
        pub settled_at: Option<BigUint>,
        /// How many there are of each object, by apgcode. Empty unless the pattern settled.
        #[record(CommonestFirst)]
        pub objects: BTreeMap<String, u64>,
        /// The generation at which the census stopped.
        pub generation: BigUint,
        /// The population at that generation.
        pub population: BigUint,
        /// Each object at that generation, from the top down, if they were
        /// [asked for](Inquiry::parts). Empty unless the pattern settled.
        #[record(LeftOut)]
        pub parts: Option<Vec<Part>>,
    }
}

impl Census {
    /// The apgcodes and counts of [`objects`](Self::objects), the commonest first. Those that are
    /// as common as each other are in the order of their apgcodes.
    ///
    /// ```
    /// let census = "b2o$2o$bo!".parse::<hashlife::Pattern>()?.census()?;
    /// assert_eq!(census.commonest_first()[..2], [("xs4_33", 8), ("xq4_153", 6)]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn commonest_first(&self) -> Vec<(&str, u64)> {
        commonest_first(&self.objects)
    }
}

impl Pattern {
    /// Runs the pattern until it settles, within the default [`Budget`](crate::Budget), and counts
    /// the objects.
    ///
    /// Spaceships may escape, but one that will hit something, however far away, is followed
    /// there. Objects are as small as they can be: a pulsar is one, and a bi-block two.
    ///
    /// ```
    /// let census = "b2o$2o$bo!".parse::<hashlife::Pattern>()?.census()?;
    /// assert_eq!(census.settled_at, Some(1103_u32.into()));
    /// assert_eq!((census.objects["xs4_33"], census.objects["xq4_153"]), (8, 6));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) on a bounded grid, or under a
    /// rule table, a rule of triangles or one with a range over 16, with
    /// [`Limit`](crate::ErrorKind::Limit) if the pattern is not growing but keeps more than
    /// 2<sup>22</sup> cells, and as [`advance`](Self::advance) does. Running out of budget is not
    /// an error.
    pub fn census(&self) -> Result<Census> {
        Inquiry::new().census(self)
    }
}

pub(super) fn census(
    start: &Pattern,
    workshop: &mut Workshop,
    with_parts: bool,
    account: &mut WorkAccount,
) -> Result<Census> {
    let (proved, catalogue) = workshop.prove(start, true, account)?;
    let recorded = proved.map(|proved| Recorded::new(proved, start.generation(), account));
    let (mut recorded, mut tree) = (recorded.transpose()?, start.clone());
    let pattern: &mut dyn Observed = match &mut recorded {
        Some(recorded) => recorded,
        None => &mut tree,
    };
    let ending = settle(pattern, catalogue, account)?;
    let mut census = Census {
        fate: Fate::Unsettled,
        settled_at: None,
        objects: BTreeMap::new(),
        generation: pattern.generation(),
        population: pattern.population(),
        parts: with_parts.then(Vec::new),
    };
    match ending {
        Ending::Settled(mut ash) => {
            let end = &census.generation - start.generation();
            let age = match &recorded {
                Some(recorded) => recorded.onset.into(),
                None => onset(start, &ash, BigUint::ZERO..end, account)?,
            };
            census.fate = Fate::Settled;
            census.settled_at = Some(start.generation() + age);
            census.objects = ash.objects();
            if with_parts {
                if let Some(recorded) = &recorded {
                    ash = recorded.placed(&ash);
                }
                let list =
                    |account: &mut WorkAccount| parts(&ash, &census.generation, catalogue, account);
                census.parts = Some(account.with_room(start.engine(), list)?);
            }
        }
        Ending::Growing | Ending::Exploded => census.fate = Fate::Growing,
        Ending::Unsettled => {}
        Ending::TooLarge => {
            return Err(Error::limit(format!(
                "gave up at generation {}: the pattern has {} cells, and a census separates at \
                 most {MAX_CELLS}",
                census.generation, census.population
            )));
        }
    }
    Ok(census)
}
