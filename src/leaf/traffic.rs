//! A quick guess at whether cells are ships that fly both ways along one axis.

use super::Kernel;
use super::window::{Heading, PERIOD, Window};

/// By axis, whether ships were seen to fly forth and back, or `None` if anything else was seen.
#[derive(Clone, Copy)]
pub(crate) struct Traffic([Option<[bool; 2]>; 4]);

impl Traffic {
    /// That of empty space.
    pub const NONE: Self = Self([Some([false; 2]); 4]);

    /// Adds what `window` shows, or gives `None` if no axis is left.
    pub fn with(mut self, window: &Window, kernel: &Kernel) -> Option<Self> {
        let later = window.later(kernel, PERIOD).inner(PERIOD);
        for (axis, seen) in self.0.iter_mut().enumerate() {
            *seen = seen.and_then(|[forth, back]| {
                let [not_forth, not_back] = [false, true]
                    .map(|is_back| later.without(&window.moved(Heading { axis, is_back })));
                let fits = not_forth.without(&not_back) == not_forth;
                fits.then(|| [forth || !not_back.is_empty(), back || !not_forth.is_empty()])
            });
        }
        self.0.iter().any(Option::is_some).then_some(self)
    }

    pub fn is_two_way(self) -> bool {
        self.0.contains(&Some([true; 2]))
    }
}
