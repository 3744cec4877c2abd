//! What only the page needs.

pub mod export;
pub mod files;
pub mod viewer;
