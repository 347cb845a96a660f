//! What a pattern should be, worked out on plain sets of cells.

use hashlife::{Pattern, Rect, Rule, Symmetry};

use crate::naive::{Cells, NaiveGrid, NaiveRule, cells_of, moved};

#[derive(Clone)]
pub struct Model {
    pub cells: Cells,
    pub rule: NaiveRule,
    pub generation: u64,
}

impl Model {
    pub fn life(cells: Cells) -> Self {
        Self {
            cells,
            rule: NaiveRule::life(),
            generation: 0,
        }
    }

    /// The same rule and generation, with `cells` wrapped round the grid. Those beyond a dead border
    /// stay outside, so that a pattern which has dropped them fails the check.
    pub fn with_cells(&self, cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let seen = |cell| (self.rule.grid.and_then(|grid| grid.seen(cell))).unwrap_or(cell);
        Self {
            cells: cells.into_iter().map(seen).collect(),
            rule: self.rule.clone(),
            generation: self.generation,
        }
    }

    /// Cells that are not all on the rule's grid are centred on it.
    pub fn with_rule(&self, rule: NaiveRule) -> Self {
        let is_off = |grid: NaiveGrid| !self.cells.iter().all(|&cell| grid.contains(cell));
        let cells = match self.corner_and_size() {
            Some([x, y, width, height]) if rule.grid.is_some_and(is_off) => {
                moved(&self.cells, (-width / 2 - x, -height / 2 - y))
            }
            _ => self.cells.clone(),
        };
        Self {
            cells,
            rule,
            generation: self.generation,
        }
    }

    pub fn map(&self, image: impl Fn((i64, i64)) -> (i64, i64)) -> Self {
        let mapped = self.with_cells(self.cells.iter().copied().map(image));
        assert_eq!(mapped.cells.len(), self.cells.len(), "{:?}", self.rule);
        mapped
    }

    /// Steps `wanted` generations, or fewer once it has handled `work` cells.
    pub fn advance(&self, wanted: u64, mut work: usize) -> Self {
        let mut next = self.clone();
        while next.generation < self.generation + wanted && work > 0 {
            work = work.saturating_sub(next.cells.len() + 4);
            next.cells = next.rule.advance(&next.cells, next.generation, 1);
            next.generation += 1;
        }
        next
    }

    pub fn transform(&self, symmetry: Symmetry) -> Self {
        self.map(|(x, y)| match symmetry {
            Symmetry::Identity => (x, y),
            Symmetry::Rotate90 => (-y, x),
            Symmetry::Rotate180 => (-x, -y),
            Symmetry::Rotate270 => (y, -x),
            Symmetry::FlipX => (-x, y),
            Symmetry::FlipY => (x, -y),
            Symmetry::Transpose => (y, x),
            Symmetry::AntiTranspose => (-y, -x),
        })
    }

    /// `template` must have a cell. This sees across no edge of a grid.
    pub fn find(&self, template: &Cells, margin: i64) -> Cells {
        let &(left, top) = template.first().unwrap();
        let side = 2 * margin + 1;
        let occurs = |&(dx, dy): &(i64, i64)| {
            let around = |&(x, y): &(i64, i64)| block(x - margin, y - margin, side, side);
            template
                .iter()
                .flat_map(around)
                .all(|(x, y)| self.cells.contains(&(x + dx, y + dy)) == template.contains(&(x, y)))
        };
        self.cells
            .iter()
            .map(|(x, y)| (x - left, y - top))
            .filter(occurs)
            .collect()
    }

    pub fn replace(&self, places: &Cells, template: &Cells, replacement: &Cells) -> Self {
        let stamp = |shape| {
            self.with_cells(places.iter().flat_map(|&at| moved(shape, at)))
                .cells
        };
        assert!(stamp(template).is_subset(&self.cells), "{:?}", self.rule);
        self.with_cells(&(&self.cells - &stamp(template)) | &stamp(replacement))
    }

    fn corner_and_size(&self) -> Option<[i64; 4]> {
        let (left, right) = (self.cells.first()?.0, self.cells.last()?.0);
        let rows = self.cells.iter().map(|&(_, y)| y);
        let (top, bottom) = (rows.clone().min()?, rows.max()?);
        Some([left, top, right - left + 1, bottom - top + 1])
    }

    #[track_caller]
    pub fn check(&self, pattern: &Pattern) {
        assert_eq!(
            pattern.population(),
            self.cells.len().into(),
            "{:?}",
            self.rule
        );
        assert_eq!(cells_of(pattern), self.cells, "{:?}", self.rule);
        let bounds = (self.corner_and_size()).map(|[x, y, w, h]| Rect::new(x, y, w, h));
        assert_eq!(pattern.bounding_box(), bounds);
        assert_eq!(pattern.generation(), self.generation.into());
        assert_eq!(pattern.rule(), &self.rule.text.parse::<Rule>().unwrap());
    }
}

pub fn block(x: i64, y: i64, width: i64, height: i64) -> impl Iterator<Item = (i64, i64)> {
    (x..x + width).flat_map(move |x| (y..y + height).map(move |y| (x, y)))
}
