//! What is known about each periodic shape, remembered because ash is mostly the same few.

use std::sync::Arc;

use super::apgcode;
use super::cycle::Cycle;
use super::separate::separate;
use super::shape::{Cell, Dot, corners, from_first};
use super::stepper::CellStepper;
use crate::analysis::budget::WorkAccount;
use crate::engine::Engine;
use crate::error::Result;
use crate::store::{Allowance, Map};

/// The species, and the names, start afresh when they have about this many bytes.
const MAX_BYTES: usize = 2 << 20;

/// What separating takes for each cell of each phase.
const SEPARATING_BYTES: usize = 24;

/// A periodic group of cells, the first of which is at (0, 0).
pub(crate) struct Species {
    pub cycle: Cycle,
    /// The box around all the phases.
    pub corners: [Cell; 2],
    /// That of the rule.
    pub reach: i64,
    /// The objects that it consists of.
    pub apgcodes: Vec<String>,
    _memory: Allowance,
}

#[derive(Clone)]
struct Name {
    apgcode: String,
    /// Whether the object was a whole group, and so is known not to come apart.
    is_whole: bool,
}

/// The species met so far under one rule.
pub(crate) struct Catalogue {
    pub stepper: CellStepper,
    /// It holds nothing, and stands for the limit that new species count against.
    memory: Allowance,
    known: Map<Vec<Dot>, Arc<Species>>,
    /// The apgcodes of objects, which turn up in many more groups than there are objects.
    names: Map<Vec<Dot>, Name>,
    bytes: usize,
    name_bytes: usize,
}

impl Catalogue {
    pub fn new(engine: &Engine, stepper: CellStepper) -> Self {
        Self {
            stepper,
            memory: engine.machine.read().allowance(),
            known: Map::default(),
            names: Map::default(),
            bytes: 0,
            name_bytes: 0,
        }
    }

    pub fn allowance(&self) -> Allowance {
        self.memory.another()
    }

    /// Makes what it learns from now on count against this engine's limit.
    pub fn move_to(&mut self, engine: &Engine) {
        self.memory = engine.machine.read().allowance();
    }

    /// The species of `cells`, if alone they come back within `max_period`.
    pub fn look_up(
        &mut self,
        cells: Vec<Dot>,
        max_period: u64,
        account: &mut WorkAccount,
    ) -> Result<Option<Arc<Species>>> {
        if let Some(species) = self.known.get(&cells) {
            return Ok((species.cycle.period() <= max_period).then(|| species.clone()));
        }
        let mut memory = self.allowance();
        let Some(cycle) = Cycle::find(cells, max_period, &self.stepper, &mut memory, account)?
        else {
            return Ok(None);
        };
        let species = Arc::new(Species {
            corners: corners(cycle.phases.iter().flatten().map(|dot| dot.at)),
            reach: self.stepper.stencil.reach,
            apgcodes: self.name_objects(&cycle, account)?,
            cycle,
            _memory: memory,
        });
        if self.bytes > MAX_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        self.bytes += size_of::<Species>() + 2 * species.cycle.weight() * size_of::<Dot>();
        let cells = species.cycle.phases[0].clone();
        self.known.insert(cells, species.clone());
        Ok(Some(species))
    }

    fn name_objects(&mut self, cycle: &Cycle, account: &mut WorkAccount) -> Result<Vec<String>> {
        if let Some(name) = (self.names.get(&cycle.phases[0])).filter(|name| name.is_whole) {
            return Ok(vec![name.apgcode.clone()]);
        }
        let mut memory = self.allowance();
        memory.take(cycle.weight() * SEPARATING_BYTES)?;
        let objects = separate(cycle, &self.stepper, account)?;
        let is_whole = objects.len() == 1;
        let name = |mut cells: Vec<Dot>| {
            from_first(&mut cells);
            if let Some(name) = (self.names.get(&cells)).filter(|_| !is_whole) {
                return Ok(name.apgcode.clone());
            }
            let (stepper, memory) = (&self.stepper, &mut self.allowance());
            let object = Cycle::find(cells, cycle.period(), stepper, memory, account)?;
            let object = object.expect("an object repeats when the group that it is part of does");
            let apgcode = apgcode::name(&object, stepper, account)?;
            let name = Name { apgcode, is_whole };
            if self.name_bytes > MAX_BYTES {
                self.names.clear();
                self.name_bytes = 0;
            }
            // It will turn up in other phases too.
            for mut cells in object.phases.into_iter().step_by(stepper.parity()) {
                self.name_bytes += 64 + name.apgcode.len() + size_of_val(&cells[..]);
                if self.name_bytes <= MAX_BYTES {
                    from_first(&mut cells);
                    self.names.insert(cells, name.clone());
                }
            }
            Ok(name.apgcode)
        };
        objects.into_iter().map(name).collect()
    }
}
