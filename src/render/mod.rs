//! Pictures of patterns.
//!
//! A [`Picture`] settles what is in view (`camera`) and measures it (`density`), which gives a
//! [`Raster`]. That is painted (`paint`) as a PNG, or as a frame of an [`Animation`].

mod animation;
mod axis;
mod camera;
mod chart;
mod density;
mod drawing;
mod gallery;
mod paint;
mod picture;
mod raster;
mod track;

pub use animation::Animation;
pub use camera::Zoom;
pub use chart::Chart;
pub use picture::Picture;
pub use raster::Raster;
