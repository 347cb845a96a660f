//! Going back in time, for patterns whose objects each run as they would alone.

mod untangle;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer as _;
use num_traits::ToPrimitive;

use super::budget::{Budget, WorkAccount};
use super::census::settle::check_rule;
use super::identify::cycle_search::{CycleSearch, Repeat};
use super::objects::ash::Ash;
use super::objects::contact::Body;
use super::objects::cycle::MAX_CELLS;
use super::objects::shape::Cell;
use super::objects::species::Catalogue;
use super::tiled_plane::TiledPlane;
use crate::error::{Error, Result};
use crate::format::common_name;
use crate::integer::Integer;
use crate::pattern::{Pattern, generation_count};
use crate::step::Reporter;
use crate::tree::Rect;
use untangle::untangle;

/// Objects that pass each other may throw a spark, which has this long to die away.
const SPARK_LIFE: u32 = 64;

/// A message names no more objects than this.
const MAX_NAMED: usize = 3;

/// The cells of an earlier time, or why none were found.
type Earlier = Result<Pattern, String>;

impl Pattern {
    /// The pattern `generations` earlier, with each spaceship and oscillator moved back on its own.
    ///
    /// They may be about to collide, as in a glider synthesis. The result is checked by running it
    /// forward. Its generation is that much lower, but not below 0, or 1 where the parity matters.
    /// The marks of History and its kin have no past, so the result has the living cells alone.
    ///
    /// ```
    /// let glider = hashlife::Pattern::named("glider")?;
    /// assert_eq!(glider.rewind(400)?, glider.translate(-100, -100)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput), naming the cause, if two objects
    /// would have collided, or the search gives up on cells that it cannot take for periodic objects.
    /// Under a rule that allows no [census](Self::census), the whole pattern has to be one such object.
    /// Fails as [`advance`](Self::advance) does, too.
    pub fn rewind(&self, generations: impl Integer) -> Result<Self> {
        let reporter = &mut self.control().reporter();
        let count = generation_count(generations.into_big())?;
        let now = &self.without_marks()?;
        if count == BigUint::ZERO {
            return Ok(now.clone());
        }
        reporter.part(0.0..1.0, |reporter| {
            let earlier = match TiledPlane::of(now.rule()) {
                Some(tiled) => on_a_grid(now, &tiled, &count, reporter)?,
                None => on_the_plane(now, &count, reporter)?,
            };
            let earlier = earlier.map_err(|cause| refusal(&count, &cause))?;
            let earlier = dated(earlier, now, &-BigInt::from(count.clone()))?;
            match earlier.advance_reporting(&count, reporter)? == *now {
                true => Ok(earlier.with_notes_of(now)),
                false => Err(refusal(
                    &count,
                    "its objects, each moved back on its own, do not lead here",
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

fn on_the_plane(now: &Pattern, count: &BigUint, reporter: &mut Reporter<'_>) -> Result<Earlier> {
    if check_rule(now.rule()).is_err() || now.population() > MAX_CELLS.into() {
        return Ok(as_a_whole(now, count, reporter)?.map_err(|cause| {
            format!("{cause}, and its rule or its size allows no census of its objects")
        }));
    }
    let account = &mut WorkAccount::without_limits(reporter);
    match account.with_room(now.engine(), |account| by_objects(now, count, account))? {
        // Objects that meet again and again may be one machine.
        Err(cause) => Ok(as_a_whole(now, count, reporter)?.map_err(|_| cause)),
        earlier => Ok(earlier),
    }
}

/// Unless the grid is in a cycle, its cells go back on the plane and are wrapped round it again.
fn on_a_grid(
    now: &Pattern,
    tiled: &TiledPlane,
    count: &BigUint,
    reporter: &mut Reporter<'_>,
) -> Result<Earlier> {
    let whole = as_a_whole(now, count, reporter)?;
    if whole.is_ok() {
        return Ok(whole);
    }
    let Some(unfolded) = tiled.unfold(now, &mut WorkAccount::without_limits(reporter))? else {
        return Ok(whole);
    };
    let earlier = match on_the_plane(&unfolded, count, reporter)? {
        Ok(earlier) => tiled.fold(&earlier)?,
        cause => return Ok(cause),
    };
    Ok(match earlier {
        Some(earlier) => Ok(earlier.with_rule(now.rule().clone())?),
        None => Err(format!(
            "it would have had cells beyond the edge of {}",
            tiled.grid
        )),
    })
}

/// If the whole pattern is in a cycle.
fn as_a_whole(now: &Pattern, count: &BigUint, reporter: &mut Reporter<'_>) -> Result<Earlier> {
    reporter.part(0.0..0.5, |reporter| {
        let account = WorkAccount::new(Budget::default(), &now.fingerprint()?, reporter);
        let mut search = CycleSearch::new(now, account).unless_it_swells();
        let Some((onset, Repeat { period, shift })) = search.cycle()? else {
            return Ok(Err(format!(
                "gave up looking for a cycle of the whole pattern after {} generations",
                search.reached
            )));
        };
        if onset != BigUint::ZERO {
            return Ok(Err("the pattern is not in a cycle as a whole".into()));
        }
        let (laps, phase) = (-BigInt::from(count.clone())).div_mod_floor(&period.into());
        let phase = search.account.advance(now, phase.into_parts().1)?;
        phase.translate(&laps * shift.0, laps * shift.1).map(Ok)
    })
}

/// For a pattern that allows a census.
fn by_objects(now: &Pattern, count: &BigUint, account: &mut WorkAccount) -> Result<Earlier> {
    let stepper = check_rule(now.rule())?;
    // Objects are known by their cells at an even generation.
    let lead = u32::from(stepper.blinks && now.generation().bit(0));
    let even = account.advance(now, lead.into())?;
    let ash = match objects(&even, &mut Catalogue::new(now.engine(), stepper), account)? {
        Ok(ash) => ash,
        Err(misfit) => {
            return Ok(Err(format!(
                "gave up on the cells in the box {misfit}, in which it found no still life, \
                 oscillator or spaceship to move back"
            )));
        }
    };
    let (start, end) = (-BigInt::from(count + lead), -BigInt::from(lead));
    // A collision is sought where it can be. Running through one could take for ever.
    let mut contacts = ash.contacts(&start, account)?;
    contacts.insert((&end - SPARK_LIFE).max(start.clone()));
    let isolated = IsolatedObjects { ash, even };
    for time in contacts.range(..end.clone()).rev() {
        let span = (&end - time)
            .to_u32()
            .map_or(SPARK_LIFE, |span| span.min(SPARK_LIFE));
        if isolated.surprises(time, span, account)?.is_empty() {
            continue;
        }
        for time in (0..span).rev().map(|step| time + step) {
            let surprises = isolated.surprises(&time, 1, account)?;
            if let Some((x, y)) = surprises.cells().next() {
                let (names, most) = (isolated.names_near(&x, &y, &time), &end - &time - 1);
                return Ok(Err(format!(
                    "{names} would have collided, so it goes back by {most} at most"
                )));
            }
        }
    }
    isolated.at(&start, account).map(Ok)
}

/// The bodies of a pattern, which may be about to collide, or the box around cells in which none
/// was found.
fn objects(
    pattern: &Pattern,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<Result<Ash, Rect>> {
    let mut misfit = match Ash::take_apart(pattern, catalogue, account)? {
        Ok(ash) => return Ok(Ok(ash)),
        Err(misfit) => misfit,
    };
    // `take_apart` is better at long periods, so it gets another try once the ships are out.
    let (bodies, is_whole) = untangle(pattern, catalogue, account)?;
    let (ships, others): (Vec<_>, Vec<_>) =
        (bodies.into_iter()).partition(|body| body.gait().1 != Cell::ZERO);
    if !ships.is_empty() {
        let ship_cells = ships.iter().flat_map(|ship| ship.cells(&BigInt::ZERO));
        let rest = (pattern - pattern.of_states(ship_cells)?)?;
        match Ash::take_apart(&rest, catalogue, account)? {
            Ok(ash) => return Ok(Ok(ash.and(ships))),
            Err(smaller) => misfit = smaller,
        }
    }
    Ok((is_whole.then(|| Ash::of(others).and(ships))).ok_or(misfit))
}

/// The objects of a pattern, each left to itself.
struct IsolatedObjects {
    ash: Ash,
    /// The pattern at the ash's time 0.
    even: Pattern,
}

impl IsolatedObjects {
    fn at(&self, time: &BigInt, account: &mut WorkAccount) -> Result<Pattern> {
        dated(self.ash.at(time, &self.even, account)?, &self.even, time)
    }

    /// The cells that are not as foretold when the objects at `time` run together for `span`.
    fn surprises(&self, time: &BigInt, span: u32, account: &mut WorkAccount) -> Result<Pattern> {
        let before = self.at(time, account)?;
        let after = account.advance(&before, span.into())?;
        let foretold = self.at(&(time + span), account)?;
        after.unmatched_in(&foretold)? | foretold.unmatched_in(&after)?
    }

    /// The bodies that have a neighbour of (`x`, `y`) at `time`, each with its place at time 0.
    fn names_near(&self, x: &BigInt, y: &BigInt, time: &BigInt) -> String {
        let block = Rect::new(x, y, 1, 1).widened(self.even.rule().transition().reach());
        let near = self
            .ash
            .bodies()
            .iter()
            .filter(|body| body.cells(time).any(|(x, y, _)| block.contains(x, y)));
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
