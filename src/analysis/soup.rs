//! Catagolue's random starting patterns.

use sha2::{Digest, Sha256};

use crate::engine::Engine;
use crate::error::Result;
use crate::format::{Loaded, Loader};
use crate::pattern::Pattern;

/// The column and the row at which lifelib starts a soup.
const CORNER: i64 = 8;

/// The width and the height of a soup.
const SIDE: u64 = 16;

impl Engine {
    /// Like [`Pattern::soup`], on this engine.
    ///
    /// ```
    /// let engine = hashlife::Engine::new();
    /// assert_ne!(engine.soup("k_1")?, engine.soup("k_2")?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn soup(&self, seed: &str) -> Result<Pattern> {
        let digest = Sha256::digest(seed);
        self.pattern((0..).zip(digest.chunks(2)).flat_map(|(y, bytes)| {
            let row = u16::from_be_bytes([bytes[0], bytes[1]]);
            let live = (0..SIDE as i64).filter(move |x| row >> x & 1 == 1);
            live.map(move |x| (CORNER + x, CORNER + y))
        }))
    }
}

impl Pattern {
    /// Catagolue's asymmetric (C1) soup for `seed`: its SHA-256 as 16×16 cells, under Life.
    ///
    /// The cells are those of lifelib's `hashsoup`, with the corner at (8, 8). For another rule or
    /// a bounded grid, use [`Loader::soup`].
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// assert_eq!(Pattern::soup("k_1")?.bounding_box(), Some(Rect::new(8, 8, 16, 16)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn soup(seed: &str) -> Result<Self> {
        Engine::new().soup(seed)
    }
}

impl Loader {
    /// Like [`Pattern::soup`], with this loader's engine and rule.
    ///
    /// On a bounded grid the soup lies where [`Grid::place`](crate::Grid::place) puts its box, and
    /// a warning tells of any cells that fall outside.
    ///
    /// ```
    /// use hashlife::{Loader, Rect};
    ///
    /// let soup = Loader::new().rule("B3/S23:T16,16".parse()?).soup("k_1")?;
    /// assert_eq!(soup.pattern.bounding_box(), Some(Rect::new(-8, -8, 16, 16)));
    /// assert!(soup.warnings.is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if memory runs out.
    pub fn soup(&self, seed: &str) -> Result<Loaded> {
        let mut soup = self.engine.clone().unwrap_or_default().soup(seed)?;
        let rule = self.own_rule()?;
        if let Some((x, y)) = rule.grid().map(|grid| grid.place(SIDE, SIDE)) {
            soup = soup.translate(x - CORNER, y - CORNER)?;
        }
        soup.clip_to(rule)
    }
}
