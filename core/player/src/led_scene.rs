//! Any scene as a matrix or a strip of round LEDs, which have the very levels that a driver would get.

use pyrotick::display::LedPanel;
use pyrotick::particles::LayerCounts;
use pyrotick::{
    AsEffect, Batch, Blend, Camera, Color, Effect, Fx, Leds, Look, Rect, Shape, Sprite, Sprites,
    Vec2, Wiring,
};
use pyrotick_formats::EffectFile;

use crate::fill::Fill;
use crate::replay::Replay;
use crate::scene::{Input, Scene, Status};

/// The most LEDs on a side, and in all.
pub const MAX_LEDS: [u32; 2] = [2_048, 65_536];

/// What the LEDs are mounted on. It is not black, so that those which are dark show.
const BOARD: Color = Color::hex(0x111113);

/// How a source is shown on LEDs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LedOptions {
    /// How many there are across and down. Without that, only an effect that is made for LEDs is shown on them.
    pub size: Option<[u32; 2]>,
    /// What they show it on, in place of its own background.
    pub background: Option<Color>,
    /// Shows even an effect that is made for LEDs without them.
    pub is_off: bool,
}

impl LedOptions {
    /// `scene` on the LEDs, if there are any. The `effect` is what it plays, if it is one.
    pub(crate) fn apply(
        self,
        scene: Box<dyn Scene>,
        effect: Option<&Effect<'_>>,
    ) -> Box<dyn Scene> {
        match self.size_for(effect) {
            Some(size) => Box::new(LedScene::new(scene, effect, size, self)),
            None => scene,
        }
    }

    /// The same for a scene that comes round after so many `ticks`, so that it starts with the afterglow of its end.
    pub(crate) fn apply_to_loop(
        self,
        scene: Box<dyn Scene>,
        effect: &Effect<'_>,
        ticks: u64,
    ) -> Box<dyn Scene> {
        let Some(size) = self.size_for(Some(effect)) else { return scene };
        let mut leds = LedScene::new(scene, Some(effect), size, self);
        (0..ticks).for_each(|_| leds.step(&Input::default()));
        leds.first_light = Some(leds.panel.light().into());
        leds.restart(0);
        Box::new(leds)
    }

    fn size_for(self, effect: Option<&Effect<'_>>) -> Option<[u32; 2]> {
        self.size.or_else(|| {
            let [width, height] =
                effect.filter(|effect| effect.is_for_leds() && !self.is_off)?.frame_size();
            let most = if height == 1 { MAX_LEDS[0] } else { MAX_LEDS[1].isqrt() };
            Some([width, height].map(|side| side.div_ceil(width.max(height).div_ceil(most))))
        })
    }
}

#[derive(Debug)]
struct LedScene {
    scene: Box<dyn Scene>,
    panel: LedPanel<Vec<[u16; 3]>>,
    options: LedOptions,
    /// The pixels from one LED to the next.
    pitch: u32,
    /// The light at tick 0, if it is not just that of the scene.
    first_light: Option<Vec<[u16; 3]>>,
    warnings: Vec<String>,
}

impl LedScene {
    fn new(
        scene: Box<dyn Scene>,
        effect: Option<&Effect<'_>>,
        size: [u32; 2],
        options: LedOptions,
    ) -> Self {
        let ([width, height], longest) = (size.map(|side| side as usize), size[0].max(size[1]));
        let mut leds = Self {
            scene,
            panel: LedPanel::new(vec![[0; 3]; width * height], width),
            options,
            pitch: (640 / longest).clamp(8, 32).min(8_192 / longest),
            first_light: None,
            warnings: Vec::new(),
        };
        leds.set_up(effect);
        leds.light_up();
        leds
    }

    fn set_up(&mut self, effect: Option<&Effect<'_>>) {
        match effect {
            Some(effect) => self.panel.show(effect),
            None => self.panel.set_camera(Camera::fit(self.scene.view(), self.panel.size())),
        }
        self.panel.set_background(self.options.background.unwrap_or(self.scene.background()));
        self.warnings = match effect {
            Some(effect) if effect.is_for_leds() => Vec::new(),
            _ => self
                .lit_background()
                .into_iter()
                .chain(effect.and_then(|it| self.poor_fit(it)))
                .collect(),
        };
    }

    /// A warning if the scene's own background is bright enough to show.
    fn lit_background(&self) -> Option<String> {
        let (own, mut lone) = (self.scene.background(), Leds::<1>::default());
        lone.set_background(own);
        lone.draw(&Batch::new(DISCS, &[]));
        let levels = lone.color_at(0, 0);
        (levels != [0; 3] && self.options.background.is_none()).then(|| {
            format!(
                "its `background` of #{:06x} lights every LED, at levels {levels:?}; make that black, or try --background black",
                own.to_xrgb()
            )
        })
    }

