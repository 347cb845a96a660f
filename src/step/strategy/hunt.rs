//! When to ask whether the whole pattern repeats, and what to ask.
//!
//! The hunt is paid for out of a share of the run's own work, which is small until there are signs
//! that it will succeed. Each question looks four times as far as the last of its kind. All costs
//! are in misses.

use crate::step::period::{Finding, Query};

/// The share for any pattern, and for one whose ends fly the same way. Each search that fails
/// halves the second, down to the third.
const SHARE: f64 = 1.0 / 128.0;
const SHARE_IN_FLIGHT: f64 = 1.0;
const LEAST_SHARE_IN_FLIGHT: f64 = 1.0 / 16.0;

const FIRST_HORIZON: u64 = 512;
const LAST_HORIZON: u64 = 1 << 36;

/// What has to be saved up for the first question.
const FIRST_PRICE: f64 = 2000.0;

/// A search for a period costs at least this many times as much as a leap over the same horizon.
const SEARCH: f64 = 8.0;

/// A question may cost this many times what was saved up for it.
const OVERRUN: f64 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Hunt {
    /// What it may spend, and the misses of the run that it has not had its share of.
    credit: f64,
    unshared: usize,
    has_advance: bool,
    /// The next question of each kind.
    motion: Ticket,
    period: Option<Ticket>,
    proof: Option<Ticket>,
    /// A period of the ends that the whole pattern did not have, and what that took to find out.
    refuted: (u64, f64),
    /// What the ends were last seen to do.
    is_in_flight: bool,
    is_growing: bool,
    share_in_flight: f64,
}

#[derive(Clone, Copy, Debug)]
struct Ticket {
    query: Query,
    /// What has to be saved up first. `None` for a question that is asked whatever it costs.
    price: Option<f64>,
}

impl Ticket {
    fn new(query: Query, price: f64) -> Self {
        let price = Some(price);
        Self { query, price }
    }
}

impl Default for Hunt {
    fn default() -> Self {
        Self {
            credit: 0.0,
            unshared: 0,
            has_advance: false,
            motion: Ticket::new(Query::Motion(FIRST_HORIZON), FIRST_PRICE),
            period: None,
            proof: None,
            refuted: (0, 0.0),
            is_in_flight: false,
            is_growing: false,
            share_in_flight: SHARE_IN_FLIGHT,
        }
    }
}

impl Hunt {
    pub fn earn(&mut self, misses: usize) {
        self.unshared = self.unshared.saturating_add(misses);
    }

    /// The cheapest question, if it can be paid for and is short beside the generations `to_come`.
    /// `squares` estimates the distinct squares of the tree.
    pub fn next(&mut self, to_come: f64, squares: impl FnOnce() -> usize) -> Option<Query> {
        let doublings = to_come.log2();
        // Each doubling of a long run costs about the tree's size, so some of that is advanced.
        if is_worth(FIRST_HORIZON, to_come) && !std::mem::replace(&mut self.has_advance, true) {
            self.credit += squares() as f64 * (doublings.clamp(18.0, 48.0) - 16.0) / 8.0;
        }
        let share = match (self.is_in_flight, self.is_growing) {
            (true, _) => self.share_in_flight,
            (_, true) => SHARE,
            // HashLife is good at oscillators, so they gain only on very long runs.
            _ => ((doublings - 32.0) / 128.0).clamp(SHARE, 1.0),
        };
        self.credit += share * std::mem::take(&mut self.unshared) as f64;

        let is_open = |ticket: &Ticket| {
            is_worth(ticket.query.generations(), to_come)
                && ticket.price.is_none_or(|price| price <= self.credit)
        };
        let mut tickets = [self.proof, self.period, Some(self.motion)]
            .into_iter()
            .flatten();
        // In flight, a further leap would only say the same again.
        let is_waiting = |ticket: &Ticket| {
            self.is_in_flight && self.period.is_some() && matches!(ticket.query, Query::Motion(_))
        };
        tickets
            .find(|it| is_open(it) && !is_waiting(it))
            .map(|ticket| ticket.query)
    }

    /// Whether a period is likely to be found soon.
    pub fn is_hopeful(&self) -> bool {
        self.is_in_flight && self.share_in_flight == SHARE_IN_FLIGHT
    }

    /// What a question may cost before it is put off.
    pub fn limit(&self, query: Query) -> f64 {
        let is_free = match query {
            Query::Motion(_) => false,
            // It would have to start again.
            Query::Period(_) => self.is_in_flight,
            Query::Proof(_) => self.proof.is_some_and(|ticket| ticket.price.is_none()),
        };
        if is_free {
            f64::MAX
        } else {
            OVERRUN * self.credit
        }
    }

    /// Books a question, with its answer unless it was put off.
    pub fn book(&mut self, query: Query, spent: f64, finding: Option<&Finding>) {
        self.credit -= spent;
        let again = finding.is_none().then(|| Ticket::new(query, spent));
        match query {
            Query::Motion(horizon) => {
                self.motion = again.unwrap_or(Ticket::new(Query::Motion(4 * horizon), 3.0 * spent));
            }
            // In flight, the next leap says how far to look.
            Query::Period(_) if self.is_in_flight => self.period = again,
            Query::Period(horizon) => {
                self.period = again.or(Some(Ticket::new(Query::Period(4 * horizon), 3.0 * spent)));
            }
            Query::Proof(period) => (self.proof, self.refuted) = (again, (period, spent)),
        }
        match finding {
            Some(&Finding::Likely { period, has_moved }) => {
                let price = match self.refuted {
                    // The middle may have needed longer to settle.
                    (same, cost) if same == period => Some(4.0 * cost),
                    // Ends that repeat in a new place are seldom wrong.
                    _ => (!has_moved).then_some(spent),
                };
                let query = Query::Proof(period);
                self.proof = Some(Ticket { query, price });
            }
            Some(seen @ (Finding::Rest | Finding::Flight | Finding::Growth)) => {
                self.is_in_flight = matches!(seen, Finding::Flight);
                self.is_growing = matches!(seen, Finding::Growth);
                let horizon = query.generations();
                let price = spent * SEARCH.max((horizon as f64).sqrt() / 4.0);
                let waiting = self.period.filter(|_| !self.is_in_flight);
                let search = waiting.unwrap_or(Ticket::new(Query::Period(horizon), price));
                self.period = (!self.is_growing).then_some(search);
            }
            Some(Finding::Nothing) if self.is_in_flight => {
                self.share_in_flight = LEAST_SHARE_IN_FLIGHT.max(self.share_in_flight / 2.0);
            }
            _ => {}
        }
    }
}

fn is_worth(horizon: u64, to_come: f64) -> bool {
    horizon <= LAST_HORIZON && 3.0 * horizon as f64 <= to_come
}
