//! The work of `evolve` and `game_of_life`, whose arguments plain Python has put in order.

use hashlife::{Control, Edges, Evolve, Rule};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::engine::Engine;
use crate::error::Raise;
use crate::memory::Items;
use crate::reading::{Folders, Reading};
use crate::values::{Int, invalid};
use crate::work::{self, Hook};

/// Up to so many cells times generations are brief work.
const FEW_CELLS: usize = 1 << 22;

/// All that is given beside the boards, the result and `progress`.
#[derive(FromPyObject)]
pub struct Options<'py>(
    [usize; 2],
    Int,
    Option<String>,
    Option<Folders>,
    Option<String>,
    Option<Bound<'py, Engine>>,
);

struct Settings {
    size: [usize; 2],
    generations: Int,
    rule: Rule,
    edges: Option<Edges>,
    engine: Option<hashlife::Engine>,
}

impl Settings {
    fn new(py: Python<'_>, options: Options<'_>) -> PyResult<Self> {
        let Options(size, generations, rule, rules, edges, engine) = options;
        Ok(Self {
            size,
            generations,
            rule: Reading::new(rule.as_deref(), rules)
                .rule(py)?
                .unwrap_or_default(),
            edges: edges.map(|edges| edges.parse()).transpose().raise()?,
            engine: engine.map(|engine| Engine::or_new(Some(engine.get()))),
        })
    }

    fn is_brief(&self, cells: usize) -> bool {
        let most = FEW_CELLS / cells.max(4096);
        matches!(self.generations, Int::Small(count) if count < most as i64)
    }

    fn evolve<'a>(self, boards: &'a [u8], control: &Control) -> Evolve<'a> {
        let all = hashlife::evolve(boards, self.size[0], self.size[1], self.generations.big());
        let all = self.engine.iter().fold(all.rule(self.rule), Evolve::engine);
        self.edges
            .into_iter()
            .fold(all, Evolve::edges)
            .with_control(control)
    }
}

enum Out {
    Last(Items<u8>),
    All(Items<u8>),
    Population(Items<u64>),
}

/// On arrays.
#[pyfunction]
pub fn evolve_array(
    boards: &Bound<'_, PyAny>,
    record: &str,
    out: &Bound<'_, PyAny>,
    options: Options<'_>,
    progress: Hook<'_>,
) -> PyResult<()> {
    let (py, boards) = (out.py(), Items::of(boards)?);
    let settings = Settings::new(py, options)?;
    let mut out = match record {
        "last" => Out::Last(Items::for_writing(out, Some(&boards))?),
        "all" => Out::All(Items::for_writing(out, Some(&boards))?),
        "population" => Out::Population(Items::for_writing(out, Some(&boards))?),
        _ => return Err(invalid(format_args!("nothing is recorded as {record:?}"))),
    };
    let is_brief = settings.is_brief(boards.get().len());
    work::to_the_end(
        py,
        progress,
        move || is_brief,
        move |control| {
            let evolve = settings.evolve(boards.get(), control);
            match &mut out {
                Out::Last(out) => evolve.last_into(out.get_mut()),
                Out::All(out) => evolve.all_into(out.get_mut()),
                Out::Population(out) => evolve.population_into(out.get_mut()),
            }
        },
    )
}

/// On one board of bytes, which needs no NumPy.
#[pyfunction]
pub fn evolve_bytes(
    py: Python<'_>,
    board: PyBackedBytes,
    options: Options<'_>,
    progress: Hook<'_>,
) -> PyResult<Vec<u8>> {
    let settings = Settings::new(py, options)?;
    let is_brief = settings.is_brief(board.len());
    work::to_the_end(
        py,
        progress,
        move || is_brief,
        move |control| settings.evolve(&board, control).last(),
    )
}
