//! The periods of the busy parts of a pattern, from how their populations rise and fall.
//!
//! A population knows nothing of position, so this finds guns, puffers and ships alike. Still lifes
//! and gliders add nothing to it, and chaos adds noise.

use crate::direct::{Terrain, Tiles};
use crate::error::Result;
use crate::leaf::Kernel;
use crate::store::Store;
use crate::tree::Tree;

/// The population is taken this many generations apart, which hides the periods of common ships.
const BEAT: u64 = 4;

/// How many changes are looked at. A period has to come round three times in those.
const CHANGES: usize = 192;

/// A patch is quiet if its population has changed fewer than so many times in the first so many.
const QUIET: (usize, usize) = (6, 24);

/// What one patch shows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rhythm {
    /// In beats. Only its odd factors matter.
    pub period: u32,
    /// The part of the changes that have that period, from 0 to 1.
    pub regularity: f64,
    /// The mean size of a change, or 0 if the patch is quiet.
    pub activity: f64,
}

impl Rhythm {
    /// Steps a patch directly, by itself, and also tells what that has cost. It gives up once that
    /// is over `most`.
    pub fn of(
        store: &Store,
        kernel: &Kernel,
        terrain: Terrain<'_>,
        patch: Tree,
        most: f64,
    ) -> Result<(Option<Self>, f64)> {
        let mut cost = 0.0;
        let mut tiles = Tiles::new(kernel.direct(), terrain, store.allowance());
        tiles.add_tree(store, patch)?;
        tiles.measure();
        let (mut last, mut changes) = (tiles.extent().population as f64, Vec::new());
        while changes.len() < CHANGES {
            let mut left = BEAT;
            while left > 0 {
                cost += tiles.advance(&mut left, f64::MAX, None)?;
            }
            tiles.measure();
            let now = tiles.extent().population as f64;
            let change = now - std::mem::replace(&mut last, now);
            // The root keeps one explosion from drowning all else.
            changes.push(change.abs().sqrt().copysign(change));
            if changes.len() == QUIET.1 && changes.iter().filter(|it| **it != 0.0).count() < QUIET.0
            {
                return Ok((Some(Self::default()), cost));
            }
            if cost > most {
                return Ok((None, cost));
            }
        }
        Ok((Some(Self::of_changes(&mut changes)), cost))
    }

    fn of_changes(changes: &mut [f64]) -> Self {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let count = changes.len() as f64;
        let mean = changes.iter().sum::<f64>() / count;
        changes.iter_mut().for_each(|change| *change -= mean);
        let activity = dot(changes, changes) / count;
        let likeness = |lag: usize| {
            dot(changes, &changes[lag..]) / (changes.len() - lag) as f64 / activity.max(1e-9)
        };
        let score = |lag: usize| likeness(lag).min(likeness(2 * lag));
        let scored = (1..=changes.len() / 3).map(|lag| (score(lag), lag));
        let (best, lag) = scored
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or((0.0, 1));
        // Every multiple of a period scores about as well.
        let shortest = (1..lag).find(|&part| lag.is_multiple_of(part) && score(part) >= 0.8 * best);
        Self {
            period: shortest.unwrap_or(lag) as u32,
            regularity: best.clamp(0.0, 1.0),
            activity,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_is_heard_through_noise_and_noise_has_none() {
        let mut rng = fastrand::Rng::with_seed(1);
        for period in [3, 15, 23, 44, 60] {
            let cycle = Vec::from_iter((0..period).map(|at| rng.f64() + f64::from(at == 0)));
            let noisy = (0..CHANGES).map(|at| cycle[at % period] + 0.3 * rng.f64());
            let rhythm = Rhythm::of_changes(&mut Vec::from_iter(noisy));
            assert!(
                rhythm.period as usize == period && rhythm.regularity > 0.7,
                "{rhythm:?}"
            );
        }
        let noise = &mut Vec::from_iter((0..CHANGES).map(|_| rng.f64()));
        assert!(Rhythm::of_changes(noise).regularity < 0.2);
        let two_events = &mut Vec::from_iter((0..CHANGES).map(|at| f64::from(at == 9 || at == 54)));
        assert!(Rhythm::of_changes(two_events).regularity < 0.2);
    }
}
