use std::panic::resume_unwind;
use std::thread;
use std::time::Instant;

use pyrotick::{Camera, Canvas, Color, Fx, MaskCache};

use crate::bands::Bands;
use crate::scene::Scene;

/// Every thread lists all the sprites, so many more would only repeat that work.
const MAX_THREADS: usize = 8;
const MIN_SHARED_ROWS: usize = 128;

/// Draws whole frames of scenes, and keeps the masks that speed that up.
#[derive(Debug)]
pub struct Painter {
    /// One for each thread.
    masks: Vec<MaskCache<Vec<u32>>>,
    bands: Bands,
    background: Option<Color>,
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
        Self { masks: (0..threads).map(cache).collect(), bands: Bands::even(threads), background }
    }

    /// The camera that shows the scene's whole frame, as large as fits a picture of that size.
    pub fn camera(scene: &dyn Scene, [width, height]: [usize; 2]) -> Camera {
        Camera::fit(scene.view(), (width, height))
    }

    /// What `scene` is put on.
    pub fn background(&self, scene: &dyn Scene) -> Color {
        scene.backdrop(self.background)
    }

    /// Fills 0RGB `pixels` with the moment `fraction` of the way through the scene's last tick.
    pub fn xrgb(&mut self, scene: &dyn Scene, fraction: Fx, pixels: &mut [u32], size: [usize; 2]) {
        self.paint(scene, fraction, pixels, size, |pixels, width| Canvas::xrgb(pixels, width));
    }

    /// Like [`xrgb`](Self::xrgb), into R, G, B and A bytes with straight alpha.
    pub fn rgba(&mut self, scene: &dyn Scene, fraction: Fx, bytes: &mut [u8], size: [usize; 2]) {
        // Where every pixel is opaque the two kinds are the same, and this one is the faster.
        let is_opaque = self.background(scene).alpha() == u8::MAX;
        self.paint(scene, fraction, bytes.as_chunks_mut::<4>().0, size, move |pixels, width| {
            let canvas = if is_opaque { Canvas::rgba_premultiplied } else { Canvas::rgba };
            canvas(pixels.as_flattened_mut(), width)
        });
    }

    /// Gives each thread a band of rows. Bands have the same pixels as a whole frame.
    fn paint<P: Send>(
        &mut self,
        scene: &dyn Scene,
        fraction: Fx,
        pixels: &mut [P],
        size @ [width, height]: [usize; 2],
        canvas: impl Fn(&mut [P], usize) -> Canvas<'_> + Sync,
    ) {
        let (background, camera) = (self.background(scene), Self::camera(scene, size));
        let paint = |first_row, band: &mut [P], masks: &mut MaskCache<Vec<u32>>| {
            let mut canvas =
                canvas(band, width).at_row(first_row).with_camera(camera).with_cache(masks);
            canvas.clear(background);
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
