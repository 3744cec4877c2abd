//! Warnings of keys that are valid, but cannot act beside the others.

use super::attachments::tables;
use crate::effect::warn_of_row;
use crate::error::Fault;
use crate::keys::rules::FILE;
use crate::text::{Table, Value};

/// The keys of a coat that a beam or a ribbon has no use for, as its line decides them.
const OF_POSES: [&str; 4] = ["stretch", "rotation", "upright", "spin"];

pub(super) fn warn(warnings: &mut Vec<Fault>, document: &Table) {
    FILE.form.fields().iter().for_each(|key| warn_of_row(warnings, document, key, false));
    for bullet in tables(document, "bullet") {
        let parts = |key| bullet.items(key).iter().filter_map(Value::as_table);
        for coat in parts("coats") {
            let is_ribbon = coat.get("texture").is_none()
                && coat.get("shape").is_none_or(|shape| shape.as_text() == Some("ribbon"));
            let laser = ["laser", "curved_laser"]
                .into_iter()
                .find(|&key| bullet.get(key).is_some() && (key == "laser" || is_ribbon));
            for (entry, laser) in OF_POSES.iter().filter_map(|key| coat.entry(key).zip(laser)) {
                warnings.push(
                    entry.fault(Fault::new(entry.at, format!("does nothing along a `{laser}`"))),
                );
            }
        }
        let (life, mut start) =
            (bullet.get("life").and_then(Value::as_number).unwrap_or(f64::INFINITY), 0.0);
        for after in parts("phases").filter_map(|phase| phase.get("after")) {
            start += after.as_number().unwrap_or(0.0);
            if start >= life {
                warnings.push(Fault::new(
                    after.at,
                    "this phase never starts, as the bullet's `life` is over by then",
                ));
            }
        }
    }
}
