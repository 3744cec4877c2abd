use pyrotick::{Fx, Vec2};

/// All that a player does in one tick. Replays hold exactly this, so it will not grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Controls {
    /// To the right and down. A length of 127 or more is full speed.
    pub stick: [i8; 2],
    /// Fires while it is held.
    pub fire: bool,
    /// Flies slowly, shows the hitbox, and turns the bolts into lances.
    pub slow: bool,
    /// Sets off a bomb as it goes down.
    pub bomb: bool,
}

impl Controls {
    /// No stick and no button.
    pub const NONE: Self = Self { stick: [0; 2], fire: false, slow: false, bomb: false };

    /// The buttons (1 fire, 2 slow, 4 bomb), and the stick's x and y.
    pub const fn to_bytes(self) -> [u8; 3] {
        let buttons = self.fire as u8 | (self.slow as u8) << 1 | (self.bomb as u8) << 2;
        [buttons, self.stick[0] as u8, self.stick[1] as u8]
    }

    /// What [`to_bytes`](Self::to_bytes) gave, unless a button is unknown.
    pub const fn from_bytes([buttons, x, y]: [u8; 3]) -> Option<Self> {
        let (fire, slow, bomb) = (buttons & 1 != 0, buttons & 2 != 0, buttons & 4 != 0);
        if buttons < 8 { Some(Self { stick: [x as i8, y as i8], fire, slow, bomb }) } else { None }
    }

    /// These controls with the stick set to cover `way` in one tick, or as much of it as it can.
    ///
    /// No part of the API: only Pyrotick's own crates may use it.
    #[doc(hidden)]
    #[must_use]
    pub fn steering(self, way: Vec2) -> Self {
        let share = way / way.length().max(self.top_speed());
        Self { stick: [share.x, share.y].map(|part| (part * i8::MAX).round() as i8), ..self }
    }

    /// How far they move the ship in a tick.
    ///
    /// No part of the API: only Pyrotick's own crates may use it.
    #[doc(hidden)]
    pub fn motion(self) -> Vec2 {
        let stick = Vec2::from(self.stick);
        stick * self.top_speed() / stick.length().max(i8::MAX)
    }

    fn top_speed(self) -> Fx {
        Fx::from_int(if self.slow { 2 } else { 5 })
    }
}
