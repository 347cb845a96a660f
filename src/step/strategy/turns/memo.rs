//! The memo's turn: what it spends, and the reviews that may end it.

use super::{
    FIRST_REVIEW, LATE_REVIEW, MISS, MOST_SETBACKS, Outlook, SLICE, TURN, TileTurn, Turn, Turns,
    Verdict, YOUNG_SOUP,
};
use crate::direct::Prices;
use crate::step::misses::{MemoWork, Misses};

/// The memo may be behind by a part of what tiles could save on all that is to come: a small part
/// in chaos, and a large one where it has hits, which are likely to become more.
const CREDIT_IN_CHAOS: f64 = 1.0 / 48.0;
const CREDIT: f64 = 1.0 / 4.0;

/// In chaos the credit is also no more than it takes to see every square this many times, which
/// is enough for machinery to come round; or than so much, which lets a small soup burn out.
const WARM_UP_ROUNDS: f64 = 32.0;
const SMALL_SOUP: f64 = 8e6;

/// If tiles would take this many times what the memo has spent, their turn is short.
const FAR_MORE: f64 = 256.0;

/// A step is *steady* if its progress grows at most this much faster than its cost. It is then hoped
/// to get so many times as far for the same again, and has only this part of the credit.
const STEADY: f64 = 1.15;
pub(super) const HOPE: f64 = 1.5;
const STEADY_CREDIT: f64 = 0.4;

#[derive(Clone, Debug, Default)]
pub(super) struct MemoTurn {
    /// What it has spent since it was last ahead of par, and the generations that it has finished.
    spent: f64,
    landed: f64,
    /// The generations of the step in hand, what that has cost, and the most that another has.
    in_hand: f64,
    on_step: f64,
    dearest: f64,
    /// How far that step has come, and whether steadily since it had cost half as much or less. Its
    /// cost and progress when that was last asked.
    done: f64,
    is_steady: bool,
    milestone: (f64, f64),
    /// Whether a steady step has run out of credit, and the memo has not been ahead since.
    pub is_on_notice: bool,
    /// Whether the steps that have landed were behind par.
    is_in_debt: bool,
    /// Whether that step is a probe, and whether an earlier one has come through.
    is_probing: bool,
    has_probed: bool,
    /// The misses, of which each review forgets half, and what is `spent` by the next.
    misses: Misses,
    pub review_at: f64,
}

impl MemoTurn {
    pub fn until(review_at: f64) -> Self {
        Self {
            review_at,
            ..Self::default()
        }
    }

    /// Puts a step of about so many generations before the one in hand, if that is longer.
    fn probe(&mut self, generations: f64) -> Verdict {
        let log2 = generations.max(16.0).log2().floor();
        self.review_at = 1.25 * self.spent;
        if self.in_hand <= log2.exp2() {
            return Verdict::Stay;
        }
        // What the memo has done of that step, it does again for next to nothing.
        self.is_probing = true;
        self.end_step();
        Verdict::Probe(log2 as u32)
    }

    fn end_step(&mut self) {
        (self.on_step, self.milestone) = (0.0, (0.0, 0.0));
        self.is_steady &= self.is_on_notice;
    }

    fn note_progress(&mut self, done: f64) {
        let (cost, earlier) = self.milestone;
        if self.on_step >= 2.0 * cost {
            if earlier > 0.0 {
                self.is_steady = done * cost <= STEADY * earlier * self.on_step;
            }
            self.milestone = (self.on_step, done);
        }
        self.done = done;
    }

    /// The generations that the step in hand is given credit for. It may be nearly done, so unless it
    /// is steady, it is given up only when it has cost far more than par.
    fn hoped_for(&self) -> f64 {
        self.in_hand
            * if self.is_steady {
                HOPE * self.done
            } else {
                4.0
            }
    }
}

impl Turns {
    /// After how many misses that [show chaos](Misses::show_chaos) a slice should end for a review.
    pub fn misses_to_review(&self, prices: &Prices) -> usize {
        match &self.turn {
            Turn::Memo(turn) => {
                ((turn.review_at - turn.spent) / (MISS + prices.base_square)) as usize
            }
            Turn::Tiles(_) => usize::MAX,
        }
    }

