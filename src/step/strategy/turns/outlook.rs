//! The work that is to come, and what tiles would charge for it.

use super::SLICE;
use crate::direct::Prices;

/// What a pass and a round trip cost however few the tiles are.
const LEAST_PASS: f64 = 150.0;
const LEAST_ROUND_TRIP: f64 = 4000.0;

/// What is known of the work in hand.
pub(in crate::step) struct Outlook<'a> {
    pub prices: &'a Prices,
    /// The generations of the whole call, and those that are left.
    pub call: u64,
    pub left: f64,
    /// If the cells are looked at after every call, what that costs in a tree. Tiles are then kept
    /// from call to call.
    pub look: Option<f64>,
}

/// The generations that are to be expected of a pattern of this age: the rest of this call, or as
/// many again as earlier calls have gone.
pub(super) fn to_come(age: f64, call: u64, left: f64) -> f64 {
    left.max(age + left - call as f64)
}

impl Outlook<'_> {
    pub(super) fn to_come(&self, age: f64) -> f64 {
        to_come(age, self.call, self.left)
    }

    /// What a generation costs by a memo that has every result.
    pub(super) fn least_memo_rate(&self) -> f64 {
        self.look
            .map_or(0.0, |look| (look + SLICE) / self.call as f64)
    }

    /// What a generation of passes costs however few the tiles are.
    pub(super) fn least_rate(&self) -> f64 {
        LEAST_PASS / self.call.min(self.prices.longest_pass as u64) as f64
    }

    /// What a generation costs in tiles: for each plot, and besides.
    pub(super) fn price(&self, wakefulness: f64) -> [f64; 2] {
        let trips = f64::from(self.look.is_none()) / self.call as f64;
        let looks = f64::from(self.look.is_some()) / self.call as f64;
        let awake = self.prices.per_generation(self.call) + looks * self.prices.look;
        [
            wakefulness * awake + trips * self.prices.round_trip,
            self.least_rate()
                * if self.prices.has_detour {
                    wakefulness
                } else {
                    1.0
                }
                + trips * LEAST_ROUND_TRIP,
        ]
    }
}
