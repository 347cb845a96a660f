//! What programs rely on without a signature saying so, and the links of the manual.

use std::fs;

use hashlife::analysis::*;
use hashlife::format::Loaded;
use hashlife::pattern::*;
#[cfg(feature = "render")]
use hashlife::render::Raster;
use hashlife::search::SoupCensus;
use hashlife::*;

use crate::common::in_repository;

/// Checked by the compiler: losing `Send` or `Sync` would break users without a sign here.
const _: () = {
    const fn shareable<T: Send + Sync + Unpin + std::fmt::Debug>() {}
    shareable::<(Engine, EngineBuilder, Pattern, Board, Checkpoint, Error)>();
    shareable::<(Cells, Components, Digest, Notes, Rect, Rule, Grid, Symmetry)>();
    shareable::<(
        Format,
        Loader,
        Loaded,
        Cancel,
        Progress,
        Budget,
        Control,
        Node,
        Counters,
    )>();
    shareable::<(Identity, Census, SoupSearch, SoupCensus, Samples, Sample)>();
    #[cfg(feature = "render")]
    shareable::<(Picture, Raster, Animation, Chart<'_>, Zoom)>();
};

fn anchors(page: &str) -> Vec<String> {
    let headings = page.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let text = heading.trim_start_matches('#').trim().to_lowercase();
        let text = text.replace(' ', "-");
        text.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    headings.map(anchor).collect()
}

#[test]
fn links_in_the_manual_lead_somewhere() {
    let pages = (fs::read_dir(in_repository("docs")).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut broken = Vec::new();
    for page in pages.chain([in_repository("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split('`').step_by(2));
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next());
        for link in links.flatten().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            if !target.exists() || !anchor.is_empty() && !has_anchor() {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
