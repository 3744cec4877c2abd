use std::panic::resume_unwind;
use std::thread;
use std::time::Instant;

use pyrotick::{Camera, Canvas, Color, Fx, MaskCache, Rect, Vec2};

use crate::bands::Bands;
use crate::scene::Scene;

/// Every thread lists all the sprites, so many more would only repeat that work.
const MAX_THREADS: usize = 8;
const MIN_SHARED_ROWS: usize = 128;

/// How a person has moved in on a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// At 1, its whole frame just fits.
    pub zoom: f64,
    /// From the middle of its frame to the middle of the picture, in its own pixels.
    pub shift: [f64; 2],
}

/// Draws whole frames of scenes, and keeps the masks that speed that up.
#[derive(Debug)]
pub struct Painter {
    /// One for each thread.
    masks: Vec<MaskCache<Vec<u32>>>,
    bands: Bands,
    /// What scenes are put on, in place of their own backgrounds.
    pub background: Option<Color>,
    /// Without one, it shows a scene's whole frame.
    pub lens: Option<Lens>,
}

impl Painter {
    /// A painter that puts scenes on `background`, or else each on its own, with a thread to a core.
    pub fn new(background: Option<Color>) -> Self {
        Self::with_threads(background, thread::available_parallelism().map_or(1, usize::from))
    }

    /// Like [`new`](Self::new), on 1 to 8 threads.
    pub fn with_threads(background: Option<Color>, threads: usize) -> Self {
        let cache = |_| MaskCache::new(vec![0; MaskCache::AMPLE_WORDS]);
        let threads = threads.clamp(1, MAX_THREADS);
        Self {
            masks: (0..threads).map(cache).collect(),
            bands: Bands::even(threads),
            background,
            lens: None,
        }
    }

    /// The camera that it shows `scene` through, in a picture of that size.
    pub fn camera(&self, scene: &dyn Scene, [width, height]: [usize; 2]) -> Camera {
        let Rect { min, max, .. } = scene.view();
        let whole = Camera::fit(scene.view(), (width, height));
        let Some(Lens { zoom, shift: [x, y] }) = self.lens else { return whole };
        let zoom = whole.zoom() * Fx::new(zoom);
        let middle = min + (max - min) / 2 + Vec2::new(x, y);
        Camera::new(middle - Vec2::from((width, height)) / 2 / zoom, zoom)
    }

    /// What `scene` is put on.
    pub fn background(&self, scene: &dyn Scene) -> Color {
        scene.backdrop(self.background)
    }

    /// Fills 0RGB `pixels` with the moment `fraction` of the way through the scene's last tick.
    pub fn xrgb(&mut self, scene: &dyn Scene, fraction: Fx, pixels: &mut [u32], size: [usize; 2]) {
        self.paint(scene, fraction, pixels, size, true, |pixels, width| {
            Canvas::xrgb(pixels, width)
        });
    }

    /// Like [`xrgb`](Self::xrgb), into R, G, B and A bytes with straight alpha.
    pub fn rgba(&mut self, scene: &dyn Scene, fraction: Fx, bytes: &mut [u8], size: [usize; 2]) {
        // Where every pixel is opaque the two kinds are the same, and this one is the faster.
        let is_opaque = self.background(scene).alpha() == u8::MAX;
        self.paint(
            scene,
            fraction,
            bytes.as_chunks_mut::<4>().0,
            size,
            true,
            move |pixels, width| {
                let canvas = if is_opaque { Canvas::rgba_premultiplied } else { Canvas::rgba };
                canvas(pixels.as_flattened_mut(), width)
            },
        );
    }

    /// Like [`rgba`](Self::rgba), over the opaque picture that `bytes` hold.
    pub fn rgba_over(
        &mut self,
        scene: &dyn Scene,
        fraction: Fx,
        bytes: &mut [u8],
        size: [usize; 2],
    ) {
        self.paint(scene, fraction, bytes.as_chunks_mut::<4>().0, size, false, |pixels, width| {
            Canvas::rgba_premultiplied(pixels.as_flattened_mut(), width)
        });
    }

    /// Gives each thread a band of rows. Bands have the same pixels as a whole frame.
    fn paint<P: Send>(
        &mut self,
        scene: &dyn Scene,
        fraction: Fx,
        pixels: &mut [P],
        size @ [width, height]: [usize; 2],
        clears: bool,
        canvas: impl Fn(&mut [P], usize) -> Canvas<'_> + Sync,
    ) {
        let (background, camera) = (self.background(scene), self.camera(scene, size));
        let paint = |first_row, band: &mut [P], masks: &mut MaskCache<Vec<u32>>| {
            let mut canvas =
                canvas(band, width).at_row(first_row).with_camera(camera).with_cache(masks);
            if clears {
                canvas.clear(background);
            }
            if background.alpha() > 0 {
                scene.draw_props(&mut canvas);
            }
            scene.draw(&mut canvas, fraction);
        };
        let mut rest = &mut pixels[..width * height];
        // A browser has neither threads nor a clock.
        if cfg!(target_arch = "wasm32") || self.masks.len() == 1 || height < MIN_SHARED_ROWS {
            return paint(0, rest, &mut self.masks[0]);
        }
        let mut jobs =
            self.bands.rows(height).zip(&mut self.masks).map(|((first_row, rows), masks)| {
                let (band, paint) =
                    (rest.split_off_mut(..rows * width).unwrap_or_default(), &paint);
                move || {
                    let start = Instant::now();
                    paint(first_row, band, masks);
                    start.elapsed()
                }
            });
        let times: Vec<_> = thread::scope(|scope| {
            let own = jobs.next();
            let others: Vec<_> = jobs.map(|job| scope.spawn(job)).collect();
            let own = own.map(|mut job| job());
            let others = others
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
            own.into_iter().chain(others).collect()
        });
        self.bands.balance(&times);
    }
}
