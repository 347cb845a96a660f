//! Sequences of operations on two tiny engines, checked against the naive simulator.
//!
//! Any operation may run out of memory or be refused by a grid, but none may change a pattern that exists.

#![no_main]

mod input;
mod model;
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
#[path = "../../../tests/suite/common/naive/mod.rs"]
mod naive;

use std::thread;

use hashlife::{
    BigInt, Cancel, Control, Engine, ErrorKind, Format, Loader, Pattern, Rect, Result, Symmetry,
};

use input::{Operation, Script};
use model::{Model, block};
use naive::{Cells, InEngine, cells_of};

const MOST_CELLS: usize = 3000;
/// How many cells the simulator handles in one operation.
const NAIVE_WORK: usize = 4000;

#[derive(Clone)]
struct Slot {
    pattern: Pattern,
    model: Model,
}

libfuzzer_sys::fuzz_target!(|script: Script| {
    let engines = script.engines.each_ref().map(|limits| {
        Engine::builder()
            .memory_limit(limits.memory())
            .threads(limits.threads())
            .layers(limits.layers())
            .direct(limits.direct())
            .lattice(limits.lattice())
            .build()
    });
    let Some(first) = allowed(soup(&engines[0], script.first.cells())) else {
        return;
    };
    let mut slots = vec![first; 4];
    for step in &script.steps {
        let [left, right, result] = [0, 2, 4].map(|shift| usize::from(step.slots >> shift & 3));
        let engine = &engines[usize::from(step.slots >> 7)];
        match allowed(apply(&step.operation, &slots[left], &slots[right], engine)) {
            Some(slot) => {
                slot.check();
                if slot.model.cells.len() <= MOST_CELLS {
                    slots[result] = slot;
                }
            }
            None => slots[left].check(),
        }
        for engine in &engines {
            assert!(engine.memory_used() <= engine.memory_limit(), "{engine:?}");
        }
    }
    for slot in &slots {
        slot.check();
        let same = slot.model.cells == slots[0].model.cells
            && slot.pattern.rule() == slots[0].pattern.rule();
        assert_eq!(slot.pattern == slots[0].pattern, same);
    }
    drop(slots);
    engines.iter().for_each(check_recovery);
});

/// With its patterns gone, an engine can do what a new one can.
fn check_recovery(engine: &Engine) {
    let blink = |engine: &Engine| engine.pattern([(0, -1), (0, 0), (0, 1)])?.advance(3);
    match blink(engine) {
        Ok(blinker) => assert_eq!(cells_of(&blinker), block(-1, 0, 3, 1).collect()),
        Err(error) => {
            let new = Engine::builder()
                .memory_limit(engine.memory_limit() / 2)
                .threads(1)
                .build();
            assert!(blink(&new).is_err(), "{error}");
        }
    }
}

fn allowed<T>(outcome: Result<T>) -> Option<T> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => None,
        Err(error) if error.to_string().contains("the grid ") => None,
        outcome => Some(outcome.unwrap()),
    }
}

/// The offsets of a template. Those across a seam are taken from the engine, and checked as cells.
fn places(Slot { pattern, model }: &Slot, template: &Slot, margin: u8) -> Result<Cells> {
    let found = cells_of(&pattern.find(&template.pattern, (margin % 4).into())?);
    if (model.rule.grid).is_none_or(|grid| grid.joining == naive::Joining::Plane) {
        assert_eq!(
            found,
            model.find(&template.model.cells, (margin % 4).into())
        );
    }
    Ok(found)
}

impl Slot {
    fn check(&self) {
        self.model.check(&self.pattern);
    }
}

fn soup(engine: &Engine, cells: Cells) -> Result<Slot> {
    let pattern = engine.pattern(cells.iter().copied())?;
    Ok(Slot {
        pattern,
        model: Model::life(cells),
    })
}

