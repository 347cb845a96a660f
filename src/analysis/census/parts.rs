//! Where each object of a census is.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use crate::analysis::budget::WorkAccount;
use crate::analysis::objects::ash::Ash;
use crate::analysis::objects::contact::Body;
use crate::analysis::objects::separate::separate;
use crate::analysis::objects::shape::{Cell, Dot, corners, from_first, places};
use crate::analysis::objects::species::{Catalogue, Species};
use crate::error::Result;
use crate::format::common_name;
use crate::record::record;
use crate::store::Map;
use crate::tree::Rect;

/// `bo$2bo$3o!`, from its middle. It moves right and down.
const GLIDER: [(i64, i64); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// What a part's numbers and a short apgcode take beside it.
const HEAP_BYTES: usize = 192;

record! {
    /// An object of a [`Census`](crate::analysis::Census), at the census's generation.
    ///
    /// ```
    /// let census = hashlife::Inquiry::new().parts(true).census(&"bo$2bo$3o!".parse()?)?;
    /// let glider = &census.parts.unwrap()[0];
    /// assert_eq!((glider.name, glider.displacement), (Some("glider"), (1, 1)));
    /// assert_eq!((&glider.lane, &glider.timing), (&Some(0.into()), &Some((-4).into())));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Part {
        /// Its apgcode.
        pub apgcode: String,
        /// Its [common name](common_name), such as `block`, if it has one.
        pub name: Option<&'static str>,
        /// The box around its cells.
        pub bounding_box: Rect,
        /// The fewest generations after which it repeats.
        pub period: u64,
        /// How far it moves right and down in one period.
        pub displacement: (i64, i64),
        /// For a glider, the diagonal that it flies along: x − y if it goes south-east or
        /// north-west, and otherwise x + y. (x, y) is the middle of its box in the phase
        /// `bo$2bo$3o!`, flipped to face its way.
        #[record(LeftOut)]
        pub lane: Option<BigInt>,
        /// For a glider, the generation at which it has that phase with x = 0, or would have had.
        #[record(LeftOut)]
        pub timing: Option<BigInt>,
    }
}

impl Part {
    /// About what it takes in a list.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.heap_bytes()
    }

    fn heap_bytes(&self) -> usize {
        let corner_bits = self.bounding_box.x().bits() + self.bounding_box.y().bits();
        HEAP_BYTES + self.apgcode.len() / 32 * 32 + corner_bits as usize / 128 * 32
    }
}

/// The objects of `ash`, whose time 0 is `generation`, from the top down.
pub(crate) fn parts(
    ash: &Ash,
    generation: &BigUint,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<Vec<Part>> {
    let (mut parts, mut memory) = (Vec::new(), catalogue.allowance());
    let mut known: Map<*const Species, Vec<(Arc<Species>, Cell)>> = Map::default();
    for body in ash.bodies() {
        let key = Arc::as_ptr(&body.species);
        if !known.contains_key(&key) {
            memory.insert(&mut known, key, objects(&body.species, catalogue, account)?)?;
        }
        for ((species, offset), apgcode) in known[&key].iter().zip(&body.species.apgcodes) {
            let object = Body::new(species.clone(), body.locate(*offset));
            let part = part(&object, apgcode, generation);
            memory.take(part.heap_bytes())?;
            memory.push(&mut parts, part)?;
        }
        account.tick(body.species.apgcodes.len())?;
    }
    parts.sort_by(|a: &Part, b: &Part| {
        let (a, b) = (&a.bounding_box, &b.bounding_box);
        (a.y(), a.x()).cmp(&(b.y(), b.x()))
    });
    Ok(parts)
}

/// Each object of a species and its place in it, in the order of the apgcodes.
fn objects(
    group: &Species,
    catalogue: &mut Catalogue,
    account: &mut WorkAccount,
) -> Result<Vec<(Arc<Species>, Cell)>> {
    let objects = separate(&group.cycle, &catalogue.stepper, account)?;
    let look_up = |mut cells: Vec<Dot>| {
        let first = from_first(&mut cells);
        let species = catalogue.look_up(cells, group.cycle.period(), account)?;
        Ok((
            species.expect("an object repeats when its group does"),
            first,
        ))
    };
    objects.into_iter().map(look_up).collect()
}

fn part(object: &Body, apgcode: &str, generation: &BigUint) -> Part {
    let (period, shift) = object.gait();
    let (lane, timing) = glider_track(object, generation).unzip();
    Part {
        apgcode: apgcode.into(),
        name: common_name(apgcode),
        bounding_box: object.bounding_box(&BigInt::ZERO),
        period,
        displacement: (shift.x, shift.y),
        lane,
        timing,
    }
}

/// The lane and the timing, if the object is a glider.
fn glider_track(object: &Body, generation: &BigUint) -> Option<(BigInt, BigInt)> {
    let (
        4,
        way @ Cell {
            x: -1 | 1,
            y: -1 | 1,
        },
    ) = object.gait()
    else {
        return None;
    };
    (0_u32..)
        .zip(&object.species.cycle.phases)
        .find_map(|(time, cells)| {
            let middle = corners(places(cells))[0] + Cell { y: 1, x: 1 };
            let has = |&(x, y): &(i64, i64)| {
                let (y, x) = (y * way.y, x * way.x);
                cells.contains(&(middle + Cell { y, x }).in_state(1))
            };
            (cells.len() == GLIDER.len() && GLIDER.iter().all(has)).then(|| {
                let [x, y] = object.locate(middle);
                (
                    &x - y * way.x * way.y,
                    BigInt::from(generation + time) - x * 4 * way.x,
                )
            })
        })
}
