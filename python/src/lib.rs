//! The native part of the Python module `hashlife`.
//!
//! It converts values and keeps the interpreter responsive; the library does all the rest. Plain
//! Python, in `python/hashlife`, has the exceptions, the result types and all that touches NumPy.

mod analysis;
mod boards;
mod cells;
mod each;
mod engine;
mod error;
mod files;
mod functions;
mod iterators;
mod memory;
mod node;
mod pattern;
mod pictures;
mod reading;
mod records;
mod simulation;
mod soups;
mod termination;
mod values;
mod work;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[pymodule]
fn _hashlife(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    let symmetries = hashlife::Symmetry::ALL.map(|symmetry| symmetry.to_string());
    module.add("SYMMETRIES", PyTuple::new(module.py(), symmetries)?)?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<node::Node>()?;
    module.add_class::<pattern::Pattern>()?;
    module.add_class::<simulation::Simulation>()?;
    module.add_function(wrap_pyfunction!(node::rule_from_fn, module)?)?;
    module.add_function(wrap_pyfunction!(functions::life, module)?)?;
    module.add_function(wrap_pyfunction!(functions::alive_in_next_step, module)?)?;
    module.add_function(wrap_pyfunction!(boards::evolve_array, module)?)?;
    module.add_function(wrap_pyfunction!(boards::evolve_bytes, module)?)?;
    module.add_function(wrap_pyfunction!(analysis::common_name, module)?)?;
    module.add_function(wrap_pyfunction!(analysis::names, module)?)?;
    module.add_function(wrap_pyfunction!(each::identify_each, module)?)?;
    module.add_function(wrap_pyfunction!(each::census_each, module)?)?;
    module.add_function(wrap_pyfunction!(soups::soups, module)?)?;
    module.add_function(wrap_pyfunction!(soups::merge_soups, module)?)?;
    module.add_function(wrap_pyfunction!(soups::save_gallery, module)?)?;
    module.add_function(wrap_pyfunction!(termination::forget_delays, module)?)?;
    module.add_function(wrap_pyfunction!(work::wait_for_abandoned, module)?)
}
