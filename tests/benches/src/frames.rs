//! Whole frames of the gallery and of the shooter at zoom 2, on one thread: a step, a clear and the drawing.

use std::cell::LazyCell;
use std::path::Path;
use std::rc::Rc;

use pyrotick::{
    Atlas, Batch, BlendKind, Camera, Canvas, Color, Effect, Fx, MaskCache, Particles, Rect, Shape,
    Sprite, Sprites,
};
use pyrotick_player::Fill;
use pyrotick_scenes::shooter::{self, Shooter};

use crate::measure::{Effort, Measurement, Row, median, nanos_each, rival};

const ZOOM: u32 = 2;

/// The effects, and the ticks from one of their four frames to the next.
const EFFECTS: [(&str, u32); 10] = [
    ("finale", 60),
    ("petals", 60),
    ("galaxy", 60),
    ("fire", 60),
    ("rain", 60),
    ("confetti", 35),
    ("leaves", 60),
    ("blizzard", 60),
    ("explosion", 15),
    ("smoke", 60),
];

/// The first of the shooter's frames, and the ticks from one to the next. They span the fight with the boss.
const BOSS: (u32, u32) = (7_200, 540);

/// What a frame is drawn into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    /// 0RGB pixels, on the scene's background.
    Xrgb,
    XrgbOnBlack,
    /// Straight RGBA, on nothing.
    Transparent,
}

#[derive(Clone)]
enum Scene {
    Effect(Particles<&'static Effect<'static>, Vec<u32>>),
    Shooter(Box<Shooter<Vec<u32>>>),
}

impl Scene {
    /// The scene of that name, a tick before each of its four frames.
    fn moments(name: &str) -> Vec<Self> {
        let (mut scene, (first, apart)) = match EFFECTS.iter().find(|effect| effect.0 == name) {
            Some(&(_, apart)) => {
                let effect =
                    pyrotick_scenes::EFFECTS.iter().find(|it| it.name == name).unwrap().effect;
                let mut particles = Particles::new(effect, vec![0; effect.words()]).unwrap();
                particles.fire(effect.origin_point());
                (Self::Effect(particles), (apart, apart))
            }
            None => {
                (Self::Shooter(Shooter::new(None, |words| vec![0; words]).unwrap().into()), BOSS)
            }
        };
        let advance = |ticks| {
            (0..ticks).for_each(|_| scene.step());
            scene.clone()
        };
        [first - 1, apart, apart, apart].map(advance).into()
    }

    fn step(&mut self) {
        match self {
            Self::Effect(particles) => _ = particles.step(),
            Self::Shooter(shooter) => shooter.step(shooter.game().pilot()),
        }
    }

    /// Its size in the world, and its background.
    fn frame(&self) -> ([u32; 2], Color) {
        match self {
            Self::Effect(particles) => {
                (particles.effect().frame_size(), particles.effect().background_color())
            }
            Self::Shooter(shooter) => (shooter::FRAME, shooter.background()),
        }
    }

    fn shapes(&self) -> Vec<Shape<'_>> {
        match self {
            Self::Effect(particles) => particles.effect().shapes().collect(),
            // It has no textures, and any rectangle is the same picture.
            Self::Shooter(_) => vec![
                Shape::DISC,
                Shape::FLOWER,
                Shape::GLOW,
                Shape::HALO,
                Shape::LEAF,
                Shape::PETAL,
                Shape::RIBBON,
                Shape::RING,
                Shape::SNOWFLAKE,
                Shape::SQUARE,
                Shape::STAR,
                Shape::STREAK,
                Shape::TRIANGLE,
            ],
        }
    }

    fn covered_pixels(&self) -> f64 {
        Fill::of(self, Rect::between((0, 0), self.frame().0)).pixels * f64::from(ZOOM * ZOOM)
    }
}

impl Sprites for Scene {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        match self {
            Self::Effect(particles) => particles.batches_in(view, buffer, visit),
            Self::Shooter(shooter) => shooter.picture(Fx::ONE, "").batches_in(view, buffer, visit),
        }
    }
}

/// The first half of each batch of a scene.
struct Half<'a>(&'a Scene);

impl Sprites for Half<'_> {
    fn batches_in(&self, view: Rect, buffer: &mut [Sprite], visit: &mut dyn FnMut(Batch<'_>)) {
        self.0.batches_in(view, buffer, &mut |batch| {
            visit(
                Batch::new(batch.look, &batch.sprites[..batch.sprites.len() / 2])
                    .with_poses(batch.poses),
            );
        });
    }
}

