//! A bounded grid as one tile of the plane, in which the other tiles show what lies across its edges.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::budget::Meter;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::rule::{Grid, Sides, Symmetry, Topology};
use crate::tree::{Rect, SetOperation};

/// How far apart, in ranges of the rule, the cells of one object may be. The second is for a grid so
/// crowded that the first leads all round it.
const REACHES: [u32; 2] = [8, 2];

/// So many tiles to the right and down from the grid.
type Tile = [BigInt; 2];

/// A turn about the origin, and then a move.
struct Carry(Symmetry, [BigInt; 2]);

impl Carry {
    fn turn(turn: Symmetry, [x, y]: [BigInt; 2]) -> [BigInt; 2] {
        let (swaps, flips_x, flips_y) = turn.parts();
        let [x, y] = if swaps { [y, x] } else { [x, y] };
        [if flips_x { -x } else { x }, if flips_y { -y } else { y }]
    }

    fn rect(&self, rect: &Rect) -> Rect {
        let last = [rect.x() + rect.width() - 1, rect.y() + rect.height() - 1];
        let [[x, y], [u, v]] =
            [[rect.x().clone(), rect.y().clone()], last].map(|corner| Self::turn(self.0, corner));
        let (width, height) = ((&x - &u).abs() + 1, (&y - &v).abs() + 1);
        Rect::new(x.min(u) + &self.1[0], y.min(v) + &self.1[1], width, height)
    }

    fn cells(&self, cells: &Pattern) -> Result<Pattern> {
        cells.transform(self.0)?.translate(&self.1[0], &self.1[1])
    }

    fn back(&self) -> Self {
        let turn = match self.0 {
            Symmetry::Rotate90 => Symmetry::Rotate270,
            Symmetry::Rotate270 => Symmetry::Rotate90,
            own_inverse => own_inverse,
        };
        Self(turn, Self::turn(turn, self.1.clone()).map(|way| -way))
    }
}

/// The plane of a grid's tiles.
#[derive(Clone, Copy)]
pub(super) struct Cover<'a>(pub &'a Grid);

