//! The colours that states have by custom.

use crate::rule::Marking;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

pub(crate) const BACKGROUND: Colour = [0x30; 3];
pub(crate) const RED: Colour = [0xff, 0, 0];
pub(crate) const YELLOW: Colour = [0xff, 0xff, 0];

/// The colour of `state` where states 1 to the last fade from one of `ends` to the other.
pub(crate) fn gradient(ends: [Colour; 2], state: u8, states: u16) -> Colour {
    if state == 0 {
        return BACKGROUND;
    }
    let share = f64::from(state - 1) / f64::from((states - 2).max(1));
    [0, 1, 2].map(|channel| {
        let [first, last] = ends.map(|end| f64::from(end[channel]));
        (first + (last - first) * share).round() as u8
    })
}

pub(crate) fn from_hex(colour: u32) -> Colour {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels
}

/// For each state from 0 on.
pub(crate) fn of_marking(marking: Marking) -> &'static [u32] {
    match marking {
        Marking::History => &[
            0x303030, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060,
        ],
        Marking::Super => &[
            0x303030, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4,
            0x800080, 0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072,
            0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f,
            0x010101, 0xff007f,
        ],
        Marking::Investigator => &[
            0x000000, 0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080,
            0xfee600, 0x968000, 0x82c800, 0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0,
            0x808080, 0xfe708c, 0xae00a8, 0x00987f, 0x00493b,
        ],
    }
}
