//! Finding and replacing a template in any orientation and phase.

use num_bigint::{BigInt, BigUint};

use super::budget::{Budget, WorkAccount};
use super::identify::cycle_search::CycleSearch;
use super::timeline::bisect;
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use crate::record::record;
use crate::rule::Symmetry;
use crate::step::Reporter;
use crate::store::Map;
use crate::tree::Rect;

/// Each phase is a search of its own.
const MAX_PERIOD: u64 = 1 << 12;

/// What a match takes in a list, with two short numbers.
const MATCH_BYTES: usize = 2 * size_of::<Match>();

record! {
    /// A place where a template occurs: advanced by `phase`, then transformed by `symmetry`, and then
    /// translated by (`x`, `y`).
    ///
    /// ```
    /// use hashlife::{Finder, Pattern};
    ///
    /// let (glider, ash) = (Pattern::named("glider")?, Pattern::named("r-pentomino")?.advance(1103)?);
    /// for found in Finder::new(&glider).any_orientation(true).any_phase(true).find(&ash)?.matches {
    ///     let copy = glider.advance(found.phase)?.transform(found.symmetry)?;
    ///     assert!(copy.translate(found.x, found.y)?.is_subset(&ash)?);
    /// }
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Match {
        /// How far the template is moved to the right.
        pub x: BigInt,
        /// How far it is moved down.
        pub y: BigInt,
        /// How it is turned or flipped about (0, 0). Of several that fit, this is the first.
        pub symmetry: Symmetry,
        /// By how many generations it is advanced.
        pub phase: u64,
    }
}

record! {
    /// Where a template occurs in a pattern.
    ///
    /// ```
    /// use hashlife::{Finder, Pattern};
    ///
    /// let ash = Pattern::named("r-pentomino")?.advance(1103)?;
    /// let blocks = Finder::new(&Pattern::named("block")?).limit(3).find(&ash)?;
    /// assert_eq!((blocks.count, blocks.matches.len()), (8_u32.into(), 3));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Matches {
        /// How many matches there are in all.
        pub count: BigUint,
        /// The first of them by y and then by x, up to the [limit](Finder::limit).
        pub matches: Vec<Match>,
    }
}

/// The full way to [find](Pattern::find) or [replace](Pattern::replace) a template: in any
/// orientation and phase, and with a list of which matched.
///
/// ```
/// use hashlife::{Finder, Pattern};
///
/// let ash = Pattern::named("r-pentomino")?.advance(1103)?;
/// let gliders = Finder::new(&Pattern::named("glider")?).any_orientation(true).any_phase(true);
/// assert_eq!(gliders.find(&ash)?.count, 6_u32.into());
/// assert_eq!(gliders.replace(&ash, &"!".parse()?)?.population(), 86_u32.into());
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Finder {
    template: Pattern,
    margin: u32,
    any_orientation: bool,
    any_phase: bool,
    limit: usize,
}

/// One look of a template, and the offsets at which that occurs.
struct Variant {
    symmetry: Symmetry,
    phase: u64,
    cells: Pattern,
    places: Pattern,
}