impl Cover<'_> {
    /// The part of `rect` that is on the grid.
    pub fn clip(self, rect: &Rect) -> Rect {
        self.part(rect, &Tile::default())
    }

    /// The part of `rect` in a tile.
    fn part(self, rect: &Rect, tile: &Tile) -> Rect {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let (start, length) = rect.span(axis);
            let Some(side) = self.0.sides()[axis] else {
                return (start.clone(), length.clone());
            };
            let edge = &tile[axis] * side + self.0.start()[axis];
            let first = start.max(&edge).clone();
            let length = (start + length).min(edge + side) - &first;
            (first, length)
        });
        Rect::new(x, y, width, height)
    }

    fn tile_along(self, axis: usize, place: &BigInt) -> BigInt {
        let tile = |side: u64| (place - self.0.start()[axis]).div_floor(&side.into());
        self.0.sides()[axis].map_or(BigInt::ZERO, tile)
    }

    /// What takes a tile onto the grid, or where edges are joined with a shift, to beside it. There is
    /// none beyond a dead border.
    fn carry(self, tile: &Tile) -> Option<Carry> {
        use Symmetry::*;
        let [i, j] = tile;
        let odd = [i.is_odd(), j.is_odd()];
        let (turn, shift): (_, [BigInt; 2]) = match (self.0.topology(), odd) {
            (Topology::Plane, _) if !i.is_zero() || !j.is_zero() => return None,
            (Topology::Torus { shift_x, shift_y }, _) => (Identity, [j * shift_x, i * shift_y]),
            (Topology::Klein { twisted, shifted }, [across, down]) => match twisted {
                Sides::TopAndBottom if down => (FlipX, [-i8::from(shifted), 0].map(Into::into)),
                Sides::LeftAndRight if across => (FlipY, [0, -i8::from(shifted)].map(Into::into)),
                _ => (Identity, Default::default()),
            },
            (Topology::Plane, _) | (_, [false, false]) => (Identity, Default::default()),
            (_, [true, true]) => (Rotate180, Default::default()),
            (Topology::CrossSurface, [true, _]) => (FlipY, Default::default()),
            (Topology::CrossSurface, _) => (FlipX, Default::default()),
            (Topology::Sphere, [true, _]) => (Rotate270, Default::default()),
            (Topology::Sphere, _) => (Rotate90, Default::default()),
        };
        let ([left, top], [width, height]) =
            (self.0.start(), self.0.sides().map(|side| side.unwrap_or(1)));
        let own = Rect::new(i * width + left, j * height + top, width, height);
        let turned = Carry(turn, Default::default()).rect(&own);
        let [dx, dy] = shift;
        Some(Carry(turn, [dx + left - turned.x(), dy + top - turned.y()]))
    }

    /// Boxes on the grid that have the cells seen in `rect`, unless that spans many tiles.
    pub fn boxes(self, rect: &Rect) -> Option<Vec<Rect>> {
        if self.0.topology() == Topology::Plane {
            return Some(vec![self.clip(rect)]);
        }
        let [across, down] = [0, 1].map(|axis| {
            let (start, length) = rect.span(axis);
            let first = self.tile_along(axis, start);
            let count = self.tile_along(axis, &(start + length - 1)) - &first + 1_u32;
            let count = match count.to_u8() {
                Some(few @ ..=3) => few,
                // These include a whole tile, and the others show the same.
                _ if self.0.topology() == Topology::UNSHIFTED_TORUS => 2,
                _ => return None,
            };
            Some(Vec::from_iter((0..count).map(|more| &first + more)))
        });
        let (across, down, mut boxes) = (across?, down?, Vec::new());
        for (i, j) in across.iter().flat_map(|i| down.iter().map(move |j| (i, j))) {
            let tile = [i.clone(), j.clone()];
            let carried = self.carry(&tile)?.rect(&self.part(rect, &tile));
            match self.clip(&carried) == carried {
                true => boxes.push(carried),
                false => boxes.extend(self.boxes(&carried)?),
            }
        }
        Some(boxes)
    }

    /// Brings cells of the unbounded plane onto the grid, unless some are beyond a dead border. They
    /// keep their rule.
    pub fn fold(self, cells: &Pattern, meter: &mut Meter) -> Result<Option<Pattern>> {
        let (mut rest, mut folded) = (cells.clone(), cells.crop(&Rect::new(0, 0, 0, 0))?);
        while let Some((x, y)) = rest.read(|store, tree| tree.first_cell(store)) {
            let tile = [self.tile_along(0, &x), self.tile_along(1, &y)];
            let (Some(carry), Some(bounds)) = (self.carry(&tile), rest.bounding_box()) else {
                return Ok(None);
            };
            let part = rest.crop(&self.part(&bounds, &tile))?;
            rest = (rest - &part)?;
            match tile.iter().all(Zero::is_zero) {
                true => folded = (folded | part)?,
                false => rest = (rest | carry.cells(&part)?)?,
            }
            meter.report()?;
        }
        Ok(Some(folded))
    }

    /// The grid's cells on the unbounded plane, where each group that lies across an edge is in one
    /// piece. There is none under a rule that needs its grid.
    pub fn unfold(self, pattern: &Pattern, meter: &mut Meter) -> Result<Option<Pattern>> {
        let transition = pattern.rule().transition();
        let Some(bounds) = pattern
            .bounding_box()
            .filter(|_| !transition.is_spontaneous())
        else {
            return Ok(None);
        };
        let cells = pattern.with_rule(pattern.rule().with_grid(None))?;
        let mut tiled = cells.clone();
        let near = |axis: usize| self.0.sides()[axis].map_or(0..=0, |_| -2..=2);
        for tile in near(0).flat_map(|i| near(1).map(move |j| [i, j].map(BigInt::from))) {
            if let Some(carry) = self.carry(&tile) {
                tiled = (tiled | carry.back().cells(&cells)?)?;
                meter.report()?;
            }
        }
        'reaches: for reach in REACHES.map(|reach| reach * transition.reach()) {
            let wide = tiled.derive(|store, tree| tree.widened(store, reach))?;
            let inland = self
                .clip(&bounds.widened(reach))
                .widened(-BigInt::from(reach));
            let (mut coast, mut unfolded) = ((&cells - cells.crop(&inland)?)?, cells.clone());
            while let Some((x, y)) = coast.read(|store, tree| tree.first_cell(store)) {
                let group = tiled.derive(|store, tree| {
                    let wide = wide.tree(store);
                    let seed = wide.crop(store, &Rect::new(&x, &y, 1, 1))?;
                    let near = wide.flood(store, seed)?;
                    tree.combine(store, near, SetOperation::Intersection)
                })?;
                match self.fold(&group, meter)? {
                    Some(folded) if folded.population() == group.population() => {
                        coast = (coast - &folded)?;
                        unfolded = ((unfolded - folded)? | group)?;
                    }
                    _ => continue 'reaches,
                }
            }
            return Ok(Some(unfolded));
        }
        Ok(Some(cells))
    }

    /// So many moves by `shift` take every cell of the plane to where the same one is seen.
    pub fn moves_round(self, shift: (i64, i64)) -> BigInt {
        let sides = self.0.sides().map(|side| BigInt::from(side.unwrap_or(1)));
        let laps = match self.0.topology() {
            Topology::UNSHIFTED_TORUS => sides,
            Topology::Torus { .. } => [(); 2].map(|()| &sides[0] * &sides[1]),
            _ => sides.map(|side| side * 2),
        };
        let moves = laps.iter().zip([shift.0, shift.1]);
        moves.fold(BigInt::one(), |all, (lap, way)| {
            all.lcm(&(lap / lap.gcd(&way.into())))
        })
    }
}
