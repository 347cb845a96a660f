//! The choice between the memo and direct steps.
//!
//! The two take turns, and the memo has the first. Its work is set against *par*: what tiles would
//! have spent on the same generations. The memo always starts out behind, so it has some credit,
//! and it loses its turn once it is behind by more than that. The tiles then go on for many times
//! what the memo has wasted, or until most of them have gone to sleep, and the memo tries again.
//!
//! All costs are estimates in nanoseconds, reckoned from counts as [`Prices`] are. A wrong choice
//! costs only time.

mod memo;
mod outlook;

use crate::direct::Prices;
use memo::{HOPE, MemoTurn};
pub(in crate::step) use outlook::Outlook;
use outlook::to_come;

/// What a miss costs apart from the kernel, and a slice apart from its misses.
pub(super) const MISS: f64 = 170.0;
const SLICE: f64 = 2000.0;

/// The least and the most that the memo spends between reviews, unless a tree is large.
const FIRST_REVIEW: f64 = 5e4;
const LATE_REVIEW: f64 = 5e6;

/// Every soup starts as chaos, so up to this much the memo has its full credit even there.
const YOUNG_SOUP: f64 = 1.5e6;

/// The tiles' turn is this many times as long as what the memo wasted. Each further lost turn
/// doubles it, up to so many times.
const TURN: f64 = 32.0;
const MOST_SETBACKS: u32 = 3;

/// Tiles that may take a detour are first sampled when the memo has spent this much, and then each
/// time that it has spent so many times as much. A sample costs about one part in so many,
/// or in fewer when the turn hangs on it.
const FIRST_SAMPLE: f64 = 4e5;
const NEXT_SAMPLE: f64 = 8.0;
const SAMPLE_PARTS: [f64; 2] = [48.0, 8.0];

/// The memo has computed about so many squares of the base before it can be judged.
const DEAR_SQUARES: f64 = 64.0;

pub(in crate::step) enum Verdict {
    Stay,
    /// The step in hand is too long to show how the memo fares. One of 2 to this power comes first.
    Probe(u32),
    Switch,
}

/// Whose turn it is, and how the earlier ones went.
#[derive(Clone, Debug)]
pub(in crate::step) struct Turns {
    turn: Turn,
    /// The generations so far.
    pub age: f64,
    /// How often in a row the memo has lost its turn, and what tiles have spent meanwhile.
    setbacks: u32,
    tiles_spent: f64,
    /// What tiles last cost, as a part of their price. Those that sleep cost nothing.
    wakefulness: f64,
    /// All that the memo has spent, and what that is to be at the next sample of the tiles.
    memo_spent: f64,
    sample_at: f64,
    is_new: bool,
}

#[derive(Clone, Debug)]
enum Turn {
    Memo(MemoTurn),
    Tiles(TileTurn),
}

#[derive(Clone, Debug)]
struct TileTurn {
    /// What the memo spent in vain before it, and what the tiles have spent and may spend.
    wasted: f64,
    spent: f64,
    length: f64,
    /// What a generation may cost before the choice is in doubt, and the most that one has.
    ceiling: f64,
    peak: f64,
    /// What a generation cost the memo, if that is known.
    pace: f64,
}

impl Default for Turns {
    fn default() -> Self {
        Self {
            turn: Turn::memo(FIRST_REVIEW),
            age: 0.0,
            setbacks: 0,
            tiles_spent: 0.0,
            wakefulness: 1.0,
            memo_spent: 0.0,
            sample_at: FIRST_SAMPLE,
            is_new: true,
        }
    }
}

impl Turn {
    fn memo(review_at: f64) -> Self {
        Self::Memo(MemoTurn::until(review_at))
    }
}

impl Turns {
    /// The generations that are to be expected, if a call of so many has so many `left`.
    pub fn to_come(&self, call: u64, left: f64) -> f64 {
        to_come(self.age, call, left)
    }

    pub fn is_for_memo(&self) -> bool {
        matches!(self.turn, Turn::Memo(_))
    }

    /// In the tiles' turn, the most plots that are worth putting into tiles.
    pub fn plots_for_tiles(&self, prices: &Prices) -> Option<usize> {
        match &self.turn {
            Turn::Tiles(turn) => Some((4.0 * turn.length / prices.round_trip) as usize),
            Turn::Memo(_) => None,
        }
    }

    /// Gives the memo the turn for a good while, because tiles cannot be had.
    pub fn do_without_tiles(&mut self) {
        let wasted = match &self.turn {
            Turn::Tiles(turn) => turn.wasted + turn.spent,
            Turn::Memo(turn) => turn.review_at,
        };
        self.turn = Turn::memo(TURN * wasted.max(LATE_REVIEW));
    }