/// The mean nanoseconds of a frame. The evidence is how far its channels are from the background's, on average.
fn run(moments: &[Scene], target: Target, effort: Effort) -> Measurement {
    let (size, background) = moments[0].frame();
    let background = if target == Target::Xrgb { background } else { Color::TRANSPARENT };
    let [width, height] = size.map(|side| (side * ZOOM) as usize);
    let (mut pixels, mut masks) =
        (vec![0_u32; width * height], MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]));
    let (mut nanos, mut contrast) = (0.0, 0.0);
    for moment in moments {
        let frame = |mut scene: Scene| {
            nanos_each(|| {
                scene.step();
                let canvas = match target {
                    Target::Transparent => {
                        Canvas::rgba(bytemuck::cast_slice_mut(&mut pixels), width)
                    }
                    _ => Canvas::xrgb(&mut pixels, width),
                };
                let mut canvas =
                    canvas.with_camera(Camera::new((0, 0), ZOOM)).with_cache(&mut masks);
                canvas.clear(background);
                match effort {
                    Effort::Whole => canvas.draw(&scene),
                    Effort::Half => canvas.draw(&Half(&scene)),
                }
                1
            })
        };
        nanos += median(vec![moment.clone(); 5].into_iter().map(frame));
        let level = |pixel: &u32| {
            let ([channels @ .., alpha], under) =
                (pixel.to_le_bytes(), background.to_xrgb().to_le_bytes());
            let alpha = if target == Target::Transparent { alpha.into() } else { 255 };
            (0..3).map(|at| u64::from(channels[at].abs_diff(under[at])) * alpha).sum::<u64>()
        };
        contrast += pixels.iter().map(level).sum::<u64>() as f64 / (3 * 255 * pixels.len()) as f64;
    }
    Measurement {
        nanos: nanos / moments.len() as f64,
        evidence: vec![contrast / moments.len() as f64],
    }
}

/// The ten effects together: the geometric mean of their times, and the evidence of each.
pub(crate) fn all_effects(target: Target, effort: Effort) -> Measurement {
    let each = EFFECTS.map(|(name, _)| run(&Scene::moments(name), target, effort));
    let nanos = each.iter().map(|effect| effect.nanos.powf(1.0 / each.len() as f64)).product();
    Measurement { nanos, evidence: each.into_iter().flat_map(|effect| effect.evidence).collect() }
}

/// Writes what `rivals/quads.c` reads into its folder, and returns the mean of the pixels that a frame covers.
fn record(name: &str, moments: &[Scene]) -> f64 {
    let mut frames = moments.to_vec();
    frames.iter_mut().for_each(Scene::step);
    let mut rgba = Vec::new();
    let atlas = Atlas::bake(frames[0].shapes(), &mut rgba).unwrap();
    let (([width, height], background), [columns, rows]) =
        (frames[0].frame(), atlas.size().map(u32::from));
    let header = [width, height, ZOOM, background.to_xrgb(), columns, rows, frames.len() as u32];
    let mut bytes = [bytemuck::cast_slice(&header), &rgba[..]].concat();
    for frame in &frames {
        let mut vertices = Vec::new();
        let missing = atlas.for_each_quad(frame, |blend, quad| {
            assert!(
                !matches!(blend, BlendKind::Multiply | BlendKind::Screen),
                "the rival has one blend state"
            );
            for (position, uv) in quad.corners() {
                vertices.extend([position, uv].as_flattened().iter().chain(&quad.color));
            }
        });
        assert_eq!(missing, 0);
        bytes.extend((vertices.len() as u32 / 8).to_ne_bytes());
        bytes.extend(bytemuck::cast_slice::<f32, u8>(&vertices));
    }
    let folder = std::env::var_os("RIVALS").expect("run this through tests/benches/compare");
    std::fs::write(Path::new(&folder).join(format!("{name}.quads")), bytes).unwrap();
    frames.iter().map(Scene::covered_pixels).sum::<f64>() / frames.len() as f64
}

/// A row against llvmpipe for each scene.
pub(crate) fn rows() -> impl Iterator<Item = Row> {
    EFFECTS.iter().map(|effect| effect.0).chain(["boss"]).map(|name| {
        let prepared = Rc::new(LazyCell::new(move || {
            let moments = Scene::moments(name);
            (record(name, &moments), moments)
        }));
        let shared = Rc::clone(&prepared);
        let ours = move |effort| run(&shared.1, Target::Xrgb, effort);
        // It filters a picture of each shape, where we work shapes out, and keep thin ones from fading.
        Row::new(&format!("frame-{name}"), "llvmpipe", ours, rival(&format!("quads {name}.quads")))
            .within(0.15)
            .of_frames(move || prepared.0)
    })
}