    /// Books a slice by the memo, and any `more` that it has cost. Tells whether a review is due.
    pub fn book_memo(&mut self, work: MemoWork, more: f64, prices: &Prices) -> bool {
        let Turn::Memo(turn) = &mut self.turn else {
            return false;
        };
        let Misses { all, base, .. } = work.misses;
        let base_square = match work.misses.hint_at_chaos() {
            true => prices.busy_square,
            false => prices.base_square,
        };
        let cost = SLICE + MISS * all as f64 + base_square * base as f64 + more;
        turn.misses.add(work.misses);
        (turn.spent, turn.on_step) = (turn.spent + cost, turn.on_step + cost);
        (turn.landed, turn.in_hand) = (turn.landed + work.landed, work.in_hand);
        self.memo_spent += cost;
        // In the middle of a step the memo has credit for generations that it has not reached. So a
        // step of chaos that has taken several slices is judged at its end, where a change is free.
        if work.landed > 0.0 && turn.on_step > cost && turn.misses.show_chaos() {
            turn.review_at = 0.0;
        }
        if work.landed == 0.0 {
            turn.note_progress(work.done);
        } else {
            (turn.dearest, turn.done) = (turn.dearest.max(turn.on_step), 0.0);
            turn.end_step();
            if std::mem::take(&mut turn.is_probing) {
                // Any chaos lies further on, and further probes will close in on it.
                if !turn.is_on_notice {
                    (turn.spent, turn.landed, turn.is_in_debt) = (0.0, 0.0, false);
                }
                (turn.review_at, turn.has_probed) = (FIRST_REVIEW, true);
                self.sample_at = self.sample_at.min(self.memo_spent);
            }
        }
        turn.spent >= turn.review_at
    }

    /// Sets the memo against par. `count` gives the plots of the tree, unless they are over so many.
    pub fn review(
        &mut self,
        outlook: &Outlook<'_>,
        count: impl FnOnce(usize) -> Option<usize>,
    ) -> Verdict {
        let Turn::Memo(turn) = &mut self.turn else {
            return Verdict::Stay;
        };
        let (prices, spent) = (outlook.prices, turn.spent);
        let has_short_steps = turn.landed >= 2.0 * turn.in_hand;
        let is_chaos = !turn.is_on_notice
            && (turn.misses.show_chaos()
                || has_short_steps && turn.misses.hint_at_chaos() && turn.landed > 0.0);
        // Machinery looks like chaos until it has come round, though it has a few more hits.
        let is_doubtful = self.setbacks == 0 && 7 * turn.misses.base < 6 * turn.misses.all;
        (turn.misses.all, turn.misses.base) = (turn.misses.all / 2, turn.misses.base / 2);
        // A memo that has hits does not stay slow for long, unless every step is looked at.
        let generations = match (turn.is_probing, is_chaos, outlook.look) {
            (true, ..) => turn.landed,
            (_, true, _) => turn.landed + 2.0 * turn.in_hand,
            (.., Some(_)) => turn.landed + turn.hoped_for(),
            (.., None) => 2.0 * turn.landed + turn.hoped_for(),
        };
        let may_probe = is_chaos && !turn.is_probing && turn.on_step > 16.0 * turn.dearest;

        // Counting must cost little beside the work, so it stops where the answer cannot matter.
        let [each, besides] = outlook.price(self.wakefulness);
        let affordable = spent / prices.round_trip;
        let behind = if may_probe {
            f64::MAX
        } else {
            spent / generations / each
        };
        let Some(plots) = count(affordable.min(behind) as usize) else {
            if behind < affordable {
                self.note_lead(0.0);
            } else {
                turn.review_at = 3.0 * spent;
            }
            return Verdict::Stay;
        };
        let (plots, to_come) = (plots as f64, outlook.to_come(self.age));
        let rate = each * plots + besides;
        let at_stake = (rate - outlook.least_memo_rate()) * to_come;
        let mut credit = CREDIT * at_stake;
        // A small pattern has too few levels for its misses to show chaos, but their number does.
        let round = plots * prices.base_squares * (MISS + prices.base_square);
        let rounds = turn.landed / prices.base_generations.min(outlook.call as f64);
        if is_chaos || rounds >= 16.0 && spent - turn.on_step > 0.75 * round * rounds {
            credit = credit.min(YOUNG_SOUP).max(CREDIT_IN_CHAOS * at_stake);
            // Where tiles could never finish, the memo is the only hope, and gets an equal share.
            let share = (credit / 32.0).min(self.tiles_spent);
            credit = credit.min((WARM_UP_ROUNDS * round).max(SMALL_SOUP).max(share));
        }
        let (is_behind, is_steady) = (spent > rate * generations, turn.is_steady && !is_chaos);
        let debt = (spent - rate * turn.landed).max(turn.on_step);
        let has_failed_notice = turn.is_on_notice && turn.on_step == 0.0;
        let credit = if is_steady {
            credit * STEADY_CREDIT
        } else {
            credit
        };
        let has_credit = debt < credit
            && !has_failed_notice
            && !turn.is_probing
            && (is_behind || !turn.has_probed);
        // Par is reckoned from the start of the step, which says little if the step is a long one.
        let may_have_grown = !(is_chaos || turn.is_probing || turn.has_probed)
            && turn.in_hand > 4.0 * plots.sqrt() * f64::from(prices.plot_level).exp2()
            && turn.on_step > 16.0 * turn.dearest;
        if !is_behind && !may_probe {
            self.note_lead(plots * prices.round_trip);
        } else if has_credit {
            turn.is_in_debt |= is_behind && turn.landed > 0.0;
            turn.review_at = spent + (credit - debt).min(2.0 * spent).max(spent / 8.0);
        } else if is_behind
            && is_steady
            && !turn.is_probing
            && turn.done * turn.in_hand > turn.landed.max(64.0)
        {
            // The memo has the cells of that generation for nothing, and they show what par is.
            turn.is_on_notice = true;
            return turn.probe(turn.done * turn.in_hand);
        } else if is_behind && may_have_grown {
            return turn.probe(turn.in_hand / 16.0);
        } else if is_behind {
            // Chaos may well be over soon if far more is to come, so then the first turns are short.
            let times =
                if rate * to_come > FAR_MORE * spent || is_doubtful && spent < SMALL_SOUP / 2.0 {
                    2.0
                } else {
                    TURN
                };
            self.turn = Turn::Tiles(TileTurn {
                wasted: spent,
                // Chaos that spreads is still chaos, but the memo gets a try once far more is to come.
                ceiling: match outlook.look {
                    Some(_) => 2.0 * rate,
                    None if is_chaos => (4.0 * rate).max(FAR_MORE * spent / to_come),
                    None => 4.0 * rate,
                },
                pace: if is_steady {
                    spent / generations
                } else {
                    f64::MAX
                },
                spent: 0.0,
                length: times * debt.max(spent / 8.0) * f64::from(1 << self.setbacks),
                peak: 0.0,
            });
            self.setbacks = MOST_SETBACKS.min(self.setbacks + 1);
            return Verdict::Switch;
        } else {
            return turn.probe(debt / rate);
        }
        Verdict::Stay
    }

