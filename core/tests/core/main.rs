//! Tests of `pyrotick` through its public API, a module to a topic.

mod areas;
mod bands;
mod blending;
mod displays;
mod emission;
mod emitters;
mod errors;
mod extremes;
mod leds;
mod looks;
mod math;
mod motion;
mod pools;
mod poses;
mod random;
mod raster;
mod rig;
mod snapshots;
mod time;
