use super::layout::Layout;
use super::output::{Output, PowerLimit, Sample};
use super::picture::{Light, Picture};
use super::wiring::Wiring;
use crate::display::View;
use crate::math::{Elapsed, Fx, Vec2};
use crate::particles::Effect;
use crate::raster::Camera;
use crate::sprite::{Color, Sprites};

/// A picture for LEDs in a buffer of yours, of 6 bytes an LED. [`Leds`](super::Leds) is one of a fixed size.
///
/// ```
/// use pyrotick::display::{LedPanel, PowerLimit};
/// use pyrotick::{Color, Effect, Layer, Particles, Wiring};
///
/// const SPARKS: Effect = Effect::new(&[Layer::new().speed(8.0).size(1.0)]).frame(16, 16).leds(0.4, 0.2);
/// let mut sparks = Particles::new(SPARKS, [0; SPARKS.words()])?;
/// sparks.fire(SPARKS.origin_point());
///
/// let mut leds = LedPanel::new(vec![[0; 3]; 24 * 12], 24);
/// leds.show(&SPARKS);
/// leds.set_power_limit(PowerLimit::milliamps(500));
/// leds.set_correction(Color::hex(0xffb0f0));
/// leds.set_dithered(true);
///
/// // Once a frame:
/// sparks.advance(0.02);
/// leds.draw_after(&sparks, 0.02);
/// assert_eq!(leds.colors(Wiring::ROWS).count(), 288);
/// # Ok::<(), pyrotick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LedPanel<B> {
    light: B,
    picture: Picture,
    output: Output,
}

impl<B> LedPanel<B> {
    pub(super) const fn showing(light: B, picture: Picture) -> Self {
        Self { light, picture, output: Output::PLAIN }
    }

    /// Shows the [`frame`](Effect::frame) of `effect` from now on, as large as fits, or stretched over all the LEDs if
    /// it is made for [them](Effect::leds). The background, the afterglow, the blur and the ring become the effect's,
    /// and all else stays.
    pub const fn show(&mut self, effect: &Effect<'_>) {
        self.picture = Picture::of(effect, self.picture.size);
    }

    /// Looks through `camera` from now on, and no longer at the effect's frame.
    pub const fn set_camera(&mut self, camera: Camera) {
        self.picture.layout = Layout::Kept(View::Camera(camera));
    }

    /// Draws on `color` from now on.
    pub const fn set_background(&mut self, color: Color) {
        self.picture.background = color;
    }

    /// Joins the left side to the right, so that light which leaves by one comes in at the other. That is so already
    /// for an effect that [wraps](crate::Layer::wrap) at the sides of its frame.
    pub const fn set_ring(&mut self, is_ring: bool) {
        self.picture.is_ring = is_ring;
    }

    /// Lets light linger where it was, and fade to a 256th in this many `seconds`, up to 60, at any frame rate.
    pub fn set_afterglow(&mut self, seconds: impl Into<Fx>) {
        let seconds = seconds.into().clamp(0, 60).to_bits() as u32;
        self.picture.afterglow_millis = ((seconds * 1_000 + (1 << 15)) >> 16) as u16;
    }

    /// Shares each LED's light with those around it, from 0 to 1. At 1, a quarter goes to either side.
    pub fn set_blur(&mut self, amount: impl Into<Fx>) {
        self.picture.blur = ((amount.into().clamp(0, 1).to_bits() * 255 + (1 << 15)) >> 16) as u8;
    }

    /// Dims all colours alike, so that no channel exceeds `cap`. The current falls in proportion.
    pub const fn set_brightness(&mut self, cap: u8) {
        self.output.brightness = cap;
    }

    /// Dims each picture as far as it takes to stay within `limit`, or has no limit for `None`.
    pub fn set_power_limit(&mut self, limit: impl Into<Option<PowerLimit>>) {
        self.output.limit = limit.into();
    }

    /// Gives white these levels of red, green and blue, and all other colours their share. `0xffb0f0` suits most
    /// WS2812Bs, whose green is strong.
    pub const fn set_correction(&mut self, levels: Color) {
        self.output.correction = levels;
    }

