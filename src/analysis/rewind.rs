//! Going back in time, for patterns whose objects each run as they would alone.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::ToPrimitive;

use super::ash::{Ash, SHORT_WINDOW};
use super::atlas::Atlas;
use super::budget::{Budget, Meter};
use super::contact::Body;
use super::cycle::MAX_CELLS;
use super::identify::Search;
use super::settle::check_rule;
use super::shape::{Cell, clusters, from_first};
use super::species::Catalogue;
use super::survey::Survey;
use crate::error::{Error, Result};
use crate::format::common_name;
use crate::integer::Integer;
use crate::pattern::{Pattern, generation_count};
use crate::step::Control;
use crate::tree::Rect;

/// Objects that pass each other may throw a spark, which has this long to die away.
const SPARK_LIFE: u32 = 64;

/// A message names no more objects than this.
const MAX_NAMED: usize = 3;

impl Pattern {
    /// The pattern `generations` earlier, with each spaceship and oscillator moved back on its own.
    ///
    /// They may be about to collide, as in a glider synthesis. The result is checked by running it
    /// forward. Its generation is that much lower, but not below 0, or 1 where the parity matters.
    ///
    /// ```
    /// let glider = hashlife::Pattern::named("glider")?;
    /// assert_eq!(glider.rewind(400)?, glider.translate(-100, -100)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput), naming the cause, if some cells
    /// are no periodic object or two objects would have collided. Where a [census](Self::census) is
    /// refused, the whole pattern has to be one such object. Fails as [`advance`](Self::advance)
    /// does, too.
    pub fn rewind(&self, generations: impl Integer) -> Result<Self> {
        self.rewind_with(generations, &mut Control::new())
    }

    /// Like [`rewind`](Self::rewind), with a way to cancel.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.rewind_with(2, &mut hashlife::Control::new())?, blinker);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`rewind`](Self::rewind) does, and when it is cancelled.
    pub fn rewind_with(
        &self,
        generations: impl Integer,
        control: &mut Control<'_>,
    ) -> Result<Self> {
        let count = generation_count(generations.into_big())?;
        if count == BigUint::ZERO {
            return Ok(self.clone());
        }
        control.part(0.0..1.0, |control| {
            let meter = &mut Meter::without_limits(control);
            let by_objects =
                meter.with_room(self.engine(), |meter| by_objects(self, &count, meter))?;
            let earlier = match by_objects {
                Ok(earlier) => earlier,
                Err(cause) => {
                    as_a_whole(self, &count, control)?.ok_or_else(|| refusal(&count, &cause))?
                }
            };
            let earlier = dated(earlier, self, &-BigInt::from(count.clone()))?;
            match earlier.advance_with(&count, control)? == *self {
                true => Ok(earlier.with_notes_of(self)),
                false => Err(refusal(
                    &count,
                    "its objects would have disturbed each other",
                )),
            }
        })
    }
}

fn refusal(count: &BigUint, cause: &str) -> Error {
    Error::invalid(format!("cannot rewind by {count}: {cause}"))
}

/// `cells` at the generation that is `time` after that of `now`, or the first like it if that is
/// negative.
fn dated(cells: Pattern, now: &Pattern, time: &BigInt) -> Result<Pattern> {
    let generation = BigInt::from(now.generation()) + time;
    let parity = u8::from(now.rule().transition().alternates() && generation.is_odd());
    cells.with_generation(generation.max(parity.into()))
}

/// The cells `count` generations ago, if the whole pattern is in a cycle.
fn as_a_whole(
    now: &Pattern,
    count: &BigUint,
    control: &mut Control<'_>,
) -> Result<Option<Pattern>> {
    control.part(0.0..0.5, |control| {
        let mut search = Search::new(
            now,
            Meter::new(Budget::default(), &Survey::of(now)?, control),
        );
        let identity = search.run()?;
        let cycle = identity.period.zip(identity.displacement);
        let Some((period, (dx, dy))) = cycle.filter(|_| identity.onset == Some(now.generation()))
        else {
            return Ok(None);
        };
        let (laps, phase) = (-BigInt::from(count.clone())).div_mod_floor(&period.into());
        let phase = search.meter.advance(now, phase.into_parts().1)?;
        phase.translate(&laps * dx, laps * dy).map(Some)
    })
}

