//! `defmt` for the types that do not derive it. Numbers go as integers, so no float routine is linked.

use defmt::{Format, Formatter, write};

use crate::combat::{ActorId, BulletId};
use crate::math::decimal;
use crate::{Angle, Color, Emitter, Fx, Random};

impl Format for Fx {
    fn format(&self, to: Formatter<'_>) {
        let (sign, whole, fraction) = decimal(*self);
        write!(to, "{=str}{=u32}.{=u32:04}", sign, whole, fraction);
    }
}

impl Format for Angle {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "{}°", self.fixed_degrees());
    }
}

impl Format for Color {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "#{=u32:08x}", u32::from_be_bytes(self.to_array()));
    }
}

impl Format for Random {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "Random({=u64:#x})", bytemuck::must_cast::<_, u64>(*self));
    }
}

impl Format for Emitter {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "Emitter({=u64:#x})", self.to_bits());
    }
}

impl Format for ActorId {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "ActorId({=u32})", self.to_bits());
    }
}

impl Format for BulletId {
    fn format(&self, to: Formatter<'_>) {
        write!(to, "BulletId({=u32})", self.to_bits());
    }
}
