//! Tests of `pyrotick` through its public API, a module to a topic.

mod areas;
mod bands;
mod blending;
mod displays;
mod drawing_extremes;
mod emission;
mod emitters;
mod errors;
mod extremes;
mod families;
mod forces;
mod leds;
mod looks;
mod math;
mod motion;
mod pools;
mod poses;
mod random;
mod raster;
mod rich_extremes;
mod rich_looks;
mod rig;
mod snapshots;
mod stateless;
mod time;