    /// A warning if the frame of `effect`, in its own proportions, lies on under a third of the LEDs.
    fn poor_fit(&self, effect: &Effect<'_>) -> Option<String> {
        let ([width, height], [across, down]) = (effect.frame_size(), self.panel.size());
        let ratio = f64::from(width) / f64::from(height) / (across as f64 / down as f64);
        (ratio.max(ratio.recip()) > 3.0).then(|| {
            format!("its `frame` of {width} x {height} leaves out most of {across} x {down} LEDs; to stretch it over them, add `leds = {{}}`")
        })
    }

    /// Draws the picture of tick 0.
    fn light_up(&mut self) {
        match &self.first_light {
            Some(light) => self.panel.light_mut().copy_from_slice(light),
            None => {
                self.panel.light_mut().fill([0; 3]);
                self.panel.draw(&AtTick(&*self.scene));
            }
        }
    }

    /// `input`, with its pointer in the scene's own frame.
    fn passed_on(&self, input: &Input) -> Input {
        Input {
            pointer: input.pointer.map(|at| self.panel.to_world(at / self.pitch - (0.5, 0.5))),
            ..*input
        }
    }
}

const DISCS: Look<'static> = Look::new(Shape::DISC, Blend::ALPHA);

/// A scene at the end of its last tick.
struct AtTick<'a>(&'a dyn Scene);

impl Sprites for AtTick<'_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.0.show(Fx::ONE, &mut |sprites| sprites.batches_in(view, buffer, visit));
    }
}

impl Scene for LedScene {
    fn frame(&self) -> [u32; 2] {
        self.panel.size().map(|side| side as u32 * self.pitch)
    }

    fn background(&self) -> Color {
        BOARD
    }

    /// A colour has gone to the LEDs themselves.
    fn backdrop(&self, chosen: Option<Color>) -> Color {
        chosen.filter(|color| color.alpha() == 0).unwrap_or(BOARD)
    }

    fn restart(&mut self, seed: u64) {
        self.scene.restart(seed);
        self.light_up();
    }

    fn retune(&mut self, file: &EffectFile) -> bool {
        let has_retuned = self.scene.retune(file);
        if has_retuned {
            self.set_up(Some(file.as_effect()));
        }
        has_retuned
    }

    fn hide_layers(&mut self, layers: &[usize]) {
        self.scene.hide_layers(layers);
        self.light_up();
    }

    fn layers(&self) -> Vec<(LayerCounts, Fill)> {
        self.scene.layers()
    }

    fn step(&mut self, input: &Input) {
        // A firmware draws after its first step, so the picture of tick 0 leaves no afterglow.
        if self.scene.status().tick == 0 && self.first_light.is_none() {
            self.panel.light_mut().fill([0; 3]);
        }
        self.scene.step(&self.passed_on(input));
        self.panel.draw(&AtTick(&*self.scene));
    }

    fn status(&self) -> Status {
        self.scene.status()
    }

    fn details(&self) -> String {
        self.scene.details()
    }

    fn troubles(&self) -> Vec<String> {
        self.warnings.iter().cloned().chain(self.scene.troubles()).collect()
    }

    fn checksum(&self) -> u64 {
        self.scene.checksum()
    }

    fn snapshot_len(&self) -> usize {
        2 * self.panel.light().len() + self.scene.snapshot_len()
    }

    fn save(&self) -> Vec<u32> {
        let words =
            |&[red, green, blue]: &[u16; 3]| bytemuck::cast::<_, [u32; 2]>([red, green, blue, 0]);
        self.panel.light().iter().flat_map(words).chain(self.scene.save()).collect()
    }

    fn restore(&mut self, snapshot: &[u32]) {
        let (light, rest) = snapshot.split_at(2 * self.panel.light().len());
        for (led, &[light @ .., _]) in
            self.panel.light_mut().iter_mut().zip(bytemuck::cast_slice::<_, [u16; 4]>(light))
        {
            *led = light;
        }
        self.scene.restore(rest);
    }

    /// LEDs change once a tick, so there is nothing between two.
    fn show(&self, _: Fx, show: &mut dyn FnMut(&dyn Sprites)) {
        let ([width, height], pitch) = (self.panel.size(), Fx::from(self.pitch));
        let led = |(place, [red, green, blue]): ([usize; 2], [u8; 3])| {
            let centre = (Vec2::from(place) + Vec2::new(0.5, 0.5)) * pitch;
            Sprite::new(centre, pitch * 7 / 8, Color::rgb(red, green, blue))
        };
        let leds = Wiring::ROWS.places(width, height).zip(self.panel.colors(Wiring::ROWS));
        show(&Batch::new(DISCS, &Vec::from_iter(leds.map(led))));
    }

    fn for_each_particle(&self, visit: &mut dyn FnMut(Sprite, Fx)) {
        self.scene.for_each_particle(visit);
    }

    fn for_each_bullet(&self, visit: &mut dyn FnMut(Vec2)) {
        self.scene.for_each_bullet(visit);
    }

    fn yields_to(&self, input: &Input) -> bool {
        self.scene.yields_to(&self.passed_on(input))
    }

    fn replay(&self) -> Option<Replay> {
        self.scene.replay()
    }
}