    /// Says what the fourth channel of RGBW LEDs gives, as levels of the other three: such as `0xffb060` for a
    /// warm white. By default it is as white as they are.
    pub const fn set_white(&mut self, levels: Color) {
        self.output.white = levels;
    }

    /// Varies the rounding from picture to picture, so that a level's fraction shows as a share of them. Dim colours
    /// then do not vanish. The faintest twinkle, and less so at a higher frame rate.
    pub const fn set_dithered(&mut self, is_dithered: bool) {
        self.output.is_dithered = is_dithered;
    }

    /// How many LEDs there are across and down.
    pub const fn size(&self) -> [usize; 2] {
        self.picture.size
    }

    /// Which point of the world is at a `place` on the LEDs, such as that of a touch. It is a column and a row,
    /// which may have fractions.
    pub fn to_world(&self, place: impl Into<Vec2>) -> Vec2 {
        self.picture.projection().to_world(place.into() + const { Vec2::new(0.5, 0.5) })
    }
}

impl<B: AsRef<[[u16; 3]]> + AsMut<[[u16; 3]]>> LedPanel<B> {
    /// A panel of as many rows of that `width` as `buffer` holds, which shows the world as it is, on black.
    pub fn new(mut buffer: B, width: usize) -> Self {
        buffer.as_mut().fill([0; 3]);
        let height = buffer.as_ref().len().checked_div(width).unwrap_or(0);
        Self::showing(buffer, Picture::blank([width, height]))
    }

    /// Draws the next picture, of `sprites`. The afterglow takes that to be a 60th of a second after the last.
    pub fn draw(&mut self, sprites: &dyn Sprites) {
        self.draw_after(sprites, core::time::Duration::from_nanos(1_000_000_000 / 60));
    }

    /// Like [`draw`](Self::draw), when the last picture was `elapsed` ago: a `Duration` or seconds.
    pub fn draw_after(&mut self, sprites: &dyn Sprites, elapsed: impl Into<Elapsed>) {
        let picture = self.picture;
        picture.draw(self.light_mut(), sprites, elapsed.into());
        self.output.frame = self.output.frame.wrapping_add(1);
    }

    /// The red, green and blue light of each LED, in rows from the top, with no gamma and before any dimming.
    pub fn light(&self) -> &[[u16; 3]] {
        let [width, height] = self.size();
        &self.light.as_ref()[..width * height]
    }

    /// The same, to change: as to end the afterglow at once, or to set a status LED.
    pub fn light_mut(&mut self) -> &mut [[u16; 3]] {
        let [width, height] = self.size();
        &mut self.light.as_mut()[..width * height]
    }

    /// The red, green and blue of each LED in the order of its `wiring`, as a `smart-leds` driver takes them.
    pub fn colors(&self, wiring: Wiring) -> impl Iterator<Item = [u8; 3]> + Clone {
        let [width, height] = self.size();
        self.colors_at(wiring.places(width, height))
    }

    /// The same of LEDs at any `places`, such as those of [tiled](Wiring::tiled) panels or of rings. The power limit
    /// counts just these.
    ///
    /// ```
    /// use pyrotick::{Angle, Leds, Vec2};
    ///
    /// let leds = Leds::<16, 16>::default();
    /// let ring = (0..24).map(|led| Vec2::new(7.5, 7.5) + Vec2::polar(7, Angle::from_bits(u32::MAX / 24 * led)));
    /// assert_eq!(leds.colors_at(ring).count(), 24);
    /// ```
    pub fn colors_at<P>(&self, places: P) -> impl Iterator<Item = [u8; 3]> + Clone
    where
        P: IntoIterator<Item: LedPlace, IntoIter: Clone>,
    {
        self.levels(places.into_iter(), false).map(rgb)
    }

    /// Like [`colors`](Self::colors), for LEDs with a fourth channel, which takes over as much as is
    /// [white](Self::set_white).
    pub fn rgbw(&self, wiring: Wiring) -> impl Iterator<Item = [u8; 4]> + Clone {
        let [width, height] = self.size();
        self.rgbw_at(wiring.places(width, height))
    }