    /// What tiles may spend before they are [booked](Self::book_tiles) again.
    pub fn budget_for_tiles(&self) -> f64 {
        match &self.turn {
            Turn::Tiles(turn) => turn.wasted,
            Turn::Memo(_) => f64::MAX,
        }
    }

    pub fn book_round_trip(&mut self, cost: f64) {
        if let Turn::Tiles(turn) = &mut self.turn {
            turn.spent += cost;
        }
    }

    /// Books what tiles spent on so many generations. The last of those cost them `rate`. Tells
    /// whether their turn is over.
    pub fn book_tiles(
        &mut self,
        cost: f64,
        generations: f64,
        rate: f64,
        outlook: &Outlook<'_>,
    ) -> bool {
        self.age += generations;
        self.tiles_spent += cost;
        let Turn::Tiles(turn) = &mut self.turn else {
            return true;
        };
        (turn.spent, turn.peak) = (turn.spent + cost, turn.peak.max(rate));
        let has_changed = 2.0 * rate < turn.peak || rate > turn.ceiling;
        let is_worth_a_try =
            (rate - outlook.least_memo_rate()) * outlook.to_come(self.age) > 16.0 * turn.wasted;
        (turn.spent > turn.length || has_changed && turn.spent > 2.0 * turn.wasted)
            && is_worth_a_try
            || rate > HOPE * turn.pace && turn.spent > turn.wasted / 8.0
    }

    /// Lets the tiles go on for as long again as they have.
    pub fn prolong_turn_of_tiles(&mut self) {
        if let Turn::Tiles(turn) = &mut self.turn {
            (turn.length, turn.ceiling, turn.peak) = (2.0 * turn.spent, 2.0 * turn.peak, 0.0);
            turn.pace = f64::MAX;
        }
    }

    /// Gives the memo its turn. A generation of tiles had cost `rate`, for so many plots.
    pub fn end_turn_of_tiles(&mut self, outlook: &Outlook<'_>, rate: f64, plots: usize) {
        self.note_rate(outlook, rate, plots);
        self.turn = Turn::memo(FIRST_REVIEW);
    }

    /// What may now be spent on finding what tiles really cost.
    pub fn take_sample(&mut self, outlook: &Outlook<'_>) -> Option<f64> {
        let is_due = outlook.prices.has_detour
            && outlook.look.is_none()
            && self.memo_spent >= self.sample_at;
        let is_decisive = matches!(&self.turn, Turn::Memo(turn) if turn.is_on_notice);
        is_due.then(|| {
            self.sample_at = NEXT_SAMPLE * self.memo_spent;
            self.memo_spent / SAMPLE_PARTS[usize::from(is_decisive)]
        })
    }

    /// Notes that a generation of tiles has cost `rate`, for so many plots.
    pub fn note_rate(&mut self, outlook: &Outlook<'_>, rate: f64, plots: usize) {
        let prices = outlook.prices;
        let price = prices.per_generation(outlook.call) * plots.max(1) as f64;
        self.wakefulness = match prices.has_detour {
            true => (rate / (price + outlook.least_rate())).min(4.0),
            false => (rate / price).clamp(0.01, 4.0),
        };
    }

    /// Gives tiles the first turn if even a few squares would take the memo long.
    pub fn open(&mut self, prices: &Prices) {
        let wasted = DEAR_SQUARES * prices.base_square;
        if std::mem::take(&mut self.is_new) && wasted > YOUNG_SOUP / 16.0 && self.is_for_memo() {
            self.begin_with_tiles(wasted);
        }
    }

    /// Gives it to them if a few plots are looked at after every short call. The memo is then behind
    /// even with every result.
    pub fn open_for_looks(
        &mut self,
        outlook: &Outlook<'_>,
        plots: impl FnOnce(usize) -> Option<usize>,
    ) {
        let [per_plot, besides] = outlook.price(1.0);
        let most = (outlook.least_memo_rate() - besides) / per_plot;
        if outlook.call <= outlook.prices.longest_pass as u64
            && self.is_for_memo()
            && plots(most as usize).is_some()
        {
            self.begin_with_tiles(FIRST_REVIEW);
        }
    }

    fn begin_with_tiles(&mut self, wasted: f64) {
        self.turn = Turn::Tiles(TileTurn {
            wasted,
            spent: 0.0,
            length: TURN * wasted,
            ceiling: f64::MAX,
            pace: f64::MAX,
            peak: 0.0,
        });
    }
}
