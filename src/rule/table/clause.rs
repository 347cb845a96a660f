//! A table with no variables left.

/// A set of states.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct States([u64; 4]);

impl States {
    #[inline(always)]
    pub fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..4).zip(self.0).flat_map(|(number, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.checked_sub(1)?));
            (rests.take_while(|&rest| rest != 0))
                .map(move |rest| 64 * number + rest.trailing_zeros() as u8)
        })
    }
}

impl FromIterator<u8> for States {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut words = [0; 4];
        for state in states {
            words[usize::from(state / 64)] |= 1 << (state % 64);
        }
        Self(words)
    }
}

/// The place of a set among [`Clauses::sets`]. That of a single state is the state.
pub(super) type SetId = u16;

/// The set of all states.
pub(super) const ANY: SetId = 256;

/// A cell whose neighbourhood has a state from each of the `sets` becomes `next`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Clause {
    /// One for each place, the cell's own first. Those left over are [`ANY`].
    pub sets: [SetId; 9],
    /// Whether the neighbours may come in any order.
    pub is_permuted: bool,
    pub next: u8,
}

/// The first clause that matches applies. If none does, the cell stays as it is.
#[derive(PartialEq, Eq)]
pub(super) struct Clauses {
    pub states: u16,
    pub places: usize,
    /// No two are equal.
    pub sets: Vec<States>,
    pub list: Vec<Clause>,
}

impl Clauses {
    pub fn new(states: u16, places: usize) -> Self {
        let singles = (0..=u8::MAX).map(|state| States::from_iter([state]));
        let any = (0..states).map(|state| state as u8).collect();
        Self {
            states,
            places,
            sets: singles.chain([any]).collect(),
            list: Vec::new(),
        }
    }

    pub fn union(&self, sets: &[SetId]) -> States {
        let word = |at| (sets.iter()).fold(0, |all, &set| all | self.sets[usize::from(set)].0[at]);
        States(std::array::from_fn(word))
    }

    #[inline(always)]
    pub fn has(&self, set: SetId, state: u8) -> bool {
        self.sets[usize::from(set)].contains(state)
    }
}
