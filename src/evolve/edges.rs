//! What lies beyond the edges of a board.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::rule::{Grid, Rule};

/// What lies beyond the edges of the boards that [`evolve`](crate::evolve()) advances.
///
/// ```
/// assert_eq!("dead".parse::<hashlife::Edges>()?, hashlife::Edges::Dead);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge.
    #[default]
    Torus,
    /// Cells that are always in state 0, also under a rule with B0.
    Dead,
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
        })
    }
}

/// Reads `torus` or `dead`, in any letter case.
impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |edges: &Self| text.trim().eq_ignore_ascii_case(&edges.to_string());
        ([Self::Torus, Self::Dead].into_iter().find(is_named))
            .ok_or_else(|| Error::invalid(format!("edges are torus or dead, not {text:?}")))
    }
}

/// The rule on a grid of a board's size.
pub(super) fn on_board(rule: &Rule, edges: Option<Edges>, size: [usize; 2]) -> Result<Rule> {
    let [width, height] = size.map(|side| (side as u64).clamp(1, Grid::MAX_SIDE));
    let grid = match edges.unwrap_or_default() {
        Edges::Torus => Grid::torus(width, height),
        Edges::Dead => Grid::plane(width, height),
    };
    match (rule.grid(), edges) {
        (None, _) => Ok(rule.with_grid(Some(grid))),
        (Some(own), _) if own.sides() != grid.sides() => Err(Error::invalid(format!(
            "the rule has the grid {own}, but a board has {}×{} cells",
            size[0], size[1]
        ))),
        (Some(own), Some(edges)) if *own != grid => Err(Error::invalid(format!(
            "the rule has the grid {own}, so the edges cannot be {edges}; leave one of them out"
        ))),
        (Some(_), _) => Ok(rule.clone()),
    }
}
