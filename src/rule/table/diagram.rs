//! Decision diagrams over the cells of a neighbourhood.

use crate::rule::Map;

/// Nodes end to end, each with an entry for every state. For the last cell an entry is the next
/// state, and for any other it is where the node for the following cell starts.
#[derive(PartialEq, Eq)]
pub(crate) struct Diagram {
    entries: Vec<u32>,
    root: u32,
}

impl Diagram {
    #[inline(always)]
    pub fn next(&self, cells: &[u8]) -> u8 {
        let mut node = self.root;
        for &cell in cells {
            node = self.entries[node as usize + usize::from(cell)];
        }
        node as u8
    }

    /// What `node` leads to for each of so many `states`.
    pub fn entries(&self, node: u32, states: usize) -> &[u32] {
        &self.entries[node as usize..][..states]
    }

    /// The nodes at which each of so many `places` is asked about, unless there are more than `most`.
    pub fn levels(&self, states: usize, places: usize, most: usize) -> Option<Vec<Vec<u32>>> {
        let below = |nodes: &Vec<u32>| {
            let entries = nodes.iter().flat_map(|&node| self.entries(node, states));
            let mut below = Vec::from_iter(entries.copied());
            below.sort_unstable();
            below.dedup();
            below
        };
        let mut levels = vec![vec![self.root]];
        for place in 1..places {
            levels.push(below(&levels[place - 1]));
            if levels[place].len() > most {
                return None;
            }
        }
        Some(levels)
    }

    /// The diagram of `next`, which is given what `see` makes of each place's number and state.
    /// States that look alike are tried once.
    pub(super) fn from_fn<V: Copy + PartialEq>(
        (states, places): (u16, usize),
        see: impl Fn(usize, u8) -> V,
        next: impl Fn(&[V]) -> u8,
    ) -> Self {
        /// How each state looks at a place, and the first state that looks the same.
        type Views<V> = Vec<(V, usize)>;

        fn node<V: Copy>(
            nodes: &mut Nodes,
            places: &[Views<V>],
            seen: &mut Vec<V>,
            next: &impl Fn(&[V]) -> u8,
        ) -> u32 {
            let Some((views, rest)) = places.split_first() else {
                return next(seen).into();
            };
            let mut entries = Vec::with_capacity(views.len());
            for &(view, first) in views {
                entries.push(entries.get(first).copied().unwrap_or_else(|| {
                    seen.push(view);
                    let entry = node(nodes, rest, seen, next);
                    seen.pop();
                    entry
                }));
            }
            nodes.add(&entries)
        }

        let views = |place| {
            let views = Vec::from_iter((0..states).map(|state| see(place, state as u8)));
            let first = |view| views.iter().take_while(|&&other| other != view).count();
            views.iter().map(|&view| (view, first(view))).collect()
        };
        let mut nodes = Nodes::default();
        let places = Vec::from_iter((0..places).map(views));
        let root = node(&mut nodes, &places, &mut Vec::new(), &next);
        nodes.finish(root)
    }
}

/// A diagram in the making, in which each distinct node exists once.
#[derive(Default)]
pub(super) struct Nodes {
    entries: Vec<u32>,
    starts: Map<Box<[u32]>, u32>,
}

impl Nodes {
    pub fn add(&mut self, entries: &[u32]) -> u32 {
        if let Some(&start) = self.starts.get(entries) {
            return start;
        }
        let start = self.entries.len() as u32;
        self.entries.extend(entries);
        self.starts.insert(entries.into(), start);
        start
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        4 * (self.entries.capacity() + self.entries.len()) + 2 * self.starts.allocation_size()
    }

    pub fn finish(mut self, root: u32) -> Diagram {
        self.entries.shrink_to_fit();
        Diagram {
            entries: self.entries,
            root,
        }
    }
}
