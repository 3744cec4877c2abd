//! The engine as a C library. `c/include/pyrotick.h` is generated from [`api`], whose comments are written for it.
//!
//! | module | holds |
//! |---|---|
//! | [`api`] | The functions and records of the header, by topic. |
//! | `world` | What a handle stands for: effects, a battle and walls, with no generics and no pointers. |
//! | `platform` | Where worlds and files are kept: on a heap, or in a firmware's own memory. |
//! | `pointers` | The checks that turn a caller's pointers into values. |
//! | [`status`] | How a call fails. |

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(unsafe_code, reason = "C calls by unmangled names, and with raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for all pointers")]
#![allow(non_camel_case_types, reason = "the variants of enums have the names that C gives them")]
#![warn(clippy::undocumented_unsafe_blocks)]

#[macro_use]
pub mod status;

mod platform;
mod pointers;
mod world;

pub mod api;

#[cfg(all(test, feature = "std"))]
mod tests;
