//! The neighbourhoods of a `@TABLE`, and the symmetries that each can have.

use super::Place;
use crate::rule::{Motion, Symmetry};

pub(super) struct Neighbourhood {
    pub name: &'static str,
    /// The cell itself, and then its neighbours as a line lists them.
    pub places: &'static [Place],
    /// Besides `none` and `permute`.
    symmetries: &'static [&'static str],
}

#[rustfmt::skip]
pub(super) const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "Moore",
        places: &[(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        symmetries: &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    },
    Neighbourhood {
        name: "vonNeumann",
        places: &[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)],
        symmetries: &["rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    Neighbourhood {
        name: "hexagonal",
        places: &[(0, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        symmetries: &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Neighbourhood {
        name: "oneDimensional",
        places: &[(0, 0), (-1, 0), (1, 0)],
        symmetries: &["reflect"],
    },
];

/// For each place, the entry of a line that goes there.
pub(super) type Order = Vec<usize>;

/// The orders in which the entries of a line apply.
pub(super) enum Orders {
    Listed(Vec<Order>),
    /// Every order of the neighbours.
    All,
}

impl Neighbourhood {
    pub fn orders(&self, symmetry: &str) -> Result<Orders, String> {
        let (name, count) = (symmetry.to_ascii_lowercase(), self.places.len() - 1);
        let order = |neighbour: &dyn Fn(usize) -> usize| -> Order {
            let neighbours = (0..count).map(|at| 1 + neighbour(at) % count);
            [0].into_iter().chain(neighbours).collect()
        };
        let turns = name
            .trim_start_matches("rotate")
            .trim_end_matches("reflect");
        let orders = match (name.as_str(), turns.parse::<usize>()) {
            ("permute", _) => return Ok(Orders::All),
            ("none", _) => vec![order(&|at| at)],
            (name, _) if !self.symmetries.contains(&name) => {
                return Err(format!(
                    "the {} neighbourhood has the symmetries none, {} and permute",
                    self.name,
                    self.symmetries.join(", ")
                ));
            }
            (_, Ok(turns)) => {
                let shifts = (0..count).step_by(count / turns);
                let mut orders = Vec::from_iter(shifts.clone().map(|by| order(&|at| at + by)));
                if name.ends_with("reflect") {
                    orders.extend(shifts.map(|by| order(&|at| count + by - at)));
                }
                orders
            }
            _ => Vec::from_iter(
                [Symmetry::Identity, Symmetry::FlipX]
                    .into_iter()
                    .filter_map(|each| self.moved(each)),
            ),
        };
        Ok(Orders::Listed(orders))
    }

    /// Whether lines that apply in these `orders` have a symmetry of the square grid.
    pub fn has(&self, orders: &Orders, symmetry: Symmetry) -> bool {
        self.moved(symmetry).is_some_and(|order| match orders {
            Orders::Listed(orders) => orders.contains(&order),
            Orders::All => true,
        })
    }

    /// The order that `symmetry` puts the places in, if it takes each to another.
    fn moved(&self, symmetry: Symmetry) -> Option<Order> {
        let wide = |&(x, y): &Place| (i64::from(x), i64::from(y));
        let images = (self.places.iter()).map(|place| Motion::from(symmetry).apply(wide(place)));
        images
            .map(|image| self.places.iter().position(|place| wide(place) == image))
            .collect()
    }
}
