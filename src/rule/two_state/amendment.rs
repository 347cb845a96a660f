//! A rule as Life with a few of Hensel's letters added or taken away.

use crate::rule::TruthTable;
use crate::rule::notation::hensel::EXAMPLES;

/// One letter of birth or of survival in which a rule differs from Life.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Amendment {
    /// Its place in [`Self::LETTERS`].
    pub letter: usize,
    /// Whether that describes the dead neighbours, as it does where more than four live.
    pub is_inverted: bool,
    pub is_survival: bool,
}

impl Amendment {
    /// For each letter of up to four neighbours, the neighbourhoods that it stands for. The last is
    /// repeated to make eight.
    pub const LETTERS: [[usize; 8]; 32] = {
        let (mut letters, mut letter, mut count) = ([[0; 8]; 32], 1, 0);
        while count < EXAMPLES.len() {
            let mut index = 0;
            while index < EXAMPLES[count].len() {
                letters[letter] = images(EXAMPLES[count][index].1);
                (letter, index) = (letter + 1, index + 1);
            }
            count += 1;
        }
        letters
    };

    /// All that turn Life into `table`, if any do. The inverted ones come last.
    pub fn all(table: &TruthTable) -> Option<Vec<Self>> {
        let differs = |cells: usize| table.get(cells) != TruthTable::LIFE.get(cells);
        let mut amendments = Vec::new();
        for (letter, images) in Self::LETTERS.iter().enumerate() {
            let inversions = 1 + usize::from(images[0].count_ones() < 4);
            for inversion in &[0, TruthTable::FULL - TruthTable::CENTRE][..inversions] {
                for centre in [0, TruthTable::CENTRE] {
                    let found = images.map(|cells| differs(cells ^ inversion | centre));
                    if found == [true; 8] {
                        amendments.push(Self {
                            letter,
                            is_inverted: *inversion != 0,
                            is_survival: centre != 0,
                        });
                    } else if found != [false; 8] {
                        return None;
                    }
                }
            }
        }
        amendments.sort_by_key(|amendment| amendment.is_inverted);
        Some(amendments)
    }

    /// The time that it takes, counted in the neighbourhoods that it tests for and the pass itself.
    pub fn cost(&self) -> usize {
        let images = Self::LETTERS[self.letter];
        3 + images.windows(2).filter(|two| two[0] != two[1]).count()
    }
}

/// A neighbourhood under the symmetries of the square, each once.
const fn images(cells: usize) -> [usize; 8] {
    let (mut images, mut count, mut motion) = ([0; 8], 0, 0);
    while motion < 8 {
        let (mut image, mut bit) = (0, 0);
        while bit < 9 {
            let x = if motion & 1 == 0 {
                bit % 3
            } else {
                2 - bit % 3
            };
            let y = if motion & 2 == 0 {
                bit / 3
            } else {
                2 - bit / 3
            };
            image |= (cells >> bit & 1)
                << if motion & 4 == 0 {
                    3 * y + x
                } else {
                    3 * x + y
                };
            bit += 1;
        }
        let mut at = 0;
        while at < count && images[at] != image {
            at += 1;
        }
        if at == count {
            count += 1;
            while at < 8 {
                images[at] = image;
                at += 1;
            }
        }
        motion += 1;
    }
    images
}