impl Finder {
    /// One that seeks the template as it is, where nothing touches it.
    ///
    /// ```
    /// let dominoes = hashlife::Finder::new(&"2o!".parse()?).find(&"3o2b2o!".parse()?)?;
    /// assert_eq!(dominoes.matches[0].x, 5.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn new(template: &Pattern) -> Self {
        Self {
            template: template.unwatched(),
            margin: 1,
            any_orientation: false,
            any_phase: false,
            limit: 10_000,
        }
    }

    /// How many columns and rows round each live cell of the template must be otherwise dead. The
    /// default is 1.
    ///
    /// ```
    /// let anywhere = hashlife::Finder::new(&"2o!".parse()?).margin(0);
    /// assert_eq!(anywhere.find(&"3o2b2o!".parse()?)?.count, 3_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Whether the template may be turned and flipped in all eight ways, whatever the rule.
    ///
    /// ```
    /// let finder = hashlife::Finder::new(&"3o!".parse()?).any_orientation(true);
    /// let found = finder.find(&"o$o$o!".parse()?)?;
    /// assert_eq!(found.matches[0].symmetry, hashlife::Symmetry::Rotate90);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn any_orientation(self, any_orientation: bool) -> Self {
        Self {
            any_orientation,
            ..self
        }
    }

    /// Whether the template may be in any phase of its cycle, under the rule of the pattern that is
    /// searched. It then has to be a still life, an oscillator or a spaceship.
    ///
    /// ```
    /// let finder = hashlife::Finder::new(&"3o!".parse()?).any_phase(true);
    /// assert_eq!(finder.find(&"o$o$o!".parse()?)?.matches[0].phase, 1);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn any_phase(self, any_phase: bool) -> Self {
        Self { any_phase, ..self }
    }

    /// The most matches to list. The default is 10,000. All are counted and replaced.
    ///
    /// ```
    /// let found = hashlife::Finder::new(&"o!".parse()?).limit(0).find(&"obo!".parse()?)?;
    /// assert_eq!((found.count, found.matches), (2_u32.into(), vec![]));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Counts the occurrences in `pattern`, and lists the first.
    ///
    /// ```
    /// let found = hashlife::Finder::new(&"o!".parse()?).find(&"$2bo!".parse()?)?;
    /// assert_eq!((&found.matches[0].x, &found.matches[0].y), (&2.into(), &1.into()));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::find`] does. For any phase, it also fails unless the template is in a cycle
    /// of at most 4,096 generations.
    pub fn find(&self, pattern: &Pattern) -> Result<Matches> {
        pattern.control().reporter().part(0.0..1.0, |reporter| {
            let variants = reporter.part(0.0..0.9, |reporter| self.variants(pattern, reporter))?;
            let mut all = pattern.engine().pattern::<i64>([])?;
            for variant in &variants {
                all = (all | &variant.places)?;
            }
            let first = first_cells(&all, self.limit)?;
            let (mut matches, mut memory) =
                (Vec::new(), pattern.read(|store, _| store.allowance()));
            for &Variant {
                symmetry,
                phase,
                ref places,
                ..
            } in &variants
            {
                for (x, y) in (places & &first)?.cells() {
                    reporter.report(0.9)?;
                    memory.take(MATCH_BYTES + (x.bits() + y.bits()) as usize / 8)?;
                    matches.push(Match {
                        x,
                        y,
                        symmetry,
                        phase,
                    });
                }
            }
            matches.sort_by(|a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x)));
            matches.truncate(self.limit);
            let count = variants.iter().map(|it| it.places.population()).sum();
            Ok(Matches { count, matches })
        })
    }

    /// The pattern with `replacement` in place of each match, advanced, transformed and translated as
    /// the template was. All matches are removed before any replacement is added.
    ///
    /// ```
    /// use hashlife::{Finder, Pattern};
    ///
    /// let [old, new, upright]: [Pattern; 3] = ["3o!".parse()?, "4o!".parse()?, "o$o$o!".parse()?];
    /// let longer = Finder::new(&old).any_orientation(true).replace(&upright, &new)?;
    /// assert_eq!(longer, "o$o$o$o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`find`](Self::find) and [`Pattern::replace`] do.
    pub fn replace(&self, pattern: &Pattern, replacement: &Pattern) -> Result<Pattern> {
        pattern.control().reporter().part(0.0..1.0, |reporter| {
            let replacement = pattern.as_template(replacement)?;
            let replacement = replacement.with_generation(self.template.generation())?;
            let mut swaps = Vec::new();
            for variant in reporter.part(0.0..0.6, |reporter| self.variants(pattern, reporter))? {
                let later = |reporter: &mut Reporter<'_>| {
                    replacement.advance_reporting(variant.phase, reporter)
                };
                let new = reporter
                    .part(0.6..0.6, later)?
                    .transform(variant.symmetry)?;
                swaps.push([variant.places, variant.cells, new]);
            }
            reporter.part(0.6..1.0, |reporter| pattern.swap(&swaps, reporter))
        })
    }

    /// Those that occur. No two have the same shape.
    fn variants(&self, pattern: &Pattern, reporter: &mut Reporter<'_>) -> Result<Vec<Variant>> {
        let template = pattern.as_template(&self.template)?;
        let phases = reporter.part(0.0..0.0, |reporter| {
            self.phases(template, pattern, reporter)
        })?;
        let symmetries = &Symmetry::ALL[..if self.any_orientation { 8 } else { 1 }];
        let (mut variants, mut shapes) = (Vec::new(), Map::default());
        let looks = symmetries
            .iter()
            .flat_map(|&symmetry| phases.iter().map(move |it| (symmetry, it)));
        let share = |done: usize| done as f64 / (symmetries.len() * phases.len()) as f64;
        for (done, (symmetry, (phase, cells))) in looks.enumerate() {
            let cells = cells.transform(symmetry)?;
            let corner = cells.bounding_box().unwrap_or(Rect::new(0, 0, 0, 0));
            if shapes
                .insert(cells.translate(-corner.x(), -corner.y())?, ())
                .is_some()
            {
                continue;
            }
            let places = reporter.part(share(done)..share(done + 1), |reporter| {
                pattern.find_reporting(&cells, self.margin, reporter)
            })?;
            if !places.is_empty() {
                variants.push(Variant {
                    symmetry,
                    phase: *phase,
                    cells,
                    places,
                });
            }
        }
        Ok(variants)
    }

    /// Those that can occur in `pattern`, each with its number.
    fn phases(
        &self,
        template: Pattern,
        pattern: &Pattern,
        reporter: &mut Reporter<'_>,
    ) -> Result<Vec<(u64, Pattern)>> {
        if !self.any_phase || template.is_empty() {
            return Ok(vec![(0, template)]);
        }
        let account = WorkAccount::new(
            Budget::generations(MAX_PERIOD),
            &template.fingerprint()?,
            reporter,
        );
        let mut search = CycleSearch::new(&template, account).unless_it_swells();
        let Some((_, repeat)) = search.cycle()?.filter(|(onset, _)| *onset == BigUint::ZERO) else {
            return Err(Error::invalid(format!(
                "the template has no phases: under {:.120} it is no still life, oscillator or \
                 spaceship with a period of up to {MAX_PERIOD}",
                template.rule()
            )));
        };
        // Where empty space blinks, cells are like each other only on the same background.
        let parity = 1 + u64::from(template.rule().transition().alternates());
        let first = u64::from(template.generation().bit(0) != pattern.generation().bit(0)) % parity;
        let phases = (first..repeat.period).step_by(parity as usize);
        (phases.map(|phase| Ok((phase, search.timeline.at(phase, &mut search.account)?)))).collect()
    }
}

/// So many of the cells, by y and then by x.
fn first_cells(all: &Pattern, count: usize) -> Result<Pattern> {
    let Some(bounds) = all
        .bounding_box()
        .filter(|_| all.population() > count.into())
    else {
        return Ok(all.clone());
    };
    let (left, top, width) = (bounds.x(), bounds.y(), bounds.width());
    let before = |rows: &BigInt, columns: &BigInt| {
        all.crop(&Rect::new(left, top, width, rows))?
            | all.crop(&Rect::new(left, top + rows, columns, 1))?
    };
    let is_enough = |rows: &_, columns: &_| Ok(before(rows, columns)?.population() >= count.into());
    let rows = bisect(BigInt::ZERO, bounds.height().clone(), |rows| {
        is_enough(rows, width)
    })?;
    before(
        &rows,
        &bisect(BigInt::ZERO, width.clone(), |columns| {
            is_enough(&rows, columns)
        })?,
    )
}
