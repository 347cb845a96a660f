//! Pictures of patterns.
//!
//! A [`Picture`] says what to draw, and gives a [`Raster`]. An [`Animation`] is a picture for each
//! frame, and a [`Chart`] shows growth.

// `camera` settles what is in view, `density` measures it, and `paint` colours it.

mod animation;
mod axis;
mod camera;
mod chart;
mod density;
mod drawing;
mod frames;
mod gallery;
mod paint;
mod picture;
mod raster;
mod svg;
mod track;

pub use animation::Animation;
pub use camera::Zoom;
pub use chart::Chart;
pub use picture::Picture;
pub use raster::Raster;