    /// Like [`colors_at`](Self::colors_at), for those.
    pub fn rgbw_at<P>(&self, places: P) -> impl Iterator<Item = [u8; 4]> + Clone
    where
        P: IntoIterator<Item: LedPlace, IntoIter: Clone>,
    {
        self.levels(places.into_iter(), true)
    }

    /// The red, green and blue of the LED in that column and row, or black if there is none. Under a power limit,
    /// each call adds up all the LEDs, so give a list of places to [`colors_at`](Self::colors_at).
    pub fn color_at(&self, x: usize, y: usize) -> [u8; 3] {
        let (grid, [width, height]) = (self.grid(), self.size());
        let all = Wiring::ROWS.places(width, height).map(move |place| grid.at(place));
        rgb(self.output.mixer(all, false).levels(grid.at([x, y])))
    }

    fn grid(&self) -> Grid<'_> {
        Grid { light: self.light(), size: self.size(), is_ring: self.picture.is_ring }
    }

    fn levels(
        &self,
        places: impl Iterator<Item: LedPlace> + Clone,
        has_white: bool,
    ) -> impl Iterator<Item = [u8; 4]> + Clone {
        let grid = self.grid();
        let samples = places.map(
            #[inline(always)]
            move |place| place.sample(grid),
        );
        let mixer = self.output.mixer(samples.clone(), has_white);
        samples.map(
            #[inline(always)]
            move |sample| mixer.levels(sample),
        )
    }
}

#[inline(always)]
fn rgb([red, green, blue, _]: [u8; 4]) -> [u8; 3] {
    [red, green, blue]
}

mod sealed {
    use super::{Light, Sample};

    #[derive(Clone, Copy, Debug)]
    pub struct Grid<'a> {
        pub(super) light: &'a [Light],
        pub(super) size: [usize; 2],
        pub(super) is_ring: bool,
    }

    pub trait Sampled {
        fn sample(self, grid: Grid<'_>) -> Sample;
    }
}
use sealed::{Grid, Sampled};

impl Grid<'_> {
    #[inline(always)]
    fn at(self, [x, y]: [usize; 2]) -> Sample {
        let [width, height] = self.size;
        let light = if x < width && y < height { &self.light[y * width + x] } else { &[0; 3] };
        // A copy of all six bytes at once would be a call.
        ([light[0].into(), light[1].into(), light[2].into()], x.wrapping_add(y.wrapping_mul(19)))
    }
}

/// Where an LED is in a picture: a column and a row, as an array of `u8`, `u16` or `usize`, or else a [`Vec2`] of
/// them, which mixes the four LEDs around it. Whatever is outside the picture is dark.
pub trait LedPlace: Sampled {}

impl<T: Sampled> LedPlace for T {}

impl<T: Into<usize>> Sampled for [T; 2] {
    #[inline(always)]
    fn sample(self, grid: Grid<'_>) -> Sample {
        let [x, y] = self;
        grid.at([x.into(), y.into()])
    }
}

impl<T: Sampled + Copy> Sampled for &T {
    #[inline(always)]
    fn sample(self, grid: Grid<'_>) -> Sample {
        T::sample(*self, grid)
    }
}

impl Sampled for Vec2 {
    fn sample(self, grid: Grid<'_>) -> Sample {
        let [x, y] = self.to_bits();
        let mut sums = [1 << 15; 3];
        for [right, down] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            let weight = |at: i32, is_far: i32| {
                if is_far == 1 { (at >> 8) & 255 } else { 256 - ((at >> 8) & 255) }
            };
            let weight = (weight(x, right) * weight(y, down)) as u32;
            let (column, lap) = ((x >> 16) + right, grid.size[0].max(1) as i32);
            let column = if grid.is_ring { column.rem_euclid(lap) } else { column };
            let (light, _) = grid.at([column, (y >> 16) + down].map(|at| at as usize));
            sums.iter_mut().zip(light).for_each(|(sum, light)| *sum += light * weight);
        }
        (sums.map(|sum| sum >> 16), grid.at([x >> 16, y >> 16].map(|at| at as usize)).1)
    }
}
