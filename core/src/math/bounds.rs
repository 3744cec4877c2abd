/// The least and the greatest x and y of some boxes, in pixels or in the bits of the world's places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
}

impl Bounds {
    pub(crate) const NONE: Self = Self { min: [i32::MAX; 2], max: [i32::MIN; 2] };
    pub(crate) const ALL: Self = Self { min: [i32::MIN; 2], max: [i32::MAX; 2] };

    /// Grows to hold the box from `min` to `max` too.
    #[cfg_attr(target_os = "none", inline(never))] // Firmware would have it three times.
    pub(crate) fn take_in(&mut self, min: [i32; 2], max: [i32; 2]) {
        self.min = [self.min[0].min(min[0]), self.min[1].min(min[1])];
        self.max = [self.max[0].max(max[0]), self.max[1].max(max[1])];
    }
}