/// The cells `count` generations ago, or why the pattern cannot be taken apart into objects.
fn by_objects(
    now: &Pattern,
    count: &BigUint,
    meter: &mut Meter,
) -> Result<Result<Pattern, String>> {
    let stepper = check_rule(now.rule())
        .ok()
        .filter(|_| now.population() <= MAX_CELLS.into());
    let Some(stepper) = stepper else {
        return Ok(Err("the pattern is not in a cycle as a whole, and its rule or its size allows no census of its objects".into()));
    };
    // Objects are known by their cells at an even generation.
    let lead = u32::from(stepper.blinks() && now.generation().bit(0));
    let even = meter.advance(now, lead.into())?;
    let ash = match objects(&even, &mut Catalogue::new(now.engine(), stepper), meter)? {
        Ok(ash) => ash,
        Err(misfit) => {
            return Ok(Err(format!(
                "the cells in the box {misfit} are no still life, oscillator or spaceship"
            )));
        }
    };
    let (start, end) = (-BigInt::from(count + lead), -BigInt::from(lead));
    // A collision is sought where it can be. Running through one could take for ever.
    let mut contacts = ash.contacts(&start, meter)?;
    contacts.insert((&end - SPARK_LIFE).max(start.clone()));
    let past = Past { ash, even };
    for time in contacts.range(..end.clone()).rev() {
        let span = (&end - time)
            .to_u32()
            .map_or(SPARK_LIFE, |span| span.min(SPARK_LIFE));
        if past.surprises(time, span, meter)?.is_empty() {
            continue;
        }
        for time in (0..span).rev().map(|step| time + step) {
            let surprises = past.surprises(&time, 1, meter)?;
            if let Some((x, y)) = surprises.cells().next() {
                let (names, most) = (past.names_near(&x, &y, &time), &end - &time - 1);
                return Err(refusal(
                    count,
                    &format!("{names} would have collided, so it goes back by {most} at most"),
                ));
            }
        }
    }
    past.at(&start, meter).map(Ok)
}

/// The bodies of a pattern, which may be about to collide, or the box around cells that are none.
fn objects(
    pattern: &Pattern,
    catalogue: &mut Catalogue,
    meter: &mut Meter,
) -> Result<Result<Ash, Rect>> {
    if let Ok(ash) = Ash::take_apart(pattern, catalogue, meter)? {
        return Ok(Ok(ash));
    }
    // That groups cells by their future. So spaceships are taken out first, by their looks.
    let mut memory = catalogue.allowance();
    let (atlas, cells) = Atlas::of(pattern, &mut memory, meter)?;
    let mut ships = Vec::new();
    let mut take_ship = |mut cells: Vec<Cell>, meter: &mut Meter| {
        let place = atlas.locate(from_first(&mut cells));
        let species = catalogue.look_up(cells, SHORT_WINDOW, meter)?;
        let ship = species
            .clone()
            .filter(|species| species.cycle.shift != Cell::ZERO);
        ships.extend(ship.map(|species| Body::new(species, place)));
        Ok::<_, Error>(species.is_some())
    };
    for cluster in clusters(&cells, true, meter)? {
        if !take_ship(cluster.clone(), meter)? {
            for piece in clusters(&cluster, false, meter)? {
                take_ship(piece, meter)?;
            }
        }
    }
    let ship_cells = ships.iter().flat_map(|ship| ship.cells(&BigInt::ZERO));
    let rest = (pattern - pattern.engine().pattern(ship_cells)?)?;
    Ok(Ash::take_apart(&rest, catalogue, meter)?.map(|ash| ash.and(ships)))
}

/// The objects of a pattern, each left to itself.
struct Past {
    ash: Ash,
    /// The pattern at the ash's time 0.
    even: Pattern,
}

impl Past {
    fn at(&self, time: &BigInt, meter: &mut Meter) -> Result<Pattern> {
        dated(self.ash.at(time, &self.even, meter)?, &self.even, time)
    }

    /// The cells that are not as foretold when the objects at `time` run together for `span`.
    fn surprises(&self, time: &BigInt, span: u32, meter: &mut Meter) -> Result<Pattern> {
        let before = self.at(time, meter)?;
        meter.advance(&before, span.into())? ^ self.at(&(time + span), meter)?
    }

    /// The bodies that have a neighbour of (`x`, `y`) at `time`, each with its place at time 0.
    fn names_near(&self, x: &BigInt, y: &BigInt, time: &BigInt) -> String {
        let block = Rect::new(x, y, 1, 1).widened(1);
        let near = self
            .ash
            .bodies()
            .iter()
            .filter(|body| body.cells(time).any(|(x, y)| block.contains(x, y)));
        let describe = |body: &Body| {
            let name = match &body.species.apgcodes[..] {
                [code] => common_name(code).unwrap_or(code),
                _ => "group of objects",
            };
            let place = body.bounding_box(&BigInt::ZERO);
            format!("the {name:.60} at ({}, {})", place.x(), place.y())
        };
        Vec::from_iter(near.take(MAX_NAMED).map(describe)).join(" and ")
    }
}