    /// Notes that the memo is not known to be behind, and may spend `least` or more before a review.
    fn note_lead(&mut self, least: f64) {
        if let Turn::Memo(turn) = &mut self.turn {
            // A slice may end at any time, and a step that has only just begun repays nothing.
            if turn.is_in_debt && turn.on_step > 0.0 && turn.misses.show_chaos() {
                turn.review_at = (1.25 * turn.spent).max(least);
                return;
            }
            if turn.landed > 0.0 && turn.on_step == 0.0 {
                (self.setbacks, self.tiles_spent) = (0, 0.0);
            }
            // While probes close in on chaos, each step is stopped as soon as it reaches that.
            let is_closing_in = turn.has_probed && turn.on_step > 0.0;
            let is_first_step = turn.landed == 0.0 && turn.milestone.1 > 0.0;
            let more = if is_closing_in || is_first_step {
                0.0
            } else {
                4.0 * turn.spent
            };
            (turn.spent, turn.landed) = (turn.on_step, 0.0);
            (turn.is_on_notice, turn.is_in_debt) = (false, false);
            turn.review_at = 2.0 * turn.spent + more.min(LATE_REVIEW).max(least);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;

    #[test]
    fn a_small_pattern_that_may_grow_is_not_judged_by_its_start() {
        let prices = &Prices::of(&Rule::LIFE.transition());
        let outlook = Outlook {
            prices,
            call: 1 << 17,
            left: 131_072.0,
            look: None,
        };
        let work = |all: usize, landed, in_hand| MemoWork {
            misses: Misses {
                all,
                base: all / 2,
                ..Misses::default()
            },
            landed,
            in_hand,
            done: 0.0,
        };
        let mut turns = Turns::default();
        let mut after = |work| {
            turns.book_memo(work, 0.0, prices);
            turns.review(&outlook, |_| Some(3))
        };
        let long_step = work(5_000_000, 0.0, outlook.left);
        assert!(matches!(after(long_step), Verdict::Probe(13)));
        assert!(matches!(after(work(10, 8192.0, 0.0)), Verdict::Stay));
        // It has not grown, so tiles get their turn. That ends early if they turn out dear.
        assert!(matches!(after(long_step), Verdict::Switch));
        let spent = 3.0 * turns.budget_for_tiles();
        assert!(!turns.clone().book_tiles(spent, 1.0, 100.0, &outlook));
        assert!(turns.book_tiles(spent, 1.0, 1e7, &outlook));
    }

    #[test]
    fn a_long_step_of_chaos_is_judged_at_its_end() {
        let prices = &Prices::of(&Rule::LIFE.transition());
        for (base, is_judged) in [(900, true), (500, false)] {
            let mut turns = Turns {
                turn: Turn::memo(1e9),
                ..Turns::default()
            };
            let mut is_due_after = |landed, in_hand| {
                let mut work = MemoWork::default();
                (work.misses.all, work.misses.base) = (1000, base);
                (work.landed, work.in_hand) = (landed, in_hand);
                turns.book_memo(work, 0.0, prices)
            };
            assert!(!is_due_after(0.0, 256.0));
            assert_eq!(is_due_after(256.0, 0.0), is_judged);
        }
    }
}
