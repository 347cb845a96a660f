//! Disjoint sets of small numbers.

/// The numbers below some count, in parts that can be joined. A part is known by its least member.
#[derive(Clone)]
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
    parts: usize,
}

impl DisjointSets {
    /// Each number on its own.
    pub fn new(count: usize) -> Self {
        Self {
            parents: (0..count as u32).collect(),
            parts: count,
        }
    }

    pub fn parts(&self) -> usize {
        self.parts
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Returns the joined part.
    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        self.parts -= usize::from(a != b);
        a.min(b)
    }

    /// Sorts items into the parts of their indices, keeping their order.
    pub fn group<T: Copy>(&mut self, items: &[T]) -> Vec<Vec<T>> {
        let (mut groups, mut places) = (Vec::new(), vec![0; items.len()]);
        for (index, &item) in items.iter().enumerate() {
            let part = self.find(index);
            if part == index {
                places[part] = groups.len();
                groups.push(Vec::new());
            }
            groups[places[part]].push(item);
        }
        groups
    }
}
