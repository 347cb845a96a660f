//! A picture as shapes, which stay sharp at any size.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use super::drawing::hex;
use super::raster::Raster;
use crate::error::Result;
use crate::sys::write_atomically;

/// The width of a line between cells, in pixels.
const LINE_WIDTH: f64 = 1.0;

impl Raster {
    /// The text of an SVG file, with a square for each cell, or for each pixel if a cell is smaller.
    ///
    /// ```
    /// let svg = hashlife::Picture::new().draw(&"3o!".parse()?)?.to_svg()?;
    /// assert!(svg.starts_with("<svg") && svg.contains("M2 2h3v1h-3z"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if it is cancelled, or the text does not fit in the engine's memory limit.
    pub fn to_svg(&self) -> Result<String> {
        let (mut paths, mut memory) = (BTreeMap::<u8, String>::new(), self.memory.another());
        let [columns, rows] = self.samples.size;
        self.control.reporter().part(0.0..1.0, |reporter| {
            for y in 0..rows {
                let first = y as usize * columns as usize;
                let row = (first..first + columns as usize).map(|sample| self.index_of(sample));
                let mut x = 0;
                for run in Vec::from_iter(row).chunk_by(u8::eq) {
                    if run[0] != 0 {
                        let (path, length) = (paths.entry(run[0]).or_default(), run.len());
                        let before = path.len();
                        let _ = write!(path, "M{x} {y}h{length}v1h-{length}z");
                        // A path has room to grow, and is then copied into the whole.
                        memory.take(3 * (path.len() - before))?;
                    }
                    x += run.len();
                }
                reporter.report(f64::from(y) / f64::from(rows))?;
            }
            Ok(())
        })?;
        let (palette, ruler) = (self.palette.bytes(), self.ruler);
        let colour = |index: u8| hex(palette.as_chunks().0[usize::from(index)]);
        let [left, top] = ruler
            .cut
            .map(|cut| f64::from(cut) / f64::from(ruler.per_sample));
        let pixel = f64::from(ruler.per_pixel) / f64::from(ruler.per_sample);
        let (width, height) = (self.width(), self.height());
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='{left} {top} {} {}' shape-rendering='crispEdges'>\n\
             <rect width='{columns}' height='{rows}' fill='{}'/>\n",
            f64::from(width) * pixel,
            f64::from(height) * pixel,
            colour(0)
        );
        for (index, path) in paths {
            let _ = writeln!(svg, "<path fill='{}' d='{path}'/>", colour(index));
        }
        if let Some(line) = self.palette.line(ruler) {
            let across = (1..rows).map(|y| format!("M0 {y}h{columns}"));
            let lines =
                String::from_iter(across.chain((1..columns).map(|x| format!("M{x} 0v{rows}"))));
            let (colour, width) = (colour(line), LINE_WIDTH * pixel);
            let _ = writeln!(
                svg,
                "<path stroke='{colour}' stroke-width='{width}' d='{lines}'/>"
            );
        }
        Ok(svg + "</svg>\n")
    }

    /// Writes an SVG file.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("blinker.svg");
    /// let raster = hashlife::Picture::new().draw(&"3o!".parse()?)?;
    /// raster.save_svg(&path)?;
    /// assert_eq!(std::fs::read_to_string(&path)?, raster.to_svg()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`to_svg`](Self::to_svg) does, or if the file cannot be written. Any old file is then
    /// left as it was.
    pub fn save_svg(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), |file| {
            Ok(file.write_all(self.to_svg()?.as_bytes())?)
        })
    }
}