fn apply(operation: &Operation, left: &Slot, right: &Slot, engine: &Engine) -> Result<Slot> {
    let Slot { pattern, model } = left;
    let cells = &model.cells;
    let others = || model.with_cells(right.model.cells.iter().copied()).cells;
    let (pattern, model) = match operation {
        Operation::Soup(seed) => return soup(engine, seed.cells()),
        &Operation::Traffic(seed) => return soup(engine, input::traffic(seed)),
        Operation::Rule(seed) => {
            let rule = seed.rule();
            (
                pattern.with_rule(rule.text.parse()?)?,
                model.with_rule(rule),
            )
        }
        &Operation::Advance(wanted) => {
            let next = model.advance(wanted.into(), NAIVE_WORK);
            (pattern.advance(next.generation - model.generation)?, next)
        }
        &Operation::Fly(wanted) => {
            let next = model.advance(32 * u64::from(1 + wanted % 8), 5 * NAIVE_WORK);
            (pattern.advance(next.generation - model.generation)?, next)
        }
        &Operation::Simulate(steps) => {
            let (mut run, mut model) = (pattern.simulation(), model.clone());
            for wanted in [0, 2, 4, 6].map(|shift| steps >> shift & 3) {
                let next = model.advance(wanted.into(), NAIVE_WORK);
                run.step(next.generation - model.generation)?;
                assert_eq!(run.population(), next.cells.len().into());
                assert_eq!(run.bounding_box(), run.to_pattern()?.bounding_box());
                model = next;
            }
            (run.to_pattern()?, model)
        }
        &Operation::AdvanceTogether(wanted) => {
            let next = model.advance(wanted.into(), NAIVE_WORK);
            (advance_together(pattern, &next, right, engine)?, next)
        }
        &Operation::Leap {
            count,
            exponent,
            reports,
        } => {
            leap(
                pattern,
                u128::from(count) << (exponent % 80),
                reports % 4,
                engine,
            )?;
            return Ok(left.clone());
        }
        Operation::Union => (
            (pattern | &right.pattern)?,
            model.with_cells(cells | &others()),
        ),
        Operation::Intersection => (
            (pattern & &right.pattern)?,
            model.with_cells(cells & &others()),
        ),
        Operation::SymmetricDifference => (
            (pattern ^ &right.pattern)?,
            model.with_cells(cells ^ &others()),
        ),
        Operation::Difference => (
            (pattern - &right.pattern)?,
            model.with_cells(cells - &others()),
        ),
        Operation::Translate(dx, dy) => {
            let (dx, dy) = (dx.get(), dy.get());
            (
                pattern.translate(dx, dy)?,
                model.map(|(x, y)| (x + dx, y + dy)),
            )
        }
        &Operation::FarAndBack(power) => {
            let far = (BigInt::from(1) << power) - 1_u8;
            let away = pattern
                .with_rule(Default::default())?
                .translate(&far, -&far)?;
            let back = away.translate(-&far, &far)?;
            (back.with_rule(pattern.rule().clone())?, model.clone())
        }
        &Operation::Transform(index) => {
            let symmetry = Symmetry::ALL[usize::from(index % 8)];
            (pattern.transform(symmetry)?, model.transform(symmetry))
        }
        Operation::Crop(x, y, width, height) => {
            let [x, y, width, height] = [x.get(), y.get(), width.get().abs(), height.get().abs()];
            let inside = |cell: &(i64, i64)| {
                (x..x + width).contains(&cell.0) && (y..y + height).contains(&cell.1)
            };
            let kept = model.with_cells(cells.iter().copied().filter(inside));
            (pattern.crop(&Rect::new(x, y, width, height))?, kept)
        }
        Operation::Fill {
            x,
            y,
            width,
            height,
            alive,
        } => {
            let [x, y, width, height] =
                [x.get(), y.get(), (width % 40).into(), (height % 40).into()];
            let filled = model.with_cells(block(x, y, width, height)).cells;
            let cells = if *alive {
                cells | &filled
            } else {
                cells - &filled
            };
            (
                pattern.with_rect(&Rect::new(x, y, width, height), *alive)?,
                model.with_cells(cells),
            )
        }
        Operation::Find(template, margin) => {
            let template = soup(engine, &template.cells() | &[(0, 0)].into())?;
            return soup(engine, places(left, &template, *margin)?);
        }
        Operation::Replace(template, replacement, margin) => {
            let old = soup(engine, &template.cells() | &[(0, 0)].into())?;
            let new = soup(engine, replacement.cells())?;
            (
                pattern.replace(&old.pattern, &new.pattern, (margin % 4).into())?,
                model.replace(
                    &places(left, &old, *margin)?,
                    &old.model.cells,
                    &new.model.cells,
                ),
            )
        }
        &Operation::Components(reach) => {
            let mut rest = cells.clone();
            let mut parts = pattern.components((1 + reach % 20).into());
            for part in parts.by_ref().take(8) {
                assert!(cells_of(&part?).iter().all(|cell| rest.remove(cell)));
            }
            assert_eq!(parts.next().transpose()?.is_none(), rest.is_empty());
            return Ok(left.clone());
        }
        Operation::MoveToOtherEngine => (pattern.with_engine(engine)?, model.clone()),
        &Operation::WriteAndRead(as_tree) => {
            let mut text = Vec::new();
            pattern.write(
                &mut text,
                if as_tree {
                    Format::Macrocell
                } else {
                    Format::Rle
                },
            )?;
            (
                Loader::new().engine(engine).parse(text)?.pattern,
                model.clone(),
            )
        }
        Operation::CollectGarbage => {
            engine.collect_garbage()?;
            return Ok(left.clone());
        }
    };
    Ok(Slot { pattern, model })
}

fn advance_together(
    start: &Pattern,
    goal: &Model,
    other: &Slot,
    engine: &Engine,
) -> Result<Pattern> {
    let count = u64::try_from(goal.generation - start.generation()).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            let in_parts = || {
                start
                    .advance(count / 3)?
                    .with_engine(engine)?
                    .advance(count - count / 3)
            };
            allowed(in_parts()).inspect(|pattern| goal.check(pattern));
        });
        scope.spawn(|| {
            let next = other.model.advance(count.min(2), NAIVE_WORK);
            let stepped = other
                .pattern
                .advance(next.generation - other.model.generation);
            allowed(stepped).inspect(|pattern| next.check(pattern));
        });
        scope.spawn(|| {
            allowed(start.engine().collect_garbage());
            allowed(other.pattern.with_engine(start.engine()))
                .inspect(|copy| other.model.check(copy));
        });
        start.advance(count)
    })
}

/// A leap that ends before it is cancelled must agree with the same leap in two parts.
fn leap(start: &Pattern, count: u128, reports: u8, engine: &Engine) -> Result<()> {
    let attempt = |pattern: &Pattern, count: u128| {
        let (cancel, mut seen) = (Cancel::new(), 0_u32);
        let control = Control::new()
            .cancel_on(&cancel)
            .on_progress(move |progress| {
                assert!((0.0..=1.0).contains(&progress.fraction()));
                seen += 1;
                if seen > reports.into() {
                    cancel.cancel();
                }
            });
        pattern.with_control(&control).advance(count)
    };
    let compare = || {
        let whole = attempt(start, count)?;
        let part = attempt(&start.with_engine(engine)?, count / 3)?;
        assert_eq!(attempt(&part, count - count / 3)?, whole);
        Result::<()>::Ok(())
    };
    match compare() {
        Err(error) if error.kind() == ErrorKind::Cancelled => Ok(()),
        outcome => outcome,
    }
}
