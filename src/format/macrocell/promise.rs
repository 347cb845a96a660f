//! Telling whether a macrocell file is whole. The format has no mark at its end.
//!
//! Children come before their parent, so a file that is cut short nearly always leaves several
//! nodes without one. The exception is a file that ends with a square which holds all before it.

use crate::format::read::text::{after, words};
use crate::leaf::Layout;
use crate::store::Store;
use crate::tree::Tree;
use crate::{Error, Result};

const SIGNATURE: &str = "[M2] (hashlife)";
const LEVEL: &str = " root level ";

/// It names the root's level if all the cells are in one quarter, which would pass for the root
/// were the last line lost.
pub(super) fn first_line(store: &Store, tree: Tree) -> String {
    let quarters = store.children(tree.id).into_iter();
    let is_lopsided = quarters.filter(|quarter| !quarter.is_empty()).count() == 1;
    match is_lopsided && tree.level > Tree::empty(tree.layout).level {
        true => format!("{SIGNATURE}{LEVEL}{}", tree.level),
        false => SIGNATURE.into(),
    }
}

/// What the lines that are no nodes say about those.
#[derive(Default)]
pub(super) struct Promise {
    /// Whether this library wrote the file, and so its root is larger than a leaf.
    is_ours: bool,
    level: Option<u64>,
    /// How many frames a timeline is to have, and how many have come.
    frames: Option<u64>,
    frames_seen: u64,
}

impl Promise {
    pub fn read(&mut self, text: &[u8]) {
        let number = |text| str::from_utf8(words(text).next()?).ok()?.parse().ok();
        if let Some(rest) = after(text, SIGNATURE) {
            (self.is_ours, self.level) = (true, after(rest, LEVEL).and_then(number));
        } else if let Some(rest) = after(text, "#FRAMES") {
            self.frames = number(rest);
        } else if after(text, "#FRAME").is_some() {
            self.frames_seen += 1;
        }
    }

    pub fn is_timeline(&self) -> bool {
        self.frames.is_some() || self.frames_seen > 0
    }

    /// `root` is the level of the last node, or 0 if there is none, and `layout` is that which the
    /// file's leaves suit. So many nodes have no parent.
    pub fn check(&self, root: u32, layout: Layout, orphans: u32) -> Result<()> {
        let sign = match (self.frames, self.level) {
            (Some(frames), _) if self.frames_seen < frames => {
                format!("it has {} of its {frames} frames", self.frames_seen)
            }
            _ if orphans > 1 && !self.is_timeline() => {
                "some nodes are not part of the last one".into()
            }
            (_, Some(level)) if u64::from(root) < level => {
                format!("it ends before its root, of level {level}")
            }
            _ if self.is_ours && (1..=layout.level()).contains(&root) => {
                "it ends before its root".into()
            }
            _ => return Ok(()),
        };
        Err(Error::invalid(format!(
            "the macrocell file is cut short: {sign}"
        )))
    }
}
